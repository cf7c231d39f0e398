//! What the panel says during a game and after it.

use std::cmp::Ordering;

use ratatui::layout::Size;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::PlayAction;
use crate::engine::GameName;
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::{Cell, Grid, GridGame, Guide, Mode, Session, States, WinReview};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::profile::lights::Ladder;
use crate::ui::Context;
use crate::ui::current_game::CurrentGame;
use crate::ui::lights::keypad::{BLUE, GREEN, KeyMark, LIT, RED};
use crate::ui::lights::miniature;
use crate::ui::theme::Theme;
use crate::ui::widgets::side_panel::PanelText;

const METER_WIDTH: usize = 19;
const GOAL_PICTURE: Size = Size::new(24, 5);
/// A goal with longer sides shows only as dots on the keys.
const LARGEST_PICTURED: usize = 9;

pub fn press_mark() -> KeyMark {
    KeyMark::new("●", BLUE)
}

/// What became of a key in a won game.
#[derive(Clone, Copy, PartialEq)]
enum KeyVerdict {
    Needed,
    Repeated,
    Wasted,
    Missed,
}

impl KeyVerdict {
    fn of(review: &WinReview, cell: Cell) -> Option<Self> {
        match review.counted.get(cell).cmp(&review.shortest.get(cell)) {
            Ordering::Greater => Some(Self::Wasted),
            Ordering::Less => Some(Self::Missed),
            Ordering::Equal if review.repeated.is_lit(cell) => Some(Self::Repeated),
            Ordering::Equal => review.counted.is_lit(cell).then_some(Self::Needed),
        }
    }

    fn mark(self) -> KeyMark {
        match self {
            Self::Needed => KeyMark::new("●", GREEN),
            Self::Repeated => KeyMark::new("=", RED),
            Self::Wasted => KeyMark::new("×", RED),
            Self::Missed => KeyMark::new("+", BLUE),
        }
    }
}

pub fn review_mark(review: &WinReview, cell: Cell) -> Option<KeyMark> {
    KeyVerdict::of(review, cell).map(KeyVerdict::mark)
}

/// A mark as it looks on a key, and its meaning.
fn legend(KeyMark { sign, color }: KeyMark, meaning: impl Into<String>, theme: Theme) -> Line<'static> {
    let style = color.map(|color| KeyMark::style(color, theme)).unwrap_or_default();
    Line::from(vec![Span::styled(format!(" {sign} "), style), " ".into(), meaning.into().into()])
}

pub fn write(current: &CurrentGame<Session>, panel: &mut PanelText, cx: &Context) {
    match current.session().outcome() {
        Some(outcome) => result(current, outcome, panel, cx),
        None => progress(current, panel, cx),
    }
}

fn progress(current: &CurrentGame<Session>, panel: &mut PanelText, cx: &Context) {
    let (game, theme) = (current.session().game(), cx.theme);
    let goal = game.goal();
    let (aim, wrong) = aim_and_fault(goal);
    let (mut task, advice) = (vec![Line::from(aim).bold()], advice(game, current.session().guide(), cx));
    panel.title = "Goal".into();
    if panel.is_brief {
        panel.paragraph(task.into_iter().filter(|_| !goal.is_dark()).chain(advice.into_iter().take(1)));
        return current.write_challenge(panel);
    }
    let picture = goal_picture(goal, theme);
    task.extend((!picture.is_empty()).then(Line::default).into_iter().chain(picture));
    let rule = Line::styled(game.rules().in_words(), theme.muted());
    let mut meters = vec![meter(wrong, game.wrong().count(), game.rules().key_count(), theme)];
    meters.extend(game.par().map(|par| meter("Used", game.moves().len(), par, theme)));
    let rule = Some(rule).filter(|_| task.len() == 1);
    panel.paragraph(task);
    current.write_challenge(panel);
    panel.paragraph(rule);
    panel.paragraph(meters);
    panel.paragraph(if advice.is_empty() { standing(current, cx) } else { advice });
}

/// What the player has to do, and what a key is called that is not there yet.
pub fn aim_and_fault(goal: &Grid) -> (&'static str, &'static str) {
    match goal.count() {
        0 => ("Put out every light.", "Lit"),
        _ if goal.is_all_lit() && goal.rules().is_binary() => ("Light every key.", "Dark"),
        _ if goal.is_all_lit() => ("Bring every key to 1.", "Wrong"),
        _ if !goal.rules().is_binary() => ("Bring each key to the digit in its corner, and put out the rest.", "Wrong"),
        _ => ("Light just the dotted keys.", "Wrong"),
    }
}

/// Nothing for a goal that words describe as well, or that is too large.
pub fn goal_picture(goal: &Grid, theme: Theme) -> Vec<Line<'static>> {
    let is_small = goal.shape().width().max(goal.shape().height()) <= LARGEST_PICTURED;
    let is_pictured = is_small && !goal.is_dark() && !goal.is_all_lit();
    if is_pictured { miniature::draw(goal, LIT, GOAL_PICTURE, theme) } else { Vec::new() }
}

