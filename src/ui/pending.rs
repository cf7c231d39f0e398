//! Answers that come later: from a background job, a worker or a dialog.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::engine::Control;

/// The asking side. Dropping it cancels the work, so a stale answer can never arrive.
pub struct Pending<T> {
    answers: Receiver<T>,
    control: Control,
}

/// The answering side.
pub struct Reply<T> {
    answers: Sender<T>,
    control: Control,
}

pub fn channel<T>() -> (Reply<T>, Pending<T>) {
    let (sender, receiver) = mpsc::channel();
    let control = Control::new();
    (Reply { answers: sender, control: control.clone() }, Pending { answers: receiver, control })
}

impl<T> Pending<T> {
    /// The next answer, if it has come.
    pub fn take(&self) -> Option<T> {
        self.answers.try_recv().ok()
    }

    /// Takes the answer if it has come, and then empties `waiting`. So does a dialog that closed without one.
    pub fn settle(waiting: &mut Option<Self>) -> Option<T> {
        let answer = waiting.as_ref()?.answers.try_recv();
        if !matches!(answer, Err(mpsc::TryRecvError::Empty)) {
            *waiting = None;
        }
        answer.ok()
    }

    pub fn progress(&self) -> f32 {
        self.control.progress()
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl<T> Reply<T> {
    pub fn send(&self, answer: T) {
        // If nobody waits any more, the answer is stale.
        let _ = self.answers.send(answer);
    }

    pub fn control(&self) -> &Control {
        &self.control
    }
}
