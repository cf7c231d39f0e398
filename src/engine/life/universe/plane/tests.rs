//! The plane under rules of many states. Those of two are tested with the universe.

use std::num::NonZeroUsize;

use super::super::kernel::Cpu;
use super::super::naive::{self, States};
use super::*;
use crate::engine::dice::Dice;
use crate::engine::life::rule::Family;
use crate::engine::life::{AnyPattern, AnyRule, AnyUniverse, BigInt, Options, UniverseError};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Tiles, Engine::HashLife];

fn start_for(cpu: Cpu, cells: &Layers, rule: &str, engine: Engine, max_memory: usize) -> AnyUniverse {
    let pattern = AnyPattern { cells: cells.clone(), rule: rule.parse().unwrap(), ..AnyPattern::default() };
    let options = Options { engine, threads: NonZeroUsize::new(1), max_memory, ..Options::default() };
    AnyUniverse::build_for(cpu, &pattern, options, &Control::new()).unwrap()
}

fn start(cells: &Layers, rule: &str, engine: Engine) -> AnyUniverse {
    start_for(Cpu::best(), cells, rule, engine, 1 << 30)
}

fn after(mut universe: AnyUniverse, generations: u64) -> AnyUniverse {
    universe.advance(generations, &Control::new()).unwrap();
    universe
}

/// Rows of digits, with a point for an empty cell.
fn drawn(rows: &[&str]) -> Layers {
    let row = |(y, row): (i64, &&str)| Vec::from_iter((0..).zip(row.chars()).map(move |(x, mark)| ((x, y), mark)));
    let states = (0..).zip(rows).flat_map(row).filter_map(|(place, mark)| Some((place, mark.to_digit(10)? as u8)));
    naive::layers(&states.collect())
}

fn langtons_loop() -> Layers {
    drawn(&[
        ".22222222",
        "217.14.142",
        "2.222222.2",
        "272....212",
        "212....212",
        "2.2....212",
        "272....212",
        "21222222122222",
        "2.71.71.7111112",
        ".2222222222222",
    ])
}

/// Each dot shows one of its cells, and is empty only if they all are. From afar, Generations shows only state 1.
fn assert_shows(universe: &AnyUniverse, cells: &States, zoom: u32) {
    let window = Window { left: (-7).into(), top: (-5).into(), zoom, width: 17, height: 11 };
    let bitmap = universe.window(&window);
    for (x, y) in (0..17).flat_map(|x| (0..11).map(move |y| (x, y))) {
        let within = cells.iter().filter(|(place, _)| (place.0 >> zoom, place.1 >> zoom) == (x - 7, y - 5));
        let (states, shown) = (Vec::from_iter(within.map(|(_, &state)| state)), bitmap.state(x as usize, y as usize));
        let is_plain = zoom >= 4 && matches!(universe.rule().family, Family::Generations { .. });
        let is_right = if states.is_empty() { shown == 0 } else { states.contains(&shown) || (is_plain && shown == 1) };
        assert!(is_right, "{universe:?} at zoom {zoom}");
    }
}

#[test]
fn every_engine_matches_the_naive_stepper() {
    let dice = &mut Dice::seeded(1);
    for name in ["WireWorld", "Langtons-Ant", "Langtons-Loops", "Nobili32", "345/2/4", "23/3/256", "LifeHistory"] {
        let rule: AnyRule = name.parse().unwrap();
        let mut cells = naive::soup(dice, &rule, (-9, -4), (14, 14));
        cells.values_mut().step_by(2).for_each(|state| *state = 1 + dice.below(rule.last_state().into()) as u8);
        // This makes one layer much larger than the others.
        cells.insert((-300, 70), 2);
        let first = naive::layers(&cells);
        let on = |cpu| ENGINES.map(|engine| start_for(cpu, &first, name, engine, 1 << 30));
        let mut universes: Vec<_> = Cpu::available().flat_map(on).collect();
        for (step, zoom) in [0, 1, 2, 7, 16].into_iter().zip([1, 0, 2, 3, 5]) {
            cells = (0..step).fold(cells, |cells, _| naive::step(&cells, &rule, 0));
            let wanted = naive::layers(&cells);
            let population = cells.values().filter(|&state| name != "LifeHistory" || state % 2 == 1).count();
            for universe in &mut universes {
                universe.advance(step as u32, &Control::new()).unwrap();
                assert!(universe.cells() == wanted, "{universe:?} has the wrong cells");
                assert_eq!((universe.population(), universe.bounds()), (population.into(), wanted.bounds()));
                assert_shows(universe, &cells, zoom);
            }
        }
    }
}

