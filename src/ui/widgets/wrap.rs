//! Wrapping styled text into lines that can be counted and scrolled, which ratatui's `Paragraph` keeps to itself.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

type Letter = (char, Style);

/// Breaks `line` at spaces. Later rows keep its indent, and hang clear of a leading `• `.
pub fn wrap(line: &Line<'static>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width).max(2);
    if line.width() <= width {
        return vec![line.clone()];
    }
    let letters: Vec<Letter> =
        line.spans.iter().flat_map(|span| span.content.chars().map(|letter| (letter, span.style))).collect();
    let indent = letters.iter().take_while(|(letter, _)| " •".contains(*letter)).count().min(width / 2);
    let (mut rows, mut rest) = (Vec::new(), letters.as_slice());
    while !rest.is_empty() {
        let margin = if rows.is_empty() { 0 } else { indent };
        let (row, after) = rest.split_at(row_length(rest, width - margin));
        let runs = row
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| Span::styled(String::from_iter(run.iter().map(|letter| letter.0)), run[0].1));
        rows.push(Line {
            spans: [Span::raw(" ".repeat(margin))].into_iter().chain(runs).collect(),
            style: line.style,
            alignment: line.alignment,
        });
        rest = &after[after.iter().take_while(|(letter, _)| *letter == ' ').count()..];
    }
    rows
}

pub fn wrap_all(lines: &[Line<'static>], width: u16) -> Vec<Line<'static>> {
    lines.iter().flat_map(|line| wrap(line, width)).collect()
}

/// How many letters go on the next row: whole words if possible, and at least one letter.
fn row_length(letters: &[Letter], width: usize) -> usize {
    let mut used = 0;
    let overflows = |(letter, _): &Letter| {
        used += letter.width().unwrap_or(0);
        used > width
    };
    let Some(fitting) = letters.iter().position(overflows) else { return letters.len() };
    letters[..=fitting]
        .iter()
        .rposition(|(letter, _)| *letter == ' ')
        .filter(|&space| space > 0)
        .unwrap_or(fitting.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &'static str, width: u16) -> Vec<String> {
        wrap(&text.into(), width).iter().map(Line::to_string).collect()
    }

    #[test]
    fn words_stay_whole_and_bullets_hang() {
        assert_eq!(rows("• one two three", 9), ["• one two", "  three"]);
    }

    #[test]
    fn a_word_longer_than_a_row_is_cut() {
        assert_eq!(rows("abcde 日本語", 4), ["abcd", "e", "日本", "語"]);
    }
}
