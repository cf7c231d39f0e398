//! Playing a board.

mod actions;
mod elimination;
mod explain;
mod lesson;
mod matrix;
mod screen;
mod solutions;
mod status;
mod tips;

pub use actions::PlayAction;
pub use status::aim_and_fault;

use super::keypad::{FAR, Viewport};
use super::{Dealer, editor, tracked};
use crate::engine::lights::elimination::MOST_UNKNOWNS;
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::session::{Command, Event, Refusal};
use crate::engine::lights::{GridGame, Mode, Position, Session};
use crate::engine::playable::Playable;
use crate::engine::text::sentence;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::lights::ParChoice;
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::pending::Pending;
use crate::ui::screen::Controls;
use explain::Topic;

pub struct GameScreen {
    current: CurrentGame<Session>,
    view: Viewport,
    topic: Option<Topic>,
    scroll: elimination::Scroll,
    dealer: Dealer,
    editing: Pending<GridGame>,
}

impl GameScreen {
    pub fn new(game: TrackedGame<Session>, cx: &Context) -> Self {
        let (view, (scroll, dealer, editing)) = (Viewport::new(game.session().game().rules()), Default::default());
        Self { current: CurrentGame::new(game, &cx.profile), view, topic: None, scroll, dealer, editing }
    }

    fn session(&self) -> &Session {
        self.current.session()
    }

    fn game(&self) -> &GridGame {
        self.session().game()
    }

    fn is_over(&self) -> bool {
        self.session().outcome().is_some()
    }

    /// Takes what has come from the dealer, the editor and the question.
    fn take_answers(&mut self, cx: &mut Context) {
        let dealt = self.dealer.take(cx).map(|game| (Mode::Free, game));
        if let Some((mode, game)) = dealt.or(self.editing.take().map(|game| (Mode::Custom, game))) {
            self.current.replace(tracked(mode, game, cx));
        }
        if self.current.refresh(cx) {
            (self.view, self.topic) = (Viewport::new(self.game().rules()), None);
        }
    }

    fn apply(&mut self, command: Command, cx: &mut Context) {
        let events = match self.current.apply(command, cx) {
            Ok(events) => events,
            Err(Refusal::OnlySolution) => return cx.tell(sentence(Refusal::OnlySolution)),
            Err(refusal) => return cx.warn(self.with_way_out(refusal, cx)),
        };
        let cost = self.current.cost_of_help().filter(|_| events.contains(&Event::Helped));
        let is_first_help = cost.is_some();
        if let (Some(cost), [Event::Helped]) = (cost, &events[..]) {
            cx.tell(cost);
        }
        for event in events {
            match event {
                Event::Pressed(cell) | Event::Pointed(cell) => self.view.cursor = cell,
                Event::Won => self.topic = None,
                Event::Restarted => {
                    cx.tell(format!("Back at the start. {} replays your moves.", cx.keymap.label(PlayAction::Redo)));
                }
                Event::Hinted { press, to_go } => {
                    self.view.cursor = press;
                    let more = if is_first_help { ". Marked as helped".into() } else { format!(": {to_go} to go") };
                    cx.tell(format!("Press this key{more}."));
                }
                Event::Helped => {}
            }
        }
    }

    /// A refusal, with the key to press instead where there is one.
    fn with_way_out(&self, refusal: Refusal, cx: &Context) -> String {
        let [restart, explain, solution] =
            [PlayAction::Restart, PlayAction::Explain, PlayAction::Solution].map(|action| cx.keymap.label(action));
        match refusal {
            Refusal::Over if self.session().is_won() => format!("It is solved. {restart} plays it again."),
            Refusal::Over => format!("This game is over. {restart} plays it again."),
            Refusal::NoSolution => format!("There is no solution. {explain} shows why."),
            Refusal::NoGuide => format!("First {explain} to explain, or {solution} for a solution."),
            Refusal::InLesson => format!("Not in a lesson. {} gives a tip.", cx.keymap.label(PlayAction::Tip)),
            _ => sentence(refusal),
        }
    }

