//! Writing patterns so that Golly opens them.

use std::fmt::Write;

use num_bigint::BigUint;

use super::{DEEPEST, LONGEST_TEXT};
use crate::engine::life::cells::{Cells, EMPTY, LEAF_LEVEL, NodeId, TooIntricate};
use crate::engine::life::{Bounds, Pattern, Rule};

/// Golly holds the coordinates of RLE and Life 1.06 in 32 bits.
const WIDEST: u32 = 1_000_000_000;
/// Golly wraps longer lines of plaintext into the next row.
const WIDEST_PICTURE: u32 = 16_000;
const RLE_LINE: usize = 70;

/// A way to write a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`, with the rule, position and generation.
    Rle,
    /// A picture in `.` and `O`, `.cells`. The rule is in a comment; position and generation are lost.
    Plaintext,
    /// The coordinates of the live cells, `.lif`, with the rule. The generation is lost.
    Life106,
    /// Golly's quadtree, `.mc`, with the rule, position and generation. It suits patterns of any size.
    Macrocell,
}

/// The pattern is too large for the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern is too large {}", match .0 {
    Format::Macrocell => "to write: a macrocell file holds at most 256 MiB of text and 1,000 levels",
    _ => "for this format; write it as a macrocell file, ending in .mc",
})]
pub struct WriteError(Format);

/// Any reason why a pattern does not fit a format.
struct TooLarge;

impl From<TooIntricate> for TooLarge {
    fn from(_: TooIntricate) -> Self {
        Self
    }
}

impl From<std::fmt::Error> for TooLarge {
    fn from(_: std::fmt::Error) -> Self {
        Self
    }
}

type Written = Result<(), TooLarge>;

fn require(fits: bool) -> Written {
    if fits { Ok(()) } else { Err(TooLarge) }
}

impl Pattern {
    /// The text of a file that holds this pattern, with its name and comments.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        let mut text = String::new();
        let zero = BigUint::ZERO;
        let bounds = self.bounds().unwrap_or(Bounds { x: 0.into(), y: 0.into(), width: zero.clone(), height: zero });
        let written = match format {
            Format::Rle => rle(self, &bounds, &mut text),
            Format::Plaintext => plaintext(self, &bounds, &mut text),
            Format::Life106 => life_106(self, &bounds, &mut text),
            Format::Macrocell => macrocell(self, &mut text),
        };
        written.and(require(text.len() <= LONGEST_TEXT)).map(|()| text).map_err(|TooLarge| WriteError(format))
    }
}

fn notes(pattern: &Pattern, name_tag: &str, comment_tag: &str, out: &mut String) -> Written {
    let name = pattern.name.iter().map(|name| (name_tag, name));
    for (tag, words) in name.chain(pattern.comments.iter().map(|comment| (comment_tag, comment))) {
        writeln!(out, "{}", format!("{tag} {words}").trim_end())?;
    }
    Ok(())
}

fn rle(pattern: &Pattern, bounds: &Bounds, out: &mut String) -> Written {
    // A block costs a byte, or two for every run that starts inside it.
    let least = pattern.cells.total(|bits| (2 * (bits & !(bits << 1) & 0xfefe_fefe_fefe_fefe).count_ones()).max(1));
    require(least <= LONGEST_TEXT.into() && (&bounds.width).max(&bounds.height) <= &WIDEST.into())?;
    let Bounds { x, y, width, height } = bounds;
    if (x.bits(), y.bits(), pattern.generation.bits()) != (0, 0, 0) || pattern.rule.torus().is_some() {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", pattern.generation)?;
    }
    notes(pattern, "#N", "#C", out)?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule)?;
    let (mut pen, mut line_start) = ((0, 0), out.len());
    let mut put = |count: i64, tag: char| {
        let digits = if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if count > 0 && out.len() - line_start + digits >= RLE_LINE {
            out.push('\n');
            line_start = out.len();
        }
        match count {
            0 => {}
            1 => out.push(tag),
            _ => write!(out, "{count}{tag}")?,
        }
        require(out.len() <= LONGEST_TEXT)
    };
    for_each_run(&pattern.cells.at_origin()?, &mut |x, y, length| {
        put(y - pen.1, '$')?;
        put(if y > pen.1 { x } else { x - pen.0 }, 'b')?;
        pen = (x + length, y);
        put(length, 'o')
    })?;
    put(1, '!')?;
    Ok(writeln!(out)?)
}

