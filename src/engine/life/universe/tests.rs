//! Every back end, on every instruction set of this processor, against a naive stepper.

use std::collections::{BTreeSet, HashMap};

use num_bigint::BigInt;

use super::*;
use crate::engine::dice::Dice;
use crate::engine::life::cells::Cells;
use crate::engine::life::{Rule, Torus};

type Points = BTreeSet<(i64, i64)>;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Tiles, Engine::HashLife];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const ACORN: [(i64, i64); 7] = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];

fn naive_step(points: &Points, rule: Rule) -> Points {
    let wrap = |at: i64, side: u32| (at + i64::from(side / 2)).rem_euclid(side.into()) - i64::from(side / 2);
    let mut neighbours: HashMap<_, u16> = points.iter().map(|&point| (point, 0)).collect();
    for &(x, y) in points {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (x, y) = (x + dx, y + dy);
            let point = rule.torus().map_or((x, y), |torus| (wrap(x, torus.width), wrap(y, torus.height)));
            *neighbours.entry(point).or_default() += 1;
        }
    }
    let lives = |point, count| (if points.contains(&point) { rule.survival() } else { rule.birth() }) >> count & 1 == 1;
    neighbours.into_iter().filter(|&(point, count)| lives(point, count)).map(|(point, _)| point).collect()
}

fn soup(dice: &mut Dice, (left, top): (i64, i64), width: usize, height: usize) -> Points {
    let density = 1 + dice.below(7);
    let all = (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| (left + x, top + y)));
    all.filter(|_| dice.below(8) < density).collect()
}

fn any_rule(dice: &mut Dice) -> Rule {
    let mut digits = |from| (from..9).filter(|_| dice.below(3) == 0).map(|n: u8| n.to_string()).collect::<String>();
    format!("B{}/S{}", digits(1), digits(0)).parse().unwrap()
}

fn cells(points: &Points) -> Cells {
    Cells::from_points(points.iter().copied())
}

fn start(points: &Points, rule: Rule, engine: Engine, max_memory: usize) -> AnyUniverse {
    let options = Options { engine, max_memory, ..Options::default() };
    AnyUniverse::with_options(&AnyPattern::new(cells(points), rule), options).unwrap()
}

fn life(points: impl IntoIterator<Item = (i64, i64)>, engine: Engine) -> AnyUniverse {
    start(&points.into_iter().collect(), Rule::LIFE, engine, 1 << 30)
}

fn cell(universe: &AnyUniverse, x: BigInt, y: BigInt) -> bool {
    universe.window(&Window { left: x, top: y, zoom: 0, width: 1, height: 1 }).get(0, 0)
}

fn run(universe: &mut AnyUniverse, generations: impl Into<BigUint>) {
    universe.advance(generations, &Control::new()).unwrap();
}

fn bytes(universe: &AnyUniverse) -> usize {
    universe.backend.bytes()
}

#[track_caller]
fn assert_holds(universe: &AnyUniverse, wanted: &Cells) {
    assert!(universe.cells().odd() == wanted, "{universe:?} has the wrong cells");
    assert_eq!((universe.population(), universe.bounds()), (wanted.population(), wanted.bounds()), "{universe:?}");
}

/// Takes steps of these lengths, and compares after each.
fn assert_matches_naive(mut points: Points, rule: Rule, engines: &[Engine], steps: &[usize]) {
    let setups = engines.iter().flat_map(|&engine| Cpu::available().map(move |cpu| (engine, cpu)));
    let on = |(engine, cpu)| {
        let options = Options { engine, ..Options::default() };
        AnyUniverse::build_for(cpu, &AnyPattern::new(cells(&points), rule), options, &Control::new()).unwrap()
    };
    let mut universes: Vec<_> = setups.map(on).collect();
    for &generations in steps {
        points = (0..generations).fold(points, |points, _| naive_step(&points, rule));
        let wanted = cells(&points);
        for universe in &mut universes {
            run(universe, generations);
            assert_holds(universe, &wanted);
        }
    }
}

