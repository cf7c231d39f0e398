//! What a player can do in a game, and what comes of it.

use super::{Helped, Phase, Rounds, SearchResult, Session};
use crate::engine::dice::Dice;
use crate::engine::mastermind::coach::{self, Objection};
use crate::engine::mastermind::duel::{Names, Stage};
use crate::engine::mastermind::lesson::{LessonGame, TryError};
use crate::engine::mastermind::notes::Mark;
use crate::engine::mastermind::tip::TipEffect;
use crate::engine::mastermind::typed_replies::{ReplyError, TypedReplies};
use crate::engine::mastermind::{Code, Feedback, Game, GuessError, Mode, Move, Notes};
use crate::engine::tip::Rung;

pub enum Command<'a> {
    /// Locks a secret, plays a guess, or answers a puzzle or a lesson, whichever is due.
    Enter(Code),
    /// Ends a pause of a duel.
    Proceed,
    /// Names the players of a duel.
    Name(Names),
    Mark(Mark),
    /// Reads the tip on show one rung further.
    ClimbTip,
    PutTipAway,
    /// Asks for a random code that fits every clue.
    Hint(&'a mut Dice),
    /// Notes that the player is reading the coach.
    UseCoach,
    Take(SearchResult),
    /// Plays the computer's next guess at a locked secret.
    PlayComputerMove,
    /// Answers the computer's next guess, or a lesson's.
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
    /// A hint or a tip offers this code as the next guess.
    Suggested(Code),
    /// A tip offers this reply to a lesson's guess.
    SuggestedReply(Feedback),
    /// A try at a lesson was wrong, and the lesson's verdict says why.
    WrongTry,
    /// An answer to a puzzle does not fit one of its rows.
    WrongAnswer(Code, Objection),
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
    /// The next tip takes a search.
    #[error("that tip has been read to its end")]
    NoMoreRungs,
    #[error("that would give the puzzle away")]
    WouldGiveAway,
    #[error("in a lesson, the help comes as tips")]
    OnlyTips,
    #[error("the code is in view, so there is nothing to note")]
    NothingToNote,
    #[error("that answer was tried before")]
    TriedBefore,
    #[error("no code fits")]
    NoCodeFits,
    #[error(transparent)]
    Guess(#[from] GuessError),
    #[error(transparent)]
    Reply(#[from] ReplyError),
    #[error(transparent)]
    Lesson(#[from] TryError),
}

impl Session {
    pub(super) fn apply_command(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        use Phase::{Guessing, HandOver, Interval, Replying, Scoring, Setting, Watching};
        let mut events = Vec::new();
        let is_lesson = self.setup.mode == Mode::Lesson;
        match (self.phase(), command) {
            (Guessing, Command::Enter(code)) if is_lesson => events.push(self.try_lesson(|game| game.enter(code))?),
            (Scoring, Command::Reply(feedback)) => events.push(self.try_lesson(|game| game.reply(feedback))?),
            (Guessing, Command::Enter(code)) if self.answers().contains(&code) => return Err(Refusal::TriedBefore),
            (phase @ (Setting | Guessing), Command::Enter(code)) => {
                self.enter(code)?;
                self.tip = None;
                events.push(match coach::objection(self.clues(), code) {
                    _ if phase == Setting => Event::SecretLocked,
                    Some(objection) if self.setup.mode == Mode::Puzzle => Event::WrongAnswer(code, objection),
                    _ => Event::RowsChanged,
                });
                self.is_paused = phase == Setting || self.round_outcome().is_some();
                if self.phase() == Interval {
                    self.notes = Notes::new(self.setup.rules);
                    events.push(Event::RolesSwapped);
                }
            }
            (HandOver | Interval, Command::Proceed) => self.is_paused = false,
            (Setting | HandOver | Guessing | Interval, Command::Name(names)) => self.names = names,
            (Guessing, Command::Mark(mark)) => {
                self.check_notes()?;
                self.notes.mark(mark);
                self.tip = None;
            }
            (Guessing | Scoring, Command::ClimbTip) => events.extend(self.climb_tip()?),
            (_, Command::PutTipAway) => self.tip = None,
            (Guessing, Command::Hint(_) | Command::UseCoach) if self.setup.mode == Mode::Puzzle => {
                return Err(Refusal::WouldGiveAway);
            }
            (Guessing | Scoring, Command::Hint(_) | Command::UseCoach) if is_lesson => return Err(Refusal::OnlyTips),
            (Guessing, Command::Hint(dice)) => {
                let code = coach::hint(self.setup.rules, self.clues(), dice).ok_or(Refusal::NoCodeFits)?;
                events.push(Event::Suggested(code));
                events.extend(self.note_help());
            }
            (Guessing, Command::UseCoach) => events.extend(self.note_help()),
            (_, Command::Take(found)) => {
                // Before a game's first row a tip knows no more than the rules do.
                if self.take(found) && (is_lesson || !self.clues().is_empty()) {
                    events.extend(self.note_help());
                }
            }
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
            Rounds::Devious(game) => game.guess(code)?,
            Rounds::Puzzle(puzzle) => puzzle.answer(code)?,
            Rounds::Typed(_) | Rounds::AwaitingPuzzle | Rounds::Lesson(_) => return Err(GuessError::Over),
        }
        Ok(())
    }

    /// Whether the notes are of any use in this game.
    pub fn check_notes(&self) -> Result<(), Refusal> {
        self.lesson_game().and_then(|game| game.goal().code_in_view()).map_or(Ok(()), |_| Err(Refusal::NothingToNote))
    }

    /// `judge` makes a try, and says whether it stays on the board.
    fn try_lesson(&mut self, judge: impl FnOnce(&mut LessonGame) -> Result<bool, TryError>) -> Result<Event, TryError> {
        let Rounds::Lesson(game) = &mut self.rounds else { return Err(TryError::NotAsked) };
        let stays = judge(game)?;
        self.tip = None;
        Ok(if stays { Event::RowsChanged } else { Event::WrongTry })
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

    fn climb_tip(&mut self) -> Result<Option<Event>, Refusal> {
        let (tip, rung) = self.tip.as_mut().ok_or(Refusal::NoMoreRungs)?;
        *rung = rung.next().ok_or(Refusal::NoMoreRungs)?;
        match &tip.effect {
            _ if *rung < Rung::What => {}
            TipEffect::Learn(facts) => self.notes.learn(facts),
            TipEffect::Mend(marks) => {
                for &mark in marks {
                    self.notes.mark(mark);
                }
            }
            TipEffect::Suggest(code) => return Ok(Some(Event::Suggested(*code))),
            TipEffect::SuggestReply(reply) => return Ok(Some(Event::SuggestedReply(*reply))),
        }
        Ok(None)
    }

    fn note_help(&mut self) -> Option<Event> {
        let guesser = match &self.rounds {
            Rounds::Duel(duel) if let Stage::Breaking(player) = duel.stage() => Helped::Player(player),
            _ => Helped::Someone,
        };
        (!self.helped.contains(&guesser)).then(|| {
            self.helped.push(guesser);
            Event::Helped
        })
    }
}
