//! What every game's screen shows of a lesson, and the way from one lesson to the next.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Context;
use super::current_game::{CurrentGame, OnScreen};
use super::screen::{Header, Page};
use super::widgets::form::Row;
use super::widgets::side_panel::PanelText;
use super::widgets::wrap;
use crate::engine::course::{Course, Lesson, Place};

pub fn open<S: OnScreen>(lesson: &'static Lesson, cx: &mut Context) {
    S::open_screen(cx.opener().lesson(lesson), cx);
}

/// The first lesson, for someone who has never played this game.
pub fn first_lesson_offer<S: OnScreen>(cx: &Context) -> Option<&'static Lesson> {
    Course::of(S::GAME).lessons().next().filter(|_| cx.profile.is_new_to::<S>())
}

/// The row of a set-up screen that offers this lesson.
pub fn offer_row(lesson: &Lesson) -> Row {
    let count = Course::of(lesson.place().game).lessons().count();
    Row::link(
        "New here?",
        "first lesson",
        format!("Learn by doing, in {count} short lessons. The first takes a minute."),
    )
}

impl<S: OnScreen> CurrentGame<S> {
    /// Goes on from a finished lesson. After the last of its course, that closes the screen.
    pub fn go_to_next_lesson(&mut self, cx: &mut Context) {
        match self.session().lesson().and_then(Lesson::next) {
            Some(next) => self.replace(cx.opener().lesson(next)),
            None => cx.close(),
        }
    }

    /// Begins a finished lesson afresh, for its star.
    pub fn repeat_lesson(&mut self, cx: &mut Context) {
        if let Some(lesson) = self.session().lesson() {
            self.replace(cx.opener().fresh(S::begin(lesson)));
        }
    }
}

/// The footer's word for [`CurrentGame::go_to_next_lesson`].
pub fn onward_label(lesson: &Lesson) -> &'static str {
    if lesson.next().is_some() { "next lesson" } else { "finish" }
}

pub fn header(lesson: &Lesson) -> Header {
    let Place { game, chapter, number } = lesson.place();
    Header::titled([game.title(), &format!("Lesson {number}"), &chapter.title])
}

/// The page that help opens on, which has the whole text however small the panel is.
pub fn page(lesson: &'static Lesson) -> Page {
    let lines = vec![lesson.idea.as_str().into(), Line::default(), Line::from(lesson.task.as_str()).bold()];
    Page { title: &lesson.title, lines }
}

/// The idea, unless that would crowd out the task, and then the task.
pub fn write_opening(lesson: &'static Lesson, panel: &mut PanelText) {
    let rows = |text: &'static str| wrap(&text.into(), panel.room.width).len();
    if !panel.is_brief || rows(&lesson.idea) + rows(&lesson.task) <= panel.rows_left() {
        panel.paragraph([lesson.idea.as_str().into()]);
    }
    write_task(lesson, panel);
}

/// The task alone, to stand above a tip or the verdict on a try.
pub fn write_task(lesson: &'static Lesson, panel: &mut PanelText) {
    panel.title.clone_from(&lesson.title);
    panel.paragraph([Line::styled(lesson.task.as_str(), panel.theme.accent())]);
}

/// What follows a win in so many moves: the star or how to earn it, the takeaway, and what comes next.
pub fn write_ending(lesson: &'static Lesson, moves: usize, is_helped: bool, panel: &mut PanelText) {
    panel.title.clone_from(&lesson.title);
    let verdict = lesson.verdict(moves, is_helped);
    panel.paragraph([Line::styled(verdict, panel.theme.good()).bold()]);
    panel.paragraph([lesson.takeaway.as_str().into()]);
    panel.gap();
    panel.aside(lesson.next().map_or("That was the last lesson.".into(), |next| format!("Next: {}", next.title)));
}
