//! What the panel says during a game and after it.

use ratatui::layout::Size;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::guide::Guide;
use super::{Play, PlayAction};
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::{Cell, Game, Review};
use crate::engine::text::{counted, grouped};
use crate::profile::lights::{Ladder, Mode, Session};
use crate::profile::statistics::Puzzle;
use crate::ui::Context;
use crate::ui::lights::keypad::{BLUE, GREEN, LIT, Mark, RED};
use crate::ui::lights::miniature;
use crate::ui::lights::stage::{Words, spaced};
use crate::ui::theme::Theme;

const METER_WIDTH: usize = 19;
const GOAL_PICTURE: Size = Size::new(24, 5);
/// A goal with longer sides shows only as dots on the keys.
const LARGEST_PICTURED: usize = 9;

pub fn press_mark() -> Mark {
    Mark::new("●", BLUE)
}

/// What became of a key in a won game.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Needed,
    Repeated,
    Wasted,
    Missed,
}

impl Verdict {
    fn of(review: &Review, cell: Cell) -> Option<Self> {
        match (review.counted.is_lit(cell), review.shortest.is_lit(cell)) {
            (true, false) => Some(Self::Wasted),
            (false, true) => Some(Self::Missed),
            _ if review.repeated.is_lit(cell) => Some(Self::Repeated),
            (true, true) => Some(Self::Needed),
            (false, false) => None,
        }
    }

    fn mark(self) -> Mark {
        match self {
            Self::Needed => Mark::new("●", GREEN),
            Self::Repeated => Mark::new("=", RED),
            Self::Wasted => Mark::new("×", RED),
            Self::Missed => Mark::new("+", BLUE),
        }
    }
}

pub fn review_mark(review: &Review, cell: Cell) -> Option<Mark> {
    Verdict::of(review, cell).map(Verdict::mark)
}

/// A mark as it looks on a key, and its meaning.
fn legend(Mark { sign, color }: Mark, meaning: impl Into<String>, theme: Theme) -> Line<'static> {
    let style = color.map(|color| Mark::style(color, theme)).unwrap_or_default();
    Line::from(vec![Span::styled(format!(" {sign} "), style), " ".into(), meaning.into().into()])
}

pub fn words(play: &Play, cx: &Context) -> Words {
    match &play.review {
        Some(review) => result(&play.session, review, cx),
        None => progress(&play.session, play.guide.as_ref(), cx),
    }
}

fn progress(session: &Session, guide: Option<&Guide>, cx: &Context) -> Words {
    let (game, theme) = (&session.game, cx.theme);
    let (goal, shape) = (game.goal(), game.goal().shape());
    let (aim, wrong) = match goal.count() {
        0 => ("Put out every light.", "Lit"),
        _ if goal.is_all_lit() => ("Light every key.", "Dark"),
        _ => ("Light just the dotted keys.", "Wrong"),
    };
    let mut task = vec![Line::from(aim).bold()];
    if !goal.is_dark() && !goal.is_all_lit() && shape.width().max(shape.height()) <= LARGEST_PICTURED {
        task.push(Line::default());
        task.extend(miniature::draw(goal, LIT, GOAL_PICTURE, theme));
    }
    let around = if shape.wraps() { ", across the edges too" } else { "" };
    let rule = Line::styled(format!("A press flips a key and its four neighbours{around}."), theme.muted());
    let mut meters = vec![meter(wrong, game.wrong().count(), shape.area(), theme)];
    meters.extend(game.par().map(|par| meter("Used", game.moves().len(), par, theme)));
    let advice = advice(game, guide, cx);
    let brief = [task[..usize::from(!goal.is_dark())].to_vec(), advice[..advice.len().min(1)].to_vec()].concat();
    let last = if advice.is_empty() { standing(session, cx) } else { advice };
    let rule = if task.len() == 1 { vec![rule] } else { Vec::new() };
    Words { title: "Goal".into(), full: spaced([task, rule, meters, last]), brief }
}

fn advice(game: &Game, guide: Option<&Guide>, cx: &Context) -> Vec<Line<'static>> {
    let theme = cx.theme;
    match guide {
        Some(Guide { presses, rank, count }) => {
            let which =
                if *count == 1 { "The only solution.".into() } else { format!("Solution {} of {count}.", rank + 1) };
            let to_go = format!("{} to go", counted(presses.count(), "press", "presses"));
            vec![legend(press_mark(), to_go, theme), Line::styled(format!("{which} Any order will do."), theme.muted())]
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
fn standing(session: &Session, cx: &Context) -> Vec<Line<'static>> {
    let statistics = cx.profile.statistics();
    let record = statistics.record(Puzzle::Lights, session.mode.name(), &session.rules());
    let best = |best: Option<String>| best.map(|best| format!("Your best here is {best}."));
    let lines = match session.mode {
        Mode::Level(level) => {
            let ladder = Ladder::of(&cx.profile);
            let stars = (1..=LEVELS).filter(|&level| ladder.has_star(level)).count();
            let place = format!("Level {level} of {LEVELS}; ★ {stars} at par.");
            [Some(place), best(ladder.rung(level).and_then(|rung| rung.best).map(grouped))]
        }
        Mode::Daily(daily) => {
            let streak = record.map(|record| statistics.streak(record, cx.clock.today).current);
            let day = statistics.day(Puzzle::Lights, daily.date);
            [
                streak.map(|days| format!("Streak: {}.", counted(days, "day", "days"))),
                best(day.and_then(|day| day.best).map(grouped)),
            ]
        }
        Mode::Free | Mode::Custom => [
            Some("Par is the fewest presses that solve this board.".into()),
            record.map(|record| format!("Won {} of {} at this size.", grouped(record.won), grouped(record.played))),
        ],
    };
    lines.into_iter().flatten().map(|line| Line::styled(line, cx.theme.muted())).collect()
}

fn result(session: &Session, review: &Review, cx: &Context) -> Words {
    let theme = cx.theme;
    let (moves, par) = (session.game.moves().len(), review.shortest.count());
    let solved = Span::styled(format!("Solved in {}", grouped(moves)), theme.good());
    let against = match (moves - par, session.helped) {
        (0, false) => "★ At par: perfect.".into(),
        (0, true) => "At par, with help.".into(),
        (over, false) => format!("{} over par.", grouped(over)),
        (over, true) => format!("{} over par, with help.", grouped(over)),
    };
    let needed = review.counted.overlap(&review.shortest);
    let legends = [
        (Verdict::Needed, needed, "needed"),
        (Verdict::Repeated, review.cancelled, "undid each other"),
        (Verdict::Wasted, review.counted.count() - needed, "went the long way"),
        (Verdict::Missed, par - needed, "could replace those"),
    ];
    let shown = legends.into_iter().filter(|&(_, count, _)| count > 0);
    let legends: Vec<_> = shown.map(|(it, count, what)| legend(it.mark(), format!("{count} {what}"), theme)).collect();
    let mut headline = vec![Line::from(solved), against.into()];
    if session.mode == Mode::Level(LEVELS) {
        headline.push(Line::styled("That was the last level!", theme.accent()));
    }
    let brief = headline.iter().chain(legends.iter().skip(usize::from(needed > 0))).cloned().collect();
    Words { title: "Result".into(), full: spaced([headline, legends, standing(session, cx)]), brief }
}
