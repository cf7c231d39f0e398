//! Draws a [`GameScreen`]: the board, the palette or the notes, and the panel, wherever the layout has put them.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::layout::{BoardLayout, PanelPlace};
use super::notes_grid::Grid;
use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use super::screen::GameScreen;
use super::secret::{self, SecretView};
use super::tips::Walkthrough;
use super::{help_pages, lesson_view, palette, panel_text};
use crate::engine::mastermind::session::Phase;
use crate::engine::mastermind::{Mode, Setup};
use crate::engine::playable::Playable;
use crate::engine::text::grouped;
use crate::engine::tip::Rung;
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::screen::{Header, Hint, Page, Screen};
use crate::ui::widgets::side_panel::{self, PanelText};
use crate::ui::widgets::{draw_centered, draw_lines, panel, span_areas, tip_text, wrap, wrap_all};
use crate::ui::{Context, lesson};

/// The lines under the board for the coach or the computer, even if the rows then have to scroll.
const URGENT_FOOT: u16 = 8;
/// What the board keeps of a short terminal: its top line and three rows.
pub const LEAST_BOARD: u16 = 4;
/// What a board shows while its puzzle is being made.
const USUAL_PUZZLE_ROWS: usize = 4;

impl Screen for GameScreen {
    fn header(&self, cx: &Context) -> Header {
        if let Some(lesson) = self.session().lesson() {
            let marks = self.game.mark().map(|mark| Line::styled(mark, cx.theme.accent()));
            let colours = Line::styled(format!("{} colours", self.session().setup().rules.colours()), cx.theme.muted());
            return marks.into_iter().chain([colours]).fold(lesson::header(lesson), Header::detail);
        }
        let Setup { mode, rules, grade, daily, .. } = self.session().setup();
        let kind = [
            self.session().terms().filter(|_| mode != Mode::Classic).map(|_| mode.title().into()),
            daily.map(|daily| daily.date.to_string()),
            (mode == Mode::Puzzle).then(|| format!("Grade {}", grade.number())),
        ];
        let mut header = Header::titled(
            ["Mastermind".into(), self.session().title().into()].into_iter().chain(kind.into_iter().flatten()),
        );
        // Only the first detail is sure of its place, and both of these have to show.
        let first = Vec::from_iter(self.game.mark().map(String::from).into_iter().chain(self.game.score_to_beat()));
        let marks =
            (!first.is_empty()).then(|| first.join("  ")).into_iter().chain(rules.is_hard().then(|| "hard".into()));
        header.details.extend(marks.map(|mark| Line::styled(mark, cx.theme.accent())));
        let (codes, rules) = (format!("{} codes", grouped(rules.code_count())), rules.with_hard(false).to_string());
        let details = [codes.as_str()].into_iter().chain(rules.split(", "));
        details.fold(header, |header, detail| header.detail(Line::styled(detail.to_owned(), cx.theme.muted())))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        self.keys_that_work(cx)
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        self.layout(room, cx).size
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let layout = self.layout(cx.room, cx);
        let board_area = match (layout.panel, self.session().lesson_game()) {
            (PanelPlace::Beside(width), None) => self.draw_side(width, layout.scale, area, frame, cx),
            (PanelPlace::Beside(width), Some(game)) => {
                let rest = self.draw_side(width, layout.scale, area, frame, cx);
                self.draw_codes(game, layout, rest, frame, cx)
            }
            (_, None) => self.draw_foot(layout, area, frame, cx),
            (_, Some(game)) => self.draw_lesson_foot(game, layout, area, frame, cx),
        };
        let inside = layout.frame_board(board_area, frame, cx.theme);
        match self.phase() {
            Phase::Setting | Phase::HandOver => self.draw_secret(layout.scale, inside, frame, cx),
            _ => self.board(layout, self.look(cx)).draw(layout.scale, inside, frame, cx),
        }
        if self.rows_can_be_chosen() {
            cx.on_wheel_towards(&[Direction::Up, Direction::Down]);
        }
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        self.take_click(target, cx);
    }

