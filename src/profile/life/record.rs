//! One universe as it is stored, and its conversion to and from a session's state.

use serde::{Deserialize, Serialize};

use super::Macrocell;
use crate::engine::Limits;
use crate::engine::dice::Dice;
use crate::engine::life::formats::{self, WriteOptions};
use crate::engine::life::session::{Snapshot, State};
use crate::engine::life::{Budget, Format, Point, ReadError, WriteError};
use crate::engine::text::shortened;
use crate::profile::statistics::GameId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct SavedUniverse {
    pub id: GameId,
    pub title: String,
    /// Its population and generation, in words.
    pub summary: String,
    /// It holds the player's own work, and so outlasts the opening of another.
    pub edited: bool,
    /// It was past the limits of a copy that met it, and so is never dropped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub too_large: bool,
    /// Running `start` leads to `present`: nothing was edited on the way.
    pub unbroken: bool,
    pub zoom: i32,
    /// Coordinates of any size, as decimal text.
    pub centre: [String; 2],
    pub cursor: [String; 2],
    pub present: Macrocell,
    /// Missing if it is the present.
    pub start: Option<Macrocell>,
}

/// Where the player is looking.
#[derive(Clone, Default)]
pub struct Viewpoint {
    pub centre: Point,
    pub zoom: i32,
    pub cursor: Point,
}

impl SavedUniverse {
    pub fn state(&self, budget: Budget) -> Result<State, ReadError> {
        let read = |text: &Macrocell| text.pattern(budget).map(State::from);
        let start = self.start.as_ref().map(read).transpose()?.map(|start| start.present);
        Ok(State { start, is_unbroken: self.unbroken, is_edited: self.edited, ..read(&self.present)? })
    }

    pub fn viewpoint(&self) -> Viewpoint {
        let point = |[x, y]: &[String; 2]| Point { x: x.parse().unwrap_or_default(), y: y.parse().unwrap_or_default() };
        Viewpoint { centre: point(&self.centre), zoom: self.zoom, cursor: point(&self.cursor) }
    }

    /// Whether it stays under Recent once another universe is opened.
    pub fn is_lasting(&self) -> bool {
        self.edited || self.too_large
    }

    pub fn as_origin(&self) -> Origin {
        Origin { id: self.id, checksum: self.present.checksum() }
    }

    /// The most that it takes of its file.
    pub fn bytes(&self) -> usize {
        const KEYS_AND_NUMBERS: usize = 400;
        let words = [&self.title, &self.summary].into_iter().chain(&self.centre).chain(&self.cursor);
        let cells = self.present.stored_bytes() + self.start.as_ref().map_or(0, Macrocell::stored_bytes);
        // Escaping can double a text.
        KEYS_AND_NUMBERS + words.map(|words| 2 * words.len()).sum::<usize>() + cells
    }
}

/// Which save a universe was resumed from, as that save then was.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    pub id: GameId,
    pub checksum: u32,
}

/// A universe gets a new id each time it is opened, so copies of the program never write over each other's work.
#[derive(Clone, Copy)]
pub struct Lineage {
    pub id: GameId,
    pub origin: Option<Origin>,
    /// The drawing that followed this one, if it has been undone.
    pub undone: Option<GameId>,
}

impl Lineage {
    pub fn new(id: GameId, origin: Option<Origin>) -> Self {
        Self { id, origin, undone: None }
    }

    /// That of a new start after this universe has died. It is always the same, so that a redo finds it again.
    pub fn next(self) -> Self {
        Self::new(GameId((Dice::keyed(self.id.0.cast_unsigned(), "next drawing").bits() >> 1).cast_signed()), None)
    }

    /// Whether that is a save of this universe.
    pub fn includes(self, saved: &SavedUniverse) -> bool {
        saved.id == self.id || Some(saved.as_origin()) == self.origin || Some(saved.id) == self.undone
    }
}

/// A record to store, and which ones it replaces.
#[derive(Clone)]
pub struct Revision {
    pub saved: SavedUniverse,
    pub lineage: Lineage,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the universe and its start take more than {} MiB, which is the limit for a save", .limit >> 20)]
    TooLarge { limit: usize },
}

/// A save whose cells are not yet text, which takes long for a large universe.
pub struct Unencoded {
    pub lineage: Lineage,
    pub state: State,
    pub viewpoint: Viewpoint,
}

/// Makes records. It keeps the texts of the last, as the next one mostly has the same start.
#[derive(Default)]
pub struct Encoder {
    texts: Vec<(GameId, Snapshot, Macrocell)>,
}

impl Encoder {
    pub fn encode(&mut self, save: &Unencoded, budget: Budget, limits: &Limits) -> Result<Revision, SaveError> {
        let Unencoded { lineage: lineage @ Lineage { id, .. }, state, viewpoint: Viewpoint { centre, zoom, cursor } } =
            save;
        let is_needed = |snapshot: &Snapshot| *snapshot == state.present || Some(snapshot) == state.start.as_ref();
        self.texts.retain(|(owner, snapshot, _)| owner == id && is_needed(snapshot));
        let (population, generation) =
            (state.present.clone().into_pattern(&state.about).population(), &state.present.generation);
        let noun = if population == 1u8.into() { "cell" } else { "cells" };
        let limit = limits.life.saved_universe_bytes;
        let options = WriteOptions { most_bytes: limit, always_with_table: true, budget };
        let saved = SavedUniverse {
            id: *id,
            title: state.about.name().unwrap_or("Drawing").to_owned(),
            summary: format!("{} {noun} at generation {}", shortened(&population, 13), shortened(generation, 13)),
            edited: state.is_edited,
            too_large: false,
            unbroken: state.is_unbroken,
            zoom: *zoom,
            centre: [&centre.x, &centre.y].map(ToString::to_string),
            cursor: [&cursor.x, &cursor.y].map(ToString::to_string),
            present: self.text(save, &state.present, options)?,
            start: state.start.as_ref().map(|start| self.text(save, start, options)).transpose()?,
        };
        if saved.bytes() > limit {
            Err(SaveError::TooLarge { limit })
        } else {
            Ok(Revision { saved, lineage: *lineage })
        }
    }

    fn text(&mut self, save: &Unencoded, snapshot: &Snapshot, options: WriteOptions) -> Result<Macrocell, WriteError> {
        if let Some((.., text)) = self.texts.iter().find(|(_, known, _)| known == snapshot) {
            return Ok(text.clone());
        }
        let pattern = snapshot.clone().into_pattern(&save.state.about);
        let text = Macrocell::new(&formats::write(&pattern, Format::Macrocell, options)?.text);
        self.texts.push((save.lineage.id, snapshot.clone(), text.clone()));
        Ok(text)
    }
}
