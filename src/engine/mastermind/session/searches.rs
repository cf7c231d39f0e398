//! The work that a session needs but that can be long. A front end runs it apart, and hands the session its result.

use super::{Phase, PuzzleGame, Rounds, Session};
use crate::engine::Control;
use crate::engine::mastermind::lesson::LessonGame;
use crate::engine::mastermind::puzzle::{self, PuzzleError};
use crate::engine::mastermind::tip::{self, Tip};
use crate::engine::mastermind::{Clue, Mode, Move, Notes, Setup, Solver, SolverError, Strategy};
use crate::engine::tip::Rung;

pub struct Search {
    setup: Setup,
    goal: Goal,
}

enum Goal {
    Move(Vec<Clue>),
    Tip(Vec<Clue>, Notes),
    LessonTip(Box<LessonGame>, Notes),
    Puzzle { seed: u64 },
}

/// The result of a [`Search`], with what it was asked about.
pub struct SearchResult(pub(super) Finding);

pub(super) enum Finding {
    Move(Vec<Clue>, Move),
    Tip(Vec<Clue>, Notes, Tip),
    LessonTip(Box<LessonGame>, Notes, Tip),
    Puzzle { seed: u64, clues: Vec<Clue> },
}

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Solver(#[from] SolverError),
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Search {
    pub fn run(self, control: &Control) -> Result<SearchResult, SearchError> {
        let Setup { mode, rules, strategy, grade, .. } = self.setup;
        Ok(SearchResult(match self.goal {
            Goal::Move(clues) => {
                let chosen = Solver::new(rules, strategy)?.next(&clues, control)?;
                Finding::Move(clues, chosen)
            }
            Goal::Tip(clues, notes) => {
                // The devious codemaker always gives the worst case.
                let strategy = if mode == Mode::Devious { Strategy::Knuth } else { Strategy::ExpectedSize };
                let tip = tip::find(rules, &clues, &notes, strategy, control)?;
                Finding::Tip(clues, notes, tip)
            }
            Goal::LessonTip(game, notes) => {
                let tip = game.tip(&notes, control)?;
                Finding::LessonTip(game, notes, tip)
            }
            Goal::Puzzle { seed } => Finding::Puzzle { seed, clues: puzzle::deal(rules, grade, seed, control)?.clues },
        }))
    }
}

impl Session {
    /// The search for [`Self::computer_move`], if the computer has a guess in that row and it is not known yet.
    pub fn move_search(&self, row: usize) -> Option<Search> {
        let is_next = matches!(self.phase(), Phase::Watching | Phase::Replying) && row == self.clues().len();
        let is_played = self.setup.mode == Mode::Computer && row < self.clues().len();
        let is_needed = (is_next || is_played) && self.suspects().is_none() && self.computer_move(row).is_none();
        is_needed.then(|| self.search(Goal::Move(self.clues()[..row].to_vec())))
    }

    pub fn tip_search(&self) -> Search {
        self.search(match &self.rounds {
            Rounds::Lesson(game) => Goal::LessonTip(game.clone(), self.notes.clone()),
            _ => Goal::Tip(self.clues().to_vec(), self.notes.clone()),
        })
    }

    /// The search for the puzzle, while it is still to be dealt.
    pub fn puzzle_search(&self) -> Option<Search> {
        self.puzzle_seed.filter(|_| self.phase() == Phase::Dealing).map(|seed| self.search(Goal::Puzzle { seed }))
    }

    fn search(&self, goal: Goal) -> Search {
        Search { setup: self.setup, goal }
    }

    /// Takes a result, unless the game has moved on from what it is about. Says whether a tip is now on show.
    pub(super) fn take(&mut self, SearchResult(finding): SearchResult) -> bool {
        match finding {
            Finding::Move(clues, chosen) => {
                // Moves for rows that have since been mended are dropped, or endless mending would pile them up.
                let played = self.clues().to_vec();
                self.computer_moves.retain(|before, _| played.starts_with(before));
                self.computer_moves.insert(clues, chosen);
            }
            Finding::Tip(clues, notes, tip)
                if self.phase() == Phase::Guessing && (self.clues(), &self.notes) == (&clues, &notes) =>
            {
                self.tip = Some((tip, Rung::Where));
                return true;
            }
            Finding::LessonTip(game, notes, tip)
                if self.phase() != Phase::Over && (self.lesson_game(), &self.notes) == (Some(&game), &notes) =>
            {
                self.tip = Some((tip, Rung::Where));
                return true;
            }
            Finding::Puzzle { seed, clues } if self.phase() == Phase::Dealing && self.puzzle_seed == Some(seed) => {
                if let Some(game) = PuzzleGame::new(self.setup.rules, clues) {
                    self.rounds = Rounds::Puzzle(game);
                }
            }
            Finding::Tip(..) | Finding::LessonTip(..) | Finding::Puzzle { .. } => {}
        }
        false
    }
}
