//! What a click does in each phase of a game: what the keys for it would.

use super::keys::BoardAction;
use super::notes_grid::GridCursor;
use super::screen::GameScreen;
use crate::engine::mastermind::session::Phase;
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::screen::Controls;

impl GameScreen {
    pub(super) fn take_click(&mut self, target: Target, cx: &mut Context) {
        let (phase, state) = (self.phase(), &mut self.state);
        state.notes_cursor.take_if(|_| matches!(target, Target::Peg(_) | Target::Slot(_)));
        match target {
            Target::Peg(digit) => self.act(BoardAction::Digit(digit), cx),
            Target::Slot(slot) if slot == state.row.cursor => self.act(BoardAction::Move(Direction::Up), cx),
            Target::Slot(slot) => state.row.cursor = slot,
            Target::Cell { x: column, y: slot } if phase == Phase::Guessing => {
                // The notes keep the keys only if they had them.
                let had_keys = state.notes_cursor.replace(GridCursor::at(slot, column)).is_some();
                self.act(BoardAction::Mark, cx);
                self.state.notes_cursor.take_if(|_| !had_keys);
            }
            Target::Value { row: field, .. } => state.reply.count_up(field),
            Target::Row(row) => {
                state.computer.choose(row, self.game.session());
                state.reply.digits.clear();
            }
            _ => {}
        }
    }
}
