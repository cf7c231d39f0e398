//! The Statistics screen: a list of records, and the chosen one's figures and chart.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::Context;
use super::keys::Direction;
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Screen};
use super::widgets::chart::{self, Bar};
use super::widgets::form::FormAction;
use super::widgets::list::List;
use super::widgets::{centered, cycled, draw_lines, panel, wrap_all};
use crate::engine::text::{self, grouped};
use crate::profile::statistics::Record;

/// Narrower than this, the figures stand above the chart instead of beside it.
const WIDE: u16 = 60;
const DETAIL_HEIGHT: u16 = 14;

#[derive(Default)]
pub struct StatisticsScreen {
    selected: usize,
}

impl StatisticsScreen {
    fn draw_list(&self, records: &[Record], area: Rect, frame: &mut Buffer, cx: &Context) {
        let line = |index: usize| {
            let record = &records[index];
            let name = text::printable(&[record.game.title(), &record.mode, &record.rules].join(cx.theme.separator()));
            let tally = if area.width < WIDE {
                String::new()
            } else {
                format!("won {} of {} ", grouped(record.won), grouped(record.played))
            };
            let width = usize::from(area.width).saturating_sub(tally.len() + 3);
            let (mark, style) = if index == self.selected { ("▸ ", cx.theme.focus()) } else { ("  ", Style::new()) };
            Line::from(vec![
                Span::styled(mark, cx.theme.accent()),
                Span::styled(format!(" {name:width$.width$}{tally}"), style),
            ])
        };
        List::of(Some(self.selected), (0..records.len()).map(line)).draw(area, frame, cx);
    }
}

/// The six that matter most come first.
fn figures(record: &Record, cx: &Context) -> Vec<(&'static str, String)> {
    let statistics = cx.profile.statistics();
    let streak = statistics.streak(record, cx.clock.today);
    let or_dash = |figure: Option<String>| figure.unwrap_or_else(|| "–".into());
    let mut figures = vec![
        ("Played", grouped(record.played)),
        ("Won", grouped(record.won)),
        ("Average", or_dash(record.average().map(|average| format!("{average:.2}")))),
        ("Best", or_dash(record.best.map(grouped))),
        ("Streak", grouped(streak.current)),
        ("Longest", grouped(streak.longest)),
        ("Helped wins", grouped(record.helped)),
    ];
    if let Some(day) = statistics.day(record.game, cx.clock.today).filter(|_| record.daily) {
        figures.push(("Today", day.first.map_or("lost".into(), grouped)));
    }
    figures
}

fn draw_record(record: &Record, area: Rect, frame: &mut Buffer, cx: &Context) {
    let theme = cx.theme;
    let figure = |(label, value): &(&str, String), width: usize| {
        [Span::styled(label.to_string(), theme.muted()), format!("{value:>0$}  ", width - label.len()).bold()]
    };
    let (figures, skills) = (figures(record, cx), record.skills());
    let chart_area = if area.width >= WIDE {
        let [left, right] = area.layout(&Layout::horizontal([Constraint::Length(26), Constraint::Fill(1)]));
        let lines: Vec<Line> = figures.iter().map(|pair| Line::from_iter(figure(pair, 20))).collect();
        draw_lines(&lines, panel("Record", left, frame, theme).inner(Margin::new(2, 1)), frame);
        let skill_width = if skills.is_empty() { 0 } else { right.width / 2 };
        let [right, skill] = right.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(skill_width)]));
        if !skills.is_empty() {
            draw_skills(
                &skills,
                panel("Skill", skill, frame, theme).inner(Margin::new(1, u16::from(skill.height > DETAIL_HEIGHT - 2))),
                frame,
                cx,
            );
        }
        panel(record.chart_title(), right, frame, theme)
            .inner(Margin::new(2, u16::from(right.height > DETAIL_HEIGHT - 2)))
    } else {
        let rows = [Constraint::Length(3), Constraint::Length((!skills.is_empty()).into()), Constraint::Fill(1)];
        let [top, skill, bottom] = area.layout(&Layout::vertical(rows));
        if let Some(latest) = skills.last() {
            let chart = chart::columns(latest_of(&skills, skill.width.saturating_sub(14)), 1, "", theme);
            let label = [Span::styled("  Skill ", theme.muted()), format!("{latest:>3} ").bold()];
            let bars = chart.into_iter().map(|line| Span::styled(line.to_string(), line.style));
            draw_lines(&[label.into_iter().chain(bars).collect()], skill, frame);
        }
        let lines: Vec<Line> =
            figures.chunks(2).map(|row| row.iter().flat_map(|pair| figure(pair, 16)).collect()).collect();
        draw_lines(&lines, top.inner(Margin::new(2, 0)), frame);
        panel(record.chart_title(), bottom, frame, theme).inner(Margin::new(1, 0))
    };
    let bars = record.bars(chart_area.height.into());
    let commonest = bars.iter().map(|bar| bar.1).max();
    let bar = |(label, wins)| Bar {
        label,
        value: wins,
        style: if Some(wins) == commonest { theme.accent() } else { theme.key() },
    };
    draw_lines(
        &chart::bars(&bars.into_iter().map(bar).collect::<Vec<_>>(), chart_area.width, theme),
        chart_area,
        frame,
    );
}

