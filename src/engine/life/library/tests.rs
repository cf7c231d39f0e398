use super::*;
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::identify::{Fate, WatchLimit, identify};
use crate::engine::life::{AnyUniverse, Budget, Options};

fn fate(entry: &Entry, generations: u64) -> Fate {
    let watch_limit = WatchLimit { generations, cells: u64::MAX };
    let identity = identify(&entry.pattern(), watch_limit, Options::default(), &Control::new()).unwrap();
    assert_eq!(identity.name, Some(entry.name));
    identity.fate
}

/// The populations at `count` generations, `step` apart.
fn populations(entry: &Entry, first: u64, step: u64, count: usize) -> Vec<u64> {
    let mut universe = AnyUniverse::new(&entry.pattern()).unwrap();
    let after = |generations: u64| {
        universe.advance(generations, &Control::new()).unwrap();
        u64::try_from(universe.population()).unwrap()
    };
    std::iter::once(first).chain(std::iter::repeat(step)).take(count).map(after).collect()
}

fn differences(numbers: &[u64]) -> Vec<u64> {
    numbers.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn after(cells: &Cells, generations: u64) -> Cells {
    let mut universe = AnyUniverse::new(&AnyPattern::new(cells.clone(), AnyRule::LIFE)).unwrap();
    universe.advance(generations, &Control::new()).unwrap();
    universe.cells().odd().clone()
}

fn without(cells: &Cells, others: &Cells) -> Cells {
    cells.without(others, Budget::default()).unwrap()
}

/// Which way these cells fly, if they are one glider.
fn heading(cells: Cells) -> Option<(i64, i64)> {
    let pattern = AnyPattern::new(cells, AnyRule::LIFE);
    match identify(&pattern, WatchLimit::BRIEF, Options::default(), &Control::new()).unwrap().fate {
        Fate::Repeats(object) if object.name == Some("glider") => Some((object.dx, object.dy)),
        _ => None,
    }
}

/// Whether all that changes is a glider, which leaves at a right angle to the way it came.
fn reflects(entry: &Entry) -> bool {
    let start = entry.pattern().cells.odd().clone();
    let end = after(&start, 200);
    let headings = heading(without(&start, &end)).zip(heading(without(&end, &start)));
    headings.is_some_and(|((x, y), (dx, dy))| x * dx + y * dy == 0)
}

/// The gliders that get out for neither, the left, the right and both of the gate's last pair.
fn truth_table(entry: &Entry) -> [u64; 4] {
    let whole = entry.pattern().cells.odd().at_origin(Budget::default()).unwrap();
    let inputs = |corners: &[(i64, i64)]| {
        let is_in = |&(x, y): &(i64, i64)| {
            corners.iter().any(|at| (0..3).contains(&(x - at.0)) && (0..3).contains(&(y - at.1)))
        };
        Cells::from_points(whole.points().into_iter().filter(is_in))
    };
    let [lone_left, lone_right, left, right] = [(39, 30), (78, 15), (69, 0), (93, 0)];
    let idle = after(&without(&whole, &inputs(&[lone_left, lone_right, left, right])), 600);
    let gliders_out = |cells: &Cells| {
        let end = after(cells, 600);
        assert!(without(&idle, &end).is_empty(), "the gate is harmed");
        let extra = without(&end, &idle);
        assert!(extra.is_empty() || heading(extra.clone()).is_some());
        u64::from(!extra.is_empty())
    };
    assert_eq!(gliders_out(&whole), 1);
    [&[left, right][..], &[right], &[left], &[]]
        .map(|missing| gliders_out(&without(&whole, &inputs(&[missing, &[lone_left, lone_right]].concat()))))
}

/// What the entry is seen to do, when watched as its claim suggests.
fn seen(entry: &Entry) -> Option<Claim> {
    let watched = match entry.claim {
        Claim::Settles { after, .. } => after + after / 8 + 600,
        Claim::Fills => {
            let second = differences(&differences(&populations(entry, 40, 40, 8)));
            return second.iter().all(|&rise| rise > 0 && rise == second[0]).then_some(Claim::Fills);
        }
        Claim::Breeds => {
            // Twice the time gives four times the cells, less a share that fades.
            let [early, late] = populations(entry, 1 << 16, 1 << 16, 2)[..] else { return None };
            return (390..=400).contains(&(100 * late / early)).then_some(Claim::Breeds);
        }
        Claim::Reflects => return reflects(entry).then_some(Claim::Reflects),
        Claim::Ands => return (truth_table(entry) == [0, 0, 0, 1]).then_some(Claim::Ands),
        Claim::Grows { period, .. } => {
            let gains = differences(&populations(entry, 1 << 15, period, 6));
            return gains
                .iter()
                .all(|&gain| gain > 0 && gain == gains[0])
                .then_some(Claim::Grows { gain: gains[0], period });
        }
        _ => 1000,
    };
    match fate(entry, watched) {
        Fate::Repeats(object) => Some(match (object.period, object.dx.unsigned_abs().max(object.dy.unsigned_abs())) {
            (1, 0) => Claim::Still,
            (period, 0) => Claim::Oscillates { period },
            (period, cells) => Claim::Flies { cells, period },
        }),
        Fate::Dies { after } => Some(Claim::Dies { after }),
        Fate::Becomes { after, .. } => Some(Claim::Settles { after, population: populations(entry, after, 0, 1)[0] }),
        Fate::Unknown { trend, .. } => trend.and_then(|trend| match trend.gain {
            0 => Some(Claim::Settles { after: trend.from, population: trend.population }),
            5 => Some(Claim::Fires { period: trend.period }),
            _ => None,
        }),
    }
}

#[test]
fn every_entry_is_what_it_claims() {
    let results = CLASSICS.iter().map(|entry| (entry.name, entry.claim, seen(entry)));
    assert_eq!(results.filter(|(_, claim, seen)| *seen != Some(*claim)).collect::<Vec<_>>(), []);
}

#[test]
fn every_entry_is_found_by_its_slug_and_its_name() {
    for entry in entries() {
        assert_eq!([find(&entry.slug()), find(&entry.title())], [Some(entry); 2]);
    }
    assert_eq!(find("LWSS").unwrap().name, "lightweight spaceship");
}
