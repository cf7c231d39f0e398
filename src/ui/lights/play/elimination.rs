//! The whole system of a small board, solved one step at a time.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::explain::{subject, variable};
use crate::engine::lights::explain::{self, Equation, Operation, Step};
use crate::engine::lights::{Game, Shape};
use crate::engine::text::listed;
use crate::ui::theme::Theme;
use crate::ui::widgets::{draw_centered, draw_lines, panel, wrap};

/// From this width, each row is also written out as an equation.
const WIDE: u16 = 76;
const FORMULA_WIDTH: usize = 36;

/// None on a board that is too large.
pub fn steps(game: &Game) -> Vec<Step> {
    explain::elimination(&subject(game)).unwrap_or_default()
}

pub fn draw(game: &Game, index: usize, area: Rect, frame: &mut Buffer, theme: Theme) {
    let (shape, steps) = (game.board().shape(), steps(game));
    let Some(step) = steps.get(index) else { return };
    let is_low = area.height < 18;
    let title = format!("The system, step {index} of {}", steps.len() - 1);
    let inside = if is_low { area } else { panel(&title, area, frame, theme) }.inner(Margin::new(1, 0));
    let [table, caption] = inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]));
    draw_centered(&matrix(step, shape, inside.width >= WIDE, theme), table, frame);

    let count = if is_low { format!("{index}/{}: ", steps.len() - 1) } else { String::new() };
    let words = wrap(&(count + &describe(step, shape)).into(), caption.width.min(66));
    draw_lines(&words.into_iter().map(Line::centered).collect::<Vec<_>>(), caption, frame);
}

fn names(shape: Shape) -> Vec<String> {
    shape.cells().map(|cell| variable('b', cell, shape)).collect()
}

fn matrix(step: &Step, shape: Shape, is_wide: bool, theme: Theme) -> Vec<Line<'static>> {
    let names = names(shape);
    let heading: String = shape.cells().map(|cell| format!(" {}{}", cell.y + 1, cell.x + 1)).collect();
    let row = |(index, &equation): (usize, &Equation)| {
        let (sign, style) = match &step.operation {
            Operation::Clear { pivot, .. } if *pivot == index => ("▸", theme.accent()),
            Operation::Clear { others, .. } if others.contains(&index) => ("⊕", theme.key()),
            Operation::Swap { from, to, .. } if [*from, *to].contains(&index) => ("▸", theme.key()),
            Operation::Finish if equation.odd && equation.keys == 0 => ("✗", theme.bad()),
            Operation::Finish if equation.odd && !has_contradiction(step) => ("✓", theme.good()),
            _ => (" ", Style::new()),
        };
        let mut spans = vec![Span::styled(sign, style), Span::styled(format!(" {}", index + 1), theme.muted())];
        let entry =
            |key| if equation.has(key) { Span::styled("  1", style) } else { Span::styled("  ·", theme.faint()) };
        spans.extend((0..names.len()).map(entry));
        spans.extend([Span::styled(" │ ", theme.faint()), Span::styled(u8::from(equation.odd).to_string(), style)]);
        if is_wide {
            spans.push(Span::styled(format!("    {:FORMULA_WIDTH$}", formula(equation, &names)), style));
        }
        Line::from(spans)
    };
    let heading = Line::styled(format!("  b{heading}   r"), theme.muted());
    [heading].into_iter().chain(step.equations.iter().enumerate().map(row)).collect()
}

fn formula(equation: Equation, names: &[String]) -> String {
    let terms: Vec<_> = names.iter().enumerate().filter(|&(key, _)| equation.has(key)).map(|(_, it)| &it[..]).collect();
    let sum = match terms.len() {
        0 => "0".into(),
        1..=5 => terms.join(" ⊕ "),
        _ => terms.join("⊕"),
    };
    format!("{sum} = {}", u8::from(equation.odd))
}

fn has_contradiction(step: &Step) -> bool {
    step.equations.contains(&Equation { keys: 0, odd: true })
}

fn describe(step: &Step, shape: Shape) -> String {
    let names = names(shape);
    match &step.operation {
        Operation::Start => "One line for each light: the keys that flip it, and whether it has to flip.".into(),
        Operation::Swap { key, from, to } => {
            format!("Line {} lacks {}, so it swaps with line {}.", to + 1, names[*key], from + 1)
        }
        Operation::Clear { key, pivot, others } => {
            let lines = if others.len() == 1 { "line" } else { "lines" };
            let others = listed(others.iter().map(|other| (other + 1).to_string()), "and");
            format!("Add line {} to {lines} {others}. As 1 ⊕ 1 = 0, {} drops out there.", pivot + 1, names[*key])
        }
        Operation::Free { key } => {
            format!("No line is left to fix {}: it is free, which doubles any solutions.", names[*key])
        }
        Operation::Finish if has_contradiction(step) => "A line says 0 = 1, so there is no solution.".into(),
        Operation::Finish => {
            let odd = step.equations.iter().filter(|equation| equation.odd);
            let keys = listed(odd.map(|equation| names[equation.keys.trailing_zeros() as usize].clone()), "and");
            let has_free = step.equations.iter().any(|equation| equation.keys == 0);
            format!("{}: press {keys}.", if has_free { "With the free keys left alone" } else { "Solved" })
        }
    }
}
