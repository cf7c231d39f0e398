//! What each peg of a guess earns, which a reply keeps to itself.

use crate::engine::mastermind::{Code, PegSet};
use crate::engine::text::{agreeing, amount, capitalized, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Black,
    White,
    /// The code has this colour, but other pegs have matched every copy.
    Spare,
    /// The code lacks this colour.
    Absent,
}

pub struct Credits {
    guess: Code,
    by_slot: Vec<Credit>,
}

impl Credits {
    /// Blacks are given out first, and then whites from the left.
    pub fn of(code: Code, guess: Code) -> Self {
        let is_black = |slot: usize| code.peg(slot) == guess.peg(slot);
        let mut unmatched = Vec::from_iter((0..code.len()).filter(|&slot| !is_black(slot)).map(|slot| code.peg(slot)));
        let credit = |(slot, peg)| match unmatched.iter().position(|&it| it == peg) {
            _ if is_black(slot) => Credit::Black,
            Some(index) => {
                unmatched.remove(index);
                Credit::White
            }
            None if code.pegs().any(|it| it == peg) => Credit::Spare,
            None => Credit::Absent,
        };
        Self { guess, by_slot: guess.pegs().enumerate().map(credit).collect() }
    }

    pub fn slots(&self, credit: Credit) -> Vec<usize> {
        (0..self.by_slot.len()).filter(|&slot| self.by_slot[slot] == credit).collect()
    }

    /// Why the guess gets its reply, in up to three sentences.
    pub fn account(&self) -> String {
        let [blacks, whites, spares] = [Credit::Black, Credit::White, Credit::Spare].map(|credit| self.slots(credit));
        let earned = |slots: &[usize], name| amount(slots.len() as u8, name);
        let mut sentences = vec![match blacks.len() {
            0 if whites.is_empty() => return "The code has none of these colours.".into(),
            0 => "No slot matches.".into(),
            count => {
                let verb = agreeing(count, "matches", "match");
                format!("{} {verb}: {}.", capitalized(&named(&blacks)), earned(&blacks, "black"))
            }
        }];
        match whites[..] {
            [] if spares.is_empty() && blacks.len() < self.by_slot.len() => {
                sentences.push(format!("The code has no {}.", self.colours_in(&self.slots(Credit::Absent))));
            }
            [] => {}
            [slot] => {
                sentences.push(format!(
                    "The {} in slot {} belongs elsewhere: one white.",
                    self.guess.peg(slot),
                    slot + 1
                ));
            }
            _ => sentences.push(format!(
                "The pegs in {} belong elsewhere: {}.",
                named(&whites),
                earned(&whites, "white")
            )),
        }
        if !spares.is_empty() {
            sentences.push(format!("The code has no {} left for {}.", self.colours_in(&spares), named(&spares)));
        }
        sentences.join(" ")
    }

    /// `1 or 4`.
    fn colours_in(&self, slots: &[usize]) -> String {
        listed(slots.iter().map(|&slot| self.guess.peg(slot)).collect::<PegSet>().iter(), "or")
    }
}

/// `slot 2`, or `slots 1 and 3`.
pub fn named(slots: &[usize]) -> String {
    format!("{} {}", agreeing(slots.len(), "slot", "slots"), listed(slots.iter().map(|slot| slot + 1), "and"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::mastermind::Rules;

    #[test]
    fn the_credits_add_up_to_the_reply() {
        let codes = Rules::new(4, 3).unwrap().fitting(&[]);
        for (&code, &guess) in codes.iter().flat_map(|code| codes.iter().map(move |guess| (code, guess))) {
            let counts =
                [Credit::Black, Credit::White].map(|credit| Credits::of(code, guess).slots(credit).len() as u8);
            assert_eq!(counts, [code.score(guess).black, code.score(guess).white], "{guess} at {code}");
        }
    }

    #[test]
    fn an_account_names_the_pegs_that_earn_and_those_that_seem_to() {
        let code = |text| Rules::CLASSIC.code(text).unwrap();
        let account = |guess| Credits::of(code("1123"), code(guess)).account();
        assert_eq!(account("4556"), "The code has none of these colours.");
        assert_eq!(account("1145"), "Slots 1 and 2 match: two blacks. The code has no 4 or 5.");
        assert_eq!(account("2344"), "No slot matches. The pegs in slots 1 and 2 belong elsewhere: two whites.");
        assert_eq!(
            account("4111"),
            "Slot 2 matches: one black. The 1 in slot 3 belongs elsewhere: one white. The code has no 1 left for slot 4."
        );
    }
}
