//! The `@TREE` section: a decision diagram, written out a node to a line.

use super::compiler::{Compiler, Part};
use super::neighbourhood::{CENTRE, E, N, NE, NW, Place, S, SE, SW, W};
use super::sections::{checked_state, last_of_states, setting};
use super::{CellState, Diagram, Flaw, Section, TableError};
use crate::engine::life::Budget;

/// The order in which a tree reads its cells. One of four neighbours leaves out the corners.
const PLACES: [Place; 9] = [NW, NE, SW, SE, N, W, E, S, CENTRE];

pub fn read(section: &Section, budget: Budget) -> Result<Diagram, TableError> {
    let (settings, lines) =
        section.lines.split_at(section.lines.iter().take_while(|(_, line)| setting(line).is_some()).count());
    let (mut last_state, mut places, mut stated) = (None, None, None);
    for &(number, line) in settings {
        let (name, value) = setting(line).unwrap_or_default();
        let unsound = |found, wanted| Flaw::expected(found, wanted).at(number);
        match (name.as_str(), value) {
            ("num_states", _) => last_state = Some(last_of_states(value).map_err(|flaw| flaw.at(number))?),
            ("num_neighbors", "4") => places = Some(&PLACES[4..]),
            ("num_neighbors", "8") => places = Some(&PLACES[..]),
            ("num_neighbors", _) => return Err(unsound(value, "4 or 8")),
            ("num_nodes", _) => stated = Some(value.parse().map_err(|_| unsound(value, "a number"))?),
            _ => return Err(unsound(&name, "one of num_states, num_neighbors, num_nodes")),
        }
    }
    let missing = |example| Flaw::Missing(example).at(lines.first().map_or(section.line, |(number, _)| *number));
    let last_state = last_state.ok_or_else(|| missing("num_states=4"))?;
    let places = places.ok_or_else(|| missing("num_neighbors=8"))?;
    let stated = stated.ok_or_else(|| missing("num_nodes=32"))?;

    let mut reader = Reader { last_state, compiler: Compiler::new(last_state, budget), nodes: Vec::new() };
    for &(number, line) in lines {
        reader.read(line).map_err(|flaw| flaw.at(number))?;
    }
    let last_line = lines.last().map_or(section.line, |(number, _)| *number);
    match reader.nodes.last() {
        _ if lines.len() != stated => Err(Flaw::NodeCount { found: lines.len(), stated }.at(last_line)),
        Some(&(level, root)) if level == places.len() => Ok(reader.compiler.finish(root, places)?),
        _ => Err(Flaw::NoRoot(places.len()).at(last_line)),
    }
}

struct Reader<'a> {
    last_state: CellState,
    compiler: Compiler<'a>,
    /// Each with its level, which is 1 for a node whose children are states.
    nodes: Vec<(usize, Part)>,
}

impl Reader<'_> {
    fn read(&mut self, line: &str) -> Result<(), Flaw> {
        let (found, wanted) = (line.split_whitespace().count(), usize::from(self.last_state) + 2);
        if found != wanted {
            return Err(Flaw::Entries { found, wanted });
        }
        let numbers = line.split_whitespace().map(|word| word.parse().map_err(|_| Flaw::expected(word, "a number")));
        let numbers = numbers.collect::<Result<Vec<usize>, _>>()?;
        let level = numbers[0];
        let children = numbers[1..].iter().map(|&child| self.child(level, child)).collect::<Result<Vec<_>, _>>()?;
        self.nodes.push((level, self.compiler.node(|state| children[usize::from(state)])?));
        Ok(())
    }

    fn child(&self, level: usize, number: usize) -> Result<Part, Flaw> {
        match self.nodes.get(number) {
            _ if level == 1 => checked_state(number, self.last_state).map(Part::state),
            Some(&(below, child)) if below + 1 == level => Ok(child),
            Some(_) => Err(Flaw::WrongLevel(number)),
            None => Err(Flaw::ForwardReference(number)),
        }
    }
}
