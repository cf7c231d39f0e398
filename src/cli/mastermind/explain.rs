//! `pegboard mastermind explain`.

use std::io::{self, Write};

use serde::Serialize;

use super::{check_size, next};
use crate::cli::output::Format;
use crate::cli::{Answer, Options, progress};
use crate::engine::mastermind::deduction::{self, Explanation, Fact, Step};
use crate::engine::mastermind::{Clue, Rules, SolverError};
use crate::engine::text::{grouped, listed};

const LINE_WIDTH: usize = 80;
const INDENT: &str = "    ";

/// Work out what the clues imply, step by step and in words
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind explain 1122=1,0 1344=0,1 3526=1,2
  pegboard mastermind explain 0123=0,2 4567=1,1 --bulls --json

If the clues contradict each other, it names the rows that could be wrong and exits with 1.")]
pub struct Arguments {
    /// The rows so far, each a guess with the black and white pegs of its reply
    #[arg(value_name = "GUESS=BLACK,WHITE")]
    clues: Vec<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    steps: Vec<StepReport>,
    slots: Vec<String>,
    candidates: usize,
}

#[derive(Serialize)]
struct StepReport {
    technique: &'static str,
    rows: Vec<usize>,
    text: String,
    facts: Vec<FactReport>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FactReport {
    Slot { slot: usize, among: String },
    Count { colours: String, least: usize, most: usize },
}

#[derive(Serialize)]
struct Contradiction {
    candidates: usize,
    suspects: Vec<usize>,
}

impl From<&Step> for StepReport {
    fn from(step: &Step) -> Self {
        let fact = |&fact: &Fact| match fact {
            Fact::Slot { slot, among } => FactReport::Slot { slot: slot + 1, among: among.digits() },
            Fact::Count { colours, least, most } => FactReport::Count { colours: colours.digits(), least, most },
        };
        Self {
            technique: step.technique.name(),
            rows: from_one(&step.rows),
            text: step.text(),
            facts: step.facts.iter().map(fact).collect(),
        }
    }
}

fn from_one(indexes: &[usize]) -> Vec<usize> {
    indexes.iter().map(|index| index + 1).collect()
}

pub fn run(Arguments { clues, format }: Arguments, rules: Rules, options: &Options) -> anyhow::Result<Answer> {
    let clues = next::read_clues(&clues, rules)?;
    check_size(rules, options)?;
    match progress::shown("Thinking", |control| deduction::explain(rules, &clues, control)) {
        Ok(explanation) => {
            let report = Report {
                steps: explanation.steps.iter().map(StepReport::from).collect(),
                slots: explanation.slots.iter().map(|colours| colours.digits()).collect(),
                candidates: explanation.candidates,
            };
            format.print(&report, |out| {
                writeln!(out, "Rules  {rules}")?;
                write_rows(rules, &clues, out)?;
                write_explanation(&explanation, out)
            })?;
            Ok(Answer::Yes)
        }
        Err(SolverError::Contradiction { suspects }) => {
            let report = Contradiction { candidates: 0, suspects: from_one(&suspects) };
            format.print(&report, |out| next::write_suspects(&clues, &suspects, out))?;
            Ok(Answer::No)
        }
        Err(error) => Err(error.into()),
    }
}

pub fn write_rows(rules: Rules, clues: &[Clue], out: &mut dyn Write) -> io::Result<()> {
    if !clues.is_empty() {
        writeln!(out, "\nRow  Guess   Reply")?;
    }
    for (clue, row) in clues.iter().zip(1..) {
        writeln!(out, "{row:>3}  {:<6}  {}", clue.guess, rules.spell(clue.feedback))?;
    }
    Ok(())
}

fn write_explanation(Explanation { steps, slots, candidates }: &Explanation, out: &mut dyn Write) -> io::Result<()> {
    for (step, number) in steps.iter().zip(1..) {
        writeln!(out, "\n{number:>2}. {}", step.technique.title())?;
        write_indented(&step.text(), out)?;
    }
    if *candidates == 1 {
        let code: String = slots.iter().map(|colours| colours.digits()).collect();
        return writeln!(out, "\nOnly one code fits: {code}.");
    }
    let more = if steps.is_empty() { "" } else { " more" };
    writeln!(out, "\nNothing{more} can be ruled out of any slot. {} codes fit.", grouped(candidates))?;
    for (colours, slot) in slots.iter().zip(1..) {
        writeln!(out, "{INDENT}Slot {slot}  {}", listed(colours.iter(), "or"))?;
    }
    Ok(())
}

fn write_indented(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split(' ') {
        if INDENT.len() + line.len() + word.len() > LINE_WIDTH {
            writeln!(out, "{INDENT}{}", line.trim_end())?;
            line.clear();
        }
        line.extend([word, " "]);
    }
    writeln!(out, "{INDENT}{}", line.trim_end())
}
