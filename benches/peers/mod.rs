//! Building the C++ programs in this folder, and timing whole programs beside each other.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// Builds `NAME.cpp` for this processor, and returns the program.
pub fn compile(name: &str, flags: &[&str]) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/peers/{name}.cpp"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    printed_by(Command::new("g++").args(["-O3", "-march=native"]).args(flags).arg(source).arg("-o").arg(&program))?;
    Ok(program)
}

pub fn printed_by(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub struct Timing {
    /// The shortest of the rounds.
    pub seconds: f64,
    pub printed: String,
}

/// Times each command that is given. They take turns, so that a change in the machine's load meets them all.
pub fn time_in_turns<const N: usize>(mut commands: [Option<Command>; N], rounds: usize) -> Result<[Option<Timing>; N]> {
    let mut timings = [const { None::<Timing> }; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut timings) {
            let Some(command) = command else { continue };
            let start = Instant::now();
            let printed = printed_by(command)?;
            let seconds = start.elapsed().as_secs_f64();
            if best.as_ref().is_none_or(|best| seconds < best.seconds) {
                *best = Some(Timing { seconds, printed });
            }
        }
    }
    Ok(timings)
}
