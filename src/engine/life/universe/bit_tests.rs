//! Tables, B0 and Generations on tiles, in HashLife and on the torus, against the naive stepper.

use super::naive::{self, States};
use super::*;
use crate::engine::dice::Dice;

const TABLES: [&str; 6] = ["B3/S2-i34q", "Snowflakes", "B2/S34H", "B13/S012V", "W110", "B2-a3/S12-i"];
const FROM_NOTHING: [&str; 4] = ["B013568/S01", "AntiLife", "B02ce3/S12-a", "B01/S2H"];
const GENERATIONS: [&str; 6] = ["/2/3", "345/2/4", "12-a/2i34q/6", "34/2/16H", "012478/36/18", "23/3/256"];

/// One universe for each back end and instruction set.
fn universes(cells: &States, rule: &AnyRule, generation: u64) -> Vec<AnyUniverse> {
    let pattern = AnyPattern { generation: generation.into(), ..AnyPattern::new(naive::layers(cells), rule.clone()) };
    let engines =
        if rule.torus().is_some() { &[Engine::Auto][..] } else { &[Engine::Tiles, Engine::HashLife, Engine::Auto] };
    let start =
        |engine, cpu| AnyUniverse::build_for(cpu, &pattern, Options { engine, ..Options::default() }, &Control::new());
    engines.iter().flat_map(|&engine| Cpu::available().map(move |cpu| start(engine, cpu).unwrap())).collect()
}

fn assert_follow(universes: &mut [AnyUniverse], mut cells: States, steps: &[u64]) {
    let rule = universes[0].rule().clone();
    for &step in steps {
        let now = u64::try_from(universes[0].generation()).unwrap();
        cells = (now..now + step).fold(cells, |cells, generation| naive::step(&cells, &rule, generation));
        let wanted = naive::layers(&cells);
        for universe in &mut *universes {
            universe.advance(step, &Control::new()).unwrap();
            assert!(universe.cells() == wanted, "{rule} on {} after {now} + {step}", universe.backend.name());
            assert_eq!((universe.population(), universe.bounds()), (cells.len().into(), wanted.bounds()));
        }
    }
}

#[test]
fn soups_match_the_naive_stepper_from_odd_and_even_generations() {
    let dice = &mut Dice::seeded(1);
    for family in TABLES.iter().chain(&FROM_NOTHING).chain(&GENERATIONS) {
        for (grid, corner) in [("", (-7, 41)), (":T53,21", (14, -10)), (":T5,50", (-2, 13))] {
            let rule: AnyRule = format!("{family}{grid}").parse().unwrap();
            let cells = naive::soup(dice, &rule, corner, (12, 12));
            let mut universes = universes(&cells, &rule, dice.below(2) as u64);
            assert_follow(&mut universes, cells, &[0, 1, 1, 8, 3, 19]);
        }
    }
}

#[test]
fn cells_that_rest_in_one_generation_of_two_are_not_left_asleep() {
    // From an even generation a lone cell stays as it is, and from an odd one it grows.
    for grid in ["", ":T200,200"] {
        let (rule, cells) = (format!("B012345678/S7{grid}").parse().unwrap(), States::from([((20, 20), 1)]));
        assert_eq!([0, 1].map(|generation| naive::step(&cells, &rule, generation).len()), [1, 9]);
        let mut universes = universes(&cells, &rule, 0);
        assert_follow(&mut universes, cells.clone(), &[1, 1, 1, 1]);
        for generation in [7u8, 2, 1] {
            for universe in &mut universes {
                universe.replace(&naive::layers(&cells), generation.into(), &Control::new()).unwrap();
            }
            assert_follow(&mut universes, cells.clone(), &[2, 1, 16]);
        }
    }
}

#[test]
fn a_near_dot_shows_the_lowest_state_that_it_covers() {
    let dice = &mut Dice::seeded(2);
    for rule in ["345/2/7", "2/13/200:T99,70"].map(|rule| rule.parse::<AnyRule>().unwrap()) {
        let first = naive::soup(dice, &rule, (-20, -15), (40, 30));
        let cells = naive::step(&first, &rule, 0);
        for mut universe in universes(&first, &rule, 0) {
            universe.advance(1u8, &Control::new()).unwrap();
            for zoom in 0..4 {
                let bitmap =
                    universe.window(&Window { left: (-9).into(), top: (-5).into(), zoom, width: 14, height: 9 });
                for (x, y) in (0..14 * 9).map(|at| (at % 14, at / 14)) {
                    let covered = cells.iter().filter(|(at, _)| (at.0 >> zoom, at.1 >> zoom) == (x - 9, y - 5));
                    let lowest = covered.map(|(_, &state)| state).min().unwrap_or(0);
                    assert_eq!(bitmap.state(x as usize, y as usize), lowest, "{universe:?} at zoom {zoom}");
                }
            }
        }
    }
}

#[test]
fn a_generations_ship_jumps_far_and_a_spark_ends_with_its_last_state() {
    let ship = States::from([((0, 0), 2), ((0, 1), 2), ((1, 0), 1), ((1, 1), 1)]);
    let mut universe = universes(&ship, &"/2/3".parse().unwrap(), 0).pop().unwrap();
    universe.advance(1u128 << 100, &Control::new()).unwrap();
    assert_eq!((universe.population(), universe.bounds().unwrap().x), (4u8.into(), (1u128 << 100).into()));
    for rule in ["/2/40", "/2/40:T9,9"] {
        for mut universe in universes(&States::from([((0, 0), 1)]), &rule.parse().unwrap(), 0) {
            universe.advance_while_alive(1000u16, &Control::new()).unwrap();
            assert_eq!(*universe.generation(), 39u8.into());
        }
    }
}