#[test]
fn life_soups_match_the_naive_stepper_across_tile_edges() {
    let dice = &mut Dice::seeded(1);
    for _ in 0..12 {
        let corner = (dice.below(200) as i64 - 130, dice.below(200) as i64 - 130);
        let (width, height) = (1 + dice.below(70), 1 + dice.below(70));
        let steps = [0, 1, 1, 2, 8, 8, dice.below(8), dice.below(200), 64];
        assert_matches_naive(soup(dice, corner, width, height), Rule::LIFE, &ENGINES, &steps);
    }
}

#[test]
fn any_rule_matches_the_naive_stepper() {
    let dice = &mut Dice::seeded(2);
    for _ in 0..40 {
        let (rule, steps) = (any_rule(dice), [1, dice.below(8), 16]);
        assert_matches_naive(soup(dice, (-9, 37), 20, 20), rule, &ENGINES, &steps);
    }
}

#[test]
fn growth_at_the_speed_of_light_is_never_cut_off() {
    let rule = "B1/S".parse().unwrap();
    assert_matches_naive([(-32, -32), (31, 31), (47, 0)].into(), rule, &ENGINES, &[64, 32]);
}

#[test]
fn tori_of_any_size_match_the_naive_stepper() {
    let dice = &mut Dice::seeded(3);
    let sides = [1, 2, 3, 5, 7, 8, 9, 31, 47, 48, 49, 55, 56, 57, 64, 96, 97];
    for (at, width) in sides.into_iter().chain(sides).enumerate() {
        let height = sides[dice.below(sides.len())];
        let rule = if at % 2 == 0 { Rule::LIFE } else { any_rule(dice) }.on(Torus::new(width, height));
        let points = soup(dice, (-i64::from(width / 2), -i64::from(height / 2)), width as usize, height as usize);
        assert_matches_naive(points, rule, &[Engine::Auto], &[0, 1, 8, 13]);
    }
}

#[test]
fn a_glider_wakes_the_squares_ahead_all_round_a_torus() {
    // Last columns and rows narrower than the rim, so that it is seen from two squares away.
    for (width, height) in [(145, 195), (199, 146), (150, 3100)] {
        for (dx, dy) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
            let glider = GLIDER.map(|(x, y)| (dx * (x + 60), dy * (y + i64::from(height / 2) - 14)));
            assert_matches_naive(glider.into(), Rule::LIFE.on(Torus::new(width, height)), &[Engine::Auto], &[800]);
        }
    }
}

#[test]
fn a_torus_skips_whole_cycles() {
    let (glider, rule) = (Points::from(GLIDER), Rule::LIFE.on(Torus::new(9, 7)));
    let mut universe = start(&glider, rule, Engine::Auto, 1 << 20);
    run(&mut universe, BigUint::from(4u32 * 9 * 7) * BigUint::from(10u8).pow(40) + 1u8);
    assert_holds(&universe, &cells(&naive_step(&glider, rule)));
}

#[test]
fn threads_do_not_change_the_result() {
    let dice = &mut Dice::seeded(4);
    let patches = (0..1200).flat_map(|at| soup(dice, (at % 40 * 48 - 990, at / 40 * 48 - 730), 9, 9));
    let points: Points = patches.collect();
    let mut reference = start(&points, Rule::LIFE, Engine::HashLife, 1 << 30);
    run(&mut reference, 50u8);
    for rule in [Rule::LIFE, Rule::LIFE.on(Torus::new(2100, 1700))] {
        for threads in [NonZeroUsize::new(1), None] {
            let mut universe =
                AnyUniverse { pool: LazyPool::new(threads), ..start(&points, rule, Engine::Tiles, 1 << 30) };
            run(&mut universe, 50u8);
            assert_holds(&universe, reference.cells().odd());
        }
    }
}

#[test]
fn threads_share_the_long_steps_of_hashlife() {
    let points = soup(&mut Dice::seeded(1), (-200, -200), 400, 400);
    let [shared, tiles] = [Engine::HashLife, Engine::Tiles].map(|engine| {
        let mut universe = start(&points, "B3678/S34678".parse().unwrap(), engine, 1 << 30);
        run(&mut universe, 511u16);
        universe
    });
    assert!(shared.pool.has_started());
    assert_holds(&shared, tiles.cells().odd());
}

