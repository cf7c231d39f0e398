//! Two players, who each set a code for the other.

use std::cmp::Ordering;
use std::fmt;

use super::{Code, Game, GuessError, Rules, Status};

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

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", self.number())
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
