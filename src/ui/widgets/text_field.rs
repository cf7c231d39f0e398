//! One line of text being typed.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::{Input, InputRequest};

use crate::engine::text;
use crate::ui::Context;
use crate::ui::keys::{Direction, Key};

const LONGEST: usize = 4096;

#[derive(Default)]
pub struct TextField(Input);

impl TextField {
    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn set_text(&mut self, text: &str) {
        self.0 = Input::new(text::printable(text));
    }

    /// Says whether `key` is one that edits text.
    pub fn type_key(&mut self, key: Key) -> bool {
        let request = match key {
            Key::Char(_) if self.text().len() >= LONGEST => return true,
            Key::Char(character) if !character.is_control() => InputRequest::InsertChar(character),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Arrow(Direction::Left) => InputRequest::GoToPrevChar,
            Key::Arrow(Direction::Right) => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('k') => InputRequest::DeleteTillEnd,
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    /// Takes the first line of `pasted`.
    pub fn paste(&mut self, pasted: &str) {
        let line = text::lines(pasted.trim()).next().unwrap_or_default();
        for character in text::printable(line).chars().take(LONGEST) {
            self.type_key(Key::Char(character));
        }
    }

    /// Draws the text and its cursor in the first row of `area`, or `hint` while there is no text.
    pub fn draw(&self, hint: &str, area: Rect, frame: &mut Buffer, cx: &Context) {
        let row = Rect { height: area.height.min(1), ..area };
        let scroll = self.0.visual_scroll(usize::from(row.width.saturating_sub(1)));
        let shown = if self.text().is_empty() {
            Paragraph::new(format!(" {hint}")).style(cx.theme.muted())
        } else {
            Paragraph::new(self.text())
        };
        shown.scroll((0, scroll as u16)).render(row, frame);
        let cursor = Rect { x: row.x + self.0.visual_cursor().saturating_sub(scroll) as u16, width: 1, ..row };
        frame.set_style(cursor.intersection(row), Style::reset().patch(cx.theme.focus()));
        cx.focus(cursor);
    }
}
