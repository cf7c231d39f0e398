//! Rewording for a voice. The games' sentences are written for the eye, and are the same in every front end.

use jiff::civil::Date;

use crate::engine::mastermind::Rules;
use crate::engine::text::{agreeing, is_printable};

/// The most characters of a line that are quoted back.
const LONGEST_QUOTE: usize = 40;

/// What the courses say of the picture, and what that is to someone who does not see it.
pub const PICTURE_WORDS: [(&str, &str); 25] = [
    ("Each square is a key.", "The board is a grid of keys."),
    ("Move to the middle key and press it", "Press the middle key"),
    ("Light the dotted keys", "Light the goal's keys"),
    ("just the dotted keys", "just the goal's keys"),
    ("The dots make", "The goal's keys make"),
    ("the dotted key.", "the goal's key."),
    ("the light and the dot", "the light and the goal's key"),
    ("lights with no dot, and dots with no light", "lights outside the goal, and dark keys in it"),
    ("a light with no dot, or a dot with no light", "a light outside the goal, or a dark key in it"),
    ("The numbers show", "The marks say"),
    ("and + a key", "and plus a key"),
    ("marked +", "marked plus"),
    ("on A and +, then on B and +", "on the keys marked A and plus, then on B and plus"),
    ("Filled squares are live cells. Those that touch", "Live cells stand on a grid. Those that touch"),
    ("at the cursor", "at the place that you give"),
    ("on the circle", "on the target"),
    ("six circles", "six targets"),
    ("of the circles", "of the targets"),
    ("eight circles", "eight targets"),
    ("beehive of circles", "beehive of targets"),
    ("try one, and watch", "try one, and run it"),
    ("See where she leaves", "Find where she leaves"),
    ("are always shown first", "always come first"),
    ("gets the reply shown", "gets the reply that it has"),
    (
        "Fill the row to see its worst case, and change it",
        "Type weigh and a code to hear its worst case, and try others",
    ),
];

const SIGNS: [(&str, &str); 4] = [("★ ", ""), (" & ", " and "), (" × ", " times "), (" mod ", " modulo ")];

/// Words beside which a number of two or three digits is an amount, though it could be a code.
const BEFORE_AN_AMOUNT: [&str; 13] =
    ["row", "rows", "guess", "of", "in", "all", "most", "leaves", "leave", "only", "skill", "luck", "left"];
const AFTER_AN_AMOUNT: [&str; 7] = ["code", "codes", "guesses", "tries", "different", "of", "in"];

/// `code_rules` say which numbers are Mastermind codes, which are read peg by peg.
pub fn spoken(text: &str, code_rules: Option<Rules>) -> String {
    let replaced = |text: String, &(seen, heard): &(&str, &str)| text.replace(seen, heard);
    let text = PICTURE_WORDS.iter().chain(&SIGNS).fold(text.to_owned(), replaced);
    let words = Vec::from_iter(text.split_whitespace());
    let reworded = |(index, &word): (usize, &&str)| {
        let core = word.trim_start_matches(['(', '"']).trim_end_matches(['.', ',', ':', ';', ')', '?', '!', '"']);
        let before = index.checked_sub(1).map_or("", |before| words[before]).trim_start_matches('(');
        let after = words.get(index + 1).filter(|_| word.ends_with(core)).copied().unwrap_or_default();
        let code = code_rules.and_then(|rules| code(core, before, after, rules));
        let heard = code.or_else(|| unit(core, before)).or_else(|| notation(core));
        heard.map_or_else(|| word.to_owned(), |heard| word.replacen(core, &heard, 1))
    };
    Vec::from_iter(words.iter().enumerate().map(reworded)).join(" ")
}

