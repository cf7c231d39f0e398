//! One game of any mode, with its hints.

mod teaching;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Exercise, GridGame, Guide, Tip, WinReview, ladder};
use crate::engine::Limits;
use crate::engine::challenge::{self, Deal, Terms};
use crate::engine::course::Lesson;
use crate::engine::playable::{Characters, Daily, Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::engine::tip::Rung;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Level(usize),
    Daily(Daily),
    Free,
    /// A board that the player gave or drew.
    Custom,
    Challenge(Terms),
    Lesson(&'static Lesson),
}

impl Mode {
    /// The name of its records in the statistics.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level(_) => "levels",
            Self::Daily(_) => "daily",
            Self::Free => "free",
            Self::Custom => "custom",
            Self::Challenge(_) => challenge::RECORD,
            Self::Lesson(_) => "lesson",
        }
    }

    /// The game, in the modes that have no choice of it.
    pub fn game(self) -> Option<GridGame> {
        match self {
            Self::Level(level) => GridGame::new(ladder::level(level).into()).ok(),
            Self::Daily(daily) => Some(ladder::daily_game(daily.date)),
            Self::Lesson(lesson) => Some(lesson.exercise::<Exercise>().game()),
            Self::Free | Self::Custom | Self::Challenge(_) => None,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "Level {level}"),
            Self::Daily(daily) => write!(f, "Daily {}", daily.date),
            Self::Free => f.write_str("Free play"),
            Self::Custom => f.write_str("Your board"),
            Self::Challenge(_) => f.write_str(challenge::TITLE),
            Self::Lesson(lesson) => write!(f, "Lesson {}", lesson.place().number),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Session {
    mode: Mode,
    game: GridGame,
    is_helped: bool,
    guide: Option<Guide>,
    tip: Option<(Tip, Rung)>,
    /// In a lesson, this judges the game.
    exercise: Option<Arc<Exercise>>,
    /// Once the game is won.
    review: Option<WinReview>,
    /// How a daily game ended that has come back, which its moves may not tell.
    ending: Option<Outcome>,
}

pub enum Command {
    Press(Cell),
    Undo,
    Redo,
    Restart,
    /// Asks for the press of a shortest solution that is nearest to this key.
    Hint(Cell),
    /// Shows a tip, or more of the one on show.
    Tip,
    CloseTip,
    /// Marks a shortest solution, or hides the one that is marked.
    ToggleGuide,
    /// Marks the next solution instead.
    NextGuide,
    /// Notes that the player is reading an explanation that gives the answer away.
    ReadAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// This key was pressed, or its press was taken back.
    Pressed(Cell),
    Won,
    Restarted,
    Hinted {
        press: Cell,
        to_go: usize,
    },
    /// A tip has named this key.
    Pointed(Cell),
    /// The player has had help for the first time.
    Helped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("there is no solution")]
    NoSolution,
    #[error("the board has no such key")]
    NoSuchKey,
    #[error("this is a hole: there is no key to press")]
    Hole,
    #[error("this lesson does not use this key: a chase presses only below a light")]
    Barred,
    #[error("a lesson has tips and hints, and no other help")]
    InLesson,
    #[error("a game has at most {} moves: undo some, or restart", grouped(.0))]
    TooManyMoves(usize),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this is the start")]
    AtStart,
    #[error("no solution is marked")]
    NoGuide,
    #[error("this is the only solution")]
    OnlySolution,
}

