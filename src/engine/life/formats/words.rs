//! Telling the words around a pattern from its cells.

use super::lines::is_blank;
use super::numbers;

pub fn is_words(text: &str) -> bool {
    text.is_empty() || is_comment(text) || is_prose(text)
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with('!')
        || text.starts_with("//")
        || (text.starts_with('#') && !numbers::starts_with_failed_value(text))
}

/// A rule in B/S notation and nothing else, such as `B36/S23`.
pub fn is_rule(text: &str) -> bool {
    let numbered =
        |half: &str, letter| half.strip_prefix(letter).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    !text.contains(' ')
        && text
            .split_once('/')
            .is_some_and(|(birth, survival)| numbered(birth, ['B', 'b']) && numbered(survival, ['S', 's']))
}

/// A title, a sentence or a line ruled under one. A damaged line of cells must not pass, or it would be skipped in
/// silence.
pub fn is_prose(text: &str) -> bool {
    let is_starred = text.starts_with('*') && text.ends_with('*') && !text.contains('.');
    let text = if is_starred { text.trim_matches('*') } else { text };
    let is_never_a_cell = |c: char| c.is_alphabetic() && !"boxOXABCDEF".contains(c);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    let has_word = words.any(|word| word.len() >= 3 && word.chars().filter(|&c| is_never_a_cell(c)).count() >= 2);
    let marks = || text.chars().filter(|c| ".*O".contains(*c)).count();
    let runs = || text.as_bytes().windows(2).filter(|two| two[0].is_ascii_digit() && b"bo".contains(&two[1])).count();
    let is_ruled = ['=', '~', '-'].iter().any(|&rule| text.len() >= 3 && text.chars().all(|c| c == rule));
    is_ruled || (has_word && !text.contains('$') && marks() * 3 < text.len() && runs() < 2 && !starts_with_cells(text))
}

/// A row of a picture or of coordinates, whatever follows it.
fn starts_with_cells(text: &str) -> bool {
    let start = text.split(is_blank).next().unwrap_or_default();
    let is_row = start.len() > 1 && start.contains(['O', '*']) && start.chars().all(|c| ".O*".contains(c));
    is_row || numbers::starts_with_pair(text) || numbers::starts_with_failed_value(text)
}
