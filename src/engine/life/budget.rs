//! The memory that one piece of work on cells may take, and the means to stop it.

use crate::engine::Control;

/// Work checks its budget as it grows, by an estimate of its peak that errs on the high side.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    limit: usize,
    /// The part of the limit that earlier steps of the work still hold.
    held: usize,
    control: Option<&'a Control>,
}

/// Why work on cells gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BudgetError {
    #[error("the pattern is too large for the limit of {} MiB of memory", .limit.div_ceil(1 << 20))]
    OutOfMemory { limit: usize },
    /// The work passed a fixed cap on its steps, so more memory would not help.
    #[error("the pattern is too intricate to rearrange in memory")]
    TooIntricate,
    #[error("cancelled")]
    Cancelled,
}

/// Cannot be cancelled, and has room for any pattern that a universe with the default options can hold.
impl Default for Budget<'_> {
    fn default() -> Self {
        Self { limit: Self::AMPLE, held: 0, control: None }
    }
}

impl<'a> Budget<'a> {
    /// The bytes of the default budget. Text and a tree being built are far less compact than a universe.
    pub const AMPLE: usize = (1usize << 30).saturating_mul(8);

    pub const UNLIMITED: Self = Self { limit: usize::MAX, held: 0, control: None };

    pub fn new(bytes: usize, control: &'a Control) -> Self {
        Self { limit: bytes, held: 0, control: Some(control) }
    }

    pub fn bytes_left(self) -> usize {
        self.limit - self.held
    }

    /// For work that runs a universe.
    pub fn control(self) -> Control {
        self.control.cloned().unwrap_or_default()
    }

    pub fn is_cancelled(self) -> bool {
        self.control.is_some_and(Control::is_cancelled)
    }

    /// Fails if the work was cancelled, or if `bytes` are more than it has left.
    pub fn check(self, bytes: usize) -> Result<(), BudgetError> {
        if self.is_cancelled() {
            Err(BudgetError::Cancelled)
        } else if bytes > self.bytes_left() {
            Err(BudgetError::OutOfMemory { limit: self.limit })
        } else {
            Ok(())
        }
    }

    /// What each of so many parts of the work may take, side by side.
    pub fn shared_by(self, parts: usize) -> Self {
        Self { held: self.limit - self.bytes_left() / parts, ..self }
    }

    /// What is left for further steps while `bytes` stay in use.
    pub fn holding(self, bytes: usize) -> Result<Self, BudgetError> {
        self.check(bytes)?;
        Ok(Self { held: self.held + bytes, ..self })
    }
}

/// The bytes to allow for a list that may double at its next push.
pub fn list_memory<T>(list: &Vec<T>) -> usize {
    list.capacity().max(2 * list.len()) * size_of::<T>()
}
