use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameName {
    Mastermind,
    Life,
    Lights,
}

impl GameName {
    pub const ALL: [Self; 3] = [Self::Mastermind, Self::Life, Self::Lights];

    /// In JSON and in stored files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mastermind => "mastermind",
            Self::Life => "life",
            Self::Lights => "lights",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Mastermind => "Crack a hidden code from the clues to each guess.",
            Self::Life => "Draw a few cells, and watch a world grow from them.",
            Self::Lights => "Each press flips five lights. Put them all out.",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Mastermind => "Mastermind",
            Self::Life => "Life",
            Self::Lights => "Lights Out",
        }
    }
}
