//! The screen of a match. Each game brings its board; the club holds the match, and judges every move.

use std::error::Error;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::current_match::{Leaving, MatchAction, own_result, rival_progress, write_standing};
use super::opening;
use crate::engine::club::matches::{Alert, Due, Ending, MatchView, Move, Race, State};
use crate::engine::club::{Reply, Request};
use crate::engine::text::sentence;
use crate::profile::club::MatchChoice;
use crate::ui::pending::Pending;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::side_panel::PanelText;
use crate::ui::{Context, challenge, lights, mastermind};

/// The move that a key makes, if any. An error is why the key did nothing.
pub type Played = Result<Option<Move>, Box<dyn Error>>;

/// One game's part of the screen.
pub trait MatchBoard {
    /// Takes the match as it now stands.
    fn update(&mut self, game: &MatchView);

    /// The keys that make a move come only while one is due.
    fn act(&mut self, action: MatchAction, cx: &mut Context) -> Played;

    /// What else the click stands for.
    fn click(&mut self, target: Target) -> Option<MatchAction>;

    fn help_for(&self, action: MatchAction, usual: &'static str) -> Option<&'static str>;

    fn details(&self, cx: &Context) -> Vec<Line<'static>>;

    fn footer(&self, cx: &Context) -> Vec<Hint>;

    fn size(&self, room: Size, cx: &Context) -> Size;

    /// `write` tells how the match stands.
    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context, write: &dyn Fn(&mut PanelText));

    fn help_pages(&self, cx: &Context) -> Vec<Page>;
}

pub struct MatchScreen {
    game: MatchView,
    board: Box<dyn MatchBoard>,
    reply: Pending<Reply>,
    leaving: Leaving,
    has_seen_end: bool,
}

impl MatchScreen {
    pub fn new(game: MatchView, cx: &mut Context) -> Self {
        let mut board: Box<dyn MatchBoard> = match &game.race {
            Race::Mastermind(race) => Box::new(mastermind::MastermindBoard::new(race.clone(), cx)),
            Race::Lights(race) => Box::new(lights::LightsBoard::new(race.clone())),
        };
        board.update(&game);
        Self { game, board, reply: Pending::default(), leaving: Leaving::default(), has_seen_end: false }
    }

    pub fn send(&mut self, request: Request, cx: &mut Context) {
        self.reply = cx.ask_club(request);
    }

    fn perform(&mut self, action: MatchAction, cx: &mut Context) -> Played {
        use MatchAction::*;
        let (is_open, again) = (self.game.is_open(), cx.keymap.label(Again));
        match action {
            Back => cx.close(),
            Leave => self.leaving.ask(&self.game, cx),
            Again | Review if is_open => return Err("that has to wait until the match is over".into()),
            Again => {
                cx.close();
                let (rival, terms) = (self.game.rival.clone(), self.game.terms());
                opening::open_match(MatchChoice { rival, terms, names_rules: false }, cx);
            }
            Copy if !is_open => {
                let shared = cx.profile.share_match(&self.game, cx.theme.characters());
                challenge::copy(shared, "the result", cx);
            }
            Copy | Review => return self.board.act(action, cx),
            _ if !is_open => return Err(format!("the match is over: {again} plays again").into()),
            _ if self.game.due() == Due::Waiting => cx.tell(self.game.wait().unwrap_or_default()),
            _ => return self.board.act(action, cx),
        }
        Ok(None)
    }
}

fn write(game: &MatchView, text: &mut PanelText, cx: &Context) {
    let again = format!("{} would play again: {} accepts.", game.rival, cx.keymap.label(MatchAction::Again));
    let invitation = is_invited_again(game, cx).then(|| Line::styled(again, cx.theme.key()));
    if text.is_brief {
        let headline = game.verdict().or(game.wait()).map(|headline| Line::styled(headline, cx.theme.accent()));
        let (rival, own) = (rival_progress(game), own_result(game));
        return text.paragraph(headline.into_iter().chain(invitation).chain(rival).chain(own));
    }
    write_standing(game, text);
    text.paragraph(invitation);
    if !game.is_open() {
        text.paragraph([game.head_to_head().into()]);
    }
}

fn is_invited_again(game: &MatchView, cx: &Context) -> bool {
    cx.club().and_then(|club| club.view()).is_some_and(|view| view.is_invited_again(game))
}

impl Controls for MatchScreen {
    type Action = MatchAction;

    fn act(&mut self, action: MatchAction, cx: &mut Context) {
        match self.perform(action, cx) {
            Ok(Some(play)) => self.send(Request::Move(self.game.id, play), cx),
            Ok(None) => {}
            Err(refusal) => cx.warn(sentence(refusal)),
        }
    }

    fn help_for(&self, action: MatchAction, usual: &'static str) -> Option<&'static str> {
        self.board.help_for(action, usual)
    }
}

impl Screen for MatchScreen {
    fn header(&self, cx: &Context) -> Header {
        let title = [self.game.game().title().into(), format!("Against {}", self.game.rival)];
        Header { details: self.board.details(cx), ..Header::titled(title) }
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use MatchAction::{Again, Copy};
        let leave = self.game.question_before_leaving().map(|(verb, _)| cx.hint(MatchAction::Leave, verb));
        let ends = match self.game.state {
            _ if self.game.is_open() => vec![],
            _ if is_invited_again(&self.game, cx) => vec![(Again, "accept"), (Copy, "copy result")],
            State::Ended(Ending::Declined) => vec![(Again, "invite again")],
            _ => vec![(Again, "play again"), (Copy, "copy result")],
        };
        let ends = ends.into_iter().map(|(action, label)| cx.hint(action, label));
        ends.chain(self.board.footer(cx)).chain([cx.hint(MatchAction::Back, "back")]).chain(leave).collect()
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        self.board.size(room, cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        self.board.draw(area, frame, cx, &|text| write(&self.game, text, cx));
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Some(action) = self.board.click(target) {
            self.act(action, cx);
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        let paragraphs = [
            self.game.terms().how_to_win(),
            String::new(),
            "Play at your own pace, and leave whenever you like: the match keeps. It ends when both have finished. A match has no tips and no hints.".into(),
            String::new(),
            self.game.head_to_head(),
        ];
        Some(Page { title: "A match", lines: paragraphs.map(Line::from).into() })
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        self.board.help_pages(cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.leaving.refresh(cx);
        if let Some(Err(refusal)) = self.reply.take() {
            cx.warn(sentence(refusal));
        }
        match cx.club_match(self.game.id) {
            Some(game) if *game == self.game => {}
            Some(game) => {
                self.board.update(game);
                let before = std::mem::replace(&mut self.game, game.clone());
                if let Some(wait) = before.wait().filter(|_| before.wait() != self.game.wait()) {
                    cx.retract(&wait);
                }
            }
            None => {
                cx.tell(self.game.farewell());
                return cx.close();
            }
        }
        if cx.is_shown {
            cx.announce_matches(Some(self.game.id));
            if self.game.alert() == Some(Alert::Ended) && !std::mem::replace(&mut self.has_seen_end, true) {
                cx.ask_club(Request::Move(self.game.id, Move::SeeEnd));
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.reply.is_waiting() || self.leaving.is_busy()
    }
}
