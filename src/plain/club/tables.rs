//! The club's tables, read out.

use jiff::civil::Date;

use crate::engine::GameName;
use crate::engine::club::Request;
use crate::engine::club::tables::{self, HOW_POINTS_ARE_EARNED, Table, Tables, Worded};
use crate::engine::text::{counted, grouped};
use crate::plain::place::Done;
use crate::plain::{Context, typed};

/// The rows that are read of each of three tables, and of one alone.
const FEW_ROWS: usize = 3;
const MANY_ROWS: usize = 20;

fn read(date: Date, cx: &mut Context) -> Result<Tables, String> {
    cx.post_results_to_club();
    cx.ask_club(Request::WatchTables(Some(date)))?;
    let tables = cx.club().and_then(|club| club.view()?.tables.clone()).filter(|tables| tables.date == date);
    cx.tell_club(Request::WatchTables(None));
    tables.ok_or_else(|| "the club's tables cannot be read".into())
}

/// `game` may be empty, for all three.
pub fn tell_day(game: &str, date: Date, cx: &mut Context) -> Done {
    let chosen = typed::find_name(GameName::ALL.into_iter().map(GameName::title), game).map(|(index, _)| index);
    if chosen.is_none() && !game.is_empty() {
        return Err("the games are Mastermind, Life and Lights Out".into());
    }
    for (index, table) in
        read(date, cx)?.days.iter().enumerate().filter(|&(index, _)| chosen.is_none_or(|it| it == index))
    {
        tell(tables::title(GameName::ALL[index]), table, if chosen.is_some() { MANY_ROWS } else { FEW_ROWS }, cx);
    }
    Ok(())
}

pub fn tell_month(date: Date, cx: &mut Context) -> Done {
    let month = read(date, cx)?.month;
    tell(&date.strftime("%B %Y").to_string(), &month, MANY_ROWS, cx);
    cx.say(HOW_POINTS_ARE_EARNED);
    Ok(())
}

fn tell<T: Worded>(title: &str, table: &Table<T>, rows: usize, cx: &mut Context) {
    let count =
        if table.total == 0 { "nobody has a result yet".into() } else { counted(table.total, "member", "members") };
    cx.say(format!("{title}: {count}. {}", table.own_place().unwrap_or_default()));
    for row in table.rows.iter().take(rows) {
        cx.say_exactly(format!("{}, {}: {}.", grouped(row.rank), row.name, row.value.in_words()));
    }
}
