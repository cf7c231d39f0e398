//! The cells of a save, as text.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::life::formats::{self, ReadOptions};
use crate::engine::life::{AnyPattern, Budget, ReadError};

/// The text of a macrocell file. Its checksum shows damage without the cost of building its cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Summed", into = "Summed")]
pub struct Macrocell {
    text: Arc<str>,
    checksum: u32,
    stored_bytes: usize,
}

#[derive(Serialize, Deserialize)]
struct Summed {
    crc32: u32,
    macrocell: String,
}

impl Macrocell {
    pub fn new(text: &str) -> Self {
        let mut crc = flate2::Crc::new();
        // Line ends do not count, since copying a file between systems may change them.
        for part in text.split('\r') {
            crc.update(part.as_bytes());
        }
        let escapes = memchr::memchr2_iter(b'\\', b'"', text.as_bytes()).count();
        Self { text: text.into(), checksum: crc.sum(), stored_bytes: text.len() + escapes }
    }

    pub fn pattern(&self, budget: Budget) -> Result<AnyPattern, ReadError> {
        Ok(formats::read(self.text.as_bytes(), ReadOptions::within(budget))?.pattern)
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The most that it takes as a TOML string.
    pub fn stored_bytes(&self) -> usize {
        self.stored_bytes
    }
}

/// Nearly always without reading the texts, which can be very long.
impl PartialEq for Macrocell {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum && (Arc::ptr_eq(&self.text, &other.text) || self.text == other.text)
    }
}

impl From<Macrocell> for Summed {
    fn from(Macrocell { text, checksum, .. }: Macrocell) -> Self {
        Self { crc32: checksum, macrocell: text.to_string() }
    }
}

impl TryFrom<Summed> for Macrocell {
    type Error = &'static str;

    fn try_from(Summed { crc32, macrocell }: Summed) -> Result<Self, Self::Error> {
        Some(Self::new(&macrocell)).filter(|read| read.checksum == crc32).ok_or("the cells do not match their checksum")
    }
}
