//! The phrases that sentences are made of.
//!
//! Colours, slots and rows are all digits. So a slot or a row always follows its noun, a colour always has an article,
//! a number or a plural, and every amount is spelled out.

use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use crate::engine::mastermind::{Peg, PegSet, Rules};
use crate::engine::text::{grouped, listed};

pub fn number(amount: impl Into<usize>) -> String {
    const NAMES: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let amount = amount.into();
    NAMES.get(amount).map_or_else(|| grouped(amount), |&name| name.to_owned())
}

/// `no blacks`, `one black`, `two blacks`.
pub fn amount(amount: u8, noun: &str) -> String {
    format!("{} {}", number(amount), noun_for(amount, noun))
}

pub fn noun_for(amount: u8, noun: &str) -> String {
    format!("{noun}{}", agreeing(amount, "", "s"))
}

pub fn agreeing<'a>(amount: impl Into<usize>, one: &'a str, many: &'a str) -> &'a str {
    if amount.into() == 1 { one } else { many }
}

/// `it`, `both`, `all three`.
pub fn all_of(amount: u8) -> String {
    match amount {
        1 => "it".to_owned(),
        2 => "both".to_owned(),
        _ => format!("all {}", number(amount)),
    }
}

pub fn name(peg: Peg) -> String {
    if peg == Peg::BLANK { "blank".to_owned() } else { peg.to_string() }
}

/// `a 3`, `an 8`, `two 3s`.
pub fn copies(peg: Peg, copies: u8) -> String {
    match copies {
        1 if peg.digit() == 8 => "an 8".to_owned(),
        1 => format!("a {}", name(peg)),
        _ => amount(copies, &name(peg)),
    }
}

/// `a 3 and two 4s`.
pub fn pegs(tally: Tally) -> String {
    listed(tally.iter().map(|(peg, count)| copies(peg, count)), "and")
}

/// Pegs on top of those of `base`: `a second 3 and two 4s`.
pub fn further_pegs(tally: Tally, base: Tally) -> String {
    listed(tally.iter().map(|(peg, count)| further(peg, count, base[peg])), "and")
}

fn further(peg: Peg, count: u8, base: u8) -> String {
    const PLACES: [&str; 5] = ["second", "third", "fourth", "fifth", "sixth"];
    match (base, count) {
        (0, _) => copies(peg, count),
        (_, 1) => format!("a {} {}", PLACES[usize::from(base) - 1], name(peg)),
        _ => format!("{} more {}s", number(count), name(peg)),
    }
}

/// What is left for `wanted` pegs, on top of `base`. A colour that could supply them all is given no number.
pub fn supply(tally: Tally, base: Tally, wanted: u8) -> String {
    let phrase = |(peg, count): (Peg, u8)| match count {
        1 if base[peg] == 0 && wanted > 1 => amount(1, &name(peg)),
        _ if count < wanted || count == 1 => further(peg, count, base[peg]),
        _ if base[peg] > 0 => format!("more {}s", name(peg)),
        _ => format!("{}s", name(peg)),
    };
    listed(tally.iter().map(phrase), "and")
}

/// `a 3 or a 4`.
pub fn any_of(colours: PegSet) -> String {
    listed(colours.iter().map(|peg| copies(peg, 1)), "or")
}

/// `3s and 4s`.
pub fn plurals(colours: PegSet, link: &str) -> String {
    listed(colours.iter().map(|peg| format!("{}s", name(peg))), link)
}

/// Pegs of a row, to follow `its` or `the`: `3 and two 4s`.
pub fn own_pegs(tally: Tally) -> String {
    listed(tally.iter().map(|(peg, count)| if count == 1 { name(peg) } else { copies(peg, count) }), "and")
}

/// `slot 1`, `slots 1 and 2`.
pub fn slots(slots: SlotSet) -> String {
    numbered("slot", slots.iter().collect())
}

pub fn slot(slot: usize) -> String {
    slots(SlotSet::only(slot))
}

/// `row 1`, `rows 1 and 2`.
pub fn rows<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    numbered("row", rows.into_iter().map(|row| row.index).collect())
}

fn numbered(noun: &str, mut indexes: Vec<usize>) -> String {
    indexes.sort_unstable();
    indexes.dedup();
    format!("{noun}{} {}", agreeing(indexes.len(), "", "s"), listed(indexes.iter().map(|index| index + 1), "and"))
}

/// Clauses, which may have lists inside them: `a, and b`.
pub fn clauses(clauses: &[String]) -> String {
    match clauses {
        [first @ .., last] if !first.is_empty() => format!("{}, and {last}", first.join(", ")),
        _ => clauses.concat(),
    }
}

/// The words that differ between Mastermind and Bulls & Cows.
#[derive(Clone, Copy)]
pub struct Terms {
    pub black: &'static str,
    pub white: &'static str,
    pub peg: &'static str,
    pub colour: &'static str,
}

impl Terms {
    pub fn of(rules: Rules) -> Self {
        let [black, white] = rules.reply_names();
        let (peg, colour) = if rules.is_bulls() { ("digit", "digit") } else { ("peg", "colour") };
        Self { black, white, peg, colour }
    }

    /// `one black and two whites`, `two blacks`.
    pub fn reply(self, row: &Row) -> String {
        let parts = [(row.black, self.black), (row.white, self.white)];
        let given = parts.into_iter().filter(|&(count, _)| count > 0 || row.score() == 0);
        listed(given.map(|(count, noun)| amount(count, noun)), "and")
    }

    /// `blacks and whites`.
    pub fn both(self) -> String {
        format!("{}s and {}s", self.black, self.white)
    }
}

