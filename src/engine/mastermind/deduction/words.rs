//! The phrases that sentences are made of.
//!
//! Colours, slots and rows are all digits. So a slot or a row always follows its noun, a colour always has an article,
//! a number or a plural, and every amount is spelled out.

use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use crate::engine::mastermind::{Peg, PegSet, Rules};
use crate::engine::text::listed;
pub use crate::engine::text::{agreeing, amount, noun_for, number};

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
        _ => format!("{} extra {}s", number(count), name(peg)),
    }
}

/// What is left for `wanted` pegs, on top of `base`. A colour that could supply them all is given no number.
pub fn supply(tally: Tally, base: Tally, wanted: u8) -> String {
    let (ample, scarce): (Vec<_>, Vec<_>) = tally.iter().partition(|&(_, count)| count >= wanted.max(2));
    let lead = if scarce.is_empty() { "" } else { "any number of " };
    let ample =
        ample.iter().map(|&(peg, _)| format!("{lead}{}{}s", if base[peg] > 0 { "extra " } else { "" }, name(peg)));
    listed(scarce.iter().map(|&(peg, count)| further(peg, count, base[peg])).chain(ample), "and")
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

/// `slot 1`, `slot 1 or 2`.
pub fn any_slot(slots: SlotSet) -> String {
    format!("slot {}", listed(slots.iter().map(|slot| slot + 1), "or"))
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

    /// `blacks plus whites`.
    pub fn score(self) -> String {
        format!("{}s plus {}s", self.black, self.white)
    }
}

/// The bounds among the claims, to follow `the code has`: `a 3 and at most one 5, but no 1s or 2s`.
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
            (None, Some(most)) => {
                let bound = match most {
                    _ if most == known.least[peg] => "only",
                    _ if most == known.places(peg).len() => "room for only",
                    _ => "at most",
                };
                capped.push(format!("{bound} {}", amount(most, &name(peg))));
            }
            (None, None) => {}
        }
    }
    present.extend(capped);
    let names = if known.rules.repeats() { plurals(absent, "or") } else { listed(absent.iter().map(name), "or") };
    match present.len() {
        _ if absent.len() == 0 => listed(present, "and"),
        0 => format!("no {names}"),
        1 if claims.iter().any(|claim| matches!(claim, Claim::AtLeast(..))) => format!("{} but no {names}", present[0]),
        1 => format!("{} and no {names}", present[0]),
        _ => format!("{}, but no {names}", listed(present, "and")),
    }
}

/// The opening of a sentence that leans on these colours' upper bounds. Without repeats they go without saying.
pub fn given_caps(known: &Knowledge, colours: PegSet) -> String {
    if known.rules.repeats() {
        format!("as the code has {}, ", bounds(known, &known.caps(colours)))
    } else {
        String::new()
    }
}

/// The slots that are claimed to hold each colour, or each choice of colours.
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
    phrases(holdings(claims).into_iter().map(phrase).collect())
}

/// The colours that are claimed to be missing from each set of slots.
pub fn lackings(claims: &[Claim]) -> Vec<(PegSet, SlotSet)> {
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
    groups
}

/// `the 3 in slot 1, and the 4s in slots 2 and 3`.
pub fn removals(claims: &[Claim]) -> String {
    let phrase = |(colours, places): (PegSet, SlotSet)| {
        let names = if places.len() == 1 { listed(colours.iter().map(name), "and") } else { plurals(colours, "and") };
        format!("the {names} in {}", slots(places))
    };
    phrases(lackings(claims).into_iter().map(phrase).collect())
}

/// A list whose last item is set off by a comma if any item is a list itself.
fn phrases(items: Vec<String>) -> String {
    if items.iter().any(|item| item.contains(" and ") || item.contains(" or ")) {
        clauses(&items)
    } else {
        listed(items, "and")
    }
}

fn grouped_by_colours(items: impl Iterator<Item = (PegSet, usize)>) -> Vec<(PegSet, SlotSet)> {
    let mut groups: Vec<(PegSet, SlotSet)> = Vec::new();
    for (colours, slot) in items {
        match groups.iter_mut().find(|(same, _)| *same == colours) {
            Some((_, places)) => *places = *places | SlotSet::only(slot),
            None => groups.push((colours, SlotSet::only(slot))),
        }
    }
    groups.sort_by_key(|(_, places)| places.iter().next());
    groups
}

/// Upper bounds as the pegs that they exclude: `a 3, a 4 or a second 5`.
pub fn excluded(claims: &[Claim], link: &str) -> String {
    let mut caps = Vec::new();
    for &claim in claims {
        if let Claim::AtMost(peg, most) = claim {
            caps.push((most, peg));
        }
    }
    caps.sort_unstable();
    listed(caps.into_iter().map(|(most, peg)| further(peg, 1, most)), link)
}

/// Lower bounds as the pegs that they require.
pub fn required(claims: &[Claim]) -> String {
    let phrase = |&claim: &Claim| match claim {
        Claim::AtLeast(peg, least) => Some(copies(peg, least)),
        _ => None,
    };
    listed(claims.iter().filter_map(phrase), "and")
}
