//! `pegboard mastermind puzzle`.

use serde::Serialize;

use super::{check_size, explain};
use crate::cli::output::Format;
use crate::cli::{Answer, Options, progress, typed_grade};
use crate::engine::grade::Grade;
use crate::engine::mastermind::puzzle::{self, Puzzle};
use crate::engine::mastermind::{Clue, Rules};

/// Deal rows that exactly one code fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind puzzle
  pegboard mastermind puzzle --grade 3 --seed 7
  pegboard mastermind puzzle --bulls --json      with the answer")]
pub struct Arguments {
    /// 1 reads single rows, 2 compares rows, 3 needs a supposition
    #[arg(long, value_name = "1..3", default_value = "1", value_parser = typed_grade)]
    grade: Grade,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    clues: Vec<String>,
    grade: Grade,
    code: String,
    /// As text, since it may be too large for a reader of JSON to keep exactly.
    seed: String,
}

pub fn run(Arguments { grade, format }: Arguments, rules: Rules, options: &Options) -> anyhow::Result<Answer> {
    check_size(rules, options)?;
    // A short seed is easier to pass on.
    let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let Puzzle { clues, secret } = progress::shown("Dealing", |control| puzzle::deal(rules, grade, seed, control))?;
    let written = clues.iter().map(Clue::to_string).collect();
    let report = Report { clues: written, grade, code: secret.to_string(), seed: seed.to_string() };
    format.print(&report, |out| {
        writeln!(out, "Rules  {rules}\nGrade  {grade}: {}\nSeed   {seed}", puzzle::grade_description(grade))?;
        explain::write_rows(rules, &clues, out)?;
        writeln!(out, "\nExactly one code fits. To see which, and why:")?;
        writeln!(out, "pegboard mastermind explain {}{}", report.clues.join(" "), flags(rules))
    })?;
    Ok(Answer::Yes)
}

/// The flags that choose these rules, each after a space.
fn flags(rules: Rules) -> String {
    if rules.is_bulls() {
        return " --bulls".to_owned();
    }
    let flags = [
        (rules.pegs() != Rules::CLASSIC.pegs(), format!(" --pegs {}", rules.pegs())),
        (rules.colours() != Rules::CLASSIC.colours(), format!(" --colors {}", rules.colours())),
        (!rules.repeats(), " --no-repeats".to_owned()),
        (rules.blanks(), " --blanks".to_owned()),
    ];
    flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag)).collect()
}
