//! A path being typed, with the folder that it points into.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::engine::text::{self, grouped};
use crate::ui::Context;
use crate::ui::files::{FolderEntry, unquoted};
use crate::ui::pending::Pending;
use crate::ui::theme::Theme;
use crate::ui::widgets::text_field::TextField;

type Listing = Result<Vec<FolderEntry>, String>;

#[derive(Default)]
pub struct Browser {
    pub field: TextField,
    /// The folder that is listed, or on its way.
    folder: Option<String>,
    listing: Option<Listing>,
    coming: Pending<Listing>,
}

impl Browser {
    pub fn path(&self) -> &str {
        unquoted(self.field.text())
    }

    /// The folder with its last slash, and the start of a name in it.
    fn parts(&self) -> (&str, &str) {
        self.path().split_at(self.path().rfind(std::path::is_separator).map_or(0, |slash| slash + 1))
    }

    pub fn has_extension(&self) -> bool {
        self.parts().1.contains('.')
    }

    pub fn names_folder(&self) -> bool {
        self.path() == "~" || self.matches().iter().any(|entry| entry.name.strip_suffix('/') == Some(self.parts().1))
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        let folder = self.parts().0.to_owned();
        if self.folder.as_ref() != Some(&folder) && cx.limits().allows_files {
            let files = cx.files.clone();
            (self.folder, self.listing) = (Some(folder.clone()), None);
            self.coming = cx.spawn(move |control| files.list(&folder, control));
        }
        self.listing = self.coming.take().or(self.listing.take());
    }

    pub fn is_listing(&self) -> bool {
        self.coming.is_waiting()
    }

    pub fn trouble(&self) -> Option<&String> {
        self.listing.as_ref()?.as_ref().err()
    }

    /// The entries that the typed name could become. Hidden ones need their dot typed.
    pub fn matches(&self) -> Vec<&FolderEntry> {
        let start = self.parts().1.to_lowercase();
        let fits = |name: &str| {
            name.to_lowercase().starts_with(&start) && (name == "../" || !name.starts_with('.') || !start.is_empty())
        };
        self.listing.iter().flatten().flatten().filter(|entry| fits(&entry.name)).collect()
    }

    pub fn path_of(&self, name: &str) -> String {
        let folder = self.parts().0;
        let above = folder.strip_suffix('/').map(|inner| inner.split_at(inner.rfind('/').map_or(0, |slash| slash + 1)));
        match above {
            Some((above, last)) if name == "../" && !["", ".", "..", "~"].contains(&last) => {
                if above.is_empty() {
                    "./".into()
                } else {
                    above.into()
                }
            }
            _ => format!("{folder}{name}"),
        }
    }

    pub fn enter_folder(&mut self, path: &str) {
        self.field.set_text(&format!("{}/", path.trim_end_matches('/')));
    }

    /// Types as much as all the matches share, and says whether that was anything.
    pub fn complete(&mut self) -> bool {
        let (matches, start) = (self.matches(), self.parts().1);
        let mut names: Vec<_> = matches
            .iter()
            .map(|entry| entry.name.as_str())
            .filter(|name| *name != "../" || !start.is_empty())
            .collect();
        if names.iter().any(|name| name.starts_with(start)) {
            names.retain(|name| name.starts_with(start));
        }
        let shared = names.into_iter().reduce(|shared, name| {
            &shared[..shared.chars().zip(name.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()]
        });
        let longer = match shared.filter(|shared| shared.len() > start.len()) {
            _ if self.path() == "~" => "~/".to_owned(),
            Some(shared) => self.path_of(shared),
            None => return false,
        };
        self.field.set_text(&longer);
        true
    }
}

/// One row of a list: a name, and a note on the right if there is room.
pub fn row(name: &str, note: &str, is_selected: bool, width: u16, theme: Theme) -> Line<'static> {
    let name = text::printable(name);
    let room = usize::from(width).saturating_sub(name.width() + 4);
    let note = if note.width() < room { note } else { "" };
    let (name, note) = (format!(" {name} "), format!("{note:>room$}"));
    if is_selected {
        Line::from(vec![
            Span::styled("▸", theme.accent()),
            Span::styled(name, theme.focus()),
            Span::styled(note, theme.muted()),
        ])
    } else {
        Line::from(vec![" ".into(), name.into(), Span::styled(note, theme.muted())])
    }
}

pub fn size_note(entry: &FolderEntry) -> String {
    if entry.name.ends_with('/') { String::new() } else { format!("{} kB", grouped(entry.bytes.div_ceil(1000))) }
}
