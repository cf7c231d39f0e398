//! How long Mastermind's puzzles and explanations take: `cargo bench --bench mastermind_teaching`.
//!
//! It times whole commands, start-up included. A tip makes the same search as an explanation, from more facts.

mod command;

use anyhow::{Context, Result, ensure};
use pegboard::engine::mastermind::{Clue, Game, Rules};
use serde_json::Value;

use command::timed;

const SEEDS: u64 = 300;

fn main() -> Result<()> {
    println!("The slowest of {SEEDS} seeds       deal   explain a puzzle   explain a game   steps   cases");
    for (name, rules, flags) in [
        ("4x6", Rules::CLASSIC, ""),
        ("Bulls & Cows", Rules::BULLS_AND_COWS, "--bulls"),
        ("5x8", Rules::new(5, 8)?, "--pegs 5 --colors 8"),
        ("6x9 with blanks", Rules::new(6, 9)?.with_blanks(), "--pegs 6 --colors 9 --blanks"),
    ] {
        let (mut deal, mut of_puzzle, mut of_game) = (0_f64, 0_f64, 0_f64);
        let (mut steps, mut cases) = (0, 0);
        for seed in 0..SEEDS {
            let (puzzle, dealt) = timed(&format!("mastermind puzzle --grade {} --seed {seed} {flags}", 1 + seed % 3))?;
            let clues: Vec<_> = list(&puzzle, "clues")?.iter().filter_map(Value::as_str).collect();
            let (solution, solved) = timed(&format!("mastermind explain {} {flags}", clues.join(" ")))?;
            let code: String = list(&solution, "slots")?.iter().filter_map(Value::as_str).collect();
            ensure!(puzzle["code"] == code, "the explanation of {puzzle} ends at {code}");
            let (game, explained) = timed(&format!("mastermind explain {} {flags}", random_game(rules, seed)))?;
            steps += list(&game, "steps")?.len();
            cases += list(&game, "steps")?.iter().filter(|step| step["technique"] == "cases").count();
            (deal, of_puzzle, of_game) = (deal.max(dealt), of_puzzle.max(solved), of_game.max(explained));
        }
        let (mean, share) = (steps as f64 / SEEDS as f64, 100 * cases / steps);
        println!("{name:<24} {deal:>8.1} ms {of_puzzle:>15.1} ms {of_game:>13.1} ms {mean:>7.1} {share:>6}%");
    }
    Ok(())
}

/// One to eight random guesses, with their replies.
fn random_game(rules: Rules, seed: u64) -> String {
    let code = |number| Game::deal(rules, 10 * seed + number).secret();
    let clue = |guess| Clue { guess, feedback: code(0).score(guess) }.to_string();
    (1..=1 + seed % 8).map(code).map(clue).collect::<Vec<_>>().join(" ")
}

fn list<'a>(answer: &'a Value, field: &str) -> Result<&'a Vec<Value>> {
    answer[field].as_array().with_context(|| format!("{answer} has no {field}"))
}
