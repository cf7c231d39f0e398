//! What each row of a lesson's board shows.

use ratatui::text::Line;

use super::board::{BoardView, Row};
use super::board_rows::{cells, played_row};
use super::pegs::{PegStyle, Socket};
use super::screen::GameScreen;
use crate::engine::mastermind::lesson::{Goal, LessonGame};
use crate::engine::playable::Outcome;

impl GameScreen {
    pub(super) fn lesson_board(&self, game: &LessonGame, look: PegStyle) -> BoardView {
        let played = game.clues().iter().enumerate().map(|(row, &clue)| played_row(clue, self.emphasis(row), look));
        let verdict = match game.goal() {
            Goal::Solve => "the code",
            Goal::Fit { .. } => "it fits",
            _ => "your guess",
        };
        let answered = game.answers().iter().map(|&code| Row {
            cells: cells(code),
            note: Line::styled(verdict, look.theme.good()),
            is_answer: true,
            ..Row::default()
        });
        let mut rows = Vec::from_iter(played.chain(answered));
        let focus = rows.len();
        let is_in_hand = |row| row == focus && game.outcome().is_none();
        rows.extend((focus..game.row_count()).map(|row| self.row_to_fill(game.goal(), row, is_in_hand(row), look)));
        let secret_note = match (game.secret(), game.outcome()) {
            (Some(_), Some(Outcome::Lost)) => " a code that fits ",
            (Some(_), _) => " the code ",
            (None, _) => " the hidden code ",
        };
        BoardView { secret_note, ..self.board_of(game.secret(), rows, focus, look) }
    }

    /// It shows whatever the goal gives in advance: the guess to be scored, or the reply to be earned.
    fn row_to_fill(&self, goal: &Goal, row: usize, is_in_hand: bool, look: PegStyle) -> Row {
        let unused = || Row { cells: vec![Socket::Unused; look.rules.pegs()], ..Row::default() };
        let plain = if is_in_hand { self.row_in_hand(look) } else { unused() };
        match goal {
            Goal::Score { guesses, .. } if is_in_hand => Row {
                cells: cells(guesses[row]),
                note: self.state.reply.prompt(look),
                typed_digits: Some(self.state.reply.digits.len()),
                ..Row::default()
            },
            Goal::Earn { replies, .. } => {
                let style = if is_in_hand { look.theme.accent() } else { look.theme.muted() };
                Row { reply: Some(replies[row]), note: Line::styled(look.rules.spell(replies[row]), style), ..plain }
            }
            Goal::Score { .. } | Goal::Win { .. } => plain,
            Goal::Fit { .. } | Goal::Solve | Goal::Split { .. } => Row { is_answer: true, ..plain },
        }
    }
}
