//! The Today screen: the three daily puzzles of a day, beside a calendar of past days.

mod calendar;
mod cards;
mod side;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use jiff::Span;
use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

pub use cards::picture;

use self::calendar::Calendar;
use self::side::Side;
use super::keys::{Action, Binding, Direction, Key};
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Page, Screen, USUAL_BODY};
use super::widgets::{cycled, draw_centered, draw_lines, panel};
use super::{Context, club, games};
use crate::engine::GameName;
use crate::engine::playable::Daily;
use crate::engine::today::{self, Standing, Status};

/// Narrower than this, the games stand above the calendar instead of beside it.
const WIDE: u16 = 78;
const CALENDAR_WIDTH: u16 = 40;
const SCROLL_STEP: isize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TodayAction {
    Move(Direction),
    MoveFar(Direction),
    Play,
    EarlierMonth,
    LaterMonth,
    Today,
    Club,
    Copy,
    Back,
}

impl Action for TodayAction {
    const TABLE: &str = "today";
    const TITLE: &str = "Today";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Play, "play", &[Key::Enter, Key::Char(' ')], "play the chosen game of the chosen day"),
        Binding::moves(Self::Move, "choose a game; go back or on a day"),
        Binding::far_moves(Self::MoveFar, "go back or on a week; scroll a club's table"),
        Binding::new(Self::EarlierMonth, "earlier-month", &[Key::PageUp, Key::Char('[')], "go back a month"),
        Binding::new(Self::LaterMonth, "later-month", &[Key::PageDown, Key::Char(']')], "go on a month"),
        Binding::new(Self::Today, "today", &[Key::Char('t'), Key::Home], "go to today"),
        Binding::new(Self::Club, "club", &[Key::Tab], "in a club: the day's table, the month's, or the calendar"),
        Binding::new(Self::Copy, "copy", &[Key::Char('y')], "copy the day's result, which gives nothing away"),
        Binding::new(Self::Back, "back", &[Key::Esc], "go back"),
    ];
}

pub struct TodayScreen {
    game: GameName,
    /// `None` is today, also once midnight has passed.
    past_day: Option<Date>,
    /// When the time to the next puzzles will read differently.
    next_minute: Option<Instant>,
    side: Side,
    is_in_club: bool,
}

impl TodayScreen {
    /// On the first game that is still to be played.
    pub fn new(cx: &Context) -> Self {
        let is_due = |&game: &GameName| !cx.profile.daily_status(game, cx.clock.today).is_finished();
        let game = GameName::ALL.into_iter().find(is_due).unwrap_or(GameName::Mastermind);
        Self { game, past_day: None, next_minute: None, side: Side::new(cx), is_in_club: cx.club().is_some() }
    }

    fn date(&self, cx: &Context) -> Date {
        self.past_day.unwrap_or(cx.clock.today).min(cx.clock.today)
    }

    fn standings(&self, cx: &Context) -> [Standing; 3] {
        cx.profile.standings(self.date(cx), cx.clock.today)
    }

    fn has_result(&self, cx: &Context) -> bool {
        self.standings(cx).iter().any(|standing| standing.status.is_finished())
    }

    fn go(&mut self, span: Span, cx: &mut Context) {
        let date = self.date(cx).saturating_add(span);
        if date > cx.clock.today && self.past_day.is_none() {
            cx.tell(format!("Tomorrow's puzzles come in {}.", time_left(cx)));
        }
        self.past_day = Some(date).filter(|&date| date < cx.clock.today);
    }

    fn draw_wide(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let [left, right] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(CALENDAR_WIDTH)]));
        let (date, standings) = (self.date(cx), self.standings(cx));
        let inside = panel(&date.strftime("%A %-d %B").to_string(), left, frame, cx.theme).inner(Margin::new(1, 0));
        let over_two_lines = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]);
        let [top, foot] = inside.layout(&over_two_lines);
        let top = top.inner(Margin::new(0, 1));
        draw_lines(&cards::full(&standings, self.game, cx), top, frame);
        self.declare_games(top, cards::FULL_PITCH, cx);
        draw_lines(&cards::remark(&standings, foot.width, cx), foot, frame);
        if self.side.is_table() {
            return self.side.draw_table(self.game, date, right, frame, cx);
        }
        let calendar = Calendar { chosen: date, cx };
        let [month, legend] = panel(&calendar.title(), right, frame, cx.theme).layout(&over_two_lines);
        calendar.declare_days(draw_centered(&calendar.full(), month, frame), calendar::FULL_PITCH);
        draw_lines(&calendar.legend(), legend, frame);
    }

    fn draw_narrow(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let rows = Layout::vertical([Constraint::Length(4), Constraint::Fill(1)]);
        let ([top, bottom], calendar) = (area.layout(&rows), Calendar { chosen: self.date(cx), cx });
        let games = Rect { y: top.y + 1, height: 3, ..top };
        let lines = cards::brief(&self.standings(cx), self.game, area.width - 2, cx.theme);
        self.declare_games(draw_centered(&lines, games, frame), 1, cx);
        if self.side.is_table() {
            return self.side.draw_table(self.game, calendar.chosen, bottom, frame, cx);
        }
        let title = [&calendar.title(), self.game.title()].join(cx.theme.separator());
        let month = panel(&title, bottom, frame, cx.theme);
        calendar.declare_days(draw_centered(&calendar.brief(self.game), month, frame), 1);
    }

    /// The games stand `pitch` lines apart, from the top of `area`.
    fn declare_games(&self, area: Rect, pitch: u16, cx: &Context) {
        let card = |game: usize| Rect { y: area.y + game as u16 * pitch, height: pitch, ..area };
        for game in 0..GameName::ALL.len() {
            cx.on_click(card(game), Target::Row(game));
        }
        cx.focus(card(self.game as usize));
        cx.on_wheel(Some(self.game as usize), GameName::ALL.len());
    }
}

