//! The ways to name a pattern without a file.

use super::apgcode::{self, ApgcodeError};
use super::formats::{self, Reading};
use super::{OutsideTorus, Pattern, ReadError, Rule, library};

#[derive(Clone, Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Apgcode(#[from] ApgcodeError),
    #[error(transparent)]
    Torus(#[from] OutsideTorus),
}

/// A name from the library, an apgcode or a pattern's own text. `None` if it looks like none of them.
pub fn resolve(text: &str, rule: Option<Rule>) -> Option<Result<Reading, SourceError>> {
    let ruled = |pattern: Pattern| Ok(Reading { pattern: pattern.with_rule(rule.unwrap_or_default())?, warning: None });
    if let Some(entry) = library::find(text) {
        return Some(ruled(entry.pattern()));
    }
    let is_one_row = text.contains(char::is_numeric)
        && text.ends_with('o')
        && text.bytes().all(|byte| b"0123456789bo".contains(&byte));
    if is_one_row || text.contains(['$', '!', '\n', '\r', '=']) {
        // Quotes in a shell leave `\n` as it is.
        let text = if text.contains(['\n', '\r']) { text.to_owned() } else { text.replace("\\n", "\n") };
        return Some(formats::read(text.as_bytes(), rule).map_err(SourceError::from));
    }
    // With a dot, it is more likely a file that was named after its apgcode.
    let cells = apgcode::decode(text).filter(|_| !text.contains('.'))?;
    let named = |cells| Pattern { name: Some(text.trim().to_owned()), ..Pattern::new(cells, Rule::LIFE) };
    Some(cells.map_err(SourceError::from).and_then(|cells| ruled(named(cells))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_may_be_written_as_in_a_shell() {
        let pattern = resolve(r"x = 3, y = 1, rule = B36/S23\n3o!", None).unwrap().unwrap().pattern;
        assert_eq!((pattern.rule.to_string(), pattern.population()), ("B36/S23".into(), 3u8.into()));
    }
}
