//! Writing the pattern, or a picture of it, to a file.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::PickerAction;
use super::browser::{self, Browser};
use crate::engine::life::AnyPattern;
use crate::engine::life::picture::{self, Facts, PictureFormat};
use crate::engine::life::session::Refusal;
use crate::engine::text::{self, sentence};
use crate::ui::dialogs::confirm;
use crate::ui::files::{Encoded, PathOutcome};
use crate::ui::keys::{Direction, Key};
use crate::ui::life::resources;
use crate::ui::pending::{self, Pending};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::list::List;
use crate::ui::widgets::{draw_lines, popup, scrolled_to, wrap};
use crate::ui::{Context, Effect};

struct Writer {
    coming: Pending<Result<AnyPattern, Refusal>>,
    pattern: AnyPattern,
    browser: Browser,
    selected: Option<usize>,
    /// The file of the latest attempt.
    path: String,
    may_overwrite: bool,
    /// What that file holds, if it is a picture.
    picture: Option<Facts>,
    encoding: Pending<Result<PathOutcome<Encoded>, String>>,
    writing: Pending<PathOutcome<Vec<String>>>,
    overwrite: Pending<()>,
}

pub fn write_pattern(coming: Pending<Result<AnyPattern, Refusal>>, cx: &mut Context) {
    cx.open(Writer {
        coming,
        pattern: AnyPattern::default(),
        browser: Browser::default(),
        selected: None,
        path: String::new(),
        may_overwrite: false,
        picture: None,
        encoding: Pending::default(),
        writing: Pending::default(),
        overwrite: Pending::default(),
    });
}

