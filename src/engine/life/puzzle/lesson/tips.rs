//! The tips of the exercises that are judged by running them.

use super::{Aim, Exercise};
use crate::engine::life::Rule;
use crate::engine::life::puzzle::{Grid, Place, Tip};
use crate::engine::tip::Rung;

impl Exercise {
    pub fn tip(&self, chosen: &Grid) -> Tip {
        let mut tip = Tip::default();
        // Moves to take back come first.
        tip.answer = self.moves_left(chosen).live().min_by_key(|&place| !chosen.has(place));
        tip.sentences = match tip.answer {
            None => ["What you have will do.", "Nothing more needs to change.", "Run it."].map(str::to_owned),
            Some(place) if self.aim == Aim::Predict => {
                let letter = tip.name(place, Rung::Where);
                [
                    format!("Count the live neighbours of {letter}."),
                    self.given().neighbourhood(place).sentence(Rule::LIFE),
                    self.advice(chosen, place, letter),
                ]
            }
            Some(place) => {
                let [look, reason] = self.tips.clone();
                [look, reason, self.advice(chosen, place, tip.name(place, Rung::What))]
            }
        };
        tip
    }

    /// The places to toggle for the lesson's own answer. There are none if the try is an answer already.
    pub fn moves_left(&self, chosen: &Grid) -> Grid {
        if self.is_met_by(chosen) {
            chosen.with_only([])
        } else if self.is_single() {
            self.answer()
        } else {
            self.answer().toggled(chosen)
        }
    }

    fn advice(&self, chosen: &Grid, place: Place, letter: char) -> String {
        match (chosen.has(place), self.given().has(place)) {
            _ if self.has_piece() => format!("Put it at {letter}."),
            (true, _) if self.aim == Aim::Predict => format!("So {letter} does not change: take its mark away."),
            (false, _) if self.aim == Aim::Predict => format!("So mark {letter}."),
            // Another answer may well want that move, so the tip does not call it wrong.
            (true, _) => format!("One answer leaves {letter} as it was: take that move back."),
            (false, true) => format!("Remove the cell at {letter}."),
            (false, false) => format!("Add a cell at {letter}."),
        }
    }
}
