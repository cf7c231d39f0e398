//! `pegboard lights generate`.

use std::io::{self, Write};

use anyhow::ensure;
use serde::Serialize;

use super::print::{self, Panel, VariantFields};
use super::variant::Variant;
use crate::cli::output::Format;
use crate::cli::{Answer, Options, progress};
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::lights::{self, DealError, Difficulty, Grid, GridGame, Rules};
use crate::engine::text::grouped;
use crate::profile::lights::Size;

/// Deal a solvable board of a known par, or a worksheet of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pegboard lights generate
  pegboard lights generate --size 7x4 --par 10 --seed 1 --json
  pegboard lights generate --size 4 --states 3 --par 5 --count 12 > worksheet.txt")]
pub struct Arguments {
    /// 5 or 7x4, width first; sides of 2 to 30, or 3 to 12 with --wrap [default: 5, or that of --holes]
    #[arg(long)]
    size: Option<Size>,
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    /// The length of the shortest solution [default: medium for the size]
    #[arg(long, value_name = "N")]
    par: Option<usize>,
    /// Print a worksheet of so many boards, with the answers last; up to 1,000
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    variant: Variant,
}

#[derive(Serialize)]
struct Output {
    #[serde(flatten)]
    first: Dealt,
    #[serde(flatten)]
    variant: Option<VariantFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<Vec<Dealt>>,
}

#[derive(Serialize)]
struct Dealt {
    board: String,
    par: Option<usize>,
    minimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
}

impl Dealt {
    fn of(game: &GridGame) -> Self {
        let solution = game.answer().map(|answer| answer.presses.to_string());
        Self { board: game.start().to_string(), par: game.par(), minimal: game.is_par_proven(), solution }
    }
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let choice = arguments.variant.choice(arguments.wrap, options)?;
    let rules = choice.playable_rules(arguments.size.or(choice.size()).unwrap_or_default(), options)?;
    let (count, most) = (arguments.count.unwrap_or(1), options.limits().lights.worksheet_boards);
    ensure!((1..=most).contains(&count), "a worksheet has 1 to {} boards, not {}", grouped(most), grouped(count));
    let par = arguments.par.unwrap_or_else(|| Difficulty::default().par(&rules));
    let seed = options.seed.unwrap_or_else(rand::random);
    let games = progress::shown("Dealing", |control| deal_all(&rules, par, seed, count, control))?;
    let output = Output {
        first: Dealt { solution: None, ..Dealt::of(&games[0]) },
        variant: VariantFields::of(&rules),
        boards: arguments.count.map(|_| games.iter().map(Dealt::of).collect()),
    };
    arguments.format.print(&output, |out| match arguments.count {
        Some(_) => worksheet(&rules, par, &games, out),
        None => {
            let title = format!("Lights Out, {rules}, {}", games[0].par_in_words().unwrap_or_default());
            print::panels(&[Panel::lights(title, games[0].start())], out)
        }
    })?;
    Ok(Answer::Yes)
}

/// The first is the board that the seed deals alone. A board comes twice only where there are few to be had.
fn deal_all(
    rules: &Rules,
    par: usize,
    mut seed: u64,
    count: usize,
    control: &Control,
) -> Result<Vec<GridGame>, DealError> {
    let (mut seeds, mut games, mut spare_deals) =
        (Dice::keyed(seed, "lights, a worksheet"), Vec::<GridGame>::new(), 4 * count);
    let each = if count == 1 { control.clone() } else { control.quiet() };
    while games.len() < count {
        let game = lights::deal_game(Grid::dark(rules), par, seed, &each)?;
        if spare_deals > 0 && games.iter().any(|earlier| earlier.start() == game.start()) {
            spare_deals -= 1;
        } else {
            games.push(game);
        }
        seed = seeds.bits();
        control.report(games.len() as f32 / count as f32);
    }
    Ok(games)
}

fn worksheet(rules: &Rules, par: usize, games: &[GridGame], out: &mut dyn Write) -> io::Result<()> {
    let (lit, pressed) = match (rules.is_binary(), rules.holes()) {
        (true, None) => ("# is lit", "Press each x once"),
        (true, Some(_)) => ("1 is lit and - is a hole", "Press each x once"),
        (false, None) => ("0 is out", "Press each key as often as its digit says"),
        (false, Some(_)) => ("0 is out and - is a hole", "Press each key as often as its digit says"),
    };
    writeln!(out, "Lights Out, {rules}\n\n{}", rules.in_words().replace(". ", ".\n"))?;
    writeln!(out, "Put out every light; {lit}.\nPar is the fewest presses that will do it.")?;
    if games.iter().any(|game| !game.is_par_proven()) {
        writeln!(out, "A par marked ? is not proven: a shorter way may exist.")?;
    }
    let title = |number, game: &GridGame| format!("{number}. Par {par}{}", if game.is_par_proven() { "" } else { "?" });
    writeln!(out)?;
    print::panels(
        &Vec::from_iter((1..).zip(games).map(|(number, game)| Panel::lights(title(number, game), game.start()))),
        out,
    )?;
    writeln!(out, "{}\nAnswers\n\n{pressed}, in any order.", "-".repeat(print::PAGE_WIDTH - 1))?;
    if rules.nullity() > 0 {
        writeln!(out, "Each board has other solutions too, and some may be as short.")?;
    }
    let answers =
        (1..).zip(games).filter_map(|(number, game)| Some(Panel::keys(format!("{number}."), &game.answer()?.presses)));
    writeln!(out)?;
    print::panels(&Vec::from_iter(answers), out)
}
