//! What the panel says in each phase of a game.

use ratatui::text::{Line, Span};

use super::keys::BoardAction;
use super::pegs::PegStyle;
use super::phrases::outcome;
use super::screen::GameScreen;
use super::{duel_text, explain, lesson_text, record_text};
use crate::engine::mastermind::duel::Stage;
use crate::engine::mastermind::session::{Phase, Rounds};
use crate::engine::mastermind::{Feedback, Mode, Session};
use crate::engine::playable::Playable;
use crate::ui::Context;
use crate::ui::widgets::side_panel::{PanelText, figure};
use crate::ui::widgets::tip_text;

/// The figures of a record, with the gap above them.
const RECORD_LINES: usize = 5;

pub fn write(screen: &GameScreen, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (session, phase, strategy) = (screen.session(), screen.phase(), screen.session().setup().strategy);
    if let Some(game) = session.lesson_game().filter(|_| screen.state.walkthrough.is_none()) {
        return lesson_text::write(screen, game, panel, look, cx);
    }
    if let Some((tip, rung)) = screen.tip() {
        panel.title = screen.state.walkthrough.as_ref().map_or(tip.title.into(), |walkthrough| walkthrough.title());
        return tip_text::write(&tip.sentences, rung, panel);
    }
    match (session.rounds(), &screen.coach) {
        _ if phase == Phase::Dealing => panel.aside("Making a puzzle."),
        _ if screen.state.tips.is_searching() || screen.state.walkthrough.is_some() => panel.aside("Thinking."),
        _ if screen.state.notes_cursor.is_some() => {
            panel.title = "Marking".into();
            tell_notes(panel, look, cx);
        }
        (_, Some(coach)) if phase == Phase::Guessing => {
            panel.title = "Coach".into();
            coach.write(panel, look);
        }
        (Rounds::Duel(duel), _) => {
            duel_text::write(duel, session, phase, panel, look, cx);
            if phase == Phase::Guessing {
                panel.gap();
                legend(panel, look);
            }
        }
        (Rounds::AwaitingSecret, _) => {
            panel.title = strategy.to_string();
            panel.aside(format!("The computer will see only the replies, and pick the guess with {}.", strategy.aim()));
        }
        _ if phase == Phase::Replying => {
            explain::asking(&screen.state.computer, screen.state.reply.whole(), session, panel, look)
        }
        (Rounds::Single(_), _) if phase == Phase::Watching || screen.state.computer.selected.is_some() => {
            explain::locked(&screen.state.computer, session, panel, look, cx);
        }
        _ if phase == Phase::Over => {
            panel.title = "Result".into();
            panel.say(outcome(session, look));
            screen.game.write_challenge(panel);
            tell_review(screen, panel, cx);
            tell_day(screen, panel, cx);
            record_text::write(screen, panel, cx);
        }
        (Rounds::Puzzle(_), _) => tell_puzzle(screen, panel, look, cx),
        _ => {
            panel.title = turn(session);
            tell_aim(screen, panel);
            if screen.mode() == Mode::Devious && session.clues().is_empty() && !panel.is_brief {
                panel.say("No code is chosen yet. Each reply keeps as many alive as it can.");
                panel.gap();
            }
            legend(panel, look);
            tell_day(screen, panel, cx);
            more_keys(panel, look, cx);
            if panel.rows_left() > RECORD_LINES {
                record_text::write(screen, panel, cx);
            }
        }
    }
}

/// The heading and the advice around a secret that is being set or handed over.
pub fn secret_prompt(screen: &GameScreen, cx: &Context) -> (String, String) {
    let (session, names) = (screen.session(), screen.session().names());
    let (confirm, random) = (cx.keymap.label(BoardAction::Confirm), cx.keymap.label(BoardAction::Repeat));
    let how = format!("Type it, or press {random} for a random one.\n{confirm} locks it.");
    let Rounds::Duel(duel) = session.rounds() else { return ("Set a code for the computer".into(), how) };
    match duel.stage() {
        Stage::Breaking(player) => (
            format!("Pass the keyboard to {}", names.of(player)),
            format!("The secret is locked.\nPress {confirm} when you are ready."),
        ),
        Stage::Setting(player) => {
            let care = match screen.hides_typed_secret() {
                true => "It stays hidden as you type.".into(),
                false => format!("{} looks away.", names.of(player.other())),
            };
            (format!("{}, set a secret", names.of(player)), format!("{care}\n{how}"))
        }
        Stage::Over { .. } => Default::default(),
    }
}

fn turn(session: &Session) -> String {
    format!("Guess {} of {}", session.clues().len() + 1, session.setup().rules.guesses_allowed())
}

