//! The open list: the library, recent drawings and files, searched by one line of text.

mod items;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::text::Line;

use self::items::{Item, Listed};
use super::Choice;
use super::browser::{self, Browser};
use super::preview::Preview;
use crate::engine::life::Budget;
use crate::engine::life::formats::Reading;
use crate::engine::text::{self, sentence};
use crate::profile::life::Lineage;
use crate::ui::Context;
use crate::ui::files::PathOutcome;
use crate::ui::keys::{Action, Binding, Direction, Key};
use crate::ui::life::worker::UniverseSource;
use crate::ui::life::{puzzle, resources};
use crate::ui::pending::{self, Pending, Reply};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::list::List;
use crate::ui::widgets::{cycled, draw_lines, panel, scrolled_to, wrap_all};

const PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Stamp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PickerAction {
    Move(Direction),
    PageUp,
    PageDown,
    Confirm,
    Stamp,
    Complete,
    Back,
}

impl Action for PickerAction {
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

impl PickerAction {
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

/// What reading the chosen item has found.
enum Read {
    Pattern(Box<Reading>, Purpose),
    Folder(String),
}

struct Picker {
    purpose: Purpose,
    on_screen: Option<Lineage>,
    browser: Browser,
    items: Vec<Listed>,
    /// In a folder nothing is chosen at first, so that `Enter` takes the path as typed.
    selected: Option<usize>,
    /// The text that `selected` was chosen under.
    query: Option<String>,
    /// The item that the preview shows, and its size.
    previewed: Option<(Item, Size)>,
    preview: Preview,
    reading: Pending<Result<Read, String>>,
    reply: Reply<Choice>,
}

pub fn pick_pattern(purpose: Purpose, on_screen: Option<Lineage>, cx: &mut Context) -> Pending<Choice> {
    let (reply, pending) = pending::channel();
    let browser = Browser::default();
    cx.open(Picker {
        purpose,
        on_screen,
        browser,
        items: Vec::new(),
        selected: None,
        query: None,
        previewed: None,
        preview: Preview::default(),
        reading: Pending::default(),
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
        match self.item().cloned() {
            Some(Item::Recent(saved)) if purpose == Purpose::Open => {
                self.answer(Choice::Source(Box::new(UniverseSource::Saved(saved))), cx);
            }
            Some(Item::Puzzle(entrance)) if purpose == Purpose::Open => {
                cx.close();
                entrance.open(cx);
            }
            Some(Item::Browse) => self.browser.enter_folder("."),
            Some(Item::File(entry)) => self.read_file(self.browser.path_of(&entry.name), purpose, cx),
            Some(item) => self.read_item(item, purpose, "That", cx),
            None if !cx.limits().allows_files => cx.warn("Nothing matches, and a hosted game opens no files."),
            None => self.read_file(self.browser.path().to_owned(), purpose, cx),
        }
    }

    fn read(&mut self, work: impl FnOnce(Budget) -> Result<Read, String> + Send + 'static, cx: &mut Context) {
        let resources = resources(cx);
        self.reading = cx.spawn(move |control| work(resources.budget(control)));
    }

    fn read_item(&mut self, item: Item, purpose: Purpose, called: &'static str, cx: &mut Context) {
        let files = cx.files.clone();
        let work = move |budget: Budget| match item.read(&*files, budget) {
            Some(Ok(reading)) => Ok(Read::Pattern(Box::new(reading), purpose)),
            Some(Err(error)) => Err(format!("{called} cannot be read: {error}.")),
            None => Err(format!("{called} is not a pattern.")),
        };
        self.read(work, cx);
    }

    fn read_file(&mut self, path: String, purpose: Purpose, cx: &mut Context) {
        let files = cx.files.clone();
        let work = move |budget: Budget| match files.read(&path, budget) {
            Ok(PathOutcome::Done(reading)) => Ok(Read::Pattern(Box::new(reading), purpose)),
            Ok(_) => Ok(Read::Folder(path)),
            Err(reason) => Err(format!("Cannot open {path}: {reason}.")),
        };
        self.read(work, cx);
    }

    /// The list, and the card beside it, which is empty if there is no room.
    fn columns(&self, area: Rect, cx: &Context) -> [Rect; 2] {
        let has_card = area.width >= 60 && !items::is_path(self.browser.path(), cx);
        let list_width = if has_card { (area.width * 2 / 5).min(34) } else { area.width };
        area.layout(&Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]))
    }

    fn refresh_preview(&mut self, cx: &mut Context) {
        let [_, card] = self.columns(Rect::from((Position::ORIGIN, self.size(cx.room, cx))), cx);
        let size = card_rows(card)[0].as_size();
        let wanted = self.item().filter(|item| !card.is_empty() && item.has_preview()).map(|item| (item.clone(), size));
        if self.previewed != wanted {
            let files = cx.files.clone();
            self.preview = match wanted.clone() {
                Some((item, size)) => {
                    Preview::new(move |budget| Some(item.read(&*files, budget)?.ok()?.pattern), size, cx)
                }
                None => Preview::default(),
            };
            self.previewed = wanted;
        }
        self.preview.refresh(cx);
    }

