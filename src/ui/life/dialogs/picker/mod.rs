//! The open list: the library, recent drawings and files, searched by one line of text.

mod items;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use self::items::{Item, Listed};
use super::Choice;
use super::browser::{self, Browser};
use super::preview::Preview;
use crate::engine::life::formats::Reading;
use crate::engine::life::source;
use crate::engine::text;
use crate::profile::statistics::GameId;
use crate::ui::Context;
use crate::ui::keys::{Action, Binding, Direction, Key};
use crate::ui::life::view::Aim;
use crate::ui::life::worker::Source;
use crate::ui::life::{Found, sentence};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::{cycled, draw_lines, draw_scroll_marks, panel, scrolled_to, wrap_all};

const PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Stamp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PickerAct {
    Move(Direction),
    PageUp,
    PageDown,
    Confirm,
    Stamp,
    Complete,
    Back,
}

impl Action for PickerAct {
    const TABLE: &str = "life-files";
    const TITLE: &str = "Life: opening and writing";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose from the list"),
        Binding::new(Self::PageUp, "page-up", &[Key::PageUp], "ten rows up"),
        Binding::new(Self::PageDown, "page-down", &[Key::PageDown], "ten rows down"),
        Binding::new(Self::Confirm, "confirm", &[Key::Enter], "open, write, or enter the folder"),
        Binding::new(Self::Stamp, "stamp", &[Key::Ctrl('p')], "float the pattern over the present universe"),
        Binding::new(Self::Complete, "complete", &[Key::Tab], "complete the path"),
        Binding::new(Self::Back, "back", &[Key::Esc], "cancel"),
    ];
}

impl PickerAct {
    /// Where this moves the choice among `count` rows.
    pub(super) fn steer(self, selected: Option<usize>, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        Some(match (self, selected) {
            (Self::Move(Direction::Up), None) => last,
            (Self::Move(direction), Some(at)) => cycled(at, direction.step().1, count),
            (Self::PageUp, Some(at)) => at.saturating_sub(PAGE),
            (Self::PageDown, Some(at)) => (at + PAGE).min(last),
            _ => 0,
        })
    }
}

struct Opening {
    path: String,
    purpose: Purpose,
    found: Pending<Result<Found<Reading>, String>>,
}

struct Picker {
    purpose: Purpose,
    on_screen: Option<GameId>,
    browser: Browser,
    items: Vec<Listed>,
    /// In a folder nothing is chosen at first, so that `Enter` takes the path as typed.
    selected: Option<usize>,
    /// The text that `selected` was chosen under.
    query: Option<String>,
    preview: Option<(Item, Option<Preview>)>,
    opening: Option<Opening>,
    reply: Reply<Choice>,
}

pub fn pick_pattern(purpose: Purpose, on_screen: Option<GameId>, cx: &mut Context) -> Pending<Choice> {
    let (reply, pending) = pending::channel();
    let browser = Browser::default();
    cx.open(Picker {
        purpose,
        on_screen,
        browser,
        items: Vec::new(),
        selected: None,
        query: None,
        preview: None,
        opening: None,
        reply,
    });
    pending
}

impl Picker {
    fn item(&self) -> Option<&Item> {
        Some(&self.items.get(self.selected?)?.item)
    }

    fn answer(&self, choice: Choice, cx: &mut Context) {
        self.reply.send(choice);
        cx.close();
    }

    fn confirm(&mut self, purpose: Purpose, cx: &mut Context) {
        let plain = |pattern| Reading { pattern, warnings: Vec::new() };
        let reading = match self.item().cloned() {
            Some(Item::Library(entry)) => Ok(plain(entry.pattern())),
            Some(Item::Recent(saved)) if purpose == Purpose::Open => {
                return self.answer(Choice::Source(Box::new(Source::Saved(saved))), cx);
            }
            Some(Item::Recent(saved)) => saved.present.0.parse().map(plain).map_err(sentence),
            Some(Item::Typed(text)) => {
                source::resolve(&text, Default::default()).map_or(Err(String::new()), |read| read.map_err(sentence))
            }
            Some(Item::Browse) => return self.browser.enter_folder("."),
            Some(Item::File(entry)) => return self.read(self.browser.path_of(&entry.name), purpose, cx),
            None if !cx.limits().allows_files => Err("Nothing matches, and a hosted game opens no files.".into()),
            None => return self.read(self.browser.path().to_owned(), purpose, cx),
        };
        match reading {
            Ok(reading) => self.answer(Choice::Pattern(Box::new(reading), purpose), cx),
            Err(reason) => cx.warn(reason),
        }
    }

    fn read(&mut self, path: String, purpose: Purpose, cx: &mut Context) {
        let (files, named) = (cx.files.clone(), path.clone());
        self.opening = Some(Opening { path, purpose, found: cx.spawn(move |_| files.read(&named)) });
    }

    fn take_file(&mut self, cx: &mut Context) {
        let Some(found) = self.opening.as_mut().and_then(|opening| opening.found.take()) else { return };
        let Some(Opening { path, purpose, .. }) = self.opening.take() else { return };
        match found {
            Ok(Found::Done(reading)) => self.answer(Choice::Pattern(Box::new(reading), purpose), cx),
            Ok(_) => self.browser.enter_folder(&path),
            Err(reason) => cx.warn(format!("Cannot open {path}: {reason}.")),
        }
    }

