//! Editing whole trees. Each operation takes time that follows the number of nodes, not of cells.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{Builder, Cells, EMPTY, LEAF_LEVEL, Node, NodeId};
use crate::engine::life::{Bounds, Budget, BudgetError};

type Edited = Result<Cells, BudgetError>;

/// A budget covers the work and its result, but not the cells that are given.
impl Cells {
    /// Every cell of a rectangle.
    pub fn filled(area: &Bounds, budget: Budget) -> Edited {
        let level = (area.width.bits().max(area.height.bits()) as u32).max(LEAF_LEVEL + 1);
        let mut builder = Builder::default();
        let leaf = builder.leaf(u64::MAX);
        let root = (LEAF_LEVEL..level).fold(leaf, |quarter, _| builder.branch([quarter; 4]));
        let (square, half) = (builder.finish(root, level), BigInt::from(1) << (level - 1));
        let from_top_left = square.shifted(&(&area.x + &half), &(&area.y + &half), budget)?;
        let to_bottom_right = square.shifted(&(area.right() + 1 - &half), &(area.bottom() + 1 - &half), budget)?;
        from_top_left.combined(&to_bottom_right, |a, b| a & b, budget)
    }

    pub fn joined(&self, other: &Self, budget: Budget) -> Edited {
        self.combined(other, |a, b| a | b, budget)
    }

    pub fn without(&self, other: &Self, budget: Budget) -> Edited {
        self.combined(other, |a, b| a & !b, budget)
    }

    pub fn cropped(&self, area: &Bounds, budget: Budget) -> Edited {
        self.combined(&Self::filled(area, budget)?, |a, b| a & b, budget)
    }

    pub fn shifted(&self, dx: &BigInt, dy: &BigInt, budget: Budget) -> Edited {
        if self.is_empty() || (dx.is_zero() && dy.is_zero()) {
            return Ok(self.clone());
        }
        let level = self.level.max(dx.bits().max(dy.bits()) as u32 + 1) + 1;
        let mut editor = CellEditor::new(self.node_count(), budget)?;
        let padded = editor.load(self, level + 1)?;
        let offset = |shift: &BigInt| ((BigInt::from(1) << (level - 1)) - shift).magnitude().clone();
        let root = editor.window(editor.children(padded), level, &Offset::new(offset(dx), offset(dy)))?;
        Ok(editor.finish(root, level))
    }

    /// Moved so that the top left corner of its bounds is the origin.
    pub fn at_origin(&self, budget: Budget) -> Edited {
        self.bounds().map_or_else(|| Ok(self.clone()), |bounds| self.shifted(&-bounds.x, &-bounds.y, budget))
    }

    /// Left and right swapped: column `x` becomes column `-1 - x`.
    pub fn mirrored(&self, budget: Budget) -> Edited {
        self.mapped(|bits| bits.reverse_bits().swap_bytes(), [1, 0, 3, 2], budget)
    }

    /// A quarter turn clockwise: `(x, y)` becomes `(-1 - y, x)`.
    pub fn rotated(&self, budget: Budget) -> Edited {
        let turn = |bits: u64| (0..64).fold(0, |turned, bit| turned | (bits >> bit & 1) << (bit % 8 * 8 + 7 - bit / 8));
        self.mapped(turn, [2, 0, 3, 1], budget)
    }

    fn mapped(&self, leaf: impl Fn(u64) -> u64, order: [usize; 4], budget: Budget) -> Edited {
        let mut editor = CellEditor::new(self.node_count(), budget)?;
        let root = editor.copy(self, leaf, order)?;
        Ok(editor.finish(root, self.level))
    }

    /// `operation` works bit by bit, and leaves a cell dead that is dead in both.
    fn combined(&self, other: &Self, operation: fn(u64, u64) -> u64, budget: Budget) -> Edited {
        let level = self.level.max(other.level);
        let mut editor = CellEditor::new(self.node_count() + other.node_count(), budget)?;
        let (a, b) = (editor.load(self, level)?, editor.load(other, level)?);
        let root = editor.combine(a, b, operation)?;
        Ok(editor.finish(root, level))
    }
}

/// Where a window starts within a square of twice its side. Each level looks at one more of the low bits.
struct Offset {
    x: BigUint,
    y: BigUint,
    /// Up to this level, a window is one of the nodes that are there already.
    aligned: u64,
}

impl Offset {
    fn new(x: BigUint, y: BigUint) -> Self {
        Self { aligned: (&x | &y).trailing_zeros().unwrap_or(u64::MAX), x, y }
    }
}

/// The nodes and the remembered steps of one operation.
struct CellEditor<'a> {
    builder: Builder,
    known: HashMap<[NodeId; 4], NodeId>,
    /// Shifting or overlaying can square the size of a contrived tree, so the steps are capped.
    most_steps: usize,
    budget: Budget<'a>,
}

