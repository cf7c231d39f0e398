//! Every family of rules, through the program, on the whole of Golly's collection.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{collection, files_under, peer};

/// Those that take a macrocell file come after the first.
const ALGORITHMS: [&str; 6] = ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader"];
const GENERATIONS: &str = "8";

/// The runs of an RLE file. Both programs write the same ones for the same cells.
fn runs(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let body = String::from_iter(text.lines().skip_while(|line| !line.starts_with("x =")).skip(1));
    body.split('!').next().unwrap_or_default().replace('o', "A").replace('b', ".")
}

#[test]
#[ignore = "needs Golly"]
fn the_collection_ends_in_the_same_cells() {
    let (folder, mut compared) = (tempfile::tempdir().unwrap(), 0);
    let (ours, theirs, rules) =
        (folder.path().join("ours.rle"), folder.path().join("theirs.rle"), peer::rules().unwrap());
    let is_pattern = |name: &str| [".rle", ".mc", ".lif"].iter().any(|ending| name.contains(ending));
    for file in files_under(&collection()).into_iter().filter(|file| is_pattern(&file.to_string_lossy())) {
        // A macrocell file may hold far more cells than RLE can, so there the populations are compared.
        let is_macrocell = file.to_string_lossy().trim_end_matches(".gz").ends_with(".mc");
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
        command.args(["life", "run", "--json", "--marks", "-g", GENERATIONS, "--rules", &rules]).arg(&file);
        let output = if is_macrocell { &mut command } else { command.arg("-o").arg(&ours) }.output().unwrap();
        let refusal = String::from_utf8_lossy(&output.stderr);
        if refusal.contains("Hutton32") {
            continue;
        }
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&refusal);
        let population = ALGORITHMS[is_macrocell.into()..].iter().find_map(|algorithm| {
            let mut command = peer::bgolly(algorithm, answer["generation"].as_str().unwrap());
            let output =
                if is_macrocell { &mut command } else { command.arg("-o").arg(&theirs) }.arg(&file).output().unwrap();
            peer::population(&output.stdout)
                .filter(|population| output.status.success() && population.parse::<f64>().is_ok())
        });
        match population {
            Some(population) if is_macrocell => assert_eq!(answer["population"], population, "{}", file.display()),
            found => assert!(found.is_some() && runs(&ours) == runs(&theirs), "{}", file.display()),
        }
        compared += 1;
    }
    assert!(compared > 330, "only {compared} patterns were compared");
}
