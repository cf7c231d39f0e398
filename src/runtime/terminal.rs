//! The terminal: taking it over, writing to it, and giving it back on every way out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;
use std::{panic, process};

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::Size;

use super::pace::Pacer;
use super::paint::FrameDiff;
use crate::ui::theme::Display;

/// The alternate screen, no cursor, no wrapping at the right edge, marks around pasted text, and a keypad of digits.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b>";
/// It clears first, for terminals that have no alternate screen.
const GIVE_BACK: &str = "\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const ASK_BACKGROUND: &str = "\x1b]11;?\x07";
const ASK_STATUS: &str = "\x1b[5n";

const ASSUMED_SIZE: Size = Size::new(80, 24);

/// Shared with the panic hook.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    pub diff: FrameDiff,
    /// Goes out with the first frame, whose status query is then answered after it.
    first_question: Option<&'static str>,
}

impl Terminal {
    pub fn open(display: Display) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A panic on another thread would leave the loop waiting for it.
            process::exit(101);
        }));
        // Older terminals print the question instead of answering it.
        let can_tell_background = cfg!(unix) && display.palette.is_rich();
        let terminal =
            Self { diff: FrameDiff::default(), first_question: can_tell_background.then_some(ASK_BACKGROUND) };
        take_over()?;
        Ok(terminal)
    }

    pub fn size(largest: Size) -> Size {
        match crossterm::terminal::size() {
            Ok((width @ 1.., height @ 1..)) => Size::new(width.min(largest.width), height.min(largest.height)),
            _ => ASSUMED_SIZE,
        }
    }

    /// False after a hang-up.
    pub fn is_there(&self) -> bool {
        io::IsTerminal::is_terminal(&io::stdout())
    }

    /// Sends as much of the frame as the link has room for.
    pub fn paint(&mut self, pacer: &mut Pacer) -> io::Result<()> {
        let mut text = self.diff.next_part(pacer.room());
        let question = self.first_question.take();
        text.extend(question);
        if pacer.sent(text.len(), question.is_some(), Instant::now()) {
            text.push_str(ASK_STATUS);
        }
        send(&text)
    }

    /// Sets the clipboard of the machine that the player sits at, over SSH too.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    pub fn give_back(&self) {
        give_back();
    }

    /// Even if it was never given back: after a stop from outside, the shell has put its own modes in place.
    pub fn take_again(&self) -> io::Result<()> {
        disable_raw_mode()?;
        take_over()
    }

    pub fn close(self, exit_texts: &[String]) {
        drop(self);
        let _ = exit_texts.iter().try_for_each(|text| send(&format!("{}\n", text.trim_end())));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    send(TAKE_OVER)
}

/// Errors are ignored: after a hang-up there is nothing to restore and nobody to tell.
fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        let _ = send(GIVE_BACK);
        let _ = disable_raw_mode();
    }
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

#[cfg(all(test, unix))]
mod tests {
    use std::env;
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;
    use crate::ui::theme::{Glyphs, Palette};

    /// The test runs itself again on a pseudo-terminal, and there it panics.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_its_message() {
        const INNER: &str = "PEGBOARD_TEST_PANIC";
        if env::var_os(INNER).is_some() {
            let (palette, glyphs) = (Palette::Mono, Glyphs::Ascii);
            let _terminal =
                Terminal::open(Display { palette, glyphs, colorless: true, forced_theme: None, forced_ascii: false });
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pair.master.get_termios();
        let mut again = CommandBuilder::new(env::current_exe().unwrap());
        again.args(["--nocapture", "a_panic_on_any_thread"]);
        again.env(INNER, "1");
        let mut child = pair.slave.spawn_command(again).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        let _ = pair.master.try_clone_reader().unwrap().read_to_string(&mut output);
        assert_eq!((child.wait().unwrap().exit_code(), pair.master.get_termios()), (101, modes));
        let places = [TAKE_OVER, GIVE_BACK, "on purpose"].map(|text| output.find(text).unwrap());
        assert!(places.is_sorted(), "{output:?}");
    }
}
