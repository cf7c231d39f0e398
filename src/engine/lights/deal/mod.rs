//! Boards of a true par.
//!
//! Scrambling with n presses gives no par of n, as another solution may be shorter. But any part of a shortest
//! solution is itself shortest, so it is enough to find one that is too long and drop presses.

pub(super) mod variant;

use super::{Board, Cell, Grid, GridGame, Position, Rules, Shape, SizeError, Solutions};
use crate::engine::dice::Dice;
use crate::engine::{Cancelled, Control};

/// Why no board was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum DealError {
    /// Par 0 was asked for.
    #[error("a board of par 0 is already solved: ask for 1 or more")]
    Solved,
    /// No board of this shape needs so many presses.
    #[error("no {shape} board has par {par}: the largest is {largest}")]
    Impossible { shape: Shape, par: usize, largest: usize },
    /// The search ended without a board that needs so many presses.
    #[error("found no {shape} board of par {par}: the largest known is {largest}")]
    NotFound { shape: Shape, par: usize, largest: usize },
    /// The shape is not one to play on.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The search was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Deals a board whose shortest solution has exactly `par` presses. The same seed deals the same board.
///
/// ```
/// use pegboard::engine::Control;
/// use pegboard::engine::lights::{Game, Shape, deal};
///
/// let board = deal(Shape::CLASSIC, 12, 7, &Control::new())?;
/// assert_eq!(Game::new(board)?.par(), Some(12));
/// assert!(deal(Shape::CLASSIC, 16, 7, &Control::new()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn deal(shape: Shape, par: usize, seed: u64, control: &Control) -> Result<Board, DealError> {
    let shape = shape.playable()?;
    if par == 0 {
        return Err(DealError::Solved);
    }
    let dice = &mut Dice::keyed(seed, "lights");
    // Over all solutions, an optional cell is pressed half of the time, and the shortest is at most the average.
    let ceiling = shape.area() - Solutions::like(Board::dark(shape)).optional_cells().div_ceil(2);
    let steps = affordable_searches(shape);
    let mut long = Board::dark(shape);
    if par <= ceiling {
        long = climb(pick(shape, shape.cells(), par, dice), par, steps / 8, dice, control)?;
    }
    if long.count() < par {
        // With dice of its own, the last resort reaches the same par for every seed: what it offers can be had.
        let own_dice = &mut Dice::keyed(0, "lights, the longest");
        long = climb(Board::all_lit(shape), par.min(ceiling), steps, own_dice, control)?;
    }
    match long.count() {
        largest if largest >= par => Ok(pick(shape, long.lit(), par, dice).effect()),
        largest if largest == ceiling => Err(DealError::Impossible { shape, par, largest }),
        largest => Err(DealError::NotFound { shape, par, largest }),
    }
}

/// A game of reaching `goal` in `par` presses, under the goal's rules.
pub fn deal_game(goal: Grid, par: usize, seed: u64, control: &Control) -> Result<GridGame, DealError> {
    let shape = goal.shape().playable()?;
    if goal.rules().is_classic() {
        let board = goal.clone().plus(&deal(shape, par, seed, control)?.into());
        return Ok(Position { board, goal }.game()?);
    }
    let solution = variant::shortest_solution(goal.rules(), par, seed, control)?;
    let board = goal.clone().minus(&solution.presses.effect());
    Ok(GridGame::with_answer(Position { board, goal }, Ok(solution)))
}

/// How many searches take about half a second. Work is counted, not timed, so that a seed deals alike everywhere.
fn affordable_searches(shape: Shape) -> usize {
    (1 << 30) / ((1 << shape.nullity()) + 1024 * shape.area() + (1 << 16))
}

/// Changes one press at a time to lengthen the shortest solution, and returns the longest such that it met.
fn climb(mut presses: Board, par: usize, steps: usize, dice: &mut Dice, control: &Control) -> Result<Board, Cancelled> {
    const RIVALS: usize = 24;
    let shape = presses.shape();
    let mut longest = Board::dark(shape);
    let mut last_changed = None;
    for step in 0..steps {
        control.check()?;
        control.report(step as f32 / steps as f32);
        let rivals = Solutions::like(presses.clone()).few_shortest(RIVALS);
        let Some(shortest) = rivals.first() else { break };
        if shortest.count() > longest.count() {
            longest = shortest.clone();
        }
        if longest.count() >= par {
            break;
        }
        // Changing a cell lengthens the solutions that lack it and shortens the rest. The shortest matter most.
        let mut harm = vec![0; shape.area()];
        for rival in &rivals {
            let urgency = 1_usize << 12_usize.saturating_sub(rival.count() - shortest.count());
            rival.lit().for_each(|cell| harm[cell.y * shape.width() + cell.x] += urgency);
        }
        let choices = shape.cells().zip(harm).filter(|&(cell, _)| Some(cell) != last_changed);
        last_changed = choices.min_by_key(|&(_, harm)| harm + dice.below(1 << 12)).map(|(cell, _)| cell);
        if let Some(cell) = last_changed {
            presses.toggle(cell);
        }
    }
    Ok(longest)
}

