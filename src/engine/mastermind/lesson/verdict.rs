//! What a lesson says of a try: whether it is right, and why.

use super::credit::Credits;
use super::{FEW_CODES, LessonGame};
use crate::engine::Control;
use crate::engine::mastermind::coach::Objection;
use crate::engine::mastermind::{Clue, Code, Feedback, Rules, Solver, Split, Strategy};
use crate::engine::text::{counted, grouped, listed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub is_right: bool,
    pub text: String,
    /// The row that is to blame, from 0.
    pub row: Option<usize>,
    /// How the try divides the codes, where that is what was judged.
    pub split: Option<Split>,
}

impl Verdict {
    fn new(is_right: bool, text: String) -> Self {
        Self { is_right, text, row: None, split: None }
    }

    pub(super) fn on_reply(rules: Rules, code: Code, clue: Clue) -> Self {
        let lead = if clue.allows(code) { "Right.".into() } else { format!("Not {}.", rules.spell(clue.feedback)) };
        Self::new(clue.allows(code), format!("{lead} {}", Credits::of(code, clue.guess).account()))
    }

    pub(super) fn on_earning(rules: Rules, code: Code, guess: Code, wanted: Feedback) -> Self {
        let earned = code.score(guess);
        let lead =
            if earned == wanted { "Right.".into() } else { format!("No, {guess} earns {}.", rules.spell(earned)) };
        Self::new(earned == wanted, format!("{lead} {}", Credits::of(code, guess).account()))
    }

    pub(super) fn on_fit(rules: Rules, code: Code, objection: Option<Objection>) -> Self {
        match objection {
            None => Self::new(true, format!("Right. {code} could be the code.")),
            Some(objection) => Self { row: Some(objection.row), ..Self::new(false, objection.against(code, rules)) },
        }
    }

    pub(super) fn on_split(game: &LessonGame, guess: Code, most: usize) -> Self {
        let split = game.split(guess);
        let feedback = split.worst_reply();
        let (left, reply) = (game.codes_giving(Clue { guess, feedback }), game.rules().spell(feedback));
        let text = match left.len() {
            count if count <= most => format!("Right. {guess} leaves at most {}.", counted(count, "code", "codes")),
            ..=FEW_CODES => format!("No, {guess} cannot tell {} apart: each gives it {reply}.", listed(&left, "and")),
            count => format!("No, {guess} would leave {} codes if it got {reply}.", grouped(count)),
        };
        Self { split: Some(split), ..Self::new(left.len() <= most, text) }
    }

    /// Blames the guess that left the most codes, measured against the best that could have been played.
    pub(super) fn on_loss(game: &LessonGame) -> Self {
        let (rules, clues) = (game.rules(), game.clues());
        let solver = Solver::new(rules, Strategy::Knuth).ok();
        let compared = |row: usize| {
            let best = solver.as_ref()?.next(&clues[..row], &Control::new()).ok()?;
            let left = rules.fitting(&clues[..=row]).len();
            let cost = match best.candidates() {
                1 => f64::INFINITY,
                // The last guess could not have won, however well it split the codes.
                _ if row + 1 == clues.len() => 0.0,
                _ => left as f64 / best.worst_case() as f64,
            };
            (cost > 1.0).then_some((cost, row, left, best))
        };
        // Of equal rows the last would be taken, and the first is the one that mattered.
        let rows = (clues.len() - game.played().len()..clues.len()).rev();
        let Some((_, row, left, best)) = rows.filter_map(compared).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            let text = "Each guess left as few codes as any could, but one left codes that are hard to tell apart.";
            return Self::new(false, text.into());
        };
        let text = match best.candidates() {
            1 => format!("Row {} was wasted: {} was the only code left.", row + 1, best.guess()),
            _ => format!(
                "Row {} cost the most: it left {} codes, where {} leaves {}.",
                row + 1,
                grouped(left),
                best.guess(),
                grouped(best.worst_case())
            ),
        };
        Self { row: Some(row), ..Self::new(false, text) }
    }
}
