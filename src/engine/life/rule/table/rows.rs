//! The `@TABLE` section: settings, variables, and transitions of which the first to match counts.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::compiler::{Compiler, Part};
use super::error::excerpt;
use super::neighbourhood::{Symmetry, TableNeighbourhood};
use super::sections::{checked_state, last_of_states, setting};
use super::{CellState, Diagram, Flaw, Section, TableError};
use crate::engine::life::Budget;

/// No table that a person writes comes near it, and it bounds the memory that they take.
const MOST_VARIABLES: usize = 10_000;

pub fn read(section: &Section, budget: Budget) -> Result<Diagram, TableError> {
    let mut settings = Settings::default();
    let mut lines = section.lines.iter().peekable();
    while let Some(&(number, line)) = lines.next_if(|(_, line)| is_setting(line)) {
        settings.read(number, line).map_err(|flaw| flaw.at(number))?;
    }
    let mut reader = settings.into_reader(lines.peek().map_or(section.line, |(number, _)| *number), budget)?;
    for &(number, line) in lines {
        reader.read(line).map_err(|flaw| flaw.at(number))?;
    }
    Ok(reader.finish()?)
}

fn is_setting(line: &str) -> bool {
    variable(line).is_none() && setting(line).is_some()
}

/// What follows `var`.
fn variable(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case("var").then_some(rest)
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|entry| !entry.is_empty())
}

#[derive(Default)]
struct Settings<'a> {
    last_state: Option<CellState>,
    neighbourhood: Option<&'static TableNeighbourhood>,
    /// With its line, as it can be judged only once the neighbourhood is known.
    symmetry: Option<(usize, &'a str)>,
}

impl<'a> Settings<'a> {
    fn read(&mut self, number: usize, line: &'a str) -> Result<(), Flaw> {
        let (name, value) = setting(line).unwrap_or_default();
        match name.as_str() {
            "n_states" => self.last_state = Some(last_of_states(value)?),
            "neighborhood" | "neighbourhood" => self.neighbourhood = Some(TableNeighbourhood::named(value)?),
            "symmetries" => self.symmetry = Some((number, value)),
            _ => return Err(Flaw::expected(&name, "one of n_states, neighborhood, symmetries")),
        }
        Ok(())
    }

