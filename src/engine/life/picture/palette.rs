//! The colours of a picture. There are at most 256, which is all that a GIF has.

use crate::engine::life::rule::{CellState, Family, Rgb, WALL};
use crate::engine::life::{AnyRule, states};

const NIGHT: Rgb = [18, 22, 31];
const ALIVE: Rgb = [92, 214, 240];
const FIRING: Rgb = [225, 252, 255];
/// From a cell that has just died to one that is nearly gone.
const FADING: [Rgb; 4] = [[80, 215, 250], [30, 125, 240], [95, 85, 200], [62, 48, 105]];
/// The states of History from 1 on.
const MARKS: [Rgb; WALL as usize] =
    [[105, 240, 125], [32, 52, 120], [250, 250, 250], [205, 60, 60], [250, 230, 90], [135, 135, 140]];

/// The place of a colour in the palette.
pub type Index = u8;

pub struct Palette {
    /// The three backgrounds, and then the shades of each state from the faintest up.
    pub colours: Vec<Rgb>,
    shades: usize,
    last_state: usize,
}

impl Palette {
    pub const EMPTY: Index = 0;
    pub const LINE: Index = 1;
    pub const OFF_GRID: Index = 2;
    const BACKGROUNDS: usize = 3;
    const ROOM: usize = 256 - Self::BACKGROUNDS;

    pub fn of(rule: &AnyRule) -> Self {
        let own = if let Family::Table(table) = &rule.family { table.colour(0) } else { None };
        let empty = own.filter(|&colour| colour != [0; 3]).unwrap_or(NIGHT);
        let contrast = if empty[1] < 128 { [170, 190, 230] } else { [0; 3] };
        let mut colours = vec![empty, mixed(empty, contrast, 0.1), mixed(empty, contrast, 0.24)];
        // The last two of 256 states look like the one before them.
        let last_state = usize::from(rule.last_state()).min(Self::ROOM);
        let shades = (Self::ROOM / last_state).min(16);
        for state in 1..=last_state {
            let full = colour(rule, state as CellState);
            colours.extend((1..=shades).map(|shade| mixed(empty, full, shade as f32 / shades as f32)));
        }
        Self { colours, shades, last_state }
    }

    /// For a state at a brightness from 0 to 255.
    pub fn index(&self, state: CellState, brightness: u8) -> Index {
        let shade = (usize::from(brightness) * self.shades).div_ceil(255);
        match usize::from(state).min(self.last_state) {
            state if state == 0 || shade == 0 => Self::EMPTY,
            state => (Self::BACKGROUNDS + (state - 1) * self.shades + shade - 1) as Index,
        }
    }
}

fn colour(rule: &AnyRule, state: CellState) -> Rgb {
    match (&rule.family, rule.last_state(), state) {
        (Family::Table(table), ..) => table.colour(state).unwrap_or(states::hue(state)),
        (Family::Marked { .. }, _, ..=WALL) => MARKS[usize::from(state) - 1],
        (Family::Marked { .. }, ..) => mixed(NIGHT, states::hue(state), if state & 1 == 1 { 1.0 } else { 0.4 }),
        (_, 1, _) => ALIVE,
        (_, _, 1) => FIRING,
        (_, last, _) => {
            let along = (f32::from(state) - 1.5) / f32::from(last - 1) * (FADING.len() - 1) as f32;
            mixed(FADING[along as usize], FADING[along as usize + 1], along.fract())
        }
    }
}

fn mixed(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}
