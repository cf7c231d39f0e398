//! Deals a Lights Out board, solves it and plays the solution.

use pegboard::engine::Control;
use pegboard::engine::lights::{Game, Shape, deal};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let control = Control::new();
    let mut game = Game::new(deal(Shape::CLASSIC, 4, 2026, &control)?)?;
    println!("{:#}\n", game.board());

    for key in game.solutions()?.shortest(&control)?.presses.lit() {
        game.press(key);
        println!("Row {}, column {}:\n{:#}\n", key.y + 1, key.x + 1, game.board());
    }
    println!("Solved in {}.", game.moves().len());
    Ok(())
}
