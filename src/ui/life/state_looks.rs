//! How each state of a rule with more than two is shown: its colour, and its glyphs where there is no colour.

use std::collections::HashSet;

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::engine::life::AnyRule;
use crate::engine::life::rule::{CellState, Family, RuleTable, WALL};
use crate::engine::life::states::hue;
use crate::ui::theme::{Glyphs, Swatch, Theme};

const fn swatch(dark: u8, light: u8, basic: u8) -> Swatch {
    Swatch { dark, light, basic }
}

const SOLID: [char; 2] = ['█'; 2];
const FIRING: Swatch = swatch(195, 17, 15);
/// From a cell that has just died to one that is nearly gone.
const FADING: [Swatch; 9] = [
    swatch(87, 20, 14),
    swatch(45, 26, 14),
    swatch(39, 32, 6),
    swatch(33, 33, 6),
    swatch(27, 75, 12),
    swatch(62, 111, 12),
    swatch(61, 147, 5),
    swatch(60, 183, 4),
    swatch(239, 252, 4),
];
const FADING_GLYPHS: [[char; 2]; 3] = [['▒'; 2], ['+'; 2], ['~'; 2]];
/// The states of History from 1 on, in the hues that the forums know them by.
const MARKS: [(Swatch, [char; 2]); WALL as usize] = [
    (swatch(83, 28, 10), SOLID),
    (swatch(18, 153, 4), ['.'; 2]),
    (swatch(231, 16, 15), ['@'; 2]),
    (swatch(160, 203, 1), ['(', ')']),
    (swatch(226, 136, 11), ['$'; 2]),
    (swatch(244, 244, 7), ['X'; 2]),
];
/// For a table with no more states than these. Those of a larger one show their numbers.
const FEW_GLYPHS: [[char; 2]; 7] = [SOLID, ['▒'; 2], ['='; 2], ['(', ')'], ['+'; 2], ['{', '}'], ['<', '>']];
const ARROWS: [(&str, char); 4] = [("north", '↑'), ("east", '→'), ("south", '↓'), ("west", '←')];
/// They tell apart the states that have the same arrow.
const AFTER_ARROWS: [char; 4] = [' ', '*', '\'', '!'];

#[derive(Clone, Copy)]
pub struct StateLook {
    pub swatch: Swatch,
    glyphs: [char; 2],
    /// For a state that is named after a direction.
    arrow: Option<char>,
    /// Where several states share a character, the greatest gives it its colour.
    pub prominence: u8,
    /// A mark on a dead cell, which gives way to live ones where it cannot be told from them.
    pub is_backdrop: bool,
    /// What a live cell leaves behind. Its glyph never hides a live cell in the same character.
    pub is_trace: bool,
    /// No earlier state has its colour among the 16.
    has_own_basic_color: bool,
}

/// One for each state from 1 on.
pub struct StateLooks(Vec<StateLook>);

impl StateLook {
    fn new(swatch: Swatch, glyphs: [char; 2], prominence: u8) -> Self {
        Self { swatch, glyphs, arrow: None, prominence, is_backdrop: false, is_trace: false, has_own_basic_color: true }
    }

    /// Whether cells are blocks of colour, and not glyphs.
    pub fn is_solid(theme: Theme) -> bool {
        theme.has_color() && theme.glyphs != Glyphs::Ascii
    }

    /// A cell two columns wide.
    pub fn marks(self, theme: Theme) -> [char; 2] {
        if Self::is_solid(theme) { SOLID } else { self.glyphs }
    }

    /// What is cut out of a solid cell: its arrow, or in 16 colours its glyphs if the colour does not tell enough.
    pub fn cut_out(self, theme: Theme) -> Option<[char; 2]> {
        match self.arrow {
            _ if !Self::is_solid(theme) => None,
            arrow if theme.palette.is_rich() => arrow.map(|arrow| [arrow, ' ']),
            arrow => (arrow.is_some() || !self.has_own_basic_color).then_some(self.glyphs),
        }
    }

    /// For a character that holds several cells. It cannot be a block or a cross, which mean something else there.
    pub fn small_mark(self) -> char {
        match self.glyphs {
            _ if self.is_trace => '·',
            SOLID => '@',
            ['▒', _] => '*',
            ['+', _] => 'x',
            [tens, units] => {
                if tens.is_ascii_alphanumeric() {
                    units
                } else {
                    tens
                }
            }
        }
    }

    /// Such a cell among words.
    pub fn sample(self, theme: Theme) -> Span<'static> {
        match self.cut_out(theme) {
            Some(glyphs) => Span::styled(String::from_iter(glyphs), theme.ink(self.swatch)).reversed(),
            None => Span::styled(String::from_iter(self.marks(theme)), theme.ink(self.swatch)),
        }
    }
}

