//! `pegboard club`: its tables, and the host's commands.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use jiff::civil::Date;
use serde::Serialize;

use super::output::{self, Format};
use super::{Answer, Options, typed_date};
use crate::engine::GameName;
use crate::engine::club::Name;
use crate::engine::club::tables::{self, Table, Tables, Worded};
use crate::engine::text::grouped;
use crate::runtime;
use crate::store::club::Administration;

/// Show a club's tables, or look after its members
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  pegboard --club /srv/club club                      today's tables, and the month's
  pegboard --club /srv/club club --date 2026-03-01    those of another day
  pegboard --club /srv/club club rename ann Anne      give a member another name"
)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The day whose tables to show
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = typed_date)]
    date: Option<Date>,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the members, each with the folder of their key
    #[command(after_help = "Examples:\n  pegboard --club /srv/club club members")]
    Members(Format),
    /// Give a member another name
    #[command(after_help = "Examples:\n  pegboard --club /srv/club club rename ann Anne")]
    Rename { old: String, new: String },
    /// Remove a member, with their results and matches. Their own games stay
    #[command(after_help = "Examples:\n  pegboard --club /srv/club club remove ann")]
    Remove { name: String },
}

#[derive(Serialize)]
struct TablesReport<'a> {
    date: Date,
    standings: Vec<DayRow<'a>>,
    month: Vec<MonthRow<'a>>,
}

#[derive(Serialize)]
struct DayRow<'a> {
    player: &'a Name,
    game: GameName,
    rank: usize,
    score: Option<u32>,
    helped: bool,
    late: bool,
}

#[derive(Serialize)]
struct MonthRow<'a> {
    player: &'a Name,
    rank: usize,
    points: u32,
}

#[derive(Serialize)]
struct MembersReport<'a> {
    members: Vec<MemberRow<'a>>,
}

#[derive(Serialize)]
struct MemberRow<'a> {
    player: &'a Name,
    folder: Option<&'a str>,
}

pub fn run(Arguments { command, date, format }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let folder = options.club.as_deref().context("say which club, with --club DIR")?;
    ensure!(folder.is_dir(), "there is no club in {}: it is not a folder", folder.display());
    if matches!(command, Some(Command::Rename { .. } | Command::Remove { .. })) {
        let is_host = !options.restricted && options.player.is_none() && is_own(folder);
        ensure!(
            is_host,
            "only the host may do that: the owner of {}, without --player or --restricted",
            folder.display()
        );
    }
    let in_folder = || format!("in {}", folder.display());
    let mut club = Administration::open(folder).with_context(in_folder)?;
    let done = match command {
        None => {
            return print_tables(&club.tables(date.unwrap_or(runtime::clock().today)).with_context(in_folder)?, format);
        }
        Some(Command::Members(format)) => {
            let members = club.members().with_context(in_folder)?;
            let rows = members.iter().map(|(player, key)| MemberRow { player, folder: key.hosted_folder() });
            return print_members(&MembersReport { members: rows.collect() }, format);
        }
        Some(Command::Rename { old, new }) => {
            let new = new.parse().context("the new name")?;
            format!("{} is now {new}.", club.rename(&Name::stored(&old), &new)?)
        }
        Some(Command::Remove { name }) => {
            let name = club.remove(&Name::stored(&name))?;
            format!("{name} is removed. They can join again for as long as they can log in.")
        }
    };
    output::print(|out| writeln!(out, "{done}"))?;
    Ok(Answer::Yes)
}

/// Members who share a machine can all write to the folder.
#[cfg(unix)]
fn is_own(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: it takes nothing, and cannot fail.
    let user = unsafe { libc::geteuid() };
    user == 0 || folder.metadata().is_ok_and(|about| about.uid() == user)
}

#[cfg(not(unix))]
fn is_own(_folder: &Path) -> bool {
    true
}

fn print_members(report: &MembersReport, format: Format) -> anyhow::Result<Answer> {
    format.print(report, |out| {
        if report.members.is_empty() {
            writeln!(out, "Nobody has joined yet.")?;
        }
        report.members.iter().try_for_each(|MemberRow { player, folder }| match folder {
            Some(folder) => writeln!(out, "{}  {folder}", player.in_columns(Name::WIDTH)),
            None => writeln!(out, "{player}"),
        })
    })?;
    Ok(Answer::Yes)
}

fn print_tables(Tables { date, days, month }: &Tables, format: Format) -> anyhow::Result<Answer> {
    let rows =
        GameName::ALL.into_iter().zip(days).flat_map(|(game, table)| table.rows.iter().map(move |row| (game, row)));
    let standings = rows.map(|(game, row)| {
        let (player, rank, score) = (&row.name, row.rank, row.value);
        DayRow { player, game, rank, score: score.moves, helped: score.is_helped, late: score.is_late }
    });
    let totals = month.rows.iter().map(|row| MonthRow { player: &row.name, rank: row.rank, points: row.value.0 });
    format.print(&TablesReport { date: *date, standings: standings.collect(), month: totals.collect() }, |out| {
        writeln!(out, "The club, {}", date.strftime("%A %-d %B %Y"))?;
        GameName::ALL
            .into_iter()
            .zip(days)
            .try_for_each(|(game, table)| write_table(tables::title(game), table, out))?;
        write_table(&date.strftime("%B %Y").to_string(), month, out)
    })?;
    Ok(Answer::Yes)
}

fn write_table<T: Worded>(title: &str, table: &Table<T>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{title}{}", if table.rows.is_empty() { "\n  Nobody has a result yet." } else { "" })?;
    let width = grouped(table.total).len();
    table.rows.iter().try_for_each(|row| {
        writeln!(out, "  {:>width$}  {}  {}", grouped(row.rank), row.name.in_columns(Name::WIDTH), row.value.in_words())
    })
}
