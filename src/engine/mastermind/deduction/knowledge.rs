//! What is known of the code so far: the colours left for each slot, and bounds on the pegs of each colour.

use super::Fact;
use super::sets::{SlotSet, Tally};
use crate::engine::mastermind::code::MAX_PEGS;
use crate::engine::mastermind::{Code, Peg, PegSet, Rules};

/// One thing that an argument shows, or that is supposed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The slot holds one of these colours.
    Holds(usize, PegSet),
    Lacks(usize, Peg),
    AtLeast(Peg, u8),
    AtMost(Peg, u8),
}

impl Claim {
    pub fn placing(slot: usize, peg: Peg) -> Self {
        Self::Holds(slot, PegSet::only(peg))
    }

    pub fn entails(self, other: Self) -> bool {
        match (self, other) {
            (Self::Holds(slot, pegs), Self::Holds(same, wider)) => slot == same && pegs.is_within(wider),
            (Self::AtLeast(peg, copies), Self::AtLeast(same, fewer)) => peg == same && copies >= fewer,
            (Self::AtMost(peg, copies), Self::AtMost(same, more)) => peg == same && copies <= more,
            _ => self == other,
        }
    }

    pub fn slot(self) -> Option<usize> {
        match self {
            Self::Holds(slot, _) | Self::Lacks(slot, _) => Some(slot),
            Self::AtLeast(..) | Self::AtMost(..) => None,
        }
    }

    pub fn colours(self) -> PegSet {
        match self {
            Self::Holds(_, pegs) => pegs,
            Self::Lacks(_, peg) | Self::AtLeast(peg, _) | Self::AtMost(peg, _) => PegSet::only(peg),
        }
    }
}

pub fn colours_of(claims: &[Claim]) -> PegSet {
    claims.iter().flat_map(|claim| claim.colours().iter()).collect()
}

/// The bounds always take in what the grid of colours by slots shows at a glance. Nothing else is inferred unasked.
#[derive(Clone, Copy)]
pub struct Knowledge {
    pub rules: Rules,
    grid: [PegSet; MAX_PEGS],
    pub least: Tally,
    pub most: Tally,
    /// The pegs of the slots that have one colour left.
    pub placed: Tally,
    /// The other slots.
    pub open: SlotSet,
    places: [SlotSet; Peg::TABLE],
}

impl Knowledge {
    pub fn new(rules: Rules) -> Self {
        Self::of_grid(rules, [rules.palette(); MAX_PEGS])
    }

    fn of_grid(rules: Rules, grid: [PegSet; MAX_PEGS]) -> Self {
        let copies = if rules.repeats() { rules.pegs() as u8 } else { 1 };
        let (none, no_slots) = (Tally::default(), SlotSet::default());
        let most = Tally([copies; Peg::TABLE]);
        Self { rules, grid, least: none, most, placed: none, open: no_slots, places: [no_slots; Peg::TABLE] }
            .recounted()
    }

    /// All that these codes have in common.
    pub fn common_to(rules: Rules, codes: &[Code]) -> Self {
        let mut grid = [PegSet::default(); MAX_PEGS];
        let (mut least, mut most) = (Tally([u8::MAX; Peg::TABLE]), Tally::default());
        for code in codes {
            for (colours, peg) in grid.iter_mut().zip(code.pegs()) {
                *colours = colours.joined_with(PegSet::only(peg));
            }
            let copies = Tally(code.copies());
            (least, most) = (least.min(copies), most.max(copies));
        }
        Self { least, most, ..Self::of_grid(rules, grid) }
    }

    /// Some code must satisfy all the facts. Of a count of several colours, only the upper bound is used.
    pub fn of_facts(rules: Rules, facts: &[Fact]) -> Self {
        let mut known = Self::new(rules);
        for &fact in facts {
            match fact {
                Fact::Slot { slot, among } => known.note(Claim::Holds(slot, among)),
                Fact::Count { colours, least, most } => {
                    for peg in colours.iter() {
                        known.note(Claim::AtMost(peg, most.min(rules.pegs()) as u8));
                    }
                    if let Some(peg) = colours.sole() {
                        known.note(Claim::AtLeast(peg, least as u8));
                    }
                }
            }
        }
        known.recounted()
    }

    /// What a player can read from the grid alone.
    pub fn grid_alone(&self) -> Self {
        Self::of_grid(self.rules, self.grid)
    }

    pub fn pegs(&self) -> u8 {
        self.rules.pegs() as u8
    }

    pub fn slots(&self) -> SlotSet {
        SlotSet::first(self.rules.pegs())
    }

    pub fn grid(&self) -> &[PegSet] {
        &self.grid[..self.rules.pegs()]
    }

    /// The slots that can hold this colour.
    pub fn places(&self, peg: Peg) -> SlotSet {
        self.places[peg.index()]
    }

    /// The colours that any of these slots can hold.
    pub fn colours_in(&self, slots: SlotSet) -> PegSet {
        slots.iter().fold(PegSet::default(), |colours, slot| colours.joined_with(self.grid[slot]))
    }

