//! Arguments in a row, and cutting them down to those that a goal needs.

use std::rc::Rc;

use super::argument::Argument;
use super::knowledge::{Claim, Knowledge};

/// An argument, and those of its claims that are taken.
pub struct Inference<A: ?Sized> {
    pub argument: Rc<A>,
    pub claims: Vec<Claim>,
}

impl<A: ?Sized> Clone for Inference<A> {
    fn clone(&self) -> Self {
        Self { argument: Rc::clone(&self.argument), claims: self.claims.clone() }
    }
}

impl<A: Argument + ?Sized> Inference<A> {
    /// The claims as the argument makes them now, or `None` if it cannot make them all.
    pub fn restated(&self, known: &Knowledge) -> Option<Vec<Claim>> {
        let wanted = known.news(self.claims.iter().copied());
        if wanted.is_empty() {
            return Some(wanted);
        }
        let mut shown = self.argument.claims(known);
        shown.retain(|claim| wanted.iter().any(|&wanted| claim.entails(wanted)));
        wanted.iter().all(|&wanted| shown.iter().any(|claim| claim.entails(wanted))).then_some(shown)
    }
}

pub type Goal<'a> = &'a dyn Fn(&Knowledge) -> bool;

/// Whether every inference holds in its turn, until the goal is met.
pub fn reaches<A: Argument + ?Sized>(mut known: Knowledge, chain: &[Inference<A>], goal: Goal) -> bool {
    for inference in chain.iter().filter(|inference| !inference.claims.is_empty()) {
        if goal(&known) {
            return true;
        }
        let Some(claims) = inference.restated(&known) else { return false };
        known = known.with(&claims);
    }
    goal(&known)
}

/// Each inference that adds something on the way to the goal, with what is known before it.
pub fn walked<A: Argument + ?Sized>(
    mut known: Knowledge,
    chain: &[Inference<A>],
    goal: Goal,
) -> Vec<(Knowledge, Inference<A>)> {
    let mut walk = Vec::new();
    for inference in chain {
        if goal(&known) {
            break;
        }
        if let Some(claims) = inference.restated(&known).filter(|claims| !claims.is_empty()) {
            let after = known.with(&claims);
            walk.push((known, Inference { argument: Rc::clone(&inference.argument), claims }));
            known = after;
        }
    }
    walk
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    WholeInferences,
    SingleClaims,
}

/// Drops whatever the goal can do without. It goes from the end, so that of two ways to a fact the earlier one stays.
pub fn pruned<A: Argument + ?Sized>(
    start: Knowledge,
    chain: &[Inference<A>],
    goal: Goal,
    cut: Cut,
) -> Vec<Inference<A>> {
    let (before, mut chain): (Vec<_>, Vec<_>) = walked(start, chain, goal).into_iter().unzip();
    for (index, &known) in before.iter().enumerate().rev() {
        let claims = std::mem::take(&mut chain[index].claims);
        if reaches(known, &chain[index..], goal) {
            chain.remove(index);
            continue;
        }
        let count = claims.len();
        chain[index].claims = claims;
        if cut == Cut::SingleClaims && count > 1 {
            for place in (0..count).rev() {
                let claim = chain[index].claims.remove(place);
                if !reaches(known, &chain[index..], goal) {
                    chain[index].claims.insert(place, claim);
                }
            }
        }
    }
    chain
}
