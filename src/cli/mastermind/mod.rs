//! `pegboard mastermind`.

mod analyze;
mod explain;
mod next;
mod puzzle;
mod review;
mod solve;

use std::io::{self, Write};
use std::num::ParseIntError;
use std::str::FromStr;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use jiff::civil::Date;

use super::output::Format;
use super::{Answer, Options, login, one_of, screens, typed_date};
use crate::engine::club::matches::Terms;
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Mode, Rules, Setup, Solver, Strategy};
use crate::engine::text::{self, grouped};
use crate::profile::opening::{Launch, MastermindChoice};

/// Break a hidden code of coloured pegs, or ask the solver
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard mastermind                                       choose a mode and rules
  pegboard mastermind --mode classic --pegs 5 --colors 8    straight into a harder game
  pegboard mastermind --mode daily --date 2026-03-01        a past day's code
  pegboard mastermind --mode puzzle --grade 2               reason out the one code that fits
  pegboard mastermind next 1122=1,0                         what to guess now")]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Go straight into a game of this mode, or back to its unfinished one
    #[arg(long, value_parser = one_of::<Mode>(&Mode::NAMES))]
    mode: Option<Mode>,
    /// Play that day's daily code. A past day leaves the streak alone
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = typed_date)]
    date: Option<Date>,
    /// Play a puzzle of this grade: 1 reads single rows, 2 compares rows, 3 needs a supposition
    #[arg(long, value_name = "1..3", value_parser = super::typed_grade)]
    grade: Option<Grade>,
    /// In a club: start, accept or resume the match with that member
    #[arg(long, value_name = "NAME", conflicts_with_all = ["mode", "date", "grade"])]
    against: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Next(next::Arguments),
    Analyze(analyze::Arguments),
    Review(review::Arguments),
    Explain(explain::Arguments),
    Puzzle(puzzle::Arguments),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
struct RuleFlags {
    /// Pegs in a code, 2 to 6 [default: 4]
    #[arg(long, global = true, value_name = "N", value_parser = number::<usize>)]
    pegs: Option<usize>,
    /// Colours in play, 2 to 9 [default: 6]
    #[arg(long = "colors", visible_alias = "colours", global = true, value_name = "N", value_parser = number::<usize>)]
    colours: Option<usize>,
    /// No colour twice, in the secret or in a guess
    #[arg(long, global = true)]
    no_repeats: bool,
    /// Add the blank, written 0 or _, as one more colour
    #[arg(long, global = true)]
    blanks: bool,
    /// Bulls & Cows: four different digits from 0 to 9
    #[arg(long, global = true)]
    bulls: bool,
    /// Hard mode: every guess must fit all earlier replies, the solver's too
    #[arg(long, global = true)]
    hard: bool,
}

impl RuleFlags {
    /// The rules, if any flag was given.
    fn given(&self) -> anyhow::Result<Option<Rules>> {
        let shaped = self.pegs.is_some() || self.colours.is_some() || self.blanks;
        if self.bulls {
            ensure!(!shaped, "--bulls is always four different digits: leave out --pegs, --colors and --blanks");
            return Ok(Some(Rules::BULLS_AND_COWS.with_hard(self.hard)));
        }
        let (pegs, colours) =
            (self.pegs.unwrap_or(Rules::CLASSIC.pegs()), self.colours.unwrap_or(Rules::CLASSIC.colours()));
        let rules = Rules::chosen(pegs, colours, !self.no_repeats, self.blanks).context("impossible rules")?;
        Ok((shaped || self.no_repeats || self.hard).then_some(rules.with_hard(self.hard)))
    }
}

/// The flags of every command that asks the solver.
#[derive(clap::Args)]
struct SolverFlags {
    /// What makes a guess good
    #[arg(long, value_name = "S", default_value = "knuth", value_parser = strategies())]
    strategy: Strategy,
    #[command(flatten)]
    format: Format,
}