    fn draw_list(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let mut list = List::new(self.selected, self.items.len());
        // A folder can hold far more than is worth laying out.
        let near = scrolled_to(self.selected.unwrap_or(0), self.items.len(), 4 * area.height);
        for at in near {
            let Listed { heading, item } = &self.items[at];
            if !heading.is_empty() && (at == 0 || self.items[at - 1].heading != *heading) {
                list.add_text(
                    (at > 0).then(Line::default).into_iter().chain([Line::styled(*heading, cx.theme.accent())]),
                );
            }
            list.add_row(at, browser::row(&item.name(), &item.note(), self.selected == Some(at), area.width, cx.theme));
            let under = item.second_row().map(|words| Line::from(text::printable(&words)));
            for line in wrap_all(under.as_slice(), area.width.saturating_sub(4)) {
                list.add_row(at, Line::styled(format!("    {line}"), cx.theme.muted()));
            }
        }
        if list.height() == 0 && !self.browser.is_listing() {
            let words = self.browser.trouble().map_or("Nothing matches.".to_owned(), sentence);
            list.add_text(wrap_all(&[Line::styled(words, cx.theme.muted())], area.width));
        }
        list.draw(area, frame, cx);
    }

    fn description(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let [fact, about] = self.item().map(Item::description).unwrap_or_default().map(|words| text::printable(&words));
        wrap_all(&[Line::styled(fact, cx.theme.good()), about.into()], width)
    }

    fn draw_card(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let title = text::printable(&self.item().map(Item::name).unwrap_or_default());
        panel(&title, area, frame, cx.theme);
        let [picture, words] = card_rows(area);
        draw_lines(&self.description(words.width, cx), words, frame);
        match self.item() {
            Some(Item::Puzzle(_)) => puzzle::draw_example(picture, frame, cx.theme),
            _ => self.preview.draw(picture, frame, cx.theme),
        }
    }
}

/// The places of the preview and of the description.
fn card_rows(card: Rect) -> [Rect; 2] {
    card.inner(Margin::new(2, 1)).layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]).spacing(1))
}

impl Controls for Picker {
    type Action = PickerAction;

    fn act(&mut self, action: PickerAction, cx: &mut Context) {
        match (action, self.item().cloned()) {
            (PickerAction::Confirm, _) => self.confirm(self.purpose, cx),
            (PickerAction::Stamp, _) => self.confirm(Purpose::Stamp, cx),
            (PickerAction::Complete, Some(Item::File(entry))) if self.selected > Some(0) => {
                self.browser.field.set_text(&self.browser.path_of(&entry.name));
            }
            (PickerAction::Complete, _) if self.browser.complete() => {}
            (PickerAction::Back, _) => cx.close(),
            (PickerAction::Complete, _) => {
                self.selected = PickerAction::Move(Direction::Down).steer(self.selected, self.items.len())
            }
            _ => self.selected = action.steer(self.selected, self.items.len()),
        }
    }
}

impl Screen for Picker {
    fn header(&self, cx: &Context) -> Header {
        let header = Header::titled(["Life", if self.purpose == Purpose::Open { "Open" } else { "Stamp" }]);
        if self.reading.is_waiting() { header.detail(Line::styled("reading…", cx.theme.accent())) } else { header }
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let opens = self.purpose == Purpose::Open;
        let mut hints = vec![cx.hint(PickerAction::Confirm, if opens { "open" } else { "stamp" })];
        let arrows = Hint::new(&[Key::Arrow(Direction::Up), Key::Arrow(Direction::Down)], "choose");
        hints.extend([arrows, cx.hint(PickerAction::Back, "cancel")]);
        hints.extend(items::is_path(self.browser.path(), cx).then(|| cx.hint(PickerAction::Complete, "complete")));
        hints.extend(opens.then(|| cx.hint(PickerAction::Stamp, "stamp into this universe")));
        hints
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (is_path, is_wide) = (items::is_path(self.browser.path(), cx), area.width >= 60);
        let [left, card] = self.columns(area, cx);
        let inside = panel("", left, frame, cx.theme).inner(Margin::new(1, 0));
        let words = Constraint::Length(if is_wide || is_path { 0 } else { 4 });
        let [search, list, words] =
            inside.layout(&Layout::vertical([Constraint::Length(2), Constraint::Fill(1), words]));
        let hint = if !cx.limits().allows_files { "type to search" } else { "type a name or a path" };
        self.browser.field.draw(hint, search, frame, cx);
        self.draw_list(list, frame, cx);
        draw_lines(&[vec![Line::default()], self.description(words.width, cx)].concat(), words, frame);
        if !card.is_empty() {
            self.draw_card(card, frame, cx);
        }
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Row(row) = target
            && self.selected.replace(row) == Some(row)
        {
            self.act(PickerAction::Confirm, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(120), room.height.min(38))
    }

    fn refresh(&mut self, cx: &mut Context) {
        match self.reading.take() {
            Some(Ok(Read::Pattern(reading, purpose))) => return self.answer(Choice::Pattern(reading, purpose), cx),
            Some(Ok(Read::Folder(path))) => self.browser.enter_folder(&path),
            Some(Err(reason)) => cx.warn(reason),
            None => {}
        }
        self.browser.refresh(cx);
        self.items = items::list(&self.browser, self.purpose, self.on_screen, cx);
        let query = self.browser.path();
        if self.query.as_deref() != Some(query) {
            (self.query, self.selected) = (Some(query.to_owned()), (!items::is_path(query, cx)).then_some(0));
        }
        self.refresh_preview(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.preview.deadline()
    }

    fn is_busy(&self) -> bool {
        self.reading.is_waiting() || self.browser.is_listing()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        self.browser.field.type_key(key)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        // The field holds one line, and a pattern often has more.
        if text.trim().contains(['\n', '\r']) {
            self.read_item(Item::Typed(text.to_owned()), self.purpose, "The pasted text", cx);
        } else {
            self.browser.field.paste(text);
        }
        true
    }
}
