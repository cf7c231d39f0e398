//! Dealing: cells are taken from a still life for as long as deduction can put them back.
//!
//! Each deduced cell is in every still life that has the given ones. So there is no shorter solution, and no other as
//! short. A seed or a date deals the same puzzle for ever: nothing here may change how the dice are used.

use jiff::civil::Date;

use super::deduction::{Foresight, Step, easiest_step};
use super::growth::grow;
use super::tally::Tally;
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Goal, Grid, Puzzle};
use crate::engine::{Cancelled, Control};

/// The most effort in one step of a dealt puzzle, which keeps its tip short.
pub(super) const MOST_EFFORT: usize = 3;

/// What kind of puzzle to deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub grade: Grade,
    /// Width and height.
    pub size: (i32, i32),
    pub par: usize,
}

impl Recipe {
    pub fn of_grade(grade: Grade) -> Self {
        let (size, par) = match grade {
            Grade::One => ((7, 6), 3),
            Grade::Two => ((8, 8), 6),
            Grade::Three => ((10, 10), 10),
        };
        Self { grade, size, par }
    }

    /// Harder each day from Monday to Sunday.
    pub fn of_day(date: Date) -> Self {
        use Grade::{One, Three, Two};
        let week = [
            (One, (7, 6), 4),
            (One, (7, 7), 5),
            (Two, (8, 7), 6),
            (Two, (8, 8), 7),
            (Two, (9, 9), 8),
            (Three, (9, 9), 10),
            (Three, (10, 10), 12),
        ];
        let (grade, size, par) = week[date.weekday().to_monday_zero_offset() as usize];
        Self { grade, size, par }
    }

    pub fn deal(self, mut dice: Dice, control: &Control) -> Result<Puzzle, Cancelled> {
        loop {
            control.check()?;
            let Some(whole) = grow(self.size, &mut dice) else { continue };
            if let Some(solution) = self.thin_out(&whole, &mut dice) {
                return Ok(Puzzle { given: whole.toggled(&solution), solution, goal: Goal::Still });
            }
        }
    }

    /// The furthest that a player has to look, and in how many steps at least.
    pub(super) fn demands(self) -> (Foresight, usize) {
        match self.grade {
            Grade::One => (Foresight::Counting, 0),
            Grade::Two => (Foresight::Supposing(0), 2),
            Grade::Three => (Foresight::Supposing(1), 2),
        }
    }

    /// The cells to take away. Once there are enough, each further one takes the place of the first to be deduced,
    /// unless that makes the puzzle easier.
    fn thin_out(self, whole: &Grid, dice: &mut Dice) -> Option<Grid> {
        let (foresight, least_hard_steps) = self.demands();
        let mut cells: Vec<_> = whole.live().collect();
        dice.shuffle(&mut cells);
        let (mut taken, mut hard_steps) = (Vec::new(), 0);
        for cell in cells {
            let rest = whole.toggled(&whole.with_only(taken.iter().copied().chain([cell])));
            let Some(steps) = steps_back_to(whole, Tally::of(&rest), foresight) else { continue };
            let kept = &steps[steps.len().saturating_sub(self.par)..];
            let hard = kept.iter().filter(|step| step.foresight() == foresight).count();
            if hard >= hard_steps {
                (taken, hard_steps) = (kept.iter().map(|step| step.forced[0]).collect(), hard);
            }
            if taken.len() == self.par && hard_steps >= least_hard_steps {
                return Some(whole.with_only(taken));
            }
        }
        None
    }
}

/// The puzzle with these given cells, if the steps of that grade solve it, as they do every one that is dealt.
/// Challenges are read by this, so whatever it has solved in a release it has to solve for ever.
pub fn deduced(given: Grid, grade: Grade) -> Option<Puzzle> {
    let (mut tally, (foresight, _)) = (Tally::of(&given), Recipe::of_grade(grade).demands());
    while let Some(step) = easiest_step(&mut tally, foresight, MOST_EFFORT) {
        tally.toggle(step.forced[0]);
    }
    let solution = tally.cells().toggled(&given);
    Puzzle::checked(Goal::Still, given, solution).ok()
}

/// A step for each missing cell, or `None` if deduction does not get there.
fn steps_back_to(whole: &Grid, mut tally: Tally, foresight: Foresight) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    while tally.cells() != whole {
        let step = easiest_step(&mut tally, foresight, MOST_EFFORT)?;
        tally.toggle(step.forced[0]);
        steps.push(step);
    }
    Some(steps)
}
