//! The game on a screen: its commands, and the question before another game takes its place.

use ratatui::text::Span;

use super::dialogs::confirm;
use super::pending::Pending;
use super::widgets::side_panel::PanelText;
use super::{Context, Effect, challenge};
use crate::engine::playable::{Characters, Daily};
use crate::profile::Profile;
use crate::profile::lifecycle::{Saveable, TrackedGame};
use crate::profile::statistics::{GameId, STATISTICS};

/// A game that has a screen.
pub trait OnScreen: Saveable {
    fn open_screen(game: TrackedGame<Self>, cx: &mut Context);

    /// Opens the screen that the game goes back to when it was not reached through a menu.
    fn open_menu(_cx: &mut Context) {}
}

/// Opens the unfinished game that was played last, and says whether there is one.
pub fn resume_latest<S: OnScreen>(cx: &mut Context) -> bool {
    let Some(game) = TrackedGame::resume_latest(&cx.profile) else { return false };
    S::open_menu(cx);
    S::open_screen(game, cx);
    true
}

pub struct CurrentGame<S: 'static> {
    game: TrackedGame<S>,
    /// The game that is to replace this one, unless the question is answered with no.
    next: Option<TrackedGame<S>>,
    question: Pending<()>,
    /// The last game whose day's result was asked for.
    asked_for: Option<GameId>,
    /// The day whose result is to be printed on exit. Another copy of the program may have finished it first, so that
    /// waits for the stored statistics.
    unprinted_day: Option<Daily>,
    stored: Pending<Profile>,
}

impl<S: OnScreen> CurrentGame<S> {
    /// If `game` would displace an unfinished one, the screen shows that one until the player gives it up.
    pub fn new(game: TrackedGame<S>, profile: &Profile) -> Self {
        let (game, next) = match game.displaced(profile) {
            Some(unfinished) => (unfinished, Some(game)),
            None => (game, None),
        };
        Self {
            game,
            next,
            question: Pending::default(),
            asked_for: None,
            unprinted_day: None,
            stored: Pending::default(),
        }
    }

    pub fn session(&self) -> &S {
        self.game.session()
    }

    pub fn id(&self) -> GameId {
        self.game.id()
    }

    pub fn is_practice(&self) -> bool {
        self.game.is_practice()
    }

    pub fn apply(&mut self, command: S::Command<'_>, cx: &mut Context) -> Result<Vec<S::Event>, S::Refusal> {
        self.game.apply(command, &cx.environment.limits, &mut cx.profile)
    }

    /// Puts `next` on the screen at the next refresh, after a question if that abandons a game.
    pub fn replace(&mut self, next: TrackedGame<S>) {
        self.next = Some(next);
    }

    /// Says whether another game is on the screen now.
    pub fn refresh(&mut self, cx: &mut Context) -> bool {
        let before = self.game.id();
        if let Some(stored) = self.stored.take() {
            if let Some(statistics) = stored.get(STATISTICS) {
                self.game.adopt_statistics(statistics, &mut cx.profile);
            }
            self.print_day_on_exit(cx);
        }
        self.go_to_next(cx);
        self.game.save_opening(&mut cx.profile);
        self.ask_for_days_result(cx);
        self.game.id() != before
    }

    /// The screen calls this as it closes, in case the statistics have not come by then.
    pub fn print_day_on_exit(&mut self, cx: &mut Context) {
        if let Some(ended) = self.unprinted_day.take().and_then(|daily| cx.profile.ended_daily::<S>(daily)) {
            cx.request(Effect::PrintOnExit(ended.share(false, Characters::Ascii)));
        }
    }

    /// The word for the header that says why a win would not count in full.
    pub fn mark(&self) -> Option<&'static str> {
        if self.is_practice() { Some("practice") } else { self.session().is_helped().then_some("helped") }
    }

    pub fn cost_of_help(&self) -> Option<&'static str> {
        self.game.cost_of_help()
    }

    /// Why playing on would not count: it is practice, or its day is done. The key `again` starts the game afresh.
    pub fn practice_remark(&self, again: &str) -> Option<String> {
        if self.is_practice() {
            return Some(self.game.practice_remark().into());
        }
        let is_day_done = self.session().daily().is_some() && self.session().outcome().is_some();
        is_day_done.then(|| format!("This day is done. {again} plays it again, as practice."))
    }

    pub fn copy_result(&self, cx: &mut Context) {
        challenge::copy_and_show(self.game.share(cx.theme.characters(), &mut cx.profile), "the result", cx);
    }

    /// For the header of a challenge.
    pub fn score_to_beat(&self) -> Option<String> {
        self.session().challenge().filter(|_| !self.is_practice())?.label()
    }

    /// In a challenge, the score to beat, and at the end whether it was beaten.
    pub fn write_challenge(&self, panel: &mut PanelText) {
        if let Some(remark) = self.game.challenge_remark() {
            panel.say(Span::styled(remark, panel.theme.accent()));
        }
    }

    fn go_to_next(&mut self, cx: &mut Context) {
        while let Some(next) = self.next.take() {
            let Some(unfinished) = next.displaced(&cx.profile) else { return self.game = next };
            if !self.question.is_waiting() {
                let [question, consequence] = unfinished.question_before_giving_up();
                self.question = confirm::ask(&question, &consequence, "give up", cx);
                if unfinished.id() != self.game.id() {
                    self.game = unfinished;
                }
                return self.next = Some(next);
            }
            if self.question.take().is_none() {
                return self.next = Some(next).filter(|_| self.question.is_waiting());
            }
            unfinished.give_up(&mut cx.profile);
            self.next = Some(next.rechecked(&cx.profile));
        }
    }

    fn ask_for_days_result(&mut self, cx: &mut Context) {
        let daily = self.session().daily().filter(|daily| cx.profile.statistics().day(S::GAME, daily.date).is_some());
        if daily.is_some() && self.asked_for.replace(self.id()) != Some(self.id()) {
            self.print_day_on_exit(cx);
            (self.unprinted_day, self.stored) = (daily, cx.load(vec![STATISTICS.any()]));
        }
    }
}
