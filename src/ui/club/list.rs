//! The club's screen: the member's matches, beside an account of the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::current_match::{self, Leaving};
use super::invite::InviteScreen;
use super::opening;
use crate::engine::club::matches::{MatchId, MatchView, State};
use crate::engine::club::{Name, Request, View};
use crate::engine::text::counted;
use crate::ui::Context;
use crate::ui::keys::{Action, Binding, Direction, Key};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::theme::Theme;
use crate::ui::today::TodayScreen;
use crate::ui::widgets::list::List;
use crate::ui::widgets::side_panel::{self, PanelText};
use crate::ui::widgets::{cycled, draw_lines, panel};

/// Narrower than this, the account stands under the list.
const WIDE: u16 = 74;
const SIDE_WIDTH: u16 = 33;
const FOOT_HEIGHT: u16 = 5;
/// What a match's line takes besides the name.
const LINE_WITHOUT_NAME: usize = 27;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClubAction {
    Move(Direction),
    Open,
    Invite,
    Leave,
    Back,
}

impl Action for ClubAction {
    const TABLE: &str = "club";
    const TITLE: &str = "Club";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose a row"),
        Binding::new(Self::Open, "open", &[Key::Enter, Key::Char(' ')], "open it; accept an invitation"),
        Binding::new(Self::Invite, "invite", &[Key::Char('n')], "invite a member to a new match"),
        Binding::new(Self::Leave, "leave", &[Key::Char('x')], "decline, withdraw or resign"),
        Binding::new(Self::Back, "back", &[Key::Esc], "go back"),
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Match(MatchId),
    Invite,
    Tables,
}

#[derive(Default)]
pub struct ClubScreen {
    /// It stays with its match when others come and go.
    selected: Option<Entry>,
    leaving: Leaving,
}

fn view(cx: &Context) -> Option<&View> {
    cx.club()?.view()
}

fn entries(cx: &Context) -> Vec<Entry> {
    let matches = view(cx).into_iter().flat_map(View::listed_matches).map(|game| Entry::Match(game.id));
    [Entry::Invite, Entry::Tables].into_iter().chain(matches).collect()
}

/// Whom it is with, of which game, and how it stands.
pub fn match_line(game: &MatchView, name_width: usize, theme: Theme) -> Line<'static> {
    let style = if game.alert().is_some() { theme.accent() } else { theme.muted() };
    Line::from(vec![
        game.rival.in_columns(name_width).bold(),
        format!(" {:12}", game.game().title()).into(),
        Span::styled(game.standing(), style),
    ])
}

impl ClubScreen {
    fn selected(&self, cx: &Context) -> Entry {
        let wanting = view(cx).and_then(|view| view.listed_matches().into_iter().find(|game| game.alert().is_some()));
        let chosen = self.selected.filter(|selected| entries(cx).contains(selected));
        chosen.or(wanting.map(|game| Entry::Match(game.id))).unwrap_or(Entry::Invite)
    }

    fn selected_match<'a>(&self, cx: &'a Context) -> Option<&'a MatchView> {
        if let Entry::Match(id) = self.selected(cx) { cx.club_match(id) } else { None }
    }

    fn place(&self, cx: &Context) -> usize {
        entries(cx).iter().position(|&entry| entry == self.selected(cx)).unwrap_or(0)
    }

    fn list(&self, width: u16, cx: &Context) -> List {
        let (entries, place, theme) = (entries(cx), self.place(cx), cx.theme);
        let name_width = usize::from(width).saturating_sub(LINE_WITHOUT_NAME).min(Name::WIDTH);
        let mut list = List::new(Some(place), entries.len());
        for (index, &entry) in entries.iter().enumerate() {
            let mut line = match entry {
                Entry::Invite => Line::from("Invite a member".bold()),
                Entry::Tables => Line::from("Today's tables".bold()),
                Entry::Match(id) => {
                    cx.club_match(id).map(|game| match_line(game, name_width, theme)).unwrap_or_default()
                }
            };
            if let Some(first) = line.spans.first_mut().filter(|_| index == place) {
                first.style = theme.focus();
            }
            line.spans.insert(0, Span::styled(if index == place { "▸ " } else { "  " }, theme.accent()));
            list.add_row(index, line);
            if entry == Entry::Tables {
                let heading = if entries.len() > index + 1 { "  Your matches" } else { "  You have no matches yet." };
                list.add_text([Line::default(), Line::styled(heading, theme.muted())]);
            }
        }
        list
    }

    fn write_account(&self, text: &mut PanelText, cx: &Context) {
        if let Some(trouble) = cx.club().and_then(|club| club.trouble()) {
            text.say(Line::styled(trouble, cx.theme.bad()));
        }
        let (title, paragraphs) = match (self.selected(cx), self.selected_match(cx)) {
            (_, Some(game)) => return write_match(game, text),
            (Entry::Tables, _) => (
                "Tables",
                [
                    "How the members did at each daily puzzle, and over the month.",
                    "Only first tries count, and no table gives an answer away.",
                ],
            ),
            _ => (
                "Matches",
                [
                    "Play Mastermind or Lights Out against any member.",
                    "They see your invitation at once, or when they next log in. A match can last days.",
                ],
            ),
        };
        text.title = title.into();
        text.paragraph([paragraphs[0].into()]);
        text.gap();
        text.aside(paragraphs[1]);
    }
}

