//! A result to show to others. It has the replies and none of the guesses, so it gives nothing away.

use super::pegs;
use crate::engine::mastermind::Status;
use crate::profile::mastermind::Session;

pub const ROUND_MARKS: [char; 3] = ['●', '○', '·'];
pub const ASCII_MARKS: [char; 3] = ['B', 'W', '.'];

/// `marks` are those of a black peg, a white one and none.
pub fn grid(session: &Session, is_replay: bool, marks: [char; 3]) -> String {
    let (setup, clues) = (session.setup, session.clues());
    let game = setup.daily.map_or_else(|| setup.rules_name(), |daily| daily.date.to_string());
    let score = if session.status() == Status::Won { clues.len().to_string() } else { "X".into() };
    let notes = [(session.helped, ", helped"), (is_replay, ", replayed")];
    let notes: String = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
    let heading = format!("pegboard Mastermind {game} {score}/{}{notes}", setup.rules.guesses_allowed());
    let rows =
        clues.iter().map(|clue| pegs::kinds(clue.feedback, setup.rules.pegs()).map(|kind| marks[kind]).collect());
    [heading].into_iter().chain(rows).collect::<Vec<String>>().join("\n")
}
