use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::EditAction::{
    Back, Clear, Copy, Goal, Hole, Invert, Play, Press, Reach, Resize, States, Toggle, Type, Undo, Wrap,
};
use super::{EditAction, EditorScreen};
use crate::engine::lights::editor::Layer;
use crate::engine::lights::{Cell, Grid};
use crate::ui::Context;
use crate::ui::lights::keypad::{Keypad, Pointer};
use crate::ui::lights::{help_pages, layout, title_parts};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::theme::Theme;
use crate::ui::widgets::side_panel::PanelText;

fn describe(lights: &Grid) -> String {
    match lights.count() {
        0 => "all off".into(),
        _ if lights.is_all_lit() => "all on".into(),
        lit => format!("{lit} lit"),
    }
}

impl EditorScreen {
    fn verdict(&self, theme: Theme) -> Line<'static> {
        match self.editor.game().and_then(|game| Some((game.is_won(), game.par_in_words()?))) {
            Some((true, _)) => Line::styled("Nothing to solve yet", theme.muted()),
            Some((false, par)) => Line::styled(format!("Solvable, {par}"), theme.good()),
            None => Line::styled("No solution", theme.bad()),
        }
    }

    fn layer_tab(&self, layer: Layer, theme: Theme) -> [Span<'static>; 2] {
        let (name, lights) = match layer {
            Layer::Board => ("Board", &self.editor.position().board),
            Layer::Goal => ("Goal ", &self.editor.position().goal),
        };
        let style = if layer == self.editor.layer() { theme.focus() } else { theme.muted() };
        [Span::styled(format!(" {name} "), style), format!(" {} ", describe(lights)).into()]
    }

    fn write(&self, panel: &mut PanelText, cx: &Context) {
        let theme = cx.theme;
        let tabs = [Layer::Board, Layer::Goal].map(|layer| self.layer_tab(layer, theme));
        panel.title = "Editor".into();
        if panel.is_brief {
            return panel.say(tabs.concat());
        }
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
            tool(&[States], &format!("states: {}", self.editor.rules().states())),
            tool(&[Reach], &format!("reach: {}", self.editor.rules().reach().name())),
            tool(&[Hole], "make or fill a hole"),
            tool(&[Type], "type a board, or paste"),
        ];
        panel.say(self.verdict(theme));
        panel.paragraph(tabs.map(Line::from_iter));
        panel.paragraph(tools);
    }
}

impl Screen for EditorScreen {
    fn header(&self, cx: &Context) -> Header {
        Header::titled(title_parts("Editor".into(), self.editor.rules())).detail(self.verdict(cx.theme))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let other = if self.editor.layer() == Layer::Board { "draw the goal" } else { "draw the board" };
        let keys = [
            (Toggle, "switch"),
            (Play, "play"),
            (EditAction::Send, "for a friend"),
            (EditAction::Layer, other),
            (Undo, "undo"),
            (Back, "back"),
            (Copy, "copy"),
        ];
        keys.map(|(action, label)| cx.hint(action, label)).into()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let dotted =
            Some(&self.editor.position().goal).filter(|goal| self.editor.layer() == Layer::Board && !goal.is_all_lit());
        let keypad = Keypad { pointer: Pointer::Key, dotted, ..Keypad::plain(self.editor.drawing()) };
        let mut view = self.view;
        layout::draw(&keypad, &mut view, area, frame, cx, |panel| self.write(panel, cx));
        self.view = view;
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Cell { x, y } = target {
            self.view.cursor = Cell { x, y };
            self.act(Toggle, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        layout::size(self.editor.shape(), room)
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(self.editor.rules(), cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(text) = self.incoming.take().or_else(|| self.typing.take()) {
            self.read(text, cx);
        }
        if let Some(board) = self.clarifying.take() {
            self.adopt(board, cx);
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.read(text.to_owned(), cx);
        true
    }
}
