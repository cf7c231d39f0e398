//! Reasoning about clues as a person does, in steps that can be said in words.
//!
//! An `argument` turns `knowledge` into new claims, and has its wording beside it. The families are `colours`,
//! `blacks`, `whites` and `slots` for one row, `notes` for none, `compare` and `sums` for two, and `cases` and `trial`
//! when all else fails. A `plan` strings them together.

mod argument;
mod blacks;
mod breach;
mod cases;
mod chain;
mod colours;
mod compare;
mod fact;
mod knowledge;
mod notes;
mod plan;
mod row;
mod sets;
mod slots;
mod step;
mod sums;
mod technique;
#[cfg(test)]
pub(super) mod tests;
mod trial;
mod whites;
mod words;

pub use fact::Fact;
pub use step::Step;
pub use technique::Technique;

pub(super) use argument::Tier;

use self::argument::Arguments;
use self::cases::Cases;
use self::knowledge::Knowledge;
use self::plan::Plan;
use self::row::Row;
use super::{Clue, Code, PegSet, Rules, SolverError};
use crate::engine::Control;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub steps: Vec<Step>,
    /// Every colour that can stand in each slot.
    pub slots: Vec<PegSet>,
    /// How many codes fit.
    pub candidates: usize,
}

/// The steps from the clues to all that they imply about each slot.
pub fn explain(rules: Rules, clues: &[Clue], control: &Control) -> Result<Explanation, SolverError> {
    let (codes, rows) = (candidates(rules, clues, control)?, Row::all(clues));
    let truth = Knowledge::common_to(rules, &codes);
    let mut plan = Plan::new(Knowledge::new(rules), truth, &rows, control)?;
    plan.shorten(if rules.pegs() <= 5 { 25 } else { 40 });
    Ok(Explanation { steps: plan.steps().collect(), slots: truth.grid().to_vec(), candidates: codes.len() })
}

/// The simplest useful step after the known facts, or `None` if their slot facts hold all that the clues imply.
///
/// If the facts and the clues contradict each other, the facts that the clues do not imply are set aside.
pub fn next_step(rules: Rules, clues: &[Clue], known: &[Fact], control: &Control) -> Result<Option<Step>, SolverError> {
    let (codes, rows) = (candidates(rules, clues, control)?, Row::all(clues));
    let mut facts = known.to_vec();
    if !codes.iter().any(|&code| facts.iter().all(|fact| fact.is_true_of(code))) {
        facts.retain(|fact| codes.iter().all(|&code| fact.is_true_of(code)));
    }
    let mut plan = Plan::new(Knowledge::of_facts(rules, &facts), Knowledge::common_to(rules, &codes), &rows, control)?;
    plan.shorten(usize::MAX);
    Ok(plan.steps().next())
}

fn candidates(rules: Rules, clues: &[Clue], control: &Control) -> Result<Vec<Code>, SolverError> {
    control.check()?;
    for clue in clues {
        rules.clue_of(clue.guess, clue.feedback)?;
    }
    match rules.fitting(clues) {
        codes if codes.is_empty() => Err(SolverError::Contradiction { suspects: rules.suspects(clues) }),
        codes => Ok(codes),
    }
}

/// Whether the techniques up to `tier` find the secret, which must fit the clues.
pub(super) fn solves(rules: Rules, clues: &[Clue], secret: Code, tier: Tier) -> bool {
    let (start, rows) = (Knowledge::new(rules), Row::all(clues));
    let arguments = Arguments::new(&start, &rows, tier);
    let known = arguments.exhausted(start);
    let is_decisive = |claim| arguments.exhausted(known.with(&[claim])).open.is_empty();
    known.open.is_empty()
        || tier == Tier::OneShortCase
            && Cases::new(&start, &rows).short(&known, &Knowledge::common_to(rules, &[secret])).any(is_decisive)
}
