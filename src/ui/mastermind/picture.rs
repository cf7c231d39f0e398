//! A short game, for the home screen.

use ratatui::text::Line;

use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use crate::engine::mastermind::{Code, Rules};
use crate::ui::Context;

pub fn picture(cx: &Context) -> Vec<Line<'static>> {
    let look = PegStyle::new(Rules::CLASSIC, cx);
    let guesses = ["1122", "1344", "3526", "3654"].map(|digits| Rules::CLASSIC.code(digits).ok());
    let row = |guess: Code| {
        let chips = guess.pegs().flat_map(|peg| {
            let [_, chip, _] = Scale::Chip.picture(Socket::Peg(peg), look);
            chip.spans.into_iter().chain([" ".into()])
        });
        let tray = look.tray((*guesses.last()?)?.score(guess), Rules::CLASSIC.pegs(), " ");
        Some([Line::default(), chips.chain(["  ".into()]).chain(tray).collect()])
    };
    guesses.into_iter().flatten().filter_map(row).flatten().skip(1).collect()
}
