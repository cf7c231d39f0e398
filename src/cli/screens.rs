//! The way from a command into the screens.

use super::{Answer, Options};
use crate::runtime::{self, KeySource};
use crate::store::Store;
use crate::ui::theme::Display;
use crate::ui::{Context, Environment};

/// Plays, starting with the screens that `launch` opens over the home screen.
pub fn play(options: &Options, launch: impl FnOnce(&mut Context) -> anyhow::Result<()>) -> anyhow::Result<Answer> {
    let keys =
        if options.has_read_standard_input.get() { KeySource::ControllingTerminal } else { KeySource::StandardInput };
    let display = Display { forced_theme: options.theme, forced_ascii: options.ascii, ..runtime::display(keys)? };
    let environment = Environment { display, limits: options.limits(), seed: options.seed, entropy: rand::random() };
    runtime::play(Store::from_environment(options.limits()), environment, keys, launch)?;
    Ok(Answer::Yes)
}
