//! Answers that come later: from a background job, the disk or a dialog.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::engine::Control;

/// The asking side. The default waits for nothing. Dropping it cancels the work, so a stale answer never arrives.
pub struct Pending<T>(Option<(Receiver<T>, Control)>);

/// The answering side.
pub struct Reply<T> {
    answer: Sender<T>,
    control: Control,
}

pub fn channel<T>() -> (Reply<T>, Pending<T>) {
    let (sender, receiver) = mpsc::channel();
    let control = Control::new();
    (Reply { answer: sender, control: control.clone() }, Pending(Some((receiver, control))))
}

impl<T> Pending<T> {
    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// The answer, if it has come. The wait then ends, as it does when a dialog closes without an answer.
    pub fn take(&mut self) -> Option<T> {
        let answer = self.0.as_ref()?.0.try_recv();
        if !matches!(answer, Err(TryRecvError::Empty)) {
            self.0 = None;
        }
        answer.ok()
    }

    pub fn progress(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |(_, control)| control.progress())
    }
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        if let Some((_, control)) = &self.0 {
            control.cancel();
        }
    }
}

impl<T> Reply<T> {
    pub fn send(&self, answer: T) {
        // If nobody waits any more, the answer is stale.
        let _ = self.answer.send(answer);
    }

    pub fn control(&self) -> &Control {
        &self.control
    }
}
