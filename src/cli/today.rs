//! `pegboard today`. It deals nothing and writes nothing, so that it is quick enough for a login message.

use std::io::{self, Write};

use jiff::civil::Date;
use serde::Serialize;

use super::output::Format;
use super::{Answer, Options};
use crate::engine::GameName;
use crate::engine::playable::Characters;
use crate::engine::text::{counted, printable};
use crate::engine::today::{self, Standing};
use crate::profile::Profile;
use crate::profile::statistics::STATISTICS;
use crate::profile::today::daily_slots;
use crate::runtime;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print only the result to share
    #[arg(long, conflicts_with = "json")]
    share: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    date: Date,
    games: [Row; 3],
    share: String,
}

#[derive(Serialize)]
struct Row {
    game: GameName,
    status: &'static str,
    streak: u32,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let (store, clock, mut profile) = (options.store(), runtime::clock(), Profile::default());
    if let Some(error) = store.peek_all([STATISTICS.any()], &mut profile).pop() {
        return Err(error.into());
    }
    // Without one of these only "playing" goes untold.
    for error in store.peek_all(daily_slots(), &mut profile) {
        let _ = writeln!(io::stderr(), "pegboard: {}", printable(&error.to_string()));
    }
    let standings = profile.standings(clock.today, clock.today);
    let characters = if runtime::prints_unicode() && !options.ascii { Characters::Unicode } else { Characters::Ascii };
    let report = Report {
        date: clock.today,
        games: standings.map(|Standing { game, status, streak, .. }| Row { game, status: status.name(), streak }),
        share: today::share(&standings, clock.today, characters),
    };
    arguments.format.print(&report, |out| {
        if arguments.share {
            return writeln!(out, "{}", report.share);
        }
        let left = today::time_left(clock.midnight - clock.now);
        writeln!(out, "pegboard, {}. New puzzles in {left}.", clock.today.strftime("%A %-d %B %Y"))?;
        write_table(&standings, out)
    })?;
    Ok(Answer::Yes)
}

/// A puzzle that is still to be played has its command.
fn write_table(standings: &[Standing; 3], out: &mut dyn Write) -> io::Result<()> {
    let streak = |days| if days == 0 { String::new() } else { format!("{} in a row", counted(days, "day", "days")) };
    let rows = standings.map(|standing| {
        let command = match standing.game {
            _ if standing.status.is_finished() => "",
            GameName::Mastermind => "pegboard mastermind --mode daily",
            GameName::Life => "pegboard life --daily",
            GameName::Lights => "pegboard lights --daily",
        };
        [standing.game.title().into(), standing.state(), streak(standing.streak), command.into()]
    });
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in &rows {
        let cells = (0..row.len()).filter(|&column| width(column) > 0);
        let line = String::from_iter(cells.map(|column| format!("  {:1$}", row[column], width(column))));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
