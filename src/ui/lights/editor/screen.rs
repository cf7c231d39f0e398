use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::EditAction::{Back, Clear, Copy, Goal, Invert, Play, Press, Resize, Toggle, Type, Undo, Wrap};
use super::{EditAction, Editor, Layer};
use crate::engine::lights::Board;
use crate::ui::Context;
use crate::ui::lights::keypad::{Keypad, Pointer};
use crate::ui::lights::stage::{self, Words, spaced};
use crate::ui::lights::{TITLE, lessons, shape_title};
use crate::ui::pending::Pending;
use crate::ui::screen::{Header, Hint, Page, Screen};
use crate::ui::theme::Theme;

fn describe(lights: &Board) -> String {
    match lights.count() {
        0 => "all off".into(),
        _ if lights.is_all_lit() => "all on".into(),
        lit => format!("{lit} lit"),
    }
}

impl Editor {
    fn verdict(&self, theme: Theme) -> Line<'static> {
        match self.par {
            Some(0) => Line::styled("Nothing to solve yet", theme.muted()),
            Some(par) => Line::styled(format!("Solvable, par {par}"), theme.good()),
            None => Line::styled("No solution", theme.bad()),
        }
    }

    fn layer_tab(&self, layer: Layer, theme: Theme) -> [Span<'static>; 2] {
        let (name, lights) = match layer {
            Layer::Board => ("Board", &self.position.board),
            Layer::Goal => ("Goal ", &self.position.goal),
        };
        let style = if layer == self.layer { theme.focus() } else { theme.muted() };
        [Span::styled(format!(" {name} "), style), format!(" {} ", describe(lights)).into()]
    }

    fn words(&self, cx: &Context) -> Words {
        let theme = cx.theme;
        let tabs = [Layer::Board, Layer::Goal].map(|layer| self.layer_tab(layer, theme));
        let tool = |actions: &[EditAction], what: &str| {
            let keys: Vec<_> = actions.iter().map(|&action| cx.keymap.label(action)).collect();
            Line::from(vec![
                Span::styled(format!("{:5} ", keys.join(" ")), theme.key()),
                Span::styled(what.to_owned(), theme.muted()),
            ])
        };
        let tools = vec![
            tool(&[EditAction::Layer], "draw board or goal"),
            tool(&[Goal], "goal: off, on, drawn"),
            tool(&[Press], "press, as in play"),
            tool(&[Clear, Invert], "clear, invert"),
            tool(&[Resize(-1, -1), Resize(1, 1)], "size"),
            tool(&[Resize(-1, 0), Resize(1, 0)], "width"),
            tool(&[Resize(0, -1), Resize(0, 1)], "height"),
            tool(&[Wrap], "wrap the edges"),
            tool(&[Type], "type a board, or paste"),
        ];
        let layers = tabs.clone().map(Line::from_iter).into();
        Words {
            title: "Editor".into(),
            full: spaced([vec![self.verdict(theme)], layers, tools]),
            brief: vec![tabs.concat().into()],
        }
    }
}

impl Screen for Editor {
    fn header(&self, cx: &Context) -> Header {
        Header::titled([TITLE.into(), "Editor".into(), shape_title(self.shape())]).detail(self.verdict(cx.theme))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let other = if self.layer == Layer::Board { "draw the goal" } else { "draw the board" };
        let keys = [
            (Toggle, "switch"),
            (Play, "play"),
            (EditAction::Layer, other),
            (Undo, "undo"),
            (Back, "back"),
            (Copy, "copy"),
        ];
        keys.map(|(action, label)| cx.hint(action, label)).into()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let dotted = Some(&self.position.goal).filter(|goal| self.layer == Layer::Board && !goal.is_all_lit());
        let keypad = Keypad { pointer: Pointer::Key, dotted, ..Keypad::plain(self.drawing()) };
        let mut view = self.view;
        stage::draw(&keypad, &mut view, &self.words(cx), area, frame, cx.theme);
        self.view = view;
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        stage::size(self.shape(), room)
    }

    fn lessons(&self, cx: &Context) -> Vec<Page> {
        lessons::pages(self.shape(), cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(text) = self.incoming.take().or_else(|| Pending::settle(&mut self.typing)) {
            self.read(text, cx);
        }
        if let Some(board) = Pending::settle(&mut self.clarifying) {
            self.adopt(board, cx);
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.read(text.to_owned(), cx);
        true
    }
}
