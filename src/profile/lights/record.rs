//! The files of a saved game and of the editor's drawing.

use serde::{Deserialize, Serialize};

use crate::engine::lights::{Board, Cell, Edges, Mode, Position, ReadError, Session, SizeError, ladder};
use crate::engine::playable::Playable;
use crate::profile::Stored;
use crate::profile::lifecycle::Save;
use crate::profile::statistics::GameId;

/// Why a stored game is not one that could have been played.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(transparent)]
    Board(#[from] ReadError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("there is no level {0}")]
    Level(usize),
    #[error("the board is not that puzzle's")]
    OtherBoard,
    #[error("move {0} cannot be made")]
    Move(usize),
    #[error("the game is over")]
    Over,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PositionRecord", into = "PositionRecord")]
pub struct Drawing(pub Position);

impl Stored for Drawing {}

#[derive(Serialize, Deserialize)]
struct PositionRecord {
    wrap: bool,
    board: String,
    goal: String,
}

impl From<Drawing> for PositionRecord {
    fn from(Drawing(Position { board, goal }): Drawing) -> Self {
        Self { wrap: board.shape().wraps(), board: board.to_string(), goal: goal.to_string() }
    }
}

impl TryFrom<PositionRecord> for Drawing {
    type Error = RecordError;

    fn try_from(record: PositionRecord) -> Result<Self, RecordError> {
        let edges = Edges::wrapping_if(record.wrap);
        let read = |text: &str| Ok::<_, RecordError>(text.parse::<Board>()?.with_edges(edges)?);
        let (board, goal) = (read(&record.board)?, read(&record.goal)?);
        board.difference(&goal)?.shape().playable()?;
        Ok(Self(Position { board, goal }))
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    id: GameId,
    helped: bool,
    /// Column and row, from 0.
    moves: Vec<(usize, usize)>,
    mode: Mode,
    start: Drawing,
}

impl GameRecord {
    pub fn of(session: &Session, id: GameId) -> Self {
        let moves = session.game().moves().iter().map(|cell| (cell.x, cell.y)).collect();
        let start = Drawing(Position::start_of(session.game()));
        Self { id, helped: session.is_helped(), moves, mode: session.mode(), start }
    }

    pub fn replay(self) -> Result<Save<Session>, RecordError> {
        let Self { id, helped, moves, mode, start: Drawing(start) } = self;
        if let Mode::Level(level) = mode
            && !(1..=ladder::LEVELS).contains(&level)
        {
            return Err(RecordError::Level(level));
        }
        if mode.game().is_some_and(|game| Position::start_of(&game) != start) {
            return Err(RecordError::OtherBoard);
        }
        let mut game = start.game()?;
        if let Some(refused) = moves.into_iter().position(|(x, y)| !game.press(Cell { x, y })) {
            return Err(RecordError::Move(refused + 1));
        }
        if game.is_won() {
            return Err(RecordError::Over);
        }
        Ok(Save { id, session: Session::new(mode, game, helped) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL_ONE: &str = "id = 7\nhelped = true\nmoves = [[0, 1]]\n\n[mode]\nlevel = 1\n\n\
        [start]\nwrap = false\nboard = \"011/001/000\"\ngoal = \"000/000/000\"\n";

    #[test]
    fn a_save_is_replayed_and_written_back_the_same() {
        let save: Save<Session> = toml::from_str(LEVEL_ONE).unwrap();
        assert_eq!(save.session.game().board().to_string(), "111/111/100");
        assert_eq!(toml::to_string(&save).unwrap(), LEVEL_ONE);
    }

    #[test]
    fn an_impossible_save_does_not_load() {
        for (sound, damaged, complaint) in [
            ("[[0, 1]]", "[[0, 1], [3, 0]]", "move 2 cannot be made"),
            ("[[0, 1]]", "[[2, 0]]", "the game is over"),
            ("level = 1", "level = 2", "not that puzzle's"),
            ("level = 1", "level = 0", "no level 0"),
            ("000/000/000", "00/00", "its goal is 2x2"),
        ] {
            let error = toml::from_str::<Save<Session>>(&LEVEL_ONE.replace(sound, damaged)).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
    }
}
