//! What the help teaches, worked out for the size in play.

use ratatui::text::Line;

use super::play::PlayAction;
use super::{chase_table, rules_title};
use crate::engine::lights::{ChaseTable, Rules, Shape};
use crate::engine::text::grouped;
use crate::ui::Context;
use crate::ui::screen::Page;
use crate::ui::theme::Theme;

pub fn pages(rules: &Rules, cx: &Context) -> Vec<Page> {
    let mut pages = vec![
        Page { title: "Rules", lines: how_to_play(rules, cx) },
        Page { title: "Why it works", lines: theory(rules, cx.theme) },
    ];
    pages.extend(rules.is_classic().then(|| Page { title: "Chasing", lines: chasing(rules.shape(), cx.theme) }));
    pages
}

fn section(heading: &str, text: impl Into<String>, theme: Theme) -> Vec<Line<'static>> {
    vec![Line::styled(heading.to_owned(), theme.accent()), text.into().into()]
}

fn how_to_play(rules: &Rules, cx: &Context) -> Vec<Line<'static>> {
    let [hint, solution, explain, edit] =
        [PlayAction::Hint, PlayAction::Solution, PlayAction::Explain, PlayAction::Edit].map(|key| cx.keymap.label(key));
    let tip = cx.keymap.label(PlayAction::Tip);
    let classic = "A press flips a key and its neighbours above, below, left and right. Put every light out. The game \
        is also called Lights Off.";
    let holes = if rules.holes().is_some() { " A hole has no light, and cannot be pressed." } else { "" };
    let play =
        if rules.is_classic() { classic.into() } else { format!("{}{holes} Put every light out.", rules.in_words()) };
    let par = "Par is the length of the shortest solution, so it can be matched but never beaten. A press that you \
        undo does not count.";
    let unproven = " Where a variant has too many solutions to prove that, par is marked ≤, and you may beat it.";
    let par = format!("{par}{}", if rules.is_classic() { "" } else { unproven });
    let help = format!(
        "{tip} teaches a method, a step at a time. {hint} goes to one good press, and {solution} marks them all. A game \
        with any of these is marked as helped: it counts as a win, but sets no best. {explain} shows the mathematics."
    );
    let own = format!("{edit} opens the editor, for any board and any goal. You can also paste a board in.");
    let sections = [("The game", play), ("Par", par), ("Help", help), ("Your own boards", own)];
    spaced(sections.map(|(heading, text): (_, String)| section(heading, text, cx.theme)))
}

fn theory(rules: &Rules, theme: Theme) -> Vec<Line<'static>> {
    let (keys, states, size) = (rules.key_count(), rules.states(), rules_title(rules));
    let (round, why, order, sum): (String, String, _, String) = match rules.is_binary() {
        true => (
            "Pressing twice is useless".into(),
            "The second press flips the same lights back. So each key is pressed once or not at all.".into(),
            "A light cares only how often it was flipped. So a solution is a set of keys, not a sequence.",
            "1 ⊕ 1 = 0".into(),
        ),
        false => (
            format!("Pressing {states} times is useless"),
            format!(
                "Its lights are then back where they were. So each key is pressed from 0 to {} times.",
                states.last()
            ),
            "A light cares only how often it was moved. So a solution is a count for each key, not a sequence.",
            format!("{states} counts as 0"),
        ),
    };
    let time = |keys: usize| time_to_try(keys as f64 * f64::from(states.count()).log10());
    let search = format!(
        "An n×n board has {states}^(n²) sets of presses, and this one {states}^{keys}. At a billion a second, trying them \
        takes {}. On 8×8 it takes {}, and on 10×10 {}.",
        time(keys),
        time(64),
        time(100),
    );
    let outcome = match rules.nullity() {
        0 => format!("On {size}, every board has exactly one solution."),
        nullity => format!(
            "On {size}, one board in {0} can be solved, and then in {0} ways.",
            rules.solution_count_in_words(nullity)
        ),
    };
    let algebra =
        format!("Each light gives one equation in which {sum}, and elimination solves them at once. {outcome}");
    spaced([
        section(&round, why, theme),
        section("Order does not matter", order, theme),
        section("Trying every set is hopeless", search, theme),
        section("Algebra is quick", algebra, theme),
    ])
}

/// For 10 to this power sets of presses, which may be more than a float holds.
fn time_to_try(power: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let seconds = 10_f64.powf(power - 9.0);
    let units = [(YEAR, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")];
    match units.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit) {
        _ if seconds >= 1e6 * YEAR => format!("over 10^{} years", (power - 9.0 - YEAR.log10()).floor()),
        Some((unit, name)) => format!("{} {name}", grouped((seconds / unit).round())),
        None => "only a moment".into(),
    }
}

fn chasing(shape: Shape, theme: Theme) -> Vec<Line<'static>> {
    let table = ChaseTable::new(shape);
    let (from, left, lead) = match shape.wraps() {
        false => ("the top row", "the bottom row", "top row"),
        true => ("the second row", "the top and bottom rows", "top two rows"),
    };
    let look_up = match table.complete {
        true => format!("Find those lights below, and press these keys of the {lead}."),
        false => format!("For each line below whose first light is one of yours, press its keys of the {lead}."),
    };
    let chase = format!("From {from} down, press the key under each light. Only {left} can stay lit.");
    let steps = match table.remedies.is_empty() {
        true => vec![chase, "At this size that is all: if a light stays on, there is no solution.".into()],
        false => vec![chase, look_up, "Chase again. The board goes dark if it can, though seldom at par.".into()],
    };
    let listing = chase_table::listing(&table, shape, theme);
    spaced([steps.into_iter().map(|step| format!("• {step}").into()).collect(), listing])
}

/// Paragraphs with an empty line between them.
fn spaced(paragraphs: impl IntoIterator<Item = Vec<Line<'static>>>) -> Vec<Line<'static>> {
    let filled = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty());
    filled.flat_map(|paragraph| [Line::default()].into_iter().chain(paragraph)).skip(1).collect()
}
