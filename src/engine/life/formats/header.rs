//! Everything in a file but its cells: name, comments, rule, position and generation.

use num_bigint::{BigInt, BigUint};

use super::error::{Cause, ReadError};
use super::limits::is_within_reach;
use super::lines::Line;
use super::reading::Reading;
use super::sniff;
use crate::engine::life::cells::Cells;
use crate::engine::life::{Budget, Pattern, Rule, count};
use crate::engine::text;

const MOST_COMMENTS: usize = 100_000;
const LONGEST_COMMENT: usize = 2000;

#[derive(Default)]
pub struct Header {
    /// Replaces whatever rule the file names.
    forced: Option<Rule>,
    /// With the line that names it.
    rule: Option<(Rule, usize)>,
    /// The cells are LifeHistory's, whose odd states are alive.
    pub history: bool,
    /// A `#Life` line was seen.
    pub life_1: bool,
    pub position: Option<(BigInt, BigInt)>,
    pub warnings: Vec<String>,
    /// The memory that further comments may take.
    comment_bytes: usize,
    generation: BigUint,
    name: Option<String>,
    comments: Vec<String>,
}

impl Header {
    pub fn new(forced: Option<Rule>, comment_bytes: usize) -> Self {
        Self { forced, comment_bytes, ..Self::default() }
    }

    pub fn rule(&self) -> Rule {
        self.forced.or(self.rule.map(|(rule, _)| rule)).unwrap_or_default()
    }

