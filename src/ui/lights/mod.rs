//! The screens of Lights Out.

mod chase_table;
mod editor;
mod help_pages;
mod key_face;
mod keypad;
mod ladder;
mod layout;
mod match_board;
mod miniature;
mod play;
mod setup;
#[cfg(test)]
mod tests;

use ratatui::layout::Size;
use ratatui::text::Line;

use super::Context;
use super::current_game::{OnScreen, resume_latest};
use super::pending::Pending;
use super::theme::Theme;
use crate::engine::lights::{self, Board, Cell, DealError, Edges, Grid, GridGame, Mode, Rules, Session, Shape};
use crate::engine::playable::Daily;
use crate::engine::text::sentence;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::lights::ParChoice;
pub(super) use editor::EditAction;
pub(super) use match_board::LightsBoard;
use play::GameScreen;
pub(super) use play::PlayAction;
use setup::SetupScreen;

const TITLE: &str = "Lights Out";

pub fn open_setup(cx: &mut Context) {
    cx.open(SetupScreen::new(cx));
}

/// The game that was played last, if it is unfinished, and otherwise the set-up screen.
pub fn open_latest(cx: &mut Context) {
    if !resume_latest::<Session>(cx) {
        open_setup(cx);
    }
}

/// A game, over the set-up screen.
pub fn open_game(mode: Mode, game: GridGame, cx: &mut Context) {
    open_setup(cx);
    Session::open_screen(tracked(mode, game, cx), cx);
}

pub(super) fn open_daily(daily: Daily, cx: &mut Context) {
    Session::open_screen(tracked(Mode::Daily(daily), lights::ladder::daily_game(daily.date), cx), cx);
}

/// Opens the editor, which answers with the board if the player plays it.
pub(super) fn draw_for_friend(cx: &mut Context) -> Pending<GridGame> {
    cx.tell(format!("Draw a board. {} makes it a challenge.", cx.keymap.label(EditAction::Send)));
    editor::open(cx.profile.lights_drawing(), None, cx)
}

fn tracked(mode: Mode, game: GridGame, cx: &mut Context) -> TrackedGame<Session> {
    cx.opener().lights(mode, game)
}

impl OnScreen for Session {
    fn open_screen(game: TrackedGame<Self>, cx: &mut Context) {
        cx.open(GameScreen::new(game, cx));
    }

    fn open_menu(cx: &mut Context) {
        open_setup(cx);
    }
}

/// For the home screen: a board one press from solved.
pub(super) fn picture(theme: Theme) -> Vec<Line<'static>> {
    let mut board = Board::dark(Shape::nearest_playable(7, 3, Edges::Flat));
    board.press(Cell { x: 3, y: 1 });
    miniature::draw(&board.into(), keypad::LIT, Size::new(50, 9), theme)
}

fn shape_title(shape: Shape) -> String {
    shape.to_string().replace('x', "×")
}

fn rules_title(rules: &Rules) -> String {
    rules.to_string().replace('x', "×")
}

/// A header's title, with each departure from the classic rules as a part that can give way by itself.
fn title_parts(mode: String, rules: &Rules) -> impl Iterator<Item = String> {
    [TITLE.into(), mode, shape_title(rules.shape())].into_iter().chain(rules.differences())
}

/// Deals in the background: a par near the largest takes a search.
#[derive(Default)]
struct Dealer(Pending<Result<GridGame, DealError>>);

impl Dealer {
    fn deal(&mut self, goal: Grid, choice: ParChoice, cx: &mut Context) {
        let seed = cx.seed();
        self.0 = cx.spawn(move |control| lights::deal_game(goal.clone(), choice.par(goal.rules()), seed, control));
    }

    fn is_dealing(&self) -> bool {
        self.0.is_waiting()
    }

    fn take(&mut self, cx: &mut Context) -> Option<GridGame> {
        self.0.take()?.map_err(|refusal| cx.warn(sentence(refusal))).ok()
    }
}
