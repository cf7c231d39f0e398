use std::num::NonZeroUsize;

use super::*;
use crate::engine::dice::Dice;
use crate::engine::life::cells::Cells;
use crate::engine::life::rule::{Family, Marks, Transitions};
use crate::engine::life::universe::kernel::Cpu;
use crate::engine::life::universe::naive::{self, States};
use crate::engine::life::universe::pool::LazyPool;
use crate::engine::life::{AnyRule, BigInt};

const LIFE: Transitions = Transitions::of_counts(0b1000, 0b1100);
const HISTORY: Family = Family::Marked { transitions: LIFE, marks: Marks::History };
const STAR_WARS: Family = Family::Generations { transitions: Transitions::of_counts(0b100, 0b111000), last_state: 3 };
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn on(family: Family, grid: &str) -> AnyRule {
    AnyRule { family, grid: Grid::parse(grid).unwrap() }
}

fn alive(points: impl IntoIterator<Item = (i64, i64)>) -> States {
    points.into_iter().map(|point| (point, 1)).collect()
}

fn start_for(cpu: Cpu, cells: &Layers, rule: &AnyRule, limit: usize) -> Result<ByteTiles, Halt> {
    let mut tiles = ByteTiles::new(kernel_for(&rule.family, cpu), rule.grid, cpu, limit);
    tiles.load(cells, &Control::new()).map(|()| tiles)
}

fn start(cells: &States, rule: &AnyRule) -> ByteTiles {
    start_for(Cpu::best(), &naive::layers(cells), rule, 1 << 30).unwrap()
}

/// How it ended, and the generations that were left.
fn try_run(tiles: &mut ByteTiles, generations: u128, keeps_alive: bool, control: &Control) -> (Result<(), Halt>, u128) {
    let pool = LazyPool::new(NonZeroUsize::new(1));
    let mut run = Run::new(generations.into(), &pool, control);
    run.keeps_alive = keeps_alive;
    (tiles.advance(&mut run), run.left.try_into().unwrap())
}

fn run(tiles: &mut ByteTiles, generations: u128) {
    assert_eq!(try_run(tiles, generations, false, &Control::new()), (Ok(()), 0));
}

fn layers(tiles: &ByteTiles) -> Layers {
    tiles.cells(Budget::UNLIMITED).unwrap()
}

#[track_caller]
fn assert_matches_naive(mut cells: States, rule: &AnyRule, steps: &[u64]) {
    let mut all: Vec<_> =
        Cpu::available().map(|cpu| start_for(cpu, &naive::layers(&cells), rule, 1 << 30).unwrap()).collect();
    let mut generation = 0;
    for &step in steps {
        cells = (generation..generation + step).fold(cells, |cells, at| naive::step(&cells, rule, at));
        generation += step;
        let wanted = naive::layers(&cells);
        for tiles in &mut all {
            let (pool, control) = (LazyPool::new(NonZeroUsize::new(1)), Control::new());
            let mut run = Run::new(step.into(), &pool, &control);
            run.ends_odd = generation % 2 == 1;
            tiles.advance(&mut run).unwrap();
            let population = cells.values().filter(|&state| state & tiles.kernel.live_states() != 0).count();
            assert!(layers(tiles) == wanted, "{rule:?} has the wrong cells at generation {generation}");
            assert_eq!((tiles.population(), tiles.bounds()), (population.into(), wanted.bounds()));
        }
    }
}

#[test]
fn each_family_matches_the_naive_stepper_across_tile_edges() {
    let dice = &mut Dice::seeded(1);
    for family in
        [Family::TwoState(LIFE), STAR_WARS, HISTORY, Family::Marked { transitions: LIFE, marks: Marks::Super }]
    {
        let (rule, corner) = (on(family, ""), (dice.below(8) as i64 - 14, dice.below(8) as i64 + 50));
        assert_matches_naive(naive::soup(dice, &rule, corner, (20, 20)), &rule, &[0, 1, 1, 2, 20]);
    }
}

#[test]
fn tables_and_birth_on_no_neighbours_match_the_naive_stepper() {
    let dice = &mut Dice::seeded(6);
    for (birth, grid) in [(0, ""), (1, ""), (1, "p21,14"), (1, "k12*,9"), (1, "s11")] {
        let chosen: [bool; 512] = std::array::from_fn(|block| if block == 0 { birth == 1 } else { dice.below(3) == 0 });
        let rule = on(Family::TwoState(Transitions::from_fn(|block| chosen[usize::from(block)])), grid);
        assert_matches_naive(naive::soup(dice, &rule, (-5, -5), (10, 10)), &rule, &[1, 1, 3, 4]);
    }
}

/// Between them they take shuffles of one part and of several, and one, two and more stages.
#[test]
fn rule_tables_match_the_naive_stepper() {
    let dice = &mut Dice::seeded(8);
    for rule in ["WireWorld", "WireWorld:K14*,9", "Langtons-Ant", "Langtons-Loops:T70,9", "JvN29", "Nobili32:P20,12"] {
        let rule: AnyRule = rule.parse().unwrap();
        let mut cells = naive::soup(dice, &rule, (-10, -10), (20, 20));
        cells.values_mut().for_each(|state| *state = 1 + dice.below(rule.last_state().into()) as CellState);
        assert_matches_naive(cells, &rule, &[1, 1, 6]);
    }
}

