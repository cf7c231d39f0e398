//! Walking a tree's live cells in reading order, in memory that follows the number of runs and not the width.

use crate::engine::life::budget::list_memory;
use crate::engine::life::cells::{Cells, EMPTY, LEAF_LEVEL, NodeId, Plotter};
use crate::engine::life::{Budget, BudgetError};

/// Live cells side by side, from `(x, y)` to the right.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

/// Copies of one node side by side, from column `x` of cells.
#[derive(Clone, Copy)]
struct Repeat {
    x: i64,
    copies: u32,
    node: NodeId,
}

/// The level must be at most 63, and no run longer than 2^32 cells.
pub fn for_each_run<E: From<BudgetError>>(
    cells: &Cells,
    budget: Budget,
    visit: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let corner = -1 << (cells.level() - 1);
    let root = Repeat { x: corner, copies: 1, node: cells.root() };
    Walk { cells, visit, leaves: 0 }.band(&[root], corner, cells.level(), budget)
}

struct Walk<'a, F> {
    cells: &'a Cells,
    visit: F,
    /// How many repeats of leaves have been visited.
    leaves: usize,
}

impl<E: From<BudgetError>, F: FnMut(Run) -> Result<(), E>> Walk<'_, F> {
    /// A band is the nodes of one level that share their rows, from left to right.
    fn band(&mut self, band: &[Repeat], top: i64, level: u32, budget: Budget) -> Result<(), E> {
        if level == LEAF_LEVEL {
            return self.leaves(band, top);
        }
        let half = 1 << (level - 1);
        for (first_child, top) in [(0, top), (2, top + half)] {
            let mut halves = Vec::new();
            for &Repeat { x, copies, node } in band {
                let children = self.cells.children(node);
                let (west, east) = (children[first_child], children[first_child + 1]);
                if west == east {
                    push(&mut halves, Repeat { x, copies: 2 * copies, node: west }, half);
                    continue;
                }
                for x in (0..copies).map(|copy| x + i64::from(copy) * half * 2) {
                    push(&mut halves, Repeat { x, copies: 1, node: west }, half);
                    push(&mut halves, Repeat { x: x + half, copies: 1, node: east }, half);
                    budget.check(list_memory(&halves))?;
                    Plotter::check_size(0, halves.len())?;
                }
            }
            if !halves.is_empty() {
                self.band(&halves, top, level - 1, budget.holding(list_memory(&halves))?)?;
            }
        }
        Ok(())
    }

    fn leaves(&mut self, band: &[Repeat], top: i64) -> Result<(), E> {
        let mut runs = 0;
        for row in 0..8 {
            let mut open: Option<Run> = None;
            let mut extend = |x, length| match &mut open {
                Some(run) if run.x + run.length == x => {
                    run.length += length;
                    Ok(())
                }
                _ => {
                    runs += 1;
                    open.replace(Run { x, y: top + row, length }).map_or(Ok(()), &mut self.visit)
                }
            };
            for &Repeat { x, copies, node } in band {
                match (self.cells.leaf(node) >> (8 * row)) as u8 {
                    0 => {}
                    u8::MAX => extend(x, 8 * i64::from(copies))?,
                    bits => {
                        for left in (0..copies).map(|copy| x + 8 * i64::from(copy)) {
                            for column in (0..8).filter(|column| bits >> column & 1 == 1) {
                                extend(left + column, 1)?;
                            }
                        }
                    }
                }
            }
            if let Some(run) = open {
                (self.visit)(run)?;
            }
        }
        // What a reader could not take must not be written. A run makes at most three of a plotter's words.
        self.leaves += band.len();
        Ok(Plotter::check_size(3 * runs, self.leaves)?)
    }
}

/// Appends nodes that are `side` cells wide, unless they are empty.
fn push(band: &mut Vec<Repeat>, next: Repeat, side: i64) {
    match band.last_mut() {
        _ if next.node == EMPTY => {}
        Some(last) if last.node == next.node && last.x + i64::from(last.copies) * side == next.x => {
            last.copies += next.copies;
        }
        _ => band.push(next),
    }
}
