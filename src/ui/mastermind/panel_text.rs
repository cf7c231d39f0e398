//! What the panel says in each phase of a game.

use ratatui::text::{Line, Span};

use super::explain;
use super::keys::BoardAction;
use super::pegs::Look;
use super::screen::GameScreen;
use crate::engine::mastermind::duel::{Duel, Player, Stage};
use crate::engine::mastermind::session::{Phase, Rounds};
use crate::engine::mastermind::{Feedback, Mode, Session, Status};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::profile::statistics::{Puzzle, Record};
use crate::ui::Context;
use crate::ui::widgets::chart::{self, Bar};
use crate::ui::widgets::side_panel::{PanelText, figure};

/// The figures of a record, with the gap above them.
const RECORD_LINES: usize = 5;

pub fn write(screen: &GameScreen, panel: &mut PanelText, look: Look, cx: &Context) {
    let (session, phase, strategy) = (screen.session(), screen.phase(), screen.session().setup().strategy);
    match (session.rounds(), &screen.coach) {
        (_, Some(coach)) if phase == Phase::Guessing => {
            panel.title = "Coach".into();
            coach.write(panel, look);
        }
        (Rounds::Duel(duel), _) => tell_duel(duel, session, phase, panel, look),
        (Rounds::AwaitingSecret, _) => {
            panel.title = strategy.to_string();
            panel.aside(format!("The computer will see only the replies, and pick the guess with {}.", strategy.aim()));
        }
        _ if phase == Phase::Replying => explain::asking(&screen.computer, session, panel, look),
        (Rounds::Single(_), _) if phase == Phase::Watching || screen.computer.selected.is_some() => {
            explain::locked(&screen.computer, session, panel, look, cx);
        }
        _ if phase == Phase::Over => {
            panel.title = "Result".into();
            panel.say(outcome(session, look));
            tell_day(screen, panel, cx);
            tell_record(screen, panel, cx);
        }
        _ => {
            panel.title = turn(session);
            legend(panel, look);
            tell_day(screen, panel, cx);
            more_keys(panel, look, cx);
            if panel.rows_left() > RECORD_LINES {
                tell_record(screen, panel, cx);
            }
        }
    }
}

/// The heading and the advice around a secret that is being set or handed over.
pub fn secret_prompt(session: &Session, cx: &Context) -> (String, String) {
    let (confirm, random) = (cx.keymap.label(BoardAction::Confirm), cx.keymap.label(BoardAction::Repeat));
    let how = format!("Type it, or press {random} for a random one.\n{confirm} locks it.");
    let Rounds::Duel(duel) = session.rounds() else { return ("Set a code for the computer".into(), how) };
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
    format!("Guess {} of {}", session.clues().len() + 1, session.setup().rules.guesses_allowed())
}

/// What the reply pegs mean, if there is room to say it.
fn legend(panel: &mut PanelText, look: Look) {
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
fn more_keys(panel: &mut PanelText, look: Look, cx: &Context) {
    let cross = format!("cross out a {}", look.noun());
    let keys = [
        (BoardAction::Clear, "take back"),
        (BoardAction::Repeat, "repeat the last row"),
        (BoardAction::Cross, &cross),
        (BoardAction::New, "new game"),
    ];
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
    match (session.round_outcome(), session.games().last()) {
        (Some(Outcome::Won(guesses)), _) => Span::styled(format!("Cracked in {guesses}"), look.theme.good()).into(),
        (_, Some(game)) => {
            [vec![Span::styled("The code was ", look.theme.bad())], look.digits(game.secret())].concat().into()
        }
        (_, None) => Span::styled("Out of guesses", look.theme.bad()).into(),
    }
}

fn tell_duel(duel: &Duel, session: &Session, phase: Phase, panel: &mut PanelText, look: Look) {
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

fn fact(label: &str, value: String, panel: &PanelText) -> Line<'static> {
    vec![Span::styled(format!("{label:<12}"), panel.theme.muted()), figure(value)].into()
}

/// Whether a daily game counts, and for what.
fn tell_day(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    let session = screen.session();
    let Some(daily) = session.daily() else { return };
    let (new, is_over) = (cx.keymap.label(BoardAction::New), session.outcome().is_some());
    panel.gap();
    if screen.game.is_practice() {
        panel.aside("This is practice, and counts for nothing.");
    } else if is_over && session.clues().is_empty() {
        panel.aside("Only the score of this game was kept.");
    } else if !daily.late && daily.date != cx.clock.today {
        panel.aside(format!("This is the code of {}. When it is over, {new} deals today's.", daily.date));
    } else if is_over {
        panel.aside(format!("This day is done. {new} plays it again, as practice."));
    } else if daily.late {
        panel.aside("A past day: it leaves your streak alone.");
    } else {
        panel.aside("Everyone has this code today. It counts once, and feeds your streak.");
    }
}

/// All games of this mode and rule set, with the one just played picked out.
fn tell_record(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    let (statistics, setup) = (cx.profile.statistics(), screen.session().setup());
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
    let latest = screen.session().outcome().filter(|_| !screen.game.is_practice());
    wins_chart(record, latest.and_then(Outcome::won_in), panel);
}

fn wins_chart(record: &Record, latest: Option<usize>, panel: &mut PanelText) {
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
