//! Questions about the open plane: its objects, its fate, and its cells one by one.

use std::collections::BTreeMap;
use std::error::Error;

use num_traits::ToPrimitive;

use super::objects::{self, Coordinates, MOST_KINDS};
use super::plane::{Plane, typed_points};
use crate::engine::life::census::{self, Census, CensusLimit};
use crate::engine::life::identify::{WatchLimit, examine};
use crate::engine::life::rule::CellState;
use crate::engine::life::why::{CountedCell, counted_rule};
use crate::engine::life::{AnyPattern, Bounds, Grid, Point};
use crate::engine::text::{capitalized, counted};
use crate::plain::place::{Command, Done};
use crate::plain::{Context, phrases, typed};

/// The most cells that are read out when they are asked for.
const MOST_READ: u32 = 400;
/// The most that are read out unasked, as the whole pattern or as what a move changed.
const FEW: usize = 12;

/// The state of each cell that is not empty, by its y and then its x.
pub type CellList = BTreeMap<(i64, i64), CellState>;

fn listing(pattern: &AnyPattern) -> Result<CellList, String> {
    let population = pattern.cells.population();
    if population > MOST_READ.into() {
        return Err(format!(
            "that is {} cells, too many to read. Try objects, or a smaller area",
            objects::number(&population)
        ));
    }
    let is_near = |it: Bounds| [it.right(), it.bottom(), it.x, it.y].iter().all(|edge| edge.bits() < 60);
    if !pattern.bounds().is_none_or(is_near) {
        return Err("those cells are too far out to read one by one".into());
    }
    Ok(pattern.cells.points().into_iter().map(|((x, y), state)| ((y, x), state)).collect())
}

/// `y 0: x 1, 2 and 5`, for each row and each state.
fn rows(cells: impl IntoIterator<Item = ((i64, i64), CellState)>) -> Vec<String> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for ((y, x), state) in cells {
        rows.entry((y, state)).or_default().push(x);
    }
    let state_in_words = |state| if state > 1 { format!(", in state {state}") } else { String::new() };
    rows.into_iter()
        .map(|((y, state), xs)| format!("y {y}, x {}{}", phrases::numbers(xs), state_in_words(state)))
        .collect()
}

/// Unless they are many.
pub fn changes(before: &CellList, after: &CellList) -> Option<String> {
    let new = Vec::from_iter(
        after.iter().filter(|(at, state)| before.get(at) != Some(state)).map(|(&at, &state)| (at, state)),
    );
    let gone = Vec::from_iter(before.keys().filter(|at| !after.contains_key(at)).map(|&at| (at, 1)));
    let is_few = new.len() + gone.len() <= FEW;
    let told = [("New", new), ("Gone", gone)]
        .map(|(label, cells)| (!cells.is_empty()).then(|| format!("{label}: {}.", rows(cells).join("; "))));
    is_few.then(|| phrases::joined(told))
}

fn tell_rows(cells: CellList, cx: &mut Context) {
    cx.say_all(cells.is_empty().then_some("No cells."));
    cx.say_all(rows(cells).into_iter().map(|row| row + "."));
}

impl Plane {
    pub(super) fn reading_commands() -> [Command<Self>; 8] {
        [
            Command::new(
                "objects, objects KIND, or objects N",
                "what there is now and where, or one object's cells",
                Self::tell_objects,
            ),
            Command::new("census", "what it settles into", Self::tell_census),
            Command::new("identify", "whether it repeats, flies, grows or dies", Self::identify),
            Command::new(
                "cells, or cells X Y to X Y",
                "every live cell, or those between two corners",
                Self::tell_area,
            ),
            Command::new("row Y", "the live cells at that y", |plane, typed, cx| plane.tell_line(typed, false, cx)),
            Command::new("column X", "the live cells at that x", |plane, typed, cx| plane.tell_line(typed, true, cx)),
            Command::new("look X Y", "that cell, and what becomes of it", Self::look),
            Command::new("about", "the pattern's own comments", |plane, _, cx| {
                let comments = plane.universe.session.about().comments();
                cx.say_all(comments.is_empty().then_some("It has no comments."));
                cx.say_all(comments.iter().take(40).map(|comment| format!("{comment:.400}")));
                Ok(())
            }),
        ]
    }

    pub(super) fn few_cells(&mut self, cx: &mut Context) -> Option<CellList> {
        let is_small = self.universe.session.universe().population() <= MOST_READ.into();
        listing(&is_small.then(|| self.universe.pattern(None, cx))?.ok()?).ok()
    }

    pub(super) fn tell_cells_if_few(&mut self, cx: &mut Context) {
        if let Some(cells) = self.few_cells(cx).filter(|cells| (1..=FEW).contains(&cells.len())) {
            cx.say(format!("Its cells: {}.", rows(cells).join("; ")));
        }
    }

