//! `pegboard mastermind next`.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::{SAMPLED, SolverFlags};
use crate::cli::{Answer, Options, output, progress};
use crate::engine::mastermind::{Clue, Code, Move, Rules, SolverError};
use crate::engine::text::{counted, grouped};

/// Looking for the wrong clue takes time in the square of their number.
const MAX_CLUES: usize = 100;
const MAX_LISTED: usize = 1000;
const LINE_WIDTH: usize = 80;

/// Suggest the next guess for a game played elsewhere
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind next                      the opening guess
  pegboard mastermind next 1122=1,0 1344=0,1    after two rows
  pegboard mastermind next 1122=0,3 --list      with the codes that fit
  pegboard mastermind next 0123=1,1 --bulls --json

If the clues contradict each other, it names the rows that could be wrong and exits with 1.")]
pub struct Arguments {
    /// The rows so far, each a guess with the black and white pegs of its reply
    #[arg(value_name = "GUESS=BLACK,WHITE")]
    clues: Vec<String>,
    /// Also list the codes that fit, in order, up to 1,000
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    flags: SolverFlags,
}

#[derive(Serialize)]
struct Suggestion {
    candidates: usize,
    guess: String,
    worst_case: usize,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    codes: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Contradiction {
    candidates: usize,
    suspects: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    codes: Option<Vec<String>>,
}

pub fn run(Arguments { clues, list, flags }: Arguments, rules: Rules, options: &Options) -> anyhow::Result<Answer> {
    let clues = read_clues(&clues, rules)?;
    let solver = flags.solver(rules, options)?;
    let codes = list.then(|| rules.fitting(&clues).iter().take(MAX_LISTED).map(Code::to_string).collect());
    match progress::shown("Thinking", |control| solver.next(&clues, control)) {
        Ok(next) => {
            let (guess, exact) = (next.guess().to_string(), next.is_exact());
            let answer =
                Suggestion { candidates: next.candidates(), guess, worst_case: next.worst_case(), exact, codes };
            flags.format.print(&answer, |out| {
                flags.write_heading(rules, out)?;
                write_move(rules, &next, out)?;
                match &answer.codes {
                    Some(codes) if answer.candidates > 1 => write_codes(rules, codes, answer.candidates, out),
                    _ => Ok(()),
                }
            })?;
            Ok(Answer::Yes)
        }
        Err(SolverError::Contradiction { suspects }) => {
            let rows = suspects.iter().map(|index| index + 1).collect();
            let answer = Contradiction { candidates: 0, suspects: rows, codes };
            flags.format.print(&answer, |out| write_suspects(&clues, &suspects, out))?;
            Ok(Answer::No)
        }
        Err(error) => Err(error.into()),
    }
}

pub fn read_clues(clues: &[String], rules: Rules) -> anyhow::Result<Vec<Clue>> {
    ensure!(clues.len() <= MAX_CLUES, "give at most {MAX_CLUES} clues, not {}", grouped(clues.len()));
    let read = |(text, row): (&String, usize)| rules.clue(text).with_context(|| format!("row {row}, {text:?}"));
    clues.iter().zip(1..).map(read).collect()
}

fn write_move(rules: Rules, next: &Move, out: &mut dyn Write) -> io::Result<()> {
    if next.candidates() == 1 {
        return writeln!(out, "Only one code fits: {}.", next.guess());
    }
    let (candidates, worst) = (grouped(next.candidates()), next.worst_case());
    writeln!(
        out,
        "{candidates} codes fit. Guess {}: it leaves at most {}.",
        next.guess(),
        counted(worst, "code", "codes")
    )?;
    if !next.split.can_win() {
        writeln!(out, "It cannot be the secret, but it tells more than any code that can.")?;
    }
    if !next.is_exact() {
        writeln!(out, "{SAMPLED}")?;
    }
    writeln!(out, "\nReply            Codes left")?;
    for &(reply, left) in &next.split.parts {
        writeln!(out, "{:<15}  {:>10}  {}", rules.spell(reply), grouped(left), output::bar(left as u64, worst as u64))?;
    }
    Ok(())
}

fn write_codes(rules: Rules, codes: &[String], candidates: usize, out: &mut dyn Write) -> io::Result<()> {
    let which = if codes.len() < candidates { format!("first {} ", grouped(codes.len())) } else { String::new() };
    writeln!(out, "\nThe {which}codes that fit:")?;
    for line in codes.chunks(LINE_WIDTH / (rules.pegs() + 1)) {
        writeln!(out, "{}", line.join(" "))?;
    }
    Ok(())
}

pub fn write_suspects(clues: &[Clue], suspects: &[usize], out: &mut dyn Write) -> io::Result<()> {
    if suspects.is_empty() {
        return writeln!(out, "No code fits all of these clues, and more than one of them must be wrong.");
    }
    let which = if suspects.len() == 1 { "this row" } else { "any one of these rows" };
    writeln!(out, "No code fits all of these clues. Some code would fit without {which}:")?;
    suspects.iter().try_for_each(|&index| writeln!(out, "{:>4}  {}", index + 1, clues[index]))
}
