//! Playing a board.

mod actions;
mod elimination;
mod explain;
mod guide;
mod screen;
mod solutions;
mod status;

pub use actions::PlayAction;

use super::keypad::{FAR, View};
use super::{Dealer, editor, mode_title, shape_title, summary};
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::{Cell, Game, Review};
use crate::profile::lights::{Challenge, LADDER, Mode, Position, Session, saved};
use crate::ui::dialogs::confirm;
use crate::ui::pending::Pending;
use crate::ui::screen::Controls;
use crate::ui::{Context, Effect};
use explain::Topic;
use guide::Guide;

const HELPED: &str = "Marked as helped: it sets no best.";

pub struct Play {
    session: Session,
    view: View,
    /// Once the game is won.
    review: Option<Review>,
    guide: Option<Guide>,
    topic: Option<Topic>,
    claim: Claim,
    dealer: Dealer,
    editing: Option<Pending<Game>>,
}

/// A mode keeps one unfinished game, so a new game has to ask before it takes another's place.
enum Claim {
    Granted,
    ToAsk,
    Asked(Option<Pending<()>>),
}

impl Play {
    /// Resumes the mode's saved game if that is the same puzzle.
    pub fn new(mode: Mode, game: Game, cx: &mut Context) -> Self {
        match saved(&cx.profile, mode) {
            Some(old) if Position::start_of(&old.game) == Position::start_of(&game) => Self::of(old.clone()),
            old => {
                let claim = if old.is_some() { Claim::ToAsk } else { Claim::Granted };
                Self { claim, ..Self::of(Session { id: cx.new_game_id(), mode, game, helped: false }) }
            }
        }
    }

    fn of(session: Session) -> Self {
        Self {
            session,
            view: View::default(),
            review: None,
            guide: None,
            topic: None,
            claim: Claim::Granted,
            dealer: Dealer::default(),
            editing: None,
        }
    }

    fn game(&self) -> &Game {
        &self.session.game
    }

    fn settle_claim(&mut self, cx: &mut Context) {
        let Some(old) = saved(&cx.profile, self.session.mode).filter(|old| old.id != self.session.id).cloned() else {
            return;
        };
        match &mut self.claim {
            Claim::Granted => {}
            Claim::ToAsk => {
                let cost = if old.game.par().is_some() { " It counts as a loss." } else { "" };
                let question =
                    confirm::ask("Give up the unfinished game?", &format!("{}.{cost}", summary(&old)), "give up", cx);
                self.claim = Claim::Asked(Some(question));
            }
            Claim::Asked(question) => {
                if Pending::settle(question).is_some() {
                    close_out(&old, cx);
                    self.claim = Claim::Granted;
                } else if question.is_none() {
                    *self = Self::of(old);
                }
            }
        }
    }

    /// A game is saved from its first move. A board that will come again has to remember help before that, too.
    fn keep(&self, cx: &mut Context) {
        let Session { mode, game, helped, .. } = &self.session;
        let is_spoiled = *helped && matches!(mode, Mode::Level(_) | Mode::Daily(_));
        if is_spoiled || !game.moves().is_empty() || saved(&cx.profile, *mode).is_some() {
            cx.save(self.session.mode.slot(), self.session.clone());
        }
    }

    /// Follows a press of this key, whether it was made or taken back.
    fn after_press(&mut self, cell: Cell, cx: &mut Context) {
        self.view.cursor = cell;
        self.review = self.game().review();
        if self.review.is_none() {
            self.guide = self.guide.take().and_then(|guide| guide.after(cell, &self.session.game));
            return self.keep(cx);
        }
        (self.guide, self.topic) = (None, None);
        if let Mode::Level(level) = self.session.mode {
            let presses = Some(self.game().moves().len()).filter(|_| !self.session.helped);
            cx.profile.change(LADDER.amend(move |ladder| ladder.climb(level, presses)));
        }
        close_out(&self.session, cx);
    }

    fn retrace(&mut self, step: fn(&mut Game) -> Option<Cell>, verb: &str, cx: &mut Context) {
        match step(&mut self.session.game) {
            Some(cell) => self.after_press(cell, cx),
            None => cx.warn(format!("There is nothing to {verb}.")),
        }
    }

    fn restart(&mut self, cx: &mut Context) {
        if self.game().moves().is_empty() {
            return cx.warn("This is the start.");
        }
        self.session.game.restart();
        if self.review.is_some() {
            *self = Self::new(self.session.mode, self.game().clone(), cx);
        } else {
            self.guide = self.guide.take().and_then(|_| Guide::new(self.game(), 0));
            self.keep(cx);
            cx.tell(format!("Back at the start. {} replays your moves.", cx.keymap.label(PlayAction::Redo)));
        }
    }

