//! Mastermind's words for a match in a club.

use super::{review, telling};
use crate::engine::club::matches::{CodeRace, Move};
use crate::plain::place::Done;
use crate::plain::voice::spelt;
use crate::plain::{Context, typed};

pub fn how_to_move(race: &CodeRace) -> String {
    let hard = if race.rules.is_hard() { " In hard mode, a guess must fit every reply so far." } else { "" };
    format!("A code is {}.{hard}", telling::kind_of_code(race.rules))
}

/// `None` if the line is not meant as a code.
pub fn typed_move(race: &CodeRace, line: &str) -> Option<Result<Move, String>> {
    let code = telling::is_code(line).then(|| telling::typed_code(line, race.rules))?;
    Some(code.map(if race.own_secret.is_none() { Move::Secret } else { Move::Guess }))
}

pub fn describe(race: &CodeRace, cx: &mut Context) {
    tell_change(&CodeRace { own_secret: None, clues: Vec::new(), ..race.clone() }, race, cx);
}

pub fn tell_change(before: &CodeRace, now: &CodeRace, cx: &mut Context) {
    let secret = now.own_secret.filter(|_| before.own_secret.is_none());
    cx.say_all(secret.map(|secret| format!("Your secret is {}.", spelt(secret))));
    cx.say_all((before.clues.len()..now.clues.len()).map(|index| telling::row(&now.clues, index, now.rules)));
}

pub fn tell_row(race: &CodeRace, typed: &str, cx: &mut Context) -> Done {
    cx.say(telling::row(&race.clues, typed::index(typed, race.clues.len(), "row")?, race.rules));
    Ok(())
}

pub fn tell_secret(race: &CodeRace, cx: &mut Context) {
    cx.say_all(race.uncracked_secret().map(|secret| format!("The code was {}.", spelt(secret))));
}

pub fn review(race: &CodeRace, cx: &mut Context) -> Done {
    review::tell_review(&race.as_solo_game(&cx.limits).ok_or("there is no finished game to review")?, cx)
}
