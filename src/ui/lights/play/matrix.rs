//! The equations at one step of elimination, as a table: a line for each, and a column for each key.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::elimination::{MOST_UNSCROLLED, Scroll};
use crate::engine::lights::elimination::{Elimination, Operation, Step};
use crate::engine::lights::{Cell, Rules};
use crate::ui::theme::Theme;
use crate::ui::widgets::{centered, draw_lines, draw_scroll_marks, scrolled_to, size_of_lines};

/// From this width, each line of a small system is also written out.
const WIDE: u16 = 76;
const FORMULA_WIDTH: usize = 36;
/// ` │ 1` after the keys.
const SUM_WIDTH: usize = 4;

/// How the keys' columns are set out.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// Headed `23` for row 2, column 3.
    Wide,
    /// Headed by the row over the column.
    Narrow,
    /// The same, with gaps only between the rows of the board.
    Packed,
}

/// For a line's sign and its number.
fn label_width(rules: &Rules) -> usize {
    usize::from(!rules.is_binary()) + 2 + rules.key_count().to_string().len()
}

impl Spacing {
    fn gap_before(self, key: Cell, before: Option<Cell>) -> usize {
        match self {
            Self::Wide => 2,
            Self::Narrow => 1,
            Self::Packed => usize::from(before.is_none_or(|before| before.y != key.y)),
        }
    }

    fn width(self, keys: &[Cell], rules: &Rules) -> usize {
        let gaps = (0..keys.len()).map(|index| self.gap_before(keys[index], index.checked_sub(1).map(|it| keys[it])));
        label_width(rules) + gaps.sum::<usize>() + keys.len() + SUM_WIDTH
    }

    /// The most generous that shows every key, if any does.
    fn within(width: usize, rules: &Rules) -> Self {
        let (keys, shape) = (Vec::from_iter(rules.keys()), rules.shape());
        let is_readable = |spacing: &Self| *spacing != Self::Wide || shape.width().max(shape.height()) <= 9;
        let fitting =
            [Self::Wide, Self::Narrow].into_iter().filter(is_readable).find(|it| it.width(&keys, rules) <= width);
        fitting.unwrap_or(Self::Packed)
    }
}

pub fn whole_size(rules: &Rules) -> Size {
    let keys = Vec::from_iter(rules.keys());
    Size::new(Spacing::Narrow.width(&keys, rules) as u16 + 1, keys.len() as u16 + 2)
}

/// The least width that shows every key.
pub fn narrowest(rules: &Rules) -> u16 {
    Spacing::Packed.width(&Vec::from_iter(rules.keys()), rules) as u16 + 1
}

pub struct Matrix<'a> {
    pub elimination: &'a Elimination,
    pub step: &'a Step,
    pub theme: Theme,
}

