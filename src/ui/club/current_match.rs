//! What the list and the board share of a match: its keys, how it stands, and the question before giving it up.

use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::engine::club::matches::{Ending, MatchView, State, Who};
use crate::engine::club::{Reply, Request};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::dialogs::confirm;
use crate::ui::keys::Key::{Backspace, Char, Delete, Enter, Esc};
use crate::ui::keys::{Action, Binding, Direction};
use crate::ui::pending::Pending;
use crate::ui::widgets::side_panel::PanelText;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchAction {
    Digit(u8),
    Move(Direction),
    MoveFar(Direction),
    Play,
    Clear,
    Fill,
    Repeat,
    Review,
    Copy,
    Again,
    Leave,
    Back,
}

impl Action for MatchAction {
    const TABLE: &str = "match";
    const TITLE: &str = "A match in a club";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::digits(Self::Digit, "place that peg"),
        Binding::moves(Self::Move, "choose a slot, cycle its colour; move the cursor"),
        Binding::far_moves(Self::MoveFar, "move five keys"),
        Binding::new(Self::Play, "play", &[Enter, Char(' ')], "lock the secret, play the row, or press the key"),
        Binding::new(Self::Clear, "clear", &[Backspace, Delete, Char('u')], "take a peg back"),
        Binding::new(Self::Fill, "fill", &[Char('f')], "fill the rest of the row with the last colour"),
        Binding::new(Self::Repeat, "repeat", &[Char('r')], "repeat the previous row; a random secret"),
        Binding::new(Self::Review, "review", &[Char('v')], "review your guesses, once it is over"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the result; until then, a board of Lights Out"),
        Binding::new(Self::Again, "again", &[Char('n')], "play again, once it is over"),
        Binding::new(Self::Leave, "leave", &[Char('x')], "withdraw the invitation, or resign"),
        Binding::new(Self::Back, "back", &[Esc], "go back; the match is kept"),
    ];
}

/// It says whose it is, as it may stand under the rival's name.
pub fn own_result(game: &MatchView) -> Option<Line<'static>> {
    game.own_result().map(|result| format!("You: {result}").into())
}

/// One who has declined has none.
pub fn rival_progress(game: &MatchView) -> Option<Line<'static>> {
    (game.state != State::Ended(Ending::Declined)).then(|| Line::from(game.progress(Who::Rival)).bold())
}

/// The verdict or the wait, and how far each has come.
pub fn write_standing(game: &MatchView, text: &mut PanelText) {
    let theme = text.theme;
    let style = match game.state {
        State::Ended(Ending::Won(Who::Own) | Ending::Resigned(Who::Rival)) => theme.good(),
        _ => theme.accent(),
    };
    text.paragraph(game.verdict().or(game.wait()).map(|headline| Line::styled(headline, style)));
    if let Some(rival) = rival_progress(game) {
        text.paragraph([own_result(game).unwrap_or_else(|| game.progress(Who::Own).into()), rival]);
    }
}

#[derive(Default)]
pub struct Leaving {
    question: Pending<()>,
    /// What a yes asks of the club: the move that the question named, whatever has happened since.
    request: Option<Request>,
    reply: Pending<Reply>,
}

impl Leaving {
    pub fn ask(&mut self, game: &MatchView, cx: &mut Context) {
        let Some((verb, [question, consequence])) = game.question_before_leaving() else {
            return cx.warn("That match is over.");
        };
        self.question = confirm::ask(&question, &consequence, verb, cx);
        self.request = game.way_out.map(|way_out| Request::Move(game.id, way_out));
    }

    pub fn refresh(&mut self, cx: &mut Context) {
        if let Some(request) = self.question.take().and_then(|()| self.request.take()) {
            self.reply = cx.ask_club(request);
        }
        if let Some(Err(refusal)) = self.reply.take() {
            cx.warn(sentence(refusal));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.reply.is_waiting()
    }
}
