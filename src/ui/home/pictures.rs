//! The home screen's lettering, and a small picture for each entry.

use ratatui::text::{Line, Span};

use crate::ui::Context;
use crate::ui::theme::Theme;

pub fn wordmark(_is_large: bool, theme: Theme) -> Vec<Line<'static>> {
    vec![Line::from(Span::styled("pegboard", theme.accent())).centered()]
}

pub fn mastermind(_cx: &Context) -> Vec<Line<'static>> {
    Vec::new()
}

pub fn life(_theme: Theme) -> Vec<Line<'static>> {
    Vec::new()
}

pub fn lights(_theme: Theme) -> Vec<Line<'static>> {
    Vec::new()
}

pub fn statistics(_theme: Theme) -> Vec<Line<'static>> {
    Vec::new()
}

pub fn settings(_cx: &Context) -> Vec<Line<'static>> {
    Vec::new()
}
