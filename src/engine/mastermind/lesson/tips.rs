//! A lesson's tips: the game's own deductions where they apply, and otherwise a way to meet the goal.

use super::credit::{Credit, Credits, named};
use super::{Goal, LessonGame};
use crate::engine::Control;
use crate::engine::mastermind::deduction::Technique;
use crate::engine::mastermind::tip::{self, Tip, TipEffect};
use crate::engine::mastermind::{Code, Feedback, Notes, PegSet, Solver, SolverError, Strategy, coach};
use crate::engine::text::{agreeing, amount, capitalized, listed, noun_for};
use crate::engine::tip::Sentences;

/// A sentence names no more codes than this.
const MOST_NAMED: usize = 6;

impl LessonGame {
    pub(in crate::engine::mastermind) fn tip(&self, notes: &Notes, control: &Control) -> Result<Tip, SolverError> {
        let (rules, clues) = (self.rules(), self.clues());
        let possible = coach::colours_by_slot(rules, &self.fitting);
        // Where several codes fit, the last deductions take longer than finding one of them or a good guess.
        let deduction_up_to = |hardest| tip::deduce(rules, clues, notes, &possible, hardest, control);
        let row = self.filled_rows().min(self.goal().rows_to_fill() - 1);
        Ok(match *self.goal() {
            Goal::Score { code, ref guesses } => self.scoring_tip(code, guesses[row]),
            Goal::Earn { code, ref replies } => self.earning_tip(code, replies[row]),
            _ if self.fitting.len() == 1 => tip::find(rules, clues, notes, Strategy::Knuth, control)?,
            Goal::Fit { .. } | Goal::Solve => {
                deduction_up_to(Technique::NoBlacks)?.unwrap_or_else(|| self.fitting_tip())
            }
            Goal::Win { is_aided: false, .. } if let Some(tip) = deduction_up_to(Technique::BlacksAddUp)? => tip,
            Goal::Split { .. } | Goal::Win { .. } => self.guessing_tip(&possible, control)?,
        })
    }

    fn scoring_tip(&self, code: Code, guess: Code) -> Tip {
        let reply = code.score(guess);
        let sentences = [
            format!("Compare {guess} with the code slot by slot. Then pair off the pegs that are left."),
            Credits::of(code, guess).account(),
            format!("So the reply is {}.", self.rules().in_words(reply).join(" and ")),
        ];
        Tip { rows: vec![self.clues.len()], ..lesson_tip(sentences, TipEffect::SuggestReply(reply)) }
    }

    fn earning_tip(&self, code: Code, reply: Feedback) -> Tip {
        let (rules, Feedback { black, white }) = (self.rules(), reply);
        let earning = rules.fitting(&[]).into_iter().filter(|&guess| code.score(guess) == reply);
        // The plainest guess has no peg that only seems to earn something, and no colour twice.
        let confusion = |&guess: &Code| {
            (Credits::of(code, guess).slots(Credit::Spare).len(), guess.len() - PegSet::from_iter(guess.pegs()).len())
        };
        let guess = earning.min_by_key(confusion).unwrap_or(code);
        let changes = [
            (black, format!("keep {} in place", amount(black, "peg"))),
            (white, format!("move {} to {}", amount(white, "peg"), agreeing(white, "another slot", "other slots"))),
            (code.len() as u8 - black - white, "use colours that the code lacks for the rest".into()),
        ];
        let changes = changes.into_iter().filter(|(pegs, _)| *pegs > 0).map(|(_, change)| change);
        let sentences = [
            format!("Start from the code, {code}. This row needs {}.", rules.in_words(reply).join(" and ")),
            format!("{}.", capitalized(&listed(changes, "and"))),
            format!("So {guess} will do."),
        ];
        lesson_tip(sentences, TipEffect::Suggest(guess))
    }

    /// Builds a code that has not been found yet, by choosing the pegs that each reply is for.
    fn fitting_tip(&self) -> Tip {
        let code = self.fitting.iter().copied().find(|code| !self.answers.contains(code)).unwrap_or(self.fitting[0]);
        let choice = |row: usize| {
            let credits = Credits::of(code, self.clues[row].guess);
            let source = |credit, name| {
                let slots = credits.slots(credit);
                (!slots.is_empty())
                    .then(|| format!("{} came from {}", noun_for(slots.len() as u8, name), named(&slots)))
            };
            let sources =
                Vec::from_iter(source(Credit::Black, "black").into_iter().chain(source(Credit::White, "white")));
            (!sources.is_empty()).then(|| format!("row {}'s {}", row + 1, sources.join(" and its ")))
        };
        let sentences = [
            "Choose which pegs each reply might be for, and build a code on that.".into(),
            format!("Suppose {}.", Vec::from_iter((0..self.clues.len()).filter_map(choice)).join("; and ")),
            format!("Then {code} fits."),
        ];
        lesson_tip(sentences, TipEffect::Suggest(code))
    }

    /// The game's tip for a guess, which here begins with what the guess has to achieve.
    fn guessing_tip(&self, possible: &[PegSet], control: &Control) -> Result<Tip, SolverError> {
        let chosen = Solver::new(self.rules(), Strategy::Knuth)?.next(&self.clues, control)?;
        let is_too_late = match (self.goal(), self.row_count() - self.clues.len()) {
            (Goal::Win { .. }, 1) => true,
            (Goal::Win { .. }, 2) => chosen.worst_case() > 1,
            _ => false,
        };
        let mut tip = tip::next_guess(&chosen, self.rules(), &self.clues, possible);
        tip.sentences[0] = if is_too_late {
            "Too many codes fit to win in time, so it is best to start again.".into()
        } else if self.fitting.len() <= MOST_NAMED {
            let open = Vec::from_iter((0..possible.len()).filter(|&slot| possible[slot].len() > 1));
            format!("Look at where {} differ: in {}.", listed(&self.fitting, "and"), named(&open))
        } else {
            "Think of the reply that would leave the most codes, and keep that number low.".into()
        };
        Ok(tip)
    }
}

fn lesson_tip(sentences: Sentences, effect: TipEffect) -> Tip {
    Tip { title: "A tip", rows: Vec::new(), slots: Vec::new(), sentences, effect }
}
