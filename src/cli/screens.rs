//! The way from a command into the screens, or into plain lines.

use std::path::PathBuf;

use super::{Answer, Options};
use crate::profile::opening::{Launch, Opener, Seeds};
use crate::runtime::{self, KeySource};
use crate::store::RuleFolders;
use crate::store::club::Login;
use crate::ui::theme::Display;
use crate::ui::{self, Environment};

/// Plays, beginning where `choose` says.
pub fn play(options: &Options, choose: impl FnOnce(Opener) -> anyhow::Result<Launch>) -> anyhow::Result<Answer> {
    play_with_rules(options, &[], choose)
}

/// Like [`play`], with more folders of Life's rule tables.
pub fn play_with_rules(
    options: &Options,
    rule_folders: &[PathBuf],
    choose: impl FnOnce(Opener) -> anyhow::Result<Launch>,
) -> anyhow::Result<Answer> {
    let keys =
        if options.has_read_standard_input.get() { KeySource::ControllingTerminal } else { KeySource::StandardInput };
    let is_anonymous = options.club.is_some() && options.player.is_none();
    anyhow::ensure!(!is_anonymous, "to play in a club, give your name too, with --player NAME");
    options.login.borrow().iter().for_each(Login::claim_paths);
    let (store, login) = (options.store(), options.login.take());
    let rule_folders = RuleFolders::new(rule_folders, &store.paths);
    if !options.no_plain && (options.plain || store.peek_config().is_some_and(|config| config.settings.plain)) {
        runtime::lines::play(store, Seeds::new(options.seed, rand::random()), rule_folders, login, keys, choose)?;
        return Ok(Answer::Yes);
    }
    let display = Display { forced_theme: options.theme, forced_ascii: options.ascii, ..runtime::display(keys)? };
    let environment = Environment { display, limits: options.limits(), seed: options.seed, entropy: rand::random() };
    runtime::play(store, environment, rule_folders, login, keys, |cx| Ok(ui::launch(choose(cx.opener())?, cx)?))?;
    Ok(Answer::Yes)
}
