//! A few objects, for the home screen.

use ratatui::text::Line;

use super::help_pages::cells;
use crate::ui::Context;

/// A beehive, a blinker, a lightweight spaceship and two gliders.
const SCENE: [&str; 9] = [
    ".....................O...",
    "..OO.......n..........n..",
    ".O..O......O........OOn..",
    "..OO.......n.............",
    ".........................",
    "......n..O......n.O......",
    "..........n......OO......",
    "......O...O......n.......",
    ".......nOOn..............",
];

pub fn picture(cx: &Context) -> Vec<Line<'static>> {
    SCENE.map(|row| cells(row, cx.theme).into()).into()
}
