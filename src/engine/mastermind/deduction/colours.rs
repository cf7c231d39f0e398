//! What one row's score, its blacks and whites together, says about the colours of the code.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;
use super::sets::Tally;
use super::words::{self, Terms, agreeing, all_of, number};
use crate::engine::mastermind::PegSet;

/// Pegs that are known to be in the code earn the whole reply, so the row's other pegs are not in it.
pub struct ReplyExplained(pub Row);

impl Argument for ReplyExplained {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, sure) = (&self.0, self.0.sure(known));
        if sure.total() != row.score() {
            return Vec::new();
        }
        known.capping(row.copies.beyond(sure).colours(), sure)
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, terms) = (self.0, Terms::of(known.rules));
        let (reply, colour) = (terms.reply(&row), terms.colour);
        if row.score() == 0 {
            let reason = format!("{row} got {reply}. Any {colour} that it shared with the code would have earned one.");
            return Wording::new(Technique::NoPegs, &[row], format!("Look at {row}."), reason);
        }
        let reason = format!(
            "{row} got only {reply}. The code is known to have {}, which {} for {}.",
            words::pegs(row.sure(known)),
            agreeing(row.score(), "accounts", "account"),
            all_of(row.score())
        );
        Wording::new(Technique::ReplyExplained, &[row], format!("See what earned {row} its reply."), reason)
    }
}

impl Link for ReplyExplained {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        let (row, excluded) = (self.0, words::excluded(claims, "and"));
        match row.score() {
            0 => format!("{row} would rule out {excluded}"),
            _ => format!("the {} would explain {row}, ruling out {excluded}", words::own_pegs(row.sure(known))),
        }
    }
}

/// The reply needs every peg of the row that can still be in the code.
pub struct ReplyNeeded(pub Row);

impl Argument for ReplyNeeded {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let possible = self.0.possible(known);
        if possible.total() == self.0.score() { known.raising(possible) } else { Vec::new() }
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, terms) = (self.0, Terms::of(known.rules));
        let reason = format!(
            "{row} got {}. As the code has {}, the row has just {} left that could earn {}.",
            terms.reply(&row),
            words::bounds(known, &caps(known, &row, row.copies.colours())),
            words::amount(row.score(), terms.peg),
            agreeing(row.score(), "it", "them")
        );
        Wording::new(Technique::ReplyNeeded, &[row], format!("See what could have earned {row} its reply."), reason)
    }
}

impl Link for ReplyNeeded {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, _: &Knowledge, claims: &[Claim]) -> String {
        format!("{}'s reply would need {}", self.0, words::required(claims))
    }
}

/// The known upper bounds that keep some of the row's pegs of these colours from scoring.
fn caps(known: &Knowledge, row: &Row, colours: PegSet) -> Vec<Claim> {
    known.caps(row.copies.beyond(known.most).of(colours).colours())
}

/// Every peg of the row was answered.
pub struct FullReply(pub Row);

impl Argument for FullReply {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        [known.raising(self.0.copies), known.capping(known.rules.palette(), self.0.copies)].concat()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, terms) = (self.0, Terms::of(known.rules));
        let reason = format!("{row} got {}: an answer for every one of its {}s.", terms.reply(&row), terms.peg);
        Wording::new(Technique::AllPegs, &[row], format!("Count the reply to {row}."), reason)
            .concluding(format!("the code is {}, in some order", words::pegs(row.copies)))
    }
}

/// A row of one colour counts that colour.
pub struct OneColour(pub Row);

impl Argument for OneColour {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (peg, copies) = (self.0.guess.peg(0), self.0.black);
        known.news([Claim::AtLeast(peg, copies), Claim::AtMost(peg, copies)])
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, name) = (self.0, words::name(self.0.guess.peg(0)));
        let reply = Terms::of(known.rules).reply(&row);
        let reason = format!("{row} is all {name}s, so each {name} in the code earns it a black. It got {reply}.");
        Wording::new(Technique::OneColour, &[row], format!("Look at {row}."), reason)
            .concluding(format!("the code has exactly {}", words::amount(row.black, &name)))
    }
}

