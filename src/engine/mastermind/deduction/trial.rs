//! The last resort, where no supposition is short enough to follow: trying every code that the grid allows.

use super::Technique;
use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;

use super::words::{self, agreeing, number};
use crate::engine::mastermind::{Code, PegSet};
use crate::engine::text::listed;

/// The most codes that a sentence lists.
const LISTED_CODES: usize = 6;

pub struct Trial {
    /// What was known when the trial became necessary. It claims nothing from less, so the steps before it are kept.
    start: Knowledge,
    slot: usize,
    wrong: PegSet,
    rows: Vec<Row>,
}

impl Trial {
    /// Crosses out all that `truth` lacks in this slot.
    pub fn new(known: &Knowledge, truth: &Knowledge, slot: usize, rows: &[Row]) -> Self {
        Self { start: *known, slot, wrong: known.grid()[slot].without(truth.grid()[slot]), rows: rows.to_vec() }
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

/// The codes that the grid allows with one of these colours in this slot.
fn codes_with(known: &Knowledge, slot: usize, colours: PegSet) -> Vec<Code> {
    let mut grid = known.grid().to_vec();
    grid[slot] = colours;
    let mut codes = vec![Code::EMPTY];
    for colours in grid {
        let extended = |code: Code| {
            let allowed =
                colours.iter().filter(move |&peg| known.rules.repeats() || code.pegs().all(|used| used != peg));
            allowed.map(move |peg| code.and(peg))
        };
        codes = codes.into_iter().flat_map(extended).collect();
    }
    codes
}

impl Argument for Trial {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        if !known.has_grid_within(&self.start) {
            return Vec::new();
        }
        known.news(self.wrong.iter().map(|peg| Claim::Lacks(self.slot, peg)))
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let codes = codes_with(known, self.slot, colours_of(claims));
        let tried = format!("{} {}", number(codes.len()), agreeing(codes.len(), "code", "codes"));
        let refutation = self.refutation(codes);
        let rows: Vec<_> = refutation.iter().map(|&(row, _)| row).collect();
        let (slot, colours) = (words::slot(self.slot), words::any_of(colours_of(claims)));
        let reason = if rows.is_empty() {
            format!("suppose {slot} held {colours}. Then the notes would leave no way to fill the other slots.")
        } else {
            format!(
                "suppose {slot} held {colours}, and try the {tried} that the notes then allow. {}.",
                verdict(&refutation)
            )
        };
        Wording::new(
            Technique::Cases,
            &rows,
            format!("No short argument is left, so try out codes for {slot}."),
            reason,
        )
    }
}

/// Names the last few codes to fall, and the rows that they break.
fn verdict(refutation: &[(Row, Vec<Code>)]) -> String {
    let rows = |part: &[(Row, Vec<Code>)]| words::rows(part.iter().map(|(row, _)| row));
    let left_after = |passed: usize| refutation[passed..].iter().flat_map(|(_, codes)| codes);
    let last = refutation.len() - 1;
    let passed = (1..last).find(|&passed| left_after(passed).count() <= LISTED_CODES).unwrap_or(last);
    if passed == 0 {
        return format!("None fits {}", rows(refutation));
    }
    let (fitted, broken) = refutation.split_at(passed);
    let mut codes: Vec<_> = left_after(passed).collect();
    codes.sort_unstable();
    let count = codes.len();
    let left = if count <= LISTED_CODES { listed(codes, "and") } else { format!("{} of them", number(count)) };
    let (fit, rule, those) =
        (agreeing(count, "fits", "fit"), agreeing(broken.len(), "rules", "rule"), agreeing(count, "that", "those"));
    format!("Only {left} {fit} {}, and {} {rule} {those} out", rows(fitted), rows(broken))
}
