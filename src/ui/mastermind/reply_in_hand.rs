//! The reply that the player is typing: a digit for the blacks, then one for the whites.

use ratatui::text::{Line, Span};

use super::pegs::PegStyle;
use crate::engine::mastermind::{ClueError, Feedback, Rules};

pub struct ReplyInHand {
    rules: Rules,
    pub digits: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum TypingError {
    #[error("type two digits: pegs in the right place, then in a wrong place")]
    Incomplete,
    #[error(transparent)]
    Impossible(#[from] ClueError),
}

impl ReplyInHand {
    pub fn new(rules: Rules) -> Self {
        Self { rules, digits: Vec::new() }
    }

    /// A third digit starts the reply again.
    pub fn type_digit(&mut self, digit: u8) -> Result<(), ClueError> {
        if usize::from(digit) > self.rules.pegs() {
            return Err(ClueError::TooManyPegs(self.rules.pegs()));
        }
        if self.digits.len() == 2 {
            self.digits.clear();
        }
        self.digits.push(digit);
        Ok(())
    }

    /// Counts the blacks (0) or the whites (1) up by one, and round to none.
    pub fn count_up(&mut self, field: usize) {
        self.digits.resize(2, 0);
        self.digits[field] = (self.digits[field] + 1) % (self.rules.pegs() as u8 + 1);
    }

    pub fn fill(&mut self, reply: Feedback) {
        self.digits = vec![reply.black, reply.white];
    }

    /// The reply, once it is whole. A win needs no second digit.
    pub fn whole(&self) -> Option<Feedback> {
        match self.digits[..] {
            [black, white] => Some(Feedback { black, white }),
            [black] if usize::from(black) == self.rules.pegs() => Some(Feedback { black, white: 0 }),
            _ => None,
        }
    }

    /// A whole reply leaves the hand even if no game could give it, so that typing starts again.
    pub fn take(&mut self) -> Result<Feedback, TypingError> {
        let reply = self.whole().ok_or(TypingError::Incomplete)?;
        self.digits.clear();
        self.rules.check_reply(reply)?;
        Ok(reply)
    }

    /// `black 1 white _`, with the next digit's place in focus.
    pub fn prompt(&self, look: PegStyle) -> Line<'static> {
        let names = if self.rules.is_bulls() { ["bulls ", " cows "] } else { ["black ", " white "] };
        let field = |(index, name): (usize, &'static str)| {
            let style = if index == self.digits.len() { look.theme.focus() } else { look.theme.accent() };
            [Span::raw(name), Span::styled(self.digits.get(index).map_or("_".into(), u8::to_string), style)]
        };
        names.into_iter().enumerate().flat_map(field).collect()
    }
}
