//! Life's settings, the last universe, and the few before it that the player drew in.

mod record;

use serde::{Deserialize, Serialize};

pub use self::record::{Encoder, Macrocell, SavedUniverse, Unencoded, Viewpoint};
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

impl Universes {
    /// Like [`Self::keep`], where `known` is the last save of that universe that this copy of the program has seen.
    /// Work that another copy has saved since then stays, as a twin under the next id.
    pub fn merge(&mut self, latest: SavedUniverse, known: Option<&Macrocell>) {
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
    use crate::engine::life::Pattern;

    fn drawing(cells: &str) -> SavedUniverse {
        let save = Unencoded { id: GameId(7), state: Pattern::default().into(), viewpoint: Viewpoint::default() };
        let mut saved = Encoder::default().encode(&save, Default::default()).unwrap();
        (saved.edited, saved.present) = (true, Macrocell(cells.into()));
        saved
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
            disk.merge(drawing(latest), Some(&Macrocell(known.into())));
            assert_eq!(Vec::from_iter(disk.list.iter().map(|saved| &*saved.present.0)), kept);
        }
    }
}
