//! The neighbourhood of every cell in a window.

use super::{AnyUniverse, Window};
use crate::engine::life::Point;
use crate::engine::life::rule::WALL;
use crate::engine::life::why::{AROUND, CountedCell};

pub struct Neighbourhoods {
    width: usize,
    /// In reading order. A place off the grid has none, and nor has a wall or a live cell beside one.
    cells: Vec<Option<CountedCell>>,
}

impl Neighbourhoods {
    /// Counted from the top left of the window.
    pub fn get(&self, (x, y): (i64, i64)) -> Option<CountedCell> {
        let (x, y) = (usize::try_from(x).ok().filter(|&x| x < self.width)?, usize::try_from(y).ok()?);
        *self.cells.get(y.checked_mul(self.width)?.checked_add(x)?)?
    }
}

impl AnyUniverse {
    /// The window's dots must be single cells. Neighbours count beyond its edges, and round those of the grid.
    /// Odd states are alive.
    pub(crate) fn neighbourhoods(&self, &Window { ref left, ref top, width, height, .. }: &Window) -> Neighbourhoods {
        let (grid, corner) = (self.rule().grid, Point { x: left - 1, y: top - 1 });
        let square = |Point { x, y }, width, height| self.window(&Window { left: x, top: y, zoom: 0, width, height });
        let mut states = square(corner.clone(), width + 2, height + 2);

        // How far each column and each row lies past the grid, counted up to 2.
        let [columns, rows] = grid.sides();
        let [columns, rows] = [(columns, &corner.x, width), (rows, &corner.y, height)].map(|(side, first, count)| {
            let past = |at: usize, rim: i64| {
                side.as_ref()
                    .is_some_and(|side| first + at < (side.start - rim).into() || first + at >= (side.end + rim).into())
            };
            Vec::from_iter((0..count + 2).map(|at| u8::from(past(at, 0)) + u8::from(past(at, 1))))
        });
        let places = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y)));
        for at in places.filter(|&(x, y)| columns[x].max(rows[y]) == 1).map(|(x, y)| (x as i64, y as i64)) {
            if let Some(landed) = grid.land_point(&corner.moved(at, 0)) {
                states.set(at.0, at.1, square(landed, 1, 1).state(0, 0));
            }
        }

        let state = |(x, y): (i32, i32)| states.state(x as usize, y as usize);
        let cell = |(column, row): (usize, usize)| {
            let at @ (x, y) = (column as i32, row as i32);
            let is_beside_wall = || AROUND.iter().any(|(across, down)| state((x + across, y + down)) == WALL);
            let is_counted = state(at) != WALL && !(state(at) & 1 == 1 && is_beside_wall());
            (columns[column] + rows[row] == 0 && is_counted).then(|| CountedCell::of(at, |at| state(at) & 1 == 1))
        };
        let places = (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y)));
        Neighbourhoods { width, cells: places.map(cell).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Control;
    use crate::engine::life::AnyPattern;
    use crate::engine::life::why::{Fate, counted_rule};

    /// The engine is the judge: the fates must be its next generation, in windows that cut the pattern anywhere.
    #[test]
    fn fates_are_the_next_generation() {
        let soup = "2ob2ob2o$obo2b3o$b3obo$o3b2obo$2obo2b2o$b2ob3o!";
        let roomy = ["", ":T8,6", ":T9,7", ":T8+3,6", ":T0,6", ":K8*,6", ":C8,6", ":S8", ":P8,6", "History:T8,6"];
        let grids = [&roomy.map(|grid| (grid, soup))[..], &[(":T2,3", "o$2o$bo!"), (":T1,1", "o!")]].concat();
        for (rule, (grid, cells)) in
            ["B3/S23", "B2/S", "B1357/S02468"].iter().flat_map(|r| grids.iter().map(move |g| (r, g)))
        {
            let pattern: AnyPattern = format!("x = 0, y = 0, rule = {rule}{grid}\n{cells}").parse().unwrap();
            let rule = counted_rule(&pattern.rule).unwrap();
            let now = AnyUniverse::new(&pattern).unwrap();
            let mut next = AnyUniverse::new(&pattern).unwrap();
            next.advance(1u8, &Control::new()).unwrap();
            let mut counted = 0;
            for (left, top) in (-12..12).step_by(3).flat_map(|x| (-12..12).step_by(2).map(move |y| (x, y))) {
                let window = Window { left: left.into(), top: top.into(), zoom: 0, width: 3, height: 2 };
                let (cells, after) = (now.neighbourhoods(&window), next.window(&window));
                for (x, y) in (0..3).flat_map(|x| [(x, 0), (x, 1)]) {
                    let fate = cells.get((x, y)).map(|cell| cell.fate(rule));
                    let lives = matches!(fate, Some(Fate::Survives | Fate::IsBorn));
                    assert_eq!(
                        lives,
                        after.state(x as usize, y as usize) & 1 == 1,
                        "{rule}{grid} at {}, {}",
                        left + x,
                        top + y
                    );
                    counted += u32::from(fate.is_some());
                }
            }
            let [columns, rows] = pattern.rule.grid.sides().map(|side| side.map_or(24, Iterator::count));
            assert_eq!(counted as usize, columns * rows);
        }
    }
}
