//! Two players, who each set a code for the other.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::{Code, Game, GuessError, Rules, Status};
use crate::engine::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    One,
    Two,
}

impl Player {
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// What the two players are called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[String; 2]", into = "[String; 2]")]
pub struct Names([String; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has room for {LONGEST_NAME} letters")]
    TooLong,
    #[error("the other player has that name")]
    Taken,
}

/// In columns of the terminal.
const LONGEST_NAME: usize = 11;

impl Names {
    pub fn of(&self, player: Player) -> &str {
        &self.0[player as usize]
    }

    /// `typed` as a name for that player. Nothing at all is "Player 1" or "Player 2".
    pub fn tidy(typed: &str, player: Player) -> Result<String, NameError> {
        match text::printable(typed.trim()) {
            name if name.is_empty() => Ok(format!("Player {}", player.number())),
            name if name.width() > LONGEST_NAME || name.chars().count() > 4 * LONGEST_NAME => Err(NameError::TooLong),
            name => Ok(name),
        }
    }
}

impl Default for Names {
    fn default() -> Self {
        Self(["Player 1".into(), "Player 2".into()])
    }
}

impl TryFrom<[String; 2]> for Names {
    type Error = NameError;

    fn try_from([one, two]: [String; 2]) -> Result<Self, NameError> {
        let names = [Self::tidy(&one, Player::One)?, Self::tidy(&two, Player::Two)?];
        if names[0].to_lowercase() == names[1].to_lowercase() { Err(NameError::Taken) } else { Ok(Self(names)) }
    }
}

impl From<Names> for [String; 2] {
    fn from(names: Names) -> Self {
        names.0
    }
}

/// Whose turn it is, and to do what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Setting(Player),
    Breaking(Player),
    /// No winner is a draw.
    Over {
        winner: Option<Player>,
    },
}

/// Player 1 sets the first code and breaks the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    rules: Rules,
    rounds: Vec<Game>,
}

impl Duel {
    pub fn new(rules: Rules) -> Self {
        Self { rules, rounds: Vec::new() }
    }

    /// The rounds whose secret is locked.
    pub fn rounds(&self) -> &[Game] {
        &self.rounds
    }

    /// The round in which `player` guesses, once its secret is locked.
    pub fn round_of(&self, player: Player) -> Option<&Game> {
        self.rounds.get(player.other() as usize)
    }

    pub fn stage(&self) -> Stage {
        let playing = |round: &Game| round.status() == Status::Playing;
        match &self.rounds[..] {
            [] => Stage::Setting(Player::One),
            [first] if playing(first) => Stage::Breaking(Player::Two),
            [_] => Stage::Setting(Player::Two),
            [.., second] if playing(second) => Stage::Breaking(Player::One),
            [first, .., second] => Stage::Over {
                winner: match handicap(second).cmp(&handicap(first)) {
                    Ordering::Less => Some(Player::One),
                    Ordering::Equal => None,
                    Ordering::Greater => Some(Player::Two),
                },
            },
        }
    }

    /// Locks `code` as the secret or plays it as a guess, whichever the stage calls for.
    pub fn play(&mut self, code: Code) -> Result<(), GuessError> {
        match (self.stage(), self.rounds.last_mut()) {
            (Stage::Setting(_), _) | (_, None) => self.rounds.push(Game::new(self.rules, code)?),
            (_, Some(round)) => _ = round.guess(code)?,
        }
        Ok(())
    }
}

/// The lower wins. Failing is worse than any success.
fn handicap(round: &Game) -> (bool, usize) {
    (round.status() == Status::Lost, round.clues().len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each player needs this many guesses; 11 fails.
    fn duel(one: usize, two: usize) -> Duel {
        let [secret, wrong] = ["1234", "1111"].map(|text| Rules::CLASSIC.code(text).unwrap());
        let mut duel = Duel::new(Rules::CLASSIC);
        for (setter, guesses) in [(Player::One, two), (Player::Two, one)] {
            assert_eq!(duel.stage(), Stage::Setting(setter));
            duel.play(secret).unwrap();
            for turn in 1..=guesses.min(10) {
                assert_eq!(duel.stage(), Stage::Breaking(setter.other()));
                duel.play(if turn == guesses { secret } else { wrong }).unwrap();
            }
        }
        assert_eq!(duel.clone().play(secret), Err(GuessError::Over));
        duel
    }

    #[test]
    fn fewer_guesses_win_and_failing_is_worst() {
        let (one, two) = (Some(Player::One), Some(Player::Two));
        for (first, second, winner) in [(1, 2, one), (5, 4, two), (3, 3, None), (10, 11, one), (11, 11, None)] {
            assert_eq!(duel(first, second).stage(), Stage::Over { winner }, "{first} against {second}");
        }
        assert_eq!(duel(5, 4).round_of(Player::One).unwrap().clues().len(), 5);
    }
}