/// The score is too low for all the row's copies of a colour to be in the code.
pub struct FewCopies(pub Row);

impl Argument for FewCopies {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (row, sure) = (&self.0, self.0.sure(known));
        let spare = row.score().saturating_sub(sure.total());
        if spare == 0 {
            return Vec::new();
        }
        let too_many = row.possible(known).iter().filter(|&(peg, copies)| copies > sure[peg] + spare);
        too_many.map(|(peg, _)| Claim::AtMost(peg, sure[peg] + spare)).collect()
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours) = (self.0, colours_of(claims));
        let (reply, repeated) = (Terms::of(known.rules).reply(&row), words::pegs(row.copies.of(colours)));
        let sure = row.sure(known);
        let others = if colours.len() == 1 { sure.beyond(sure.of(colours)) } else { sure };
        let reason = if others.is_empty() {
            let counted = if row.copies.of(colours).total() == 2 { "both" } else { "all" };
            match colours.len() {
                1 => format!("{row} has {repeated} but got only {reply}, so they cannot {counted} have counted."),
                _ => format!("{row} has {repeated} but got only {reply}, too few to count either colour in full."),
            }
        } else {
            let (pegs, share, left) =
                (words::pegs(others), number(others.total()), number(row.score() - others.total()));
            let premise = format!("{row} got only {reply}, and the code is known to have {pegs} to earn {share}.");
            format!(
                "{premise} That leaves just {left} for the row's {}.",
                words::own_pegs(row.copies.of(colours).beyond(others))
            )
        };
        Wording::new(Technique::RepeatedColour, &[row], look_at_repeats(&row, colours), reason)
    }
}

impl Link for FewCopies {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, _: &Knowledge, claims: &[Claim]) -> String {
        format!("{}'s reply would be too small for {}", self.0, words::excluded(claims, "or"))
    }
}

/// The score is too high to be earned without some of the row's copies of a colour.
pub struct SomeCopies(pub Row);

impl Argument for SomeCopies {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let possible = self.0.possible(known);
        match possible.total().saturating_sub(self.0.score()) {
            0 => Vec::new(),
            misses => known.raising(possible.beyond(Tally([misses; _]))),
        }
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (row, colours, possible) = (self.0, colours_of(claims), self.0.possible(known));
        let reply = Terms::of(known.rules).reply(&row);
        let relevant = row.copies.colours().without(if colours.len() == 1 { colours } else { PegSet::default() });
        let caps = words::bounds(known, &caps(known, &row, relevant));
        let (link, it, its) = if caps.is_empty() {
            (", and".to_owned(), "it", "its")
        } else {
            (format!(". As the code has {caps},"), "the row", "the row's")
        };
        let names = words::plurals(colours, "and");
        let shortfall = match possible.total() - possible.of(colours).total() {
            _ if colours.len() > 1 => {
                let misses =
                    words::amount(possible.total() - row.score(), if caps.is_empty() { "peg" } else { "other peg" });
                format!("just {misses} missed, too few to leave out a repeated colour")
            }
            0 => format!("only {its} {names} can have counted"),
            others => format!("{it} could earn at most {} without its {names}", number(others)),
        };
        let reason = format!("{row} got {reply}{link} {shortfall}.");
        Wording::new(Technique::RepeatedColour, &[row], look_at_repeats(&row, colours), reason)
    }
}

impl Link for SomeCopies {
    fn row(&self) -> Option<Row> {
        Some(self.0)
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        ReplyNeeded(self.0).clause(known, claims)
    }
}

fn look_at_repeats(row: &Row, colours: PegSet) -> String {
    format!("Look at the {} in {row}.", words::plurals(colours, "and"))
}
