//! The board: the secret at the top, and the rows below it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use crate::engine::mastermind::Feedback;
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::widgets::{centered, middle, span_areas};

/// The marker and the number of a row.
const NUMBER_WIDTH: u16 = 3;
/// `1 black 0 white`
const NOTE_WIDTH: u16 = 15;

#[derive(Default)]
pub struct Row {
    pub cells: Vec<Socket>,
    pub cursor: Option<usize>,
    pub reply: Option<Feedback>,
    pub note: Line<'static>,
    pub emphasis: Emphasis,
    /// The row for the answer to a puzzle has no number, and gets no reply.
    pub is_answer: bool,
    /// Where the note asks for a reply, how many digits of that have been typed.
    pub typed_digits: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    Plain,
    /// Its reply may be wrong, or it rules an answer out.
    Suspect,
    /// A tip speaks of it.
    Lit,
    /// A tip speaks of other rows.
    Dim,
}

/// What the keys and the mouse do on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardInput {
    Nothing,
    /// They fill the row in hand, and a played peg can be copied into it.
    Pegs,
    /// They choose a row, or reply to it.
    Rows,
}

pub struct BoardView {
    pub look: PegStyle,
    pub secret: Vec<Socket>,
    /// Stands beside the secret.
    pub secret_note: &'static str,
    pub rows: Vec<Row>,
    /// The row that is kept in view.
    pub focus: usize,
    pub marks_focus: bool,
    pub input: BoardInput,
    /// The slots to point at in the rows that are lit.
    pub lit_slots: Vec<usize>,
}

/// What a board needs at this scale, if its secret goes in the frame.
pub fn size(scale: Scale, rows: usize, look: PegStyle) -> Size {
    let width = NUMBER_WIDTH + scale.width(look.rules.pegs(), look) + tray_width(scale, look) + NOTE_WIDTH;
    Size::new(width, rows as u16 * scale.pitch())
}

/// The lines that the secret takes inside the frame, with the rule under it.
pub fn secret_height(scale: Scale) -> u16 {
    scale.pitch() + 1
}

/// The slots of the row in hand can be clicked, and the cursor's has the focus.
pub fn declare_slots(count: usize, cursor: usize, place: impl Fn(usize) -> Rect, cx: &Context) {
    for slot in 0..count {
        cx.on_click(place(slot), Target::Slot(slot));
    }
    cx.focus(middle(place(cursor)));
}

/// With the space around it.
fn tray_width(scale: Scale, look: PegStyle) -> u16 {
    let pegs = look.rules.pegs() as u16;
    match scale {
        Scale::Bare => 1,
        Scale::Round | Scale::Huge => 2 * pegs + 5,
        _ => pegs + 3,
    }
}

impl BoardView {
    /// Where `area` is short the secret goes on the line above it, and after that the rows scroll.
    pub fn draw(&self, scale: Scale, area: Rect, frame: &mut Buffer, cx: &Context) {
        let Size { width, height } = size(scale, self.rows.len(), self.look);
        let holds_secret = height + secret_height(scale) <= area.height;
        let mut rest = centered(area, width, height + if holds_secret { secret_height(scale) } else { 0 });
        let pegs_x = rest.x + NUMBER_WIDTH;
        let note_x = pegs_x + scale.width(self.secret.len(), self.look);
        let note = Span::styled(self.secret_note, self.look.theme.muted());
        let note_y = if holds_secret { rest.y + scale.middle() } else { area.y.saturating_sub(1) };
        note.render(Rect::new(note_x, note_y, area.right().saturating_sub(note_x), 1), frame);
        if holds_secret {
            scale.draw(&self.secret, None, (pegs_x, rest.y + scale.middle()), rest, frame, self.look);
            let rule = Rect { y: rest.y + scale.pitch(), height: 1, ..rest };
            Line::styled("─".repeat(width.into()), self.look.theme.faint()).render(rule, frame);
            rest = Rect { y: rule.bottom(), height, ..rest };
        } else {
            let lid = Rect::new(pegs_x, area.y.saturating_sub(1), scale.width(self.secret.len(), self.look), 1);
            Clear.render(lid.intersection(frame.area), frame);
            scale.draw(&self.secret, None, (lid.x, lid.y), lid, frame, self.look);
        }
        for (index, place) in self.shown_rows(rest.height / scale.pitch()).into_iter().zip(0..) {
            let y = rest.y + place * scale.pitch() + scale.middle();
            self.draw_row(index, scale, y, rest, frame);
            self.declare_row(index, scale, Rect { y, height: 1, ..rest }, cx);
        }
    }

