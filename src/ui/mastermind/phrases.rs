//! Phrases that several of the panels use.

use ratatui::text::Line;

use crate::engine::text::grouped;
use crate::ui::widgets::side_panel::figure;

pub fn still_fit(codes: usize) -> Line<'static> {
    vec![figure(grouped(codes)), if codes == 1 { " code still fits" } else { " codes still fit" }.into()].into()
}