    pub fn has_grid_within(&self, other: &Self) -> bool {
        self.grid().iter().zip(other.grid()).all(|(ours, &theirs)| ours.is_within(theirs))
    }

    /// How much is still open: the marks in the grid, which count double, and the width of every bound.
    pub fn doubt(&self) -> usize {
        let marks: usize = self.grid().iter().map(|colours| colours.len()).sum();
        2 * marks + usize::from(self.most.beyond(self.least).total())
    }

    pub fn implies(&self, claim: Claim) -> bool {
        match claim {
            Claim::Holds(slot, among) => self.grid[slot].is_within(among),
            Claim::Lacks(slot, peg) => !self.grid[slot].contains(peg),
            Claim::AtLeast(peg, copies) => self.least[peg] >= copies,
            Claim::AtMost(peg, copies) => self.most[peg] <= copies,
        }
    }

    /// Those of the claims that are not known yet.
    pub fn news(&self, claims: impl IntoIterator<Item = Claim>) -> Vec<Claim> {
        claims.into_iter().filter(|&claim| !self.implies(claim)).collect()
    }

    /// The claims, not known yet, that the code has at least these pegs.
    pub fn raising(&self, least: Tally) -> Vec<Claim> {
        least.beyond(self.least).colours().iter().map(|peg| Claim::AtLeast(peg, least[peg])).collect()
    }

    /// The claims, not known yet, that the code has no more pegs of these colours than `most` has.
    pub fn capping(&self, colours: PegSet, most: Tally) -> Vec<Claim> {
        let capped = self.most.beyond(most).colours().shared_with(colours);
        capped.iter().map(|peg| Claim::AtMost(peg, most[peg])).collect()
    }

    /// The claims, not known yet, that none of these slots holds this colour.
    pub fn crossing_out(&self, peg: Peg, slots: SlotSet) -> impl Iterator<Item = Claim> + use<> {
        (self.places(peg) & slots).iter().map(move |slot| Claim::Lacks(slot, peg))
    }

    /// The known upper bounds on these colours.
    pub fn caps(&self, colours: PegSet) -> Vec<Claim> {
        colours.iter().map(|peg| Claim::AtMost(peg, self.most[peg])).collect()
    }

    /// Also crosses a colour out where a claim says in so many words that the code has no more of it.
    #[must_use]
    pub fn with(&self, claims: &[Claim]) -> Self {
        let mut next = *self;
        for &claim in claims {
            next.note(claim);
            let spent = match claim {
                Claim::AtMost(peg, copies) if copies == self.placed[peg] => Some((peg, self.open)),
                Claim::Holds(slot, among) if !self.rules.repeats() => {
                    among.sole().map(|peg| (peg, self.open.without(SlotSet::only(slot))))
                }
                _ => None,
            };
            if let Some((peg, slots)) = spent {
                for slot in slots.iter() {
                    next.note(Claim::Lacks(slot, peg));
                }
            }
        }
        next.recounted()
    }

    /// The slots that the claims left with one colour, without saying so themselves.
    pub fn settled_in_passing(&self, before: &Self, claims: &[Claim]) -> Vec<Claim> {
        let placings = before.open.without(self.open).iter().map(|slot| Claim::Holds(slot, self.grid[slot]));
        placings.filter(|placing| !claims.contains(placing)).collect()
    }

    /// The bounds that the grid does not show.
    pub fn unseen_bounds(&self) -> Vec<Claim> {
        let seen = self.grid_alone();
        [seen.raising(self.least), seen.capping(self.rules.palette(), self.most)].concat()
    }

    /// The same grid, with these bounds in place of its own.
    pub fn with_only_bounds(&self, bounds: &[Claim]) -> Self {
        let mut known = self.grid_alone();
        for &bound in bounds {
            known.note(bound);
        }
        known
    }

    fn note(&mut self, claim: Claim) {
        match claim {
            Claim::Holds(slot, among) => self.grid[slot] = self.grid[slot].shared_with(among),
            Claim::Lacks(slot, peg) => self.grid[slot] = self.grid[slot].without(PegSet::only(peg)),
            Claim::AtLeast(peg, copies) => self.least[peg] = self.least[peg].max(copies),
            Claim::AtMost(peg, copies) => self.most[peg] = self.most[peg].min(copies),
        }
    }

    fn recounted(mut self) -> Self {
        let mut room = Tally::default();
        (self.placed, self.open, self.places) = Default::default();
        for slot in self.slots().iter() {
            match self.grid[slot].sole() {
                Some(peg) => self.placed[peg] += 1,
                None => self.open = self.open | SlotSet::only(slot),
            }
            for peg in self.grid[slot].iter() {
                self.places[peg.index()] = self.places(peg) | SlotSet::only(slot);
                room[peg] += 1;
            }
        }
        Self { least: self.least.max(self.placed), most: self.most.min(room), ..self }
    }
}
