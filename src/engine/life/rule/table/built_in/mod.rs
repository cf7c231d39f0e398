//! The tables that need no file. Their states are numbered as in Golly, so that its patterns run.

mod ant;
mod von_neumann;

use std::sync::{Arc, LazyLock};

use super::compiler::{Compiler, Part};
use super::neighbourhood::{CENTRE, E, N, Place, S, W};
use super::{CellState, Diagram, Flaw, Legend, Rgb, RuleTable, TableName};
use crate::engine::life::Budget;

type Lazy = LazyLock<Arc<RuleTable>>;

static WIREWORLD: Lazy = Lazy::new(|| of_text(include_str!("WireWorld.rule")));
static LOOPS: Lazy = Lazy::new(|| of_text(include_str!("Langtons-Loops.rule")));
static ANT: Lazy = Lazy::new(|| of_automaton("Langtons-Ant", &ant::LangtonsAnt));
static JVN29: Lazy = Lazy::new(|| of_automaton("JvN29", &von_neumann::Variant::Original));
static NOBILI32: Lazy = Lazy::new(|| of_automaton("Nobili32", &von_neumann::Variant::Nobili));

/// Case, spaces and punctuation in the name do not matter.
pub fn built_in(name: &str) -> Option<Arc<RuleTable>> {
    let table = match name.to_lowercase().replace([' ', '-', '_', '\'', '’'], "").as_str() {
        "wireworld" => &WIREWORLD,
        "langtonsloops" => &LOOPS,
        "langtonsant" => &ANT,
        "jvn29" => &JVN29,
        "nobili32" | "jvn32" => &NOBILI32,
        _ => return None,
    };
    Some(Arc::clone(table))
}

fn of_text(text: &str) -> Arc<RuleTable> {
    let table = RuleTable::read(text, 1, Budget::UNLIMITED).expect("a test reads every table that is built in");
    Arc::new(RuleTable { source: None, ..table })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// By this many quarter turns to the right.
    fn turned(self, quarters: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }

    fn opposite(self) -> Self {
        self.turned(2)
    }

    fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

/// A rule on four neighbours that is stated as a function.
trait Automaton {
    type Cell: Copy + PartialEq;
    /// All that a cell needs to know of one neighbour. The fewer there are, the sooner the table is made.
    type Input: Copy + PartialEq;

    /// In the order of their numbers.
    fn states(&self) -> Vec<Self::Cell>;

    fn describe(&self, cell: Self::Cell) -> (String, Rgb);

    /// What a cell gets from the `neighbour` that lies on this `side` of it.
    fn input(&self, neighbour: Self::Cell, side: Direction) -> Self::Input;

    /// The inputs are in the order of [`Direction::CLOCKWISE`].
    fn next(&self, cell: Self::Cell, inputs: [Self::Input; 4]) -> Self::Cell;
}

fn of_automaton(name: &str, automaton: &impl Automaton) -> Arc<RuleTable> {
    let legend = Legend::of(automaton.states().into_iter().map(|cell| automaton.describe(cell)));
    let (name, diagram) =
        TableName::new(name).zip(diagram_of(automaton).ok()).expect("a test makes every table that is built in");
    Arc::new(RuleTable { name, source: None, legend, diagram })
}

fn diagram_of(automaton: &impl Automaton) -> Result<Diagram, Flaw> {
    const PLACES: [Place; 5] = [N, E, S, W, CENTRE];
    let states = automaton.states();
    let mut compiler = Compiler::new((states.len() - 1) as CellState, Budget::UNLIMITED);
    let root = part_after(&[], automaton, &states, &mut compiler)?;
    compiler.finish(root, &PLACES)
}

/// The part of the diagram that reads the remaining neighbours and the centre.
fn part_after<A: Automaton>(
    inputs: &[A::Input],
    automaton: &A,
    states: &[A::Cell],
    compiler: &mut Compiler,
) -> Result<Part, Flaw> {
    if let Ok(inputs) = inputs.try_into() {
        let number = |cell| states.iter().take_while(|&&state| state != cell).count() as CellState;
        return compiler.node(|state| Part::state(number(automaton.next(states[usize::from(state)], inputs))));
    }
    let side = Direction::CLOCKWISE[inputs.len()];
    let mut children: Vec<(A::Input, Part)> = Vec::new();
    for input in states.iter().map(|&neighbour| automaton.input(neighbour, side)) {
        let child = match children.iter().find(|(earlier, _)| *earlier == input) {
            Some(&(_, child)) => child,
            None => part_after(&[inputs, &[input]].concat(), automaton, states, compiler)?,
        };
        children.push((input, child));
    }
    compiler.node(|state| children[usize::from(state)].1)
}
