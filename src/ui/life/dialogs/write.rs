//! Writing the pattern to a file.

use std::sync::{Arc, LazyLock};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::PickerAct;
use super::browser::{self, Browser};
use crate::engine::life::Pattern;
use crate::engine::text;
use crate::ui::Context;
use crate::ui::dialogs::confirm;
use crate::ui::keys::Key;
use crate::ui::life::{Found, sentence};
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::{draw_lines, draw_scroll_marks, popup, scrolled_to, wrap};

type Outcome = Result<Found<Vec<String>>, String>;

/// Done once, by the background job or by leaving, whichever comes first.
type Task = LazyLock<Outcome, Box<dyn FnOnce() -> Outcome + Send>>;

struct Writer {
    pattern: Pattern,
    browser: Browser,
    selected: Option<usize>,
    /// The file of the latest attempt.
    path: String,
    writing: Option<(Arc<Task>, Pending<()>)>,
    overwrite: Option<Pending<()>>,
}

pub fn write_pattern(pattern: Pattern, cx: &mut Context) {
    cx.open(Writer {
        pattern,
        browser: Browser::default(),
        selected: None,
        path: String::new(),
        writing: None,
        overwrite: None,
    });
}

impl Writer {
    fn default_name(&self) -> String {
        let name = self.pattern.name().unwrap_or_default().to_lowercase();
        let words: Vec<_> = name
            .split('.')
            .take(1)
            .flat_map(|stem| stem.split(|c: char| !c.is_alphanumeric()))
            .filter(|word| !word.is_empty())
            .take(6)
            .collect();
        format!("{}.rle", if words.is_empty() { "pattern".to_owned() } else { words.join("-") })
    }

    fn chosen(&self) -> Option<String> {
        Some(self.browser.path_of(&self.browser.matches().get(self.selected?)?.name))
    }

    fn confirm(&mut self, cx: &mut Context) {
        self.path = match (self.chosen(), self.browser.path()) {
            (Some(chosen), _) => chosen,
            (None, folder) if folder.is_empty() || folder.ends_with('/') => format!("{folder}{}", self.default_name()),
            (None, typed) if self.browser.has_extension() || self.browser.names_folder() => typed.to_owned(),
            (None, typed) => format!("{typed}.rle"),
        };
        self.write(false, cx);
    }

    fn write(&mut self, overwrite: bool, cx: &mut Context) {
        let (files, path, pattern) = (cx.files.clone(), self.path.clone(), self.pattern.clone());
        let task: Arc<Task> = Arc::new(LazyLock::new(Box::new(move || files.write(&path, &pattern, overwrite))));
        let shared = task.clone();
        self.writing = Some((task, cx.spawn(move |_| _ = LazyLock::force(&shared))));
    }

    fn take(&mut self, outcome: &Outcome, cx: &mut Context) {
        let path = &self.path;
        match outcome {
            Ok(Found::Done(warning)) => {
                cx.tell(format!("Written to {path}."));
                warning.iter().for_each(|warning| cx.warn(sentence(warning)));
                cx.close();
            }
            Ok(Found::Folder) => {
                self.browser.enter_folder(path);
                self.selected = None;
            }
            Ok(Found::Taken) => {
                let consequence = format!("{} exists. Writing replaces it.", text::printable(path));
                self.overwrite = Some(confirm::ask("Overwrite?", &consequence, "overwrite", cx));
            }
            Err(reason) => cx.warn(format!("Cannot write {path}: {reason}.")),
        }
    }
}

impl Controls for Writer {
    type Action = PickerAct;

    fn act(&mut self, action: PickerAct, cx: &mut Context) {
        match action {
            PickerAct::Confirm => self.confirm(cx),
            PickerAct::Complete => {
                match self.chosen() {
                    Some(chosen) => self.browser.field.set_text(&chosen),
                    None => _ = self.browser.complete(),
                }
                self.selected = None;
            }
            PickerAct::Stamp => cx.warn("There is nothing to stamp here."),
            PickerAct::Back => cx.close(),
            _ => self.selected = action.steer(self.selected, self.browser.matches().len()),
        }
    }
}

impl Screen for Writer {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let browse = Hint { keys: "↑↓".into(), label: "browse".into() };
        vec![
            cx.hint(PickerAct::Confirm, "write"),
            cx.hint(PickerAct::Back, "cancel"),
            cx.hint(PickerAct::Complete, "complete"),
            browse,
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let size = (area.width.saturating_sub(6).min(64), area.height.saturating_sub(2).min(14));
        let inside =
            popup(if self.writing.is_some() { "Writing…" } else { "Write to a file" }, size, area, frame, cx.theme);
        let advice = "End it with .rle, .cells, .lif or .mc (for huge patterns); .gz packs it.";
        let advice = wrap(&Line::styled(advice, cx.theme.muted()), inside.width);
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(advice.len() as u16)];
        let [field, list, foot] = inside.layout(&Layout::vertical(rows).spacing(1));
        self.browser.field.draw(&self.default_name(), field, frame, cx.theme);
        let matches = self.browser.matches();
        let shown = scrolled_to(self.selected.unwrap_or(0), matches.len(), list.height);
        let row = |at: usize| {
            browser::row(
                &matches[at].name,
                &browser::size_note(matches[at]),
                self.selected == Some(at),
                list.width,
                cx.theme,
            )
        };
        let trouble = self.browser.trouble().map(|trouble| Line::styled(sentence(trouble), cx.theme.bad()));
        draw_lines(&shown.clone().map(row).chain(trouble).collect::<Vec<_>>(), list, frame);
        draw_scroll_marks(&shown, matches.len(), list, frame, cx.theme);
        draw_lines(&advice, foot, frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some((task, _)) = self.writing.take_if(|(_, done)| done.take().is_some()) {
            self.take(&task, cx);
        }
        if Pending::settle(&mut self.overwrite).is_some() {
            self.write(true, cx);
        }
        self.browser.refresh(cx);
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some() || self.browser.is_listing()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        let is_typed = self.browser.field.type_key(key);
        self.selected = self.selected.filter(|_| !is_typed);
        is_typed
    }

    fn paste(&mut self, text: &str, _cx: &mut Context) -> bool {
        self.browser.field.paste(text);
        self.selected = None;
        true
    }

    /// Quitting must not cut a file short.
    fn leave(&mut self, _cx: &mut Context) {
        self.writing.iter().for_each(|(task, _)| _ = LazyLock::force(task));
    }
}
