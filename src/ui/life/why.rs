//! The "why" view: every cell shows its neighbour count and its fate, and a sentence explains the one at the cursor.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::Ink;
use super::view::{Framing, View, Zoom};
use super::{Life, LifeAction};
use crate::engine::life::Rule;
use crate::engine::life::rule::WALL;
use crate::engine::life::why::{CountedCell, Fate, counted_rule};
use crate::ui::Context;
use crate::ui::theme::{Glyphs, Theme};
use crate::ui::widgets::wrap;

const ABOUT_WALLS: &str = "A wall never changes, and a live cell beside one dies.";

fn cannot_explain(reason: &str) -> String {
    format!("Counts cannot explain this rule: {reason}.")
}

/// The two characters that stand on a cell, its count and its fate, and their style.
pub fn label(cell: CountedCell, rule: Rule, theme: Theme) -> ([char; 2], Style) {
    let count = char::from(b'0' + cell.neighbours);
    // Reversed, the characters are cut out of a solid cell. In ASCII no cell is solid.
    let is_solid = theme.glyphs != Glyphs::Ascii;
    let alive = |style: Style| if is_solid { style.not_bold().reversed() } else { style };
    match cell.fate(rule) {
        Fate::Survives => ([count, if is_solid { ' ' } else { '#' }], alive(Ink::Survivor.style(theme))),
        Fate::Dies(_) => ([count, '×'], alive(theme.bad())),
        Fate::IsBorn => ([count, '+'], theme.good()),
        Fate::StaysEmpty if cell.neighbours == 0 => (['·', ' '], Ink::Dead.style(theme)),
        Fate::StaysEmpty => ([count, ' '], theme.faint()),
    }
}

/// For a cell of only two characters, where counts would run together: the label of one that changes, without its count.
pub fn mark(cell: CountedCell, rule: Rule, theme: Theme) -> Option<([char; 2], Style)> {
    let ([_, fate], style) = label(cell, rule, theme);
    matches!(cell.fate(rule), Fate::Dies(_) | Fate::IsBorn).then_some(([fate, ' '], style))
}

/// What the labels mean, for the border of the plane.
pub fn legend(zoom: Zoom, theme: Theme) -> Line<'static> {
    let words = |words| Span::styled(words, theme.muted());
    let (dies, born) = (Span::styled("×", theme.bad()), Span::styled("+", theme.good()));
    let counts = if zoom <= Zoom::COUNTING { "0-8 neighbours " } else { "zoom in to count " };
    Line::from(vec![" ".into(), dies, words(" dies  "), born, words(" is born  "), words(counts)])
}

impl Life {
    /// Opening the view zooms in as far as its marks need, and as far as the counts if the whole pattern still fits.
    pub(super) fn toggle_why(&mut self, cx: &mut Context) {
        self.wanted.shows_why = !self.wanted.shows_why;
        if !self.wanted.shows_why || counted_rule(&self.rule()).is_err() {
            return;
        }
        let close = View { zoom: Zoom::COUNTING, centre: self.cursor.clone(), ..self.wanted.view.clone() };
        let bounds = self.picture.as_ref().and_then(|picture| picture.bounds.as_ref());
        let zoom = if bounds.is_none_or(|bounds| close.holds(bounds)) { Zoom::COUNTING } else { Zoom::DRAWING };
        if zoom < self.wanted.view.zoom {
            self.zoom(zoom.level() - self.wanted.view.zoom.level(), cx);
        } else if matches!(self.wanted.framing, Framing::Widen | Framing::Spread(_)) {
            self.wanted.framing = Framing::Stay;
        }
    }

    /// The rows kept for the sentence. The longest fits, so that the plane stays put as the cursor moves.
    pub(super) fn rows_for_why(&self, room: Size) -> u16 {
        if !self.wanted.shows_why {
            return 0;
        }
        let rows = |sentence: String| wrap(&sentence.into(), room.width - 2).len() as u16;
        match counted_rule(&self.rule()) {
            Ok(rule) => CountedCell::all().map(|cell| rows(cell.sentence(rule))).max().unwrap_or(1),
            Err(reason) => rows(cannot_explain(reason)),
        }
    }

    pub(super) fn why_sentence(&self, cx: &Context) -> Line<'static> {
        let Some(picture) = &self.picture else { return Line::default() };
        let rule = match counted_rule(&picture.rule) {
            Ok(rule) => rule,
            Err(reason) => return Line::styled(cannot_explain(reason), cx.theme.muted()),
        };
        if picture.view.zoom > Zoom::DRAWING {
            let key = cx.keymap.label(LifeAction::ZoomIn);
            return Line::styled(format!("The cells are too small to mark. Press {key} to zoom in."), cx.theme.muted());
        }
        let cell = picture.neighbourhoods.as_ref().and_then(|cells| cells.get(picture.view.locate(&self.cursor)));
        match (cell, picture.state_at(&self.cursor)) {
            (Some(cell), _) => cell.sentence(rule).into(),
            (None, Some(state)) if picture.neighbourhoods.is_some() && (state == WALL || state & 1 == 1) => {
                ABOUT_WALLS.into()
            }
            (None, _) => Line::default(),
        }
    }
}
