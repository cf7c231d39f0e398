//! A month, with what became of each day's puzzles.

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cards::mark;
use crate::engine::GameName;
use crate::engine::today::Status;
use crate::ui::Context;
use crate::ui::regions::Target;

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const DAY_WIDTH: u16 = 5;
/// From one week of [`Calendar::full`] to the next, in lines.
pub const FULL_PITCH: u16 = 3;

/// `None` for a day of another month.
type Week = [Option<Date>; 7];

pub struct Calendar<'a> {
    pub chosen: Date,
    pub cx: &'a Context,
}

impl Calendar<'_> {
    pub fn title(&self) -> String {
        self.chosen.strftime("%B %Y").to_string()
    }

    /// Each day stands over a mark for each game.
    pub fn full(&self) -> Vec<Line<'static>> {
        let marks = |date| {
            let marks = GameName::ALL.map(|game| self.mark(game, date));
            [" ".into()].into_iter().chain(marks).chain([" ".into()]).collect()
        };
        let lines = |week: Week| [Line::default(), row(&week, |date| self.day(date, " ".into())), row(&week, marks)];
        [self.weekdays()].into_iter().chain(self.weeks().flat_map(lines).skip(1)).collect()
    }

    /// What the marks of [`Self::full`] stand for.
    pub fn legend(&self) -> [Line<'static>; 2] {
        let theme = self.cx.theme;
        let won = Status::Won { moves: 0, is_helped: false };
        let entry =
            |(status, word)| ["   ".into(), mark(status, theme), Span::styled(format!(" {word}"), theme.muted())];
        let entries = [(won, "won"), (Status::Playing, "begun"), (Status::Lost, "lost")].into_iter().flat_map(entry);
        let order = GameName::ALL.map(GameName::title).join(", ");
        [Line::styled(order, theme.muted()), entries.skip(1).collect()].map(Line::centered)
    }

    /// Each day has the mark of one game beside it.
    pub fn brief(&self, game: GameName) -> Vec<Line<'static>> {
        let weeks = self.weeks().map(|week| row(&week, |date| self.day(date, self.mark(game, date))));
        [self.weekdays()].into_iter().chain(weeks).collect()
    }

    /// Lets each day be clicked, in a month that was drawn in `area` with its weeks `pitch` lines apart.
    pub fn declare_days(&self, area: Rect, pitch: u16) {
        for (week, down) in self.weeks().zip(0..) {
            for (date, across) in week.into_iter().zip(0..).filter_map(|(date, across)| Some((date?, across))) {
                let place = Rect::new(area.x + across * DAY_WIDTH, area.y + 1 + down * pitch, DAY_WIDTH, pitch);
                self.cx.on_click(place.intersection(area), Target::Day(date));
            }
        }
    }

    /// From Monday, as the puzzles grow harder.
    fn weeks(&self) -> impl Iterator<Item = Week> {
        let first = self.chosen.first_of_month();
        let before = first.weekday().to_monday_zero_offset();
        let date = move |place: usize| first.with().day(place as i8 + 1 - before).build().ok();
        let week = move |week: usize| std::array::from_fn(|weekday| date(7 * week + weekday));
        (0..).map(week).take_while(|week: &Week| week.iter().any(Option::is_some))
    }

    fn weekdays(&self) -> Line<'static> {
        Line::styled(String::from_iter(WEEKDAYS.map(|name| format!(" {name}  "))), self.cx.theme.muted())
    }

    fn day(&self, date: Date, mark: Span<'static>) -> Vec<Span<'static>> {
        let (theme, today) = (self.cx.theme, self.cx.clock.today);
        let (style, [open, close]) = match date {
            _ if date == self.chosen => (theme.focus(), ["[", "]"]),
            _ if date == today => (theme.accent().underlined(), [" "; 2]),
            _ if date > today => (theme.muted(), [" "; 2]),
            _ => (Style::new(), [" "; 2]),
        };
        let bracket = |text| Span::styled(text, theme.accent());
        let number = Span::styled(format!("{:>2}", date.day()), style);
        match mark.content.trim().is_empty() {
            true => vec![bracket(open), number, bracket(close), mark],
            false => vec![bracket(open), number, mark, bracket(close)],
        }
    }

    fn mark(&self, game: GameName, date: Date) -> Span<'static> {
        if date > self.cx.clock.today {
            " ".into()
        } else {
            mark(self.cx.profile.daily_status(game, date), self.cx.theme)
        }
    }
}

/// Five columns a day.
fn row(week: &Week, cell: impl Fn(Date) -> Vec<Span<'static>>) -> Line<'static> {
    week.iter().flat_map(|date| date.map_or(vec!["     ".into()], &cell)).collect()
}
