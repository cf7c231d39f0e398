//! A codemaker with no secret, who gives whichever reply helps least.

use super::{Clue, Code, Feedback, Rules, Split};

/// The reply that keeps the most codes. Among equals it has the fewest blacks, then the fewest whites, so a guess wins
/// only when it is the last code left. A challenge holds only the rules, so this may never change.
pub fn reply(rules: Rules, clues: &[Clue], guess: Code) -> Feedback {
    Split::new(guess, &rules.fitting(clues)).worst_reply()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::dice::Dice;

    #[test]
    fn among_equals_the_fewest_blacks_then_whites_are_given() {
        // 256 codes each give 1122 no pegs, one white and one black.
        assert_eq!(reply(Rules::CLASSIC, &[], Rules::CLASSIC.code("1122").unwrap()), Feedback { black: 0, white: 0 });
    }

    #[test]
    fn no_reply_keeps_more_codes_and_only_the_last_code_wins() {
        let mut dice = Dice::seeded(8);
        for rules in [Rules::CLASSIC, Rules::BULLS_AND_COWS] {
            let mut clues = Vec::<Clue>::new();
            while !clues.last().is_some_and(|clue| clue.wins()) {
                let before = rules.fitting(&clues);
                let guess = before[dice.below(before.len())];
                let kept = |feedback| before.iter().filter(|code| code.score(guess) == feedback).count();
                let clue = Clue { guess, feedback: reply(rules, &clues, guess) };
                let replies = (0..25).map(|index| Feedback { black: index / 5, white: index % 5 });
                assert_eq!(Some(kept(clue.feedback)), replies.map(kept).max());
                assert_eq!(clue.wins(), before.len() == 1);
                clues.push(clue);
            }
        }
    }
}
