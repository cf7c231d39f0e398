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

impl Stored for Universes {}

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
    /// Like [`Self::keep`], where `known` is the last save of that universe that this copy of the program has seen.
    /// Work that another copy has saved since then stays, as a twin under the next id.
    pub fn merge(&mut self, latest: SavedUniverse, known: Option<&Snapshot>) {
        let is_foreign = |saved: &&SavedUniverse| {
            saved.id == latest.id && saved.edited && saved.present != latest.present && Some(&saved.present) != known
        };
        if let Some(theirs) = self.list.iter().find(is_foreign) {
            let twin = SavedUniverse { id: GameId(theirs.id.0.wrapping_add(1)), ..theirs.clone() };
            self.list.retain(|saved| saved.id != latest.id);
            self.keep(twin);
        }
        self.keep(latest);
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    fn drawing(cells: &str) -> SavedUniverse {
        SavedUniverse {
            id: GameId(7),
            title: String::new(),
            summary: String::new(),
            edited: true,
            unbroken: true,
            zoom: 0,
            centre: Default::default(),
            cursor: Default::default(),
            present: Snapshot(cells.into()),
            start: None,
        }
    }

    #[test]
    fn two_copies_that_edit_one_universe_each_keep_their_latest() {
        let mut disk = Universes { list: vec![drawing("resumed")] };
        for (known, latest, kept) in [
            ("resumed", "a1", &["a1"][..]),
            ("resumed", "b1", &["b1", "a1"]),
            ("b1", "b2", &["b2", "a1"]),
            ("a1", "a2", &["a2", "b2"]),
        ] {
            disk.merge(drawing(latest), Some(&Snapshot(known.into())));
            assert_eq!(Vec::from_iter(disk.list.iter().map(|saved| &*saved.present.0)), kept);
        }
    }
}
