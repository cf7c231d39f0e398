//! A pattern by its objects: what each is, where, and which way it goes.

use crate::engine::life::census::{self, Census, CensusError, CensusLimit, Place};
use crate::engine::life::motion::Motion;
use crate::engine::life::session::Resources;
use crate::engine::life::{AnyPattern, BigInt, Bounds};
use crate::engine::text::{capitalized, counted, listed, shortened};
use crate::plain::Context;

/// More than this are left for a question that names their kind.
const MOST_LISTED: usize = 40;

/// How many kinds of object a sentence names.
pub const MOST_KINDS: usize = 8;

#[derive(Clone, Copy)]
pub enum Coordinates {
    /// Those of the open plane.
    XAndY,
    /// Those of a puzzle's frame.
    RowsAndColumns,
}

/// In full, unless it has too many digits to follow.
pub fn number(integer: &impl std::fmt::Display) -> String {
    shortened(integer, 19)
}

pub fn area(bounds: &Bounds, coordinates: Coordinates) -> String {
    let span = |[one, many]: [&str; 2], from: BigInt, to: BigInt| match from == to {
        true => format!("{one} {}", number(&from)),
        false => format!("{many} {} to {}", number(&from), number(&to)),
    };
    let (left, top, right, bottom) = (bounds.x.clone(), bounds.y.clone(), bounds.right(), bounds.bottom());
    match coordinates {
        Coordinates::XAndY => format!("{}, {}", span(["x"; 2], left, right), span(["y"; 2], top, bottom)),
        Coordinates::RowsAndColumns => {
            format!(
                "{}, {}",
                span(["row", "rows"], top + 1, bottom + 1),
                span(["column", "columns"], left + 1, right + 1)
            )
        }
    }
}

pub fn survey(pattern: &AnyPattern, resources: Resources, cx: &mut Context) -> Result<Census, CensusError> {
    census::survey(pattern, CensusLimit::within(&cx.limits), resources.side, &cx.begin_work())
}

fn heading(Motion { dx, dy, .. }: Motion) -> String {
    let ways = [(dy, ["up", "down"]), (dx, ["left", "right"])].into_iter().filter(|&(step, _)| step != 0);
    match listed(ways.map(|(step, words)| words[usize::from(step > 0)]), "and") {
        way if way.is_empty() => way,
        way => format!(", flying {way}"),
    }
}

/// The objects and then the patches, in the order of their numbers: what each is, and its cells.
pub fn parts(census: &Census) -> impl Iterator<Item = (String, &[Place])> {
    let objects = census
        .objects
        .iter()
        .map(|object| (object.species.label() + &object.motion.map(heading).unwrap_or_default(), &object.cells[..]));
    let patches = census
        .patches
        .iter()
        .map(|cells| (format!("changing patch of {}", counted(cells.len(), "cell", "cells")), &cells[..]));
    objects.chain(patches)
}

/// A line for each of those whose name has these words in it.
pub fn tell_each(census: &Census, kind: &str, coordinates: Coordinates, cx: &mut Context) {
    let kind = kind.to_lowercase();
    let wanted =
        parts(census).zip(1..).filter(|((name, _), _)| name.to_lowercase().contains(kind.trim_end_matches('s')));
    let wanted = Vec::from_iter(wanted);
    for ((name, cells), number) in wanted.iter().take(MOST_LISTED) {
        let number = if matches!(coordinates, Coordinates::XAndY) { format!("{number}, ") } else { String::new() };
        cx.say(format!("{number}{}: {}.", capitalized(name), area(&census.bounds(cells), coordinates)));
    }
    match wanted.len() {
        0 if !kind.is_empty() => cx.say(format!("None. There is {}.", census.contents(MOST_KINDS))),
        count if count > MOST_LISTED => {
            cx.say(format!("And {} more. Name a kind, or give a number.", number(&(count - MOST_LISTED))))
        }
        _ => {}
    }
}
