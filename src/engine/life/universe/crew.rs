//! The threads of one universe.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::tiles::MARGIN;

/// Starts its threads when they are first worth having.
pub struct Crew {
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Crew {
    /// The fewest runs of the kernel that repay handing them to another thread.
    pub const SHARE: usize = 32;

    /// The fewest that repay waking the threads.
    const WAKING: u64 = 1024;

    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub fn is_worth_sharing(squares: usize) -> bool {
        squares >= 6 * Self::SHARE
    }

    /// Runs `work`, which takes so many squares so many generations on, and tells it whether it may use rayon.
    pub fn run<T: Send>(&self, squares: usize, generations: u64, work: impl FnOnce(bool) -> T + Send) -> T {
        let visits = generations.div_ceil(MARGIN as u64).saturating_mul(squares as u64);
        match (Self::is_worth_sharing(squares) && visits >= Self::WAKING)
            .then(|| self.pool.get_or_init(|| self.start()))
        {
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
