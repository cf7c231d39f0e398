//! Replies set against the length of the code.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use super::words::{self, Terms, agreeing, amount, number};

/// Rows whose scores are added up.
#[derive(Clone, Copy)]
pub enum Rows {
    One(Row),
    Two(Row, Row),
}

#[derive(Clone, Copy)]
enum Bound {
    Lower,
    Upper,
}

impl Rows {
    fn score(&self) -> u8 {
        match self {
            Self::One(row) => row.score(),
            Self::Two(first, second) => first.score() + second.score(),
        }
    }

    /// The pegs that either row has.
    fn covered(&self) -> Tally {
        match self {
            Self::One(row) => row.copies,
            Self::Two(first, second) => first.copies.max(second.copies),
        }
    }

    /// The pegs that score twice if they are in the code.
    fn shared(&self) -> Tally {
        match self {
            Self::One(_) => Tally::default(),
            Self::Two(first, second) => first.copies.min(second.copies),
        }
    }

    /// A sentence, without its full stop, that ends with how many pegs of the code the rows cover.
    fn coverage(&self, known: &Knowledge, bound: Bound, covered: u8) -> String {
        let terms = Terms::of(known.rules);
        let share = |bound: &str| match covered {
            0 => "none of the code".to_owned(),
            _ if covered == known.pegs() => "the whole code".to_owned(),
            _ => format!("{bound}{} of the code", amount(covered, terms.peg)),
        };
        let (first, second) = match self {
            Self::One(row) => return format!("{row} got {}, so it covers {}", terms.reply(row), share("")),
            Self::Two(first, second) => (first, second),
        };
        let (possible, sure) = (self.shared().min(known.most), self.shared().min(known.least));
        let (twice, bound) = match bound {
            _ if self.shared().is_empty() => (format!("which share no {}", terms.colour), ""),
            _ if possible.is_empty() => (format!("which share no possible {}", terms.colour), ""),
            _ if possible == sure => (
                format!("and the code's {} {} twice", words::own_pegs(sure), agreeing(sure.total(), "counts", "count")),
                "",
            ),
            Bound::Lower => (format!("and only {} can count twice", words::pegs(possible)), "at least "),
            Bound::Upper if sure.is_empty() => (format!("and a {} may count twice", terms.peg), "at most "),
            Bound::Upper => (
                format!("and the code's {} {} twice", words::own_pegs(sure), agreeing(sure.total(), "counts", "count")),
                "at most ",
            ),
        };
        let (rows, score) = (words::rows([first, second]), number(self.score()));
        format!("{} come to {score} in {rows}, {twice}, so they cover {}", terms.score(), share(bound))
    }

    fn wording(&self, reason: String) -> Wording {
        match *self {
            Self::One(row) => {
                let look = format!("Think about what {row} missed.");
                Wording::new(Technique::RestOfTheCode, &[row], look, reason)
            }
            Self::Two(first, second) => {
                let look = format!("Add up the replies to {}.", words::rows([&first, &second]));
                Wording::new(Technique::RowsAddUp, &[first, second], look, reason)
            }
        }
    }

    fn single(&self) -> Option<Row> {
        match *self {
            Self::One(row) => Some(row),
            Self::Two(..) => None,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::One(row) => row.to_string(),
            Self::Two(first, second) => words::rows([first, second]),
        }
    }
}

/// The scores and the pegs known outside the rows make a whole code, so it has nothing else.
pub struct CodeFull(pub Rows);

impl Argument for CodeFull {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (rows, twice) = (&self.0, self.0.shared().min(known.most));
        if rows.score() + known.least.beyond(rows.covered()).total() != known.pegs() + twice.total() {
            return Vec::new();
        }
        [known.raising(twice), known.capping(known.rules.palette(), rows.covered().max(known.least))].concat()
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (rows, outside) = (&self.0, known.least.beyond(self.0.covered()));
        let mut reason = rows.coverage(known, Bound::Lower, known.pegs() - outside.total()) + ".";
        if !outside.is_empty() {
            let rest = agreeing(outside.total(), "The other is", "The others are");
            reason += &format!(" {rest} known to be {}.", words::further_pegs(outside, rows.covered()));
        }
        let conclusion = match (words::required(claims), words::excluded(claims, "or")) {
            (required, excluded) if excluded.is_empty() => format!("the code has {required}"),
            (required, excluded) if required.is_empty() => format!("there is no room for {excluded}"),
            (required, excluded) => format!("the code has {required}, and no room for {excluded}"),
        };
        rows.wording(reason).concluding(conclusion)
    }
}

