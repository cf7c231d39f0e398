//! The screens of Lights Out.

mod editor;
mod keypad;
mod lessons;
mod miniature;
mod play;
mod setup;
mod stage;
#[cfg(test)]
mod tests;

use jiff::civil::Date;
use ratatui::layout::Size;
use ratatui::text::Line;

use super::Context;
use super::home::Unfinished;
use super::pending::Pending;
use super::theme::Theme;
use crate::engine::lights::{self, Board, Cell, DealError, Edges, Game, Shape};
use crate::engine::text::counted;
use crate::engine::text::sentence;
use crate::profile::Profile;
use crate::profile::lights::{Challenge, Mode, Position, Session, all_saved};
use crate::profile::statistics::{Daily, Puzzle};
pub(super) use editor::EditAction;
use play::Play;
pub(super) use play::PlayAction;
use setup::Setup;

const TITLE: &str = "Lights Out";

pub fn open_setup(cx: &mut Context) {
    let setup = Setup::new(cx);
    cx.open(setup);
}

/// The game that was played last, if it is unfinished, and otherwise the set-up screen.
pub fn open_latest(cx: &mut Context) {
    match unfinished(&cx.profile).into_iter().max_by_key(|game| cx.profile.recency(game.slot)) {
        Some(game) => (game.resume)(cx),
        None => open_setup(cx),
    }
}

/// A game, over the set-up screen.
pub fn open_game(mode: Mode, game: Game, cx: &mut Context) {
    open_setup(cx);
    start_game(mode, game, cx);
}

fn start_game(mode: Mode, game: Game, cx: &mut Context) {
    let play = Play::new(mode, game, cx);
    cx.open(play);
}

pub fn daily_mode(date: Date, cx: &Context) -> Mode {
    Mode::Daily(Daily { date, late: date != cx.clock.today })
}

pub(super) fn unfinished(profile: &Profile) -> Vec<Unfinished> {
    let offer = |session: &Session| {
        let (mode, game) = (session.mode, session.game.clone());
        Unfinished {
            game: Puzzle::Lights,
            slot: mode.slot().any(),
            summary: summary(session),
            resume: Box::new(move |cx| open_game(mode, game, cx)),
        }
    };
    all_saved(profile).map(offer).collect()
}

/// For the home screen: a board one press from solved.
pub(super) fn picture(theme: Theme) -> Vec<Line<'static>> {
    let mut board = Board::dark(Shape::nearest_playable(7, 3, Edges::Flat));
    board.press(Cell { x: 3, y: 1 });
    miniature::draw(&board, keypad::LIT, Size::new(50, 9), theme)
}

fn summary(Session { mode, game, .. }: &Session) -> String {
    let moves = counted(game.moves().len(), "move", "moves");
    format!("{}, {}, {moves} made", mode_title(*mode), shape_title(game.board().shape()))
}

fn mode_title(mode: Mode) -> String {
    match mode {
        Mode::Level(level) => format!("Level {level}"),
        Mode::Daily(daily) => format!("Daily {}", daily.date),
        Mode::Free => "Free play".into(),
        Mode::Custom => "Your board".into(),
    }
}

fn shape_title(shape: Shape) -> String {
    shape.to_string().replace('x', "×")
}

fn side_limits(edges: Edges) -> String {
    let (least, most) = edges.playable_sides().into_inner();
    format!("Sides run from {least} to {most}{}.", if edges == Edges::Wrap { " where the edges wrap" } else { "" })
}

/// Deals in the background: a par near the largest takes a search.
#[derive(Default)]
struct Dealer(Option<Pending<Result<Game, DealError>>>);

impl Dealer {
    fn deal(&mut self, goal: Board, challenge: Challenge, cx: &mut Context) {
        let seed = cx.seed();
        self.0 = Some(cx.spawn(move |control| {
            let lights = lights::deal(goal.shape(), challenge.par(goal.shape()), seed, control)?;
            Ok(Position::away_from(goal, &lights)?.game()?)
        }));
    }

    fn is_dealing(&self) -> bool {
        self.0.is_some()
    }

    fn take(&mut self, cx: &mut Context) -> Option<Game> {
        Pending::settle(&mut self.0)?.map_err(|refusal| cx.warn(sentence(refusal))).ok()
    }
}
