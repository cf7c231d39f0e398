//! A program on a pseudo-terminal, with an emulated screen to read.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const STATUS_QUERY: &[u8] = b"\x1b[5n";

pub struct Player {
    child: Box<dyn Child + Send + Sync>,
    terminal: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    arriving: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    modes_before: String,
    /// All that the program has written.
    pub output: Vec<u8>,
}

impl Player {
    pub fn start(program: &str, arguments: &[&str], variables: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        let usual = [("TERM", "xterm-256color"), ("LANG", "C.UTF-8"), ("PATH", env!("PATH"))];
        usual.iter().chain(variables).for_each(|(name, value)| command.env(name, value));
        let (sender, arriving) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while matches!(reader.read(&mut bytes), Ok(count @ 1..) if sender.send(bytes[..count].to_vec()).is_ok()) {}
        });
        Self {
            modes_before: format!("{:?}", pair.master.get_termios()),
            child: pair.slave.spawn_command(command).unwrap(),
            keyboard: pair.master.take_writer().unwrap(),
            terminal: pair.master,
            arriving,
            screen: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            output: Vec::new(),
        }
    }

    /// Sends these bytes as they are: `\r` is Enter, and `\x1b[A` is the up arrow.
    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.screen.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.terminal.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.process_id().cast_signed()).unwrap(), signal).unwrap();
        self
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.screen.screen()
    }

    pub fn text(&self) -> String {
        self.screen.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// Waits until the screen shows `wanted`, which may run on where the terminal has wrapped a line.
    #[track_caller]
    pub fn sees(&mut self, wanted: &str) -> &mut Self {
        self.waits_until(wanted, |player| player.text().contains(wanted) || player.screen().contents().contains(wanted))
    }

    #[track_caller]
    pub fn waits_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?} on\n{}", self.text());
            if let Ok(bytes) = self.arriving.recv_timeout(Duration::from_millis(10)) {
                self.show(&bytes);
            }
        }
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        self.waits_until("the end", |player| player.child.try_wait().unwrap().is_some());
        self.falls_silent().child.wait().unwrap().exit_code()
    }

    /// Reads on until the output ends, or pauses for a second.
    pub fn falls_silent(&mut self) -> &mut Self {
        while let Ok(bytes) = self.arriving.recv_timeout(Duration::from_secs(1)) {
            self.show(&bytes);
        }
        self
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.screen.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.terminal.get_termios()), self.modes_before);
    }

    fn show(&mut self, bytes: &[u8]) {
        let unsearched = self.output.len().saturating_sub(STATUS_QUERY.len() - 1);
        self.output.extend(bytes);
        self.screen.process(bytes);
        for _ in memchr::memmem::find_iter(&self.output[unsearched..], STATUS_QUERY) {
            let _ = self.keyboard.write_all(b"\x1b[0n");
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
