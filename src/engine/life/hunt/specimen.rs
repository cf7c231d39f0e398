//! One kind of object in a collection. All that is said of it comes from its apgcode.

use crate::engine::life::census::Place;
use crate::engine::life::census::search::SeededSoup;
use crate::engine::life::{Budget, apgcode};
use crate::engine::text::{counted, grouped, printable, shortened};

/// Stands for an apgcode, to count the soups that did not settle.
pub const UNSETTLED: &str = "unsettled";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specimen {
    pub apgcode: String,
    pub name: Option<&'static str>,
    /// `None` if it is still to be found.
    pub sighting: Option<Sighting>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub count: u64,
    /// How many were searched.
    pub soups: u64,
    /// The first that left one, and its number.
    pub soup: SeededSoup,
    pub number: u64,
}

impl Specimen {
    /// `17-cell still life`, `period-3 oscillator`.
    pub fn kind(&self) -> String {
        let prefix = self.apgcode.strip_prefix("ov_").or(self.apgcode.get(1..)).unwrap_or_default();
        let number = printable(prefix.get(1..).unwrap_or_default().split('_').next().unwrap_or_default());
        match prefix.chars().next() {
            Some('s') => format!("{number}-cell still life"),
            Some('p') => format!("period-{number} oscillator"),
            Some('q') => format!("period-{number} spaceship"),
            Some('l') => format!("period-{number} growing pattern"),
            _ => "soup that does not settle".to_owned(),
        }
    }

    /// Its name, or else its kind.
    pub fn label(&self) -> String {
        self.name.map_or_else(|| self.kind(), str::to_owned)
    }

    /// Whether it is an oscillator, a spaceship or something stranger.
    pub fn is_lively(&self) -> bool {
        !self.apgcode.starts_with("xs")
    }

    /// The code of something that grows does not hold its cells.
    pub fn cells(&self) -> Option<Vec<Place>> {
        Some(apgcode::decode(&self.apgcode, Budget::default())?.ok()?.points())
    }
}

impl Sighting {
    /// `7 a soup`, `1 in 4,000`.
    pub fn frequency(&self) -> String {
        match self.count as f64 / self.soups.max(1) as f64 {
            often if often >= 0.67 => format!("{} a soup", grouped(often.round())),
            seldom => format!("1 in {}", shortened(&seldom.recip().round(), 7)),
        }
    }

    /// `Seen 3 times in 12,000 soups`.
    pub fn tally(&self) -> String {
        let times = match self.count {
            1 => "once".to_owned(),
            2 => "twice".to_owned(),
            count => format!("{} times", grouped(count)),
        };
        format!("Seen {times} in {}", counted(self.soups, "soup", "soups"))
    }
}