fn cannot_write(path: &str, reason: &str) -> String {
    format!("Cannot write {path}: {reason}.")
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

    /// About the kind of file that the name so far asks for.
    fn advice(&self) -> String {
        let typed = self.browser.path().to_lowercase();
        match typed.rsplit_once('.').and_then(|(_, extension)| PictureFormat::named(extension)) {
            Some(PictureFormat::Gif) => format!(
                "It loops if the pattern repeats. At most {} frames, shrunk to fit {} pixels a side.",
                text::grouped(picture::MOST_FRAMES),
                PictureFormat::Gif.usual_side()
            ),
            Some(still) => {
                format!(
                    "A picture of the whole pattern, shrunk to fit {} pixels a side.",
                    text::grouped(still.usual_side())
                )
            }
            None => "End it with .rle, .cells, .lif or .mc (for huge patterns); .gz packs it. \
                     For a picture: .png, .svg or .gif."
                .to_owned(),
        }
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
        self.encode(false, cx);
    }

    fn is_writing(&self) -> bool {
        self.encoding.is_waiting() || self.writing.is_waiting()
    }

    /// This can take long, so it is kept off the disk's thread, where saves would wait for it.
    fn encode(&mut self, overwrite: bool, cx: &mut Context) {
        let (files, path, pattern, resources) =
            (cx.files.clone(), self.path.clone(), self.pattern.clone(), resources(cx));
        self.may_overwrite = overwrite;
        self.encoding = cx.spawn(move |control| files.encode(&path, &pattern, overwrite, resources.budget(control)));
    }

    fn write(&mut self, Encoded { bytes, warnings, picture }: Encoded, cx: &mut Context) {
        self.picture = picture;
        let (files, path, overwrite) = (cx.files.clone(), self.path.clone(), self.may_overwrite);
        let (reply, writing) = pending::channel();
        self.writing = writing;
        // Neither closing this nor quitting may cut a file short, or hide what went wrong.
        cx.finish(move || {
            let outcome = files.write(&path, &bytes, overwrite).map_err(|reason| cannot_write(&path, &reason))?;
            let is_closed = reply.control().is_cancelled();
            match outcome {
                PathOutcome::Done(()) if is_closed && !warnings.is_empty() => {
                    return Err(format!("Written to {path}, but {}.", warnings.join("; ")));
                }
                PathOutcome::Done(()) => reply.send(PathOutcome::Done(warnings)),
                PathOutcome::Taken if !is_closed => reply.send(PathOutcome::Taken),
                _ => return Err(cannot_write(&path, "something else has taken that name")),
            }
            Ok(None)
        });
    }

    fn take(&mut self, outcome: PathOutcome<Vec<String>>, cx: &mut Context) {
        let path = &self.path;
        match outcome {
            PathOutcome::Done(warnings) => {
                let size = self.picture.as_ref().map(|facts| format!(": {facts}")).unwrap_or_default();
                cx.tell(format!("Written to {path}{size}."));
                for warning in warnings {
                    cx.warn(sentence(warning));
                }
                cx.close();
            }
            PathOutcome::Folder => {
                self.browser.enter_folder(path);
                self.selected = None;
            }
            PathOutcome::Taken => {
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
            PickerAction::Back => {
                if std::mem::take(&mut self.encoding).is_waiting() {
                    cx.tell(format!("Nothing was written to {}.", self.path));
                }
                cx.close();
            }
            _ => self.selected = action.steer(self.selected, self.browser.matches().len()),
        }
    }
}

impl Screen for Writer {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let browse = Hint::new(&[Key::Arrow(Direction::Up), Key::Arrow(Direction::Down)], "browse");
        vec![
            cx.hint(PickerAction::Confirm, "write"),
            cx.hint(PickerAction::Back, "cancel"),
            cx.hint(PickerAction::Complete, "complete"),
            browse,
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let size = (area.width.saturating_sub(6).min(64), area.height.saturating_sub(2).min(14));
        let inside = popup(if self.is_writing() { "Writing…" } else { "Write to a file" }, size, area, frame, cx.theme);
        let advice = wrap(&Line::styled(self.advice(), cx.theme.muted()), inside.width);
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(advice.len() as u16)];
        let [field, list, foot] = inside.layout(&Layout::vertical(rows).spacing(1));
        self.browser.field.draw(&self.default_name(), field, frame, cx);
        let matches = self.browser.matches();
        let mut files = List::new(self.selected, matches.len());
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
        // A folder can hold far more than is worth laying out.
        for at in scrolled_to(self.selected.unwrap_or(0), matches.len(), 4 * list.height) {
            files.add_row(at, row(at));
        }
        files.add_text(trouble);
        files.draw(list, frame, cx);
        draw_lines(&advice, foot, frame);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Row(row) = target
            && self.selected.replace(row) == Some(row)
        {
            self.act(PickerAction::Confirm, cx);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(pattern) = super::take_pattern(&mut self.coming, cx) {
            self.pattern = pattern;
        }
        match self.encoding.take() {
            Some(Ok(PathOutcome::Done(encoded))) => self.write(encoded, cx),
            Some(Ok(PathOutcome::Folder)) => self.take(PathOutcome::Folder, cx),
            Some(Ok(PathOutcome::Taken)) => self.take(PathOutcome::Taken, cx),
            Some(Err(reason)) => cx.warn(cannot_write(&self.path, &reason)),
            None => {}
        }
        if let Some(outcome) = self.writing.take() {
            self.take(outcome, cx);
        }
        if self.overwrite.take().is_some() {
            self.encode(true, cx);
        }
        self.browser.refresh(cx);
    }

    fn is_busy(&self) -> bool {
        self.coming.is_waiting() || self.is_writing() || self.browser.is_listing()
    }

    fn leave(&mut self, cx: &mut Context) {
        if self.encoding.is_waiting() {
            match self.encoding.take() {
                Some(Ok(PathOutcome::Done(encoded))) => self.write(encoded, cx),
                _ => {
                    let path = text::printable(&self.path);
                    cx.request(Effect::PrintOnExit(format!("Nothing was written to {path}: the program ended first.")));
                }
            }
        }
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
