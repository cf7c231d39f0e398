use super::collection::MOST_RECORDS;
use super::*;
use crate::engine::life::census::{CensusLimit, census};

fn hunt(collection: &Collection, seed: u64) -> Hunt {
    Hunt::resume(collection, (&AnyRule::LIFE, Symmetry::NONE), seed, Options::default(), &Limits::LOCAL)
}

fn searched(mut hunt: Hunt, batches: usize) -> Hunt {
    for _ in 0..batches {
        hunt.add(hunt.batch().run(&Control::new()).unwrap(), Duration::ZERO);
    }
    hunt
}

fn holding(hunts: &[&Hunt]) -> Collection {
    let mut collection = Collection::default();
    hunts.iter().for_each(|hunt| collection.keep(hunt.record()));
    collection
}

#[test]
fn stopping_resuming_and_merging_count_each_soup_once() {
    let (short, long) = (searched(hunt(&Collection::default(), 1), 1), searched(hunt(&Collection::default(), 1), 2));
    let mut resumed = hunt(&holding(&[&short]), 2);
    for batch in [resumed.batch(), resumed.batch()] {
        resumed.add(batch.run(&Control::new()).unwrap(), Duration::ZERO);
    }
    assert_eq!((resumed.record(), long.record().soups), (long.record(), 8));
    assert_eq!(holding(&[&short, &long, &resumed, &short]), holding(&[&long]));
}

#[test]
fn the_first_soup_of_the_rarest_find_leaves_it() {
    let hunt = searched(hunt(&Collection::default(), 1), 2);
    let (finds, album) = (hunt.record().specimens(&AnyRule::LIFE), holding(&[&hunt]).album());
    assert!(finds.is_sorted_by_key(|find| find.sighting.as_ref().unwrap().count));
    let soup = finds[0].sighting.as_ref().unwrap().soup.pattern(AnyRule::LIFE);
    let ash = census(&soup, CensusLimit::USUAL, Options::default(), &Control::new()).unwrap();
    assert!(ash.objects.iter().any(|object| object.species.apgcode == finds[0].apgcode));
    let is_found = |name| album.iter().find(|it| it.name == Some(name)).map(|it| it.sighting.is_some());
    assert_eq!(["block", "pentadecathlon", "weekender"].map(is_found), [Some(true), Some(false), None]);
}

#[test]
fn a_full_collection_drops_its_shortest_record() {
    let mut collection = Collection::default();
    let rule = |number: u64| format!("B3/S23:T{number},1").parse::<AnyRule>().unwrap();
    for soups in (1..=MOST_RECORDS as u64 + 1).rev() {
        let mut record = Record::new(&rule(soups), Symmetry::NONE, "a".into());
        record.soups = soups;
        collection.keep(&record);
    }
    assert_eq!([1, 2, 3].map(|soups| collection.record(&rule(soups), Symmetry::NONE).is_some()), [true, false, true]);
}

#[test]
fn a_hosted_search_rests_between_batches() {
    let waits = [Limits::LOCAL, Limits::HOSTED].map(|limits| {
        let mut hunt =
            Hunt::resume(&Collection::default(), (&AnyRule::LIFE, Symmetry::NONE), 1, Options::default(), &limits);
        hunt.add(Batched { first: 0, haul: Haul::default() }, Duration::from_secs(1)).as_secs()
    });
    assert_eq!(waits, [0, 3]);
}

#[test]
fn an_apgcode_tells_the_kind() {
    for (apgcode, kind) in [
        ("xs4_33", "4-cell still life"),
        ("xq4_153", "period-4 spaceship"),
        ("ov_p46", "period-46 oscillator"),
        ("yl144_1_16_af", "period-144 growing pattern"),
        (specimen::UNSETTLED, "soup that does not settle"),
    ] {
        assert_eq!(Specimen { apgcode: apgcode.into(), name: None, sighting: None }.label(), kind);
    }
}
