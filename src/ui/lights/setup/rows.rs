//! The rows of the form: which there are, what they say, and how they change.

use super::{MENUS, SetupScreen};
use crate::engine::course::Lesson;
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::{HoleLayout, Reach, Session, Shape, States};
use crate::engine::text::sentence;
use crate::profile::lights::{Ladder, Menu, ParChoice};
use crate::ui::widgets::cycled;
use crate::ui::widgets::form::{FormAction, Row};
use crate::ui::{Context, lesson};

#[derive(Clone, Copy)]
pub enum Setting {
    Mode,
    Width,
    Height,
    Edges,
    States,
    Press,
    Holes,
    Difficulty,
    Par,
    Level,
    Day,
    FirstLesson(&'static Lesson),
}

impl SetupScreen {
    pub(super) fn settings(&self, cx: &Context) -> Vec<Setting> {
        let offer = lesson::first_lesson_offer::<Session>(cx).map(Setting::FirstLesson);
        self.settings_of_mode().iter().copied().chain(offer).collect()
    }

    fn settings_of_mode(&self) -> &'static [Setting] {
        match self.choice.mode {
            Menu::Free => {
                &[Setting::Mode, Setting::Width, Setting::Height, Setting::Edges, Setting::Difficulty, Setting::Par]
            }
            Menu::Levels => &[Setting::Mode, Setting::Level],
            Menu::Daily => &[Setting::Mode, Setting::Day],
            Menu::Editor => &[Setting::Mode],
            Menu::Variants => {
                use Setting::*;
                &[Mode, States, Press, Holes, Width, Height, Edges, Difficulty, Par]
            }
        }
    }

    fn resize(&mut self, dx: isize, dy: isize, cx: &mut Context) {
        let (shape, size) = (self.shape(), &mut self.choice.size);
        let (width, height) = (shape.width().saturating_add_signed(dx), shape.height().saturating_add_signed(dy));
        let resized = Shape::nearest_playable(width, height, shape.edges()).into();
        if std::mem::replace(size, resized) == resized {
            cx.warn(sentence(shape.edges().side_limits()));
        }
    }

    pub(super) fn choose_level(&mut self, level: usize, cx: &mut Context) {
        match Ladder::of(&cx.profile).reached() {
            reached if level > reached && reached < LEVELS => {
                cx.warn(format!("Level {level} is locked. Solve level {reached} first."))
            }
            _ => self.level = Some(level.clamp(1, LEVELS)),
        }
    }

    pub(super) fn change(&mut self, setting: Setting, step: isize, cx: &mut Context) {
        match setting {
            Setting::Mode => self.choice.mode = stepped(self.choice.mode, step, &MENUS),
            Setting::Width => self.resize(step, 0, cx),
            Setting::Height => self.resize(0, step, cx),
            Setting::Edges => {
                self.choice.wrap ^= true;
                self.choice.size = self.shape().into();
            }
            Setting::States => self.choice.states = stepped(self.choice.states, step, &States::ALL),
            Setting::Press => self.choice.press = stepped(self.choice.press, step, &Reach::ALL),
            Setting::Holes => self.choice.holes = stepped(self.choice.holes, step, &HoleLayout::ALL),
            Setting::Difficulty => {
                let index = ParChoice::GRADES.iter().position(|&grade| grade == self.choice.difficulty);
                self.choice.difficulty = ParChoice::GRADES[index.map_or(1, |index| cycled(index, step, 3))];
            }
            Setting::Par => {
                let most = self.rules().key_count() * usize::from(self.rules().states().last());
                self.choice.difficulty = ParChoice::Exact(self.par().saturating_add_signed(step).clamp(1, most));
            }
            Setting::Level => self.choose_level(self.level(cx).saturating_add_signed(step), cx),
            Setting::Day if step > 0 && self.days_back == 0 => cx.warn("Tomorrow's board comes tomorrow."),
            Setting::Day => self.days_back -= step as i32,
            Setting::FirstLesson(_) => cx.tell(format!("{} opens the lesson.", cx.keymap.label(FormAction::Confirm))),
        }
    }

    pub(super) fn row(&self, setting: Setting, cx: &Context) -> Row {
        let side = |label, keys: usize| Row::new(label, keys.to_string(), sentence(self.shape().edges().side_limits()));
        match setting {
            Setting::Mode => Row::new("Mode", title(self.choice.mode), about(self.choice.mode)),
            Setting::Width if self.choice.mode == Menu::Variants => {
                Row { heading: Some("Board"), ..side("Width", self.choice.size.width) }
            }
            Setting::Width => side("Width", self.choice.size.width),
            Setting::Height => side("Height", self.choice.size.height),
            Setting::Edges if self.choice.wrap => {
                Row::new("Edges", "wrap", "A key on the edge also flips the one on the opposite edge.")
            }
            Setting::Edges => Row::new("Edges", "flat", "A key on the edge has fewer neighbours."),
            Setting::States => Row {
                heading: Some("Rules"),
                ..Row::new("States", self.choice.states.to_string(), about_states(self.choice.states))
            },
            Setting::Press => Row::new("Press", self.choice.press.name(), self.rules().in_words()),
            Setting::Holes => Row::new(
                "Holes",
                self.choice.holes.name(),
                "A hole has no key and no light. Draw your own in the editor.",
            ),
            Setting::Difficulty => {
                let is_exact = matches!(self.choice.difficulty, ParChoice::Exact(_));
                let value = if is_exact { "exact par".into() } else { self.choice.difficulty.to_string() };
                Row::new("Difficulty", value, "Hard takes as many presses as a random solvable board.")
            }
            Setting::Par => Row::new("Par", self.par().to_string(), "The fewest presses that will solve the board."),
            Setting::Level => Row::new(
                "Level",
                self.level(cx).to_string(),
                "Each win opens the next level. Par without help earns a ★.",
            ),
            Setting::FirstLesson(first) => lesson::offer_row(first),
            Setting::Day => {
                let day = if self.days_back == 0 { "today".into() } else { self.date(cx).to_string() };
                Row::new("Day", day, "Earlier days can be played too, but leave your streak alone.")
            }
        }
    }
}

pub fn title(menu: Menu) -> &'static str {
    match menu {
        Menu::Free => "Free play",
        Menu::Levels => "Levels",
        Menu::Daily => "Daily",
        Menu::Editor => "Editor",
        Menu::Variants => "Variants",
    }
}

fn about(menu: Menu) -> &'static str {
    match menu {
        Menu::Free => "Put out every light, on a board of any size and difficulty.",
        Menu::Levels => "A ladder of boards, each one press longer than the last.",
        Menu::Daily => "The same board for everyone, harder from Monday to Sunday.",
        Menu::Editor => "Draw or paste any board and any goal, and see if it can be solved.",
        Menu::Variants => "More states than on and off, other shapes of press, and boards with holes.",
    }
}

fn about_states(states: States) -> &'static str {
    match states {
        States::Two => "A light is on or off.",
        States::Three => "A light counts 1, 2 and then goes out.",
        States::Five => "A light counts 1, 2, 3, 4 and then goes out.",
    }
}

fn stepped<T: Copy + PartialEq>(choice: T, step: isize, all: &[T]) -> T {
    all[cycled(all.iter().position(|&other| other == choice).unwrap_or(0), step, all.len())]
}
