//! The club's picture on the home screen.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::list::match_line;
use crate::engine::text::counted;
use crate::ui::Context;

const SHOWN_MATCHES: usize = 3;
const NAME_WIDTH: usize = 12;

/// The player among the other members, and their first few matches.
pub fn picture(cx: &Context) -> Vec<Line<'static>> {
    let Some(view) = cx.club().and_then(|club| club.view()) else { return Vec::new() };
    let others = view.members.saturating_sub(usize::from(view.name.is_some())).min(11);
    let own = view.name.as_ref().map(|_| Span::styled("● ", cx.theme.accent()));
    let pegs = Line::from_iter(own.into_iter().chain([Span::styled("○ ".repeat(others), cx.theme.key())]));
    let members = counted(view.members, "member", "members");
    let who = match &view.name {
        Some(name) if view.members > 1 => {
            Line::from(vec![name.to_string().bold(), format!(", one of {members}").into()])
        }
        Some(name) => Line::from(vec![name.to_string().bold(), ", the first member".into()]),
        None => members.into(),
    };
    let listed = view.listed_matches().into_iter().take(SHOWN_MATCHES);
    let matches = Vec::from_iter(listed.map(|game| match_line(game, NAME_WIDTH, cx.theme)));
    let gap = (!matches.is_empty()).then(Line::default);
    [pegs, Line::default(), who].into_iter().chain(gap).chain(matches).collect()
}
