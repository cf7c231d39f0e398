//! The keys that the footer offers in each phase of a game.

use super::keys::BoardAction::{
    Autoplay, Back, Clear, Coach, Confirm, Copy, Mark, New, Notes, Peek, Players, Repeat, Review, Tip,
};
use super::palette;
use super::screen::GameScreen;
use crate::engine::mastermind::Mode;
use crate::engine::mastermind::session::Phase;
use crate::engine::playable::{Outcome, Playable};
use crate::engine::tip::Rung;
use crate::ui::challenge;
use crate::ui::keys::Direction::{self, Down, Left, Right, Up};
use crate::ui::screen::Hint;
use crate::ui::{Context, lesson};

impl GameScreen {
    pub(super) fn keys_that_work(&self, cx: &Context) -> Vec<Hint> {
        let (setup, state) = (self.session().setup(), &self.state);
        let pegs = palette::keys(setup.rules);
        let digits = |keys: &str, label: &str| Hint::unclickable(keys, label);
        let (slot, rows) = (cx.moves_hint(&[Left, Right], "slot"), |label| cx.moves_hint(&[Up, Down], label));
        let key = |action, label: &str| cx.hint(action, label);
        let is_lesson = setup.mode == Mode::Lesson;
        let reply = || digits(&format!("0-{}", setup.rules.pegs()), "reply");
        let mut hints = match self.phase() {
            _ if state.is_crossing => return vec![digits(&pegs, "cross out or back in"), key(Back, "cancel")],
            _ if state.walkthrough.is_some() => {
                return vec![
                    cx.moves_hint(&[Left, Right], "step"),
                    key(Back, "close"),
                    key(New, if is_lesson { "again" } else { "new" }),
                ];
            }
            _ if state.notes_cursor.is_some() => {
                let has_kept = state.notes_cursor.is_some_and(|cursor| cursor.before_keeping.is_some());
                let only = if has_kept { "take back" } else { "only this" };
                let marks = [key(Mark, "cross out"), key(Notes, "done"), cx.moves_hint(&Direction::ALL, "move")];
                return marks.into_iter().chain([key(Confirm, only), key(Clear, "clear")]).collect();
            }
            Phase::Dealing => Vec::new(),
            Phase::Setting if setup.mode == Mode::TwoPlayer => {
                let peek = key(Peek, if state.is_peeking { "hide" } else { "show" });
                vec![digits(&pegs, "place"), key(Confirm, "lock"), key(Repeat, "random"), peek, key(Players, "names")]
            }
            Phase::Setting => vec![digits(&pegs, "place"), key(Confirm, "lock"), key(Repeat, "random"), slot],
            Phase::HandOver => vec![key(Confirm, "ready")],
            Phase::Guessing | Phase::Scoring => {
                let is_scoring = self.phase() == Phase::Scoring;
                let moves = match is_scoring {
                    true => [reply(), key(Confirm, "answer")],
                    false => {
                        [digits(&pegs, "place"), key(Confirm, if self.is_to_be_solved() { "answer" } else { "guess" })]
                    }
                };
                let notes = self.session().check_notes().is_ok().then(|| key(Notes, "notes"));
                if let Some((_, rung)) = self.tip() {
                    let onward = match rung {
                        Rung::Where => "why",
                        Rung::Why => "so what",
                        Rung::What => "next tip",
                    };
                    return [key(Tip, onward), key(Back, "close")].into_iter().chain(moves).chain(notes).collect();
                }
                let last = match setup.mode {
                    Mode::Puzzle => None,
                    Mode::Lesson => self.session().is_started().then(|| key(New, "again")),
                    _ => Some(key(Coach, "coach")),
                };
                let others = [Some(key(Tip, "tip")), notes, (!is_scoring).then_some(slot), last];
                moves.into_iter().chain(others.into_iter().flatten()).collect()
            }
            Phase::Watching => {
                let autoplay = key(Autoplay, if state.computer.autoplay.is_some() { "stop" } else { "autoplay" });
                vec![key(Confirm, "next guess"), autoplay, rows("explain a row"), key(New, "new")]
            }
            Phase::Replying => {
                vec![reply(), key(Confirm, "send"), rows("mend a row"), key(New, "new")]
            }
            Phase::Over if let Some(lesson) = self.session().lesson() => match self.session().outcome() {
                Some(Outcome::Lost) => vec![key(Confirm, "try again")],
                _ => [key(Confirm, lesson::onward_label(lesson)), key(New, "again")]
                    .into_iter()
                    .chain(self.is_to_be_solved().then(|| key(Review, "solution")))
                    .collect(),
            },
            Phase::Interval => vec![key(Confirm, "swap roles"), key(Review, "review")],
            Phase::Over => {
                let is_replay = setup.daily.is_some() && setup.again(cx.clock.today) == setup;
                let new = if self.retried.is_some() {
                    "again"
                } else if is_replay {
                    "practise"
                } else {
                    "new"
                };
                let review = if setup.mode == Mode::Puzzle { "solution" } else { "review" };
                let ends = [key(New, new), key(Review, review), key(Copy, challenge::copy_label(self.session()))];
                ends.into_iter().chain(self.rows_can_be_chosen().then(|| rows("explain a row"))).collect()
            }
        };
        hints.push(key(Back, if self.retried.is_some() || is_lesson { "back" } else { "menu" }));
        hints
    }
}
