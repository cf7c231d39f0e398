//! Life against Golly, an independent program. Install `golly`, then run `cargo test --test golly -- --ignored`.

mod families;
mod peer;

use std::fs;
use std::path::{Path, PathBuf};

use pegboard::engine::Control;
use pegboard::engine::life::{BigUint, Engine, Format, Options, Pattern, Universe};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Tiles, Engine::HashLife];

fn read(file: &Path) -> Pattern {
    Pattern::read(&fs::read(file).unwrap()).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

fn ours(pattern: &Pattern, generations: impl Into<BigUint>, engine: Engine, max_memory: usize) -> Pattern {
    let mut options = Options::default();
    (options.engine, options.max_memory) = (engine, max_memory);
    let mut universe = Universe::with_options(pattern, options).unwrap();
    universe.advance(generations, &Control::new()).unwrap();
    universe.to_pattern()
}

fn their_population(file: &Path, algorithm: &str, generation: &BigUint) -> String {
    let output = peer::bgolly(algorithm, &generation.to_string()).arg(file).output().expect("bgolly is installed");
    peer::population(&output.stdout).unwrap_or_else(|| panic!("bgolly cannot run {}", file.display()))
}

fn their_pattern(file: &Path, generation: u32) -> Pattern {
    let result = file.with_file_name("result.rle");
    let output = peer::bgolly("QuickLife", &generation.to_string()).arg("-o").arg(&result).arg(file).output();
    assert!(output.expect("bgolly is installed").status.success());
    read(&result)
}

/// The cells, without their position: bgolly does not write it.
fn shape(pattern: &Pattern) -> Vec<String> {
    let text = pattern.write(Format::Rle).unwrap();
    text.lines().filter(|line| !line.starts_with(['#', 'x'])).map(String::from).collect()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn collection() -> PathBuf {
    peer::collection().expect("Golly's patterns are installed, or GOLLY_PATTERNS names their folder")
}

#[test]
#[ignore = "needs Golly"]
fn soups_end_in_the_same_cells_on_every_engine() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soup.rle");
    for (width, height, rule, generations) in [
        (300, 211, "B3/S23", 3001),
        (64, 64, "B36/S23", 1000),
        (150, 150, "B3678/S34678", 777),
        (40, 40, "B368/S245", 500),
        (9, 9, "B2/S", 150),
        (20, 20, "B1357/S1357", 99),
        (8, 8, "B3/S23:T8,8", 32),
        (101, 37, "B3/S23:T101,37", 5003),
        (30, 30, "B35678/S5678:T49,97", 300),
    ] {
        peer::write_soup(&file, width, height, rule).unwrap();
        let wanted = shape(&their_pattern(&file, generations));
        for engine in ENGINES {
            assert!(shape(&ours(&read(&file), generations, engine, 1 << 30)) == wanted, "{rule} on {engine:?}");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn the_collection_reaches_the_same_populations() {
    let files =
        ["Life", "Life-Like", "HashLife"].into_iter().flat_map(|folder| files_under(&collection().join(folder)));
    let mut compared = 0;
    for file in files.filter(|file| !is_script(file) && !is_life_history(file)) {
        // Some have rules or grids that are refused.
        let Ok(pattern) = Pattern::read(&fs::read(&file).unwrap()) else { continue };
        let later = ours(&pattern, 100u8, Engine::Auto, 1 << 30);
        let algorithm = if file.to_string_lossy().contains(".mc") { "HashLife" } else { "QuickLife" };

        let wanted = their_population(&file, algorithm, later.generation());
        assert_eq!(later.population().to_string(), wanted, "{}", file.display());
        compared += 1;
    }
    assert!(compared > 150, "only {compared} patterns could be read");
}

fn is_script(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "lua" || extension == "py")
}

/// Golly counts the marks of such a file as population.
fn is_life_history(file: &Path) -> bool {
    let (packed, mut text) = (fs::read(file).unwrap(), Vec::new());
    let is_packed = std::io::copy(&mut flate2::read::GzDecoder::new(&packed[..]), &mut text).is_ok();
    String::from_utf8_lossy(if is_packed { &text } else { &packed }).contains("LifeHistory")
}

#[test]
#[ignore = "needs Golly"]
fn long_jumps_agree_even_in_little_memory() {
    for (name, exponent) in [
        ("Life/Breeders/breeder.lif", 100),
        ("Life/Miscellaneous/twinprimes.rle", 16),
        ("HashLife/metacatacryst.mc", 22),
    ] {
        let (file, generations) = (collection().join(name), BigUint::from(1u8) << exponent);
        let wanted = their_population(&file, "HashLife", &generations);
        for max_memory in [1 << 30, 8 << 20] {
            let later = ours(&read(&file), generations.clone(), Engine::Auto, max_memory);
            assert_eq!(later.population().to_string(), wanted, "{name} in {max_memory} bytes");
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_goes_on_from_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let soup = folder.path().join("soup.rle");
    for rule in ["B3/S23", "B36/S23", "B3/S23:T90,70"] {
        peer::write_soup(&soup, 70, 45, rule).unwrap();
        let halfway = ours(&read(&soup), 100u8, Engine::Auto, 1 << 30);
        let wanted = their_population(&soup, "QuickLife", &300u16.into());
        for (format, name) in [(Format::Rle, "saved.rle"), (Format::Macrocell, "saved.mc")] {
            let saved = folder.path().join(name);
            fs::write(&saved, halfway.write(format).unwrap()).unwrap();
            assert_eq!(their_population(&saved, "HashLife", &300u16.into()), wanted, "{rule} as {name}");
        }
    }
}
