//! The table for chasing the lights.

use super::solver::chase;
use super::{Board, Cell, Shape};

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
    use crate::engine::lights::Edges;
    use crate::engine::lights::deal::scatter;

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
