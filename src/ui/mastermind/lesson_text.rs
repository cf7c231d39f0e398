//! What the panel says in a lesson, and how the codes that fit are shown.

use ratatui::text::{Line, Span};

use super::keys::BoardAction;
use super::pegs::{PegStyle, Socket};
use super::phrases::still_fit;
use super::screen::GameScreen;
use super::{explain, panel_text};
use crate::engine::mastermind::lesson::{FEW_CODES, Goal, LessonGame, Verdict};
use crate::engine::mastermind::{Clue, Code, Split};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::grouped;
use crate::ui::widgets::side_panel::{PanelText, figure};
use crate::ui::widgets::{tip_text, wrap};
use crate::ui::{Context, lesson};

/// The codes that fit, written side by side, with a line on the row in hand.
pub const LINES_OF_A_LIST: usize = 3;

pub fn write(screen: &GameScreen, game: &LessonGame, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let lesson = game.lesson();
    match (game.outcome(), screen.tip(), game.verdict()) {
        (Some(Outcome::Won(moves)), ..) => lesson::write_ending(lesson, moves, screen.session().is_helped(), panel),
        (Some(Outcome::Lost), _, verdict) => {
            lesson::write_task(lesson, panel);
            panel.paragraph([Line::styled("Out of guesses.", look.theme.bad())]);
            panel.paragraph(verdict.map(|verdict| verdict.text.clone().into()));
            panel.gap();
            panel.aside(format!("{} tries again.", cx.keymap.label(BoardAction::Confirm)));
        }
        (None, Some((tip, rung)), _) => {
            lesson::write_task(lesson, panel);
            tip_text::write(&tip.sentences, rung, panel);
        }
        (None, ..) if screen.state.notes_cursor.is_some() => {
            lesson::write_task(lesson, panel);
            panel.gap();
            panel_text::tell_notes(panel, look, cx);
        }
        (None, None, Some(verdict)) => {
            // The idea stays in sight unless the verdict needs its room.
            let line = verdict_line(verdict, look);
            panel.keeping_rows(wrap(&line, panel.room.width).len(), |panel| lesson::write_opening(lesson, panel));
            panel.paragraph([line]);
        }
        (None, None, None) => {
            lesson::write_opening(lesson, panel);
            if *game.goal() == Goal::Solve && !panel.is_brief && panel.rows_left() > 2 {
                panel.gap();
                panel_text::tell_aids(panel, cx);
            }
        }
    }
}

/// Its first words say whether the try was right, and take the colour.
fn verdict_line(verdict: &Verdict, look: PegStyle) -> Line<'static> {
    let (lead, rest) = verdict.text.split_at(verdict.text.find(['.', ':']).map_or(0, |end| end + 1));
    let style = if verdict.is_right { look.theme.good() } else { look.theme.bad() };
    vec![Span::styled(lead.to_owned(), style), rest.to_owned().into()].into()
}

/// How the last try divides the codes that fit; or else those codes, and what the row in hand would leave of them.
pub fn write_codes(game: &LessonGame, row: Option<Code>, panel: &mut PanelText, look: PegStyle) {
    if let Some(split) = game.verdict().and_then(|verdict| verdict.split.as_ref()) {
        panel.title = format!("How {} splits the codes", split.guess);
        return write_split(game, split, panel, look);
    }
    panel.title = "Codes that fit".into();
    let fitting = game.fitting();
    if matches!(game.goal(), Goal::Split { .. }) && panel.rows_left() > LINES_OF_A_LIST {
        match fitting.len() + 2 <= panel.rows_left() {
            true => panel.lines.extend(fitting.iter().map(|code| look.spaced(code.pegs().map(Socket::Peg)))),
            false => panel.say(still_fit(fitting.len())),
        }
        panel.lines.push(Line::default());
        return panel.aside("Play a guess to see how it splits them.");
    }
    // Naming the last code would leave the player nothing to work out.
    panel.say(if (2..=FEW_CODES).contains(&fitting.len()) {
        codes_line(fitting, look)
    } else {
        still_fit(fitting.len())
    });
    if matches!(game.goal(), Goal::Win { .. }) && game.outcome().is_none() {
        match row.map(|row| game.split(row).worst_case()) {
            Some(most) => panel.say(vec!["Worst case: ".into(), figure(grouped(most)), " left".into()]),
            None => panel.aside("Fill the row to see its worst case."),
        }
    }
}

fn write_split(game: &LessonGame, split: &Split, panel: &mut PanelText, look: PegStyle) {
    if split.candidates() > FEW_CODES {
        panel.is_brief = true;
        return explain::replies(split, Some(split.worst_reply()), panel, look);
    }
    if split.parts.len() <= panel.rows_left() {
        for &(feedback, _) in &split.parts {
            let mut line = Line::from(look.tray(feedback, look.rules.pegs(), ""));
            line.push_span(" ");
            line.extend(codes_line(&game.codes_giving(Clue { guess: split.guess, feedback }), look));
            panel.say(line);
        }
    }
}

fn codes_line(codes: &[Code], look: PegStyle) -> Line<'static> {
    codes.iter().flat_map(|&code| [vec![Span::raw(" ")], look.digits(code)].concat()).skip(1).collect()
}
