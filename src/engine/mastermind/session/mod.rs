//! One game of any mode, from its set-up to its result.

mod commands;
mod replay;
mod share;

use std::collections::HashMap;

pub use self::commands::{Command, Event, Refusal};
use super::duel::{Duel, Player, Stage};
use super::typed_replies::TypedReplies;
use super::{Clue, Game, Mode, Move, PegSet, Replies, Setup, Solver, SolverError, Status, daily};
use crate::engine::playable::{Characters, Daily, Outcome, Playable};
use crate::engine::{Control, Limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    setup: Setup,
    rounds: Rounds,
    /// Who has had help: a player of a duel, or `None` where there is one player or it is not known which.
    helped: Vec<Option<Player>>,
    /// The player's own note of the colours that are out.
    crossed: PegSet,
    /// Whether a duel waits for a key before its next stage shows.
    is_paused: bool,
    /// The computer's guesses by the clues before them.
    computer_moves: HashMap<Vec<Clue>, Move>,
    /// How a daily game ended that has come back, which its rows may not tell.
    ending: Option<Outcome>,
}

/// The secrets and the rows of each kind of game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rounds {
    /// The computer waits for a code to break.
    AwaitingSecret,
    Single(Game),
    Typed(TypedReplies),
    Duel(Duel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Setting,
    /// A duel waits for the keyboard to change hands.
    HandOver,
    Guessing,
    /// The computer guesses at a locked secret.
    Watching,
    /// The computer guesses, and the player replies.
    Replying,
    /// The first round of a duel has ended.
    Interval,
    Over,
}

/// The search for one of the computer's guesses. It can be long, so a front end runs it apart from the session.
pub struct MoveSearch {
    setup: Setup,
    clues: Vec<Clue>,
}

/// The computer's guess after some clues, for [`Command::TakeMove`].
pub struct FoundMove {
    clues: Vec<Clue>,
    chosen: Move,
}

impl MoveSearch {
    pub fn run(self, control: &Control) -> Result<FoundMove, SolverError> {
        let chosen = Solver::new(self.setup.rules, self.setup.strategy)?.next(&self.clues, control)?;
        Ok(FoundMove { clues: self.clues, chosen })
    }
}

