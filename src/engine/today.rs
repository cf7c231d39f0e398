//! Where a player stands with one day's three puzzles, in words and as a result to share.

use std::time::Duration;

use jiff::civil::Date;

use super::life::puzzle::still::Recipe;
use super::playable::Characters;
use super::text::{counted, grouped};
use super::{GameName, lights, mastermind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Playing,
    Won { moves: usize, is_helped: bool },
    Lost,
}

/// One game's puzzle of one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub game: GameName,
    pub date: Date,
    pub status: Status,
    /// Days won in a row, as of today.
    pub streak: u32,
}

impl Status {
    /// As `pegboard today --json` has it, for ever.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Playing => "playing",
            Self::Won { .. } => "won",
            Self::Lost => "lost",
        }
    }

    pub fn is_finished(self) -> bool {
        matches!(self, Self::Won { .. } | Self::Lost)
    }
}

impl Standing {
    /// Known without dealing the puzzle. Mastermind has none.
    pub fn par(self) -> Option<usize> {
        match self.game {
            GameName::Mastermind => None,
            GameName::Life => Some(Recipe::of_day(self.date).par),
            GameName::Lights => Some(lights::ladder::daily_par(self.date)),
        }
    }

    pub fn has_star(self) -> bool {
        matches!(self.status, Status::Won { moves, is_helped: false } if Some(moves) == self.par())
    }

    /// What the day's puzzle asks.
    pub fn challenge(self) -> String {
        let par = self.par().unwrap_or_default();
        match self.game {
            GameName::Mastermind => format!("Crack the code in {} guesses.", allowed_guesses()),
            GameName::Life => format!("Keep it still with {}.", counted(par, "cell", "cells")),
            GameName::Lights => format!("All lights out in {}.", counted(par, "press", "presses")),
        }
    }

    /// In a few words: "Solved in 9, par 7".
    pub fn state(self) -> String {
        match self.status {
            Status::Open => "Not played".into(),
            Status::Playing => "In progress".into(),
            Status::Lost => "Not solved".into(),
            Status::Won { moves, is_helped } => {
                let verb = if self.game == GameName::Mastermind { "Cracked" } else { "Solved" };
                let par = self.par().map(|par| format!(", par {par}")).unwrap_or_default();
                format!("{verb} in {}{par}{}", grouped(moves), if is_helped { ", helped" } else { "" })
            }
        }
    }

    /// A streak belongs to today, so a past day's result leaves it out.
    fn shared_line(self, today: Date, characters: Characters) -> String {
        let score = match (self.status, self.par()) {
            (Status::Won { moves, .. }, Some(par)) => format!("{}, par {par}", grouped(moves)),
            (Status::Won { moves, .. }, None) => format!("{moves}/{}", allowed_guesses()),
            _ => self.state().to_lowercase(),
        };
        let helped = if matches!(self.status, Status::Won { is_helped: true, .. }) { ", helped" } else { "" };
        let (picture, star, streak) = match (characters, self.game) {
            (Characters::Ascii, _) => ("", " *", ", streak "),
            (Characters::Unicode, GameName::Mastermind) => ("🎯 ", " ⭐", " 🔥"),
            (Characters::Unicode, GameName::Life) => ("🌱 ", " ⭐", " 🔥"),
            (Characters::Unicode, GameName::Lights) => ("💡 ", " ⭐", " 🔥"),
        };
        let mut line = format!("{picture}{} {score}{helped}", self.game.title());
        if self.has_star() {
            line += star;
        }
        if self.streak > 1 && self.date == today {
            line += &format!("{streak}{}", grouped(self.streak));
        }
        line
    }
}

fn allowed_guesses() -> usize {
    mastermind::Rules::CLASSIC.guesses_allowed()
}

/// One result for a day's puzzles. It has scores and no moves, so it gives nothing away.
pub fn share(standings: &[Standing; 3], today: Date, characters: Characters) -> String {
    let lines = standings.map(|standing| standing.shared_line(today, characters));
    format!("pegboard {}\n{}", standings[0].date, lines.join("\n"))
}

/// "9 h 5 min". It is rounded up, so that it never says that no time is left.
pub fn time_left(left: Duration) -> String {
    match left.as_secs().div_ceil(60).max(1) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn one_result_tells_of_all_three_games() {
        let monday = date(2026, 3, 2);
        let standing = |game, status, streak| Standing { game, date: monday, status, streak };
        let standings = [
            standing(GameName::Mastermind, Status::Won { moves: 5, is_helped: true }, 1),
            standing(GameName::Life, Status::Playing, 0),
            standing(GameName::Lights, Status::Won { moves: 6, is_helped: false }, 12),
        ];
        assert_eq!(
            share(&standings, monday, Characters::Unicode),
            "pegboard 2026-03-02\n🎯 Mastermind 5/10, helped\n🌱 Life in progress\n💡 Lights Out 6, par 6 ⭐ 🔥12"
        );
        assert!(share(&standings, monday, Characters::Ascii).ends_with("\nLights Out 6, par 6 *, streak 12"));
        assert!(share(&standings, date(2026, 3, 3), Characters::Ascii).ends_with("\nLights Out 6, par 6 *"));
    }

    #[test]
    fn the_time_left_is_rounded_up() {
        let times = [0, 61, 3541, 3601, 86_400].map(|seconds| time_left(Duration::from_secs(seconds)));
        assert_eq!(times, ["1 min", "2 min", "1 h", "1 h 1 min", "24 h"]);
    }
}
