//! A board in words, and the keys that a line names.

use crate::engine::lights::{Cell, Grid, Rules};
use crate::engine::text::{capitalized, counted, grouped, listed};
use crate::plain::phrases::{self, Axis, RowColumn};
use crate::plain::typed;

pub fn row_column(cell: Cell) -> RowColumn {
    (cell.y as i64 + 1, cell.x as i64 + 1)
}

pub fn key(cell: Cell) -> String {
    phrases::place(row_column(cell))
}

pub fn keys(cells: impl IntoIterator<Item = Cell>) -> String {
    phrases::places(cells.into_iter().map(row_column))
}

pub fn cell((row, column): RowColumn, rules: &Rules) -> Result<Cell, String> {
    let shape = rules.shape();
    let y = typed::index(&row.to_string(), shape.height(), "row");
    let cell = y.and_then(|y| Ok(Cell { x: typed::index(&column.to_string(), shape.width(), "column")?, y }));
    cell.map_err(|advice| format!("there is no {}: {advice}", phrases::place((row, column))))
}

/// The keys of a grid, under a label for each digit that it has.
pub fn by_digit(grid: &Grid, label: impl Fn(u8) -> String) -> String {
    let with = |digit| grid.digits().filter(move |&(_, it)| it == digit).map(|(cell, _)| row_column(cell));
    phrases::joined((1..=grid.rules().states().last()).map(|digit| phrases::labelled(&label(digit), with(digit))))
}

/// A set of presses.
pub fn presses(grid: &Grid) -> String {
    match grid.rules().is_binary() {
        true => format!("{}.", capitalized(&keys(grid.lit()))),
        false => by_digit(grid, |times| counted(times, "press each", "presses each")),
    }
}

/// Where its lights are, or with more than two states, the state of each key in turn.
pub fn line(grid: &Grid, axis: Axis, index: usize) -> String {
    let (number, [name, across]) = (index as i64 + 1, axis.nouns());
    let cells = Vec::from_iter(grid.shape().cells().filter(|&cell| !axis.along(number, [row_column(cell)]).is_empty()));
    let those = |is_meant: &dyn Fn(Cell) -> bool| {
        axis.along(number, cells.iter().copied().filter(|&it| is_meant(it)).map(row_column))
    };
    let (lit, holes) = (those(&|cell| grid.is_lit(cell)), those(&|cell| !grid.rules().has_key(cell)));
    let state = |&cell: &Cell| if grid.rules().has_key(cell) { grid.get(cell).to_string() } else { "hole".into() };
    let contents = match (lit.is_empty(), grid.rules().is_binary()) {
        (true, _) => "dark".into(),
        (false, true) => phrases::numbers(lit),
        (false, false) => {
            return format!("{} {number}: {}.", capitalized(name), listed(cells.iter().map(state), "and"));
        }
    };
    let holes = if holes.is_empty() {
        String::new()
    } else {
        format!(" No key in {}.", phrases::named_numbers(across, &holes))
    };
    format!("{} {number}: {contents}.{holes}", capitalized(name))
}

pub fn typed_line(grid: &Grid, axis: Axis, typed: &str) -> Result<String, String> {
    let count = if matches!(axis, Axis::Row) { grid.shape().height() } else { grid.shape().width() };
    Ok(line(grid, axis, typed::index(typed, count, axis.nouns()[0])?))
}

/// What the rows list, and then each of them.
pub fn board(grid: &Grid) -> Vec<String> {
    if grid.is_dark() && grid.rules().holes().is_none() {
        return vec!["Every key is dark.".into()];
    }
    let heading =
        if grid.rules().is_binary() { "The lit columns of each row:" } else { "Each key's state, from the left:" };
    [heading.into()].into_iter().chain((0..grid.shape().height()).map(|y| line(grid, Axis::Row, y))).collect()
}

/// `4 rows of 5 keys, 3 states`.
pub fn size_and_rules(rules: &Rules) -> String {
    let shape = rules.shape();
    let size = format!("{} rows of {}", shape.height(), counted(shape.width(), "key", "keys"));
    let parts = [size].into_iter().chain(shape.wraps().then(|| "wrapped".into())).chain(rules.differences());
    Vec::from_iter(parts).join(", ")
}

/// The lights that differ, by what they become. `when` is as in "Now lit".
pub fn changes(when: &str, before: &Grid, after: &Grid) -> String {
    let now = |state| {
        let changed = after.rules().keys().filter(|&key| after.get(key) == state && before.get(key) != state);
        let label = match (state, after.rules().is_binary()) {
            (0, _) => format!("{when} dark"),
            (_, true) => format!("{when} lit"),
            (_, false) => format!("{when} at {state}"),
        };
        phrases::labelled(&label, changed.map(row_column))
    };
    phrases::joined((0..=after.rules().states().last()).map(now))
}

/// Nothing for the usual goal.
pub fn goal(goal: &Grid) -> Option<String> {
    match (goal.is_all_lit(), goal.rules().is_binary()) {
        _ if goal.is_dark() => None,
        (true, true) => Some("The goal is to light every key.".into()),
        (true, false) => Some("The goal is to bring every key to 1.".into()),
        (false, true) => Some(format!("The goal's keys, which alone must be lit: {}.", keys(goal.lit()))),
        (false, false) => {
            Some(format!("The goal is dark, but for these. {}", by_digit(goal, |state| format!("At {state}"))))
        }
    }
}

/// Chasing needs the first row that is not right, and nothing else of the board.
pub fn progress(lights: Grid, goal: &Grid, moves: usize) -> String {
    let (wrong, state) = (lights.minus(goal), if goal.is_dark() { "lit" } else { "wrong" });
    let first = wrong.lit().next().map(|first| {
        let row = Grid::of_digits(wrong.rules(), wrong.digits().filter(|(cell, _)| cell.y == first.y));
        match wrong.rules().is_binary() || !goal.is_dark() {
            true => format!("First {state}: {}.", keys(row.lit())),
            false => by_digit(&row, |state| format!("First row, at {state}")),
        }
    });
    phrases::joined([Some(format!("{} {state}.", wrong.count())), first, Some(format!("Moves {}.", grouped(moves)))])
}