    fn declare_row(&self, index: usize, scale: Scale, line: Rect, cx: &Context) {
        let row = &self.rows[index];
        let place = |slot| scale.place(slot, (line.x + NUMBER_WIDTH, line.y), self.look);
        match (self.input, row.cursor) {
            (BoardInput::Nothing, _) => {}
            (BoardInput::Pegs, Some(cursor)) => declare_slots(row.cells.len(), cursor, place, cx),
            (BoardInput::Pegs, None) => {
                row.cells.iter().enumerate().for_each(|(slot, cell)| cell.declare(place(slot), cx))
            }
            (BoardInput::Rows, _) => {
                cx.on_click(line, Target::Row(index));
                if index == self.focus {
                    cx.focus(line);
                }
            }
        }
        if let Some(typed) = row.typed_digits {
            let x = line.x + NUMBER_WIDTH + scale.width(row.cells.len(), self.look) + tray_width(scale, self.look);
            let note = Rect { x, width: (line.right() + 1).saturating_sub(x), ..line };
            for (field, spans) in span_areas(&row.note, note).chunks_exact(2).enumerate() {
                cx.on_click(spans[0].union(spans[1]), Target::Value { row: field, step: 1 });
                if field <= typed && !spans[1].is_empty() {
                    cx.focus(spans[1]);
                }
            }
        }
    }

    /// Where not all fit: the focus, the rows that are pointed out, and then the played rows nearest to it.
    fn shown_rows(&self, room: u16) -> Vec<usize> {
        let is_pointed_out = |row: usize| matches!(self.rows[row].emphasis, Emphasis::Lit | Emphasis::Suspect);
        let mut rows = Vec::from_iter(0..self.rows.len());
        rows.sort_by_key(|&row| {
            (row != self.focus, !is_pointed_out(row), self.rows[row].reply.is_none(), row.abs_diff(self.focus))
        });
        rows.truncate(room.into());
        rows.sort_unstable();
        rows
    }

    fn draw_row(&self, index: usize, scale: Scale, y: u16, area: Rect, frame: &mut Buffer) {
        let (row, theme) = (&self.rows[index], self.look.theme);
        let look = PegStyle { is_dim: row.emphasis == Emphasis::Dim, ..self.look };
        // A note may run one column into the margin.
        let from = |x: u16| Rect::new(area.x + x, y, (area.width + 1).saturating_sub(x), 1);
        let (marker, style) = match (self.marks_focus && index == self.focus, row.emphasis) {
            (true, Emphasis::Suspect) => ('▸', theme.bad()),
            (true, _) => ('▸', theme.accent()),
            (false, Emphasis::Suspect) => ('!', theme.bad()),
            (false, Emphasis::Lit) => (' ', theme.focus()),
            (false, _) if row.reply.is_some() => (' ', theme.muted()),
            (false, _) => (' ', theme.faint()),
        };
        let number = if row.is_answer { String::new() } else { (index + 1).to_string() };
        Span::styled(format!("{marker}{number:>2}"), style).render(from(0), frame);
        scale.draw(&row.cells, row.cursor, (area.x + NUMBER_WIDTH, y), area, frame, look);
        for &slot in self.lit_slots.iter().filter(|_| row.emphasis == Emphasis::Lit) {
            Span::styled("›", theme.accent()).render(from(NUMBER_WIDTH + scale.offset(slot, look) - 1), frame);
        }
        let tray_x = NUMBER_WIDTH + scale.width(row.cells.len(), look);
        let gap = if scale >= Scale::Round { " " } else { "" };
        let tray = match row.reply {
            Some(reply) if scale > Scale::Bare => look.tray(reply, row.cells.len(), gap),
            None if scale >= Scale::Slim && !row.is_answer && look.theme.palette.is_rich() => {
                vec![look.empty_tray(gap)]
            }
            _ => Vec::new(),
        };
        Line::from(tray).render(from(tray_x + gap.len() as u16), frame);
        (&row.note).render(from(tray_x + tray_width(scale, look)), frame);
    }
}
