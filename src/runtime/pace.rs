//! Keeps frames from queueing up on a slow link, where SSH would buffer megabytes and keys would seem dead.
//!
//! Frames are followed by a status query, which the terminal answers once it has shown them. Painting pauses while
//! too many bytes are unanswered. Until a first answer comes, and for ever if none does, a byte budget stands in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Less than [`SMALLEST_WINDOW`], so that a full window always has a query under way.
const BYTES_PER_QUERY: usize = 1000;
const SMALLEST_WINDOW: usize = 2000;
/// An answer at most this much slower than the quickest shows that the link takes what was under way, so the window
/// may be twice that.
const QUEUEING: Duration = Duration::from_millis(150);
const LONGEST_PROMPT: Duration = Duration::from_millis(400);
/// A frame goes out in parts of at least this size, and before any answer in parts of this size.
const SMALLEST_PART: usize = 3000;
const UNPROVEN_PART: usize = 8000;
/// What a key did may come from a job, this long after the first frame that follows it.
const RESPONSE: Duration = Duration::from_millis(300);
/// After this long, the answers count as lost.
const PATIENCE: Duration = Duration::from_secs(5);

const BUDGET_BYTES_PER_SECOND: f64 = 16_000.0;
/// How far the budget may be overdrawn, by animation and by the response to a key.
const CREDIT: Duration = Duration::from_millis(400);
const CREDIT_FOR_KEYS: Duration = Duration::from_millis(1500);

/// How long an exit waits for an answer, beyond the round trip.
const EXIT_WAIT: Duration = Duration::from_millis(1500);
/// A terminal that has not answered this long after the start never will: on this machine, and over SSH.
const FIRST_ANSWER: Duration = Duration::from_millis(1200);
const FIRST_REMOTE_ANSWER: Duration = Duration::from_secs(3);

/// What can be learnt of the link's speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feedback {
    Answers,
    /// The answers cannot be read, as on Windows. Then only a link that leaves the machine has a budget.
    None,
}

pub struct Pacer {
    feedback: Feedback,
    is_remote: bool,
    started: Instant,
    queries: VecDeque<Query>,
    /// Bytes sent since the last query.
    unasked: usize,
    /// How many bytes may be unanswered. `None` until the terminal has answered once.
    window: Option<usize>,
    /// When a link with just the budget's speed would have shown everything.
    budget_clear: Instant,
    quickest_answer: Duration,
    /// A key has had no frame yet.
    owes_response: bool,
    responds_until: Instant,
}

struct Query {
    asked: Instant,
    /// Since the query before it.
    bytes: usize,
    /// All that was unanswered when it was asked.
    under_way: usize,
}

impl Pacer {
    pub fn new(feedback: Feedback, is_remote: bool, now: Instant) -> Self {
        Self {
            feedback,
            is_remote,
            started: now,
            queries: VecDeque::new(),
            unasked: 0,
            window: None,
            budget_clear: now,
            quickest_answer: PATIENCE,
            owes_response: false,
            responds_until: now,
        }
    }

    /// When to ask again, if no frame may be sent now.
    pub fn closed_until(&self, now: Instant) -> Option<Instant> {
        let opens = match self.window {
            _ if self.is_unlimited() => return None,
            Some(window) => self.queries.back().filter(|_| self.under_way() >= window)?.asked + PATIENCE,
            None => self.budget_clear.checked_sub(if self.is_responding(now) { CREDIT_FOR_KEYS } else { CREDIT })?,
        };
        (opens > now).then_some(opens)
    }

    /// The next frame shows the player what a key did.
    pub fn expect_response(&mut self) {
        self.owes_response = true;
    }

    pub fn is_responding(&self, now: Instant) -> bool {
        self.owes_response || now < self.responds_until
    }

    /// About how many bytes to send next.
    pub fn room(&self) -> usize {
        match self.window {
            _ if self.is_unlimited() => usize::MAX,
            Some(window) => window.saturating_sub(self.under_way()).max(SMALLEST_PART),
            None => UNPROVEN_PART,
        }
    }

    /// The quickest that the terminal has answered.
    pub fn round_trip(&self) -> Option<Duration> {
        self.window.map(|_| self.quickest_answer)
    }

