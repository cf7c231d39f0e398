//! What one row's blacks say about the slots.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::words::{self, Terms, agreeing, all_of, amount, noun_for};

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
