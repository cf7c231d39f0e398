//! Cutting a text into the pieces that may be rows: its lines, or its innermost lists.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::error::Cause;
use super::line::{Line, is_separator};
use super::role::is_heading;
use crate::engine::text;

/// Room for the tallest board with a rule between its rows.
const MOST_PIECES: usize = 25_000;
/// Lists, labels and comments are recognised by this many bytes.
const GLANCE: usize = 160;

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub line: usize,
    pub after_blank: bool,
    /// It is one of several lists inside a list.
    pub is_listed: bool,
}

pub fn pieces<'a>(text: &'a str, alphabet: &Alphabet) -> Result<Vec<Piece<'a>>, Cause> {
    let text = json_field(text).unwrap_or(text);
    let mut cutter = Cutter { pieces: Vec::new(), line: 1, after_blank: false };
    if is_long_and_plain(text.trim_end()) {
        text.trim_end().split('/').try_for_each(|row| cutter.push(row, 1))?;
        return Ok(cutter.pieces);
    }
    let lists = lists(text, alphabet)?;
    // A list that spans lines is one wrapped row if it has siblings, and otherwise the whole board.
    let has_rows = lists.iter().filter(|list| list.nested).count() > 1;
    let mut done = 0;
    for list in lists {
        cutter.between_lists(&text[done..list.inside.start])?;
        match &text[list.inside.clone()] {
            row if has_rows && list.nested => cutter.listed(row)?,
            rows => cutter.lines(rows)?,
        }
        done = list.inside.end;
    }
    cutter.lines(&text[done..])?;
    drop_labels(&mut cutter.pieces, alphabet);
    Ok(cutter.pieces)
}

/// A large board written `010/111/010` is cut into rows at once, as each row can then be read the quick way.
fn is_long_and_plain(text: &str) -> bool {
    const LONG: usize = 20_000;
    // The three characters are neighbours in ASCII, and a loop without an early exit is vectorised.
    let is_plain = |part: &[u8]| part.iter().fold(true, |so_far, byte| so_far & (b'/'..=b'1').contains(byte));
    text.len() > LONG && text.contains('/') && text.as_bytes().chunks(LONG).all(is_plain)
}

/// The board in the JSON that `solve` and `generate` print.
fn json_field(text: &str) -> Option<&str> {
    let (_, rest) = text.trim_start().strip_prefix('{')?.split_once("\"board\":")?;
    Some(rest.trim_start().strip_prefix('"')?.split_once('"')?.0)
}

struct Cutter<'a> {
    pieces: Vec<Piece<'a>>,
    line: usize,
    after_blank: bool,
}

impl<'a> Cutter<'a> {
    fn push(&mut self, text: &'a str, line: usize) -> Result<(), Cause> {
        self.pieces.push(Piece { text, line, after_blank: std::mem::take(&mut self.after_blank), is_listed: false });
        if self.pieces.len() > MOST_PIECES { Err(Cause::TooLong) } else { Ok(()) }
    }

    fn listed(&mut self, text: &'a str) -> Result<(), Cause> {
        self.push(text, self.line)?;
        if let Some(piece) = self.pieces.last_mut() {
            piece.is_listed = true;
        }
        self.line += line_ends(text);
        Ok(())
    }

    fn lines(&mut self, text: &'a str) -> Result<(), Cause> {
        let first = self.line;
        for (number, line) in (first..).zip(text::lines(text)) {
            self.line = number;
            self.after_blank |= line.trim_start().is_empty();
            let line = without_comment(line);
            if !line.trim_start().is_empty() {
                self.push(line, number)?;
            }
        }
        self.line += usize::from(text.ends_with(['\n', '\r']));
        Ok(())
    }

    /// Brackets and commas here are only glue, but an outer list that closes ends a board.
    fn between_lists(&mut self, text: &'a str) -> Result<(), Cause> {
        let before = self.pieces.len();
        self.lines(text)?;
        let words = self.pieces.split_off(before).into_iter().filter(|piece| !piece.text.chars().all(is_separator));
        self.pieces.extend(words);
        self.after_blank = text.matches([']', '}', ')']).count() > 1;
        Ok(())
    }
}

fn line_ends(text: &str) -> usize {
    text::lines(text).count().saturating_sub(usize::from(!text.ends_with(['\n', '\r'])))
}

struct List {
    inside: Range<usize>,
    nested: bool,
}

/// The innermost brackets that hold cells. Those of `[x]`, `board[5][5]` or `(easy)` do not count.
fn lists(text: &str, alphabet: &Alphabet) -> Result<Vec<List>, Cause> {
    let (mut lists, mut depth, mut opened) = (Vec::new(), 0_usize, None);
    let first = memchr::memchr3(b'[', b'{', b'(', text.as_bytes()).unwrap_or(text.len());
    for (at, byte) in (first..).zip(text[first..].bytes()) {
        if b"[{(".contains(&byte) {
            (depth, opened) = (depth + 1, Some(at + 1));
        } else if b"]})".contains(&byte) {
            depth = depth.saturating_sub(1);
            let inside =
                opened.take().map(|start| start..at).filter(|inside| holds_cells(&text[inside.clone()], alphabet));
            lists.extend(inside.map(|inside| List { inside, nested: depth > 0 }));
            if lists.len() > MOST_PIECES {
                return Err(Cause::TooLong);
            }
        }
    }
    Ok(lists)
}

