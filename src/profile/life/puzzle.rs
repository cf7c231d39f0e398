//! The saved games of Life's puzzles.

use std::error::Error;

use serde::{Deserialize, Serialize};

use crate::engine::life::puzzle::{Goal, Grid, Mode, Place, Puzzle, Session};
use crate::engine::playable::Playable;
use crate::engine::text::grouped;
use crate::engine::{GameName, Limits};
use crate::profile::lifecycle::{Category, Save, Saveable};
use crate::profile::statistics::GameId;
use crate::profile::{Change, Slot};

type PuzzleSlot = Slot<Save<Session>>;

pub const GRADED: PuzzleSlot = Slot::new("saves/life-puzzle.toml");
const DAILY: PuzzleSlot = Slot::new("saves/life-daily.toml");
/// A past day has its own slot, so that it never takes the place of the puzzle that the streak depends on.
const PAST_DAILY: PuzzleSlot = Slot::new("saves/life-past-daily.toml");
const CHALLENGE: PuzzleSlot = Slot::new("saves/life-challenge.toml");
const LESSON: PuzzleSlot = Slot::new("saves/life-lesson.toml");

/// It holds the puzzle itself, so that reading it deals nothing.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct PuzzleRecord {
    id: GameId,
    helped: bool,
    given: Grid,
    solution: Grid,
    /// Column and row, from 0.
    moves: Vec<(i32, i32)>,
    mode: Mode,
}

/// Why a stored puzzle is not one that could have been played.
#[derive(Debug, thiserror::Error)]
enum RecordError {
    #[error("move {0} cannot be made")]
    Move(usize),
    #[error("the puzzle is over")]
    Over,
}

impl Saveable for Session {
    const GAME: GameName = GameName::Life;
    const SLOTS: &[PuzzleSlot] = &[GRADED, DAILY, PAST_DAILY, CHALLENGE, LESSON, Self::PRACTICE];
    const DAILY_SLOTS: &[PuzzleSlot] = &[DAILY, PAST_DAILY];
    const PRACTICE: PuzzleSlot = Slot::new("saves/life-practice.toml");

    type Record = PuzzleRecord;

    fn to_record(&self, id: GameId) -> PuzzleRecord {
        let Puzzle { given, solution, .. } = self.puzzle().clone();
        let moves = self.toggles().iter().map(|place| (place.x, place.y)).collect();
        PuzzleRecord { id, helped: self.is_helped(), given, solution, moves, mode: self.mode() }
    }

    fn from_record(record: PuzzleRecord) -> Result<Save<Self>, Box<dyn Error>> {
        let PuzzleRecord { id, helped, given, solution, moves, mode } = record;
        let start = match mode {
            Mode::Lesson(lesson) => {
                lesson.check_game(Self::GAME)?;
                Self::begin(lesson)
            }
            _ => Self::new(mode, Puzzle::checked(Goal::Still, given, solution)?),
        };
        match start.replayed(moves.into_iter().map(|(x, y)| Place { x, y }), helped).map_err(RecordError::Move)? {
            session if session.outcome().is_some() => Err(RecordError::Over.into()),
            session => Ok(Save { id, session }),
        }
    }

    fn exceeded_limit(&self, limits: &Limits) -> Option<String> {
        let most = limits.life.puzzle_moves;
        (self.toggles().len() > most).then(|| format!("{} moves", grouped(most)))
    }

    fn slot(&self) -> PuzzleSlot {
        match self.mode() {
            Mode::Grade(_) => GRADED,
            Mode::Challenge(..) => CHALLENGE,
            Mode::Daily(daily) if daily.late => PAST_DAILY,
            Mode::Daily(_) => DAILY,
            Mode::Lesson(_) => LESSON,
        }
    }

    fn category(&self) -> Option<Category> {
        let (mode, rules) = self.mode().record_name()?;
        Some(Category { mode, rules, par: self.puzzle().par() })
    }

    fn reward(&self, _id: GameId) -> Option<Change> {
        None
    }

    /// Any other puzzle can be had again for the asking.
    fn is_saved_unstarted(&self) -> bool {
        matches!(self.mode(), Mode::Grade(_) | Mode::Challenge(..))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVE: &str = "id = 7\nhelped = true\ngiven = \"0110/1001/0000\"\nsolution = \"0000/0000/0110\"\n\
        moves = [[0, 0]]\n\n[mode]\ngrade = 1\n";

    #[test]
    fn a_save_is_replayed_and_written_back_the_same() {
        let save: Save<Session> = toml::from_str(SAVE).unwrap();
        assert_eq!(save.session.cells().to_string(), "1110/1001/0000");
        assert_eq!(toml::to_string(&save).unwrap(), SAVE);
    }

    #[test]
    fn an_impossible_save_does_not_load() {
        for (sound, damaged, complaint) in [
            ("[[0, 0]]", "[[0, 0], [1, 0]]", "move 2 cannot be made"),
            ("[[0, 0]]", "[[-1, 0]]", "move 1 cannot be made"),
            ("[[0, 0]]", "[[1, 2], [2, 2]]", "the puzzle is over"),
            ("0000/0000/0110", "0000/0000/0111", "does not solve"),
            ("0000/0000/0110", "0110/1001/0000", "does not solve"),
            ("0000/0000/0110", "0000/0110", "another frame"),
            ("1001", "101", "row 2 is not as long"),
            ("grade = 1", "lesson = 'lights-quiet'", "a lesson of another game"),
            ("grade = 1", "grade = 4", "1, 2 or 3, not 4"),
        ] {
            let error = toml::from_str::<Save<Session>>(&SAVE.replace(sound, damaged)).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
    }
}
