//! Two rows that are alike: whatever they share earns them the same, so the rest explains the difference.

use std::cmp::Ordering;

use super::Technique;
use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use super::words::{self, Terms, all_of, noun_for, number};
use crate::engine::text::{listed, sentence};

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
        if gains.is_empty() {
            rest.push(format!(
                "{ahead} is wrong {}",
                if different.len() == 1 { "there".to_owned() } else { format!("in {}", all_of(different.len())) }
            ));
        } else if gains != different {
            let verb = if (gains & known.open).is_empty() { "is" } else { "can be" };
            rest.push(format!("{ahead} {verb} right there only in {}", words::slots(gains)));
        }
        if !losses.is_empty() {
            rest.push(format!("{behind} is right in {}", words::slots(losses)));
        }
        let notes = (!rest.is_empty()).then(|| format!("by the notes, {}", words::clauses(&rest)));
        slot_wording(known, ahead, behind, notes)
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
        let right = [first, second].map(|row| (row, row.sure_blacks(known) & settled));
        let right: Vec<_> = right
            .iter()
            .filter(|(_, slots)| !slots.is_empty())
            .map(|&(row, slots)| format!("{row} is right in {}", words::slots(slots)))
            .collect();
        let one_more = format!("being right in {} would give either one more", words::slots(slot));
        let rest = if settled.is_empty() {
            "being right there would have put either row ahead".to_owned()
        } else if right.is_empty() {
            format!("both are wrong in {}, and {one_more}", words::slots(settled))
        } else {
            format!("{}, which explains that, and {one_more}", listed(right, "and"))
        };
        slot_wording(known, first, second, Some(rest))
    }
}

/// `rest` is a second sentence for the reason.
fn slot_wording(known: &Knowledge, first: &Row, second: &Row, rest: Option<String>) -> Wording {
    let (rows, different, black) =
        (words::rows([first, second]), first.differences(second), Terms::of(known.rules).black);
    let lead = first.black.abs_diff(second.black);
    let outcome = match if first.black > second.black { first } else { second } {
        _ if lead == 0 => format!("tie on {black}s"),
        leader => format!("{leader} got {} more {}", number(lead), noun_for(lead, black)),
    };
    let only = if different.len() <= 2 { " only" } else { "" };
    let mut reason = format!("{rows} differ{only} in {}, and {outcome}.", words::slots(different));
    if let Some(rest) = rest {
        reason += &format!(" {}", sentence(rest));
    }
    Wording::new(Technique::CompareSlots, &[*first, *second], format!("Compare {rows}."), reason).about(different)
}

/// One row leads the other in score by as much as the colours in which they differ allow.
pub struct CompareColours {
    pub ahead: Row,
    pub behind: Row,
}

impl CompareColours {
    /// Of the pegs that are swapped, those of `rows` that are in the code, and those of the row ahead that are not.
    fn bounds(&self, known: &Knowledge, rows: &[&Row]) -> String {
        let shared = self.ahead.copies.min(self.behind.copies);
        let sure = rows.iter().fold(Tally::default(), |sure, row| sure.max(row.sure(known)));
        let least = sure.beyond(shared).iter().map(|(peg, _)| Claim::AtLeast(peg, sure[peg]));
        let idle = self.ahead.copies.beyond(shared.max(known.most));
        words::bounds(known, &least.chain(known.caps(idle.colours())).collect::<Vec<_>>())
    }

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
        let shared = ahead.copies.min(behind.copies);
        let [added, dropped] = [ahead, behind].map(|row| words::further_pegs(row.copies.beyond(shared), shared));
        let lead = ahead.score().abs_diff(behind.score());
        let outcome = match ahead.score().cmp(&behind.score()) {
            Ordering::Greater => format!("rise by {}", number(lead)),
            Ordering::Equal => "stay the same".to_owned(),
            Ordering::Less => format!("fall by only {}", number(lead)),
        };
        let swap = match shared.total() {
            0 => format!("{ahead} has {added}, while {behind} has {dropped}"),
            _ => format!("{ahead} has the same {}s as {behind}, but with {added} in place of {dropped}", terms.colour),
        };
        let mut reason = format!("{swap}. With that swap, {} {outcome}.", terms.score());
        if ahead.score() != behind.score() + ahead.copies.beyond(shared).total() {
            reason += &if ours.beyond(theirs).is_empty() {
                format!(" The code has {}, which explains that on its own.", self.bounds(known, &[ahead, behind]))
            } else {
                format!(" As the code has {}, that is the best it could do.", self.bounds(known, &[behind]))
            };
        }
        let look = format!("Compare the {}s of {}.", terms.colour, words::rows([ahead, behind]));
        Wording::new(Technique::CompareColours, &[*ahead, *behind], look, reason)
    }
}
