//! What the player does while the computer guesses: choosing a row, giving a reply, and letting it play by itself.

use std::time::{Duration, Instant};

use crate::engine::mastermind::session::{Command, Phase, Refusal, SearchError, SearchResult};
use crate::engine::mastermind::{Feedback, Session};
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::pending::Pending;

const AUTOPLAY_PAUSE: Duration = Duration::from_millis(1100);

/// What was asked for before the computer's guess was ready.
#[derive(Clone, Copy)]
enum Due {
    Guess,
    Reply(Feedback),
}

#[derive(Default)]
pub struct Computer {
    search: Pending<Result<SearchResult, SearchError>>,
    /// The played row that is being explained or mended.
    pub selected: Option<usize>,
    due: Option<Due>,
    /// While it plays by itself, the time of its next guess.
    pub autoplay: Option<Instant>,
}

impl Computer {
    pub fn new(session: &Session) -> Self {
        Self { selected: suspect_row(session), ..Self::default() }
    }

    /// The played row to explain: the chosen one, or else the last.
    pub fn explained(&self, session: &Session) -> Option<usize> {
        self.selected.or(session.clues().len().checked_sub(1))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.autoplay.filter(|_| !self.search.is_waiting())
    }

    pub fn is_busy(&self) -> bool {
        self.due.is_some()
    }

    pub fn play_next_guess(&mut self) {
        self.due = Some(Due::Guess);
    }

    /// Takes the solver's answer, plays a move if one is due and ready, and starts on the next that is needed.
    pub fn refresh(&mut self, game: &mut CurrentGame<Session>, cx: &mut Context) {
        if let Some(Ok(found)) = self.search.take() {
            let _ = game.apply(Command::Take(found), cx);
        }
        let is_autoplay_due = self.autoplay.is_some_and(|due| due <= cx.clock.now) && cx.is_shown;
        let played = match self.due.or(is_autoplay_due.then_some(Due::Guess)) {
            Some(Due::Guess) => game.apply(Command::PlayComputerMove, cx),
            Some(Due::Reply(feedback)) => game.apply(Command::Reply(feedback), cx),
            None => Err(Refusal::MoveUnknown),
        };
        let session = game.session();
        if played != Err(Refusal::MoveUnknown) {
            (self.due, self.selected) = (None, suspect_row(session));
            self.autoplay =
                self.autoplay.filter(|_| session.phase() == Phase::Watching).map(|_| cx.clock.now + AUTOPLAY_PAUSE);
        }
        let explained = self.explained(session).filter(|_| !session.games().is_empty());
        let needed = explained.into_iter().chain([session.clues().len()]).find_map(|row| session.move_search(row));
        if let Some(search) = needed.filter(|_| !self.search.is_waiting()) {
            self.search = cx.spawn(|control| search.run(control));
        }
    }

    /// Moves the selection among the played rows.
    pub fn steer(&mut self, down: isize, session: &Session) {
        self.choose(self.selected.unwrap_or(last_choice(session)).saturating_add_signed(down), session);
    }

    pub fn choose(&mut self, row: usize, session: &Session) {
        self.selected = Some(row.min(last_choice(session))).filter(|&row| row < session.clues().len());
    }

    /// Gives a reply to the selected row, or else to the next guess.
    pub fn enter_reply(
        &mut self,
        reply: Feedback,
        game: &mut CurrentGame<Session>,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        match self.selected {
            Some(row) => {
                game.apply(Command::Mend(row, reply), cx)?;
                self.selected = suspect_row(game.session());
            }
            None => self.due = Some(Due::Reply(reply)),
        }
        Ok(())
    }
}

/// Past the last played row comes the next guess or the result, if there is one.
fn last_choice(session: &Session) -> usize {
    let has_more = session.phase() != Phase::Watching && session.suspects().is_none();
    session.clues().len().saturating_sub(usize::from(!has_more))
}

/// The latest row that could be wrong, if the replies contradict each other.
fn suspect_row(session: &Session) -> Option<usize> {
    session.suspects().map(|rows| rows.last().copied().unwrap_or(session.clues().len() - 1))
}
