//! Arguments, and the order in which they are tried.
//!
//! What the arguments of a [`Tier`] can show decides which puzzles are dealt, so that must not change. Their wording
//! and their order may, because an argument that applies never shows less when more is known.

use std::rc::Rc;

use super::Technique;
use super::blacks::{BlacksExplained, BlacksNeeded, BlacksPromised, OneMiss, SomeBlacks};
use super::colours::{FewCopies, FullReply, OneColour, ReplyExplained, ReplyNeeded, SomeCopies};
use super::compare::{CompareColours, CompareSlots, SameBlacks};
use super::knowledge::{Claim, Knowledge};
use super::notes::{AllPlaced, FillTheSlots, LastSlots, NoRoom, ReservedColours, ReservedSlots};
use super::row::Row;
use super::sets::SlotSet;
use super::slots::{SlotsNeeded, SlotsSuffice};
use super::sums::{BlacksAddUp, CodeFull, CodeShort, Rows};
use super::whites::{MustBeBlack, NeitherBlackNorWhite, NowhereElse};

/// A technique, applied to particular rows.
pub trait Argument {
    /// What it shows that is not known yet.
    fn claims(&self, known: &Knowledge) -> Vec<Claim>;

    /// `claims` are some of those that it shows.
    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording;
}

/// An argument that is simple enough to be one clause in following a supposition.
pub trait Link: Argument {
    fn row(&self) -> Option<Row> {
        None
    }

    /// What `would` follow.
    fn clause(&self, known: &Knowledge, claims: &[Claim]) -> String;
}

pub struct Wording {
    pub technique: Technique,
    pub rows: Vec<Row>,
    /// The slots that the reason speaks of.
    pub slots: SlotSet,
    pub look: String,
    /// It is given its capital later.
    pub reason: String,
    /// A clause to follow `So`, where it says more than the claims one by one would.
    pub conclusion: Option<String>,
}

impl Wording {
    pub fn new(technique: Technique, rows: &[Row], look: String, reason: String) -> Self {
        Self { technique, rows: rows.to_vec(), slots: SlotSet::default(), look, reason, conclusion: None }
    }

    pub fn about(self, slots: SlotSet) -> Self {
        Self { slots, ..self }
    }

