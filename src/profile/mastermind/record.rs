//! The file of a saved game: its set-up, its moves and its notes.

use std::error::Error;

use serde::{Deserialize, Serialize};

use super::settings::strategy_name;
use crate::engine::Limits;
use crate::engine::mastermind::duel::Player;
use crate::engine::mastermind::{Mode, Replies, Rules, Session, Setup, Strategy};
use crate::engine::playable::{Daily, Playable};
use crate::profile::lifecycle::Save;
use crate::profile::statistics::GameId;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Record {
    id: GameId,
    helped: bool,
    /// In a duel, who had that help: 1 or 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    helped_players: Vec<u8>,
    crossed: Vec<u8>,
    moves: Vec<String>,
    /// Whether the rules are those of Bulls & Cows, whatever `setup` says.
    bulls: bool,
    setup: SetupRecord,
    daily: Option<Daily>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SetupRecord {
    mode: Mode,
    pegs: usize,
    colors: usize,
    repeats: bool,
    blanks: bool,
    #[serde(with = "strategy_name")]
    strategy: Strategy,
    replies: Replies,
}

impl Record {
    pub fn of(session: &Session, id: GameId) -> Self {
        let Setup { mode, rules, strategy, replies, daily } = session.setup();
        let shape = if rules.is_bulls() { Rules::CLASSIC } else { rules };
        let (pegs, colors, repeats, blanks) = (shape.pegs(), shape.colours(), shape.repeats(), shape.blanks());
        Self {
            id,
            helped: session.is_helped(),
            helped_players: session.helped_players().map(Player::number).collect(),
            crossed: session.crossed().iter().map(|peg| peg.digit()).collect(),
            moves: session.moves(),
            bulls: rules.is_bulls(),
            setup: SetupRecord { mode, pegs, colors, repeats, blanks, strategy, replies },
            daily,
        }
    }

    pub fn replay(self) -> Result<Save<Session>, Box<dyn Error>> {
        let SetupRecord { mode, pegs, colors, repeats, blanks, strategy, replies } = self.setup;
        if self.daily.is_some() != (mode == Mode::Daily) {
            return Err("a daily game needs its date, and no other game has one".into());
        }
        let rules = if self.bulls { Rules::BULLS_AND_COWS } else { Rules::chosen(pegs, colors, repeats, blanks)? };
        let setup = Setup { mode, rules, strategy, replies, daily: self.daily }.checked(&Limits::LOCAL)?;
        let crossed = self.crossed.iter().filter_map(|&digit| setup.rules.peg(digit)).collect();
        let players = [Player::One, Player::Two].into_iter().filter(|it| self.helped_players.contains(&it.number()));
        let session = Session::replay(setup, &self.moves)?.with_help(self.helped, &Vec::from_iter(players));
        Ok(Save { id: self.id, session: session.with_crossed(crossed) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(mode: &str, replies: &str, moves: &str, rest: &str) -> Result<Save<Session>, String> {
        let text = format!(
            "id = 1\nhelped = true\ncrossed = [2]\nmoves = [{moves}]\nbulls = false\n[setup]\nmode = '{mode}'\npegs = 4\n\
             colors = 6\nrepeats = true\nblanks = false\nstrategy = 'knuth'\nreplies = '{replies}'\n{rest}"
        );
        toml::from_str(&text).map_err(|error| error.message().to_owned())
    }

    #[test]
    fn every_mode_is_replayed_and_written_back_alike() {
        for (save, rows) in [
            (load("classic", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("daily", "automatic", "'3355'", "[daily]\ndate = '2026-03-01'\nlate = false"), "3355=2,0"),
            (load("computer", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("computer", "typed", "'1122=0,0', '1111=1,0'", ""), "1122=0,0 1111=1,0"),
            (load("two-player", "automatic", "'1234', '1234', '6655', '5555'", ""), "5555=2,0"),
        ] {
            let (save, session) = (save.clone().unwrap(), save.unwrap().session);
            assert_eq!(session.clues().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), rows);
            assert_eq!((session.outcome(), session.is_helped(), session.crossed().len()), (None, true, 1));
            assert_eq!(toml::from_str::<Save<Session>>(&toml::to_string(&save).unwrap()).unwrap(), save);
        }
    }

    #[test]
    fn an_impossible_game_does_not_load() {
        for (mode, moves, reason) in [
            ("classic", "", "it has no secret"),
            ("classic", "'3632', '1127'", "move 2: '7' in slot 4 is not in play: use 1 to 6"),
            ("classic", "'3632', '3632', '1122'", "move 3: the game is over"),
            ("bulls", "'1122'", "move 1: 1 is in slots 1 and 2, but these rules allow no repeats"),
            ("daily", "'1122'", "a daily game needs its date, and no other game has one"),
        ] {
            assert_eq!(load(mode, "automatic", moves, "").unwrap_err(), reason);
        }
    }
}
