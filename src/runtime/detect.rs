//! What the terminal can show, told from the environment alone so that the first frame never waits.

use std::io::{self, IsTerminal};

use anyhow::ensure;

use super::KeySource;
use crate::ui::theme::{Display, Glyphs, Palette};

const WITHOUT_A_TERMINAL: &str = "The commands that print work anywhere: see pegboard --help.";

/// Fails if there is no terminal that games can be played on.
pub fn display(keys: KeySource) -> anyhow::Result<Display> {
    ensure!(
        io::stdout().is_terminal() && (keys == KeySource::ControllingTerminal || io::stdin().is_terminal()),
        "playing needs a terminal, and input or output is not one (over SSH, use ssh -t).\n{WITHOUT_A_TERMINAL}"
    );
    described_by(environment_variable)
}

/// Whether what a command prints may go beyond ASCII.
pub fn prints_unicode() -> bool {
    described_by(environment_variable).is_ok_and(|display| display.glyphs == Glyphs::Unicode)
}

fn environment_variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn described_by(variable: impl Fn(&str) -> Option<String>) -> anyhow::Result<Display> {
    let term = variable("TERM").unwrap_or_default();
    ensure!(
        term != "dumb",
        "this terminal cannot move its cursor (TERM=dumb), which playing needs.\n{WITHOUT_A_TERMINAL}"
    );
    let is_console = term == "linux" || term.starts_with("linux-");
    let is_vintage =
        term.strip_prefix("vt").is_some_and(|model| model.starts_with(|first: char| first.is_ascii_digit()));
    // rxvt and Konsole set this to the indices of the foreground and the background.
    let is_light = variable("COLORFGBG").is_some_and(|colors| colors.ends_with(";7") || colors.ends_with(";15"));
    let palette = match term.as_str() {
        name if is_vintage || name.ends_with("-m") || name.ends_with("-mono") => Palette::Mono,
        name if is_console || name == "ansi" || name == "xterm-color" || name.ends_with("-16color") => Palette::Basic,
        _ if is_light => Palette::Light,
        _ => Palette::Dark,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable);
    let is_utf8 = locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    let glyphs = match is_utf8 && !is_vintage {
        false => Glyphs::Ascii,
        true if is_console => Glyphs::Console,
        true => Glyphs::Unicode,
    };
    Ok(Display { palette, colorless: variable("NO_COLOR").is_some(), glyphs, forced_theme: None, forced_ascii: false })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detected(variables: &str) -> anyhow::Result<Display> {
        described_by(|name| {
            variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from))
        })
    }

    #[test]
    fn terminals_are_told_apart() {
        for (variables, palette, glyphs) in [
            ("TERM=xterm LANG=en_GB.utf8", Palette::Dark, Glyphs::Unicode),
            ("TERM=vte-256color LANG=C.UTF-8 COLORFGBG=0;15", Palette::Light, Glyphs::Unicode),
            ("TERM=xterm LC_ALL=C LANG=C.UTF-8", Palette::Dark, Glyphs::Ascii),
            ("TERM=linux LANG=C.UTF-8", Palette::Basic, Glyphs::Console),
            ("TERM=vt100 LANG=C.UTF-8", Palette::Mono, Glyphs::Ascii),
        ] {
            let display = detected(variables).unwrap();
            assert_eq!((display.palette, display.glyphs), (palette, glyphs), "{variables}");
        }
    }

    #[test]
    fn a_dumb_terminal_is_refused_by_name() {
        assert!(detected("TERM=dumb").unwrap_err().to_string().contains("TERM=dumb"));
    }
}