    fn how_to_play(&self, cx: &Context) -> Option<Page> {
        Some(self.session().lesson().map_or_else(|| help_pages::how_to_play(self.session().setup(), cx), lesson::page))
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        let rules = self.session().lesson().map(|_| help_pages::how_to_play(self.session().setup(), cx));
        rules.into_iter().chain(help_pages::pages(cx)).collect()
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_answers(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.state.computer.deadline()
    }

    fn leave(&mut self, cx: &mut Context) {
        self.game.print_day_on_exit(cx);
    }

    fn is_busy(&self) -> bool {
        let state = &self.state;
        state.computer.is_busy() || state.tips.is_busy() || state.walkthrough.as_ref().is_some_and(Walkthrough::is_busy)
    }
}

impl GameScreen {
    pub(super) fn look(&self, cx: &Context) -> PegStyle {
        PegStyle::new(self.session().setup().rules, cx)
    }

    fn layout(&self, room: Size, cx: &Context) -> BoardLayout {
        let (look, played) = (self.look(cx), self.session().clues().len());
        if let Some(game) = self.session().lesson_game() {
            return BoardLayout::of_lesson(look, game.row_count(), lesson_view::codes_height(game), room);
        }
        let allowed = look.rules.guesses_allowed();
        let (in_use, all) = match self.phase() {
            Phase::Dealing => (USUAL_PUZZLE_ROWS + 1, USUAL_PUZZLE_ROWS + 1),
            _ if self.mode() == Mode::Puzzle => (played + 1, played + 1),
            Phase::Interval | Phase::Over => (played, allowed),
            _ => (allowed.min(played + 1), allowed),
        };
        BoardLayout::new(look, in_use, all, room)
    }

    /// The pegs to choose from, while there is a row to fill.
    pub(super) fn palette(&self, look: PegStyle) -> Option<Vec<Socket>> {
        matches!(self.phase(), Phase::Setting | Phase::Guessing)
            .then(|| look.palette(self.session().notes().out_everywhere()))
    }

    pub(super) fn grid(&self) -> Option<Grid<'_>> {
        let lit = self.tip().map_or(&[][..], |(tip, _)| &tip.slots);
        self.shown_notes().map(|notes| Grid {
            open: notes.open(),
            required: notes.required(),
            capped: notes.capped(),
            cursor: self.state.notes_cursor,
            lit,
        })
    }

    /// The rows that the panel cannot do without. A step of a solution shows its reason beside its conclusion.
    pub(super) fn least_text_rows(&self, width: u16) -> u16 {
        let Some((tip, rung)) = self.tip() else { return 0 };
        let reason =
            if self.state.walkthrough.is_some() { tip_text::least_rows(&tip.sentences, Rung::Why, width) } else { 0 };
        let task = self.session().lesson().map_or(0, |lesson| wrap(&lesson.task.as_str().into(), width).len() as u16);
        tip_text::least_rows(&tip.sentences, rung, width) + reason + task
    }

