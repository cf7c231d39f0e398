//! What follows from the clues, for a player who is learning. Nothing here looks at the secret.

use super::{Clue, Code, Feedback, PegSet, Rules, Split};
use crate::engine::dice::Dice;
use crate::engine::{Cancelled, Control};

/// What the coach knows before a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The clues that it follows from.
    pub clues: Vec<Clue>,
    /// How many codes fit.
    pub candidates: usize,
    /// For each slot, the pegs that stand there in some code that fits.
    pub slots: Vec<PegSet>,
    /// What the row in hand would tell, if it is a code.
    pub row: Option<Split>,
}

pub fn advice(rules: Rules, clues: &[Clue], row: Option<Code>, control: &Control) -> Result<Advice, Cancelled> {
    let candidates = rules.fitting(clues);
    control.check()?;
    Ok(Advice {
        clues: clues.to_vec(),
        candidates: candidates.len(),
        slots: colours_by_slot(rules, &candidates),
        row: row.map(|row| Split::new(row, &candidates)),
    })
}

/// For each slot, the pegs that stand there in any of these codes.
pub(super) fn colours_by_slot(rules: Rules, codes: &[Code]) -> Vec<PegSet> {
    (0..rules.pegs()).map(|slot| codes.iter().map(|code| code.peg(slot)).collect()).collect()
}

/// Why a code cannot be the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objection {
    /// The index of the first row that rules it out.
    pub row: usize,
    pub got: Feedback,
    /// The reply that the row would have got if the code were the secret.
    pub would_get: Feedback,
}

impl Objection {
    /// "got one black and no whites, but this code would give it two blacks".
    pub fn reason(self, rules: Rules) -> String {
        super::game::disagreement(rules, self.got, self.would_get)
    }

    /// What to tell a player who took this code for the answer.
    pub fn against(self, code: Code, rules: Rules) -> String {
        format!("It is not {code}: row {} {}.", self.row + 1, self.reason(rules))
    }
}

pub fn objection(clues: &[Clue], code: Code) -> Option<Objection> {
    let (row, clue) = clues.iter().enumerate().find(|(_, clue)| !clue.allows(code))?;
    Some(Objection { row, got: clue.feedback, would_get: code.score(clue.guess) })
}

/// A random code that fits every clue, each as likely as any other.
pub fn hint(rules: Rules, clues: &[Clue], dice: &mut Dice) -> Option<Code> {
    // Where many codes fit, a few throws find one. Where few do, listing them is quick.
    const THROWS: usize = 500;
    let mut thrown = std::iter::repeat_with(|| rules.random_code(dice)).take(THROWS);
    thrown.find(|&code| objection(clues, code).is_none()).or_else(|| {
        let candidates = rules.fitting(clues);
        candidates.get(dice.below(candidates.len())).copied()
    })
}

#[cfg(test)]
mod tests {
    use super::super::{Game, Status};
    use super::*;

    fn clues<const N: usize>(texts: [&str; N]) -> [Clue; N] {
        texts.map(|text| Rules::CLASSIC.clue(text).unwrap())
    }

    #[test]
    fn the_advice_counts_codes_and_lists_each_slots_pegs() {
        let seen =
            advice(Rules::CLASSIC, &clues(["1122=0,0", "3456=0,4"]), Rules::CLASSIC.code("4365").ok(), &Control::new())
                .unwrap();
        let slots = seen.slots.iter().map(|slot| slot.iter().map(|peg| peg.to_string()).collect::<String>());
        assert_eq!(slots.collect::<Vec<_>>(), ["456", "356", "346", "345"]);
        assert_eq!((seen.candidates, seen.row.unwrap().worst_case()), (9, 4));
    }

    #[test]
    fn the_first_row_that_disagrees_objects() {
        let clues = clues(["1122=1,0", "1344=0,1"]);
        let against = |text| objection(&clues, Rules::CLASSIC.code(text).unwrap());
        let (got, would_get) = (Feedback { black: 0, white: 1 }, Feedback { black: 1, white: 0 });
        assert_eq!(against("1555"), Some(Objection { row: 1, got, would_get }));
        assert_eq!(against("3632"), None);
    }

    #[test]
    fn hints_fit_every_clue_even_among_a_million_codes() {
        let (rules, mut dice) = (Rules::chosen(6, 9, true, true).unwrap(), Dice::seeded(4));
        let mut game = Game::deal(rules, 5);
        while game.status() == Status::Playing {
            let code = hint(rules, game.clues(), &mut dice).unwrap();
            assert_eq!(objection(game.clues(), code), None);
            game.guess(code).unwrap();
        }
        assert_eq!(game.status(), Status::Won);
    }
}