/// `count` of these cells, at random.
pub(super) fn pick(shape: Shape, cells: impl Iterator<Item = Cell>, count: usize, dice: &mut Dice) -> Board {
    let mut cells: Vec<_> = cells.collect();
    dice.shuffle(&mut cells);
    Board::of(shape, cells.into_iter().take(count))
}

/// Each cell by the toss of a coin.
pub(super) fn scatter(shape: Shape, dice: &mut Dice) -> Board {
    Board::of(shape, shape.cells().filter(|_| dice.below(2) == 1))
}

/// A par in proportion to the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    /// Hard is the par of a typical solvable board.
    pub fn par(self, rules: &Rules) -> usize {
        let (shape, dice) = (rules.shape(), &mut Dice::keyed(0, "lights, the typical"));
        let pars: Vec<_> = if rules.is_classic() {
            let samples = (affordable_searches(shape) / 256).max(1);
            (0..samples).map(|_| Solutions::like(scatter(shape, dice)).best().count()).collect()
        } else {
            variant::sample_pars(rules, dice)
        };
        let (total, samples) = (pars.iter().sum::<usize>(), pars.len());
        let percent = match self {
            Self::Easy => 40,
            Self::Medium => 70,
            Self::Hard => 100,
        };
        ((total * percent + 50 * samples) / (100 * samples)).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::lights::Edges::{Flat, Wrap};

    fn dealt_par(shape: Shape, par: usize, seed: u64) -> Result<usize, DealError> {
        let board = deal(shape, par, seed, &Control::new())?;
        Ok(Solutions::of(&board).unwrap().best().count())
    }

    #[test]
    fn every_par_up_to_the_known_largest_is_dealt() {
        for (side, edges, largest) in [(2, Flat, 4), (4, Flat, 7), (5, Flat, 15), (4, Wrap, 16), (5, Wrap, 8)] {
            for par in 1..=largest {
                assert_eq!(dealt_par(Shape::square(side, edges), par, par as u64), Ok(par), "{side} {edges:?}");
            }
        }
    }

    #[test]
    fn a_par_out_of_reach_is_refused_with_the_largest() {
        let refusal = |side, par| dealt_par(Shape::square(side, Flat), par, 0).unwrap_err().to_string();
        assert_eq!(refusal(5, 16), "no 5x5 board has par 16: the largest is 15");
        assert_eq!(refusal(3, usize::MAX), format!("no 3x3 board has par {}: the largest is 9", usize::MAX));
        assert_eq!(refusal(4, 8), "found no 4x4 board of par 8: the largest known is 7");
        assert_eq!(dealt_par(Shape::CLASSIC, 0, 0), Err(DealError::Solved));
    }

    #[test]
    fn a_seed_always_deals_the_same_board() {
        let dealt = |par, seed| deal(Shape::CLASSIC, par, seed, &Control::new()).unwrap().to_string();
        assert_eq!(dealt(6, 3), "11111/10110/01111/00010/01100");
        assert_eq!(dealt(14, 3), "11100/10111/10000/00000/11010");
        assert_ne!(dealt(6, 4), dealt(6, 3));
    }

    #[test]
    fn every_difficulty_can_be_dealt() {
        let pars = |shape| {
            [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(|level| level.par(&Rules::classic(shape)))
        };
        assert_eq!(pars(Shape::CLASSIC), [4, 7, 10]);
        for edges in [Flat, Wrap] {
            for shape in
                (2..=6).flat_map(|width| (width..=6).map(move |height| Shape::new(width, height, edges))).flatten()
            {
                for par in pars(shape) {
                    assert_eq!(dealt_par(shape, par, 1), Ok(par), "{shape}");
                }
            }
        }
    }
}
