//! What each row of the board shows in each phase of a game.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board::{BoardInput, BoardView, Emphasis, Row};
use super::layout::BoardLayout;
use super::pegs::{PegStyle, Socket};
use super::screen::GameScreen;
use crate::engine::mastermind::session::Phase;
use crate::engine::mastermind::{Clue, Code, Mode};

pub fn cells(code: Code) -> Vec<Socket> {
    code.pegs().map(Socket::Peg).collect()
}

impl GameScreen {
    pub(super) fn row_cells(&self) -> Vec<Socket> {
        let shown = |peg| if self.hides_typed_secret() { Socket::Hidden } else { Socket::Peg(peg) };
        self.state.row.slots.iter().map(|slot| slot.map_or(Socket::Open, shown)).collect()
    }

    pub(super) fn board(&self, layout: BoardLayout, look: PegStyle) -> BoardView {
        if let Some(game) = self.session().lesson_game() {
            return self.lesson_board(game, look);
        }
        let (session, phase, pegs) = (self.session(), self.phase(), look.rules.pegs());
        let (clues, is_puzzle) = (session.clues(), self.mode() == Mode::Puzzle);
        let secret = session.secret().filter(|_| matches!(phase, Phase::Watching | Phase::Interval | Phase::Over));
        let mut rows: Vec<_> =
            clues.iter().enumerate().map(|(row, &clue)| played_row(clue, self.emphasis(row), look)).collect();
        let mut focus = clues.len();
        match phase {
            Phase::Guessing => {
                rows.push(Row { is_answer: is_puzzle, ..self.row_in_hand(look) });
            }
            Phase::Replying => {
                rows.extend(
                    session.computer_move(focus).map(|next| Row { cells: cells(next.guess()), ..Row::default() }),
                );
                focus = self.state.computer.selected.unwrap_or(focus);
                if let Some(row) = rows.get_mut(focus) {
                    row.note = self.state.reply.prompt(look);
                    row.typed_digits = Some(self.state.reply.digits.len());
                }
            }
            Phase::Over if is_puzzle => {
                let note = Line::styled("the code", look.theme.good());
                rows.extend(secret.map(|code| Row { cells: cells(code), note, is_answer: true, ..Row::default() }));
            }
            _ => focus = self.state.computer.explained(session).unwrap_or(0),
        }
        rows.resize_with(layout.rows, || Row { cells: vec![Socket::Unused; pegs], ..Row::default() });
        if phase == Phase::Guessing && !layout.has_room_for_legend(look) {
            add_legend(&mut rows[focus + 1..], look);
        }
        self.board_of(secret, rows, focus, look)
    }

    pub(super) fn board_of(&self, secret: Option<Code>, rows: Vec<Row>, focus: usize, look: PegStyle) -> BoardView {
        BoardView {
            look,
            secret: secret.map_or(vec![Socket::Hidden; look.rules.pegs()], cells),
            secret_note: "",
            rows,
            focus,
            marks_focus: matches!(self.phase(), Phase::Guessing | Phase::Scoring) || self.rows_can_be_chosen(),
            input: match self.phase() {
                Phase::Guessing if self.state.notes_cursor.is_none() => BoardInput::Pegs,
                _ if self.rows_can_be_chosen() => BoardInput::Rows,
                _ => BoardInput::Nothing,
            },
            lit_slots: self.tip().map(|(tip, _)| tip.slots.clone()).unwrap_or_default(),
        }
    }

    pub(super) fn emphasis(&self, row: usize) -> Emphasis {
        let verdict = self.session().lesson_game().and_then(|game| game.verdict()).filter(|_| self.tip().is_none());
        let is_suspect = self.state.broken_row.or(verdict.and_then(|verdict| verdict.row)) == Some(row)
            || self.session().suspects().is_some_and(|rows| rows.contains(&row));
        match self.tip().map(|(tip, _)| &tip.rows[..]) {
            _ if is_suspect => Emphasis::Suspect,
            None | Some([]) => Emphasis::Plain,
            Some(lit) if lit.contains(&row) => Emphasis::Lit,
            Some(_) => Emphasis::Dim,
        }
    }

    pub(super) fn row_in_hand(&self, look: PegStyle) -> Row {
        let cursor = Some(self.state.row.cursor).filter(|_| self.state.notes_cursor.is_none());
        Row { cells: self.row_cells(), cursor, note: self.note_on_row_in_hand(look), ..Row::default() }
    }

    /// Warns of a row that has been played before.
    fn note_on_row_in_hand(&self, look: PegStyle) -> Line<'static> {
        let (session, code) = (self.session(), self.state.row.code().ok());
        match code.and_then(|code| session.row_of(code)) {
            Some(row) => Line::styled(format!("same as row {}", row + 1), look.theme.bad()),
            None if code.is_some_and(|code| session.answers().contains(&code)) => {
                Line::styled("tried, wrong", look.theme.bad())
            }
            None if self.is_to_be_solved() => Line::styled("your answer", look.theme.muted()),
            None => Line::default(),
        }
    }
}

pub fn played_row(clue: Clue, emphasis: Emphasis, look: PegStyle) -> Row {
    let style = match emphasis {
        _ if clue.wins() => look.theme.good(),
        Emphasis::Lit => Style::new().bold(),
        Emphasis::Dim => look.theme.muted(),
        Emphasis::Plain | Emphasis::Suspect => Style::new(),
    };
    let note = Line::from(Span::styled(look.rules.spell(clue.feedback), style));
    Row { cells: cells(clue.guess), reply: Some(clue.feedback), note, emphasis, ..Row::default() }
}

/// Explains the reply pegs beside the last two of these rows, while there are two.
fn add_legend(unused: &mut [Row], look: PegStyle) {
    if let [.., upper, lower] = unused {
        let [black, white] = look.rules.reply_names();
        upper.note = Line::styled(format!("{black}: in place"), look.theme.muted());
        lower.note = Line::styled(format!("{white}: misplaced"), look.theme.muted());
    }
}
