//! Supposing something, and following it to what it breaks.

use std::cmp::Reverse;
use std::rc::Rc;

use super::Technique;
use super::argument::{self, Argument, Arguments, Link, Wording};
use super::breach::Breach;
use super::chain::{self, Cut, Inference};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::SlotSet;
use super::words;
use crate::engine::{Cancelled, Control};

/// The most links between a supposition and its breach in a puzzle.
const SHORT: usize = 2;
/// The longest reason, in characters, that leaves room for a conclusion.
const LONGEST_REASON: usize = 320;

/// A claim, shown by what its opposite leads to.
pub struct Supposition {
    claim: Claim,
    links: Vec<Inference<dyn Link>>,
    rows: Rc<[Row]>,
}

pub struct Cases {
    links: Vec<Rc<dyn Link>>,
    rows: Rc<[Row]>,
}

impl Cases {
    pub fn new(known: &Knowledge, rows: &[Row]) -> Self {
        Self { links: argument::links(known, rows), rows: rows.into() }
    }

    /// The claims of `truth` that a short supposition shows.
    pub fn short(&self, known: &Knowledge, truth: &Knowledge) -> impl Iterator<Item = Claim> {
        open_claims(known, truth).into_iter().filter(|&claim| self.within(denied(known, claim), SHORT).is_some())
    }

    /// The shortest supposition that finishes the work, or else the one that unlocks the most for its length. A long
    /// one is taken only if there is no short one.
    pub fn best(
        &self,
        known: &Knowledge,
        truth: &Knowledge,
        arguments: &Arguments,
        control: &Control,
    ) -> Result<Option<Inference<dyn Argument>>, Cancelled> {
        let shortest = |supposed| (0..=SHORT).find_map(|links| self.within(supposed, links));
        let any = |supposed| self.at_length(supposed);
        for search in [&shortest as &dyn Fn(_) -> _, &any] {
            let mut found = Vec::new();
            for claim in open_claims(known, truth) {
                control.check()?;
                if let Some(links) = search(denied(known, claim)) {
                    let after = arguments.exhausted(known.with(&[claim]));
                    let is_last = after.has_grid_within(truth);
                    let gain = if is_last { 1 } else { known.doubt() - after.doubt() };
                    let worth = (is_last, 1000 * gain / (2 + links.len()).pow(2));
                    found.push((worth, Supposition { claim, links, rows: Rc::clone(&self.rows) }));
                }
            }
            found.sort_by_key(|&(worth, _)| Reverse(worth));
            let is_sayable = |case: &Supposition| case.wording(known, &[case.claim]).reason.len() <= LONGEST_REASON;
            if let Some(case) = found.into_iter().map(|(_, case)| case).find(is_sayable) {
                return Ok(Some(Inference { claims: vec![case.claim], argument: Rc::new(case) }));
            }
        }
        Ok(None)
    }

    /// Tries every way to reach a breach in so many links.
    fn within(&self, supposed: Knowledge, links: usize) -> Option<Vec<Inference<dyn Link>>> {
        if Breach::find(&supposed, &self.rows).is_some() {
            return Some(Vec::new());
        }
        let links = links.checked_sub(1)?;
        self.inferences(&supposed).find_map(|first| {
            let mut chain = self.within(supposed.with(&first.claims), links)?;
            chain.insert(0, first);
            Some(chain)
        })
    }

    /// Draws every inference in turn until there is a breach, then drops those that played no part.
    fn at_length(&self, supposed: Knowledge) -> Option<Vec<Inference<dyn Link>>> {
        let is_broken = |known: &Knowledge| Breach::find(known, &self.rows).is_some();
        let (mut known, mut links) = (supposed, Vec::new());
        while !is_broken(&known) {
            let next = self.inferences(&known).next()?;
            known = known.with(&next.claims);
            links.push(next);
        }
        Some(chain::pruned(supposed, &links, &is_broken, Cut::WholeInferences))
    }

    fn inferences(&self, known: &Knowledge) -> impl Iterator<Item = Inference<dyn Link>> {
        self.links.iter().filter_map(|link| {
            let claims = link.claims(known);
            (!claims.is_empty()).then(|| Inference { argument: Rc::clone(link), claims })
        })
    }
}

/// What is true and not known yet.
fn open_claims(known: &Knowledge, truth: &Knowledge) -> Vec<Claim> {
    let mut claims = Vec::new();
    for slot in known.open.iter() {
        let (noted, right) = (known.grid()[slot], truth.grid()[slot]);
        claims.extend(noted.without(right).iter().map(|peg| Claim::Lacks(slot, peg)));
        claims.extend(right.sole().filter(|_| noted.len() > 2).map(|peg| Claim::placing(slot, peg)));
    }
    for peg in known.most.colours().iter() {
        claims.extend((known.least[peg] + 1..=truth.least[peg]).map(|copies| Claim::AtLeast(peg, copies)));
        claims.extend((truth.most[peg]..known.most[peg]).map(|copies| Claim::AtMost(peg, copies)));
    }
    claims
}

