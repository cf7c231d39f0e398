//! The pages of help that follow the keys.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::LifeAction;
use super::canvas::Ink;
use super::state_looks::StateLooks;
use crate::engine::life::{AnyPattern, AnyRule, states};
use crate::engine::text::printable;
use crate::ui::Context;
use crate::ui::screen::Page;
use crate::ui::theme::Theme;

const MOST_COMMENT_LINES: usize = 300;

/// One row of a small picture: `O` is a live cell, `n` a newborn, `@` and `_` the live or dead cell in question.
pub fn cells(row: &str, theme: Theme) -> Vec<Span<'static>> {
    let cell = |ink: Ink| Span::styled(String::from_iter(ink.marks(theme)), ink.style(theme));
    let span = |mark| match mark {
        'O' => cell(Ink::Survivor),
        'n' => cell(Ink::Newborn),
        '.' => cell(Ink::Dead),
        '@' => Span::styled("[]", theme.focus()),
        '_' => Span::styled("[]", theme.accent()),
        '>' => Span::styled("→", theme.muted()),
        other => Span::raw(other.to_string()),
    };
    row.chars().map(span).collect()
}

/// The four generations in which a glider moves one cell, and the next.
pub fn glider_strip(theme: Theme) -> Vec<Line<'static>> {
    let rows = [
        ".O..   ....   ....   ....   ....",
        "..O. > n.O. > ..O. > .n.. > ..n.",
        "OOO.   .OO.   n.O.   ..On   ...O",
        "....   .n..   .On.   .OO.   .OOn",
    ];
    rows.map(|row| Line::from(cells(row, theme))).into()
}

