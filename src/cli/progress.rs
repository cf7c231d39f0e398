//! A progress bar on standard error, for work that turns out to be long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Control;

const STEPS: u64 = 1000;
const QUIET_START: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Does `work` on this thread, and shows its progress if standard error is a terminal.
pub fn shown<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    let control = &Control::new();
    if !io::stderr().is_terminal() {
        return work(control);
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let still_working = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_working(QUIET_START) {
                return;
            }
            let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {elapsed}")
                .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("=> "));
            let bar = ProgressBar::new(STEPS).with_style(style).with_message(label);
            while still_working(REFRESH) {
                bar.set_position((control.progress() * STEPS as f32) as u64);
                bar.tick();
            }
            bar.finish_and_clear();
        });
        work(control)
    })
}
