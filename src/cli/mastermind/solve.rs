//! `pegboard mastermind solve`.

use std::io::{self, Write};

use anyhow::Context;
use serde::Serialize;

use super::{SAMPLED, SolverFlags};
use crate::cli::{Answer, Options, progress};
use crate::engine::mastermind::{Code, Feedback, Move, Rules};
use crate::engine::text::grouped;

/// Show how the solver breaks a code
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind solve 3632
  pegboard mastermind solve 0719 --bulls --strategy expected-size --json")]
pub struct Arguments {
    /// The secret, such as 3632
    code: String,
    #[command(flatten)]
    flags: SolverFlags,
}

#[derive(Serialize)]
struct Solution {
    guesses: Vec<Row>,
    exact: bool,
}

#[derive(Serialize)]
struct Row {
    guess: String,
    black: u8,
    white: u8,
    candidates: usize,
    worst_case: usize,
}

pub fn run(Arguments { code, flags }: Arguments, rules: Rules, options: &Options) -> anyhow::Result<Answer> {
    let secret = rules.code(&code).with_context(|| format!("cannot solve {code:?}"))?;
    let solver = flags.solver(rules, options)?;
    let moves = progress::shown("Solving", |control| solver.solve(secret, control))?;
    let row = |step: &Move| {
        let Feedback { black, white } = secret.score(step.guess());
        Row {
            guess: step.guess().to_string(),
            black,
            white,
            candidates: step.candidates(),
            worst_case: step.worst_case(),
        }
    };
    let solution = Solution { guesses: moves.iter().map(row).collect(), exact: moves.iter().all(Move::is_exact) };
    flags.format.print(&solution, |out| {
        flags.write_heading(rules, out)?;
        write_game(rules, secret, &moves, out)
    })?;
    Ok(Answer::Yes)
}

fn write_game(rules: Rules, secret: Code, moves: &[Move], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "    Guess    Reply            Codes before  Worst case")?;
    for (step, number) in moves.iter().zip(1..) {
        let guess = format!("{}{}", step.guess(), if step.split.can_win() { "" } else { "*" });
        let reply = rules.spell(secret.score(step.guess()));
        let (before, worst) = (grouped(step.candidates()), grouped(step.worst_case()));
        writeln!(out, "{number:>2}  {guess:<7}  {reply:<15}  {before:>12}  {worst:>10}")?;
    }
    writeln!(out, "\nCracked in {}.", moves.len())?;
    if moves.iter().any(|step| !step.split.can_win()) {
        writeln!(out, "* This could not be the secret, but it tells more than any code that could.")?;
    }
    if moves.iter().any(|step| !step.is_exact()) {
        writeln!(out, "{SAMPLED}")?;
    }
    Ok(())
}
