//! Langton's ant (Physica D 22, 1986). It turns one way on a blank square and the other on a marked one, flips the
//! square, and steps forward.

use super::{Automaton, Direction, Rgb};

pub struct LangtonsAnt;

#[derive(Clone, Copy, PartialEq)]
pub struct AntCell {
    is_marked: bool,
    /// The way in which an ant faces, before it turns.
    ant: Option<Direction>,
}

impl Automaton for LangtonsAnt {
    type Cell = AntCell;
    /// The heading of an ant that steps in from there.
    type Input = Option<Direction>;

    fn states(&self) -> Vec<AntCell> {
        let bare = [false, true].map(|is_marked| AntCell { is_marked, ant: None });
        let with_ants = bare.map(|square| Direction::CLOCKWISE.map(|heading| AntCell { ant: Some(heading), ..square }));
        [&bare, with_ants.as_flattened()].concat()
    }

    fn describe(&self, square: AntCell) -> (String, Rgb) {
        match (square.ant, square.is_marked) {
            (None, false) => ("blank".into(), [0, 0, 0]),
            (None, true) => ("marked".into(), [110, 170, 220]),
            (Some(heading), false) => (format!("ant facing {}", heading.name()), [255, 90, 70]),
            (Some(heading), true) => (format!("ant facing {}, on a mark", heading.name()), [255, 170, 60]),
        }
    }

    fn input(&self, neighbour: AntCell, side: Direction) -> Option<Direction> {
        let heading = neighbour.ant?.turned(if neighbour.is_marked { 3 } else { 1 });
        (heading == side.opposite()).then_some(heading)
    }

    /// Ants that meet on a square vanish.
    fn next(&self, square: AntCell, inputs: [Option<Direction>; 4]) -> AntCell {
        let mut arrivals = inputs.into_iter().flatten();
        let ant = arrivals.next().filter(|_| arrivals.next().is_none());
        AntCell { is_marked: square.is_marked != square.ant.is_some(), ant }
    }
}
