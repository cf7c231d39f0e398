//! The review in sentences. They are ASCII, and short enough for three lines of a narrow panel.

use super::{Criterion, Review, ReviewedRow, Verdict};
use crate::engine::mastermind::Rules;
use crate::engine::text::{counted, grouped};

impl ReviewedRow {
    /// What a player would say of this row, whose number counts from 1.
    pub fn sentence(&self, row_number: usize, rules: Rules) -> String {
        let judgement = match self.verdict {
            _ if self.clue.wins() => self.of_win(),
            Verdict::Best => self.of_best(rules),
            Verdict::Wasted => self.of_waste(),
            Verdict::Good | Verdict::Fair | Verdict::Weak => self.of_shortfall(),
        };
        format!("Row {row_number} {judgement}")
    }

    /// The number of the first row that rules the guess out.
    fn ignored_row(&self) -> Option<usize> {
        self.breaks.first().map(|index| index + 1)
    }

    fn ignoring(&self) -> String {
        match self.ignored_row() {
            Some(row) if self.verdict == Verdict::Good => format!(" Row {row} ruled it out."),
            Some(row) => format!(" It ignored row {row}."),
            None => String::new(),
        }
    }

    fn of_win(&self) -> String {
        let won = format!("won on a 1 in {} chance", grouped(self.candidates));
        match self.verdict {
            _ if self.candidates == 1 => "won: it was the only code left.".into(),
            Verdict::Best => format!("{won}, and no {} was better.", self.rivals()),
            verdict => format!("{won}. It was a {} guess: {} tells more.", verdict.name(), self.best),
        }
    }

    fn rivals(&self) -> &'static str {
        if self.is_exact { "guess" } else { "sampled guess" }
    }

    fn of_best(&self, rules: Rules) -> String {
        let best = match (self.is_exact, rules.is_hard()) {
            (false, _) => "the best of a sample",
            (true, true) => "the best guess allowed",
            (true, false) => "the best guess",
        };
        let (candidates, worst) = (grouped(self.candidates), grouped(self.worst_case));
        match (self.criterion, self.ignored_row()) {
            (Criterion::Expected, Some(row)) => {
                format!("was {best}. Row {row} ruled it out, but it tells more than any code that fits.")
            }
            (Criterion::WorstCase, Some(row)) => {
                format!("was {best}. Row {row} ruled it out, but it leaves only {worst} of {candidates} codes.")
            }
            (Criterion::Expected, None) if self.worst_case == 1 => {
                format!("was {best}: it had a 1 in {candidates} chance, and a miss leaves one code.")
            }
            (Criterion::Expected, None) => {
                let expected = decimal(self.expected, places(self.expected));
                format!("was {best}: it leaves {expected} of {candidates} codes on average.")
            }
            (Criterion::WorstCase, None) => format!("was {best}: it leaves at most {worst} of {candidates} codes."),
        }
    }

    fn of_waste(&self) -> String {
        let codes = match (self.candidates, self.repeats) {
            (1, _) => return format!("was wasted: only one code was left.{}", self.ignoring()),
            (_, Some(index)) => return format!("was wasted: it repeats row {}, so its reply was known.", index + 1),
            (2, None) => "both".into(),
            (many, None) => format!("all {}", grouped(many)),
        };
        format!("was wasted: {codes} codes left give it the same reply.{}", self.ignoring())
    }

    fn of_shortfall(&self) -> String {
        let comparison = match (self.criterion, self.ignored_row()) {
            // It tells every code apart, so all that it lacks is the chance to win.
            (Criterion::Expected, Some(row)) if self.worst_case == 1 => {
                let (verdict, best) = (self.verdict.name(), self.best);
                return format!(
                    "was {verdict}: it ignored row {row}, so it could not win. {best} could, and tells as much."
                );
            }
            (Criterion::Expected, _) => {
                let [ours, best] = told_apart(self.expected, self.best_expected);
                format!("{ours} codes on average, and {} leaves {best}", self.best)
            }
            (Criterion::WorstCase, _) => {
                let (ours, best) = (counted(self.worst_case, "code", "codes"), grouped(self.best_worst_case));
                format!("{ours} at worst, and {} leaves {best}", self.safest)
            }
        };
        format!("was {}: it leaves {comparison}.{}", self.verdict.name(), self.ignoring())
    }
}

/// The decimal places that a mean number of codes deserves.
fn places(mean: f64) -> usize {
    usize::from(mean < 100.0)
}

fn decimal(number: f64, places: usize) -> String {
    let plain = format!("{number:.places$}");
    plain.split_once('.').map_or_else(|| grouped(&plain), |(whole, fraction)| format!("{}.{fraction}", grouped(whole)))
}

/// Two means, with as many places as it takes to see that they differ.
fn told_apart(larger: f64, smaller: f64) -> [String; 2] {
    const MOST_PLACES: usize = 6;
    let both = |places| [larger, smaller].map(|mean| decimal(mean, places));
    (places(smaller)..MOST_PLACES).map(both).find(|[a, b]| a != b).unwrap_or_else(|| both(MOST_PLACES))
}

impl Review {
    /// One sentence for the whole game.
    pub fn summary(&self) -> String {
        if self.rows.is_empty() {
            return "No guess was played.".into();
        }
        let (play, played_well) = match self.skill {
            100.. => ("flawless", true),
            90.. => ("strong", true),
            75.. => ("sound", true),
            55.. => ("uneven", false),
            _ => ("weak", false),
        };
        let skill = format!("The play was {play} (skill {})", self.skill);
        let Some(luck) = self.luck else { return format!("{skill}, and this codemaker leaves nothing to luck.") };
        let (replies, is_contrast) = match luck {
            80.. => ("very lucky", !played_well),
            60.. => ("lucky", !played_well),
            41.. => ("about average", false),
            21.. => ("unlucky", played_well),
            _ => ("very unlucky", played_well),
        };
        format!("{skill}, {} the replies were {replies} (luck {luck}).", if is_contrast { "but" } else { "and" })
    }
}
