//! Skipping to the end of a run once the whole grid repeats itself, by Brent's method.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{ByteSquare, ByteTiles, Place, Run, is_blank};

/// The generations for which the first landmark is kept. Each later one is kept twice as long.
const FIRST_SPAN: u64 = 256;

/// A copy of an earlier generation, to compare the later ones with.
pub struct Landmark {
    squares: HashMap<Place, ByteSquare>,
    age: u64,
    span: u64,
    /// A tile that differed last time, and so is likely to again.
    suspect: Place,
}

impl Landmark {
    pub fn bytes(&self) -> usize {
        self.squares.allocation_size()
            + self.squares.values().next().map_or(0, |square| square.len()) * self.squares.len()
    }
}

impl ByteTiles {
    /// Called after each generation. Only even numbers are skipped, since a kernel may go by the generation's parity.
    pub(super) fn skip_cycles(&mut self, rest: &BigUint, run: &mut Run) {
        if self.awake.iter().next().is_none() && (!run.keeps_alive || self.has_life(1 - self.now)) {
            run.left %= 2u8;
            return;
        }
        let span = match self.landmark.take() {
            None => FIRST_SPAN,
            Some(mut landmark) => {
                landmark.age += 1;
                if landmark.age.is_multiple_of(2) && self.matches(&mut landmark) {
                    run.left %= landmark.age;
                    return;
                }
                if landmark.age < landmark.span {
                    self.landmark = Some(landmark);
                    return;
                }
                2 * landmark.span
            }
        };
        let is_worth_looking = (&run.left - rest).to_u64().is_none_or(|left| left >= 8 * FIRST_SPAN);
        if is_worth_looking && self.tile_bytes / 2 <= self.room() {
            let squares = self.ids.keys().filter_map(|&place| Some((place, self.square(place)?)));
            let squares =
                squares.filter(|(_, cells)| !is_blank(cells)).map(|(place, cells)| (place, cells.into())).collect();
            self.landmark = Some(Landmark { squares, age: 0, span, suspect: (0, 0) });
        }
    }

    fn matches(&self, landmark: &mut Landmark) -> bool {
        let differs = |place: &Place| match (self.square(*place), landmark.squares.get(place)) {
            (Some(now), Some(then)) => *now != **then,
            (Some(now), None) => !is_blank(now),
            (None, then) => then.is_some(),
        };
        let places = [&landmark.suspect].into_iter().chain(self.ids.keys()).chain(landmark.squares.keys());
        let suspect = places.copied().find(differs);
        landmark.suspect = suspect.unwrap_or_default();
        suspect.is_none()
    }
}
