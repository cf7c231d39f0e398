//! The running score of the two who duel at this keyboard.

use serde::{Deserialize, Serialize};

use crate::engine::mastermind::duel::{Names, Player};
use crate::profile::statistics::GameId;
use crate::profile::{Slot, Stored};

pub const DUEL_SCORE: Slot<DuelScore> = Slot::new("saves/mastermind-duel-score.toml");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DuelScore {
    pub names: Names,
    wins: [u32; 2],
    /// So that a duel that is finished in two copies of the program counts once.
    last_duel: Option<GameId>,
}

impl Stored for DuelScore {}

impl DuelScore {
    pub fn wins(&self, player: Player) -> u32 {
        self.wins[player as usize]
    }

    /// The same two keep their wins, whoever goes first. Other players start from nothing.
    pub fn name(&mut self, names: &Names) {
        const PLAYERS: [Player; 2] = [Player::One, Player::Two];
        let wins_of = |name: &str| PLAYERS.into_iter().find(|&it| self.names.of(it) == name).map(|it| self.wins(it));
        self.wins = match PLAYERS.map(|player| wins_of(names.of(player))) {
            [Some(one), Some(two)] => [one, two],
            _ => [0, 0],
        };
        self.names = names.clone();
    }

    pub(super) fn add_win(&mut self, duel: GameId, names: &Names, winner: Player) {
        self.name(names);
        if self.last_duel.replace(duel) != Some(duel) {
            self.wins[winner as usize] = self.wins(winner).saturating_add(1);
        }
    }
}
