//! Text as people save and type it, and numbers as people read them.

use std::borrow::Cow;
use std::fmt::Display;

/// Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Bytes that are none of these count as Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => decode(rest),
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let (units, cut_short) = bytes.as_chunks();
    let whole = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    with_damage_marked(whole, cut_short)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Cow<'static, str> {
    let (units, cut_short) = bytes.as_chunks();
    with_damage_marked(units.iter().copied().map(unit).map(char::from_u32), cut_short)
}

fn with_damage_marked(whole: impl Iterator<Item = Option<char>>, cut_short: &[u8]) -> Cow<'static, str> {
    let last = cut_short.first().map(|_| None);
    whole.chain(last).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Like [`str::lines`], but a lone CR ends a line too: terminals paste text that way.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// Turns a Persian, Arabic or full-width digit into its ASCII twin, and leaves any other character alone.
pub fn ascii_digit(character: char) -> char {
    ['۰', '٠', '０']
        .into_iter()
        .find_map(|zero| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10))
        .unwrap_or(character)
}

pub fn ascii_digits(text: &str) -> String {
    text.chars().map(ascii_digit).collect()
}

/// False for the characters that would command a terminal or reorder its text.
pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of text from outside, with only [printable](is_printable) characters.
pub fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' => ' ',
        _ if is_printable(character) => character,
        _ => '?',
    };
    text.chars().map(harmless).collect()
}

/// An integer with commas between its thousands: `-1,296`.
pub fn grouped(integer: impl Display) -> String {
    let plain = integer.to_string();
    let digits = plain.trim_start_matches('-');
    let mut text = plain[..plain.len() - digits.len()].to_owned();
    for (place, digit) in digits.char_indices() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// In full if that takes at most `room` characters, and otherwise as `1.66e29`.
pub fn shortened(integer: &impl Display, room: usize) -> String {
    let plain = integer.to_string();
    let digits = plain.trim_start_matches('-');
    match grouped(&plain) {
        full if full.len() <= room || digits.len() < 7 => full,
        _ => format!("{}{}.{}e{}", &plain[..plain.len() - digits.len()], &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

/// A number as a sentence says it: `no`, `twelve`, `13`.
pub fn number(amount: impl Into<usize>) -> String {
    const NAMES: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let amount = amount.into();
    NAMES.get(amount).map_or_else(|| grouped(amount), |&name| name.to_owned())
}

/// `no blacks`, `one black`, `two blacks`.
pub fn amount(amount: u8, noun: &str) -> String {
    format!("{} {}", number(amount), noun_for(amount, noun))
}

pub fn noun_for(amount: u8, noun: &str) -> String {
    format!("{noun}{}", agreeing(amount, "", "s"))
}

pub fn agreeing<'a>(amount: impl Into<usize>, one: &'a str, many: &'a str) -> &'a str {
    if amount.into() == 1 { one } else { many }
}

/// A number with its noun: `1 guess`, `1,296 guesses`.
pub fn counted(integer: impl Display, one: &str, many: &str) -> String {
    let number = grouped(integer);
    format!("{number} {}", if number == "1" { one } else { many })
}

pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error's message as a notice: with a capital and a full stop.
pub fn sentence(message: impl Display) -> String {
    capitalized(&format!("{message}."))
}

/// Items as a sentence names them: `a, b or c`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last_link: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {last_link} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let text = "x = é";
        let marked = format!("\u{feff}{text}");
        let encodings: [Vec<u8>; 8] = [
            text.into(),
            marked.clone().into(),
            b"x = \xe9".into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        ];
        for bytes in encodings {
            assert_eq!(decode(&bytes), text, "{bytes:?}");
        }
    }

    #[test]
    fn half_a_character_is_marked() {
        assert_eq!(decode(b"\xff\xfe1\x000"), "1\u{fffd}");
    }

    #[test]
    fn every_line_end_ends_a_line() {
        assert_eq!(lines("a\r\nb\rc\n\nd\n").collect::<Vec<_>>(), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn digits_of_other_scripts_become_ascii() {
        assert_eq!(ascii_digits("۱۹ ١٩ １９ ab"), "19 19 19 ab");
    }

    #[test]
    fn control_characters_are_disarmed() {
        assert_eq!(printable("\x1b[2J\u{9b}a\tb\u{202e}"), "?[2J?a b?");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1296, -123_456].map(grouped), ["0", "999", "1,296", "-123,456"]);
        assert_eq!([1, 1000].map(|n| counted(n, "guess", "guesses")), ["1 guess", "1,000 guesses"]);
    }
}
