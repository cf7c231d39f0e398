//! Solving under any rules: by the classic solver where they are classic, and otherwise by the modular one.

use super::search::PatternSet;
use super::{Solutions, modular};
use crate::engine::lights::{Grid, Rules};
use crate::engine::text::grouped;
use crate::engine::{Cancelled, Control};

/// How long a search for the shortest solution may take before it settles for one that is not proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A few milliseconds, as between two keys.
    Slight,
    /// A fraction of a second, as in a job or on a shared machine.
    Brief,
    /// Some seconds.
    Long,
}

impl Effort {
    /// In the units of the modular search.
    pub fn work(self) -> u64 {
        match self {
            Self::Slight => 1 << 25,
            Self::Brief => 1 << 30,
            Self::Long => 1 << 35,
        }
    }
}

/// Every way to put out the lights of a grid.
#[derive(Clone, Debug)]
pub struct GridSolutions(Solver);

#[derive(Clone, Debug)]
enum Solver {
    Classic(Solutions),
    Modular(modular::Solutions),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridSolution {
    /// How often to press each key.
    pub presses: Grid,
    /// Whether it is proven that no solution is shorter.
    pub minimal: bool,
}

/// The proof that a grid has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// Weigh each light by these and add up. Modulo the states, no press changes that sum, and it is not 0.
    pub weights: Grid,
}

/// The shortest solutions, in order.
pub struct Ranking {
    pub first: GridSolution,
    /// Whether none that is left out can be shorter than the last.
    pub is_proven: bool,
    listed: Listed,
}

enum Listed {
    /// Classic boards may be too large to hold together, so each is built as it is wanted.
    Choices(Solutions, Vec<PatternSet>),
    Grids(Vec<Grid>),
}

impl Rules {
    /// With nullity k and p states, one board in p^k can be solved, and then in p^k ways.
    pub fn nullity(&self) -> usize {
        if self.is_classic() { self.shape().nullity() } else { GridSolutions::like(&Grid::dark(self)).nullity() }
    }

    /// p^k for such a nullity, unless that is above 2^32.
    pub fn solution_count(&self, nullity: usize) -> Option<u64> {
        u64::from(self.states().count()).checked_pow(nullity.try_into().ok()?).filter(|&count| count <= 1 << 32)
    }

    /// The same for a reader: `1,024`, or `3^57`.
    pub fn solution_count_in_words(&self, nullity: usize) -> String {
        self.solution_count(nullity).map_or_else(|| format!("{}^{nullity}", self.states()), grouped)
    }
}

impl GridSolutions {
    pub fn of(lights: &Grid) -> Result<Self, Witness> {
        let solver = match lights.as_board() {
            Some(board) => Solutions::of(board).map(Solver::Classic).map_err(|proof| proof.witness.into()),
            None => modular::Solutions::of(lights).map(Solver::Modular),
        };
        solver.map(Self).map_err(|weights| Witness { weights })
    }

    /// The ways to do the same as these presses.
    pub fn like(presses: &Grid) -> Self {
        Self(match presses.as_board() {
            Some(board) => Solver::Classic(Solutions::like(board.clone())),
            None => Solver::Modular(modular::Solutions::quiet(presses.rules()).like(presses)),
        })
    }

    /// Tells the search of one solution, so that even without a proof it gives none that is longer.
    pub fn knowing(self, presses: &Grid) -> Self {
        match self.0 {
            Solver::Classic(_) => self,
            Solver::Modular(solutions) => Self(Solver::Modular(solutions.like(presses))),
        }
    }

    pub fn nullity(&self) -> usize {
        match &self.0 {
            Solver::Classic(solutions) => solutions.nullity(),
            Solver::Modular(solutions) => solutions.nullity(),
        }
    }

    /// Some solution, without a search.
    pub fn any(&self) -> GridSolution {
        let presses: Grid = match &self.0 {
            Solver::Classic(solutions) => solutions.any().presses.into(),
            Solver::Modular(solutions) => solutions.any(),
        };
        GridSolution { minimal: self.nullity() == 0 || presses.is_dark(), presses }
    }

    /// The `limit` shortest solutions.
    pub fn ranked(&self, limit: usize, effort: Effort, control: &Control) -> Result<Ranking, Cancelled> {
        match &self.0 {
            Solver::Classic(solutions) => {
                let mut solutions = solutions.clone();
                if effort != Effort::Long {
                    solutions.limit_search();
                }
                let choices = solutions.ranked(limit, control)?;
                let first = solutions.first_of(&choices);
                let first = GridSolution { presses: first.presses.into(), minimal: first.minimal };
                Ok(Ranking { is_proven: first.minimal, first, listed: Listed::Choices(solutions, choices) })
            }
            Solver::Modular(solutions) => {
                // A search for one solution cuts off more branches, and so proves more, than a search for several.
                let mut found = solutions.shortest(1, effort.work(), control)?;
                let was_proven = found.is_proven;
                if limit > 1 {
                    found = solutions.like(&found.solutions[0]).shortest(limit, effort.work(), control)?;
                }
                let first =
                    GridSolution { presses: found.solutions[0].clone(), minimal: was_proven || found.is_proven };
                Ok(Ranking { first, is_proven: found.is_proven, listed: Listed::Grids(found.solutions) })
            }
        }
    }

    /// The same for a playable grid, between two keys.
    pub fn ranked_at_once(&self, limit: usize) -> Ranking {
        self.ranked(limit, Effort::Slight, &Control::new()).expect("nobody else holds the control")
    }

    /// The `limit` shortest solutions of a playable grid.
    pub fn few_shortest(&self, limit: usize) -> Vec<Grid> {
        self.ranked_at_once(limit).solutions().take(limit).collect()
    }

    /// The shortest solution of a playable grid.
    pub fn best(&self) -> GridSolution {
        self.ranked_at_once(1).first
    }
}

impl Ranking {
    pub fn count(&self) -> usize {
        match &self.listed {
            Listed::Choices(_, choices) => choices.len(),
            Listed::Grids(grids) => grids.len(),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = Grid> {
        (0..self.count()).map(|rank| match &self.listed {
            Listed::Choices(solutions, choices) => solutions.chosen(choices[rank]).into(),
            Listed::Grids(grids) => grids[rank].clone(),
        })
    }
}
