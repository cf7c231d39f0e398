//! The screens that open over the plane.

mod browser;
mod identify;
mod new;
mod picker;
mod preview;
mod rule;
mod typed_form;
mod write;

pub use self::identify::{CensusAction, Opened, Pointed, identify, panel_rows};
pub use self::new::new_universe;
pub use self::picker::{PickerAction, Purpose, pick_pattern};
pub use self::rule::change_rule;
pub use self::write::write_pattern;
use super::search::Bookmark;
use super::worker::UniverseSource;
use crate::engine::life::formats::Reading;
use crate::engine::life::rule::CellState;
use crate::engine::life::session::Refusal;
use crate::engine::life::{AnyPattern, AnyRule, BigUint};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::pending::Pending;

/// The sizes offered for a soup or a grid.
const SIDES: [u32; 10] = [8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096];

/// What a dialog answers.
pub enum Choice {
    Generation(BigUint),
    Pattern(Box<Reading>, Purpose),
    Source(Box<UniverseSource>),
    /// The generation at which the pattern settles, to be identified again there.
    Settled(BigUint),
    /// A soup from the search, and the way back.
    Find(Box<(AnyPattern, Bookmark)>),
    Rule(AnyRule),
    /// For drawing.
    State(CellState),
}

/// The pattern that a dialog waits for, if it has come. If there can be none, the dialog closes with the reason.
fn take_pattern(pending: &mut Pending<Result<AnyPattern, Refusal>>, cx: &mut Context) -> Option<AnyPattern> {
    match pending.take()? {
        Ok(pattern) => Some(pattern),
        Err(refusal) => {
            cx.warn(sentence(refusal));
            cx.close();
            None
        }
    }
}

/// The next of `steps` above or below `value`, going round at the ends.
fn stepped(value: u32, steps: &[u32], direction: isize) -> u32 {
    let next = if direction > 0 {
        steps.iter().find(|&&step| step > value).or(steps.first())
    } else {
        steps.iter().rfind(|&&step| step < value).or(steps.last())
    };
    next.copied().unwrap_or(value)
}

/// Reads `64` or `80x40`.
fn size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', '×', ',', ' ']).unwrap_or((text, text));
    width.trim().parse().ok().zip(height.trim().parse().ok())
}
