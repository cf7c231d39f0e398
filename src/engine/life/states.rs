//! What the states of each rule are called, and what becomes of them under another rule.

use std::fmt;

use super::cells::Layers;
use super::rule::{CellState, Family, Rgb, WALL};
use super::{AnyRule, Budget, BudgetError};

const MARK_NAMES: [&str; WALL as usize + 1] =
    ["empty", "alive", "once alive", "marked, alive", "marked, dead", "alive from the start", "wall"];

/// For states that nothing gives a colour.
const HUES: [Rgb; 10] = [
    [80, 200, 255],
    [255, 150, 60],
    [120, 220, 110],
    [240, 110, 170],
    [245, 225, 90],
    [160, 130, 255],
    [240, 85, 80],
    [70, 210, 190],
    [90, 130, 240],
    [200, 200, 200],
];

/// What cells lose when they come under a rule with other states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateLoss {
    /// Live cells stay, in state 1.
    Marks,
    /// Those of Super. A live cell with a label stays, in state 1.
    Labels,
    /// Cells in a later state than this are gone.
    Past(CellState),
}

impl fmt::Display for StateLoss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Marks => write!(out, "the live cells are kept, without marks or walls"),
            Self::Labels => write!(out, "the live cells, marks and walls are kept, without labels"),
            Self::Past(1) => write!(out, "only the cells in state 1 are kept"),
            Self::Past(last) => write!(out, "only the cells in states 1 to {last} are kept"),
        }
    }
}

impl StateLoss {
    /// What cells made for one rule could lose under another.
    pub fn between(old: &AnyRule, new: &AnyRule) -> Option<Self> {
        let past = |last| (old.last_state() > last).then_some(Self::Past(last));
        match (old.has_marks(), new.has_marks()) {
            (true, true) => (old.last_state() > new.last_state()).then_some(Self::Labels),
            (true, false) => Some(Self::Marks),
            (false, true) => past(1),
            (false, false) => past(new.last_state()),
        }
    }

    fn applied_to(self, state: CellState) -> CellState {
        match self {
            Self::Labels if state <= WALL => state,
            Self::Marks | Self::Labels => state & 1,
            Self::Past(last) if state <= last => state,
            Self::Past(_) => 0,
        }
    }
}

/// Cells made for `old`, in the states of `new`, and what they have lost if that is anything.
pub fn converted(
    cells: &Layers,
    old: &AnyRule,
    new: &AnyRule,
    budget: Budget,
) -> Result<(Layers, Option<StateLoss>), BudgetError> {
    let Some(loss) = StateLoss::between(old, new) else { return Ok((cells.clone(), None)) };
    let kept = cells.restated(|state| loss.applied_to(state), budget)?;
    let loss = (kept != *cells).then_some(loss);
    Ok((kept, loss))
}

/// A rule table need not name its states.
pub fn name(rule: &AnyRule, state: CellState) -> Option<&str> {
    match (&rule.family, state) {
        (Family::Table(table), _) => table.state_name(state),
        (_, 0 | 1) | (Family::Marked { .. }, ..=WALL) => Some(MARK_NAMES[usize::from(state)]),
        (Family::Marked { .. }, _) => Some(if state & 1 == 1 { "label, alive" } else { "label, dead" }),
        _ => Some("fading"),
    }
}

/// The colour of a state past 0 to which its rule gives none.
pub fn hue(state: CellState) -> Rgb {
    HUES[usize::from(state - 1) % HUES.len()]
}

/// Its number, and its name if it has one: `3 wire`.
pub fn label(rule: &AnyRule, state: CellState) -> String {
    name(rule, state).map_or_else(|| format!("state {state}"), |name| format!("{state} {name}"))
}

/// The state with this number or name, or else the first whose name holds the text. Empty space is not among them.
pub fn find(rule: &AnyRule, text: &str) -> Option<CellState> {
    let (states, text) = (1..=rule.last_state(), text.to_lowercase());
    if let Ok(number) = text.parse::<u64>() {
        return number.try_into().ok().filter(|state| states.contains(state));
    }
    let names = states.filter_map(|state| Some((name(rule, state)?.to_lowercase(), state)));
    names.filter(|(name, _)| name.contains(&text)).min_by_key(|(name, _)| *name != text).map(|(_, state)| state)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_that_a_rule_lacks_are_dropped_or_become_live_cells() {
        let row = |states: &[CellState]| Layers::from_states(states.iter().zip(0..).map(|(&state, x)| ((x, 0), state)));
        for (old, new, before, after, loss) in [
            ("LifeHistory", "Life", [1, 2, 3, 6], [1, 0, 1, 0], Some(StateLoss::Marks)),
            ("LifeSuper", "LifeHistory", [4, 6, 7, 8], [4, 6, 1, 0], Some(StateLoss::Labels)),
            ("Sticks", "Brian's Brain", [1, 2, 3, 5], [1, 2, 0, 0], Some(StateLoss::Past(2))),
            ("Star Wars", "LifeHistory", [1, 2, 3, 1], [1, 0, 0, 1], Some(StateLoss::Past(1))),
            ("WireWorld", "Life", [1, 0, 1, 1], [1, 0, 1, 1], None),
        ] {
            let kept = converted(&row(&before), &old.parse().unwrap(), &new.parse().unwrap(), Budget::default());
            assert_eq!(kept, Ok((row(&after), loss)), "{old} to {new}");
        }
    }
}
