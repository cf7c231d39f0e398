//! Stored TOML files: their names, their versions, and changes to them.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::statistics::GameId;

/// The contents of a stored file. Deserialising has to validate it: what fails is set aside as damaged.
pub trait Stored: Serialize + DeserializeOwned + Clone + Send + Sync + 'static {
    /// Written at the top of the file. Raise it when an older release would misread or drop something;
    /// `Deserialize` must go on reading every earlier version.
    const VERSION: u32;

    /// The game that it holds, if it is a saved game.
    fn game(&self) -> Option<GameId> {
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
    pub game: fn(&Contents) -> Option<GameId>,
    pub parse: fn(&str) -> Result<Contents, Fault>,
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
}

type Amendment = Box<dyn Fn(Option<&Contents>) -> Contents + Send>;

/// Why a stored file cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is from a newer pegboard (version {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(String),
    /// Its author can mend it, so it is never set aside.
    #[error("cannot be changed until line {0} is mended")]
    Mistyped(usize),
}

impl<T: Stored> Slot<T> {
    pub const fn new(file: &'static str) -> Self {
        Self(
            AnySlot {
                file,
                game: |contents| contents.downcast_ref::<T>()?.game(),
                parse: parse::<T>,
                print: print::<T>,
            },
            PhantomData,
        )
    }

    pub const fn any(self) -> AnySlot {
        self.0
    }
}

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl Change {
    pub fn slot(&self) -> AnySlot {
        let (Self::Replace(slot, _) | Self::Remove(slot, _) | Self::Amend(slot, _)) = self;
        *slot
    }
}

impl Fault {
    fn of_toml(text: &str, error: &toml::de::Error) -> Self {
        let cause = error.message().trim();
        Self::Damaged(match error.span() {
            Some(span) if span.start > 0 => format!("line {}: {cause}", line_number(text, span.start)),
            _ => cause.to_owned(),
        })
    }
}

pub fn check_version(found: u64, known: u32) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::Damaged("there is no version 0".into())),
        _ if found > known.into() => Err(Fault::Newer(found)),
        _ => Ok(()),
    }
}

/// The line, from 1, that holds the byte at `offset`.
pub(super) fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn parse<T: Stored>(text: &str) -> Result<Contents, Fault> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let damaged = |error| Fault::of_toml(text, &error);
    check_version(toml::from_str::<Header>(text).map_err(damaged)?.version, T::VERSION)?;
    Ok(Arc::new(toml::from_str::<T>(text).map_err(damaged)?))
}

fn print<T: Stored>(contents: &Contents) -> Result<String, toml::ser::Error> {
    Ok(format!("version = {}\n{}", T::VERSION, toml::to_string(&contents.downcast_ref::<T>())?))
}
