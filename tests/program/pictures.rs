//! Makes the pictures in `docs/pictures` from the real screens: `cargo test --test program pictures -- --ignored`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use vt100::{Cell, Color, Screen};

use crate::support::Home;

const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;
const INK: &str = "#d8d8d8";
const PAPER: &str = "#16161a";

/// A name, the arguments, then keys to type, each with the text that shows when it has had its effect.
type Scene = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const SCENES: [Scene; 4] = [
    ("home", "", &[]),
    ("mastermind", "mastermind --mode classic --seed 1", &[("1122\r1344\rttt", "next tip"), ("ttt", "So ")]),
    ("life", "life gosper-glider-gun", &[("g65\r", "Gen 65"), ("..........", "Gen 75")]),
    ("lights-out", "lights --size 5 --seed 2", &[("jjlx", "Why")]),
];

#[test]
#[ignore = "rewrites the pictures in docs"]
fn remake() {
    for (name, arguments, steps) in SCENES {
        let home = Home::new();
        let mut player = home.play(&arguments.split_whitespace().collect::<Vec<_>>());
        player.sees("help");
        steps.iter().for_each(|(keys, effect)| _ = player.types(keys).sees(effect));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.svg"));
        fs::write(path, svg(player.falls_silent().screen())).unwrap();
    }
}

fn svg(screen: &Screen) -> String {
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = ((columns + 2) * CELL_WIDTH, (rows + 1) * CELL_HEIGHT);
    let mut drawing = Drawing::default();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        drawing.cell(screen.cell(row, column).unwrap(), (column + 1) * CELL_WIDTH, row * CELL_HEIGHT + CELL_HEIGHT / 2);
    }
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' height='{height}' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16.5'>\n\
         <rect width='100%' height='100%' rx='8' fill='{PAPER}'/>\n"
    );
    for (layer, attributes) in [
        (drawing.backs, "shape-rendering='crispEdges' fill"),
        (drawing.blocks, "shape-rendering='crispEdges' fill"),
        (drawing.lines, "fill='none' stroke"),
    ] {
        layer.iter().for_each(|(color, path)| writeln!(svg, "<path {attributes}='{color}' d='{path}'/>").unwrap());
    }
    for Word { x, y, style, text } in drawing.words {
        writeln!(svg, "<text x='{x}' y='{y}' {style}>{}</text>", text.replace('&', "&amp;").replace('<', "&lt;"))
            .unwrap();
    }
    svg + "</svg>\n"
}

/// Blocks, braille and borders are drawn as shapes, because fonts leave gaps between them.
#[derive(Default)]
struct Drawing {
    backs: BTreeMap<String, String>,
    blocks: BTreeMap<String, String>,
    lines: BTreeMap<String, String>,
    words: Vec<Word>,
}

/// Each is placed by itself, so that a font of another width cannot shift a row.
struct Word {
    x: u16,
    y: u16,
    style: String,
    text: String,
}

impl Drawing {
    fn cell(&mut self, cell: &Cell, x: u16, y: u16) {
        let (mut front, mut back) = (color(cell.fgcolor(), INK), color(cell.bgcolor(), PAPER));
        if cell.inverse() {
            std::mem::swap(&mut front, &mut back);
        }
        let rectangle = |(left, top, width, height): (u16, u16, u16, u16)| {
            format!("M{} {}h{width}v{height}h-{width}z", x + left, y + top)
        };
        if back != PAPER {
            self.backs.entry(back).or_default().push_str(&rectangle((0, 0, CELL_WIDTH, CELL_HEIGHT)));
        }
        let Some(character) = cell.contents().chars().next().filter(|&character| character != ' ') else { return };
        if let Some(parts) = block(character) {
            self.blocks.entry(front).or_default().extend(parts.into_iter().map(rectangle));
        } else if let Some(stroke) = border(character) {
            write!(self.lines.entry(front).or_default(), "M{x} {y}{stroke}").unwrap();
        } else {
            let weight = if cell.bold() { " font-weight='bold'" } else { "" };
            let letter = Word { x, y: y + 15, style: format!("fill='{front}'{weight}"), text: character.into() };
            let runs_on = |word: &&mut Word| {
                let end = word.x + word.text.len() as u16 * CELL_WIDTH;
                word.text.is_ascii() && (end, word.y, &word.style) == (letter.x, letter.y, &letter.style)
            };
            match self.words.last_mut().filter(runs_on) {
                Some(word) => word.text.push(character),
                None => self.words.push(letter),
            }
        }
    }
}

/// The rectangles of a block element or a braille pattern: left, top, width and height.
fn block(character: char) -> Option<Vec<(u16, u16, u16, u16)>> {
    const BRAILLE: [(u16, u16); 8] = [(1, 1), (1, 6), (1, 11), (6, 1), (6, 6), (6, 11), (1, 16), (6, 16)];
    let set_bits = |mask: u32| (0..8u16).filter(move |bit| mask >> bit & 1 == 1);
    if let Some(quarters) = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().position(|known| known == character)
    {
        return Some(set_bits(quarters as u32).map(|bit| (bit % 2 * 5, bit / 2 * 10, 5, 10)).collect());
    }
    match character {
        '▁'..='▇' => {
            let height = (u32::from(character) - u32::from('▀')) as u16 * CELL_HEIGHT / 8;
            Some(vec![(0, CELL_HEIGHT - height, CELL_WIDTH, height)])
        }
        '⠀'..='⣿' => Some(
            set_bits(character.into())
                .map(|bit| BRAILLE[usize::from(bit)])
                .map(|(left, top)| (left, top, 3, 3))
                .collect(),
        ),
        _ => None,
    }
}

fn border(character: char) -> Option<&'static str> {
    Some(match character {
        '─' => "m0 10h10",
        '│' => "m5 0v20",
        '╭' => "m10 10q-5 0-5 5v5",
        '╮' => "m0 10q5 0 5 5v5",
        '╰' => "m5 0v5q0 5 5 5",
        '╯' => "m5 0v5q0 5-5 5",
        '┃' => "m4 0v20m1 0v-20m1 0v20",
        '━' => "m0 9h10m0 1h-10m0 1h10",
        _ => return None,
    })
}

/// xterm's colour cube and its greys.
fn color(color: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match color {
        Color::Idx(index @ 16..232) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        Color::Idx(index @ 232..) => [8 + 10 * (index - 232); 3],
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
