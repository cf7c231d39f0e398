//! A saved game is its set-up and its moves. Loading plays them again, so that no impossible game can load.

use std::error::Error;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Mode, Play, Session, Settings, Setup};
use crate::engine::mastermind::{Game, Rules};
use crate::profile::statistics::{Daily, GameId};

#[derive(Serialize, Deserialize)]
pub struct File {
    id: GameId,
    helped: bool,
    crossed: Vec<u8>,
    /// Every secret and guess in the order of play, or every clue where the player gave the replies.
    /// A daily game leaves its secret out.
    moves: Vec<String>,
    /// Whether the rules are those of Bulls & Cows, whatever `setup` says.
    bulls: bool,
    setup: Settings,
    daily: Option<Daily>,
}

impl From<Session> for File {
    fn from(session: Session) -> Self {
        let Setup { mode, rules, strategy, replies, daily } = session.setup;
        let codes = |game: &Game| {
            let secret = daily.is_none().then(|| game.secret());
            secret.into_iter().chain(game.clues().iter().map(|clue| clue.guess)).collect::<Vec<_>>()
        };
        let moves = match &session.play {
            Play::Inquiry(inquiry) => inquiry.clues().iter().map(ToString::to_string).collect(),
            _ => session.rounds().iter().flat_map(codes).map(|code| code.to_string()).collect(),
        };
        Self {
            id: session.id,
            helped: session.helped,
            crossed: session.crossed.iter().map(|peg| peg.digit()).collect(),
            moves,
            bulls: rules.is_bulls(),
            setup: Settings { mode, strategy, replies, ..Settings::default().with_rules(rules) },
            daily,
        }
    }
}

impl TryFrom<File> for Session {
    type Error = Box<dyn Error>;

    fn try_from(file: File) -> Result<Self, Self::Error> {
        if file.daily.is_some() != (file.setup.mode == Mode::Daily) {
            return Err("a daily game needs its date, and no other game has one".into());
        }
        let setup = Setup::new(
            &file.setup,
            file.bulls.then_some(Rules::BULLS_AND_COWS),
            Date::ZERO,
            &crate::engine::Limits::LOCAL,
        )?;
        let mut session = Self::deal(Setup { daily: file.daily, ..setup }, file.id, 0);
        if matches!(setup.mode, Mode::Classic | Mode::Bulls) {
            session.play = Play::Unset;
        }
        for (text, number) in file.moves.iter().zip(1..) {
            replay(&mut session, text).map_err(|error| format!("move {number}: {error}"))?;
        }
        if session.play == Play::Unset {
            return Err("it has no secret".into());
        }
        let crossed = file.crossed.iter().filter_map(|&digit| setup.rules.peg(digit)).collect();
        Ok(Self { helped: file.helped, crossed, ..session })
    }
}

fn replay(session: &mut Session, text: &str) -> Result<(), Box<dyn Error>> {
    let rules = session.setup.rules;
    match &mut session.play {
        Play::Inquiry(inquiry) => {
            let clue = rules.clue(text)?;
            Ok(inquiry.reply(clue.guess, clue.feedback)?)
        }
        _ => Ok(session.enter(rules.code(text)?)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::mastermind::Status;

    fn load(mode: &str, replies: &str, moves: &str, rest: &str) -> Result<Session, String> {
        let text = format!(
            "id = 1\nhelped = true\ncrossed = [2]\nmoves = [{moves}]\nbulls = false\n[setup]\nmode = '{mode}'\npegs = 4\n\
             colors = 6\nrepeats = true\nblanks = false\nstrategy = 'knuth'\nreplies = '{replies}'\n{rest}"
        );
        toml::from_str(&text).map_err(|error| error.message().to_owned())
    }

    #[test]
    fn every_mode_is_replayed_and_written_back_alike() {
        for (session, rows) in [
            (load("classic", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("daily", "automatic", "'3355'", "[daily]\ndate = '2026-03-01'\nlate = false"), "3355=2,0"),
            (load("computer", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("computer", "typed", "'1122=0,0', '1111=1,0'", ""), "1122=0,0 1111=1,0"),
            (load("two-player", "automatic", "'1234', '1234', '6655', '5555'", ""), "5555=2,0"),
        ] {
            let session = session.unwrap();
            assert_eq!(session.clues().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), rows);
            assert_eq!((session.status(), session.helped, session.crossed.len()), (Status::Playing, true, 1));
            assert_eq!(toml::from_str::<Session>(&toml::to_string(&session).unwrap()).unwrap(), session);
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
