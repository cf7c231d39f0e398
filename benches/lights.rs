//! The Lights Out solver beside `md5sum` and plain Gaussian elimination: `cargo bench --bench lights`.

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use pegboard::engine::Control;
use pegboard::engine::lights::{Board, Edges, Game, Shape, Solutions};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    par_and_hint()?;
    beside_elimination()?;
    shortest()?;
    variants()?;
    beside_md5sum()
}

/// The best of several runs, in milliseconds.
fn fastest<T>(runs: usize, mut work: impl FnMut() -> Outcome<T>) -> Outcome<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        black_box(work()?);
        Ok(best.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn solvable(shape: Shape) -> Board {
    let (mut board, mut random) = (Board::dark(shape), ChaCha8Rng::seed_from_u64(1));
    shape.cells().filter(|_| random.next_u32() & 1 == 1).for_each(|key| board.press(key));
    board
}

fn square(side: usize) -> Outcome<Board> {
    Ok(solvable(Shape::new(side, side, Edges::Flat)?))
}

fn par_and_hint() -> Outcome<()> {
    let mut slowest = (0.0, Shape::CLASSIC);
    for (edges, sides) in [(Edges::Flat, 2..=30), (Edges::Wrap, 3..=12)] {
        for (width, height) in sides.clone().flat_map(|width| sides.clone().map(move |height| (width, height))) {
            let board = solvable(Shape::new(width, height, edges)?);
            let time = fastest(3, || Ok(Game::new(board.clone())?.solutions()?.shortest(&Control::new())?))?;
            if time > slowest.0 {
                slowest = (time, board.shape());
            }
        }
    }
    println!("Par and a hint together, on the slowest playable shape ({}): {:.2} ms", slowest.1, slowest.0);
    Ok(())
}

fn beside_elimination() -> Outcome<()> {
    println!("\nAny solution  elimination      ours     ratio");
    for side in [30, 100] {
        let board = square(side)?;
        assert_eq!(side * side - eliminate(&board), board.shape().nullity());
        let (peer, ours) = (fastest(3, || Ok(eliminate(&board)))?, fastest(20, || Ok(Solutions::of(&board)?))?);
        println!("{side:<12}{peer:>10.2} ms {ours:>6.3} ms {:>8.0}x", peer / ours);
    }
    Ok(())
}

/// Forward elimination on the whole system, 64 unknowns to a word. Returns the rank.
fn eliminate(lights: &Board) -> usize {
    let shape = lights.shape();
    let cells = shape.width() * shape.height();
    let equation = |(index, cell)| {
        let (mut bits, index): (_, usize) = (vec![0_u64; cells / 64 + 1], index);
        let (x, width) = (index % shape.width(), shape.width());
        let beside = [(x > 0).then(|| index - 1), (x + 1 < width).then_some(index + 1), index.checked_sub(width)];
        let keys = beside.into_iter().flatten().chain([index, index + width]).filter(|&key| key < cells);
        keys.chain(lights.is_lit(cell).then_some(cells)).for_each(|bit| bits[bit / 64] |= 1 << (bit % 64));
        bits
    };
    let mut rows: Vec<_> = shape.cells().enumerate().map(equation).collect();
    for key in 0..cells {
        let holds = |row: &Vec<u64>| row[key / 64] >> (key % 64) & 1 == 1;
        let Some(pivot) = rows.iter().position(holds).map(|index| rows.swap_remove(index)) else { continue };
        for row in rows.iter_mut().filter(|row| holds(row)) {
            row.iter_mut().zip(&pivot).skip(key / 64).for_each(|(word, pivot)| *word ^= pivot);
        }
    }
    cells - rows.len()
}

fn shortest() -> Outcome<()> {
    println!("\nShortest solution, on one thread");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for side in [19, 30, 39] {
        let solutions = Solutions::of(&square(side)?)?;
        let time = fastest(2, || Ok(one_thread.install(|| solutions.shortest(&Control::new()))?))?;
        println!("{side:<4}nullity {:<4}{time:>10.2} ms", solutions.nullity());
    }
    Ok(())
}

/// Variants have no public API, so these times include starting the program.
fn variants() -> Outcome<()> {
    println!("\nVariants, `solve --json`                  nullity  proven      time");
    let cases = [
        (5, 3, "cross"),
        (5, 5, "square"),
        (30, 3, "knight"),
        (17, 3, "cross"),
        (11, 5, "square"),
        (100, 5, "knight"),
        (29, 5, "square"),
    ];
    for (side, states, press) in cases {
        let board = solvable_variant(side, states, press);
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
        command.args(["lights", "solve", &board, "--json", "--press", press, "--states", &states.to_string()]);
        let mut answer = serde_json::Value::Null;
        let time = fastest(2, || {
            answer = serde_json::from_slice(&command.output()?.stdout)?;
            Ok(())
        })?;
        assert_eq!(answer["solvable"], true);
        let (name, nullity, proven) =
            (format!("{side}x{side}, {states} states, {press}"), &answer["nullity"], &answer["minimal"]);
        println!("{name:<42}{:>7}{:>8}{time:>10.1} ms", nullity.to_string(), proven.to_string());
    }
    Ok(())
}

/// What random presses do to a dark board.
fn solvable_variant(side: usize, states: u32, press: &str) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let presses: Vec<_> = (0..side * side).map(|_| random.next_u32() % states).collect();
    let reaches = |dx: usize, dy: usize| match press {
        "cross" => dx + dy <= 1,
        "square" => dx.max(dy) <= 1,
        _ => dx * dy == 2 || dx + dy == 0,
    };
    let near = |place: usize| place.saturating_sub(2)..side.min(place + 3);
    let light = |x: usize, y: usize| {
        let keys = near(y).flat_map(|row| near(x).map(move |column| (column, row)));
        let reaching = keys.filter(|&(column, row)| reaches(column.abs_diff(x), row.abs_diff(y)));
        (reaching.map(|(column, row)| presses[row * side + column]).sum::<u32>() % states).to_string()
    };
    Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| light(x, y))))).join("/")
}

fn beside_md5sum() -> Outcome<()> {
    println!("\nFrom file to JSON      ours  ns a cell    md5sum  ratio");
    let folder = tempfile::tempdir()?;
    let (file, answer) = (folder.path().join("board"), folder.path().join("answer"));
    let run = |command: &mut Command| match command.arg(&file).stdout(File::create(&answer)?).status()? {
        status if status.success() => Ok(()),
        status => Err(status.to_string().into()),
    };
    // 5004 has nullity 76, so it takes a search too.
    for (side, form) in [(2500, "digits"), (5000, "digits"), (10_000, "digits"), (5004, "digits"), (5000, "commas")] {
        let mut text = format!("{:#}\n", square(side)?);
        if form == "commas" {
            text = text.replace('0', "0,").replace('1', "1,");
        }
        fs::write(&file, text)?;
        let ours =
            fastest(3, || run(Command::new(env!("CARGO_BIN_EXE_pegboard")).args(["lights", "solve", "--json"])))?;
        print!("{side:<6}{form:<10}{ours:>8.0} ms {:>10.2}", ours * 1e6 / (side * side) as f64);
        match fastest(3, || run(&mut Command::new("md5sum"))) {
            Ok(peer) => println!("{peer:>7.0} ms {:>5.1}x", ours / peer),
            Err(_) => println!("  (no md5sum here)"),
        }
    }
    Ok(())
}
