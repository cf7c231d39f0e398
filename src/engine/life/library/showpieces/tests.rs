use std::collections::BTreeMap;

use super::*;
use crate::engine::Control;
use crate::engine::life::rule::CellState;
use crate::engine::life::{AnyUniverse, library};
use crate::engine::text::grouped;

type States = BTreeMap<(i64, i64), CellState>;

/// Every generation in turn, from that one on.
fn generations(entry: &Entry, first: u64) -> impl Iterator<Item = States> {
    let mut universe = AnyUniverse::new(&entry.pattern()).unwrap();
    std::iter::once(first).chain(std::iter::repeat(1)).map(move |step| {
        universe.advance(step, &Control::new()).unwrap();
        universe.cells().points().into_iter().collect()
    })
}

fn at(entry: &Entry, generation: u64) -> States {
    generations(entry, generation).next().unwrap()
}

fn corner(cells: &States) -> (i64, i64) {
    *cells.keys().next().unwrap()
}

fn moved(cells: &States, (dx, dy): (i64, i64)) -> States {
    cells.iter().map(|(&(x, y), &state)| ((x + dx, y + dy), state)).collect()
}

fn flight(entry: &Entry) -> String {
    let start = at(entry, 0);
    let mut later = generations(entry, 1).zip(1..50);
    let fact = later.find_map(|(cells, period)| {
        let (dx, dy) = (corner(&cells).0 - corner(&start).0, corner(&cells).1 - corner(&start).1);
        (moved(&start, (dx, dy)) == cells)
            .then(|| library::Claim::Flies { cells: dx.abs().max(dy.abs()) as u64, period })
    });
    fact.unwrap().fact()
}

/// The electrons that reach the right end of each wire, from the top, in one period of a circuit.
fn electrons(entry: &Entry, period: usize) -> Vec<usize> {
    let frames = Vec::from_iter(generations(entry, 100).take(period + 1));
    assert_eq!(frames[0], frames[period]);
    let right = frames[0].keys().last().unwrap().0;
    let ends = frames[0].keys().filter(|(x, _)| *x == right);
    ends.map(|end| frames[1..].iter().filter(|cells| cells[end] == 1).count()).collect()
}

fn gain(entry: &Entry, first: u64, period: u64) -> String {
    let [a, b, c] = [0, 1, 20].map(|periods| at(entry, first + periods * period).len());
    assert_eq!(c - a, 20 * (b - a));
    format!("{} cells every {period} generations", b - a)
}

/// What the entry is seen to do, in the words of its claim. The counts of cells are also those that Golly gives.
fn seen(entry: &Entry) -> String {
    let count = |generation| format!("has {} cells at generation {generation}", grouped(at(entry, generation).len()));
    let live = |generation| Vec::from_iter(at(entry, generation).into_iter().filter(|(_, state)| state & 1 == 1));
    let start = at(entry, 0);
    match entry.name {
        "flying T" | "strobe ship" | "bug" => flight(entry),
        "hexagonal snowflake" => count(31),
        "Brian's Brain" | "Star Wars" => count(100),
        "rule 30" => {
            let ((x, y), cells) = (corner(&start), at(entry, 20));
            let column = (0..16).map(|row| if cells.contains_key(&(x, y + row)) { '1' } else { '0' });
            format!("has a middle column that begins {}", String::from_iter(column))
        }
        "Klein bottle glider" => {
            let period = generations(entry, 1).take(2000).position(|cells| cells == start).unwrap() + 1;
            format!("is back where it began after {period} generations")
        }
        "pi footprint" => {
            assert!(live(172).len() != live(174).len() && at(entry, 173).len() > 500);
            assert_eq!(live(175), live(177));
            format!("settles at generation 173, with {} live cells", live(173).len())
        }
        "WireWorld diodes" if electrons(entry, 12) == [1, 0] => "passes an electron every 12 generations".into(),
        "WireWorld gate" => format!("passes {} electrons every 36 generations", electrons(entry, 36)[0]),
        "Langton's ant" => format!("ends by gaining {}", gain(entry, 10_500, 104)),
        "von Neumann arm" => format!("builds {}", gain(entry, 100, 47)),
        "Langton's loop" => {
            let copy = moved(&start, (11, 0));
            let holds_copy = |cells: States| copy.iter().all(|(at, state)| cells.get(at) == Some(state));
            format!(
                "has built its copy at generation {}",
                generations(entry, 0).take(200).position(holds_copy).unwrap()
            )
        }
        _ => "nothing that a test has seen".into(),
    }
}

#[test]
fn every_showpiece_does_what_it_claims() {
    let results = SHOWPIECES.iter().map(|entry| (entry.name, entry.claim.fact(), seen(entry)));
    assert_eq!(results.filter(|(_, claim, seen)| claim != seen).collect::<Vec<_>>(), []);
}

#[test]
fn a_shape_is_named_only_under_the_rule_that_it_is_known_for() {
    let shapes = [crate::engine::life::apgcode::shape(&[(0, 0), (1, 0), (2, 0)])];
    let names = ["Life", "tlife", "WireWorld"].map(|rule| library::name_of(&rule.parse().unwrap(), &shapes));
    assert_eq!(names, [Some("blinker"), None, None]);
}
