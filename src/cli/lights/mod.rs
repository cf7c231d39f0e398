//! `pegboard lights`.

use super::{Answer, Options};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _options: &Options) -> anyhow::Result<Answer> {
    Ok(Answer::No)
}
