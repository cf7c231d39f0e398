//! The screen's line to the worker. One background job at a time serves it, and none while there is nothing to do.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::view::{Aim, View};
use super::worker::{Command, News, Picture, Place, Worker};
use crate::engine::Control;
use crate::ui::Context;
use crate::ui::pending::Pending;

/// A job may keep a new view or a save waiting for this long, before its journey is interrupted for them.
const PATIENCE: Duration = Duration::from_millis(25);

/// What the screen wants to see. The worker reads it as late as it can.
#[derive(Clone, PartialEq)]
pub struct Wish {
    pub view: View,
    pub aim: Aim,
}

pub struct Answer {
    pub picture: Picture,
    /// What the picture was made for.
    pub wish: Wish,
}

struct Mailbox {
    commands: VecDeque<Command>,
    wish: Wish,
    save: Option<Place>,
    /// Kept here, and not in the answer, so that none is lost on leaving.
    news: Vec<News>,
}

struct Shared {
    mailbox: Mutex<Mailbox>,
    worker: Mutex<Worker>,
}

struct Job {
    answer: Pending<Answer>,
    interrupt: Control,
    began: Instant,
}

pub struct Link {
    shared: Arc<Shared>,
    job: Option<Job>,
    /// The wish has changed, or a save is wanted, since the job began.
    is_behind: bool,
}

/// A job that panicked has ended the program already.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn serve(&self, interrupt: &Control) -> Answer {
        let mut worker = lock(&self.worker);
        while let Some((command, view)) = self.next_command() {
            if let Some(rest) = worker.obey(command, &view, interrupt) {
                lock(&self.mailbox).commands.push_front(rest);
                break;
            }
        }
        let save = lock(&self.mailbox).save.take();
        save.inspect(|place| worker.save(place));
        lock(&self.mailbox).news.extend(worker.take_news());
        let wish = lock(&self.mailbox).wish.clone();
        Answer { picture: worker.picture(wish.view.clone(), wish.aim), wish }
    }

    fn next_command(&self) -> Option<(Command, View)> {
        let mut mailbox = lock(&self.mailbox);
        Some((mailbox.commands.pop_front()?, mailbox.wish.view.clone()))
    }
}

impl Link {
    pub fn new(worker: Worker, wish: Wish) -> Self {
        let mailbox = Mutex::new(Mailbox { commands: VecDeque::new(), wish, save: None, news: Vec::new() });
        Self { shared: Arc::new(Shared { mailbox, worker: Mutex::new(worker) }), job: None, is_behind: true }
    }

    pub fn send(&self, command: Command) {
        lock(&self.shared.mailbox).commands.push_back(command);
    }

    pub fn wish(&mut self, wish: Wish) {
        let mut mailbox = lock(&self.shared.mailbox);
        self.is_behind |= mailbox.wish != wish;
        mailbox.wish = wish;
    }

    /// Takes in where the worker's aim has moved the view to, which needs no new picture.
    pub fn agree(&self, wish: Wish) {
        lock(&self.shared.mailbox).wish = wish;
    }

    pub fn ask_again(&mut self) {
        self.is_behind = true;
    }

    pub fn save(&mut self, place: Place) {
        lock(&self.shared.mailbox).save = Some(place);
        self.is_behind = true;
    }

    /// Makes the worker look up from a journey, which it takes up again unless that was cancelled.
    pub fn interrupt(&self) {
        self.job.iter().for_each(|job| job.interrupt.cancel());
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none() && lock(&self.shared.mailbox).commands.is_empty()
    }

    pub fn busy_since(&self) -> Option<Instant> {
        self.job.as_ref().map(|job| job.began)
    }

    pub fn progress(&self) -> f32 {
        self.job.as_ref().map_or(0.0, |job| job.interrupt.progress())
    }

    pub fn answer(&mut self) -> Option<Answer> {
        let answer = self.job.as_mut()?.answer.take()?;
        self.job = None;
        Some(answer)
    }

    /// When [`Self::work`] has to be called.
    pub fn deadline(&self) -> Option<Instant> {
        let job = self.job.as_ref().filter(|job| self.is_behind && !job.interrupt.is_cancelled())?;
        Some(job.began + PATIENCE)
    }

    /// Starts a job if one is needed.
    pub fn work(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|deadline| deadline <= cx.clock.now) {
            self.interrupt();
        } else if self.job.is_none() && (std::mem::take(&mut self.is_behind) || !self.is_idle()) {
            let (shared, interrupt) = (self.shared.clone(), Control::new());
            let watched = interrupt.clone();
            self.job = Some(Job { answer: cx.spawn(move |_| shared.serve(&watched)), interrupt, began: cx.clock.now });
        }
    }

    /// Finishes the commands on this thread. Their journeys must have been cancelled.
    pub fn finish(&self) {
        self.interrupt();
        self.shared.serve(&Control::new());
    }

    pub fn take_news(&self) -> Vec<News> {
        std::mem::take(&mut lock(&self.shared.mailbox).news)
    }
}
