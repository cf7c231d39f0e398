use super::*;
use crate::engine::dice::Dice;
use crate::engine::lights::deal::scatter;
use crate::engine::lights::{Cell, Edges};

fn shape(width: usize, height: usize, edges: Edges) -> Shape {
    Shape::new(width, height, edges).unwrap()
}

fn shapes_up_to(side: usize) -> impl Iterator<Item = Shape> {
    let sizes = (1..=side).flat_map(move |width| (1..=side).map(move |height| (width, height)));
    sizes.flat_map(|(width, height)| [Edges::Flat, Edges::Wrap].map(|edges| Shape::new(width, height, edges))).flatten()
}

/// Presses one key at a time, unlike the solver.
fn pressed(presses: &Board) -> Board {
    let mut lights = Board::dark(presses.shape());
    presses.lit().for_each(|cell| lights.press(cell));
    lights
}

/// Plain Gaussian elimination on the whole system.
struct Elimination {
    /// A pivot cell, lights that include it, and the presses that flip them.
    pivots: Vec<(Cell, Board, Board)>,
    quiet: Vec<Board>,
}

impl Elimination {
    fn new(shape: Shape) -> Self {
        let mut elimination = Self { pivots: Vec::new(), quiet: Vec::new() };
        for key in shape.cells().map(|cell| Board::of(shape, [cell])) {
            let (lights, presses) = elimination.reduced(pressed(&key), key);
            let pivot = lights.lit().next();
            match pivot {
                Some(pivot) => elimination.pivots.push((pivot, lights, presses)),
                None => elimination.quiet.push(presses),
            }
        }
        elimination
    }

    fn reduced(&self, mut lights: Board, mut presses: Board) -> (Board, Board) {
        for (pivot, flipped, by) in &self.pivots {
            if lights.is_lit(*pivot) {
                (lights, presses) = (lights.plus(flipped), presses.plus(by));
            }
        }
        (lights, presses)
    }

    /// The lengths of all solutions, in order.
    fn lengths(&self, lights: &Board) -> Vec<usize> {
        let (left, mut presses) = self.reduced(lights.clone(), Board::dark(lights.shape()));
        if !left.is_dark() {
            return Vec::new();
        }
        let mut lengths = vec![presses.count()];
        for gray in 1..1_usize << self.quiet.len() {
            presses = presses.plus(&self.quiet[gray.trailing_zeros() as usize]);
            lengths.push(presses.count());
        }
        lengths.sort_unstable();
        lengths
    }
}

fn assert_proof(lights: &Board, witness: &Board) {
    assert!(pressed(witness).is_dark(), "{witness:?} is not quiet");
    assert_eq!(witness.overlap(lights) % 2, 1, "{witness:?} proves nothing about {lights:?}");
}

#[test]
fn agrees_with_gaussian_elimination() {
    let mut dice = Dice::seeded(1);
    let across_words = [63, 64, 65, 128, 129].map(|width| [shape(width, 5, Edges::Flat), shape(width, 3, Edges::Wrap)]);
    for shape in shapes_up_to(12).chain(across_words.into_iter().flatten()) {
        let elimination = Elimination::new(shape);
        assert_eq!(shape.nullity(), elimination.quiet.len(), "{shape}");
        for lights in [scatter(shape, &mut dice), pressed(&scatter(shape, &mut dice))] {
            let lengths = elimination.lengths(&lights);
            match Solutions::of(&lights) {
                Ok(solutions) => {
                    let found = solutions.few_shortest(9);
                    assert!(found.iter().all(|presses| pressed(presses) == lights), "{lights:?}");
                    assert!(found.iter().map(Board::count).eq(lengths.into_iter().take(9)), "{lights:?}");
                }
                Err(Unsolvable { witness }) => {
                    assert!(lengths.is_empty(), "{lights:?}");
                    assert_proof(&lights, &witness);
                }
            }
        }
    }
}

#[test]
fn nullities_match_the_published_sequences() {
    // OEIS A159257 and A165738.
    for (side, nullity) in [(4, 4), (5, 2), (19, 16), (30, 20), (39, 32), (40, 0), (1024, 484), (1279, 1024)] {
        assert_eq!(shape(side, side, Edges::Flat).nullity(), nullity, "{side}");
    }
    let tori: Vec<_> = (3..=16).map(|side| shape(side, side, Edges::Wrap).nullity()).collect();
    assert_eq!(tori, [4, 0, 8, 8, 0, 0, 4, 16, 0, 16, 0, 0, 12, 0]);
}

#[test]
fn all_on_takes_the_published_number_of_presses() {
    // OEIS A075464.
    for (side, par) in [(2, 4), (3, 5), (4, 4), (5, 15), (9, 25), (16, 104), (19, 141), (30, 376)] {
        let solutions = Solutions::of(&Board::all_lit(shape(side, side, Edges::Flat))).unwrap();
        let shortest = solutions.shortest(&Control::new()).unwrap();
        assert_eq!((shortest.presses.count(), shortest.minimal), (par, true), "{side}");
    }
}

#[test]
fn every_playable_shape_is_searched_quickly() {
    let playable = shapes_up_to(31).filter_map(|shape| shape.playable().ok());
    assert_eq!(playable.map(Shape::nullity).max(), Some(QUICK_NULLITY));
}

#[test]
fn a_few_presses_are_found_again_by_wide_lanes_and_by_threads() {
    for (shape, nullity) in [(shape(184, 184, Edges::Flat), 4), (shape(24, 12, Edges::Wrap), 24)] {
        let presses = Board::of(shape, (0..9).map(|x| Cell { x: 2 * x, y: x % 3 }));
        let solutions = Solutions::of(&pressed(&presses)).unwrap();
        assert_eq!((solutions.nullity(), solutions.best()), (nullity, presses));
    }
}

#[test]
fn large_nullities_are_solved_without_proof_of_length() {
    let mut dice = Dice::seeded(2);
    for shape in [shape(79, 79, Edges::Flat), shape(159, 159, Edges::Flat), shape(120, 60, Edges::Wrap)] {
        let mut lights = pressed(&scatter(shape, &mut dice));
        let solution = Solutions::of(&lights).unwrap().shortest(&Control::new()).unwrap();
        assert_eq!((pressed(&solution.presses), solution.minimal), (lights.clone(), false));
        lights.toggle(Cell::default());
        assert_proof(&lights, &Solutions::of(&lights).unwrap_err().witness);
    }
}

#[test]
fn the_witness_is_the_smallest() {
    let lights = Board::of(Shape::CLASSIC, [Cell::default()]);
    assert_eq!(Solutions::of(&lights).unwrap_err().witness.count(), 12);
    let lights = Board::of(Shape::CLASSIC, [Cell { x: 1, y: 0 }]);
    assert_eq!(Solutions::of(&lights).unwrap_err().witness.to_string(), "11011/00000/11011/00000/11011");
}

#[test]
fn a_search_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let solutions = Solutions::of(&Board::all_lit(shape(39, 39, Edges::Flat))).unwrap();
    assert_eq!(solutions.shortest(&control), Err(Cancelled));
}
