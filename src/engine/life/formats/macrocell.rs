//! Golly's macrocell format: a quadtree with one node to a line, children first.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::limits::DEEPEST;
use super::lines::{Lines, is_blank};
use crate::engine::life::Budget;
use crate::engine::life::budget::list_memory;
use crate::engine::life::cells::{Builder, Cells, EMPTY, LEAF_LEVEL, Layers, NodeId};
use crate::engine::life::rule::CellState;

pub fn is_header(line: &str) -> bool {
    line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[M2]"))
}

pub fn is_leaf(line: &str) -> bool {
    line.bytes().all(|mark| b".*$".contains(&mark))
}

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Layers, ReadError> {
    let first =
        Layer { builder: Builder::within((lines.bytes_left() / 24).min(1 << 20), budget), contents: Vec::new() };
    let mut tree = Tree { layers: vec![first], nodes: Vec::new() };
    let (mut last, mut golly) = (0, GollyFrames::default());
    header.is_macrocell = true;
    while let Some(line) = lines.next() {
        budget.check(tree.memory())?;
        match line.text {
            "" => {}
            text if is_header(text) && !tree.nodes.is_empty() => return Err(Cause::SecondPattern.at(line.number)),
            text if is_header(text) => {}
            text if golly.take(text, &mut tree) => {}
            text if text.starts_with('#') => header.note(line)?,
            text => match tree.add(text, || header.rule.last_state()) {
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
    /// One for each binary digit of the states that have been met.
    layers: Vec<Layer>,
    nodes: Vec<Node>,
}

struct Layer {
    builder: Builder,
    /// For each node: up to the level of a leaf, its cells as in a leaf, and above that its id.
    contents: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    used: bool,
}

impl Tree {
    fn memory(&self) -> usize {
        let layers = self.layers.iter().map(|layer| layer.builder.memory() + list_memory(&layer.contents));
        list_memory(&self.nodes) + layers.sum::<usize>()
    }

    fn add(&mut self, line: &str, last_state: impl Fn() -> CellState) -> Result<(), Cause> {
        if line.starts_with(['.', '*', '$']) {
            let bits = leaf(line)?;
            self.push(LEAF_LEVEL, |digit, _| if digit == 0 { bits } else { 0 });
            return Ok(());
        }
        let wrong = || Cause::expected(line, "a macrocell node: a level and four node numbers");
        let mut fields = line.split(is_blank).filter(|field| !field.is_empty());
        let mut number = || fields.next().and_then(|field| field.parse::<u64>().ok()).ok_or_else(wrong);
        let (level, quarters) = (number()?, [number()?, number()?, number()?, number()?]);
        match u32::try_from(level) {
            _ if level == 0 || fields.next().is_some() => Err(wrong()),
            Ok(1) => match (quarters.into_iter().max().unwrap_or(0), last_state()) {
                (2.., 1) => Err(Cause::expected(line, "a node of two-state cells")),
                (state, last) if state > last.into() => Err(Cause::NoSuchState { state, last }),
                (highest, _) => {
                    while highest >> self.layers.len() > 0 {
                        self.layers.push(Layer { builder: Builder::default(), contents: vec![0; self.nodes.len()] });
                    }
                    self.push(1, |digit, _| small_square(quarters.map(|state| state >> digit & 1), 1));
                    Ok(())
                }
            },
            Ok(level @ ..=DEEPEST) => self.add_branch(level, quarters),
            _ => Err(Cause::TooDeep),
        }
    }

    fn push(&mut self, level: u32, content: impl Fn(usize, &mut Layer) -> u64) {
        for (digit, layer) in self.layers.iter_mut().enumerate() {
            let content = content(digit, layer);
            layer.contents.push(content);
        }
        self.nodes.push(Node { level, used: false });
    }

    fn add_branch(&mut self, level: u32, numbers: [u64; 4]) -> Result<(), Cause> {
        for number in numbers.into_iter().filter(|&number| number > 0) {
            let child = usize::try_from(number - 1).ok().and_then(|at| self.nodes.get_mut(at));
            let child = child.ok_or(Cause::ForwardReference(number))?;
            if child.level != level - 1 {
                return Err(Cause::WrongLevel(number));
            }
            child.used = true;
        }
        self.push(level, |_, Layer { builder, contents }| {
            let quarters = numbers.map(|number| number.checked_sub(1).map_or(0, |at| contents[at as usize]));
            let children = match level {
                ..=LEAF_LEVEL => return small_square(quarters, 1 << (level - 1)),
                4 => quarters.map(|bits| builder.leaf(bits)),
                _ => quarters.map(|id| id as NodeId),
            };
            builder.branch(children).into()
        });
        Ok(())
    }

    fn finish(mut self, budget: Budget) -> Result<Layers, Cause> {
        let Some(Node { level, .. }) = self.nodes.pop() else { return Ok(Layers::default()) };
        if self.nodes.iter().any(|node| !node.used) {
            return Err(Cause::CutShort("the last node does not hold all the others"));
        }
        drop(self.nodes);
        let cells = Layers::new(self.layers.into_iter().map(|layer| layer.finish(level)).collect());
        let shift = if level > LEAF_LEVEL { 0 } else { -1 << (level - 1) };
        // Golly's root has its centre one row lower than ours.
        Ok(cells.shifted(&shift.into(), &(shift + 1).into(), budget.holding(cells.memory())?)?)
    }
}

impl Layer {
    /// The last node, which is of that level, is the root. One that fits in a leaf has its corner at the origin.
    fn finish(self, level: u32) -> Cells {
        let Self { mut builder, contents } = self;
        let root = contents.into_iter().next_back().unwrap_or(0);
        if level > LEAF_LEVEL {
            return builder.finish(root as NodeId, level);
        }
        let leaf = builder.leaf(root);
        let branch = builder.branch([EMPTY, EMPTY, EMPTY, leaf]);
        builder.finish(branch, LEAF_LEVEL + 1)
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
