//! What one row's blacks say about the slots.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;
use super::sets::Tally;
use super::words::{self, Terms, agreeing, all_of, amount, noun_for, number};

use crate::engine::text;

/// Slots that are known earn all the blacks, so the row is wrong in the others.
pub struct BlacksExplained(pub Row);

impl Argument for BlacksExplained {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, possible) = (&self.0, self.0.possible_blacks(known));
        if possible.without(known.open).len() != row.black {
            return Vec::new();
        }
        row.wrong_in(possible & known.open).collect()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, Terms { black, peg, .. }) = (self.0, Terms::of(known.rules));
        if row.black == 0 {
            let reason = format!("{row} got no {black}s. Any {peg} in its right slot would have earned one.");
            return Wording::new(Technique::NoBlacks, &[row], format!("Look at {row}."), reason);
        }
        let sure = row.sure_blacks(known);
        let reason = format!(
            "{row} got only {}. It is known to be right in {}, which accounts for {}.",
            amount(row.black, black),
            words::slots(sure),
            all_of(row.black)
        );
        let look = format!("See what earned {row} its {}.", noun_for(row.black, black));
        Wording::new(Technique::BlacksExplained, &[row], look, reason).about(sure)
    }
}

impl Link for BlacksExplained {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        let (row, removals) = (self.0, words::removals(claims));
        let blacks = noun_for(row.black, Terms::of(known.rules).black);
        match row.black {
            0 => format!("{row} would rule out {removals}"),
            _ => {
                format!("{row}'s {blacks} would be in {}, ruling out {removals}", words::slots(row.sure_blacks(known)))
            }
        }
    }
}

/// The blacks need every slot in which the row can still be right.
pub struct BlacksNeeded(pub Row);

impl Argument for BlacksNeeded {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, possible) = (&self.0, self.0.possible_blacks(known));
        if possible.len() == row.black { row.right_in(possible & known.open).collect() } else { Vec::new() }
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, black) = (self.0, Terms::of(known.rules).black);
        let (blacks, wrong) = (amount(row.black, black), known.slots().without(row.possible_blacks(known)));
        if wrong.is_empty() {
            let reason = format!("{row} got {blacks}, one for every slot.");
            return Wording::new(Technique::WinningRow, &[row], format!("Look at {row}."), reason)
                .concluding(format!("the code is {}", row.guess));
        }
        let reason = format!(
            "{row} got {blacks}. It is known to be wrong in {}, which leaves just {} to earn {}.",
            words::slots(wrong),
            amount(row.black, "slot"),
            agreeing(row.black, "it", "them")
        );
        let look = format!("See where {row}'s {} can be.", noun_for(row.black, black));
        Wording::new(Technique::BlacksNeeded, &[row], look, reason).about(wrong)
    }
}

impl Link for BlacksNeeded {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        let blacks = noun_for(self.0.black, Terms::of(known.rules).black);
        format!("{}'s {blacks} would need {}", self.0, words::placements(claims))
    }
}

/// Pegs that the code has will earn all the blacks wherever they go, so the row's other colours earn none.
pub struct BlacksPromised(pub Row);

impl BlacksPromised {
    /// For each colour, the blacks that it has earned in settled slots, and those that it must earn in open ones.
    fn blacks(&self, known: &Knowledge) -> (Tally, Tally) {
        let row = &self.0;
        let elsewhere = |peg| (known.places(peg) & known.open).without(row.slots_of(peg)).len();
        let unplaced = known.least.beyond(known.placed).iter();
        let promised = unplaced.map(|(peg, copies)| (peg, copies.saturating_sub(elsewhere(peg))));
        (row.pegs_in(row.sure_blacks(known)), promised.collect())
    }
}

