//! The screen of a game in any mode. `actions` says what its keys do, and `view` draws it.

use super::coach::Coach;
use super::computer::Computer;
use super::naming::Naming;
use super::notes_grid::GridCursor;
use super::reply_in_hand::ReplyInHand;
use super::row_in_hand::RowInHand;
use super::tips::{Tips, Walkthrough};
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::mastermind::lesson::Goal;
use crate::engine::mastermind::review::Review;
use crate::engine::mastermind::session::{Command, Event, Phase, Refusal, SearchError, SearchResult};
use crate::engine::mastermind::tip::Tip;
use crate::engine::mastermind::{Mode, Notes, Session, SolverError};
use crate::engine::playable::Playable;
use crate::engine::text::sentence;
use crate::engine::tip::Rung;
use crate::profile::lifecycle::TrackedGame;
use crate::profile::mastermind::{DUEL_SCORE, rating};
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::pending::{self, Pending};

/// A program can end games faster than they are reviewed. Past this many, they go unrated and hold up no save.
const MOST_WAITING_REVIEWS: usize = 3;

pub struct GameScreen {
    pub(super) game: CurrentGame<Session>,
    /// It stays on from one game to the next.
    pub(super) coach: Option<Coach>,
    pub(super) state: GameState,
    /// Set where a review opened this screen, to retry a row: the game as it stood then.
    pub(super) retried: Option<Session>,
    /// Another row to retry, from this game's own review.
    pub(super) retry_choice: Pending<Session>,
}

/// What the screen holds for one game.
pub struct GameState {
    pub row: RowInHand,
    pub reply: ReplyInHand,
    /// Set while the keys go to the notes instead of the row.
    pub notes_cursor: Option<GridCursor>,
    /// Whether the next digit crosses a colour out.
    pub is_crossing: bool,
    /// Whether the secret of a duel shows as it is typed.
    pub is_peeking: bool,
    /// The row that the last answer to a puzzle broke.
    pub broken_row: Option<usize>,
    pub computer: Computer,
    pub tips: Tips,
    pub walkthrough: Option<Walkthrough>,
    pub naming: Naming,
    /// Of a finished game that says how skilful the player is.
    pub review: Option<Review>,
    /// For hints and random secrets.
    pub dice: Dice,
    rating: Pending<Result<Review, SolverError>>,
    puzzle: Pending<Result<SearchResult, SearchError>>,
}

impl GameState {
    fn new(session: &Session, cx: &mut Context) -> Self {
        let dice = cx.seeds.hint_dice();
        let puzzle = session.puzzle_search().map(|search| cx.spawn(|control| search.run(control))).unwrap_or_default();
        let rating =
            session.rated_round().map(|round| cx.spawn(move |control| round.review(control))).unwrap_or_default();
        Self {
            row: RowInHand::new(session.setup().rules),
            reply: ReplyInHand::new(session.setup().rules),
            notes_cursor: None,
            is_crossing: false,
            is_peeking: false,
            broken_row: None,
            computer: Computer::new(session),
            tips: Tips::default(),
            walkthrough: None,
            naming: Naming::default(),
            review: None,
            dice,
            rating,
            puzzle,
        }
    }
}

impl GameScreen {
    pub fn new(game: TrackedGame<Session>, cx: &mut Context) -> Self {
        let game = CurrentGame::new(game, &cx.profile);
        let state = GameState::new(game.session(), cx);
        Self { game, coach: None, state, retried: None, retry_choice: Pending::default() }
    }

    /// Practice from a row of a finished game.
    pub fn retrying(session: Session, cx: &mut Context) -> Self {
        Self { retried: Some(session.clone()), ..Self::new(TrackedGame::practice(session, cx.new_game_id()), cx) }
    }

    pub(super) fn session(&self) -> &Session {
        self.game.session()
    }

    pub(super) fn phase(&self) -> Phase {
        self.session().phase()
    }

    pub(super) fn mode(&self) -> Mode {
        self.session().setup().mode
    }

    /// Whether the player has to name the one code that fits some given rows.
    pub(super) fn is_to_be_solved(&self) -> bool {
        self.mode() == Mode::Puzzle || self.session().lesson_game().is_some_and(|game| *game.goal() == Goal::Solve)
    }

    pub(super) fn rows_can_be_chosen(&self) -> bool {
        (self.mode() == Mode::Computer && !self.session().games().is_empty()) || self.phase() == Phase::Replying
    }

    pub(super) fn hides_typed_secret(&self) -> bool {
        self.mode() == Mode::TwoPlayer && self.phase() == Phase::Setting && !self.state.is_peeking
    }

    /// The tip, or the step of a puzzle's solution, that is on show.
    pub(super) fn tip(&self) -> Option<(&Tip, Rung)> {
        match &self.state.walkthrough {
            Some(walkthrough) => walkthrough.step().map(|(tip, _)| (tip, Rung::What)),
            None => self.session().tip(),
        }
    }

