//! Phrases that several of the panels use.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::pegs::PegStyle;
use crate::engine::mastermind::{Mode, Session};
use crate::engine::playable::Outcome;
use crate::engine::text::{counted, grouped};
use crate::ui::widgets::side_panel::{PanelText, figure};

pub fn still_fit(codes: usize) -> Line<'static> {
    vec![figure(grouped(codes)), if codes == 1 { " code still fits" } else { " codes still fit" }.into()].into()
}

/// How the latest round ended.
pub fn outcome(session: &Session, look: PegStyle) -> Line<'static> {
    let mode = session.setup().mode;
    match (session.round_outcome(), session.secret()) {
        (Some(Outcome::Won(tries)), _) if mode == Mode::Puzzle => {
            Span::styled(format!("Solved in {}", counted(tries, "try", "tries")), look.theme.good()).into()
        }
        (Some(Outcome::Won(guesses)), _) => Span::styled(format!("Cracked in {guesses}"), look.theme.good()).into(),
        (_, Some(secret)) => {
            let lead = if mode == Mode::Devious { "It could have been " } else { "The code was " };
            [vec![Span::styled(lead, look.theme.bad())], look.digits(secret)].concat().into()
        }
        (_, None) => Span::styled("Out of guesses", look.theme.bad()).into(),
    }
}

/// A label and its figure, in two columns.
pub fn fact(label: &str, value: String, panel: &PanelText) -> Line<'static> {
    vec![
        Span::styled(format!("{label}{}", " ".repeat(12_usize.saturating_sub(label.width()))), panel.theme.muted()),
        figure(value),
    ]
    .into()
}
