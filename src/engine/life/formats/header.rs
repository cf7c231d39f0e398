//! Everything in a file but its cells: the lines that give its name, comments, rule, position and generation.

use num_bigint::{BigInt, BigUint};

use super::comments::Comments;
use super::error::{Cause, ReadError};
use super::file_rule::{FileRule, UnusableRule};
use super::limits::is_within_reach;
use super::lines::{Line, Lines};
use super::numbers::is_like_row;
use super::reading::{Reading, Scope};
use super::rule_text::RuleSources;
use super::words::{is_comment, is_prose, is_rule, is_words};
use crate::engine::life::cells::{Layers, Plotter};
use crate::engine::life::rule::TableName;
use crate::engine::life::{AnyPattern, AnyRule, Budget, count};

#[derive(Default)]
pub struct Header<'a> {
    pub rule: FileRule<'a>,
    scope: Scope,
    /// A `#Life` line was seen.
    pub is_life_1: bool,
    pub is_macrocell: bool,
    pub position: Option<(BigInt, BigInt)>,
    pub comments: Comments,
    /// The first line that was taken for words, although it has the shape of a row of numbers.
    words_like_row: Option<usize>,
    generation: BigUint,
    warnings: Vec<String>,
}

impl<'a> Header<'a> {
    pub fn new(forced_rule: Option<AnyRule>, sources: RuleSources<'a>, scope: Scope, comment_bytes: usize) -> Self {
        Self {
            rule: FileRule::new(forced_rule, sources),
            scope,
            comments: Comments::within(comment_bytes),
            ..Self::default()
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// For the formats whose rows could be damaged into words.
    pub fn warn_of_words_like_row(&mut self) {
        if let Some(line) = self.words_like_row {
            self.warn(format!("line {line} was read as words, but it may be a damaged row"));
        }
    }

    /// Fails if the only rule that the file states cannot be run. That is the cause of any fault in its cells too.
    pub fn check_rule(&mut self) -> Result<(), ReadError> {
        self.warnings.extend(self.rule.check()?);
        Ok(())
    }

    /// Where the last `#P` line put the origin, for the formats whose coordinates are small.
    pub fn origin(&self) -> Result<(i64, i64), Cause> {
        let near = |far| i64::try_from(far).ok().filter(|near| near.unsigned_abs() < Plotter::REACH as u64 / 2);
        self.position.as_ref().map_or(Ok((0, 0)), |(x, y)| near(x).zip(near(y)).ok_or(Cause::TooFar))
    }

    /// Takes in a line that starts with `#` or `!`, or a title.
    pub fn note(&mut self, line: Line) -> Result<(), ReadError> {
        if self.words_like_row.is_none() && !is_comment(line.text) && is_like_row(line.text) {
            self.words_like_row = Some(line.number);
        }
        match line.text.strip_prefix('#') {
            Some(tagged) => self.note_tagged(tagged, line.number).map_err(|cause| cause.at(line.number))?,
            None => self.note_labelled(line.text.strip_prefix('!').unwrap_or(line.text), line.number),
        }
        Ok(())
    }

    /// Like [`Self::note`], where a line that heads a file means that two were joined.
    pub fn note_among_cells(&mut self, line: Line) -> Result<(), ReadError> {
        let is_named_again = self.comments.name.is_some() && labelled(line.text, "!name").is_some();
        if is_named_again || line.text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("#Life 1.")) {
            return Err(Cause::SecondPattern.at(line.number));
        }
        self.note(line)
    }

    /// Takes in the words after a pattern, which start at `first`. Cells among them mean that `first` was `damage`.
    pub fn note_after_cells(&mut self, first: Line, rest: Lines, damage: Cause) -> Result<(), ReadError> {
        let mut lines = std::iter::once(first).chain(rest);
        if !lines.clone().all(|line| is_words(line.text)) {
            return Err(damage.at(first.number));
        }
        lines.try_for_each(|line| self.note(line))
    }

    /// `tagged` is a line without its `#`.
    fn note_tagged(&mut self, tagged: &str, line: usize) -> Result<(), Cause> {
        let (tag, value) = match tagged.split_at_checked(1) {
            Some((tag @ ("R" | "r" | "G" | "g"), value)) if is_compact(value) => (tag, value),
            _ => tagged.split_once(char::is_whitespace).unwrap_or((tagged, "")),
        };
        let tag: String = tag.chars().take(6).map(|letter| letter.to_ascii_uppercase()).collect();
        match (tag.as_str(), value.trim()) {
            ("CXRLE", fields) => self.note_extended(fields)?,
            ("LIFE", "1.05" | "1.06") => self.is_life_1 = true,
            ("N" | "P" | "R", "") => {}
            ("N", name) if self.comments.name.is_none() => self.comments.set_name(name),
            ("P" | "G", words) if !self.is_life_1 && is_prose(words) => self.comments.add(tagged),
            ("P", place) => self.position = Some(position(place)?),
            ("R", place) if position(place).is_ok() => self.position = Some(position(place)?),
            ("R" | "RULE", rule) => self.note_rule_or_comment(rule.trim_start_matches(['=', ':', ' ']), tagged, line),
            ("G", generation) => self.set_generation(generation)?,
            ("C" | "D" | "O" | "N", _) => self.note_name_or_comment(value),
            _ => match tagged.trim_start().strip_prefix(['P', 'p']).map(position) {
                Some(Ok(place)) => self.position = Some(place),
                _ => self.note_labelled(tagged, line),
            },
        }
        Ok(())
    }

    /// `#R` starts a rule in some files and a remark in others.
    fn note_rule_or_comment(&mut self, value: &str, whole_line: &str, line: usize) {
        let Err(error) = self.rule.try_set(value, line) else { return };
        let first_word = value.split_whitespace().next().unwrap_or_default();
        if is_rule(first_word) && self.rule.try_set(first_word, line).is_ok() {
            return;
        }
        let is_one_word = first_word == value;
        let is_notation = first_word.contains(['/', ',']) && first_word.contains(char::is_numeric);
        let is_surely_a_rule =
            is_notation || error.names_a_rule() || (is_one_word && (self.is_life_1 || self.is_macrocell));
        if is_surely_a_rule || is_one_word {
            self.rule.note_unusable(UnusableRule { error, line, is_surely_a_rule });
        }
        if !is_surely_a_rule {
            self.comments.add(whole_line);
        }
    }

    /// Plaintext has no tags, only the habit of `Name:` and `Rule:`.
    fn note_labelled(&mut self, words: &str, line: usize) {
        match labelled(words, "rule") {
            Some(rule) if !self.rule.is_stated() && (rule.contains('/') || rule.parse::<AnyRule>().is_ok()) => {
                self.rule.set(rule, line);
            }
            // It may name a table, or be a remark.
            Some(word) if !self.rule.is_stated() && TableName::new(word).is_some() => {
                if let Err(error) = self.rule.try_set(word, line) {
                    self.rule.note_unusable(UnusableRule { error, line, is_surely_a_rule: false });
                    self.comments.add(words.trim_start());
                }
            }
            _ => self.note_name_or_comment(words.strip_prefix(' ').unwrap_or(words)),
        }
    }

    fn note_name_or_comment(&mut self, words: &str) {
        match labelled(words, "name") {
            Some(name) if self.comments.name.is_none() && !name.is_empty() => self.comments.set_name(name),
            _ => self.comments.add(words),
        }
    }

    /// Golly's `Pos=x,y Gen=n`. Other keys, and keys without a value, are passed over.
    fn note_extended(&mut self, mut fields: &str) -> Result<(), Cause> {
        while let Some(start) = fields.find(char::is_alphabetic) {
            let rest = fields[start..].trim_start_matches(char::is_alphabetic);
            let key = &fields[start..fields.len() - rest.len()];
            // A letter after a digit, as in 1e6, is part of the value unless it starts a known key.
            let mut next_word = rest.match_indices(char::is_alphabetic).map(|(at, _)| at).filter(|&at| {
                let is_key = |key: &str| rest.get(at..at + 3).is_some_and(|word| word.eq_ignore_ascii_case(key));
                !rest[..at].ends_with(char::is_alphanumeric) || is_key("pos") || is_key("gen")
            });
            let (value, after) = rest.split_at(next_word.next().unwrap_or(rest.len()));
            match value.trim_matches([' ', '\t', '=', ':', ',', ';']) {
                "" => {}
                place if key.eq_ignore_ascii_case("pos") => self.position = Some(position(place)?),
                generation if key.eq_ignore_ascii_case("gen") => self.set_generation(generation)?,
                _ => {}
            }
            fields = after;
        }
        Ok(())
    }

    fn set_generation(&mut self, written: &str) -> Result<(), Cause> {
        let generation = (written.len() <= 4000).then(|| count::whole(written).ok()).flatten();
        self.generation = generation.ok_or_else(|| Cause::expected(written, "a generation"))?;
        Ok(())
    }

    /// A rule other than Life that the words of a file name, if it states none.
    fn rule_in_comments(&self) -> Option<AnyRule> {
        let lines = self.comments.name.iter().chain(&self.comments.lines).filter(|_| !self.rule.is_known());
        let labelled = lines.clone().filter_map(|line| labelled(line, "rule"));
        let words =
            lines.flat_map(|line| line.split([' ', '=', '(', ')'])).map(|word| word.trim_end_matches([',', '.']));
        let mut rules = labelled.chain(words.filter(|word| is_rule(word))).filter_map(|rule| rule.parse().ok());
        rules.find(|rule| *rule != AnyRule::LIFE)
    }

    pub fn finish(mut self, cells: Layers, budget: Budget) -> Result<Reading, ReadError> {
        let (rule, budget) = (self.rule.get(), budget.holding(cells.memory())?);
        let (cells, loss) = self.rule.fitted(cells, budget)?;
        if let Some(other) = self.rule_in_comments() {
            self.warn(format!("no rule is stated, so it runs as {rule}, but a comment names {other}"));
        }
        self.warnings.extend(loss);
        self.warnings.extend(self.comments.warnings());
        let Comments { name, lines: mut comments, .. } = self.comments;
        while comments.pop_if(|comment| comment.is_empty()).is_some() {}
        let mut pattern = AnyPattern { cells, rule: rule.clone(), generation: self.generation, name, comments };
        if self.scope != Scope::EveryState && !self.rule.is_forced() {
            pattern = pattern.without_marks(budget)?;
        }
        let placed = |cause: Cause| match self.rule.line() {
            Some(line) => cause.at(line),
            None => cause.into(),
        };
        let rule = pattern.rule.clone();
        if self.scope == Scope::PlainRules && rule.plain().is_none() {
            return Err(placed(Cause::NotPlain(rule.to_string())));
        }
        let pattern = pattern.with_rule_within(rule, budget).map_err(|error| placed(error.into()))?;
        Ok(Reading { pattern, warnings: self.warnings })
    }
}

/// A rule or a number written hard against its tag, as in `#RB36/S23` or `#G100`.
fn is_compact(value: &str) -> bool {
    value.chars().all(|c| "0123456789BSbs/:T,".contains(c)) && value.contains(char::is_numeric)
}

/// The value in `label: value` or `label = value`.
fn labelled<'a>(words: &'a str, label: &str) -> Option<&'a str> {
    let (key, value) = words.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case(label).then_some(value.trim())
}

fn position(written: &str) -> Result<(BigInt, BigInt), Cause> {
    let coordinate = |number: &str| (number.len() <= 400).then(|| number.parse().ok().filter(is_within_reach))?;
    let mut numbers = written.split([',', ' ', '\t', '(', ')']).filter(|part| !part.is_empty()).map(coordinate);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Some(x)), Some(Some(y)), None) => Ok((x, y)),
        _ => Err(Cause::expected(written, "a position such as -5,7")),
    }
}
