//! Keys with what they do, in a line where each can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::span_areas;
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::screen::Hint;

/// Three spans for each hint: its keys, its label, and the gap after it.
pub fn line<'a>(hints: &'a [Hint], gap: &'a str, label_style: Style, cx: &Context) -> Line<'a> {
    let spans = |hint: &'a Hint| {
        [Span::styled(&hint.keys, cx.theme.key()), Span::styled(format!(" {}", hint.label), label_style), gap.into()]
    };
    hints.iter().flat_map(spans).take((3 * hints.len()).saturating_sub(1)).collect()
}

/// A click on one of a hint's keys presses that one, and a click on its label presses the last.
pub fn draw(hints: &[Hint], gap: &str, label_style: Style, area: Rect, frame: &mut Buffer, cx: &Context) {
    let line = line(hints, gap, label_style, cx);
    for (hint, places) in hints.iter().zip(span_areas(&line, area).chunks(3)) {
        let Some((&last, others)) = hint.presses.split_last() else { continue };
        cx.on_click(places[0].union(places[1]), Target::Key(last));
        for &key in others {
            let label = key.label();
            if let Some(start) = hint.keys.find(&label) {
                let x = places[0].x + hint.keys[..start].width() as u16;
                cx.on_click(Rect { x, width: label.width() as u16, ..places[0] }, Target::Key(key));
            }
        }
    }
    line.render(area, frame);
}
