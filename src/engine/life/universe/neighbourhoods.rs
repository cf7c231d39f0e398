//! The neighbourhood of every cell in a window.

use super::{AnyUniverse, Bitmap, Window};
use crate::engine::life::BigInt;
use crate::engine::life::why::Neighbourhood;

pub struct Neighbourhoods {
    width: usize,
    /// In reading order. A place outside the torus has none.
    cells: Vec<Option<Neighbourhood>>,
}

impl Neighbourhoods {
    /// Counted from the top left of the window.
    pub fn get(&self, (x, y): (i64, i64)) -> Option<Neighbourhood> {
        let (x, y) = (usize::try_from(x).ok().filter(|&x| x < self.width)?, usize::try_from(y).ok()?);
        *self.cells.get(y.checked_mul(self.width)?.checked_add(x)?)?
    }
}

impl AnyUniverse {
    /// The window's dots must be single cells. Neighbours count beyond its edges, and round those of a torus.
    pub(crate) fn neighbourhoods(&self, &Window { ref left, ref top, width, height, .. }: &Window) -> Neighbourhoods {
        let with_rim = |across: i64, down: i64| {
            let (left, top) = (left + across - 1, top + down - 1);
            self.window(&Window { left, top, zoom: 0, width: width + 2, height: height + 2 })
        };
        let torus = self.rule().torus();
        // A torus is drawn as nine copies side by side, which gives each edge the cells of the opposite one.
        let shifts = |side: Option<u32>| side.map_or(vec![0], |side| vec![0, -i64::from(side), side.into()]);
        let (across, down) = (shifts(torus.map(|torus| torus.width)), shifts(torus.map(|torus| torus.height)));
        let copies = down.iter().flat_map(|&down| across.iter().map(move |&across| (across, down)));
        let live = copies.map(|(across, down)| with_rim(across, down)).reduce(Bitmap::union).unwrap_or_default();

        let grid = torus.map(|torus| torus.bounds());
        let on_grid = |first: &BigInt, count: usize, edges: Option<(BigInt, BigInt)>| -> Vec<bool> {
            (0..count).map(|at| edges.as_ref().is_none_or(|(from, to)| (from..=to).contains(&&(first + at)))).collect()
        };
        let columns = on_grid(left, width, grid.as_ref().map(|grid| (grid.x.clone(), grid.right())));
        let rows = on_grid(top, height, grid.as_ref().map(|grid| (grid.y.clone(), grid.bottom())));

        let is_alive = |(x, y): (i32, i32)| live.get((x + 1) as usize, (y + 1) as usize);
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let cell =
            |(x, y): (usize, usize)| (columns[x] && rows[y]).then(|| Neighbourhood::of((x as i32, y as i32), is_alive));
        Neighbourhoods { width, cells: places.map(cell).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Control;
    use crate::engine::life::AnyPattern;
    use crate::engine::life::why::Fate;

    /// The engine is the judge: the fates must be its next generation, in windows that cut the pattern anywhere.
    #[test]
    fn fates_are_the_next_generation() {
        let soup = "2ob2ob2o$obo2b3o$b3obo$o3b2obo$2obo2b2o$b2ob3o!";
        let grids = [("", soup), (":T8,6", soup), (":T9,7", soup), (":T2,3", "o$2o$bo!"), (":T1,1", "o!")];
        for (rule, (grid, cells)) in ["B3/S23", "B2/S", "B1357/S02468"].iter().flat_map(|r| grids.map(|g| (r, g))) {
            let pattern: AnyPattern = format!("x = 0, y = 0, rule = {rule}{grid}\n{cells}").parse().unwrap();
            let rule = pattern.rule.plain().unwrap();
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
                    assert_eq!(lives, after.get(x as usize, y as usize), "{rule} at {}, {}", left + x, top + y);
                    counted += u32::from(fate.is_some());
                }
            }
            assert_eq!(counted, rule.torus().map_or(24 * 24, |torus| torus.width * torus.height));
        }
    }
}