#[test]
fn the_acorn_settles_as_published() {
    for engine in ENGINES {
        let mut universe = life(ACORN, engine);
        run(&mut universe, 5206u16);
        assert_eq!(universe.population(), 633u16.into());
    }
}

#[test]
fn coordinates_are_exact_far_beyond_64_bits() {
    let mut universe = life(GLIDER, Engine::Auto);
    let distance = BigUint::from(10u8).pow(99);
    run(&mut universe, &distance * 4u8);
    let (bounds, far) = (universe.bounds().unwrap(), BigInt::from(distance));
    assert_eq!((&bounds.x, &bounds.y, universe.population()), (&far, &far, 5u8.into()));
    assert!(cell(&universe, &far + 1, far.clone()) && !cell(&universe, far.clone(), far.clone()));

    let options = Options { engine: Engine::Tiles, ..Options::default() };
    let mut on_tiles = AnyUniverse::with_options(&universe.to_pattern(), options).unwrap();
    run(&mut on_tiles, 4u8);
    assert_eq!(on_tiles.bounds().unwrap().x, far + 1);
}

#[test]
fn populations_are_exact_beyond_128_bits() {
    // Under this rule one cell grows into a full square.
    let mut universe = start(&[(0, 0)].into(), "B12345678/S012345678".parse().unwrap(), Engine::Auto, 1 << 30);
    let generations = BigUint::from(10u8).pow(30);
    run(&mut universe, generations.clone());
    assert_eq!(universe.population(), (generations * 2u8 + 1u8).pow(2));
}

#[test]
fn a_soup_starts_on_tiles_and_ends_in_hashlife() {
    let points = soup(&mut Dice::seeded(5), (-100, -100), 200, 200);
    let (mut auto, mut hashlife) = (life(points.clone(), Engine::Auto), life(points, Engine::HashLife));
    run(&mut auto, 64u8);
    assert_eq!(auto.backend.name(), "tiles");
    run(&mut auto, (1u64 << 40) - 64);
    assert_eq!(auto.backend.name(), "HashLife");
    run(&mut hashlife, 1u64 << 40);
    assert_holds(&auto, hashlife.cells().odd());
}

#[test]
fn a_small_memory_gives_the_same_cells() {
    let points = soup(&mut Dice::seeded(6), (-64, -64), 128, 128);
    let mut roomy = life(points.clone(), Engine::Tiles);
    run(&mut roomy, 3000u16);
    for (engine, limit) in [(Engine::HashLife, 150_000), (Engine::HashLife, 600_000), (Engine::Auto, 150_000)] {
        let mut cramped = start(&points, Rule::LIFE, engine, limit);
        run(&mut cramped, 3000u16);
        assert_holds(&cramped, roomy.cells().odd());
        assert!(bytes(&cramped) <= limit + 1000);
    }
}

#[test]
fn auto_gets_as_far_as_tiles_in_the_same_memory() {
    let dice = &mut Dice::seeded(12);
    let rules = ["B3/S23", "B2/S", "B34/S34", "B3678/S34678", "B37/S23", "B3/S12345"];
    for rule in rules.into_iter().cycle().take(36) {
        let (patches, side) = [(1, 8 + dice.below(30)), (1, 100 + dice.below(200)), (12, 12)][dice.below(3)];
        let mut points = Points::new();
        for _ in 0..patches {
            let corner = (dice.below(3000) as i64 - 1500, dice.below(3000) as i64 - 1500);
            points.extend(soup(dice, corner, side, side));
        }
        let (limit, step) = (40_000 + dice.below(200_000), [1000, 333, 16, 1][dice.below(4)]);
        let [auto, tiles] = [Engine::Auto, Engine::Tiles].map(|engine| {
            let mut universe = start(&points, rule.parse().unwrap(), engine, limit);
            while *universe.generation() < 600u16.into() && universe.advance(step as u64, &Control::new()).is_ok() {
                assert!(bytes(&universe) <= limit + 1000, "{universe:?} takes {} of {limit}", bytes(&universe));
            }
            universe
        });
        assert!(auto.generation() >= tiles.generation(), "{auto:?}, {tiles:?}, in {limit} bytes by {step}");
        assert_is_whole(&auto, &points);
    }
}

