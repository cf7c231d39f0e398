//! Gauss-Jordan elimination as a class would do it, one step at a time and in words.

use super::{Cell, Grid, Rules, Shape, States};
use crate::engine::text::{counted, listed};

/// The most keys for which the whole system is shown. 9×9 is the next square after 5×5 to have quiet patterns.
pub const MOST_UNKNOWNS: usize = 81;
/// Above this, lines and keys are counted instead of named.
const MOST_NAMED: usize = 9;

/// A sum of presses and what it must equal, modulo the states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    /// For each key, in reading order.
    pub terms: Vec<u8>,
    pub sum: u8,
}

impl Equation {
    fn first_key(&self) -> Option<usize> {
        self.terms.iter().position(|&term| term > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.first_key().is_none()
    }

    pub fn is_contradiction(&self) -> bool {
        self.is_empty() && self.sum > 0
    }
}

/// One equation for each light, in reading order, that together put them all out.
pub fn equations(lights: &Grid) -> Vec<Equation> {
    let rules = lights.rules();
    let equation = |light| {
        let keys = rules.reached(light);
        let terms = rules.keys().map(|key| u8::from(keys.contains(&key))).collect();
        Equation { terms, sum: rules.states().negative(lights.get(light)) }
    };
    rules.keys().map(equation).collect()
}

/// `b₂₃` for row 2, column 3, with a comma between them where a side has two digits.
pub fn variable(letter: char, cell: Cell, shape: Shape) -> String {
    let comma = if shape.width().max(shape.height()) > 9 { "," } else { "" };
    let lowered =
        |digit: char| digit.to_digit(10).and_then(|digit| char::from_u32(u32::from('₀') + digit)).unwrap_or(digit);
    [letter].into_iter().chain(format!("{}{comma}{}", cell.y + 1, cell.x + 1).chars().map(lowered)).collect()
}

/// The sign for adding modulo the states.
pub fn plus_sign(rules: &Rules) -> &'static str {
    if rules.is_binary() { "⊕" } else { "+" }
}

/// What one step did. Lines and keys count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    Start,
    /// Line `to` lacked the key, so it changed places with `from`.
    Swap {
        key: usize,
        from: usize,
        to: usize,
    },
    /// The line was multiplied, to make the key's term 1.
    Scale {
        key: usize,
        line: usize,
        factor: u8,
    },
    /// Line `pivot` was added to the others that held the key, to each so many times.
    Clear {
        key: usize,
        pivot: usize,
        others: Vec<(usize, u8)>,
    },
    /// No line from `line` on holds the key, so it may be pressed at will.
    Free {
        key: usize,
        line: usize,
    },
    /// The lines from `rank` on have no key left.
    Rank {
        rank: usize,
    },
    /// A free key's column was read as presses that change no light.
    Quiet {
        key: usize,
    },
    Finish,
}

pub struct Step {
    pub operation: Operation,
    /// The system after the operation.
    pub equations: Vec<Equation>,
}

pub struct Elimination {
    lights: Grid,
    pub keys: Vec<Cell>,
    pub steps: Vec<Step>,
}

impl Elimination {
    /// `None` if there are too many keys to show.
    pub fn of(lights: Grid) -> Option<Self> {
        let keys = Some(Vec::from_iter(lights.rules().keys())).filter(|keys| keys.len() <= MOST_UNKNOWNS)?;
        Some(Self { steps: steps(equations(&lights), lights.rules().states()), keys, lights })
    }

    pub fn rules(&self) -> &Rules {
        self.lights.rules()
    }

    fn name(&self, key: usize) -> String {
        variable('b', self.keys[key], self.lights.shape())
    }

    /// A line written out: `b₁₁ + 2b₁₂ = 1`.
    pub fn formula(&self, equation: &Equation) -> String {
        let term = |(key, &term): (usize, &u8)| match term {
            0 => None,
            1 => Some(self.name(key)),
            _ => Some(format!("{term}{}", self.name(key))),
        };
        let (terms, plus) =
            (Vec::from_iter(equation.terms.iter().enumerate().filter_map(term)), plus_sign(self.rules()));
        let sum = match terms.len() {
            0 => "0".into(),
            1..=5 => terms.join(&format!(" {plus} ")),
            _ => terms.join(plus),
        };
        format!("{sum} = {}", equation.sum)
    }

