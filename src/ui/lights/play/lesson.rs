//! A lesson on the keys and in the panel.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{PlayAction, status, tips};
use crate::engine::course::Lesson;
use crate::engine::lights::{Cell, Method, Session};
use crate::engine::playable::Playable;
use crate::ui::lights::keypad::{BLUE, GREEN, KeyMark, RED};
use crate::ui::theme::Swatch;
use crate::ui::widgets::side_panel::PanelText;
use crate::ui::widgets::{tip_text, wrap};
use crate::ui::{Context, lesson};

const MARK_COLORS: [Swatch; 3] = [BLUE, GREEN, RED];

/// The lesson's own marks. After the win, one that has none to keep shows the keys that were pressed.
pub fn mark(session: &Session, cell: Cell) -> Option<KeyMark> {
    let exercise = session.exercise()?;
    if session.outcome().is_some() && !exercise.has_lasting_marks() {
        return session.game().moves().contains(&cell).then(|| KeyMark::new("●", GREEN));
    }
    // Each kind of mark has its own colour, if there are enough to go round.
    let (sign, kinds) = (exercise.mark(cell)?, exercise.kinds_of_mark());
    let kind = kinds.iter().position(|&kind| kind == sign).filter(|_| kinds.len() <= MARK_COLORS.len());
    Some(KeyMark::new(sign, MARK_COLORS[kind.unwrap_or(0)]))
}

/// Whether this key does anything in a lesson, where the explanations and the editor would not know the goal.
pub fn allows(action: PlayAction) -> bool {
    use PlayAction::*;
    matches!(action, Move(_) | MoveFar(_) | Press | Undo | Redo | Restart | New | Tip | Hint | Back)
}

pub fn footer(lesson: &Lesson, is_over: bool) -> Vec<(PlayAction, &'static str)> {
    use PlayAction::*;
    match is_over {
        true => vec![(Press, lesson::onward_label(lesson)), (Restart, "again"), (Back, "back")],
        false => {
            vec![(Press, "press"), (Tip, "tip"), (Undo, "undo"), (Restart, "restart"), (New, "skip"), (Back, "back")]
        }
    }
}

pub fn write(lesson: &'static Lesson, session: &Session, panel: &mut PanelText, cx: &Context) {
    let (width, theme) = (panel.room.width, panel.theme);
    let rows = |text: &str| wrap(&text.to_owned().into(), width).len();
    if session.outcome().is_some() {
        return lesson::write_ending(lesson, session.move_count(), session.is_helped(), panel);
    }
    panel.title.clone_from(&lesson.title);
    if let Some((tip, rung)) = session.tip() {
        let needed = rows(&lesson.task) + usize::from(tip_text::all_rows(&tip.sentences, rung, width));
        if tip.left.is_none() && needed <= panel.rows_left() {
            lesson::write_task(lesson, panel);
        }
        return tips::write(tip, rung, panel);
    }
    let undo = cx.keymap.label(PlayAction::Undo);
    let criticism = session.criticism().map(|criticism| format!("{criticism} Undo with {undo}."));
    let criticism = criticism.map_or_else(Vec::new, |text| wrap(&Line::styled(text, theme.bad()).not_bold(), width));
    let table = match session.exercise().is_some_and(|exercise| exercise.method == Method::Table) {
        true => {
            let text_rows =
                rows(&lesson.task) + if criticism.is_empty() { rows(&lesson.idea) } else { criticism.len() };
            tips::table(session.game().board().shape(), None, text_rows, panel)
        }
        false => Vec::new(),
    };
    panel.keeping_rows(criticism.len() + table.len(), |panel| lesson::write_opening(lesson, panel));
    panel.paragraph(criticism);
    panel.paragraph(table);
    let picture = status::goal_picture(session.game().goal(), theme);
    if !panel.is_brief && picture.len() < panel.rows_left() {
        panel.paragraph(picture);
    }
}
