//! A result to show to others. It has the replies and none of the guesses, so it gives nothing away.

use super::{Helped, Rounds, Session, outcome};
use crate::engine::mastermind::duel::{Player, Stage};
use crate::engine::mastermind::{Clue, Feedback, Mode, Rules, Setup};
use crate::engine::playable::{Characters, Outcome, Playable};

pub(super) fn text(session: &Session, is_practice: bool, characters: Characters) -> String {
    let Setup { mode, rules, daily, .. } = session.setup;
    let game = daily.map_or_else(|| session.setup.rules_name(), |daily| daily.date.to_string());
    let kind = if matches!(mode, Mode::Puzzle | Mode::Devious) { format!("{} ", mode.name()) } else { String::new() };
    let helped = |who| if session.helped.contains(&who) { ", helped" } else { "" };
    let grid = |clues: &[Clue]| String::from_iter(clues.iter().map(|clue| row(clue.feedback, rules, characters)));
    let Rounds::Duel(duel) = &session.rounds else {
        let (score, practice) = (score(session.outcome(), rules), if is_practice { ", practice" } else { "" });
        let grid = if mode == Mode::Puzzle { String::new() } else { grid(session.clues()) };
        return format!("pegboard Mastermind {kind}{game} {score}{}{practice}{grid}", helped(Helped::Someone));
    };
    let verdict = match duel.stage() {
        Stage::Over { winner: Some(winner) } => format!("{} wins", session.names.of(winner)),
        _ => "a draw".into(),
    };
    let mut text = format!("pegboard Mastermind duel {game}: {verdict}{}", helped(Helped::Someone));
    for player in [Player::One, Player::Two] {
        if let Some(round) = duel.round_of(player) {
            let score = score(outcome(round.status(), round.clues().len()), rules);
            text += &format!(
                "\n{} {score}{}{}",
                session.names.of(player),
                helped(Helped::Player(player)),
                grid(round.clues())
            );
        }
    }
    text
}

fn score(outcome: Option<Outcome>, rules: Rules) -> String {
    let guesses = outcome.and_then(Outcome::won_in).map_or("X".into(), |guesses| guesses.to_string());
    format!("{guesses}/{}", rules.guesses_allowed())
}

/// A reply on a new line.
fn row(Feedback { black, white }: Feedback, rules: Rules, characters: Characters) -> String {
    let marks = if characters == Characters::Unicode { ["●", "○", "·"] } else { ["B", "W", "."] };
    let empty = rules.pegs() - usize::from(black + white);
    format!("\n{}{}{}", marks[0].repeat(black.into()), marks[1].repeat(white.into()), marks[2].repeat(empty))
}
