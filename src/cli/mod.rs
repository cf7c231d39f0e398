//! The command line: its definitions, and the commands that print.

mod club;
mod config;
mod interrupt;
mod learn;
mod life;
mod lights;
mod login;
mod manual;
mod mastermind;
mod output;
mod play;
mod progress;
mod screens;
mod stats;
mod today;

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use jiff::civil::Date;
use serde::de::DeserializeOwned;

use crate::engine::grade::Grade;
use crate::engine::life::universe::Vectors;
use crate::engine::{Limits, text};
use crate::profile::opening::Launch;
use crate::profile::settings::ThemeChoice;
use crate::store::club::Login;
use crate::store::{Paths, Store};
use output::Format;

const EXAMPLES: &str = "\
Examples:
  pegboard                              choose a game
  pegboard learn                        a course of short lessons in each game
  pegboard today                        the three daily puzzles, and your streaks
  pegboard play 1KBZ-CF8K-JFKS          a friend's challenge
  pegboard --plain                      play by typed lines, with a screen reader
  pegboard mastermind --mode daily      today's code, the same for everyone
  pegboard life gosper-glider-gun       watch a pattern from the library
  pegboard lights --size 7 --par 12     a board that takes twelve presses
  pegboard mastermind solve 3632        see how Knuth's method breaks a code
  pegboard life run acorn -g 2^40       a trillion generations at once
  pegboard lights solve 010/111/010     the fewest presses for a board

Exit status: 0 done, 1 the answer is no, 2 bad usage, bad input or a limit.";

#[derive(Parser)]
#[command(version, about, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Mastermind(mastermind::Arguments),
    Life(life::Arguments),
    Lights(lights::Arguments),
    Play(play::Arguments),
    /// Take a course of short lessons in any of the games
    #[command(after_help = "Examples:\n  pegboard learn\n  pegboard learn life\n  pegboard learn --list")]
    Learn(learn::Arguments),
    /// Show the state of today's three puzzles, and your streaks
    #[command(after_help = "Examples:\n  pegboard today\n  pegboard today --share\n  pegboard today --json")]
    Today(today::Arguments),
    Club(club::Arguments),
    /// Host a club over SSH, as sshd's ForceCommand: --restricted, a profile for each key, and matches
    #[command(
        after_help = "Examples:\n  ForceCommand /usr/local/bin/pegboard host /var/lib/pegboard\n\nsshd also needs ExposeAuthInfo yes."
    )]
    Host {
        /// Where the club and its players' folders are kept
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show your wins, averages and streaks
    #[command(after_help = "Examples:\n  pegboard stats\n  pegboard stats --json")]
    Stats(Format),
    /// Show where files are kept and a commented default config, and check the config in use
    #[command(after_help = "Examples:\n  pegboard config\n  pegboard config > config.toml")]
    Config(Format),
    /// Print a script that completes pegboard's commands in a shell
    #[command(after_help = "Examples:\n  source <(pegboard completions bash)\n  pegboard completions fish | source")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  pegboard man | man -l -\n  pegboard man > pegboard.1")]
    Man,
}

/// The options that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "General options")]
struct Options {
    /// Colours for a dark or a light terminal, or none
    #[arg(long, global = true, value_parser = one_of::<ThemeChoice>(&["dark", "light", "mono"]))]
    theme: Option<ThemeChoice>,
    /// Use only ASCII characters
    #[arg(long, global = true)]
    ascii: bool,
    /// Play by typed commands and short sentences, for a screen reader or a program
    #[arg(long, global = true, overrides_with = "no_plain")]
    plain: bool,
    /// Play on the screens, even if the setting `plain` is on
    #[arg(long, global = true)]
    no_plain: bool,
    /// Deal the same games every time
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// For hosting: no files by name, no suspend, and tight caps on memory, threads and solver work
    #[arg(long, global = true)]
    restricted: bool,
    /// The folder of a club on this machine, for daily tables and matches
    #[arg(long, global = true, value_name = "DIR")]
    club: Option<PathBuf>,
    /// Your name in that club
    #[arg(long, global = true, value_name = "NAME")]
    player: Option<String>,
    /// The screens take it.
    #[arg(skip)]
    login: RefCell<Option<Login>>,
    /// Once standard input is used up, a screen takes its keys from the controlling terminal.
    #[arg(skip)]
    has_read_standard_input: Cell<bool>,
    /// From `PEGBOARD_CPU`.
    #[arg(skip)]
    vectors: Option<Vectors>,
}

