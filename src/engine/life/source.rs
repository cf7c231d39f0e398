//! The ways to name a pattern without a file.

use std::borrow::Cow;

use super::census::search::SeededSoup;
use super::formats::{self, ReadOptions, Reading, Scope};
use super::{AnyPattern, AnyRule, ReadError, apgcode, library, states};

/// A name from the library, a soup, an apgcode or a pattern's own text. `None` if it looks like none of them.
pub fn resolve(text: &str, options: ReadOptions) -> Option<Result<Reading, ReadError>> {
    if let Some(entry) = library::find(text) {
        return Some(adapted(entry.pattern(), options));
    }
    if let Some(soup) = SeededSoup::parse(text) {
        return Some(soup.map_err(ReadError::from).and_then(|soup| adapted(soup.pattern(AnyRule::LIFE), options)));
    }
    is_written_out(text).then(|| read_typed(text, options))
}

fn adapted(
    mut pattern: AnyPattern,
    ReadOptions { rule, scope, budget, .. }: ReadOptions,
) -> Result<Reading, ReadError> {
    if scope != Scope::EveryState && rule.is_none() {
        pattern = pattern.without_marks(budget)?;
    }
    let rule = rule.unwrap_or_else(|| pattern.rule.clone());
    let loss;
    (pattern.cells, loss) = states::converted(&pattern.cells, &pattern.rule, &rule, budget)?;
    let warnings = Vec::from_iter(loss.map(|loss| loss.to_string()));
    Ok(Reading { pattern: pattern.with_rule_within(rule, budget)?, warnings })
}

/// Whether the text looks like an apgcode or a pattern's own text.
pub fn is_written_out(text: &str) -> bool {
    let is_one_row = text.contains(char::is_numeric)
        && text.ends_with('o')
        && text.bytes().all(|byte| b"0123456789bo".contains(&byte));
    // With a dot, it is more likely a file that was named after its apgcode.
    let is_apgcode = apgcode::split(text).is_some() && !text.contains('.');
    is_one_row || is_apgcode || text.contains(['$', '!', '\n', '\r', '='])
}

/// Quotes in a shell leave `\n` as it is, so on a single line it stands for a line end.
fn read_typed(text: &str, mut options: ReadOptions) -> Result<Reading, ReadError> {
    let mut text = Cow::Borrowed(text);
    if text.contains("\\n") && !text.contains(['\n', '\r']) {
        options.budget.check(3 * text.len())?;
        options.budget = options.budget.holding(2 * text.len())?;
        text = text.replace("\\n", "\n").into();
    }
    formats::read(text.as_bytes(), options)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_may_be_written_as_in_a_shell() {
        let pattern = resolve(r"x = 3, y = 1, rule = B36/S23\n3o!", ReadOptions::default()).unwrap().unwrap().pattern;
        assert_eq!((pattern.rule.to_string(), pattern.population()), ("B36/S23".into(), 3u8.into()));
    }
}