    fn draw_list(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (mut lines, mut selected_line) = (Vec::new(), 0);
        // A folder can hold far more than is worth laying out.
        let near = scrolled_to(self.selected.unwrap_or(0), self.items.len(), 4 * area.height);
        for at in near {
            let Listed { heading, item } = &self.items[at];
            if !heading.is_empty() && (at == 0 || self.items[at - 1].heading != *heading) {
                lines.extend(
                    (at > 0).then(Line::default).into_iter().chain([Line::styled(*heading, cx.theme.accent())]),
                );
            }
            if self.selected == Some(at) {
                selected_line = lines.len();
            }
            lines.push(browser::row(&item.name(), &item.note(), self.selected == Some(at), area.width, cx.theme));
        }
        if lines.is_empty() && !self.browser.is_listing() {
            let words = self.browser.trouble().map_or("Nothing matches.".to_owned(), sentence);
            lines = wrap_all(&[Line::styled(words, cx.theme.muted())], area.width);
        }
        let shown = scrolled_to(selected_line, lines.len(), area.height);
        draw_scroll_marks(&shown, lines.len(), area, frame, cx.theme);
        draw_lines(&lines[shown], area, frame);
    }

    fn description(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let [fact, about] = self.item().map(Item::description).unwrap_or_default().map(|words| text::printable(&words));
        wrap_all(&[Line::styled(fact, cx.theme.good()), about.into()], width)
    }

    fn draw_card(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let title = text::printable(&self.item().map(Item::name).unwrap_or_default());
        let inside = panel(&title, area, frame, cx.theme).inner(Margin::new(1, 0));
        let [stage, words] = inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]).spacing(1));
        draw_lines(&self.description(words.width, cx), words, frame);
        if let Some((_, Some(preview))) = &mut self.preview {
            preview.draw(stage, frame, cx.theme);
        }
    }
}

impl Controls for Picker {
    type Action = PickerAct;

    fn act(&mut self, action: PickerAct, cx: &mut Context) {
        match (action, self.item().cloned()) {
            (PickerAct::Confirm, _) => self.confirm(self.purpose, cx),
            (PickerAct::Stamp, _) => self.confirm(Purpose::Stamp, cx),
            (PickerAct::Complete, Some(Item::File(entry))) if self.selected > Some(0) => {
                self.browser.field.set_text(&self.browser.path_of(&entry.name));
            }
            (PickerAct::Complete, _) if self.browser.complete() => {}
            (PickerAct::Back, _) => cx.close(),
            (PickerAct::Complete, _) => {
                self.selected = PickerAct::Move(Direction::Down).steer(self.selected, self.items.len())
            }
            _ => self.selected = action.steer(self.selected, self.items.len()),
        }
    }
}

impl Screen for Picker {
    fn header(&self, cx: &Context) -> Header {
        let header = Header::titled(["Life", if self.purpose == Purpose::Open { "Open" } else { "Stamp" }]);
        if self.opening.is_some() { header.detail(Line::styled("reading…", cx.theme.accent())) } else { header }
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let opens = self.purpose == Purpose::Open;
        let mut hints = vec![cx.hint(PickerAct::Confirm, if opens { "open" } else { "stamp" })];
        let arrows = Hint { keys: "↑↓".into(), label: "choose".into() };
        hints.extend([arrows, cx.hint(PickerAct::Back, "cancel")]);
        hints.extend(items::is_path(self.browser.path(), cx).then(|| cx.hint(PickerAct::Complete, "complete")));
        hints.extend(opens.then(|| cx.hint(PickerAct::Stamp, "stamp into this universe")));
        hints
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (is_path, is_wide) = (items::is_path(self.browser.path(), cx), area.width >= 60);
        let list_width = if is_wide && !is_path { (area.width * 2 / 5).min(34) } else { area.width };
        let [left, card] = area.layout(&Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]));
        let inside = panel("", left, frame, cx.theme).inner(Margin::new(1, 0));
        let words = Constraint::Length(if is_wide || is_path { 0 } else { 4 });
        let [search, list, words] =
            inside.layout(&Layout::vertical([Constraint::Length(2), Constraint::Fill(1), words]));
        let hint = if !cx.limits().allows_files { "type to search" } else { "type a name or a path" };
        self.browser.field.draw(hint, search, frame, cx.theme);
        self.draw_list(list, frame, cx);
        draw_lines(&[vec![Line::default()], self.description(words.width, cx)].concat(), words, frame);
        if !card.is_empty() {
            self.draw_card(card, frame, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(120), room.height.min(38))
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_file(cx);
        self.browser.refresh(cx);
        self.items = items::list(&self.browser, self.on_screen, cx);
        let query = self.browser.path();
        if self.query.as_deref() != Some(query) {
            (self.query, self.selected) = (Some(query.to_owned()), (!items::is_path(query, cx)).then_some(0));
        }
        if self.preview.as_ref().map(|(item, _)| item) != self.item() {
            let preview = |item: &Item| {
                let pattern = item.preview()?;
                let aim = Aim::suiting(&pattern);
                Preview::new(pattern, aim, cx.clock.now)
            };
            self.preview = self.item().map(|item| (item.clone(), preview(item)));
        }
        if let Some((_, Some(preview))) = &mut self.preview {
            preview.play(cx.clock.now);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.preview.as_ref()?.1.as_ref()?.deadline()
    }

    fn is_busy(&self) -> bool {
        self.opening.is_some() || self.browser.is_listing()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        self.browser.field.type_key(key)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        // The field holds one line, and a pattern often has more.
        match text.trim().contains(['\n', '\r']).then(|| source::resolve(text, Default::default())).flatten() {
            Some(Ok(reading)) => self.answer(Choice::Pattern(Box::new(reading), self.purpose), cx),
            Some(Err(error)) => cx.warn(format!("The pasted text cannot be read: {error}.")),
            None => self.browser.field.paste(text),
        }
        true
    }
}
