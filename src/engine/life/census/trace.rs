//! Cutting a pattern into clusters that do not touch for a while.

use hashbrown::HashMap;

use super::sandbox::{Sandbox, block_cells};
use super::{Area, Place};
use crate::engine::Control;
use crate::engine::life::{Grid, UniverseError};

/// Cells as blocks of 8 by 8.
#[derive(Default)]
struct Blocks(HashMap<Place, u64>);

impl Blocks {
    /// Says whether the cell was there.
    fn take(&mut self, (x, y): Place) -> bool {
        let bit = 1 << (8 * (y & 7) + (x & 7));
        self.0.get_mut(&(x >> 3, y >> 3)).is_some_and(|bits| std::mem::replace(bits, *bits & !bit) & bit != 0)
    }

    fn take_all(&mut self, area: Area, mut visit: impl FnMut(Place)) {
        // The lines of a block, each `width` bits, that lie from one coordinate to another.
        let lines = |block: i64, from: i64, to: i64, width: i64| {
            let (first, last) = ((from - 8 * block).max(0), (to - 8 * block).min(7));
            (u64::MAX << (width * first)) & (u64::MAX >> (64 - width * (last + 1)))
        };
        for y in area.top >> 3..=area.bottom >> 3 {
            for x in area.left >> 3..=area.right >> 3 {
                let Some(cells) = self.0.get_mut(&(x, y)) else { continue };
                let columns = lines(x, area.left, area.right, 1) * 0x0101_0101_0101_0101;
                let taken = *cells & columns & lines(y, area.top, area.bottom, 8);
                *cells ^= taken;
                block_cells((x, y), taken).for_each(&mut visit);
            }
        }
    }

    fn add(&mut self, sandbox: &Sandbox, control: &Control) -> Result<(), UniverseError> {
        sandbox.cells(control)?.for_each_block(|x, y, bits| *self.0.entry((x, y)).or_default() |= bits);
        Ok(())
    }
}

/// The cells of one generation, and all that live in the next few.
pub struct Trace {
    live: Blocks,
    traced: Blocks,
}

impl Trace {
    /// Over `span` generations, unless the population passes `most_cells`.
    pub fn of(
        cells: &[Place],
        span: u64,
        most_cells: u64,
        sandbox: &mut Sandbox,
        control: &Control,
    ) -> Result<Option<Self>, UniverseError> {
        let mut live = Blocks::default();
        sandbox.load(cells, control)?;
        live.add(sandbox, control)?;
        let mut traced = Blocks(live.0.clone());
        for _ in 0..span {
            sandbox.advance(1, control)?;
            if sandbox.population() > most_cells {
                return Ok(None);
            }
            traced.add(sandbox, control)?;
        }
        Ok(Some(Self { live, traced }))
    }

    /// The `cells` of each cluster, sorted. Two belong together if traced cells link them by steps of at most
    /// `distance`. A cluster that lies across a joined edge comes in one piece.
    pub fn clusters(
        self,
        cells: &[Place],
        grid: Grid,
        distance: i64,
        control: &Control,
    ) -> Result<Vec<Vec<Place>>, UniverseError> {
        let Self { mut live, mut traced } = self;
        let land = |(x, y)| if grid == Grid::Plane { Some((x, y)) } else { grid.land(x, y) };
        let (mut clusters, mut pending) = (Vec::new(), Vec::new());
        for &first in cells {
            if !traced.take(first) {
                continue;
            }
            let mut cluster = Vec::new();
            pending.push((first, first));
            while let Some(((x, y), landed)) = pending.pop() {
                control.check()?;
                if live.take(landed) {
                    cluster.push((x, y));
                }
                let around = Area::around([(x, y)]).widened(distance);
                let corners = [(around.left, around.top), (around.right, around.bottom)];
                if corners.into_iter().all(|corner| land(corner) == Some(corner)) {
                    traced.take_all(around, |place| pending.push((place, place)));
                    continue;
                }
                let places =
                    (around.top..=around.bottom).flat_map(|y| (around.left..=around.right).map(move |x| (x, y)));
                pending.extend(
                    places.filter_map(|place| Some((place, land(place).filter(|&landed| traced.take(landed))?))),
                );
            }
            cluster.sort_unstable();
            clusters.push(cluster);
        }
        Ok(clusters)
    }
}
