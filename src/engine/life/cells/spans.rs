//! Building a tree from rows. Stretches of equal squares are handled as one, so a run of a billion cells is cheap.

use super::{Builder, Cells, LEAF_LEVEL, NodeId};
use crate::engine::life::budget::list_memory;
use crate::engine::life::{Budget, BudgetError};

/// `length` equal squares side by side, from column `x` of row `y`.
#[derive(Clone, Copy)]
pub struct Span<T> {
    pub x: i64,
    pub y: i64,
    pub length: i64,
    pub value: T,
}

/// Appends a span in reading order, unless it is empty.
pub fn push<T: Copy + Default + PartialEq>(spans: &mut Vec<Span<T>>, span: Span<T>) {
    match spans.last_mut() {
        _ if span.value == T::default() => {}
        Some(last) if last.value == span.value && (last.x + last.length, last.y) == (span.x, span.y) => {
            last.length += span.length;
        }
        _ => spans.push(span),
    }
}

/// Groups the squares of `spans`, which are in reading order, into boxes of `COLUMNS` by `ROWS`.
/// Every box with something in it is given to `emit`, in reading order.
pub fn regroup<T: Copy + Default, const COLUMNS: usize, const ROWS: usize>(
    spans: &[Span<T>],
    mut emit: impl FnMut(Span<[[T; COLUMNS]; ROWS]>) -> Result<(), BudgetError>,
) -> Result<(), BudgetError> {
    let (columns, band_of) = (COLUMNS as i64, |span: &Span<T>| span.y.div_euclid(ROWS as i64));
    for band in spans.chunk_by(|a, b| band_of(a) == band_of(b)) {
        let mut rows = [&band[..0]; ROWS];
        for row in band.chunk_by(|a, b| a.y == b.y) {
            rows[row[0].y.rem_euclid(ROWS as i64) as usize] = row;
        }
        let mut x = i64::MIN;
        while let Some(next) = rows.iter().filter_map(|row| row.first()).map(|span| span.x).min() {
            x = x.max(next.div_euclid(columns));
            let mut value = [[T::default(); COLUMNS]; ROWS];
            let mut unchanged_until = i64::MAX;
            for (row, squares) in rows.iter_mut().zip(&mut value) {
                unchanged_until = unchanged_until.min(read_row(row, x * columns, squares));
            }
            let length = (unchanged_until.div_euclid(columns) - x).max(1);
            emit(Span { x, y: band_of(&band[0]), length, value })?;
            x += length;
            for row in &mut rows {
                while row.first().is_some_and(|span| span.x + span.length <= x * columns) {
                    *row = &row[1..];
                }
            }
        }
    }
    Ok(())
}

/// Fills `squares` from column `x` on, and returns the first column that may differ from column `x`.
fn read_row<T: Copy>(row: &[Span<T>], x: i64, squares: &mut [T]) -> i64 {
    for (column, square) in (x..).zip(squares) {
        let covering = row.iter().take_while(|span| span.x <= column).find(|span| column < span.x + span.length);
        *square = covering.map_or(*square, |span| span.value);
    }
    row.first().map_or(i64::MAX, |span| if span.x > x { span.x } else { span.x + span.length })
}

/// The tree over these leaves of `builder`, which are in reading order.
pub fn assemble(mut builder: Builder, mut spans: Vec<Span<NodeId>>, budget: Budget) -> Result<Cells, BudgetError> {
    let mut level = LEAF_LEVEL;
    while spans.iter().any(|span| span.x < -1 || span.x + span.length > 1 || !(-1..1).contains(&span.y)) {
        let budget = budget.holding(spans.capacity() * size_of::<Span<NodeId>>())?;
        budget.check(builder.memory() + size_of_val(&spans[..spans.len() / 4]))?;
        let mut parents = Vec::with_capacity(spans.len() / 4);
        regroup(&spans, |Span { x, y, length, value: [[nw, ne], [sw, se]] }| {
            push(&mut parents, Span { x, y, length, value: builder.branch([nw, ne, sw, se]) });
            budget.check(builder.memory() + list_memory(&parents))
        })?;
        (spans, level) = (parents, level + 1);
    }
    let mut quarters = [NodeId::default(); 4];
    for span in spans {
        for x in span.x..span.x + span.length {
            quarters[(2 * (span.y + 1) + x + 1) as usize] = span.value;
        }
    }
    let root = builder.branch(quarters);
    Ok(builder.finish(root, level + 1))
}
