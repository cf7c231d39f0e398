//! Life's settings, the last universe, and the few before it that the player drew in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::settings::{Choices, Field};
use super::statistics::GameId;
use super::{Slot, Stored};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub speed: u32,
    pub max_memory: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { speed: 30, max_memory: 1024 }
    }
}

pub const FIELDS: &[Field] = &[
    Field {
        path: "life.speed",
        label: "Speed",
        about: "Generations a second when Life opens.",
        choices: Choices::Steps(&[1, 2, 5, 10, 15, 30, 60, 120, 240]),
    },
    Field {
        path: "life.max-memory",
        label: "Memory",
        about: "The most memory for a universe on the screen, in MiB. Its history may take an eighth more.",
        choices: Choices::Steps(&[16, 64, 256, 512, 1024, 2048, 4096, 8192, 16384, 65536]),
    },
];

/// It can be large, so it is read when Life opens and not at start-up.
pub const UNIVERSES: Slot<Universes> = Slot::new("saves/life.toml");

const MOST_UNIVERSES: usize = 9;
/// Beyond the latest universe and the one before it.
const MOST_OLDER_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Universes {
    /// The latest first.
    #[serde(rename = "universe")]
    pub list: Vec<SavedUniverse>,
}

impl Stored for Universes {
    const VERSION: u32 = 1;
}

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
    pub present: Snapshot,
    /// Missing if it is the present.
    pub start: Option<Snapshot>,
}

/// A macrocell file. Its checksum shows damage without the cost of building its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Summed", into = "Summed")]
pub struct Snapshot(pub Arc<str>);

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

impl From<Snapshot> for Summed {
    fn from(Snapshot(text): Snapshot) -> Self {
        Self { crc32: checksum(&text), macrocell: text.to_string() }
    }
}

impl TryFrom<Summed> for Snapshot {
    type Error = &'static str;

    fn try_from(Summed { crc32, macrocell }: Summed) -> Result<Self, Self::Error> {
        if checksum(&macrocell) == crc32 {
            Ok(Self(macrocell.into()))
        } else {
            Err("the cells do not match their checksum")
        }
    }
}

impl SavedUniverse {
    pub fn bytes(&self) -> usize {
        self.present.0.len() + self.start.as_ref().map_or(0, |start| start.0.len())
    }
}

impl Universes {
    /// Makes `latest` the first, in place of any earlier save of it.
    pub fn keep(&mut self, latest: SavedUniverse) {
        self.list.retain(|older| older.edited && older.id != latest.id);
        self.list.insert(0, latest);
        let mut bytes = 0;
        let affordable = self.list.iter().skip(2).take_while(|older| {
            bytes += older.bytes();
            bytes <= MOST_OLDER_BYTES
        });
        self.list.truncate((2 + affordable.count()).min(MOST_UNIVERSES));
    }
}