    /// What a step is about as it lies on the board, and a name for that.
    pub fn picture(&self, step: &Step) -> (String, Grid) {
        let solved_for = |digit: &dyn Fn(&Equation) -> u8| {
            let fixed = step.equations.iter().filter_map(|line| Some((self.keys[line.first_key()?], digit(line))));
            Grid::of_digits(self.rules(), fixed)
        };
        match step.operation {
            Operation::Finish if step.contradiction().is_none() => ("Press".into(), solved_for(&|line| line.sum)),
            Operation::Start | Operation::Rank { .. } | Operation::Finish => ("Lights".into(), self.lights.clone()),
            Operation::Quiet { key } => {
                let mut presses = solved_for(&|line| self.rules().states().negative(line.terms[key]));
                presses.add(self.keys[key], 1);
                ("Quiet".into(), presses)
            }
            Operation::Swap { key, .. }
            | Operation::Scale { key, .. }
            | Operation::Clear { key, .. }
            | Operation::Free { key, .. } => (self.name(key), Grid::of(self.rules(), [self.keys[key]])),
        }
    }

    pub fn describe(&self, step: &Step) -> String {
        let (rules, states) = (self.rules(), self.rules().states());
        match &step.operation {
            Operation::Start if rules.is_binary() => {
                "One line for each light: the keys that flip it, and whether it has to flip.".into()
            }
            Operation::Start => {
                format!(
                    "One line for each light: the keys that move it, and how far it has to move. Sums are mod {states}."
                )
            }
            Operation::Swap { key, from, to } => {
                format!("Line {} lacks {}, so it swaps with line {}.", to + 1, self.name(*key), from + 1)
            }
            Operation::Scale { key, line, factor } => {
                let (term, name) = (states.inverse(*factor), self.name(*key));
                format!(
                    "Multiply line {} by {factor}. As {term} × {factor} = 1 mod {states}, {term}{name} becomes {name}.",
                    line + 1
                )
            }
            Operation::Clear { key, pivot, others } => {
                let lines = match &others[..] {
                    [(only, _)] => format!("line {}", only + 1),
                    _ if others.len() > MOST_NAMED => format!("the {} marked lines", others.len()),
                    _ => format!("lines {}", listed(others.iter().map(|(line, _)| line + 1), "and")),
                };
                let why = if rules.is_binary() {
                    ". As 1 ⊕ 1 = 0".into()
                } else {
                    format!(", as often as marked. As {states} counts as 0")
                };
                format!("Add line {} to {lines}{why}, {} drops out there.", pivot + 1, self.name(*key))
            }
            Operation::Free { key, .. } => {
                let gain = if rules.is_binary() {
                    "doubles any solutions".into()
                } else {
                    format!("multiplies any solutions by {states}")
                };
                format!("No line is left to fix {}: it is free, which {gain}.", self.name(*key))
            }
            Operation::Rank { rank } => {
                let nullity = self.keys.len() - rank;
                let (lines, share) =
                    (counted(nullity, "line has", "lines have"), rules.solution_count_in_words(nullity));
                format!(
                    "Rank {rank} of {}: {lines} no key left, and must end in 0. So only one board in {share} can be solved.",
                    self.keys.len()
                )
            }
            Operation::Quiet { key } => format!(
                "Set the free {} to 1, and the marked lines force their first keys. That is a quiet pattern: {} that change no light.",
                self.name(*key),
                counted(self.picture(step).1.total(), "press", "presses")
            ),
            Operation::Finish => match step.contradiction() {
                Some(line) => {
                    format!("Line {} says 0 = {}, so there is no solution.", line + 1, step.equations[line].sum)
                }
                None if step.equations.iter().any(Equation::is_empty) => format!(
                    "With the free keys left alone, {} solve it. Adding quiet patterns gives the other solutions.",
                    counted(self.picture(step).1.total(), "press will", "presses will")
                ),
                None => solution_in_words(&self.picture(step).1),
            },
        }
    }
}

fn solution_in_words(presses: &Grid) -> String {
    let named = |(key, times)| match (variable('b', key, presses.shape()), times) {
        (name, 1) => name,
        (name, 2) => format!("{name} twice"),
        (name, _) => format!("{name} {times} times"),
    };
    match presses.total() {
        total if total > MOST_NAMED => {
            format!("Solved: each line says how often to press one key. That makes {total} presses.")
        }
        _ => format!("Solved: press {}.", listed(presses.digits().map(named), "and")),
    }
}

