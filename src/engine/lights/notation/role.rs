//! Telling a row from a title, a size or a ruled line. A row with a slip in it must never pass for a title.

use std::collections::HashMap;
use std::fmt;

use super::alphabet::Alphabet;
use super::legend::{commonest, is_conventional};
use super::line::{Line, fields, is_separator};
use crate::engine::text::ascii_digits;

pub enum Role {
    Row,
    Rule,
    Size(StatedSize),
    Caption,
    /// A whole row with words beside it, or a row's worth of dashes that may only underline a title.
    Doubtful,
}

/// A line such as `5`, `5 5`, `7x4` or `Size: 5`.
pub struct StatedSize {
    pub line: usize,
    numbers: Vec<usize>,
}

impl StatedSize {
    fn read(line: &Line) -> Option<Self> {
        const LONGEST: usize = 40;
        let text = ascii_digits(Some(line.text).filter(|text| text.len() <= LONGEST)?);
        let parts = text.split(|character| is_separator(character) || "xX×*".contains(character));
        let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with(['0', '+']));
        let parts = parts.filter(|part| !part.is_empty() && !part.eq_ignore_ascii_case("size"));
        let numbers: Vec<_> = parts.map(number).collect::<Option<_>>()?;
        matches!(numbers.len(), 1 | 2).then_some(Self { line: line.number, numbers })
    }

    /// Some write the width first and some the height.
    pub fn fits(&self, width: usize, height: usize) -> bool {
        [&[width][..], &[height], &[width, height], &[height, width]].contains(&&self.numbers[..])
    }
}

impl fmt::Display for StatedSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.numbers.iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
    }
}

/// How the rows of this text look.
pub struct RowStyle<'a> {
    width: usize,
    /// How many lines have that many cells.
    height: usize,
    spaced: bool,
    marks: Vec<char>,
    /// The line that the style was taken from.
    model: &'a str,
    /// A line of one mark, directly under a title of its own length.
    underline: Option<usize>,
}