    pub(super) fn survey(&mut self, cx: &mut Context) -> Result<Census, Box<dyn Error>> {
        Ok(objects::survey(&self.universe.pattern(None, cx)?, self.universe.session.resources(), cx)?)
    }

    /// The rectangle between two corners, or around an object that is given by its number.
    pub(super) fn typed_area(&mut self, typed: &str, cx: &mut Context) -> Result<Bounds, Box<dyn Error>> {
        if let Some([one, other]) = typed_points(typed).as_deref() {
            return Ok(one.span_to(other));
        }
        typed.parse::<usize>().map_err(|_| "give an object's number, or the x and y of two corners")?;
        let census = self.survey(cx)?;
        let parts = Vec::from_iter(objects::parts(&census));
        let (name, cells) = &parts[typed::index(typed, parts.len(), "number")?];
        cx.say(format!("{}.", capitalized(name)));
        Ok(census.bounds(cells))
    }

    fn tell_objects(&mut self, typed: &str, cx: &mut Context) -> Done {
        if typed.parse::<usize>().is_ok() {
            return self.tell_area(typed, cx);
        }
        let census = self.survey(cx)?;
        cx.say_all(typed.is_empty().then(|| format!("It has {}.", census.contents(MOST_KINDS))));
        objects::tell_each(&census, typed, Coordinates::XAndY, cx);
        Ok(())
    }

    fn tell_census(&mut self, _: &str, cx: &mut Context) -> Done {
        let (pattern, side) = (self.universe.pattern(None, cx)?, self.universe.session.resources().side);
        let census = census::census(&pattern, CensusLimit::within(&cx.limits), side, &cx.begin_work())?;
        cx.say(census.sentence(3 * MOST_KINDS));
        cx.say_all(census.group_sentence());
        cx.say(match census.after {
            0 => format!("{} in all. Type objects for where they are.", counted(census.population(), "cell", "cells")),
            after => format!("To get there, type step {after}."),
        });
        Ok(())
    }

    fn identify(&mut self, _: &str, cx: &mut Context) -> Done {
        let (pattern, side) = (self.universe.pattern(None, cx)?, self.universe.session.resources().side);
        let watch = if cx.limits.allows_long_searches { WatchLimit::USUAL } else { WatchLimit::BRIEF };
        let examination = examine(&pattern, (watch, CensusLimit::within(&cx.limits)), side, &cx.begin_work())?;
        cx.say_all(examination.identity.name.map(|name| format!("{}.", capitalized(name))));
        cx.say_all(examination.sentences(MOST_KINDS));
        Ok(())
    }

    fn tell_area(&mut self, typed: &str, cx: &mut Context) -> Done {
        let area = (!typed.is_empty()).then(|| self.typed_area(typed, cx)).transpose()?;
        tell_rows(listing(&self.universe.pattern(area.as_ref(), cx)?)?, cx);
        Ok(())
    }

    fn tell_line(&mut self, typed: &str, is_column: bool, cx: &mut Context) -> Done {
        let Some(&[at]) = typed::numbers(typed, &["x", "y"]).as_deref() else { return Err("give one number".into()) };
        let all = self.universe.session.universe().bounds().ok_or("the plane is empty")?;
        let line = match is_column {
            true => Bounds { x: at.into(), width: 1u8.into(), ..all },
            false => Bounds { y: at.into(), height: 1u8.into(), ..all },
        };
        match listing(&self.universe.pattern(Some(&line), cx)?)? {
            cells if is_column && !cells.is_empty() => {
                cx.say(format!("x {at}, y {}.", phrases::numbers(cells.keys().map(|&(y, _)| y))))
            }
            cells => tell_rows(cells, cx),
        }
        Ok(())
    }

    fn look(&mut self, typed: &str, cx: &mut Context) -> Done {
        let points = typed_points(typed);
        let Some([point @ Point { x, y }]) = points.as_deref() else {
            return Err("give an x and a y, such as 3 -2".into());
        };
        let around = self.universe.pattern(Some(&point.moved((-1, -1), 0).span_to(&point.moved((1, 1), 0))), cx)?;
        let (cells, (x, y)) = (listing(&around)?, x.to_i64().zip(y.to_i64()).ok_or("that is too far out")?);
        let state =
            |(across, down): (i32, i32)| cells.get(&(y + i64::from(down), x + i64::from(across))).copied().unwrap_or(0);
        let what = match (state((0, 0)), around.rule.last_state()) {
            (0, _) => "empty".into(),
            (_, 1) => "alive".into(),
            (state, _) => format!("in state {state}"),
        };
        // At a joined edge, some neighbours lie outside the nine cells.
        let rule = counted_rule(&around.rule).ok().filter(|_| around.rule.grid == Grid::Plane);
        let fate = rule.map(|rule| CountedCell::of((0, 0), |step| state(step) % 2 == 1).sentence(rule));
        cx.say(format!("x {x}, y {y}: {what}. {}", fate.unwrap_or_default()));
        Ok(())
    }
}
