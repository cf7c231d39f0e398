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

    /// The pegs that tips have shown to be in the code, each as often as it is known to be there.
    pub fn required(&self) -> Vec<Peg> {
        let copies = |peg: Peg| {
            let least = self.counts.iter().map(|fact| match *fact {
                Fact::Count { colours, least, .. } if colours.iter().eq([peg]) => least,
                _ => 0,
            });
            least.max().unwrap_or(0)
        };
        self.palette.iter().flat_map(|peg| std::iter::repeat_n(peg, copies(peg))).collect()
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
