//! Timing the program from outside.

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;

const RUNS: usize = 3;

/// The answer of a command, and the best time of some runs in milliseconds.
pub fn timed(arguments: &str) -> Result<(Value, f64)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
    command.args(arguments.split_whitespace()).arg("--json");
    let (mut printed, mut best) = (Vec::new(), f64::MAX);
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = command.output()?;
        best = best.min(start.elapsed().as_secs_f64() * 1000.0);
        ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        printed = output.stdout;
    }
    Ok((serde_json::from_slice(&printed)?, best))
}