impl Matrix<'_> {
    pub fn draw(&self, scroll: &mut Scroll, area: Rect, frame: &mut Buffer) {
        let (rules, all) = (self.elimination.rules(), &self.elimination.keys);
        // The last column is for the marks of scrolling.
        let width = usize::from(area.width) - 1;
        let spacing = Spacing::within(width, rules);
        let heading_height = if spacing == Spacing::Wide { 1 } else { 2 };
        let fits = |count: &usize| all.windows(*count).all(|keys| spacing.width(keys, rules) <= width);
        let columns = (1..=all.len().min(width)).rfind(fits).unwrap_or(1);
        let rows = usize::from(area.height - heading_height).min(all.len());
        if !scroll.is_steered {
            scroll.key = scrolled_to(self.step.key().unwrap_or(self.step.line()), all.len(), columns as u16).start;
            scroll.line = scrolled_to(self.step.line(), all.len(), rows as u16).start;
        }
        (scroll.key, scroll.line) = (scroll.key.min(all.len() - columns), scroll.line.min(all.len() - rows));
        let (keys, shown) = (scroll.key..scroll.key + columns, scroll.line..scroll.line + rows);
        let has_formulas = all.len() <= MOST_UNSCROLLED && area.width >= WIDE && self.has_short_formulas();
        let mut lines = self.heading(keys.clone(), spacing);
        lines.extend(shown.clone().map(|line| self.line(line, keys.clone(), spacing, has_formulas)));
        let size = size_of_lines(&lines);
        let place = centered(Rect { width: area.width - 1, ..area }, size.width, size.height);
        draw_lines(&lines, place, frame);
        let body = Rect { y: place.y + heading_height, height: rows as u16, ..place };
        draw_scroll_marks(&shown, all.len(), body, frame, self.theme);
    }

    /// At every step, so that they do not come and go.
    fn has_short_formulas(&self) -> bool {
        let mut equations = self.elimination.steps.iter().flat_map(|step| &step.equations);
        equations.all(|equation| self.elimination.formula(equation).chars().count() <= FORMULA_WIDTH)
    }

    /// What stands in each key's column, after the gap that is due.
    fn columns(
        &self,
        keys: Range<usize>,
        spacing: Spacing,
        entry: impl Fn(usize) -> (String, Style),
    ) -> Vec<Span<'static>> {
        let (all, first) = (&self.elimination.keys, keys.start);
        let column = |key: usize| {
            let ((text, style), before) = (entry(key), (key > first).then(|| all[key - 1]));
            Span::styled(format!("{text:>0$}", spacing.gap_before(all[key], before) + 1), style)
        };
        keys.map(column).collect()
    }

    fn heading(&self, keys: Range<usize>, spacing: Spacing) -> Vec<Line<'static>> {
        let (theme, all, width) = (self.theme, &self.elimination.keys, label_width(self.elimination.rules()));
        let line = |label: &str, text: &dyn Fn(usize) -> String, end: &'static str| {
            let style = |key| if self.step.key() == Some(key) { theme.accent().bold() } else { theme.muted() };
            let label = Span::styled(format!("{label:>width$}"), theme.muted());
            let columns = self.columns(keys.clone(), spacing, |key| (text(key), style(key)));
            Line::from_iter([label].into_iter().chain(columns).chain([Span::styled(end, theme.muted())]))
        };
        if spacing == Spacing::Wide {
            return vec![line("b", &|key| format!("{}{}", all[key].y + 1, all[key].x + 1), "   r")];
        }
        let (before, after) =
            (if keys.start > 0 { "◂row" } else { "row" }, if keys.end < all.len() { "▸" } else { "" });
        let digit = |place: usize| ((place + 1) % 10).to_string();
        let row = |key: usize| {
            if key == keys.start || all[key - 1].y != all[key].y { digit(all[key].y) } else { String::new() }
        };
        vec![line(before, &row, after), line("col", &|key| digit(all[key].x), "   r")]
    }

    /// What the step did with this line.
    fn sign(&self, index: usize) -> (String, Style) {
        let (theme, equation, is_binary) =
            (self.theme, &self.step.equations[index], self.elimination.rules().is_binary());
        let (sign, style) = match &self.step.operation {
            Operation::Clear { pivot, .. } if *pivot == index => ("▸", theme.accent()),
            Operation::Clear { others, .. } => match others.iter().find(|(line, _)| *line == index) {
                Some(_) if is_binary => ("⊕", theme.key()),
                Some((_, times)) => return (format!("+{times}"), theme.key()),
                None => ("", Style::new()),
            },
            Operation::Scale { line, factor, .. } if *line == index => return (format!("×{factor}"), theme.key()),
            Operation::Swap { from, to, .. } if [*from, *to].contains(&index) => ("▸", theme.key()),
            Operation::Rank { rank } if index >= *rank => ("▸", theme.key()),
            Operation::Quiet { key } if equation.terms[*key] > 0 => ("▸", theme.key()),
            Operation::Finish if equation.is_contradiction() => ("✗", theme.bad()),
            Operation::Finish if equation.sum > 0 && self.step.contradiction().is_none() => ("✓", theme.good()),
            _ => ("", Style::new()),
        };
        (sign.into(), style)
    }

    fn line(&self, index: usize, keys: Range<usize>, spacing: Spacing, has_formula: bool) -> Line<'static> {
        let (theme, equation, (sign, style)) = (self.theme, &self.step.equations[index], self.sign(index));
        let number_width = label_width(self.elimination.rules()) - sign.chars().count();
        let mut spans =
            vec![Span::styled(sign, style), Span::styled(format!("{:number_width$}", index + 1), theme.muted())];
        spans.extend(self.columns(keys, spacing, |key| match equation.terms[key] {
            0 => ("·".into(), theme.faint()),
            term => (term.to_string(), style),
        }));
        spans.extend([Span::styled(" │ ", theme.faint()), Span::styled(equation.sum.to_string(), style)]);
        if has_formula {
            spans.push(Span::styled(format!("    {:FORMULA_WIDTH$}", self.elimination.formula(equation)), style));
        }
        Line::from(spans)
    }
}