/// `1122` as `1 1 2 2`.
pub fn spelt(written: impl ToString) -> String {
    Vec::from_iter(written.to_string().chars().map(String::from)).join(" ")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn code(word: &str, before: &str, after: &str, rules: Rules) -> Option<String> {
    // An amount of four digits or more has a comma.
    let is_amount = word.len() < 4
        && (BEFORE_AN_AMOUNT.contains(&before.to_lowercase().as_str())
            || AFTER_AN_AMOUNT.contains(&after.trim_end_matches(['.', ',', ':'])));
    (is_number(word) && !is_amount && rules.code(word).is_ok()).then(|| spelt(word))
}

fn unit(word: &str, before: &str) -> Option<String> {
    let name = match word {
        "MiB" => return Some("mebibytes".into()),
        "h" => "hour",
        "min" => "minute",
        _ => return None,
    };
    Some(format!("{name}{}", agreeing(before.parse::<usize>().ok()?, "", "s")))
}

/// Dates, sizes, powers, speeds and rules.
fn notation(word: &str) -> Option<String> {
    let halves = |marks: &[char]| word.split_once(marks).filter(|(left, right)| is_number(left) && is_number(right));
    let is_counts = |half: &str, letter| half.strip_prefix(letter).is_some_and(|it| it.is_empty() || is_number(it));
    if let Some(date) = word.parse::<Date>().ok().filter(|date| date.to_string() == word) {
        Some(date.strftime("%-d %B %Y").to_string())
    } else if let Some((width, height)) = halves(&['x', '×']) {
        Some(format!("{width} by {height}"))
    } else if let Some((base, power)) = halves(&['^']) {
        Some(format!("{base} to the power {power}"))
    } else if let Some((digits, power)) =
        word.split_once('e').filter(|(it, power)| it.parse::<f64>().is_ok() && is_number(power))
    {
        Some(format!("{digits} times 10 to the power {power}"))
    } else if let Some((cells, time)) = word.split_once("c/").filter(|(_, time)| is_number(time)) {
        Some(format!("{cells} c over {time}").trim_start().into())
    } else {
        let (birth, survival) =
            word.split_once('/').filter(|(birth, survival)| is_counts(birth, 'B') && is_counts(survival, 'S'))?;
        Some(format!("{}, {}", spelt(birth), spelt(survival)))
    }
}

/// Without anything that would command a terminal, and without arrows, box lines, shapes and braille patterns.
pub fn without_symbols(text: &str) -> String {
    let is_symbol =
        |character| matches!(character, '\u{2190}'..='\u{2bff}' | '\u{feff}' | '\u{fffd}' | '\u{1f000}'..='\u{1faff}');
    let heard = |character| match character {
        '\t' => ' ',
        _ if is_symbol(character) || !is_printable(character) => '?',
        _ => character,
    };
    text.trim().chars().map(heard).collect()
}

/// What was typed, cut short if it is long.
pub fn quoted(line: &str) -> String {
    let start = String::from_iter(line.chars().take(LONGEST_QUOTE));
    format!("\"{start}\"{}", if start.len() < line.len() { " and more" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_becomes_words() {
        for (seen, heard) in [
            ("Daily 2026-03-01, 5×5 (7x4).", "Daily 1 March 2026, 5 by 5 (7 by 4)."),
            ("★ At par: Bulls & Cows.", "At par: Bulls and Cows."),
            ("1 h 5 min", "1 hour 5 minutes"),
            ("at 2c/5 or c/4 under B36/S23", "at 2 c over 5 or c over 4 under B 3 6, S 2 3"),
            ("1.66e29, 2^40 and 1,103", "1.66 times 10 to the power 29, 2 to the power 40 and 1,103"),
        ] {
            assert_eq!(spoken(seen, None), heard);
        }
    }

    #[test]
    fn codes_are_spelt_and_amounts_are_not() {
        let three_pegs = Rules::new(3, 6).ok();
        assert_eq!(spoken("Try 1122: 1,296 codes fit.", Some(Rules::CLASSIC)), "Try 1 1 2 2: 1,296 codes fit.");
        assert_eq!(spoken("216 codes fit, and 123 leaves 111.", three_pegs), "216 codes fit, and 1 2 3 leaves 111.");
        assert_eq!(spoken("2026-01-02", Some(Rules::CLASSIC.with_blanks())), "2 January 2026");
    }
}
