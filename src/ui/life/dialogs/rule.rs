//! Choosing the rule and the grid.

use super::typed_form::{self, Values};
use super::{Choice, SIDES, size, stepped};
use crate::engine::life::rule::{PRESET_GROUPS, Preset};
use crate::engine::life::{AnyRule, Bounds, Grid, Torus};
use crate::engine::text::{sentence, shortened};
use crate::ui::Context;
use crate::ui::life::view::View;
use crate::ui::life::worker::Picture;
use crate::ui::pending::Pending;
use crate::ui::widgets::cycled;
use crate::ui::widgets::form::Row;

const PRESETS: &[Preset] = PRESET_GROUPS[0].presets;
const RULE: usize = 0;
const GRID: usize = 1;

struct RuleForm {
    /// On the plane.
    rule: AnyRule,
    is_torus: bool,
    size: (u32, u32),
    /// Of the pattern, which a torus has to hold.
    bounds: Option<Bounds>,
}

pub fn change_rule(picture: Option<&Picture>, view: &View, cx: &mut Context) -> Pending<Choice> {
    let (rule, bounds) = picture.map(|picture| (picture.rule.clone(), picture.bounds.clone())).unwrap_or_default();
    // One that fills the view in half blocks, or else holds the pattern.
    let needed =
        bounds.as_ref().and_then(|bounds| u32::try_from(&bounds.width).ok().zip(u32::try_from(&bounds.height).ok()));
    let (width, height) = needed.unwrap_or_default();
    let fitting = (width.max(view.size.width.into()), height.max(2 * u32::from(view.size.height)));
    let size = rule.torus().map_or(fitting, |torus| (torus.width, torus.height));
    typed_form::ask(RuleForm { rule: rule.on_plane(), is_torus: rule.torus().is_some(), size, bounds }, cx)
}

impl RuleForm {
    fn preset(&self) -> Option<usize> {
        PRESETS.iter().position(|preset| self.rule == preset.rule())
    }
}

impl Values for RuleForm {
    const TITLE: &str = "Rule";
    const VERB: &str = "apply";

    fn rows(&self) -> Vec<Row> {
        let rule = match self.preset().map(|at| &PRESETS[at]) {
            Some(preset) => Row::new(
                "Rule",
                format!("{} {}", preset.name, preset.notation),
                format!("{}. Or type one, like B36/S23.", preset.about),
            ),
            None => {
                Row::new("Rule", self.rule.to_string(), "B36/S23 is birth on 3 or 6 neighbours, survival on 2 or 3.")
            }
        };
        if !self.is_torus {
            return vec![
                rule,
                Row::new("Grid", "plane", "The plane has no edges. A torus is finite, and wraps round."),
            ];
        }
        vec![
            rule,
            Row::new("Grid", "torus", "What leaves at one edge comes back at the opposite one."),
            Row::new("Size", format!("{}×{}", self.size.0, self.size.1), "In cells. Choose one, or type it: 100x50."),
        ]
    }

    fn step(&mut self, row: usize, direction: isize) {
        match row {
            RULE => self.rule = PRESETS[self.preset().map_or(0, |at| cycled(at, direction, PRESETS.len()))].rule(),
            GRID => self.is_torus = !self.is_torus,
            _ => self.size = [stepped(self.size.0, &SIDES, direction); 2].into(),
        }
    }

    fn takes(&self, row: usize, character: char) -> bool {
        match row {
            RULE => character.is_ascii_alphanumeric() || "/:,&'_- ".contains(character),
            _ => row != GRID && (character.is_ascii_digit() || "x×,".contains(character)),
        }
    }

    fn set(&mut self, row: usize, text: &str) -> Result<(), String> {
        if row != RULE {
            self.size = size(text).ok_or("A size is like 100x50.")?;
            return Ok(());
        }
        let rule: AnyRule = text.parse().map_err(sentence)?;
        self.rule = rule.on_plane();
        if let Some(torus) = rule.torus() {
            (self.is_torus, self.size) = (true, (torus.width, torus.height));
        }
        Ok(())
    }

    fn choice(&self) -> Result<Choice, String> {
        let (width, height) = self.size;
        match &self.bounds {
            _ if !self.is_torus => Ok(Choice::Rule(self.rule.clone())),
            Some(bounds) if bounds.width > width.into() || bounds.height > height.into() => {
                let [width, height] = [&bounds.width, &bounds.height].map(|side| shortened(side, 13));
                Err(format!("The pattern needs a torus of at least {width}×{height}."))
            }
            _ => {
                let torus = Torus::new(width, height).ok_or("A side of a torus is from 1 to 2,000,000,000.")?;
                Ok(Choice::Rule(self.rule.on(Grid::Torus(torus))))
            }
        }
    }
}
