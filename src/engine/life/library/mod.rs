//! Classic patterns of B3/S23, and showpieces of the other families of rules. Each makes a claim, and a test proves it.

mod entries;
mod sample;
mod showpieces;
#[cfg(test)]
mod tests;

use self::entries::CLASSICS;
pub use self::sample::sample;
use self::showpieces::SHOWPIECES;
use super::{AnyPattern, AnyRule, apgcode};
use crate::engine::text::capitalized;
use crate::engine::text::grouped;

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub name: &'static str,
    pub claim: Claim,
    /// Why it matters, in one line.
    pub about: &'static str,
    rle: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Still,
    Oscillates {
        period: u64,
    },
    /// It moves `cells` along an axis or a diagonal in each period.
    Flies {
        cells: u64,
        period: u64,
    },
    Settles {
        after: u64,
        population: u64,
    },
    Dies {
        after: u64,
    },
    /// It sends out one glider in each period.
    Fires {
        period: u64,
    },
    /// In the end it gains that many cells in each period.
    Grows {
        gain: u64,
        period: u64,
    },
    /// Its population grows with the square of time.
    Fills,
    /// Like [`Self::Fills`], but by making patterns that grow themselves.
    Breeds,
    /// It turns the glider that comes with it through a right angle, and is left as it was.
    Reflects,
    /// Of the gliders that come with it on two lanes, one gets out for each pair that arrives together.
    Ands,
    /// Under a rule of its own.
    Shows {
        fact: &'static str,
        /// The generations a second at which it is best watched.
        rate: u32,
        extent: Extent,
    },
}

/// What becomes of the place that a showpiece takes up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Stays,
    Moves,
    /// It is best watched from near enough to see each state.
    Spreads,
    /// It is best watched whole.
    SpreadsFar,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Methuselah,
    Gun,
    Growth,
    Circuit,
    OtherRule,
}

impl Kind {
    pub fn plural(self) -> &'static str {
        match self {
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Methuselah => "Methuselahs",
            Self::Gun => "Guns",
            Self::Growth => "Unbounded growth",
            Self::Circuit => "Circuits",
            Self::OtherRule => "Other rules",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Methuselah => "methuselah",
            Self::Gun => "gun",
            Self::Growth => "growth",
            Self::Circuit => "circuit",
            Self::OtherRule => "other rule",
        }
    }
}

impl Claim {
    pub fn kind(self) -> Kind {
        match self {
            Self::Still => Kind::StillLife,
            Self::Oscillates { .. } => Kind::Oscillator,
            Self::Flies { .. } => Kind::Spaceship,
            Self::Settles { .. } | Self::Dies { .. } => Kind::Methuselah,
            Self::Fires { .. } => Kind::Gun,
            Self::Grows { .. } | Self::Fills | Self::Breeds => Kind::Growth,
            Self::Reflects | Self::Ands => Kind::Circuit,
            Self::Shows { .. } => Kind::OtherRule,
        }
    }

    /// The generations a second that suit it, if it has a speed of its own.
    pub fn rate(self) -> Option<u32> {
        if let Self::Shows { rate, .. } = self { Some(rate) } else { None }
    }

    pub fn fact(self) -> String {
        match self {
            Self::Still => "never changes".to_owned(),
            Self::Oscillates { period } => format!("repeats every {period} generations"),
            Self::Flies { cells: 1, period } => format!("moves 1 cell in {period} generations"),
            Self::Flies { cells, period } => format!("moves {cells} cells in {period} generations"),
            Self::Settles { after, population } => {
                format!("settles at generation {}, with {} cells", grouped(after), grouped(population))
            }
            Self::Dies { after } => format!("vanishes at generation {after}"),
            Self::Fires { period } => format!("fires a glider every {period} generations"),
            Self::Grows { gain, period } => format!("gains {} cells every {period} generations", grouped(gain)),
            Self::Fills | Self::Breeds => "grows with the square of time".to_owned(),
            Self::Reflects => "turns a glider through a right angle".to_owned(),
            Self::Ands => "lets one glider out when two come in".to_owned(),
            Self::Shows { fact, .. } => fact.to_owned(),
        }
    }
}

impl Entry {
    /// Its name on the command line: `gosper-glider-gun`.
    pub fn slug(&self) -> String {
        self.name.to_lowercase().replace('\'', "").replace(' ', "-")
    }

    /// Its name at the start of a line.
    pub fn title(&self) -> String {
        capitalized(self.name)
    }

    pub fn pattern(&self) -> AnyPattern {
        // The tests read every entry.
        let pattern: AnyPattern = self.rle.parse().unwrap_or_default();
        AnyPattern { name: Some(self.title()), comments: vec![self.about.to_owned()], ..pattern }
    }

    /// Whether every word of the query is in its name, kind or description.
    pub fn matches(&self, query: &str) -> bool {
        let text = bare(&[self.name, self.claim.kind().name(), self.about].concat());
        find(query) == Some(self) || query.split_whitespace().all(|word| text.contains(&bare(word)))
    }
}

/// The four best for a newcomer come first.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    CLASSICS.iter().chain(SHOWPIECES)
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\'', '’'], "")
}

/// Letter case, spaces and hyphens do not matter.
pub fn find(name: &str) -> Option<&'static Entry> {
    // A paste of any size is tried as a name, and must not be copied.
    if name.trim().len() > 200 {
        return None;
    }
    let name = bare(name.trim());
    let full = match name.as_str() {
        "lwss" => "lightweightspaceship",
        "mwss" => "middleweightspaceship",
        "hwss" => "heavyweightspaceship",
        "gosper" | "gospergun" | "glidergun" => "gosperglidergun",
        "eater1" | "fishhook" => "eater",
        "breeder" => "rileysbreeder",
        "reflector" => "snark",
        "gate" | "logicgate" => "andgate",
        full => full,
    };
    entries().find(|entry| bare(entry.name) == full)
}

/// The entry that this is, untouched.
pub fn entry_of(pattern: &AnyPattern) -> Option<&'static Entry> {
    pattern.name().and_then(find).filter(|entry| entry.pattern() == *pattern)
}

/// The name of the classic that has one of these [`apgcode::shape`]s, if the rule is Life's.
pub fn name_of(rule: &AnyRule, shapes: &[String]) -> Option<&'static str> {
    let has_shape = |entry: &&Entry| shapes.contains(&apgcode::shape(&entry.pattern().cells.odd().points()));
    CLASSICS.iter().filter(|_| rule.on_plane() == AnyRule::LIFE).find(has_shape).map(|entry| entry.name)
}
