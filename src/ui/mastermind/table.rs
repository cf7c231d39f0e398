//! The screen of a game in any mode: its state, and what each key does to it. `view` draws it.

use std::mem;

use super::breaker::Breaker;
use super::coach::Coach;
use super::draft::{self, Draft};
use super::keys::Act;
use super::review::Review;
use super::{Refusal, sentence, share};
use crate::engine::dice::Dice;
use crate::engine::mastermind::duel::Stage;
use crate::engine::mastermind::{PegSet, Status, coach};
use crate::profile::mastermind::{Mode, Play, Session};
use crate::profile::statistics::Puzzle;
use crate::ui::dialogs::confirm;
use crate::ui::pending::Pending;
use crate::ui::screen::Controls;
use crate::ui::theme::Glyphs;
use crate::ui::{Context, Effect};

#[derive(Clone, Copy, PartialEq, Eq)]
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

pub struct Table {
    pub(super) session: Session,
    pub(super) draft: Draft,
    pub(super) coach: Option<Coach>,
    pub(super) breaker: Breaker,
    /// Whether the next digit crosses a colour out.
    pub(super) is_crossing: bool,
    /// Whether a duel waits for a key before its next stage shows.
    is_paused: bool,
    /// Whether this day's code had been played before.
    is_replay: bool,
    /// For hints and random secrets.
    dice: Dice,
    question: Option<Pending<()>>,
    /// The game that is to replace this one, unless the question is answered with no.
    successor: Option<Session>,
}

impl Table {
    pub fn new(session: Session, cx: &mut Context) -> Self {
        let mut breaker = Breaker::default();
        if let Play::Inquiry(inquiry) = &session.play {
            breaker.point_at_trouble(inquiry);
        }
        let played_before =
            session.setup.daily.and_then(|daily| cx.profile.statistics().day(Puzzle::Mastermind, daily.date));
        Self {
            is_replay: played_before.is_some(),
            is_paused: session.clues().is_empty() || session.status() != Status::Playing,
            draft: Draft::new(session.setup.rules),
            coach: None,
            breaker,
            is_crossing: false,
            dice: Dice::keyed(cx.seed(), "mastermind hints"),
            question: None,
            successor: None,
            session,
        }
    }

    /// Asks, as soon as the screen is open, whether to deal this game instead.
    pub fn challenged_by(self, successor: Session) -> Self {
        Self { successor: Some(successor), ..self }
    }

    pub(super) fn phase(&self) -> Phase {
        match &self.session.play {
            _ if self.session.is_over() => Phase::Over,
            Play::Unset => Phase::Setting,
            Play::Inquiry(_) => Phase::Replying,
            Play::Game(_) if self.session.setup.mode == Mode::Computer => Phase::Watching,
            Play::Game(_) => Phase::Guessing,
            Play::Duel(duel) => match (duel.stage(), self.is_paused) {
                (Stage::Setting(_), true) if !duel.rounds().is_empty() => Phase::Interval,
                (Stage::Setting(_), _) => Phase::Setting,
                (_, true) => Phase::HandOver,
                (_, false) => Phase::Guessing,
            },
        }
    }

    /// Puts the successor on the table. If that abandons this game, the player is asked first.
    fn settle_succession(&mut self, cx: &mut Context) {
        let Some(successor) = self.successor.take() else { return };
        if !self.session.is_started() || self.session.is_over() {
            return self.replace(successor, cx);
        }
        if self.question.is_none() {
            let consequence = "The game in progress will count as a loss.";
            self.question = Some(confirm::ask("Deal a new game?", consequence, "deal", cx));
            self.breaker.autoplay = None;
        }
        if Pending::settle(&mut self.question).is_some() {
            self.count(cx);
            self.replace(successor, cx);
        } else if self.question.is_some() {
            self.successor = Some(successor);
        }
    }

    fn replace(&mut self, successor: Session, cx: &mut Context) {
        let coach = self.coach.take().map(|_| Coach::default());
        *self = Self { coach, ..Self::new(successor, cx) };
    }

