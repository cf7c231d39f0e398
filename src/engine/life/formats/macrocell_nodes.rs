//! The nodes of a macrocell file, a line each, children first.

use std::fmt;

use hashbrown::HashMap;

use crate::engine::life::cells::{Cells, EMPTY, FoldedNode, LEAF_LEVEL, Layers, NodeId};
use crate::engine::life::{Budget, BudgetError};

/// Leaves are pictures of 8 by 8 cells.
pub fn of_two_states<E>(cells: &Cells, mut line: impl FnMut(fmt::Arguments) -> Result<(), E>) -> Result<(), E> {
    let mut levels = vec![0; cells.node_count()];
    levels[cells.root() as usize] = cells.level();
    for id in (1..=cells.root()).rev() {
        let level = levels[id as usize];
        if level > LEAF_LEVEL {
            for child in cells.children(id) {
                levels[child as usize] = level - 1;
            }
        }
    }
    let mut picture = String::new();
    for (id, level) in (0..).zip(levels).skip(1) {
        if level > LEAF_LEVEL {
            let [nw, ne, sw, se] = cells.children(id);
            line(format_args!("{level} {nw} {ne} {sw} {se}"))?;
            continue;
        }
        let bits = cells.leaf(id);
        picture.clear();
        for row in &bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8] {
            picture.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
            picture.push('$');
        }
        line(format_args!("{picture}"))?;
    }
    Ok(())
}

/// Leaves are nodes of level 1, whose quarters are states.
pub fn of_many_states<E: From<BudgetError>>(
    cells: &Layers,
    budget: Budget,
    line: impl FnMut(fmt::Arguments) -> Result<(), E>,
) -> Result<(), E> {
    let mut nodes = Nodes { line, written: HashMap::new() };
    cells.fold(budget.shared_by(2), |square| {
        budget.shared_by(2).check(3 * nodes.written.allocation_size())?;
        match square {
            FoldedNode::Branch(level, quarters) => nodes.number(level, quarters),
            FoldedNode::Leaf(stack) => {
                let state = |bit| stack.blocks().zip(0..).map(|(bits, digit)| (bits >> bit & 1) << digit).sum::<u64>();
                nodes.within_leaf(&std::array::from_fn(|bit| state(bit) as NodeId), LEAF_LEVEL, 0)
            }
        }
    })?;
    Ok(())
}

struct Nodes<F> {
    line: F,
    /// The number of each, by its level and quarters.
    written: HashMap<(u32, [NodeId; 4]), NodeId>,
}

impl<E, F: FnMut(fmt::Arguments) -> Result<(), E>> Nodes<F> {
    /// Writes the node, unless it is empty or has been written.
    fn number(&mut self, level: u32, quarters @ [nw, ne, sw, se]: [NodeId; 4]) -> Result<NodeId, E> {
        if quarters == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        let next = self.written.len() as NodeId + 1;
        let number = *self.written.entry((level, quarters)).or_insert(next);
        if number == next {
            (self.line)(format_args!("{level} {nw} {ne} {sw} {se}"))?;
        }
        Ok(number)
    }

    /// The square of that level whose top left cell is at `corner` of a leaf's states, which are in reading order.
    fn within_leaf(&mut self, states: &[NodeId; 64], level: u32, corner: usize) -> Result<NodeId, E> {
        if level == 0 {
            return Ok(states[corner]);
        }
        let mut quarters = [EMPTY; 4];
        for (quarter, offset) in quarters.iter_mut().zip([0, 1, 8, 9]) {
            *quarter = self.within_leaf(states, level - 1, corner + (offset << (level - 1)))?;
        }
        self.number(level, quarters)
    }
}
