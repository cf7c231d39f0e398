//! How to play "Keep it still".

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::PuzzleAction;
use crate::engine::life::puzzle::still;
use crate::ui::Context;
use crate::ui::screen::Page;

pub fn how_to_play(cx: &Context) -> Page {
    let [tip, why] = [PuzzleAction::Tip, PuzzleAction::Why].map(|action| cx.keymap.label(action));
    let paragraphs = [
        Line::from("Add the fewest cells, inside the frame, so that nothing ever changes.").bold(),
        "Each place has eight neighbours. A cell dies (×) unless two or three of them are alive. An empty place with \
         exactly three gives birth (+), and so does one just outside the frame."
            .into(),
        "The given cells stay, so a cell with three neighbours can take no more. Pick a mark, and rule out the places \
         around it until one is left."
            .into(),
        "Exactly one answer is as short as par, and it needs no guessing. A longer one wins too, but earns no ★. Taking \
         a cell away takes its move back."
            .into(),
        format!("{why} counts the neighbours for you. {tip} gives a tip in three steps, and marks the puzzle as helped.")
            .into(),
    ];
    let lines = paragraphs.into_iter().flat_map(|paragraph| [Line::default(), paragraph]).skip(1).collect();
    Page { title: still::TITLE, lines }
}