    /// Takes what has come from the dialog and the solver.
    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        self.settle_succession(cx);
        let setup = self.session.setup.again(cx.clock.today);
        if setup != self.session.setup && !self.session.is_started() {
            // Midnight has passed before the first move.
            self.replace(super::deal(setup, cx), cx);
        }
        if setup.mode == Mode::Computer {
            while self.breaker.advance(&mut self.session, cx) {
                self.keep(cx);
            }
            self.breaker.think(&self.session, cx);
        }
        let is_guessing = self.phase() == Phase::Guessing;
        if let Some(coach) = self.coach.as_mut().filter(|_| is_guessing) {
            coach.refresh(setup.rules, self.session.clues(), self.draft.code().ok(), cx);
            // Until then it has told nothing, and a coach left on from the last game can still be sent away.
            if !self.session.clues().is_empty() || self.draft.code().is_ok() {
                self.mark_helped(cx);
            }
        }
    }

    /// Saves the game after a change, or counts it if that change ended it.
    fn keep(&mut self, cx: &mut Context) {
        if self.session.is_over() {
            self.count(cx);
            if self.session.setup.daily.is_some() {
                cx.request(Effect::PrintOnExit(share::grid(&self.session, self.is_replay, share::ASCII_MARKS)));
            }
        } else if self.session.is_started() {
            cx.save(self.session.setup.slot(), self.session.clone());
        }
    }

    fn count(&self, cx: &mut Context) {
        cx.record(self.session.result());
        cx.forget(self.session.setup.slot(), self.session.id);
    }

    fn mark_helped(&mut self, cx: &mut Context) {
        if !mem::replace(&mut self.session.helped, true) {
            cx.tell("This game now counts as helped: a win sets no best.");
            self.keep(cx);
        }
    }

    fn perform(&mut self, action: Act, cx: &mut Context) -> Result<(), Refusal> {
        use Phase::{Guessing, HandOver, Interval, Over, Replying, Setting, Watching};
        let rules = self.session.setup.rules;
        let was_crossing = mem::take(&mut self.is_crossing);
        match (self.phase(), action) {
            (_, Act::Back | Act::Cross) if was_crossing => {}
            (_, Act::Digit(digit)) if was_crossing => {
                self.session.crossed.toggle(draft::peg(rules, digit)?);
                self.keep(cx);
            }
            (_, Act::Back) => cx.close(),
            (_, Act::New) => self.successor = Some(super::deal(self.session.setup.again(cx.clock.today), cx)),

            (Setting | Guessing, Act::Digit(digit)) => self.draft.place(digit)?,
            (Setting | Guessing, Act::Move(direction)) => self.draft.steer(direction),
            (Setting | Guessing, Act::Clear) => self.draft.clear(),
            (Setting | Guessing, Act::Confirm) => self.play_draft(cx)?,
            (Setting, Act::Repeat) => self.draft.fill(rules.random_code(&mut self.dice)),
            (Guessing, Act::Repeat) => {
                self.draft.fill(self.session.clues().last().ok_or("there is no row to repeat yet")?.guess)
            }
            (Guessing, Act::Hint) => {
                self.draft.fill(coach::hint(rules, self.session.clues(), &mut self.dice).ok_or("no code fits")?);
                self.mark_helped(cx);
            }
            (Guessing, Act::Coach) if self.coach.is_some() => self.coach = None,
            (Guessing, Act::Coach) => {
                self.coach = Some(Coach::default());
                self.mark_helped(cx);
            }
            (Over, Act::Coach) if self.coach.take().is_some() => cx.tell("The coach will stay out of the next game."),
            (Guessing, Act::Cross) => self.is_crossing = true,
            (HandOver | Interval, Act::Confirm) => self.is_paused = false,

            (Watching, Act::Confirm) => self.breaker.step(),
            (Watching, Act::Autoplay) => {
                self.breaker.autoplay = self.breaker.autoplay.is_none().then_some(cx.clock.now)
            }
            (_, Act::Move(direction)) if self.rows_can_be_chosen() => {
                let (across, down) = direction.step();
                self.breaker.steer(across + down, &self.session);
            }
            (Replying, Act::Digit(digit)) => self.breaker.type_digit(digit, rules.pegs())?,
            (Replying, Act::Clear) => _ = self.breaker.typed.pop(),
            (Replying, Act::Confirm) => self.play_reply(cx)?,

            (Interval | Over, Act::Review) => Review::open(&self.session, cx),
            (Over, Act::Copy) => self.copy(cx),
            (phase, _) => return Err(why_not(phase, action, cx).into()),
        }
        Ok(())
    }

    pub(super) fn rows_can_be_chosen(&self) -> bool {
        let is_explained = self.session.setup.mode == Mode::Computer && matches!(self.session.play, Play::Game(_));
        is_explained || self.phase() == Phase::Replying
    }

    fn play_draft(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        let was_setting = self.phase() == Phase::Setting;
        self.session.enter(self.draft.code()?)?;
        self.draft = Draft::new(self.session.setup.rules);
        self.is_paused = was_setting || self.session.status() != Status::Playing;
        if self.phase() == Phase::Interval {
            (self.session.crossed, self.coach) = (PegSet::default(), None);
        }
        self.keep(cx);
        Ok(())
    }

    fn play_reply(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        if let Play::Inquiry(inquiry) = &mut self.session.play
            && self.breaker.enter_reply(inquiry)?
        {
            self.keep(cx);
        }
        Ok(())
    }

    fn copy(&self, cx: &mut Context) {
        let marks = if cx.theme.glyphs == Glyphs::Unicode { share::ROUND_MARKS } else { share::ASCII_MARKS };
        cx.request(Effect::Copy(share::grid(&self.session, self.is_replay, marks)));
        cx.tell("Copied, if your terminal allows it.");
    }
}

fn why_not(phase: Phase, action: Act, cx: &Context) -> String {
    let key = |action| cx.keymap.label(action);
    match (phase, action) {
        (Phase::Over, _) => {
            format!("the game is over: {} deals a new one, {} reviews it", key(Act::New), key(Act::Review))
        }
        (_, Act::Review | Act::Copy) => "that has to wait until the game is over".into(),
        (Phase::HandOver | Phase::Interval, _) => format!("press {} to go on", key(Act::Confirm)),
        (Phase::Setting, _) => format!("first set a secret, and lock it with {}", key(Act::Confirm)),
        (Phase::Guessing, _) => "autoplay is for when the computer breaks your code".into(),
        (Phase::Watching, _) => format!("the computer is guessing: {} plays its next row", key(Act::Confirm)),
        (Phase::Replying, _) => "the computer is waiting for your reply: type two digits".into(),
    }
}

impl Controls for Table {
    type Action = Act;

    fn act(&mut self, action: Act, cx: &mut Context) {
        if let Err(refusal) = self.perform(action, cx) {
            cx.warn(sentence(refusal));
        }
    }
}
