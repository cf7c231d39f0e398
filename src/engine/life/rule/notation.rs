//! Reading a rule of any family, however it is spelt, and writing it as Golly does.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::counts::{Counts, SEPARATORS};
use super::error::Flaw;
use super::larger::LargerFlaw;
use super::neighbourhood::Neighbourhood;
use super::{
    AnyRule, CellState, Family, Grid, LargerRule, Marks, Preset, RuleError, RuleTable, TableName, Transitions, map,
    table,
};
use crate::engine::text;

impl FromStr for AnyRule {
    type Err = RuleError;

    fn from_str(written: &str) -> Result<Self, RuleError> {
        parse(written)
    }
}

pub(super) fn parse(written: &str) -> Result<AnyRule, RuleError> {
    parse_with(written, family)
}

/// `family` reads the part before the grid.
fn parse_with(written: &str, family: impl FnOnce(&str) -> Result<Family, Flaw>) -> Result<AnyRule, RuleError> {
    // No rule is this long, and any text of a file may be tried as one.
    let written = &written[..written.floor_char_boundary(2000)];
    let compact: String = text::ascii_digits(written).split_whitespace().collect();
    let (notation, suffix) = compact.split_once(':').unwrap_or((&compact, ""));
    let rule = family(notation).and_then(|family| on_grid(family, &suffix.to_lowercase()));
    rule.map_err(|flaw| RuleError::new(written, flaw))
}

fn on_grid(family: Family, suffix: &str) -> Result<AnyRule, Flaw> {
    let grid = match &family {
        Family::Larger(rule) if rule.fills_space() && suffix.is_empty() => return Err(LargerFlaw::FillsThePlane.into()),
        // As in Golly, no side is shorter than twice the range.
        Family::Larger(rule) => Grid::parse_at_least(suffix, 2 * rule.range as u32)?,
        _ => Grid::parse(suffix)?,
    };
    Ok(AnyRule { family, grid })
}

/// `notation` has no spaces and no grid. Each reader gives `None` for a text that is not in its notation at all.
fn family(notation: &str) -> Result<Family, Flaw> {
    let notation = Preset::named(notation).map_or(notation, |preset| preset.notation);
    let lower = notation.to_lowercase();
    marked(notation)
        .or_else(|| mapped(notation))
        .or_else(|| larger_than_life(&lower))
        .or_else(|| one_dimensional(&lower))
        .or_else(|| counted(&lower))
        .or_else(|| named_table(notation))
        .unwrap_or_else(|| Err(unread(&lower)))
}

fn named_table(name: &str) -> Option<Result<Family, Flaw>> {
    match table::built_in(name) {
        Some(table) => Some(Ok(Family::Table(table))),
        None if name.eq_ignore_ascii_case("Hutton32") => Some(Err(Flaw::Hutton)),
        None => TableName::new(name).map(|name| Err(Flaw::NeedsTable(name))),
    }
}

