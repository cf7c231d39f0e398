//! The board that is on offer, beside the form.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::SetupScreen;
use crate::engine::GameName;
use crate::engine::lights::{Board, Cell, Grid, Mode, Rules, ladder};
use crate::engine::playable::Playable;
use crate::profile::lights::{Ladder, Menu};
use crate::ui::Context;
use crate::ui::lights::keypad::{self, Keypad, Viewport};
use crate::ui::lights::ladder::draw as draw_ladder;
use crate::ui::lights::{miniature, shape_title};
use crate::ui::widgets::{draw_centered, draw_lines, wrap};

impl SetupScreen {
    /// The board that is on offer, as far as it can be shown, and a line about it.
    pub(super) fn offer(&self, cx: &Context) -> (Grid, String) {
        match self.resumable(cx) {
            Some(session) => (session.game().board().clone(), session.summary()),
            None => self.new_offer(cx),
        }
    }

    fn new_offer(&self, cx: &Context) -> (Grid, String) {
        match self.mode(cx) {
            Mode::Free => (one_press(&self.rules()), format!("{}, par {}", shape_title(self.shape()), self.par())),
            Mode::Level(level) => {
                let (best, shape) =
                    (Ladder::of(&cx.profile).solved(level).and_then(|it| it.best), ladder::level_shape(level));
                let best = best.map(|best| format!(", your best {best}")).unwrap_or_default();
                (Board::dark(shape).into(), format!("Level {level}: {}, par {level}{best}", shape_title(shape)))
            }
            Mode::Daily(daily) => {
                let done = cx.profile.statistics().day(GameName::Lights, daily.date);
                let done = done
                    .map(|day| day.first.map_or(", given up".into(), |presses| format!(", done in {presses}")))
                    .unwrap_or_default();
                (
                    ladder::daily(daily.date).into(),
                    format!("{}, par {}{done}", daily.date.strftime("%A"), ladder::daily_par(daily.date)),
                )
            }
            Mode::Custom | Mode::Challenge(_) | Mode::Lesson(_) => (self.drawing(cx).board, "Your drawing".into()),
        }
    }

    pub(super) fn draw_board(&self, board: &Grid, area: Rect, frame: &mut Buffer, cx: &Context) {
        if self.choice.mode == Menu::Levels {
            return draw_ladder(Ladder::of(&cx.profile), self.level(cx), area, frame, cx);
        }
        if !keypad::fits(board.shape(), area.as_size()) {
            let picture = miniature::draw(board, keypad::LIT, area.as_size(), cx.theme);
            draw_centered(&picture, area, frame);
            return;
        }
        Keypad::plain(board).draw(&mut Viewport::default(), area, frame, cx.theme);
    }
}

/// A dark board after one press, which shows the rules.
fn one_press(rules: &Rules) -> Grid {
    let shape = rules.shape();
    let wanted = if shape.wraps() { Cell::default() } else { Cell { x: shape.width() / 2, y: shape.height() / 2 } };
    let nearest = rules.keys().min_by_key(|key| key.x.abs_diff(wanted.x) + key.y.abs_diff(wanted.y));
    Grid::of(rules, nearest).effect()
}

/// Draws a line at the foot of `area`, and returns what is left above it.
pub fn draw_caption(text: String, area: Rect, frame: &mut Buffer) -> Rect {
    let [rest, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
    draw_lines(&wrap(&Line::from(text).centered(), foot.width), foot, frame);
    rest
}
