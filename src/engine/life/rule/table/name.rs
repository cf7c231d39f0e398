//! The name of a rule table.

use std::fmt;

/// Letters, digits and a few signs, so that it can name a file but never a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableName(String);

impl TableName {
    const LONGEST: usize = 200;

    pub fn new(name: &str) -> Option<Self> {
        let is_sound = name.len() <= Self::LONGEST
            && name.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_')
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_+.".contains(letter));
        is_sound.then(|| Self(name.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> String {
        format!("{self}.rule")
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}
