//! What becomes of a cell in the next generation, and why.

use super::rule::Family;
use super::{AnyRule, Rule};
use crate::engine::text::{counted, listed};

/// The steps from a cell to its eight neighbours, in reading order.
pub const AROUND: [(i32, i32); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The counts that decide which cells live under a rule, or else why no counts can explain it.
pub fn counted_rule(rule: &AnyRule) -> Result<Rule, &'static str> {
    match &rule.family {
        Family::TwoState(transitions) | Family::Marked { transitions, .. } => {
            let (birth, survival) = transitions.counts().ok_or("it matters where the neighbours are")?;
            Rule::of_counts(birth, survival).ok_or("empty space itself comes alive")
        }
        Family::Generations { .. } => Err("cells fade through several states"),
        Family::Larger(_) => Err("a cell sees further than its eight neighbours"),
        Family::Table(_) => Err("a table says what each neighbourhood becomes"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Survives,
    Dies(Cause),
    IsBorn,
    StaysEmpty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    TooFew,
    TooMany,
    /// The rule lets a cell live on both fewer and more neighbours, or on no number at all.
    WrongNumber,
}

/// All that a cell's future depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountedCell {
    pub is_alive: bool,
    /// The live ones, from 0 to 8.
    pub neighbours: u8,
}

impl CountedCell {
    /// That of the cell at `(x, y)`, where `is_alive` knows it and the eight around it.
    pub fn of((x, y): (i32, i32), is_alive: impl Fn((i32, i32)) -> bool) -> Self {
        let neighbours = AROUND.iter().filter(|(across, down)| is_alive((x + across, y + down))).count() as u8;
        Self { is_alive: is_alive((x, y)), neighbours }
    }

    /// Every one that there can be.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=8).flat_map(|neighbours| [true, false].map(|is_alive| Self { is_alive, neighbours }))
    }

    pub fn fate(self, rule: Rule) -> Fate {
        let (count, survival) = (1 << self.neighbours, rule.survival());
        match self.is_alive {
            false if rule.birth() & count != 0 => Fate::IsBorn,
            false => Fate::StaysEmpty,
            true if survival & count != 0 => Fate::Survives,
            true => Fate::Dies(match (survival & (count - 1) != 0, survival > count) {
                (false, true) => Cause::TooFew,
                (true, false) => Cause::TooMany,
                _ => Cause::WrongNumber,
            }),
        }
    }

    /// One sentence on "this cell". Under Conway's rule it has at most 76 characters.
    pub fn sentence(self, rule: Rule) -> String {
        let has = counted(self.neighbours, "neighbour", "neighbours");
        let (to_live, to_be_born) = (counts(rule.survival()), counts(rule.birth()));
        match self.fate(rule) {
            Fate::Survives => format!("This cell has {has}, so it lives on."),
            Fate::Dies(_) if to_live.is_empty() => format!("This cell has {has}, and dies: this rule lets none live."),
            Fate::Dies(Cause::TooFew) => format!("This cell dies: it has {has}, too few. It needs {to_live}."),
            Fate::Dies(Cause::TooMany) => format!("This cell dies: it has {has}, too many. It needs {to_live}."),
            Fate::Dies(Cause::WrongNumber) => format!("This cell dies: it has {has}, and it needs {to_live}."),
            Fate::IsBorn => format!("This place has {has}, so a cell is born here."),
            Fate::StaysEmpty if to_be_born.is_empty() => "This place stays empty: this rule has no births.".into(),
            Fate::StaysEmpty => format!("This place stays empty: it has {has}, and a birth takes {to_be_born}."),
        }
    }
}

/// The counts that one half of a rule allows: `2 or 3`, `1 to 5`, `3, 6, 7 or 8`.
fn counts(mask: u16) -> String {
    let allowed: Vec<u8> = (0..=8).filter(|count| mask >> count & 1 == 1).collect();
    match allowed[..] {
        [first, _, .., last] if usize::from(last - first) + 1 == allowed.len() => format!("{first} to {last}"),
        _ => listed(&allowed, "or"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(is_alive: bool, neighbours: u8) -> CountedCell {
        CountedCell { is_alive, neighbours }
    }

    #[test]
    fn conways_four_rules() {
        let fates = |is_alive| [1, 2, 3, 4].map(|neighbours| cell(is_alive, neighbours).fate(Rule::LIFE));
        let [few, many] = [Cause::TooFew, Cause::TooMany].map(Fate::Dies);
        assert_eq!(fates(true), [few, Fate::Survives, Fate::Survives, many]);
        assert_eq!(fates(false), [Fate::StaysEmpty, Fate::StaysEmpty, Fate::IsBorn, Fate::StaysEmpty]);
    }

    #[test]
    fn a_cell_is_not_its_own_neighbour() {
        assert_eq!(CountedCell::of((0, 0), |(_, y)| y == 0), cell(true, 2));
        assert_eq!(CountedCell::of((0, 1), |(_, y)| y == 0), cell(false, 3));
    }

    #[test]
    fn sentences_follow_the_rule() {
        for (rule, cell, sentence) in [
            ("Life", cell(true, 1), "This cell dies: it has 1 neighbour, too few. It needs 2 or 3."),
            ("Maze", cell(true, 6), "This cell dies: it has 6 neighbours, too many. It needs 1 to 5."),
            ("Morley", cell(true, 3), "This cell dies: it has 3 neighbours, and it needs 2, 4 or 5."),
            ("B3/S012", cell(true, 3), "This cell dies: it has 3 neighbours, too many. It needs 0 to 2."),
            ("Seeds", cell(true, 2), "This cell has 2 neighbours, and dies: this rule lets none live."),
            ("Seeds", cell(false, 2), "This place has 2 neighbours, so a cell is born here."),
            ("S23", cell(false, 3), "This place stays empty: this rule has no births."),
        ] {
            assert_eq!(cell.sentence(rule.parse().unwrap()), sentence);
        }
    }

    #[test]
    fn conways_sentences_fit_one_row() {
        assert!(CountedCell::all().all(|cell| cell.sentence(Rule::LIFE).len() <= 76));
    }
}