fn holds_cells(inside: &str, alphabet: &Alphabet) -> bool {
    let inside = inside.trim();
    let start = &inside[..inside.floor_char_boundary(GLANCE)];
    let whole_words = start.rsplit_once(is_separator).filter(|_| start.len() < inside.len());
    let glimpse = Line::new(whole_words.map_or(start, |(words, _)| words), 0, None);
    // A list with a third mark is still a row, so that the mark is what gets refused.
    let is_state = |mark: char| alphabet.state(mark).is_some();
    let digits = glimpse.cells().filter(|&mark| is_state(mark)).count();
    let is_mostly_digits = inside.starts_with(is_state) || 2 * digits >= glimpse.len();
    inside.len() > 2 && glimpse.len() > 1 && (glimpse.kinds() <= 2 || is_mostly_digits)
}

/// Cuts off `// some words` or `# some words`. Without words, those signs are cells or separators.
fn without_comment(line: &str) -> &str {
    let tail = line.floor_char_boundary(line.len().saturating_sub(GLANCE));
    let is_word = |letters: &str| Line::new(letters, 0, None).kinds() > 2;
    let word = line[tail..].split(|character: char| !character.is_alphabetic()).find(|letters| is_word(letters));
    let Some(at) = word.and_then(|word| line[tail..].find(word)) else { return line };
    // Short words and numbers may come first.
    let before = line[..tail + at].trim_end_matches(|character: char| character.is_alphanumeric() || character == ' ');
    // A spreadsheet's `#VALUE!` is a cell gone wrong, and no comment.
    let is_spaced = line[before.len()..].starts_with(' ');
    let uncommented = ["##", "#"].into_iter().filter_map(|sign| before.strip_suffix(sign).filter(|_| is_spaced));
    let mut uncommented = uncommented.filter(|row| row.is_empty() || row.ends_with(char::is_whitespace));
    before.strip_suffix("//").or_else(|| uncommented.next()).unwrap_or(line)
}

/// A number or a letter in front of a row, as in `3: `, `row 3 `, `C ` or the index column of a table.
struct Label<'a> {
    piece: usize,
    count: usize,
    rest: &'a str,
}

fn label(piece: usize, text: &str) -> Option<Label<'_>> {
    let text = text.trim_start_matches(is_separator);
    let after_word = text.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    let (count, rest) = match text.as_bytes() {
        [letter, next, ..] if letter.is_ascii_alphabetic() && !next.is_ascii_alphanumeric() => {
            (usize::from(letter.to_ascii_uppercase() - b'A') + 1, after_word)
        }
        _ => {
            let number = after_word.trim_start();
            let (digits, rest) = number.split_at(number.bytes().take(6).position(|byte| !byte.is_ascii_digit())?);
            (digits.parse().ok().filter(|count: &usize| count.to_string() == digits)?, rest)
        }
    };
    let rest = rest.strip_prefix('.').filter(|rest| rest.starts_with(' ')).unwrap_or(rest);
    rest.starts_with(is_separator).then_some(Label { piece, count, rest })
}

/// Whether a line names the columns of a labelled row, and is neither another row nor the title of a 3x3 board.
fn is_heading_over(above: &Piece, row: &Piece) -> bool {
    let (names, cells) = (Line::new(above.text, 0, None), Line::new(row.text, 0, None).len());
    names.len() + 1 == cells || (cells != 3 && names.symbols().any(|mark| !"01".contains(mark)))
}

/// Whether a line counts up from 0 or 1, with a number for each of these cells.
fn numbers_columns(above: &Piece, cells: &str) -> bool {
    is_heading(&Line::new(above.text, 0, None))
        && Line::new(above.text, 0, None).len() == Line::new(cells, 0, None).len()
}

/// Whether a label could as well be the first cell of its row.
fn is_bare_number(labelled: &Piece) -> bool {
    let line = Line::new(labelled.text, 0, None);
    line.even && line.cells().next().is_some_and(|mark| mark.is_ascii_digit())
}

/// Labels count up from 0 or 1, and further than a column of cells could.
fn drop_labels(pieces: &mut Vec<Piece>, alphabet: &Alphabet) {
    let labels: Vec<_> = pieces.iter().enumerate().filter_map(|(index, piece)| label(index, piece.text)).collect();
    let (states, mut headings) = (usize::from(alphabet.states.count()), Vec::new());
    for run in labels.chunk_by(|above, below| above.count + 1 == below.count) {
        let heading = run[0].piece.checked_sub(1).filter(|&above| numbers_columns(&pieces[above], run[0].rest));
        let enough = match &run[0] {
            Label { count: 2.., .. } => continue,
            Label { rest, .. } if rest.starts_with(": ") || rest.starts_with(") ") => 2,
            // With more states, a column of cells can count further. Its last digit may be a slip.
            &Label { count, .. }
                if states > 2 && heading.is_none() && run.iter().any(|it| is_bare_number(&pieces[it.piece])) =>
            {
                states + 2 - count
            }
            // Without a heading, 0, 1, 2 may as well be two cells and a slip.
            &Label { count: 0, piece, .. } if piece == 0 || !is_heading_over(&pieces[piece - 1], &pieces[piece]) => 4,
            _ => 3,
        };
        if run.len() >= enough {
            run.iter().for_each(|label| pieces[label.piece].text = label.rest);
            headings.extend(heading.filter(|_| states > 2));
        }
    }
    // Without the labels under it, `0 1 2` would pass for a row.
    for heading in headings.into_iter().rev() {
        pieces.remove(heading);
    }
    // A lone line may have a name: `board = 010/111/010`.
    if let [Piece { text, .. }] = &mut pieces[..]
        && let Some((name, rest)) = text.split_once([':', '='])
        && name.chars().all(|character| character.is_alphabetic() || " _".contains(character))
        && Line::new(name, 0, None).kinds() > 2
    {
        *text = rest;
    }
}