impl Session {
    /// `game` may have moves made.
    pub fn new(mode: Mode, game: GridGame, is_helped: bool) -> Self {
        let exercise = if let Mode::Lesson(lesson) = mode { Some(Arc::new(lesson.exercise())) } else { None };
        let review = exercise.is_none().then(|| game.review()).flatten();
        Self { mode, review, game, is_helped, guide: None, tip: None, exercise, ending: None }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn game(&self) -> &GridGame {
        &self.game
    }

    pub fn guide(&self) -> Option<&Guide> {
        self.guide.as_ref()
    }

    /// Of a won game whose moves are known.
    pub fn review(&self) -> Option<&WinReview> {
        self.review.as_ref()
    }

    pub fn move_count(&self) -> usize {
        self.ending.and_then(Outcome::won_in).unwrap_or(self.game.moves().len())
    }

    /// The same board from its start, as a new game.
    pub fn again(&self) -> Self {
        let mut game = self.game.clone();
        game.restart();
        Self::new(self.mode, game, false)
    }

    /// The rules as the statistics name them, for ever: `7x4 wrap`.
    pub fn rules_name(&self) -> String {
        self.game.rules().record_name()
    }

    pub fn is_won(&self) -> bool {
        self.exercise().map_or(self.game.is_won(), |exercise| exercise.is_met(&self.game))
    }

    /// For a win in so many moves.
    pub fn comparison_with_par(&self, moves: usize, is_practice: bool) -> String {
        match (moves.saturating_sub(self.game().par().unwrap_or(0)), self.is_helped()) {
            (0, _) if Some(moves) < self.game().par() => "Under par: shorter than the solver's best.".into(),
            (0, false) if !self.game().is_par_proven() => "★ At par, which is not proven.".into(),
            (0, false) if is_practice => "At par, in practice.".into(),
            (0, false) => "★ At par: perfect.".into(),
            (0, true) => "At par, with help.".into(),
            (over, false) => format!("{} over par.", grouped(over)),
            (over, true) => format!("{} over par, with help.", grouped(over)),
        }
    }

    /// `times` is what the key's count of presses has risen by, modulo the states.
    fn after_press(&mut self, cell: Cell, times: u8) -> Vec<Event> {
        (self.review, self.tip) = (self.exercise.is_none().then(|| self.game.review()).flatten(), None);
        let guide = self.guide.take().filter(|_| self.review.is_none());
        self.guide = guide.and_then(|guide| guide.after(cell, times, &self.game));
        [Event::Pressed(cell)].into_iter().chain(self.is_won().then_some(Event::Won)).collect()
    }

    fn hint(&mut self, near: Cell) -> Option<Event> {
        self.tip = None;
        let shortest = Guide::shortest(&self.game, self.guide.as_ref().map(|guide| &guide.presses))?;
        let press = shortest.presses.lit().min_by_key(|cell| cell.x.abs_diff(near.x) + cell.y.abs_diff(near.y))?;
        let to_go = shortest.presses.total();
        self.game.remember(&shortest.presses);
        self.guide = self.guide.as_ref().map(|_| shortest);
        Some(Event::Hinted { press, to_go })
    }

    fn note_help(&mut self) -> Option<Event> {
        (!std::mem::replace(&mut self.is_helped, true)).then_some(Event::Helped)
    }
}

impl Playable for Session {
    type Command<'a> = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn begin(lesson: &'static Lesson) -> Self {
        Self::new(Mode::Lesson(lesson), lesson.exercise::<Exercise>().game(), false)
    }

    fn apply(&mut self, command: Command, limits: &Limits) -> Result<Vec<Event>, Refusal> {
        let (is_over, is_solvable) = (self.outcome().is_some(), self.game.par().is_some());
        let is_lesson = self.exercise.is_some();
        Ok(match command {
            Command::ReadAnswer if is_lesson => return Err(Refusal::InLesson),
            Command::ReadAnswer if is_over || !is_solvable => Vec::new(),
            Command::ReadAnswer => Vec::from_iter(self.note_help()),
            _ if is_over => return Err(Refusal::Over),
            Command::Press(_) if self.game.moves().len() >= limits.lights.moves => {
                return Err(Refusal::TooManyMoves(limits.lights.moves));
            }
            Command::Press(cell) if self.game.rules().holes().is_some_and(|holes| holes.is_lit(cell)) => {
                return Err(Refusal::Hole);
            }
            Command::Press(cell) if self.exercise().is_some_and(|exercise| exercise.is_barred(cell)) => {
                return Err(Refusal::Barred);
            }
            Command::Press(cell) => {
                let cell = self.game.press_on(cell).then_some(cell).ok_or(Refusal::NoSuchKey)?;
                self.after_press(cell, 1)
            }
            Command::Undo => {
                let cell = self.game.undo().ok_or(Refusal::NothingToUndo)?;
                self.after_press(cell, self.game.rules().states().last())
            }
            Command::Redo => {
                let cell = self.game.redo().ok_or(Refusal::NothingToRedo)?;
                self.after_press(cell, 1)
            }
            Command::Restart if self.game.moves().is_empty() => return Err(Refusal::AtStart),
            Command::Restart => {
                self.game.restart();
                self.tip = None;
                self.guide = self.guide.take().and_then(|_| Guide::new(&self.game, 0));
                vec![Event::Restarted]
            }
            Command::Tip => self.climb_tip(),
            Command::CloseTip => {
                self.tip = None;
                Vec::new()
            }
            Command::Hint(_) if is_lesson => self.lesson_hint().into_iter().chain(self.note_help()).collect(),
            Command::ToggleGuide if is_lesson => return Err(Refusal::InLesson),
            Command::Hint(_) | Command::ToggleGuide if !is_solvable => return Err(Refusal::NoSolution),
            Command::Hint(near) => self.hint(near).into_iter().chain(self.note_help()).collect(),
            Command::ToggleGuide => {
                self.tip = None;
                self.guide = if self.guide.is_some() { None } else { Guide::new(&self.game, 0) };
                Vec::from_iter(self.note_help())
            }
            Command::NextGuide => match self.guide.as_ref().ok_or(Refusal::NoGuide)? {
                Guide { count: 1, .. } => return Err(Refusal::OnlySolution),
                Guide { rank, .. } => {
                    self.guide = Guide::new(&self.game, rank + 1);
                    Vec::new()
                }
            },
        })
    }

