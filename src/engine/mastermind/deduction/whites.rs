//! What follows when a row has no white to spare: each of its other pegs is black, or is not in the code.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;
use super::sets::SlotSet;
use super::words::{self, Terms, agreeing, amount, noun_for};
use crate::engine::mastermind::PegSet;

/// The row's colours that cannot have earned a white, because others earned them all.
fn never_white(row: &Row, known: &Knowledge) -> PegSet {
    let whites = row.sure_whites(known);
    if whites.total() == row.white {
        row.possible(known).colours().without(whites.colours())
    } else {
        PegSet::default()
    }
}

/// `rest` is the second sentence of the reason.
fn wording(row: Row, known: &Knowledge, colours: PegSet, rest: &str) -> Wording {
    let (Terms { white, .. }, whites) = (Terms::of(known.rules), row.sure_whites(known));
    let opening = match row.white {
        0 => format!("{row} got no {white}s."),
        count => format!(
            "The code has {}, out of place in {row}, which {} that row's {}.",
            words::pegs(row.sure(known).of(whites.colours())),
            agreeing(whites.total(), "explains", "explain"),
            if count == 1 { format!("only {white}") } else { amount(count, white) }
        ),
    };
    let look = match row.white {
        0 => format!("Look at what {row} did not get."),
        count => format!("See what earned {row} its {}.", noun_for(count, white)),
    };
    let slots = known.slots().filter(|slot| colours.contains(row.guess.peg(slot)));
    Wording::new(Technique::NoSpareWhite, &[row], look, format!("{opening} {rest}")).about(slots)
}

fn clause(row: &Row, known: &Knowledge, outcome: &str) -> String {
    let spare = if row.white == 0 { "" } else { " to spare" };
    format!("{row}, with no {}{spare}, would {outcome}", Terms::of(known.rules).white)
}

/// `one`, or `another` if the row has whites.
fn one_more(row: &Row) -> &'static str {
    if row.white == 0 { "one" } else { "another" }
}

/// A colour that is known to be in the code earned no white, so it earned a black.
pub struct MustBeBlack(pub Row);

impl Argument for MustBeBlack {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, mut claims) = (&self.0, Vec::new());
        for peg in never_white(row, known).iter() {
            let places = row.slots_of(peg) & known.places(peg);
            if places.len() == row.sure(known)[peg] {
                claims.extend(row.right_in(places & known.open));
            }
        }
        claims
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours, black) = (self.0, colours_of(claims), Terms::of(known.rules).black);
        let sure = row.sure(known).of(colours);
        let has = if row.white == 0 { "Yet the code is known to have" } else { "It also has" };
        let earned = if sure.total() == 1 { format!("a {black}") } else { format!("{black}s") };
        let wrong =
            known.slots().without(row.possible_blacks(known)).filter(|slot| colours.contains(row.guess.peg(slot)));
        let but = if wrong.is_empty() { String::new() } else { format!(", though not in {}", words::slots(wrong)) };
        wording(row, known, colours, &format!("{has} {}, which must have earned {earned}{but}.", words::pegs(sure)))
    }
}

impl Link for MustBeBlack {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        clause(&self.0, known, &format!("put {}", words::placements(claims)))
    }
}

/// A peg that can be neither black nor white is not in the code.
pub struct NeitherBlackNorWhite(pub Row);

impl Argument for NeitherBlackNorWhite {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, colours) = (&self.0, never_white(&self.0, known));
        if colours.len() == 0 {
            return Vec::new();
        }
        let blacks = row.pegs_in(row.possible_blacks(known));
        known.capping(row.copies.beyond(blacks).colours().shared_with(colours), blacks)
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours, black) = (self.0, colours_of(claims), Terms::of(known.rules).black);
        let wrong =
            known.slots().without(row.possible_blacks(known)).filter(|slot| colours.contains(row.guess.peg(slot)));
        let removals = words::removals(&row.wrong_in(wrong).collect::<Vec<_>>());
        let rest = match wrong.len() {
            1 => format!("And {removals} is crossed out, so it earned no {black} either."),
            _ => format!("And {removals} are crossed out, so they earned no {black}s either."),
        };
        wording(row, known, colours, &rest)
    }
}

impl Link for NeitherBlackNorWhite {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        clause(&self.0, known, &format!("rule out {}", words::excluded(known, claims, "and")))
    }
}

/// If the row has as many of a colour as the code can have, one in any other slot would have earned a white.
pub struct NowhereElse(pub Row);

impl Argument for NowhereElse {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, mut claims) = (&self.0, Vec::new());
        for peg in never_white(row, known).iter().filter(|&peg| known.most[peg] <= row.copies[peg]) {
            let elsewhere: SlotSet = known.places(peg).without(row.slots_of(peg));
            claims.extend(elsewhere.iter().map(|slot| Claim::Lacks(slot, peg)));
        }
        claims
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours) = (self.0, colours_of(claims));
        let stray = format!("{} in any other slot would have earned {}", words::any_of(colours), one_more(&row));
        let rest = if known.rules.repeats() {
            let caps: Vec<_> = colours.iter().map(|peg| Claim::AtMost(peg, known.most[peg])).collect();
            format!("As the code has {}, {stray}.", words::bounds(known, &caps))
        } else {
            crate::engine::text::sentence(stray)
        };
        let place = |peg| {
            format!(
                "{} can only be in {}",
                words::copies(peg, 1),
                words::slots(row.slots_of(peg) & known.places(peg)).replace(" and ", " or ")
            )
        };
        let conclusion = match colours.sole() {
            Some(peg) if !(row.slots_of(peg) & known.places(peg)).is_empty() => place(peg).replace("slots", "slot"),
            _ => format!("cross out the {} everywhere but where {row} has them", words::plurals(colours, "and")),
        };
        wording(row, known, colours, &rest).concluding(conclusion)
    }
}

impl Link for NowhereElse {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        clause(&self.0, known, &format!("rule out {}", words::removals(claims)))
    }
}
