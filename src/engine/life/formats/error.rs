use std::fmt;

use crate::engine::life::apgcode::ApgcodeError;
use crate::engine::life::census::search::UnknownSymmetry;
use crate::engine::life::rule::{CellState, TableError};
use crate::engine::life::{BudgetError, OutsideTorus, RuleChangeError, RuleError};
use crate::engine::text;

/// Why bytes could not be read as a pattern, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<usize>,
    cause: Box<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("it is empty")]
    Empty,
    #[error("no pattern was found; RLE, macrocell, MCell, pictures, lists of coordinates and apgcodes can be read")]
    NoPattern,
    #[error("it is {0}")]
    Foreign(&'static str),
    #[error("the gzip data is damaged or cut short")]
    Gzip,
    #[error("it holds more than 256 MiB of text, which is the limit")]
    TooLong,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Table(TableError),
    /// In the words of a [`TableFinder`](super::TableFinder).
    #[error("{0}")]
    NoTable(String),
    #[error("it needs the rule {0}, and a Pattern holds only B/S rules on the plane or a torus")]
    NotPlain(String),
    #[error("MCell's game \"{0}\" is not supported; Life, Generations and Larger than Life are")]
    McellGame(String),
    #[error(transparent)]
    Torus(#[from] OutsideTorus),
    #[error(transparent)]
    Budget(#[from] BudgetError),
    #[error(transparent)]
    Apgcode(ApgcodeError),
    #[error(transparent)]
    Symmetry(UnknownSymmetry),
    #[error("\"{found}\" is not {wanted}")]
    Expected { found: String, wanted: &'static str },
    #[error("{0:?} does not belong in {1}")]
    Stray(char, &'static str),
    #[error("a second pattern starts here; keep one to a file")]
    SecondPattern,
    #[error("more cells follow the \"!\" that ends the pattern")]
    CellsAfterEnd,
    #[error("the pattern is cut short: {0}")]
    CutShort(&'static str),
    #[error("there is no \"$\" to end a row, so it is unclear whether these lines are one row or several")]
    NoRowEnds,
    #[error("the lines are numbered, and the numbers would be read as runs; copy the pattern without them")]
    NumberedLines,
    #[error("a run cannot be 0 cells long")]
    ZeroRun,
    #[error("a run or a position reaches beyond 10^18 cells; only macrocell files (.mc) can hold that")]
    TooFar,
    #[error("both {0:?} and {1:?} are used, so it is unclear which cells are alive; draw with \".\" and \"O\"")]
    TwoMarks(char, char),
    #[error("this row is spaced unlike the first, so its columns are unclear; write \".\" for every dead cell")]
    UnevenSpacing,
    #[error("{0:?} stands for a state that a two-state rule lacks")]
    State(String),
    #[error("it is unclear which numbers are pairs; write one x and one y on each line, or put each pair in brackets")]
    UnclearPairs,
    #[error("this rule comes after cells that were read under one with more states")]
    LateRule,
    #[error("there is no state {state}; the rule has states 0 to {last}")]
    NoSuchState { state: u64, last: CellState },
    #[error("node {0} is used before it is defined")]
    ForwardReference(u64),
    #[error("node {0} is not a quarter of the size of this node")]
    WrongLevel(u64),
    #[error("the tree is more than 1,000 levels deep, which is the limit")]
    TooDeep,
}

impl Cause {
    pub fn expected(found: &str, wanted: &'static str) -> Self {
        let mut letters = found.trim().chars();
        let start: String = letters.by_ref().take(40).collect();
        Self::Expected { found: text::printable(&start) + letters.next().map_or("", |_| "..."), wanted }
    }

    /// `1.000` or `1,000`, where it could be one or a thousand.
    pub fn doubtful_number(found: &str) -> Self {
        Self::expected(found, "one clear number; write it without a point or a comma")
    }

    pub fn at(self, line: usize) -> ReadError {
        // No one line is at fault for the size of the whole.
        let line = (!matches!(self, Self::Budget(_))).then_some(line);
        ReadError { line, cause: Box::new(self) }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause: Box::new(cause) }
    }
}

impl From<ApgcodeError> for Cause {
    fn from(error: ApgcodeError) -> Self {
        match error {
            ApgcodeError::Budget(error) => Self::Budget(error),
            _ => Self::Apgcode(error),
        }
    }
}

impl From<RuleChangeError> for Cause {
    fn from(error: RuleChangeError) -> Self {
        match error {
            RuleChangeError::Outside(error) => Self::Torus(error),
            RuleChangeError::Budget(error) => Self::Budget(error),
        }
    }
}

impl From<RuleChangeError> for ReadError {
    fn from(error: RuleChangeError) -> Self {
        Cause::from(error).into()
    }
}

impl From<BudgetError> for ReadError {
    fn from(error: BudgetError) -> Self {
        Cause::from(error).into()
    }
}

impl From<UnknownSymmetry> for ReadError {
    fn from(error: UnknownSymmetry) -> Self {
        Cause::Symmetry(error).into()
    }
}

/// It has a line of its own.
impl From<TableError> for ReadError {
    fn from(error: TableError) -> Self {
        error.budget_error().map_or_else(|| Cause::Table(error), Cause::Budget).into()
    }
}

impl ReadError {
    /// Places a fault that was found in what this line names.
    pub(super) fn at(self, line: usize) -> Self {
        if matches!(*self.cause, Cause::Table(_)) { self } else { self.cause.at(line) }
    }

    /// Whether what failed to be a rule is one of some known kind, and so is no remark.
    pub(super) fn names_a_rule(&self) -> bool {
        match &*self.cause {
            Cause::Rule(error) => error.names_a_rule(),
            cause => !matches!(cause, Cause::NoTable(_)),
        }
    }

    /// Set if the reading was cancelled or passed its budget, and the file may be sound.
    pub(crate) fn budget_error(&self) -> Option<BudgetError> {
        if let Cause::Budget(error) = *self.cause { Some(error) } else { None }
    }

    /// The line at fault, counted from 1, unless the fault is in the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => self.cause.fmt(out),
        }
    }
}
