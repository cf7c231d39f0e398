//! The whole system of a board, solved one step at a time. It scrolls where it must.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;

use super::explain::subject;
use super::matrix::{self, Matrix};
use crate::engine::lights::elimination::Elimination;
use crate::engine::lights::{GridGame, Rules};
use crate::ui::keys::Direction;
use crate::ui::lights::keypad::BLUE;
use crate::ui::lights::miniature;
use crate::ui::screen::USUAL_BODY;
use crate::ui::theme::Theme;
use crate::ui::widgets::{draw_centered, draw_lines, panel, wrap};

/// The lines of so many keys fit the smallest terminal.
pub const MOST_UNSCROLLED: usize = 9;
const CAPTION_WIDTH: u16 = 74;
const LEAST_MATRIX_WIDTH: u16 = 50;
/// Between the matrix and the picture of the board.
const GAP: u16 = 3;

/// The first key and the first line in view.
#[derive(Default)]
pub struct Scroll {
    pub key: usize,
    pub line: usize,
    /// Whether the player has scrolled since the last step. Until then the view follows the step.
    pub is_steered: bool,
}

impl Scroll {
    pub fn follow(&mut self) {
        self.is_steered = false;
    }

    pub fn step(&mut self, direction: Direction, steps: usize) {
        let ((dx, dy), steps) = (direction.step(), steps.cast_signed());
        (self.key, self.line) =
            (self.key.saturating_add_signed(dx * steps), self.line.saturating_add_signed(dy * steps));
        self.is_steered = true;
    }
}

/// `None` on a board that is too large.
pub fn of(game: &GridGame) -> Option<Elimination> {
    Elimination::of(subject(game))
}

fn picture_width(rules: &Rules) -> u16 {
    (2 * rules.shape().width() as u16).max(8) + GAP
}

/// As much of `room` as shows the whole system.
pub fn size(rules: &Rules, room: Size) -> Size {
    const FRAME: Size = Size::new(4, 6);
    let whole = matrix::whole_size(rules);
    let (width, height) = (whole.width + picture_width(rules) + FRAME.width, whole.height + FRAME.height);
    Size::new(width.max(USUAL_BODY.width).min(room.width), height.max(USUAL_BODY.height).min(room.height))
}

pub fn draw(game: &GridGame, index: usize, scroll: &mut Scroll, area: Rect, frame: &mut Buffer, theme: Theme) {
    let Some(elimination) = of(game) else { return };
    let Some(step) = elimination.steps.get(index) else { return };
    let (rules, last, is_low) = (game.rules(), elimination.steps.len() - 1, area.height < 18);
    let modulus = if rules.is_binary() { String::new() } else { format!(" mod {}", rules.states()) };
    let title = format!("The system{modulus}, step {index} of {last}");
    let inside = if is_low { area } else { panel(&title, area, frame, theme) }.inner(Margin::new(1, 0));
    let caption_height = if inside.width < CAPTION_WIDTH || rules.key_count() <= MOST_UNSCROLLED { 4 } else { 3 };
    let [mut table, caption] =
        inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(caption_height)]));

    // The picture takes none of the matrix's columns, unless so many are out of view that a few more do not matter.
    let width_to_keep =
        Some(matrix::narrowest(rules)).filter(|&whole| whole <= table.width).unwrap_or(LEAST_MATRIX_WIDTH);
    let has_picture = rules.key_count() > MOST_UNSCROLLED
        && width_to_keep + picture_width(rules) <= table.width
        && rules.shape().height() + 2 <= table.height.into();
    if has_picture {
        let beside;
        [table, beside] =
            table.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(picture_width(rules))]));
        let (name, grid) = elimination.picture(step);
        let picture = miniature::draw(&grid, BLUE, Size::new(beside.width - GAP, beside.height - 2), theme);
        let lines = [Line::styled(name, theme.muted()), Line::default()].into_iter().chain(picture);
        draw_centered(&Vec::from_iter(lines.map(Line::centered)), beside, frame);
    }
    Matrix { elimination: &elimination, step, theme }.draw(scroll, table, frame);

    let count = if is_low { format!("{index}/{last}: ") } else { String::new() };
    let mut words = wrap(&(count + &elimination.describe(step)).into(), caption.width.min(CAPTION_WIDTH));
    if words.len() < caption.height.into() {
        words.insert(0, Line::default());
    }
    draw_lines(&Vec::from_iter(words.into_iter().map(Line::centered)), caption, frame);
}
