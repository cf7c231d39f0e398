//! Breaks a code with Knuth's method: `cargo run --example mastermind -- 3632`.

use std::error::Error;

use pegboard::engine::Control;
use pegboard::engine::mastermind::{Feedback, Game, Rules, Solver, Status, Strategy};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::CLASSIC;
    let secret = rules.code(std::env::args().nth(1).as_deref().unwrap_or("3632"))?;
    let mut game = Game::new(rules, secret)?;
    let solver = Solver::new(rules, Strategy::Knuth)?;

    while game.status() == Status::Playing {
        let next = solver.next(game.clues(), &Control::new())?;
        let Feedback { black, white } = game.guess(next.guess())?;
        println!("{:>4} left, so {}: {black} black {white} white", next.candidates(), next.guess());
    }
    println!("Cracked in {}.", game.clues().len());
    Ok(())
}
