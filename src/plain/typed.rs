//! Reading the words of a line. Whatever an answer says can be typed back as it was said.

use jiff::civil::Date;

use crate::engine::playable::Daily;

/// Other names for a first word.
const SYNONYMS: [(&str, &str); 18] = [
    ("?", "help"),
    ("h", "help"),
    ("b", "board"),
    ("t", "tip"),
    ("i", "hint"),
    ("u", "undo"),
    ("r", "row"),
    ("c", "column"),
    ("l", "look"),
    ("q", "quit"),
    ("exit", "quit"),
    ("home", "menu"),
    ("again", "restart"),
    ("col", "column"),
    ("color", "colour"),
    ("digit", "colour"),
    ("stats", "statistics"),
    ("center", "centre"),
];

/// A name is cut no shorter than this.
const FEWEST_LETTERS: usize = 3;

/// The first word in small letters and by its usual name, and the rest.
pub fn split_command(line: &str) -> (String, &str) {
    let (first, rest) = split_word(line, char::is_whitespace);
    let first = first.to_lowercase();
    let usual = SYNONYMS.iter().find(|(other, _)| *other == first).map(|(_, usual)| (*usual).to_owned());
    (usual.unwrap_or(first), rest)
}

fn split_word(text: &str, is_gap: impl Fn(char) -> bool + Copy) -> (&str, &str) {
    text.split_once(is_gap).map_or((text, ""), |(word, rest)| (word, rest.trim_start_matches(is_gap)))
}

/// Which name the line has the most first words of, unless several tie, and what follows those words.
pub fn find_name<'a, 'b>(names: impl Iterator<Item = &'b str>, line: &'a str) -> Option<(usize, &'a str)> {
    let is_gap = |character: char| character.is_whitespace() || "-,&".contains(character);
    let shared = |name: &str| {
        let (mut letters, mut rest, mut is_whole) = (0, line, true);
        for word in name.to_lowercase().split(is_gap).filter(|word| !word.is_empty()) {
            let (typed, after) = split_word(rest, is_gap);
            let typed = split_command(typed).0;
            if typed == word || (typed.len() >= FEWEST_LETTERS && word.starts_with(&typed)) {
                (letters, rest) = (letters + typed.len(), after);
            } else if word != "and" {
                is_whole = false;
                break;
            }
        }
        ((letters, is_whole), rest)
    };
    let mut found = Vec::from_iter(names.map(shared).enumerate().filter(|(_, ((letters, _), _))| *letters > 0));
    found.sort_by_key(|(_, (score, _))| *score);
    let (index, (score, rest)) = found.pop()?;
    found.last().is_none_or(|(_, (rival, _))| *rival < score).then_some((index, rest))
}

/// The numbers of a text that has nothing else but these words and the marks that part numbers.
pub fn numbers(text: &str, fillers: &[&str]) -> Option<Vec<i64>> {
    let words = text.split(|character: char| character.is_whitespace() || ",;،".contains(character));
    let is_filler = |word: &&str| word.is_empty() || fillers.iter().any(|filler| filler.eq_ignore_ascii_case(word));
    words
        .filter(|word| !is_filler(word))
        .map(|word| word.parse().ok().filter(|number: &i64| number.unsigned_abs() < 1 << 59))
        .collect()
}

/// Rows and columns from 1: `2 3`, `row 2, column 3`, or several such pairs. Two digits alone are a pair too.
pub fn places(text: &str) -> Option<Vec<(i64, i64)>> {
    match &numbers(text, &["row", "column", "and"])?[..] {
        &[both @ 10..100] => Some(vec![(both / 10, both % 10)]),
        all if all.is_empty() || all.len() % 2 == 1 => None,
        all => Some(all.chunks(2).map(|pair| (pair[0], pair[1])).collect()),
    }
}

pub fn place(text: &str) -> Result<(i64, i64), &'static str> {
    match places(text).as_deref() {
        Some(&[place]) => Ok(place),
        _ => Err("give a row and then a column, such as 2 3"),
    }
}

/// Reads the number of one of `count` things, and gives its index.
pub fn index(text: &str, count: usize, noun: &str) -> Result<usize, String> {
    let index = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    index.filter(|&index| index < count).ok_or_else(|| match count {
        0 => format!("there is no {noun} yet"),
        1 => format!("there is only {noun} 1"),
        _ => format!("give a {noun} from 1 to {count}"),
    })
}

/// `yesterday`, `2026-03-01` or `1 March 2026`. Nothing at all is today.
pub fn date(text: &str, today: Date) -> Option<Date> {
    match text.to_lowercase().as_str() {
        "" | "today" => Some(today),
        "yesterday" => today.yesterday().ok(),
        _ => text.parse().or_else(|_| Date::strptime("%d %B %Y", text)).ok(),
    }
}

pub fn daily(text: &str, today: Date) -> Result<Daily, String> {
    match date(text, today) {
        Some(date) if date <= today => Ok(Daily::begun(date, today)),
        Some(date) => Err(format!("the puzzles of {date} are not out yet")),
        None => Err("give a day as yesterday, or as 1 March 2026".into()),
    }
}

/// `7 by 4` as the engine reads it.
pub fn size(text: &str) -> String {
    text.to_lowercase().replace(" by ", "x")
}