/// What the reply pegs mean, if there is room to say it.
pub fn legend(panel: &mut PanelText, look: PegStyle) {
    let names = look.rules.reply_names();
    if panel.rows_left() < 2 {
        return;
    }
    for (name, place, black) in [(names[0], "right", 1), (names[1], "wrong", 0)] {
        let mut line = Line::from(look.tray(Feedback { black, white: 1 - black }, 1, ""));
        if panel.room.width < 40 && panel.rows_left() >= 2 + 2 * usize::from(black) {
            line.push_span(figure(format!(" {name}")));
            line.push_span(format!(": right {},", look.noun()));
            panel.say(line);
            panel.say(format!("    {place} place"));
        } else {
            line.push_span(format!(" {name}: right {}, {place} place", look.noun()));
            panel.say(line);
        }
        if black == 1 {
            panel.gap();
        }
    }
}

/// The keys that the footer has no room for.
fn more_keys(panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let cross = format!("cross out a {}", look.noun());
    let keys = [
        (BoardAction::Clear, "take back"),
        (BoardAction::Fill, "fill the rest"),
        (BoardAction::Repeat, "repeat the last row"),
        (BoardAction::Cross, &cross),
        (BoardAction::Hint, "hint"),
        (BoardAction::New, "new game"),
    ];
    let keys = Vec::from_iter(keys.into_iter().filter(|key| key.0 != BoardAction::Fill || look.rules.repeats()));
    if panel.rows_left() > keys.len() {
        panel.gap();
        list_keys(&keys, panel, cx);
    }
}

/// As many as there is room for.
fn list_keys(keys: &[(BoardAction, &str)], panel: &mut PanelText, cx: &Context) {
    for &(action, label) in keys.iter().take(panel.rows_left()) {
        let (key, label) = (cx.keymap.label(action), format!(" {label}"));
        panel.say(vec![Span::styled(key, cx.theme.key()), Span::styled(label, cx.theme.muted())]);
    }
}

pub fn tell_notes(panel: &mut PanelText, look: PegStyle, cx: &Context) {
    panel.aside(format!("Cross out each {} that cannot stand in a slot. Typing its digit does it too.", look.noun()));
    if !panel.is_brief {
        panel.gap();
        let keys = [
            (BoardAction::Mark, "cross out, or back"),
            (BoardAction::Confirm, "keep only this one"),
            (BoardAction::Clear, "clear the slot"),
            (BoardAction::Cross, "out of every slot"),
            (BoardAction::Notes, "back to the row"),
        ];
        list_keys(&keys, panel, cx);
    }
}

/// Where room is short, the header has the score to beat.
fn tell_aim(screen: &GameScreen, panel: &mut PanelText) {
    if screen.session().terms().is_some() && !screen.game.is_practice() && panel.rows_left() > 4 {
        screen.game.write_challenge(panel);
        panel.gap();
    }
}

fn tell_puzzle(screen: &GameScreen, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (tries, allowed) = (screen.session().answers().len(), look.rules.guesses_allowed());
    panel.title = if tries == 0 { "Find the code".into() } else { format!("Try {} of {allowed}", tries + 1) };
    tell_aim(screen, panel);
    panel.say("Just one code fits these rows. Which?");
    panel.gap();
    if panel.rows_left() > 3 {
        legend(panel, look);
    }
    panel.gap();
    tell_aids(panel, cx);
}

pub fn tell_aids(panel: &mut PanelText, cx: &Context) {
    let [notes, tip] = [BoardAction::Notes, BoardAction::Tip].map(|action| cx.keymap.label(action));
    panel.aside(format!("{notes} takes notes, and {tip} gives a tip."));
}

/// What there is to learn from a finished game.
fn tell_review(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    if let Some(review) = &screen.state.review {
        let luck = review.luck.map(|luck| format!(", luck {luck}")).unwrap_or_default();
        panel.aside(format!("Skill {}{luck}", review.skill));
    } else if screen.mode() == Mode::Puzzle {
        panel.aside(format!("{} shows the solution, step by step.", cx.keymap.label(BoardAction::Review)));
    }
}

/// Whether practice or a daily game counts, and for what.
fn tell_day(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    let (session, new) = (screen.session(), cx.keymap.label(BoardAction::New));
    let remark = screen.game.practice_remark(&new);
    if let Some(remark) = remark.as_ref().filter(|_| screen.game.is_practice()) {
        panel.gap();
        return panel.aside(remark);
    }
    let Some(daily) = session.daily() else { return };
    panel.gap();
    if session.outcome().is_some() && session.clues().is_empty() {
        panel.aside("Only the score of this game was kept.");
    } else if !daily.late && daily.date != cx.clock.today {
        panel.aside(format!("This is the code of {}. When it is over, {new} deals today's.", daily.date));
    } else if let Some(remark) = remark {
        panel.aside(remark);
    } else if daily.late {
        panel.aside("A past day: it leaves your streak alone.");
    } else {
        panel.aside("Everyone has this code today. It counts once, and feeds your streak.");
    }
}
