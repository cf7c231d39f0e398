//! The threads of one universe.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Starts its threads when they are first worth having.
pub struct Crew {
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Crew {
    /// The fewest runs of the kernel that repay handing them to another thread.
    pub const SHARE: usize = 256;

    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub fn is_worth_sharing(squares: usize) -> bool {
        squares >= 4 * Self::SHARE
    }

    /// Runs `work`, which makes passes over this many squares, and tells it whether to share them out with rayon.
    pub fn run<T: Send>(&self, squares: usize, work: impl FnOnce(bool) -> T + Send) -> T {
        match Self::is_worth_sharing(squares).then(|| self.pool.get_or_init(|| self.start())) {
            Some(Some(pool)) => pool.install(|| work(true)),
            _ => work(false),
        }
    }

    /// If the system refuses threads, the work is done without.
    fn start(&self) -> Option<ThreadPool> {
        let cores = std::thread::available_parallelism().ok()?;
        let threads = self.threads.map_or(cores, |threads| threads.min(cores)).get();
        (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
    }
}
