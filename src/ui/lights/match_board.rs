//! The board of a match in a club.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::keypad::{FAR, Keypad, Pointer, Viewport};
use super::play::aim_and_fault;
use super::{help_pages, layout};
use crate::engine::club::matches::{BoardRace, Due, MatchView, Move, Race};
use crate::engine::lights::Cell;
use crate::engine::text::grouped;
use crate::ui::Context;
use crate::ui::club::{MatchAction, MatchBoard, Played};
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::screen::{Hint, Page};
use crate::ui::widgets::side_panel::PanelText;

pub struct LightsBoard {
    race: BoardRace,
    is_due: bool,
    view: Viewport,
}

impl LightsBoard {
    pub fn new(race: BoardRace) -> Self {
        Self { view: Viewport::new(race.start.rules()), is_due: false, race }
    }
}

impl MatchBoard for LightsBoard {
    fn update(&mut self, game: &MatchView) {
        if let Race::Lights(race) = &game.race {
            (self.race, self.is_due) = (race.clone(), game.due() == Due::Press);
        }
    }

    fn act(&mut self, action: MatchAction, cx: &mut Context) -> Played {
        let shape = self.race.board.shape();
        match action {
            MatchAction::Move(direction) => self.view.step(direction, 1, shape),
            MatchAction::MoveFar(direction) => self.view.step(direction, FAR, shape),
            MatchAction::Play => return Ok(Some(Move::Press(self.view.cursor))),
            MatchAction::Copy => cx.copy(self.race.board.to_string(), "the board"),
            MatchAction::Clear | MatchAction::Repeat => return Err(BoardRace::NO_UNDO.into()),
            _ => return Err("that key is for Mastermind".into()),
        }
        Ok(None)
    }

    fn click(&mut self, target: Target) -> Option<MatchAction> {
        let Target::Cell { x, y } = target else { return None };
        self.view.cursor = Cell { x, y };
        Some(MatchAction::Play)
    }

    fn help_for(&self, action: MatchAction, usual: &'static str) -> Option<&'static str> {
        use MatchAction::*;
        match action {
            Digit(_) | Clear | Fill | Repeat | Review => None,
            Move(_) => Some("move the cursor"),
            Play => Some("press the key"),
            Copy => Some("copy the board; at the end, the result"),
            MoveFar(_) | Again | Leave | Back => Some(usual),
        }
    }

    fn details(&self, _cx: &Context) -> Vec<Line<'static>> {
        let moves = format!("Moves {}", grouped(self.race.presses.len())).bold();
        vec![Line::from(vec![moves, format!("  Par {}", self.race.par).into()])]
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let moving = [cx.hint(MatchAction::Play, "press"), cx.moves_hint(&Direction::ALL, "move")];
        moving.into_iter().filter(|_| self.is_due).collect()
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        layout::size(self.race.board.shape(), room)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context, write: &dyn Fn(&mut PanelText)) {
        let (goal, pointer) = (&self.race.start.goal, if self.is_due { Pointer::Cross } else { Pointer::Hidden });
        let dotted = Some(goal).filter(|goal| self.is_due && !goal.is_all_lit());
        let keypad = Keypad { pointer, dotted, ..Keypad::plain(&self.race.board) };
        layout::draw(&keypad, &mut self.view, area, frame, cx, |text| {
            text.title = "Match".into();
            if self.is_due && !(text.is_brief && goal.is_dark()) {
                text.say(aim_and_fault(goal).0.bold());
            }
            write(text);
            if self.is_due && !text.is_brief {
                text.gap();
                text.aside(goal.rules().in_words());
                text.gap();
                text.aside("Fewer presses win. Every press counts: there is no undo.");
            }
        });
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(self.race.start.rules(), cx)
    }
}
