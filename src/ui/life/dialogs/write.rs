//! Writing the pattern to a file.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::PickerAction;
use super::browser::{self, Browser};
use crate::engine::life::Pattern;
use crate::engine::life::session::Refusal;
use crate::engine::text::{self, sentence};
use crate::ui::Context;
use crate::ui::dialogs::confirm;
use crate::ui::files::Found;
use crate::ui::keys::Key;
use crate::ui::pending::{self, Pending};
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::{draw_lines, draw_scroll_marks, popup, scrolled_to, wrap};

struct Writer {
    coming: Pending<Result<Pattern, Refusal>>,
    pattern: Pattern,
    browser: Browser,
    selected: Option<usize>,
    /// The file of the latest attempt.
    path: String,
    writing: Pending<Found<Vec<String>>>,
    overwrite: Pending<()>,
}

pub fn write_pattern(coming: Pending<Result<Pattern, Refusal>>, cx: &mut Context) {
    cx.open(Writer {
        coming,
        pattern: Pattern::default(),
        browser: Browser::default(),
        selected: None,
        path: String::new(),
        writing: Pending::default(),
        overwrite: Pending::default(),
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
        let (reply, writing) = pending::channel();
        self.writing = writing;
        // Neither closing this nor quitting may cut a file short, or hide what went wrong.
        cx.finish(move || {
            match files.write(&path, &pattern, overwrite).map_err(|reason| format!("Cannot write {path}: {reason}."))? {
                Found::Done(warnings) if reply.control().is_cancelled() && !warnings.is_empty() => {
                    return Err(format!("Written to {path}, but {}.", warnings.join("; ")));
                }
                found => reply.send(found),
            }
            Ok(None)
        });
    }

    fn take(&mut self, found: Found<Vec<String>>, cx: &mut Context) {
        let path = &self.path;
        match found {
            Found::Done(warnings) => {
                cx.tell(format!("Written to {path}."));
                for warning in warnings {
                    cx.warn(sentence(warning));
                }
                cx.close();
            }
            Found::Folder => {
                self.browser.enter_folder(path);
                self.selected = None;
            }
            Found::Taken => {
                let consequence = format!("{} exists. Writing replaces it.", text::printable(path));
                self.overwrite = confirm::ask("Overwrite?", &consequence, "overwrite", cx);
            }
        }
    }
}

impl Controls for Writer {
    type Action = PickerAction;

    fn act(&mut self, action: PickerAction, cx: &mut Context) {
        match action {
            PickerAction::Confirm => self.confirm(cx),
            PickerAction::Complete => {
                match self.chosen() {
                    Some(chosen) => self.browser.field.set_text(&chosen),
                    None => _ = self.browser.complete(),
                }
                self.selected = None;
            }
            PickerAction::Stamp => cx.warn("There is nothing to stamp here."),
            PickerAction::Back => cx.close(),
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
            cx.hint(PickerAction::Confirm, "write"),
            cx.hint(PickerAction::Back, "cancel"),
            cx.hint(PickerAction::Complete, "complete"),
            browse,
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let size = (area.width.saturating_sub(6).min(64), area.height.saturating_sub(2).min(14));
        let inside =
            popup(if self.writing.is_waiting() { "Writing…" } else { "Write to a file" }, size, area, frame, cx.theme);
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
        if let Some(pattern) = super::take_pattern(&mut self.coming, cx) {
            self.pattern = pattern;
        }
        if let Some(found) = self.writing.take() {
            self.take(found, cx);
        }
        if self.overwrite.take().is_some() {
            self.write(true, cx);
        }
        self.browser.refresh(cx);
    }

    fn is_busy(&self) -> bool {
        self.coming.is_waiting() || self.writing.is_waiting() || self.browser.is_listing()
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
}
