//! What each key does in each phase of a game.

use std::error::Error;
use std::mem;

use super::keys::BoardAction::{self, *};
use super::notes_grid::GridCursor;
use super::review::{Retry, ReviewScreen};
use super::row_in_hand::{self, RowError};
use super::screen::GameScreen;
use super::tips::Walkthrough;
use crate::engine::mastermind::session::{Command, Phase};
use crate::engine::mastermind::{self, CodeError, Mode};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::pending;
use crate::ui::screen::Controls;

/// An error is why the key did nothing.
type Acted = Result<(), Box<dyn Error>>;

impl Controls for GameScreen {
    type Action = BoardAction;

    fn act(&mut self, action: BoardAction, cx: &mut Context) {
        self.state.broken_row = None;
        if let Err(refusal) = self.perform(action, cx) {
            cx.warn(sentence(refusal));
        }
    }

    fn help_for(&self, action: BoardAction, usual: &'static str) -> Option<&'static str> {
        match self.session().lesson_game() {
            Some(game) => action.help_in_lesson(game.goal(), usual),
            None => action.help_in(self.session().setup(), usual),
        }
    }
}

impl GameScreen {
    fn perform(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        let (rules, was_crossing) = (self.session().setup().rules, mem::take(&mut self.state.is_crossing));
        match (self.phase(), action) {
            (_, Back | Cross) if was_crossing => {}
            (_, Digit(digit)) if was_crossing => {
                self.apply(Command::Mark(mastermind::Mark::ToggleEverywhere(row_in_hand::peg(rules, digit)?)), cx)?;
            }
            (_, Back) if self.state.notes_cursor.take().is_some() || self.state.walkthrough.take().is_some() => {}
            (_, Back) if self.session().tip().is_some() => self.apply(Command::PutTipAway, cx)?,
            (_, Back) => cx.close(),
            (_, New) => self.deal_again(cx),
            (phase, Players) if self.mode() == Mode::TwoPlayer && phase != Phase::Over => {
                self.state.naming.begin(self.game.session().names(), cx);
            }
            (_, Move(direction)) if self.rows_can_be_chosen() => {
                let (across, down) = direction.step();
                self.state.computer.steer(across + down, self.game.session());
                self.state.reply.digits.clear();
            }
            (Phase::Setting, _) => self.while_setting(action, cx)?,
            (Phase::Guessing | Phase::Scoring, Tip) => {
                let events = self.state.tips.climb(&mut self.game, cx)?;
                self.show(events, cx);
            }
            (Phase::Guessing | Phase::Scoring, Notes | Cross | Mark)
                if let Err(refusal) = self.session().check_notes() =>
            {
                return Err(refusal.into());
            }
            (Phase::Guessing, _) => self.while_guessing(action, cx)?,
            (Phase::Watching, _) => self.while_watching(action, cx)?,
            (Phase::Replying | Phase::Scoring, _) => self.edit_reply(action, cx)?,
            (Phase::HandOver | Phase::Interval, Confirm) => self.apply(Command::Proceed, cx)?,
            (Phase::Interval, Review) => self.open_review(cx)?,
            (Phase::Over, _) => self.when_over(action, cx)?,
            _ => return self.refuse(action, cx),
        }
        Ok(())
    }

    fn while_setting(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        match action {
            Repeat => self.state.row.fill(self.session().setup().rules.random_code(&mut self.state.dice)),
            Peek if self.mode() == Mode::TwoPlayer => self.state.is_peeking ^= true,
            // The usual refusal names the colour, and the other player may be looking.
            Confirm
                if self.hides_typed_secret()
                    && matches!(self.state.row.code(), Err(RowError::Code(CodeError::Repeat { .. }))) =>
            {
                return Err(RowError::NoRepeats.into());
            }
            _ => self.edit_row(action, cx)?,
        }
        Ok(())
    }

    fn while_guessing(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        match (action, self.state.notes_cursor) {
            (Cross, _) => self.state.is_crossing = true,
            (Notes, None) => self.state.notes_cursor = Some(GridCursor::at_slot(self.state.row.cursor)),
            (Notes, Some(_)) => self.state.notes_cursor = None,
            (Digit(_) | Move(_) | Mark | Confirm | Clear, Some(cursor)) => self.edit_notes(action, cursor, cx)?,
            (Hint, _) => {
                let events = self.game.apply(Command::Hint(&mut self.state.dice), cx)?;
                self.show(events, cx);
            }
            (Coach, _) if self.coach.take().is_some() => {}
            (Coach, _) => {
                self.apply(Command::UseCoach, cx)?;
                self.apply(Command::PutTipAway, cx)?;
                self.coach = Some(Default::default());
            }
            (Repeat, _) => {
                let last =
                    self.session().answers().last().copied().or(self.session().clues().last().map(|clue| clue.guess));
                self.state.row.fill(last.ok_or("there is no row to repeat yet")?);
            }
            _ => self.edit_row(action, cx)?,
        }
        Ok(())
    }

    fn edit_row(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        let row = &mut self.state.row;
        match action {
            Digit(digit) => row.place(digit)?,
            Move(direction) => row.steer(direction),
            Clear => row.clear(),
            Fill => row.spread()?,
            Confirm => {
                let code = row.code()?;
                // If the code is refused, typing starts again from the left.
                row.cursor = 0;
                self.apply(Command::Enter(code), cx)?;
            }
            _ => return self.refuse(action, cx),
        }
        Ok(())
    }