impl Link for CodeFull {
    fn row(&self) -> Option<Row> {
        self.0.single()
    }

    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String {
        let (outside, excluded) = (known.least.beyond(self.0.covered()), words::excluded(claims, "and"));
        match words::further_pegs(outside, self.0.covered()) {
            missed if missed.is_empty() => format!("{} would rule out {excluded}", self.0.name()),
            missed => format!("{} would have missed only {missed}, ruling out {excluded}", self.0.name()),
        }
    }
}

/// The scores leave so much of the code outside the rows that some of the pegs there must be in it.
pub struct CodeShort(pub Rows);

impl CodeShort {
    /// The fewest pegs of the code that are in neither row.
    fn missed(&self, known: &Knowledge) -> u8 {
        (known.pegs() + self.0.shared().min(known.least).total()).saturating_sub(self.0.score())
    }
}

impl Argument for CodeShort {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (outside, missed) = (known.most.beyond(self.0.covered()), self.missed(known));
        let Some(surplus) = outside.total().checked_sub(missed).filter(|_| missed > 0) else { return Vec::new() };
        let needed = outside.beyond(Tally([surplus; _])).colours();
        let mut claims = known.raising(known.most.beyond(Tally([surplus; _])).of(needed));
        if surplus == 0 {
            claims.extend(known.capping(self.0.shared().beyond(known.least).colours(), known.least));
        }
        claims
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (rows, missed) = (&self.0, self.missed(known));
        let supply = words::supply(known.most.beyond(rows.covered()), rows.covered(), missed);
        let rest = match missed {
            1 => "the last one".to_owned(),
            _ if missed == known.pegs() => "it".to_owned(),
            _ => format!("the other {}", number(missed)),
        };
        let mut reason = rows.coverage(known, Bound::Upper, known.pegs() - missed);
        reason += &format!(". Nothing is left for {rest} but {supply}");
        let doubled = colours_of(claims).shared_with(rows.shared().beyond(known.least).colours());
        if claims.iter().any(|claim| matches!(claim, Claim::AtMost(..))) && doubled.len() > 0 {
            reason += ", so nothing more can have counted twice";
        }
        rows.wording(reason + ".")
    }
}

impl Link for CodeShort {
    fn row(&self) -> Option<Row> {
        self.0.single()
    }

    fn clause(&self, _: &Knowledge, claims: &[Claim]) -> String {
        format!("what {} missed would call for {}", self.0.name(), words::required(claims))
    }
}

/// Two rows have so many blacks that every slot in which either can be right gives one.
pub struct BlacksAddUp(pub Row, pub Row);

impl BlacksAddUp {
    /// The slots in which either row can be right, and those in which both can be at once.
    fn slots(&self, known: &Knowledge) -> (SlotSet, SlotSet) {
        let either = self.0.possible_blacks(known) | self.1.possible_blacks(known);
        (either, either.without(self.0.differences(&self.1)))
    }
}

impl Argument for BlacksAddUp {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (Self(first, second), (either, both)) = (self, self.slots(known));
        if first.black + second.black != either.len() + both.len() {
            return Vec::new();
        }
        known.news(either.iter().map(|slot| {
            let pegs = [first.guess.peg(slot), second.guess.peg(slot)].into_iter().collect();
            Claim::Holds(slot, known.grid()[slot].shared_with(pegs))
        }))
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let (Self(first, second), (either, both)) = (self, self.slots(known));
        let (rows, black) = (words::rows([first, second]), Terms::of(known.rules).black);
        let neither = known.slots().without(either);
        let mut shares = Vec::new();
        if !neither.is_empty() {
            shares.push(format!("none from {}", words::slots(neither)));
        }
        if !both.is_empty() {
            shares.push(format!("two from {}{}", agreeing(both.len(), "", "each of "), words::slots(both)));
        }
        if either != both {
            shares.push(format!("one from each {}slot", if shares.is_empty() { "" } else { "other " }));
        }
        let blacks = amount(first.black + second.black, black);
        let reason = format!("{rows} got {blacks} between them, the most possible: {}.", words::clauses(&shares));
        let slots = words::slots(claims.iter().filter_map(|claim| claim.slot()).collect());
        let conclusion = (words::holdings(claims).len() > 2).then(|| format!("{slots} each match one of those rows"));
        let look = format!("Add up the {black}s of {rows}.");
        Wording { conclusion, ..Wording::new(Technique::BlacksAddUp, &[*first, *second], look, reason).about(either) }
    }
}
