//! Phrases that several of the panels use.

use ratatui::text::Line;

use crate::engine::mastermind::{Feedback, Rules};
use crate::engine::text::grouped;
use crate::ui::widgets::side_panel::figure;

pub fn still_fit(codes: usize) -> Line<'static> {
    vec![figure(grouped(codes)), if codes == 1 { " code still fits" } else { " codes still fit" }.into()].into()
}

/// A reply within a sentence: `one black and two white`. Digits are kept for the replies on the board.
pub fn in_words(Feedback { black, white }: Feedback, rules: Rules) -> String {
    let part = |(count, name): (u8, &str)| {
        let number = ["one", "two", "three", "four", "five", "six"].get(usize::from(count).checked_sub(1)?)?;
        Some(format!("{number} {name}{}", if rules.is_bulls() && count > 1 { "s" } else { "" }))
    };
    let parts: Vec<_> = [black, white].into_iter().zip(rules.reply_names()).filter_map(part).collect();
    if parts.is_empty() { "an empty reply".into() } else { parts.join(" and ") }
}
