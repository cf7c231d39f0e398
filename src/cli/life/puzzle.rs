//! `pegboard life puzzle`, and the flags that play one.

use std::io::{self, Write};

use anyhow::ensure;
use jiff::civil::Date;
use serde::Serialize;

use crate::cli::output::Format;
use crate::cli::{Answer, Options, screens, typed_date, typed_grade};
use crate::engine::Control;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Grid, Order, Place, Puzzle, Tip, still};
use crate::engine::playable::Daily;
use crate::engine::tip::Rung;
use crate::profile::opening::{Launch, Opener};

const GRADE_HELP: &str = "1 counts neighbours, 2 looks ahead, 3 follows chains";
const NOT_A_PUZZLE: [&str; 2] = ["pattern", "rule"];

#[derive(clap::Args)]
#[group(skip)]
pub struct PlayFlags {
    /// Play "Keep it still": add the fewest cells so that nothing changes
    #[arg(long, conflicts_with_all = NOT_A_PUZZLE)]
    puzzle: bool,
    #[arg(long, value_name = "1..3", value_parser = typed_grade, conflicts_with_all = NOT_A_PUZZLE)]
    #[arg(help = format!("Play a puzzle of this grade: {GRADE_HELP}"))]
    grade: Option<Grade>,
    /// Play the daily puzzle
    #[arg(long, conflicts_with_all = NOT_A_PUZZLE, conflicts_with_all = ["puzzle", "grade"])]
    daily: bool,
    /// Play the daily puzzle of an earlier day
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = typed_date)]
    #[arg(conflicts_with_all = NOT_A_PUZZLE, conflicts_with_all = ["puzzle", "grade"])]
    date: Option<Date>,
}

impl PlayFlags {
    pub fn is_given(&self) -> bool {
        self.puzzle || self.daily || self.grade.is_some() || self.date.is_some()
    }

    pub fn play(self, options: &Options) -> anyhow::Result<Answer> {
        screens::play(options, |Opener { profile, today, .. }| {
            let grade = self.grade.unwrap_or(profile.settings.life.grade);
            Ok(match self.date.or(self.daily.then_some(today)) {
                Some(date) => {
                    ensure!(date <= today, "the puzzle for {date} is not out yet: today is {today}");
                    Launch::LifeDaily(Daily::begun(date, today))
                }
                None if options.seed.is_some() => Launch::NewLifePuzzle(grade),
                None => Launch::LifeGrade(self.grade.unwrap_or(profile.usual_life_grade())),
            })
        })
    }
}

/// Deal a "Keep it still" puzzle: add the fewest cells so that nothing changes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard life puzzle --grade 2 --seed 7
  pegboard life puzzle --grade 2 --seed 7 --explain    and how to reason it out
  pegboard life puzzle --date 2026-03-01 --json        that day's, with its solution")]
pub struct Arguments {
    #[arg(long, value_name = "1..3", default_value = "1", value_parser = typed_grade, help = GRADE_HELP)]
    grade: Grade,
    /// The daily puzzle of this day
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = typed_date, conflicts_with = "grade")]
    date: Option<Date>,
    /// Add the solution, a step at a time with its reasons
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    width: i32,
    height: i32,
    given: Grid,
    par: usize,
    solution: Grid,
    grade: Grade,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    /// As text, since it may be too large for a reader of JSON to keep exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    row: i32,
    column: i32,
    text: String,
    /// The cells so far and the ring around the frame, with the letters that the text uses.
    picture: Vec<String>,
}

pub fn run(Arguments { grade, date, explain, format }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    // A short seed is easier to pass on.
    let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let order = date.map_or(Order::Grade { grade, seed }, |date| Order::Daily(Daily::begun(date, date)));
    let (puzzle, grade) = (order.deal(&Control::new())?, order.mode().grade());
    let (steps, par) = (if explain { steps(&puzzle) } else { Vec::new() }, puzzle.par());
    let Puzzle { given, solution, .. } = puzzle;
    let ((width, height), seed) = (given.size(), date.is_none().then(|| seed.to_string()));
    let report = Report { width, height, given, par, solution, grade, date, seed, steps };
    format.print(&report, |out| write_text(&report, out))?;
    Ok(Answer::Yes)
}

fn steps(puzzle: &Puzzle) -> Vec<Step> {
    let (mut added, mut steps) = (Vec::new(), Vec::new());
    while added.len() < puzzle.par() {
        let tip = puzzle.tip(&added);
        let Some(place) = tip.answer else { break };
        let cells = puzzle.given.toggled(&puzzle.given.with_only(added.iter().copied()));
        let (text, picture) = (tip.sentences.join(" "), picture(&cells, &tip, 1));
        steps.push(Step { row: place.y + 1, column: place.x + 1, text, picture });
        added.push(place);
    }
    steps
}

fn picture(cells: &Grid, tip: &Tip, margin: i32) -> Vec<String> {
    let sign = |place: Place| match tip.letter_at(place, Rung::What) {
        Some(letter) => letter,
        None if cells.has(place) => 'O',
        None if cells.contains(place) => '.',
        None => ' ',
    };
    let row = |y| String::from_iter((-margin..cells.width() + margin).flat_map(|x| [sign(Place { x, y }), ' ']));
    (-margin..cells.height() + margin).map(|y| row(y).trim_end().to_owned()).collect()
}

fn write_text(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let &Report { grade, date, par, .. } = report;
    let grade = Some(format!("{grade}: {}", still::grade_description(grade)));
    let date = date.map(|date| date.to_string());
    super::table(
        out,
        [("Day", date), ("Seed", report.seed.clone()), ("Grade", grade), ("Par", Some(par.to_string()))],
    )?;
    writeln!(out, "\n  {}", picture(&report.given, &Tip::default(), 0).join("\n  "))?;
    writeln!(out, "\n{} They go inside the frame.", still::TASK)?;
    for (Step { row, column, text, picture }, number) in report.steps.iter().zip(1..) {
        writeln!(out, "\nStep {number}: row {row}, column {column}\n{}\n{text}", picture.join("\n"))?;
    }
    Ok(())
}
