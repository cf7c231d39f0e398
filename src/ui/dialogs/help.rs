//! The keys of the screen below, and its other help, as pages that scroll.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::Context;
use crate::ui::keys::{Action, AnyTable, Binding, Direction, General, Key, table_of};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::theme::Theme;
use crate::ui::widgets::{cycled, draw_lines, draw_scroll_marks, panel, span_areas, wrap, wrap_all};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelpAction {
    Move(Direction),
    NextPage,
    ReadOn,
    ReadBack,
    Close,
}

impl Action for HelpAction {
    const TABLE: &str = "help";
    const TITLE: &str = "Help";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "scroll; turn the page"),
        Binding::new(Self::NextPage, "next-page", &[Key::Tab], "the next page"),
        Binding::new(Self::ReadOn, "read-on", &[Key::Char(' '), Key::PageDown], "read on"),
        Binding::new(Self::ReadBack, "read-back", &[Key::PageUp], "read back"),
        Binding::new(Self::Close, "close", &[Key::Esc, Key::Enter], "close"),
    ];
}

pub struct Help {
    subject: Vec<String>,
    table: AnyTable,
    /// `None` is the page of keys.
    pages: Vec<Option<Page>>,
    page: usize,
    scroll: usize,
    /// From the last drawing: the rows in view, and how far the page can scroll.
    rows: usize,
    last_scroll: usize,
}

impl Help {
    /// Help for the top one of the screens shown, unless that is help itself.
    pub fn about(shown: &[Box<dyn Screen>], cx: &Context) -> Option<Self> {
        let top = shown.last().filter(|top| top.table().name != HelpAction::TABLE)?;
        let table = top.table_for_help();
        let subject = shown.first()?.header(cx).title.into_iter().take(1).chain(["Help".into()]).collect();
        let later =
            shown.iter().rev().map(|screen| screen.help_pages(cx)).find(|pages| !pages.is_empty()).unwrap_or_default();
        let pages =
            top.how_to_play(cx).map(Some).into_iter().chain([None]).chain(later.into_iter().map(Some)).collect();
        Some(Self { subject, table, pages, page: 0, scroll: 0, rows: 0, last_scroll: 0 })
    }

    fn turn(&mut self, steps: isize) {
        self.page = cycled(self.page, steps, self.pages.len());
        self.scroll = 0;
    }

    fn scroll_by(&mut self, rows: isize) {
        self.scroll = self.scroll.saturating_add_signed(rows).min(self.last_scroll);
    }

    fn titles(&self) -> impl Iterator<Item = &'static str> {
        self.pages.iter().map(|page| page.as_ref().map_or("Keys", |page| page.title))
    }

    /// Every page's title, or only this page's where they do not all fit.
    fn tabs(&self, width: u16, theme: Theme) -> Line<'static> {
        let titles = || self.titles().enumerate();
        let tab = |(index, title)| {
            Span::styled(format!(" {title} "), if index == self.page { theme.focus() } else { theme.muted() })
        };
        let all: Line = titles().map(tab).collect();
        if all.width() <= width.into() {
            return all;
        }
        let place = Span::styled(format!("  {} of {}", self.page + 1, self.pages.len()), theme.muted());
        titles().map(tab).skip(self.page).take(1).chain([place]).collect()
    }

    fn key_lines(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let mut everywhere = table_of::<General>();
        // A screen's own table says what moving does there.
        everywhere.entries.drain(..2 * Direction::ALL.len());
        let rows = |table: &AnyTable| -> Vec<_> {
            table
                .entries
                .iter()
                .map(|entry| (cx.keymap.labels(table.name, entry.trigger).join("  "), entry.help))
                .collect()
        };
        let (own, general) = (rows(&self.table), rows(&everywhere));
        let widest = own.iter().chain(&general).map(|(keys, _)| keys.chars().count()).max().unwrap_or(0);
        let column = (widest + 2).min(usize::from(width) / 3);
        let lines = |rows: Vec<(String, &'static str)>| {
            rows.into_iter().flat_map(|(keys, help)| key_row(&keys, help, column, width, cx.theme))
        };
        let heading = [Line::default(), Line::styled(everywhere.title, cx.theme.accent())];
        lines(own).chain(heading).chain(lines(general)).collect()
    }
}

/// The keys in a column of their own, or on a line of their own where they are too wide for it.
fn key_row(keys: &str, help: &'static str, column: usize, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let mut lines = wrap(&help.into(), width.saturating_sub(column as u16));
    if keys.chars().count() >= column {
        lines.insert(0, Line::default());
    }
    for (row, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, Span::styled(format!("{:column$}", if row == 0 { keys } else { "" }), theme.key()));
    }
    lines
}

impl Controls for Help {
    type Action = HelpAction;

    fn act(&mut self, action: HelpAction, cx: &mut Context) {
        let screenful = self.rows.saturating_sub(1).cast_signed();
        match action {
            HelpAction::Move(direction) => match direction.step() {
                (0, down) => self.scroll_by(down),
                (across, _) => self.turn(across),
            },
            HelpAction::ReadOn if self.scroll < self.last_scroll => self.scroll_by(screenful),
            HelpAction::ReadOn | HelpAction::NextPage => self.turn(1),
            HelpAction::ReadBack => self.scroll_by(-screenful),
            HelpAction::Close => cx.close(),
        }
    }
}

impl Screen for Help {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(&self.subject)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let mut hints = vec![cx.hint(HelpAction::Close, "close")];
        if self.pages.len() > 1 {
            hints.insert(0, cx.moves_hint(&[Direction::Left, Direction::Right], "page"));
        }
        hints.extend([
            cx.moves_hint(&[Direction::Up, Direction::Down], "scroll"),
            cx.hint(HelpAction::ReadOn, "read on"),
        ]);
        hints
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = panel("", area, frame, cx.theme).inner(Margin::new(if area.width < 60 { 1 } else { 2 }, 0));
        let [tabs, text] = inside.layout(&Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]));
        let titles = self.tabs(tabs.width, cx.theme);
        let places = span_areas(&titles, Rect { height: 1, ..tabs });
        let shows_all = titles.spans.iter().map(|title| title.content.trim()).eq(self.titles());
        for (index, place) in places.into_iter().enumerate() {
            cx.on_click(place, Target::Tab(if shows_all { index } else { cycled(self.page, 1, self.pages.len()) }));
        }
        titles.render(tabs, frame);
        let lines = match &self.pages[self.page] {
            Some(lesson) => wrap_all(&lesson.lines, text.width),
            None => self.key_lines(text.width, cx),
        };
        self.rows = usize::from(text.height).min(lines.len());
        self.last_scroll = lines.len() - self.rows;
        self.scroll_by(0);
        let shown = self.scroll..self.scroll + self.rows;
        draw_scroll_marks(&shown, lines.len(), text, frame, cx.theme);
        draw_lines(&lines[shown], text, frame);
        cx.focus(text);
        cx.on_wheel(Some(self.scroll), self.last_scroll + 1);
    }

    fn click(&mut self, target: Target, _cx: &mut Context) {
        if let Target::Tab(page) = target {
            (self.page, self.scroll) = (page, 0);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(84), room.height.min(36))
    }
}
