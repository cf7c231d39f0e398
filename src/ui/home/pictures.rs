//! The home screen's lettering, and a small picture for each entry.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::ui::Context;
use crate::ui::theme::{Glyphs, Swatch, Theme};
use crate::ui::widgets::chart::{self, Bar};

const NAME: &str = "pegboard";
const MOTTO: &str = "three classic games of logic";

/// The name, pegged out on a board. Each letter is five holes wide with its gap.
const LETTERING: [&str; 5] = [
    "###..####..###.###...##...##..###..###.",
    "#..#.#....#....#..#.#..#.#..#.#..#.#..#",
    "###..###..#.##.###..#..#.####.###..#..#",
    "#....#....#..#.#..#.#..#.#..#.#.#..#..#",
    "#....####..###.###...##..#..#.#..#.###.",
];

const RAINBOW: [Swatch; 8] = [
    Swatch { dark: 204, light: 161, basic: 9 },
    Swatch { dark: 209, light: 166, basic: 3 },
    Swatch { dark: 221, light: 136, basic: 11 },
    Swatch { dark: 114, light: 28, basic: 10 },
    Swatch { dark: 80, light: 30, basic: 14 },
    Swatch { dark: 75, light: 25, basic: 12 },
    Swatch { dark: 141, light: 56, basic: 5 },
    Swatch { dark: 176, light: 127, basic: 13 },
];
const HOLE: Swatch = Swatch { dark: 237, light: 253, basic: 8 };

pub const WORDMARK_WIDTH: u16 = 2 * LETTERING[0].len() as u16 - 1;

pub fn wordmark(is_large: bool, theme: Theme) -> Vec<Line<'static>> {
    let letters =
        NAME.chars().zip(RAINBOW).map(|(letter, swatch)| Span::styled(letter.to_string(), theme.ink(swatch).bold()));
    if !is_large {
        return vec![Line::from_iter(letters).centered(), Line::styled(MOTTO, theme.muted()).centered()];
    }
    let peg = if theme.glyphs == Glyphs::Unicode { "●" } else { "■" };
    let hole = |(column, mark)| match mark {
        '#' => Span::styled(peg, theme.ink(RAINBOW[column / 5]).bold()),
        _ => Span::styled(if theme.has_color() { "·" } else { " " }, theme.ink(HOLE)),
    };
    let rows = LETTERING.map(|row| row.char_indices().flat_map(|place| [" ".into(), hole(place)]).skip(1).collect());
    let motto = Line::styled([NAME, MOTTO].join(theme.separator()), theme.muted());
    rows.into_iter().chain([Line::default(), motto]).map(Line::centered).collect()
}

/// The player's own chart for the game played most, or the shape of one to come.
pub fn statistics(cx: &Context) -> Vec<Line<'static>> {
    let Some(record) =
        cx.profile.statistics().records().iter().filter(|record| record.won > 0).max_by_key(|record| record.played)
    else {
        let bar = |length| {
            Line::from(vec![
                Span::styled("│", cx.theme.muted()),
                Span::styled(chart::piece(cx.theme).repeat(length), cx.theme.key()),
            ])
        };
        return [2, 7, 16, 26, 19, 9, 3].map(bar).into();
    };
    let bars = record.bars(7).into_iter().map(|(label, value)| Bar { label, value, style: cx.theme.key() });
    let title = Line::styled([record.game.title(), record.chart_title()].join(cx.theme.separator()), cx.theme.muted());
    [title].into_iter().chain(chart::bars(&bars.collect::<Vec<_>>(), 34, cx.theme)).collect()
}

pub fn settings(cx: &Context) -> Vec<Line<'static>> {
    const TRACK: usize = 28;
    let slider = |(set_at, swatch): (usize, Swatch)| {
        let ink: Style = cx.theme.ink(swatch);
        let parts =
            [("━".repeat(set_at), ink), ("●".into(), ink.bold()), ("─".repeat(TRACK - set_at), cx.theme.faint())];
        [Line::default(), parts.into_iter().map(|(text, style)| Span::styled(text, style)).collect()]
    };
    [19, 7, 24, 13].into_iter().zip(RAINBOW.into_iter().step_by(2)).flat_map(slider).skip(1).collect()
}
