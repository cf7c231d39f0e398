//! What a player has worked out so far: a grid of colours by slots.

use super::deduction::Fact;
use super::{Peg, PegSet, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notes {
    palette: PegSet,
    /// For each slot, the pegs that are not crossed out. The player's own marks may be wrong.
    open: Vec<PegSet>,
    /// What tips have told about numbers of pegs, which the grid cannot hold.
    counts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Crosses a peg out of one slot, or back in.
    Toggle(usize, Peg),
    /// Crosses a peg out of every slot, or back in if it is out of all.
    ToggleEverywhere(Peg),
    /// Leaves only these pegs in a slot.
    Keep(usize, PegSet),
}

impl Notes {
    pub fn new(rules: Rules) -> Self {
        Self { palette: rules.palette(), open: vec![rules.palette(); rules.pegs()], counts: Vec::new() }
    }

    pub fn open(&self) -> &[PegSet] {
        &self.open
    }

    pub fn is_blank(&self) -> bool {
        self.open.iter().all(|&pegs| pegs == self.palette)
    }

    /// The pegs that are out of every slot.
    pub fn out_everywhere(&self) -> PegSet {
        self.open.iter().fold(self.palette, |out, &open| out.without(open))
    }

    /// The pegs that tips have shown to be in the code, and those that are alone in a slot, each as often as it is
    /// known to be there. It is empty where the grid says all that.
    pub fn required(&self) -> Vec<Peg> {
        let placed = |peg: Peg| self.open.iter().filter(|open| open.iter().eq([peg])).count();
        let copies = |peg: Peg| self.counts_of(peg).map(|(least, _)| least).fold(placed(peg), usize::max);
        let adds_to_grid = self.palette.iter().any(|peg| copies(peg) > placed(peg));
        self.palette.iter().filter(|_| adds_to_grid).flat_map(|peg| std::iter::repeat_n(peg, copies(peg))).collect()
    }

    /// The pegs that tips have shown to be fewer than the slots that are open to them, with the most of each.
    pub fn capped(&self) -> Vec<(Peg, usize)> {
        let cap = |peg: Peg| {
            let slots = self.open.iter().filter(|open| open.contains(peg)).count();
            self.counts_of(peg).map(|(_, most)| most).min().filter(|&most| most < slots).map(|most| (peg, most))
        };
        self.palette.iter().filter_map(cap).collect()
    }

    /// The least and the most copies, by each fact about this peg alone.
    fn counts_of(&self, peg: Peg) -> impl Iterator<Item = (usize, usize)> {
        self.counts.iter().filter_map(move |fact| match *fact {
            Fact::Count { colours, least, most } if colours.iter().eq([peg]) => Some((least, most)),
            _ => None,
        })
    }

    pub fn counts(&self) -> &[Fact] {
        &self.counts
    }

    pub fn facts(&self) -> Vec<Fact> {
        let marked = self.open.iter().enumerate().filter(|(_, open)| **open != self.palette);
        marked.map(|(slot, &among)| Fact::Slot { slot, among }).chain(self.counts.iter().copied()).collect()
    }

    pub fn mark(&mut self, mark: Mark) {
        match mark {
            Mark::Toggle(slot, peg) => self.open[slot].toggle(peg),
            Mark::ToggleEverywhere(peg) => {
                let is_out = self.out_everywhere().contains(peg);
                for open in self.open.iter_mut().filter(|open| open.contains(peg) != is_out) {
                    open.toggle(peg);
                }
            }
            Mark::Keep(slot, pegs) => self.open[slot] = pegs,
        }
    }

    pub fn learn(&mut self, facts: &[Fact]) {
        for &fact in facts {
            match fact {
                Fact::Slot { slot, among } => self.open[slot] = self.open[slot].without(self.palette.without(among)),
                Fact::Count { colours, most: 0, .. } => {
                    for open in &mut self.open {
                        *open = open.without(colours);
                    }
                }
                Fact::Count { .. } if self.counts.contains(&fact) => {}
                Fact::Count { .. } => self.counts.push(fact),
            }
        }
    }
}