impl StateLooks {
    /// None for two states, which have looks of their own.
    pub fn of(rule: &AnyRule) -> Option<Self> {
        let last = Some(rule.last_state()).filter(|&last| last > 1)?;
        let mut looks = match &rule.family {
            Family::Table(table) => of_table(table),
            Family::Marked { .. } => (1..=last).map(marked).collect(),
            _ => (1..=last).map(|state| fading(state, last)).collect(),
        };
        let mut taken = HashSet::new();
        looks.iter_mut().for_each(|look| look.has_own_basic_color = taken.insert(look.swatch.basic));
        Some(Self(looks))
    }

    /// The state that gives a pattern its shape: the live one, or under a table the commonest of `shown`.
    pub fn main_state(&self, shown: &[CellState]) -> CellState {
        if self.get(2).is_trace {
            return 1;
        }
        let mut counts = [0u32; 256];
        shown.iter().for_each(|&state| counts[usize::from(state)] += 1);
        (1..=CellState::MAX).max_by_key(|&state| counts[usize::from(state)]).unwrap_or(1)
    }

    /// Floating cells may be in a state that the rule lacks, and then look like its last.
    pub fn get(&self, state: CellState) -> StateLook {
        self.0[usize::from(state).clamp(1, self.0.len()) - 1]
    }
}

fn fading(state: CellState, last: CellState) -> StateLook {
    let Some(age) = usize::from(state).checked_sub(2) else { return StateLook::new(FIRING, SOLID, u8::MAX) };
    let stages = usize::from(last - 1);
    let swatch = FADING[(2 * age + 1) * FADING.len() / (2 * stages)];
    let glyphs = FADING_GLYPHS[age * FADING_GLYPHS.len() / stages];
    StateLook { is_trace: true, ..StateLook::new(swatch, glyphs, u8::MAX - state) }
}

fn marked(state: CellState) -> StateLook {
    let is_backdrop = state & 1 == 0 && state != WALL;
    let label = || (Swatch::nearest(hue(state).map(|part| if is_backdrop { part / 2 } else { part })), number(state));
    let (swatch, glyphs) = MARKS.get(usize::from(state) - 1).copied().unwrap_or_else(label);
    StateLook { is_backdrop, is_trace: is_backdrop, ..StateLook::new(swatch, glyphs, state + 100 * (state & 1)) }
}

fn of_table(table: &RuleTable) -> Vec<StateLook> {
    let mut looks: Vec<StateLook> = Vec::new();
    for state in 1..=table.last_state() {
        let colour = table.colour(state).unwrap_or(hue(state));
        let words = Vec::from_iter(table.state_name(state).unwrap_or_default().split([' ', ',']));
        let arrow = ARROWS.iter().find(|(direction, _)| words.contains(direction)).map(|&(_, arrow)| arrow);
        let after_arrow = AFTER_ARROWS.get(looks.iter().filter(|look| look.arrow == arrow).count());
        let glyphs = match arrow.zip(after_arrow) {
            Some((arrow, &after)) => [arrow, after],
            None if usize::from(table.last_state()) <= FEW_GLYPHS.len() || state == 1 => {
                FEW_GLYPHS[usize::from(state) - 1]
            }
            None => number(state),
        };
        // Tables give their signals the brightest colours.
        looks.push(StateLook { arrow, ..StateLook::new(Swatch::nearest(colour), glyphs, Swatch::brightness(colour)) });
    }
    looks
}

/// From 100 on, the tens are a letter.
fn number(state: CellState) -> [char; 2] {
    [state / 10, state % 10].map(|digit| char::from_digit(digit.into(), 36).unwrap_or('?'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::Palette;

    #[test]
    fn states_differ_in_16_colours() {
        let theme = Theme { palette: Palette::Basic, glyphs: Glyphs::Console };
        for rule in ["WireWorld", "Langtons-Loops", "JvN29", "LifeSuper", "Star Wars"] {
            let looks = StateLooks::of(&rule.parse().unwrap()).unwrap().0;
            let shown = looks.iter().map(|look| (look.cut_out(theme), look.swatch.basic));
            assert_eq!(shown.collect::<HashSet<_>>().len(), looks.len(), "{rule}");
        }
    }

    #[test]
    fn states_have_different_glyphs_even_in_ascii() {
        for rule in ["WireWorld", "Langtons-Ant", "Langtons-Loops", "Nobili32", "LifeSuper", "Star Wars"] {
            let looks = StateLooks::of(&rule.parse().unwrap()).unwrap().0;
            let glyphs = looks.iter().map(|look| look.glyphs.map(|glyph| Glyphs::Ascii.stand_in(glyph)));
            assert_eq!(glyphs.collect::<HashSet<_>>().len(), looks.len(), "{rule}");
        }
    }
}
