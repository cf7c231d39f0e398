//! Stored TOML files: their names, their versions, and changes to them.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::statistics::GameId;
use crate::engine::Limits;

/// Rewrites a file of one version as the next version has it.
pub type Migration = fn(&mut toml::Table);

/// The contents of a stored file. Deserialising has to validate it: what fails is set aside as damaged.
///
/// A new field needs `#[serde(default)]`, so that older files still open. If an older release would misread the new
/// file, add a migration instead, which raises the version.
pub trait Stored: Serialize + DeserializeOwned + Clone + Send + Sync + 'static {
    /// From version 1 to 2, from 2 to 3, and so on.
    const MIGRATIONS: &[Migration] = &[];

    /// The game that it holds, if it is a saved game.
    fn game(&self) -> Option<GameId> {
        None
    }

    /// A larger file is neither read nor written.
    fn most_bytes(limits: &Limits) -> usize {
        limits.stored_bytes
    }

    /// Names the limit that it is past, if any: "10,000 moves".
    fn exceeded_limit(&self, _limits: &Limits) -> Option<String> {
        None
    }
}

/// The place of one stored file.
pub struct Slot<T>(AnySlot, PhantomData<T>);

/// A [`Slot`] without its type, which is all that the store needs.
#[derive(Clone, Copy)]
pub struct AnySlot {
    /// Relative to the data folder.
    pub file: &'static str,
    #[cfg(test)]
    pub migrations: &'static [Migration],
    pub game: fn(&Contents) -> Option<GameId>,
    pub most_bytes: fn(&Limits) -> usize,
    pub parse: fn(&str, &Limits) -> Result<Contents, ContentError>,
    pub print: fn(&Contents) -> Result<String, toml::ser::Error>,
}

/// A value of some slot's type.
pub type Contents = Arc<dyn Any + Send + Sync>;

pub enum Change {
    Replace(AnySlot, Contents),
    /// Only if the file still holds this game: another copy of the program may have saved its next one there.
    Remove(AnySlot, GameId),
    /// Made to whatever the file holds by then, so that changes by other copies of the program are kept.
    Amend(AnySlot, Amendment),
    /// An amendment that includes all that the earlier ones of this kind did, so that only the last need be written.
    Merge(AnySlot, Amendment),
}

type Amendment = Box<dyn Fn(Option<&Contents>) -> Contents + Send>;

/// Why a stored file cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContentError {
    #[error("is from a newer pegboard (version {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is past the limit of {0} in a hosted game")]
    PastLimit(String),
    /// Its author can mend it, so it is never set aside.
    #[error("cannot be changed until line {0} is mended")]
    Mistyped(usize),
}

impl<T: Stored> Slot<T> {
    pub const fn new(file: &'static str) -> Self {
        Self(
            AnySlot {
                file,
                #[cfg(test)]
                migrations: T::MIGRATIONS,
                game: |contents| contents.downcast_ref::<T>()?.game(),
                most_bytes: T::most_bytes,
                parse: parse::<T>,
                print: print::<T>,
            },
            PhantomData,
        )
    }

    pub const fn any(self) -> AnySlot {
        self.0
    }

    /// A [`Change::Amend`] that makes this edit, to `otherwise` if the file is gone.
    pub fn amend_or(self, otherwise: T, edit: impl Fn(&mut T) + Send + 'static) -> Change {
        Change::Amend(self.0, amendment(move || otherwise.clone(), edit))
    }
}

impl<T: Stored + Default> Slot<T> {
    /// A [`Change::Amend`] that makes this edit.
    pub fn amend(self, edit: impl Fn(&mut T) + Send + 'static) -> Change {
        Change::Amend(self.0, amendment(T::default, edit))
    }

    /// A [`Change::Merge`] that makes this edit.
    pub fn merge(self, edit: impl Fn(&mut T) + Send + 'static) -> Change {
        Change::Merge(self.0, amendment(T::default, edit))
    }
}

