use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::explain::{self, Topic};
use super::{GameScreen, PlayAction, elimination, lesson, solutions, status, tips};
use crate::engine::lights::{Cell, Exercise, Grid};
use crate::engine::playable::Playable;
use crate::engine::text::grouped;
use crate::ui::Context;
use crate::ui::challenge;
use crate::ui::keys::Direction;
use crate::ui::lights::keypad::{KeyMark, Keypad, Pointer};
use crate::ui::lights::{editor, help_pages, layout, title_parts};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::theme::Glyphs;

const ARROWS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

impl GameScreen {
    fn mark(&self, cell: Cell) -> Option<KeyMark> {
        let tip = self.session().tip().filter(|_| self.topic.is_none());
        let of_tip = tip.and_then(|(tip, rung)| tips::mark(tip, rung, cell));
        of_tip.or_else(|| match (self.topic, self.session().review(), self.session().guide()) {
            (Some(Topic::Proof), ..) => explain::witness_mark(self.game().witness()?, cell),
            (_, Some(review), _) => status::review_mark(review, cell),
            (.., Some(guide)) => status::press_mark().counting(&guide.presses, cell),
            _ => lesson::mark(self.session(), cell),
        })
    }
}

impl Screen for GameScreen {
    fn header(&self, cx: &Context) -> Header {
        let lesson = self.session().lesson();
        let par = match lesson.map(|lesson| lesson.par).or(self.game().par()) {
            Some(par) if self.game().is_par_proven() => Span::raw(format!("Par {par}")),
            Some(par) if cx.theme.glyphs == Glyphs::Unicode => Span::raw(format!("Par ≤{par}")),
            Some(par) => Span::raw(format!("Par <={par}")),
            None => Span::styled("No solution", cx.theme.bad()),
        };
        let mut score =
            Line::from(vec![format!("Moves {}", grouped(self.session().move_count())).bold(), "  ".into(), par]);
        if let Some(mark) = self.current.mark() {
            score.spans.insert(0, Span::styled(format!("{mark}  "), cx.theme.muted()));
        }
        let title = title_parts(self.session().mode().to_string(), self.game().rules());
        let header = lesson.map_or(Header::titled(title), crate::ui::lesson::header);
        let header = header.detail(if self.dealer.is_dealing() { "Dealing…".into() } else { score });
        self.current.score_to_beat().into_iter().fold(header, Header::detail)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use PlayAction::*;
        let (is_over, is_solvable) = (self.is_over(), self.game().par().is_some());
        let onward = if self.next_level().is_some() { "next level" } else { "new board" };
        let again =
            if self.session().daily().is_some() || self.session().terms().is_some() { "practise" } else { "again" };
        let next_topic = self.topic.map_or("", |topic| topic.next(self.game()).name());
        let of_lesson = self.session().lesson().map(|lesson| lesson::footer(lesson, is_over));
        let of_tip = self.session().tip().filter(|_| self.topic.is_none()).map(|(_, rung)| tips::footer(rung));
        let keys = of_tip.or(of_lesson).unwrap_or_else(|| match self.topic {
            Some(Topic::Elimination { .. }) => {
                vec![(StepOn, "step"), (StepBack, "back"), (LastStep, "end"), (Next, next_topic), (Back, "close")]
            }
            Some(Topic::Solutions) if is_over => vec![(Next, next_topic), (Back, "close")],
            Some(Topic::Solutions) => vec![(Next, next_topic), (Back, "close"), (Solution, "mark on the board")],
            Some(_) => vec![(Next, next_topic), (Back, "close"), (Press, if is_over { onward } else { "press" })],
            None if is_over => {
                let copy = challenge::copy_label(self.session());
                vec![(Press, onward), (Restart, again), (Explain, "why"), (Copy, copy), (Back, "menu")]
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
            None if self.session().guide().is_some() => {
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
                (Tip, "tip"),
                (Undo, "undo"),
                (Hint, "hint"),
                (Explain, "why"),
                (New, "new"),
                (Back, "menu"),
                (Solution, "solution"),
                (Edit, "edit"),
                (Restart, "restart"),
            ],
        });
        let mut hints: Vec<_> = keys.into_iter().map(|(action, label)| cx.hint(action, label)).collect();
        let arrows = cx.moves_hint(&ARROWS, "move");
        match self.topic {
            None if !is_over => hints.insert(1, arrows),
            Some(topic) if !topic.hides_board() => hints.push(arrows),
            Some(Topic::Elimination { .. }) if self.game().rules().key_count() > elimination::MOST_UNSCROLLED => {
                hints.insert(3, cx.moves_hint(&ARROWS, "scroll"));
            }
            _ => {}
        }
        hints
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (game, cursor) = (self.current.session().game(), self.view.cursor);
        cx.focus(area.inner(Margin::new(2, 1)));
        match self.topic {
            Some(Topic::Elimination { step }) => {
                cx.on_wheel_towards(&Direction::ALL);
                return elimination::draw(game, step, &mut self.scroll, area, frame, cx.theme);
            }
            Some(Topic::Solutions) => return solutions::draw(game, area, frame, cx.theme),
            _ => {}
        }
        let is_drawn = |goal: &&Grid| !goal.is_all_lit() && !self.is_over();
        let pointer = match self.is_over() && self.topic.is_none() {
            true => Pointer::Hidden,
            false if self.session().exercise().is_some_and(Exercise::is_mending) => Pointer::Key,
            false => Pointer::Cross,
        };
        let dotted = Some(game.goal()).filter(is_drawn);
        let mut view = self.view;
        let keypad = Keypad { board: &self.session().lights(), pointer, mark: &|cell| self.mark(cell), dotted };
        layout::draw(&keypad, &mut view, area, frame, cx, |panel| match self.topic {
            Some(Topic::Equation) => explain::equation(game, cursor, panel, cx),
            Some(Topic::Proof) => explain::proof(game, cursor, panel),
            _ => match (self.session().lesson(), self.session().tip()) {
                (Some(lesson), tip) => {
                    // Under the board there is no frame to bear the title.
                    if tip.is_none() && !layout::has_panel(game.board().shape(), area.width) {
                        panel.say(lesson.title.as_str().bold());
                    }
                    lesson::write(lesson, self.session(), panel, cx);
                }
                (None, Some((tip, rung))) => {
                    panel.title = "Tip".into();
                    tips::write(tip, rung, panel);
                }
                (None, None) => status::write(&self.current, panel, cx),
            },
        });
        self.view = view;
    }

    /// Beside an explanation a click chooses the key to explain, and a second one presses it.
    fn click(&mut self, target: Target, cx: &mut Context) {
        let Target::Cell { x, y } = target else { return };
        let was_chosen = std::mem::replace(&mut self.view.cursor, Cell { x, y }) == Cell { x, y };
        if !self.is_over() && (self.topic.is_none() || was_chosen) {
            self.act(PlayAction::Press, cx);
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        match self.topic {
            Some(Topic::Elimination { .. }) => elimination::size(self.game().rules(), room),
            _ => layout::size(self.game().board().shape(), room),
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        self.session().lesson().map(crate::ui::lesson::page)
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(self.game().rules(), cx)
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

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        match self.session().lesson() {
            Some(_) => cx.warn("A lesson has a board of its own. Leave it to paste another."),
            None => self.editing = editor::open(self.position(), Some(text), cx),
        }
        true
    }
}
