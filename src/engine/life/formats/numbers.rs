//! Coordinates as people, spreadsheets and numerical tools write them.

use super::lines::is_blank;
use crate::engine::text;

pub fn is_bracket(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}')
}

pub fn is_separator(character: char) -> bool {
    is_blank(character) || is_bracket(character) || matches!(character, ',' | ';' | '|' | '"' | '\'')
}

pub fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// An integer, also when it is written `3.`, `3.0` or `3.000e+00`.
pub fn whole(field: &str) -> Option<i64> {
    const LONGEST: usize = 100;
    if let Ok(number) = field.parse() {
        return Some(number);
    } else if field.len() > LONGEST || !field.starts_with(|c: char| c.is_numeric() || "+-−".contains(c)) {
        return None;
    }
    let plain = text::ascii_digits(field).replace('−', "-");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Exact arithmetic, as a float would round both a far cell and 1.0000000000000000001.
    let fraction = fraction.trim_end_matches('0');
    let digits: i64 = format!("{units}{fraction}").parse().ok()?;
    let shift = exponent.parse::<i32>().ok()?.checked_sub(fraction.len() as i32)?;
    let scale = 10i64.checked_pow(shift.unsigned_abs())?;
    if shift >= 0 { digits.checked_mul(scale) } else { (digits % scale == 0).then(|| digits / scale) }
}

pub fn is_whole(field: &str) -> bool {
    whole(field).is_some()
}

pub fn starts_with_pair(line: &str) -> bool {
    fields(line).take(2).filter(|field| is_whole(field)).count() == 2
}

/// A point that has lost one of its numbers, as in `two 3`.
pub fn is_half_pair(line: &str) -> bool {
    fields(line).take(3).count() == 2 && fields(line).any(is_whole)
}

/// Words with the shape of a row of numbers, as in `about 11,0`.
pub fn is_like_row(line: &str) -> bool {
    let mut cells = line.split([',', ';', '\t']);
    let is_delimited = cells.clone().nth(1).is_some() && cells.any(is_whole);
    is_delimited || (fields(line).nth(3).is_none() && fields(line).filter(|field| is_whole(field)).count() == 2)
}

/// What a spreadsheet shows for a formula that failed. Each language has its own names, but they are in capitals.
pub fn is_formula_error(field: &str) -> bool {
    let name = field.strip_prefix('#').unwrap_or_default();
    let is_shouted = name.len() > 2 && name.ends_with(['!', '?']) && !name.contains(char::is_lowercase);
    is_shouted || ["N/A", "N/D", "NV"].contains(&name) || field.starts_with("Err:")
}

/// Whether a line starts with what is left where a formula or a number failed: `#DIV/0!`, `####` or `NaN`.
/// It looks like a comment or a title, but it is a row.
pub fn starts_with_failed_value(line: &str) -> bool {
    let mut fields = fields(line);
    let (Some(first), second) = (fields.next(), fields.next()) else { return false };
    let is_missing = |field: &str| {
        let words = ["nan", "inf", "-inf", "na", "n/a", "<na>", "none", "null"];
        is_formula_error(field) || words.iter().any(|word| word.eq_ignore_ascii_case(field))
    };
    // A column that is too narrow shows a number as `###`.
    let is_hidden = first.len() > 2 && first.bytes().all(|byte| byte == b'#');
    let is_delimited = line.strip_prefix(first).is_some_and(|rest| rest.starts_with([',', ';', '\t']));
    (is_formula_error(first) && is_delimited)
        || (is_missing(first) && second.is_some_and(|second| is_whole(second) || is_missing(second)))
        || (is_hidden && (is_delimited || is_half_pair(line)))
}
