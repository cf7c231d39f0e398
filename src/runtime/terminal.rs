//! The terminal: taking it over, writing to it, and giving it back on every way out.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;
use std::{panic, process};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use ratatui::layout::Size;

use super::clipboard;
use super::detect::{Link, Screen};
use super::pace::Pacer;
use super::paint::FrameDiff;
use crate::ui::Frame;
use crate::ui::theme::Display;

/// The alternate screen, no cursor, no wrapping at the right edge, marks around pasted text, and a keypad of digits.
const TAKE_OVER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b>";
/// It clears first, for terminals that have no alternate screen.
const GIVE_BACK: &str = "\x1b[m\x1b[2J\x1b[H\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Buttons, motion while one is held, and reports that reach past column 223.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const HIDE_CURSOR: &str = "\x1b[?25l";
/// Writes characters that East Asian terminals draw wide, and asks where they end. The frame's clearing wipes them.
const ASK_WIDTH: &str = "\x1b[2;1H·─█\x1b[6n";
/// The answer of a terminal that gives each of them one column.
pub const NARROW_COLUMN: u16 = 4;
const ASK_BACKGROUND: &str = "\x1b]11;?\x07";
const ASK_STATUS: &str = "\x1b[5n";

const ASSUMED_SIZE: Size = Size::new(80, 24);

/// Shared with the panic hook.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    pub diff: FrameDiff,
    link: Link,
    /// They go out before the next part of a frame, whose status query is then answered after them.
    questions: String,
    has_asked_width: bool,
    wanted: Modes,
    /// `None` while they are not known.
    modes: Option<Modes>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Modes {
    reports_mouse: bool,
    shows_cursor: bool,
}

impl Terminal {
    pub fn open(display: Display, link: Link) -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A panic on another thread would leave the loop waiting for it.
            process::exit(101);
        }));
        // Older terminals print the question instead of answering it. GNU screen passes it on but answers the status
        // query itself, so an exit could not tell when the answer has come.
        let can_tell_background = cfg!(unix) && display.palette.is_rich() && link.screen == Screen::No;
        let terminal = Self {
            diff: FrameDiff::default(),
            link,
            questions: if can_tell_background { ASK_BACKGROUND } else { "" }.into(),
            has_asked_width: !cfg!(unix),
            wanted: Modes::default(),
            modes: None,
        };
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

    /// Trusts nothing that is on the terminal, nor its modes.
    pub fn forget(&mut self) {
        (self.diff, self.modes) = Default::default();
    }

    pub fn set_target(&mut self, Frame { cells, focus, shows_cursor, takes_mouse }: Frame) {
        if !self.has_asked_width && cells.content.iter().any(|cell| !cell.symbol().is_ascii()) {
            (self.has_asked_width, self.diff) = (true, FrameDiff::default());
            self.questions.push_str(ASK_WIDTH);
        }
        self.wanted = Modes { reports_mouse: takes_mouse, shows_cursor: shows_cursor && focus.is_some() };
        self.diff.set_target(cells);
        self.diff.set_focus(focus);
    }

    /// Sends as much of the frame as the link has room for.
    pub fn paint(&mut self, pacer: &mut Pacer) -> io::Result<()> {
        let (before, must_ask) = (self.modes.replace(self.wanted), !self.questions.is_empty());
        if before.map(|modes| modes.reports_mouse) != Some(self.wanted.reports_mouse) {
            report_mouse(self.wanted.reports_mouse)?;
        }
        let mut text = std::mem::take(&mut self.questions) + &self.diff.next_part(pacer.room());
        // A cursor that shows would be seen to wander as the cells are painted.
        if !text.is_empty() || before != self.modes {
            text.insert_str(0, if before.is_some_and(|modes| modes.shows_cursor) { HIDE_CURSOR } else { "" });
            text.push_str(if self.wanted.shows_cursor { SHOW_CURSOR } else { "" });
        }
        if pacer.sent(text.len(), must_ask, Instant::now()) {
            text.push_str(ASK_STATUS);
        }
        send(&text)
    }

    /// Once the terminal has answered the query that follows, no report of the mouse is still on its way.
    pub fn stop_mouse(&mut self, pacer: &mut Pacer) -> io::Result<()> {
        self.modes = None;
        report_mouse(false)?;
        send(if pacer.sent(MOUSE_OFF.len(), true, Instant::now()) { ASK_STATUS } else { "" })
    }

    /// Sets the clipboard of the machine that the player sits at, over SSH too, if the terminal allows it.
    /// Says whether that may have spoilt the picture.
    pub fn copy(&self, text: &str) -> io::Result<bool> {
        send(&clipboard::request(text, self.link.screen)).map(|()| clipboard::may_show(text, self.link.screen))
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
        let _ = report_mouse(false);
        let _ = send(GIVE_BACK);
        let _ = disable_raw_mode();
    }
}

fn report_mouse(is_on: bool) -> io::Result<()> {
    if cfg!(unix) {
        return send(if is_on { MOUSE_ON } else { MOUSE_OFF });
    }
    // A Windows console has a mode for it. Turning that off fails if it was never on.
    let _ = match is_on {
        true => crossterm::execute!(io::stdout(), EnableMouseCapture),
        false => crossterm::execute!(io::stdout(), DisableMouseCapture),
    };
    Ok(())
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
            let _terminal = Terminal::open(Display::new(Palette::Mono, Glyphs::Ascii), Link::default());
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
        let places = [TAKE_OVER, MOUSE_OFF, GIVE_BACK, "on purpose"].map(|text| output.find(text).unwrap());
        assert!(places.is_sorted(), "{output:?}");
    }
}