    fn daily(&self) -> Option<Daily> {
        if let Mode::Daily(daily) = self.mode { Some(daily) } else { None }
    }

    fn lesson(&self) -> Option<&'static Lesson> {
        if let Mode::Lesson(lesson) = self.mode { Some(lesson) } else { None }
    }

    fn terms(&self) -> Option<Terms> {
        if let Mode::Challenge(terms) = self.mode { Some(terms) } else { None }
    }

    fn set_terms(&mut self, terms: Terms) {
        if let Mode::Challenge(kept) = &mut self.mode {
            *kept = terms;
        }
    }

    fn shared_deal(&self) -> Option<Deal> {
        Deal::board(&self.game).ok().filter(|_| !matches!(self.mode, Mode::Daily(_) | Mode::Lesson(_)))
    }

    /// A board that will come again has to remember help even before the first move.
    fn is_started(&self) -> bool {
        !self.game.moves().is_empty() || (self.is_helped && !matches!(self.mode, Mode::Free | Mode::Custom))
    }

    fn is_helped(&self) -> bool {
        self.is_helped
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.or(self.is_won().then(|| Outcome::Won(self.game.moves().len())))
    }

    fn summary(&self) -> String {
        let moves = counted(self.move_count(), "move", "moves");
        match self.mode() {
            Mode::Lesson(lesson) => lesson.heading(),
            mode => format!("{mode}, {}, {moves} made", self.game.rules().to_string().replace('x', "×")),
        }
    }

    fn share(&self, is_practice: bool, characters: Characters) -> String {
        let times = if characters == Characters::Unicode { "×" } else { "x" };
        let shape = self.game.rules().to_string().replace('x', times);
        let won_in = self.outcome().and_then(Outcome::won_in);
        let score = won_in.map_or("given up".into(), |presses| format!("solved in {presses}"));
        let par = self.game.par_in_words().map(|par| format!(", {par}")).unwrap_or_default();
        let help = if self.is_helped { ", with help" } else { "" };
        let practice = if is_practice { ", practice" } else { "" };
        format!("Lights Out, {}, {shape}: {score}{par}{help}{practice}", self.mode)
    }

    /// Each key by its place in reading order, from 0.
    fn moves(&self) -> Vec<String> {
        let width = self.game.board().shape().width();
        self.game.moves().iter().map(|cell| (cell.y * width + cell.x).to_string()).collect()
    }

    fn ended(daily: Daily, moves: &[&str], is_helped: bool, outcome: Outcome) -> Self {
        let start = ladder::daily_game(daily.date);
        let (mut game, shape) = (start.clone(), start.board().shape());
        let key = |text: &str| shape.cells().nth(text.parse().ok()?);
        let is_legal = moves.iter().all(|text| key(text).is_some_and(|cell| game.press(cell)));
        let is_sound = is_legal && game.is_won().then_some(moves.len()) == outcome.won_in();
        Self { ending: Some(outcome), ..Self::new(Mode::Daily(daily), if is_sound { game } else { start }, is_helped) }
    }

    fn resumed(self) -> Self {
        Self { guide: None, tip: None, ..self }
    }
}
