//! What stands beside the day's puzzles in a club: one of its tables, or the calendar.

use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::engine::GameName;
use crate::engine::club::{Request, tables};
use crate::ui::Context;
use crate::ui::club::draw_table;
use crate::ui::widgets::{draw_lines, panel, wrap};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    DayTable,
    MonthTable,
    Calendar,
}

pub struct Side {
    shown: Shown,
    pub first_row: usize,
    /// The day whose tables the club keeps fresh.
    watched: Option<Date>,
}

impl Side {
    pub fn new(cx: &Context) -> Self {
        let shown = if cx.club().is_some() { Shown::DayTable } else { Shown::Calendar };
        Self { shown, first_row: 0, watched: None }
    }

    pub fn is_table(&self) -> bool {
        self.shown != Shown::Calendar
    }

    /// What [`Self::turn`] leads to, with its name for the footer.
    fn next(&self) -> (Shown, &'static str) {
        match self.shown {
            Shown::DayTable => (Shown::MonthTable, "month"),
            Shown::MonthTable => (Shown::Calendar, "calendar"),
            Shown::Calendar => (Shown::DayTable, "club"),
        }
    }

    pub fn next_name(&self) -> &'static str {
        self.next().1
    }

    pub fn turn(&mut self) {
        (self.shown, self.first_row) = (self.next().0, 0);
    }

    /// A table that cannot be seen is not read. `day` is `None` while the screen cannot be.
    pub fn watch(&mut self, day: Option<Date>, cx: &mut Context) {
        let wanted = day.filter(|_| self.is_table());
        if std::mem::replace(&mut self.watched, wanted) != wanted {
            cx.ask_club(Request::WatchTables(wanted));
        }
    }

    pub fn draw_table(&mut self, game: GameName, date: Date, area: Rect, frame: &mut Buffer, cx: &Context) {
        let is_month = self.shown == Shown::MonthTable;
        let subject = if is_month { date.strftime("%B %Y").to_string() } else { tables::title(game).into() };
        let inside = panel(&["Club", &subject].join(cx.theme.separator()), area, frame, cx.theme);
        let inside = inside.inner(Margin::new(1, u16::from(inside.height > 12)));
        let tables = cx.club().and_then(|club| club.view()?.tables.as_ref()).filter(|tables| tables.date == date);
        match (tables, cx.club().and_then(|club| club.trouble())) {
            (Some(tables), _) if is_month => {
                self.first_row = draw_table(&tables.month, self.first_row, inside, frame, cx.theme)
            }
            (Some(tables), _) => {
                self.first_row = draw_table(&tables.days[game as usize], self.first_row, inside, frame, cx.theme)
            }
            (None, Some(trouble)) => {
                draw_lines(&wrap(&Line::styled(trouble, cx.theme.bad()), inside.width), inside, frame)
            }
            (None, None) => {}
        }
    }
}
