//! What follows when a row has no white to spare: each of its other pegs is black, or is not in the code.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;
use super::sets::SlotSet;
use super::words::{self, Terms, agreeing, noun_for};
use crate::engine::mastermind::PegSet;
use crate::engine::text;

/// The row's colours that cannot have earned a white, because others earned them all.
fn never_white(row: &Row, known: &Knowledge) -> PegSet {
    let whites = row.sure_whites(known);
    if whites.total() == row.white {
        row.possible(known).colours().without(whites.colours())
    } else {
        PegSet::default()
    }
}

/// `rest` is the second sentence of the reason, about these colours.
fn wording(row: Row, known: &Knowledge, colours: PegSet, rest: &str) -> Wording {
    let (white, whites) = (Terms::of(known.rules).white, row.sure_whites(known));
    let (look, opening) = if row.white == 0 {
        (format!("Look at {row}, which has no {white}s."), format!("{row} got no {white}s."))
    } else {
        let sure = row.sure(known).of(whites.colours());
        let all = if sure == whites {
            ""
        } else if sure.total() == 2 {
            " both"
        } else {
            " all"
        };
        let source = format!(
            "its {}, which {} in the code but not{all} in place",
            words::own_pegs(sure),
            agreeing(sure.total(), "is", "are")
        );
        let subject = if row.white == 1 { format!("only {white} comes") } else { format!("{white}s come") };
        (
            format!("See what earned {row} its {}.", noun_for(row.white, white)),
            format!("{row}'s {subject} from {source}."),
        )
    };
    Wording::new(Technique::NoSpareWhite, &[row], look, format!("{opening} {}", text::sentence(rest)))
        .about(row.slots_with(colours))
}

fn clause(row: &Row, known: &Knowledge, outcome: &str) -> String {
    let white = Terms::of(known.rules).white;
    match row.white {
        0 => format!("{row}, with no {white}s, would {outcome}"),
        count => format!(
            "{row}'s {} would be its {}, which would {outcome}",
            noun_for(count, white),
            words::own_pegs(row.sure_whites(known))
        ),
    }
}

/// The slots in which the row has one of these colours and is known to be wrong.
fn wrong_slots(row: &Row, known: &Knowledge, colours: PegSet) -> SlotSet {
    row.slots_with(colours).without(row.possible_blacks(known))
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
        let has = if row.white == 0 { "Yet the code is known to have" } else { "The code also has" };
        let earned = if sure.total() == 1 { format!("a {black}") } else { format!("{black}s") };
        let wrong = wrong_slots(&row, known, colours);
        let but = if wrong.is_empty() { String::new() } else { format!(", though not in {}", words::slots(wrong)) };
        wording(row, known, colours, &format!("{has} {}, which must have earned {earned}{but}", words::pegs(sure)))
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
        let wrong = wrong_slots(&row, known, colours);
        let (slots, pegs, blacks) =
            (words::slots(wrong), words::own_pegs(row.pegs_in(wrong)), noun_for(wrong.len(), black));
        let rest = format!("the row is known to be wrong in {slots}, so its {pegs} there earned no {blacks} either");
        wording(row, known, colours, &rest)
    }
}

impl Link for NeitherBlackNorWhite {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        clause(&self.0, known, &format!("rule out {}", words::excluded(claims, "and")))
    }
}

/// If the row has as many of a colour as the code can have, one in any other slot would have earned a white.
pub struct NowhereElse(pub Row);

impl Argument for NowhereElse {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, mut claims) = (&self.0, Vec::new());
        for peg in never_white(row, known).iter().filter(|&peg| known.most[peg] <= row.copies[peg]) {
            claims.extend(known.crossing_out(peg, known.slots().without(row.slots_of(peg))));
        }
        claims
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours) = (self.0, colours_of(claims));
        let (white, pegs) = (Terms::of(known.rules).white, words::any_of(colours));
        let another = if row.white == 0 { format!("a {white}") } else { "another".to_owned() };
        let rest =
            format!("{}{pegs} in a different slot would have earned {another}", words::given_caps(known, colours));
        let places = row.slots_with(colours) & row.possible_blacks(known);
        let conclusion = match colours.len() {
            1 if places.is_empty() => format!("no slot can hold {pegs}"),
            1 => format!("{pegs} can only be in {}", words::any_slot(places)),
            _ => format!("{} can only be where {row} has them", words::plurals(colours, "and")),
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
