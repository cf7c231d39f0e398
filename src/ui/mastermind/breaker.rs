//! The computer as the one who guesses. It thinks in the background, one move ahead of the board.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use super::Refusal;
use crate::engine::mastermind::inquiry::Inquiry;
use crate::engine::mastermind::{Clue, Feedback, Move, Solver};
use crate::profile::mastermind::{Play, Session, Setup};
use crate::ui::Context;
use crate::ui::pending::Pending;

const AUTOPLAY_PAUSE: Duration = Duration::from_millis(1100);

/// Some clues, and the move that follows them.
type Thought = (Vec<Clue>, Move);

#[derive(Default)]
pub struct Breaker {
    /// By the clues before them, so that mending a reply needs no forgetting.
    moves: HashMap<Vec<Clue>, Move>,
    job: Option<Pending<Option<Thought>>>,
    /// The played row that is being explained or mended.
    pub selected: Option<usize>,
    /// The digits of the reply in hand.
    pub typed: Vec<u8>,
    /// Steps and replies that were entered before their guess was ready.
    steps_due: usize,
    replies_due: VecDeque<Feedback>,
    /// While it plays by itself, the time of its next guess.
    pub autoplay: Option<Instant>,
}

impl Breaker {
    pub fn move_after(&self, clues: &[Clue]) -> Option<&Move> {
        self.moves.get(clues)
    }

    /// The played row to explain: the chosen one, or else the last.
    pub fn explained(&self, clues: &[Clue]) -> Option<usize> {
        self.selected.or(clues.len().checked_sub(1))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.autoplay.filter(|_| self.job.is_none())
    }

    pub fn step(&mut self) {
        self.steps_due += 1;
    }

    /// Takes the solver's answer, and plays one move if one is due and ready. Says whether it did.
    pub fn advance(&mut self, session: &mut Session, cx: &Context) -> bool {
        self.moves.extend(Pending::settle(&mut self.job).flatten());
        let next = self.move_after(session.clues()).filter(|_| cx.is_shown && !session.is_over());
        let Some(guess) = next.map(Move::guess) else { return false };
        if let Play::Inquiry(inquiry) = &mut session.play {
            let played = self.replies_due.pop_front().is_some_and(|reply| inquiry.reply(guess, reply).is_ok());
            if played {
                self.point_at_trouble(inquiry);
            }
            return played;
        }
        if self.steps_due == 0 && self.autoplay.is_none_or(|due| cx.clock.now < due) {
            return false;
        }
        let played = session.enter(guess).is_ok();
        (self.steps_due, self.selected) = (self.steps_due.saturating_sub(1), None);
        self.autoplay = self.autoplay.filter(|_| !session.is_over()).map(|_| cx.clock.now + AUTOPLAY_PAUSE);
        played
    }

    /// Starts on the move that the panel or the next row needs, if that is not known yet.
    pub fn think(&mut self, session: &Session, cx: &mut Context) {
        let clues = session.clues();
        let next = (!session.is_over()).then_some(clues);
        let wanted = match &session.play {
            Play::Game(_) => [self.explained(clues).map(|row| &clues[..row]), next],
            Play::Inquiry(inquiry) if inquiry.suspects().is_none() => [None, next],
            _ => return,
        };
        let unknown = wanted.into_iter().flatten().find(|clues| self.move_after(clues).is_none());
        if let Some(clues) = unknown.filter(|_| self.job.is_none()).map(<[Clue]>::to_vec) {
            let Setup { rules, strategy, .. } = session.setup;
            self.job = Some(cx.spawn(move |control| {
                let next = Solver::new(rules, strategy).and_then(|solver| solver.next(&clues, control)).ok()?;
                Some((clues, next))
            }));
        }
    }

    /// Moves the selection among the played rows. Past the last comes the next guess or the result, if there is one.
    pub fn steer(&mut self, down: isize, session: &Session) {
        let played = session.clues().len();
        let end = match &session.play {
            Play::Inquiry(inquiry) if inquiry.suspects().is_none() => played,
            _ if session.is_over() => played,
            _ => played.saturating_sub(1),
        };
        let row = self.selected.unwrap_or(end).saturating_add_signed(down).min(end);
        self.selected = (row < played).then_some(row);
        self.typed.clear();
    }

    /// A third digit starts the reply again.
    pub fn type_digit(&mut self, digit: u8, pegs: usize) -> Result<(), Refusal> {
        if usize::from(digit) > pegs {
            return Err(format!("a reply has at most {pegs} pegs").into());
        }
        if self.typed.len() == 2 {
            self.typed.clear();
        }
        self.typed.push(digit);
        Ok(())
    }

    /// The reply in hand, once it is whole. A win needs no second digit.
    pub fn reply(&self, pegs: usize) -> Option<Feedback> {
        match self.typed[..] {
            [black, white] => Some(Feedback { black, white }),
            [black] if usize::from(black) == pegs => Some(Feedback { black, white: 0 }),
            _ => None,
        }
    }

    /// Gives the reply in hand to the selected row or the next guess. Says whether a row was mended.
    pub fn enter_reply(&mut self, inquiry: &mut Inquiry) -> Result<bool, Refusal> {
        let rules = inquiry.rules();
        let reply =
            self.reply(rules.pegs()).ok_or("type two digits: pegs in the right place, then in a wrong place")?;
        self.typed.clear();
        rules.check_reply(reply)?;
        let Some(row) = self.selected else {
            self.replies_due.push_back(reply);
            return Ok(false);
        };
        inquiry.mend(row, reply)?;
        self.replies_due.clear();
        self.point_at_trouble(inquiry);
        Ok(true)
    }

    /// Selects the latest row that could be wrong, if any is.
    pub fn point_at_trouble(&mut self, inquiry: &Inquiry) {
        self.selected = inquiry.suspects().map(|rows| rows.last().copied().unwrap_or(inquiry.clues().len() - 1));
        if self.selected.is_some() {
            self.replies_due.clear();
        }
    }
}
