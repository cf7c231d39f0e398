//! The last resort, where no supposition is short enough to follow: trying every code that the grid allows.

use super::Technique;
use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::SlotSet;
use super::words::{self, agreeing, number};
use crate::engine::mastermind::Code;
use crate::engine::text::listed;

/// The most codes that a sentence lists.
const LISTED_CODES: usize = 6;
/// The most rows whose shares a sentence gives.
const LISTED_ROWS: usize = 5;

pub struct Trial {
    /// What was known when the trial became necessary. It claims nothing from less, so the steps before it are kept.
    start: Knowledge,
    claims: Vec<Claim>,
    rows: Vec<Row>,
}

impl Trial {
    /// Crosses out all that `truth` lacks in these slots.
    pub fn new(known: &Knowledge, truth: &Knowledge, slots: SlotSet, rows: &[Row]) -> Self {
        let wrong =
            |slot: usize| known.grid()[slot].without(truth.grid()[slot]).iter().map(move |peg| Claim::Lacks(slot, peg));
        Self { start: *known, claims: slots.iter().flat_map(wrong).collect(), rows: rows.to_vec() }
    }

    /// Rows that between them rule out all the codes, each with those that it is the first to rule out.
    fn refutation(&self, mut codes: Vec<Code>) -> Vec<(Row, Vec<Code>)> {
        let mut refutation = Vec::new();
        let mut rows = self.rows.clone();
        while !codes.is_empty() {
            // A sample is enough to choose a good row, among up to a million codes and a hundred rows.
            let sample = codes.iter().step_by(codes.len().div_ceil(1000));
            let spared = |index: &usize| sample.clone().filter(|&&code| rows[*index].allows(code)).count();
            let Some(best) = (0..rows.len()).min_by_key(spared) else { break };
            let row = rows.remove(best);
            refutation.push((row, codes.extract_if(.., |code| !row.allows(*code)).collect()));
        }
        refutation
    }
}

/// The codes that the grid allows and the claims do not.
fn denied_codes(known: &Knowledge, claims: &[Claim]) -> Vec<Code> {
    let mut codes = vec![Code::EMPTY];
    for colours in known.grid() {
        let extended = |code: Code| {
            let allowed =
                colours.iter().filter(move |&peg| known.rules.repeats() || code.pegs().all(|used| used != peg));
            allowed.map(move |peg| code.and(peg))
        };
        codes = codes.into_iter().flat_map(extended).collect();
    }
    codes.retain(|code| claims.iter().any(|&claim| matches!(claim, Claim::Lacks(slot, peg) if code.peg(slot) == peg)));
    codes
}

impl Argument for Trial {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        if known.has_grid_within(&self.start) { known.news(self.claims.iter().copied()) } else { Vec::new() }
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let slots: SlotSet = claims.iter().filter_map(|claim| claim.slot()).collect();
        let codes = denied_codes(known, claims);
        let (count, refutation) = (codes.len(), self.refutation(codes));
        let rows: Vec<_> = refutation.iter().map(|&(row, _)| row).collect();
        let (which, conclusion) = if slots.len() == 1 {
            (format!(" with {} in {}", words::any_of(super::knowledge::colours_of(claims)), words::slots(slots)), None)
        } else {
            let after = known.with(claims);
            let left = slots.iter().map(|slot| format!("{} for {}", after.grid()[slot].digits(), words::slot(slot)));
            (" that the rows do not".to_owned(), Some(format!("all that is left is {}", listed(left, "and"))))
        };
        let share = |(place, (row, codes)): (usize, &(Row, Vec<Code>))| {
            let verb = if place == 0 { " rules out" } else { "" };
            match codes.len() {
                _ if count <= LISTED_CODES => format!("{row}{verb} {}", listed(codes, "and")),
                _ if rows.len() == 1 => format!("{row}{verb} them all"),
                some if place == 0 => format!("{row}{verb} {} of them", number(some)),
                some if place + 1 == rows.len() => format!("{row} the last {}", number(some)),
                some => format!("{row} another {}", number(some)),
            }
        };
        let verdict = match rows.len() {
            0 => "no code can be made that way".to_owned(),
            1..=LISTED_ROWS => words::clauses(&refutation.iter().enumerate().map(share).collect::<Vec<_>>()),
            _ => format!("each breaks one of {}", words::rows(&rows)),
        };
        let codes = agreeing(count, "code", "codes");
        let reason = format!("the notes allow {} {codes}{which}. Tried one by one, {verdict}.", number(count));
        let look = format!("No short argument is left. Try what {} can hold.", words::slots(slots));
        Wording { conclusion, ..Wording::new(Technique::Cases, &rows, look, reason) }
    }
}
