//! `pegboard life run` beside bgolly, if that is installed: `cargo bench --bench life [-- PART_OF_A_NAME]`.
//!
//! Both are timed as whole programs, from reading the file to printing the population.

#[path = "../tests/golly/peer.rs"]
mod peer;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 3;

enum Source {
    /// Its side and its rule.
    Soup(usize, &'static str),
    Collection(&'static str),
}

use Source::{Collection, Soup};

/// The name, the pattern, the generations, and the better of bgolly's algorithms for that.
const WORKLOADS: &[(&str, Source, &str, &str)] = &[
    ("Soup 1024", Soup(1024, "B3/S23"), "2^15", "QuickLife"),
    ("Soup 4096", Soup(4096, "B3/S23"), "2^10", "QuickLife"),
    ("Soup 1024, far future", Soup(1024, "B3/S23"), "2^30", "HashLife"),
    ("Day & Night soup 1024", Soup(1024, "B3678/S34678"), "2^13", "QuickLife"),
    ("Torus 512", Soup(512, "B3/S23:T512,512"), "2^11", "QuickLife"),
    ("Turing machine", Collection("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), "2^20", "HashLife"),
    ("Metapixel galaxy", Collection("HashLife/metapixel-galaxy.mc.gz"), "2^20", "HashLife"),
    ("Metacatacryst", Collection("HashLife/metacatacryst.mc"), "2^30", "HashLife"),
    ("Twin primes", Collection("Life/Miscellaneous/twinprimes.rle"), "2^18", "HashLife"),
    ("Cordership gun", Collection("Life/Guns/7-in-a-row-Cordership-V-gun.rle"), "1000000", "HashLife"),
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    let has_bgolly = Command::new("bgolly").output().is_ok();
    println!("{:<33}{:>9}{:>13}{:>9}{:>8}", "", "1 thread", "all threads", "bgolly", "ratio");
    for (name, source, generations, algorithm) in WORKLOADS.iter().filter(|workload| workload.0.contains(&filter)) {
        let Some(file) = file_of(source, folder.path())? else {
            println!("{name:<24} needs Golly's patterns");
            continue;
        };
        let (alone, _) = time(pegboard(&file, generations).args(["--threads", "1"]))?;
        let (shared, answer) = time(&mut pegboard(&file, generations))?;
        print!("{name:<24}{generations:>9}{alone:>8.3}s{shared:>12.3}s");
        if has_bgolly {
            let (theirs, output) = time(peer::bgolly(algorithm, generations).arg(&file))?;
            let answer: serde_json::Value = serde_json::from_slice(&answer)?;
            let population = peer::population(&output).context("bgolly printed no population")?;
            ensure!(answer["population"] == population, "the populations differ");
            print!("{theirs:>8.2}s{:>7.1}x", theirs / shared);
        }
        println!();
    }
    Ok(())
}

fn file_of(source: &Source, folder: &Path) -> Result<Option<PathBuf>> {
    match *source {
        Soup(side, rule) => {
            let file = folder.join("soup.rle");
            peer::write_soup(&file, side, side, rule)?;
            Ok(Some(file))
        }
        Collection(name) => Ok(peer::collection().map(|patterns| patterns.join(name)).filter(|file| file.exists())),
    }
}

fn pegboard(file: &Path, generations: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
    command.args(["life", "run", "--json", "--generations", generations]).arg(file);
    command
}

/// The best time in seconds, and what the command printed.
fn time(command: &mut Command) -> Result<(f64, Vec<u8>)> {
    let (mut best, mut printed) = (f64::INFINITY, Vec::new());
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let output = command.output()?;
        best = best.min(start.elapsed().as_secs_f64());
        ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        printed = output.stdout;
    }
    Ok((best, printed))
}
