//! Playing a puzzle: what is shown.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::Board;
use super::look::{Label, Look, Occupant, Sign};
use super::play::PuzzleScreen;
use super::{PuzzleAction, TITLE, help, layout, panel_text};
use crate::engine::life::puzzle::{Place, Session, still};
use crate::engine::playable::Playable;
use crate::engine::tip::Rung;
use crate::ui::Context;
use crate::ui::challenge;
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};

/// How each place of the game looks.
pub fn looks(session: &Session, shows_counts: bool) -> impl Fn(Place) -> Look {
    let (cells, surplus) = (session.cells(), session.surplus());
    move |place| {
        let occupant = match (cells.has(place), session.changed().has(place)) {
            (false, _) => Occupant::Nobody,
            (true, false) => Occupant::Given,
            (true, true) => Occupant::Added,
        };
        let letter = session.tip().and_then(|(tip, rung)| tip.letter_at(place, rung)).map(Label::Letter);
        let sign = Sign::of(cells.fate(place)).or(surplus.has(place).then_some(Sign::Surplus));
        Look { occupant, sign, label: letter.or_else(|| Label::count(&cells, place).filter(|_| shows_counts)) }
    }
}

impl PuzzleScreen {
    /// Moves the cursor to a clicked cell, and says whether to toggle it. The "why" view explains it first.
    pub fn point_at(&mut self, target: Target) -> bool {
        let Target::Cell { x, y } = target else { return false };
        let place = Place { x: x as i32, y: y as i32 };
        let was_chosen = std::mem::replace(&mut self.cursor, place) == place;
        !self.is_over() && (was_chosen || !self.shows_why)
    }

    pub fn board<'a>(&self, look: &'a dyn Fn(Place) -> Look) -> Board<'a> {
        let session = self.session();
        let subject = session.tip().and_then(|(tip, _)| tip.subject()).filter(|_| self.follows_tip);
        Board {
            size: session.puzzle().given.size(),
            look,
            cursor: Some(self.cursor).filter(|_| self.shows_why || session.outcome().is_none()),
            focus: subject.unwrap_or(self.cursor),
        }
    }
}

impl Screen for PuzzleScreen {
    fn header(&self, cx: &Context) -> Header {
        let session = self.session();
        let mark = self.current.mark().map(|mark| Span::styled(format!("{mark}  "), cx.theme.muted()));
        let score =
            [format!("Moves {}", session.move_count()).bold(), format!("  Par {}", session.puzzle().par()).into()];
        let detail =
            if self.dealer.is_dealing() { "Dealing…".into() } else { Line::from_iter(mark.into_iter().chain(score)) };
        let header = Header::titled([TITLE.into(), session.mode().to_string(), still::TITLE.into()]).detail(detail);
        self.current.score_to_beat().into_iter().fold(header, Header::detail)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use PuzzleAction::*;
        let hints =
            |keys: &[(PuzzleAction, &str)]| Vec::from_iter(keys.iter().map(|&(key, label)| cx.hint(key, label)));
        let why = (Why, if self.shows_why { "hide why" } else { "why" });
        if self.is_over() {
            let copy = challenge::copy_label(self.session());
            return hints(&[(Toggle, "new puzzle"), (Copy, copy), (Restart, "practise"), why, (Back, "back")]);
        }
        let tip = match self.session().tip() {
            Some((_, Rung::Where | Rung::Why)) => "more",
            _ => "tip",
        };
        let toggle = if self.session().changed().has(self.cursor) { "remove" } else { "add" };
        let mut all =
            hints(&[(Toggle, toggle), (Tip, tip), why, (Undo, "undo"), (Hint, "hint"), (Back, "back"), (New, "new")]);
        all.insert(2, cx.moves_hint(&Direction::ALL, "move"));
        all
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let look = looks(self.session(), self.shows_why);
        let board = self.board(&look);
        let room = layout::draw_words(board.size, area, frame, cx, |panel| panel_text::write(self, panel, cx));
        board.draw_in_play(room, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if self.point_at(target) {
            self.act(PuzzleAction::Toggle, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        layout::size(self.session().puzzle().given.size(), room)
    }

    fn how_to_play(&self, cx: &Context) -> Option<Page> {
        Some(help::how_to_play(cx))
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_answers(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.current.print_day_on_exit(cx);
    }

    fn is_busy(&self) -> bool {
        self.dealer.is_dealing()
    }
}
