//! The screen of a game in any mode, and what each key does there. `view` draws it.

use std::error::Error;
use std::mem;

use super::coach::Coach;
use super::computer::Computer;
use super::keys::BoardAction;
use super::review::ReviewScreen;
use super::row_in_hand::{self, RowInHand};
use crate::engine::dice::Dice;
use crate::engine::mastermind::session::{Command, Event, Phase, Refusal};
use crate::engine::mastermind::{Mode, Session};
use crate::engine::playable::Playable;
use crate::engine::text::sentence;
use crate::profile::lifecycle::TrackedGame;
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::screen::Controls;

pub struct GameScreen {
    pub(super) game: CurrentGame<Session>,
    pub(super) row: RowInHand,
    pub(super) coach: Option<Coach>,
    pub(super) computer: Computer,
    /// Whether the next digit crosses a colour out.
    pub(super) is_crossing: bool,
    /// For hints and random secrets.
    dice: Dice,
}

/// Each game takes one seed for this after that of its deal. The games that `--seed` deals depend on that order.
fn hint_dice(cx: &mut Context) -> Dice {
    Dice::keyed(cx.seed(), "mastermind hints")
}

impl GameScreen {
    pub fn new(game: TrackedGame<Session>, cx: &mut Context) -> Self {
        let game = CurrentGame::new(game, &cx.profile);
        let (row, computer) = (RowInHand::new(game.session().setup().rules), Computer::new(game.session()));
        Self { game, row, coach: None, computer, is_crossing: false, dice: hint_dice(cx) }
    }

    pub(super) fn session(&self) -> &Session {
        self.game.session()
    }

    pub(super) fn phase(&self) -> Phase {
        self.session().phase()
    }

    pub(super) fn rows_can_be_chosen(&self) -> bool {
        let is_explained = self.session().setup().mode == Mode::Computer && !self.session().games().is_empty();
        is_explained || self.phase() == Phase::Replying
    }

