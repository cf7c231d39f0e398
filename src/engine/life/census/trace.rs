//! Cutting a pattern into clusters that do not touch for a while.

use hashbrown::HashMap;

use super::Place;
use super::sandbox::Sandbox;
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

    fn add(&mut self, sandbox: &Sandbox, control: &Control) -> Result<(), UniverseError> {
        sandbox.cells(control)?.for_each_block(|x, y, bits| *self.0.entry((x, y)).or_default() |= bits);
        Ok(())
    }
}

/// The live cells of each cluster, sorted. Two cells belong together if those that live in the next `span` generations
/// link them by steps of at most `distance`. A cluster that lies across a joined edge comes in one piece.
pub fn clusters(
    cells: &[Place],
    span: u64,
    (grid, distance): (Grid, i64),
    sandbox: &mut Sandbox,
    control: &Control,
) -> Result<Vec<Vec<Place>>, UniverseError> {
    let (mut live, mut traced) = (Blocks::default(), Blocks::default());
    sandbox.load(cells, control)?;
    live.add(sandbox, control)?;
    traced.0.clone_from(&live.0);
    for _ in 0..span {
        sandbox.advance(1, control)?;
        traced.add(sandbox, control)?;
    }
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
            let around = (y - distance..=y + distance).flat_map(|y| (x - distance..=x + distance).map(move |x| (x, y)));
            pending
                .extend(around.filter_map(|place| Some((place, land(place).filter(|&landed| traced.take(landed))?))));
        }
        cluster.sort_unstable();
        clusters.push(cluster);
    }
    Ok(clusters)
}
