//! David Bell's dblife: a picture whose marks may have counts, as in `12.OO6.O`, under a command such as `4k18h@!`.

use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::Lines;
use super::words::is_comment;
use crate::engine::life::Budget;
use crate::engine::life::cells::{Cells, Plotter};

const FORMAT: &str = "a dblife picture, which is made of counts, . and O";

/// Moves of the cursor in vi's letters, then `@!` to start the picture there.
pub fn is_command(line: &str) -> bool {
    line.strip_suffix("@!").is_some_and(|moves| moves.bytes().all(|key| b"0123456789hjklyubn".contains(&key)))
}

/// Whether rows without a command over them have counts, and are nothing but dblife's.
pub fn is_picture<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_row = |row: &str| row.bytes().all(|mark| b"0123456789.O*".contains(&mark)) && row.ends_with(['.', 'O', '*']);
    rows.clone().all(is_row)
        && rows.clone().any(|row| row.contains(['O', '*']))
        && rows.clone().nth(1).is_some()
        && rows.any(|row| row.contains(|digit| matches!(digit, '2'..='9')) || row.contains("10") || row.contains("11"))
}

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    // As in Golly, the command moves nothing and takes up a row.
    let has_command = lines.clone().next().is_some_and(|line| is_command(line.text));
    if has_command {
        lines.next();
    } else {
        header.warn("the digits in its picture were read as counts, as in dblife");
    }
    let (mut plotter, mut y) = (Plotter::new(0, budget), i64::from(has_command));
    while let Some(line) = lines.next() {
        if is_comment(line.text) {
            header.note_among_cells(line)?;
        } else if is_command(line.text) {
            return Err(Cause::SecondPattern.at(line.number));
        } else if let Some(stray) = line.text.chars().find(|&mark| !"0123456789.Oo*".contains(mark)) {
            header.note_after_cells(line, lines, Cause::Stray(stray, FORMAT))?;
            break;
        } else {
            plot_row(line.text, y, &mut plotter).map_err(|cause| cause.at(line.number))?;
            y += 1;
        }
    }
    Ok(plotter.finish()?)
}

fn plot_row(row: &str, y: i64, plotter: &mut Plotter) -> Result<(), Cause> {
    let mut x: i64 = 0;
    for run in row.split_inclusive(|mark: char| !mark.is_ascii_digit()) {
        let count = run.strip_suffix(['.', 'O', 'o', '*']).ok_or(Cause::CutShort("a count has no cell after it"))?;
        let length = if count.is_empty() { 1 } else { count.parse().map_err(|_| Cause::TooFar)? };
        let end = x.checked_add(length).filter(|&end| end < Plotter::REACH / 2).ok_or(Cause::TooFar)?;
        if length == 0 {
            return Err(Cause::ZeroRun);
        } else if !run.ends_with('.') {
            plotter.run(x, y, length)?;
        }
        x = end;
    }
    Ok(())
}
