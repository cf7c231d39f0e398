//! A played game, guess by guess, beside Knuth's method.

use crate::engine::Control;
use crate::engine::mastermind::{Clue, Move, Rules, Solver, SolverError, Split, Strategy};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Split,
    /// The codes that still fitted after its reply.
    pub left: usize,
    /// What Knuth's method plays in the same position.
    pub knuth: Move,
}

pub fn review(rules: Rules, clues: &[Clue], control: &Control) -> Result<Vec<Turn>, SolverError> {
    let solver = Solver::new(rules, Strategy::Knuth)?;
    let turn = |(row, clue): (usize, &Clue)| {
        let played = Split::new(clue.guess, &rules.fitting(&clues[..row]));
        Ok(Turn { left: played.left_after(clue.feedback), played, knuth: solver.next(&clues[..row], control)? })
    };
    clues.iter().enumerate().map(turn).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_guess_stands_beside_knuths() {
        let clues = ["1122=1,0", "1111=0,0", "3632=4,0"].map(|text| Rules::CLASSIC.clue(text).unwrap());
        let turns = review(Rules::CLASSIC, &clues, &Control::new()).unwrap();
        let counts: Vec<_> = turns.iter().map(|turn| (turn.played.candidates(), turn.left)).collect();
        assert_eq!(counts, [(1296, 256), (256, 128), (128, 1)]);
        assert_eq!((turns[1].knuth.guess().to_string(), turns[1].knuth.worst_case()), ("1344".into(), 44));
        assert_eq!(turns[1].played.worst_case(), 128);
    }
}
