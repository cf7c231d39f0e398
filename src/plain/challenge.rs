//! Challenges: the way into a friend's, and the ways to set one.

use super::menu::{self, Entry};
use super::place::{Done, Place};
use super::{Context, game, lights, mastermind, voice};
use crate::engine::Limits;
use crate::engine::challenge::{Challenge, ChallengeError};
use crate::profile::challenge::{Accepted, Shared};

/// Nobody would listen to a challenge of more characters than this.
const LONGEST_SPELT: usize = 50;

pub fn open(challenge: Challenge, cx: &mut Context) -> Done {
    // Another copy of the program may have played it.
    cx.reload();
    match cx.opener().challenge(challenge) {
        Accepted::Mastermind(game) => game::open(*game, cx),
        Accepted::Life(game) => game::open(*game, cx),
        Accepted::Lights(game) => game::open(*game, cx),
    }
}

/// The new place hears whatever was typed after the command.
pub fn open_menu(rest_of_line: &str, cx: &mut Context) -> Done {
    cx.open(Challenges);
    cx.pass_on(rest_of_line);
    Ok(())
}

/// A voice would make words and numbers of a challenge, so that is spelt out first. The text to copy comes last.
pub fn tell(Shared { text, challenge }: Shared, cx: &mut Context) {
    if let Some(code) = challenge.map(|challenge| challenge.to_string()).filter(|code| code.len() <= LONGEST_SPELT) {
        let groups = Vec::from_iter(code.split('-').map(voice::spelt));
        cx.say_exactly(format!("The challenge, spelt out: {}. To copy:", groups.join(", ")));
    }
    text.lines().for_each(|line| cx.say_exactly(line));
}

/// A pasted message comes a line at a time, and its first lines may have led anywhere. So every place hears
/// challenges, and one that was wrapped is put together again.
#[derive(Default)]
pub struct Lookout {
    /// The last lines, while they hold part of a challenge.
    begun: String,
}

impl Lookout {
    /// `None` unless the line is surely meant as a challenge: it has the command, or is one and nothing else.
    pub fn hear(&mut self, line: &str, limits: &Limits) -> Option<Result<Challenge, ChallengeError>> {
        let begun = std::mem::take(&mut self.begun);
        if line.len() > limits.challenge_bytes {
            return None;
        }
        let joined = format!("{begun}\n{line}");
        let is_announced = Challenge::is_announced_in(line, limits);
        match Challenge::find(&joined, limits) {
            Ok(challenge) if is_announced || !begun.is_empty() || is_all_of(line, &challenge) => Some(Ok(challenge)),
            Ok(_) => None,
            Err(ChallengeError::Mistyped | ChallengeError::Absent) if breaks_off(line) => {
                self.begun = joined;
                Some(Err(ChallengeError::Unfinished))
            }
            Err(error) => {
                if Challenge::find(line, limits).is_err_and(|error| error == ChallengeError::Mistyped) {
                    self.begun = if error == ChallengeError::Mistyped { joined } else { line.into() };
                }
                is_announced.then_some(Err(error))
            }
        }
    }
}

/// Whether it was wrapped at a hyphen, after a group of four capitals and digits.
fn breaks_off(line: &str) -> bool {
    let group = line.strip_suffix('-').and_then(|line| line.rsplit([' ', '-']).next()).unwrap_or_default();
    group.len() == 4 && group.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
}

/// A line with no letter may be a move.
fn is_all_of(line: &str, challenge: &Challenge) -> bool {
    let length = |text: &str| text.chars().filter(|character| character.is_alphanumeric()).count();
    line.contains(char::is_alphabetic) && length(line) == length(&challenge.to_string())
}

struct Challenges;

impl Place for Challenges {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("Challenge. Type or paste one, or choose.{}", menu::names(&self.entries(cx))));
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say("Challenge. To play a friend's, type it or paste the whole message. To send one, choose below, or type share after a game.");
        menu::read_out(&self.entries(cx), cx);
    }

    fn entries(&self, _cx: &Context) -> Vec<Entry> {
        vec![
            Entry::new("Secret", "Set a Mastermind code for a friend to crack.", mastermind::set_for_friend),
            Entry::new("Draw", "Draw a Lights Out board for a friend to solve.", lights::open_editor),
        ]
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Or type a challenge. Capitals, hyphens and spaces do not matter.".into())
    }

    /// A challenge begins with 1, which would choose the first entry.
    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let is_choice = menu::find(self.entries(cx), line).is_some_and(|(_, rest)| rest.is_empty());
        let is_challenge = !is_choice && line.starts_with('1') && line.chars().count() > 7;
        is_challenge.then(|| open(Challenge::read(line, &cx.limits)?, cx))
    }
}
