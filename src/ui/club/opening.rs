//! The way into a match, which the club has to start or find first.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::play::MatchScreen;
use crate::engine::club::matches::{MatchView, Move, State};
use crate::engine::club::{Answer, Reply, Request};
use crate::engine::text::sentence;
use crate::profile::club::MatchChoice;
use crate::ui::Context;
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::draw_centered;
use crate::ui::widgets::form::FormAction;

/// Starts, accepts or resumes the match with that member.
pub fn open_match(choice: MatchChoice, cx: &mut Context) {
    let request = choice.request(cx.seed());
    let reply = cx.ask_club(request);
    cx.open(Opening { choice, reply });
}

/// Accepts it first if it is an invitation.
pub fn open_listed(game: &MatchView, cx: &mut Context) {
    let mut screen = MatchScreen::new(game.clone(), cx);
    if game.state == State::Received {
        screen.send(Request::Move(game.id, Move::Accept), cx);
    }
    cx.open(screen);
}

/// It is seen only if the club is slow, and holds what is typed meanwhile.
struct Opening {
    choice: MatchChoice,
    reply: Pending<Reply>,
}

impl Controls for Opening {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        if action == FormAction::Back {
            cx.close();
        }
    }
}

impl Screen for Opening {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled([self.choice.terms.game().title()])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(FormAction::Back, "back")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        cx.focus(draw_centered(&[Line::styled("Opening the match…", cx.theme.muted())], area, frame));
    }

    fn refresh(&mut self, cx: &mut Context) {
        let Some(reply) = self.reply.take() else { return };
        cx.close();
        match reply {
            Ok(Answer::Match(id)) if let Some(game) = cx.club_match(id).cloned() => {
                if let Some(remark) = self.choice.remark_on(&game) {
                    cx.tell(remark);
                }
                open_listed(&game, cx);
            }
            Err(refusal) => cx.warn(sentence(refusal)),
            // The club could not be read afterwards, which has its own notice.
            Ok(_) => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.reply.is_waiting()
    }
}
