//! A question to answer with a line of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Rect};
use ratatui::text::Line;

use crate::engine::text;
use crate::ui::Context;
use crate::ui::keys::Key;
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::FormAction;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{draw_lines, popup, wrap};

/// A longer message is taken as it is pasted. Nobody would mend it in one line, and the field would cut it short.
const LONGEST_EDITED: usize = 2000;

pub struct Question {
    pub title: String,
    /// Stands in the empty field: the default, or an example.
    pub hint: String,
    pub about: String,
}

type Parser<T> = Box<dyn Fn(&str) -> Result<T, String>>;

struct Prompt<T> {
    question: Question,
    field: TextField,
    parse: Parser<T>,
    /// Whether all lines of a paste are wanted, and not only the first.
    joins_lines: bool,
    refusal: Option<String>,
    reply: Reply<T>,
}

/// Opens the prompt. It stays open, with the reason, until `parse` takes the text or the player gives up.
pub fn ask<T: 'static>(
    question: Question,
    parse: impl Fn(&str) -> Result<T, String> + 'static,
    cx: &mut Context,
) -> Pending<T> {
    open(question, TextField::default(), Box::new(parse), false, cx)
}

/// The same for an answer that may be anywhere in a pasted message, and of which a part may be `typed` already.
pub fn ask_for_message<T: 'static>(
    question: Question,
    typed: &str,
    parse: impl Fn(&str) -> Result<T, String> + 'static,
    cx: &mut Context,
) -> Pending<T> {
    let mut field = TextField::default();
    field.paste(typed);
    open(question, field, Box::new(parse), true, cx)
}

fn open<T: 'static>(
    question: Question,
    field: TextField,
    parse: Parser<T>,
    joins_lines: bool,
    cx: &mut Context,
) -> Pending<T> {
    let (reply, pending) = pending::channel();
    cx.open(Prompt { question, field, parse, joins_lines, refusal: None, reply });
    pending
}

impl<T> Prompt<T> {
    /// Returns the reason if the text is refused.
    fn answer(&self, typed: &str, cx: &mut Context) -> Option<String> {
        let parsed = (self.parse)(&text::ascii_digits(typed.trim()));
        let sent = parsed.map(|answer| self.reply.send(answer)).inspect(|()| cx.close());
        sent.err().map(|reason| text::printable(&reason))
    }
}

impl<T> Controls for Prompt<T> {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match action {
            FormAction::Confirm => self.refusal = self.answer(self.field.text(), cx),
            FormAction::Back => cx.close(),
            FormAction::Move(_) => {}
        }
    }
}

impl<T> Screen for Prompt<T> {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(FormAction::Confirm, "confirm"), cx.hint(FormAction::Back, "cancel")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let width = super::text_width(area);
        let below = match &self.refusal {
            Some(reason) => Line::styled(reason.clone(), cx.theme.bad()),
            None => Line::styled(self.question.about.clone(), cx.theme.muted()),
        };
        let lines = wrap(&below, width);
        let inside = popup(&self.question.title, (width, lines.len() as u16 + 2), area, frame, cx.theme);
        self.field.draw(&self.question.hint, inside, frame, cx);
        draw_lines(&lines, inside.offset(Offset::new(0, 2)).intersection(inside), frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        self.refusal = None;
        self.field.type_key(key)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        match self.joins_lines {
            true if text.len() > LONGEST_EDITED => self.refusal = self.answer(text, cx),
            true => self.field.paste(&text.replace(['\r', '\n'], " ")),
            false => self.field.paste(text),
        }
        true
    }
}
