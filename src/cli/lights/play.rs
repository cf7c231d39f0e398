//! `pegboard lights`, without a subcommand.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use jiff::civil::Date;

use super::input::{Reading, Target};
use crate::cli::{Answer, Options, screens, typed_date};
use crate::engine::Control;
use crate::engine::lights::{Board, Edges, Mode, Position, deal, ladder};
use crate::engine::playable::Daily;
use crate::profile::lights::{Challenge, Size};
use crate::ui::{Context, lights};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A file, - for standard input, or the board itself, such as 010/111/010 (1 is lit)
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["size", "par"])]
    board: Option<PathBuf>,
    /// 5 or 7x4, width first; sides of 2 to 30, or 3 to 12 with --wrap
    #[arg(long)]
    size: Option<Size>,
    /// Deal a board whose shortest solution has this many presses
    #[arg(long, value_name = "N")]
    par: Option<usize>,
    #[command(flatten)]
    reading: Reading,
    /// Play the daily board
    #[arg(long, conflicts_with_all = NOT_DAILY)]
    daily: bool,
    /// Play the daily board of an earlier day
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = NOT_DAILY)]
    #[arg(value_parser = typed_date)]
    date: Option<Date>,
}

const NOT_DAILY: [&str; 6] = ["board", "size", "par", "wrap", "target", "lit"];

impl Arguments {
    pub fn is_empty(&self) -> bool {
        let Self { board, size, par, reading: Reading { wrap, target, lit }, daily, date } = self;
        let values = [board.is_some(), size.is_some(), par.is_some(), target.is_some(), lit.is_some(), date.is_some()];
        !(*wrap || *daily || values.contains(&true))
    }
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    if arguments.daily || arguments.date.is_some() {
        return screens::play(options, |cx| open_daily(arguments.date, cx));
    }
    if arguments.is_empty() {
        return screens::play(options, |cx| {
            lights::open_latest(cx);
            Ok(())
        });
    }
    let board = arguments.board.as_ref().map(|board| arguments.reading.board(board, options)).transpose()?;
    let position = match (board, arguments.reading.target(options)?) {
        (Some(board), target) => Position { goal: target.on(board.shape()), board },
        (None, Target::Drawn(goal)) if arguments.par.is_none() && arguments.size.is_none() => {
            Position { board: Board::dark(goal.shape()), goal }
        }
        (None, target) => {
            if let Some(size) = arguments.size {
                size.with(arguments.reading.edges())?.playable()?;
            }
            return screens::play(options, |cx| open_dealt(&arguments, target, cx));
        }
    };
    let game = position.game()?;
    ensure!(!game.is_won(), "the board is its goal already, so there is nothing to play");
    screens::play(options, |cx| {
        lights::open_game(Mode::Custom, game, cx);
        Ok(())
    })
}

fn open_daily(date: Option<Date>, cx: &mut Context) -> anyhow::Result<()> {
    let date = date.unwrap_or(cx.clock.today);
    ensure!(date <= cx.clock.today, "the board for {date} is not out yet: today is {}", cx.clock.today);
    lights::open_game(Mode::Daily(Daily::begun(date, cx.clock.today)), ladder::daily_game(date), cx);
    Ok(())
}

/// What the command line leaves open comes from the settings, but a size that is given has flat edges unless told.
fn open_dealt(arguments: &Arguments, target: Target, cx: &mut Context) -> anyhow::Result<()> {
    let defaults = cx.profile.settings.lights;
    let size = arguments.size.or(if let Target::Drawn(goal) = &target { Some(goal.shape().into()) } else { None });
    let edges = Edges::wrapping_if(arguments.reading.wrap || (size.is_none() && defaults.wrap));
    let shape = size.unwrap_or(defaults.size).with(edges)?.playable()?;
    let challenge = match (arguments.par, defaults.difficulty) {
        (Some(par), _) => Challenge::Exact(par),
        // An exact par was chosen for the size in the settings.
        (None, Challenge::Exact(_)) if Ok(shape) != defaults.shape() => Challenge::default(),
        (None, challenge) => challenge,
    };
    let dealt = deal(shape, challenge.par(shape), cx.seed(), &Control::new())?;
    let position = Position::away_from(target.on(shape), &dealt).context("--size and --target disagree")?;
    lights::open_game(Mode::Free, position.game()?, cx);
    Ok(())
}
