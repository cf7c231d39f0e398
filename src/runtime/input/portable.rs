//! Input through crossterm, for systems whose terminals are not streams of bytes.

use std::sync::mpsc::SyncSender;
use std::{io, thread};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

use super::KeySource;
use crate::runtime::Message;
use crate::ui::Event;
use crate::ui::keys::{Direction, Key};

pub(in crate::runtime) fn watch_keys(_source: KeySource, messages: &SyncSender<Message>) -> io::Result<()> {
    let messages = messages.clone();
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let message = match event {
                event::Event::Key(press) if !press.is_release() => key(press).map(Event::Key).map(Message::Event),
                event::Event::Paste(text) => Some(Message::Event(Event::Paste(text))),
                event::Event::Resize(..) => Some(Message::Resized),
                _ => None,
            };
            if let Some(message) = message {
                let _ = messages.send(message);
            }
        }
        let _ = messages.send(Message::Ended);
    });
    Ok(())
}

pub(in crate::runtime) fn watch_signals(_messages: &SyncSender<Message>) -> io::Result<()> {
    Ok(())
}

fn key(press: KeyEvent) -> Option<Key> {
    let arrow = if press.modifiers.contains(KeyModifiers::SHIFT) { Key::ShiftArrow } else { Key::Arrow };
    Some(match press.code {
        KeyCode::Char(letter) if press.modifiers == KeyModifiers::CONTROL => Key::Ctrl(letter),
        KeyCode::Char(character) => Key::Char(character),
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
