//! The Mastermind solver beside a textbook one and one in C++: `cargo bench --bench mastermind`.

mod peers;

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pegboard::engine::Control;
use pegboard::engine::mastermind::{Clue, Rules, Solver, Strategy};

fn main() -> Result<()> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let total = |rules, strategy| Ok(Solver::new(rules, strategy)?.analyze(None, &Control::new())?.total());

    println!("Knuth, every game         total  textbook  1 thread   ratio  {} threads", rayon::current_num_threads());
    for (pegs, colours) in [(4, 6), (4, 8), (5, 6), (5, 8)] {
        let rules = Rules::new(pegs, colours)?;
        let (expected, peer) = timed(1, || Ok(textbook::total(pegs, colours)))?;
        let (ours, alone) = timed(5, || one_thread.install(|| total(rules, Strategy::Knuth)))?;
        let (_, shared) = timed(5, || total(rules, Strategy::Knuth))?;
        assert_eq!(ours, expected, "the solvers disagree on {rules}");
        println!("{pegs}x{colours} {ours:>27} {peer:>8.3}s {alone:>8.4}s {:>6.0}x {shared:>9.4}s", peer / alone);
    }

    beside_cpp()?;

    println!("\nOn one thread             total      time");
    for (name, rules, strategy) in [
        ("5x8 most parts", Rules::new(5, 8)?, Strategy::MostParts),
        ("5x8 expected size", Rules::new(5, 8)?, Strategy::ExpectedSize),
        ("5x8 entropy", Rules::new(5, 8)?, Strategy::Entropy),
        ("5x8 with blanks, Knuth", Rules::new(5, 8)?.with_blanks(), Strategy::Knuth),
    ] {
        let (total, seconds) = timed(3, || one_thread.install(|| total(rules, strategy)))?;
        println!("{name:<24}{total:>7} {seconds:>8.3}s");
    }

    println!("\nOptimal play              total      time   ratio");
    let mut classic = None;
    for (colours, known) in [(6, 5625), (7, 11_228)] {
        let (total, seconds) = timed(3, || total(Rules::new(4, colours)?, Strategy::Optimal))?;
        ensure!(total == known, "optimal play on 4x{colours} totals {total}, not {known}");
        println!("4x{colours} {total:>27} {seconds:>8.3}s {:>6.0}x", seconds / *classic.get_or_insert(seconds));
    }

    whole_commands()?;

    println!("\nThe slowest move of ten games, Knuth");
    for (pegs, colours) in [(5, 8), (6, 9)] {
        println!("{pegs}x{colours} with blanks {:>24.3}s", slowest_move(Rules::new(pegs, colours)?.with_blanks())?);
    }
    Ok(())
}

/// Times the whole `analyze` command, on all threads.
fn beside_cpp() -> Result<()> {
    if !peers::is_installed("g++") {
        println!("\nSkipping the C++ solver: g++ is not installed.");
        return Ok(());
    }
    let mut ours = Command::new(env!("CARGO_BIN_EXE_pegboard"));
    ours.args(["mastermind", "analyze", "--pegs", "5", "--colors", "8", "--json"]);
    let theirs = Command::new(peers::compile("mastermind", &["-std=c++17"])?);
    let [ours, theirs] = peers::time_in_turns([Some(ours), Some(theirs)], 5)?;
    let (ours, theirs) = ours.zip(theirs).context("a solver was not timed")?;
    let answer: serde_json::Value = serde_json::from_str(&ours.printed)?;
    ensure!(answer["total"] == theirs.printed.trim().parse::<u64>()?, "the totals differ");
    let (ours, theirs) = (ours.seconds, theirs.seconds);
    println!("\nKnuth on 5x8, as whole programs: C++ {theirs:.2}s, ours {ours:.3}s, {:.0}x", theirs / ours);
    Ok(())
}