#[test]
fn a_soup_that_nearly_fills_the_memory_runs_and_is_replaced() {
    // With their neighbours these are 144 tiles.
    let (points, limit) = (soup(&mut Dice::seeded(13), (0, 0), 480, 480), 150 * tiles::Tiles::<1>::TILE_BYTES);
    for engine in [Engine::Auto, Engine::Tiles] {
        let mut universe = start(&points, Rule::LIFE, engine, limit);
        for _ in 0..2 {
            run(&mut universe, 40u8);
            assert_is_whole(&universe, &points);
            universe.replace(&cells(&points).into(), 0u8.into(), &Control::new()).unwrap();
        }
    }
}

#[test]
fn the_outline_of_scattered_cells_counts_against_the_memory() {
    let dice = &mut Dice::seeded(14);
    let mut far = || 48 * ((dice.below(1 << 25) as i64) << 25 | dice.below(1 << 25) as i64) + 20;
    let (points, limit): (Points, _) = ((0..3000).map(|_| (far(), far())).collect(), 7 << 20);
    let mut universe = start(&points, "B3/S0".parse().unwrap(), Engine::Tiles, limit);
    assert_eq!(universe.advance(1u8, &Control::new()), Err(UniverseError::OutOfMemory { limit }));
    assert_holds(&universe, &cells(&points));
}

/// Checks a universe that stopped early against one that ran to the same generation undisturbed.
fn assert_is_whole(stopped: &AnyUniverse, points: &Points) {
    let mut straight = start(points, stopped.rule().plain().unwrap(), Engine::Tiles, 1 << 30);
    run(&mut straight, stopped.generation().clone());
    assert_holds(stopped, straight.cells().odd());
}

#[test]
fn outgrowing_the_memory_is_an_error_that_leaves_a_whole_universe() {
    let (points, limit) = (soup(&mut Dice::seeded(7), (0, 0), 30, 30), 200_000);
    for engine in ENGINES {
        let mut universe = start(&points, "B2/S".parse().unwrap(), engine, limit);
        assert_eq!(universe.advance(1u32 << 20, &Control::new()), Err(UniverseError::OutOfMemory { limit }));
        assert!(*universe.generation() > 50u8.into(), "{universe:?}");
        assert_is_whole(&universe, &points);
    }
    let vast = AnyPattern::new(Cells::default(), Rule::LIFE.on(Torus::new(2_000_000_000, 2_000_000_000)));
    assert_eq!(AnyUniverse::new(&vast).unwrap_err().to_string(), "the pattern does not fit in 1024 MiB of memory");
}

#[test]
fn a_cancelled_run_leaves_a_whole_universe_that_can_go_on() {
    let (points, seeds) = (soup(&mut Dice::seeded(8), (-50, -50), 100, 100), "B2/S".parse::<Rule>().unwrap());
    let torus = (Engine::Auto, seeds.on(Torus::new(300, 300)));
    for (engine, rule) in ENGINES.map(|engine| (engine, seeds)).into_iter().chain([torus]) {
        let (mut universe, control) = (start(&points, rule, engine, 1 << 30), Control::new());
        let outcome = std::thread::scope(|scope| {
            let running = scope.spawn(|| universe.advance(1u32 << 20, &control));
            while control.progress() < 2e-4 && !running.is_finished() {
                std::thread::yield_now();
            }
            control.cancel();
            running.join().unwrap()
        });
        assert_eq!(outcome, Err(UniverseError::Cancelled));
        run(&mut universe, 32u8);
        assert_is_whole(&universe, &points);
    }
}

/// One universe for each back end, after a generation that has put the cells there.
fn on_each_back_end(points: &Points) -> [AnyUniverse; 3] {
    let torus = Rule::LIFE.on(Torus::new(701, 650));
    [(Rule::LIFE, Engine::Tiles), (Rule::LIFE, Engine::HashLife), (torus, Engine::Auto)].map(|(rule, engine)| {
        let mut universe = start(points, rule, engine, 1 << 30);
        run(&mut universe, 1u8);
        universe
    })
}

