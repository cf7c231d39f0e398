//! Life's settings, the last universe, and the few before it that the player drew in.

mod collection;
mod drawings;
mod macrocell;
pub mod puzzle;
mod recent;
mod record;
#[cfg(test)]
mod tests;
mod writes;

use serde::{Deserialize, Serialize};

pub use self::collection::{COLLECTION, collection, save_collection};
pub use self::drawings::{Drawings, OtherDrawing};
use self::macrocell::Macrocell;
pub use self::recent::Universes;
pub use self::record::{Encoder, Lineage, Revision, SaveError, SavedUniverse, Unencoded, Viewpoint};
pub use self::writes::{UniverseWrites, not_saved};
use super::Slot;
use super::settings::{Choices, Field};
use crate::engine::Limits;
use crate::engine::grade::Grade;
use crate::engine::life::session::Resources;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    pub speed: u32,
    pub max_memory: u32,
    pub grade: Grade,
}

impl Settings {
    pub fn resources(&self, limits: &Limits) -> Resources {
        Resources::new((self.max_memory as usize).saturating_mul(1 << 20), limits)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { speed: 30, max_memory: 1024, grade: Grade::default() }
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
    Field {
        path: "life.grade",
        label: "Grade",
        about: "How hard a puzzle is: 1 counts neighbours, 2 looks ahead, and 3 follows chains.",
        choices: Choices::Numbers(1..=3),
    },
];

/// It can be large, so it is read when Life opens and not at start-up.
pub const UNIVERSES: Slot<Universes> = Slot::new("saves/life.toml");
