//! Why a text is not a rule.

use super::TableName;
use super::grid::GridFlaw;
use super::larger::LargerFlaw;
use crate::engine::text;

/// Text that is not a rule which can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule \"{written}\" {flaw}")]
pub struct RuleError {
    written: String,
    flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("is not known; write a two-state rule as B3/S23, or give a name such as HighLife")]
    Unknown,
    #[error("is not known, and there is no {}; write a two-state rule as B3/S23, or give a name such as HighLife", .0.file_name())]
    NeedsTable(TableName),
    #[error("is Hutton's variant of von Neumann's automaton, which is not supported; JvN29 and Nobili32 are")]
    Hutton,
    #[error("is misspelt; write B and the counts for birth, then /S and those for survival, as in B3/S23")]
    Misspelt,
    #[error("counts {count} neighbours, and a cell has only {most}")]
    TooManyNeighbours { count: u32, most: u32 },
    #[error("is misspelt; {count} {}", letters_after(.allowed))]
    Letter { count: u32, allowed: Vec<char> },
    #[error("needs a number of states from 2 to 256")]
    States,
    #[error("has B0, birth with no neighbours, which a Generations rule cannot have")]
    GenerationsFromNothing,
    #[error("needs an even number from 0 to 254 after the W")]
    WolframNumber,
    #[error("needs 86 characters of base64 after MAP, or 22 for six neighbours, or 6 for four")]
    Map,
    #[error("is {0}; only two-state B/S rules on eight neighbours are supported")]
    NotPlain(&'static str),
    #[error("runs on a {0}; only the unbounded plane and the torus (B3/S23:T64,64) are supported")]
    NotPlainGrid(&'static str),
    #[error("needs a two-state rule without B0 before the word {0}")]
    Unmarkable(&'static str),
    #[error(transparent)]
    Grid(#[from] GridFlaw),
    #[error(transparent)]
    Larger(#[from] LargerFlaw),
}

fn letters_after(allowed: &[char]) -> String {
    let Some((last, others)) = allowed.split_last() else { return "takes no letter".to_owned() };
    format!("may be followed only by {} or {last}", Vec::from_iter(others.iter().map(char::to_string)).join(", "))
}

impl RuleError {
    pub(super) fn new(written: &str, flaw: Flaw) -> Self {
        let written = written.trim();
        let start = &written[..written.floor_char_boundary(2000)];
        Self { written: text::printable(start).chars().take(60).collect(), flaw }
    }

    /// The rule's name, if a file of that name could define it. [`AnyRule::with_table`](super::AnyRule::with_table) takes it from there.
    pub(crate) fn table_wanted(&self) -> Option<&TableName> {
        if let Flaw::NeedsTable(name) = &self.flaw { Some(name) } else { None }
    }

    /// Whether the text is a rule of some known kind, which only cannot be run.
    pub(crate) fn names_a_rule(&self) -> bool {
        !matches!(
            self.flaw,
            Flaw::Unknown | Flaw::NeedsTable(_) | Flaw::Misspelt | Flaw::Letter { .. } | Flaw::Grid(GridFlaw::Unknown)
        )
    }
}
