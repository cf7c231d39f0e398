//! The peers that are built on lifelib.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::peers;

/// Builds `NAME.cpp` against the C++ headers that Python's `lifelib` package ships.
pub fn driver(name: &str) -> Result<Option<PathBuf>> {
    if !peers::is_installed("g++") {
        println!("Skipping lifelib: g++ is not installed.");
        return Ok(None);
    }
    let python = |script| peers::printed_by(Command::new("python3").args(["-c", script]));
    let Ok(headers) = python("import lifelib; print(lifelib.lifelib_dir)") else {
        println!("Skipping lifelib: `pip install python-lifelib` adds it.");
        return Ok(None);
    };
    // lifelib generates the code for a rule among its own headers.
    python("import lifelib; lifelib.set_rules('b3s23')")?;
    peers::compile(name, &["-std=c++11", "-I", headers.trim()]).map(Some)
}
