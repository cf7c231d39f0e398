//! What the panel says in each phase of a game.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::keys::BoardAction;
use super::pegs::PegStyle;
use super::screen::GameScreen;
use super::{explain, tips};
use crate::engine::mastermind::duel::{Duel, Player, Stage};
use crate::engine::mastermind::session::{Phase, Rounds};
use crate::engine::mastermind::{Feedback, Mode, Session, Status};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::profile::mastermind::DUEL_SCORE;
use crate::profile::statistics::{GameName, Record};
use crate::ui::Context;
use crate::ui::widgets::chart::{self, Bar};
use crate::ui::widgets::side_panel::{PanelText, figure};

/// The figures of a record, with the gap above them.
const RECORD_LINES: usize = 5;

pub fn write(screen: &GameScreen, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (session, phase, strategy) = (screen.session(), screen.phase(), screen.session().setup().strategy);
    if let Some((tip, rung)) = screen.tip() {
        panel.title = screen.state.walkthrough.as_ref().map_or(tip.title.into(), |walkthrough| walkthrough.title());
        return tips::write(tip, rung, panel);
    }
    match (session.rounds(), &screen.coach) {
        _ if phase == Phase::Dealing => panel.aside("Making a puzzle."),
        _ if screen.state.tips.is_searching() || screen.state.walkthrough.is_some() => panel.aside("Thinking."),
        _ if screen.state.notes_cursor.is_some() => tell_notes(panel, look, cx),
        (_, Some(coach)) if phase == Phase::Guessing => {
            panel.title = "Coach".into();
            coach.write(panel, look);
        }
        (Rounds::Duel(duel), _) => tell_duel(duel, session, phase, panel, look, cx),
        (Rounds::AwaitingSecret, _) => {
            panel.title = strategy.to_string();
            panel.aside(format!("The computer will see only the replies, and pick the guess with {}.", strategy.aim()));
        }
        _ if phase == Phase::Replying => explain::asking(&screen.state.computer, session, panel, look),
        (Rounds::Single(_), _) if phase == Phase::Watching || screen.state.computer.selected.is_some() => {
            explain::locked(&screen.state.computer, session, panel, look, cx);
        }
        _ if phase == Phase::Over => {
            panel.title = "Result".into();
            panel.say(outcome(session, look));
            tell_review(screen, panel, cx);
            tell_day(screen, panel, cx);
            tell_record(screen, panel, cx);
        }
        (Rounds::Puzzle(_), _) => tell_puzzle(session, panel, look, cx),
        _ => {
            panel.title = turn(session);
            if screen.mode() == Mode::Devious && session.clues().is_empty() && !panel.is_brief {
                panel.say("No code is chosen yet. Each reply keeps as many alive as it can.");
                panel.gap();
            }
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
fn legend(panel: &mut PanelText, look: PegStyle) {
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

fn tell_notes(panel: &mut PanelText, look: PegStyle, cx: &Context) {
    panel.title = "Marking".into();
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

fn tell_puzzle(session: &Session, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (tries, allowed) = (session.answers().len(), look.rules.guesses_allowed());
    panel.title = if tries == 0 { "Find the code".into() } else { format!("Try {} of {allowed}", tries + 1) };
    panel.say("Just one code fits these rows. Which?");
    panel.gap();
    if panel.rows_left() > 3 {
        legend(panel, look);
    }
    panel.gap();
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

/// How the latest round ended.
fn outcome(session: &Session, look: PegStyle) -> Line<'static> {
    let mode = session.setup().mode;
    match (session.round_outcome(), session.secret()) {
        (Some(Outcome::Won(tries)), _) if mode == Mode::Puzzle => {
            Span::styled(format!("Solved in {}", counted(tries, "try", "tries")), look.theme.good()).into()
        }
        (Some(Outcome::Won(guesses)), _) => Span::styled(format!("Cracked in {guesses}"), look.theme.good()).into(),
        (_, Some(secret)) => {
            let lead = if mode == Mode::Devious { "It could have been " } else { "The code was " };
            [vec![Span::styled(lead, look.theme.bad())], look.digits(secret)].concat().into()
        }
        (_, None) => Span::styled("Out of guesses", look.theme.bad()).into(),
    }
}

fn tell_duel(duel: &Duel, session: &Session, phase: Phase, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (theme, names) = (look.theme, session.names());
    panel.title = format!("Round {} of 2", duel.rounds().len() + usize::from(phase == Phase::Setting));
    match duel.stage() {
        Stage::Over { winner } => {
            let verdict = Span::styled(
                winner.map_or("A draw".into(), |player| format!("{} wins", names.of(player))),
                theme.accent(),
            );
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
        Stage::Breaking(player) => panel.say(Span::styled(format!("{} to guess", names.of(player)), theme.accent())),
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
        panel.say(fact(names.of(player), score, panel));
    }
    let score = cx.profile.get(DUEL_SCORE).filter(|score| score.names == *names);
    let wins = [Player::One, Player::Two].map(|player| score.map_or(0, |score| score.wins(player)));
    if wins != [0, 0] {
        panel.gap();
        panel.say(fact("Duels won", format!("{} to {}", wins[0], wins[1]), panel));
    }
    if phase == Phase::Guessing {
        panel.gap();
        legend(panel, look);
    }
}

fn fact(label: &str, value: String, panel: &PanelText) -> Line<'static> {
    vec![
        Span::styled(format!("{label}{}", " ".repeat(12_usize.saturating_sub(label.width()))), panel.theme.muted()),
        figure(value),
    ]
    .into()
}

/// Whether practice or a daily game counts, and for what.
fn tell_day(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    let session = screen.session();
    if screen.game.is_practice() {
        panel.gap();
        return panel.aside("This is practice, and counts for nothing.");
    }
    let Some(daily) = session.daily() else { return };
    let (new, is_over) = (cx.keymap.label(BoardAction::New), session.outcome().is_some());
    panel.gap();
    if is_over && session.clues().is_empty() {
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
    let Some(record) = statistics.record(GameName::Mastermind, setup.mode.name(), &setup.rules_name()) else { return };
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