type Built = Result<NodeId, BudgetError>;

impl<'a> CellEditor<'a> {
    /// The peak for one remembered step, while their table doubles.
    const STEP_BYTES: usize = 72;

    /// With room to copy that many nodes in.
    fn new(nodes: usize, budget: Budget<'a>) -> Result<Self, BudgetError> {
        budget.check(nodes.saturating_mul(Builder::NODE_BYTES))?;
        let most_steps = (1 << 22) + 4 * nodes;
        Ok(Self { builder: Builder::with_capacity(nodes), known: HashMap::new(), most_steps, budget })
    }

    fn children(&self, branch: NodeId) -> [NodeId; 4] {
        self.builder.node(branch).0
    }

    /// Adds every node of `cells` with its leaves changed and its children reordered, and returns the root.
    fn copy(&mut self, cells: &Cells, leaf: impl Fn(u64) -> u64, order: [usize; 4]) -> Built {
        let mut ids = vec![EMPTY; cells.node_count()];
        for (id, node) in cells.nodes.iter().enumerate().skip(1) {
            self.budget.check(self.builder.memory())?;
            ids[id] = if node.is_leaf() {
                self.builder.leaf(leaf(node.bits()))
            } else {
                self.builder.branch(order.map(|quarter| ids[node.0[quarter] as usize]))
            };
        }
        Ok(ids[cells.root() as usize])
    }

    /// Copies `cells` in, with empty space around it up to `level`.
    fn load(&mut self, cells: &Cells, level: u32) -> Built {
        let root = self.copy(cells, |bits| bits, [0, 1, 2, 3])?;
        Ok((cells.level..level).fold(root, |root, _| {
            let [nw, ne, sw, se] = self.children(root);
            let padded = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]].map(|c| self.builder.branch(c));
            self.builder.branch(padded)
        }))
    }

    fn finish(self, root: NodeId, level: u32) -> Cells {
        drop(self.known);
        self.builder.finish(root, level)
    }

    /// The branch whose quarters are `quarter(0..4)`, worked out once for each `key`.
    fn remembered(&mut self, key: [NodeId; 4], mut quarter: impl FnMut(&mut Self, usize) -> Built) -> Built {
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let children = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        if self.known.len() > self.most_steps {
            return Err(BudgetError::TooIntricate);
        }
        self.budget.check(self.builder.memory() + self.known.len() * Self::STEP_BYTES)?;
        let branch = self.builder.branch(children);
        self.known.insert(key, branch);
        Ok(branch)
    }

    fn combine(&mut self, a: NodeId, b: NodeId, operation: fn(u64, u64) -> u64) -> Built {
        if a == EMPTY || b == EMPTY {
            return Ok(if operation((a != EMPTY).into(), (b != EMPTY).into()) == 0 { EMPTY } else { a | b });
        }
        let (left, right) = (self.builder.node(a), self.builder.node(b));
        if left.is_leaf() {
            return Ok(self.builder.leaf(operation(left.bits(), right.bits())));
        }
        self.remembered([a, b, EMPTY, EMPTY], |editor, at| editor.combine(left.0[at], right.0[at], operation))
    }

    /// The square of `level` that starts at `offset` within four nodes of that level.
    fn window(&mut self, four: [NodeId; 4], level: u32, offset: &Offset) -> Built {
        if four == [EMPTY; 4] || u64::from(level) <= offset.aligned {
            return Ok(four[0]);
        }
        let nodes = four.map(|id| self.builder.node(id));
        if level == LEAF_LEVEL {
            let low = |number: &BigUint| number.iter_u32_digits().next().unwrap_or(0) % 8;
            return Ok(self.builder.leaf(leaf_window(nodes.map(Node::bits), low(&offset.x), low(&offset.y))));
        }
        let [x, y] = [&offset.x, &offset.y].map(|number| usize::from(number.bit((level - 1).into())));
        let sixteenth = |x: usize, y: usize| nodes[y / 2 * 2 + x / 2].0[y % 2 * 2 + x % 2];
        self.remembered(four, |editor, at| {
            let (x, y) = (x + at % 2, y + at / 2);
            let four = [sixteenth(x, y), sixteenth(x + 1, y), sixteenth(x, y + 1), sixteenth(x + 1, y + 1)];
            editor.window(four, level - 1, offset)
        })
    }
}

fn leaf_window([nw, ne, sw, se]: [u64; 4], x: u32, y: u32) -> u64 {
    let from_west = (0xff >> x) * 0x0101_0101_0101_0101;
    let row = |west: u64, east: u64| u128::from(west >> x & from_west | east << (8 - x) & !from_west);
    ((row(nw, ne) | row(sw, se) << 64) >> (8 * y)) as u64
}
