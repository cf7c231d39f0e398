//! How one place of a puzzle looks: its colour, and the few characters on it.

use ratatui::style::Style;

use crate::engine::life::puzzle::{Grid, Place};
use crate::engine::life::why::Fate;
use crate::ui::life::canvas::SURVIVOR;
use crate::ui::theme::{Swatch, Theme};

const EMPTY: Swatch = Swatch { dark: 235, light: 254, basic: 0 };
const GIVEN: Swatch = Swatch { light: 74, ..SURVIVOR };
const ADDED: Swatch = Swatch { dark: 221, light: 220, basic: 3 };
const DYING: Swatch = Swatch { dark: 174, light: 217, basic: 1 };
const LETTER: Swatch = Swatch { dark: 183, light: 183, basic: 7 };
const ON_CELL: Swatch = Swatch { dark: 16, light: 16, basic: 0 };

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Occupant {
    #[default]
    Nobody,
    Given,
    Added,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Dies,
    Born,
    /// A win could have done without it.
    Surplus,
    /// One of the few places where a lesson takes a cell.
    Open,
    /// A lesson wants a cell here in a later generation.
    Wanted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Count(u8),
    /// The name that a tip gives to the place.
    Letter(char),
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub occupant: Occupant,
    pub sign: Option<Sign>,
    pub label: Option<Label>,
}

/// A character with its style.
pub type Stroke = (char, Style);

impl Label {
    /// For a place of the frame that has a cell or a neighbour.
    pub fn count(cells: &Grid, place: Place) -> Option<Self> {
        let count = cells.neighbourhood(place).neighbours;
        (cells.contains(place) && (count > 0 || cells.has(place))).then_some(Self::Count(count))
    }
}

impl Sign {
    pub fn of(fate: Fate) -> Option<Self> {
        match fate {
            Fate::Dies(_) => Some(Self::Dies),
            Fate::IsBorn => Some(Self::Born),
            Fate::Survives | Fate::StaysEmpty => None,
        }
    }
}

impl Look {
    pub fn is_alive(self) -> bool {
        self.occupant != Occupant::Nobody
    }

    pub fn swatch(self) -> Swatch {
        match (self.occupant, self.sign) {
            (Occupant::Nobody, _) => EMPTY,
            (Occupant::Added, _) => ADDED,
            (Occupant::Given, Some(Sign::Dies)) => DYING,
            (Occupant::Given, _) => GIVEN,
        }
    }

    /// What covers the place where nothing is written.
    pub fn fill(self, theme: Theme) -> Stroke {
        match self.occupant {
            Occupant::Nobody => (' ', self.lettering(theme)),
            Occupant::Added if !theme.has_color() => ('▒', Style::new()),
            // The colour behind it closes the gaps that some fonts leave between blocks.
            _ => ('█', self.lettering(theme).not_reversed().not_bold().fg(theme.color(self.swatch()))),
        }
    }

    /// What is written on it, the most telling first: its label, its sign, and a dot if it is the player's.
    pub fn writing(self, theme: Theme) -> Vec<Stroke> {
        let lettering = self.lettering(theme);
        let label = self.label.map(|label| match label {
            Label::Count(count) => (char::from(b'0' + count), lettering),
            Label::Letter(letter) if theme.has_color() => (letter, theme.ink(ON_CELL).bg(theme.color(LETTER)).bold()),
            Label::Letter(letter) => (letter, lettering.bold().underlined()),
        });
        let sign = self.sign.map(|sign| match sign {
            Sign::Dies => ('×', lettering),
            Sign::Born => ('+', lettering.patch(theme.good())),
            Sign::Surplus => ('−', lettering),
            Sign::Open => ('?', lettering.patch(theme.accent())),
            Sign::Wanted if self.is_alive() => ('○', lettering),
            Sign::Wanted => ('○', lettering.patch(theme.key())),
        });
        let dot = (self.occupant == Occupant::Added).then_some(('•', lettering));
        [label, sign, dot].into_iter().flatten().collect()
    }

    /// So many characters across its middle.
    pub fn row(self, width: usize, theme: Theme) -> Vec<Stroke> {
        let mut writing = self.writing(theme);
        writing.truncate(width);
        // A blank beside a letter widens its badge, unless that would hide a cell.
        let blank = |(_, style): Stroke| (' ', if self.is_alive() { self.lettering(theme) } else { style });
        match writing.as_slice() {
            [] if !self.is_alive() && (width < 3 || !theme.has_pixels()) => {
                writing.push(('·', self.lettering(theme).patch(theme.faint())));
            }
            // Among ASCII's solid fill, writing needs air to be read.
            &[only] if width >= 3 => writing = vec![blank(only), only, blank(only)],
            &[label, sign] if width >= 3 && self.label.is_some() => writing = vec![blank(label), label, sign],
            _ => {}
        }
        let mut row = vec![self.fill(theme); width];
        let start = (width - writing.len()) / 2;
        row[start..start + writing.len()].copy_from_slice(&writing);
        row
    }

    fn lettering(self, theme: Theme) -> Style {
        match self.is_alive() {
            true if theme.has_color() => theme.ink(ON_CELL).bg(theme.color(self.swatch())),
            true => Style::new().reversed(),
            false if theme.has_pixels() => theme.muted().bg(theme.color(EMPTY)),
            false => theme.muted(),
        }
    }
}
