//! What came of running a try, in words.

use super::aim::{self, Fault, USUAL_WATCH};
use super::{Aim, Exercise};
use crate::engine::life::Rule;
use crate::engine::life::identify::{Fate, Object, Trend};
use crate::engine::life::puzzle::{Grid, Place};
use crate::engine::text::{counted, grouped};

/// A run that never settles is shown for this long, unless its length is the point.
const GLIMPSE: u64 = 150;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub is_met: bool,
    pub sentence: String,
    /// The place that the sentence calls [`Verdict::LETTER`].
    pub fault: Option<Place>,
    /// How many generations show what the sentence says.
    pub generations: u64,
    /// Whether it ends as a spaceship, which a view has to follow.
    pub flies: bool,
}

impl Verdict {
    pub const LETTER: char = 'A';
}

impl Exercise {
    pub fn judge(&self, chosen: &Grid) -> Verdict {
        if let Some(faults) = self.faults(chosen) {
            return self.judge_cells(chosen, &faults);
        }
        let fate = aim::fate(&self.cells(chosen), self.aim.watch().max(USUAL_WATCH));
        let generations = match (&fate, &self.aim) {
            (Fate::Repeats(object), _) => object.period,
            (Fate::Becomes { after, object }, _) => after + object.period - 1,
            (Fate::Unknown { .. }, Aim::Last(least)) => aim::settled_at(&fate).unwrap_or(*least),
            (Fate::Unknown { .. }, _) => aim::settled_at(&fate).unwrap_or(GLIMPSE).max(GLIMPSE / 3),
            (Fate::Dies { after }, _) => *after,
        };
        let flies = aim::end(&fate).is_some_and(|end| aim::course(end) != (0, 0));
        Verdict { is_met: self.aim.is_met_by(&fate), sentence: told(&fate), fault: None, generations, flies }
    }

    fn judge_cells(&self, chosen: &Grid, faults: &[Fault]) -> Verdict {
        let (start, letter) = (self.start(chosen), Verdict::LETTER);
        let generations = match self.aim {
            Aim::Parent { generations, .. } => generations as u64,
            // Running a wrong prediction would give the rest of the answer away.
            _ => faults.is_empty().into(),
        };
        let Some(&Fault { place, should_live }) = faults.iter().min_by_key(|fault| !start.contains(fault.place)) else {
            return Verdict {
                is_met: true,
                sentence: "Every cell is right.".into(),
                fault: None,
                generations,
                flies: false,
            };
        };
        let why = start.neighbourhood(place).sentence(Rule::LIFE);
        let state = if should_live { "alive" } else { "empty" };
        let sentence = match (generations, faults.len()) {
            (0, 1) => format!("Only {letter} is wrong. {why}"),
            (0, count) => format!("{count} places are wrong. Look at {letter}. {why}"),
            (1, _) => format!("{letter} should end up {state}. {why}"),
            _ => format!("After {generations} generations {letter} should be {state}, and it is not."),
        };
        Verdict { is_met: false, sentence, fault: Some(place), generations, flies: false }
    }
}

fn told(fate: &Fate) -> String {
    let span = |count: u64| counted(count, "generation", "generations");
    match fate {
        Fate::Repeats(object) => format!("It is {}.", described(object)),
        Fate::Becomes { after, object } => format!("After {} it is {}.", span(*after), described(object)),
        Fate::Dies { after: 0 } => "Nothing is alive.".into(),
        Fate::Dies { after } => format!("After {} everything has died.", span(*after)),
        Fate::Unknown { trend: Some(Trend { gain: 0, from: 0, .. }), .. } => "Its parts never meet.".into(),
        Fate::Unknown { trend: Some(Trend { gain: 0, from, population, .. }), .. } => {
            format!("After {} it settles, with {} cells.", span(*from), grouped(population))
        }
        Fate::Unknown { trend: Some(Trend { gain, period, .. }), .. } => {
            format!("It keeps growing, by {} every {}.", counted(gain, "cell", "cells"), span(*period))
        }
        Fate::Unknown { watched, trend: None } => format!("It boils on, and is not at rest after {}.", span(*watched)),
    }
}

/// `a block, which never changes`.
fn described(object: &Object) -> String {
    let name = object.name.unwrap_or(object.motion().kind());
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    let habit = match (object.period, aim::course(object)) {
        (1, (0, 0)) => "never changes".to_owned(),
        (period, (0, 0)) => format!("repeats every {period} generations"),
        (_, (across, down)) => {
            let [upright, level] = [(down, ["up", "down"]), (across, ["to the left", "to the right"])]
                .map(|(step, words)| (step != 0).then_some(words[usize::from(step > 0)]));
            format!("flies {}", Vec::from_iter(upright.into_iter().chain(level)).join(" and "))
        }
    };
    format!("{article} {name}, which {habit}")
}
