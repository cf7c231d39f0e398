//! What a lesson asks for, and whether a game has done it. The head of `course/lights.toml` describes the format.

mod advice;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::error::Error;

use serde::Deserialize;

use super::{Board, Cell, Edges, Grid, GridGame, GridSolutions, Position, Reach, Rules, Shape, States};

#[derive(Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Exercise {
    /// Its goal is the picture to reach, and is dark where the lesson has none.
    position: Position,
    goal: Goal,
    /// The presses of the top row, where the lesson fixes them.
    top_row: Option<Vec<u8>>,
    marks: Vec<(Cell, char)>,
    pub method: Method,
    reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    #[default]
    Out,
    Picture(String),
    TopRows(usize),
    AtMost(usize),
    Quiet,
    Mend,
}

/// How the player is meant to go about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    #[default]
    Spot,
    Chase,
    Table,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    board: String,
    wrap: bool,
    states: States,
    press: Reach,
    holes: Option<String>,
    goal: Goal,
    top_row: Option<String>,
    marks: String,
    method: Method,
    reason: String,
}

impl TryFrom<Written> for Exercise {
    type Error = Box<dyn Error>;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let Written { board, wrap, states, press, holes, goal, top_row, marks, method, reason } = written;
        let (width, height) = (board.find('/').unwrap_or(0), board.split('/').count());
        let shape = Shape::new(width, height, Edges::wrapping_if(wrap))?.playable()?;
        let holes = holes.map_or(Ok(Board::dark(shape)), |holes| holes.parse())?;
        let rules = Rules::classic(shape).with_states(states).with_reach(press).with_holes(holes)?;
        let board = Grid::parse(&board, &rules)?;
        let picture = match &goal {
            Goal::Picture(picture) => Grid::parse(picture, &rules)?,
            Goal::Quiet => board.clone(),
            _ => Grid::dark(&rules),
        };
        let top_row =
            top_row.map(|row| row.chars().map(|digit| digit.to_string().parse::<u8>()).collect()).transpose()?;
        let marks = shape.cells().zip(marks.chars().filter(|&mark| mark != '/')).filter(|&(_, mark)| mark != '.');
        Ok(Self { position: Position { board, goal: picture }, goal, top_row, marks: marks.collect(), method, reason })
    }
}

impl Exercise {
    /// The game that keeps the moves. Whether they win is for [`Self::is_met`] to say.
    pub fn game(&self) -> GridGame {
        self.position.clone().game().expect("the shape was found playable")
    }

    /// Whether a move changes one light alone.
    pub fn is_mending(&self) -> bool {
        self.goal == Goal::Mend
    }

    /// The lights that the player sees.
    pub fn lights(&self, game: &GridGame) -> Grid {
        if self.is_mending() { game.start().clone().plus(&game.pressed()) } else { game.board().clone() }
    }

    pub fn mark(&self, cell: Cell) -> Option<char> {
        self.marks.iter().find(|&&(marked, _)| marked == cell).map(|&(_, mark)| mark)
    }

    /// The different marks, each once.
    pub fn kinds_of_mark(&self) -> BTreeSet<char> {
        self.marks.iter().map(|&(_, mark)| mark).collect()
    }

    /// Whether the marks say more than where to begin, and so are worth keeping after the win.
    pub fn has_lasting_marks(&self) -> bool {
        !self.marks.is_empty() && self.top_row.is_none()
    }

    /// Whether the lesson forbids this key.
    pub fn is_barred(&self, key: Cell) -> bool {
        self.fixed_presses(key) == Some(0)
    }

    pub fn is_met(&self, game: &GridGame) -> bool {
        let pressed = game.pressed();
        match self.goal {
            Goal::Mend => pressed.count() == 1 && GridSolutions::of(&self.lights(game)).is_ok(),
            Goal::Quiet if pressed.is_dark() => false,
            _ => self.has_top_row(&pressed) && self.wrong(game).count() <= self.may_stay_wrong(),
        }
    }

    /// A shortest way from here to the goal: how often to press each key.
    pub fn way(&self, game: &GridGame) -> Option<Grid> {
        if !self.is_mending() {
            return search::shortest(self, game);
        }
        let changes = game.rules().keys().map(|key| Grid::of(game.rules(), [key]));
        let mending = changes.filter(|change| GridSolutions::of(&game.start().clone().plus(change)).is_ok());
        mending.map(|change| change.minus(&game.pressed())).min_by_key(Grid::total)
    }

    fn fixed_presses(&self, key: Cell) -> Option<u8> {
        self.top_row.as_ref().filter(|_| key.y == 0)?.get(key.x).copied()
    }

    fn has_top_row(&self, pressed: &Grid) -> bool {
        pressed.rules().keys().all(|key| self.fixed_presses(key).is_none_or(|times| pressed.get(key) == times))
    }

    fn matters(&self, light: Cell) -> bool {
        !matches!(self.goal, Goal::TopRows(rows) if light.y >= rows)
    }

    fn may_stay_wrong(&self) -> usize {
        if let Goal::AtMost(lights) = self.goal { lights } else { 0 }
    }

    /// The lights that matter and are wrong.
    fn wrong(&self, game: &GridGame) -> Grid {
        Grid::of_digits(game.rules(), game.wrong().digits().filter(|&(light, _)| self.matters(light)))
    }
}
