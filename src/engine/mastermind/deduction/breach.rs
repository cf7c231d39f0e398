//! The ways in which a supposition turns out to be impossible.

use super::knowledge::Knowledge;
use super::row::Row;
use super::sets::SlotSet;
use super::words::{self, Terms, amount, number};
use crate::engine::mastermind::Peg;

#[derive(Clone, Copy)]
pub enum Breach {
    EmptySlot(usize),
    TooManyCopies(Peg),
    TooManyPegs,
    TooFewPegs,
    Reply(Row, Fault),
}

/// From the easiest to see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    TooManyBlacks,
    TooFewBlacks,
    ScoreTooHigh,
    ScoreTooLow,
    TooManyWhites,
    MissesTooMuch,
    MissesTooLittle,
}

impl Breach {
    /// The plainest one, if there is any.
    pub fn find(known: &Knowledge, rows: &[Row]) -> Option<Self> {
        if let Some(slot) = known.grid().iter().position(|colours| colours.len() == 0) {
            Some(Self::EmptySlot(slot))
        } else if let Some(peg) = known.least.beyond(known.most).colours().pop_first() {
            Some(Self::TooManyCopies(peg))
        } else if known.least.total() > known.pegs() {
            Some(Self::TooManyPegs)
        } else if known.most.total() < known.pegs() {
            Some(Self::TooFewPegs)
        } else {
            let faults = rows.iter().filter_map(|row| Some((Fault::find(known, row)?, row)));
            faults.min_by_key(|&(fault, _)| fault).map(|(fault, &row)| Self::Reply(row, fault))
        }
    }

    pub fn row(self) -> Option<Row> {
        match self {
            Self::Reply(row, _) => Some(row),
            _ => None,
        }
    }

    pub fn slots(self) -> SlotSet {
        match self {
            Self::EmptySlot(slot) => SlotSet::only(slot),
            _ => SlotSet::default(),
        }
    }

    /// What `would` go wrong.
    pub fn clause(self, known: &Knowledge) -> String {
        let terms = Terms::of(known.rules);
        match self {
            Self::EmptySlot(slot) => format!("nothing would be left for {}", words::slot(slot)),
            Self::TooManyCopies(peg) => {
                let (needed, places) = (known.least[peg], known.places(peg).len());
                match places {
                    0 => format!("no slot would be left for the {}", words::name(peg)),
                    _ if places < needed => {
                        format!("only {} would be left for {}", amount(places, "slot"), words::copies(peg, needed))
                    }
                    _ => format!("the code would have {}, which is too many", amount(needed, &words::name(peg))),
                }
            }
            Self::TooManyPegs => {
                format!("{} would not fit in {}", words::pegs(known.least), amount(known.pegs(), "slot"))
            }
            Self::TooFewPegs => {
                format!("only {} would be left to fill {}", words::pegs(known.most), amount(known.pegs(), "slot"))
            }
            Self::Reply(row, fault) => fault.clause(known, &row, terms),
        }
    }
}

impl Fault {
    fn find(known: &Knowledge, row: &Row) -> Option<Self> {
        let (blacks, sure) = (row.possible_blacks(known), row.sure(known));
        let missed = known.pegs() - row.score();
        let tests = [
            (blacks.without(known.open).len() > row.black, Self::TooManyBlacks),
            (blacks.len() < row.black, Self::TooFewBlacks),
            (sure.total() > row.score(), Self::ScoreTooHigh),
            (row.possible(known).total() < row.score(), Self::ScoreTooLow),
            (sure.beyond(row.pegs_in(blacks)).total() > row.white, Self::TooManyWhites),
            (known.least.beyond(row.copies).total() > missed, Self::MissesTooMuch),
            (known.most.beyond(row.copies).total() < missed, Self::MissesTooLittle),
        ];
        tests.into_iter().find_map(|(fails, fault)| fails.then_some(fault))
    }

    fn clause(self, known: &Knowledge, row: &Row, terms: Terms) -> String {
        let (Terms { black, white, .. }, reply) = (terms, terms.reply(row));
        let (blacks, mere_reply) =
            (amount(row.black, black), if row.score() == 0 { "nothing".to_owned() } else { format!("only {reply}") });
        match self {
            Self::TooManyBlacks => format!(
                "{row} would be right in {}, yet it got {}",
                words::slots(row.sure_blacks(known)),
                only(row.black, black)
            ),
            Self::TooFewBlacks => match row.possible_blacks(known) {
                none if none.is_empty() => format!("{row} would be wrong in every slot, yet it got {blacks}"),
                some => format!("{row} could be right only in {}, yet it got {blacks}", words::slots(some)),
            },
            Self::ScoreTooHigh => {
                let sure = row.sure(known);
                let all = match sure.total() {
                    1 => "",
                    2 => " both",
                    _ => " all",
                };
                format!("{row}'s {} would{all} count, yet it got {mere_reply}", words::own_pegs(sure))
            }
            Self::ScoreTooLow => match row.possible(known) {
                none if none.is_empty() => format!("nothing in {row} could count, yet it got {reply}"),
                some => format!("only {} in {row} could count, yet it got {reply}", words::pegs(some)),
            },
            Self::TooManyWhites => {
                let whites = row.sure_whites(known);
                let earned = if whites.total() == 1 { format!("a {white}") } else { amount(whites.total(), white) };
                let got = if row.white == 0 { "none".to_owned() } else { format!("only {}", number(row.white)) };
                format!("{row}'s {} would earn {earned}, yet it got {got}", words::own_pegs(whites))
            }
            Self::MissesTooMuch => {
                let missed = words::further_pegs(known.least.beyond(row.copies), row.copies);
                format!("{row} would miss {missed}, and so could not have earned its {reply}")
            }
            Self::MissesTooLittle => match known.most.beyond(row.copies) {
                none if none.is_empty() => format!("{row} would cover the whole code, yet it got {mere_reply}"),
                some => format!(
                    "{row} could miss no more of the code than {}, yet it got {mere_reply}",
                    words::further_pegs(some, row.copies)
                ),
            },
        }
    }
}

fn only(count: u8, noun: &str) -> String {
    format!("{}{}", if count == 0 { "" } else { "only " }, amount(count, noun))
}