    /// They stay out of sight until they are used.
    pub(super) fn shown_notes(&self) -> Option<&Notes> {
        let notes = self.session().notes();
        let is_used = !notes.is_blank()
            || self.state.notes_cursor.is_some()
            || self.tip().is_some_and(|(tip, _)| self.mode() != Mode::Lesson || tip.writes_notes())
            || self.is_to_be_solved();
        match &self.state.walkthrough {
            Some(walkthrough) => walkthrough.step().map(|(_, notes)| notes),
            None => Some(notes).filter(|_| is_used && matches!(self.phase(), Phase::Guessing | Phase::Dealing)),
        }
    }

    /// Takes what has come from the dialogs and the searches.
    pub(super) fn take_answers(&mut self, cx: &mut Context) {
        let setup = self.session().setup();
        if let Some(session) = self.retry_choice.take() {
            self.retried = Some(session);
            self.deal_again(cx);
        } else if setup.again(cx.clock.today) != setup && !self.session().is_started() && self.retried.is_none() {
            // Midnight has passed before the first move.
            self.deal_again(cx);
        }
        if self.game.refresh(cx) {
            self.state = GameState::new(self.game.session(), cx);
            // Help is no longer the same player's in a new duel, and would give a puzzle away.
            let stays = !matches!(self.mode(), Mode::TwoPlayer | Mode::Puzzle);
            self.coach = self.coach.take().filter(|_| stays).map(|_| Coach::default());
        }
        self.take_puzzle(cx);
        self.take_names(cx);
        self.state.computer.refresh(&mut self.game, cx);
        match self.state.tips.refresh(&mut self.game, cx) {
            Ok(events) => self.show(events, cx),
            Err(error) => cx.warn(sentence(error)),
        }
        if let Some(Err(error)) = self.state.walkthrough.as_mut().map(Walkthrough::refresh) {
            self.state.walkthrough = None;
            cx.warn(sentence(error));
        }
        self.state.review = self.state.rating.take().and_then(Result::ok).or(self.state.review.take());
        self.refresh_coach(cx);
    }

    fn take_puzzle(&mut self, cx: &mut Context) {
        match self.state.puzzle.take() {
            Some(Ok(found)) => _ = self.apply(Command::Take(found), cx),
            Some(Err(error)) => {
                cx.warn(sentence(error));
                cx.close();
            }
            None => {}
        }
    }

    fn take_names(&mut self, cx: &mut Context) {
        if let Some(names) = self.state.naming.take(self.game.session().names(), cx) {
            let _ = self.apply(Command::Name(names.clone()), cx);
            cx.profile.change(DUEL_SCORE.amend(move |score| score.name(&names)));
        }
    }

    fn refresh_coach(&mut self, cx: &mut Context) {
        let (session, row) = (self.game.session(), self.state.row.code().ok());
        if let Some(coach) = self.coach.as_mut().filter(|_| session.phase() == Phase::Guessing) {
            coach.refresh(session.setup().rules, session.clues(), row, cx);
            // Until then it has told nothing, and a coach left on from the last game can still be sent away.
            if !session.clues().is_empty() || row.is_some() {
                let _ = self.apply(Command::UseCoach, cx);
            }
        }
    }

    pub(super) fn deal_again(&mut self, cx: &mut Context) {
        if self.mode() == Mode::Lesson {
            return self.game.repeat_lesson(cx);
        }
        let next = match &self.retried {
            Some(session) => TrackedGame::practice(session.clone(), cx.new_game_id()),

            None => cx.opener().next_mastermind(self.session().setup()),
        };
        self.game.replace(next);
        self.state.computer.autoplay = None;
    }

    pub(super) fn apply(&mut self, command: Command, cx: &mut Context) -> Result<(), Refusal> {
        let events = self.game.apply(command, cx)?;
        self.show(events, cx);
        Ok(())
    }

    pub(super) fn show(&mut self, events: Vec<Event>, cx: &mut Context) {
        let rules = self.session().setup().rules;
        for event in events {
            match event {
                Event::SecretLocked => (self.state.row, self.state.is_peeking) = (RowInHand::new(rules), false),
                Event::RowsChanged => {
                    self.state.row = RowInHand::new(rules);
                    self.rate(cx);
                }
                Event::RolesSwapped => self.coach = None,
                Event::Suggested(code) => {
                    self.state.row.fill(code);
                    self.state.notes_cursor = None;
                }
                Event::SuggestedReply(reply) => self.state.reply.fill(reply),
                Event::WrongTry => {}
                Event::WrongAnswer(code, objection) => {
                    self.state.broken_row = Some(objection.row);
                    cx.warn(objection.against(code, rules));
                }
                Event::Helped => {
                    if let Some(cost) = self.game.cost_of_help() {
                        cx.tell(cost);
                    }
                }
            }
        }
    }

    /// Reviews a game that has just ended. Its skill reaches the statistics even if the player leaves at once.
    fn rate(&mut self, cx: &mut Context) {
        let is_due = !self.game.is_practice() && cx.unfinished_work() < MOST_WAITING_REVIEWS;
        let Some(round) = self.session().rated_round().filter(|_| is_due) else { return };
        let (id, record, (reply, pending)) = (self.game.id(), self.session().record_name(), pending::channel());
        self.state.rating = pending;
        cx.finish(move || {
            let review = round.review(&Control::new()).map_err(sentence)?;
            let change = rating(id, record, review.skill);
            reply.send(Ok(review));
            Ok(Some(change))
        });
    }
}