/// Hard mode and the review are not in the library's API, so their times include starting the program.
fn whole_commands() -> Result<()> {
    println!("\nWhole commands");
    for (name, line) in [
        ("4x6 optimal, hard", "analyze --strategy optimal --hard"),
        ("Review 4x6, 5 guesses", "review 3632 1122 1344 3526 1462 3632"),
        ("Review 4x6, 10 poor guesses", &format!("review 3456{}", " 1112".repeat(10))),
        ("Review 5x8, 6 guesses", "review 83625 11234 25667 37528 68325 82635 83625 --pegs 5 --colors 8"),
        ("Review 5x8, 12 poor guesses", &format!("review 66712{} --pegs 5 --colors 8", " 12345".repeat(12))),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
        command.arg("mastermind").args(line.split(' '));
        let [timing] = peers::time_in_turns([Some(command)], 5)?;
        println!("{name:<31} {:>8.3}s", timing.context("the command was not timed")?.seconds);
    }
    Ok(())
}

/// The answer, and the best time of some runs in seconds.
fn timed<T>(runs: usize, work: impl Fn() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    let answer = work()?;
    let seconds = start.elapsed().as_secs_f64();
    Ok((answer, if runs > 1 { seconds.min(timed(runs - 1, work)?.1) } else { seconds }))
}

fn slowest_move(rules: Rules) -> Result<f64> {
    let mut slowest = 0_f64;
    for seed in 0..10 {
        let secret = pegboard::engine::mastermind::Game::deal(rules, seed).secret();
        let mut clues = Vec::<Clue>::new();
        while clues.last().is_none_or(|clue| clue.guess != secret) {
            let (next, seconds) = timed(1, || Ok(Solver::new(rules, Strategy::Knuth)?.next(&clues, &Control::new())?))?;
            clues.push(Clue { guess: next.guess(), feedback: secret.score(next.guess()) });
            slowest = slowest.max(seconds);
        }
    }
    Ok(slowest)
}

/// Knuth's method as it is usually written: score every guess against every candidate. It plays all games as one
/// tree and stops at a guess that separates every candidate.
mod textbook {
    #[derive(Clone, Copy, PartialEq)]
    struct Code {
        pegs: [u8; 8],
        copies: [u8; 8],
    }

    pub fn total(pegs: usize, colours: usize) -> usize {
        let code = |number: usize| {
            let mut code = Code { pegs: [0; 8], copies: [0; 8] };
            for slot in 0..pegs {
                let colour = number / colours.pow((pegs - 1 - slot) as u32) % colours;
                code.pegs[slot] = colour as u8;
                code.copies[colour] += 1;
            }
            code
        };
        let all: Vec<_> = (0..colours.pow(pegs as u32)).map(code).collect();
        guesses(&all, &all)
    }

    /// A number under 64 that differs for each reply.
    fn reply(a: &Code, b: &Code) -> usize {
        let misplaced: u8 = a.pegs.iter().zip(b.pegs).map(|(&a, b)| u8::from(a != b)).sum();
        let matched: u8 = a.copies.iter().zip(b.copies).map(|(&a, b)| a.min(b)).sum();
        usize::from(misplaced * 8 + matched)
    }

    fn guesses(all: &[Code], candidates: &[Code]) -> usize {
        let (mut best, mut least) = (&candidates[0], usize::MAX);
        for guess in candidates.iter().chain(all) {
            let mut sizes = [0_u32; 64];
            candidates.iter().for_each(|code| sizes[reply(guess, code)] += 1);
            let worst = sizes.into_iter().max().unwrap_or(0) as usize;
            if worst < least {
                (best, least) = (guess, worst);
            }
            if least == 1 {
                break;
            }
        }
        let mut parts = vec![Vec::new(); 64];
        candidates.iter().filter(|&code| code != best).for_each(|code| parts[reply(best, code)].push(*code));
        candidates.len() + parts.iter().filter(|part| !part.is_empty()).map(|part| guesses(all, part)).sum::<usize>()
    }
}
