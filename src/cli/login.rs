//! Who is playing in which club: by an SSH key under `pegboard host`, or by `--club` and `--player`.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, ensure};

use super::{Answer, Options, screens};
use crate::engine::club::Name;
use crate::engine::club::matches::Terms;
use crate::profile::club::MatchChoice;
use crate::profile::opening::{Launch, Opener};
use crate::runtime;
use crate::store::Paths;
use crate::store::club::{Credential, Login};

const HOW_TO_HOST: &str = "host is sshd's ForceCommand, and needs ExposeAuthInfo yes and a login by public key";

/// That of `--club` and `--player`, if both are given.
pub fn of_player(options: &Options) -> anyhow::Result<Option<Login>> {
    let name = options.player.as_deref().map(str::parse::<Name>).transpose().context("--player")?;
    let Some(folder) = &options.club else {
        ensure!(name.is_none(), "--player is a name in a club, so it needs --club DIR");
        return Ok(None);
    };
    runtime::survive_file_size_limits();
    Ok(name.map(|name| Login::of_player(folder, &name, Paths::from_environment())).transpose()?)
}

pub fn host(folder: &Path, mut options: Options) -> anyhow::Result<Answer> {
    ensure!(options.club.is_none(), "host has its own club, and a player for each key: leave out --club and --player");
    let credential = key().with_context(|| format!("there is no key to tell who is playing. {HOW_TO_HOST}"))?;
    runtime::survive_file_size_limits();
    options.restricted = true;
    // A hosted player can pass no flag, but can name a terminal.
    options.plain |= env::var_os("TERM").is_some_and(|term| term == "dumb");
    options.login.replace(Some(Login::new(folder, credential)));
    screens::play(&options, |_| Ok(Launch::Home))
}

fn key() -> anyhow::Result<Credential> {
    let path = env::var_os("SSH_USER_AUTH").filter(|path| !path.is_empty()).context("SSH_USER_AUTH is not set")?;
    let listing = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Credential::of_key(&listing).with_context(|| format!("{} lists no public key", path.display()))
}

/// For `--against`. `names_rules` is whether the command line has a say in the `terms`.
pub fn play_match(
    rival: &str,
    names_rules: bool,
    options: &Options,
    terms: impl FnOnce(Opener) -> anyhow::Result<Terms>,
) -> anyhow::Result<Answer> {
    let rival: Name = rival.parse().context("--against")?;
    let checked = options.login.borrow_mut().as_mut().map(|login| login.check_rival(&rival));
    checked.context("--against plays a member of a club, so it needs --club DIR and --player NAME")??;
    screens::play(options, |opener| Ok(Launch::Match(MatchChoice { rival, terms: terms(opener)?, names_rules }.into())))
}
