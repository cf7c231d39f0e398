//! The cells of a picture, gathered into dots.

use hashbrown::HashMap;
use num_traits::ToPrimitive;

use super::layout::Layout;
use crate::engine::life::BigInt;
use crate::engine::life::cells::{LEAF_LEVEL, Layers, NodeId, Stack};
use crate::engine::life::rule::CellState;
use crate::engine::{Cancelled, Control};

/// A square of cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Dot {
    /// That of its cell, or of its fullest part.
    pub state: CellState,
    /// From 0 to 255. It is 255 for a cell by itself.
    pub brightness: u8,
}

/// One column and one row more than the layout has, for a camera that stands between two dots.
pub struct Dots {
    dots: Vec<Dot>,
    columns: usize,
}

/// The share of a square's cells that are not empty, and the state of its fullest part.
#[derive(Clone, Copy, Default)]
struct Filling(f32, CellState);

struct Reader<'a> {
    fillings: Vec<Filling>,
    size: [usize; 2],
    zoom: u32,
    known: HashMap<[NodeId; CellState::BITS as usize], Filling>,
    control: &'a Control,
}

impl Dots {
    /// `moved` is how many dots the camera has moved.
    pub fn read(cells: &Layers, layout: &Layout, moved: (i64, i64), control: &Control) -> Result<Self, Cancelled> {
        let (size @ [columns, rows], zoom) = ([layout.columns, layout.rows].map(|dots| dots as usize + 1), layout.zoom);
        let fillings = vec![Filling::default(); columns * rows];
        let mut reader = Reader { fillings, size, zoom, known: HashMap::new(), control };
        // Every cell is in or near the picture, so its place there comes out right in sums that wrap round.
        let low_bits = |dot: &BigInt| (dot & BigInt::from(u64::MAX)).to_u64().unwrap_or_default() as i64;
        let [left, top] = layout.corner.each_ref().map(low_bits);
        let level = (cells.level() - 1).max(zoom);
        let back = reader.side(level).wrapping_neg();
        let corner = (back.wrapping_sub(left).wrapping_sub(moved.0), back.wrapping_sub(top).wrapping_sub(moved.1));
        reader.visit(cells.quarters(level), corner)?;
        Ok(Self { dots: shaded(&reader.fillings, zoom), columns })
    }

    pub fn row(&self, row: usize) -> &[Dot] {
        &self.dots[row * self.columns..][..self.columns]
    }
}

impl Reader<'_> {
    /// Of a square of that level, in dots.
    fn side(&self, level: u32) -> i64 {
        1i64.unbounded_shl(level - self.zoom)
    }

    fn visit(&mut self, quarters: [Stack; 4], (left, top): (i64, i64)) -> Result<(), Cancelled> {
        self.control.check()?;
        for (at, square) in (0..4).zip(quarters).filter(|(_, square)| !square.is_empty()) {
            let side = self.side(square.level());
            let (x, y) = (left.wrapping_add(side.wrapping_mul(at % 2)), top.wrapping_add(side.wrapping_mul(at / 2)));
            if square.level() == self.zoom {
                let filling = self.filling(square);
                self.add((x, y), filling);
            } else if square.level() == LEAF_LEVEL {
                for (bit, state) in states(square) {
                    let dot = (x.wrapping_add((bit % 8) >> self.zoom), y.wrapping_add((bit / 8) >> self.zoom));
                    self.add(dot, Filling(1.0 / f32::from(1u8 << (2 * self.zoom)), state));
                }
            } else {
                self.visit([0, 1, 2, 3].map(|at| square.quarter(at)), (x, y))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, (x, y): (i64, i64), Filling(share, state): Filling) {
        let [columns, rows] = self.size;
        if (0..columns as i64).contains(&x) && (0..rows as i64).contains(&y) {
            let dot = &mut self.fillings[y as usize * columns + x as usize];
            *dot = Filling(dot.0 + share, if dot.1 == 0 { state } else { dot.1 });
        }
    }

    fn filling(&mut self, square: Stack) -> Filling {
        if square.is_empty() {
            return Filling::default();
        } else if let Some(&known) = square.key().and_then(|key| self.known.get(&key)) {
            return known;
        }
        let filling = if square.level() == LEAF_LEVEL {
            Filling(states(square).count() as f32 / 64.0, states(square).next().map_or(0, |(_, state)| state))
        } else {
            let quarters = [0, 1, 2, 3].map(|at| self.filling(square.quarter(at)));
            let fullest = quarters.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |quarter| quarter.1);
            Filling((quarters.iter().map(|quarter| quarter.0).sum::<f32>() / 4.0).max(f32::MIN_POSITIVE), fullest)
        };
        self.known.extend(square.key().map(|key| (key, filling)));
        filling
    }
}

/// The cells of a leaf that are not empty, by their bits.
fn states(leaf: Stack<'_>) -> impl Iterator<Item = (i64, CellState)> {
    let occupied = leaf.blocks().fold(0, |all, bits| all | bits);
    let state = move |bit: i64| leaf.blocks().enumerate().map(|(digit, bits)| ((bits >> bit & 1) << digit) as u8).sum();
    (0..64).filter(move |bit| occupied >> bit & 1 == 1).map(move |bit| (bit, state(bit)))
}

/// Brightness follows density, measured against the picture's own densest dots. No cell is too lonely to be seen.
fn shaded(fillings: &[Filling], zoom: u32) -> Vec<Dot> {
    if zoom == 0 {
        return fillings.iter().map(|&Filling(_, state)| Dot { state, brightness: u8::MAX }).collect();
    }
    let mut shares: Vec<_> = fillings.iter().map(|filling| filling.0).filter(|&share| share > 0.0).collect();
    let lit = shares.len();
    let dense = if lit == 0 { 1.0 } else { *shares.select_nth_unstable_by(lit * 19 / 20, f32::total_cmp).1 };
    let dimmest = if lit < fillings.len() / 50 { 0.7 } else { 0.2 };
    let brightness = |share: f32| 255.0 * (dimmest + (1.0 - dimmest) * (share / dense).min(1.0));
    fillings.iter().map(|&Filling(share, state)| Dot { state, brightness: brightness(share) as u8 }).collect()
}