#[test]
fn larger_than_life_matches_the_naive_stepper() {
    let dice = &mut Dice::seeded(7);
    for (rule, side) in [
        ("Bugs", 16),
        ("R1,C0,M1,S1..2,B1..2,NN", 5),
        ("R2,C5,M0,S5..9,B6..8,NM:P17,9", 20),
        ("R3,C0,M0,S6..12,B7..10,NN:K14*+1,9", 20),
        ("R4,C3,M1,S20..36,B19..27,NC:S13", 20),
        ("R3,C0,M1,S10..20,B12..19,NC:C9,12", 20),
        ("R2,C0,M1,S3..9,B0..2,NM:T70+9,5", 6),
        ("R8,C0,M0,S100..288,B120..160,NM:T16", 20),
    ] {
        let rule = rule.parse().unwrap();
        assert_matches_naive(naive::soup(dice, &rule, (-side / 2, -side / 2), (side, side)), &rule, &[1, 2]);
    }
}

/// Each short range has code of its own. The solid half fills every partial sum, and the pattern is taller than a tile.
#[test]
fn squares_of_every_short_range_and_of_longer_ones_match_the_naive_stepper() {
    let dice = &mut Dice::seeded(9);
    for (range, grid) in (1..=8).map(|range| (range, "")).chain([(10, ":T44,40"), (17, ":K40*,36")]) {
        let (side, size) = (2 * range + 1, (2 * range + 1) * (2 * range + 1));
        let rule = format!("R{range},C0,M1,S{size}..{size},B{}..{},NM{grid}", size / 3, size / 2).parse().unwrap();
        let top = if grid.is_empty() { -2 } else { -18 };
        let mut cells = naive::soup(dice, &rule, (-17 - side / 2, top), (17, 68));
        let solid = (top..top + 68).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        cells.extend(alive(solid.filter(|&(x, y)| rule.grid.land(x, y) == Some((x, y)))));
        assert_matches_naive(cells, &rule, &[1]);
    }
}

#[test]
fn the_longest_ranges_count_every_cell_of_their_shape() {
    for shape in ["NM", "NN", "NC"] {
        let lone: AnyRule = format!("R258,C0,M1,S1..1,B1..1,{shape}:P520").parse().unwrap();
        let Family::Larger(larger) = &lone.family else { unreachable!() };
        let (mut tiles, size) = (start(&alive([(0, 0)]), &lone), larger.size());
        run(&mut tiles, 1);
        assert_eq!(tiles.population(), size.into());
        // Only the middle cell sees all the others.
        let full = format!("R258,C0,M1,S{size}..{size},B{size}..{size},{shape}:P520").parse().unwrap();
        let mut tiles = start_for(Cpu::best(), &layers(&tiles), &full, 1 << 30).unwrap();
        run(&mut tiles, 1);
        assert_eq!(layers(&tiles), naive::layers(&alive([(0, 0)])));
    }
}

#[test]
fn a_grid_that_would_fill_past_the_memory_is_refused_at_once() {
    let rule = "R500,C0,M1,S1..1,B0..1,NM:T2000000000".parse().unwrap();
    assert_eq!(start_for(Cpu::best(), &Layers::default(), &rule, 1 << 30).err(), Some(Halt::OutOfMemory));
}

#[test]
fn every_grid_matches_the_naive_stepper() {
    let dice = &mut Dice::seeded(2);
    let grids =
        ["p9,7", "p0,6", "t1,2", "t0,7", "t6,0", "t9+4,7", "t8,7-2", "k8*,7", "k7,8*+1", "c9,6", "c1", "s7", "s2"];
    for (grid, family) in grids.into_iter().zip([STAR_WARS, Family::TwoState(LIFE), HISTORY].into_iter().cycle()) {
        let rule = on(family, grid);
        assert_matches_naive(naive::soup(dice, &rule, (-5, -5), (10, 10)), &rule, &[1, 1, 10]);
    }
}

#[test]
fn a_glider_wakes_the_tiles_across_every_kind_of_edge() {
    for grid in ["p130,129", "t130,129", "t128+70,130", "t129,131-60", "k130*+1,129", "k129,128*", "c131,130", "s130"] {
        for (dx, dy, from) in [(1, 1, 20), (-1, 1, 56), (1, -1, 56), (-1, -1, 40)] {
            let glider = alive(GLIDER.map(|(x, y)| (dx * (x + 57), dy * (y + from))));
            assert_matches_naive(glider, &on(Family::TwoState(LIFE), grid), &[48]);
        }
    }
}

