//! Tips, which climb from where to look, to why, to what follows. Nothing here looks at the secret.

use super::coach::colours_by_slot;
use super::deduction::{self, Fact, Step, Technique};
use super::notes::Mark;
use super::{Clue, Code, Feedback, Move, Notes, Peg, PegSet, Rules, Solver, SolverError, Strategy};
use crate::engine::Control;
use crate::engine::text::{capitalized, counted, grouped, listed};
use crate::engine::tip::Sentences;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub title: &'static str,
    /// The rows and slots that it speaks of, from 0.
    pub rows: Vec<usize>,
    pub slots: Vec<usize>,
    pub sentences: Sentences,
    pub(super) effect: TipEffect,
}

/// What the last rung does for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TipEffect {
    Learn(Vec<Fact>),
    Mend(Vec<Mark>),
    Suggest(Code),
    SuggestReply(Feedback),
}

impl Tip {
    pub fn writes_notes(&self) -> bool {
        matches!(self.effect, TipEffect::Learn(_) | TipEffect::Mend(_))
    }
}

impl From<Step> for Tip {
    fn from(Step { technique, rows, slots, facts, look, reason, conclusion }: Step) -> Self {
        let sentences = [look, reason, conclusion];
        Self { title: technique.title(), rows, slots, sentences, effect: TipEffect::Learn(facts) }
    }
}

/// A slip in the notes comes first, then the simplest deduction, and then a guess by this strategy.
pub fn find(
    rules: Rules,
    clues: &[Clue],
    notes: &Notes,
    strategy: Strategy,
    control: &Control,
) -> Result<Tip, SolverError> {
    let candidates = rules.fitting(clues);
    let possible = colours_by_slot(rules, &candidates);
    Ok(match (deduce(rules, clues, notes, &possible, Technique::Cases, control)?, &candidates[..]) {
        (Some(tip), _) => tip,
        (None, &[only]) => answer(only),
        (None, _) => next_guess(&Solver::new(rules, strategy)?.next(clues, control)?, rules, clues, &possible),
    })
}

/// A slip in the notes, or else the simplest deduction, unless that is harder than `hardest`. `possible` has the pegs
/// that the clues leave for each slot.
pub(super) fn deduce(
    rules: Rules,
    clues: &[Clue],
    notes: &Notes,
    possible: &[PegSet],
    hardest: Technique,
    control: &Control,
) -> Result<Option<Tip>, SolverError> {
    if let Some(tip) = slip(notes, possible) {
        return Ok(Some(tip));
    }
    let step = deduction::next_step(rules, clues, &notes.facts(), control)?;
    Ok(step.filter(|step| step.technique <= hardest).map(Tip::from))
}

/// Every step from the clues to what they imply, each with the notes after it.
pub fn solution(rules: Rules, clues: &[Clue], control: &Control) -> Result<Vec<(Tip, Notes)>, SolverError> {
    let mut notes = Notes::new(rules);
    let with_notes = |step: Step| {
        notes.learn(&step.facts);
        (step.into(), notes.clone())
    };
    Ok(deduction::explain(rules, clues, control)?.steps.into_iter().map(with_notes).collect())
}

fn name(peg: Peg) -> String {
    if peg == Peg::BLANK { "the blank".into() } else { peg.to_string() }
}

/// The marks that the clues do not bear out, if there are any.
fn slip(notes: &Notes, possible: &[PegSet]) -> Option<Tip> {
    let wrong = Vec::from_iter(possible.iter().zip(notes.open()).map(|(possible, &open)| possible.without(open)));
    let slots = Vec::from_iter((0..wrong.len()).filter(|&slot| wrong[slot].len() > 0));
    let first = *slots.first()?;
    let (pegs, others) = (wrong[first].iter().map(name), slots.len() - 1);
    let (them, they_are) = if wrong[first].len() == 1 { ("it", "it is") } else { ("them", "they are") };
    let rest = match others {
        0 => String::new(),
        _ => format!(" The same slip is mended in {}.", counted(others, "other slot", "other slots")),
    };
    let sentences = [
        format!("Look at your notes for slot {}.", first + 1),
        format!("You crossed out {}, but the rows still allow {them} there.", listed(pegs, "and")),
        format!("So {they_are} back in your notes.{rest}"),
    ];
    let marks = slots.iter().flat_map(|&slot| wrong[slot].iter().map(move |peg| Mark::Toggle(slot, peg)));
    Some(Tip {
        title: "A slip",
        rows: Vec::new(),
        slots: vec![first],
        sentences,
        effect: TipEffect::Mend(marks.collect()),
    })
}

fn answer(code: Code) -> Tip {
    let sentences =
        ["Look at your notes.".into(), "Each slot has just one choice left.".into(), format!("So the code is {code}.")];
    Tip { title: "One code is left", rows: Vec::new(), slots: Vec::new(), sentences, effect: TipEffect::Suggest(code) }
}

/// Where nothing more follows: what a good guess would find out.
pub(super) fn next_guess(chosen: &Move, rules: Rules, clues: &[Clue], possible: &[PegSet]) -> Tip {
    let guess = chosen.guess();
    let tried: PegSet = clues.iter().flat_map(|clue| clue.guess.pegs()).collect();
    let is_possible = |peg: &Peg| possible.iter().any(|pegs| pegs.contains(*peg));
    let untried: PegSet = guess.pegs().filter(is_possible).collect::<PegSet>().without(tried);
    let is_open = |slot: &usize| possible[*slot].len() > 1 && possible[*slot].contains(guess.peg(*slot));
    let open = Vec::from_iter((0..rules.pegs()).filter(is_open).take(2));
    let nouns = if rules.is_bulls() { "digits" } else { "colours" };
    let (test, slots) = if clues.is_empty() {
        (format!("a good first guess tests {} {nouns} at once", untried.len()), Vec::new())
    } else if untried.len() > 0 {
        (
            format!("a good guess would test {}, which no row has tried", listed(untried.iter().map(name), "and")),
            Vec::new(),
        )
    } else if open.is_empty() {
        ("a good guess would get a different reply from as many of them as it can".into(), open)
    } else {
        let claims = open.iter().map(|&slot| format!("slot {} is {}", slot + 1, name(guess.peg(slot))));
        (format!("a good guess would test whether {}", listed(claims, "and whether")), open)
    };
    let left = match chosen.worst_case() {
        1 => "you will know the code".into(),
        most => format!("at most {} codes are left", grouped(most)),
    };
    let but = if chosen.split.can_win() { "" } else { " It cannot be the code, but it tells more than any that can." };
    let sentences = [
        if clues.is_empty() {
            "There are no rows to reason from yet."
        } else {
            "Nothing more follows from these rows."
        }
        .into(),
        format!("{} codes fit. {}.", grouped(chosen.candidates()), capitalized(&test)),
        format!("Try {guess}: whatever the reply, {left}.{but}"),
    ];
    Tip { title: "Time to guess", rows: Vec::new(), slots, sentences, effect: TipEffect::Suggest(guess) }
}
