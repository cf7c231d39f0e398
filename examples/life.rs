//! Runs Gosper's glider gun for a trillion generations, and writes the result as a macrocell.

use pegboard::engine::Control;
use pegboard::engine::life::{Format, Pattern, Universe};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut universe = Universe::new(&GUN.parse::<Pattern>()?)?;
    for generations in [30, 1_000_000 - 30, 1_000_000_000_000 - 1_000_000u64] {
        universe.advance(generations, &Control::new())?;
        let width = universe.bounds().map(|bounds| bounds.width).unwrap_or_default();
        println!("Generation {}: {} cells, {width} across", universe.generation(), universe.population());
    }
    let macrocell = universe.to_pattern().write(Format::Macrocell)?;
    println!("As a macrocell, all that takes {} bytes.", macrocell.len());
    Ok(())
}
