//! A file that holds an apgcode, such as `xq4_153`, and otherwise only words.

use super::comments::LONGEST_LINE;
use super::error::{Cause, ReadError};
use super::header::Header;
use super::lines::{Lines, is_blank};
use crate::engine::life::cells::Cells;
use crate::engine::life::{Budget, apgcode};

/// An editor or a mail program may have wrapped a code of this length onto the next line.
const SHORTEST_WRAPPED: usize = 60;

/// Whether a line starts like an apgcode.
pub fn is_code(line: &str) -> bool {
    line.starts_with(['x', 'X']) && apgcode::split(line).is_some()
}

pub fn read(mut lines: Lines, header: &mut Header, budget: Budget) -> Result<Cells, ReadError> {
    let first = lines.next().ok_or(Cause::Empty)?;
    let (code, remark) = first.text.split_once(is_blank).unwrap_or((first.text, ""));
    let remark = remark.trim_start_matches(is_blank);
    // Anything else after a blank may be the rest of the code.
    let code = if remark.starts_with(['#', '(']) { code } else { first.text };
    let cells =
        apgcode::decode(code, budget).ok_or(Cause::NoPattern)?.map_err(|error| Cause::from(error).at(first.number))?;
    if header.comments.name.is_none() {
        header.comments.set_name(&code[..code.floor_char_boundary(LONGEST_LINE)]);
    }
    for line in lines {
        let is_one_word = !line.text.is_empty() && line.text.bytes().all(|letter| letter.is_ascii_alphanumeric());
        if is_code(line.text) {
            return Err(Cause::SecondPattern.at(line.number));
        } else if is_one_word && line.number == first.number + 1 && code.len() >= SHORTEST_WRAPPED {
            return Err(Cause::CutShort("a long apgcode must stay on one line").at(line.number));
        }
        header.note(line)?;
    }
    Ok(cells)
}
