//! The bounds of cells that are kept as tiles and tori keep them: in columns, of rows of up to [`SIDE`] cells.

use super::tiles::SIDE;
use crate::engine::life::Bounds;

/// The smallest rectangle around the live cells of some columns: left, top, right and bottom.
#[derive(Default)]
pub struct Extent(Option<[i64; 4]>);

impl Extent {
    pub fn include(&mut self, (x, y): (i64, i64), rows: &[u64]) {
        let [left, top, right, bottom] = self.0.unwrap_or([i64::MAX, i64::MAX, i64::MIN, i64::MIN]);
        if left <= x && top <= y && x + SIDE as i64 <= right && y + rows.len() as i64 <= bottom {
            return;
        }
        if let Some((first, last)) = rows.iter().position(|&row| row != 0).zip(rows.iter().rposition(|&row| row != 0)) {
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            let (west, east) = (x + i64::from(columns.trailing_zeros()), x + i64::from(columns.ilog2()));
            self.0 = Some([left.min(west), top.min(y + first as i64), right.max(east), bottom.max(y + last as i64)]);
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let [left, top, right, bottom] = self.0?.map(Into::into);
        Some(Bounds::spanning((&left, &top), (&right, &bottom)))
    }
}
