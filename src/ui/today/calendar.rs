//! A month, with what became of each day's puzzles.

use jiff::civil::Date;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::cards::mark;
use crate::engine::GameName;
use crate::engine::today::Status;
use crate::ui::Context;

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
/// No month touches more.
const WEEKS: usize = 6;

pub struct Calendar<'a> {
    pub chosen: Date,
    pub cx: &'a Context,
}

impl Calendar<'_> {
    pub fn title(&self) -> String {
        self.chosen.strftime("%B %Y").to_string()
    }

    /// Each day stands over a mark for each game. It is as tall in every month, so that it does not jump.
    pub fn full(&self) -> Vec<Line<'static>> {
        let marks = |date| {
            let marks = GameName::ALL.map(|game| self.mark(game, date));
            [" ".into()].into_iter().chain(marks).chain([" ".into()]).collect()
        };
        let mut lines = vec![self.weekdays()];
        for week in self.weeks() {
            lines.extend([row(&week, |date| self.day(date, " ".into())), row(&week, marks), Line::default()]);
        }
        let key =
            [(Status::Won { moves: 0, is_helped: false }, "won"), (Status::Playing, "begun"), (Status::Lost, "lost")];
        let entry =
            |(status, word)| [mark(status, self.cx.theme), Span::styled(format!(" {word:7}"), self.cx.theme.muted())];
        lines.push(["    ".into()].into_iter().chain(key.into_iter().flat_map(entry)).collect());
        lines
    }

    /// Each day has the mark of one game beside it.
    pub fn brief(&self, game: GameName) -> Vec<Line<'static>> {
        let weeks = self.weeks().into_iter().map(|week| row(&week, |date| self.day(date, self.mark(game, date))));
        [self.weekdays()].into_iter().chain(weeks).collect()
    }

    /// From Monday, as the puzzles grow harder.
    fn weeks(&self) -> [[Option<Date>; 7]; WEEKS] {
        let first = self.chosen.first_of_month();
        let before = first.weekday().to_monday_zero_offset();
        let date = |place: usize| first.with().day(place as i8 + 1 - before).build().ok();
        std::array::from_fn(|week| std::array::from_fn(|weekday| date(7 * week + weekday)))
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
fn row(week: &[Option<Date>; 7], cell: impl Fn(Date) -> Vec<Span<'static>>) -> Line<'static> {
    week.iter().flat_map(|date| date.map_or(vec!["     ".into()], &cell)).collect()
}
