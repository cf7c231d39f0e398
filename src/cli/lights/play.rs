//! `pegboard lights`, without a subcommand.

use std::path::PathBuf;

use anyhow::{Context as _, ensure};
use jiff::civil::Date;

use super::input::{Reading, Target};
use super::variant::RuleChoice;
use crate::cli::{Answer, Options, login, screens, typed_date};
use crate::engine::Control;
use crate::engine::club::matches::Terms;
use crate::engine::lights::{Edges, Grid, Mode, Position, deal_game, ladder};
use crate::engine::playable::Daily;
use crate::profile::lights::{ParChoice, Size};
use crate::profile::opening::{Launch, Opener};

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
    /// In a club: start, accept or resume the match with that member
    #[arg(long, value_name = "NAME", conflicts_with_all = ["board", "daily", "date"])]
    against: Option<String>,
}

const NOT_DAILY: [&str; 9] = ["board", "size", "par", "wrap", "target", "lit", "states", "press", "holes"];

impl Arguments {
    pub fn is_empty(&self) -> bool {
        !self.names_a_board() && !self.daily && self.date.is_none() && self.against.is_none()
    }

    fn names_a_board(&self) -> bool {
        !self.reading.is_empty() || self.board.is_some() || self.size.is_some() || self.par.is_some()
    }
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    if arguments.daily || arguments.date.is_some() {
        return screens::play(options, |opener| daily(arguments.date, opener.today));
    }
    if arguments.is_empty() {
        return screens::play(options, |_| Ok(Launch::LatestLights));
    }
    let choice = arguments.reading.choice(arguments.board.as_deref(), options)?;
    if let Some(rival) = &arguments.against {
        let target = arguments.reading.target(&choice, options)?;
        return login::play_match(rival, arguments.names_a_board(), options, |opener| {
            goal_and_par(&arguments, choice, target, options, &opener).map(|(goal, par)| Terms::Lights { goal, par })
        });
    }
    let board = arguments.board.as_ref().map(|board| arguments.reading.board(board, &choice, options)).transpose()?;
    let position = match (board, arguments.reading.target(&choice, options)?) {
        (Some(board), target) => Position { goal: target.under(board.rules())?, board },
        (None, Target::Drawn(goal)) if arguments.par.is_none() && arguments.size.is_none() => {
            Position { board: Grid::dark(goal.rules()), goal }
        }
        (None, target) => {
            if let Some(size) = arguments.size {
                choice.playable_rules(size, options)?;
            }
            return screens::play(options, |opener| {
                let (goal, par) = goal_and_par(&arguments, choice, target, options, &opener)?;
                Ok(Launch::Lights(Mode::Free, deal_game(goal, par, opener.seeds.seed(), &Control::new())?.into()))
            });
        }
    };
    let game = position.game()?;
    ensure!(!game.is_won(), "the board is its goal already, so there is nothing to play");
    screens::play(options, |_| Ok(Launch::Lights(Mode::Custom, game.into())))
}

fn daily(date: Option<Date>, today: Date) -> anyhow::Result<Launch> {
    let date = date.unwrap_or(today);
    ensure!(date <= today, "the board for {date} is not out yet: today is {today}");
    Ok(Launch::Lights(Mode::Daily(Daily::begun(date, today)), ladder::daily_game(date).into()))
}

/// The size and par that the command line leaves open come from the settings, but a size that is given has flat edges
/// unless told. The rules are classic unless told.
fn goal_and_par(
    arguments: &Arguments,
    choice: RuleChoice,
    target: Target,
    options: &Options,
    opener: &Opener,
) -> anyhow::Result<(Grid, usize)> {
    let defaults = opener.profile.settings.lights;
    let drawn = if let Target::Drawn(goal) = &target { Some(goal.shape().into()) } else { None };
    let size = arguments.size.or(drawn).or(choice.size());
    let edges = Edges::wrapping_if(arguments.reading.wrap || (size.is_none() && defaults.wrap));
    let rules = choice.with_edges(edges).playable_rules(size.unwrap_or(defaults.size), options)?;
    let difficulty = match (arguments.par, defaults.difficulty) {
        (Some(par), _) => ParChoice::Exact(par),
        // An exact par was chosen for the rules in the settings.
        (None, ParChoice::Exact(_)) if defaults.shape().map(|it| defaults.rules(it)).as_ref() != Ok(&rules) => {
            ParChoice::default()
        }
        (None, usual) => usual,
    };
    let goal = target.under(&rules).context("--size and --target disagree")?;
    Ok((goal, difficulty.par(&rules)))
}
