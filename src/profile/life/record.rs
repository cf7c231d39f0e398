//! One universe as it is stored, and its conversion to and from a session's state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::life::formats::{self, ReadOptions, WriteOptions};
use crate::engine::life::session::{Snapshot, State};
use crate::engine::life::{Budget, Format, Pattern, Point, ReadError, WriteError};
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

    pub fn bytes(&self) -> usize {
        self.present.0.len() + self.start.as_ref().map_or(0, |start| start.0.len())
    }
}

/// A save whose cells are not yet text, which takes long for a large universe.
pub struct Unencoded {
    pub id: GameId,
    pub state: State,
    pub viewpoint: Viewpoint,
}

/// Makes records. It keeps the texts of the last, as the next one mostly has the same start.
#[derive(Default)]
pub struct Encoder {
    texts: Vec<(GameId, Snapshot, Macrocell)>,
}

impl Encoder {
    pub fn encode(&mut self, save: &Unencoded, budget: Budget) -> Result<SavedUniverse, WriteError> {
        let Unencoded { id, state, viewpoint: Viewpoint { centre, zoom, cursor } } = save;
        let is_needed = |snapshot: &Snapshot| *snapshot == state.present || Some(snapshot) == state.start.as_ref();
        self.texts.retain(|(owner, snapshot, _)| owner == id && is_needed(snapshot));
        let (population, generation) = (state.present.cells.population(), &state.present.generation);
        let noun = if population == 1u8.into() { "cell" } else { "cells" };
        Ok(SavedUniverse {
            id: *id,
            title: state.about.name().unwrap_or("Drawing").to_owned(),
            summary: format!("{} {noun} at generation {}", shortened(&population, 13), shortened(generation, 13)),
            edited: state.is_edited,
            unbroken: state.is_unbroken,
            zoom: *zoom,
            centre: [&centre.x, &centre.y].map(ToString::to_string),
            cursor: [&cursor.x, &cursor.y].map(ToString::to_string),
            present: self.text(save, &state.present, budget)?,
            start: state.start.as_ref().map(|start| self.text(save, start, budget)).transpose()?,
        })
    }

    fn text(&mut self, save: &Unencoded, snapshot: &Snapshot, budget: Budget) -> Result<Macrocell, WriteError> {
        if let Some((.., text)) = self.texts.iter().find(|(_, known, _)| known == snapshot) {
            return Ok(text.clone());
        }
        let pattern = snapshot.clone().into_pattern(&save.state.about);
        let written = formats::write(&pattern, Format::Macrocell, WriteOptions { budget, ..WriteOptions::default() })?;
        let text = Macrocell(written.text.into());
        self.texts.push((save.id, snapshot.clone(), text.clone()));
        Ok(text)
    }
}

/// The text of a macrocell file. Its checksum shows damage without the cost of building its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Summed", into = "Summed")]
pub struct Macrocell(pub Arc<str>);

impl Macrocell {
    pub fn pattern(&self, budget: Budget) -> Result<Pattern, ReadError> {
        Ok(formats::read(self.0.as_bytes(), ReadOptions { rule: None, budget })?.pattern)
    }
}

#[derive(Serialize, Deserialize)]
struct Summed {
    crc32: u32,
    macrocell: String,
}

/// Line ends do not count, since copying a file between systems may change them.
fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    text.split('\r').for_each(|part| crc.update(part.as_bytes()));
    crc.sum()
}

impl From<Macrocell> for Summed {
    fn from(Macrocell(text): Macrocell) -> Self {
        Self { crc32: checksum(&text), macrocell: text.to_string() }
    }
}

impl TryFrom<Summed> for Macrocell {
    type Error = &'static str;

    fn try_from(Summed { crc32, macrocell }: Summed) -> Result<Self, Self::Error> {
        if checksum(&macrocell) == crc32 {
            Ok(Self(macrocell.into()))
        } else {
            Err("the cells do not match their checksum")
        }
    }
}
