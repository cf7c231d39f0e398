//! Cuts the terminal's bytes into keys, pastes and answers, however the network split them.

use std::time::{Duration, Instant};

use super::framing::{ESC, length_of_first};
use super::sequence::{self, PASTE_START};
use crate::engine::text;
use crate::ui::Event;
use crate::ui::keys::Key;

const PASTE_END: &[u8] = b"\x1b[201~";

/// How long a lone ESC waits to turn out to be the start of another key, before anything is known of the link.
pub const ESC_WAIT: Duration = Duration::from_millis(75);
const REMOTE_ESC_WAIT: Duration = Duration::from_millis(250);
/// However slow the link, a letter this long after ESC was typed after `Esc`, and not with Alt.
const LONGEST_ALT_PAUSE: Duration = Duration::from_millis(150);
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
pub const PASTE_WAIT: Duration = Duration::from_secs(3);

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    StatusReport,
    /// Counted from 1.
    CursorColumn(u16),
}

/// What one read of the terminal gave.
pub struct Chunk {
    pub bytes: Vec<u8>,
    /// How long the read waited. Unlike the time between two chunks, it does not grow when we are busy.
    pub pause: Duration,
}

pub struct Decoder {
    most_paste_bytes: usize,
    /// The start of a key or a sequence that is still arriving.
    held: Vec<u8>,
    /// The text so far of a paste under way.
    paste: Option<Vec<u8>>,
    last_bytes: Option<Instant>,
    follows_return: bool,
    /// The last byte was an ESC that was taken for `Esc`, as nothing followed it in time.
    follows_lone_esc: bool,
    least_esc_wait: Duration,
    round_trip: Duration,
}

impl Decoder {
    pub fn new(most_paste_bytes: usize, is_remote: bool) -> Self {
        Self {
            most_paste_bytes,
            held: Vec::new(),
            paste: None,
            last_bytes: None,
            follows_return: false,
            follows_lone_esc: false,
            least_esc_wait: if is_remote { REMOTE_ESC_WAIT } else { ESC_WAIT },
            round_trip: Duration::ZERO,
        }
    }

    pub fn set_round_trip(&mut self, round_trip: Duration) {
        self.round_trip = round_trip;
    }

    pub fn feed(&mut self, Chunk { bytes, pause }: &Chunk, now: Instant) -> Vec<Input> {
        self.last_bytes = Some(now);
        let (mut inputs, mut bytes) = (Vec::new(), bytes.as_slice());
        if std::mem::take(&mut self.follows_lone_esc) {
            bytes = self.without_late_end(bytes, *pause, &mut inputs);
        }
        let is_typed_after = *pause > self.esc_wait().min(LONGEST_ALT_PAUSE) && !matches!(bytes, [b'[' | b'O', ..]);
        if is_typed_after && self.holds_only_esc() {
            inputs.extend(self.give_up());
        }
        let mut held = std::mem::take(&mut self.held);
        held.extend(bytes);
        let mut rest = held.as_slice();
        while let Some(used) = self.step(rest, &mut inputs) {
            rest = &rest[used..];
        }
        self.held = rest.to_vec();
        inputs
    }

    /// When to call [`Decoder::expire`].
    pub fn deadline(&self) -> Option<Instant> {
        let wait = match self.held[..] {
            _ if self.paste.is_some() => PASTE_WAIT,
            [] => return None,
            // The last two are far more often keys with Alt than the start of a string.
            [ESC] | [ESC, ESC | b']' | b'P'] => self.esc_wait(),
            _ => SEQUENCE_WAIT,
        };
        Some(self.last_bytes? + wait)
    }

    /// Gives up on the rest of what has begun, if it is overdue.
    pub fn expire(&mut self, now: Instant) -> Vec<Input> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        self.follows_lone_esc = self.holds_only_esc();
        self.give_up()
    }

    /// A packet that was lost comes again after a round trip and a little more.
    fn esc_wait(&self) -> Duration {
        self.least_esc_wait.max(self.round_trip * 3 / 2).min(SEQUENCE_WAIT)
    }

    fn holds_only_esc(&self) -> bool {
        self.paste.is_none() && matches!(self.held[..], [ESC] | [ESC, ESC])
    }

    fn give_up(&mut self) -> Vec<Input> {
        let (is_esc, held) = (self.holds_only_esc(), std::mem::take(&mut self.held));
        match self.paste.take() {
            Some(pasted) => vec![self.pasted_text(&[pasted, held].concat())],
            None if is_esc => held.iter().map(|_| Input::Event(Event::Key(Key::Esc))).collect(),
            None => Vec::new(),
        }
    }

    /// Nobody types `[A` in one stroke: it ends a sequence whose ESC we gave up on. So it must not act as letters, and
    /// this link needs a longer wait.
    fn without_late_end<'a>(&mut self, bytes: &'a [u8], pause: Duration, inputs: &mut Vec<Input>) -> &'a [u8] {
        let joined = [&[ESC], bytes].concat();
        let whole = length_of_first(&joined).map(|length| &joined[..length]).filter(|whole| match whole {
            [ESC, b'[', .., b'A'..=b'Z' | b'a'..=b'z' | b'~'] => true,
            [ESC, b'[' | b'O', _, ..] => sequence::meaning(whole).is_some(),
            _ => false,
        });
        let Some(whole) = whole else { return bytes };
        self.least_esc_wait = self.least_esc_wait.max(pause * 3 / 2);
        if sequence::is_report(whole) {
            self.step(whole, inputs);
        }
        &bytes[whole.len() - 1..]
    }

    /// Decodes one thing from the start of `bytes` and says how long it was, unless more bytes are needed.
    fn step(&mut self, bytes: &[u8], inputs: &mut Vec<Input>) -> Option<usize> {
        if self.paste.is_some() {
            return self.step_in_paste(bytes, inputs);
        }
        let whole = &bytes[..length_of_first(bytes)?];
        let follows_return = std::mem::replace(&mut self.follows_return, whole == b"\r");
        match whole {
            b"\n" | b"\0" if follows_return => {}
            PASTE_START => self.paste = Some(Vec::new()),
            _ => inputs.extend(sequence::meaning(whole)),
        }
        Some(whole.len())
    }

    fn step_in_paste(&mut self, bytes: &[u8], inputs: &mut Vec<Input>) -> Option<usize> {
        if bytes.starts_with(PASTE_END) {
            let pasted = self.paste.take()?;
            inputs.push(self.pasted_text(&pasted));
            return Some(PASTE_END.len());
        }
        if PASTE_END.starts_with(bytes) {
            return None;
        }
        let length = memchr::memchr(ESC, &bytes[1..]).map_or(bytes.len(), |found| found + 1);
        if let Some(pasted) = self.paste.as_mut().filter(|pasted| pasted.len() <= self.most_paste_bytes) {
            pasted.extend(&bytes[..length]);
        }
        Some(length)
    }

    fn pasted_text(&self, bytes: &[u8]) -> Input {
        Input::Event(if bytes.len() > self.most_paste_bytes {
            Event::Warning(format!("That paste is over {} MiB, which is the limit.", self.most_paste_bytes >> 20))
        } else {
            Event::Paste(text::decode(bytes).into_owned())
        })
    }
}
