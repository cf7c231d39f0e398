//! The `[lights]` table of `config.toml`, which is also the set-up screen's memory.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::lights::{Difficulty, Edges, HoleLayout, Reach, Rules, Shape, SizeError, States};
use crate::engine::text;
use crate::profile::settings::{Choices, Field};

pub const FIELDS: &[Field] = &[
    Field {
        path: "lights.mode",
        label: "Mode",
        about: "What the Lights Out set-up screen offers first.",
        choices: Choices::Words(&["free", "levels", "daily", "editor", "variants"]),
    },
    Field {
        path: "lights.size",
        label: "Size",
        about: "The board for free play, width first. Sides run from 2 to 30.",
        choices: Choices::SuchAs(&["3x3", "4x4", "5x5", "6x6", "7x4", "7x7", "9x9", "12x12"]),
    },
    Field {
        path: "lights.wrap",
        label: "Wrap",
        about: "Join each edge to the opposite one. Sides then run from 3 to 12.",
        choices: Choices::Flag,
    },
    Field {
        path: "lights.difficulty",
        label: "Difficulty",
        about: "A par in proportion to the board, or a number for an exact par.",
        choices: Choices::SuchAs(&["easy", "medium", "hard"]),
    },
    Field {
        path: "lights.states",
        label: "States",
        about: "For the Variants mode: how many states a light goes through, 2, 3 or 5.",
        choices: Choices::Steps(&[2, 3, 5]),
    },
    Field {
        path: "lights.press",
        label: "Press",
        about: "For the Variants mode: which lights a press moves besides its own.",
        choices: Choices::Words(&["cross", "diagonal", "square", "knight"]),
    },
    Field {
        path: "lights.holes",
        label: "Holes",
        about: "For the Variants mode: which keys are missing.",
        choices: Choices::Words(&["none", "corners", "centre", "scattered"]),
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defaults {
    pub mode: Menu,
    #[serde(deserialize_with = "playable")]
    pub size: Size,
    pub wrap: bool,
    pub difficulty: ParChoice,
    pub states: States,
    pub press: Reach,
    pub holes: HoleLayout,
}

impl Default for Defaults {
    /// Three states, so that the Variants mode differs from free play at first sight.
    fn default() -> Self {
        let (mode, size, wrap, difficulty, press, holes) = Default::default();
        Self { mode, size, wrap, difficulty, states: States::Three, press, holes }
    }
}

impl Defaults {
    /// The classic rules, except in the Variants mode.
    pub fn rules(self, shape: Shape) -> Rules {
        match (self.mode, Rules::classic(shape)) {
            (Menu::Variants, rules) => self.holes.cut_into(rules.with_states(self.states).with_reach(self.press)),
            (_, rules) => rules,
        }
    }

    pub fn shape(self) -> Result<Shape, SizeError> {
        self.size.with(Edges::wrapping_if(self.wrap))?.playable()
    }
}

fn playable<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Size, D::Error> {
    let size = Size::deserialize(from)?;
    size.with(Edges::Flat).and_then(Shape::playable).map(Size::from).map_err(serde::de::Error::custom)
}

/// What the set-up screen can start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Menu {
    #[default]
    Free,
    Levels,
    Daily,
    Editor,
    Variants,
}

/// `5` or `7x4`, width first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn with(self, edges: Edges) -> Result<Shape, SizeError> {
        Shape::new(self.width, self.height, edges)
    }
}

impl Default for Size {
    fn default() -> Self {
        Shape::CLASSIC.into()
    }
}

impl From<Shape> for Size {
    fn from(shape: Shape) -> Self {
        Self { width: shape.width(), height: shape.height() }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = text::ascii_digits(typed);
        let (width, height) = typed.split_once(['x', 'X', '×', '*']).unwrap_or((&typed, &typed));
        let side = |side: &str| side.trim().parse().map_err(|_| "write a size as 5 or 7x4");
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}

impl TryFrom<String> for Size {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        typed.parse()
    }
}

impl From<Size> for String {
    fn from(Size { width, height }: Size) -> Self {
        format!("{width}x{height}")
    }
}

/// The par to deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum ParChoice {
    Graded(Difficulty),
    Exact(usize),
}

impl ParChoice {
    pub const GRADES: [Self; 3] =
        [Self::Graded(Difficulty::Easy), Self::Graded(Difficulty::Medium), Self::Graded(Difficulty::Hard)];

    pub fn par(self, rules: &Rules) -> usize {
        match self {
            Self::Graded(difficulty) => difficulty.par(rules),
            Self::Exact(par) => par,
        }
    }
}

impl Default for ParChoice {
    fn default() -> Self {
        Self::Graded(Difficulty::default())
    }
}

impl fmt::Display for ParChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Graded(Difficulty::Easy) => f.write_str("easy"),
            Self::Graded(Difficulty::Medium) => f.write_str("medium"),
            Self::Graded(Difficulty::Hard) => f.write_str("hard"),
            Self::Exact(par) => par.fmt(f),
        }
    }
}

impl TryFrom<String> for ParChoice {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        let graded = Self::GRADES.into_iter().find(|grade| grade.to_string().eq_ignore_ascii_case(&typed));
        let exact = typed.parse().ok().filter(|&par| par > 0).map(Self::Exact);
        graded.or(exact).ok_or("write easy, medium, hard, or a par of 1 or more")
    }
}

impl From<ParChoice> for String {
    fn from(choice: ParChoice) -> Self {
        choice.to_string()
    }
}
