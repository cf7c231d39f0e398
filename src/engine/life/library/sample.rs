//! A start that shows what a rule is like.

use super::SHOWPIECES;
use crate::engine::life::cells::Cells;
use crate::engine::life::rule::Family;
use crate::engine::life::soup::Soup;
use crate::engine::life::{AnyPattern, AnyRule, Budget};

/// A table's showpiece, one cell where one is enough to grow, or else a soup of about this size.
/// It is on the plane if it does not fit the rule's grid.
pub fn sample(rule: &AnyRule, (width, height): (u32, u32), budget: Budget) -> Option<AnyPattern> {
    let soup = Soup { width, height, percent: 35, seed: 1 };
    let cells = match &rule.family {
        Family::Table(table) => match showpiece(rule) {
            Some(showpiece) => return Some(showpiece.clone().with_rule(rule.clone()).unwrap_or(showpiece)),
            None => soup.mixed(table.last_state(), budget).ok()?,
        },
        Family::TwoState(transitions)
            if !transitions.lives(0) && (0..9).any(|at| at != 4 && transitions.lives(1 << at)) =>
        {
            Cells::from_points([(0, 0)]).into()
        }
        Family::Larger(larger) => {
            // A little denser than a birth needs, and wide enough for a whole neighbourhood.
            let (percent, least) = ((larger.birth.start() * 100 / larger.size() + 8).min(50), 3 * larger.range as u32);
            let [width, height] = [width, height].map(|side| side.max(least.min(60)));
            Soup { width, height, percent: percent as u8, ..soup }.cells(budget).ok()?.into()
        }
        _ => soup.cells(budget).ok()?.into(),
    };
    let inside = cells.bounds().and_then(|bounds| rule.grid.clip(&bounds))?;
    Some(AnyPattern::new(cells.cropped(&inside, budget).ok()?, rule.clone()))
}

fn showpiece(rule: &AnyRule) -> Option<AnyPattern> {
    // Nobili's states begin with von Neumann's.
    let is_nobili = rule.on_plane() == "Nobili32".parse().ok()?;
    let heading = format!("rule = {}\n", if is_nobili { "JvN29".to_owned() } else { rule.family.to_string() });
    let pattern = SHOWPIECES.iter().find(|entry| entry.rle.starts_with(&heading))?.pattern();
    // A table from a file may have a famous name, and other states.
    (is_nobili || pattern.rule.family == rule.family).then_some(pattern)
}