    /// Draws the palette or the notes, and the panel, at the right of `area`. Returns the rest.
    fn draw_side(&self, width: u16, scale: Scale, area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
        let look = self.look(cx);
        let [board_area, mut side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]));
        let mut shows_notes_cursor = false;
        if let Some(grid) = self.grid() {
            let lines = grid.lines(width - 3, look);
            let height = lines.len() as u16 + 2;
            if height + self.least_text_rows(width - 4) + 2 <= side.height {
                let [top, rest] = side.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
                let inside = panel("Notes", top, frame, cx.theme);
                grid.declare(width - 3, draw_centered(&lines, inside, frame), look, cx);
                (side, shows_notes_cursor) = (rest, grid.cursor.is_some());
            }
        } else if let Some(palette) = self.palette(look) {
            let is_crowded = self.coach.is_some() && scale < Scale::Round;
            let scale = match scale {
                _ if is_crowded => Scale::Tight,
                Scale::Slim => Scale::Chip,
                _ => scale.min(Scale::Round),
            };
            side = palette::draw(&palette, scale, side, frame, look, cx);
        }
        side_panel::draw(side, frame, cx.theme, |text| panel_text::write(self, text, look, cx));
        if !shows_notes_cursor {
            cx.focus(side.inner(Margin::new(2, 1)));
        }
        board_area
    }

    /// Draws the palette or the notes, and the panel, at the bottom of `area`. Returns the rest.
    fn draw_foot(&self, layout: BoardLayout, area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
        let (look, phase, width) = (self.look(cx), self.phase(), area.width - 2);
        let least_text = self.least_text_rows(width);
        let whole_tip = self.tip().map_or(0, |(tip, rung)| tip_text::all_rows(&tip.sentences, rung, width));
        // Rows of the board that are not in use give way to a tip or the notes.
        let in_use = (self.session().clues().len() as u16 + 1) * layout.scale.pitch() + 2;
        let spare = layout.foot(look).max(area.height.saturating_sub(in_use));
        let above = match self.grid().map(|grid| (grid.lines(width, look), grid)) {
            Some((lines, grid)) if grid.cursor.is_some() || lines.len() as u16 + whole_tip.max(1) <= spare => lines,
            Some((_, grid)) => wrap_all(&[grid.summary(look)], width),
            None => Vec::from_iter(self.palette(look).map(|palette| look.spaced(palette).centered())),
        };
        let explains = self.mode() == Mode::Computer && phase != Phase::Setting;
        let is_urgent = explains || (self.coach.is_some() && phase == Phase::Guessing);
        let needed = (above.len() as u16 + least_text).max(if is_urgent { URGENT_FOOT } else { 0 });
        let wanted = (above.len() as u16 + whole_tip).min(spare);
        let height = layout.foot(look).max(needed).max(wanted).min(area.height - LEAST_BOARD);
        let [board_area, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]));
        let mut lines = if above.len() as u16 + least_text <= height { above } else { Vec::new() };
        if self.grid().is_some() && lines.len() as u16 + whole_tip.max(2) < height {
            lines.push(Line::default());
        }
        let room = Size::new(width, height.saturating_sub(lines.len() as u16));
        lines.extend(PanelText::fitted(room, cx.theme, |text| panel_text::write(self, text, look, cx)).lines);
        self.draw_foot_lines(&lines, foot, frame, cx);
        board_area
    }

    /// Draws the lines under the board. If they begin with the notes or the palette, those can be clicked.
    pub(super) fn draw_foot_lines(&self, lines: &[Line], foot: Rect, frame: &mut Buffer, cx: &Context) {
        let (look, area) = (self.look(cx), foot.inner(Margin::new(1, 0)));
        draw_lines(lines, area, frame);
        cx.focus(area);
        if let Some(grid) = self.grid().filter(|grid| lines.starts_with(&grid.lines(area.width, look))) {
            grid.declare(area.width, area, look, cx);
        } else if let Some(palette) = self.palette(look)
            && lines.first() == Some(&look.spaced(palette.clone()).centered())
        {
            for (cell, place) in palette.iter().zip(span_areas(&lines[0], area).into_iter().step_by(2)) {
                cell.declare(place, cx);
            }
        }
    }

    /// The secret alone and large: being set, or hidden while the keyboard changes hands.
    fn draw_secret(&self, scale: Scale, area: Rect, frame: &mut Buffer, cx: &Context) {
        let look = self.look(cx);
        let (cells, cursor) = match self.phase() {
            Phase::Setting => (self.row_cells(), Some(self.state.row.cursor)),
            _ => (vec![Socket::Hidden; look.rules.pegs()], None),
        };
        let (heading, advice) = panel_text::secret_prompt(self, cx);
        SecretView { heading, cells, cursor, advice: secret::advice(&advice, cx) }.draw(scale, area, frame, look, cx);
    }
}