fn opposite(claim: Claim) -> Vec<Claim> {
    match claim {
        Claim::Holds(slot, among) => among.iter().map(|peg| Claim::Lacks(slot, peg)).collect(),
        Claim::Lacks(slot, peg) => vec![Claim::placing(slot, peg)],
        Claim::AtLeast(peg, copies) => vec![Claim::AtMost(peg, copies - 1)],
        Claim::AtMost(peg, copies) => vec![Claim::AtLeast(peg, copies + 1)],
    }
}

fn denied(known: &Knowledge, claim: Claim) -> Knowledge {
    known.with(&opposite(claim))
}

impl Supposition {
    fn is_broken(&self, known: &Knowledge) -> bool {
        Breach::find(known, &self.rows).is_some()
    }

    fn holds(&self, known: &Knowledge, links: &[Inference<dyn Link>]) -> bool {
        chain::reaches(denied(known, self.claim), links, &|known| self.is_broken(known))
    }

    /// The bounds that the links lean on and the grid does not show.
    fn premises(&self, known: &Knowledge, links: &[Inference<dyn Link>]) -> Vec<Claim> {
        let mut premises = known.unseen_bounds();
        for place in (0..premises.len()).rev() {
            let premise = premises.remove(place);
            if !self.holds(&known.with_only_bounds(&premises), links) {
                premises.insert(place, premise);
            }
        }
        premises
    }

    /// What the supposition is about, and what it says. `code` is what to call the code.
    fn opening(&self, known: &Knowledge, code: &str) -> (String, String) {
        match self.claim {
            Claim::Lacks(slot, peg) => {
                (words::slot(slot), format!("{} held {}", words::slot(slot), words::copies(peg, 1)))
            }
            Claim::Holds(slot, among) => {
                (words::slot(slot), format!("{} did not hold {}", words::slot(slot), words::any_of(among)))
            }
            Claim::AtLeast(peg, _) | Claim::AtMost(peg, _) => {
                let subject = format!("the {}", words::noun_for(known.most[peg], &words::name(peg)));
                (subject, format!("{code} had {}", words::bounds(known, &opposite(self.claim))))
            }
        }
    }
}

impl Argument for Supposition {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        if !known.implies(self.claim) && self.holds(known, &self.links) { vec![self.claim] } else { Vec::new() }
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let is_broken = |known: &Knowledge| self.is_broken(known);
        let links = chain::pruned(denied(known, self.claim), &self.links, &is_broken, Cut::SingleClaims);
        let premises = self.premises(known, &links);
        let start = known.with_only_bounds(&premises);
        let mut supposed = denied(&start, self.claim);
        let at_once = left_over(&start, &supposed, &opposite(self.claim));
        let (mut clauses, mut rows, mut slots) = (Vec::new(), Vec::new(), SlotSet::default());
        for (before, Inference { argument, claims }) in chain::walked(supposed, &links, &is_broken) {
            supposed = before.with(&claims);
            clauses.push(argument.clause(&before, &claims) + &left_over(&before, &supposed, &claims));
            rows.extend(argument.row());
            slots = slots | claims.iter().filter_map(|claim| claim.slot()).collect();
        }
        if let Some(breach) = Breach::find(&supposed, &self.rows) {
            clauses.push(format!("{}{}", if clauses.is_empty() { "" } else { "and " }, breach.clause(&supposed)));
            rows.extend(breach.row());
            slots = slots | breach.slots();
        }
        let (given, code) = match words::bounds(known, &premises) {
            bounds if bounds.is_empty() => (String::new(), "the code"),
            bounds => (format!("given that the code has {bounds}, "), "it"),
        };
        let (subject, supposition) = self.opening(known, code);
        let against = if rows.is_empty() { "the notes".to_owned() } else { words::rows(&rows) };
        let reason = format!("{given}suppose {supposition}{at_once}. Then {}.", clauses.join("; "));
        Wording::new(Technique::Cases, &rows, format!("Try a what-if on {subject}, against {against}."), reason)
            .about(slots)
    }
}

/// Names the slots that a link settles in passing, since later links may lean on them.
fn left_over(before: &Knowledge, after: &Knowledge, claims: &[Claim]) -> String {
    let unsaid = after.settled_in_passing(before, claims);
    if unsaid.is_empty() { String::new() } else { format!(", leaving {}", words::placements(&unsaid)) }
}
