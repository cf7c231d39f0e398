//! One game of any mode, from its set-up to its result.

mod commands;
mod deal;
mod devious_game;
mod playable;
mod played;
mod puzzle_game;
mod replay;
mod searches;
mod share;

use std::collections::HashMap;

pub use self::commands::{Command, Event, Refusal};
pub use self::deal::Deal;
use self::devious_game::DeviousGame;
pub use self::played::PlayedRound;
use self::puzzle_game::PuzzleGame;
pub use self::searches::{SearchError, SearchResult};
use super::duel::{Duel, Names, Player, Stage};
use super::lesson::LessonGame;
use super::tip::Tip;
use super::typed_replies::TypedReplies;
use super::{Clue, Code, Game, Mode, Move, Notes, Replies, Setup, Status, daily};
use crate::engine::challenge::{self, Terms};
use crate::engine::playable::{Daily, Outcome, Playable};
use crate::engine::tip::Rung;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    setup: Setup,
    rounds: Rounds,
    helped: Vec<Helped>,
    notes: Notes,
    /// The tip on show, and how far it has been read.
    tip: Option<(Tip, Rung)>,
    names: Names,
    puzzle_seed: Option<u64>,
    /// Whether a duel waits for a key before its next stage shows.
    is_paused: bool,
    /// The computer's guesses by the clues before them.
    computer_moves: HashMap<Vec<Clue>, Move>,
    /// How a daily game ended that has come back, which its rows may not tell.
    ending: Option<Outcome>,
    terms: Option<Terms>,
}

/// Who has had help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Helped {
    Player(Player),
    /// The only player; or one of a duel that the first release saved, which did not say who.
    Someone,
}

/// The secrets and the rows of each kind of game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rounds {
    /// The computer waits for a code to break.
    AwaitingSecret,
    AwaitingPuzzle,
    Single(Game),
    Devious(DeviousGame),
    Puzzle(PuzzleGame),
    Typed(TypedReplies),
    Duel(Duel),
    Lesson(Box<LessonGame>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A puzzle is being made.
    Dealing,
    Setting,
    /// A duel waits for the keyboard to change hands.
    HandOver,
    Guessing,
    /// The computer guesses at a locked secret.
    Watching,
    /// The computer guesses, and the player replies.
    Replying,
    /// A lesson shows a code and a guess, and the player replies.
    Scoring,
    /// The first round of a duel has ended.
    Interval,
    Over,
}

impl Session {
    pub fn deal(setup: Setup, seed: u64) -> Self {
        let rounds = match (setup.mode, setup.daily) {
            (_, Some(Daily { date, .. })) => Rounds::Single(daily::game(date)),
            (Mode::Computer, _) if setup.replies == Replies::Typed => Rounds::Typed(TypedReplies::new(setup.rules)),
            (Mode::Computer, _) => Rounds::AwaitingSecret,
            (Mode::Puzzle, _) => Rounds::AwaitingPuzzle,
            (Mode::Devious, _) => Rounds::Devious(DeviousGame::new(setup.rules)),
            (Mode::TwoPlayer, _) => Rounds::Duel(Duel::new(setup.rules)),
            _ => Rounds::Single(Game::deal(setup.rules, seed)),
        };
        Self { puzzle_seed: (setup.mode == Mode::Puzzle).then_some(seed), ..Self::new(setup, rounds) }
    }

    fn of_lesson(game: LessonGame) -> Self {
        Self::new(Setup::of(Mode::Lesson, game.rules()), Rounds::Lesson(Box::new(game)))
    }

    fn new(setup: Setup, rounds: Rounds) -> Self {
        Self {
            setup,
            rounds,
            helped: Vec::new(),
            notes: Notes::new(setup.rules),
            tip: None,
            names: Names::default(),
            puzzle_seed: None,
            is_paused: true,
            computer_moves: HashMap::new(),
            ending: None,
            terms: None,
        }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Its mode, unless it is a challenge.
    pub fn title(&self) -> &'static str {
        if self.terms.is_some() { challenge::TITLE } else { self.setup.mode.title() }
    }

    /// The mode and the rules of its record in the statistics, for ever.
    pub fn record_name(&self) -> (&'static str, String) {
        let (mode, rules) = (self.setup.mode, self.setup.rules_name());
        match (self.terms, mode) {
            (None, _) => (mode.name(), rules),
            (Some(_), Mode::Classic) => (challenge::RECORD, rules),
            (Some(_), _) => (challenge::RECORD, format!("{} {rules}", mode.name())),
        }
    }

    pub fn rounds(&self) -> &Rounds {
        &self.rounds
    }

