//! The rows of the rule dialog.

use super::super::typed_form::Values;
use super::super::{Choice, SIDES, size, stepped};
use super::grids::{GRID_KINDS, GridKind};
use crate::engine::life::rule::{Family, PRESET_GROUPS, Preset};
use crate::engine::life::{AnyRule, BigUint, Bounds, Grid};
use crate::engine::text::{sentence, shortened};
use crate::ui::widgets::cycled;
use crate::ui::widgets::form::Row;

const FAMILY: usize = 0;
pub const RULE: usize = 1;
const GRID: usize = 2;

/// So that a name and its notation fit the narrowest screen.
const LONGEST_VALUE: usize = 23;

pub struct RuleValues {
    pub rule: AnyRule,
    /// For the next kind of grid that is chosen.
    size: (u32, u32),
    /// Of the pattern, which the grid has to hold.
    bounds: Option<Bounds>,
}

fn lengths(grid: Grid) -> [Option<u32>; 2] {
    grid.sides().map(|side| side.map(|side| (side.end - side.start) as u32))
}

impl RuleValues {
    /// `size` is for the sides that the rule's grid leaves endless.
    pub fn new(rule: AnyRule, size: (u32, u32), bounds: Option<Bounds>) -> Self {
        let mut values = Self { rule: AnyRule::LIFE, size, bounds };
        values.take(rule);
        values
    }

    /// A rule that names no grid leaves the one that is chosen.
    pub fn take(&mut self, rule: AnyRule) {
        let [width, height] = lengths(rule.grid);
        self.size = (width.unwrap_or(self.size.0), height.unwrap_or(self.size.1));
        self.rule = if rule.grid == Grid::Plane { rule.on(self.rule.grid) } else { rule };
    }

    /// A shifted torus or a strip can only be typed, and becomes a plain torus when it is changed.
    fn kind(&self) -> usize {
        GridKind::position_of(self.rule.grid).unwrap_or(1)
    }

    fn resize(&mut self, kind: usize, size: (u32, u32)) -> Result<(), String> {
        (self.rule.grid, self.size) = (GRID_KINDS[kind].sized(size)?, size);
        Ok(())
    }

    /// The place of the rule's group among the presets, if it is one of them.
    fn preset(&self) -> Option<(usize, &'static Preset)> {
        let preset = Preset::of(&self.rule).filter(|preset| preset.rule().family == self.rule.family)?;
        let holds = |presets: &[Preset]| presets.iter().any(|other| other.name == preset.name);
        Some((PRESET_GROUPS.iter().position(|group| holds(group.presets))?, preset))
    }

    fn rule_rows(&self) -> [Row; 2] {
        let about = "The best of each family, by name. Any other rule can be typed in the row below.";
        let Some((group, preset)) = self.preset() else {
            let meaning = match self.rule.family {
                Family::Table(_) => "A table says what each neighbourhood becomes.",
                _ => "B36/S23 is birth on 3 or 6 neighbours, survival on 2 or 3.",
            };
            let mut notation = self.rule.family.to_string();
            if let Some((end, _)) = notation.char_indices().nth(LONGEST_VALUE) {
                notation.replace_range(end.., "…");
            }
            return [Row::new("Family", "your own", about), Row::new("Rule", notation, meaning)];
        };
        let both = format!("{} {}", preset.name, preset.notation);
        let is_brief = both.len() <= LONGEST_VALUE && preset.notation.contains('/');
        let value = if is_brief { both } else { preset.name.to_owned() };
        let meaning = format!("{}. Or type one, like B36/S23.", preset.about);
        [Row::new("Family", PRESET_GROUPS[group].title, about), Row::new("Rule", value, meaning)]
    }
}

impl Values for RuleValues {
    const TITLE: &str = "Rule";
    const VERB: &str = "apply";
    /// A MAP rule with a grid fits.
    const LONGEST_TYPED: usize = 200;

    fn rows(&self) -> Vec<Row> {
        let (mut rows, grid) = (Vec::from(self.rule_rows()), self.rule.grid);
        let about =
            GridKind::position_of(grid).map_or(format!("As it was typed, {grid}."), |at| GRID_KINDS[at].about.into());
        rows.push(Row::new("Grid", grid.name(), about));
        if grid != Grid::Plane {
            let size = match lengths(grid) {
                [Some(width), Some(height)] => format!("{width}×{height}"),
                [Some(width), None] => format!("{width} wide"),
                [None, height] => format!("{} high", height.unwrap_or(0)),
            };
            rows.push(Row::new("Size", size, "In cells. Choose one, or type it: 100x50."));
        }
        rows
    }

    fn step(&mut self, row: usize, direction: isize) {
        let (kind, preset) = (self.kind(), self.preset());
        // A size that the pattern needs may be too large for a grid, and then nothing changes.
        match row {
            FAMILY => {
                let group = preset.map_or(0, |(group, _)| cycled(group, direction, PRESET_GROUPS.len()));
                self.take(PRESET_GROUPS[group].presets[0].rule());
            }
            RULE => {
                let all = Vec::from_iter(Preset::all());
                let at = preset.and_then(|(_, preset)| all.iter().position(|other| other.name == preset.name));
                self.take(all[at.map_or(0, |at| cycled(at, direction, all.len()))].rule());
            }
            GRID => drop(self.resize(cycled(kind, direction, GRID_KINDS.len()), self.size)),
            _ => {
                let side = lengths(self.rule.grid).into_iter().flatten().next().unwrap_or(0);
                drop(self.resize(kind, [stepped(side, &SIDES, direction); 2].into()));
            }
        }
    }

    fn takes(&self, row: usize, character: char) -> bool {
        match row {
            FAMILY | GRID => false,
            RULE => character.is_ascii_graphic() || character == ' ',
            _ => character.is_ascii_digit() || "x×,".contains(character),
        }
    }

    fn set(&mut self, row: usize, text: &str) -> Result<(), String> {
        if row != RULE {
            return self.resize(self.kind(), size(text).ok_or("A size is like 100x50.")?);
        }
        self.take(text.parse().map_err(sentence)?);
        Ok(())
    }

    fn choice(&self) -> Result<Choice, String> {
        let rule = self.rule.fitted_to(self.rule.grid).map_err(sentence)?;
        let is_longer = |(side, length): (&BigUint, Option<u32>)| length.is_some_and(|length| *side > length.into());
        match &self.bounds {
            Some(Bounds { width, height, .. })
                if [width, height].into_iter().zip(lengths(rule.grid)).any(is_longer) =>
            {
                let [width, height] = [width, height].map(|side| shortened(side, 13));
                Err(format!("The pattern needs a {} of at least {width}×{height}.", rule.grid.name()))
            }
            _ => Ok(Choice::Rule(rule)),
        }
    }
}