#[test]
fn langtons_loop_has_a_copy_beside_it_after_151_generations() {
    let later = after(start(&langtons_loop(), "Langtons-Loops", Engine::Auto), 151).cells();
    let place = Bounds { x: 11.into(), y: 0.into(), width: 15u8.into(), height: 10u8.into() };
    let moved = langtons_loop().shifted(&place.x, &place.y, Budget::UNLIMITED);
    assert!(later.cropped(&place, Budget::UNLIMITED) == moved);
}

#[test]
fn the_ants_road_gains_twelve_marks_in_each_104_steps() {
    let on_the_road = after(start(&drawn(&["2"]), "Langtons-Ant", Engine::Auto), 11_000);
    let (before, laps) = (on_the_road.population(), 1_000_000_000_000);
    assert_eq!(after(on_the_road, 104 * laps).population(), before + 12 * laps);
}

#[test]
fn chaos_moves_to_tiles_and_what_has_settled_moves_back() {
    let soup = naive::layers(&naive::soup(&mut Dice::seeded(2), &"LifeHistory".parse().unwrap(), (0, 0), (40, 40)));
    let (mut universe, mut names) = (start(&soup, "LifeHistory", Engine::Auto), Vec::new());
    for step in [8u32; 40].into_iter().chain([1 << 20]) {
        universe.advance(step, &Control::new()).unwrap();
        names.push(universe.backend.name());
    }
    assert!(names.contains(&"tiles") && names.ends_with(&["HashLife"]), "{names:?}");
    assert!(universe.cells() == after(start(&soup, "LifeHistory", Engine::HashLife), 320 + (1 << 20)).cells());
}

#[test]
fn a_small_memory_gives_the_same_cells_or_a_whole_generation() {
    let wanted = after(start(&langtons_loop(), "Langtons-Loops", Engine::Tiles), 1000).cells();
    let cramped = |engine, limit| start_for(Cpu::best(), &langtons_loop(), "Langtons-Loops", engine, limit);
    for engine in ENGINES {
        let universe = after(cramped(engine, 1 << 20), 1000);
        assert!(universe.cells() == wanted && universe.backend.bytes() <= 1 << 20, "{engine:?}");
    }
    let mut universe = cramped(Engine::Tiles, 80_000);
    assert_eq!(universe.advance(5000u32, &Control::new()), Err(UniverseError::OutOfMemory { limit: 80_000 }));
    let reached = universe.generation().to_u64().unwrap();
    assert!(universe.cells() == after(cramped(Engine::HashLife, 1 << 30), reached).cells());
}

#[test]
fn a_pattern_with_marks_dies_when_only_marks_are_left() {
    for engine in ENGINES {
        let mut diehard = start(&drawn(&["......1", "11", ".1...111"]), "LifeHistory", engine);
        diehard.advance_while_alive(100_000u32, &Control::new()).unwrap();
        assert_eq!(diehard.generation(), &130u8.into(), "{engine:?}");
        assert!(diehard.is_empty() && !diehard.cells().is_empty());
    }
}

#[test]
fn cells_run_beyond_the_reach_of_tiles() {
    let far = |cells: Layers| cells.shifted(&(BigInt::from(1) << 200), &BigInt::from(-3), Budget::UNLIMITED).unwrap();
    for engine in ENGINES {
        let wire = after(start(&far(drawn(&["21333"])), "WireWorld", engine), 2);
        assert!(wire.cells() == far(drawn(&["33213"])));
    }
}
