//! Finding a challenge in a message.
//!
//! On its way a challenge may be quoted, wrapped, spaced out or have its hyphens changed. So only letters and digits
//! count, and the checksum says which words belong together.

use std::ops::RangeInclusive;

use super::symbols::{self, Candidate, GROUP, VERSIONS};
use super::{COMMAND, Challenge, ChallengeError};
use crate::engine::text::ascii_digit;

/// More than the largest board takes, with holes, five states and a goal of its own.
const MOST_SYMBOLS: usize = 1100;
/// Reading a deal takes a solver, so a message that is full of false ones must not have them all read.
const MOST_TRIES: usize = 4;

struct Word<'a> {
    text: &'a str,
    /// What parts it from the word before.
    gap: &'a str,
}

pub fn find(message: &str) -> Result<Challenge, ChallengeError> {
    let message = String::from_iter(message.chars().map(in_ascii));
    let words = words(&message);
    let seems_to_hold_one = after_commands(&words).next().is_some() || message.split_whitespace().any(is_grouped);
    let mut error = if seems_to_hold_one { ChallengeError::Mistyped } else { ChallengeError::Absent };
    let sealed = (0..words.len()).rev().flat_map(|first| sealed_from(first, &words));
    for (symbols, places) in sealed.take(MOST_TRIES) {
        // An earlier challenge, perhaps a quoted one, must not stand in for a later one that cannot be read.
        if after_commands(&words[*places.end()..]).any(|rest| begins_with_group(rest) && has_version(&rest[0])) {
            break;
        }
        let span = &words[places];
        // Loose words have a sound checksum now and then, and are not to be taken for a newer release.
        let stands_out = span.len() == words.len() || span[1..].iter().all(|word| word.text.len() == GROUP);
        match Challenge::unseal(&symbols) {
            Ok(challenge) => return Ok(challenge),
            Err(ChallengeError::Newer) if stands_out => error = ChallengeError::Newer,
            Err(_) => {}
        }
    }
    Err(error)
}

pub fn announces_one(message: &str) -> bool {
    let message = String::from_iter(message.chars().map(in_ascii));
    after_commands(&words(&message)).any(|rest| rest.is_empty() || begins_with_group(rest))
}

fn words(mut rest: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    while let Some(start) = rest.find(|it: char| it.is_ascii_alphanumeric()) {
        let (gap, from_word) = rest.split_at(start);
        let end = from_word.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(from_word.len());
        words.push(Word { text: &from_word[..end], gap });
        rest = &from_word[end..];
    }
    words
}

/// The input methods of East Asia type letters and hyphens at full width.
fn in_ascii(character: char) -> char {
    let narrow = ('\u{ff01}'..='\u{ff5e}').contains(&character).then(|| char::from_u32(u32::from(character) - 0xfee0));
    narrow.flatten().unwrap_or(ascii_digit(character))
}

fn has_version(word: &Word) -> bool {
    symbols::value(word.text.as_bytes()[0]).is_some_and(|it| VERSIONS.contains(&it))
}

/// Whether the first word looks like part of a challenge, and not like prose.
fn begins_with_group(words: &[Word]) -> bool {
    is_mid_challenge(1, words) || words.first().is_some_and(|word| word.text.contains(|it: char| it.is_ascii_digit()))
}

/// Each run of words from this one on that has a version and a sound checksum, with its symbols.
fn sealed_from(first: usize, words: &[Word]) -> Vec<(Vec<u8>, RangeInclusive<usize>)> {
    let (mut found, mut candidate) = (Vec::new(), Candidate::default());
    if !has_version(&words[first]) || is_mid_challenge(first, words) {
        return found;
    }
    for last in first..words.len() {
        for character in words[last].text.bytes() {
            match symbols::value(character) {
                Some(symbol) if candidate.symbols.len() < MOST_SYMBOLS => candidate.push(symbol),
                _ => return found,
            }
        }
        if candidate.is_sealed() && !is_mid_challenge(last + 1, words) {
            found.push((candidate.symbols.clone(), first..=last));
        }
    }
    found
}

/// Whether a hyphen ties this group to the one before. Part of a mistyped challenge must not pass for a whole one.
fn is_mid_challenge(place: usize, words: &[Word]) -> bool {
    let is_group = |place: usize| words.get(place).is_some_and(|word| word.text.len() == GROUP);
    place > 0 && is_group(place - 1) && is_group(place) && words[place].gap == "-"
}

/// The words that follow each [`COMMAND`].
fn after_commands<'a, 'text>(words: &'a [Word<'text>]) -> impl Iterator<Item = &'a [Word<'text>]> {
    let is_command = |pair: &[Word]| COMMAND.split(' ').zip(pair).all(|(it, word)| word.text.eq_ignore_ascii_case(it));
    (2..=words.len()).filter(move |&end| is_command(&words[end - 2..end])).map(|end| &words[end..])
}

/// Whether it has letters and digits that are grouped much as a challenge's are.
fn is_grouped(unspaced: &str) -> bool {
    let is_dash = |character| matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
    let parts = Vec::from_iter(unspaced.trim_matches(|it: char| !it.is_ascii_alphanumeric()).split(is_dash));
    let has_groups = parts.windows(2).any(|pair| pair.iter().all(|part| part.len().abs_diff(GROUP) <= 1));
    has_groups && unspaced.contains(|it: char| it.is_ascii_digit()) && unspaced.contains(char::is_alphabetic)
}