    pub fn concluding(self, conclusion: String) -> Self {
        Self { conclusion: Some(conclusion), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    SingleRows,
    PairsOfRows,
    /// Also one supposition that is short to follow.
    OneShortCase,
}

/// Every argument that the rows allow, from the simplest.
pub struct Arguments(Vec<Rc<dyn Argument>>);

impl Arguments {
    pub fn new(known: &Knowledge, rows: &[Row], tier: Tier) -> Self {
        let mut all: Vec<Rc<dyn Argument>> = Vec::new();
        let mut add = |applies: &dyn Fn(&Row) -> bool, argument: fn(Row) -> Rc<dyn Argument>| {
            all.extend(rows.iter().copied().filter(applies).map(argument));
        };
        add(&|row| row.black == known.pegs(), |row| Rc::new(BlacksNeeded(row)));
        add(&|row| row.score() == 0, |row| Rc::new(ReplyExplained(row)));
        add(&|row| row.copies.colours().len() == 1, |row| Rc::new(OneColour(row)));
        add(&|row| row.score() == known.pegs(), |row| Rc::new(FullReply(row)));
        add(&|row| row.black == 0 && row.white > 0, |row| Rc::new(BlacksExplained(row)));
        all.extend(links(known, rows).into_iter().map(|link| link as Rc<dyn Argument>));
        for &row in rows {
            all.extend([
                Rc::new(BlacksPromised(row)) as Rc<dyn Argument>,
                Rc::new(SomeBlacks(row)),
                Rc::new(OneMiss(row)),
            ]);
        }
        for &row in rows {
            all.extend([Rc::new(SlotsNeeded(row)) as Rc<dyn Argument>, Rc::new(SlotsSuffice(row))]);
        }
        all.extend([Rc::new(ReservedSlots) as Rc<dyn Argument>, Rc::new(ReservedColours)]);
        if tier > Tier::SingleRows {
            all.extend(comparisons(rows));
        }
        Self(all)
    }

    pub fn simplest(&self, known: &Knowledge) -> Option<(Rc<dyn Argument>, Vec<Claim>)> {
        self.applying(known).next()
    }

    /// Those that show something new, with what they show.
    pub fn applying(&self, known: &Knowledge) -> impl Iterator<Item = (Rc<dyn Argument>, Vec<Claim>)> {
        self.0.iter().filter_map(|argument| {
            let claims = argument.claims(known);
            (!claims.is_empty()).then(|| (Rc::clone(argument), claims))
        })
    }

    /// All that they show, applied again and again.
    pub fn exhausted(&self, mut known: Knowledge) -> Knowledge {
        let mut idle = 0;
        for argument in self.0.iter().cycle() {
            let claims = argument.claims(&known);
            if claims.is_empty() {
                idle += 1;
            } else {
                (known, idle) = (known.with(&claims), 0);
            }
            if idle == self.0.len() || known.open.is_empty() {
                break;
            }
        }
        known
    }
}

/// The arguments from the notes or from one row, from the simplest.
pub fn links(known: &Knowledge, rows: &[Row]) -> Vec<Rc<dyn Link>> {
    const OF_ONE_ROW: [fn(Row) -> Rc<dyn Link>; 11] = [
        |row| Rc::new(BlacksNeeded(row)),
        |row| Rc::new(ReplyExplained(row)),
        |row| Rc::new(ReplyNeeded(row)),
        |row| Rc::new(BlacksExplained(row)),
        |row| Rc::new(MustBeBlack(row)),
        |row| Rc::new(NeitherBlackNorWhite(row)),
        |row| Rc::new(SomeCopies(row)),
        |row| Rc::new(FewCopies(row)),
        |row| Rc::new(NowhereElse(row)),
        |row| Rc::new(CodeFull(Rows::One(row))),
        |row| Rc::new(CodeShort(Rows::One(row))),
    ];
    let mut links: Vec<Rc<dyn Link>> = vec![Rc::new(AllPlaced)];
    links.extend(known.rules.palette().iter().map(|peg| Rc::new(LastSlots(peg)) as Rc<dyn Link>));
    links.extend([Rc::new(NoRoom) as Rc<dyn Link>, Rc::new(FillTheSlots)]);
    links.extend(OF_ONE_ROW.iter().flat_map(|link| rows.iter().copied().map(link)));
    links
}

/// The arguments from two rows. The fewer pegs a player has to keep in mind, the earlier one comes.
fn comparisons(rows: &[Row]) -> Vec<Rc<dyn Argument>> {
    let mut ranked: Vec<(u8, Rc<dyn Argument>)> = Vec::new();
    for (index, &first) in rows.iter().enumerate() {
        for &second in &rows[index + 1..] {
            let slots = first.differences(&second).len();
            let (swapped, shared) =
                (first.copies.beyond(second.copies).total(), first.copies.min(second.copies).total());
            for (ahead, behind) in [(first, second), (second, first)] {
                ranked.push((slots, Rc::new(CompareSlots { ahead, behind })));
                ranked.push((swapped, Rc::new(CompareColours { ahead, behind })));
            }
            ranked.push((slots, Rc::new(SameBlacks(first, second))));
            ranked.push((1 + shared, Rc::new(CodeFull(Rows::Two(first, second)))));
            ranked.push((2 + shared, Rc::new(CodeShort(Rows::Two(first, second)))));
            ranked.push((3, Rc::new(BlacksAddUp(first, second))));
        }
    }
    ranked.sort_by_key(|&(effort, _)| effort);
    ranked.into_iter().map(|(_, argument)| argument).collect()
}
