//! A step as the player gets it, and its conclusion in words.

use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge};
use super::sets::SlotSet;
use super::words::{self, agreeing};
use super::{Fact, Technique};
use crate::engine::mastermind::PegSet;
use crate::engine::text::capitalized;

/// One deduction. It follows from its rows and the facts before it. Rows and slots count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub technique: Technique,
    pub rows: Vec<usize>,
    /// The slots that it speaks of.
    pub slots: Vec<usize>,
    /// Every change to the grid of colours by slots is among these as a [`Fact::Slot`].
    pub facts: Vec<Fact>,
    /// Where to look.
    pub look: String,
    /// Why something follows.
    pub reason: String,
    /// What follows.
    pub conclusion: String,
}

impl Step {
    pub fn text(&self) -> String {
        format!("{} {}", self.reason, self.conclusion)
    }

    /// The characters of all three rungs.
    pub(super) fn length(&self) -> usize {
        self.look.len() + self.reason.len() + self.conclusion.len()
    }

    pub(super) fn new(argument: &dyn Argument, before: &Knowledge, claims: &[Claim]) -> Self {
        let after = before.with(claims);
        let Wording { technique, rows, slots, look, reason, conclusion } = argument.wording(before, claims);
        let mut rows: Vec<_> = rows.iter().map(|row| row.index).collect();
        rows.sort_unstable();
        rows.dedup();
        let slots = slots | claims.iter().filter_map(|claim| claim.slot()).collect();
        let conclusion = conclusion.unwrap_or_else(|| stated(&after, claims));
        Self {
            technique,
            rows,
            slots: slots.iter().collect(),
            facts: facts(before, &after, claims),
            look,
            reason: capitalized(&reason),
            conclusion: format!("So {conclusion}.{}", left_over(before, &after, claims)),
        }
    }
}

fn facts(before: &Knowledge, after: &Knowledge, claims: &[Claim]) -> Vec<Fact> {
    let counted: PegSet =
        claims.iter().filter(|claim| claim.slot().is_none()).flat_map(|c| c.colours().iter()).collect();
    let absent = counted.without(after.most.colours());
    let mut facts = Vec::new();
    if absent.len() > 0 {
        facts.push(Fact::Count { colours: absent, least: 0, most: 0 });
    }
    for peg in counted.without(absent).iter() {
        let (least, most) = (after.least[peg].into(), after.most[peg].into());
        facts.push(Fact::Count { colours: PegSet::only(peg), least, most });
    }
    let changed = before.slots().filter(|slot| before.grid()[slot] != after.grid()[slot]);
    facts.extend(changed.iter().map(|slot| Fact::Slot { slot, among: after.grid()[slot] }));
    facts
}

fn stated(after: &Knowledge, claims: &[Claim]) -> String {
    let holding = |(among, slots): (PegSet, SlotSet)| {
        let verb = agreeing(slots.len(), "holds", "each hold");
        format!("{} {verb} {}", words::slots(slots), words::any_of(among))
    };
    let mut clauses: Vec<_> = words::holdings(claims).into_iter().map(holding).collect();
    if clauses.len() > 2 {
        clauses = vec![format!("the code has {}", words::placements(claims))];
    }
    let bounds = words::bounds(after, claims);
    if !bounds.is_empty() {
        clauses.push(format!("the code has {bounds}"));
    }
    match words::lackings(claims)[..] {
        [] => {}
        [(colours, slots)] => clauses.push(format!("{} cannot hold {}", words::slots(slots), words::any_of(colours))),
        _ => clauses.push(format!(
            "{}cross out {}",
            if clauses.is_empty() { "" } else { "you can " },
            words::removals(claims)
        )),
    }
    words::clauses(&clauses)
}

/// A sentence about the slots that the claims leave with one colour, without saying so themselves.
fn left_over(before: &Knowledge, after: &Knowledge, claims: &[Claim]) -> String {
    let unsaid = after.settled_in_passing(before, claims);
    if unsaid.is_empty() { String::new() } else { format!(" That leaves {}.", words::placements(&unsaid)) }
}
