//! `pegboard lights solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::input::Reading;
use super::print::{self, JsonObject, Panel, VariantFields};
use crate::cli::output::{self, Format};
use crate::cli::{Answer, Options, progress};
use crate::engine::lights::proof::Proof;
use crate::engine::lights::{Effort, Grid, GridSolution, GridSolutions, Ranking};
use crate::engine::text::{counted, grouped};

const MOST_LISTED: usize = 1024;
/// Above this, the presses are only drawn.
const MOST_NAMED: usize = 16;

/// Find the shortest solution of a board, or prove that it has none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights solve 010/111/010
  pegboard lights solve board.txt --all
  pegboard lights solve XOX/OOO/XOX --lit O --target on
  pegboard lights solve 120/201/012 --states 3 --press diagonal
  pegboard lights generate --size 9 | pegboard lights solve - --json")]
pub struct Arguments {
    /// A file, - for standard input, or the board itself, such as 010/111/010 (1 is lit)
    #[arg(allow_hyphen_values = true)]
    board: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// List the solutions, shortest first, up to 1,024
    #[arg(long, conflicts_with = "any")]
    all: bool,
    /// Skip the search for the shortest solution
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    format: Format,
}

struct Puzzle {
    board: Grid,
    /// Unless it is all off.
    target: Option<Grid>,
}

struct Solved {
    nullity: usize,
    first: GridSolution,
    /// With `--all`.
    listed: Option<Ranking>,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let choice = arguments.reading.choice(Some(&arguments.board), options)?;
    let board = arguments.reading.board(&arguments.board, &choice, options)?;
    let target = arguments.reading.target(&choice, options)?.under(board.rules())?;
    let outcome = GridSolutions::of(&board.clone().minus(&target));
    let puzzle = Puzzle { board, target: Some(target).filter(|target| !target.is_dark()) };
    let json = arguments.format.json;
    match outcome {
        Ok(solutions) => {
            let solved = search(&solutions, &arguments, options)?;
            output::print(|out| if json { solved.json(&puzzle, out) } else { solved.text(&puzzle, out) })?;
            Ok(Answer::Yes)
        }
        Err(proof) => {
            let print = if json { Puzzle::proof_json } else { Puzzle::proof_text };
            output::print(|out| print(&puzzle, &proof.weights, out))?;
            Ok(Answer::No)
        }
    }
}

fn search(solutions: &GridSolutions, arguments: &Arguments, options: &Options) -> anyhow::Result<Solved> {
    let effort = if options.limits().allows_long_searches { Effort::Long } else { Effort::Brief };
    let (first, listed) = progress::shown("Searching", |control| {
        anyhow::Ok(if arguments.any {
            (solutions.any(), None)
        } else {
            let ranked = solutions.ranked(if arguments.all { MOST_LISTED } else { 1 }, effort, control)?;
            (ranked.first.clone(), Some(ranked).filter(|_| arguments.all))
        })
    })?;
    Ok(Solved { nullity: solutions.nullity(), first, listed })
}

impl Puzzle {
    fn json<'a>(&self, solvable: bool, nullity: usize, out: &'a mut dyn Write) -> io::Result<JsonObject<'a>> {
        let mut json = JsonObject::new(out);
        json.plain("width", self.board.shape().width())?;
        json.plain("height", self.board.shape().height())?;
        json.fields(VariantFields::of(self.board.rules()))?;
        json.board("board", &self.board)?;
        json.plain("solvable", solvable)?;
        json.plain("nullity", nullity)?;
        Ok(json)
    }

    fn proof_json(&self, witness: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let mut json = self.json(false, witness.rules().nullity(), out)?;
        json.board("witness", witness)?;
        json.end()
    }

    fn draw_beside(&self, last: Panel, out: &mut dyn Write) -> io::Result<()> {
        let board = Panel::lights(format!("Board, {}", self.board.rules()), &self.board);
        let target = self.target.iter().map(|target| Panel::lights("Target".into(), target));
        print::panels(&[board].into_iter().chain(target).chain([last]).collect::<Vec<_>>(), out)
    }

    fn proof_text(&self, witness: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let lights = self.target.iter().fold(self.board.clone(), Grid::minus);
        if !witness.rules().is_binary() {
            self.draw_beside(Panel::keys("Weights".into(), witness), out)?;
            let Proof { always, yet, moral, .. } = Proof::new(&lights, witness, self.target.is_some());
            return writeln!(out, "No solution. {}\n{yet} {moral}", always.replace(". ", ".\n").replace('×', "x"));
        }
        self.draw_beside(Panel::keys("Witness".into(), witness), out)?;
        let (wrong, state) = (lights.weighted_total(witness), if self.target.is_some() { "wrong" } else { "lit" });
        let cells = grouped(witness.count());
        writeln!(out, "No solution. Every press flips an even number of the witness's {cells} cells,")?;
        writeln!(out, "so the number of them that are {state}, now {}, stays odd and never reaches 0.", grouped(wrong))
    }
}

impl Solved {
    fn has_unlisted(&self, listed: &Ranking) -> bool {
        self.first.presses.rules().solution_count(self.nullity) != Some(listed.count() as u64)
    }

    fn solution_count(&self) -> String {
        self.first.presses.rules().solution_count_in_words(self.nullity)
    }

    fn json(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        let mut json = puzzle.json(true, self.nullity, out)?;
        json.board("solution", &self.first.presses)?;
        json.plain("presses", self.first.presses.total())?;
        json.plain("minimal", self.first.minimal)?;
        if let Some(listed) = &self.listed {
            json.boards("solutions", listed.solutions())?;
            json.plain("more", self.has_unlisted(listed))?;
        }
        json.end()
    }

    fn text(&self, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        let presses = &self.first.presses;
        puzzle.draw_beside(Panel::keys("Press".into(), presses), out)?;
        let (length, total) = (counted(presses.total(), "press", "presses"), self.solution_count());
        match self.nullity {
            _ if presses.is_dark() => writeln!(out, "Already solved.")?,
            0 => writeln!(out, "{length}: the only solution.")?,
            _ if self.first.minimal => writeln!(out, "{length}: the shortest of {total} solutions.")?,
            _ => writeln!(out, "{length}: one of {total} solutions, not proven shortest.")?,
        }
        if (1..=MOST_NAMED).contains(&presses.total()) {
            let named: Vec<_> = presses.each_press().map(|key| format!("{},{}", key.y + 1, key.x + 1)).collect();
            writeln!(out, "Row,column, in any order: {}", named.join(" "))?;
        }
        self.listed.iter().try_for_each(|listed| self.list(listed, out))
    }

    fn list(&self, listed: &Ranking, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        let mut solutions = listed.solutions().peekable();
        while solutions.peek().is_some() {
            let boards: Vec<_> = solutions.by_ref().take(print::abreast(self.first.presses.shape())).collect();
            let panels = boards.iter().map(|board| Panel::keys(counted(board.total(), "press", "presses"), board));
            print::panels(&panels.collect::<Vec<_>>(), out)?;
        }
        if self.has_unlisted(listed) {
            let total = self.solution_count();
            writeln!(out, "There are more: these are {} of {total}.", grouped(listed.count()))?;
        }
        Ok(())
    }
}