fn write_match(game: &MatchView, text: &mut PanelText) {
    let terms = game.terms();
    text.title = game.game().title().into();
    if game.state == State::Received {
        text.paragraph([Line::styled(format!("{} invites you.", game.rival), Style::new().bold())]);
        text.paragraph([terms.how_to_win().into()]);
    } else {
        current_match::write_standing(game, text);
    }
    text.gap();
    text.aside(format!("{}.", terms.in_words()));
    text.gap();
    text.aside(game.head_to_head());
}

impl Controls for ClubScreen {
    type Action = ClubAction;

    fn act(&mut self, action: ClubAction, cx: &mut Context) {
        match (action, self.selected(cx), self.selected_match(cx).cloned()) {
            (ClubAction::Move(direction), ..) => {
                let entries = entries(cx);
                self.selected = Some(entries[cycled(self.place(cx), direction.step().1, entries.len())]);
            }
            (ClubAction::Open, _, Some(game)) => opening::open_listed(&game, cx),
            (ClubAction::Open, Entry::Tables, _) => cx.open(TodayScreen::new(cx)),
            (ClubAction::Open | ClubAction::Invite, ..) => {
                self.selected = Some(Entry::Invite);
                cx.open(InviteScreen::default());
            }
            (ClubAction::Leave, _, Some(game)) => self.leaving.ask(&game, cx),
            (ClubAction::Leave, ..) => cx.warn("First choose a match."),
            (ClubAction::Back, ..) => cx.close(),
        }
    }
}

impl Screen for ClubScreen {
    fn header(&self, cx: &Context) -> Header {
        let name = cx.club().and_then(|club| club.name()).map(ToString::to_string);
        let members = view(cx).map(|view| Line::styled(counted(view.members, "member", "members"), cx.theme.muted()));
        members.into_iter().fold(Header::titled(["Club".into()].into_iter().chain(name)), Header::detail)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let game = self.selected_match(cx);
        let verb = match game.map(|game| game.state) {
            Some(State::Received) => "accept",
            Some(State::Sent(_) | State::Playing(_)) => "play",
            Some(State::Ended(_)) => "look",
            None => "open",
        };
        let leave = game.and_then(MatchView::question_before_leaving).map(|(verb, _)| cx.hint(ClubAction::Leave, verb));
        let others = [
            cx.moves_hint(&[Direction::Up, Direction::Down], "choose"),
            cx.hint(ClubAction::Invite, "invite"),
            cx.hint(ClubAction::Back, "back"),
        ];
        [cx.hint(ClubAction::Open, verb)].into_iter().chain(leave).chain(others).collect()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = if area.width >= WIDE {
            let [left, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(SIDE_WIDTH)]));
            side_panel::draw(side, frame, cx.theme, |text| {
                self.write_account(text, cx);
                text.lines.insert(0, Line::default());
            });
            panel("", left, frame, cx.theme).inner(Margin::new(1, 1))
        } else {
            let [top, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(FOOT_HEIGHT)]));
            let foot = Rect { height: foot.height - 1, ..foot.inner(Margin::new(1, 0)) };
            draw_lines(
                &PanelText::brief(foot.as_size(), cx.theme, |text| self.write_account(text, cx)).lines,
                foot,
                frame,
            );
            panel("", top, frame, cx.theme)
        };
        self.list(inside.width, cx).draw(inside, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        let Target::Row(row) = target else { return };
        // Opening an invitation accepts it, so the first click only shows what it is.
        let (was_chosen, entry) = (self.place(cx) == row, entries(cx)[row]);
        self.selected = Some(entry);
        if was_chosen || !matches!(entry, Entry::Match(_)) {
            self.act(ClubAction::Open, cx);
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        Some(super::page())
    }

    fn refresh(&mut self, cx: &mut Context) {
        if self.selected.is_none() {
            // The club may have recovered, or a new day may have let a stalled match be called off.
            cx.ask_club(Request::Look);
        }
        self.selected = Some(self.selected(cx));
        self.leaving.refresh(cx);
        if cx.is_shown && cx.club().is_some_and(|club| club.is_stranger()) {
            cx.close();
            super::open(cx);
        }
    }

    fn is_busy(&self) -> bool {
        self.leaving.is_busy()
    }
}