    fn into_reader(self, next_line: usize, budget: Budget<'a>) -> Result<Reader<'a>, TableError> {
        let missing = |example| Flaw::Missing(example).at(next_line);
        let last_state = self.last_state.ok_or_else(|| missing("n_states:4"))?;
        let neighbourhood = self.neighbourhood.ok_or_else(|| missing("neighborhood:Moore"))?;
        let (number, symmetry) = self.symmetry.ok_or_else(|| missing("symmetries:none"))?;
        let symmetry = neighbourhood.symmetry(symmetry).map_err(|flaw| flaw.at(number))?;
        let compiler = Compiler::new(last_state, budget);
        Ok(Reader { last_state, neighbourhood, symmetry, variables: HashMap::new(), compiler, parts: Vec::new() })
    }
}

/// The states that an entry stands for.
struct Choice {
    /// Where turned transitions disagree, the earlier state wins.
    as_listed: Vec<CellState>,
    sorted: Vec<CellState>,
}

impl Choice {
    fn of(as_listed: Vec<CellState>) -> Rc<Self> {
        let mut sorted = as_listed.clone();
        sorted.sort_unstable();
        Rc::new(Self { as_listed, sorted })
    }
}

struct Reader<'a> {
    last_state: CellState,
    neighbourhood: &'static TableNeighbourhood,
    symmetry: Symmetry,
    variables: HashMap<&'a str, Rc<Choice>>,
    compiler: Compiler<'a>,
    /// The transitions so far, in order.
    parts: Vec<Part>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), Flaw> {
        match variable(line) {
            Some(definition) => self.define(definition),
            None if is_setting(line) => self.change_symmetry(line),
            None => self.add_transition(&self.entries_of(line)?),
        }
    }

    /// It holds for the transitions that follow.
    fn change_symmetry(&mut self, line: &str) -> Result<(), Flaw> {
        let name = setting(line).filter(|(name, _)| name == "symmetries");
        let (_, name) = name.ok_or_else(|| Flaw::expected(line, "a transition or a variable"))?;
        self.symmetry = self.neighbourhood.symmetry(name)?;
        Ok(())
    }

    fn define(&mut self, definition: &'a str) -> Result<(), Flaw> {
        let misspelt = || Flaw::expected(definition, "a variable such as a={0,1}");
        let (name, list) = definition.split_once('=').ok_or_else(misspelt)?;
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        for entry in list.split(['{', '}']).flat_map(entries) {
            let choice = self.choice(entry)?;
            states.extend(
                choice.as_listed.iter().filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)),
            );
        }
        if states.is_empty() || entries(name).count() != 1 {
            return Err(misspelt());
        }
        self.variables.insert(name.trim(), Choice::of(states));
        if self.variables.len() > MOST_VARIABLES { Err(Flaw::TooLarge) } else { Ok(()) }
    }

    fn choice(&self, entry: &str) -> Result<Rc<Choice>, Flaw> {
        if let Some(choice) = self.variables.get(entry) {
            return Ok(Rc::clone(choice));
        }
        let state = entry.parse().map_err(|_| Flaw::expected(entry, "a state, or a variable from an earlier line"))?;
        Ok(Choice::of(vec![checked_state(state, self.last_state)?]))
    }

    /// The centre, its neighbours and the new state. Words after those are a remark.
    fn entries_of(&self, line: &'a str) -> Result<Vec<&'a str>, Flaw> {
        let wanted = self.neighbourhood.ring.len() + 2;
        let mut found: Vec<_> = entries(line).take(100).collect();
        if let Some(digits) = found.first().filter(|word| word.bytes().all(|digit| digit.is_ascii_digit()))
            && self.last_state <= 9
            && !line.contains(',')
            && digits.len() > 1
        {
            found = (0..digits.len().min(100)).map(|at| &digits[at..=at]).collect();
        }
        // A line that is no transition at all is better named by its first word than by its length.
        self.choice(found.first().unwrap_or(&line))?;
        if found.len() < wanted || found.get(wanted).is_some_and(|extra| self.choice(extra).is_ok()) {
            return Err(Flaw::Entries { found: found.len(), wanted });
        }
        found.truncate(wanted);
        Ok(found)
    }

    /// A variable that is named twice has the same state in both places, so each of its states is taken in turn.
    fn add_transition(&mut self, entries: &[&str]) -> Result<(), Flaw> {
        let choices = entries.iter().map(|entry| self.choice(entry)).collect::<Result<Vec<_>, _>>()?;
        let is_repeated = |name: &str| entries.iter().filter(|entry| **entry == name).count() > 1;
        let mut bound: BTreeMap<&str, (&[CellState], usize)> = (entries.iter().zip(&choices))
            .filter(|(name, choice)| choice.sorted.len() > 1 && is_repeated(name))
            .map(|(name, choice)| (*name, (&choice.as_listed[..], 0)))
            .collect();
        loop {
            let sets: Vec<&[CellState]> = (entries.iter().zip(&choices))
                .map(|(name, choice)| bound.get(name).map_or(&choice.sorted[..], |&(states, at)| &states[at..=at]))
                .collect();
            let [centre, ref ring @ .., &[new_state]] = sets[..] else {
                return Err(Flaw::UnboundOutput(excerpt(entries[entries.len() - 1])));
            };
            let outcome = self.compiler.requiring(centre, Part::state(new_state))?;
            let part = self.in_every_turn(ring, outcome)?;
            self.parts.push(part);
            // The variables count like the wheels of a meter, the first by name the fastest.
            let has_more = bound.values_mut().any(|(states, at)| {
                *at = (*at + 1) % states.len();
                *at > 0
            });
            if !has_more {
                return Ok(());
            }
        }
    }

    /// Leads to `outcome` where the neighbours match `ring` in some way that the symmetry allows.
    fn in_every_turn(&mut self, ring: &[&[CellState]], outcome: Part) -> Result<Part, Flaw> {
        let (turns, directions) = match self.symmetry {
            Symmetry::Turns(turns) => (turns, &[1][..]),
            Symmetry::Mirrored(turns) => (turns, &[1, ring.len() - 1][..]),
            Symmetry::Permute => {
                let mut sets = ring.to_vec();
                sets.sort_unstable();
                return self.in_any_order(&sets, outcome, &mut HashMap::new());
            }
        };
        let mut parts = Vec::new();
        for start in (0..ring.len()).step_by(ring.len() / turns) {
            for direction in directions {
                let mut sets = (0..ring.len()).rev().map(|at| ring[(start + at * direction) % ring.len()]);
                parts.push(sets.try_fold(outcome, |rest, states| self.compiler.requiring(states, rest))?);
            }
        }
        self.compiler.first_of(&parts)
    }

    /// Works through the at most 256 selections from `sets`, which are sorted, rather than their 40,320 orders.
    fn in_any_order<'s>(
        &mut self,
        sets: &[&'s [CellState]],
        outcome: Part,
        known: &mut HashMap<Vec<&'s [CellState]>, Part>,
    ) -> Result<Part, Flaw> {
        if let Some(&part) = known.get(sets).or(sets.is_empty().then_some(&outcome)) {
            return Ok(part);
        }
        let mut parts = Vec::new();
        for at in (0..sets.len()).filter(|&at| at == 0 || sets[at] != sets[at - 1]) {
            let rest = self.in_any_order(&[&sets[..at], &sets[at + 1..]].concat(), outcome, known)?;
            parts.push(self.compiler.requiring(sets[at], rest)?);
        }
        let part = self.compiler.first_of(&parts)?;
        known.insert(sets.to_vec(), part);
        Ok(part)
    }

    /// A cell that no transition matches stays as it is.
    fn finish(mut self) -> Result<Diagram, Flaw> {
        let mut unchanged = self.compiler.node(Part::state)?;
        for _ in self.neighbourhood.ring {
            unchanged = self.compiler.node(|_| unchanged)?;
        }
        self.parts.push(unchanged);
        let root = self.compiler.first_of(&self.parts)?;
        self.compiler.finish(root, &self.neighbourhood.places())
    }
}
