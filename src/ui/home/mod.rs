//! The home screen: the games, with a picture of the chosen one.

mod pictures;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::challenge::{self, ChallengeScreen};
use super::keys::{Direction, General};
use super::pending::Pending;
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Page, Screen, USUAL_BODY};
use super::settings::SettingsScreen;
use super::statistics::StatisticsScreen;
use super::today::{self, TodayScreen};
use super::widgets::form::FormAction;
use super::widgets::list::List;
use super::widgets::{centered, cycled, draw_centered, draw_lines, panel, size_of_lines, wrap_all};
use super::{Context, club, learn};
use crate::engine::GameName;
use crate::engine::club::View;
use crate::engine::today::Status;
use crate::profile::club::Membership;
use crate::profile::opening::Unfinished;
use crate::profile::{self, Profile};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Continue,
    Game(GameName),
    Today,
    Learn,
    Challenge,
    Club,
    Statistics,
    Settings,
}

#[derive(Default)]
pub struct Home {
    /// `None` stands for the first entry, which changes as Continue comes and goes.
    selected: Option<Entry>,
    /// A fresh reading of the disk. It is stale if the profile has changed since `reload_revision`.
    reload: Pending<Profile>,
    reload_revision: u64,
    has_asked_for_name: bool,
    has_seen_club: bool,
}

fn entries(cx: &Context) -> Vec<Entry> {
    let usual = [
        Entry::Game(GameName::Mastermind),
        Entry::Game(GameName::Life),
        Entry::Game(GameName::Lights),
        Entry::Today,
        Entry::Learn,
        Entry::Challenge,
        Entry::Club,
        Entry::Statistics,
        Entry::Settings,
    ];
    let offered = usual.into_iter().filter(|&entry| entry != Entry::Club || cx.club().is_some());
    cx.profile.latest_unfinished(None).map(|_| Entry::Continue).into_iter().chain(offered).collect()
}

impl Entry {
    fn name(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::Game(game) => game.title(),
            Self::Today => "Today",
            Self::Learn => "Learn",
            Self::Challenge => "Challenge",
            Self::Club => "Club",
            Self::Statistics => "Statistics",
            Self::Settings => "Settings",
        }
    }

    fn begins_group(self) -> bool {
        matches!(self, Self::Game(GameName::Mastermind) | Self::Today | Self::Statistics)
    }

    fn open(self, cx: &mut Context) {
        match self {
            Self::Continue => {
                if let Some(game) = cx.profile.latest_unfinished(None) {
                    super::games::resume_latest(game.game, cx);
                }
            }
            Self::Game(GameName::Mastermind) => super::mastermind::choose(None, cx),
            Self::Game(GameName::Life) => super::life::open(None, None, cx),
            Self::Game(GameName::Lights) => super::lights::open_setup(cx),
            Self::Today => cx.open(TodayScreen::new(cx)),
            Self::Learn => learn::open(None, cx),
            Self::Challenge => cx.open(ChallengeScreen::default()),
            Self::Club => club::open(cx),
            Self::Statistics => cx.open(StatisticsScreen::default()),
            Self::Settings => cx.open(SettingsScreen::default()),
        }
    }

    fn about(self, cx: &Context) -> Vec<Line<'static>> {
        let about = match self {
            Self::Continue => {
                let lines = |game: Unfinished| [game.game.title().into(), Line::styled(game.summary, cx.theme.muted())];
                return cx.profile.latest_unfinished(None).into_iter().flat_map(lines).collect();
            }
            Self::Game(game) => game.about(),
            Self::Today => "A puzzle a day in each game, the same for everyone.",
            Self::Learn => "Short lessons that teach each game by doing.",
            Self::Challenge => "Set a game for a friend, or paste theirs right here.",
            Self::Club => {
                let summary = cx.club().map(Membership::summary).filter(|summary| !summary.is_empty());
                let summary = summary.map(|summary| Line::styled(summary, cx.theme.accent()));
                return ["Matches against the other members.".into()].into_iter().chain(summary).collect();
            }
            Self::Statistics => "Your wins, averages and streaks.",
            Self::Settings => "Colours, keys, and how each game starts.",
        };
        let daily = if let Self::Game(game) = self { Some(daily_line(game, cx)) } else { None };
        [about.into()].into_iter().chain(daily).collect()
    }

    /// Its words, under its picture if that fits.
    fn draw_card(self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let about: Vec<_> = wrap_all(&self.about(cx), area.width).into_iter().map(Line::centered).collect();
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(about.len().max(2) as u16)]);
        let [picture_area, caption] = area.layout(&rows);
        let picture = self.picture(cx);
        let size = size_of_lines(&picture);
        if size.width <= picture_area.width && size.height <= picture_area.height {
            draw_centered(&picture, picture_area, frame);
        }
        draw_lines(&about, caption, frame);
    }

    fn picture(self, cx: &Context) -> Vec<Line<'static>> {
        match self {
            Self::Continue => {
                cx.profile.latest_unfinished(None).map(|game| Self::Game(game.game).picture(cx)).unwrap_or_default()
            }
            Self::Game(GameName::Mastermind) => super::mastermind::picture(cx),
            Self::Game(GameName::Life) => super::life::picture(cx),
            Self::Game(GameName::Lights) => super::lights::picture(cx.theme),
            Self::Today => today::picture(cx),
            Self::Learn => learn::picture(cx),
            Self::Challenge => challenge::picture(cx),
            Self::Club => club::picture(cx),
            Self::Statistics => pictures::statistics(cx),
            Self::Settings => pictures::settings(cx),
        }
    }
}

