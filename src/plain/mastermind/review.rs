//! After a game: its review, playing on from one of its rows, and a puzzle's solution.

use super::play::Play;
use super::telling::codes;
use crate::engine::mastermind::lesson::Goal;
use crate::engine::mastermind::session::Phase;
use crate::engine::mastermind::{Mode, Session, tip};
use crate::engine::text::counted;
use crate::plain::game::{self, GamePlace};
use crate::plain::place::{Command, Done};
use crate::plain::voice::spelt;
use crate::plain::{Context, typed};
use crate::profile::lifecycle::TrackedGame;

const TOO_EARLY: &str = "that has to wait until the game is over";

impl Play {
    pub(super) fn review_commands(&self) -> Vec<Command<Self>> {
        let has_solution = self.mode() == Mode::Puzzle || self.goal() == Some(&Goal::Solve);
        let has_guesses = !matches!(self.mode(), Mode::Puzzle | Mode::Lesson);
        let commands = [
            Command::new("review", "once it is over, a verdict on each guess", Self::review).only_if(has_guesses),
            Command::new("retry ROW", "play on from before that guess, as practice", Self::retry)
                .only_if(has_guesses && self.is_over()),
            Command::new("solution", "once it is over, the reasoning step by step", Self::tell_solution)
                .only_if(has_solution),
            Command::new("review", "the same as solution", Self::tell_solution).only_if(has_solution),
        ];
        commands.into_iter().flatten().collect()
    }

    fn review(&mut self, _: &str, cx: &mut Context) -> Done {
        if !matches!(self.phase(), Phase::Over | Phase::Interval) {
            return Err(TOO_EARLY.into());
        }
        tell_review(self.session(), cx)
    }

    fn retry(&mut self, typed: &str, cx: &mut Context) -> Done {
        let round = self.session().played_rounds().pop().ok_or("only the score of this game was kept")?;
        let session = round.before_row(typed::index(typed, round.clues.len(), "row")?);
        let session = session.ok_or("the code never came out, so this game cannot be played again")?;
        game::replace(TrackedGame::practice(session, cx.seeds.game_id()), cx)
    }

    fn tell_solution(&mut self, _: &str, cx: &mut Context) -> Done {
        if !self.is_over() {
            return Err(TOO_EARLY.into());
        }
        let steps = tip::solution(self.rules(), self.session().clues(), &cx.begin_work())?;
        cx.say_all(
            steps.iter().zip(1..).map(|((tip, _), number)| format!("Step {number}. {}", tip.sentences.join(" "))),
        );
        cx.say_all(self.session().secret().map(|code| format!("The code is {}.", spelt(code))));
        Ok(())
    }
}

/// A verdict on each guess of the rounds that are over.
pub fn tell_review(session: &Session, cx: &mut Context) -> Done {
    let rounds = session.played_rounds();
    rounds.first().ok_or("only the score of this game was kept")?;
    for round in rounds {
        let review = round.review(&cx.begin_work())?;
        cx.say_all(round.guesser.map(|name| format!("The guesses of {name}.")));
        for (row, number) in review.rows.iter().zip(1..) {
            let left = match &row.remaining[..] {
                _ if row.clue.wins() => String::new(),
                few @ ([_] | [_, _] | [_, _, _]) => format!("That left {}.", codes(few)),
                _ => format!("That left {}.", counted(row.left, "code", "codes")),
            };
            cx.say(format!("{}. {} {left}", spelt(row.clue.guess), row.sentence(number, session.setup().rules)));
        }
        cx.say(review.summary());
        cx.say_all(
            review.knuth.map(|guesses| format!("Knuth's method takes {}.", counted(guesses, "guess", "guesses"))),
        );
    }
    Ok(())
}
