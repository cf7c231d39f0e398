//! The events of a Windows console, as ours.

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::ui::Event;
use crate::ui::keys::{Direction, Key};
use crate::ui::mouse::{Button, Mouse, MouseAction};

/// `3o!` is a pattern, and no hand presses so many different keys at once.
const SHORTEST_PASTE: usize = 3;

/// For events that came with no pause between them. The console marks no paste, but types its text in such a burst.
pub fn events_of_burst(burst: &[event::Event]) -> Vec<Event> {
    let events = Vec::from_iter(burst.iter().filter_map(translated));
    let is_text = |event: &Event| character(event).is_some();
    let as_paste = |run: &[Event]| {
        let text: String = run.iter().filter_map(character).collect();
        let is_held_key = run.iter().all(|event| *event == run[0]);
        if run.len() >= SHORTEST_PASTE && !is_held_key { vec![Event::Paste(text)] } else { run.to_vec() }
    };
    events.chunk_by(|one, next| is_text(one) && is_text(next)).flat_map(as_paste).collect()
}

fn character(event: &Event) -> Option<char> {
    match event {
        Event::Key(Key::Char(character)) => Some(*character),
        Event::Key(Key::Enter) => Some('\n'),
        Event::Key(Key::Tab) => Some('\t'),
        _ => None,
    }
}

fn translated(event: &event::Event) -> Option<Event> {
    match event {
        event::Event::Key(press) if !press.is_release() => key(*press).map(Event::Key),
        event::Event::Mouse(report) => mouse(*report).map(Event::Mouse),
        event::Event::Paste(text) => Some(Event::Paste(text.clone())),
        _ => None,
    }
}

fn key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    let arrow = if modifiers.contains(KeyModifiers::SHIFT) { Key::ShiftArrow } else { Key::Arrow };
    Some(match code {
        // AltGr is Ctrl and Alt together.
        KeyCode::Char(character) => match modifiers - KeyModifiers::SHIFT {
            KeyModifiers::CONTROL => Key::Ctrl(character.to_ascii_lowercase()),
            KeyModifiers::ALT => return None,
            _ => Key::Char(character),
        },
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::BackTab => Key::BackTab,
        KeyCode::F(number) => Key::F(number),
        // Enter, Esc, Tab, Backspace, Delete, Home, End, PageUp and PageDown have the same names here.
        named => format!("{named:?}").parse().ok()?,
    })
}

fn mouse(MouseEvent { kind, column, row, modifiers }: MouseEvent) -> Option<Mouse> {
    let is_plain = !modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    let action = match kind {
        MouseEventKind::Down(MouseButton::Left) if is_plain => MouseAction::Press(Button::Main),
        MouseEventKind::Down(_) => MouseAction::Press(Button::Secondary),
        MouseEventKind::Drag(_) => MouseAction::Drag,
        MouseEventKind::Up(_) => MouseAction::Release,
        MouseEventKind::ScrollUp => MouseAction::Wheel(Direction::Up),
        MouseEventKind::ScrollDown => MouseAction::Wheel(Direction::Down),
        MouseEventKind::ScrollLeft => MouseAction::Wheel(Direction::Left),
        MouseEventKind::ScrollRight => MouseAction::Wheel(Direction::Right),
        MouseEventKind::Moved => return None,
    };
    Some(Mouse { action, at: Position::new(column, row) })
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    /// The console reports each key going down and coming up.
    fn typed(text: &str) -> Vec<event::Event> {
        let code = |character| match character {
            '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(character),
        };
        let strokes = |code| {
            [KeyEventKind::Press, KeyEventKind::Release]
                .map(|kind| event::Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)))
        };
        text.chars().map(code).flat_map(strokes).collect()
    }

    #[test]
    fn a_burst_of_text_is_a_paste() {
        let rle = "x = 3, y = 3\nbo$2bo$3o!";
        assert_eq!(events_of_burst(&typed(&format!("{rle}\x1b"))), [Event::Paste(rle.into()), Event::Key(Key::Esc)]);
    }

    #[test]
    fn quick_keys_and_a_held_key_stay_keys() {
        for text in ["q", "jk", "......"] {
            assert_eq!(events_of_burst(&typed(text)), Vec::from_iter(text.chars().map(Key::Char).map(Event::Key)));
        }
    }

    #[test]
    fn a_click_counts_and_motion_alone_does_not() {
        let burst = [MouseEventKind::Moved, MouseEventKind::Down(MouseButton::Left)]
            .map(|kind| event::Event::Mouse(MouseEvent { kind, column: 3, row: 4, modifiers: KeyModifiers::NONE }));
        let click = Mouse { action: MouseAction::Press(Button::Main), at: Position::new(3, 4) };
        assert_eq!(events_of_burst(&burst), [Event::Mouse(click)]);
    }
}