fn latest_of(skills: &[u8], count: u16) -> &[u8] {
    &skills[skills.len().saturating_sub(count.into())..]
}

/// A bar for each of the latest games, beside a scale and above their average.
fn draw_skills(skills: &[u8], area: Rect, frame: &mut Buffer, cx: &Context) {
    const SCALE_WIDTH: u16 = 4;
    let [chart_area, caption] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).spacing(1));
    let [scale, bars] = chart_area.layout(&Layout::horizontal([Constraint::Length(SCALE_WIDTH), Constraint::Fill(1)]));
    let shown = latest_of(skills, bars.width);
    let label = |row: u16| match row {
        0 => "100",
        _ if row + 1 == scale.height => "  0",
        _ => "",
    };
    draw_lines(&Vec::from_iter((0..scale.height).map(|row| Line::styled(label(row), cx.theme.muted()))), scale, frame);
    let gap = if 2 * shown.len() <= bars.width.into() { " " } else { "" };
    draw_lines(&chart::columns(shown, bars.height, gap, cx.theme), bars, frame);
    let mean = shown.iter().copied().map(f64::from).sum::<f64>() / shown.len() as f64;
    let lines = [
        Line::styled(format!("Last {}", text::counted(shown.len(), "game", "games")), cx.theme.muted()),
        Line::from(vec![Span::styled("Average ", cx.theme.muted()), format!("{mean:.0}").bold()]),
    ];
    draw_lines(&lines, caption, frame);
}

fn draw_invitation(area: Rect, frame: &mut Buffer, cx: &Context) {
    let inside = centered(panel("", area, frame, cx.theme), area.width.saturating_sub(4).min(48), 6);
    let promise = "Finish a game or one of Life's puzzles, and your wins, average, streak and a chart of your results appear here.";
    let lines = [
        Line::styled("No games finished yet", cx.theme.accent()),
        Line::default(),
        Line::styled(promise, cx.theme.muted()),
    ];
    draw_lines(&wrap_all(&lines.map(Line::centered), inside.width), inside, frame);
    cx.focus(inside);
}

impl Controls for StatisticsScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match action {
            FormAction::Move(direction) => {
                let (across, down) = direction.step();
                self.selected = cycled(self.selected, across + down, cx.profile.statistics().records().len());
            }
            FormAction::Confirm | FormAction::Back => cx.close(),
        }
    }
}

impl Screen for StatisticsScreen {
    fn header(&self, cx: &Context) -> Header {
        let played: u64 = cx.profile.statistics().records().iter().map(|record| u64::from(record.played)).sum();
        Header::titled(["Statistics"]).detail(Line::styled(text::counted(played, "game", "games"), cx.theme.muted()))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let has_choice = cx.profile.statistics().records().len() > 1;
        let choose = has_choice.then(|| cx.moves_hint(&[Direction::Up, Direction::Down], "choose"));
        choose.into_iter().chain([cx.hint(FormAction::Back, "back")]).collect()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let records = cx.profile.statistics().records();
        let Some(record) = records.get(self.selected) else { return draw_invitation(area, frame, cx) };
        let list_height = area.height.saturating_sub(DETAIL_HEIGHT).max(3);
        let [list, detail] = area.layout(&Layout::vertical([Constraint::Length(list_height), Constraint::Fill(1)]));
        self.draw_list(records, panel("", list, frame, cx.theme).inner(Margin::new(1, 0)), frame, cx);
        draw_record(record, detail, frame, cx);
    }

    fn click(&mut self, target: Target, _cx: &mut Context) {
        if let Target::Row(row) = target {
            self.selected = row;
        }
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        let records = cx.profile.statistics().records().len().min(20) as u16;
        Size::new(room.width.min(80), room.height.min(records + 2 + DETAIL_HEIGHT))
    }
}