fn unread(notation: &str) -> Flaw {
    let has_digits = notation.contains(|c: char| c.is_ascii_digit());
    if has_digits && notation.contains('/') { Flaw::Misspelt } else { Flaw::Unknown }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

fn larger_than_life(notation: &str) -> Option<Result<Family, Flaw>> {
    LargerRule::parse(notation).map(|rule| Ok(Family::Larger(rule?)))
}

/// Any other name that ends in History or Super may be that of a rule table.
fn marked(notation: &str) -> Option<Result<Family, Flaw>> {
    let (rule, marks) = Marks::ALL.into_iter().find_map(|marks| {
        let (rule, end) = notation.split_at_checked(notation.len().checked_sub(marks.suffix().len())?)?;
        end.eq_ignore_ascii_case(marks.suffix()).then_some((rule, marks))
    })?;
    match family(rule) {
        Ok(Family::TwoState(transitions)) if !transitions.lives(0) => Some(Ok(Family::Marked { transitions, marks })),
        Ok(Family::Table(_)) => None,
        Ok(_) => Some(Err(Flaw::Unmarkable(marks.suffix()))),
        Err(Flaw::Unknown | Flaw::NeedsTable(_) | Flaw::Hutton) => None,
        Err(flaw) => Some(Err(flaw)),
    }
}

fn mapped(notation: &str) -> Option<Result<Family, Flaw>> {
    let (word, code) = notation.split_at_checked(3).filter(|(word, _)| word.eq_ignore_ascii_case("map"))?;
    // Otherwise it is more likely a name, such as MapleLeaf.
    let is_meant = code.len() >= if word == "MAP" { 6 } else { 22 };
    is_meant.then(|| map::parse(code).and_then(|(transitions, states)| with_states(transitions, states)))
}

fn one_dimensional(notation: &str) -> Option<Result<Family, Flaw>> {
    let rest = notation.strip_prefix('w')?;
    let (number, states) = rest.split_once('/').map_or((rest, None), |(number, states)| (number, Some(states)));
    (is_number(number) && states.is_none_or(is_states)).then(|| {
        let number = number.parse().ok().filter(|number| number % 2 == 0).ok_or(Flaw::WolframNumber)?;
        with_states(map::wolfram(number), states)
    })
}

fn counted(notation: &str) -> Option<Result<Family, Flaw>> {
    let (rest, outer) = split_neighbourhood(notation);
    let (rest, states) = split_states(rest);
    let (rest, neighbourhood) = if outer == Neighbourhood::Moore { split_neighbourhood(rest) } else { (rest, outer) };
    Some(Counts::split(rest, neighbourhood)?.transitions().and_then(|transitions| with_states(transitions, states)))
}

fn split_neighbourhood(notation: &str) -> (&str, Neighbourhood) {
    let split = |it: Neighbourhood| Some((notation.strip_suffix(&it.suffix().to_lowercase())?, it));
    Neighbourhood::ALL.into_iter().find_map(split).unwrap_or((notation, Neighbourhood::Moore))
}

/// The number of states is a third part, as in `345/2/4`, or comes first, as in `g4b2s345`.
fn split_states(notation: &str) -> (&str, Option<&str>) {
    let last = notation.rsplit_once(SEPARATORS).filter(|(rule, _)| rule.contains(SEPARATORS));
    let first = notation.find('b').filter(|_| notation.starts_with('g'));
    let first = first.map(|at| (&notation[at..], notation[..at].trim_end_matches('/')));
    let found = last.into_iter().chain(first).find(|(_, states)| is_states(states));
    found.map_or((notation, None), |(rule, states)| (rule, Some(states)))
}

const BEFORE_STATES: [char; 4] = ['c', 'g', 'C', 'G'];

fn is_states(text: &str) -> bool {
    is_number(text.trim_start_matches(BEFORE_STATES))
}

fn with_states(transitions: Transitions, states: Option<&str>) -> Result<Family, Flaw> {
    let states = states.map_or(Ok(2), |states| states.trim_start_matches(BEFORE_STATES).parse::<i32>());
    match states.ok().and_then(|states| CellState::try_from(states.checked_sub(1)?).ok()) {
        None | Some(0) => Err(Flaw::States),
        Some(1) => Ok(Family::TwoState(transitions)),
        Some(_) if transitions.lives(0) => Err(Flaw::GenerationsFromNothing),
        Some(last_state) => Ok(Family::Generations { transitions, last_state }),
    }
}

impl AnyRule {
    /// The table, on the grid that follows its name in `written`.
    pub fn with_table(written: &str, table: Arc<RuleTable>) -> Result<Self, RuleError> {
        parse_with(written, |_| Ok(Family::Table(table)))
    }

    /// What keeps it from being a plain [`Rule`](super::Rule), to follow the word "is".
    pub(super) fn kind(&self) -> &'static str {
        match &self.family {
            Family::TwoState(transitions) if transitions.lives(0) => "a B0 rule, with birth on no neighbours",
            Family::TwoState(transitions) => match (Neighbourhood::of(transitions), Counts::of(transitions)) {
                (Neighbourhood::VonNeumann, Some(_)) => "on the von Neumann neighbourhood",
                (_, None) if map::wolfram_number(transitions).is_some() => "a one-dimensional rule",
                (Neighbourhood::Hexagonal, _) => "hexagonal",
                (_, Some(_)) => "non-totalistic",
                (_, None) => "a MAP rule",
            },
            Family::Generations { .. } => "a Generations rule, with more than two states",
            Family::Table(_) => "a rule table",
            Family::Marked { .. } => "a History or Super rule, with more than two states",
            Family::Larger(_) => "a Larger than Life rule",
        }
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}{}", self.family, self.grid))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoState(transitions) => match Counts::of(transitions) {
                Some(Counts { birth, survival, neighbourhood }) => {
                    write!(out, "B{birth}/S{survival}{}", neighbourhood.suffix())
                }
                None => match map::wolfram_number(transitions) {
                    Some(number) => write!(out, "W{number}"),
                    None => out.write_str(&map::written(transitions, false)),
                },
            },
            Self::Marked { transitions, marks } => match Self::TwoState(*transitions) {
                life if life == AnyRule::LIFE.family => write!(out, "Life{}", marks.suffix()),
                other => write!(out, "{other}{}", marks.suffix()),
            },
            Self::Larger(rule) => rule.fmt(out),
            Self::Table(table) => table.name().fmt(out),
            Self::Generations { transitions, last_state } => {
                let states = u16::from(*last_state) + 1;
                match Counts::of(transitions) {
                    Some(Counts { birth, survival, neighbourhood }) => {
                        write!(out, "{survival}/{birth}/{states}{}", neighbourhood.suffix())
                    }
                    None => write!(out, "{}/{states}", map::written(transitions, true)),
                }
            }
        }
    }
}
