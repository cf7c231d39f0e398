//! The files of a saved game and of the editor's drawing.

use serde::{Deserialize, Serialize};

use crate::engine::GameName;
use crate::engine::course::ForeignLesson;
use crate::engine::lights::{
    Alphabet, Cell, Edges, Grid, GridGame, GridSolution, Mode, ParseError, Position, Reach, ReadError, Rules,
    RulesError, Session, Shape, SizeError, States, ladder,
};
use crate::engine::playable::Playable;
use crate::profile::lifecycle::Save;
use crate::profile::statistics::GameId;
use crate::profile::{Migration, Stored};

/// Why a stored game is not one that could have been played.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(transparent)]
    Board(#[from] ReadError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Lesson(#[from] ForeignLesson),
    #[error("the answer does not solve the board")]
    Answer,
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

/// Version 2 has variants, which the first release would take for classic boards. A file of version 1 needs no change.
pub const MIGRATIONS: &[Migration] = &[|_| {}];

impl Stored for Drawing {
    const MIGRATIONS: &[Migration] = MIGRATIONS;
}

#[derive(Serialize, Deserialize)]
struct PositionRecord {
    wrap: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    states: States,
    #[serde(default, skip_serializing_if = "is_default")]
    press: Reach,
    holes: Option<String>,
    board: String,
    goal: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<Drawing> for PositionRecord {
    fn from(Drawing(Position { board, goal }): Drawing) -> Self {
        let rules = board.rules();
        let (states, press, holes) = (rules.states(), rules.reach(), rules.holes().map(ToString::to_string));
        Self { wrap: board.shape().wraps(), states, press, holes, board: board.to_string(), goal: goal.to_string() }
    }
}

impl TryFrom<PositionRecord> for Drawing {
    type Error = RecordError;

    fn try_from(record: PositionRecord) -> Result<Self, RecordError> {
        let board = Grid::read(record.board.as_bytes(), &Alphabet::new(None, record.states, false))?;
        let shape = Shape::new(board.shape().width(), board.shape().height(), Edges::wrapping_if(record.wrap))?;
        let mut rules = Rules::classic(shape.playable()?).with_states(record.states).with_reach(record.press);
        if let Some(holes) = record.holes {
            rules = rules.with_holes(holes.parse()?)?;
        }
        let (board, goal) = (board.under(&rules)?, Grid::parse(&record.goal, &rules)?);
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
    /// Of a variant, whose par a second search might not find again, or not prove.
    answer: Option<AnswerRecord>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct AnswerRecord {
    presses: String,
    minimal: bool,
}

impl AnswerRecord {
    fn game(self, start: Position) -> Result<GridGame, RecordError> {
        let presses = Grid::parse(&self.presses, start.rules())?;
        if presses.effect().plus(&start.board) != start.goal {
            return Err(RecordError::Answer);
        }
        Ok(GridGame::with_answer(start, Ok(GridSolution { presses, minimal: self.minimal })))
    }
}

impl GameRecord {
    pub fn of(session: &Session, id: GameId) -> Self {
        let moves = session.game().moves().iter().map(|cell| (cell.x, cell.y)).collect();
        let start = Drawing(Position::start_of(session.game()));
        let answer = session.game().answer().filter(|_| !session.game().rules().is_classic());
        let answer = answer.map(|answer| AnswerRecord { presses: answer.presses.to_string(), minimal: answer.minimal });
        Self { id, helped: session.is_helped(), moves, mode: session.mode(), start, answer }
    }

    pub fn replay(self) -> Result<Save<Session>, RecordError> {
        let Self { id, helped, moves, mode, start: Drawing(start), answer } = self;
        match mode {
            Mode::Level(level) if !(1..=ladder::LEVELS).contains(&level) => return Err(RecordError::Level(level)),
            Mode::Lesson(lesson) => lesson.check_game(GameName::Lights)?,
            _ => {}
        }
        if mode.game().is_some_and(|game| Position::start_of(&game) != start) {
            return Err(RecordError::OtherBoard);
        }
        let mut game = match answer {
            Some(answer) => answer.game(start)?,
            None => start.game()?,
        };
        // A lesson may pass through the board that would end any other game.
        let press = if matches!(mode, Mode::Lesson(_)) { GridGame::press_on } else { GridGame::press };
        if let Some(refused) = moves.into_iter().position(|(x, y)| !press(&mut game, Cell { x, y })) {
            return Err(RecordError::Move(refused + 1));
        }
        let session = Session::new(mode, game, helped);
        let is_barred = |&key: &Cell| session.exercise().is_some_and(|exercise| exercise.is_barred(key));
        if let Some(barred) = session.game().moves().iter().position(is_barred) {
            return Err(RecordError::Move(barred + 1));
        }
        if session.is_won() {
            return Err(RecordError::Over);
        }
        Ok(Save { id, session })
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

    const VARIANT: &str = "id = 7\nhelped = false\nmoves = [[0, 0]]\nmode = \"free\"\n\n\
        [start]\nwrap = false\nstates = 3\npress = \"square\"\nholes = \"000/001\"\nboard = \"110/110\"\n\
        goal = \"000/000\"\n\n[answer]\npresses = \"200/000\"\nminimal = false\n";

    #[test]
    fn a_variant_keeps_its_rules_and_its_answer() {
        let save: Save<Session> = toml::from_str(VARIANT).unwrap();
        let game = save.session.game();
        assert_eq!((game.board().to_string(), game.par_in_words()), ("220/220".into(), Some("par 2 or less".into())));
        assert_eq!(toml::to_string(&save).unwrap(), VARIANT);
        for (sound, damaged, complaint) in [
            ("states = 3", "states = 4", "2, 3 or 5 states"),
            ("200/000", "100/000", "does not solve"),
            ("000/001", "100/000", "row 1, column 1 is a hole"),
            ("[[0, 0]]", "[[2, 1]]", "move 1 cannot be made"),
        ] {
            let error = toml::from_str::<Save<Session>>(&VARIANT.replace(sound, damaged)).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
    }

    const LESSON: &str = "id = 7\nhelped = false\nmoves = [[0, 0], [0, 0]]\n\n[mode]\nlesson = \"lights-experiment\"\n\n\
        [start]\nwrap = false\nboard = \"000/000/000\"\ngoal = \"000/000/000\"\n";

    #[test]
    fn a_lesson_is_replayed_by_its_own_goal() {
        assert_eq!(toml::to_string(&toml::from_str::<Save<Session>>(LESSON).unwrap()).unwrap(), LESSON);
        for (sound, damaged, complaint) in [
            ("[0, 0]]", "[1, 0]]", "move 2 cannot be made"),
            ("[0, 0]]", "[0, 1], [1, 1], [0, 2], [2, 2]]", "the game is over"),
            ("experiment", "experimen", "no lesson"),
            ("lights-experiment", "life-birth", "life-birth is a lesson of another game"),
        ] {
            let error = toml::from_str::<Save<Session>>(&LESSON.replace(sound, damaged)).unwrap_err();
            assert!(error.message().contains(complaint), "{error}");
        }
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
