//! What the open list holds.

use super::super::browser::{self, Browser};
use super::Purpose;
use crate::engine::life::formats::{ReadOptions, Reading};
use crate::engine::life::library::{self, Entry};
use crate::engine::life::{Budget, ReadError, source};
use crate::engine::text::capitalized;
use crate::profile::life::{Lineage, SavedUniverse, UNIVERSES};
use crate::ui::Context;
use crate::ui::files::{Files, FolderEntry};
use crate::ui::life::puzzle::Entrance;

/// The first entries of the library are the best for a newcomer.
const STARTERS: usize = 4;
/// A longer save is not worth reading only to be looked at.
const LONGEST_PREVIEWED: usize = 100_000;

#[derive(Clone, PartialEq)]
pub enum Item {
    Library(&'static Entry),
    Recent(Box<SavedUniverse>),
    Puzzle(Entrance),
    Browse,
    File(FolderEntry),
    /// An apgcode or RLE, typed or pasted.
    Typed(String),
}

pub struct Listed {
    pub heading: &'static str,
    pub item: Item,
}

impl Item {
    pub fn name(&self) -> String {
        match self {
            Self::Library(entry) => entry.title(),
            Self::Recent(saved) => saved.title.clone(),
            Self::Puzzle(entrance) => entrance.name().into(),
            Self::Browse => "Browse files…".into(),
            Self::File(entry) => entry.name.clone(),
            Self::Typed(_) => "The pattern as typed".into(),
        }
    }

    pub fn note(&self) -> String {
        if let Self::File(entry) = self { browser::size_note(entry) } else { String::new() }
    }

    /// What goes under its name. Most drawings have the same name, and this tells them apart.
    pub fn second_row(&self) -> Option<String> {
        let Self::Recent(saved) = self else { return None };
        Some(saved.summary.replace(" at generation", ", gen"))
    }

    /// A short fact, and a sentence.
    pub fn description(&self) -> [String; 2] {
        match self {
            Self::Library(entry) => [capitalized(&entry.claim.fact()), format!("{}.", entry.about)],
            Self::Recent(saved) if saved.too_large => {
                [saved.summary.clone(), "It was too large to open or save, and is kept.".into()]
            }
            Self::Recent(saved) => [saved.summary.clone(), "You drew in this one.".into()],
            Self::Puzzle(entrance) => entrance.description(),
            Self::Browse | Self::File(_) => {
                ["RLE, macrocell, MCell, plaintext and more".into(), "Type a path, starting with ./ or ~/ or /.".into()]
            }
            Self::Typed(_) => Default::default(),
        }
    }

    pub fn has_preview(&self) -> bool {
        !matches!(self, Self::Recent(saved) if saved.present.stored_bytes() > LONGEST_PREVIEWED)
    }

    /// Its pattern, unless that is in a file.
    pub fn read(&self, files: &dyn Files, budget: Budget) -> Option<Result<Reading, ReadError>> {
        match self {
            Self::Library(entry) => Some(Ok(entry.pattern().into())),
            Self::Recent(saved) => Some(saved.present.pattern(budget).map(Reading::from)),
            Self::Typed(text) => {
                source::resolve(text, ReadOptions { tables: files.tables(), ..ReadOptions::within(budget) })
            }
            Self::Puzzle(_) | Self::Browse | Self::File(_) => None,
        }
    }
}

pub fn is_path(text: &str, cx: &Context) -> bool {
    // The rule in a line of RLE has a slash too.
    let is_relative = text.contains(std::path::is_separator) && !text.contains(['$', '=']);
    cx.limits().allows_files && (is_relative || text.starts_with(['/', '~']) || text.starts_with("./"))
}

pub fn list(browser: &Browser, purpose: Purpose, on_screen: Option<Lineage>, cx: &Context) -> Vec<Listed> {
    let query = browser.path();
    let under = |heading| move |item| Listed { heading, item };
    let files = browser.matches().into_iter().cloned().map(Item::File);
    if is_path(query, cx) {
        return files.map(under("")).collect();
    }
    let saves = cx.profile.get(UNIVERSES).into_iter().flat_map(|universes| &universes.list);
    let saves = saves.filter(|saved| saved.is_lasting() && !on_screen.is_some_and(|shown| shown.includes(saved)));
    let recent = saves.filter(|saved| format!("recent {}", saved.title.to_lowercase()).contains(&query.to_lowercase()));
    let recent = recent.map(|saved| Item::Recent(Box::new(saved.clone()))).map(under("Recent"));
    let is_sought = |way: &Entrance| format!("puzzles {}", way.name().to_lowercase()).contains(&query.to_lowercase());
    let puzzles = Entrance::all(cx).into_iter().filter(|way| purpose == Purpose::Open && is_sought(way));
    let puzzles = puzzles.map(Item::Puzzle).map(under("Puzzles"));
    let mut entries: Vec<_> = library::entries().filter(|entry| entry.matches(query)).collect();
    if query.is_empty() {
        entries.sort_by_key(|entry| entry.claim.kind());
        let starters = library::entries().take(STARTERS).map(Item::Library).map(under("Start here"));
        let browse = cx.limits().allows_files.then_some(Item::Browse).map(under("Files"));
        let by_kind = entries.into_iter().map(|entry| under(entry.claim.kind().plural())(Item::Library(entry)));
        return starters.chain(recent).chain(puzzles).chain(browse).chain(by_kind).collect();
    }
    entries.sort_by_key(|entry| {
        (library::find(query) != Some(entry), !entry.name.to_lowercase().contains(&query.to_lowercase()))
    });
    let is_typed = entries.is_empty() && source::is_written_out(query);
    let typed = is_typed.then(|| Item::Typed(query.to_owned())).map(under("Text"));
    let (named, others): (Vec<_>, Vec<_>) = files.partition(|file| file.name() == query);
    let found = entries.into_iter().map(Item::Library).map(under("Library"));
    named
        .into_iter()
        .map(under("Files"))
        .chain(found)
        .chain(recent)
        .chain(puzzles)
        .chain(typed)
        .chain(others.into_iter().map(under("Files")))
        .collect()
}
