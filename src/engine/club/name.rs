//! A member's name: text in any script, with nothing that could command a terminal or hide in it.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::engine::text;

/// More than any script stacks on one letter.
const MOST_MARKS: usize = 4;
/// Persian and the scripts of India need them between letters.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name needs a letter or a digit")]
    NoLetter,
    #[error("a name has room for {} letters, or half as many wide ones", Name::WIDTH)]
    TooLong,
    #[error("character {place} of the name, U+{:04X}, is not visible text", u32::from(*found))]
    Invisible { found: char, place: usize },
    #[error("a letter of the name has too many accents")]
    TooManyMarks,
}

impl Name {
    /// The most columns of a terminal that one takes.
    pub const WIDTH: usize = 20;

    /// A name that a club has accepted. Its file could have been edited since, so it is still made harmless.
    pub fn stored(name: &str) -> Self {
        Self(text::printable(name).chars().take((1 + MOST_MARKS) * Self::WIDTH).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two names share if they differ only in case, or in the keyboard that typed them. Clubs store it, so a
    /// change here needs a migration.
    pub fn folded(text: &str) -> String {
        let is_ignored = |character: &char| {
            JOINERS.contains(character)
                || matches!(character, '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
        };
        // Going through capitals makes ß and ss alike, and the two forms of sigma.
        let capitals =
            text.chars().filter(|it| !is_ignored(it)).nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
        let alike = |character| match character {
            'ي' => 'ی',
            'ك' => 'ک',
            '’' => '\'',
            _ => text::ascii_digit(character),
        };
        capitals.flat_map(char::to_lowercase).nfkc().map(alike).collect()
    }

    /// With spaces after it, or cut short, to fill so many columns.
    pub fn in_columns(&self, columns: usize) -> String {
        let mut shown = self.0.clone();
        if shown.width() > columns {
            while shown.width() >= columns && shown.pop().is_some() {}
            shown.push('…');
        }
        format!("{shown}{}", " ".repeat(columns.saturating_sub(shown.width())))
    }
}

fn is_visible(character: char) -> bool {
    // These have a width, but are blank, private or for formatting.
    let is_hidden = matches!(
        character,
        '\u{600}'..='\u{605}' | '\u{6dd}' | '\u{115f}' | '\u{2800}' | '\u{e000}'..='\u{f8ff}' | '\u{fff0}'..='\u{ffff}' | '\u{13430}'..='\u{1343f}' | '\u{f0000}'..
    );
    text::is_printable(character) && !is_hidden && character.width().is_some_and(|width| width > 0)
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let is_allowed = |character: char| {
            // Korean that is typed letter by letter has parts without width.
            let is_korean_part = ('\u{1161}'..='\u{11ff}').contains(&character);
            is_visible(character) || is_combining_mark(character) || JOINERS.contains(&character) || is_korean_part
        };
        if let Some((found, place)) = typed.chars().zip(1..).find(|&(character, _)| !is_allowed(character)) {
            return Err(NameError::Invisible { found, place });
        }
        let name = String::from_iter(Vec::from_iter(typed.split_whitespace()).join(" ").nfc());
        let mut runs_of_marks = name.split(is_visible);
        if !name.chars().any(|character| character.is_alphanumeric() && is_visible(character)) {
            Err(NameError::NoLetter)
        } else if name.width() > Self::WIDTH || name.chars().count() > (1 + MOST_MARKS) * Self::WIDTH {
            Err(NameError::TooLong)
        } else if runs_of_marks.next() != Some("") || runs_of_marks.any(|marks| marks.chars().count() > MOST_MARKS) {
            Err(NameError::TooManyMarks)
        } else {
            Ok(Self(name))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_be_in_any_script() {
        for name in
            ["Ann", "نیلوفر", "علی\u{200c}رضا", "Ζωή", "李小龍", "प्रियंका", "สมศักดิ์", "민준", "O'Brien; --", "R2 D2"]
        {
            assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
        }
        assert_eq!("  Zoe\u{308}\u{a0} B ".parse::<Name>().unwrap().as_str(), "Zoë B");
    }

    #[test]
    fn nothing_hides_in_a_name() {
        for found in "\x1b\n\t\0\u{7f}\u{9b}\u{ad}\u{61c}\u{200b}\u{200e}\u{200f}\u{202e}\u{2066}\u{2028}\u{3164}\u{feff}\u{e0041}".chars() {
            assert_eq!(format!("a{found}b").parse::<Name>(), Err(NameError::Invisible { found, place: 2 }));
        }
        for (name, error) in [
            ("", NameError::NoLetter),
            (" \u{200c}.", NameError::NoLetter),
            (&"a".repeat(21), NameError::TooLong),
            (&"龍".repeat(11), NameError::TooLong),
            (&format!("x{}", "\u{301}".repeat(5)), NameError::TooManyMarks),
            ("\u{301}a", NameError::TooManyMarks),
        ] {
            assert_eq!(name.parse::<Name>(), Err(error), "{name:?}");
        }
    }

    #[test]
    fn case_and_keyboard_make_no_new_name() {
        for [one, other] in [
            ["Ann", "aNN"],
            ["Straße", "STRASSE"],
            ["Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"],
            ["Zoë", "ZOE\u{308}"],
            ["Ａｎｎ", "ann"],
            ["علي", "علی"],
            ["a\u{200d}b", "ab"],
        ] {
            assert_eq!(Name::folded(one), Name::folded(other));
        }
        assert_ne!(Name::folded("Zoë"), Name::folded("Zoe"));
    }

    #[test]
    fn a_name_fills_its_column_exactly() {
        assert_eq!(
            [8, 6, 5].map(|columns| Name::stored("李小龍").in_columns(columns)),
            ["李小龍  ", "李小龍", "李小…"]
        );
    }
}
