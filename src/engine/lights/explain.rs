//! The workings that a player can follow: elimination step by step, and the table for chasing the lights.

use super::solver::chase;
use super::{Board, Cell, Shape};

/// The most cells for which the whole system is shown.
pub const MOST_UNKNOWNS: usize = 9;

/// A sum of presses and what it must equal. Bit n stands for the nth key in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equation {
    pub keys: u16,
    pub odd: bool,
}

impl Equation {
    pub fn has(self, key: usize) -> bool {
        self.keys >> key & 1 == 1
    }
}

/// What one step of elimination did. Equations and keys count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Start,
    /// Equation `to` lacked the key, so it changed places with `from`.
    Swap {
        key: usize,
        from: usize,
        to: usize,
    },
    /// Equation `pivot` was added to the others that held the key.
    Clear {
        key: usize,
        pivot: usize,
        others: Vec<usize>,
    },
    /// No unused equation holds the key, so it may be pressed or not.
    Free {
        key: usize,
    },
    Finish,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub operation: Operation,
    /// The system after the operation.
    pub equations: Vec<Equation>,
}

/// Gauss-Jordan elimination on the equations of these lights, if there are few enough to show.
pub fn elimination(lights: &Board) -> Option<Vec<Step>> {
    let shape = Some(lights.shape()).filter(|shape| shape.area() <= MOST_UNKNOWNS)?;
    let keys = |cell| shape.cross(cell).map(|key| 1 << (key.y * shape.width() + key.x)).sum();
    let mut equations: Vec<_> =
        shape.cells().map(|cell| Equation { keys: keys(cell), odd: lights.is_lit(cell) }).collect();
    let mut steps = Vec::new();
    let mut record = |operation, equations: &[Equation]| steps.push(Step { operation, equations: equations.to_vec() });
    record(Operation::Start, &equations);
    let mut pivot = 0;
    for key in 0..shape.area() {
        let Some(from) = (pivot..shape.area()).find(|&index| equations[index].has(key)) else {
            record(Operation::Free { key }, &equations);
            continue;
        };
        if from != pivot {
            equations.swap(from, pivot);
            record(Operation::Swap { key, from, to: pivot }, &equations);
        }
        let added = equations[pivot];
        let others: Vec<_> = (0..shape.area()).filter(|&index| index != pivot && equations[index].has(key)).collect();
        for &index in &others {
            equations[index].keys ^= added.keys;
            equations[index].odd ^= added.odd;
        }
        if !others.is_empty() {
            record(Operation::Clear { key, pivot, others }, &equations);
        }
        pivot += 1;
    }
    record(Operation::Finish, &equations);
    Some(steps)
}

/// If a chase leaves these lights, press these keys and chase again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// In the bottom row, and on a torus in the top row too.
    pub left: Board,
    /// In the top row, and on a torus in the second row too.
    pub press: Board,
}

/// The remedies for a playable shape.
#[derive(Clone, Debug)]
pub struct ChaseTable {
    pub remedies: Vec<Remedy>,
    /// Whether every solvable case is listed. If not, use each remedy whose first light is among those left.
    pub complete: bool,
}

pub fn chase_table(shape: Shape) -> ChaseTable {
    const MOST_TO_COMBINE: usize = 3;
    let dark = Board::dark(shape);
    let first_light = |remedy: &Remedy| remedy.left.lit().next();
    let sum =
        |a: &Remedy, b: &Remedy| Remedy { left: a.left.clone().plus(&b.left), press: a.press.clone().plus(&b.press) };
    let cleared = |remedy: Remedy, by: &Remedy| match first_light(by) {
        Some(pivot) if remedy.left.is_lit(pivot) => sum(&remedy, by),
        _ => remedy,
    };
    let mut basis: Vec<Remedy> = Vec::new();
    for key in shape.cells().take(chase::depth(shape) * shape.width()) {
        let press = Board::of(shape, [key]);
        let lead: Vec<_> = (0..chase::depth(shape)).flat_map(|y| press.row(y)).copied().collect();
        let remedy = basis.iter().fold(Remedy { left: chase::presses(&dark, &lead).effect(), press }, cleared);
        if !remedy.left.is_dark() {
            basis = basis.into_iter().map(|earlier| cleared(earlier, &remedy)).collect();
            basis.push(remedy);
        }
    }
    let complete = basis.len() <= MOST_TO_COMBINE;
    let mut remedies = Vec::new();
    for remedy in basis {
        if complete {
            remedies.extend(remedies.iter().map(|earlier| sum(earlier, &remedy)).collect::<Vec<_>>());
        }
        remedies.push(remedy);
    }
    remedies.sort_by_key(|remedy| remedy.left.lit().map(|Cell { x, y }| (y, x)).collect::<Vec<_>>());
    ChaseTable { remedies, complete }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;
    use crate::engine::lights::deal::scatter;
    use crate::engine::lights::{Edges, Solutions};

    #[test]
    fn elimination_ends_with_the_solvers_verdict() {
        let dice = &mut Dice::seeded(1);
        for (width, height, edges) in
            [(2, 2, Edges::Flat), (3, 2, Edges::Flat), (3, 3, Edges::Flat), (3, 3, Edges::Wrap)]
        {
            let shape = Shape::new(width, height, edges).unwrap();
            for lights in (0..40).map(|_| scatter(shape, dice)) {
                let solved = elimination(&lights).unwrap().pop().unwrap().equations;
                let contradiction = solved.contains(&Equation { keys: 0, odd: true });
                assert_eq!(contradiction, Solutions::of(&lights).is_err());
                let keys = solved.iter().filter(|equation| equation.odd).map(|it| it.keys.trailing_zeros() as usize);
                let presses = Board::of(shape, keys.map(|key| Cell { x: key % width, y: key / width }));
                assert_eq!(presses.effect() == lights, !contradiction);
            }
        }
        assert!(elimination(&Board::dark(Shape::CLASSIC)).is_none());
    }

    /// As a player does it: press under each light, row by row.
    fn chase_by_hand(lights: &mut Board) {
        let shape = lights.shape();
        for key in shape.cells().skip(chase::depth(shape) * shape.width()) {
            if lights.is_lit(Cell { y: key.y - 1, ..key }) {
                lights.press(key);
            }
        }
    }

    #[test]
    fn following_the_table_solves_any_solvable_board() {
        let dice = &mut Dice::seeded(2);
        let sizes = (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height)));
        for shape in sizes.flat_map(|(w, h)| [Edges::Flat, Edges::Wrap].map(|edges| Shape::new(w, h, edges))).flatten()
        {
            let (table, mut lights) = (chase_table(shape), scatter(shape, dice).effect());
            chase_by_hand(&mut lights);
            let left = lights.clone();
            let applies = |remedy: &&Remedy| match table.complete {
                true => remedy.left == left,
                false => left.is_lit(remedy.left.lit().next().unwrap()),
            };
            table
                .remedies
                .iter()
                .filter(applies)
                .flat_map(|remedy| remedy.press.lit())
                .for_each(|key| lights.press(key));
            chase_by_hand(&mut lights);
            assert!(lights.is_dark(), "{shape}");
        }
    }

    #[test]
    fn the_classic_table_has_seven_cases() {
        let table = chase_table(Shape::CLASSIC);
        let bottoms: Vec<_> = table.remedies.iter().map(|remedy| remedy.left.to_string().split_off(24)).collect();
        assert_eq!(bottoms, ["11100", "11011", "10110", "10001", "01101", "01010", "00111"]);
    }
}
