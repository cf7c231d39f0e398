//! The threads that do the screens' background work.

use std::collections::VecDeque;
use std::sync::mpsc::SyncSender;
use std::thread;

use super::Message;
use crate::ui::Job;

/// More than any screen needs at once. A cancelled job takes a while to end, so a flood of keys could start any number.
const MOST_RUNNING: usize = 6;

pub struct Jobs {
    waiting: VecDeque<Job>,
    running: usize,
    messages: SyncSender<Message>,
}

impl Jobs {
    pub fn new(messages: SyncSender<Message>) -> Self {
        Self { waiting: VecDeque::new(), running: 0, messages }
    }

    pub fn start(&mut self, job: Job) {
        self.waiting.push_back(job);
        self.start_waiting();
    }

    /// To be called for each [`Message::JobEnded`].
    pub fn note_end(&mut self) {
        self.running -= 1;
        self.start_waiting();
    }

    fn start_waiting(&mut self) {
        self.waiting.retain(|job| !job.control.is_cancelled());
        while let Some(job) = self.waiting.pop_front_if(|_| self.running < MOST_RUNNING) {
            self.running += 1;
            let messages = self.messages.clone();
            thread::spawn(move || {
                (job.work)();
                let _ = messages.send(Message::JobEnded);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::engine::Control;

    #[test]
    fn few_jobs_run_at_once_and_one_that_is_cancelled_while_it_waits_never_does() {
        let ((sender, messages), (done, ran)) = (mpsc::sync_channel(100), mpsc::channel());
        let (mut jobs, controls) = (Jobs::new(sender), Vec::from_iter((0..20).map(|_| Control::new())));
        for (number, control) in controls.iter().enumerate() {
            let done = done.clone();
            jobs.start(Job { control: control.clone(), work: Box::new(move || done.send(number).unwrap()) });
        }
        for control in &controls[..19] {
            control.cancel();
        }
        while jobs.running > 0 {
            messages.recv().unwrap();
            jobs.note_end();
        }
        let mut ran = Vec::from_iter(ran.try_iter());
        ran.sort_unstable();
        assert_eq!(ran, Vec::from_iter((0..MOST_RUNNING).chain([19])));
    }
}
