//! The grid of colours by slots, in which the player's notes and the coach's findings are shown.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::pegs::{PegStyle, Socket};
use crate::engine::mastermind::{Peg, PegSet, Rules};
use crate::engine::text::{agreeing, number};
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::widgets::{cycled, span_areas, wrap};

/// A place in the grid.
#[derive(Clone, Copy, Default)]
pub struct GridCursor {
    pub slot: usize,
    column: usize,
    /// What the slot had before only this peg was kept, so that the same key can take that back.
    pub before_keeping: Option<PegSet>,
}

impl GridCursor {
    pub fn at_slot(slot: usize) -> Self {
        Self::at(slot, 0)
    }

    pub fn at(slot: usize, column: usize) -> Self {
        Self { slot, column, before_keeping: None }
    }

    pub fn peg(self, rules: Rules) -> Peg {
        rules.palette().iter().nth(self.column).unwrap_or(Peg::BLANK)
    }

    pub fn steer(&mut self, direction: Direction, rules: Rules) {
        let (across, down) = direction.step();
        self.before_keeping = None;
        self.column = cycled(self.column, across, rules.palette().len());
        self.slot = cycled(self.slot, down, rules.pegs());
    }
}

pub struct Grid<'a> {
    /// For each slot, the pegs that may stand there.
    pub open: &'a [PegSet],
    /// Pegs that are somewhere in the code.
    pub required: Vec<Peg>,
    /// Pegs that it has at most so many of.
    pub capped: Vec<(Peg, usize)>,
    pub cursor: Option<GridCursor>,
    /// The slots that a tip speaks of.
    pub lit: &'a [usize],
}

impl Grid<'_> {
    /// A line for each slot, with every peg in a column of its own, or a dot where it cannot stand. Then what is known
    /// of the numbers of pegs.
    pub fn lines(&self, width: u16, look: PegStyle) -> Vec<Line<'static>> {
        let mut lines = Vec::from_iter((0..self.open.len()).map(|slot| self.line(slot, width, look)));
        let muted = |text: String| Span::styled(text, look.theme.muted());
        if !self.required.is_empty() {
            let pegs = look.spaced(self.required.iter().copied().map(Socket::Peg));
            lines.push([muted("has     ".into())].into_iter().chain(pegs.spans).collect());
        }
        if !self.capped.is_empty() {
            // A space that does not break keeps each number with its peg.
            let caps = self.capped.iter().flat_map(|&(peg, most)| {
                let plural = agreeing(most, "", "s");
                [muted(format!(" {}\u{a0}", number(most))), look.digit(peg), muted(plural.into()), muted(",".into())]
            });
            let mut line = Line::from_iter([muted("at most".into())].into_iter().chain(caps));
            line.spans.pop();
            lines.extend(wrap(&line, width));
        }
        lines
    }

    /// Declares the cells of the [lines](Self::lines) for that width, which were drawn in `area`.
    pub fn declare(&self, width: u16, area: Rect, look: PegStyle, cx: &Context) {
        for (slot, row) in (0..self.open.len()).zip(area.rows()) {
            let marks = span_areas(&self.line(slot, width, look), row).into_iter().skip(3).step_by(2);
            for (column, place) in marks.enumerate() {
                cx.on_click(place, Target::Cell { x: column, y: slot });
                if self.cursor.is_some_and(|cursor| (cursor.slot, cursor.column) == (slot, column)) {
                    cx.focus(place);
                }
            }
        }
    }

    fn line(&self, slot: usize, width: u16, look: PegStyle) -> Line<'static> {
        let (theme, palette) = (look.theme, look.rules.palette());
        let style = if self.lit.contains(&slot) { theme.focus() } else { theme.muted() };
        let label = Span::styled(format!("slot {}", slot + 1), style);
        let has_room_for_shapes = label.width() + 1 + 3 * palette.len() <= width.into();
        let columns = palette.iter().flat_map(|peg| {
            let is_cursor = self.cursor.is_some_and(|cursor| cursor.slot == slot && cursor.peg(look.rules) == peg);
            let mark = match (self.open[slot].contains(peg), has_room_for_shapes) {
                (true, true) => look.small(Socket::Peg(peg)),
                (true, false) => look.digit(peg),
                (false, true) => look.small(if is_cursor { Socket::Crossed(peg) } else { Socket::Unused }),
                (false, false) => Span::styled("·", theme.faint()),
            };
            [" ".into(), if is_cursor { mark.style(theme.focus()) } else { mark }]
        });
        [label, if has_room_for_shapes { " " } else { "" }.into()].into_iter().chain(columns).collect()
    }

    /// All of it in one line: each slot's pegs, or those that it lacks where they are fewer.
    pub fn summary(&self, look: PegStyle) -> Line<'static> {
        let slot = |pegs: &PegSet| {
            let lacking = look.rules.palette().without(*pegs);
            let (word, listed) = match lacking.len() {
                0 => ("any", lacking),
                _ if pegs.len() == 0 => ("none", *pegs),
                count if count + "not ".len() < pegs.len() => ("not ", lacking),
                _ => ("", *pegs),
            };
            [Span::styled(" | ", look.theme.faint()), word.into()]
                .into_iter()
                .chain(listed.iter().map(move |peg| look.digit(peg)))
        };
        [Span::styled("slots ", look.theme.muted())]
            .into_iter()
            .chain(self.open.iter().flat_map(slot).skip(1))
            .collect()
    }
}
