//! Ctrl-C for work that has something to show when it is stopped.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::engine::Control;

/// From now on, the first Ctrl-C or request to end cancels the work. A second one ends the program.
pub fn cancels(control: &Control) {
    let was_asked = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let control = control.clone();
        // If a handler is refused, the signal ends the program as usual.
        let _ = flag::register_conditional_default(signal, was_asked.clone())
            .and_then(|_| flag::register(signal, was_asked.clone()))
            // SAFETY: cancelling only stores to an atomic, which a signal handler may do.
            .and_then(|_| unsafe { low_level::register(signal, move || control.cancel()) });
    }
}
