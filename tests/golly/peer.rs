//! Golly as the tests and the Life benchmark use it: its `bgolly` program and its collection of patterns.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The `Patterns` folder: `GOLLY_PATTERNS`, or else where packages put it.
pub fn collection() -> Option<PathBuf> {
    let usual = ["/usr/share/golly/Patterns", "/usr/local/share/golly/Patterns"].map(PathBuf::from);
    std::env::var_os("GOLLY_PATTERNS").map(PathBuf::from).into_iter().chain(usual).find(|folder| folder.is_dir())
}

/// The folder of rule tables, with the closing slash that bgolly needs.
pub fn rules() -> Option<String> {
    Some(format!("{}/", collection()?.with_file_name("Rules").display()))
}

/// A run up to that generation, with so much memory that it never collects garbage.
pub fn bgolly(algorithm: &str, generation: &str) -> Command {
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-M", "4000", "-m", generation]);
    command.args(rules().iter().flat_map(|folder| ["-s", folder]));
    command
}

/// The population on the last line of bgolly's output, which reads `1,000: 2,345`.
pub fn population(output: &[u8]) -> Option<String> {
    let output = String::from_utf8_lossy(output);
    Some(output.lines().last()?.split_once(": ")?.1.replace(',', ""))
}

/// Writes RLE in which half of the cells are alive, the same every time.
pub fn write_soup(file: &Path, width: usize, height: usize, rule: &str) -> std::io::Result<()> {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut text = format!("x = {width}, y = {height}, rule = {rule}\n");
    for y in 0..height {
        let row: Vec<_> = (0..width).map(|_| dice.next_u32() & 1 == 1).collect();
        for (at, run) in row.chunk_by(|a, b| a == b).enumerate() {
            if run.len() > 1 {
                write!(text, "{}", run.len()).ok();
            }
            text.push(if run[0] { 'o' } else { 'b' });
            if at % 32 == 31 {
                text.push('\n');
            }
        }
        text.push_str(if y + 1 < height { "$\n" } else { "!\n" });
    }
    std::fs::write(file, text)
}