/// Pictures side by side, each above its caption, in as many rows as the width asks for.
fn gallery(exhibits: &[(&[&str], &[&'static str])], column: usize, cx: &Context) -> Vec<Line<'static>> {
    let across = (usize::from(cx.room.width.min(84) - 4) / column).clamp(1, exhibits.len());
    let across = exhibits.len().div_ceil(exhibits.len().div_ceil(across));
    let mut lines = Vec::new();
    for shelf in exhibits.chunks(across) {
        let stacks = shelf.iter().map(|(picture, caption)| {
            let words = caption
                .iter()
                .enumerate()
                .map(|(row, &words)| if row == 0 { words.bold().into() } else { words.into() });
            picture
                .iter()
                .map(|row| Line::from(cells(row, cx.theme)))
                .chain([Line::default()])
                .chain(words)
                .collect::<Vec<Line>>()
        });
        let stacks: Vec<_> = stacks.collect();
        for row in 0..stacks.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = stacks.iter().flat_map(|stack| {
                let line = stack.get(row).cloned().unwrap_or_default();
                let gap = Span::raw(" ".repeat(column.saturating_sub(line.width())));
                line.spans.into_iter().chain([gap])
            });
            let mut spans: Vec<_> = padded.collect();
            spans.pop();
            lines.push(spans.into());
        }
        lines.push(Line::default());
    }
    lines
}

fn paragraphs<const N: usize>(texts: [impl Into<Line<'static>>; N]) -> Vec<Line<'static>> {
    texts.into_iter().flat_map(|text| [text.into(), Line::default()]).collect()
}

fn term(name: &'static str, meaning: &'static str, theme: Theme) -> Line<'static> {
    Line::from(vec![Span::styled(name, theme.accent()), meaning.into()])
}

fn rules(cx: &Context) -> Vec<Line<'static>> {
    let four: [(&[&str], &[&str]); 4] = [
        (&["O..   ", ".@. > _", "...   "], &["1. Loneliness", "A live cell with", "0 or 1 dies."]),
        (&["O..   ", ".@O > @", "...   "], &["2. Survival", "A live cell with", "2 or 3 lives on."]),
        (&["O.O   ", ".@O > _", ".O.   "], &["3. Crowding", "A live cell with", "4 or more dies."]),
        (&["O..   ", "._O > @", ".O.   "], &["4. Birth", "A dead cell with", "just 3 is born."]),
    ];
    let before = "Each cell is alive or dead, and has eight neighbours. In every generation, all cells count their live \
                  neighbours and change at once.";
    let after = "That is all: birth on 3 and survival on 2 or 3, or B3/S23. There are no players. The first generation \
                 decides everything, yet the only way to know what it will do is to watch.";
    let legend = [("n", " born  "), ("O", " survived  "), ("@", " "), ("_", " the cell in question, live or dead")];
    let key: Vec<_> =
        legend.into_iter().flat_map(|(mark, words)| [cells(mark, cx.theme), vec![words.into()]].concat()).collect();
    [paragraphs([before]), gallery(&four, 18, cx), paragraphs([after]), vec![key.into()]].concat()
}

fn kinds(cx: &Context) -> Vec<Line<'static>> {
    let four: [(&[&str], &[&str]); 4] = [
        (&[".OO.", "O..O", ".OO."], &["Still life", "never changes"]),
        (&["...   .n.", "OOO > .O.", "...   .n."], &["Oscillator", "repeats in place"]),
        (&[".O.", "..O", "OOO"], &["Spaceship", "repeats, moved"]),
        (&[".OO", "OO.", ".O."], &["Methuselah", "small, long-lived"]),
    ];
    let more = [
        term("A gun", " is an oscillator that sends out spaceships.", cx.theme),
        term("A puffer", " is a spaceship that leaves debris; a rake leaves ships.", cx.theme),
        term(
            "A soup",
            " is a random start. It burns down to ash: still lifes, blinkers and a few escaping gliders.",
            cx.theme,
        ),
        term("The period", " is the number of generations in one repeat.", cx.theme),
        term("The speed c", " is one cell a generation. A glider flies at c/4.", cx.theme),
        Line::default(),
    ];
    let [open, identify] = [LifeAction::Open, LifeAction::Identify].map(|action| cx.keymap.label(action));
    let advice = format!("Press {open} for the classics of each kind, and {identify} to learn what you have drawn.");
    [gallery(&four, 18, cx), more.into(), vec![advice.into()]].concat()
}

fn story(cx: &Context) -> Vec<Line<'static>> {
    let (theme, open) = (cx.theme, cx.keymap.label(LifeAction::Open));
    let mut lines = paragraphs([
        "In the late 1940s John von Neumann asked whether a machine could build a copy of itself. Stanislaw Ulam \
         suggested a grid of cells as the place to try, and von Neumann designed such a machine with 29 states to a cell.".to_owned(),
        format!(
            "His rule runs here. Press {open} and type Neumann for a small arm that builds, or loop for Langton's, which \
             copies itself. Whole replicators open from Golly's folder Self-Rep/JvN."
        ),
        "John Conway looked for the simplest rule that would be as rich, and found this one in 1970. It proved to be \
         universal: with gliders as signals, a pattern can compute whatever a Turing machine can.".to_owned(),
    ]);
    lines.extend([
        term("LifeWiki", ", the encyclopedia: conwaylife.com/wiki", theme),
        term("The Life Lexicon", ", every term: conwaylife.com/ref/lexicon", theme),
        term("Catagolue", ", a census by apgcode: catagolue.hatsya.com", theme),
        Line::default(),
        "Copy the RLE of any pattern there and paste it into this terminal.".into(),
    ]);
    lines
}

fn state_list(rule: &AnyRule, looks: &StateLooks, cx: &Context) -> Vec<Line<'static>> {
    let [next, choose] = [LifeAction::NextState, LifeAction::ChooseState].map(|action| cx.keymap.label(action));
    let mut lines = paragraphs([format!("Press {next} to draw in the next of these, or {choose} to choose one.")]);
    let line =
        |state| vec![looks.get(state).sample(cx.theme), "  ".into(), printable(&states::label(rule, state)).into()];
    lines.extend((1..=rule.last_state()).map(line).map(Line::from));
    lines
}

fn mouse(cx: &Context) -> Vec<Line<'static>> {
    let select = format!("• After {}, drag to select.", cx.keymap.label(LifeAction::Select));
    let ways = [
        "• Click to toggle a cell, and drag to draw. A drag from a live cell erases.",
        "• Drag with the right button, or with Ctrl, to pan. From afar any drag pans.",
        "• The wheel zooms at the pointer.",
    ];
    ways.map(Line::from).into_iter().chain([select.into()]).collect()
}

pub fn pages(about: &AnyPattern, rule: &AnyRule, cx: &Context) -> Vec<Page> {
    let mut pages = vec![
        Page { title: "Rules", lines: rules(cx) },
        Page { title: "Kinds of pattern", lines: kinds(cx) },
        Page { title: "Story", lines: story(cx) },
    ];
    pages.extend(cx.profile.settings.mouse.then(|| Page { title: "Mouse", lines: mouse(cx) }));
    if let Some(looks) = StateLooks::of(rule) {
        pages.insert(0, Page { title: "States", lines: state_list(rule, &looks, cx) });
    }
    if !about.comments().is_empty() {
        let name = about.name().map(|name| Line::styled(name.to_owned(), cx.theme.accent()));
        let comments = about.comments().iter().take(MOST_COMMENT_LINES).map(|comment| comment.clone().into());
        pages.push(Page { title: "This pattern", lines: name.into_iter().chain(comments).collect() });
    }
    pages
}
