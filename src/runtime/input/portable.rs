//! Input through crossterm, for systems whose terminals are not streams of bytes.

use std::sync::mpsc::SyncSender;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event};

use super::{KeySource, console};
use crate::runtime::Message;

/// A pause this long ends a burst. A held key repeats more slowly.
const END_OF_BURST: Duration = Duration::from_millis(10);
/// It bounds the memory that a flood takes. Each character is two events.
const LONGEST_BURST: usize = 4 << 20;

pub(in crate::runtime) fn watch_keys(_source: KeySource, messages: &SyncSender<Message>) -> io::Result<()> {
    let messages = messages.clone();
    thread::spawn(move || {
        while let Ok(burst) = read_burst() {
            let resized = burst.iter().any(Event::is_resize).then_some(Message::Resized);
            for message in resized.into_iter().chain(console::events_of_burst(&burst).into_iter().map(Message::Event)) {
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

/// Only keys are gathered, so that a drag is not held up.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    while burst[0].is_key() && burst.len() < LONGEST_BURST && event::poll(END_OF_BURST)? {
        burst.push(event::read()?);
    }
    Ok(burst)
}
