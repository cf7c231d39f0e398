//! A file's name and comments, kept within their limits and searched for scripts that change the cells.

use crate::engine::text;

const MOST_LINES: usize = 100_000;
pub const LONGEST_LINE: usize = 2000;

/// The commands of a LifeViewer script, `[[ PASTE ... ]]`, that add or remove cells.
const CELL_COMMANDS: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

#[derive(Default)]
pub struct Comments {
    pub name: Option<String>,
    pub lines: Vec<String>,
    /// The memory that further lines may take.
    bytes_left: usize,
    is_cut: bool,
    /// A script may span several comments.
    is_in_script: bool,
    cell_command: Option<&'static str>,
}

impl Comments {
    pub fn within(bytes: usize) -> Self {
        Self { bytes_left: bytes, ..Self::default() }
    }

    pub fn set_name(&mut self, name: &str) {
        self.name = Some(self.tidy(name));
    }

    pub fn add(&mut self, words: &str) {
        if words.is_empty() && self.lines.is_empty() {
            return;
        }
        let line = self.tidy(words);
        match self.bytes_left.checked_sub(line.capacity() + 3 * size_of::<String>()) {
            Some(left) if self.lines.len() < MOST_LINES => {
                self.bytes_left = left;
                self.lines.push(line);
            }
            _ => (self.bytes_left, self.is_cut) = (0, self.is_cut || !line.is_empty()),
        }
    }

    fn tidy(&mut self, words: &str) -> String {
        self.scan_for_script(words);
        let end = words.char_indices().nth(LONGEST_LINE).map_or(words.len(), |(at, _)| at);
        self.is_cut |= !words[end..].trim().is_empty();
        text::printable(&words[..end]).trim_end().to_owned()
    }

    fn scan_for_script(&mut self, words: &str) {
        // What stands in quotes is a caption.
        for word in words.split('"').step_by(2).flat_map(str::split_whitespace) {
            self.is_in_script |= word.starts_with("[[");
            let bare = word.trim_matches(['[', ']']);
            if self.is_in_script && self.cell_command.is_none() {
                self.cell_command = CELL_COMMANDS.into_iter().find(|command| *command == bare);
            }
            self.is_in_script &= !word.ends_with("]]");
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let script = self
            .cell_command
            .map(|command| format!("its LifeViewer script changes cells with {command}, and scripts are not run"));
        let cut = self.is_cut.then(|| "its comments are too long to keep whole, and were cut".to_owned());
        script.into_iter().chain(cut)
    }
}
