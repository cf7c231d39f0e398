//! What follows from the facts so far, with no row at all.

use super::Technique;
use super::argument::{Argument, Link, Wording};
use super::knowledge::{Claim, Knowledge, colours_of};
use super::sets::{SlotSet, Tally};
use super::words::{self, Terms, agreeing, amount, number};
use crate::engine::mastermind::{Peg, PegSet};

/// Every peg that the code can have of a colour has its slot.
pub struct AllPlaced;

impl Argument for AllPlaced {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let spent = known.colours_in(known.open).without(known.most.beyond(known.placed).colours());
        spent.iter().flat_map(|peg| known.crossing_out(peg, known.open)).collect()
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let colours = colours_of(claims);
        let taken = known.slots().without(known.open).filter(|slot| known.grid()[slot].is_within(colours));
        let placings: Vec<_> = taken.iter().map(|slot| Claim::Holds(slot, known.grid()[slot])).collect();
        let (caps, placements) = (words::bounds(known, &known.caps(colours)), words::placements(&placings));
        let reason = if taken.is_empty() {
            format!("the code is known to have {caps}, but the notes do not show that yet.")
        } else if !known.rules.repeats() && colours.is_within(known.placed.colours()) {
            format!("the notes have {placements}, and no {} comes twice.", Terms::of(known.rules).colour)
        } else if colours.len() == 1 {
            let placed = agreeing(taken.len(), "it is", "they are");
            format!("the code is known to have {caps}, and {placed} already placed in {}.", words::slots(taken))
        } else {
            format!("the code is known to have {caps}, and the notes already have {placements}.")
        };
        Wording::new(Technique::AllPlaced, &[], look_at_colours(known, colours), reason).about(taken)
    }
}

impl Link for AllPlaced {
    fn clause(&self, _: &Knowledge, claims: &[Claim]) -> String {
        format!("there could be no other {}", words::plurals(colours_of(claims), "or"))
    }
}

fn look_at_colours(known: &Knowledge, colours: PegSet) -> String {
    let names =
        if known.rules.repeats() { words::plurals(colours, "and") } else { words::own_pegs(Tally([1; _]).of(colours)) };
    format!("Look at the {names} in the notes.")
}

/// A colour that the code has is left with just enough slots.
pub struct LastSlots(pub Peg);

impl Argument for LastSlots {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let (peg, places) = (self.0, known.places(self.0));
        if places.len() != known.least[peg] {
            return Vec::new();
        }
        (places & known.open).iter().map(|slot| Claim::placing(slot, peg)).collect()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (peg, copies) = (self.0, known.least[self.0]);
        let reason = format!(
            "the code is known to have {}, and only {} can still hold {}.",
            words::copies(peg, copies),
            amount(copies, "slot"),
            agreeing(copies, "it", "them")
        );
        let look = format!("See where {} can still go.", words::copies(peg, copies));
        Wording::new(Technique::LastSlot, &[], look, reason).about(known.places(peg))
    }
}

impl Link for LastSlots {
    fn clause(&self, known: &Knowledge, _: &[Claim]) -> String {
        let pegs = words::own_pegs(known.least.of(PegSet::only(self.0)));
        format!("the {pegs} would have to go in {}", words::slots(known.places(self.0)))
    }
}

/// The pegs that are known make a whole code.
pub struct NoRoom;

impl Argument for NoRoom {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        if known.least.total() == known.pegs() { known.capping(known.rules.palette(), known.least) } else { Vec::new() }
    }

    fn wording(&self, known: &Knowledge, claims: &[Claim]) -> Wording {
        let peg = Terms::of(known.rules).peg;
        let reason = format!("the code is known to have {}, and that fills every slot.", words::pegs(known.least));
        Wording::new(Technique::NoRoom, &[], format!("Count the {peg}s that the code is known to have."), reason)
            .concluding(format!("there is no room for {}", words::excluded(claims, "or")))
    }
}

impl Link for NoRoom {
    fn clause(&self, known: &Knowledge, _: &[Claim]) -> String {
        format!("the whole code would be {}", words::pegs(known.least))
    }
}

/// So few pegs are left for the open slots that some of them must be used.
pub struct FillTheSlots;

impl Argument for FillTheSlots {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let surplus = known.most.total().saturating_sub(known.pegs());
        known.raising(known.most.beyond(Tally([surplus; _])))
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let supply = words::supply(known.most.beyond(known.placed), known.placed, known.open.len());
        let slots = if known.open == known.slots() {
            format!("all {} slots", number(known.pegs()))
        } else {
            words::slots(known.open)
        };
        let reason = format!("something has to fill {slots}, and the code can have nothing there but {supply}.");
        Wording::new(Technique::FillTheSlots, &[], "See what is left to fill the open slots.".to_owned(), reason)
            .about(known.open)
    }
}

impl Link for FillTheSlots {
    fn clause(&self, _: &Knowledge, claims: &[Claim]) -> String {
        format!("it would take {} to fill the slots", words::required(claims))
    }
}

/// Some pegs that the code has can go in only as many slots, which then hold nothing else.
pub struct ReservedSlots;

impl ReservedSlots {
    fn find(known: &Knowledge) -> Option<(SlotSet, Tally, Vec<Claim>)> {
        let homeless = known.least.beyond(known.placed);
        if homeless.total() < 2 {
            return None;
        }
        known.open.parts().find_map(|slots| {
            let pegs = homeless.beyond(homeless.of(known.colours_in(known.open.without(slots))));
            if pegs.total() != slots.len() {
                return None;
            }
            let holds = |slot: usize| Claim::Holds(slot, known.grid()[slot].shared_with(pegs.colours()));
            let claims = known.news(slots.iter().map(holds));
            (!claims.is_empty()).then_some((slots, pegs, claims))
        })
    }
}

impl Argument for ReservedSlots {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        Self::find(known).map(|(_, _, claims)| claims).unwrap_or_default()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (slots, pegs, _) = Self::find(known).unwrap_or_default();
        let reason = format!(
            "the code is known to have {} still to place, and only {} can take them.",
            words::further_pegs(pegs, known.placed),
            words::slots(slots)
        );
        Wording::new(Technique::ReservedSlots, &[], look_at_colours(known, pegs.colours()), reason).about(slots)
    }
}

/// Some slots have only as many pegs to share, which then stand nowhere else.
pub struct ReservedColours;

impl ReservedColours {
    fn find(known: &Knowledge) -> Option<(SlotSet, Tally, Vec<Claim>)> {
        let spare = known.most.beyond(known.placed);
        known.open.parts().find_map(|slots| {
            let pegs = spare.of(known.colours_in(slots));
            if pegs.total() != slots.len() {
                return None;
            }
            let mut claims = known.raising(known.most.of(pegs.colours()));
            claims.extend(pegs.iter().flat_map(|(peg, _)| known.crossing_out(peg, known.open.without(slots))));
            (!claims.is_empty()).then_some((slots, pegs, claims))
        })
    }
}

impl Argument for ReservedColours {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        Self::find(known).map(|(_, _, claims)| claims).unwrap_or_default()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (slots, pegs, _) = Self::find(known).unwrap_or_default();
        let (names, supply) = (words::slots(slots), words::supply(pegs, known.placed, slots.len()));
        let reason = format!("the code has nothing left for {names} but {supply}, so those slots use them all up.");
        Wording::new(Technique::ReservedSlots, &[], format!("Look at {names} in the notes."), reason).about(slots)
    }
}
