//! One game of any mode, from its set-up to its result.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::file::File;
use super::{Mode, Replies, Settings};
use crate::engine::mastermind::duel::{Duel, Stage};
use crate::engine::mastermind::inquiry::Inquiry;
use crate::engine::mastermind::{
    Clue, Code, Game, GuessError, PegSet, Rules, RulesError, SolverError, Status, Strategy, daily,
};
use crate::engine::text::grouped;
use crate::profile::Stored;
use crate::profile::statistics::{Daily, Finished, GameId, Puzzle};

/// What is chosen before a game. Whatever the mode has no use for is at its default, so that equal games compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub mode: Mode,
    pub rules: Rules,
    pub strategy: Strategy,
    pub replies: Replies,
    pub daily: Option<Daily>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Strategy(#[from] SolverError),
    #[error("a hosted game has up to {} codes, and these rules have {}", grouped(.limit), grouped(.codes))]
    TooManyCodes { codes: usize, limit: usize },
    #[error("the daily code of {0} is not out yet")]
    Future(Date),
}

impl Setup {
    /// `rules` stand in for those of the settings, if the mode has a choice.
    pub fn new(
        settings: &Settings,
        rules: Option<Rules>,
        today: Date,
        limits: &crate::engine::Limits,
    ) -> Result<Self, SetupError> {
        let &Settings { mode, pegs, colours, repeats, blanks, .. } = settings;
        let rules = mode.fixed_rules().or(rules).map_or_else(|| Rules::chosen(pegs, colours, repeats, blanks), Ok)?;
        if rules.code_count() > limits.mastermind.game_codes {
            return Err(SetupError::TooManyCodes { codes: rules.code_count(), limit: limits.mastermind.game_codes });
        }
        let Settings { strategy, replies, .. } = if mode == Mode::Computer { *settings } else { Settings::default() };
        strategy.check(rules)?;
        let daily = (mode == Mode::Daily).then_some(Daily { date: today, late: false });
        Ok(Self { mode, rules, strategy, replies, daily })
    }

    /// The set-up of the game after this one. Only the daily game moves on, unless it is a past day's.
    pub fn again(self, today: Date) -> Self {
        Self { daily: self.daily.map(|daily| if daily.late { daily } else { Daily { date: today, ..daily } }), ..self }
    }

    /// The rules as the statistics name them, for ever: `5x8 no repeats`.
    pub fn rules_name(&self) -> String {
        let repeats = if self.rules.repeats() { "" } else { " no repeats" };
        let blanks = if self.rules.blanks() { " blanks" } else { "" };
        format!("{}x{}{repeats}{blanks}", self.rules.pegs(), self.rules.colours())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Play {
    /// The computer waits for a code to break.
    Unset,
    Game(Game),
    Inquiry(Inquiry),
    Duel(Duel),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "File", into = "File")]
pub struct Session {
    pub id: GameId,
    pub setup: Setup,
    pub play: Play,
    pub helped: bool,
    /// The player's own note of the colours that are out.
    pub crossed: PegSet,
}

impl Stored for Session {
    fn game(&self) -> Option<GameId> {
        Some(self.id)
    }
}

impl Session {
    pub fn deal(setup: Setup, id: GameId, seed: u64) -> Self {
        let play = match (setup.mode, setup.daily) {
            (_, Some(Daily { date, .. })) => Play::Game(daily::game(date)),
            (Mode::Computer, _) if setup.replies == Replies::Typed => Play::Inquiry(Inquiry::new(setup.rules)),
            (Mode::Computer, _) => Play::Unset,
            (Mode::TwoPlayer, _) => Play::Duel(Duel::new(setup.rules)),
            _ => Play::Game(Game::deal(setup.rules, seed)),
        };
        Self { id, setup, play, helped: false, crossed: PegSet::default() }
    }

    /// Locks `code` as a secret or plays it as a guess, whichever is due.
    pub fn enter(&mut self, code: Code) -> Result<(), GuessError> {
        match &mut self.play {
            Play::Unset => self.play = Play::Game(Game::new(self.setup.rules, code)?),
            Play::Game(game) => _ = game.guess(code)?,
            Play::Duel(duel) => duel.play(code)?,
            Play::Inquiry(_) => return Err(GuessError::Over),
        }
        Ok(())
    }

    /// Each secret so far, with the guesses at it.
    pub fn rounds(&self) -> &[Game] {
        match &self.play {
            Play::Unset | Play::Inquiry(_) => &[],
            Play::Game(game) => std::slice::from_ref(game),
            Play::Duel(duel) => duel.rounds(),
        }
    }

    /// The rows of the latest round.
    pub fn clues(&self) -> &[Clue] {
        match &self.play {
            Play::Inquiry(inquiry) => inquiry.clues(),
            _ => self.rounds().last().map_or(&[], Game::clues),
        }
    }

    /// The status of the latest round.
    pub fn status(&self) -> Status {
        match &self.play {
            Play::Inquiry(inquiry) => inquiry.status(),
            _ => self.rounds().last().map_or(Status::Playing, Game::status),
        }
    }

    /// Whether a move has been made. Locking a secret is one.
    pub fn is_started(&self) -> bool {
        let sets_secrets = matches!(self.setup.mode, Mode::Computer | Mode::TwoPlayer);
        !self.clues().is_empty() || (sets_secrets && !self.rounds().is_empty())
    }

    pub fn is_over(&self) -> bool {
        match &self.play {
            Play::Duel(duel) => matches!(duel.stage(), Stage::Over { .. }),
            _ => self.status() != Status::Playing,
        }
    }

    /// A game that is not over counts as lost. A duel counts once, with the guesses of its better round.
    pub fn result(&self) -> Finished {
        let won_in = match &self.play {
            Play::Inquiry(inquiry) => (inquiry.status() == Status::Won).then(|| inquiry.clues().len()),
            _ => self.rounds().iter().filter(|game| game.status() == Status::Won).map(|game| game.clues().len()).min(),
        };
        Finished {
            id: self.id,
            game: Puzzle::Mastermind,
            mode: self.setup.mode.name(),
            rules: self.setup.rules_name(),
            won_in: won_in.filter(|_| self.is_over()).map(|guesses| guesses as u32),
            par: 0,
            helped: self.helped,
            daily: self.setup.daily,
        }
    }
}
