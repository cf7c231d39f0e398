//! Finding a way from what is known to all that the clues imply.

use std::rc::Rc;

use super::Step;
use super::argument::{Argument, Arguments, Tier};
use super::cases::Cases;
use super::chain::{self, Cut, Inference};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::SlotSet;
use super::trial::Trial;
use crate::engine::{Cancelled, Control};

type Chain = Vec<Inference<dyn Argument>>;

pub struct Plan<'a> {
    start: Knowledge,
    truth: Knowledge,
    rows: &'a [Row],
    chain: Chain,
}

impl<'a> Plan<'a> {
    /// Always takes the simplest argument that applies, and then drops those that led nowhere.
    pub fn new(start: Knowledge, truth: Knowledge, rows: &'a [Row], control: &Control) -> Result<Self, Cancelled> {
        let (arguments, cases) = (Arguments::new(&start, rows, Tier::PairsOfRows), Cases::new(&start, rows));
        let (mut plan, mut known) = (Self { start, truth, rows, chain: Vec::new() }, start);
        while !known.has_grid_within(&truth) {
            control.check()?;
            let next = match arguments.simplest(&known) {
                Some((argument, claims)) => Inference { argument, claims },
                None => match cases.best(&known, &truth, &arguments, control)? {
                    Some(case) => case,
                    None => plan.trial(&known, plan.most_wrong_slot(&known)),
                },
            };
            known = known.with(&next.claims);
            plan.chain.push(next);
        }
        plan.tidy();
        Ok(plan)
    }

    /// If it has more steps than this, a trial of every code that is left takes the place of the last ones.
    pub fn shorten(&mut self, most_steps: usize) {
        let walk = self.walk();
        if walk.len() > most_steps {
            let known = walk[most_steps - 1].0;
            self.chain = walk.into_iter().take(most_steps - 1).map(|(_, inference)| inference).collect();
            self.chain.push(self.trial(&known, known.slots()));
            self.tidy();
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.walk().into_iter().map(|(known, inference)| Step::new(&*inference.argument, &known, &inference.claims))
    }

    fn walk(&self) -> Vec<(Knowledge, Inference<dyn Argument>)> {
        chain::walked(self.start, &self.chain, &|known| known.has_grid_within(&self.truth))
    }

    fn most_wrong_slot(&self, known: &Knowledge) -> SlotSet {
        let wrong = |&slot: &usize| known.grid()[slot].without(self.truth.grid()[slot]).len();
        known.slots().iter().max_by_key(wrong).into_iter().collect()
    }

    fn trial(&self, known: &Knowledge, slots: SlotSet) -> Inference<dyn Argument> {
        let trial = Trial::new(known, &self.truth, slots, self.rows);
        Inference { claims: trial.claims(known), argument: Rc::new(trial) }
    }

    /// Keeps the steps that are needed. Each then says all that it shows, but for upper bounds that nothing uses.
    fn tidy(&mut self) {
        let truth = self.truth;
        let goal = |known: &Knowledge| known.has_grid_within(&truth);
        let mut chain = chain::pruned(self.start, &self.chain, &goal, Cut::SingleClaims);
        let mut known = self.start;
        for index in 0..chain.len() {
            let needed = chain[index].restated(&known).unwrap_or_default();
            let is_idle = |claim| matches!(claim, Claim::AtMost(peg, most) if most > known.least[peg]);
            chain[index].claims = chain[index].argument.claims(&known);
            chain[index].claims.retain(|&claim| needed.contains(&claim) || !is_idle(claim));
            if needed.is_empty() || !chain::reaches(known, &chain[index..], &goal) {
                chain[index].claims = needed;
            }
            known = known.with(&chain[index].claims);
        }
        self.chain = chain::pruned(self.start, &chain, &goal, Cut::WholeInferences);
    }
}
