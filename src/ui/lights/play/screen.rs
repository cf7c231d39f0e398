use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::explain::{self, Topic};
use super::{Play, PlayAction, elimination, solutions, status};
use crate::engine::lights::{Board, Cell};
use crate::engine::text::grouped;
use crate::profile::lights::Mode;
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::lights::keypad::{Keypad, Mark, Pointer};
use crate::ui::lights::{TITLE, editor, lessons, mode_title, shape_title, stage};
use crate::ui::pending::Pending;
use crate::ui::screen::{Header, Hint, Page, Screen};

impl Play {
    fn mark(&self, cell: Cell) -> Option<Mark> {
        match (self.topic, &self.review, &self.guide) {
            (Some(Topic::Proof), ..) => self.game().witness()?.is_lit(cell).then(explain::witness_mark),
            (_, Some(review), _) => status::review_mark(review, cell),
            (.., Some(guide)) => guide.presses.is_lit(cell).then(status::press_mark),
            _ => None,
        }
    }
}

impl Screen for Play {
    fn header(&self, cx: &Context) -> Header {
        let par = match self.game().par() {
            Some(par) => Span::raw(format!("Par {par}")),
            None => Span::styled("No solution", cx.theme.bad()),
        };
        let mut score =
            Line::from(vec![format!("Moves {}", grouped(self.game().moves().len())).bold(), "  ".into(), par]);
        if self.session.helped {
            score.spans.insert(0, Span::styled("helped  ", cx.theme.muted()));
        }
        let title = [TITLE.into(), mode_title(self.session.mode), shape_title(self.game().board().shape())];
        Header::titled(title).detail(if self.dealer.is_dealing() { "Dealing…".into() } else { score })
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use PlayAction::*;
        let (is_won, is_solvable) = (self.review.is_some(), self.game().par().is_some());
        let onward = if self.next_level().is_some() { "next level" } else { "new board" };
        let next_topic = self.topic.map_or("", |topic| topic.next(self.game()).name());
        let keys = match self.topic {
            Some(Topic::Elimination { .. }) => {
                vec![(StepOn, "step"), (StepBack, "back"), (Next, next_topic), (Back, "close")]
            }
            Some(Topic::Solutions) if is_won => vec![(Next, next_topic), (Back, "close")],
            Some(Topic::Solutions) => vec![(Next, next_topic), (Back, "close"), (Solution, "mark on the board")],
            Some(_) => vec![(Next, next_topic), (Back, "close"), (Press, if is_won { onward } else { "press" })],
            None if is_won => {
                vec![(Press, onward), (Restart, "again"), (Explain, "why"), (Copy, "copy"), (Back, "menu")]
            }
            None if !is_solvable => {
                vec![
                    (Explain, "why not"),
                    (Edit, "edit"),
                    (Press, "press"),
                    (Undo, "undo"),
                    (New, "new"),
                    (Back, "menu"),
                ]
            }
            None if self.guide.is_some() => {
                vec![
                    (Press, "press"),
                    (Solution, "hide"),
                    (Next, "next solution"),
                    (Undo, "undo"),
                    (Explain, "why"),
                    (Back, "menu"),
                ]
            }
            None => vec![
                (Press, "press"),
                (Undo, "undo"),
                (Hint, "hint"),
                (Solution, "solution"),
                (Explain, "why"),
                (Edit, "edit"),
                (New, "new"),
                (Back, "menu"),
                (Restart, "restart"),
            ],
        };
        let mut hints: Vec<_> = keys.into_iter().map(|(action, label)| cx.hint(action, label)).collect();
        if self.topic.is_some_and(|topic| !topic.hides_board()) {
            hints.push(cx.moves_hint(&[Direction::Left, Direction::Right, Direction::Up, Direction::Down], "move"));
        }
        hints
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (game, cursor) = (self.game(), self.view.cursor);
        let words = match self.topic {
            Some(Topic::Elimination { step }) => return elimination::draw(game, step, area, frame, cx.theme),
            Some(Topic::Solutions) => return solutions::draw(game, area, frame, cx.theme),
            Some(Topic::Equation) => explain::equation(game, cursor, cx),
            Some(Topic::Proof) => explain::proof(game, cursor, cx.theme),
            None => status::words(self, cx),
        };
        let is_drawn = |goal: &&Board| !goal.is_all_lit() && self.review.is_none();
        let pointer = if self.review.is_some() && self.topic.is_none() { Pointer::Hidden } else { Pointer::Cross };
        let dotted = Some(game.goal()).filter(is_drawn);
        let mut view = self.view;
        let keypad = Keypad { board: game.board(), pointer, mark: &|cell| self.mark(cell), dotted };
        stage::draw(&keypad, &mut view, &words, area, frame, cx.theme);
        self.view = view;
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        stage::size(self.game().board().shape(), room)
    }

    fn lessons(&self, cx: &Context) -> Vec<Page> {
        lessons::pages(self.game().board().shape(), cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        let dealt = self.dealer.take(cx).map(|game| (Mode::Free, game));
        if let Some((mode, game)) = dealt.or(Pending::settle(&mut self.editing).map(|game| (Mode::Custom, game))) {
            *self = Self::new(mode, game, cx);
        }
        self.settle_claim(cx);
    }

    fn is_busy(&self) -> bool {
        self.dealer.is_dealing()
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.editing = Some(editor::open(self.position(), Some(text), cx));
        true
    }
}