#[test]
fn settled_and_cycling_grids_reach_a_far_generation_at_once() {
    let far = 10u128.pow(30);
    for (cells, grid, period) in [(alive([(63, 0), (64, 0), (65, 0)]), "", 2), (alive(GLIDER), "k9*,7", 8 * 9 * 7)] {
        let rule = on(Family::TwoState(LIFE), grid);
        let mut tiles = start(&cells, &rule);
        run(&mut tiles, period * far + 1);
        assert_eq!(layers(&tiles), naive::layers(&naive::step(&cells, &rule, 0)));
    }
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut tiles = start(&alive(GLIDER), &on(Family::TwoState(LIFE), "p0,9000"));
    run(&mut tiles, 2000);
    assert!(tiles.ids.len() < 12 && tiles.population() == 5u8.into(), "{} tiles", tiles.ids.len());
}

#[test]
fn a_run_that_keeps_its_pattern_alive_stops_before_only_marks_are_left() {
    let diehard = alive([(6, 0), (0, 1), (1, 1), (1, 2), (5, 2), (6, 2), (7, 2)]);
    let mut tiles = start(&diehard, &on(HISTORY, ""));
    assert_eq!(try_run(&mut tiles, 1000, true, &Control::new()), (Err(Halt::WouldDie), 1000 - 129));
    assert!(!tiles.is_empty());
    run(&mut tiles, 1);
    assert!(tiles.is_empty() && tiles.bounds().is_some());
}

#[test]
fn a_run_that_is_stopped_leaves_a_whole_grid_that_can_go_on() {
    let (rule, limit, cancelled) = (on(STAR_WARS, ""), 150_000, Control::new());
    let cells = naive::soup(&mut Dice::seeded(3), &rule, (10, 10), (40, 40));
    let mut tiles = start_for(Cpu::best(), &naive::layers(&cells), &rule, limit).unwrap();
    cancelled.cancel();
    assert_eq!(try_run(&mut tiles, 9, false, &cancelled), (Err(Halt::Cancelled), 9));
    assert_eq!(tiles.load(&naive::layers(&alive(GLIDER)), &cancelled), Err(Halt::Cancelled));
    let (outcome, left) = try_run(&mut tiles, 1000, false, &Control::new());
    assert!(outcome == Err(Halt::OutOfMemory) && left < 990 && tiles.memory() <= limit);

    let mut straight = start(&cells, &rule);
    run(&mut straight, 1000 - left);
    assert_eq!(layers(&tiles), layers(&straight));
    tiles.limit = 1 << 30;
    run(&mut tiles, 5);
    run(&mut straight, 5);
    assert_eq!(layers(&tiles), layers(&straight));
}

#[test]
fn cells_too_far_out_are_refused() {
    let far = Layers::from(Cells::from_points(GLIDER)).shifted(&(BigInt::from(1) << 70), &0.into(), Budget::UNLIMITED);
    assert_eq!(start_for(Cpu::best(), &far.unwrap(), &on(HISTORY, ""), 1 << 30).err(), Some(Halt::TooFar));
}

#[test]
fn threads_do_not_change_the_result() {
    let (rule, dice) = (on(STAR_WARS, "k450*,450"), &mut Dice::seeded(4));
    let cells =
        (0..64).flat_map(|at| naive::soup(dice, &rule, (at % 8 * 62 - 228, at / 8 * 62 - 228), (12, 12))).collect();
    let [alone, shared] = [NonZeroUsize::new(1), None].map(|threads| {
        let (mut tiles, pool, control) = (start(&cells, &rule), LazyPool::new(threads), Control::new());
        tiles.advance(&mut Run::new(6u8.into(), &pool, &control)).unwrap();
        layers(&tiles)
    });
    assert_eq!(alone, shared);
}

#[test]
fn a_dot_shows_the_lowest_state_in_it_at_every_zoom() {
    let (rule, dice) = (on(HISTORY, ""), &mut Dice::seeded(5));
    let mut cells: States =
        [(-250, -200), (-8, -6), (170, 90)].into_iter().flat_map(|at| naive::soup(dice, &rule, at, (14, 12))).collect();
    let mut tiles = start(&cells, &rule);
    for zoom in (0..12).chain([40, 61, 62, 63, 64, 3000]) {
        run(&mut tiles, 1);
        cells = naive::step(&cells, &rule, 0);
        let dot = |cell: i64| cell >> u32::min(zoom, 63);
        let &(x, y) = cells.keys().nth(dice.below(cells.len())).unwrap();
        let (left, top) = (dot(x) - dice.below(23) as i64, dot(y) - dice.below(11) as i64);
        let window = Window { left: left.into(), top: top.into(), zoom, width: 23, height: 11 };
        let (mut drawn, mut wanted) = (Bitmap::blank(&window), Bitmap::blank(&window));
        tiles.draw(&window, &mut drawn);
        for state in (1..=rule.last_state()).rev() {
            let places = cells.iter().filter(|cell| *cell.1 == state);
            places.for_each(|(&(x, y), _)| wanted.set(dot(x) - left, dot(y) - top, state));
        }
        assert_eq!(drawn, wanted, "at zoom {zoom}");
    }
}
