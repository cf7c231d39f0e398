//! The wait for a puzzle to be dealt.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::engine::Cancelled;
use crate::engine::life::puzzle::{Mode, Order, Puzzle, Session};
use crate::profile::lifecycle::TrackedGame;
use crate::ui::Context;
use crate::ui::current_game::OnScreen;
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::FormAction;

#[derive(Default)]
pub struct Dealer(Pending<Result<(Mode, Puzzle), Cancelled>>);

impl Dealer {
    pub fn of(order: Order, cx: &mut Context) -> Self {
        Self(cx.spawn(move |control| Ok((order.mode(), order.deal(control)?))))
    }

    pub fn is_dealing(&self) -> bool {
        self.0.is_waiting()
    }

    pub fn take(&mut self, cx: &mut Context) -> Option<TrackedGame<Session>> {
        let (mode, puzzle) = self.0.take()?.ok()?;
        Some(cx.opener().life_puzzle(mode, puzzle))
    }
}

/// Opens the puzzle's screen once it is dealt. Keys typed meanwhile wait for it.
pub fn open(order: Order, cx: &mut Context) {
    let dealer = Dealer::of(order, cx);
    cx.open(DealingScreen(dealer));
}

/// A deal takes a few frames at most, so the screen below stays in view and only its footer changes.
struct DealingScreen(Dealer);

impl Controls for DealingScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        if action == FormAction::Back {
            cx.close();
        }
    }
}

impl Screen for DealingScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(FormAction::Back, "stop dealing")]
    }

    fn draw(&mut self, _area: Rect, _frame: &mut Buffer, _cx: &Context) {}

    fn is_overlay(&self) -> bool {
        true
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(game) = self.0.take(cx) {
            cx.close();
            Session::open_screen(game, cx);
        }
    }

    fn is_busy(&self) -> bool {
        self.0.is_dealing()
    }
}
