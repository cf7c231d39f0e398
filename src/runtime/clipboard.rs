//! Asking the terminal to set the clipboard of the machine that the player sits at (OSC 52).

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::detect::Screen;

/// GNU screen prints the rest of a sequence that outgrows its buffer, which in old versions holds 256 bytes.
const LONGEST_IN_SCREEN: usize = 240;

pub fn request(text: &str, screen: Screen) -> String {
    let plain = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    // Screen passes on what is inside these strings, and drops a request of its own.
    let wrapped = || {
        let wrap = |part| format!("\x1bP{}\x1b\\", String::from_utf8_lossy(part));
        plain.as_bytes().chunks(LONGEST_IN_SCREEN).map(wrap).collect::<String>()
    };
    match screen {
        Screen::No => plain,
        Screen::Perhaps => wrapped() + &plain,
        Screen::Yes => wrapped(),
    }
}

/// Whether GNU screen, if that is what the terminal is, would print a part of the request.
pub fn may_show(text: &str, screen: Screen) -> bool {
    matches!(screen, Screen::Perhaps) && request(text, Screen::No).len() > LONGEST_IN_SCREEN
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screen_passes_on_just_what_another_terminal_would_get() {
        let text = "bo$2bo$3o!".repeat(100);
        let wrapped = request(&text, Screen::Yes);
        let parts = Vec::from_iter(wrapped.split_terminator("\x1b\\").map(|part| part.strip_prefix("\x1bP").unwrap()));
        assert!(parts.len() > 1 && parts.iter().all(|part| part.len() <= LONGEST_IN_SCREEN));
        assert_eq!(parts.concat(), request(&text, Screen::No));
        assert_eq!(request("3o!", Screen::Perhaps), "\x1bP\x1b]52;c;M28h\x07\x1b\\\x1b]52;c;M28h\x07");
        assert!(request(&text, Screen::Perhaps).ends_with(&request(&text, Screen::No)));
        assert_eq!([text.as_str(), "3o!"].map(|text| may_show(text, Screen::Perhaps)), [true, false]);
    }
}
