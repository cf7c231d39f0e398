//! Long work on a pattern, which a host may cut short.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;

use crate::cli::{Options, progress};
use crate::engine::Control;
use crate::engine::life::UniverseError;

/// Does `work` with its progress shown. The outer error is for the time limit alone.
pub fn run<T>(
    label: &'static str,
    options: &Options,
    work: impl FnOnce(&Control) -> Result<T, UniverseError>,
) -> anyhow::Result<Result<T, UniverseError>> {
    let limit = options.limits().life.run_time;
    match progress::shown(label, |control| within(limit, control, || work(control))) {
        Err(UniverseError::Cancelled) => Err(anyhow!("--restricted ends a run after {:?}", limit.unwrap_or_default())),
        outcome => Ok(outcome),
    }
}

/// Does `work`, and cancels it once `limit` has passed.
pub fn within<T>(limit: Option<Duration>, control: &Control, work: impl FnOnce() -> T) -> T {
    let Some(limit) = limit else { return work() };
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                control.cancel();
            }
        });
        work()
    })
}
