//! Choosing a grade or a day.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::board::Board;
use super::screen::looks;
use super::{TITLE, help, open_daily, open_grade};
use crate::engine::GameName;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::still::{self, Recipe};
use crate::engine::life::puzzle::{Mode, Place, Session};
use crate::engine::playable::Daily;
use crate::engine::playable::Playable;
use crate::engine::today::{Standing, Status};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::theme::Theme;
use crate::ui::widgets::form::{Form, FormAction, Row, draw_tabs};
use crate::ui::widgets::{cycled, draw_lines, panel, wrap_all};
use crate::ui::{Context, games, lesson};

const TABS: [&str; 2] = ["Puzzles", "Daily"];
const EXAMPLE_WIDTH: u16 = 38;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Mode,
    Grade,
    Day,
    FirstLesson,
}

pub struct SetupScreen {
    form: Form,
    is_daily: bool,
    grade: Grade,
    days_back: i32,
}

impl SetupScreen {
    pub fn new(cx: &Context) -> Self {
        Self { form: Form::default(), is_daily: false, grade: cx.profile.usual_life_grade(), days_back: 0 }
    }

    fn settings(&self, cx: &Context) -> Vec<Setting> {
        let offer = lesson::first_lesson_offer::<Session>(cx).map(|_| Setting::FirstLesson);
        [Setting::Mode, if self.is_daily { Setting::Day } else { Setting::Grade }].into_iter().chain(offer).collect()
    }

    fn chosen(&self, cx: &Context) -> Setting {
        self.settings(cx).get(self.form.selected).copied().unwrap_or(Setting::Mode)
    }

    fn date(&self, cx: &Context) -> Date {
        cx.clock.today.saturating_sub(self.days_back.days())
    }

    fn standing(&self, cx: &Context) -> Standing {
        cx.profile.standing(GameName::Life, self.date(cx), cx.clock.today)
    }

    fn change(&mut self, step: isize, cx: &mut Context) {
        match self.chosen(cx) {
            Setting::Mode => self.is_daily ^= true,
            Setting::Grade => {
                self.grade = Grade::ALL[cycled(usize::from(self.grade.number()) - 1, step, Grade::ALL.len())];
            }
            Setting::Day if step > 0 && self.days_back == 0 => cx.warn("Tomorrow's puzzle comes tomorrow."),
            Setting::Day => self.days_back -= step as i32,
            Setting::FirstLesson => {}
        }
    }

    fn start(&self, cx: &mut Context) {
        match lesson::first_lesson_offer::<Session>(cx).filter(|_| self.chosen(cx) == Setting::FirstLesson) {
            Some(first) => games::open_lesson(first, cx),
            None if self.is_daily => open_daily(Daily::begun(self.date(cx), cx.clock.today), cx),
            None => {
                cx.configure(|settings| settings.life.grade = self.grade);
                open_grade(self.grade, cx);
            }
        }
    }

    fn row(&self, setting: Setting, cx: &Context) -> Option<Row> {
        Some(match setting {
            Setting::Mode if self.is_daily => {
                Row::new("Mode", TABS[1], "The same puzzle for everyone, harder from Monday to Sunday.")
            }
            Setting::Mode => Row::new("Mode", TABS[0], still::TASK),
            Setting::Grade => {
                let value = format!("{} {}", self.grade, still::grade_title(self.grade));
                Row::new("Grade", value, still::grade_description(self.grade))
            }
            Setting::Day => {
                let day = if self.days_back == 0 { "today".into() } else { self.date(cx).to_string() };
                Row::new("Day", day, "A past day counts in your statistics, but not for your streak.")
            }
            Setting::FirstLesson => lesson::offer_row(lesson::first_lesson_offer::<Session>(cx)?),
        })
    }

