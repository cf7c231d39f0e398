//! What one whole key or report means.

use ratatui::layout::Position;
use terminput::{KeyCode, KeyEvent, KeyModifiers};

use super::Input;
use super::framing::ESC;
use crate::ui::Event;
use crate::ui::keys::{ALWAYS_QUITS, Direction, Key};
use crate::ui::mouse::{Button, Mouse, MouseAction};

pub const PASTE_START: &[u8] = b"\x1b[200~";

/// By the last letter of their sequences, and by the last two bits of a wheel's report.
const ARROWS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Right, Direction::Left];
const WHEEL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

pub fn meaning(sequence: &[u8]) -> Option<Input> {
    match sequence {
        b"\x1b[0n" => Some(Input::StatusReport),
        // The cursor is never asked for in the first row, where its report would be the same as F3 with Shift or Ctrl.
        [ESC, b'[', parameters @ .., b'R'] if let Some([(2..), column]) = numbers(parameters) => {
            Some(Input::CursorColumn(column))
        }
        [ESC, b'[', b'M', code, column, row] => {
            mouse([code, column, row].map(|byte| byte.saturating_sub(b' ').into()), false)
        }
        [ESC, b'[', b'<', parameters @ .., end @ (b'M' | b'm')] => mouse(numbers(parameters)?, *end == b'm'),
        _ if let Some(colour) = sequence.strip_prefix(b"\x1b]11;") => background(colour).map(Input::Event),
        _ => key(sequence).map(Event::Key).map(Input::Event),
    }
}

/// Whether it comes from something other than a key.
pub fn is_report(sequence: &[u8]) -> bool {
    sequence == PASTE_START || meaning(sequence).is_some_and(|input| !matches!(input, Input::Event(Event::Key(_))))
}

fn numbers<const COUNT: usize>(parameters: &[u8]) -> Option<[u16; COUNT]> {
    let parts = str::from_utf8(parameters).ok()?.split(';');
    parts.map(|part| part.parse::<u16>().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn mouse([code, column, row]: [u16; 3], is_release: bool) -> Option<Input> {
    const ALT_OR_CTRL: u16 = 8 | 16;
    const MOTION: u16 = 32;
    const TURN: u16 = 64;
    const FURTHER_BUTTONS: u16 = 128;
    const NO_BUTTON: u16 = 3;
    let (button, has) = (code & 3, |bits: u16| code & bits != 0);
    let action = match button {
        _ if code >= FURTHER_BUTTONS || (has(TURN) && is_release) => return None,
        _ if has(TURN) => MouseAction::Wheel(WHEEL[usize::from(button)]),
        NO_BUTTON if has(MOTION) => return None,
        _ if is_release || button == NO_BUTTON => MouseAction::Release,
        _ if has(MOTION) => MouseAction::Drag,
        0 if !has(ALT_OR_CTRL) => MouseAction::Press(Button::Main),
        _ => MouseAction::Press(Button::Secondary),
    };
    let at = Position::new(column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Input::Event(Event::Mouse(Mouse { action, at })))
}

/// Reads `rgb:RRRR/GGGG/BBBB`. The first digit of each part is enough to tell light from dark.
fn background(colour: &[u8]) -> Option<Event> {
    let parts = str::from_utf8(colour).ok()?.split_once(':')?.1.split('/').take(3);
    let brightness: u32 = parts.map(|part| part.chars().next()?.to_digit(16)).sum::<Option<_>>()?;
    Some(Event::Background { is_light: brightness >= 3 * 8 })
}

/// The keys that terminals spell in ways of their own, and then all the others.
fn key(sequence: &[u8]) -> Option<Key> {
    match *sequence {
        [ESC, b'\t'] => Some(Key::BackTab),
        [ESC, ESC, ..] => key(&sequence[1..]),
        // No key of ours uses Alt.
        [ESC, byte] => key(&[byte]).filter(|&key| key == ALWAYS_QUITS),
        // rxvt's arrows and other keys, with Shift or with Ctrl.
        [ESC, b'[', letter @ b'a'..=b'd'] => Some(Key::ShiftArrow(ARROWS[usize::from(letter - b'a')])),
        [ESC, b'O', letter @ b'a'..=b'd'] => Some(Key::Arrow(ARROWS[usize::from(letter - b'a')])),
        [ESC, b'[', ref number @ .., b'$' | b'^' | b'@'] => usual_key(&[b"\x1b[", number, b"~"].concat()),
        // The keypad in its application mode sends its characters 64 higher.
        [ESC, b'O', letter @ (b'M' | b'j'..=b'y')] => usual_key(&[letter - 64]),
        [ESC, b'O', b'X'] => Some(Key::Char('=')),
        // Mouse reports that are malformed can overflow the parser.
        [ESC, b'[', .., b'M' | b'm'] => None,
        [ESC, second, ..] if !matches!(second, b'[' | b'O') => None,
        _ => usual_key(sequence),
    }
}

fn usual_key(sequence: &[u8]) -> Option<Key> {
    let KeyEvent { code, modifiers, .. } = terminput::Event::parse_from(sequence).ok()??.as_key()?;
    let (shift, control) = (modifiers.contains(KeyModifiers::SHIFT), modifiers.contains(KeyModifiers::CTRL));
    let arrow = if shift { Key::ShiftArrow } else { Key::Arrow };
    Some(match code {
        // Such as `ESC O` alone, which is a letter with Alt.
        KeyCode::Char(_) if modifiers.contains(KeyModifiers::ALT) => return None,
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