    fn next_level(&self) -> Option<usize> {
        match self.session().mode() {
            Mode::Level(level) if level < LEVELS && self.is_over() => Some(level + 1),
            _ => None,
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        match self.next_level().map(Mode::Level).and_then(|mode| Some((mode, mode.game()?))) {
            Some((mode, game)) => self.current.replace(tracked(mode, game, cx)),
            None => {
                let choice = self.game().par().map(ParChoice::Exact).unwrap_or_default();
                self.dealer.deal(self.game().goal().clone(), choice, cx);
            }
        }
    }

    fn explain(&mut self, topic: Topic, cx: &mut Context) {
        self.topic = Some(topic);
        self.scroll.follow();
        if matches!(topic, Topic::Solutions | Topic::Elimination { step: 1.. }) {
            self.apply(Command::ReadAnswer, cx);
        }
    }

    fn step_elimination(&mut self, by: isize, cx: &mut Context) {
        let Some(last) = elimination::of(self.game()).map(|elimination| elimination.steps.len() - 1) else {
            return cx.warn(format!("Elimination is shown for boards of up to {MOST_UNKNOWNS} keys."));
        };
        match self.topic {
            Some(Topic::Elimination { step }) => match step.saturating_add_signed(by).min(last) {
                next if next != step => self.explain(Topic::Elimination { step: next }, cx),
                _ => cx.tell(if by > 0 { "That was the last step." } else { "This is the first step." }),
            },
            _ => self.explain(Topic::Elimination { step: 0 }, cx),
        }
    }

    /// What the editor starts from. A finished game has nothing left but its start.
    fn position(&self) -> Position {
        let board = if self.is_over() { self.game().start() } else { self.game().board() };
        Position { board: board.clone(), goal: self.game().goal().clone() }
    }
}

impl Controls for GameScreen {
    type Action = PlayAction;

    fn act(&mut self, action: PlayAction, cx: &mut Context) {
        use PlayAction::*;
        let (shape, cursor, is_over) = (self.game().board().shape(), self.view.cursor, self.is_over());
        if matches!(action, Undo | Redo | Restart | Tip | Hint | Solution) {
            self.topic.take_if(|topic| topic.hides_board() || action == Tip);
        }
        let is_lesson = self.session().lesson().is_some();
        match (action, self.topic) {
            _ if is_lesson && !lesson::allows(action) => cx.warn(self.with_way_out(Refusal::InLesson, cx)),
            (Move(direction), Some(Topic::Elimination { .. })) => self.scroll.step(direction, 1),
            (MoveFar(direction), Some(Topic::Elimination { .. })) => self.scroll.step(direction, FAR),
            (Press | Move(_) | MoveFar(_), Some(topic)) if topic.hides_board() => {
                cx.warn(format!("{} leads back to the board.", cx.keymap.label(Back)));
            }
            (Move(direction), _) => self.view.step(direction, 1, shape),
            (MoveFar(direction), _) => self.view.step(direction, FAR, shape),
            (Press, _) if !is_over => self.apply(Command::Press(cursor), cx),
            (Press | New, _) if is_lesson => self.current.go_to_next_lesson(cx),
            (Press | New, _) => self.go_on(cx),
            (Undo, _) => self.apply(Command::Undo, cx),
            (Redo, _) => self.apply(Command::Redo, cx),
            (Restart, _) if !is_over => self.apply(Command::Restart, cx),
            (Restart, _) => {
                self.current.replace(TrackedGame::new(self.session().again(), cx.new_game_id(), &cx.profile))
            }
            (Tip, _) => self.apply(Command::Tip, cx),
            (Hint, _) => self.apply(Command::Hint(cursor), cx),
            (Solution, _) => self.apply(Command::ToggleGuide, cx),
            (Explain | Back, Some(_)) => self.topic = None,
            (Explain, None) => self.explain(Topic::first(self.game()), cx),
            (Next, Some(topic)) => self.explain(topic.next(self.game()), cx),
            (Next, None) => self.apply(Command::NextGuide, cx),
            (StepOn, _) => self.step_elimination(1, cx),
            (StepBack, _) => self.step_elimination(-1, cx),
            (LastStep, _) => self.step_elimination(isize::MAX, cx),
            (FirstStep, _) => self.step_elimination(isize::MIN, cx),
            (Edit, _) => self.editing = editor::open(self.position(), None, cx),
            (Copy, _) if is_over => self.current.copy_result(cx),
            (Copy, _) => cx.copy(self.game().board().to_string(), "the board"),
            (Back, None) if self.session().tip().is_some() => self.apply(Command::CloseTip, cx),
            (Back, None) => cx.close(),
        }
    }

    fn help_for(&self, action: PlayAction, usual: &'static str) -> Option<&'static str> {
        match self.session().lesson() {
            Some(_) if action == PlayAction::New => Some("go to the next lesson"),
            Some(_) if action == PlayAction::Back => Some("close the tip, or go back"),
            Some(_) => lesson::allows(action).then_some(usual),
            None => Some(usual),
        }
    }
}
