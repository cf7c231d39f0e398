use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A handle on long work. Give the work a reference and keep a clone, to watch its progress or cancel it.
///
/// ```
/// let control = pegboard::engine::Control::new();
/// control.clone().cancel();
/// assert!(control.is_cancelled());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    quiet: bool,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

/// The work stopped early because [`Control::cancel`] was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Control {
    /// A handle that nobody has cancelled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop soon. This cannot be taken back.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether this handle or a clone of it was cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }

    /// An estimate of the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Relaxed))
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// A handle for one part of the work: it is cancelled with this one, and its reports are ignored.
    pub(crate) fn quiet(&self) -> Self {
        Self { quiet: true, ..self.clone() }
    }

    pub(crate) fn report(&self, share_done: f32) {
        if !self.quiet {
            self.shared.progress.store(share_done.clamp(0.0, 1.0).to_bits(), Relaxed);
        }
    }
}