impl Step {
    /// The first line that no presses can make true.
    pub fn contradiction(&self) -> Option<usize> {
        self.equations.iter().position(Equation::is_contradiction)
    }

    /// The key that it is about.
    pub fn key(&self) -> Option<usize> {
        match self.operation {
            Operation::Start | Operation::Rank { .. } | Operation::Finish => None,
            Operation::Swap { key, .. }
            | Operation::Scale { key, .. }
            | Operation::Clear { key, .. }
            | Operation::Free { key, .. }
            | Operation::Quiet { key } => Some(key),
        }
    }

    /// The line to keep in view.
    pub fn line(&self) -> usize {
        match self.operation {
            Operation::Start | Operation::Quiet { .. } => 0,
            Operation::Finish => self.contradiction().unwrap_or(0),
            Operation::Rank { rank } => rank,
            Operation::Swap { to: line, .. }
            | Operation::Scale { line, .. }
            | Operation::Clear { pivot: line, .. }
            | Operation::Free { line, .. } => line,
        }
    }
}

fn steps(mut lines: Vec<Equation>, states: States) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut record = |operation, lines: &[Equation]| steps.push(Step { operation, equations: lines.to_vec() });
    record(Operation::Start, &lines);
    let (mut pivot, mut free) = (0, Vec::new());
    for key in 0..lines.len() {
        let Some(from) = (pivot..lines.len()).find(|&line| lines[line].terms[key] > 0) else {
            record(Operation::Free { key, line: pivot }, &lines);
            free.push(key);
            continue;
        };
        if from != pivot {
            lines.swap(from, pivot);
            record(Operation::Swap { key, from, to: pivot }, &lines);
        }
        let factor = states.inverse(lines[pivot].terms[key]);
        if factor != 1 {
            let Equation { terms, sum } = &mut lines[pivot];
            terms.iter_mut().chain([sum]).for_each(|digit| *digit = *digit * factor % states.count());
            record(Operation::Scale { key, line: pivot, factor }, &lines);
        }
        let (added, mut others) = (lines[pivot].clone(), Vec::new());
        for (index, line) in lines.iter_mut().enumerate().filter(|(index, line)| *index != pivot && line.terms[key] > 0)
        {
            let times = states.negative(line.terms[key]);
            states.add_multiple(&mut line.terms, &added.terms, times);
            line.sum = (line.sum + times * added.sum) % states.count();
            others.push((index, times));
        }
        if !others.is_empty() {
            record(Operation::Clear { key, pivot, others }, &lines);
        }
        pivot += 1;
    }
    if !free.is_empty() {
        record(Operation::Rank { rank: pivot }, &lines);
    }
    free.into_iter().for_each(|key| record(Operation::Quiet { key }, &lines));
    record(Operation::Finish, &lines);
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;
    use crate::engine::lights::GridSolutions;
    use crate::engine::lights::deal::variant::scatter;
    use crate::engine::lights::rules::assorted_rules;

    #[test]
    fn elimination_ends_with_the_solvers_verdict_and_shows_true_quiet_patterns() {
        let dice = &mut Dice::seeded(1);
        for rules in assorted_rules(2..=6, dice) {
            for lights in [scatter(&rules, dice), scatter(&rules, dice).effect()] {
                let elimination = Elimination::of(lights.clone()).unwrap();
                let last = elimination.steps.last().unwrap();
                let solves = elimination.picture(last).1.effect().plus(&lights).is_dark();
                assert_eq!(last.contradiction().is_none() && solves, GridSolutions::of(&lights).is_ok(), "{lights:?}");
                assert!(last.contradiction().is_some() || solves, "{lights:?}");
                let quiet = elimination.steps.iter().filter(|step| matches!(step.operation, Operation::Quiet { .. }));
                let patterns: Vec<_> = quiet.map(|step| elimination.picture(step).1).collect();
                assert!(patterns.iter().all(|presses| !presses.is_dark() && presses.effect().is_dark()), "{lights:?}");
                assert_eq!(patterns.len(), rules.nullity());
            }
        }
    }
}
