//! The solutions side by side.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::explain::subject;
use super::status::press_mark;
use crate::engine::lights::{Board, Game, Shape, Solutions};
use crate::engine::text::{counted, grouped};
use crate::ui::lights::keypad::{self, BLUE, Keypad, View};
use crate::ui::theme::Theme;
use crate::ui::widgets::{centered, draw_lines, wrap};

const MOST_SHOWN: usize = 4;
const TITLE_WIDTH: u16 = "100 presses ".len() as u16;

pub fn draw(game: &Game, area: Rect, frame: &mut Buffer, theme: Theme) {
    let lights = subject(game);
    let Ok(solutions) = Solutions::of(&lights) else { return };
    let shortest = solutions.few_shortest(MOST_SHOWN);
    let is_low = area.height < 18;
    let [heading, gallery, foot] = area.layout(&Layout::vertical([
        Constraint::Length(if is_low { 1 } else { 2 }),
        Constraint::Fill(1),
        Constraint::Length(if is_low { 1 } else { 4 }),
    ]));
    let title = |presses: &Board| {
        let style = if presses.count() == shortest[0].count() { theme.good() } else { theme.muted() };
        Line::styled(counted(presses.count(), "press", "presses"), style).centered()
    };
    let shown = match grid(lights.shape(), shortest.len(), gallery) {
        Some(places) => {
            let board = if game.is_won() { game.start() } else { game.board() };
            for (presses, place) in shortest.iter().zip(places) {
                title(presses).render(place, frame);
                let keypad = Keypad { mark: &|cell| presses.is_lit(cell).then(press_mark), ..Keypad::plain(board) };
                keypad.draw(
                    &mut View::default(),
                    Rect { y: place.y + 1, height: place.height - 1, ..place },
                    frame,
                    theme,
                );
            }
            shortest.len()
        }
        None => draw_miniatures(&shortest, &title, gallery, frame, theme),
    };
    let summary = match 1_usize << solutions.nullity() {
        1 => "The only solution".into(),
        all if all == shown => format!("All {all} solutions"),
        all => format!("The shortest {shown} of {} solutions", grouped(all)),
    };
    Line::styled(summary, theme.accent()).centered().render(Rect { y: heading.bottom() - 1, ..heading }, frame);
    if !is_low {
        let moral = match solutions.nullity() {
            0 => "At this size, every board has exactly one solution.",
            _ => "Any two differ by a set of presses that changes no light at all.",
        };
        let lines = wrap(&Line::styled(moral, theme.muted()).centered(), foot.width - 2);
        draw_lines(&lines, foot.inner(Margin::new(1, 1)), frame);
    }
}

/// Places for `count` titled boards, in the arrangement with the largest keys, if they fit at all.
fn grid(shape: Shape, count: usize, area: Rect) -> Option<Vec<Rect>> {
    let count = count as u16;
    let arrangement = |columns: u16| {
        let rows = count.div_ceil(columns);
        let room = Size::new(area.width / columns, (area.height / rows).saturating_sub(1));
        let board = keypad::size(shape, room);
        let touches = board.width == room.width && usize::from(board.height) == shape.height();
        (keypad::holds(room, board) && !touches && room.width >= TITLE_WIDTH).then_some((board, columns, rows))
    };
    let (board, columns, rows) =
        [count.min(2), count].into_iter().filter_map(arrangement).max_by_key(|it| it.0.width)?;
    let (width, height) = ((area.width / columns).min(board.width.max(TITLE_WIDTH) + 4), board.height + 1);
    let whole = centered(area, width * columns, height * rows);
    let place = |index| Rect::new(whole.x + index % columns * width, whole.y + index / columns * height, width, height);
    Some((0..count).map(place).collect())
}

/// Says how many fit.
fn draw_miniatures(
    shortest: &[Board],
    title: &dyn Fn(&Board) -> Line<'static>,
    area: Rect,
    frame: &mut Buffer,
    theme: Theme,
) -> usize {
    let width = shortest.first().map_or(0, |presses| presses.shape().width() as u16 + 2).max(TITLE_WIDTH);
    let shown = shortest.len().min((area.width / width).into());
    let row = centered(area, width * shown as u16, area.height);
    for (index, presses) in (0..).zip(&shortest[..shown]) {
        let mut lines = vec![title(presses)];
        lines.extend(keypad::miniature(presses, BLUE, theme).into_iter().map(Line::centered));
        if lines.len() > row.height.into() {
            lines.truncate(usize::from(row.height) - 1);
            lines.push(Line::styled("more rows below", theme.muted()).centered());
        }
        let column = Rect { x: row.x + index * width, width, ..row };
        draw_lines(&lines, centered(column, width, lines.len() as u16), frame);
    }
    shown
}
