//! What is said of each game's puzzle of one day.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::engine::GameName;
use crate::engine::text::{counted, grouped};
use crate::engine::today::{Standing, Status};
use crate::ui::Context;
use crate::ui::theme::Theme;
use crate::ui::widgets::wrap;

/// From one game of [`full`] to the next, in lines.
pub const FULL_PITCH: u16 = 5;

/// Each state has a shape of its own, as well as a colour.
pub fn mark(status: Status, theme: Theme) -> Span<'static> {
    match status {
        Status::Open => Span::styled("·", theme.muted()),
        Status::Playing => Span::styled("◐", theme.key()),
        Status::Won { .. } => Span::styled("●", theme.good()),
        Status::Lost => Span::styled("×", theme.bad()),
    }
}

fn name(game: GameName, chosen: GameName, theme: Theme) -> [Span<'static>; 2] {
    let (pointer, style) = if game == chosen { ("▸", theme.focus()) } else { (" ", Style::new().bold()) };
    [Span::styled(pointer, theme.accent()), Span::styled(format!(" {:11}", game.title()), style)]
}

fn state(standing: Standing, theme: Theme) -> Vec<Span<'static>> {
    let style = if standing.status == Status::Open { theme.muted() } else { Style::new() };
    let star = Span::styled(if standing.has_star() { " ★" } else { "" }, theme.accent());
    vec![mark(standing.status, theme), " ".into(), Span::styled(standing.state(), style), star]
}

/// Four lines a game, with a gap between.
pub fn full(standings: &[Standing; 3], chosen: GameName, cx: &Context) -> Vec<Line<'static>> {
    let theme = cx.theme;
    let card = |&standing: &Standing| {
        let longest = cx.profile.statistics().daily_streak(standing.game, cx.clock.today).longest;
        let streak = match standing.streak {
            _ if longest == 0 => "No streak yet".into(),
            days if days == longest => format!("{} in a row", counted(days, "day", "days")),
            days => format!("Streak {}, longest {}", grouped(days), grouped(longest)),
        };
        [
            Line::default(),
            Line::from_iter(name(standing.game, chosen, theme)),
            Line::from(format!("  {}", standing.challenge())),
            ["  ".into()].into_iter().chain(state(standing, theme)).collect(),
            Line::styled(format!("  {streak}"), if standing.streak > 0 { theme.accent() } else { theme.muted() }),
        ]
    };
    standings.iter().flat_map(card).skip(1).collect()
}

/// One line a game. The state gives up its last parts before the streak gives way.
pub fn brief(standings: &[Standing; 3], chosen: GameName, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let streak = |days| if days == 0 { String::new() } else { format!(" {}", counted(days, "day", "days")) };
    let streak_width = standings.iter().map(|standing| streak(standing.streak).len()).max().unwrap_or(0);
    let room = usize::from(width).saturating_sub(16 + streak_width).min(30);
    let line = |standing: &Standing| {
        let mut words = standing.state();
        while let Some(comma) = words.rfind(',').filter(|_| words.len() > room) {
            words.truncate(comma);
        }
        let rest = [
            " ".into(),
            mark(standing.status, theme),
            format!(" {words:room$}").into(),
            Span::styled(format!("{:>streak_width$}", streak(standing.streak)), theme.accent()),
        ];
        name(standing.game, chosen, theme).into_iter().chain(rest).collect()
    };
    standings.iter().map(line).collect()
}

/// What to know of the day as a whole.
pub fn remark(standings: &[Standing; 3], width: u16, cx: &Context) -> Vec<Line<'static>> {
    let copy = cx.keymap.label(super::TodayAction::Copy);
    let remark = match standings.iter().filter(|standing| standing.status.is_finished()).count() {
        3 => format!("All three are done. Press {copy} to copy one result to share."),
        _ if standings[0].date < cx.clock.today => "A past day gets its result, but leaves your streaks alone.".into(),
        _ => "The same puzzles for everyone. Your first try counts.".into(),
    };
    let indented = |line: Line| Line::styled(format!("  {line}"), cx.theme.muted());
    wrap(&remark.into(), width.saturating_sub(2)).into_iter().map(indented).collect()
}

/// For the home screen.
pub fn picture(cx: &Context) -> Vec<Line<'static>> {
    let row = |standing: Standing| {
        let name = format!("{:13}", standing.game.title()).bold();
        [Line::default(), [name].into_iter().chain(state(standing, cx.theme)).collect()]
    };
    let date = Line::styled(cx.clock.today.strftime("%A %-d %B").to_string(), cx.theme.accent());
    [date].into_iter().chain(cx.profile.standings(cx.clock.today, cx.clock.today).into_iter().flat_map(row)).collect()
}