fn advice(game: &GridGame, guide: Option<&Guide>, cx: &Context) -> Vec<Line<'static>> {
    let theme = cx.theme;
    match guide {
        Some(Guide { presses, rank, count }) => {
            let which =
                if *count == 1 { "The only solution.".into() } else { format!("Solution {} of {count}.", rank + 1) };
            let how = if game.rules().is_binary() { "" } else { "Each mark says how often. " };
            let to_go = format!("{} to go", counted(presses.total(), "press", "presses"));
            vec![
                legend(press_mark(), to_go, theme),
                Line::styled(format!("{which} {how}Any order will do."), theme.muted()),
            ]
        }
        None if game.par().is_none() => {
            let why = format!("Press {} to see the proof.", cx.keymap.label(PlayAction::Explain));
            vec![Line::styled("This board cannot be solved.", theme.bad()), Line::styled(why, theme.muted())]
        }
        None => Vec::new(),
    }
}

fn meter(label: &str, value: usize, whole: usize, theme: Theme) -> Line<'static> {
    let filled = (value * METER_WIDTH).div_ceil(whole.max(1)).min(METER_WIDTH);
    Line::from(vec![
        Span::styled(format!("{label:6}"), theme.muted()),
        Span::styled("■".repeat(filled), if value > whole { theme.bad() } else { theme.accent() }),
        Span::styled("·".repeat(METER_WIDTH - filled), theme.faint()),
        format!("{value:>4}").into(),
    ])
}

/// How the player stands in this mode.
fn standing(current: &CurrentGame<Session>, cx: &Context) -> Vec<Line<'static>> {
    let (session, statistics) = (current.session(), cx.profile.statistics());
    let record = statistics.record(GameName::Lights, session.mode().name(), &session.rules_name());
    let remark = current.practice_remark(&cx.keymap.label(PlayAction::Restart));
    let lines = match session.mode() {
        _ if current.is_practice() => [remark, None],
        Mode::Level(level) => {
            let ladder = Ladder::of(&cx.profile);
            let stars = (1..=LEVELS).filter(|&level| ladder.has_star(level)).count();
            let best = ladder.solved(level).and_then(|solved| solved.best);
            [
                Some(format!(
                    "Level {level} of {LEVELS}. You have {}, one for each level at par.",
                    counted(stars, "star", "stars")
                )),
                best.map(|best| format!("Your best here is {}.", grouped(best))),
            ]
        }
        Mode::Daily(_) => {
            let streak = record.map(|record| statistics.streak(record, cx.clock.today).current);
            [streak.map(|days| format!("Streak: {}.", counted(days, "day", "days"))), remark]
        }
        Mode::Free | Mode::Custom | Mode::Challenge(_) | Mode::Lesson(_) => [
            Some(match session.game().is_par_proven() {
                true => "Par is the fewest presses that solve this board.".into(),
                false => "This par is not proven: a shorter way may exist.".into(),
            }),
            record.map(|record| {
                let kind = if session.game().rules().is_classic() { "at this size" } else { "under these rules" };
                format!("Won {} of {} {kind}.", grouped(record.won), grouped(record.played))
            }),
        ],
    };
    lines.into_iter().flatten().map(|line| Line::styled(line, cx.theme.muted())).collect()
}

fn result(current: &CurrentGame<Session>, outcome: Outcome, panel: &mut PanelText, cx: &Context) {
    let (session, theme) = (current.session(), cx.theme);
    panel.title = "Result".into();
    match outcome {
        Outcome::Won(moves) => {
            panel.say(Span::styled(format!("Solved in {}", grouped(moves)), theme.good()));
            panel.say(session.comparison_with_par(moves, current.is_practice()));
        }
        Outcome::Lost => panel.say(Span::styled("This board was given up.", theme.bad())),
    }
    current.write_challenge(panel);
    if session.mode() == Mode::Level(LEVELS) {
        panel.say(Span::styled("That was the last level!", theme.accent()));
    }
    match session.review() {
        Some(review) => explain_marks(review, panel),
        None if outcome != Outcome::Lost => panel.paragraph([Line::styled("Only the score was kept.", theme.muted())]),
        None => {}
    }
    if !panel.is_brief {
        let standing = standing(current, cx);
        panel.gap();
        for line in standing {
            panel.aside(line.to_string());
        }
    }
}

/// What the marks on the keys of a won game mean.
fn explain_marks(review: &WinReview, panel: &mut PanelText) {
    let (theme, needed) = (panel.theme, review.counted.overlap(&review.shortest));
    let (detour, short_cut) = (review.counted.total() - needed, review.shortest.total() - needed);
    let legends = [
        (KeyVerdict::Needed, if panel.is_brief { 0 } else { needed }, "press was needed", "presses were needed"),
        (KeyVerdict::Repeated, review.cancelled, "", "presses cancelled out"),
        (KeyVerdict::Wasted, detour, "press was a detour", "presses were a detour"),
        (KeyVerdict::Missed, short_cut, "press is a short cut", "presses are a short cut"),
    ];
    let shown = legends.into_iter().filter(|&(_, count, ..)| count > 0);
    panel.paragraph(shown.map(|(verdict, count, one, many)| legend(verdict.mark(), counted(count, one, many), theme)));
    let round = match review.counted.rules().states() {
        States::Two => "Two presses of one key undo each other.",
        States::Three => "Three presses of one key change nothing.",
        States::Five => "Five presses of one key change nothing.",
    };
    let remarks = [
        (review.cancelled > 0, round),
        (short_cut > 0, "The short cut changes the same lights as the detour."),
        (detour > 0 && short_cut == 0, "Together, the presses of the detour changed no light."),
    ];
    if !panel.is_brief {
        panel.paragraph(
            remarks.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| Line::styled(text, theme.muted())),
        );
    }
}