fn time_left(cx: &Context) -> String {
    today::time_left(cx.clock.midnight.saturating_duration_since(cx.clock.now))
}

impl Controls for TodayScreen {
    type Action = TodayAction;

    fn act(&mut self, action: TodayAction, cx: &mut Context) {
        let first_row = std::mem::take(&mut self.side.first_row);
        match action {
            TodayAction::MoveFar(direction @ (Direction::Up | Direction::Down)) if self.side.is_table() => {
                self.side.first_row = first_row.saturating_add_signed(SCROLL_STEP * direction.step().1);
            }
            TodayAction::Club if self.is_in_club => self.side.turn(),
            TodayAction::Club => cx.warn("That shows a club's tables, and there is no club here."),
            TodayAction::Move(direction) => match direction.step() {
                (0, down) => self.game = GameName::ALL[cycled(self.game as usize, down, GameName::ALL.len())],
                (across, _) => self.go(Span::new().days(across as i64), cx),
            },
            TodayAction::MoveFar(direction) => {
                let (across, down) = direction.step();
                self.go(Span::new().weeks((across + down) as i64), cx);
            }
            TodayAction::EarlierMonth => self.go(Span::new().months(-1), cx),
            TodayAction::LaterMonth => self.go(Span::new().months(1), cx),
            TodayAction::Today => self.past_day = None,
            TodayAction::Play => games::open_daily(self.game, Daily::begun(self.date(cx), cx.clock.today), cx),
            TodayAction::Copy if self.has_result(cx) => {
                cx.copy_result(today::share(&self.standings(cx), cx.clock.today, cx.theme.characters()));
            }
            TodayAction::Copy => cx.warn("There is no result yet: finish one of this day's puzzles first."),
            TodayAction::Back => cx.close(),
        }
    }

    fn help_for(&self, action: TodayAction, usual: &'static str) -> Option<&'static str> {
        match action {
            TodayAction::Club if !self.is_in_club => None,
            TodayAction::MoveFar(_) if !self.is_in_club => Some("go back or on a week"),
            _ => Some(usual),
        }
    }
}

impl Screen for TodayScreen {
    fn header(&self, cx: &Context) -> Header {
        let title = ["Today".into(), self.date(cx).to_string()];
        let next = Line::styled(format!("Next in {}", time_left(cx)), cx.theme.muted());
        Header::titled(title).detail(next)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let verb = match cx.profile.daily_status(self.game, self.date(cx)) {
            Status::Open => "play",
            Status::Playing => "continue",
            Status::Won { .. } | Status::Lost => "look",
        };
        let hints = [
            Some(cx.hint(TodayAction::Play, verb)),
            self.is_in_club.then(|| cx.hint(TodayAction::Club, self.side.next_name())),
            Some(cx.moves_hint(&[Direction::Left, Direction::Right], "day")),
            self.has_result(cx).then(|| cx.hint(TodayAction::Copy, "share")),
            Some(cx.moves_hint(&[Direction::Up, Direction::Down], "game")),
            match self.past_day {
                Some(_) => Some(cx.hint(TodayAction::Today, "today")),
                None => (!self.side.is_table()).then(|| cx.hint(TodayAction::EarlierMonth, "month")),
            },
            Some(cx.hint(TodayAction::Back, "back")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        if area.width >= WIDE && area.height >= USUAL_BODY.height {
            self.draw_wide(area, frame, cx);
        } else {
            self.draw_narrow(area, frame, cx);
        }
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        match target {
            Target::Row(game) if GameName::ALL[game] == self.game => self.act(TodayAction::Play, cx),
            Target::Row(game) => self.game = GameName::ALL[game],
            Target::Day(date) => self.go(date - self.date(cx), cx),
            _ => {}
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        let paragraphs = [
            "Each game has a new puzzle every day, the same for everyone. Those of Life and Lights Out grow harder from Monday to Sunday.",
            "",
            "Your first try is the one that counts. Win on the day itself, and your streak grows.",
            "",
            "Any past day can be played from the calendar. It gets its result, but leaves the streak alone.",
            "",
            "Under each day stand Mastermind, Life and Lights Out: ● won, ◐ begun, × lost.",
        ];
        Some(Page { title: "Today", lines: paragraphs.map(Line::from).into() })
    }

    fn help_pages(&self, _cx: &Context) -> Vec<Page> {
        Vec::from_iter(self.is_in_club.then(club::page))
    }

    fn leave(&mut self, cx: &mut Context) {
        self.side.watch(None, cx);
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.side.watch(cx.is_shown.then(|| self.date(cx)), cx);
        let left = cx.clock.midnight.saturating_duration_since(cx.clock.now);
        self.next_minute = Some(cx.clock.now + Duration::from_secs(left.as_secs() % 60 + 1));
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_minute
    }
}
