//! `pegboard play`: the game that a challenge names.

use std::io::Read;

use anyhow::Context;

use super::{Answer, Options, screens};
use crate::engine::challenge::Challenge;
use crate::engine::text;
use crate::profile::opening::Launch;

/// Play a friend's challenge
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pegboard play 1KBZ-CF8K-JFKS\n  pegboard play - < message.txt")]
pub struct Arguments {
    /// A challenge, a whole message that holds one, or - to read it from standard input
    #[arg(required = true)]
    challenge: Vec<String>,
}

pub fn run(Arguments { challenge }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    let (mut message, limits) = (challenge.join(" "), options.limits());
    if message == "-" {
        let mut bytes = Vec::new();
        // UTF-32 takes four bytes for a character. One more than the limit is enough to be refused.
        let most = 4 * (limits.challenge_bytes as u64 + 2);
        options.take_standard_input().take(most).read_to_end(&mut bytes).context("standard input")?;
        message = text::decode(&bytes).into_owned();
    }
    let challenge = Challenge::read(&message, &limits)?;
    screens::play(options, |_| Ok(Launch::Challenge(challenge)))
}