    pub fn set_rule(&mut self, written: &str, line: usize) -> Result<(), Cause> {
        let written: String = written.split(" (").next().unwrap_or(written).trim().chars().take(200).collect();
        let marked = written.to_ascii_lowercase().find("history");
        self.history = marked.is_some();
        let plain = marked.map(|at| [&written[..at], &written[at + "history".len()..]].concat());
        match plain.and_then(|plain| plain.parse().ok()).map_or_else(|| written.parse(), Ok) {
            Ok(rule) => self.rule = Some((rule, line)),
            Err(_) if self.forced.is_some() => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub fn comment(&mut self, words: &str) {
        if self.comments.len() < MOST_COMMENTS && !(words.is_empty() && self.comments.is_empty()) {
            let comment = tidy(words);
            if let Some(left) = self.comment_bytes.checked_sub(comment.capacity() + 3 * size_of::<String>()) {
                self.comment_bytes = left;
                self.comments.push(comment);
            }
        }
    }

    /// Takes in a line that starts with `#` or `!`, or a title.
    pub fn note(&mut self, line: Line) -> Result<(), ReadError> {
        let noted = match line.text.strip_prefix('#') {
            Some(tagged) => self.tagged(tagged, line.number),
            None => self.labelled(line.text.strip_prefix('!').unwrap_or(line.text), line.number),
        };
        noted.map_err(|cause| cause.at(line.number))
    }

    /// Like [`Self::note`], where a line that heads a file means that two were joined.
    pub fn note_among_cells(&mut self, line: Line) -> Result<(), ReadError> {
        let is_named_again = self.name.is_some() && label(line.text, "!name").is_some();
        if is_named_again || line.text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("#Life 1.")) {
            return Err(Cause::SecondPattern.at(line.number));
        }
        self.note(line)
    }

    fn tagged(&mut self, tagged: &str, line: usize) -> Result<(), Cause> {
        let (tag, value) = tagged.split_once(char::is_whitespace).unwrap_or((tagged, ""));
        match (tag.to_ascii_uppercase().as_str(), value.trim()) {
            ("CXRLE", value) => self.extended(value)?,
            ("LIFE", "1.05" | "1.06") => self.life_1 = true,
            ("N" | "P" | "R", "") => {}
            ("N", name) if self.name.is_none() => self.name = Some(tidy(name)),
            ("P" | "G", words) if !self.life_1 && sniff::is_prose(words) => self.comment(tagged),
            ("P", place) => self.position = Some(position(place)?),
            ("R", place) if position(place).is_ok() => self.position = Some(position(place)?),
            ("R" | "RULE", rule) => self.set_rule(rule.trim_start_matches(['=', ':']), line)?,
            ("G", generation) => self.set_generation(generation)?,
            ("C" | "D" | "O" | "N", _) => self.named_or_comment(value),
            (tag, _) if tag.starts_with(['R', 'G']) && is_compact(&tagged[1..]) => {
                self.tagged(&format!("{} {}", &tag[..1], &tagged[1..]), line)?;
            }
            _ => match tagged.trim_start().strip_prefix(['P', 'p']).map(position) {
                Some(Ok(place)) => self.position = Some(place),
                _ => self.labelled(tagged, line)?,
            },
        }
        Ok(())
    }

    /// Plaintext has no tags, only the habit of `Name:` and `Rule:`.
    fn labelled(&mut self, words: &str, line: usize) -> Result<(), Cause> {
        match label(words, "rule") {
            Some(rule) if self.rule.is_none() && (rule.contains('/') || rule.parse::<Rule>().is_ok()) => {
                self.set_rule(rule, line)?;
            }
            _ => self.named_or_comment(words.strip_prefix(' ').unwrap_or(words)),
        }
        Ok(())
    }

    fn named_or_comment(&mut self, words: &str) {
        match label(words, "name") {
            Some(name) if self.name.is_none() && !name.is_empty() => self.name = Some(tidy(name)),
            _ => self.comment(words),
        }
    }

    /// Golly's `Pos=x,y Gen=n`.
    fn extended(&mut self, fields: &str) -> Result<(), Cause> {
        let fields = fields.to_ascii_lowercase();
        let value = |key: &str| {
            let after = fields.split_once(key)?.1.trim_start().trim_start_matches('=');
            after.split("pos").next()?.split("gen").next()
        };
        let (place, generation) = (value("pos"), value("gen"));
        if let Some(place) = place {
            self.position = Some(position(place)?);
        }
        generation.map_or(Ok(()), |generation| self.set_generation(generation))
    }

    fn set_generation(&mut self, written: &str) -> Result<(), Cause> {
        self.generation = count::whole(written).map_err(|_| Cause::expected(written, "a generation"))?;
        Ok(())
    }

    /// A rule other than Life that the words of a file name, if it states none.
    fn rule_in_passing(&self) -> Option<Rule> {
        let lines = self.name.iter().chain(&self.comments).filter(|_| self.rule.is_none() && self.forced.is_none());
        let labelled = lines.clone().filter_map(|line| label(line, "rule"));
        let words =
            lines.flat_map(|line| line.split([' ', '=', '(', ')'])).map(|word| word.trim_end_matches([',', '.']));
        let mut rules = labelled.chain(words.filter(|word| sniff::is_rule(word))).filter_map(|rule| rule.parse().ok());
        rules.find(|&rule| rule != Rule::LIFE)
    }

    pub fn finish(mut self, cells: Cells, budget: Budget) -> Result<Reading, ReadError> {
        let rule = self.rule();
        if let Some(other) = self.rule_in_passing() {
            self.warnings.push(format!("no rule is stated, so it runs as {rule}, but a comment names {other}"));
        }
        while self.comments.pop_if(|comment| comment.is_empty()).is_some() {}
        let budget = budget.holding(cells.memory())?;
        let pattern = Pattern { cells, rule, generation: self.generation, name: self.name, comments: self.comments };
        let pattern = pattern.with_rule_within(rule, budget).map_err(|error| {
            match self.rule.filter(|_| self.forced.is_none()) {
                Some((_, line)) => Cause::from(error).at(line),
                None => Cause::from(error).into(),
            }
        })?;
        Ok(Reading { pattern, warnings: self.warnings })
    }
}

/// A rule or a number written hard against its tag, as in `#RB36/S23` or `#G100`.
fn is_compact(value: &str) -> bool {
    !value.is_empty() && value.chars().all(|c| "0123456789BSbs/:T,".contains(c)) && value.contains(char::is_numeric)
}

fn label<'a>(words: &'a str, label: &str) -> Option<&'a str> {
    let (key, value) = words.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case(label).then_some(value.trim())
}

fn tidy(words: &str) -> String {
    text::printable(&words.chars().take(LONGEST_COMMENT).collect::<String>()).trim_end().to_owned()
}

fn position(written: &str) -> Result<(BigInt, BigInt), Cause> {
    let mut numbers = written.split([',', ' ', '\t']).filter(|part| !part.is_empty());
    let mut next = || {
        numbers
            .next()
            .map(|number| (number.len() <= 400).then(|| number.parse().ok().filter(is_within_reach)).flatten())
    };
    match (next(), next(), next()) {
        (Some(Some(x)), Some(Some(y)), None) => Ok((x, y)),
        _ => Err(Cause::expected(written, "a position such as -5,7")),
    }
}
