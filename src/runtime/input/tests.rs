use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::decoder::{ESC_WAIT, PASTE_WAIT};
use super::{Chunk, Decoder, Input};
use crate::engine::dice::Dice;
use crate::ui::Event;
use crate::ui::keys::Direction::{Down, Left, Right, Up};
use crate::ui::keys::Key::{self, Arrow, Char, Esc, ShiftArrow};
use crate::ui::mouse::{Button, Mouse, MouseAction};

/// A decoder, with a clock and all that it has decoded.
struct Link {
    decoder: Decoder,
    now: Instant,
    inputs: Vec<Input>,
}

impl Link {
    fn new(is_remote: bool) -> Self {
        Self { decoder: Decoder::new(16 << 20, is_remote), now: Instant::now(), inputs: Vec::new() }
    }

    fn after(&mut self, milliseconds: u64, bytes: impl AsRef<[u8]>) -> &mut Self {
        let pause = Duration::from_millis(milliseconds);
        self.wait(pause);
        self.inputs.extend(self.decoder.feed(&Chunk { bytes: bytes.as_ref().to_vec(), pause }, self.now));
        self
    }

    fn wait(&mut self, pause: Duration) -> &mut Self {
        self.now += pause;
        self.inputs.extend(self.decoder.expire(self.now));
        self
    }

    fn take(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.inputs)
    }
}

fn decoded(bytes: impl AsRef<[u8]>) -> Vec<Input> {
    Link::new(false).after(0, bytes).wait(PASTE_WAIT).take()
}

fn keys(keys: &[Key]) -> Vec<Input> {
    keys.iter().map(|&key| Input::Event(Event::Key(key))).collect()
}

fn mouse(action: MouseAction, x: u16, y: u16) -> Input {
    Input::Event(Event::Mouse(Mouse { action, at: Position::new(x, y) }))
}

/// Each terminal's name for a key, with its bytes.
fn terminfo_keys() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    include_str!("terminfo_keys.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [terminal, name, string] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        let escapes = [("\\E", "\x1b"), ("^?", "\x7f"), ("^I", "\t"), ("^Z", "\x1a"), ("\\^", "^")];
        (terminal, name, escapes.iter().fold(string.to_owned(), |bytes, (from, to)| bytes.replace(from, to)))
    })
}

#[test]
fn each_key_of_terminfo_is_at_most_one_key_and_eats_no_other() {
    let mut count = 0;
    for (terminal, name, bytes) in terminfo_keys() {
        let whole = decoded(&bytes);
        let is_harmless = match whole[..] {
            [] => true,
            [Input::Event(Event::Key(key))] => key != Esc && !matches!(key, Char(letter) if letter.is_alphabetic()),
            _ => false,
        };
        assert!(is_harmless, "{terminal} {name}: {whole:?}");
        for split in 0..bytes.len() {
            let mut found = Link::new(true).after(0, &bytes[..split]).after(120, &bytes[split..]).after(0, "q").take();
            assert_eq!((found.pop(), &found), (keys(&[Char('q')]).pop(), &whole), "{terminal} {name} at {split}");
        }
        count += 1;
    }
    assert!(count > 500);
}

#[test]
fn the_keys_of_terminfo_that_we_use_are_known_on_every_terminal() {
    let named = [
        ("kcuu1", Arrow(Up)),
        ("kcud1", Arrow(Down)),
        ("kcub1", Arrow(Left)),
        ("kcuf1", Arrow(Right)),
        ("kLFT5", Arrow(Left)),
        ("kRIT5", Arrow(Right)),
        ("kUP", ShiftArrow(Up)),
        ("kDN", ShiftArrow(Down)),
        ("kLFT", ShiftArrow(Left)),
        ("kRIT", ShiftArrow(Right)),
        ("kbs", Key::Backspace),
        ("kcbt", Key::BackTab),
        ("kdch1", Key::Delete),
        ("kDC", Key::Delete),
        ("khome", Key::Home),
        ("kend", Key::End),
        ("kpp", Key::PageUp),
        ("knp", Key::PageDown),
        ("kent", Key::Enter),
        ("kp7", Char('7')),
        ("kpZRO", Char('0')),
        ("kpDOT", Char('.')),
    ];
    let named = named.map(|(name, key)| (name.to_owned(), key));
    for (wanted, key) in named.into_iter().chain((1..=12).map(|number| (format!("kf{number}"), Key::F(number)))) {
        let spellings = Vec::from_iter(terminfo_keys().filter(|(_, name, _)| *name == wanted));
        assert!(!spellings.is_empty(), "{wanted}");
        for (terminal, name, bytes) in spellings {
            assert_eq!(decoded(bytes), keys(&[key]), "{terminal} {name}");
        }
    }
}

#[test]
fn a_key_with_alt_is_one_key_used_or_ignored() {
    for character in (' '..='~').chain(['\r', '\x7f', 'й']) {
        assert_eq!(decoded(format!("\x1b{character}")), [], "{character:?}");
        assert_eq!(Link::new(false).after(0, format!("\x1b{character}")).after(300, ".").take(), keys(&[Char('.')]));
    }
    assert_eq!(decoded("\x1b\x1b[D\x1b\x1b[2~\x1b\x1bOA\x1b\x03"), keys(&[Arrow(Left), Arrow(Up), Key::Ctrl('c')]));
}

