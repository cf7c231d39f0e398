//! Asking for tips, and stepping through a puzzle's solution.

use crate::engine::mastermind::session::{Command, Event, Refusal, SearchError, SearchResult};
use crate::engine::mastermind::tip::{self, Tip};
use crate::engine::mastermind::{Notes, Session, SolverError};
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::pending::Pending;

#[derive(Default)]
pub struct Tips {
    search: Pending<Result<SearchResult, SearchError>>,
    /// The key was pressed again before the tip had come.
    is_climb_due: bool,
}

impl Tips {
    pub fn is_searching(&self) -> bool {
        self.search.is_waiting()
    }

    pub fn is_busy(&self) -> bool {
        self.is_climb_due
    }

    /// Goes one rung further, or on to the next tip.
    pub fn climb(&mut self, game: &mut CurrentGame<Session>, cx: &mut Context) -> Result<Vec<Event>, Refusal> {
        self.is_climb_due = self.is_searching();
        match game.apply(Command::ClimbTip, cx) {
            Err(Refusal::NoMoreRungs) if self.is_climb_due => Ok(Vec::new()),
            Err(Refusal::NoMoreRungs) => {
                let search = game.session().tip_search();
                self.search = cx.spawn(|control| search.run(control));
                Ok(Vec::new())
            }
            climbed => climbed,
        }
    }

    pub fn refresh(&mut self, game: &mut CurrentGame<Session>, cx: &mut Context) -> Result<Vec<Event>, SearchError> {
        let Some(found) = self.search.take() else { return Ok(Vec::new()) };
        let is_climb_due = std::mem::take(&mut self.is_climb_due);
        let mut events = game.apply(Command::Take(found?), cx).unwrap_or_default();
        if is_climb_due {
            events.extend(self.climb(game, cx).unwrap_or_default());
        }
        Ok(events)
    }
}

/// The solution of a finished puzzle, a step at a time.
pub struct Walkthrough {
    job: Pending<Result<Vec<(Tip, Notes)>, SolverError>>,
    steps: Vec<(Tip, Notes)>,
    at: usize,
}

impl Walkthrough {
    pub fn new(session: &Session, cx: &mut Context) -> Self {
        let (rules, clues) = (session.setup().rules, session.clues().to_vec());
        Self { job: cx.spawn(move |control| tip::solution(rules, &clues, control)), steps: Vec::new(), at: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_waiting()
    }

    pub fn refresh(&mut self) -> Result<(), SolverError> {
        if let Some(steps) = self.job.take() {
            self.steps = steps?;
        }
        Ok(())
    }

    pub fn step(&self) -> Option<&(Tip, Notes)> {
        self.steps.get(self.at)
    }

    pub fn title(&self) -> String {
        if self.steps.is_empty() { "Solution".into() } else { format!("Step {} of {}", self.at + 1, self.steps.len()) }
    }

    pub fn go(&mut self, by: isize) -> Result<(), &'static str> {
        let next = self.at.checked_add_signed(by).ok_or("this is the first step")?;
        self.at = Some(next).filter(|&next| next < self.steps.len()).ok_or("that was the last step")?;
        Ok(())
    }
}
