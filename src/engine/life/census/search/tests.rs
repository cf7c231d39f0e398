use std::collections::BTreeMap;

use super::*;
use crate::engine::life::census::census;
use crate::engine::life::universe::Vectors;

/// One for each formula of the kernel, each neighbourhood and both kinds of B0, and Larger than Life.
pub const RULES: [&str; 8] = [
    "B3/S23",
    "B36/S125",
    "B3/S2-i34q",
    "B2/S34H",
    "B3/S23V",
    "B0123478/S01234678",
    "B01245/S0125",
    "R2,C0,M1,S7..12,B8..9,NM",
];

fn plan(rule: &str, symmetry: &str) -> Plan {
    Plan { rule: rule.parse().unwrap(), symmetry: symmetry.parse().unwrap(), prefix: "pegboard".to_owned() }
}

fn search(plan: &Plan, threads: usize, vectors: Vectors) -> Result<Search, SearchError> {
    let options = Options { threads: NonZeroUsize::new(threads), vectors, ..Options::default() };
    Search::new(plan.clone(), options, &Control::new())
}

fn counts(haul: &Haul) -> BTreeMap<String, u64> {
    haul.finds().iter().map(|find| (find.species.apgcode.clone(), find.count)).collect()
}

/// The totals are lifelib's, without apgsearch's shortcuts.
#[test]
fn two_thousand_soups_give_the_true_totals_on_any_number_of_threads() {
    let plan = plan("Life", "C1");
    let [one, two] =
        [1, 2].map(|threads| search(&plan, threads, Vectors::Avx512).unwrap().run(0..2000, &Control::new()));
    assert_eq!(one, two);
    let commonest: Vec<_> = one.finds().iter().take(6).map(|find| (find.species.name.unwrap(), find.count)).collect();
    let wanted =
        [("block", 13723), ("blinker", 13251), ("beehive", 7514), ("glider", 3875), ("loaf", 2232), ("boat", 2030)];
    assert_eq!(commonest, wanted);
    assert_eq!((one.soups, one.unsettled, one.finds().len(), one.objects()), (2000, 0, 33, 45367));
    let pulsar = one.finds().into_iter().find(|find| find.species.name == Some("pulsar")).unwrap();
    assert_eq!((pulsar.count, pulsar.soups.len(), pulsar.soups[0]), (5, 3, 433));
}

#[test]
fn the_field_agrees_with_the_general_census() {
    for (rule, symmetry) in RULES.map(|rule| (rule, "C1")).into_iter().chain([("Life", "D4_x4"), ("Life", "C2_2")]) {
        let (plan, mut wanted) = (plan(rule, symmetry), BTreeMap::new());
        for number in 0..16 {
            let soup = plan.soup(number).pattern(plan.rule.clone());
            let census = census(&soup, LIMIT, Options::default(), &Control::new()).unwrap();
            for (species, count) in census.tally() {
                *wanted.entry(species.apgcode.clone()).or_default() += count;
            }
        }
        for vectors in [Vectors::Portable, Vectors::Avx2, Vectors::Avx512] {
            let haul = search(&plan, 1, vectors).unwrap().run(0..16, &Control::new());
            assert_eq!(counts(&haul), wanted, "{rule} {symmetry} {vectors:?}");
        }
    }
}

/// Under Larger than Life every soup goes to the general census, so one thread renews it and two need not.
#[test]
fn renewing_the_general_census_changes_no_count() {
    let (plan, soups) = (plan(RULES[7], "C1"), u64::from(worker::RUNS_OF_A_SURVEYOR) + BATCH);
    let [one, two] =
        [1, 2].map(|threads| search(&plan, threads, Vectors::Avx512).unwrap().run(0..soups, &Control::new()));
    assert!(one.objects() > 0);
    assert_eq!(one, two);
}

#[test]
fn a_search_that_is_stopped_has_a_whole_run_of_soups() {
    let (mut search, control) = (search(&plan("Life", "C1"), 2, Vectors::Avx512).unwrap(), Control::new());
    let stopped = thread::scope(|scope| {
        scope.spawn(|| {
            while control.progress() == 0.0 {
                thread::yield_now();
            }
            control.cancel();
        });
        search.run(500..1_000_000, &control)
    });
    assert!(stopped.soups >= BATCH);
    assert_eq!(stopped, search.run(500..500 + stopped.soups, &Control::new()));
}

#[test]
fn rules_that_cannot_be_searched_are_refused() {
    for (rule, words) in [
        ("B2/S", "soups explode under B2/S: 3 of 3"),
        ("B3/S23:T64,64", "has a bounded grid"),
        ("/2/3", "needs a rule with two states"),
    ] {
        let refusal = search(&plan(rule, "C1"), 1, Vectors::Avx512).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_soup_is_written_as_it_is_read() {
    for text in ["soup:a1", "soup:a1:D4_+2", "soup:a:b1:C1", "soup:نان 7"] {
        assert_eq!(SeededSoup::parse(text).unwrap().unwrap().to_string(), text);
    }
    assert!(
        SeededSoup::parse("soup:a1:D3").unwrap().unwrap_err().to_string().starts_with("there is no symmetry \"D3\"")
    );
    assert_eq!(SeededSoup::parse("soup.rle"), None);
    // Only a seed from before Catagolue changed this symmetry keeps its first row as a row.
    let has_square = |seed| {
        Symmetry::NONE.soup(seed).iter().all(|cell| "c2_2".parse::<Symmetry>().unwrap().soup(seed).contains(cell))
    };
    assert_eq!(["l_1", "k_1"].map(has_square), [true, false]);
}
