//! What the panel says in each phase of a game.

use ratatui::layout::Size;
use ratatui::text::{Line, Span};

use super::explain;
use super::keys::Act;
use super::panel::{Panel, figure};
use super::pegs::Look;
use super::table::{Phase, Table};
use crate::engine::mastermind::duel::{Duel, Player, Stage};
use crate::engine::mastermind::{Feedback, Status};
use crate::engine::text::{counted, grouped};
use crate::profile::mastermind::{Mode, Play, Session};
use crate::profile::statistics::{Puzzle, Record};
use crate::ui::Context;
use crate::ui::widgets::chart::{self, Bar};

/// The figures of a record, with the gap above them.
const RECORD_LINES: usize = 5;

pub fn tell(table: &Table, room: Size, look: Look, cx: &Context) -> Panel {
    let (session, phase) = (&table.session, table.phase());
    let mut told = Panel::new(room, cx.theme);
    let panel = &mut told;
    match (&session.play, &table.coach) {
        (_, Some(coach)) if phase == Phase::Guessing => {
            panel.title = "Coach".into();
            coach.write(panel, look);
        }
        (Play::Duel(duel), _) => tell_duel(duel, session, phase, panel, look),
        (Play::Unset, _) => {
            panel.title = session.setup.strategy.to_string();
            panel.aside(format!(
                "The computer will see only the replies, and pick the guess with {}.",
                session.setup.strategy.aim()
            ));
        }
        (Play::Inquiry(inquiry), _) if phase == Phase::Replying => {
            explain::asking(&table.breaker, inquiry, session.setup.strategy, panel, look);
        }
        (Play::Game(_), _) if phase == Phase::Watching || table.breaker.selected.is_some() => {
            explain::locked(&table.breaker, session.clues(), session.setup.strategy, panel, look, cx);
        }
        _ if phase == Phase::Over => {
            panel.title = "Result".into();
            panel.say(outcome(session, look));
            tell_day(session, panel, cx);
            tell_record(session, panel, cx);
        }
        _ => {
            panel.title = turn(session);
            legend(panel, look);
            tell_day(session, panel, cx);
            more_keys(panel, look, cx);
            if panel.rows_left() > RECORD_LINES {
                tell_record(session, panel, cx);
            }
        }
    }
    told
}

/// The heading and the advice around a secret that is being set or handed over.
pub fn call(table: &Table, cx: &Context) -> (String, String) {
    let (confirm, random) = (cx.keymap.label(Act::Confirm), cx.keymap.label(Act::Repeat));
    let how = format!("Type it, or press {random} for a random one.\n{confirm} locks it.");
    let Play::Duel(duel) = &table.session.play else { return ("Set a code for the computer".into(), how) };
    match duel.stage() {
        Stage::Breaking(player) => (
            format!("Pass the keyboard to {player}"),
            format!("The secret is locked.\nPress {confirm} when you are ready."),
        ),
        Stage::Setting(player) => (format!("{player}, set a secret"), format!("{} looks away.\n{how}", player.other())),
        Stage::Over { .. } => Default::default(),
    }
}

fn turn(session: &Session) -> String {
    format!("Guess {} of {}", session.clues().len() + 1, session.setup.rules.guesses_allowed())
}

/// What the reply pegs mean, if there is room to say it.
fn legend(panel: &mut Panel, look: Look) {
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
fn more_keys(panel: &mut Panel, look: Look, cx: &Context) {
    let cross = format!("cross out a {}", look.noun());
    let keys =
        [(Act::Clear, "take back"), (Act::Repeat, "repeat the last row"), (Act::Cross, &cross), (Act::New, "new game")];
    if panel.rows_left() > keys.len() {
        panel.gap();
        for (action, label) in keys {
            let (key, label) = (cx.keymap.label(action), format!(" {label}"));
            panel.say(vec![Span::styled(key, cx.theme.key()), Span::styled(label, cx.theme.muted())]);
        }
    }
}

/// How the latest round ended.
fn outcome(session: &Session, look: Look) -> Line<'static> {
    match (session.status(), session.rounds().last()) {
        (Status::Won, _) => Span::styled(format!("Cracked in {}", session.clues().len()), look.theme.good()).into(),
        (_, Some(game)) => {
            [vec![Span::styled("The code was ", look.theme.bad())], look.digits(game.secret())].concat().into()
        }
        (_, None) => Span::styled("Out of guesses", look.theme.bad()).into(),
    }
}