fn amendment<T: Stored>(
    otherwise: impl Fn() -> T + Send + 'static,
    edit: impl Fn(&mut T) + Send + 'static,
) -> Amendment {
    Box::new(move |before| {
        let mut value: T = before.and_then(|contents| contents.downcast_ref()).cloned().unwrap_or_else(&otherwise);
        edit(&mut value);
        Arc::new(value)
    })
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl Change {
    pub fn slot(&self) -> AnySlot {
        let (Self::Replace(slot, _) | Self::Remove(slot, _) | Self::Amend(slot, _) | Self::Merge(slot, _)) = self;
        *slot
    }

    /// What the slot holds afterwards.
    pub fn applied_to(&self, before: Option<Contents>) -> Option<Contents> {
        match self {
            Self::Replace(_, contents) => Some(contents.clone()),
            Self::Remove(slot, game) => before.filter(|contents| (slot.game)(contents) != Some(*game)),
            Self::Amend(_, amended) | Self::Merge(_, amended) => Some(amended(before.as_ref())),
        }
    }

    /// Whether `earlier` need not be written if this is.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        self.slot().file == earlier.slot().file
            && matches!((self, earlier), (Self::Replace(..), _) | (Self::Merge(..), Self::Merge(..)))
    }
}

impl ContentError {
    fn of_toml(text: &str, error: &toml::de::Error) -> Self {
        let cause = error.message().trim();
        Self::Damaged(match error.span() {
            Some(span) if span.start > 0 => format!("line {}: {cause}", line_number(text, span.start)),
            _ => cause.to_owned(),
        })
    }
}

pub fn check_version(found: u64, known: u64) -> Result<(), ContentError> {
    match found {
        0 => Err(ContentError::Damaged("there is no version 0".into())),
        _ if found > known => Err(ContentError::Newer(found)),
        _ => Ok(()),
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(super) fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn version<T: Stored>() -> u64 {
    T::MIGRATIONS.len() as u64 + 1
}

fn parse<T: Stored>(text: &str, limits: &Limits) -> Result<Contents, ContentError> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let damaged = |error| ContentError::of_toml(text, &error);
    let found = toml::from_str::<Header>(text).map_err(damaged)?.version;
    check_version(found, version::<T>())?;
    let value: T = match &T::MIGRATIONS[found as usize - 1..] {
        // Read from the text itself, an error has its line.
        [] => toml::from_str(text).map_err(damaged)?,
        migrations => {
            let mut table = toml::from_str(text).map_err(damaged)?;
            for migrate in migrations {
                migrate(&mut table);
            }
            table.try_into().map_err(damaged)?
        }
    };
    value.exceeded_limit(limits).map_or(Ok(Arc::new(value)), |limit| Err(ContentError::PastLimit(limit)))
}

fn print<T: Stored>(contents: &Contents) -> Result<String, toml::ser::Error> {
    Ok(format!("version = {}\n{}", version::<T>(), toml::to_string(&contents.downcast_ref::<T>())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Length {
        millimetres: i64,
    }

    fn convert(table: &mut toml::Table, from: &str, to: &str, factor: i64) {
        let old = table.remove(from).and_then(|value| value.as_integer());
        table.extend(old.map(|old| (to.into(), (old * factor).into())));
    }

    impl Stored for Length {
        const MIGRATIONS: &[Migration] = &[
            |table| convert(table, "metres", "centimetres", 100),
            |table| convert(table, "centimetres", "millimetres", 10),
        ];
    }

    #[test]
    fn each_version_takes_the_migrations_after_it() {
        let reprinted =
            |text| parse::<Length>(text, &Limits::LOCAL).map(|contents| print::<Length>(&contents).unwrap());
        let current = "version = 3\nmillimetres = 2000\n";
        for text in ["version = 1\nmetres = 2", "version = 2\ncentimetres = 200", current] {
            assert_eq!(reprinted(text).unwrap(), current);
        }
        assert_eq!(reprinted("version = 4"), Err(ContentError::Newer(4)));
    }
}
