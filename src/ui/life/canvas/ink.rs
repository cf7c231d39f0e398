//! The kinds of dot, and their colours and glyphs under a two-state rule.

use ratatui::style::Style;

use crate::engine::life::rule::CellState;
use crate::ui::life::state_looks::StateLooks;
use crate::ui::theme::{Glyphs, Swatch, Theme};

pub const SURVIVOR: Swatch = Swatch { dark: 38, light: 25, basic: 6 };
const NEWBORN: Swatch = Swatch { dark: 158, light: 71, basic: 15 };
const FLOATING: Swatch = Swatch { dark: 213, light: 163, basic: 13 };
const TRAIL: Swatch = Swatch { dark: 239, light: 189, basic: 4 };
const GRID: Swatch = Swatch { dark: 238, light: 251, basic: 8 };

/// What a dot shows. Where several share a character, the greatest gives it its colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// Off the grid.
    Void,
    Dead,
    /// A dead cell that was alive earlier.
    Trail,
    Newborn,
    Survivor,
    /// Under a rule with more than two.
    State {
        prominence: u8,
        state: CellState,
    },
    Floating,
}

/// A state's ink as a number in the same order, which is quicker to compare. Its last bit marks a backdrop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u32);

impl Rank {
    pub const HIDDEN: Self = Self(0);

    /// Marks on dead cells are hidden where they would be taken for live ones, or would cover the "why" view.
    pub fn of_states(looks: &StateLooks, hides_backdrop: bool) -> [Self; 256] {
        std::array::from_fn(|state| match looks.get(state as CellState) {
            look if state == 0 || (look.is_backdrop && hides_backdrop) => Self::HIDDEN,
            look => Self(u32::from_be_bytes([1, look.prominence, state as CellState, look.is_backdrop.into()])),
        })
    }

    pub fn ink(self) -> Option<Ink> {
        let [_, prominence, state, _] = self.0.to_be_bytes();
        (self != Self::HIDDEN).then_some(Ink::State { prominence, state })
    }

    pub fn is_cell(self) -> bool {
        self.shows_beside(Self::HIDDEN)
    }

    /// Whether a dot shows in a character that has the colour of `greatest`. Backdrops and cells do not mix.
    pub fn shows_beside(self, greatest: Self) -> bool {
        (self != Self::HIDDEN) & ((self.0 ^ greatest.0) & 1 == 0)
    }
}

impl Ink {
    pub(super) fn is_lit(self) -> bool {
        self > Self::Trail
    }

    pub(super) fn swatch(self) -> Swatch {
        match self {
            Self::Void | Self::Dead => GRID,
            Self::Trail => TRAIL,
            Self::Newborn => NEWBORN,
            Self::Survivor | Self::State { .. } => SURVIVOR,
            Self::Floating => FLOATING,
        }
    }

    pub fn style(self, theme: Theme) -> Style {
        theme.ink(self.swatch())
    }

    /// A cell two columns wide.
    pub fn marks(self, theme: Theme) -> [char; 2] {
        match (self, theme.glyphs) {
            (Self::Void, Glyphs::Ascii) => ['/'; 2],
            (Self::Void, _) => ['░'; 2],
            (Self::Dead, _) => ['·', ' '],
            (Self::Trail, Glyphs::Ascii) => [','; 2],
            (Self::Trail, _) if !theme.palette.is_rich() => [':'; 2],
            (Self::Newborn, Glyphs::Ascii) => ['(', ')'],
            (Self::Floating, Glyphs::Ascii) => ['%'; 2],
            (Self::Newborn, _) if !theme.has_color() => ['▒'; 2],
            (Self::Floating, _) if !theme.has_color() => ['▓'; 2],
            _ => ['█'; 2],
        }
    }
}
