//! The shortest way to a lesson's goal. The solver knows only whole boards, so this tries the keys in reading order.
//!
//! A light is judged as soon as the last key that reaches it is decided. That is a chase from every top row, and on a
//! lesson's small board it is soon done.

use super::{Exercise, Goal};
use crate::engine::lights::{Cell, Grid, GridGame};

struct Search<'a> {
    exercise: &'a Exercise,
    /// Each key, and the lights that matter and that no later key reaches.
    keys: Vec<(Cell, Vec<Cell>)>,
    pressed_before: Grid,
    wrong: Grid,
    presses: Grid,
    best: Option<Grid>,
}

pub fn shortest(exercise: &Exercise, game: &GridGame) -> Option<Grid> {
    let rules = game.rules();
    let is_settled_by = |key, light| exercise.matters(light) && rules.reached(light).last() == Some(&key);
    let settled = |key| rules.reached(key).into_iter().filter(|&light| is_settled_by(key, light)).collect();
    let keys = rules.keys().map(|key| (key, settled(key))).collect();
    let (pressed_before, wrong, presses) = (game.pressed(), game.wrong(), Grid::dark(rules));
    let mut search = Search { exercise, keys, pressed_before, wrong, presses, best: None };
    search.decide(0, 0);
    search.best
}

impl Search<'_> {
    /// The keys before this one are decided, and have left so many lights wrong for good.
    fn decide(&mut self, index: usize, left_wrong: usize) {
        let is_too_long = self.best.as_ref().is_some_and(|best| best.total() <= self.presses.total());
        if is_too_long || left_wrong > self.exercise.may_stay_wrong() {
            return;
        }
        let Some(&(key, _)) = self.keys.get(index) else {
            if self.exercise.goal != Goal::Quiet || self.presses != self.pressed_before.negated() {
                self.best = Some(self.presses.clone());
            }
            return;
        };
        // Going all the way round leaves the key as it was found.
        let states = self.wrong.rules().states().count();
        for times in 0..states {
            let in_all = (self.pressed_before.get(key) + times) % states;
            if self.exercise.fixed_presses(key).is_none_or(|fixed| fixed == in_all) {
                let newly_wrong = self.keys[index].1.iter().filter(|&&light| self.wrong.is_lit(light)).count();
                self.decide(index + 1, left_wrong + newly_wrong);
            }
            self.wrong.press(key);
            self.presses.add(key, 1);
        }
    }
}
