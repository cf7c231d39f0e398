//! A player's folder, and ways to run the program with it.

#[cfg(unix)]
mod player;

use std::path::Path;

use assert_cmd::Command;
#[cfg(unix)]
pub use player::Player;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pegboard");

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The program without a terminal.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).env("PEGBOARD_HOME", self.path());
        command
    }

    /// The JSON answer of a command that has to end with `exit_code`.
    #[track_caller]
    pub fn ask(&self, arguments: &[&str], exit_code: i32) -> serde_json::Value {
        serde_json::from_slice(&self.command(arguments).arg("--json").assert().code(exit_code).get_output().stdout)
            .unwrap()
    }

    /// The message of a command that has to be refused.
    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.command(arguments).assert().code(2).get_output().stderr.clone()).unwrap()
    }

    /// The program on an 80×24 terminal.
    #[cfg(unix)]
    pub fn play(&self, arguments: &[&str]) -> Player {
        Player::start(PROGRAM, arguments, &[("PEGBOARD_HOME", self.path().to_str().unwrap())])
    }
}
