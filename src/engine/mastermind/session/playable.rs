//! A session as the lifecycle of games and the courses see it.

use super::{Command, Event, Refusal, Rounds, Session, share};
use crate::engine::Limits;
use crate::engine::challenge::{Deal, Terms};
use crate::engine::course::Lesson;
use crate::engine::mastermind::duel::Stage;
use crate::engine::mastermind::lesson::LessonGame;
use crate::engine::mastermind::{Game, Mode, Setup, Status};
use crate::engine::playable::{Characters, Daily, Outcome, Playable};
use crate::engine::text::counted;

impl Playable for Session {
    type Command<'a> = Command<'a>;
    type Event = Event;
    type Refusal = Refusal;

    fn begin(lesson: &'static Lesson) -> Self {
        Self::of_lesson(LessonGame::new(lesson))
    }

    fn apply(&mut self, command: Command, _limits: &Limits) -> Result<Vec<Event>, Refusal> {
        self.apply_command(command)
    }

    fn daily(&self) -> Option<Daily> {
        self.setup.daily
    }

    fn lesson(&self) -> Option<&'static Lesson> {
        self.lesson_game().map(LessonGame::lesson)
    }

    fn terms(&self) -> Option<Terms> {
        self.terms
    }

    fn set_terms(&mut self, terms: Terms) {
        self.terms = self.terms.map(|_| terms);
    }

    fn shared_deal(&self) -> Option<Deal> {
        self.start().map(Deal::Mastermind)
    }

    /// Locking a secret starts a game too.
    fn is_started(&self) -> bool {
        let sets_secrets = matches!(self.setup.mode, Mode::Computer | Mode::TwoPlayer);
        match &self.rounds {
            Rounds::Puzzle(puzzle) => !puzzle.answers().is_empty() || !self.notes.is_blank() || self.is_helped(),
            Rounds::Lesson(game) => game.has_tries() || !self.notes.is_blank() || self.is_helped(),
            _ => !self.clues().is_empty() || (sets_secrets && !self.games().is_empty()) || self.ending.is_some(),
        }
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

    fn summary(&self) -> String {
        if let Some(lesson) = self.lesson() {
            return lesson.heading();
        }
        if self.setup().mode == Mode::Puzzle {
            return format!("{}, grade {}", self.title(), self.setup().grade.number());
        }
        let earlier_rounds = self.games().iter().rev().skip(1).map(|round| round.clues().len());
        let guesses = self.clues().len() + earlier_rounds.sum::<usize>();
        format!("{}, {} played", self.title(), counted(guesses, "guess", "guesses"))
    }

    fn share(&self, is_practice: bool, characters: Characters) -> String {
        share::text(self, is_practice, characters)
    }

    /// Every secret and guess in the order of play, or every clue where the player gave the replies.
    /// A daily game leaves its secret out. A puzzle has its clues, and then its answers.
    fn moves(&self) -> Vec<String> {
        let codes = |game: &Game| {
            let secret = self.setup.daily.is_none().then(|| game.secret());
            Vec::from_iter(secret.into_iter().chain(game.clues().iter().map(|clue| clue.guess)))
        };
        match &self.rounds {
            Rounds::Typed(replies) => replies.clues().iter().map(ToString::to_string).collect(),
            Rounds::Devious(game) => game.clues().iter().map(|clue| clue.guess.to_string()).collect(),
            Rounds::Puzzle(puzzle) => puzzle
                .clues()
                .iter()
                .map(ToString::to_string)
                .chain(puzzle.answers().iter().map(ToString::to_string))
                .collect(),
            Rounds::Lesson(game) => game.moves(),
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
        Self { is_paused: self.clues().is_empty() || self.round_outcome().is_some(), tip: None, ..self }
    }
}
