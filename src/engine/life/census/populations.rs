//! The population of each generation, which repeats or rises steadily once a pattern does.

use md5::{Digest, Md5};

use super::Place;
use super::sandbox::Sandbox;
use crate::engine::Control;
use crate::engine::life::UniverseError;

/// Something that passes this, and eight times the cells that it began with, is not followed further.
const EXPLOSION: u64 = 100_000;

pub struct Populations(Vec<i64>);

impl Populations {
    /// Those of three times `longest` generations, if they have a [period](Self::period). The sandbox is left at the last.
    pub fn periodic(
        cells: &[Place],
        longest: u64,
        sandbox: &mut Sandbox,
        control: &Control,
    ) -> Result<Option<(Self, u64)>, UniverseError> {
        sandbox.load(cells, control)?;
        let mut record = Self(vec![cells.len() as i64]);
        let is_whole = record.extend(3 * longest, sandbox, control)?;
        Ok(is_whole.then(|| record.period(longest)).flatten().map(|period| (record, period)))
    }

    /// False if the pattern dies or explodes first.
    pub fn extend(&mut self, last: u64, sandbox: &mut Sandbox, control: &Control) -> Result<bool, UniverseError> {
        while self.0.len() as u64 <= last {
            sandbox.advance(1, control)?;
            let population = sandbox.population();
            if population == 0 || population > EXPLOSION.max(8 * self.0[0] as u64) {
                return Ok(false);
            }
            self.0.push(population as i64);
        }
        Ok(true)
    }

    /// Whether the gain over `lag` generations repeats after `period`.
    fn gain_repeats(&self, lag: usize, period: usize) -> bool {
        self.0.windows(lag + period + 1).all(|it| it[lag] - it[0] == it[period + lag] - it[period])
    }

    /// The fewest generations after which the gain over as many repeats.
    pub fn period(&self, longest: u64) -> Option<u64> {
        (1..=longest).find(|&period| self.gain_repeats(period as usize, period as usize))
    }

    pub fn rises(&self, period: u64) -> bool {
        self.0[period as usize] > self.0[0]
    }

    /// Catagolue's code for what grows so, and the mean gain in a period as a fraction.
    pub fn signature(&self, period: u64) -> (String, (u64, u64)) {
        let period = period as usize;
        let lag = (1..period).find(|&lag| self.gain_repeats(period, lag)).unwrap_or(period);
        let gains = self.0.windows(lag + 1).take(period).map(|it| (it[lag] - it[0]) as i32);
        let [sum, squares, cubes] =
            [1, 2, 3].map(|power| gains.clone().fold(0i32, |sum, gain| sum.wrapping_add(gain.wrapping_pow(power))));
        let digest: String =
            Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")).collect();
        (format!("yl{period}_{lag}_{sum}_{digest}"), (sum.unsigned_abs().into(), lag as u64))
    }
}
