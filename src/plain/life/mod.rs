//! Life: its open plane, and the way into its puzzles.

mod cells;
mod frame;
mod inspecting;
mod objects;
mod patterns;
mod plane;
mod puzzle;
mod search;
mod universe;

pub use self::plane::open as open_plane;
pub use self::search::open as open_search;

use super::place::Done;
use super::{Context, game};
use crate::engine::Cancelled;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Order, Session};
use crate::engine::playable::Daily;
use crate::profile::lifecycle::TrackedGame;

fn dealt(order: Order, cx: &mut Context) -> Result<TrackedGame<Session>, Cancelled> {
    let puzzle = order.deal(&cx.begin_work())?;
    Ok(cx.opener().life_puzzle(order.mode(), puzzle))
}

pub fn open_daily(daily: Daily, cx: &mut Context) -> Done {
    let known = cx.opener().known_life_daily(daily);
    game::open(known.map_or_else(|| dealt(Order::Daily(daily), cx), Ok)?, cx)
}

/// The unfinished puzzle of this grade, or else a new one.
pub fn open_grade(grade: Grade, cx: &mut Context) -> Done {
    match cx.opener().unfinished_life_puzzle(grade) {
        Some(unfinished) => game::open(unfinished, cx),
        None => deal_grade(grade, cx),
    }
}

pub fn deal_grade(grade: Grade, cx: &mut Context) -> Done {
    game::open(dealt(Order::Grade { grade, seed: cx.seeds.seed() }, cx)?, cx)
}
