//! Numbered lines, without the quoting and markup that mail, forums and web pages put around a pattern.

use crate::engine::life::Budget;

/// A place in the text. A clone reads on from the same place. The lines end early if the reading is cancelled.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
    budget: Budget<'a>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// As it is in the file, markup and all.
    pub raw: &'a str,
    /// With its indentation, which matters in a picture whose dead cells are spaces.
    pub indented: &'a str,
    pub text: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, budget: Budget<'a>) -> Self {
        Self::numbered_from(1, text, budget)
    }

    pub fn numbered_from(first: usize, text: &'a str, budget: Budget<'a>) -> Self {
        Self { rest: text, number: first - 1, budget }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() || self.budget.is_cancelled() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        // Converting line ends twice gives CR CR LF. As two lines, it would stretch a picture.
        self.rest = rest.strip_prefix("\r\r\n").or(rest.strip_prefix("\r\n")).or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        let indented = without_markup(line);
        Some(Line { number: self.number, raw: line, indented, text: indented.trim_start_matches(is_blank) })
    }
}

/// White space, and the invisible characters that editors and web pages leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn without_markup(mut line: &str) -> &str {
    let quote = |c| matches!(c, '`' | '"' | '\'' | '“' | '”');
    if line.starts_with('#') {
        return line.trim_end_matches(is_blank).trim_end_matches("<br>");
    }
    loop {
        let start = line.trim_start_matches(is_blank);
        let inner = match start.as_bytes() {
            [b'`', b'`', b'`', rest @ ..] if rest.iter().all(u8::is_ascii_alphabetic) => Some(""),
            [b'[' | b'<', ..] => {
                start.find([']', '>']).filter(|&end| is_tag(&start[1..end])).map(|end| &start[end + 1..])
            }
            _ => start.strip_prefix(|c| c == '>' || quote(c)),
        };
        let Some(inner) = inner else { break };
        line = inner;
    }
    if line.trim_start_matches(is_blank).starts_with(['#', '!']) {
        return line.trim_end_matches(is_blank).trim_end_matches("[/code]");
    }
    loop {
        line = line.trim_end_matches(|c| is_blank(c) || quote(c));
        let tag = line.strip_suffix([']', '>']).and_then(|open| open.rsplit_once(['[', '<']));
        let Some((inner, _)) = tag.filter(|(_, tag)| is_tag(tag)) else { return line };
        line = inner;
    }
}

fn is_tag(inside: &str) -> bool {
    const TAGS: [&str; 14] = [
        "code",
        "pre",
        "quote",
        "blockquote",
        "br",
        "p",
        "div",
        "span",
        "tt",
        "textarea",
        "nowiki",
        "rle",
        "body",
        "html",
    ];
    let name = inside.trim_start_matches('/').split([' ', '=', '/']).next().unwrap_or_default();
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}
