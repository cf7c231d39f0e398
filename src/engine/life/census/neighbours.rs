//! A two-state rule as a sum: each live cell adds a weight to those that see it, and the total decides.

use super::{CensusError, Place};
use crate::engine::life::AnyRule;
use crate::engine::life::rule::{Block, Family, LargerRule, Neighbourhood, Transitions};

pub struct Neighbours {
    /// From a live cell to each cell that sees it, and what it adds there. The cell itself is among them.
    weights: Vec<(Place, u32)>,
    births: Births,
}

enum Births {
    /// From an even and from an odd generation.
    ByBlock([Transitions; 2]),
    ByCount(LargerRule),
}

/// The same rule, as [`Family::TwoState`] if it can be. It has to have two states.
pub fn two_state(rule: &AnyRule) -> Result<AnyRule, CensusError> {
    refusal(rule).map_or(Ok(()), Err)?;
    match &rule.family {
        Family::Table(table) => {
            let lives = |block: Block| table.next(&std::array::from_fn(|place| (block >> place & 1) as u8)) == 1;
            Ok(AnyRule { family: Family::TwoState(Transitions::from_fn(lives)), grid: rule.grid })
        }
        _ => Ok(rule.clone()),
    }
}

/// Why a rule has no census, if it has none.
pub fn refusal(rule: &AnyRule) -> Option<CensusError> {
    match &rule.family {
        _ if rule.last_state() > 1 => Some(CensusError::ManyStates(rule.to_string())),
        Family::Larger(larger) if larger.fills_space() => Some(CensusError::FillsSpace(rule.to_string())),
        _ => None,
    }
}

impl Neighbours {
    /// Of a rule that [`two_state`] gave.
    pub fn of(rule: &AnyRule) -> Self {
        match &rule.family {
            Family::Larger(larger) => {
                let range = larger.range as i64;
                let column = |dx: i64| {
                    let reach = larger.reach(dx.unsigned_abs() as usize) as i64;
                    (-reach..=reach).map(move |dy| ((dx, dy), 1))
                };
                Self { weights: (-range..=range).flat_map(column).collect(), births: Births::ByCount(larger.clone()) }
            }
            Family::TwoState(transitions) => {
                let mask = Neighbourhood::of(transitions).mask();
                let weights =
                    (0..9).filter(|bit| mask >> bit & 1 == 1).map(|bit| ((1 - bit % 3, 1 - bit / 3), 1 << bit));
                Self { weights: weights.collect(), births: Births::ByBlock(transitions.by_parity()) }
            }
            _ => unreachable!("the other families have more states"),
        }
    }

    pub fn weights(&self) -> &[(Place, u32)] {
        &self.weights
    }

    /// Whether a dead cell with this total comes alive, from a generation with this number.
    pub fn is_born(&self, total: u32, generation: usize) -> bool {
        match &self.births {
            Births::ByBlock(tables) => tables[generation % 2].lives(total as Block),
            Births::ByCount(rule) => rule.birth.contains(&total),
        }
    }
}
