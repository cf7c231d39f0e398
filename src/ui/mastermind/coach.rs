//! The coach: what the clues allow, and what the row in hand is worth.

use ratatui::text::{Line, Span};

use super::explain;
use super::pegs::{Cell, Look};
use super::phrases::{in_words, still_fit};
use crate::engine::Cancelled;
use crate::engine::mastermind::coach::{self, Advice, Objection};
use crate::engine::mastermind::{Clue, Code, PegSet, Rules};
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

    pub fn write(&self, panel: &mut PanelText, look: Look) {
        let (Some(advice), Some((_, row))) = (&self.advice, &self.asked) else {
            return panel.aside("Counting the codes.");
        };
        panel.is_brief |= panel.rows_left() < advice.slots.len() + TEXT_LINES;
        panel.say(still_fit(advice.candidates));
        panel.gap();
        if panel.is_brief {
            panel.say(slots_in_a_line(&advice.slots, look));
        } else {
            for (&pegs, slot) in advice.slots.iter().zip(1..) {
                panel.say(slot_line(slot, pegs, panel.room.width, look));
            }
        }
        panel.gap();
        let Some(split) = advice.row.as_ref().filter(|split| Some(split.guess) == *row) else {
            return panel.aside("Fill the row to see what it is worth.");
        };
        panel.say(vec!["Worst case: ".into(), figure(grouped(split.worst_case())), " left".into()]);
        match coach::objection(&advice.clues, split.guess) {
            None => panel.say(Span::styled("It could be the secret.", look.theme.good())),
            Some(Objection { row, got, would_get }) => {
                let (got, would_get) = (in_words(got, look.rules), in_words(would_get, look.rules));
                let verdict = Span::styled(format!("Row {} rules it out:", row + 1), look.theme.bad());
                panel.say(vec![verdict, format!(" with this secret it would get {would_get}, not {got}.").into()]);
            }
        }
        explain::replies(split, None, panel, look);
    }
}

/// Every peg in a column of its own, or a dot where it cannot stand.
fn slot_line(slot: usize, pegs: PegSet, width: u16, look: Look) -> Line<'static> {
    let label = Span::styled(format!("slot {slot}"), look.theme.muted());
    let palette = look.rules.palette();
    let has_room_for_shapes = label.width() + 1 + 3 * palette.len() <= width.into();
    let columns = palette.iter().flat_map(|peg| {
        let mark = match (pegs.contains(peg), has_room_for_shapes) {
            (true, true) => look.small(Cell::Peg(peg)),
            (true, false) => look.digit(peg),
            (false, true) => look.small(Cell::Unused),
            (false, false) => Span::styled("·", look.theme.faint()),
        };
        [" ".into(), mark]
    });
    [label, if has_room_for_shapes { " " } else { "" }.into()].into_iter().chain(columns).collect()
}

/// Each slot's pegs, or those that it lacks where they are fewer.
fn slots_in_a_line(slots: &[PegSet], look: Look) -> Line<'static> {
    let slot = |pegs: &PegSet| {
        let lacking = look.rules.palette().without(*pegs);
        let (word, listed) = match lacking.len() {
            0 => ("any", lacking),
            count if count + "not ".len() < pegs.len() => ("not ", lacking),
            _ => ("", *pegs),
        };
        [Span::styled(" | ", look.theme.faint()), word.into()]
            .into_iter()
            .chain(listed.iter().map(move |peg| look.digit(peg)))
    };
    [Span::styled("slots ", look.theme.muted())].into_iter().chain(slots.iter().flat_map(slot).skip(1)).collect()
}
