//! The threads of one universe.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tiles::RIM;

/// A thread pool that starts its threads only when there is first enough work to share.
pub struct LazyPool {
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl LazyPool {
    /// The fewest runs of the kernel that repay handing them to another thread.
    pub const SMALLEST_TASK: usize = 32;

    /// The fewest runs of the kernel, in a whole call of [`Self::run`], that repay waking the threads.
    const FEWEST_VISITS: u64 = 1024;

    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub fn is_worth_sharing(squares: usize) -> bool {
        squares >= 6 * Self::SMALLEST_TASK
    }

    /// Runs `work`, which advances `squares` squares by `generations`, and tells it whether it may use rayon.
    pub fn run<T: Send>(&self, squares: usize, generations: u64, work: impl FnOnce(bool) -> T + Send) -> T {
        let visits = generations.div_ceil(RIM as u64).saturating_mul(squares as u64);
        self.run_if(Self::is_worth_sharing(squares) && visits >= Self::FEWEST_VISITS, work)
    }

    /// Runs `work`, and tells it whether it may use rayon.
    pub fn run_if<T: Send>(&self, is_worth_waking: bool, work: impl FnOnce(bool) -> T + Send) -> T {
        match is_worth_waking.then(|| self.pool.get_or_init(|| self.start())) {
            Some(Some(pool)) => pool.install(|| work(true)),
            _ => work(false),
        }
    }

    #[cfg(test)]
    pub fn has_started(&self) -> bool {
        self.pool.get().is_some()
    }

    /// If the system refuses threads, the work is done on the caller's thread.
    fn start(&self) -> Option<ThreadPool> {
        let cores = std::thread::available_parallelism().ok()?;
        let threads = self.threads.map_or(cores, |threads| threads.min(cores)).get();
        (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
    }
}
