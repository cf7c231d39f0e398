//! What a lesson shows.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{LessonScreen, panel_text};
use crate::engine::life::puzzle::lesson::{Aim, Exercise, Verdict};
use crate::engine::life::puzzle::{Place, Session};
use crate::engine::text::grouped;
use crate::engine::tip::Rung;
use crate::ui::keys::Direction;
use crate::ui::life::puzzle::board::Board;
use crate::ui::life::puzzle::look::{Label, Look, Occupant, Sign};
use crate::ui::life::puzzle::screen::looks;
use crate::ui::life::puzzle::{PuzzleAction, layout};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::{Context, lesson};

/// How each place of an exercise looks. Fates show only in the "why" view, as most of these patterns are meant to change.
fn exercise_looks(session: &Session, exercise: &Exercise, shows_why: bool) -> impl Fn(Place) -> Look {
    let (chosen, given) = (session.changed(), &session.puzzle().given);
    let (cells, child, choices) = (exercise.start(chosen), exercise.child(), exercise.choices());
    let is_prediction = exercise.aim == Aim::Predict;
    move |place| {
        let occupant = match (cells.has(place), given.has(place)) {
            (false, _) => Occupant::Nobody,
            (true, true) => Occupant::Given,
            (true, false) => Occupant::Added,
        };
        let sign = match (chosen.has(place), given.has(place)) {
            (true, true) if is_prediction => Some(Sign::Dies),
            (true, false) if is_prediction => Some(Sign::Born),
            _ if shows_why && !is_prediction => Sign::of(cells.fate(place)),
            _ if child.as_ref().is_some_and(|child| child.has(place)) => Some(Sign::Wanted),
            (true, true) => Some(Sign::Surplus),
            _ => (choices.has(place) && !cells.has(place)).then_some(Sign::Open),
        };
        let is_fault = session.verdict().is_some_and(|verdict| verdict.fault == Some(place));
        let named = session.tip().and_then(|(tip, rung)| tip.letter_at(place, rung));
        let letter = named.or(is_fault.then_some(Verdict::LETTER)).map(Label::Letter);
        Look { occupant, sign, label: letter.or_else(|| Label::count(&cells, place).filter(|_| shows_why)) }
    }
}

impl Screen for LessonScreen {
    fn header(&self, cx: &Context) -> Header {
        let header = lesson::header(self.lesson);
        match &self.playback {
            Some(playback) => {
                header.detail(Line::styled(format!("Gen {}", grouped(playback.generation())), cx.theme.good()).bold())
            }
            None => Header { details: self.puzzle.header(cx).details, ..header },
        }
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use PuzzleAction::*;
        let hints =
            |keys: &[(PuzzleAction, &str)]| Vec::from_iter(keys.iter().map(|&(key, label)| cx.hint(key, label)));
        if self.puzzle.is_over() {
            let onward = (Toggle, lesson::onward_label(self.lesson));
            let watch = self.exercise().map(|_| (Run, "watch"));
            let rest = [(Restart, "again"), (Step, "step"), (Back, "back")];
            return hints(&Vec::from_iter([onward].into_iter().chain(watch).chain(rest)));
        }
        if self.playback.is_some() {
            return hints(&[(Toggle, "back to the board"), (Step, "step"), (Tip, "tip")]);
        }
        let Some(exercise) = self.exercise() else {
            let new = cx.keymap.label(New);
            return self.puzzle.footer(cx).into_iter().filter(|hint| hint.keys != new).collect();
        };
        let (session, cursor) = (self.session(), self.puzzle.cursor);
        let toggle = match (session.changed().has(cursor), session.puzzle().given.has(cursor)) {
            (true, _) if self.is_prediction() => "unmark",
            _ if self.is_prediction() => "mark",
            (true, _) => "take back",
            _ if exercise.has_piece() => "place",
            (false, true) => "remove",
            (false, false) => "add",
        };
        let run = if self.is_prediction() { "check" } else { "run" };
        let tip = if matches!(session.tip(), Some((_, Rung::Where | Rung::Why))) { "more" } else { "tip" };
        let why = if self.puzzle.shows_why { "hide why" } else { "why" };
        let mut all = hints(&[(Toggle, toggle), (Run, run), (Tip, tip), (Why, why), (Undo, "undo"), (Back, "back")]);
        all.insert(3, cx.moves_hint(&Direction::ALL, "move"));
        if !self.is_prediction() {
            all.insert(4, cx.hint(Step, "step"));
        }
        all
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let size = self.session().puzzle().given.size();
        let room = layout::draw_words(size, area, frame, cx, |panel| panel_text::write(self, panel, cx));
        let child = self.exercise().and_then(Exercise::child);
        if let Some(playback) = &mut self.playback {
            let is_wanted = |place| child.as_ref().is_some_and(|child| child.has(place));
            let look = |place| Look { sign: is_wanted(place).then_some(Sign::Wanted), ..Look::default() };
            let backdrop = Board { size, look: &look, cursor: None, focus: Place::default() };
            return playback.draw(&backdrop, room, frame, cx.theme);
        }
        let (session, shows_why) = (self.session(), self.puzzle.shows_why);
        match self.exercise() {
            Some(exercise) => {
                self.puzzle.board(&exercise_looks(session, exercise, shows_why)).draw_in_play(room, frame, cx)
            }
            None => self.puzzle.board(&looks(session, shows_why)).draw_in_play(room, frame, cx),
        }
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if self.puzzle.point_at(target) {
            self.act(PuzzleAction::Toggle, cx);
        }
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        self.puzzle.size(room, cx)
    }

    fn how_to_play(&self, cx: &Context) -> Option<Page> {
        let mut page = lesson::page(self.lesson);
        page.lines.extend([
            Line::default(),
            panel_text::how_to_answer(self, cx).into(),
            Line::default(),
            panel_text::RULE.into(),
        ]);
        Some(page)
    }

    fn refresh(&mut self, cx: &mut Context) {
        if self.puzzle.current.refresh(cx) {
            self.look_afresh();
        }
        self.playback.take_if(|playback| !playback.keep_time(cx.clock.now));
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback.as_ref()?.deadline()
    }
}
