//! The options that choose other rules than the classic ones.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::PossibleValue;

use super::input::load;
use crate::cli::Options;
use crate::engine::lights::{Alphabet, Board, Edges, Grid, Reach, Rules, Shape, States};
use crate::profile::lights::Size;

const HEADING: &str = "Variants";

#[derive(clap::Args)]
pub struct Variant {
    /// How many states a light goes through; boards then hold digits [default: 2]
    #[arg(long, help_heading = HEADING, value_name = "2|3|5")]
    states: Option<States>,
    /// Which lights a press moves besides its own [default: cross]
    #[arg(long, help_heading = HEADING, value_name = "SHAPE", ignore_case = true)]
    press: Option<Reach>,
    /// A board in which 1 is a missing key
    #[arg(long, help_heading = HEADING, value_name = "BOARD", allow_hyphen_values = true)]
    holes: Option<PathBuf>,
}

impl clap::ValueEnum for Reach {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

/// A [`Variant`] whose holes have been read. It makes rules once the size is known.
pub struct RuleChoice {
    states: States,
    reach: Reach,
    edges: Edges,
    holes: Option<Board>,
}

impl Variant {
    pub fn is_empty(&self) -> bool {
        self.states.is_none() && self.press.is_none() && self.holes.is_none()
    }

    pub fn takes_standard_input(&self) -> bool {
        self.holes.as_deref().is_some_and(|holes| holes == "-")
    }

    pub fn choice(&self, wrap: bool, options: &Options) -> anyhow::Result<RuleChoice> {
        let holes = self.holes.as_ref().map(|holes| load(holes, options, |bytes| Board::read(bytes, None)));
        Ok(RuleChoice {
            states: self.states.unwrap_or_default(),
            reach: self.press.unwrap_or_default(),
            edges: Edges::wrapping_if(wrap),
            holes: holes.transpose().context("--holes")?,
        })
    }
}

impl RuleChoice {
    pub fn alphabet(&self, lit: Option<&str>) -> Alphabet {
        Alphabet::new(lit, self.states, self.holes.is_some())
    }

    /// The size that the holes are drawn on.
    pub fn size(&self) -> Option<Size> {
        self.holes.as_ref().map(|holes| holes.shape().into())
    }

    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    pub fn rules(&self, size: Size, options: &Options) -> anyhow::Result<Rules> {
        let mut rules = Rules::classic(size.with(self.edges)?).with_states(self.states).with_reach(self.reach);
        if let Some(holes) = &self.holes {
            rules = rules.with_holes(holes.clone())?;
        }
        check_sides(rules.shape(), rules.is_classic(), options)?;
        Ok(rules)
    }

    pub fn playable_rules(&self, size: Size, options: &Options) -> anyhow::Result<Rules> {
        size.with(self.edges)?.playable()?;
        self.rules(size, options)
    }

    /// A board that has just been read, under these rules.
    pub fn applied_to(&self, grid: Grid, options: &Options) -> anyhow::Result<Grid> {
        let rules = self.rules(grid.shape().into(), options)?;
        Ok(grid.under(&rules)?)
    }
}

fn check_sides(shape: Shape, is_classic: bool, options: &Options) -> anyhow::Result<()> {
    let (limits, side) = (options.limits().lights, shape.width().max(shape.height()));
    let (classic, variant) = (limits.command_side, limits.variant_side);
    let hosted = if options.restricted { "under --restricted " } else { "" };
    ensure!(
        is_classic || side <= variant,
        "{hosted}a side of a variant is at most {variant}, and this board is {shape}"
    );
    ensure!(side <= classic, "{hosted}a side is at most {classic}, and this board is {shape}");
    Ok(())
}
