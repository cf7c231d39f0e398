//! What the panel says during a lesson and after it.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::LessonScreen;
use crate::engine::life::Rule;
use crate::engine::playable::{Outcome, Playable};
use crate::ui::life::puzzle::{PuzzleAction, layout};
use crate::ui::widgets::side_panel::PanelText;
use crate::ui::widgets::tip_text;
use crate::ui::{Context, lesson};

pub const RULE: &str = "A cell lives on with two or three neighbours. An empty place with three gives birth.";

pub fn write(screen: &LessonScreen, panel: &mut PanelText, cx: &Context) {
    let (session, lesson) = (screen.session(), screen.lesson);
    if let Some(Outcome::Won(moves)) = session.outcome().filter(|_| !screen.puzzle.shows_why) {
        return lesson::write_ending(lesson, moves, session.is_helped(), panel);
    }
    let why = screen.puzzle.shows_why.then(|| why_sentence(screen));
    let verdict = session.verdict().filter(|verdict| !verdict.is_met);
    if session.tip().is_none() && verdict.is_none() && why.is_none() {
        if screen.is_untouched && !layout::has_panel(cx.room) {
            panel.say(lesson.title.as_str().bold());
        }
        if screen.is_untouched || !panel.is_brief {
            panel.paragraph([lesson.idea.as_str().into()]);
        }
        lesson::write_task(lesson, panel);
        panel.gap();
        return panel.aside(how_to_answer(screen, cx));
    }
    panel.title.clone_from(&lesson.title);
    if !panel.is_brief {
        lesson::write_task(lesson, panel);
    }
    match (session.tip(), verdict, why) {
        (Some((tip, rung)), ..) => tip_text::write(&tip.sentences, rung, panel),
        (None, _, Some(why)) => panel.paragraph([Line::from(why).bold()]),
        (None, Some(verdict), None) => {
            let not_yet = Span::styled("Not yet. ", cx.theme.bad());
            panel.paragraph([Line::from(vec![not_yet, verdict.sentence.clone().into()])]);
            panel.gap();
            panel.aside(format!("Try again, or press {} for a tip.", cx.keymap.label(PuzzleAction::Tip)));
        }
        (None, None, None) => {}
    }
}

pub fn how_to_answer(screen: &LessonScreen, cx: &Context) -> String {
    let [toggle, run] = [PuzzleAction::Toggle, PuzzleAction::Run].map(|action| cx.keymap.label(action));
    match screen.exercise() {
        None => "× marks a cell that would die, and + a birth. Get rid of every mark.".into(),
        Some(_) if screen.is_prediction() => {
            format!("{toggle} marks a death (×) or a birth (+). {run} checks your marks.")
        }
        Some(exercise) if exercise.child().is_some() => {
            format!("Every circle must end up alive, and nothing else. {run} shows what happens.")
        }
        Some(exercise) if exercise.choices().count() > 0 => {
            format!("Choose among the places marked ?, and press {run} to see what happens.")
        }
        Some(_) => format!("Press {run} to see what happens. Try as often as you like."),
    }
}

/// The rest of the usual sentence would be the answer to a prediction.
fn why_sentence(screen: &LessonScreen) -> String {
    if screen.is_prediction() {
        return format!("Each number counts the live neighbours. {RULE}");
    }
    screen.session().cells().neighbourhood(screen.puzzle.cursor).sentence(Rule::LIFE)
}
