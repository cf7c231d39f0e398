//! One row's reply set against the slots that can hold its colours.

use super::Technique;
use super::argument::{Argument, Wording};
use super::knowledge::{Claim, Knowledge};
use super::row::Row;
use super::sets::{SlotSet, Tally};
use super::words::{self, Terms, agreeing, all_of, number};
use crate::engine::mastermind::PegSet;
use crate::engine::text;

/// How much of the score the open slots have to earn, and the colours that would earn it.
fn unearned(row: &Row, known: &Knowledge) -> (u8, PegSet) {
    (row.score() - row.copies.min(known.placed).total(), row.possible(known).beyond(known.placed).colours())
}

/// A sentence on the reply and the part of it that settled slots earn, and what to call the rest.
fn opening(row: &Row, known: &Knowledge) -> (String, String) {
    let (reply, placed) = (Terms::of(known.rules).reply(row), row.copies.min(known.placed));
    if placed.is_empty() {
        return (format!("{row} got {reply}."), all_of(row.score()));
    }
    let earned = format!("{} from the {} already placed", number(placed.total()), words::own_pegs(placed));
    let rest = match unearned(row, known).0 {
        1 => "the other".to_owned(),
        count => format!("the other {}", number(count)),
    };
    (format!("{row} got {reply}, {earned}."), rest)
}

fn wording(row: Row, known: &Knowledge, slots: SlotSet, reason: String) -> Wording {
    let look = format!("See where {row}'s {}s can go.", Terms::of(known.rules).colour);
    Wording::new(Technique::CountingSlots, &[row], look, reason).about(slots)
}

/// The reply needs every slot that can hold one of the row's colours.
pub struct SlotsNeeded(pub Row);

impl SlotsNeeded {
    /// Those slots, and the other pegs of the code that have nowhere else to go.
    fn slots_and_others(&self, known: &Knowledge) -> (SlotSet, Tally) {
        let (_, earning) = unearned(&self.0, known);
        let slots = known.open.filter(|slot| known.grid()[slot].shared_with(earning).len() > 0);
        let unplaced = known.least.beyond(known.placed);
        let confined = unplaced.colours().without(earning).without(known.colours_in(known.open.without(slots)));
        (slots, unplaced.of(confined))
    }
}

impl Argument for SlotsNeeded {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let ((wanted, earning), (slots, others)) = (unearned(&self.0, known), self.slots_and_others(known));
        if wanted == 0 || wanted + others.total() != slots.len() {
            return Vec::new();
        }
        let allowed = earning.joined_with(others.colours());
        known.news(slots.iter().map(|slot| Claim::Holds(slot, known.grid()[slot].shared_with(allowed))))
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, (slots, others)) = (self.0, self.slots_and_others(known));
        let ((opening, rest), colour) = (opening(&row, known), Terms::of(known.rules).colour);
        let mut reason = format!(
            "{opening} Only {} can hold {} to earn {rest}",
            words::slots(slots),
            if unearned(&row, known).0 == 1 { format!("a {colour}") } else { format!("{colour}s") }
        );
        if !others.is_empty() {
            reason += &format!(", and the code's {} must go there too", words::own_pegs(others));
        }
        wording(row, known, slots, reason + ".")
    }
}

/// Slots that are bound to hold the row's colours earn the whole reply, so no other slot holds one.
pub struct SlotsSuffice(pub Row);

impl SlotsSuffice {
    fn slots(&self, known: &Knowledge) -> SlotSet {
        let can_miss = known.most.beyond(self.0.copies).colours();
        known.open.filter(|slot| known.grid()[slot].shared_with(can_miss).len() == 0)
    }
}

impl Argument for SlotsSuffice {
    fn claims(&self, known: &Knowledge) -> Vec<Claim> {
        let ((wanted, earning), slots) = (unearned(&self.0, known), self.slots(known));
        if wanted == 0 || wanted != slots.len() {
            return Vec::new();
        }
        earning.iter().flat_map(|peg| known.crossing_out(peg, known.open.without(slots))).collect()
    }

    fn wording(&self, known: &Knowledge, _: &[Claim]) -> Wording {
        let (row, slots) = (self.0, self.slots(known));
        let ((opening, rest), colours) = (opening(&row, known), known.colours_in(slots));
        let caps = if slots.len() > 1 || known.placed.of(colours).total() > 0 {
            words::given_caps(known, colours)
        } else {
            String::new()
        };
        let earns = format!(
            "{} must {}hold {}",
            words::slots(slots),
            agreeing(slots.len(), "", "each "),
            words::any_of(colours)
        );
        let sentence = text::sentence(format!("{caps}{earns}, which accounts for {rest}"));
        wording(row, known, slots, format!("{opening} {sentence}"))
    }
}
