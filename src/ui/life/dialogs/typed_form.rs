//! A form whose values can be typed as well as stepped through.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Choice;
use crate::engine::text;
use crate::ui::Context;
use crate::ui::dialogs::text_width;
use crate::ui::keys::Key;
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::{Form, FormAction, Row};
use crate::ui::widgets::popup;

pub trait Values: 'static {
    const TITLE: &str;
    /// What confirming does.
    const VERB: &str;
    const LONGEST_TYPED: usize = 40;

    fn rows(&self) -> Vec<Row>;

    fn step(&mut self, row: usize, direction: isize);

    /// Whether the character can be part of that row's value.
    fn takes(&self, row: usize, character: char) -> bool;

    fn set(&mut self, row: usize, text: &str) -> Result<(), String>;

    fn choice(&self) -> Result<Choice, String>;
}

pub struct TypedForm<V> {
    pub values: V,
    pub form: Form,
    /// Replaces the chosen row's value once the player leaves the row or confirms.
    pub typed: String,
    reply: Reply<Choice>,
}

pub fn ask(values: impl Values, cx: &mut Context) -> Pending<Choice> {
    let (form, pending) = TypedForm::new(values, 0);
    cx.open(form);
    pending
}

impl<V: Values> TypedForm<V> {
    pub fn new(values: V, selected: usize) -> (Self, Pending<Choice>) {
        let (reply, pending) = pending::channel();
        (Self { values, form: Form { selected }, typed: String::new(), reply }, pending)
    }

    /// The rows as they are drawn in so many columns. Of a long text that is being typed, the end shows.
    pub fn rows(&self, width: u16) -> Vec<Row> {
        let mut rows = self.values.rows();
        let room = usize::from(width).saturating_sub(rows.iter().map(|row| row.label.len()).max().unwrap_or(0) + 8);
        if let Some(row) = rows.get_mut(self.form.selected).filter(|_| !self.typed.is_empty()) {
            row.value =
                format!("{}_", &self.typed[self.typed.ceil_char_boundary(self.typed.len().saturating_sub(room))..]);
        }
        rows
    }

    fn take_typed(&mut self) -> Result<(), String> {
        if !self.typed.is_empty() {
            self.values.set(self.form.selected, self.typed.trim())?;
            self.typed.clear();
        }
        Ok(())
    }

    fn proceed(&mut self, action: FormAction, cx: &mut Context) -> Result<(), String> {
        if action != FormAction::Back {
            self.take_typed()?;
        }
        match action {
            FormAction::Move(direction) => {
                if let Some(step) = self.form.steer(direction, self.values.rows().len()) {
                    self.values.step(self.form.selected, step);
                }
            }
            FormAction::Confirm => {
                self.reply.send(self.values.choice()?);
                cx.close();
            }
            FormAction::Back => cx.close(),
        }
        Ok(())
    }
}

impl<V: Values> Controls for TypedForm<V> {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        if let Err(reason) = self.proceed(action, cx) {
            cx.warn(reason);
        }
    }
}

impl<V: Values> Screen for TypedForm<V> {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        Form::footer(V::VERB, cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let rows = self.rows(text_width(area));
        let size = (text_width(area), (2 * rows.len() as u16 + 3).min(area.height - 2));
        self.form.draw(&rows, popup(V::TITLE, size, area, frame, cx.theme), frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        match self.take_typed().map(|()| self.form.click(target)) {
            Ok(Some(action)) => self.act(action, cx),
            Ok(None) => {}
            Err(reason) => cx.warn(reason),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn is_text(&self, character: char) -> bool {
        self.values.takes(self.form.selected, character)
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        match key {
            Key::Backspace => drop(self.typed.pop()),
            Key::Char(' ') if self.typed.is_empty() => return false,
            Key::Char(typed) if self.values.takes(self.form.selected, text::ascii_digit(typed)) => {
                self.typed.extend(Some(text::ascii_digit(typed)).filter(|_| self.typed.len() < V::LONGEST_TYPED));
            }
            _ => return false,
        }
        true
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        text.trim().chars().take(V::LONGEST_TYPED).all(|character| self.type_key(Key::Char(character), cx))
    }
}