    /// What starting would lead to.
    fn caption(&self, cx: &Context) -> String {
        let describe = |Recipe { size: (width, height), par, .. }| format!("{width}×{height}, par {par}");
        if !self.is_daily {
            let new = || format!("A new puzzle: {}.", describe(Recipe::of_grade(self.grade)));
            return cx.profile.unfinished_life_puzzle(self.grade).map_or_else(new, |saved| saved.summary() + ".");
        }
        let (standing, recipe) = (self.standing(cx), Recipe::of_day(self.date(cx)));
        format!("{}: {}. {}.", standing.date.strftime("%A"), describe(recipe), standing.state())
    }

    /// The unfinished puzzle on offer, or else an example with a line about it.
    fn draw_picture(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let saved = match self.is_daily {
            true => cx.profile.slot_of_day(self.date(cx)).and_then(|slot| cx.profile.game_in_progress(slot)),
            false => cx.profile.unfinished_life_puzzle(self.grade),
        };
        let about = ["Two more cells would keep this still.", "× would die, and + would be born."];
        match saved {
            Some(session) => draw_position(session, area, frame, cx.theme),
            None => draw_example(draw_foot(&about, area, frame, cx), frame, cx.theme),
        }
    }
}

pub fn draw_example(area: Rect, frame: &mut Buffer, theme: Theme) {
    draw_position(&Session::new(Mode::Grade(Grade::One), still::example()), area, frame, theme);
}

fn draw_position(session: &Session, area: Rect, frame: &mut Buffer, theme: Theme) {
    let size = session.puzzle().given.size();
    Board { size, look: &looks(session, false), cursor: None, focus: Place::default() }.draw(area, frame, theme);
}

/// Draws lines at the foot of `area`, and returns what is left above them.
fn draw_foot(lines: &[&str], area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
    let lines = lines.iter().map(|&line| Line::styled(line.to_owned(), cx.theme.muted()).centered());
    let lines = wrap_all(&Vec::from_iter(lines), area.width);
    let [rest, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lines.len() as u16)]));
    draw_lines(&lines, foot, frame);
    rest
}

impl Controls for SetupScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match action {
            FormAction::Move(direction) => {
                if let Some(step) = self.form.steer(direction, self.settings(cx).len()) {
                    self.change(step, cx);
                }
            }
            FormAction::Confirm => self.start(cx),
            FormAction::Back => cx.close(),
        }
    }
}

impl Screen for SetupScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled([TITLE, still::TITLE])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let status = self.standing(cx).status;
        let verb = match self.is_daily {
            _ if self.chosen(cx) == Setting::FirstLesson => "learn",
            true if status.is_finished() => "see the result",
            true if status == Status::Playing => "continue",
            false if cx.profile.unfinished_life_puzzle(self.grade).is_some() => "continue",
            _ => "start",
        };
        Form::footer(verb, cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let mut form = area;
        if area.width >= 2 * EXAMPLE_WIDTH && area.height >= 18 {
            let rest = draw_tabs(&TABS, TABS[usize::from(self.is_daily)], area, frame, cx);
            let [left, right] =
                rest.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(EXAMPLE_WIDTH + 3)]));
            self.draw_picture(panel("", right, frame, cx.theme), frame, cx);
            form = left;
        }
        let inside = panel("", form, frame, cx.theme).inner(Margin::new(1, 0));
        let rows: Vec<_> = self.settings(cx).into_iter().filter_map(|setting| self.row(setting, cx)).collect();
        let [heading, rest] = inside.layout(&Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]));
        draw_lines(&wrap_all(&[Line::from(self.caption(cx)).bold()], heading.width), heading, frame);
        self.form.draw(&rows, rest, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Tab(tab) = target {
            self.is_daily = tab == 1;
        }
        if let Some(action) = self.form.click(target) {
            self.act(action, cx);
        }
    }

    fn how_to_play(&self, cx: &Context) -> Option<Page> {
        Some(help::how_to_play(cx))
    }

    fn refresh(&mut self, cx: &mut Context) {
        // The offer of a lesson goes once anything has been played.
        self.form.selected = self.form.selected.min(self.settings(cx).len() - 1);
    }
}
