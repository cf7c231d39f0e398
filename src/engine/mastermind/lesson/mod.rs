//! A lesson in play: what the player has got right so far, and the verdict on the last try.

#[cfg(test)]
pub mod course_tests;
mod credit;
mod exercise;
mod tips;
mod verdict;

use std::error::Error;

pub use self::exercise::Goal;
pub use self::verdict::Verdict;

use self::exercise::Exercise;
use super::{Clue, ClueError, Code, CodeError, Feedback, Rules, Split, coach};
use crate::engine::course::Lesson;
use crate::engine::playable::Outcome;

/// With no more codes than this, each of them is named.
pub const FEW_CODES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonGame {
    lesson: &'static Lesson,
    exercise: Exercise,
    /// The given rows, and then those of the player's that got a reply.
    clues: Vec<Clue>,
    /// The player's right answers that get no reply.
    answers: Vec<Code>,
    /// The codes that fit `clues`.
    fitting: Vec<Code>,
    wrong_tries: u32,
    verdict: Option<Verdict>,
}

/// Why something was not taken as a try. It costs nothing.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TryError {
    #[error("the lesson does not ask for that now")]
    NotAsked,
    #[error("you have found {0} already: look for another")]
    FoundBefore(Code),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error(transparent)]
    Reply(#[from] ClueError),
}

impl LessonGame {
    pub fn new(lesson: &'static Lesson) -> Self {
        let exercise: Exercise = lesson.exercise();
        let (clues, fitting) = (exercise.rows.clone(), exercise.rules.fitting(&exercise.rows));
        Self { lesson, exercise, clues, answers: Vec::new(), fitting, wrong_tries: 0, verdict: None }
    }

    /// Plays one of [`Self::moves`] again.
    pub(super) fn replay_move(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let is_right = match self.guess_to_score() {
            Some(guess) => {
                let clue = self.rules().clue(text)?;
                clue.guess == guess && self.reply(clue.feedback)?
            }
            None => self.enter(self.rules().code(text)?)?,
        };
        self.verdict = None;
        if is_right { Ok(()) } else { Err("it is not a right answer".into()) }
    }

    pub(super) fn with_wrong_tries(self, wrong_tries: u32) -> Self {
        Self { wrong_tries, ..self }
    }

    pub fn lesson(&self) -> &'static Lesson {
        self.lesson
    }

    pub fn rules(&self) -> Rules {
        self.exercise.rules
    }

    pub fn goal(&self) -> &Goal {
        &self.exercise.goal
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn answers(&self) -> &[Code] {
        &self.answers
    }

    pub fn fitting(&self) -> &[Code] {
        &self.fitting
    }

    pub fn wrong_tries(&self) -> u32 {
        self.wrong_tries
    }

    pub fn has_tries(&self) -> bool {
        self.filled_rows() > 0 || self.wrong_tries > 0
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The rows of the board, given or still to be filled.
    pub fn row_count(&self) -> usize {
        self.exercise.rows.len() + self.goal().rows_to_fill()
    }

    /// The code that is in view, or that the player has found.
    pub fn secret(&self) -> Option<Code> {
        let found = match (self.goal(), self.outcome()) {
            (Goal::Solve | Goal::Win { .. }, Some(_)) => self.fitting.first().copied(),
            _ => None,
        };
        self.goal().code_in_view().or(found)
    }

    /// The guess that waits for the player's reply.
    pub fn guess_to_score(&self) -> Option<Code> {
        if let Goal::Score { guesses, .. } = self.goal() { guesses.get(self.filled_rows()).copied() } else { None }
    }

    /// How a guess would divide the codes that fit.
    pub fn split(&self, guess: Code) -> Split {
        Split::new(guess, &self.fitting)
    }

    /// The codes that fit, and would give this reply to this guess.
    pub fn codes_giving(&self, clue: Clue) -> Vec<Code> {
        self.fitting.iter().copied().filter(|&code| clue.allows(code)).collect()
    }

    /// Wrong tries count as moves. Only a game against the devious codemaker can be lost.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_full = self.filled_rows() == self.goal().rows_to_fill();
        let won = Outcome::Won(self.filled_rows().saturating_add(self.wrong_tries as usize));
        match self.goal() {
            Goal::Win { .. } if self.played().last().is_some_and(|clue| clue.wins()) => Some(won),
            Goal::Win { .. } => is_full.then_some(Outcome::Lost),
            _ => is_full.then_some(won),
        }
    }

    /// The tries that stayed on the board: codes, or whole rows where the player gave the replies.
    pub fn moves(&self) -> Vec<String> {
        let is_scored = matches!(self.goal(), Goal::Score { .. });
        let played = self.played().iter().map(|clue| if is_scored { clue.to_string() } else { clue.guess.to_string() });
        played.chain(self.answers.iter().map(Code::to_string)).collect()
    }

    /// Judges a code, and says whether it stays on the board.
    pub(super) fn enter(&mut self, entered: Code) -> Result<bool, TryError> {
        let (rules, guess) = (self.rules(), self.rules().admit(entered)?);
        let verdict = match *self.goal() {
            _ if self.outcome().is_some() => return Err(TryError::NotAsked),
            _ if self.answers.contains(&guess) => return Err(TryError::FoundBefore(guess)),
            Goal::Score { .. } => return Err(TryError::NotAsked),
            Goal::Earn { code, ref replies } => Verdict::on_earning(rules, code, guess, replies[self.filled_rows()]),
            Goal::Fit { .. } | Goal::Solve => Verdict::on_fit(rules, guess, coach::objection(&self.clues, guess)),
            Goal::Split { most } => Verdict::on_split(self, guess, most),
            Goal::Win { .. } => {
                self.add_row(Clue { guess, feedback: self.split(guess).worst_reply() });
                self.verdict = (self.outcome() == Some(Outcome::Lost)).then(|| Verdict::on_loss(self));
                return Ok(true);
            }
        };
        match self.goal().code_in_view() {
            _ if !verdict.is_right => {}
            Some(code) => self.add_row(Clue { guess, feedback: code.score(guess) }),
            None => self.answers.push(guess),
        }
        Ok(self.record(verdict))
    }

    /// Judges a reply to [`Self::guess_to_score`], and says whether it is right.
    pub(super) fn reply(&mut self, feedback: Feedback) -> Result<bool, TryError> {
        let (code, guess) = self.goal().code_in_view().zip(self.guess_to_score()).ok_or(TryError::NotAsked)?;
        let clue = self.rules().clue_of(guess, feedback)?;
        if clue.allows(code) {
            self.add_row(clue);
        }
        Ok(self.record(Verdict::on_reply(self.rules(), code, clue)))
    }

    fn record(&mut self, verdict: Verdict) -> bool {
        self.wrong_tries = self.wrong_tries.saturating_add((!verdict.is_right).into());
        self.verdict.insert(verdict).is_right
    }

    fn add_row(&mut self, clue: Clue) {
        self.clues.push(clue);
        self.fitting.retain(|&code| clue.allows(code));
    }

    fn played(&self) -> &[Clue] {
        &self.clues[self.exercise.rows.len()..]
    }

    fn filled_rows(&self) -> usize {
        self.played().len() + self.answers.len()
    }
}