impl SolverFlags {
    fn solver(&self, rules: Rules, options: &Options) -> anyhow::Result<Solver> {
        ensure!(
            options.limits().allows_long_searches || self.strategy != Strategy::Optimal,
            "--restricted allows no optimal play"
        );
        check_size(rules, options)?;
        Ok(Solver::new(rules, self.strategy)?)
    }

    fn write_heading(&self, rules: Rules, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Rules     {rules} ({} codes)", grouped(rules.code_count()))?;
        writeln!(out, "Strategy  {}: {}\n", self.strategy, self.strategy.aim())
    }
}

fn check_size(rules: Rules, options: &Options) -> anyhow::Result<()> {
    let (most, codes) = (options.limits().mastermind.command_codes, rules.code_count());
    ensure!(
        codes <= most,
        "--restricted allows up to {} codes, and these rules have {}",
        grouped(most),
        grouped(codes)
    );
    Ok(())
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.map(|strategy| PossibleValue::new(strategy.name()).help(strategy.aim())))
        .map(|name| Strategy::named(&name).unwrap_or_default())
}

fn number<T: FromStr<Err = ParseIntError>>(typed: &str) -> Result<T, ParseIntError> {
    text::ascii_digits(typed).parse()
}

/// To the three decimal places of a figure in JSON.
fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}

const SAMPLED: &str = "These rules have too many codes to try every guess, so the solver looked at a sample.";

pub fn run(
    Arguments { command, mode, date, grade, against, rules }: Arguments,
    options: &Options,
) -> anyhow::Result<Answer> {
    let rules = rules.given()?;
    if let Some(rival) = against {
        ensure!(command.is_none(), "--against starts a match, so it does not go with a command");
        return login::play_match(&rival, rules.is_some(), options, |opener| match rules {
            Some(rules) => Ok(Terms::Mastermind(Setup::to_crack(rules).checked(opener.limits)?.rules)),
            None => Ok(opener.profile.usual_mastermind_terms(opener.limits, opener.today)?),
        });
    }
    let Some(command) = command else { return play(mode, date, grade, rules, options) };
    ensure!(mode.is_none() && date.is_none(), "--mode and --date start a game, so they do not go with a command");
    ensure!(grade.is_none(), "--grade goes after the command: mastermind puzzle --grade 2");
    let rules = rules.unwrap_or(Rules::CLASSIC);
    match command {
        Command::Solve(arguments) => solve::run(arguments, rules, options),
        Command::Next(arguments) => next::run(arguments, rules, options),
        Command::Analyze(arguments) => analyze::run(arguments, rules, options),
        Command::Review(arguments) => review::run(arguments, rules, options),
        Command::Explain(arguments) => explain::run(arguments, rules, options),
        Command::Puzzle(arguments) => puzzle::run(arguments, rules, options),
    }
}

fn play(
    mode: Option<Mode>,
    date: Option<Date>,
    grade: Option<Grade>,
    rules: Option<Rules>,
    options: &Options,
) -> anyhow::Result<Answer> {
    let mode = match mode.or(date.map(|_| Mode::Daily)).or(grade.map(|_| Mode::Puzzle)) {
        Some(Mode::Classic) if rules.is_some_and(Rules::is_bulls) => Mode::Bulls,
        Some(mode) => mode,
        None => return screens::play(options, |_| Ok(Launch::MastermindSetup(rules))),
    };
    ensure!(date.is_none() || mode == Mode::Daily, "--date goes only with --mode daily");
    ensure!(grade.is_none() || mode == Mode::Puzzle, "--grade goes only with --mode puzzle");
    ensure!(mode.can_be_hard() || !rules.is_some_and(Rules::is_hard), "--mode {} has no hard mode", mode.name());
    if let (Some(fixed), Some(given)) = (mode.fixed_rules(), rules) {
        ensure!(
            fixed == given.with_hard(false),
            "--mode {} has its own rules ({fixed}): leave out the others",
            mode.name()
        );
    }
    screens::play(options, |_| Ok(Launch::Mastermind(MastermindChoice { mode, rules, date, grade })))
}