impl Options {
    /// The one way for a command to read standard input.
    fn take_standard_input(&self) -> io::StdinLock<'static> {
        self.has_read_standard_input.set(true);
        io::stdin().lock()
    }

    fn store(&self) -> Store {
        let paths = self.login.borrow().as_ref().map_or_else(Paths::from_environment, Login::paths);
        Store { paths, limits: self.limits() }
    }

    fn limits(&self) -> Limits {
        let mut limits = if self.restricted { Limits::HOSTED } else { Limits::LOCAL };
        limits.life.vectors = self.vectors.unwrap_or(limits.life.vectors);
        limits
    }
}

fn vectors_from_environment() -> anyhow::Result<Option<Vectors>> {
    let Some(value) = std::env::var_os("PEGBOARD_CPU").filter(|value| !value.is_empty()) else { return Ok(None) };
    match Vectors::NAMED.iter().find(|(name, _)| value.eq_ignore_ascii_case(name)) {
        Some(&(_, vectors)) => Ok(Some(vectors)),
        None => anyhow::bail!("PEGBOARD_CPU is \"{}\"; it may be portable, neon, avx2 or avx512", value.display()),
    }
}

/// Takes one of `names`, as `config.toml` would.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| toml::Value::from(name).try_into::<T>())
}

fn typed_date(typed: &str) -> Result<Date, jiff::Error> {
    text::ascii_digits(typed).parse()
}

fn typed_grade(typed: &str) -> Result<Grade, &'static str> {
    let number = text::ascii_digits(typed).parse::<u8>().ok();
    number.and_then(|number| number.try_into().ok()).ok_or("a grade is 1, 2 or 3")
}

/// How a sound question was answered.
#[derive(Clone, Copy)]
enum Answer {
    Yes,
    No,
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    match dispatch(parse_arguments()) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            let message: Vec<_> = format!("{error:#}").lines().map(text::printable).collect();
            let _ = writeln!(io::stderr(), "pegboard: {}", message.join("\n"));
            ExitCode::from(2)
        }
    }
}

/// Exits on a usage error. clap quotes arguments as they are, between its own escape sequences, so the error is made
/// from arguments that have lost their control characters.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let arguments: Vec<OsString> = std::env::args_os().collect();
        let harmless: Vec<String> =
            arguments.iter().map(|argument| text::printable(&argument.to_string_lossy())).collect();
        if harmless.iter().map(String::as_str).eq(&arguments) {
            error.exit();
        }
        // Without those characters the arguments may be sound, or fail for another reason.
        match Cli::try_parse_from(harmless) {
            Err(same) if same.kind() == error.kind() => same.exit(),
            _ => {
                let message: Vec<_> = error.to_string().lines().map(text::printable).collect();
                let _ = writeln!(io::stderr(), "{}", message.join("\n"));
                std::process::exit(error.exit_code())
            }
        }
    })
}

fn dispatch(Cli { command, mut options }: Cli) -> anyhow::Result<Answer> {
    options.vectors = vectors_from_environment()?;
    options.login.replace(login::of_player(&options)?);
    match command {
        Some(Command::Mastermind(arguments)) => mastermind::run(arguments, &options),
        Some(Command::Life(arguments)) => life::run(arguments, &options),
        Some(Command::Lights(arguments)) => lights::run(arguments, &options),
        Some(Command::Play(arguments)) => play::run(arguments, &options),
        Some(Command::Learn(arguments)) => learn::run(arguments, &options),
        Some(Command::Today(arguments)) => today::run(arguments, &options),
        Some(Command::Club(arguments)) => club::run(arguments, &options),
        Some(Command::Host { folder }) => login::host(&folder, options),
        Some(Command::Stats(format)) => stats::run(format, &options),
        Some(Command::Config(format)) => config::run(format, &options),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
        None => screens::play(&options, |_| Ok(Launch::Home)),
    }
}
