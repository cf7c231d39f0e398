//! Lights Out's words for a match in a club.

use super::reading;
use crate::engine::club::matches::{BoardRace, Move};
use crate::plain::phrases::Axis;
use crate::plain::place::Done;
use crate::plain::{Context, typed};

pub fn how_to_move(race: &BoardRace) -> String {
    let rules = race.start.rules();
    let aim = if race.start.goal.is_dark() { " Put out every light." } else { "" };
    format!("{}. {}{aim} Type a row and a column.", reading::size_and_rules(rules), rules.in_words())
}

/// `None` if the line is not meant as presses.
pub fn typed_moves(race: &BoardRace, line: &str) -> Option<Result<Vec<Move>, String>> {
    let places = typed::places(line.to_lowercase().trim_start_matches("press"))?;
    Some(places.into_iter().map(|place| reading::cell(place, race.start.rules()).map(Move::Press)).collect())
}

pub fn describe(race: &BoardRace, cx: &mut Context) {
    cx.say_all(reading::board(&race.board));
    cx.say_all(reading::goal(&race.start.goal));
    cx.say(format!("Par {}.", race.par));
}

pub fn tell_change(before: &BoardRace, now: &BoardRace, cx: &mut Context) {
    let pressed = now.presses.get(before.presses.len()..).unwrap_or_default();
    if !pressed.is_empty() && now.board != now.start.goal {
        let changes = reading::changes("Now", &before.board, &now.board);
        cx.say(format!("Pressed {}. {changes}", reading::keys(pressed.iter().copied())));
    }
}

pub fn tell_progress(race: &BoardRace, cx: &mut Context) {
    cx.say(reading::progress(race.board.clone(), &race.start.goal, race.presses.len()));
}

pub fn tell_line(race: &BoardRace, axis: Axis, typed: &str, cx: &mut Context) -> Done {
    cx.say(reading::typed_line(&race.board, axis, typed)?);
    Ok(())
}
