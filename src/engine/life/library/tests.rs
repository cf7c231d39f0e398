use super::*;
use crate::engine::Control;
use crate::engine::life::identify::{Fate, WatchLimit, identify};
use crate::engine::life::{AnyUniverse, Options};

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

/// What the entry is seen to do, when watched as its claim suggests.
fn seen(entry: &Entry) -> Option<Claim> {
    let watched = match entry.claim {
        Claim::Settles { after, .. } => after + after / 8 + 600,
        Claim::Fills => {
            let second = differences(&differences(&populations(entry, 40, 40, 8)));
            return second.iter().all(|&rise| rise > 0 && rise == second[0]).then_some(Claim::Fills);
        }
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
