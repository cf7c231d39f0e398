//! Playing a puzzle: what the keys do.

use super::PuzzleAction;
use super::dealing::Dealer;
use crate::engine::life::puzzle::session::{Command, Event, Refusal};
use crate::engine::life::puzzle::{Order, Place, Session};
use crate::engine::playable::Playable;
use crate::engine::text::sentence;
use crate::profile::lifecycle::TrackedGame;
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::keys::Direction;
use crate::ui::screen::Controls;

const FAR_STEPS: i32 = 5;

pub struct PuzzleScreen {
    pub current: CurrentGame<Session>,
    pub cursor: Place,
    pub shows_why: bool,
    /// Whether a board that scrolls shows what the tip is about, until the cursor next moves.
    pub follows_tip: bool,
    pub dealer: Dealer,
}

impl PuzzleScreen {
    pub fn new(game: TrackedGame<Session>, cx: &Context) -> Self {
        let (current, cursor, dealer) = (CurrentGame::new(game, &cx.profile), Place::default(), Dealer::default());
        Self { current, cursor, shows_why: false, follows_tip: false, dealer }
    }

    pub fn session(&self) -> &Session {
        self.current.session()
    }

    pub fn is_over(&self) -> bool {
        self.session().outcome().is_some()
    }

    /// Takes what has come from the dealer and the question.
    pub fn take_answers(&mut self, cx: &mut Context) {
        if let Some(game) = self.dealer.take(cx) {
            self.current.replace(game);
        }
        if self.current.refresh(cx) {
            self.cursor = Place::default();
        }
    }

    fn step(&mut self, direction: Direction, steps: i32) {
        let ((across, down), (width, height)) = (direction.step(), self.session().puzzle().given.size());
        let Place { x, y } = self.cursor.moved((across as i32 * steps, down as i32 * steps));
        self.cursor = Place { x: x.clamp(0, width - 1), y: y.clamp(0, height - 1) };
    }

    pub fn apply(&mut self, command: Command, cx: &mut Context) {
        let events = match self.current.apply(command, cx) {
            Ok(events) => events,
            Err(Refusal::Over) => {
                return cx
                    .warn(format!("The puzzle is over. {} plays it again.", cx.keymap.label(PuzzleAction::Restart)));
            }
            Err(refusal) => return cx.warn(sentence(refusal)),
        };
        let cost = self.current.cost_of_help().filter(|_| events.contains(&Event::Helped));
        for event in events {
            match event {
                Event::Toggled(place) => self.cursor = place,
                Event::Pointed(place) => (self.cursor, self.follows_tip) = (place, false),
                Event::Hinted { place, to_go } => {
                    self.cursor = place;
                    cx.tell(format!("{}: {to_go} to go.", self.session().move_in_words(place)));
                }
                Event::Restarted => {
                    cx.tell(format!("Back at the start. {} replays your moves.", cx.keymap.label(PuzzleAction::Redo)));
                }
                Event::Won => self.shows_why = false,
                Event::Helped => {}
            }
        }
        if let Some(cost) = cost {
            cx.tell(cost);
        }
    }

    fn deal_next(&mut self, cx: &mut Context) {
        self.dealer = Dealer::of(Order::Grade { grade: self.session().mode().grade(), seed: cx.seed() }, cx);
    }
}

impl Controls for PuzzleScreen {
    type Action = PuzzleAction;

    fn act(&mut self, action: PuzzleAction, cx: &mut Context) {
        use PuzzleAction::*;
        self.follows_tip = action == Tip;
        match action {
            Move(direction) => self.step(direction, 1),
            MoveFar(direction) => self.step(direction, FAR_STEPS),
            Toggle if !self.is_over() => self.apply(Command::Toggle(self.cursor), cx),
            Toggle | New => self.deal_next(cx),
            Run | Step => cx.warn("There is nothing to run: a puzzle is judged at every move."),
            Undo => self.apply(Command::Undo, cx),
            Redo => self.apply(Command::Redo, cx),
            Restart if !self.is_over() => self.apply(Command::Restart, cx),
            Restart => self.current.replace(TrackedGame::practice(self.session().again(), cx.new_game_id())),
            Tip => self.apply(Command::Tip, cx),
            Hint => self.apply(Command::Hint(self.cursor), cx),
            Why => self.shows_why ^= true,
            Copy if self.is_over() => self.current.copy_result(cx),
            Copy => cx.warn("There is no result to copy yet."),
            Back if self.dealer.is_dealing() => self.dealer = Dealer::default(),
            Back => cx.close(),
        }
    }

    fn help_for(&self, action: PuzzleAction, usual: &'static str) -> Option<&'static str> {
        Some(usual).filter(|_| !matches!(action, PuzzleAction::Run | PuzzleAction::Step))
    }
}
