//! The text beside or under the board.

use ratatui::layout::Size;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::engine::mastermind::{Feedback, Rules};
use crate::engine::text::grouped;
use crate::ui::theme::Theme;
use crate::ui::widgets::wrap;

/// Collects wrapped lines. Where there is little room it is brief, and leaves out gaps and asides.
pub struct Panel {
    pub title: String,
    pub lines: Vec<Line<'static>>,
    pub room: Size,
    pub is_brief: bool,
    pub theme: Theme,
}

impl Panel {
    const FULL_HEIGHT: u16 = 12;

    pub fn new(room: Size, theme: Theme) -> Self {
        Self { title: String::new(), lines: Vec::new(), room, is_brief: room.height < Self::FULL_HEIGHT, theme }
    }

    pub fn rows_left(&self) -> usize {
        usize::from(self.room.height).saturating_sub(self.lines.len())
    }

    pub fn say(&mut self, line: impl Into<Line<'static>>) {
        self.lines.extend(wrap(&line.into(), self.room.width));
    }

    /// A remark that the player can do without. It is shown whole or not at all.
    pub fn aside(&mut self, text: impl Into<String>) {
        let lines = wrap(&Line::styled(text.into(), self.theme.muted()), self.room.width);
        if lines.len() <= self.rows_left() {
            self.lines.extend(lines);
        }
    }

    pub fn gap(&mut self) {
        if !self.is_brief {
            self.lines.push(Line::default());
        }
    }

    pub fn still_fit(&mut self, codes: usize) {
        self.say(vec![figure(grouped(codes)), if codes == 1 { " code still fits" } else { " codes still fit" }.into()]);
    }
}

pub fn figure(text: impl Into<String>) -> Span<'static> {
    text.into().bold()
}

/// A reply within a sentence: `one black and two white`. Digits are kept for the replies on the board.
pub fn in_words(Feedback { black, white }: Feedback, rules: Rules) -> String {
    let part = |(count, name): (u8, &str)| {
        let number = ["one", "two", "three", "four", "five", "six"].get(usize::from(count).checked_sub(1)?)?;
        Some(format!("{number} {name}{}", if rules.is_bulls() && count > 1 { "s" } else { "" }))
    };
    let parts: Vec<_> = [black, white].into_iter().zip(rules.reply_names()).filter_map(part).collect();
    if parts.is_empty() { "an empty reply".into() } else { parts.join(" and ") }
}
