//! What a guess would tell.

use std::cmp::Reverse;

use super::code::MAX_PEGS;
use super::{Code, Feedback};

/// How a guess divides the codes that fit, by the reply that each of them would give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub guess: Code,
    /// Each reply that can come, in order, with the number of codes that give it.
    pub parts: Vec<(Feedback, usize)>,
}

impl Split {
    pub(super) fn new(guess: Code, candidates: &[Code]) -> Self {
        let mut sizes = [[0; MAX_PEGS + 1]; MAX_PEGS + 1];
        for candidate in candidates {
            let Feedback { black, white } = candidate.score(guess);
            sizes[usize::from(black)][usize::from(white)] += 1;
        }
        let replies = (0..)
            .zip(sizes)
            .flat_map(|(black, row)| (0..).zip(row).map(move |(white, size)| (Feedback { black, white }, size)));
        Self { guess, parts: replies.filter(|&(_, size)| size > 0).collect() }
    }

    pub fn candidates(&self) -> usize {
        self.sizes().sum()
    }

    /// The most codes that any reply leaves.
    pub fn worst_case(&self) -> usize {
        self.sizes().max().unwrap_or(0)
    }

    /// The reply that leaves the most codes. Among equals it has the fewest blacks, then the fewest whites.
    pub fn worst_reply(&self) -> Feedback {
        let largest = self.parts.iter().min_by_key(|&&(reply, size)| (Reverse(size), reply));
        largest.map_or(Feedback { black: 0, white: 0 }, |&(reply, _)| reply)
    }

    /// The codes left on average, if every candidate is as likely as any other.
    pub fn average(&self) -> f64 {
        self.sizes().map(|size| (size as f64).powi(2)).sum::<f64>() / self.candidates().max(1) as f64
    }

    /// The same, but a win leaves none.
    pub fn expected(&self) -> f64 {
        self.left_in_total() as f64 / self.candidates().max(1) as f64
    }

    /// The codes left, added up over every candidate as the secret. A win leaves none.
    pub(super) fn left_in_total(&self) -> u64 {
        self.sizes().map(|size| (size as u64).pow(2)).sum::<u64>() - u64::from(self.can_win())
    }

    /// The entropy of the reply: how many times it halves the candidates, on average.
    pub fn bits(&self) -> f64 {
        let candidates = self.candidates() as f64;
        self.sizes().map(|size| size as f64 / candidates * (candidates / size as f64).log2()).sum()
    }

    pub fn left_after(&self, reply: Feedback) -> usize {
        self.parts.iter().find(|part| part.0 == reply).map_or(0, |part| part.1)
    }

    /// Whether the guess is itself one of the codes that fit.
    pub fn can_win(&self) -> bool {
        self.left_after(self.guess.score(self.guess)) > 0
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|part| part.1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rules;
    use super::*;

    #[test]
    fn two_pairs_have_the_best_worst_case_but_not_the_best_average() {
        let opening = |text| Split::new(Rules::CLASSIC.code(text).unwrap(), &Rules::CLASSIC.fitting(&[]));
        assert_eq!(["1122", "1123", "1234"].map(|text| opening(text).worst_case()), [256, 276, 312]);
        assert_eq!(["1122", "1123"].map(|text| format!("{:.1}", opening(text).average())), ["204.5", "185.3"]);
        assert_eq!(["1122", "1234"].map(|text| format!("{:.3}", opening(text).bits())), ["2.885", "3.057"]);
    }

    #[test]
    fn a_win_leaves_no_code() {
        let code = |text| Rules::CLASSIC.code(text).unwrap();
        let splits = ["1111", "1333", "3333"].map(|text| Split::new(code(text), &[code("1111"), code("2222")]));
        assert_eq!(splits.map(|split| (split.expected(), split.bits())), [(0.5, 1.0), (1.0, 1.0), (2.0, 0.0)]);
    }
}
