//! A puzzle, and the judge of what it asks for.

use super::lesson::Exercise;
use super::session::Refusal;
use super::{Grid, Place, Tip, still};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Add cells so that nothing on the plane changes.
    Still,
    /// That of a lesson, which is judged when the player runs a try.
    Exercise(&'static Exercise),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub goal: Goal,
    pub given: Grid,
    /// The places that a shortest solution toggles.
    pub solution: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("the solution has another frame than the given cells")]
    OtherFrame,
    #[error("the solution does not solve the puzzle")]
    Unsolved,
}

impl Puzzle {
    /// Checks that the solution is one. Whether it is the shortest would take a search.
    pub fn checked(goal: Goal, given: Grid, solution: Grid) -> Result<Self, PuzzleError> {
        if given.size() != solution.size() {
            return Err(PuzzleError::OtherFrame);
        }
        let puzzle = Self { goal, given, solution };
        let is_allowed = puzzle.solution.live().all(|place| puzzle.allows(place).is_ok());
        let is_solved = is_allowed && puzzle.par() > 0 && puzzle.is_solved_by(&puzzle.solution);
        if is_solved { Ok(puzzle) } else { Err(PuzzleError::Unsolved) }
    }

    pub fn par(&self) -> usize {
        self.solution.count()
    }

    pub fn exercise(&self) -> Option<&'static Exercise> {
        if let Goal::Exercise(exercise) = self.goal { Some(exercise) } else { None }
    }

    /// The first place, in reading order, that the player may toggle.
    pub fn first_open_place(&self) -> Place {
        self.given.places().find(|&place| self.allows(place).is_ok()).unwrap_or_default()
    }

    /// The places that stand chosen after these toggles.
    pub fn changed_by(&self, toggles: &[Place]) -> Grid {
        let is_single = self.exercise().is_some_and(Exercise::is_single);
        toggles.iter().fold(self.given.with_only([]), |mut changed, &place| {
            changed.toggle(place);
            if is_single { changed.with_only(changed.has(place).then_some(place)) } else { changed }
        })
    }

    /// Whether the player may toggle this place.
    pub fn allows(&self, place: Place) -> Result<(), Refusal> {
        match self.goal {
            _ if !self.given.contains(place) => Err(Refusal::OutsideFrame),
            Goal::Still if self.given.has(place) => Err(Refusal::Given),
            Goal::Still => Ok(()),
            Goal::Exercise(exercise) => exercise.allows(place),
        }
    }

    /// Whether toggling these places meets the goal, at par or over it, with no need of a run.
    pub fn is_solved_by(&self, changed: &Grid) -> bool {
        match self.goal {
            Goal::Still => self.given.toggled(changed).is_still(),
            Goal::Exercise(_) => false,
        }
    }

    /// For an unsolved position. `changed` has the places that the player has toggled, the latest first.
    pub fn tip(&self, changed: &[Place]) -> Tip {
        match self.goal {
            Goal::Still => still::tip(self, changed),
            Goal::Exercise(exercise) => exercise.tip(&self.given.with_only(changed.iter().copied())),
        }
    }
}