    pub fn lesson_game(&self) -> Option<&LessonGame> {
        if let Rounds::Lesson(game) = &self.rounds { Some(game) } else { None }
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn tip(&self) -> Option<(&Tip, Rung)> {
        self.tip.as_ref().map(|(tip, rung)| (tip, *rung))
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Whether both were dealt the same code or puzzle.
    pub fn has_deal_of(&self, other: &Self) -> bool {
        self.puzzle_seed == other.puzzle_seed && (self.puzzle_seed.is_some() || self.secret() == other.secret())
    }

    /// The first row in which this code was played, if any.
    pub fn row_of(&self, code: Code) -> Option<usize> {
        self.clues().iter().position(|clue| clue.guess == code)
    }

    pub fn puzzle_seed(&self) -> Option<u64> {
        self.puzzle_seed
    }

    /// The answers given to a puzzle.
    pub fn answers(&self) -> &[Code] {
        if let Rounds::Puzzle(puzzle) = &self.rounds { puzzle.answers() } else { &[] }
    }

    /// The code of the latest round, as far as anybody knows it.
    pub fn secret(&self) -> Option<Code> {
        match &self.rounds {
            Rounds::Puzzle(puzzle) => Some(puzzle.secret()),
            Rounds::Devious(game) => game.example(),
            Rounds::Lesson(game) => game.secret(),
            Rounds::Typed(replies) => replies.clues().last().filter(|clue| clue.wins()).map(|clue| clue.guess),
            _ => self.games().last().map(Game::secret),
        }
    }

    /// The players of a duel who are known to have had help.
    pub fn helped_players(&self) -> impl Iterator<Item = Player> {
        [Player::One, Player::Two].into_iter().filter(|&player| self.helped.contains(&Helped::Player(player)))
    }

    /// Each secret that was locked or dealt to be guessed, with the guesses at it.
    pub fn games(&self) -> &[Game] {
        match &self.rounds {
            Rounds::Single(game) => std::slice::from_ref(game),
            Rounds::Duel(duel) => duel.rounds(),
            _ => &[],
        }
    }

    /// The rows of the latest round.
    pub fn clues(&self) -> &[Clue] {
        match &self.rounds {
            Rounds::Typed(replies) => replies.clues(),
            Rounds::Devious(game) => game.clues(),
            Rounds::Puzzle(puzzle) => puzzle.clues(),
            Rounds::Lesson(game) => game.clues(),
            _ => self.games().last().map_or(&[], Game::clues),
        }
    }

    /// If typed replies contradict each other, the index of each row that could be the one mistake.
    pub fn suspects(&self) -> Option<&[usize]> {
        if let Rounds::Typed(replies) = &self.rounds { replies.suspects() } else { None }
    }

    /// How the latest round ended, if it has.
    pub fn round_outcome(&self) -> Option<Outcome> {
        let (status, tries) = match &self.rounds {
            Rounds::Typed(replies) => (replies.status(), replies.clues().len()),
            Rounds::Devious(game) => (game.status(), game.clues().len()),
            Rounds::Puzzle(puzzle) => (puzzle.status(), puzzle.answers().len()),
            Rounds::Lesson(game) => return game.outcome(),
            _ => (self.games().last()?.status(), self.clues().len()),
        };
        self.ending.or(outcome(status, tries))
    }

    pub fn phase(&self) -> Phase {
        match &self.rounds {
            _ if self.outcome().is_some() => Phase::Over,
            Rounds::AwaitingSecret => Phase::Setting,
            Rounds::AwaitingPuzzle => Phase::Dealing,
            Rounds::Typed(_) => Phase::Replying,
            Rounds::Single(_) if self.setup.mode == Mode::Computer => Phase::Watching,
            Rounds::Lesson(game) if game.guess_to_score().is_some() => Phase::Scoring,
            Rounds::Single(_) | Rounds::Devious(_) | Rounds::Puzzle(_) | Rounds::Lesson(_) => Phase::Guessing,
            Rounds::Duel(duel) => match (duel.stage(), self.is_paused) {
                (Stage::Setting(_), true) if !duel.rounds().is_empty() => Phase::Interval,
                (Stage::Setting(_), _) => Phase::Setting,
                (_, true) => Phase::HandOver,
                (_, false) => Phase::Guessing,
            },
        }
    }

    /// The computer's guess in this row, counted from 0, once it is known. The row may be the one to be played next.
    pub fn computer_move(&self, row: usize) -> Option<&Move> {
        self.computer_moves.get(self.clues().get(..row)?)
    }
}

fn outcome(status: Status, tries: usize) -> Option<Outcome> {
    match status {
        Status::Playing => None,
        Status::Won => Some(Outcome::Won(tries)),
        Status::Lost => Some(Outcome::Lost),
    }
}