impl Argument for BlacksPromised {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, (earned, promised)) = (&self.0, self.blacks(known));
        if promised.is_empty() || earned.total() + promised.total() != row.black {
            return Vec::new();
        }
        row.wrong_in((row.possible_blacks(known) & known.open).without(row.slots_with(promised.colours()))).collect()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, (earned, promised), black) = (self.0, self.blacks(known), Terms::of(known.rules).black);
        let (pegs, sure) = (known.least.of(promised.colours()), row.sure_blacks(known));
        let (settled, rest) = match earned.total() {
            0 => (String::new(), amount(row.black, black)),
            _ => (
                format!(", and is known to be right in {}", words::slots(sure)),
                format!("{} more", number(promised.total())),
            ),
        };
        let reason = format!(
            "{row} got only {}{settled}. The code has {}, which must earn {rest} wherever the notes let {} go.",
            amount(row.black, black),
            words::pegs(pegs),
            agreeing(pegs.total(), "it", "them")
        );
        let look = format!("See what earned {row} its {}.", noun_for(row.black, black));
        Wording::new(Technique::BlacksExplained, &[row], look, reason).about(sure)
    }
}

/// The blacks cannot all be earned without a colour that the row repeats.
pub struct SomeBlacks(pub Row);

impl SomeBlacks {
    fn find(&self, known: &Knowledge) -> Option<Vec<Claim>> {
        let (row, possible) = (&self.0, self.0.possible_blacks(known));
        let misses = possible.len().checked_sub(row.black).filter(|&misses| misses > 0)?;
        row.pegs_in(possible).beyond(Tally([misses; _])).iter().find_map(|(peg, blacks)| {
            let mut claims = known.news([Claim::AtLeast(peg, blacks)]);
            if known.most[peg] == blacks {
                claims.extend(known.crossing_out(peg, known.open.without(row.slots_of(peg))));
            }
            (!claims.is_empty()).then_some(claims)
        })
    }
}

impl Argument for SomeBlacks {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        self.find(known).unwrap_or_default()
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colour, possible) = (self.0, colours_of(claims), self.0.possible_blacks(known));
        let (names, others) = (words::plurals(colour, "and"), possible.without(row.slots_with(colour)).len());
        let blacks = amount(row.black, "black");
        let mut reason = match others {
            0 => format!("{row} got {blacks}, and by the notes only its {names} can be in place."),
            _ => format!(
                "{row} got {blacks}, and by the notes it can earn at most {} without its {names}.",
                number(others)
            ),
        };
        let mut conclusion = None;
        if let [(_, elsewhere)] = words::lackings(claims)[..] {
            reason +=
                &format!(" The code has {}, so there is none to spare.", words::bounds(known, &known.caps(colour)));
            conclusion = Some(format!(
                "the code has {}, but not in {}",
                words::pegs(known.most.of(colour)),
                words::any_slot(elsewhere)
            ));
        }
        let look = format!("Look at the {names} in {row}.");
        Wording { conclusion, ..Wording::new(Technique::RepeatedColour, &[row], look, reason).about(possible) }
    }
}

/// The row is wrong in just one of the slots where it can be right. Moving a peg among those would make it two.
pub struct OneMiss(pub Row);

impl Argument for OneMiss {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, possible) = (&self.0, self.0.possible_blacks(known));
        if possible.len() != row.black + 1 {
            return Vec::new();
        }
        let (open, unplaced) = (possible & known.open, known.most.beyond(known.placed));
        let scarce = row.pegs_in(open).iter().filter(|&(peg, copies)| unplaced[peg] <= copies);
        scarce.flat_map(|(peg, _)| known.crossing_out(peg, open.without(row.slots_of(peg)))).collect()
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours, black) = (self.0, colours_of(claims), Terms::of(known.rules).black);
        let possible = row.possible_blacks(known);
        let slots = if possible == known.slots() { amount(known.pegs(), "slot") } else { words::slots(possible) };
        let opening =
            format!("{row} needs {} from {slots}, so it is wrong in just one of them.", amount(row.black, black));
        let (caps, pegs) = (words::given_caps(known, colours), words::any_of(colours));
        let moved = format!("{caps}putting {pegs} where the row has something else would make it wrong in two");
        let look = format!("See where {row}'s {} can be.", noun_for(row.black, black));
        Wording::new(Technique::OneMiss, &[row], look, format!("{opening} {}", text::sentence(moved))).about(possible)
    }
}
