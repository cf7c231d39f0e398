//! The question of a name, at the first login.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use crate::engine::club::{Name, Reply, Request};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::keys::Key;
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::FormAction;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{draw_lines, panel, wrap};

const BODY: Size = Size::new(56, 14);
const WELCOME: &str =
    "This is a club. Its members share a table for each daily puzzle, and invite each other to matches.";

#[derive(Default)]
pub struct JoinScreen {
    field: TextField,
    refusal: Option<String>,
    joining: Pending<Reply>,
}

impl Controls for JoinScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match action {
            FormAction::Confirm => match self.field.text().parse() {
                Ok(name) => self.joining = cx.ask_club(Request::Join(name)),
                Err(error) => self.refusal = Some(sentence(error)),
            },
            FormAction::Back => cx.close(),
            FormAction::Move(_) => {}
        }
    }
}

impl Screen for JoinScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["pegboard", "Welcome"])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(FormAction::Confirm, "join"), cx.hint(FormAction::Back, "not now")]
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(BODY.width), room.height.min(BODY.height))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = area.inner(Margin::new(1, 1));
        let welcome = wrap(&WELCOME.into(), inside.width);
        let heights = [Constraint::Length(welcome.len() as u16), Constraint::Length(3), Constraint::Fill(1)];
        let [top, field, foot] = inside.layout(&Layout::vertical(heights).spacing(1));
        draw_lines(&welcome, top, frame);
        self.field.draw("", panel("Your name", field, frame, cx.theme).inner(Margin::new(1, 0)), frame, cx);
        let about = format!("Up to {} letters, in any script. Only the host can change it later.", Name::WIDTH);
        let below =
            self.refusal.clone().map_or(Line::styled(about, cx.theme.muted()), |it| Line::styled(it, cx.theme.bad()));
        draw_lines(&wrap(&below, foot.width), foot, frame);
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(Err(refusal)) = self.joining.take() {
            self.refusal = Some(sentence(refusal));
        }
        if let Some(name) = cx.club().and_then(|club| club.name()) {
            cx.tell(format!("Welcome to the club, {name}."));
            cx.close();
        }
    }

    fn is_busy(&self) -> bool {
        self.joining.is_waiting()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        self.refusal = None;
        self.field.type_key(key)
    }

    fn paste(&mut self, text: &str, _cx: &mut Context) -> bool {
        self.field.paste(text);
        true
    }
}
