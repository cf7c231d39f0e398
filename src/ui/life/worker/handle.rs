//! The screen's side of the worker. One background job at a time serves it, and none while there is nothing to do.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Picture, Request, ViewRequest, Worker, WorkerEvent};
use crate::engine::Control;
use crate::engine::life::session::Session;
use crate::profile::life::Drawings;
use crate::profile::life::{Lineage, Viewpoint};
use crate::ui::Context;
use crate::ui::life::floating::Held;
use crate::ui::life::lock;
use crate::ui::pending::Pending;

/// A job may keep a new view or a save waiting for this long, before its run is interrupted for them.
const PATIENCE: Duration = Duration::from_millis(25);
/// Keys wait while this many requests do, or while they hold this many bytes of cells.
const LONGEST_QUEUE: usize = 256;
const MOST_QUEUED_BYTES: usize = 1 << 20;

pub struct Answer {
    pub picture: Picture,
    /// What the picture was made for.
    pub wanted: ViewRequest,
}

struct Mailbox {
    /// Each with the control that gives it up.
    requests: VecDeque<(Request, Control)>,
    wanted: ViewRequest,
    held: Option<Held>,
    save: Option<Viewpoint>,
    /// Kept here, and not in the answer, so that none is lost on leaving.
    events: Vec<WorkerEvent>,
}

struct Shared {
    mailbox: Mutex<Mailbox>,
    worker: Mutex<Worker>,
}

pub struct WorkerHandle {
    shared: Arc<Shared>,
    job: Pending<Answer>,
    job_began: Instant,
    interrupt: Control,
    /// The view has changed, or a save is wanted, since the job began.
    is_behind: bool,
}

impl Shared {
    /// Requests that come meanwhile are left for the next job, so that a flood of keys still gets answers.
    fn serve(&self, worker: &mut Worker, interrupt: &Control) {
        let count = lock(&self.mailbox).requests.len();
        for (request, control) in (0..count).map_while(|_| lock(&self.mailbox).requests.pop_front()) {
            let wanted = lock(&self.mailbox).wanted.clone();
            worker.attend_to(&wanted);
            if let Some(rest) = worker.serve(request, &wanted.view, &control, interrupt) {
                lock(&self.mailbox).requests.push_front((rest, control));
                break;
            }
        }
        let save = lock(&self.mailbox).save.take();
        if let Some(viewpoint) = save {
            worker.save(viewpoint);
        }
        lock(&self.mailbox).events.append(&mut worker.events);
    }

    fn answer(&self, interrupt: &Control) -> Answer {
        let mut worker = lock(&self.worker);
        self.serve(&mut worker, interrupt);
        let wanted = lock(&self.mailbox).wanted.clone();
        worker.attend_to(&wanted);
        let mut picture = Picture::of(&worker.session, wanted.clone());
        let held = lock(&self.mailbox).held.clone();
        picture.held = held.and_then(|held| held.draw(&picture.view));
        Answer { picture, wanted }
    }
}

impl WorkerHandle {
    pub fn new(session: Session, wanted: ViewRequest, cx: &mut Context) -> Self {
        let mailbox =
            Mutex::new(Mailbox { requests: VecDeque::new(), wanted, held: None, save: None, events: Vec::new() });
        let lineage = Lineage::new(cx.new_game_id(), None);
        let worker = Mutex::new(Worker { session, drawings: Drawings::new(lineage), events: Vec::new() });
        let shared = Arc::new(Shared { mailbox, worker });
        Self { shared, job: Pending::default(), job_began: cx.clock.now, interrupt: Control::new(), is_behind: true }
    }

    /// The request is given up once `control` is cancelled.
    pub fn send(&self, request: Request, control: Control) {
        lock(&self.shared.mailbox).requests.push_back((request, control));
    }

    pub fn want(&mut self, wanted: ViewRequest, held: Option<Held>) {
        let mut mailbox = lock(&self.shared.mailbox);
        self.is_behind |= mailbox.wanted != wanted || (held.is_some() && mailbox.held != held);
        (mailbox.wanted, mailbox.held) = (wanted, held);
    }

    /// Takes in where the worker's framing has moved the view to, which needs no new picture.
    pub fn accept(&self, wanted: ViewRequest) {
        lock(&self.shared.mailbox).wanted = wanted;
    }

    pub fn ask_again(&mut self) {
        self.is_behind = true;
    }

    pub fn save(&mut self, viewpoint: Viewpoint) {
        lock(&self.shared.mailbox).save = Some(viewpoint);
        self.is_behind = true;
    }

    /// Ends the job in the middle of a run, which the next job takes up unless it was given up.
    pub fn interrupt(&self) {
        self.interrupt.cancel();
    }

    pub fn is_idle(&self) -> bool {
        !self.job.is_waiting() && lock(&self.shared.mailbox).requests.is_empty()
    }

    pub fn is_full(&self) -> bool {
        let requests = &lock(&self.shared.mailbox).requests;
        let bytes: usize = requests.iter().map(|(request, _)| request.bytes()).sum();
        requests.len() >= LONGEST_QUEUE || bytes >= MOST_QUEUED_BYTES
    }

    pub fn busy_since(&self) -> Option<Instant> {
        self.job.is_waiting().then_some(self.job_began)
    }

    pub fn progress(&self) -> f32 {
        self.interrupt.progress()
    }

    pub fn answer(&mut self) -> Option<(Answer, Vec<WorkerEvent>)> {
        Some((self.job.take()?, std::mem::take(&mut lock(&self.shared.mailbox).events)))
    }

    /// When [`Self::work`] has to be called.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.busy_since().filter(|_| self.is_behind && !self.interrupt.is_cancelled())? + PATIENCE)
    }

    /// Starts a job if one is needed.
    pub fn work(&mut self, cx: &mut Context) {
        if self.deadline().is_some_and(|deadline| deadline <= cx.clock.now) {
            self.interrupt();
        } else if !self.job.is_waiting() && (std::mem::take(&mut self.is_behind) || !self.is_idle()) {
            (self.job_began, self.interrupt) = (cx.clock.now, Control::new());
            // The job's own control cannot serve, as cancelling that drops the answer.
            let (shared, interrupt) = (self.shared.clone(), self.interrupt.clone());
            self.job = cx.spawn(move |_| shared.answer(&interrupt));
        }
    }

    /// Work for another thread: it serves the requests that were not given up, and returns the untaken events.
    pub fn last_work(&self) -> impl FnOnce() -> Vec<WorkerEvent> + use<> {
        self.interrupt();
        let shared = self.shared.clone();
        move || {
            shared.serve(&mut lock(&shared.worker), &Control::new());
            std::mem::take(&mut lock(&shared.mailbox).events)
        }
    }
}
