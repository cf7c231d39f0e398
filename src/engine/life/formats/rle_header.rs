//! The line that heads RLE: `x = 3, y = 3, rule = B3/S23`, with any field missing and any other added.

use super::error::Cause;
use super::header::Header;
use super::lines::is_blank;
use super::numbers;
use super::words::is_rule;
use crate::engine::life::AnyRule;

/// The width and the height, as far as they are stated.
pub type StatedSize = [Option<i64>; 2];

/// Whether a line, up to any `!`, is made of runs alone.
pub fn is_runs(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    runs.chars().all(|c| c.is_ascii_digit() || "boxy$.ABCDEFO".contains(c) || is_blank(c))
}

/// The part of a line from its first `x =`, `y =` or `rule =`, if the line is a header.
pub fn find(line: &str) -> Option<&str> {
    let mut keys = line.match_indices('=').take(8).filter_map(|(at, _)| {
        let before = line[..at].trim_end_matches(is_blank);
        let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let key = ["x", "y", "rule"].into_iter().find(|key| key.eq_ignore_ascii_case(&before[start..]))?;
        Some((start, key))
    });
    let (start, key) = keys.next()?;
    // Joining two files can put the second's header on the first's last line.
    let follows_cells = line[..start].contains(['$', '!']) && is_runs(&line[..start]);
    (!follows_cells && (start == 0 || key == "rule" || keys.next().is_some())).then(|| &line[start..])
}

/// Returns the cells that follow on the same line, if any.
pub fn read<'a>(
    mut fields: &'a str,
    size: &mut StatedSize,
    header: &mut Header,
    line: usize,
) -> Result<&'a str, Cause> {
    if let Some((before, comment)) = fields.split_once(" #").filter(|(before, _)| !before.ends_with('=')) {
        header.comments.add(comment.trim_start());
        fields = before;
    }
    let mut misspelt_rule_key = None;
    while let Some((key, rest)) = split_key(fields) {
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        let length = if is("x") || is("y") { size_length(rest) } else { value_length(rest, is("rule")) };
        let value = rest[..length].trim_matches(|c| is_separator(c) || "\"'.".contains(c));
        let side = || numbers::whole(value).ok_or_else(|| Cause::expected(value, "a size in cells"));
        if !value.is_empty() {
            match ["x", "y"].into_iter().position(is) {
                Some(axis) => size[axis] = Some(side()?),
                None if is("rule") => header.rule.set(value, line),
                None if may_be_rule(key, value) => misspelt_rule_key = Some(key),
                None => {}
            }
        }
        fields = rest[length..].trim_start_matches(is_separator);
    }
    match misspelt_rule_key {
        Some(key) if !header.rule.is_known() => Err(Cause::expected(key, "x, y or rule")),
        _ => Ok(fields),
    }
}

fn is_separator(character: char) -> bool {
    is_blank(character) || character == ',' || character == ';'
}

/// The first key, and the text from its value on. A rule may lack its `=`, or its key too.
fn split_key(fields: &str) -> Option<(&str, &str)> {
    let first_word = fields.split(is_separator).next()?;
    if first_word.contains('/') && !first_word.contains('=') && !starts_with_rule_key(first_word) {
        return Some(("rule", fields));
    }
    let (key, rest) = fields.split_once(['=', ':']).unwrap_or((fields, ""));
    let key = key.trim_matches(is_blank);
    let is_key = key.len() < fields.trim_matches(is_blank).len()
        && !key.starts_with(|first: char| !first.is_alphabetic())
        && !key.contains(['$', '!', '/']);
    if is_key {
        Some((key, rest.trim_start_matches(is_blank)))
    } else {
        starts_with_rule_key(fields).then(|| ("rule", fields["rule".len()..].trim_start_matches(is_blank)))
    }
}

fn starts_with_rule_key(text: &str) -> bool {
    text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("rule"))
}

/// A size is one word.
fn size_length(rest: &str) -> usize {
    next_key(rest).into_iter().chain(rest.find(is_separator)).min().unwrap_or(rest.len())
}

/// Other values may hold spaces and commas, so they end where another key or the cells begin.
fn value_length(rest: &str, is_rule: bool) -> usize {
    // The padding of a MAP rule is no key's "=".
    let map = rest.split(is_blank).next().filter(|word| is_rule && word.starts_with("MAP")).map_or(0, str::len);
    let rest = &rest[..next_key(&rest[map..]).map_or(rest.len(), |key| map + key)];
    let mut words = rest.match_indices(is_blank).take(50).map(|(at, blank)| (at, &rest[at + blank.len()..]));
    let end = words.find(|(_, from)| {
        let word = from.split(is_blank).next().unwrap_or_default();
        // An unknown field may hold a word such as "Bob".
        let has_cells =
            word.contains(['$', '!']) || (word.contains('o') && (is_rule || word.contains(char::is_numeric)));
        (has_cells && is_runs(word)) || (!is_rule && starts_with_rule_key(word))
    });
    end.map_or(rest.len(), |(at, _)| at)
}

/// Where the word before the next `=` starts.
fn next_key(rest: &str) -> Option<usize> {
    let before = rest[..rest.find('=')?].trim_end_matches(is_blank);
    let unnumbered = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let start = unnumbered.trim_end_matches(|c: char| c.is_alphabetic() || c == '_' || c == '-').len();
    Some(if start < unnumbered.len() { start } else { before.len() })
}

/// Whether an unknown field could be the rule under a misspelt key, and would change the result.
fn may_be_rule(key: &str, value: &str) -> bool {
    match value.parse::<AnyRule>() {
        Ok(rule) => rule != AnyRule::LIFE && (value.contains('/') || key.starts_with(['r', 'R'])),
        Err(_) => is_rule(value) || (key.starts_with(['r', 'R']) && value.contains('/') && key.len() <= 5),
    }
}