#[test]
fn windows_show_the_dots_that_hold_a_cell_at_every_zoom() {
    let dice = &mut Dice::seeded(9);
    let points: Points =
        [(-250, -200), (-20, -10), (170, 90)].into_iter().flat_map(|at| soup(dice, at, 40, 30)).collect();
    for mut universe in on_each_back_end(&points) {
        run(&mut universe, 150u8);
        let live = universe.cells().odd().points();
        for zoom in (0..12).chain([40, 61, 62, 63, 64, 3000]).flat_map(|zoom: u32| [zoom; 6]) {
            let dot = |cell: i64| cell >> zoom.min(63);
            let (x, y) = live[dice.below(live.len())];
            let (left, top) = (dot(x) - dice.below(37) as i64, dot(y) - dice.below(21) as i64);
            let bitmap = universe.window(&Window { left: left.into(), top: top.into(), zoom, width: 37, height: 21 });
            let lit: Points = live.iter().map(|&(x, y)| (dot(x) - left, dot(y) - top)).collect();
            for (x, y) in (0..37 * 21).map(|at| (at % 37, at / 37)) {
                assert_eq!(bitmap.get(x, y), lit.contains(&(x as i64, y as i64)), "{universe:?} at zoom {zoom}");
            }
        }
        assert!(!cell(&universe, BigInt::from(1) << 200, 0.into()));
    }
}

#[test]
fn replaced_cells_run_as_if_new() {
    let dice = &mut Dice::seeded(10);
    let first = soup(dice, (-10, -10), 20, 20);
    for mut universe in on_each_back_end(&first) {
        run(&mut universe, 100u8);
        universe.replace(&cells(&first).into(), 7u8.into(), &Control::new()).unwrap();
        run(&mut universe, 1u8);
        assert_holds(&universe, &cells(&naive_step(&first, Rule::LIFE)));
        assert_eq!(*universe.generation(), 8u8.into());
    }
}

#[test]
fn cancelled_ways_in_and_out_leave_the_universe_as_it_was() {
    let (dice, cancelled) = (&mut Dice::seeded(11), Control::new());
    let (first, other) = (soup(dice, (-40, -40), 80, 80), cells(&soup(dice, (-90, 0), 99, 99)));
    cancelled.cancel();
    for mut universe in on_each_back_end(&first) {
        let pattern = AnyPattern::new(other.clone(), universe.rule().clone());
        assert_eq!(AnyUniverse::build(&pattern, Options::default(), &cancelled).unwrap_err(), UniverseError::Cancelled);
        assert_eq!(universe.try_cells(&cancelled), Err(Cancelled));
        for _ in 0..2 {
            assert_eq!(universe.replace(&other.clone().into(), 0u8.into(), &cancelled), Err(UniverseError::Cancelled));
            run(&mut universe, 16u8);
        }
        assert_eq!(*universe.generation(), 33u8.into());
        assert_is_whole(&universe, &first);
    }
}

#[test]
fn a_run_stops_at_the_very_generation_in_which_diehard_dies() {
    let diehard = Points::from([(6, 0), (0, 1), (1, 1), (1, 2), (5, 2), (6, 2), (7, 2)]);
    let torus = (Engine::Auto, Rule::LIFE.on(Torus::new(150, 101)));
    for (engine, rule) in ENGINES.map(|engine| (engine, Rule::LIFE)).into_iter().chain([torus]) {
        for step in [1, 7, 32, 129, 130, 131, 4096, u128::MAX] {
            let mut universe = start(&diehard, rule, engine, 1 << 30);
            for frame in 1..140 {
                universe.advance_while_alive(step, &Control::new()).unwrap();
                assert_eq!(
                    *universe.generation(),
                    step.saturating_mul(frame).min(130).into(),
                    "{universe:?} by {step}"
                );
            }
            assert_holds(&universe, &Cells::default());
        }
        // A block that sleeps far away keeps the universe alive.
        let with_block = diehard.iter().copied().chain([(-70, -40), (-69, -40), (-70, -39), (-69, -39)]).collect();
        let mut universe = start(&with_block, rule, engine, 1 << 30);
        universe.advance_while_alive(1000u16, &Control::new()).unwrap();
        assert_eq!((universe.generation(), universe.population()), (&1000u16.into(), 4u8.into()));
    }
}
