//! Golly's macrocell format: a quadtree with one node to a line, children first.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::limits::DEEPEST;
use super::lines::{Lines, is_blank};
use crate::engine::life::Budget;
use crate::engine::life::budget::list_memory;
use crate::engine::life::cells::{Builder, Cells, EMPTY, LEAF_LEVEL, NodeId};

pub fn is_header(line: &str) -> bool {
    line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[M2]"))
}

pub fn is_leaf(line: &str) -> bool {
    line.bytes().all(|mark| b".*$".contains(&mark))
}

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    let mut tree = Tree {
        builder: Builder::within((lines.bytes_left() / 24).min(1 << 20), budget),
        nodes: Vec::new(),
        has_walls: false,
    };
    let (mut last, mut golly) = (0, GollyFrames::default());
    header.is_macrocell = true;
    while let Some(line) = lines.next() {
        budget.check(tree.builder.memory() + list_memory(&tree.nodes))?;
        match line.text {
            "" => {}
            text if is_header(text) && !tree.nodes.is_empty() => return Err(Cause::SecondPattern.at(line.number)),
            text if is_header(text) => {}
            text if golly.take(text, &mut tree) => {}
            text if text.starts_with('#') => header.note(line)?,
            text => match tree.add(text, header.is_history) {
                Ok(()) => last = line.number,
                Err(damage) => {
                    header.note_after_cells(line, lines, damage)?;
                    break;
                }
            },
        }
    }
    if golly.frames < golly.stated_frames {
        return Err(Cause::CutShort("its timeline lacks some of its frames").at(last));
    } else if golly.frames > 1 {
        header.warn(format!("it holds a timeline of {} frames, and only the last state was read", golly.frames));
    }
    if tree.has_walls {
        header.warn_of_walls();
    }
    tree.finish(budget).map_err(|cause| cause.at(last))
}

/// Golly can save earlier generations before the present one: `#FRAMES count ...`, then `#FRAME index node` after each.
#[derive(Default)]
struct GollyFrames {
    stated_frames: usize,
    frames: usize,
}

impl GollyFrames {
    /// Returns whether the line belongs to the timeline.
    fn take(&mut self, line: &str, tree: &mut Tree) -> bool {
        let Some(rest) = line.strip_prefix("#FRAME") else { return false };
        let number = |place: usize| rest.split_whitespace().nth(place)?.parse::<usize>().ok();
        match (rest.starts_with("S "), number(1)) {
            (_, None) => return false,
            (true, Some(count)) => self.stated_frames = count,
            (false, Some(node)) => {
                self.frames += 1;
                if let Some(root) = node.checked_sub(1).and_then(|at| tree.nodes.get_mut(at)) {
                    root.used = true;
                }
            }
        }
        true
    }
}

struct Tree {
    builder: Builder,
    nodes: Vec<Node>,
    /// Whether a cell had state 6 of LifeHistory.
    has_walls: bool,
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Up to the level of a leaf, its cells as in a leaf. Above that, its id.
    content: u64,
    used: bool,
}

impl Tree {
    fn add(&mut self, line: &str, is_history: bool) -> Result<(), Cause> {
        let (level, content) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, leaf(line)?)
        } else {
            let wrong = || Cause::expected(line, "a macrocell node: a level and four node numbers");
            let mut fields = line.split(is_blank).filter(|field| !field.is_empty());
            let mut number = || fields.next().and_then(|field| field.parse::<u64>().ok()).ok_or_else(wrong);
            let (level, quarters) = (number()?, [number()?, number()?, number()?, number()?]);
            match u32::try_from(level) {
                _ if level == 0 || fields.next().is_some() => return Err(wrong()),
                Ok(1) if quarters.iter().any(|&state| state > if is_history { 6 } else { 1 }) => {
                    return Err(Cause::expected(line, "a node of two-state cells"));
                }
                Ok(1) => {
                    self.has_walls |= quarters.contains(&6);
                    (1, small_square(quarters.map(|state| state & 1), 1))
                }
                Ok(level @ ..=DEEPEST) => (level, self.branch(level, quarters)?),
                _ => return Err(Cause::TooDeep),
            }
        };
        self.nodes.push(Node { level, content, used: false });
        Ok(())
    }

    fn branch(&mut self, level: u32, numbers: [u64; 4]) -> Result<u64, Cause> {
        let mut quarters = [0; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number > 0) {
            let child = usize::try_from(number - 1).ok().and_then(|at| self.nodes.get_mut(at));
            let child = child.ok_or(Cause::ForwardReference(number))?;
            if child.level != level - 1 {
                return Err(Cause::WrongLevel(number));
            }
            (*quarter, child.used) = (child.content, true);
        }
        let children = match level {
            ..=LEAF_LEVEL => return Ok(small_square(quarters, 1 << (level - 1))),
            4 => quarters.map(|bits| self.builder.leaf(bits)),
            _ => quarters.map(|id| id as NodeId),
        };
        Ok(self.builder.branch(children).into())
    }

    fn finish(mut self, budget: Budget) -> Result<Cells, Cause> {
        let Some(root) = self.nodes.pop() else { return Ok(Cells::default()) };
        if self.nodes.iter().any(|node| !node.used) {
            return Err(Cause::CutShort("the last node does not hold all the others"));
        }
        drop(self.nodes);
        let (cells, shift) = if root.level > LEAF_LEVEL {
            (self.builder.finish(root.content as NodeId, root.level), 0)
        } else {
            let leaf = self.builder.leaf(root.content);
            let branch = self.builder.branch([EMPTY, EMPTY, EMPTY, leaf]);
            (self.builder.finish(branch, LEAF_LEVEL + 1), -1 << (root.level - 1))
        };
        // Golly's root has its centre one row lower than ours.
        Ok(cells.shifted(&shift.into(), &(shift + 1).into(), budget.holding(cells.memory())?)?)
    }
}

fn small_square([nw, ne, sw, se]: [u64; 4], half: u32) -> u64 {
    nw | ne << half | sw << (8 * half) | se << (9 * half)
}

fn leaf(line: &str) -> Result<u64, Cause> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for mark in line.chars() {
        match mark {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => return Err(Cause::expected(line, "a leaf of 8 by 8 cells")),
            '.' | '*' => (bits, x) = (bits | u64::from(mark == '*') << (8 * y + x), x + 1),
            _ => return Err(Cause::Stray(mark, "a macrocell leaf, which is made of ., * and $")),
        }
    }
    Ok(bits)
}
