//! MCell's files: every line has a tag, and the `#L` lines hold runs of cells.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Line, Lines, is_blank};
use super::run_decoder::{Decoder, Dialect};
use super::words::is_words;
use crate::engine::life::cells::Layers;
use crate::engine::life::{BigInt, Budget};
use crate::engine::text::printable;

/// MCell's names of the games whose `#RULE` is written as ours are.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub fn is_header(line: &str) -> bool {
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("#MCell"))
}

pub fn read(lines: Lines, header: &mut Header, budget: Budget) -> Result<Layers, ReadError> {
    let tagged =
        |wanted: &'static str| lines.clone().filter_map(move |line| Some((value_of(wanted, line)?, line.number)));
    let board = tagged("BOARD").next().map(|(size, line)| board(size).map_err(|cause| cause.at(line))).transpose()?;
    let grid = board.map_or(String::new(), |[width, height]| {
        let wraps = tagged("WRAP").any(|(value, _)| value == "1");
        format!(":{}{width},{height}", if wraps { 'T' } else { 'P' })
    });
    // Golly's own tag names a rule that MCell has only as a table of its own kind.
    let (rule, line) = match (tagged("GOLLY").next(), tagged("GAME").next()) {
        (Some(named), _) => named,
        (None, Some((game, line)))
            if !header.rule.is_known() && !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) =>
        {
            return Err(Cause::McellGame(printable(game).chars().take(40).collect()).at(line));
        }
        _ => tagged("RULE").next().unwrap_or(("B3/S23", 1)),
    };
    header.rule.set(&format!("{rule}{}", if rule.contains(':') { "" } else { &grid }), line);
    for (words, _) in tagged("D") {
        header.comments.add(words);
    }
    if let Some((_, line)) =
        tagged("DIV").find(|(settings, _)| settings.contains("act=1") && !settings.contains("SYSTEM"))
    {
        header.warn(format!("line {line} has MCell add or remove cells as it runs, which is not done here"));
    }

    if let Some(line) = lines.clone().find(|line| !is_words(line.text)) {
        return Err(Cause::expected(line.text, "a line of MCell, whose cells follow #L").at(line.number));
    }
    let mut decoder = Decoder::new((0, 0), Dialect::Mcell, header.rule.last_state(), lines.bytes_left(), budget);
    let mut last = 1;
    for (runs, line) in tagged("L") {
        decoder.decode(runs).map_err(|cause| cause.at(line))?;
        last = line;
    }
    decoder.check_size([None; 2], true, header).map_err(|cause| cause.at(last))?;
    let cells = decoder.finish()?;
    let Some(([width, height], bounds)) = board.zip(cells.bounds()) else { return Ok(cells) };
    // As in Golly: from the board's corner, by half of the room that the cells leave.
    let shift =
        |side: u32, taken| ((BigInt::from(side) + 1u8 - BigInt::from(taken)) / 2u8).max(BigInt::ZERO) - side / 2;
    Ok(cells.shifted(&shift(width, bounds.width), &shift(height, bounds.height), budget.holding(cells.memory())?)?)
}

fn value_of<'a>(tag: &str, line: Line<'a>) -> Option<&'a str> {
    let tagged = line.text.strip_prefix('#')?;
    let (found, value) = tagged.split_once(is_blank).unwrap_or((tagged, ""));
    found.eq_ignore_ascii_case(tag).then_some(value.trim())
}

fn board(size: &str) -> Result<[u32; 2], Cause> {
    let sides = size
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([width.trim().parse().ok()?, height.trim().parse().ok()?]));
    sides.ok_or_else(|| Cause::expected(size, "the size of a board, such as 200x100"))
}
