//! Cuts the terminal's bytes into keys, pastes and answers, however the network split them.

use std::time::{Duration, Instant};

use terminput::{KeyCode, KeyEvent, KeyModifiers};

use crate::engine::text;
use crate::ui::Event;
use crate::ui::keys::{Direction, Key};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const STATUS_REPORT: &[u8] = b"\x1b[0n";
const BACKGROUND_REPORT: &[u8] = b"\x1b]11;";

/// How long a lone ESC waits to turn out to be the start of another key.
const ESC_WAIT: Duration = Duration::from_millis(75);
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
const PASTE_WAIT: Duration = Duration::from_secs(3);
const LONGEST_SEQUENCE: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Event(Event),
    StatusReport,
}

pub struct Decoder {
    most_paste_bytes: usize,
    /// The start of a key or a sequence that is still arriving.
    held: Vec<u8>,
    /// The text so far of a paste under way.
    paste: Option<Vec<u8>>,
    last_bytes: Option<Instant>,
    follows_return: bool,
}

impl Decoder {
    pub fn new(most_paste_bytes: usize) -> Self {
        Self { most_paste_bytes, held: Vec::new(), paste: None, last_bytes: None, follows_return: false }
    }

    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        self.last_bytes = Some(now);
        let mut held = std::mem::take(&mut self.held);
        held.extend(bytes);
        let (mut inputs, mut rest) = (Vec::new(), held.as_slice());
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
            [ESC] => ESC_WAIT,
            _ => SEQUENCE_WAIT,
        };
        Some(self.last_bytes? + wait)
    }

    /// Gives up on the rest of what has begun, if it is overdue.
    pub fn expire(&mut self, now: Instant) -> Vec<Input> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        let held = std::mem::take(&mut self.held);
        let key = |key| Input::Event(Event::Key(key));
        match (self.paste.take(), held.as_slice()) {
            (Some(pasted), _) => vec![self.pasted_text(&[&pasted, held.as_slice()].concat())],
            (None, [ESC]) => vec![key(Key::Esc)],
            (None, [ESC, typed]) => vec![key(Key::Esc), key(Key::Char(char::from(*typed)))],
            _ => Vec::new(),
        }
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
            STATUS_REPORT => inputs.push(Input::StatusReport),
            _ if whole.starts_with(BACKGROUND_REPORT) => inputs.extend(background(whole).map(Input::Event)),
            _ => inputs.extend(key(whole).map(Event::Key).map(Input::Event)),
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

/// The length of the first key or sequence. No key of ours uses Alt, so ESC before anything else is `Esc`.
fn length_of_first(bytes: &[u8]) -> Option<usize> {
    // Where the first byte that `is_inside` rejects is, or where a sequence has grown too long to be one.
    let end_from = |start: usize, is_inside: fn(u8) -> bool| {
        (start..bytes.len()).find(|&index| !is_inside(bytes[index]) || index >= LONGEST_SEQUENCE)
    };
    match bytes {
        [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
        // Function keys on the Linux console.
        [ESC, b'[', b'[', ..] => Some(4),
        [ESC, b'[', ..] => {
            end_from(2, |byte| (b' '..b'@').contains(&byte)).map(|end| end + usize::from(bytes[end].is_ascii_graphic()))
        }
        [ESC, b'O', b'A'..=b'Z', ..] => Some(3),
        _ if BACKGROUND_REPORT.starts_with(bytes) => None,
        _ if bytes.starts_with(BACKGROUND_REPORT) => {
            let end = end_from(BACKGROUND_REPORT.len(), |byte| byte.is_ascii_graphic())?;
            Some(end + if bytes[end] == ESC { 2 } else { 1 }).filter(|&length| length <= bytes.len())
        }
        _ => {
            let start = &bytes[..bytes.len().min(4)];
            match start.utf8_chunks().next()?.valid().chars().next() {
                Some(character) => Some(character.len_utf8()),
                None => str::from_utf8(start).err()?.error_len(),
            }
        }
    }
}

fn key(sequence: &[u8]) -> Option<Key> {
    // We never ask for mouse reports, and the parser can overflow on a malformed one.
    if matches!(sequence, [ESC, b'[', .., b'M' | b'm']) {
        return None;
    }
    let KeyEvent { code, modifiers, .. } = terminput::Event::parse_from(sequence).ok()??.as_key()?;
    let (shift, control) = (modifiers.contains(KeyModifiers::SHIFT), modifiers.contains(KeyModifiers::CTRL));
    let arrow = if shift { Key::ShiftArrow } else { Key::Arrow };
    Some(match code {
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char(letter) if control => letter.is_ascii_lowercase().then_some(Key::Ctrl(letter))?,
        KeyCode::Char(character) => (!character.is_control()).then_some(Key::Char(character))?,
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::Tab if shift => Key::BackTab,
        KeyCode::Tab => Key::Tab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number) => Key::F(number),
        _ => return None,
    })
}

