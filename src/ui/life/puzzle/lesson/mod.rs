//! A lesson on the puzzles' screen: what its keys add, which is running a try and going on to the next lesson.

mod panel_text;
mod playback;
mod screen;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::playback::Playback;
use super::PuzzleAction;
use super::play::PuzzleScreen;
use crate::engine::course::Lesson;
use crate::engine::life::puzzle::Session;
use crate::engine::life::puzzle::lesson::{Aim, Exercise};
use crate::engine::life::puzzle::session::Command;
use crate::engine::playable::Playable;
use crate::profile::lifecycle::TrackedGame;
use crate::ui::Context;
use crate::ui::screen::Controls;

/// How long a right answer runs on after it has made its point.
const EXTRA_FOR_A_WIN: Duration = Duration::from_secs(12);
/// Long enough to see that what is left of a wrong one blinks or flies.
const EXTRA_FOR_A_TRY: Duration = Duration::from_millis(1500);

pub struct LessonScreen {
    puzzle: PuzzleScreen,
    lesson: &'static Lesson,
    playback: Option<Playback>,
    /// Until the first key the idea is shown whole, even where that leaves little of the board.
    is_untouched: bool,
}

impl LessonScreen {
    pub fn new(game: TrackedGame<Session>, lesson: &'static Lesson, cx: &Context) -> Self {
        let mut screen = Self { puzzle: PuzzleScreen::new(game, cx), lesson, playback: None, is_untouched: true };
        screen.look_afresh();
        screen
    }

    fn session(&self) -> &Session {
        self.puzzle.session()
    }

    /// A still life has none: it is judged at every move, as the puzzles are.
    fn exercise(&self) -> Option<&'static Exercise> {
        self.session().puzzle().exercise()
    }

    fn is_prediction(&self) -> bool {
        self.exercise().is_some_and(|exercise| exercise.aim == Aim::Predict)
    }

    /// Forgets what was on show for another game, and puts the cursor where a move can be made.
    fn look_afresh(&mut self) {
        self.lesson = self.session().lesson().unwrap_or(self.lesson);
        self.puzzle.cursor = self.session().puzzle().first_open_place();
        (self.puzzle.shows_why, self.playback, self.is_untouched) = (false, None, true);
    }

    fn paused_playback(&self) -> Option<Playback> {
        let (session, exercise) = (self.session(), self.exercise());
        let start = exercise.map_or_else(|| session.cells(), |exercise| exercise.start(session.changed()));
        Playback::of(&start, session.verdict().is_some_and(|verdict| verdict.flies))
    }

    fn run(&mut self, cx: &mut Context) {
        if self.exercise().is_none() {
            return self.step(cx);
        }
        if !self.puzzle.is_over() {
            self.puzzle.apply(Command::Run, cx);
        }
        let Some(verdict) = self.session().verdict() else { return };
        let extra = match verdict.fault {
            _ if verdict.is_met => EXTRA_FOR_A_WIN,
            Some(_) => Duration::ZERO,
            None => EXTRA_FOR_A_TRY,
        };
        let playback = self.paused_playback().filter(|_| verdict.generations > 0);
        self.playback = playback.map(|playback| playback.playing(verdict.generations, extra, cx.clock.now));
    }

    fn step(&mut self, cx: &mut Context) {
        if self.is_prediction() && !self.puzzle.is_over() {
            let run = cx.keymap.label(PuzzleAction::Run);
            return cx.warn(format!("That would show the answer. {run} checks your marks."));
        }
        self.playback = self.playback.take().or_else(|| self.paused_playback());
        if let Some(playback) = &mut self.playback {
            playback.step();
        }
    }
}

impl Controls for LessonScreen {
    type Action = PuzzleAction;

    fn act(&mut self, action: PuzzleAction, cx: &mut Context) {
        use PuzzleAction::*;
        let was_watching = action != Step && self.playback.take().is_some();
        self.is_untouched = false;
        match action {
            Run => self.run(cx),
            Step => self.step(cx),
            Toggle if self.puzzle.is_over() => {
                self.puzzle.current.go_to_next_lesson(cx);
                self.look_afresh();
            }
            Restart if self.puzzle.is_over() => {
                self.puzzle.current.repeat_lesson(cx);
                self.look_afresh();
            }
            // The cursor was out of sight, so these only bring the board back.
            Toggle | Back if was_watching && !self.puzzle.is_over() => {}
            New | Copy => cx.warn("That key is for puzzles, and this is a lesson."),
            _ => self.puzzle.act(action, cx),
        }
    }

    fn help_for(&self, action: PuzzleAction, usual: &'static str) -> Option<&'static str> {
        match action {
            PuzzleAction::New | PuzzleAction::Copy => None,
            PuzzleAction::Run if self.exercise().is_none() => None,
            PuzzleAction::Restart => Some("begin this lesson again"),
            _ => Some(usual),
        }
    }
}