    fn edit_notes(&mut self, action: BoardAction, mut cursor: GridCursor, cx: &mut Context) -> Acted {
        let rules = self.session().setup().rules;
        let (before_keeping, open) = (cursor.before_keeping.take(), self.session().notes().open()[cursor.slot]);
        let mark = match action {
            Move(direction) => {
                cursor.steer(direction, rules);
                self.state.notes_cursor = Some(cursor);
                return Ok(());
            }
            Digit(digit) => mastermind::Mark::Toggle(cursor.slot, row_in_hand::peg(rules, digit)?),
            Confirm if let Some(before) = before_keeping => mastermind::Mark::Keep(cursor.slot, before),
            Confirm => {
                cursor.before_keeping = Some(open);
                mastermind::Mark::Keep(cursor.slot, [cursor.peg(rules)].into_iter().collect())
            }
            Clear => mastermind::Mark::Keep(cursor.slot, rules.palette()),
            _ => mastermind::Mark::Toggle(cursor.slot, cursor.peg(rules)),
        };
        self.state.notes_cursor = Some(cursor);
        Ok(self.apply(Command::Mark(mark), cx)?)
    }

    fn while_watching(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        let computer = &mut self.state.computer;
        match action {
            Confirm => computer.play_next_guess(),
            Autoplay => computer.autoplay = computer.autoplay.is_none().then_some(cx.clock.now),
            _ => return self.refuse(action, cx),
        }
        Ok(())
    }

    fn edit_reply(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        match action {
            Digit(digit) => self.state.reply.type_digit(digit)?,
            Clear => _ = self.state.reply.digits.pop(),
            Confirm => {
                let reply = self.state.reply.take()?;
                match self.phase() {
                    Phase::Scoring => self.apply(Command::Reply(reply), cx)?,
                    _ => self.state.computer.enter_reply(reply, &mut self.game, cx)?,
                }
            }
            _ => return self.refuse(action, cx),
        }
        Ok(())
    }

    fn when_over(&mut self, action: BoardAction, cx: &mut Context) -> Acted {
        let (has_solution, is_lesson) = (self.is_to_be_solved(), self.mode() == Mode::Lesson);
        match (action, &mut self.state.walkthrough) {
            (Move(direction), Some(walkthrough)) => walkthrough.go(direction.step().0 + direction.step().1)?,
            (Confirm | Mark | Tip, Some(walkthrough)) => walkthrough.go(1)?,
            (Review, Some(_)) => self.state.walkthrough = None,
            (Review, None) if has_solution => self.state.walkthrough = Some(Walkthrough::new(self.game.session(), cx)),
            (Confirm, None) if is_lesson && self.game.session().outcome() == Some(Outcome::Lost) => self.deal_again(cx),
            (Confirm, None) if is_lesson => self.game.go_to_next_lesson(cx),
            _ if is_lesson => return self.refuse(action, cx),
            (Review, None) => self.open_review(cx)?,
            (Coach, _) if self.coach.take().is_some() => cx.tell("The coach will stay out of the next game."),
            (Copy, _) => self.game.copy_result(cx),
            _ => return self.refuse(action, cx),
        }
        Ok(())
    }

    fn open_review(&mut self, cx: &mut Context) -> Acted {
        let rounds = Some(self.session().played_rounds()).filter(|rounds| !rounds.is_empty());
        // A retry of a retry takes this screen's place, so that screens do not pile up.
        let retry = if self.retried.is_some() {
            let (reply, choice) = pending::channel();
            self.retry_choice = choice;
            Retry::Answer(reply)
        } else {
            Retry::Open(|session, cx| {
                let screen = Self::retrying(session, cx);
                cx.open(screen);
            })
        };
        ReviewScreen::open(self.session().setup().rules, rounds.ok_or("there are no rows to review")?, retry, cx);
        Ok(())
    }

    fn refuse(&self, action: BoardAction, cx: &Context) -> Acted {
        let [confirm, new, review, notes] = [Confirm, New, Review, Notes].map(|action| cx.keymap.label(action));
        Err(match (self.phase(), action) {
            (Phase::Over, _) if self.mode() == Mode::Lesson => {
                format!("this try is over: {confirm} goes on, {new} starts the lesson again")
            }
            (Phase::Scoring, _) => "type the reply as two digits: blacks, then whites".into(),
            (_, Review | Copy) if self.mode() == Mode::Lesson && (action == Copy || !self.is_to_be_solved()) => {
                "that is for games, and this is a lesson".into()
            }
            (Phase::Over, _) => format!("the game is over: {new} deals a new one, {review} reviews it"),
            (Phase::Dealing, _) => "the puzzle is still being made".into(),
            (_, Review | Copy) => "that has to wait until the game is over".into(),
            (Phase::HandOver | Phase::Interval, _) => format!("press {confirm} to go on"),
            (_, Peek | Players) => "that is for setting a secret in a game of two players".into(),
            (Phase::Setting, _) => format!("first set a secret, and lock it with {confirm}"),
            (Phase::Guessing, Mark) => format!("that marks your notes, and {notes} leads into them"),
            (Phase::Guessing, _) => "autoplay is for when the computer breaks your code".into(),
            (Phase::Watching, _) => format!("the computer is guessing: {confirm} plays its next row"),
            (Phase::Replying, _) => "the computer is waiting for your reply: type two digits".into(),
        }
        .into())
    }
}
