//! A question to answer with yes or no.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::ui::Context;
use crate::ui::keys::{Action, Binding, Key};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::{draw_lines, hints, popup, wrap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConfirmAction {
    Yes,
    No,
}

impl Action for ConfirmAction {
    const TABLE: &str = "question";
    const TITLE: &str = "Questions";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Yes, "yes", &[Key::Enter, Key::Char('y')], "yes"),
        Binding::new(Self::No, "no", &[Key::Esc, Key::Char('n')], "no"),
    ];
}

struct Confirm {
    title: String,
    consequence: String,
    yes: String,
    reply: Reply<()>,
}

/// Opens the question. Only a yes is answered. `yes` names what a yes does: "deal".
pub fn ask(title: &str, consequence: &str, yes: &str, cx: &mut Context) -> Pending<()> {
    let (reply, pending) = pending::channel();
    cx.open(Confirm { title: title.into(), consequence: consequence.into(), yes: yes.into(), reply });
    pending
}

impl Controls for Confirm {
    type Action = ConfirmAction;

    fn act(&mut self, action: ConfirmAction, cx: &mut Context) {
        if action == ConfirmAction::Yes {
            self.reply.send(());
        }
        cx.close();
    }
}

impl Screen for Confirm {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(ConfirmAction::Yes, &self.yes), cx.hint(ConfirmAction::No, "cancel")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let width = super::text_width(area);
        let lines = wrap(&self.consequence.clone().into(), width);
        let inside = popup(&self.title, (width, lines.len() as u16 + 2), area, frame, cx.theme);
        draw_lines(&lines, inside, frame);
        if let Some(choices) = inside.rows().nth(lines.len() + 1) {
            hints::draw(&self.footer(cx), "    ", Style::new(), choices, frame, cx);
        }
        cx.focus(inside);
    }

    /// A pasted line end must not answer yes.
    fn paste(&mut self, _text: &str, _cx: &mut Context) -> bool {
        true
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