/// The bounds among the claims, to follow `the code has`: `a 3, but no 1s or 2s and at most one 5`.
pub fn bounds(known: &Knowledge, claims: &[Claim]) -> String {
    let (mut present, mut absent, mut capped) = (Vec::new(), PegSet::default(), Vec::new());
    for peg in known.rules.palette().iter() {
        let (mut least, mut most) = (None, None);
        for &claim in claims {
            match claim {
                Claim::AtLeast(same, count) if same == peg => least = Some(count),
                Claim::AtMost(same, count) if same == peg => most = Some(count),
                _ => {}
            }
        }
        match (least, most) {
            (_, Some(0)) => absent.toggle(peg),
            (Some(least), Some(most)) if least == most => present.push(format!("exactly {}", amount(most, &name(peg)))),
            (Some(least), Some(most)) => present.push(format!("{} to {}", number(least), amount(most, &name(peg)))),
            (Some(least), None) if least > 1 && least < known.most[peg] => {
                present.push(format!("at least {}", copies(peg, least)));
            }
            (Some(least), None) => present.push(copies(peg, least)),
            (None, Some(most)) if most == known.least[peg] => capped.push(format!("only {}", amount(most, &name(peg)))),
            (None, Some(most)) => capped.push(format!("at most {}", amount(most, &name(peg)))),
            (None, None) => {}
        }
    }
    if absent.len() > 0 {
        let lead = if capped.is_empty() || absent.len() == 1 { "" } else { "," };
        let names = match known.rules.repeats() {
            true => plurals(absent, "or"),
            false => listed(absent.iter().map(name), "or"),
        };
        capped.insert(0, format!("no {names}{}", if capped.len() == 1 { lead } else { "" }));
    }
    let halves = [listed(present, "and"), listed(capped, "and")];
    listed(halves.iter().filter(|half| !half.is_empty()), "but")
}

/// The claims that a slot holds a colour: `a 3 in slots 1 and 2`, one phrase for each colour or choice of colours.
pub fn holdings(claims: &[Claim]) -> Vec<(PegSet, SlotSet)> {
    grouped_by_colours(claims.iter().filter_map(|&claim| match claim {
        Claim::Holds(slot, among) => Some((among, slot)),
        _ => None,
    }))
}

/// `a 3 in slot 1 and 4s in slots 2 and 3`.
pub fn placements(claims: &[Claim]) -> String {
    let phrase = |(among, places): (PegSet, SlotSet)| {
        let pegs = if places.len() == 1 { any_of(among) } else { plurals(among, "or") };
        format!("{pegs} in {}", slots(places))
    };
    listed(holdings(claims).into_iter().map(phrase), "and")
}

/// The claims that a slot lacks a colour: `the 3 in slot 1 and the 4s in slots 2 and 3`.
pub fn removals(claims: &[Claim]) -> String {
    let mut groups: Vec<(PegSet, SlotSet)> = Vec::new();
    let lacks = claims.iter().filter_map(|&claim| match claim {
        Claim::Lacks(slot, peg) => Some((PegSet::only(peg), slot)),
        _ => None,
    });
    for (colour, places) in grouped_by_colours(lacks) {
        match groups.iter_mut().find(|(_, same)| *same == places) {
            Some((colours, _)) => *colours = colours.joined_with(colour),
            None => groups.push((colour, places)),
        }
    }
    let phrase = |&(colours, places): &(PegSet, SlotSet)| {
        let names = if places.len() == 1 { listed(colours.iter().map(name), "and") } else { plurals(colours, "and") };
        format!("the {names} in {}", slots(places))
    };
    let phrases: Vec<_> = groups.iter().map(phrase).collect();
    if phrases.iter().any(|phrase| phrase.contains(" and ")) { clauses(&phrases) } else { listed(phrases, "and") }
}

fn grouped_by_colours(items: impl Iterator<Item = (PegSet, usize)>) -> Vec<(PegSet, SlotSet)> {
    let mut groups: Vec<(PegSet, SlotSet)> = Vec::new();
    for (colours, slot) in items {
        match groups.iter_mut().find(|(same, _)| *same == colours) {
            Some((_, places)) => *places = *places | SlotSet::only(slot),
            None => groups.push((colours, SlotSet::only(slot))),
        }
    }
    groups
}

/// Upper bounds as the pegs that they exclude, to follow `rule out`: `3s, 4s and a second 5`.
pub fn excluded(known: &Knowledge, claims: &[Claim], link: &str) -> String {
    let phrase = |&claim: &Claim| match claim {
        Claim::AtMost(peg, 0) if known.rules.repeats() => Some(format!("{}s", name(peg))),
        Claim::AtMost(peg, most) => Some(further(peg, 1, most)),
        _ => None,
    };
    listed(claims.iter().filter_map(phrase), link)
}

/// Lower bounds as the pegs that they require.
pub fn required(claims: &[Claim]) -> String {
    let phrase = |&claim: &Claim| match claim {
        Claim::AtLeast(peg, least) => Some(copies(peg, least)),
        _ => None,
    };
    listed(claims.iter().filter_map(phrase), "and")
}

/// What is known about the pegs of `upper` that `lower` lacks: which are in the code, and which are not.
pub fn settled_between(known: &Knowledge, lower: Tally, upper: Tally) -> Vec<Claim> {
    let mut claims = Vec::new();
    for peg in upper.beyond(lower).colours().iter() {
        if known.least[peg] > lower[peg] {
            claims.push(Claim::AtLeast(peg, known.least[peg].min(upper[peg])));
        }
        if known.most[peg] < upper[peg] {
            claims.push(Claim::AtMost(peg, known.most[peg]));
        }
    }
    claims
}
