//! Rules that list what each neighbourhood becomes: those of `.rule` files, and a few that are built in.

mod built_in;
mod compiler;
mod diagram;
mod error;
mod legend;
mod name;
mod neighbourhood;
mod rows;
mod sections;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;

pub use self::built_in::built_in;
pub use self::diagram::{Diagram, Level};
use self::error::Flaw;
pub use self::error::TableError;
use self::legend::Legend;
pub use self::legend::Rgb;
pub use self::name::TableName;
use self::sections::Section;
use super::CellState;
use crate::engine::life::Budget;

/// A rule on the nearest neighbours, with up to 256 states. Empty space stays empty under it.
#[derive(PartialEq, Eq)]
pub struct RuleTable {
    name: TableName,
    source: Option<String>,
    legend: Legend,
    diagram: Diagram,
}

impl RuleTable {
    /// Reads the text of a `.rule` file. Errors call its first line `first_line`, as it may follow a pattern.
    pub fn read(text: &str, first_line: usize, budget: Budget) -> Result<Self, TableError> {
        let sections = sections::split(text, first_line, budget)?;
        let find = |titles: &[&str]| sections.iter().find(|section| titles.contains(&section.title));
        let heading = find(&["RULE"]).ok_or(Flaw::NoName)?;
        let name = TableName::new(heading.argument).ok_or_else(|| Flaw::BadName.at(heading.line))?;
        let transitions = find(&["TABLE", "TREE"]).ok_or(Flaw::NoTransitions)?;
        let diagram = match transitions.title {
            "TABLE" => rows::read(transitions, budget)?,
            _ => tree::read(transitions, budget)?,
        };
        if diagram.next(&[0; 9]) != 0 {
            return Err(Flaw::FillsSpace.at(transitions.line));
        }
        let (colours, names) = (find(&["COLORS"]), find(&["NAMES"]));
        let legend = Legend::read(colours, names, diagram.last_state());
        let kept: String = [Some(transitions), colours, names].into_iter().flatten().map(Section::to_string).collect();
        Ok(Self { source: Some(format!("@RULE {name}\n{kept}")), name, legend, diagram })
    }

    /// The same table under the name of its file, by which it will be found again.
    pub fn named(self, name: &TableName) -> Self {
        if self.name.as_str().eq_ignore_ascii_case(name.as_str()) {
            return self;
        }
        let source =
            self.source.map(|source| source.replacen(&format!("@RULE {}", self.name), &format!("@RULE {name}"), 1));
        Self { name: name.clone(), source, ..self }
    }

    /// The memory that it holds, in bytes.
    pub fn memory(&self) -> usize {
        let diagram: usize = self.diagram.levels.iter().map(|level| size_of_val(level.children.as_slice())).sum();
        diagram + self.source.as_ref().map_or(0, String::len)
    }

    pub fn name(&self) -> &TableName {
        &self.name
    }

    /// Text that reads as this same table, without the file's prose and icons. A table that is built in needs none.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    pub fn last_state(&self) -> CellState {
        self.diagram.last_state()
    }

    pub fn colour(&self, state: CellState) -> Option<Rgb> {
        self.legend.colour(state)
    }

    pub fn state_name(&self, state: CellState) -> Option<&str> {
        self.legend.name(state)
    }

    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// What becomes of the middle of 3 by 3 cells, given in reading order.
    pub fn next(&self, block: &[CellState; 9]) -> CellState {
        self.diagram.next(block)
    }
}

impl fmt::Debug for RuleTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("RuleTable").field("name", &self.name).finish_non_exhaustive()
    }
}