    fn next_level(&self) -> Option<usize> {
        match self.session.mode {
            Mode::Level(level) if level < LEVELS && self.review.is_some() => Some(level + 1),
            _ => None,
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        let level = self.next_level().map(Mode::Level).and_then(|mode| Some((mode, Game::new(mode.board()?).ok()?)));
        match level {
            Some((mode, game)) => *self = Self::new(mode, game, cx),
            None => {
                let challenge = self.game().par().map(Challenge::Exact).unwrap_or_default();
                self.dealer.deal(self.game().goal().clone(), challenge, cx);
            }
        }
    }

    fn count_as_helped(&mut self, notice: &str, cx: &mut Context) {
        if !self.session.helped && self.review.is_none() && self.game().par().is_some() {
            self.session.helped = true;
            self.keep(cx);
            cx.tell(notice);
        }
    }

    fn hint(&mut self, cx: &mut Context) {
        if let Some(shortest) = Guide::shortest(self.game(), self.guide.as_ref().map(|guide| &guide.presses)) {
            let cursor = self.view.cursor;
            let distance = |cell: &Cell| cell.x.abs_diff(cursor.x) + cell.y.abs_diff(cursor.y);
            self.view.cursor = shortest.presses.lit().min_by_key(distance).unwrap_or(cursor);
            if self.session.helped {
                cx.tell(format!("Press this key: {} to go.", shortest.presses.count()));
            }
            self.guide = self.guide.as_ref().map(|_| shortest);
            self.count_as_helped("Press this key. Marked as helped.", cx);
        }
    }

    fn toggle_guide(&mut self, cx: &mut Context) {
        self.guide = if self.guide.is_some() { None } else { Guide::new(self.game(), 0) };
        self.count_as_helped(HELPED, cx);
    }

    fn next(&mut self, cx: &mut Context) {
        match (self.topic, &self.guide) {
            (Some(topic), _) => self.explain(topic.next(self.game()), cx),
            (None, Some(guide)) if guide.count == 1 => cx.tell("This is the only solution."),
            (None, Some(guide)) => self.guide = Guide::new(self.game(), guide.rank + 1),
            (None, None) => {
                let (explain, solution) = (cx.keymap.label(PlayAction::Explain), cx.keymap.label(PlayAction::Solution));
                cx.warn(format!("First {explain} to explain, or {solution} for a solution."));
            }
        }
    }

    fn explain(&mut self, topic: Topic, cx: &mut Context) {
        self.topic = Some(topic);
        if matches!(topic, Topic::Solutions | Topic::Elimination { step: 1.. }) {
            self.count_as_helped(HELPED, cx);
        }
    }

    fn step(&mut self, by: isize, cx: &mut Context) {
        let steps = elimination::steps(self.game()).len();
        match self.topic {
            _ if steps == 0 => cx.warn("Elimination is shown for boards of up to 3×3."),
            Some(Topic::Elimination { step }) => match step.checked_add_signed(by).filter(|&step| step < steps) {
                Some(step) => self.explain(Topic::Elimination { step }, cx),
                None => cx.tell(if by > 0 { "That was the last step." } else { "This is the first step." }),
            },
            _ => self.explain(Topic::Elimination { step: 0 }, cx),
        }
    }

    fn copy(&self, cx: &mut Context) {
        let Session { mode, game, helped, .. } = &self.session;
        let (what, text) = match game.par().filter(|_| game.is_won()) {
            Some(par) => {
                let (puzzle, shape) = (mode_title(*mode), shape_title(game.board().shape()));
                let help = if *helped { ", with help" } else { "" };
                ("result", format!("Lights Out, {puzzle}, {shape}: solved in {}, par {par}{help}", game.moves().len()))
            }
            None => ("board", game.board().to_string()),
        };
        cx.request(Effect::Copy(text));
        cx.tell(format!("Copied the {what}."));
    }

    /// What the editor starts from. A won game has nothing left but its start.
    fn position(&self) -> Position {
        let board = if self.review.is_some() { self.game().start() } else { self.game().board() };
        Position { board: board.clone(), goal: self.game().goal().clone() }
    }

    fn refusal(&self, action: PlayAction, cx: &Context) -> Option<String> {
        use PlayAction::*;
        let key = |action| cx.keymap.label(action);
        match action {
            Press | Move(_) | MoveFar(_) if self.topic.is_some_and(Topic::hides_board) => {
                Some(format!("{} leads back to the board.", key(Back)))
            }
            Undo | Redo | Hint | Solution if self.review.is_some() => {
                Some(format!("It is solved. {} plays it again.", key(Restart)))
            }
            Hint | Solution if self.game().par().is_none() => {
                Some(format!("There is no solution. {} shows why.", key(Explain)))
            }
            _ => None,
        }
    }
}

/// Counts a game that was won or given up, and frees its slot.
fn close_out(session: &Session, cx: &mut Context) {
    session.result().into_iter().for_each(|result| cx.record(result));
    cx.forget(session.mode.slot(), session.id);
}

impl Controls for Play {
    type Action = PlayAction;

    fn act(&mut self, action: PlayAction, cx: &mut Context) {
        if let Some(reason) = self.refusal(action, cx) {
            return cx.warn(reason);
        }
        if matches!(
            action,
            PlayAction::Undo | PlayAction::Redo | PlayAction::Restart | PlayAction::Hint | PlayAction::Solution
        ) {
            self.topic.take_if(|topic| topic.hides_board());
        }
        let (shape, cursor) = (self.game().board().shape(), self.view.cursor);
        match action {
            PlayAction::Move(direction) => self.view.step(direction, 1, shape),
            PlayAction::MoveFar(direction) => self.view.step(direction, FAR, shape),
            PlayAction::Press if self.session.game.press(cursor) => self.after_press(cursor, cx),
            PlayAction::Press | PlayAction::New => self.go_on(cx),
            PlayAction::Undo => self.retrace(Game::undo, "undo", cx),
            PlayAction::Redo => self.retrace(Game::redo, "redo", cx),
            PlayAction::Restart => self.restart(cx),
            PlayAction::Hint => self.hint(cx),
            PlayAction::Solution => self.toggle_guide(cx),
            PlayAction::Explain | PlayAction::Back if self.topic.is_some() => self.topic = None,
            PlayAction::Explain => self.explain(Topic::first(self.game()), cx),
            PlayAction::Next => self.next(cx),
            PlayAction::StepOn => self.step(1, cx),
            PlayAction::StepBack => self.step(-1, cx),
            PlayAction::Edit => self.editing = Some(editor::open(self.position(), None, cx)),
            PlayAction::Copy => self.copy(cx),
            PlayAction::Back => cx.close(),
        }
    }
}