    /// Counts a frame, and says whether to follow it with a query.
    pub fn sent(&mut self, bytes: usize, must_ask: bool, now: Instant) -> bool {
        if self.queries.back().is_some_and(|last| last.asked + PATIENCE <= now) {
            self.queries.clear();
        }
        if std::mem::take(&mut self.owes_response) {
            self.responds_until = now + RESPONSE;
        }
        self.budget_clear =
            self.budget_clear.max(now) + Duration::from_secs_f64(bytes as f64 / BUDGET_BYTES_PER_SECOND);
        self.unasked += bytes;
        let asks = self.feedback == Feedback::Answers && (must_ask || self.unasked >= BYTES_PER_QUERY);
        if asks {
            self.queries.push_back(Query { asked: now, bytes: self.unasked, under_way: self.under_way() });
            self.unasked = 0;
        }
        asks
    }

    pub fn answered(&mut self, now: Instant) {
        let Some(query) = self.queries.pop_front() else { return };
        self.quickest_answer = self.quickest_answer.min(now - query.asked);
        let is_prompt = now - query.asked <= (self.quickest_answer + QUEUEING).min(LONGEST_PROMPT);
        let proven = self.window.unwrap_or(0).max(2 * query.under_way);
        self.window = Some(if is_prompt { proven.max(SMALLEST_WINDOW) } else { SMALLEST_WINDOW });
    }

    /// Until when an exit should wait for answers, if any are still out.
    pub fn answers_due(&self) -> Option<Instant> {
        let last = self.queries.back()?;
        Some(match self.round_trip() {
            Some(round_trip) => last.asked + round_trip + EXIT_WAIT,
            None => self.started + if self.is_remote { FIRST_REMOTE_ANSWER } else { FIRST_ANSWER },
        })
    }

    fn is_unlimited(&self) -> bool {
        self.feedback == Feedback::None && !self.is_remote
    }

    fn under_way(&self) -> usize {
        self.unasked + self.queries.iter().map(|query| query.bytes).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers 8 kB frames at 50 a second for ten simulated seconds. Gives the frames sent and the longest queue.
    fn animate(bytes_per_second: f64, round_trip: Duration, answers: bool) -> (u32, Duration) {
        let start = Instant::now();
        let (mut pacer, mut link_clear, mut due) = (Pacer::new(Feedback::Answers, true, start), start, VecDeque::new());
        let (mut frames, mut longest) = (0, Duration::ZERO);
        for now in (0..500).map(|tick| start + Duration::from_millis(20) * tick) {
            while due.pop_front_if(|due| *due <= now).is_some() {
                pacer.answered(now);
            }
            if pacer.closed_until(now).is_none() {
                link_clear = link_clear.max(now) + Duration::from_secs_f64(8000.0 / bytes_per_second);
                due.extend((pacer.sent(8000, false, now) && answers).then_some(link_clear + round_trip));
                (frames, longest) = (frames + 1, longest.max(link_clear - now));
            }
        }
        (frames, longest)
    }

    #[test]
    fn a_slow_link_is_kept_busy_with_a_short_queue() {
        for answers in [true, false] {
            let (frames, queue) = animate(20_000.0, Duration::from_millis(40), answers);
            assert!(frames >= 20 && queue < Duration::from_millis(1200), "{frames} frames, {queue:?}");
        }
    }

    #[test]
    fn a_console_whose_answers_cannot_be_read_is_held_back_only_over_ssh() {
        let now = Instant::now();
        for is_remote in [false, true] {
            let mut pacer = Pacer::new(Feedback::None, is_remote, now);
            assert!(!pacer.sent(1 << 20, true, now));
            assert_eq!(pacer.closed_until(now).is_some(), is_remote);
        }
    }

    #[test]
    fn an_exit_waits_for_the_first_answer_only_soon_after_the_start() {
        let start = Instant::now();
        let mut pacer = Pacer::new(Feedback::Answers, false, start);
        pacer.sent(100, true, start);
        assert!(pacer.answers_due() > Some(start + Duration::from_millis(600)));
        pacer.sent(100, true, start + PATIENCE);
        assert!(pacer.answers_due() < Some(start + PATIENCE));
    }

    #[test]
    fn a_fast_link_gets_nearly_every_frame_from_far_away() {
        let (frames, _) = animate(5e6, Duration::from_millis(150), true);
        assert!(frames > 450, "{frames} frames");
    }
}