impl Session {
    pub fn deal(setup: Setup, seed: u64) -> Self {
        let rounds = match (setup.mode, setup.daily) {
            (_, Some(Daily { date, .. })) => Rounds::Single(daily::game(date)),
            (Mode::Computer, _) if setup.replies == Replies::Typed => Rounds::Typed(TypedReplies::new(setup.rules)),
            (Mode::Computer, _) => Rounds::AwaitingSecret,
            (Mode::TwoPlayer, _) => Rounds::Duel(Duel::new(setup.rules)),
            _ => Rounds::Single(Game::deal(setup.rules, seed)),
        };
        let (helped, crossed, computer_moves) = Default::default();
        Self { setup, rounds, helped, crossed, is_paused: true, computer_moves, ending: None }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn rounds(&self) -> &Rounds {
        &self.rounds
    }

    pub fn crossed(&self) -> PegSet {
        self.crossed
    }

    /// The players of a duel who are known to have had help.
    pub fn helped_players(&self) -> impl Iterator<Item = Player> {
        self.helped.iter().flatten().copied()
    }

    /// Each secret so far, with the guesses at it.
    pub fn games(&self) -> &[Game] {
        match &self.rounds {
            Rounds::AwaitingSecret | Rounds::Typed(_) => &[],
            Rounds::Single(game) => std::slice::from_ref(game),
            Rounds::Duel(duel) => duel.rounds(),
        }
    }

    /// The rows of the latest round.
    pub fn clues(&self) -> &[Clue] {
        match &self.rounds {
            Rounds::Typed(replies) => replies.clues(),
            _ => self.games().last().map_or(&[], Game::clues),
        }
    }

    /// If typed replies contradict each other, the index of each row that could be the one mistake.
    pub fn suspects(&self) -> Option<&[usize]> {
        if let Rounds::Typed(replies) = &self.rounds { replies.suspects() } else { None }
    }

    /// How the latest round ended, if it has.
    pub fn round_outcome(&self) -> Option<Outcome> {
        let status = match &self.rounds {
            Rounds::Typed(replies) => replies.status(),
            _ => self.games().last()?.status(),
        };
        self.ending.or(outcome(status, self.clues()))
    }

    pub fn phase(&self) -> Phase {
        match &self.rounds {
            _ if self.outcome().is_some() => Phase::Over,
            Rounds::AwaitingSecret => Phase::Setting,
            Rounds::Typed(_) => Phase::Replying,
            Rounds::Single(_) if self.setup.mode == Mode::Computer => Phase::Watching,
            Rounds::Single(_) => Phase::Guessing,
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

    /// The search for [`Self::computer_move`], if the computer has a guess in that row and it is not known yet.
    pub fn search_for(&self, row: usize) -> Option<MoveSearch> {
        let is_next = matches!(self.phase(), Phase::Watching | Phase::Replying) && row == self.clues().len();
        let is_played = self.setup.mode == Mode::Computer && row < self.clues().len();
        let is_needed = (is_next || is_played) && self.suspects().is_none() && self.computer_move(row).is_none();
        is_needed.then(|| MoveSearch { setup: self.setup, clues: self.clues()[..row].to_vec() })
    }
}

fn outcome(status: Status, clues: &[Clue]) -> Option<Outcome> {
    match status {
        Status::Playing => None,
        Status::Won => Some(Outcome::Won(clues.len())),
        Status::Lost => Some(Outcome::Lost),
    }
}

impl Playable for Session {
    type Command<'a> = Command<'a>;
    type Event = Event;
    type Refusal = Refusal;

    fn apply(&mut self, command: Command, _limits: &Limits) -> Result<Vec<Event>, Refusal> {
        self.obey(command)
    }

    fn daily(&self) -> Option<Daily> {
        self.setup.daily
    }

    /// Locking a secret starts a game too.
    fn is_started(&self) -> bool {
        let sets_secrets = matches!(self.setup.mode, Mode::Computer | Mode::TwoPlayer);
        !self.clues().is_empty() || (sets_secrets && !self.games().is_empty()) || self.ending.is_some()
    }

    fn is_helped(&self) -> bool {
        !self.helped.is_empty()
    }

    /// A duel has the outcome of its better round.
    fn outcome(&self) -> Option<Outcome> {
        let Rounds::Duel(duel) = &self.rounds else { return self.round_outcome() };
        let wins = duel.rounds().iter().filter(|game| game.status() == Status::Won);
        let best = wins.map(|game| game.clues().len()).min().map_or(Outcome::Lost, Outcome::Won);
        matches!(duel.stage(), Stage::Over { .. }).then_some(best)
    }

    fn share(&self, is_practice: bool, characters: Characters) -> String {
        share::text(self, is_practice, characters)
    }

    /// Every secret and guess in the order of play, or every clue where the player gave the replies.
    /// A daily game leaves its secret out.
    fn moves(&self) -> Vec<String> {
        let codes = |game: &Game| {
            let secret = self.setup.daily.is_none().then(|| game.secret());
            Vec::from_iter(secret.into_iter().chain(game.clues().iter().map(|clue| clue.guess)))
        };
        match &self.rounds {
            Rounds::Typed(replies) => replies.clues().iter().map(ToString::to_string).collect(),
            _ => self.games().iter().flat_map(codes).map(|code| code.to_string()).collect(),
        }
    }

    fn ended(daily: Daily, moves: &[&str], is_helped: bool, outcome: Outcome) -> Self {
        let setup = Setup::daily(daily);
        let replayed =
            Self::replay(setup, moves).ok().filter(|game| game.outcome().unwrap_or(Outcome::Lost) == outcome);
        let session = replayed.unwrap_or_else(|| Self::deal(setup, 0));
        Self { ending: Some(outcome), ..session.with_help(is_helped, &[]) }
    }

    fn resumed(self) -> Self {
        Self { is_paused: self.clues().is_empty() || self.round_outcome().is_some(), ..self }
    }
}
