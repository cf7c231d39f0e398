//! A game with what the statistics need to know of it. It is stored as its set-up and its moves.

use serde::{Deserialize, Serialize};

use crate::engine::lights::{Board, Cell, Edges, Game, ReadError, SizeError, ladder};
use crate::profile::statistics::{Daily, Finished, GameId, Puzzle};
use crate::profile::{Slot, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Level(usize),
    Daily(Daily),
    Free,
    /// A board that the player gave or drew.
    Custom,
}

impl Mode {
    pub fn slot(self) -> Slot<Session> {
        match self {
            Self::Level(_) => super::LEVEL,
            Self::Daily(_) => super::DAILY,
            Self::Free => super::FREE,
            Self::Custom => super::CUSTOM,
        }
    }

    /// The name of its records in the statistics.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level(_) => "levels",
            Self::Daily(_) => "daily",
            Self::Free => "free",
            Self::Custom => "custom",
        }
    }

    /// The board, in the modes that have no choice of it.
    pub fn board(self) -> Option<Board> {
        match self {
            Self::Level(level) => Some(ladder::level(level)),
            Self::Daily(daily) => Some(ladder::daily(daily.date)),
            Self::Free | Self::Custom => None,
        }
    }
}

/// A board and its goal, of one playable shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredPosition", into = "StoredPosition")]
pub struct Position {
    pub board: Board,
    pub goal: Board,
}

impl Position {
    pub fn all_off(board: Board) -> Self {
        Self { goal: Board::dark(board.shape()), board }
    }

    /// The board that is as far from `goal` as these lights are from all off.
    pub fn away_from(goal: Board, lights: &Board) -> Result<Self, SizeError> {
        Ok(Self { board: lights.difference(&goal)?, goal })
    }

    pub fn start_of(game: &Game) -> Self {
        Self { board: game.start().clone(), goal: game.goal().clone() }
    }

    pub fn game(self) -> Result<Game, SizeError> {
        Game::with_goal(self.board, self.goal)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "StoredSession", into = "StoredSession")]
pub struct Session {
    pub id: GameId,
    pub mode: Mode,
    pub game: Game,
    pub helped: bool,
}

impl Session {
    /// As it stands: a game that is not won is given up. One that cannot be won has no result.
    pub fn result(&self) -> Option<Finished> {
        let count = |presses| u32::try_from(presses).unwrap_or(u32::MAX);
        Some(Finished {
            id: self.id,
            game: Puzzle::Lights,
            mode: self.mode.name(),
            rules: self.rules(),
            won_in: self.game.is_won().then(|| count(self.game.moves().len())),
            par: count(self.game.par()?),
            helped: self.helped,
            daily: if let Mode::Daily(daily) = self.mode { Some(daily) } else { None },
        })
    }

    pub fn rules(&self) -> String {
        let shape = self.game.board().shape();
        format!("{}x{}{}", shape.width(), shape.height(), if shape.wraps() { " wrap" } else { "" })
    }
}

impl Stored for Position {}

impl Stored for Session {
    fn game(&self) -> Option<GameId> {
        Some(self.id)
    }
}

/// Why a stored game is not one that could have been played.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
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

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    wrap: bool,
    board: String,
    goal: String,
}

impl From<Position> for StoredPosition {
    fn from(Position { board, goal }: Position) -> Self {
        Self { wrap: board.shape().wraps(), board: board.to_string(), goal: goal.to_string() }
    }
}

impl TryFrom<StoredPosition> for Position {
    type Error = Damage;

    fn try_from(stored: StoredPosition) -> Result<Self, Damage> {
        let read = |text: &str| Ok::<_, Damage>(text.parse::<Board>()?.with_edges(Edges::wrapping_if(stored.wrap))?);
        let (board, goal) = (read(&stored.board)?, read(&stored.goal)?);
        board.difference(&goal)?.shape().playable()?;
        Ok(Self { board, goal })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSession {
    id: GameId,
    helped: bool,
    /// Column and row, from 0.
    moves: Vec<(usize, usize)>,
    mode: Mode,
    start: Position,
}

impl From<Session> for StoredSession {
    fn from(Session { id, mode, game, helped }: Session) -> Self {
        let moves = game.moves().iter().map(|cell| (cell.x, cell.y)).collect();
        Self { id, helped, moves, mode, start: Position::start_of(&game) }
    }
}

impl TryFrom<StoredSession> for Session {
    type Error = Damage;

    fn try_from(StoredSession { id, helped, moves, mode, start }: StoredSession) -> Result<Self, Damage> {
        if let Mode::Level(level) = mode
            && !(1..=ladder::LEVELS).contains(&level)
        {
            return Err(Damage::Level(level));
        }
        if mode.board().is_some_and(|board| Position::all_off(board) != start) {
            return Err(Damage::OtherBoard);
        }
        let mut game = start.game()?;
        if let Some(refused) = moves.into_iter().position(|(x, y)| !game.press(Cell { x, y })) {
            return Err(Damage::Move(refused + 1));
        }
        if game.is_won() {
            return Err(Damage::Over);
        }
        Ok(Self { id, mode, game, helped })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL_ONE: &str = "id = 7\nhelped = true\nmoves = [[0, 1]]\n\n[mode]\nlevel = 1\n\n\
        [start]\nwrap = false\nboard = \"011/001/000\"\ngoal = \"000/000/000\"\n";

    #[test]
    fn a_save_is_replayed_and_written_back_the_same() {
        let session: Session = toml::from_str(LEVEL_ONE).unwrap();
        assert_eq!(session.game.board().to_string(), "111/111/100");
        assert_eq!(toml::to_string(&session).unwrap(), LEVEL_ONE);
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
            let error = toml::from_str::<Session>(&LEVEL_ONE.replace(sound, damaged)).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
    }
}