fn tell_duel(duel: &Duel, session: &Session, phase: Phase, panel: &mut Panel, look: Look) {
    let theme = look.theme;
    panel.title = format!("Round {} of 2", duel.rounds().len() + usize::from(phase == Phase::Setting));
    match duel.stage() {
        Stage::Over { winner } => {
            let verdict =
                Span::styled(winner.map_or("A draw".into(), |player| format!("{player} wins")), theme.accent());
            if panel.is_brief {
                let ending = match duel.rounds() {
                    [first, second] if [first, second].iter().all(|round| round.status() == Status::Won) => {
                        let (one, other) = (first.clues().len(), second.clues().len());
                        vec![format!("Guesses: {} to {}", one.min(other), one.max(other)).into()]
                    }
                    _ => outcome(session, look).spans,
                };
                panel.say([vec![verdict, ". ".into()], ending].concat());
            } else {
                panel.say(verdict);
                panel.say(outcome(session, look));
            }
        }
        _ if phase == Phase::Interval => panel.say(outcome(session, look)),
        Stage::Breaking(player) => panel.say(Span::styled(format!("{player} to guess"), theme.accent())),
        Stage::Setting(_) => panel.aside("Fewer guesses win."),
    }
    panel.gap();
    for player in [Player::One, Player::Two] {
        let score = match duel.round_of(player).map(|round| (round.status(), round.clues().len())) {
            Some((Status::Won, guesses)) => counted(guesses, "guess", "guesses"),
            Some((Status::Lost, _)) => "failed".into(),
            Some((Status::Playing, guesses)) => format!("on guess {}", guesses + 1),
            None => "yet to guess".into(),
        };
        panel.say(fact(&player.to_string(), score, panel));
    }
    if phase == Phase::Guessing {
        panel.gap();
        legend(panel, look);
    }
}

fn fact(label: &str, value: String, panel: &Panel) -> Line<'static> {
    vec![Span::styled(format!("{label:<12}"), panel.theme.muted()), figure(value)].into()
}

/// Where a daily game stands among the tries at its code.
fn tell_day(session: &Session, panel: &mut Panel, cx: &Context) {
    let Some(daily) = session.setup.daily else { return };
    panel.gap();
    if !daily.late && daily.date != cx.clock.today {
        let new = cx.keymap.label(Act::New);
        panel.aside(format!("This is the code of {}. When it is over, {new} deals today's.", daily.date));
    } else if let Some(day) = cx.profile.statistics().day(Puzzle::Mastermind, daily.date) {
        let guesses =
            |count: Option<u32>, none: &str| count.map_or(none.into(), |count| counted(count, "guess", "guesses"));
        panel.say(fact("First try", guesses(day.first, "lost"), panel));
        panel.say(fact("Day's best", guesses(day.best, "none yet"), panel));
    } else if daily.late {
        panel.aside("A past day: it leaves your streak alone.");
    } else {
        panel.aside("Everyone has this code today. Your first try feeds your streak.");
    }
}

/// All games of this mode and rule set, with the one just played picked out.
fn tell_record(session: &Session, panel: &mut Panel, cx: &Context) {
    let (statistics, setup) = (cx.profile.statistics(), session.setup);
    let Some(record) = statistics.record(Puzzle::Mastermind, setup.mode.name(), &setup.rules_name()) else { return };
    panel.gap();
    let streak = (setup.mode != Mode::Computer).then(|| statistics.streak(record, cx.clock.today).current);
    let facts = [
        ("Won", Some(format!("{} of {}", grouped(record.won), grouped(record.played)))),
        ("Average", record.average().map(|average| format!("{average:.2}"))),
        ("Best", record.best.map(grouped)),
        ("Streak", streak.map(grouped)),
    ];
    for (label, value) in facts.into_iter().filter_map(|(label, value)| Some((label, value?))) {
        panel.say(fact(label, value, panel));
    }
    panel.gap();
    wins_chart(record, session.result().won_in, panel);
}

fn wins_chart(record: &Record, latest: Option<u32>, panel: &mut Panel) {
    let theme = panel.theme;
    let bar = |((label, value), guesses)| Bar {
        label,
        value,
        style: if latest == Some(guesses) { theme.good() } else { theme.muted() },
    };
    let bars: Vec<_> = record.bars(panel.rows_left()).into_iter().zip(1..).map(bar).collect();
    if record.won > 0 && bars.len() < panel.rows_left() {
        panel.aside(record.game.chart_title());
        panel.lines.extend(chart::bars(&bars, panel.room.width, theme));
    }
}