fn plaintext(pattern: &Pattern, bounds: &Bounds, out: &mut String) -> Written {
    require(bounds.width <= WIDEST_PICTURE.into() && (&bounds.width + 1u8) * &bounds.height <= LONGEST_TEXT.into())?;
    let [width, height] = [&bounds.width, &bounds.height].map(|side| usize::try_from(side).unwrap_or(0).max(1));
    writeln!(out, "!Rule: {}", pattern.rule)?;
    notes(pattern, "!Name:", "!", out)?;
    let mut picture = [".".repeat(width).as_bytes(), b"\n"].concat().repeat(height);
    for_each_run(&pattern.cells.at_origin()?, &mut |x, y, length| {
        picture[y as usize * (width + 1) + x as usize..][..length as usize].fill(b'O');
        Ok(())
    })?;
    out.extend(picture.into_iter().map(char::from));
    Ok(())
}

fn life_106(pattern: &Pattern, bounds: &Bounds, out: &mut String) -> Written {
    let near = [&bounds.x, &bounds.y, &bounds.right(), &bounds.bottom()].map(|at| at.magnitude() <= &WIDEST.into());
    // That many cells cannot all have short coordinates.
    require(near == [true; 4] && pattern.population() <= (LONGEST_TEXT / 9).into())?;
    writeln!(out, "#Life 1.06")?;
    notes(pattern, "#D Name:", "#D", out)?;
    if pattern.rule != Rule::LIFE {
        writeln!(out, "#R {}", pattern.rule)?;
    }
    for_each_run(&pattern.cells, &mut |x, y, length| {
        (x..x + length).try_for_each(|x| writeln!(out, "{x} {y}"))?;
        require(out.len() <= LONGEST_TEXT)
    })
}

fn macrocell(pattern: &Pattern, out: &mut String) -> Written {
    // Golly's root has its centre one row lower than ours.
    let cells = pattern.cells.shifted(&0.into(), &(-1).into())?;
    require(cells.level() <= DEEPEST)?;
    writeln!(out, "[M2] (pegboard)\n#R {}", pattern.rule)?;
    if pattern.generation != BigUint::ZERO {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    notes(pattern, "#N", "#C", out)?;
    let mut levels = vec![0; cells.node_count()];
    levels[cells.root() as usize] = cells.level();
    for id in (1..=cells.root()).rev() {
        let level = levels[id as usize];
        if level > LEAF_LEVEL {
            cells.children(id).into_iter().for_each(|child| levels[child as usize] = level - 1);
        }
    }
    for (id, level) in (0..).zip(levels).skip(1) {
        if level > LEAF_LEVEL {
            let [nw, ne, sw, se] = cells.children(id);
            writeln!(out, "{level} {nw} {ne} {sw} {se}")?;
            continue;
        }
        let bits = cells.leaf(id);
        for row in &bits.to_le_bytes()[..8 - bits.leading_zeros() as usize / 8] {
            out.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
            out.push('$');
        }
        out.push('\n');
    }
    Ok(())
}

/// Calls `visit(x, y, length)` for every run of live cells, in reading order. Coordinates must fit in 64 bits.
fn for_each_run(cells: &Cells, visit: &mut dyn FnMut(i64, i64, i64) -> Written) -> Written {
    let corner = -1 << (cells.level() - 1);
    runs_of_band(cells, &[(corner, cells.root())], corner, cells.level(), visit)
}

/// A band is the nodes of one level that lie side by side, each with its left column.
fn runs_of_band(
    cells: &Cells,
    band: &[(i64, NodeId)],
    top: i64,
    level: u32,
    visit: &mut dyn FnMut(i64, i64, i64) -> Written,
) -> Written {
    if level == LEAF_LEVEL {
        return (0..8).try_for_each(|row| {
            let mut run = None;
            for &(left, leaf) in band {
                let bits = cells.leaf(leaf) >> (8 * row);
                for x in (0..8).filter(|x| bits >> x & 1 == 1).map(|x| left + x) {
                    run = match run {
                        Some((start, length)) if start + length == x => Some((start, length + 1)),
                        Some((start, length)) => visit(start, top + row, length).map(|()| Some((x, 1)))?,
                        None => Some((x, 1)),
                    };
                }
            }
            run.map_or(Ok(()), |(start, length)| visit(start, top + row, length))
        });
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let halves = band.iter().flat_map(|&(x, node)| {
            let children = cells.children(node);
            [(x, children[west]), (x + half, children[west + 1])]
        });
        let band: Vec<_> = halves.filter(|&(_, node)| node != EMPTY).collect();
        if !band.is_empty() {
            runs_of_band(cells, &band, top, level - 1, visit)?;
        }
    }
    Ok(())
}
