//! What a lesson adds to the layout of a game: a frame for the codes that fit, and more room for text under a narrow board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::layout::BoardLayout;
use super::lesson_text::LINES_OF_A_LIST;
use super::pegs::PegStyle;
use super::screen::GameScreen;
use super::view::LEAST_BOARD;
use super::{lesson_text, panel_text};
use crate::engine::mastermind::lesson::{Goal, LessonGame};
use crate::ui::Context;
use crate::ui::widgets::side_panel::{self, PanelText};
use crate::ui::widgets::wrap_all;

const TITLE_LINES: usize = 1;

/// The least lines of the frame for the codes that fit.
pub fn codes_height(game: &LessonGame) -> u16 {
    match game.goal() {
        goal if !goal.shows_codes() => 0,
        Goal::Split { .. } => 8,
        _ => LINES_OF_A_LIST as u16 + 2,
    }
}

impl GameScreen {
    /// Draws the codes that fit at the bottom of `area`, if the lesson shows them. Returns the rest.
    pub(super) fn draw_codes(
        &self,
        game: &LessonGame,
        layout: BoardLayout,
        area: Rect,
        frame: &mut Buffer,
        cx: &Context,
    ) -> Rect {
        if !game.goal().shows_codes() {
            return area;
        }
        let look = self.look(cx);
        let [board, codes] =
            area.layout(&Layout::vertical([Constraint::Length(layout.board_height(look)), Constraint::Fill(1)]));
        side_panel::draw(codes, frame, cx.theme, |text| {
            lesson_text::write_codes(game, self.state.row.code().ok(), text, look)
        });
        board
    }

    /// Draws the text under the board, and what else there is room for. Returns the rest of `area`.
    pub(super) fn draw_lesson_foot(
        &self,
        game: &LessonGame,
        layout: BoardLayout,
        area: Rect,
        frame: &mut Buffer,
        cx: &Context,
    ) -> Rect {
        let (look, width) = (self.look(cx), area.width - 2);
        let brief = |height: usize, write: &dyn Fn(&mut PanelText)| {
            PanelText::brief(Size::new(width, height as u16), cx.theme, write)
        };
        let codes = |height| {
            brief(height, &|text| lesson_text::write_codes(game, self.state.row.code().ok(), text, look)).lines
        };
        let has_split = game.verdict().is_some_and(|verdict| verdict.split.is_some());
        let mut lines = match self.grid() {
            Some(grid) if grid.cursor.is_some() => grid.lines(width, look),
            _ if game.goal().shows_codes() && !has_split => codes(LINES_OF_A_LIST),
            _ => Vec::new(),
        };

        // Rows still to be filled give way to the idea. The others give way only to text that cannot be left out.
        let free = usize::from(area.height.saturating_sub(layout.board_height(look)));
        let unused = game.row_count().saturating_sub(game.clues().len() + game.answers().len() + 1);
        let taken = lines.len() + TITLE_LINES;
        let offered =
            if has_split { 0 } else { (free + unused * usize::from(layout.scale.pitch())).saturating_sub(taken) };
        let text =
            brief(offered.max(self.least_text_rows(width).into()), &|text| panel_text::write(self, text, look, cx));
        let height = (taken + text.lines.len()).min((area.height - LEAST_BOARD).into()).max(free);

        let spare = height.saturating_sub(taken + text.lines.len());
        let split = if has_split { codes(spare) } else { Vec::new() };
        if lines.is_empty() && !has_split {
            lines = self.notes_or_palette(Size::new(width, spare as u16), look);
        }
        let heading = [Line::default(), Line::from(text.title).bold()];
        let room_for_heading = height.saturating_sub(lines.len() + text.lines.len() + split.len());
        lines.extend(heading.into_iter().skip(2_usize.saturating_sub(room_for_heading)).chain(text.lines).chain(split));
        let [board, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height as u16)]));
        self.draw_foot_lines(&lines, foot, frame, cx);
        board
    }

    /// The fullest form of the notes that fits. Blank notes say no more than the palette does.
    fn notes_or_palette(&self, room: Size, look: PegStyle) -> Vec<Line<'static>> {
        let grid = self.grid();
        let forms = [
            grid.as_ref().map(|grid| grid.lines(room.width, look)),
            grid.filter(|_| self.shown_notes().is_some_and(|notes| !notes.is_blank()))
                .map(|grid| wrap_all(&[grid.summary(look)], room.width)),
            self.palette(look).map(|palette| vec![look.spaced(palette).centered()]),
        ];
        forms.into_iter().flatten().find(|lines| lines.len() <= room.height.into()).unwrap_or_default()
    }
}
