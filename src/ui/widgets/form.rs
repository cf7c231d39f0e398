//! The form of the set-up and Settings screens: rows of values, and a line that explains the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::list::List;
use super::{cycled, draw_lines, span_areas, wrap};
use crate::ui::Context;
use crate::ui::keys::{Action, Binding, Direction, Key};
use crate::ui::regions::Target;
use crate::ui::screen::Hint;
use crate::ui::theme::Theme;

/// The keys of every menu, list and form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormAction {
    Move(Direction),
    Confirm,
    Back,
}

impl Action for FormAction {
    const TABLE: &str = "menu";
    const TITLE: &str = "Menus and forms";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose a row; change its value"),
        Binding::new(Self::Confirm, "confirm", &[Key::Enter, Key::Char(' ')], "open, or start"),
        Binding::new(Self::Back, "back", &[Key::Esc], "go back"),
    ];
}

pub struct Row {
    /// Starts a group of rows, under this heading.
    pub heading: Option<&'static str>,
    pub label: String,
    pub value: String,
    pub about: String,
    /// It leads somewhere, so a click confirms it.
    pub is_link: bool,
}

/// The cursor of a form. The screen owns the values, and makes the rows from them.
#[derive(Default)]
pub struct Form {
    pub selected: usize,
}

impl Row {
    pub fn new(label: impl Into<String>, value: impl Into<String>, about: impl Into<String>) -> Self {
        Self { heading: None, label: label.into(), value: value.into(), about: about.into(), is_link: false }
    }

    pub fn link(label: impl Into<String>, value: impl Into<String>, about: impl Into<String>) -> Self {
        Self { is_link: true, ..Self::new(label, value, about) }
    }
}

pub fn on_off(flag: bool) -> &'static str {
    if flag { "on" } else { "off" }
}

/// Names every mode across the top of a set-up screen, so that a newcomer sees what there is. Returns the rest of `area`.
pub fn draw_tabs(titles: &[&str], chosen: &str, area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
    let style = |title| if title == chosen { cx.theme.accent().underlined() } else { cx.theme.muted() };
    let spare = usize::from(area.width).saturating_sub(titles.concat().len() + 2);
    let gap = " ".repeat((spare / titles.len().saturating_sub(1).max(1)).clamp(1, 4));
    let spans = titles.iter().flat_map(|&title| [gap.clone().into(), Span::styled(title, style(title))]);
    let [_, tabs, rest] =
        area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1)]));
    let line = Line::from_iter(spans.skip(1)).centered();
    for (index, place) in span_areas(&line, tabs).into_iter().step_by(2).enumerate() {
        cx.on_click(place, Target::Tab(index));
    }
    draw_lines(&[line], tabs, frame);
    rest
}

impl Form {
    const ABOUT_ROWS: u16 = 3;

    /// Up and down choose among `count` rows. Left and right return the step for the chosen row's value: -1 or 1.
    pub fn steer(&mut self, direction: Direction, count: usize) -> Option<isize> {
        let (across, down) = direction.step();
        self.selected = cycled(self.selected, down, count);
        (across != 0).then_some(across)
    }

    /// Chooses the row that was clicked, or the first for a tab. Returns what else the click stands for.
    pub fn click(&mut self, target: Target) -> Option<FormAction> {
        let (row, action) = match target {
            Target::Row(row) => (row, None),
            Target::Tab(_) => (0, None),
            Target::Link(row) => (row, Some(FormAction::Confirm)),
            Target::Value { row, step: ..0 } => (row, Some(FormAction::Move(Direction::Left))),
            Target::Value { row, .. } => (row, Some(FormAction::Move(Direction::Right))),
            _ => return None,
        };
        self.selected = row;
        action
    }

    pub fn footer(confirm: &str, cx: &Context) -> Vec<Hint> {
        vec![
            cx.hint(FormAction::Confirm, confirm),
            cx.moves_hint(&[Direction::Left, Direction::Right], "change"),
            cx.moves_hint(&[Direction::Up, Direction::Down], "choose"),
            cx.hint(FormAction::Back, "back"),
        ]
    }

    /// The rows from the top of `area`, spaced out if there is room, and the explanation in its last three rows.
    pub fn draw(&self, rows: &[Row], area: Rect, frame: &mut Buffer, cx: &Context) {
        let theme = cx.theme;
        let [list, _, about] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(Self::ABOUT_ROWS),
        ]));
        let label_width = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
        let is_airy = rows.iter().all(|row| row.heading.is_none()) && rows.len() * 2 <= usize::from(list.height) + 1;
        let mut lines = List::new(Some(self.selected), rows.len());
        for (index, row) in rows.iter().enumerate() {
            lines.add_text((index > 0 && (is_airy || row.heading.is_some())).then(Line::default));
            lines.add_text(row.heading.map(|heading| Line::styled(heading, theme.accent())));
            if index == self.selected {
                draw_lines(&wrap(&Line::styled(row.about.clone(), theme.muted()), about.width), about, frame);
            }
            lines.add_row(index, row_line(row, label_width, index == self.selected, theme));
        }
        for (row, place) in lines.draw(list, frame, cx) {
            let spans = span_areas(&row_line(&rows[row], label_width, true, theme), place);
            if rows[row].is_link {
                cx.on_click(place, Target::Link(row));
            } else if let [_, _, back, value, _] = spans[..] {
                // On the chosen row it reaches the end, so that the next click finds a shorter value too.
                let width = if row == self.selected { place.right().saturating_sub(value.x) } else { value.width };
                cx.on_click(Rect { width, ..value }, Target::Value { row, step: 1 });
                cx.on_click(back, Target::Value { row, step: -1 });
            }
        }
    }
}

fn row_line(row: &Row, label_width: usize, is_selected: bool, theme: Theme) -> Line<'static> {
    let label = format!("{:label_width$} ", row.label);
    let value = format!(" {} ", row.value);
    if is_selected {
        let mark = |mark| Span::styled(mark, theme.accent());
        Line::from(vec![
            mark("▸ "),
            Span::styled(label, Style::new().bold()),
            mark("‹"),
            Span::styled(value, theme.focus()),
            mark("›"),
        ])
    } else {
        Line::from(vec!["  ".into(), Span::styled(label, theme.muted()), " ".into(), value.into()])
    }
}
