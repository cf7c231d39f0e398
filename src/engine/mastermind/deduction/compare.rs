//! Two rows that are alike: whatever they share earns them the same, so the rest explains the difference.

use std::cmp::Ordering;

use super::Technique;
use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use super::words::{self, Terms, noun_for, number};

/// One row leads the other in blacks by as much as the slots in which they differ allow.
pub struct CompareSlots {
    pub ahead: Row,
    pub behind: Row,
}

impl Argument for CompareSlots {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let Self { ahead, behind } = self;
        let different = ahead.differences(behind);
        let (gains, losses) = (different & ahead.possible_blacks(known), different & behind.possible_blacks(known));
        if ahead.black + losses.without(known.open).len() != behind.black + gains.len() {
            return Vec::new();
        }
        ahead.right_in(gains & known.open).chain(behind.wrong_in(losses.without(gains) & known.open)).collect()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let Self { ahead, behind } = self;
        let different = ahead.differences(behind);
        let (gains, losses) = (different & ahead.possible_blacks(known), different & behind.sure_blacks(known));
        let mut rest = Vec::new();
        if gains.is_empty() && different.len() == 1 {
            rest.push(format!("{ahead} is known to be wrong"));
        } else if gains.is_empty() {
            rest.push(format!("{ahead} is known to be wrong every time"));
        } else if gains != different {
            let only = if gains.without(known.open) == gains { "is right only" } else { "can be right only" };
            rest.push(format!("{ahead} {only} in {}", words::slots(gains)));
        }
        if !losses.is_empty() {
            rest.push(format!("{behind} is right in {}", words::slots(losses)));
        }
        slot_wording(known, ahead, behind, &rest)
    }
}

/// The rows differ in one open slot, and neither gains a black there.
pub struct SameBlacks(pub Row, pub Row);

impl SameBlacks {
    fn undecided(&self, known: &Knowledge) -> SlotSet {
        self.0.differences(&self.1) & known.open & (self.0.possible_blacks(known) | self.1.possible_blacks(known))
    }
}

impl Argument for SameBlacks {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (Self(first, second), slot) = (self, self.undecided(known));
        if slot.len() != 1
            || first.black + second.sure_blacks(known).len() != second.black + first.sure_blacks(known).len()
        {
            return Vec::new();
        }
        known.news(first.wrong_in(slot).chain(second.wrong_in(slot)))
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (Self(first, second), slot) = (self, self.undecided(known));
        let settled = first.differences(second).without(slot);
        let mut wording = slot_wording(known, first, second, &[]);
        let tip = format!("being right in {} would have", words::slots(slot));
        wording.reason += &if settled.is_empty() {
            " Being right there would have put either row ahead.".to_owned()
        } else {
            format!(" What is known of {} explains that, and {tip} given either row one more.", words::slots(settled))
        };
        wording
    }
}

/// `there` are clauses about the slots in which the rows differ.
fn slot_wording(known: &Knowledge, first: &Row, second: &Row, there: &[String]) -> Wording {
    let (rows, different, black) =
        (words::rows([first, second]), first.differences(second), Terms::of(known.rules).black);
    let lead = first.black.abs_diff(second.black);
    let outcome = match if first.black > second.black { first } else { second } {
        _ if lead == 0 => format!("got the same number of {black}s"),
        leader => format!("{leader} got {} more {}", number(lead), noun_for(lead, black)),
    };
    let mut reason = format!("{rows} differ only in {}, and {outcome}.", words::slots(different));
    if !there.is_empty() {
        reason += &format!(" There, {}.", words::clauses(there));
    }
    Wording::new(Technique::CompareSlots, &[*first, *second], format!("Compare {rows}, slot by slot."), reason)
        .about(different)
}

/// One row leads the other in score by as much as the colours in which they differ allow.
pub struct CompareColours {
    pub ahead: Row,
    pub behind: Row,
}

impl CompareColours {
    /// Each row's pegs that are in doubt, on top of all the pegs that are known.
    fn in_play(&self, known: &Knowledge) -> [Tally; 2] {
        [&self.ahead, &self.behind].map(|row| row.possible(known).max(known.least))
    }
}

impl Argument for CompareColours {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (Self { ahead, behind }, [ours, theirs]) = (self, self.in_play(known));
        let unexplained = |row: &Row| row.score() - row.sure(known).total();
        let gained = ours.beyond(theirs);
        if unexplained(ahead) != unexplained(behind) + gained.total() {
            return Vec::new();
        }
        [known.raising(ours.of(gained.colours())), known.capping(theirs.beyond(ours).colours(), ours)].concat()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (Self { ahead, behind }, [ours, theirs], terms) = (self, self.in_play(known), Terms::of(known.rules));
        let (gained, lost) = (ours.beyond(theirs), theirs.beyond(ours));
        let shared = ahead.copies.min(behind.copies);
        let [added, dropped] = [ahead, behind].map(|row| words::further_pegs(row.copies.beyond(shared), shared));
        let lead = number(ahead.score().abs_diff(behind.score()));
        let outcome = match ahead.score().cmp(&behind.score()) {
            Ordering::Greater => format!("{lead} more"),
            Ordering::Equal => "the same".to_owned(),
            Ordering::Less => format!("only {lead} less"),
        };
        let mut reason = format!("{ahead} swaps {dropped} of {behind} for {added}, and scores {outcome} in all.");
        let settled = words::settled_between(known, shared, ahead.copies.max(behind.copies));
        if !settled.is_empty() {
            let (gain, loss) = (words::further_pegs(gained, theirs), words::further_pegs(lost, ours));
            let effect = match (gained.is_empty(), lost.is_empty()) {
                (true, _) => format!("dropping {loss} cost nothing"),
                (_, true) => format!("only adding {gain} can have made up the score"),
                _ => format!("that takes a gain from {gain} and no loss from {loss}"),
            };
            reason += &format!(" As the code has {}, {effect}.", words::bounds(known, &settled));
        }
        let look = format!("Compare the {}s of {}, wherever they stand.", terms.colour, words::rows([ahead, behind]));
        Wording::new(Technique::CompareColours, &[*ahead, *behind], look, reason)
    }
}
