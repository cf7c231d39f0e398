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
