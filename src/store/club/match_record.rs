//! A match as the database holds it: its deal and its moves, in JSON.

use std::error::Error;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::error::{ClubError, Trouble};
use crate::engine::club::matches::{Contest, Deal, Match, Side, Stage, Verdict};
use crate::engine::mastermind::Rules;
use crate::profile::lights::Drawing;

/// Each array has the inviter's part, and then the invitee's.
#[derive(Serialize, Deserialize)]
struct Record {
    deal: DealRecord,
    moves: [String; 2],
    stage: Stage,
    moved_on: Date,
    has_seen_end: [bool; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DealRecord {
    Mastermind { pegs: usize, colors: usize, repeats: bool, blanks: bool, hard: bool },
    Bulls { hard: bool },
    Lights { start: Drawing, par: usize },
}

pub fn written(game: &Match) -> String {
    let deal = match game.contest.deal() {
        Deal::Mastermind(rules) if rules.is_bulls() => DealRecord::Bulls { hard: rules.is_hard() },
        Deal::Mastermind(rules) => DealRecord::Mastermind {
            pegs: rules.pegs(),
            colors: rules.colours(),
            repeats: rules.repeats(),
            blanks: rules.blanks(),
            hard: rules.is_hard(),
        },
        Deal::Lights { start, par } => DealRecord::Lights { start: Drawing(start), par },
    };
    let (&Match { stage, moved_on, has_seen_end, .. }, moves) = (game, Side::BOTH.map(|side| game.contest.moves(side)));
    serde_json::json!(Record { deal, moves, stage, moved_on, has_seen_end }).to_string()
}

pub fn read(id: i64, text: &str) -> Result<Match, ClubError> {
    // The cause could quote a secret.
    replay(text).map_err(|_| Trouble::Damaged(format!("match {id} cannot be read")).into())
}

fn replay(text: &str) -> Result<Match, Box<dyn Error>> {
    let Record { deal, moves: [inviters, invitees], stage, moved_on, has_seen_end } = serde_json::from_str(text)?;
    let deal = match deal {
        DealRecord::Mastermind { pegs, colors, repeats, blanks, hard } => {
            Deal::Mastermind(Rules::chosen(pegs, colors, repeats, blanks)?.with_hard(hard))
        }
        DealRecord::Bulls { hard } => Deal::Mastermind(Rules::BULLS_AND_COWS.with_hard(hard)),
        DealRecord::Lights { start: Drawing(start), par } => Deal::Lights { start, par },
    };
    Ok(Match { contest: Contest::replay(deal, [&inviters, &invitees])?, stage, moved_on, has_seen_end })
}

/// For the column of that name.
pub fn status(game: &Match) -> &'static str {
    match (game.verdict(), game.stage) {
        (Some(Verdict::Winner(Side::Inviter)), _) => "inviter won",
        (Some(Verdict::Winner(Side::Invitee)), _) => "invitee won",
        (Some(Verdict::Draw), _) => "drawn",
        (None, Stage::Invited) => "invited",
        (None, Stage::Withdrawn) => "withdrawn",
        (None, Stage::Declined) => "declined",
        (None, Stage::Lapsed) => "lapsed",
        (None, Stage::Accepted | Stage::Resigned(_)) => "playing",
    }
}
