//! The coach: what the clues allow, and what the row in hand is worth.

use ratatui::text::Span;

use super::explain;
use super::notes_grid::Grid;
use super::pegs::PegStyle;
use super::phrases::still_fit;
use crate::engine::Cancelled;
use crate::engine::mastermind::coach::{self, Advice};
use crate::engine::mastermind::{Clue, Code, Rules};
use crate::engine::text::grouped;
use crate::ui::Context;
use crate::ui::pending::Pending;
use crate::ui::widgets::side_panel::{PanelText, figure};

/// What the panel needs besides a line for each slot.
const TEXT_LINES: usize = 9;

#[derive(Default)]
pub struct Coach {
    /// The clues and the row that were last asked about.
    asked: Option<(Vec<Clue>, Option<Code>)>,
    job: Pending<Result<Advice, Cancelled>>,
    /// It stays up until the next one comes, so that the panel does not flicker.
    advice: Option<Advice>,
}

impl Coach {
    pub fn refresh(&mut self, rules: Rules, clues: &[Clue], row: Option<Code>, cx: &mut Context) {
        let question = (clues.to_vec(), row);
        if self.asked.as_ref() != Some(&question) {
            self.asked = Some(question.clone());
            self.job = cx.spawn(move |control| coach::advice(rules, &question.0, row, control));
        }
        if let Some(Ok(advice)) = self.job.take() {
            self.advice = Some(advice);
        }
    }

    pub fn write(&self, panel: &mut PanelText, look: PegStyle) {
        let (Some(advice), Some((_, row))) = (&self.advice, &self.asked) else {
            return panel.aside("Counting the codes.");
        };
        panel.is_brief |= panel.rows_left() < advice.slots.len() + TEXT_LINES;
        panel.say(still_fit(advice.candidates));
        panel.gap();
        let grid = Grid { open: &advice.slots, required: Vec::new(), capped: Vec::new(), cursor: None, lit: &[] };
        for line in if panel.is_brief { vec![grid.summary(look)] } else { grid.lines(panel.room.width, look) } {
            panel.say(line);
        }
        panel.gap();
        let Some(split) = advice.row.as_ref().filter(|split| Some(split.guess) == *row) else {
            return panel.aside("Fill the row to see what it is worth.");
        };
        panel.say(vec!["Worst case: ".into(), figure(grouped(split.worst_case())), " left".into()]);
        match coach::objection(&advice.clues, split.guess) {
            None => panel.say(Span::styled("It could be the secret.", look.theme.good())),
            Some(objection) => {
                let verdict = Span::styled(format!("Row {} rules it out:", objection.row + 1), look.theme.bad());
                panel.say(vec![verdict, format!(" that row {}.", objection.reason(look.rules)).into()]);
            }
        }
        explain::replies(split, None, panel, look);
    }
}
