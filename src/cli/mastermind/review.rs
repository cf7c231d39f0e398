//! `pegboard mastermind review`.

use std::io::{self, Write};

use anyhow::{Context, bail};
use serde::Serialize;

use super::{check_size, rounded};
use crate::cli::output::Format;
use crate::cli::{Answer, Options, progress};
use crate::engine::mastermind::review::{Codemaker, Review, ReviewedRow};
use crate::engine::mastermind::{Code, Game, Rules, Status};
use crate::engine::text::{counted, grouped, listed};

const SAMPLED: &str = "These rules have too many codes to try every guess, so the best guesses and Knuth's are those \
                       of a sample. The figures of the guesses played are exact.";

/// Judge each guess of a game, and tell skill from luck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind review 3632 1122 1344 3526 3632
  pegboard mastermind review 0719 0123 0456 0789 --bulls --hard --json")]
pub struct Arguments {
    /// The secret, such as 3632
    secret: String,
    /// The guesses, in the order played
    #[arg(value_name = "GUESS", required = true)]
    guesses: Vec<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    rows: Vec<Row>,
    skill: u8,
    luck: Option<u8>,
    knuth: Option<usize>,
    summary: String,
    exact: bool,
}

#[derive(Serialize)]
struct Row {
    guess: String,
    black: u8,
    white: u8,
    candidates: usize,
    left: usize,
    expected: f64,
    best_expected: f64,
    best: String,
    worst_case: usize,
    best_worst_case: usize,
    bits: f64,
    bits_gained: f64,
    breaks: Vec<usize>,
    verdict: &'static str,
    skill: u8,
    luck: Option<u8>,
    remaining: Vec<String>,
    text: String,
}

pub fn run(
    Arguments { secret, guesses, format }: Arguments,
    rules: Rules,
    options: &Options,
) -> anyhow::Result<Answer> {
    check_size(rules, options)?;
    let secret = rules.code(&secret).with_context(|| format!("the secret, {secret:?}"))?;
    let mut game = Game::new(rules, secret)?;
    for (text, row) in guesses.iter().zip(1..) {
        play(&mut game, text).with_context(|| format!("row {row}, {text:?}"))?;
    }
    let codemaker = Codemaker::Secret(secret);
    let review = progress::shown("Reviewing", |control| Review::of(rules, game.clues(), codemaker, control))?;
    let report = Report {
        rows: review.rows.iter().zip(1..).map(|(row, number)| Row::new(row, row.sentence(number, rules))).collect(),
        skill: review.skill,
        luck: review.luck,
        knuth: review.knuth,
        summary: review.summary(),
        exact: review.is_exact,
    };
    format.print(&report, |out| {
        write_verdicts(rules, &review, out)?;
        write_figures(&review, out)
    })?;
    Ok(Answer::Yes)
}

fn play(game: &mut Game, text: &str) -> anyhow::Result<()> {
    match game.status() {
        Status::Won => bail!("the game was already won in row {}", game.clues().len()),
        Status::Lost => bail!("these rules allow {} guesses", game.rules().guesses_allowed()),
        Status::Playing => game.guess(game.rules().code(text)?)?,
    };
    Ok(())
}

impl Row {
    fn new(row: &ReviewedRow, text: String) -> Self {
        Self {
            guess: row.clue.guess.to_string(),
            black: row.clue.feedback.black,
            white: row.clue.feedback.white,
            candidates: row.candidates,
            left: row.left,
            expected: rounded(row.expected),
            best_expected: rounded(row.best_expected),
            best: row.best.to_string(),
            worst_case: row.worst_case,
            best_worst_case: row.best_worst_case,
            bits: rounded(row.bits),
            bits_gained: rounded(row.bits_gained),
            breaks: row.breaks.iter().map(|index| index + 1).collect(),
            verdict: row.verdict.name(),
            skill: row.skill,
            luck: row.luck,
            remaining: row.remaining.iter().map(Code::to_string).collect(),
            text,
        }
    }
}

fn write_verdicts(rules: Rules, review: &Review, out: &mut dyn Write) -> io::Result<()> {
    for (row, number) in review.rows.iter().zip(1..) {
        writeln!(out, "{number:>2}  {}  {}  {}", row.clue.guess, rules.spell(row.clue.feedback), row.verdict.name())?;
        writeln!(out, "    {}", row.sentence(number, rules))?;
        if !row.remaining.is_empty() && !row.clue.wins() {
            writeln!(out, "    That left {}.", listed(&row.remaining, "and"))?;
        }
    }
    writeln!(out, "\n{}", review.summary())?;
    if let Some(guesses) = review.knuth {
        writeln!(out, "Knuth's method takes {} on this secret.", counted(guesses, "guess", "guesses"))?;
    }
    if !review.is_exact {
        writeln!(out, "{SAMPLED}")?;
    }
    Ok(())
}

fn write_figures(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n        Codes     Left   Expected       Best  with     Bits  Gained  Skill  Luck")?;
    for (row, number) in review.rows.iter().zip(1..) {
        let ReviewedRow { expected, best_expected, best, bits, bits_gained, skill, .. } = row;
        let (candidates, left) = (grouped(row.candidates), grouped(row.left));
        let luck = row.luck.map(|luck| luck.to_string()).unwrap_or_default();
        write!(out, "{number:>2}  {candidates:>9}  {left:>7}  {expected:>9.2}  {best_expected:>9.2}  {best:<6}  ")?;
        writeln!(out, "{bits:>5.2}  {bits_gained:>6.2}  {skill:>5}  {luck:>4}")?;
    }
    Ok(())
}
