//! What the terminal can show, told from the environment alone so that the first frame never waits.

use std::io::{self, IsTerminal};

use anyhow::ensure;

use super::KeySource;
use crate::ui::keys::layouts::ArabicScript;
use crate::ui::theme::{Display, Glyphs, Palette};

const WITHOUT_A_TERMINAL: &str = "With --plain, every game is played by typed lines, on any terminal or through pipes.\nThe commands that print work anywhere too: see pegboard --help.";

/// Those that terminfo gives eight colours, but for `xterm`, which the terminals that call themselves so have outgrown.
const EIGHT_COLOURS: [&str; 10] =
    ["screen", "rxvt", "tmux", "putty", "ansi", "cygwin", "Eterm", "xterm-color", "rxvt-color", "rxvt-xpm"];

/// What lies between us and the player's terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub is_remote: bool,
    pub screen: Screen,
}

/// Whether that is GNU screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    #[default]
    No,
    /// Only `TERM` says so, as over SSH, and tmux may go by the same name.
    Perhaps,
    Yes,
}

pub fn link() -> Link {
    link_described_by(environment_variable)
}

fn link_described_by(variable: impl Fn(&str) -> Option<String>) -> Link {
    let is_named_screen = variable("TERM").is_some_and(|term| term.starts_with("screen"));
    let screen = match (variable("STY").is_some(), variable("TMUX").is_some()) {
        (true, false) if is_named_screen => Screen::Yes,
        // A terminal that was started from inside screen inherits its variable.
        (true, _) => Screen::Perhaps,
        (false, false) if is_named_screen => Screen::Perhaps,
        (false, _) => Screen::No,
    };
    Link { is_remote: variable("SSH_CONNECTION").or_else(|| variable("SSH_TTY")).is_some(), screen }
}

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
        // tmux takes 256 colours under any name, and fits them to the terminal outside.
        name if has_eight_colours(name) && variable("TMUX").is_none() => Palette::Eight,
        name if is_console || name == "rxvt-unicode" || name.ends_with("-16color") || name.ends_with("-88color") => {
            Palette::Basic
        }
        _ if is_light => Palette::Light,
        _ => Palette::Dark,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable);
    let is_arabic = locale.as_ref().is_some_and(|locale| locale.split(['_', '.', '-']).next() == Some("ar"));
    let is_utf8 = locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    let glyphs = match is_utf8 && !is_vintage {
        false => Glyphs::Ascii,
        true if is_console => Glyphs::Console,
        true => Glyphs::Unicode,
    };
    let arabic_script = if is_arabic { ArabicScript::Arabic } else { ArabicScript::Persian };
    Ok(Display { colorless: variable("NO_COLOR").is_some(), arabic_script, ..Display::new(palette, glyphs) })
}

/// GNU screen adds the name of the terminal outside to its own: `screen.xterm-256color`.
fn has_eight_colours(term: &str) -> bool {
    let is_kind_of_screen = term.starts_with("screen.") || term.starts_with("screen-");
    EIGHT_COLOURS.contains(&term) || (is_kind_of_screen && !term.contains("color"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(variables: &str) -> impl Fn(&str) -> Option<String> {
        |name| variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=').map(String::from))
    }

    fn detected(variables: &str) -> anyhow::Result<Display> {
        described_by(among(variables))
    }

    #[test]
    fn gnu_screen_is_told_from_tmux_where_that_is_possible() {
        for (variables, screen) in [
            ("TERM=screen.xterm-256color STY=1.pts-0", Screen::Yes),
            ("TERM=screen TMUX=/tmp/a", Screen::No),
            ("TERM=screen-256color", Screen::Perhaps),
            ("TERM=xterm", Screen::No),
        ] {
            assert_eq!(link_described_by(among(variables)).screen, screen, "{variables}");
        }
    }

    #[test]
    fn only_an_arabic_locale_prefers_the_arabic_layout() {
        let scripts = ["LANG=ar_EG.UTF-8", "LANG=fa_IR.UTF-8", "LANG=arn_CL.UTF-8"];
        let expected = [ArabicScript::Arabic, ArabicScript::Persian, ArabicScript::Persian];
        assert_eq!(scripts.map(|variables| detected(variables).unwrap().arabic_script), expected);
    }

    #[test]
    fn terminals_are_told_apart() {
        for (variables, palette, glyphs) in [
            ("TERM=xterm LANG=en_GB.utf8", Palette::Dark, Glyphs::Unicode),
            ("TERM=vte-256color LANG=C.UTF-8 COLORFGBG=0;15", Palette::Light, Glyphs::Unicode),
            ("TERM=xterm LC_ALL=C LANG=C.UTF-8", Palette::Dark, Glyphs::Ascii),
            ("TERM=linux LANG=C.UTF-8", Palette::Basic, Glyphs::Console),
            ("TERM=screen LANG=C.UTF-8", Palette::Eight, Glyphs::Unicode),
            ("TERM=rxvt LANG=C.UTF-8", Palette::Eight, Glyphs::Unicode),
            ("TERM=screen.xterm-256color LANG=C.UTF-8", Palette::Dark, Glyphs::Unicode),
            ("TERM=screen TMUX=/tmp/a LANG=C.UTF-8", Palette::Dark, Glyphs::Unicode),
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
