//! A tip in the side panel, as far as it has been read.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::side_panel::PanelText;
use super::wrap;
use crate::engine::tip::{Rung, Sentences};

/// The rows that the sentence of this rung takes by itself.
pub fn least_rows(sentences: &Sentences, rung: Rung, width: u16) -> u16 {
    wrap(&sentences[rung as usize].clone().into(), width).len() as u16
}

/// The rows that the sentences up to this rung take.
pub fn all_rows(sentences: &Sentences, rung: Rung, width: u16) -> u16 {
    Rung::ALL[..=rung as usize].iter().map(|&rung| least_rows(sentences, rung, width)).sum()
}

/// The sentences up to this rung. Where room is short, the earliest give way.
pub fn write(sentences: &Sentences, rung: Rung, panel: &mut PanelText) {
    let (width, gap) = (panel.room.width, usize::from(!panel.is_brief));
    let rungs = &Rung::ALL[..=rung as usize];
    let rows = |from: usize, gap| {
        rungs[from..].iter().map(|&it| usize::from(least_rows(sentences, it, width)) + gap).sum::<usize>() - gap
    };
    let first = (0..rung as usize).find(|&from| rows(from, 0) <= panel.rows_left()).unwrap_or(rung as usize);
    panel.is_brief |= rows(first, gap) > panel.rows_left();
    for &shown in &rungs[first..] {
        let line = Line::from(sentences[shown as usize].clone());
        panel.paragraph([match shown {
            Rung::What => line.style(panel.theme.good()),
            _ if shown == rung => line.bold(),
            _ => line,
        }]);
    }
}
