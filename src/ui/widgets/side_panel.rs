//! The text beside a board, or under it where the terminal is narrow.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{draw_lines, panel, wrap};
use crate::ui::theme::Theme;

/// With fewer rows than this, a text is brief from the start.
const FULL_HEIGHT: u16 = 12;

/// Collects wrapped lines. A brief text leaves out its gaps, and its writer leaves out whatever else can go.
pub struct PanelText {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    pub room: Size,
    pub is_brief: bool,
    pub theme: Theme,
}

/// Draws a frame around `area`, and in it what `write` says. Returns the rows that are left.
pub fn draw(area: Rect, frame: &mut Buffer, theme: Theme, write: impl Fn(&mut PanelText)) -> Rect {
    let inside = area.inner(Margin::new(2, 1));
    let text = PanelText::fitted(inside.as_size(), theme, write);
    panel(&text.title, area, frame, theme);
    draw_lines(&text.lines, inside, frame);
    let height = text.rows_left() as u16;
    Rect { y: inside.bottom() - height, height, ..inside }
}

impl PanelText {
    /// What `write` says in full, or in brief if that is too long for the room.
    pub fn fitted(room: Size, theme: Theme, write: impl Fn(&mut Self)) -> Self {
        let mut text = Self { is_brief: room.height < FULL_HEIGHT, ..Self::brief(room, theme, |_| {}) };
        write(&mut text);
        let brief = (text.lines.len() > room.height.into()).then(|| Self::brief(room, theme, write));
        brief.filter(|brief| !brief.lines.is_empty()).unwrap_or(text)
    }

    pub fn brief(room: Size, theme: Theme, write: impl Fn(&mut Self)) -> Self {
        let mut text = Self { title: String::new(), lines: Vec::new(), room, is_brief: true, theme };
        write(&mut text);
        text
    }

    pub fn rows_left(&self) -> usize {
        usize::from(self.room.height).saturating_sub(self.lines.len())
    }

    pub fn say(&mut self, line: impl Into<Line<'static>>) {
        self.lines.extend(wrap(&line.into(), self.room.width));
    }

    /// Says each of `lines`, after a gap unless they are the first or there are none.
    pub fn paragraph(&mut self, lines: impl IntoIterator<Item = Line<'static>>) {
        for (index, line) in lines.into_iter().enumerate() {
            if index == 0 && !self.lines.is_empty() {
                self.gap();
            }
            self.say(line);
        }
    }

    /// A remark that the player can do without. It is shown whole or not at all.
    pub fn aside(&mut self, text: impl Into<String>) {
        let lines = wrap(&Line::styled(text.into(), self.theme.muted()), self.room.width);
        if lines.len() <= self.rows_left() {
            self.lines.extend(lines);
        }
    }

    /// Lets `write` have all the room but so many rows, which are for a paragraph that follows.
    pub fn keeping_rows(&mut self, rows: usize, write: impl FnOnce(&mut Self)) {
        let height = self.room.height;
        self.room.height = height.saturating_sub(rows as u16 + u16::from(rows > 0 && !self.is_brief));
        write(self);
        self.room.height = height;
    }

    pub fn gap(&mut self) {
        if !self.is_brief {
            self.lines.push(Line::default());
        }
    }
}

pub fn figure(text: impl Into<String>) -> Span<'static> {
    text.into().bold()
}
