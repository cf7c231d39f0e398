//! Keys, pastes and clicks that wait for a busy screen.

use std::collections::VecDeque;
use std::time::Instant;

use super::keys::Key;
use super::mouse::Mouse;
use crate::engine::Limits;

pub enum Input {
    Key(Key),
    Paste(String),
    Mouse(Mouse),
}

#[derive(Default)]
pub struct TypedAhead {
    /// Each with the time when it came.
    inputs: VecDeque<(Input, Instant)>,
    paste_bytes: usize,
    has_overflowed: bool,
}

impl TypedAhead {
    /// Past a limit the input is dropped. So is all that follows until the queue is empty, as it would be out of step.
    pub fn push(&mut self, input: Input, now: Instant, limits: &Limits) {
        let paste_bytes = self.paste_bytes + input.paste_bytes();
        let is_full = self.inputs.len() >= limits.typed_ahead_keys || paste_bytes > limits.paste_bytes;
        self.has_overflowed |= is_full && !self.inputs.is_empty();
        if !self.has_overflowed {
            self.paste_bytes = paste_bytes;
            self.inputs.push_back((input, now));
        }
    }

    /// Puts keys before all that waits.
    pub fn push_front(&mut self, keys: Vec<Key>, now: Instant) {
        for key in keys.into_iter().rev() {
            self.inputs.push_front((Input::Key(key), now));
        }
    }

    pub fn pop(&mut self) -> Option<Input> {
        let (input, _) = self.inputs.pop_front()?;
        self.paste_bytes -= input.paste_bytes();
        Some(input)
    }

    pub fn waiting(&self) -> usize {
        self.inputs.len()
    }

    /// When the oldest input came, if any waits.
    pub fn waiting_since(&self) -> Option<Instant> {
        self.inputs.front().map(|&(_, since)| since)
    }

    /// When the newest input came, if any waits.
    pub fn last_came(&self) -> Option<Instant> {
        self.inputs.back().map(|&(_, came)| came)
    }

    /// Whether input is being dropped. It stays true for one call after the queue has emptied.
    pub fn poll_overflow(&mut self) -> bool {
        let has_overflowed = self.has_overflowed;
        self.has_overflowed &= !self.inputs.is_empty();
        has_overflowed
    }
}

impl Input {
    fn paste_bytes(&self) -> usize {
        if let Self::Paste(text) = self { text.len() } else { 0 }
    }
}