impl<'a> RowStyle<'a> {
    /// Goes by the commonest length among the lines that look most like rows.
    pub fn of(lines: &[Line<'a>], alphabet: &Alphabet) -> Option<Self> {
        let (certain, size) = (alphabet.certain_marks(), alphabet.size());
        let likeness = |line: &Line| {
            let known = line.symbols().all(|mark| is_conventional(mark) || certain.contains(&mark));
            (
                line.len() > 0,
                known && !is_ornament(line),
                line.kinds() <= size && StatedSize::read(line).is_none() || known,
            )
        };
        let best = lines.iter().map(likeness).max().filter(|(has_cells, ..)| *has_cells)?;
        let likely: Vec<_> = lines.iter().filter(|line| likeness(line) == best).collect();
        let mut lengths = HashMap::new();
        likely.iter().for_each(|line| *lengths.entry(line.len()).or_insert(0) += 1);
        let model = *likely.iter().max_by_key(|line| (lengths[&line.len()], line.len()))?;
        let width = model.len();
        let mut marks = commonest(likely.iter().copied().filter(|line| line.len() == width));
        if marks.len() < 2 {
            let others = commonest(lines.iter().filter(|line| line.kinds() == 1 && StatedSize::read(line).is_none()));
            marks
                .extend(others.into_iter().find(|mark| !marks[0].eq_ignore_ascii_case(mark) && is_conventional(*mark)));
        }
        // A stray digit stays a slip, even where the board has too few different marks to crowd it out.
        marks.retain(|&mark| size == 2 || !mark.is_ascii_digit() || alphabet.state(mark).is_some());
        marks.truncate(size);
        marks.extend(certain);
        let is_underline = |[title, line]: &[Line; 2]| {
            let is_dashes = line.symbols().eq(['-']) && line.number == title.number + 1;
            is_dashes && title.kinds() > 2 && title.text.trim().chars().count() == line.text.trim().len()
        };
        Some(Self {
            width,
            height: lines.iter().filter(|line| line.len() == width && line.kinds() <= size).count(),
            spaced: !model.gap.is_none(),
            marks,
            model: model.text,
            underline: lines.array_windows().find(|pair| is_underline(pair)).map(|[_, line]| line.number),
        })
    }

    /// `is_listed` is for one of several lists inside a list.
    pub fn role(&self, line: &Line, above_board: bool, is_listed: bool) -> Role {
        let is_own = line.symbols().all(|mark| self.owns(mark));
        let is_as_wide = line.len() == self.width;
        if line.len() == 0 {
            return Role::Rule;
        }
        if Some(line.number) == self.underline && above_board {
            return if is_own && is_as_wide { Role::Doubtful } else { Role::Rule };
        }
        // `0 1 2` numbers three columns, unless it is one of the lists, or the row that makes the board square.
        let has_one_third_mark = is_as_wide && line.cells().eq(['0', '1', '2']);
        if above_board && !is_own && is_heading(line) && !(has_one_third_mark && (is_listed || self.height == 2)) {
            return Role::Caption;
        }
        if above_board && let Some(size) = StatedSize::read(line).filter(|size| self.believes(size, line)) {
            return Role::Size(size);
        }
        if is_own || line.text == self.model {
            Role::Row
        } else if above_board && is_numbered_title(line) {
            Role::Caption
        } else if is_ornament(line) && (above_board || !is_as_wide || line.gap.is_none() == self.spaced) {
            Role::Rule
        } else if self.is_row_with_slip(line) {
            Role::Row
        } else if self.holds_row(line) {
            Role::Doubtful
        } else {
            Role::Caption
        }
    }

    fn owns(&self, mark: char) -> bool {
        self.marks.iter().any(|own| own.eq_ignore_ascii_case(&mark))
    }

    /// `10 10` could be a short row, and `11211` or `2 1` a row with a slip.
    fn believes(&self, size: &StatedSize, line: &Line) -> bool {
        let is_whole_board = line.text == self.model && line.text.contains('/');
        if is_whole_board || (line.len() == self.width && size.numbers.contains(&1)) {
            false
        } else if line.symbols().all(|mark| self.owns(mark)) {
            line.len() != self.width && size.fits(self.width, self.height)
        } else {
            size.numbers.len() == 2 || line.len() != self.width || size.fits(self.width, self.height)
        }
    }

    /// Whether each field, or each cell where the rows have no gaps, is one of the board's marks.
    fn owned(&self, line: &Line) -> Vec<bool> {
        if self.spaced {
            let is_own = |field: Line| field.len() == 1 && field.symbols().all(|mark| self.owns(mark));
            fields(line.text).map(|field| is_own(Line::new(field, 0, None))).collect()
        } else {
            line.cells().map(|mark| self.owns(mark)).collect()
        }
    }

    fn is_row_with_slip(&self, line: &Line) -> bool {
        let owned = self.owned(line);
        let is_mostly_own = 2 * owned.iter().filter(|&&own| own).count() >= owned.len();
        let has_words = line.has_words();
        let is_spaced_alike = self.spaced || (line.even && line.gap.is_none());
        let is_lookalike = line.symbols().all(|mark| "lIOo".contains(mark));
        let has_own = line.symbols().any(|mark| self.owns(mark) && !mark.is_alphabetic());
        let could_be_cells = !has_words || is_lookalike || (has_own && line.gap.is_none() != self.spaced);
        (line.len() == self.width && line.even && could_be_cells)
            || (is_mostly_own && is_spaced_alike && owned.len().abs_diff(self.width) <= 1)
            || (is_mostly_own && !has_words && owned.len() >= self.width && line.kinds() <= 3)
    }

    fn holds_row(&self, line: &Line) -> bool {
        if self.spaced {
            self.owned(line).split(|own| !own).any(|run| run.len() >= self.width)
        } else {
            let is_row = |field: Line| field.len() == self.width && field.symbols().all(|mark| self.owns(mark));
            fields(line.text).any(|field| is_row(Line::new(field, 0, None)))
        }
    }
}

/// `+---+---+`, `-----` or `#####`, unless those are the board's marks.
fn is_ornament(line: &Line) -> bool {
    line.symbols().all(|mark| "+-".contains(mark))
        || (line.kinds() == 1 && line.symbols().all(|mark| "_~#*—".contains(mark)))
}

/// `Level 1`, although half of it is a cell.
fn is_numbered_title(line: &Line) -> bool {
    let is_word = |word: &str| word.chars().all(char::is_alphabetic) && Line::new(word, 0, None).kinds() > 2;
    line.text.trim().strip_suffix(" 1").is_some_and(is_word)
}

/// Numbers over the columns: `1 2 3 4 5`, `,0,1,2` or `12345`.
pub fn is_heading(line: &Line) -> bool {
    let mut numbers: Vec<Option<u32>> = fields(line.text).map(|field| ascii_digits(field).parse().ok()).collect();
    if numbers.len() == 1 {
        numbers = line.cells().map(|mark| mark.to_digit(10)).collect();
    }
    numbers.len() > 2 && [0, 1].into_iter().any(|first| (first..).zip(&numbers).all(|(count, &it)| it == Some(count)))
}