#[test]
fn answers_to_the_questions_of_other_programs_are_ignored() {
    assert_eq!(decoded("\x1b[?62;4c\x1bP>|xterm (379)\x1b\\\x1b]10;rgb:aa/bb/cc\x07\x1b[Iq"), keys(&[Char('q')]));
}

#[test]
fn input_reads_the_same_wherever_it_is_split() {
    let bytes = "a\x1b[A۱\x1b[200~x\r\x1by\x1b[201~\x1b[0n\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[2;4R\x1b[<0;3;4M\x1bOD";
    let mut expected = keys(&[Char('a'), Arrow(Up), Char('۱')]);
    expected.extend([
        Input::Event(Event::Paste("x\r\x1by".into())),
        Input::StatusReport,
        Input::Event(Event::Background { is_light: true }),
        Input::CursorColumn(4),
        mouse(MouseAction::Press(Button::Main), 2, 3),
    ]);
    expected.extend(keys(&[Arrow(Left)]));
    for size in 1..=bytes.len() {
        let mut link = Link::new(false);
        bytes.as_bytes().chunks(size).fold(&mut link, |link, piece| link.after(0, piece));
        assert_eq!((&link.take(), link.decoder.deadline()), (&expected, None), "in pieces of {size}");
    }
}

#[test]
fn every_spelling_of_enter_and_backspace_is_one_key() {
    assert_eq!(
        decoded("\r\n\x08\x7f\n\r"),
        keys(&[Key::Enter, Key::Backspace, Key::Backspace, Key::Enter, Key::Enter])
    );
}

#[test]
fn esc_waits_briefly_and_swallows_nothing() {
    let mut link = Link::new(false);
    assert_eq!(link.after(0, "\x1b").take(), []);
    assert_eq!(link.wait(ESC_WAIT).take(), keys(&[Esc]));
    assert_eq!(link.after(0, "[").after(0, "\x1b\x1b\x1b").wait(ESC_WAIT).take(), keys(&[Char('['), Esc, Esc, Esc]));
    assert_eq!(decoded("\x1b\x1b[0n"), [Input::Event(Event::Key(Esc)), Input::StatusReport]);
    let typed = Link::new(true).after(0, "\x1b").after(200, "q").after(0, "\x1b").after(200, "\x1b[A").take();
    assert_eq!(typed, keys(&[Esc, Char('q'), Esc, Arrow(Up)]));
}

#[test]
fn a_slow_round_trip_makes_esc_wait_longer() {
    let mut link = Link::new(false);
    link.decoder.set_round_trip(Duration::from_millis(300));
    assert_eq!(link.after(0, "\x1b").after(400, "[A").take(), keys(&[Arrow(Up)]));
}

#[test]
fn the_end_of_a_key_that_came_too_late_is_no_letters_and_teaches_patience() {
    let mut link = Link::new(false);
    assert_eq!(link.after(0, "\x1b").after(120, "[Aj").take(), keys(&[Esc, Char('j')]));
    assert_eq!(link.after(0, "\x1b").after(120, "[A").take(), keys(&[Arrow(Up)]));
}

#[test]
fn the_mouse_is_read_in_both_forms_and_motion_alone_is_nothing() {
    let (main, secondary) = (MouseAction::Press(Button::Main), MouseAction::Press(Button::Secondary));
    for (bytes, expected) in [
        (&b"\x1b[<0;300;2M"[..], Some(mouse(main, 299, 1))),
        (b"\x1b[<2;1;1M", Some(mouse(secondary, 0, 0))),
        (b"\x1b[<16;1;1M", Some(mouse(secondary, 0, 0))),
        (b"\x1b[<32;5;6M", Some(mouse(MouseAction::Drag, 4, 5))),
        (b"\x1b[<0;5;6m", Some(mouse(MouseAction::Release, 4, 5))),
        (b"\x1b[<65;5;6M", Some(mouse(MouseAction::Wheel(Down), 4, 5))),
        (b"\x1b[M q\xf0", Some(mouse(main, 80, 207))),
        (b"\x1b[M#!!", Some(mouse(MouseAction::Release, 0, 0))),
        (b"\x1b[<35;5;6M", None),
        (b"\x1b[<0;0;0M", None),
        (b"\x1b[<0;99999999999;1M", None),
    ] {
        assert_eq!(decoded(bytes), Vec::from_iter(expected), "{}", bytes.escape_ascii());
    }
}

#[test]
fn noise_never_jams_the_keyboard() {
    let (mut link, mut dice) = (Link::new(false), Dice::seeded(1));
    let alphabet = b"\x1b\x1b\x1b[[[]OP0012;;:<~$MmRu\x07\\\xe2\x82\xff";
    for _ in 0..20_000 {
        let noise: Vec<_> = (0..10).map(|_| alphabet[dice.below(alphabet.len())]).collect();
        link.after(0, &noise).wait(PASTE_WAIT).take();
        assert_eq!(link.after(0, "q").take(), keys(&[Char('q')]), "after {noise:?}");
    }
}