fn daily_line(game: GameName, cx: &Context) -> Line<'static> {
    match cx.profile.daily_status(game, cx.clock.today) {
        Status::Open | Status::Playing => Line::styled("Today's daily is waiting.", cx.theme.muted()),
        Status::Won { moves, .. } => Line::styled(format!("Today's daily is done, in {moves}."), cx.theme.good()),
        Status::Lost => Line::styled("Today's daily is done. It got away.", cx.theme.muted()),
    }
}

impl Home {
    fn selected(&self, entries: &[Entry]) -> usize {
        entries.iter().position(|&entry| Some(entry) == self.selected).unwrap_or(0)
    }

    fn menu(&self, entries: &[Entry], height: u16, cx: &Context) -> List {
        let line = |(index, entry): (usize, &Entry)| {
            let alerts = cx.club().and_then(|club| club.view()).map_or(0, View::alerts);
            let name = match entry {
                Entry::Club if alerts > 0 => format!(" {:11}", format!("Club ({alerts})")),
                _ => format!(" {:11}", entry.name()),
            };
            Line::from(match entry {
                _ if index == self.selected(entries) => {
                    vec![Span::styled("▸ ", cx.theme.accent()), Span::styled(name, cx.theme.focus())]
                }
                Entry::Statistics | Entry::Settings => vec!["  ".into(), Span::styled(name, cx.theme.muted())],
                _ => vec!["  ".into(), Span::styled(name, Style::new().bold())],
            })
        };
        let gaps = entries[1..].iter().filter(|entry| entry.begins_group()).count();
        let has_gaps = entries.len() + gaps <= usize::from(height);
        let mut menu = List::new(Some(self.selected(entries)), entries.len());
        for (index, entry) in entries.iter().enumerate() {
            menu.add_text((has_gaps && index > 0 && entry.begins_group()).then(Line::default));
            menu.add_row(index, line((index, entry)));
        }
        menu
    }
}

impl Controls for Home {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        // Another copy of the program may have played while this screen waited.
        (self.reload, self.reload_revision) = (cx.load(profile::slots()), cx.profile.revision());
        let entries = entries(cx);
        let selected = self.selected(&entries);
        match action {
            FormAction::Move(direction) => {
                let (across, down) = direction.step();
                self.selected = Some(entries[cycled(selected, across + down, entries.len())]);
            }
            FormAction::Confirm => {
                self.selected = Some(entries[selected]);
                entries[selected].open(cx);
            }
            FormAction::Back => {
                cx.tell(format!("This is the first screen. Press {} to quit.", cx.keymap.label(General::Quit)))
            }
        }
    }
}

impl Screen for Home {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let entries = entries(cx);
        let verb =
            if matches!(entries[self.selected(&entries)], Entry::Continue | Entry::Game(_)) { "play" } else { "open" };
        vec![
            cx.hint(FormAction::Confirm, verb),
            cx.moves_hint(&[Direction::Up, Direction::Down], "choose"),
            cx.hint(General::Quit, "quit"),
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let entries = entries(cx);
        let is_wide = area.width >= pictures::WORDMARK_WIDTH;
        let mut heading = pictures::wordmark(is_wide && area.height >= USUAL_BODY.height, cx.theme);
        // The motto gives way to the frame and the card under the menu.
        if !is_wide && heading.len() + entries.len() + 5 > area.height.into() {
            heading.truncate(1);
        }
        let [top, rest] =
            area.layout(&Layout::vertical([Constraint::Length(heading.len() as u16), Constraint::Fill(1)]));
        draw_lines(&heading, top, frame);

        let (menu_area, card) = if is_wide {
            let columns = Layout::horizontal([Constraint::Length(20), Constraint::Fill(1)]);
            let [menu, card] = rest.inner(Margin::new(1, 0)).layout(&columns);
            (menu, panel("", card, frame, cx.theme).inner(Margin::new(1, 0)))
        } else {
            let inside = panel("", rest, frame, cx.theme).inner(Margin::new(1, 0));
            let card_height = inside.height.saturating_sub(entries.len() as u16).min(3);
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(card_height)])).into()
        };
        let menu = self.menu(&entries, menu_area.height, cx);
        menu.draw(centered(menu_area, 16, menu.height() as u16), frame, cx);
        entries[self.selected(&entries)].draw_card(card, frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Row(row) = target {
            self.selected = Some(entries(cx)[row]);
            self.act(FormAction::Confirm, cx);
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(fresh) = self.reload.take().filter(|_| self.reload_revision == cx.profile.revision()) {
            cx.profile.adopt_reloaded(fresh);
        }
        // A login starts on the club if a move is due. Later news must not move the cursor from under a key.
        if let Some(view) = cx.club().and_then(Membership::view).filter(|_| !self.has_seen_club) {
            self.selected = self.selected.or(view.has_move_due().then_some(Entry::Club));
            self.has_seen_club = true;
        }
        let is_stranger = cx.is_shown && cx.club().is_some_and(Membership::is_stranger);
        if is_stranger && !std::mem::replace(&mut self.has_asked_for_name, true) {
            club::open(cx);
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        challenge::open_pasted(text, cx)
    }

    fn help_pages(&self, _cx: &Context) -> Vec<Page> {
        let paragraphs = [
            "Choose a game and start it. Every screen lists its keys at the foot, and each game's help teaches its rules and its ideas.",
            "",
            "Leave whenever you like: each game is saved after every move, and Continue leads back to the last one.",
            "",
            "Learn has a course of short lessons in each game. Today has their daily puzzles, which are the same for everyone.",
            "",
            "The solvers work from the command line too: see pegboard --help.",
        ];
        vec![Page { title: "About", lines: paragraphs.map(Line::from).into() }, challenge::page()]
    }
}