    /// Takes what has come from the dialog and the solver.
    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        let setup = self.session().setup();
        if setup.again(cx.clock.today) != setup && !self.session().is_started() {
            // Midnight has passed before the first move.
            self.deal_again(cx);
        }
        if self.game.refresh(cx) {
            (self.row, self.computer) = (RowInHand::new(self.session().setup().rules), Computer::new(self.session()));
            (self.coach, self.dice) = (self.coach.take().map(|_| Coach::default()), hint_dice(cx));
        }
        self.computer.refresh(&mut self.game, cx);
        let (session, row) = (self.game.session(), self.row.code().ok());
        if let Some(coach) = self.coach.as_mut().filter(|_| session.phase() == Phase::Guessing) {
            coach.refresh(session.setup().rules, session.clues(), row, cx);
            // Until then it has told nothing, and a coach left on from the last game can still be sent away.
            if !session.clues().is_empty() || row.is_some() {
                let _ = self.apply(Command::UseCoach, cx);
            }
        }
    }

    fn deal_again(&mut self, cx: &mut Context) {
        let setup = self.session().setup().again(cx.clock.today);
        let next = if setup == self.session().setup() {
            TrackedGame::new(Session::deal(setup, cx.seed()), cx.new_game_id(), &cx.profile)
        } else {
            super::open_game(setup, cx)
        };
        self.game.replace(next);
        self.computer.autoplay = None;
    }

    fn apply(&mut self, command: Command, cx: &mut Context) -> Result<(), Refusal> {
        let events = self.game.apply(command, cx)?;
        self.show(events, cx);
        Ok(())
    }

    fn show(&mut self, events: Vec<Event>, cx: &mut Context) {
        for event in events {
            match event {
                Event::SecretLocked | Event::RowsChanged => self.row = RowInHand::new(self.session().setup().rules),
                Event::RolesSwapped => self.coach = None,
                Event::Hinted(code) => self.row.fill(code),
                Event::Helped if self.game.is_practice() => {}
                Event::Helped => cx.tell("This game now counts as helped: a win sets no best."),
            }
        }
    }

    fn perform(&mut self, action: BoardAction, cx: &mut Context) -> Result<(), Box<dyn Error>> {
        use BoardAction::*;
        use Phase::{Guessing, HandOver, Interval, Over, Replying, Setting, Watching};
        let rules = self.session().setup().rules;
        let was_crossing = mem::take(&mut self.is_crossing);
        match (self.phase(), action) {
            (_, Back | Cross) if was_crossing => {}
            (_, Digit(digit)) if was_crossing => self.apply(Command::Cross(row_in_hand::peg(rules, digit)?), cx)?,
            (_, Back) => cx.close(),
            (_, New) => self.deal_again(cx),

            (Setting | Guessing, Digit(digit)) => self.row.place(digit)?,
            (Setting | Guessing, Move(direction)) => self.row.steer(direction),
            (Setting | Guessing, Clear) => self.row.clear(),
            (Setting | Guessing, Confirm) => self.apply(Command::Enter(self.row.code()?), cx)?,
            (Setting, Repeat) => self.row.fill(rules.random_code(&mut self.dice)),
            (Guessing, Repeat) => {
                self.row.fill(self.session().clues().last().ok_or("there is no row to repeat yet")?.guess)
            }
            (Guessing, Hint) => {
                let events = self.game.apply(Command::Hint(&mut self.dice), cx)?;
                self.show(events, cx);
            }
            (Guessing, Coach) if self.coach.is_some() => self.coach = None,
            (Guessing, Coach) => {
                self.coach = Some(Default::default());
                self.apply(Command::UseCoach, cx)?;
            }
            (Over, Coach) if self.coach.take().is_some() => cx.tell("The coach will stay out of the next game."),
            (Guessing, Cross) => self.is_crossing = true,
            (HandOver | Interval, Confirm) => self.apply(Command::Proceed, cx)?,

            (Watching, Confirm) => self.computer.play_next_guess(),
            (Watching, Autoplay) => self.computer.autoplay = self.computer.autoplay.is_none().then_some(cx.clock.now),
            (_, Move(direction)) if self.rows_can_be_chosen() => {
                let (across, down) = direction.step();
                self.computer.steer(across + down, self.game.session());
            }
            (Replying, Digit(digit)) => self.computer.type_digit(digit, rules.pegs())?,
            (Replying, Clear) => _ = self.computer.typed.pop(),
            (Replying, Confirm) => self.computer.enter_reply(&mut self.game, cx)?,

            (Over, Review) if self.session().clues().is_empty() => return Err("there are no rows to review".into()),
            (Interval | Over, Review) => ReviewScreen::open(self.session(), cx),
            (Over, Copy) => self.game.copy_result(cx),
            (phase, _) => return Err(why_not(phase, action, cx).into()),
        }
        Ok(())
    }
}

fn why_not(phase: Phase, action: BoardAction, cx: &Context) -> String {
    use BoardAction::{Confirm, Copy, New, Review};
    let key = |action| cx.keymap.label(action);
    match (phase, action) {
        (Phase::Over, _) => format!("the game is over: {} deals a new one, {} reviews it", key(New), key(Review)),
        (_, Review | Copy) => "that has to wait until the game is over".into(),
        (Phase::HandOver | Phase::Interval, _) => format!("press {} to go on", key(Confirm)),
        (Phase::Setting, _) => format!("first set a secret, and lock it with {}", key(Confirm)),
        (Phase::Guessing, _) => "autoplay is for when the computer breaks your code".into(),
        (Phase::Watching, _) => format!("the computer is guessing: {} plays its next row", key(Confirm)),
        (Phase::Replying, _) => "the computer is waiting for your reply: type two digits".into(),
    }
}

impl Controls for GameScreen {
    type Action = BoardAction;

    fn act(&mut self, action: BoardAction, cx: &mut Context) {
        if let Err(refusal) = self.perform(action, cx) {
            cx.warn(sentence(refusal));
        }
    }
}
