//! Finding a way from what is known to all that the clues imply.

use std::rc::Rc;

use super::Step;
use super::argument::{Argument, Arguments, Tier};
use super::cases::Cases;
use super::chain::{self, Cut, Inference};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;

use super::trial::Trial;
use crate::engine::{Cancelled, Control};

/// The characters that fit the panel of a tip.
const COMFORTABLE_LENGTH: usize = 220;
/// The most characters in a reason and its conclusion.
const LONGEST_TEXT: usize = 400;

pub struct Plan<'a> {
    start: Knowledge,
    truth: Knowledge,
    rows: &'a [Row],
    chain: Vec<Inference<dyn Argument>>,
}

impl<'a> Plan<'a> {
    /// Always takes the simplest argument that applies, and then drops those that led nowhere.
    pub fn new(start: Knowledge, truth: Knowledge, rows: &'a [Row], control: &Control) -> Result<Self, Cancelled> {
        let (arguments, cases) = (Arguments::new(&start, rows, Tier::PairsOfRows), Cases::new(&start, rows));
        let (mut plan, mut known) = (Self { start, truth, rows, chain: Vec::new() }, start);
        while !known.has_grid_within(&truth) {
            control.check()?;
            control.report(
                (start.doubt() - known.doubt()) as f32 / start.doubt().saturating_sub(truth.doubt()).max(1) as f32,
            );
            let next = match arguments.simplest(&known) {
                Some((argument, claims)) => Inference { argument, claims },
                None => match cases.best(&known, &truth, &arguments, control)? {
                    Some(case) => case,
                    None => plan.trial(&known),
                },
            };
            known = known.with(&next.claims);
            plan.chain.push(next);
        }
        plan.tidy();
        Ok(plan)
    }

    /// Trials take the place of the steps that are too many, or from the first that is too long to say. Each trial
    /// finishes a slot.
    pub fn shorten(&mut self, most_steps: usize) {
        let walk = self.walk();
        let overlong = self.steps().position(|step| step.text().len() > LONGEST_TEXT);
        if walk.len() <= most_steps && overlong.is_none() {
            return;
        }
        let unfinished = |known: &Knowledge| known.slots().filter(|slot| self.wrong_colours(known, slot) > 0).len();
        let fits = |&kept: &usize| kept + usize::from(unfinished(&walk[kept].0)) <= most_steps;
        let kept = (0..=overlong.unwrap_or(walk.len() - 1)).rfind(fits).unwrap_or(0);
        let mut known = walk[kept].0;
        self.chain = walk.into_iter().take(kept).map(|(_, inference)| inference).collect();
        while !known.has_grid_within(&self.truth) {
            let trial = self.trial(&known);
            known = known.with(&trial.claims);
            self.chain.push(trial);
        }
        self.tidy();
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.walk().into_iter().map(|(known, inference)| Step::new(&*inference.argument, &known, &inference.claims))
    }

    fn walk(&self) -> Vec<(Knowledge, Inference<dyn Argument>)> {
        chain::walked(self.start, &self.chain, &|known| known.has_grid_within(&self.truth))
    }

    fn wrong_colours(&self, known: &Knowledge, slot: usize) -> usize {
        known.grid()[slot].without(self.truth.grid()[slot]).len()
    }

    /// A trial of the slot that has the most to cross out.
    fn trial(&self, known: &Knowledge) -> Inference<dyn Argument> {
        let slot = known.slots().iter().max_by_key(|&slot| self.wrong_colours(known, slot)).unwrap_or(0);
        let trial = Trial::new(known, &self.truth, slot, self.rows);
        Inference { claims: trial.claims(known), argument: Rc::new(trial) }
    }

    /// Keeps the steps that are needed. Where there is room, each then says all that it shows.
    fn tidy(&mut self) {
        let truth = self.truth;
        let goal = |known: &Knowledge| known.has_grid_within(&truth);
        let mut chain = chain::pruned(self.start, &self.chain, &goal, Cut::SingleClaims);
        let mut known = self.start;
        for index in 0..chain.len() {
            let needed = chain[index].restated(&known).unwrap_or_default();
            chain[index].claims = worth_saying(&*chain[index].argument, &known, &needed);
            if chain[index].claims != needed && !chain::reaches(known, &chain[index..], &goal) {
                chain[index].claims = needed;
            }
            known = known.with(&chain[index].claims);
        }
        self.chain = chain::pruned(self.start, &chain, &goal, Cut::WholeInferences);
    }
}

/// All that the argument shows, but for loose upper bounds that nothing needs. If that runs long, just what is needed.
fn worth_saying(argument: &dyn Argument, known: &Knowledge, needed: &[Claim]) -> Vec<Claim> {
    let mut claims = argument.claims(known);
    let least = known.with(&claims).least;
    claims.retain(|&claim| needed.contains(&claim) || !matches!(claim, Claim::AtMost(peg, most) if most > least[peg]));
    let length = |claims: &[Claim]| Step::new(argument, known, claims).length();
    if needed.is_empty() || claims == needed || length(&claims) > COMFORTABLE_LENGTH.max(length(needed)) {
        needed.to_vec()
    } else {
        claims
    }
}
