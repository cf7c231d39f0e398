//! A tip on the keys and in the panel.

use ratatui::text::Line;

use super::PlayAction;
use super::explain::witness_mark;
use super::status::press_mark;
use crate::engine::lights::{Board, Cell, Shape, Tip};
use crate::engine::tip::Rung;
use crate::ui::lights::chase_table;
use crate::ui::lights::keypad::{KeyMark, RED};
use crate::ui::widgets::side_panel::PanelText;
use crate::ui::widgets::{tip_text, wrap};

pub fn mark(tip: &Tip, rung: Rung, cell: Cell) -> Option<KeyMark> {
    if tip.press().is_none() {
        return witness_mark(&tip.focus, cell);
    }
    let to_press = press_mark().counting(&tip.keys, cell).filter(|_| rung == Rung::What);
    to_press.or_else(|| tip.focus.is_lit(cell).then(|| KeyMark::new("!", RED)))
}

pub fn footer(rung: Rung) -> Vec<(PlayAction, &'static str)> {
    let (press, close) = ((PlayAction::Press, "press"), (PlayAction::Back, "close"));
    match rung {
        Rung::Where => vec![(PlayAction::Tip, "why"), press, close],
        Rung::Why => vec![(PlayAction::Tip, "so what"), press, close],
        Rung::What => vec![press, close],
    }
}

pub fn write(tip: &Tip, rung: Rung, panel: &mut PanelText) {
    let width = panel.room.width;
    let needed = usize::from(tip_text::least_rows(&tip.sentences, rung, width));
    let table = tip.left.as_ref().map_or_else(Vec::new, |left| {
        // On the first rung, finding the line is left to the player.
        table(left.shape(), Some(left).filter(|_| rung > Rung::Where), needed, panel)
    });
    panel.keeping_rows(table.len(), |panel| tip_text::write(&tip.sentences, rung, panel));
    let lacks_table = tip.left.is_some() && table.is_empty();
    panel.paragraph(table);
    let remarks =
        lacks_table.then_some("The table is in the help, under Chasing.").into_iter().chain(tip.length.as_deref());
    for remark in remarks {
        let remark = Line::styled(remark.to_owned(), panel.theme.muted());
        if wrap(&remark, width).len() + usize::from(!panel.is_brief) <= panel.rows_left() {
            panel.paragraph([remark]);
        }
    }
}

/// As much of the table as leaves room for a text of so many rows.
pub fn table(shape: Shape, left: Option<&Board>, text_rows: usize, panel: &PanelText) -> Vec<Line<'static>> {
    let gaps = if panel.is_brief { 0 } else { 1 + usize::from(!panel.lines.is_empty()) };
    chase_table::fitted(shape, left, panel.room.width, panel.rows_left().saturating_sub(text_rows + gaps), panel.theme)
}
