//! What the panel says during a puzzle and after it.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::PuzzleAction;
use super::look::{Look, Occupant, Sign};
use super::play::PuzzleScreen;
use crate::engine::GameName;
use crate::engine::life::Rule;
use crate::engine::life::puzzle::{Mode, Session, still};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::widgets::side_panel::PanelText;
use crate::ui::widgets::tip_text;

pub fn write(screen: &PuzzleScreen, panel: &mut PanelText, cx: &Context) {
    let session = screen.session();
    match (session.tip(), session.outcome()) {
        (Some((tip, rung)), _) => {
            panel.title = "Tip".into();
            tip_text::write(&tip.sentences, rung, panel);
            if screen.shows_why {
                panel.gap();
                panel.aside(why_sentence(screen));
            }
        }
        _ if screen.shows_why => why(screen, panel),
        (None, Some(outcome)) => result(&screen.current, outcome, panel, cx),
        (None, None) => progress(&screen.current, panel, cx),
    }
}

fn progress(current: &CurrentGame<Session>, panel: &mut PanelText, cx: &Context) {
    let (session, theme) = (current.session(), cx.theme);
    panel.title = "Goal".into();
    panel.paragraph([Line::from(still::TASK).bold()]);
    current.write_challenge(panel);
    write_changes(session, panel);
    if panel.is_brief {
        return panel.aside("More than par wins too, with no star.");
    }
    let rule = "A cell lives on two or three neighbours. An empty place with three gives birth.";
    let par = format!("Par is {}. More cells win too, but earn no ★.", session.puzzle().par());
    panel.paragraph([Line::styled(rule, theme.muted())]);
    panel.paragraph([Line::styled(par, theme.muted())]);
    write_standing(current, panel, cx);
}

fn why(screen: &PuzzleScreen, panel: &mut PanelText) {
    panel.title = "Why".into();
    panel.paragraph([Line::from(why_sentence(screen)).bold()]);
    write_changes(screen.session(), panel);
    panel.gap();
    panel.aside("Each number counts the live cells among the eight around it.");
}

fn why_sentence(screen: &PuzzleScreen) -> String {
    screen.session().cells().neighbourhood(screen.cursor).sentence(Rule::LIFE)
}

/// The key to the marks, with how many there are of each.
fn write_changes(session: &Session, panel: &mut PanelText) {
    let cells = session.cells();
    let dying = cells.changes().filter(|&place| cells.has(place)).count();
    let born = cells.changes().count() - dying;
    let (deaths, births) = match panel.is_brief {
        true => (format!("{dying} dying"), counted(born, "birth", "births")),
        false => (format!("{} would die", counted(dying, "cell", "cells")), format!("{born} would be born")),
    };
    let mut lines = vec![
        legend(Occupant::Given, Some(Sign::Dies), deaths, panel),
        legend(Occupant::Nobody, Some(Sign::Born), births, panel),
    ];
    if !panel.is_brief {
        let added = format!("{} added, par {}", session.move_count(), session.puzzle().par());
        lines.push(legend(Occupant::Added, None, added, panel));
    }
    panel.paragraph(lines);
}

fn legend(occupant: Occupant, sign: Option<Sign>, meaning: String, panel: &PanelText) -> Line<'static> {
    // Wrapping would drop plain spaces from the start of the line.
    let span =
        |(character, style)| Span::styled(if character == ' ' { '\u{a0}' } else { character }.to_string(), style);
    let sample = Look { occupant, sign, label: None }.row(3, panel.theme).into_iter().map(span);
    sample.chain([format!(" {meaning}").into()]).collect()
}

fn result(current: &CurrentGame<Session>, outcome: Outcome, panel: &mut PanelText, cx: &Context) {
    let (session, theme) = (current.session(), cx.theme);
    panel.title = "Result".into();
    match outcome {
        Outcome::Won(cells) => {
            panel.say(Span::styled(format!("Solved in {cells}"), theme.good()));
            panel.say(session.comparison_with_par(cells, current.is_practice()));
        }
        Outcome::Lost => panel.say(Span::styled("This puzzle was given up.", theme.bad())),
    }
    current.write_challenge(panel);
    match session.surplus().count() {
        0 if outcome == Outcome::Won(session.puzzle().par()) && !panel.is_brief => {
            let proof = "Nothing will ever change. No fewer cells can do that, and no others as few.";
            panel.paragraph([Line::styled(proof, theme.muted())]);
        }
        0 => {}
        surplus => {
            let meaning = format!("{} not needed", counted(surplus, "was", "were"));
            panel.paragraph([legend(Occupant::Added, Some(Sign::Surplus), meaning, panel)]);
        }
    }
    write_standing(current, panel, cx);
}

/// How the player stands in this mode, as far as there is room.
fn write_standing(current: &CurrentGame<Session>, panel: &mut PanelText, cx: &Context) {
    let (session, statistics) = (current.session(), cx.profile.statistics());
    let Some((mode, rules)) = session.mode().record_name() else { return };
    let record = statistics.record(GameName::Life, mode, &rules);
    let remark = current.practice_remark(&cx.keymap.label(PuzzleAction::Restart));
    let lines = match session.mode() {
        _ if current.is_practice() => [remark, None],
        Mode::Grade(grade) => {
            [record.map(|it| format!("Won {} of {} at grade {grade}.", grouped(it.won), grouped(it.played))), None]
        }
        Mode::Challenge(..) | Mode::Lesson(_) => [None, None],
        Mode::Daily(_) => {
            let streak = statistics.daily_streak(GameName::Life, cx.clock.today).current;
            [(streak > 0).then(|| format!("Streak: {}.", counted(streak, "day", "days"))), remark]
        }
    };
    for (index, line) in lines.into_iter().flatten().enumerate() {
        if index == 0 && panel.rows_left() > 1 {
            panel.gap();
        }
        panel.aside(line);
    }
}
