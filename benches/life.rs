//! `pegboard life run` beside bgolly and lifelib, where installed: `cargo bench --bench life [-- PART_OF_A_NAME]`.
//!
//! All are timed as whole programs, from reading the file to printing the population. `PEGBOARD_CPU` caps ours.

#[path = "../tests/golly/peer.rs"]
mod golly;
#[path = "peers/lifelib.rs"]
mod lifelib;
mod peers;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

const ROUNDS: usize = 3;

/// lifelib counts cells modulo this prime.
const LIFELIB_MODULUS: u128 = (1 << 30) + 3;

enum Source {
    /// Its side and its rule.
    Soup(usize, &'static str),
    Collection(&'static str),
}

/// Which of a peer's two engines is the faster for a workload.
#[derive(Clone, Copy)]
enum Best {
    Tiles,
    HashLife,
    /// One of bgolly's other algorithms.
    Only(&'static str),
}

use Best::{HashLife, Only, Tiles};
use Source::{Collection, Soup};

/// The name, the pattern, the generations, and the engine for the peers.
const WORKLOADS: &[(&str, Source, u64, Best)] = &[
    ("Soup 1024", Soup(1024, "B3/S23"), 1 << 15, Tiles),
    ("Soup 4096", Soup(4096, "B3/S23"), 1 << 10, Tiles),
    ("Soup 1024, far future", Soup(1024, "B3/S23"), 1 << 30, HashLife),
    ("Day & Night soup 1024", Soup(1024, "B3678/S34678"), 1 << 13, Tiles),
    ("Torus 512", Soup(512, "B3/S23:T512,512"), 1 << 11, Tiles),
    ("Turing machine", Collection("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 1 << 20, HashLife),
    ("Metapixel galaxy", Collection("HashLife/metapixel-galaxy.mc.gz"), 1 << 20, HashLife),
    ("Metacatacryst", Collection("HashLife/metacatacryst.mc"), 1 << 30, HashLife),
    ("Twin primes", Collection("Life/Miscellaneous/twinprimes.rle"), 1 << 18, HashLife),
    ("Cordership gun", Collection("Life/Guns/7-in-a-row-Cordership-V-gun.rle"), 1_000_000, HashLife),
];

/// The other families of rules, which have a mean of their own.
const FAMILIES: &[(&str, Source, u64, Best)] = &[
    ("Isotropic chaos", Soup(512, "B2-a3/S12-i"), 1 << 12, Tiles),
    ("Isotropic soup", Soup(2048, "B3/S2-i34q"), 1 << 14, Tiles),
    ("Star Wars", Soup(128, "345/2/4"), 1 << 11, Only("Generations")),
    ("Brian's Brain, torus", Soup(256, "/2/3:T256,256"), 1 << 10, Only("Generations")),
    ("Bugs, range 5", Soup(1000, "R5,C0,M1,S34..58,B34..45,NM:T1000,1000"), 1 << 10, Only("Larger than Life")),
    ("WireWorld computer", Collection("WireWorld/primes.mc"), 1 << 22, Only("RuleLoader")),
    ("Langton's loops", Collection("Loops/Langtons-Loops.rle"), 1 << 40, Only("RuleLoader")),
    ("Evoloop", Collection("Loops/Evoloop.rle"), 1 << 14, Only("RuleLoader")),
];

/// The workloads that the means cover. All are B3/S23 on the plane, which is what the lifelib driver runs.
const IN_THE_MEANS: [&str; 7] = [
    "Soup 1024",
    "Soup 4096",
    "Soup 1024, far future",
    "Turing machine",
    "Metapixel galaxy",
    "Metacatacryst",
    "Twin primes",
];

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    let (has_bgolly, lifelib) = (peers::is_installed("bgolly"), lifelib::driver("lifelib")?);
    if !has_bgolly {
        println!("Skipping bgolly: it is not installed.");
    }
    let [mut bgolly_ratios, mut lifelib_ratios, mut family_ratios] = [const { Vec::new() }; 3];
    println!("{:<38}{:>9}{:>13}{:>9}{:>8}{:>9}{:>8}", "", "1 thread", "all threads", "bgolly", "", "lifelib", "");
    for (name, source, generations, best) in
        WORKLOADS.iter().chain(FAMILIES).filter(|workload| workload.0.contains(&filter))
    {
        let Some(file) = file_of(source, folder.path())? else {
            println!("{name:<24} needs Golly's patterns");
            continue;
        };
        let (generations, is_in_the_means) = (generations.to_string(), IN_THE_MEANS.contains(name));
        let (algorithm, engine) = match best {
            Tiles => ("QuickLife", "tiles"),
            HashLife => ("HashLife", "hashlife"),
            Only(algorithm) => (*algorithm, ""),
        };
        let bgolly = has_bgolly.then(|| {
            let mut command = golly::bgolly(algorithm, &generations);
            command.arg(&file);
            command
        });
        let lifelib = lifelib.as_ref().filter(|_| is_in_the_means).map(|driver| {
            let mut command = Command::new(driver);
            command.arg(engine).arg(&file).arg(&generations);
            command
        });
        let ours = |flags: &[&str]| Some(pegboard(&file, &generations, flags));
        let [alone, shared, bgolly, lifelib] =
            peers::time_in_turns([ours(&["--threads", "1"]), ours(&[]), bgolly, lifelib], ROUNDS)?;
        let (alone, shared) = alone.zip(shared).context("pegboard was not timed")?;
        let answer: serde_json::Value = serde_json::from_str(&shared.printed)?;
        print!("{name:<24}{generations:>14}{:>8.3}s{:>12.3}s", alone.seconds, shared.seconds);
        let population: u128 = answer["population"].as_str().context("pegboard printed no population")?.parse()?;
        if let Some(bgolly) = &bgolly {
            ensure!(golly::population(bgolly.printed.as_bytes()) == Some(population.to_string()), "bgolly disagrees");
        }
        if let Some(lifelib) = &lifelib {
            let wanted = (population % LIFELIB_MODULUS).to_string();
            ensure!(lifelib.printed.lines().last() == Some(&wanted), "lifelib disagrees");
        }
        for (timing, ratios) in [(bgolly, &mut bgolly_ratios), (lifelib, &mut lifelib_ratios)] {
            let Some(peers::Timing { seconds, .. }) = timing else {
                print!("{:17}", "");
                continue;
            };
            let ratio = seconds / shared.seconds;
            print!("{seconds:>8.2}s{ratio:>7.1}x");
            if is_in_the_means {
                ratios.push(ratio);
            } else if FAMILIES.iter().any(|family| family.0 == *name) {
                family_ratios.push(ratio);
            }
        }
        println!();
    }
    summarize("bgolly", &bgolly_ratios);
    summarize("lifelib", &lifelib_ratios);
    summarize("bgolly under other rules", &family_ratios);
    Ok(())
}

fn file_of(source: &Source, folder: &Path) -> Result<Option<PathBuf>> {
    match *source {
        Soup(side, rule) => {
            let file = folder.join("soup.rle");
            golly::write_soup(&file, side, side, rule)?;
            Ok(Some(file))
        }
        Collection(name) => {
            match golly::collection().map(|patterns| patterns.join(name)).filter(|file| file.exists()) {
                // lifelib cannot read gzip.
                Some(packed) if name.ends_with(".mc.gz") => {
                    let file = folder.join("unpacked.mc");
                    std::io::copy(&mut GzDecoder::new(File::open(packed)?), &mut File::create(&file)?)?;
                    Ok(Some(file))
                }
                file => Ok(file),
            }
        }
    }
}

fn pegboard(file: &Path, generations: &str, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
    command.args(["life", "run", "--json", "--generations", generations]).args(flags).arg(file);
    command.args(golly::rules().iter().flat_map(|folder| ["--rules", folder]));
    command
}

fn summarize(peer: &str, ratios: &[f64]) {
    if let Some(lowest) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("Beside {peer}, on {} workloads: geometric mean {mean:.1}x, lowest {lowest:.1}x", ratios.len());
    }
}
