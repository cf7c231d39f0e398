//! Screens draw in sixteen colours at least. Each finished frame is then reduced for a terminal that has eight.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

const BLACK: Color = Color::Indexed(0);
const BLUE: Color = Color::Indexed(4);
const WHITE: Color = Color::Indexed(7);
const GREY: Color = Color::Indexed(8);

pub fn reduce(frame: &mut Buffer) {
    for cell in &mut frame.content {
        let (ink, ground) = (dimmed(cell.fg), dimmed(cell.bg));
        let is_lettering = !matches!(cell.symbol(), " " | "█");
        // Most such terminals draw bold in brighter colours, and those that have no dim ink draw it as usual.
        cell.modifier |= match cell.fg {
            GREY => Modifier::DIM,
            Color::Indexed(9..) => Modifier::BOLD,
            _ => Modifier::empty(),
        };
        cell.fg = match ink {
            _ if cell.fg == GREY => Color::Reset,
            // The terminal's own ink shows on its own ground, whether that is dark or light.
            WHITE if ground == Color::Reset => Color::Reset,
            _ if ink == ground && cell.fg != cell.bg && is_lettering => {
                if ground == BLACK {
                    WHITE
                } else {
                    BLACK
                }
            }
            _ => ink,
        };
        cell.bg = ground;
    }
}

fn dimmed(color: Color) -> Color {
    match color {
        // As black it would vanish.
        GREY => BLUE,
        Color::Indexed(index) => Color::Indexed(index % 8),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use crate::ui::harness::{Harness, environment};
    use crate::ui::theme::{Glyphs, Palette};

    use super::*;

    #[test]
    fn seven_pegs_keep_seven_colours_among_eight() {
        let mut player = Harness::with(Default::default(), environment(Palette::Eight, Glyphs::Unicode), |_| {});
        let frame = player.keys("<Enter>jjl<Enter>").frame();
        let inks = ["●1", "■2", "▲3", "◆4", "★5", "✚6", "▼7"].map(|peg| frame[player.place_of(peg)].fg);
        assert!(inks.iter().all(|ink| inks.iter().filter(|other| *other == ink).count() == 1), "{inks:?}");
        let is_shown = |color| matches!(color, Color::Reset | Color::Indexed(1..8));
        assert!(frame.content.iter().all(|cell| is_shown(cell.fg) && is_shown(cell.bg)));
    }
}
