//! What a player can do in a game, and what comes of it.

use super::{FoundMove, Phase, Rounds, Session};
use crate::engine::dice::Dice;
use crate::engine::mastermind::duel::Stage;
use crate::engine::mastermind::typed_replies::{ReplyError, TypedReplies};
use crate::engine::mastermind::{Clue, Code, Feedback, Game, GuessError, Move, Peg, PegSet, coach};

pub enum Command<'a> {
    /// Locks a secret or plays a guess, whichever is due.
    Enter(Code),
    /// Ends a pause of a duel.
    Proceed,
    /// Crosses a colour out, or back in.
    Cross(Peg),
    /// Asks for a random code that fits every clue.
    Hint(&'a mut Dice),
    /// Notes that the player is reading the coach.
    UseCoach,
    TakeMove(FoundMove),
    /// Plays the computer's next guess at a locked secret.
    PlayComputerMove,
    /// Answers the computer's next guess.
    Reply(Feedback),
    /// Changes the reply of a row, counted from 0.
    Mend(usize, Feedback),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    SecretLocked,
    /// A row was played or mended.
    RowsChanged,
    /// A round of a duel has ended, and the other player will guess next.
    RolesSwapped,
    Hinted(Code),
    /// The one who guesses has had help for the first time.
    Helped,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that cannot be done now")]
    NotIn(Phase),
    /// The command can be given again once the search for that guess has ended.
    #[error("the computer is still choosing its guess")]
    MoveUnknown,
    #[error("no code fits")]
    NoCodeFits,
    #[error(transparent)]
    Guess(#[from] GuessError),
    #[error(transparent)]
    Reply(#[from] ReplyError),
}

impl Session {
    pub(super) fn obey(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        use Phase::{Guessing, HandOver, Interval, Replying, Setting, Watching};
        let mut events = Vec::new();
        match (self.phase(), command) {
            (phase @ (Setting | Guessing), Command::Enter(code)) => {
                self.enter(code)?;
                events.push(if phase == Setting { Event::SecretLocked } else { Event::RowsChanged });
                self.is_paused = phase == Setting || self.round_outcome().is_some();
                if self.phase() == Interval {
                    self.crossed = PegSet::default();
                    events.push(Event::RolesSwapped);
                }
            }
            (HandOver | Interval, Command::Proceed) => self.is_paused = false,
            (Guessing, Command::Cross(peg)) => self.crossed.toggle(peg),
            (Guessing, Command::Hint(dice)) => {
                let code = coach::hint(self.setup.rules, self.clues(), dice).ok_or(Refusal::NoCodeFits)?;
                events.push(Event::Hinted(code));
                events.extend(self.note_help());
            }
            (Guessing, Command::UseCoach) => events.extend(self.note_help()),
            (_, Command::TakeMove(FoundMove { clues, chosen })) => self.take_move(clues, chosen),
            (Watching, Command::PlayComputerMove) => {
                self.enter(self.next_guess()?)?;
                events.push(Event::RowsChanged);
            }
            (Replying, Command::Reply(feedback)) => {
                let guess = self.next_guess()?;
                self.typed_replies()?.reply(guess, feedback)?;
                events.push(Event::RowsChanged);
            }
            (Replying, Command::Mend(row, feedback)) => {
                self.typed_replies()?.mend(row, feedback)?;
                events.push(Event::RowsChanged);
            }
            (phase, _) => return Err(Refusal::NotIn(phase)),
        }
        Ok(events)
    }

    pub(super) fn enter(&mut self, code: Code) -> Result<(), GuessError> {
        match &mut self.rounds {
            Rounds::AwaitingSecret => self.rounds = Rounds::Single(Game::new(self.setup.rules, code)?),
            Rounds::Single(game) => _ = game.guess(code)?,
            Rounds::Duel(duel) => duel.play(code)?,
            Rounds::Typed(_) => return Err(GuessError::Over),
        }
        Ok(())
    }

    fn typed_replies(&mut self) -> Result<&mut TypedReplies, ReplyError> {
        if let Rounds::Typed(replies) = &mut self.rounds { Ok(replies) } else { Err(ReplyError::NotAsked) }
    }

    fn next_guess(&self) -> Result<Code, Refusal> {
        match self.computer_move(self.clues().len()) {
            _ if self.suspects().is_some() => Err(Refusal::NoCodeFits),
            chosen => chosen.map(Move::guess).ok_or(Refusal::MoveUnknown),
        }
    }

    /// Moves for rows that have since been mended are dropped, or endless mending would pile them up.
    fn take_move(&mut self, clues: Vec<Clue>, chosen: Move) {
        let played = self.clues().to_vec();
        self.computer_moves.retain(|before, _| played.starts_with(before));
        self.computer_moves.insert(clues, chosen);
    }

    fn note_help(&mut self) -> Option<Event> {
        let guesser = match &self.rounds {
            Rounds::Duel(duel) if let Stage::Breaking(player) = duel.stage() => Some(player),
            _ => None,
        };
        (!self.helped.contains(&guesser)).then(|| {
            self.helped.push(guesser);
            Event::Helped
        })
    }
}
