//! Builds a [`Diagram`] out of partial ones, which say what some neighbourhoods become and leave the rest open.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::diagram::Level;
use super::neighbourhood::Place;
use super::{CellState, Diagram, Flaw};
use crate::engine::life::Budget;
use crate::engine::life::budget::list_memory;

/// The most entries that are worked out on the way, and the most in a finished diagram. It bounds time and memory.
pub const MOST_ENTRIES: usize = 16_000_000;

/// What finding a node counts for, beside its runs.
const ENTRIES_PER_NODE: usize = 8;

/// A partial diagram: [`Part::OPEN`], a new state, or a node. Equal parts have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part(u32);

impl Part {
    /// Matches nothing, at any level.
    pub const OPEN: Self = Self(256);
    const FIRST_NODE: u32 = 257;

    pub fn state(state: CellState) -> Self {
        Self(state.into())
    }

    fn node(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_NODE).map(|node| node as usize)
    }
}

/// States that lead to one child: those after the previous run, up to `last`. Most nodes have few, of however many states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    last: CellState,
    child: Part,
}

pub struct Compiler<'a> {
    last_state: CellState,
    runs: Vec<Run>,
    /// The runs of node `n` lie between entries `n` and `n + 1`.
    starts: Vec<u32>,
    /// Each node with its hash, so that growing need not read the runs again.
    index: HashTable<(u64, u32)>,
    hasher: DefaultHashBuilder,
    merged: HashMap<(Part, Part), Part>,
    entries: usize,
    budget: Budget<'a>,
}

impl<'a> Compiler<'a> {
    pub fn new(last_state: CellState, budget: Budget<'a>) -> Self {
        let (index, hasher, merged) = Default::default();
        Self { last_state, runs: Vec::new(), starts: vec![0], index, hasher, merged, entries: 0, budget }
    }

    /// The node under which each state leads to `child(state)`.
    pub fn node(&mut self, child: impl Fn(CellState) -> Part) -> Result<Part, Flaw> {
        self.node_of_runs((0..=self.last_state).map(|state| Run { last: state, child: child(state) }).collect())
    }

    /// The node under which `states`, which are in order, lead to `child`, and the others match nothing.
    pub fn requiring(&mut self, states: &[CellState], child: Part) -> Result<Part, Flaw> {
        let mut runs = Vec::new();
        for together in states.chunk_by(|before, after| after - before == 1) {
            runs.extend(together[0].checked_sub(1).map(|last| Run { last, child: Part::OPEN }));
            runs.push(Run { last: together[together.len() - 1], child });
        }
        if states.last() != Some(&self.last_state) {
            runs.push(Run { last: self.last_state, child: Part::OPEN });
        }
        self.node_of_runs(runs)
    }

    /// What `first` says, and where that is open, what `second` says.
    pub fn or_else(&mut self, first: Part, second: Part) -> Result<Part, Flaw> {
        let (Some(one), Some(other)) = (first.node(), second.node()) else {
            return Ok(if first == Part::OPEN { second } else { first });
        };
        if let Some(&known) = self.merged.get(&(first, second)).or((first == second).then_some(&first)) {
            return Ok(known);
        }
        let (mut one, mut other) = (self.starts[one] as usize, self.starts[other] as usize);
        let mut runs = Vec::<Run>::new();
        while runs.last().is_none_or(|run| run.last < self.last_state) {
            let (ours, theirs) = (self.runs[one], self.runs[other]);
            let last = ours.last.min(theirs.last);
            runs.push(Run { last, child: self.or_else(ours.child, theirs.child)? });
            one += usize::from(ours.last == last);
            other += usize::from(theirs.last == last);
        }
        let merged = self.node_of_runs(runs)?;
        self.merged.insert((first, second), merged);
        Ok(merged)
    }

    /// What the first of `parts` to match says. Merging by halves keeps the parts on the way small.
    pub fn first_of(&mut self, parts: &[Part]) -> Result<Part, Flaw> {
        match parts {
            [] => Ok(Part::OPEN),
            [only] => Ok(*only),
            _ => {
                let (early, late) = parts.split_at(parts.len() / 2);
                let (early, late) = (self.first_of(early)?, self.first_of(late)?);
                self.or_else(early, late)
            }
        }
    }

    fn node_of_runs(&mut self, mut runs: Vec<Run>) -> Result<Part, Flaw> {
        self.spend(ENTRIES_PER_NODE + runs.len())?;
        runs.dedup_by(|later, earlier| {
            let is_same = later.child == earlier.child;
            if is_same {
                earlier.last = later.last;
            }
            is_same
        });
        let Self { runs: all, starts, index, hasher, .. } = self;
        let (hash, new) = (hasher.hash_one(&runs), starts.len() as u32 - 1);
        let runs_of = |node: usize| &all[starts[node] as usize..starts[node + 1] as usize];
        let is_equal = |&(other, node): &(u64, u32)| other == hash && runs_of(node as usize) == runs;
        let (_, node) = *index.entry(hash, is_equal, |&(hash, _)| hash).or_insert((hash, new)).get();
        if node == new {
            all.extend(runs);
            starts.push(all.len() as u32);
        }
        Ok(Part(Part::FIRST_NODE + node))
    }

    fn spend(&mut self, entries: usize) -> Result<(), Flaw> {
        self.entries += entries;
        if self.entries > MOST_ENTRIES {
            return Err(Flaw::TooLarge);
        }
        Ok(self.budget.check(self.memory())?)
    }

    /// A hash table that grows holds its old entries beside twice as many new ones.
    fn memory(&self) -> usize {
        let tables = self.index.allocation_size() + self.merged.allocation_size();
        list_memory(&self.runs) + list_memory(&self.starts) + 3 * tables
    }

    /// `root` reads `places` in order, and leaves nothing open.
    pub fn finish(self, root: Part, places: &[Place]) -> Result<Diagram, Flaw> {
        let states = usize::from(self.last_state) + 1;
        let (mut levels, mut nodes, mut entries) = (Vec::new(), vec![root], 0);
        for &place in places {
            entries += nodes.len() * states;
            if entries > MOST_ENTRIES {
                return Err(Flaw::TooLarge);
            }
            self.budget.check(self.memory() + entries * size_of::<u32>())?;
            let (mut children, mut numbers) = (Vec::with_capacity(nodes.len() * states), HashMap::new());
            for node in std::mem::take(&mut nodes).into_iter().filter_map(Part::node) {
                let start = children.len();
                for run in &self.runs[self.starts[node] as usize..self.starts[node + 1] as usize] {
                    let number = run.child.node().map_or(run.child.0, |_| {
                        *numbers.entry(run.child).or_insert_with(|| {
                            nodes.push(run.child);
                            nodes.len() as u32 - 1
                        })
                    });
                    children.resize(start + usize::from(run.last) + 1, number);
                }
            }
            levels.push(Level { place, children });
        }
        Ok(Diagram { states, levels })
    }
}
