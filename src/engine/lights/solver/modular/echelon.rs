//! Gaussian elimination that keeps only the band of each equation, so that its work is keys × width².

use super::Digits;
use crate::engine::lights::{Cell, Grid, States};

/// An equation whose first term is 1 times its own unknown.
#[derive(Clone)]
struct Pivot {
    /// From that unknown on.
    terms: Digits,
    sum: u8,
}

pub struct Echelon {
    states: States,
    /// For each unknown, unless it is free.
    pivots: Vec<Option<Pivot>>,
    has_contradiction: bool,
}

impl Echelon {
    /// The equations for putting out `lights`, with an unknown for each of `keys`.
    pub fn new(lights: &Grid, keys: &[Cell]) -> Self {
        let (rules, width) = (lights.rules(), lights.shape().width());
        let mut unknowns = vec![0; lights.shape().area()];
        for (unknown, key) in keys.iter().enumerate() {
            unknowns[key.y * width + key.x] = unknown;
        }
        let mut echelon = Self { states: rules.states(), pivots: vec![None; keys.len()], has_contradiction: false };
        let mut terms = vec![0; keys.len()];
        for (own, &light) in keys.iter().enumerate() {
            let (mut first, mut last) = (own, own);
            for unknown in rules.reached(light).into_iter().map(|key| unknowns[key.y * width + key.x]) {
                terms[unknown] = 1;
                (first, last) = (first.min(unknown), last.max(unknown));
            }
            echelon.insert(&mut terms, first, last + 1, rules.states().negative(lights.get(light)));
        }
        echelon
    }

    /// Takes in an equation whose terms are 0 outside `first..end`, and leaves all of `terms` 0.
    fn insert(&mut self, terms: &mut [u8], mut first: usize, mut end: usize, mut sum: u8) {
        let states = self.states;
        while let Some(zeros) = terms[first..end].iter().position(|&term| term > 0) {
            first += zeros;
            let Some(pivot) = &self.pivots[first] else {
                let factor = states.inverse(terms[first]);
                let mut scaled = vec![0; end - first];
                states.add_multiple(&mut scaled, &terms[first..end], factor);
                self.pivots[first] = Some(Pivot { terms: scaled, sum: sum * factor % states.count() });
                return terms[first..end].fill(0);
            };
            let factor = states.negative(terms[first]);
            states.add_multiple(&mut terms[first..], &pivot.terms, factor);
            (sum, end) = ((sum + factor * pivot.sum) % states.count(), end.max(first + pivot.terms.len()));
        }
        self.has_contradiction |= sum > 0;
    }

    /// The solution in which no free key is pressed.
    pub fn solution(&self) -> Option<Digits> {
        (!self.has_contradiction).then(|| self.substituted(None))
    }

    /// One for each free key, which it presses once.
    pub fn quiet_patterns(&self) -> Vec<Digits> {
        let free = (0..self.pivots.len()).filter(|&unknown| self.pivots[unknown].is_none());
        free.map(|unknown| self.substituted(Some(unknown))).collect()
    }

    /// Works back from the last unknown. With a `free` one to set to 1, every sum is taken as 0.
    fn substituted(&self, free: Option<usize>) -> Digits {
        let (states, mut values) = (self.states, vec![0; self.pivots.len()]);
        if let Some(free) = free {
            values[free] = 1;
        }
        for unknown in (0..free.unwrap_or(values.len())).rev() {
            let Some(Pivot { terms, sum }) = &self.pivots[unknown] else { continue };
            let rest: u32 = terms.iter().zip(&values[unknown..]).map(|(term, value)| u32::from(term * value)).sum();
            let wanted = if free.is_some() { 0 } else { *sum };
            values[unknown] = (wanted + states.negative((rest % u32::from(states.count())) as u8)) % states.count();
        }
        values
    }
}