/// Reads `rgb:RRRR/GGGG/BBBB`. The first digit of each part is enough to tell light from dark.
fn background(report: &[u8]) -> Option<Event> {
    let parts = str::from_utf8(report).ok()?.split_once(':')?.1.split('/').take(3);
    let brightness: u32 = parts.map(|part| part.chars().next()?.to_digit(16)).sum::<Option<_>>()?;
    Some(Event::Background { is_light: brightness >= 3 * 8 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(keys: &[Key]) -> Vec<Input> {
        keys.iter().map(|&key| Input::Event(Event::Key(key))).collect()
    }

    #[test]
    fn input_reads_the_same_wherever_it_is_split() {
        let bytes =
            "a\x1b[A۱\x1b[200~x\r\x1by\x1b[201~\x1b[0n\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[1;2C\x1bOD".as_bytes();
        let mut expected = keys(&[Key::Char('a'), Key::Arrow(Direction::Up), Key::Char('۱')]);
        expected.extend([
            Input::Event(Event::Paste("x\r\x1by".into())),
            Input::StatusReport,
            Input::Event(Event::Background { is_light: true }),
        ]);
        expected.extend(keys(&[Key::ShiftArrow(Direction::Right), Key::Arrow(Direction::Left)]));
        for size in 1..=bytes.len() {
            let mut decoder = Decoder::new(16 << 20);
            let inputs: Vec<_> = bytes.chunks(size).flat_map(|piece| decoder.feed(piece, Instant::now())).collect();
            assert_eq!((&inputs, decoder.deadline()), (&expected, None), "in pieces of {size}");
        }
    }

    #[test]
    fn every_spelling_of_enter_and_backspace_is_one_key() {
        let expected = keys(&[Key::Enter, Key::Backspace, Key::Backspace, Key::Enter, Key::Enter]);
        assert_eq!(Decoder::new(16 << 20).feed(b"\r\n\x08\x7f\n\r", Instant::now()), expected);
    }

    #[test]
    fn esc_waits_briefly_and_swallows_nothing() {
        let (mut decoder, now) = (Decoder::new(16 << 20), Instant::now());
        assert_eq!(decoder.feed(b"\x1bq\x1b\x1b", now), keys(&[Key::Esc, Key::Char('q'), Key::Esc]));
        assert_eq!(decoder.expire(now), []);
        assert_eq!(decoder.expire(now + ESC_WAIT), keys(&[Key::Esc]));
    }

    #[test]
    fn noise_never_jams_the_keyboard() {
        let (mut decoder, mut dice, now) =
            (Decoder::new(16 << 20), crate::engine::dice::Dice::seeded(1), Instant::now());
        let alphabet = b"\x1b\x1b\x1b[[[]O0012;;:<~Mmu\x07\\\xe2\x82\xff";
        for _ in 0..20_000 {
            let noise: Vec<_> = (0..10).map(|_| alphabet[dice.below(alphabet.len())]).collect();
            decoder.feed(&noise, now);
            decoder.expire(now + PASTE_WAIT);
            assert_eq!(decoder.feed(b"q", now), keys(&[Key::Char('q')]), "after {noise:?}");
        }
    }
}
