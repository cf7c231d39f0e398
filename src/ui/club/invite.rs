//! Choosing a member to invite, and a game.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::opening;
use crate::engine::GameName;
use crate::engine::club::matches::Terms;
use crate::engine::club::{Answer, Name, Reply, Request};
use crate::engine::text::sentence;
use crate::profile::club::{MATCH_GAMES, MatchChoice};
use crate::ui::Context;
use crate::ui::keys::{Direction, Key};
use crate::ui::pending::Pending;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen, USUAL_BODY};
use crate::ui::widgets::form::{FormAction, draw_tabs};
use crate::ui::widgets::list::List;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{cycled, draw_lines, panel, wrap_all};

const WIDTH: u16 = 60;
const OTHER_GAME: Key = Key::Tab;

#[derive(Default)]
pub struct InviteScreen {
    /// Among [`MATCH_GAMES`].
    game: usize,
    field: TextField,
    /// The text that `members` were found by.
    searched: Option<String>,
    search: Pending<Reply>,
    members: Vec<Name>,
    selected: usize,
}

impl InviteScreen {
    fn game(&self) -> GameName {
        MATCH_GAMES[self.game]
    }

    fn terms(&self, cx: &Context) -> Result<Terms, String> {
        cx.profile.usual_terms(self.game(), cx.limits(), cx.clock.today).map_err(sentence)
    }

    fn about(&self, is_brief: bool, cx: &Context) -> Vec<Line<'static>> {
        match self.terms(cx) {
            Ok(terms) if is_brief => vec![Line::styled(format!("{}.", terms.in_words()), cx.theme.muted())],
            Ok(terms) => {
                let rules = format!("{}, as in your own games.", terms.in_words());
                vec![terms.how_to_win().into(), Line::styled(rules, cx.theme.muted())]
            }
            Err(error) => vec![Line::styled(error, cx.theme.bad())],
        }
    }

    fn why_nobody(&self) -> &'static str {
        if self.field.text().is_empty() { "Nobody else has joined yet." } else { "No member has such a name." }
    }

    fn draw_members(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let line = |(index, name): (usize, &Name)| match index == self.selected {
            true => Line::from(vec![
                Span::styled("▸ ", cx.theme.accent()),
                Span::styled(format!(" {name} "), cx.theme.focus()),
            ]),
            false => format!("   {name}").into(),
        };
        List::of(Some(self.selected), self.members.iter().enumerate().map(line)).draw(area, frame, cx);
        if self.members.is_empty() && !self.search.is_waiting() {
            draw_lines(&[Line::styled(format!("   {}", self.why_nobody()), cx.theme.muted())], area, frame);
        }
    }
}

impl Controls for InviteScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match (action, self.members.get(self.selected), self.terms(cx)) {
            (FormAction::Move(direction), ..) => {
                self.selected = cycled(self.selected, direction.step().1, self.members.len());
            }
            (FormAction::Confirm, Some(rival), Ok(terms)) => {
                cx.close();
                opening::open_match(MatchChoice { rival: rival.clone(), terms, names_rules: true }, cx);
            }
            (FormAction::Confirm, None, _) => cx.warn(self.why_nobody()),
            (FormAction::Confirm, _, Err(error)) => cx.warn(error),
            (FormAction::Back, ..) => cx.close(),
        }
    }
}

impl Screen for InviteScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["Club", "Invite a member"])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let choose = Hint::new(&[Key::Arrow(Direction::Up), Key::Arrow(Direction::Down)], "choose");
        let game = Hint::new(&[OTHER_GAME], "game");
        vec![cx.hint(FormAction::Confirm, "invite"), game, cx.hint(FormAction::Back, "back"), choose]
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(WIDTH), room.height.min(USUAL_BODY.height))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let is_brief = area.height < USUAL_BODY.height;
        let rest = draw_tabs(&MATCH_GAMES.map(GameName::title), self.game().title(), area, frame, cx);
        let rows = [Constraint::Length(if is_brief { 2 } else { 6 }), Constraint::Fill(1)];
        let [about, members] = rest.layout(&Layout::vertical(rows));
        let about = about.inner(Margin::new(2, u16::from(!is_brief)));
        let lines = wrap_all(&self.about(is_brief, cx), about.width);
        draw_lines(&Vec::from_iter(lines.into_iter().map(Line::centered)), about, frame);
        let inside = panel("Against", members, frame, cx.theme).inner(Margin::new(1, 0));
        let [field, list] = inside.layout(&Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]));
        self.field.draw("Type part of a name", field, frame, cx);
        self.draw_members(list, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        match target {
            Target::Tab(game) => self.game = game,
            Target::Row(row) if row == self.selected => self.act(FormAction::Confirm, cx),
            Target::Row(row) => self.selected = row,
            _ => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        match self.search.take() {
            Some(Ok(Answer::Members(members))) => (self.members, self.selected) = (members, 0),
            Some(Err(refusal)) => {
                self.members.clear();
                cx.warn(sentence(refusal));
            }
            _ => {}
        }
        if self.searched.as_deref() != Some(self.field.text()) {
            let text = self.searched.insert(self.field.text().into());
            self.search = cx.ask_club(Request::FindMembers(text.clone()));
        }
    }

    fn is_busy(&self) -> bool {
        self.search.is_waiting()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn type_key(&mut self, key: Key, _cx: &mut Context) -> bool {
        if key == OTHER_GAME {
            self.game = cycled(self.game, 1, MATCH_GAMES.len());
        }
        key == OTHER_GAME || self.field.type_key(key)
    }

    fn paste(&mut self, text: &str, _cx: &mut Context) -> bool {
        self.field.paste(text);
        true
    }
}
