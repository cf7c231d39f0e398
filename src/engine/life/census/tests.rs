use super::*;
use crate::engine::life::formats::ReadOptions;
use crate::engine::life::identify::{Fate, WatchLimit, identify};
use crate::engine::life::library::{self, Claim};
use crate::engine::life::{AnyRule, AnyUniverse, cells::Cells, source};

fn pattern_under(text: &str, rule: Option<&str>) -> AnyPattern {
    let how = ReadOptions { rule: rule.map(|rule| rule.parse().unwrap()), ..ReadOptions::default() };
    source::resolve(text, how).unwrap().unwrap().pattern
}

fn try_census(pattern: &AnyPattern) -> Result<Census, CensusError> {
    census(pattern, CensusLimit::USUAL, Options::default(), &Control::new())
}

pub fn census_of(text: &str) -> Census {
    try_census(&pattern_under(text, None)).unwrap()
}

fn later(pattern: &AnyPattern, generations: u64) -> AnyPattern {
    let mut universe = AnyUniverse::new(pattern).unwrap();
    universe.advance(generations, &Control::new()).unwrap();
    universe.to_pattern()
}

fn survey_of(pattern: &AnyPattern) -> Census {
    survey(pattern, CensusLimit::USUAL, Options::default(), &Control::new()).unwrap()
}

/// `2*xp2_7 1*xs4_33`.
fn codes(census: &Census) -> String {
    let mut tally = census.tally();
    tally.sort_by_key(|(species, _)| &species.apgcode);
    tally.iter().map(|(species, count)| format!("{count}*{}", species.apgcode)).collect::<Vec<_>>().join(" ")
}

/// The counts are lifelib's, without apgsearch's shortcuts.
#[test]
fn soups_of_every_symmetry_leave_their_known_objects() {
    for (soup, wanted) in [
        ("soup:pegboard0", "8*xp2_7 2*xq4_153 10*xs4_33 1*xs5_253 7*xs6_696 5*xs7_2596"),
        ("soup:pegboard357", "3*xp2_7 1*xq4_27dee6 2*xs6_696"),
        ("soup:pegboard13185", "1*xp2_2a54 2*xs4_33 1*xs5_253 1*xs6_696 1*xs7_2596"),
        ("soup:pegboard768", "1*xp2_7 1*xs4_33 1*xs5_253 1*xs8_6996"),
        ("soup:pegboard0:C2_1", "18*xp2_7 2*xq4_153 2*xs4_33 6*xs6_696"),
        ("soup:pegboard2:C2_2", "10*xp2_7 10*xs4_33 2*xs5_253"),
        ("soup:pegboard1:C2_4", "2*xs4_33 12*xs6_696"),
        ("soup:pegboard1:C4_1", "16*xp2_7 4*xs6_696"),
        ("soup:pegboard0:C4_4", "8*xp2_7 5*xs4_33"),
        ("soup:pegboard0:D2_+1", "24*xp2_7 8*xs4_33 2*xs5_253 2*xs6_696"),
        ("soup:pegboard1:D2_+2", "8*xp2_7 3*xs4_33"),
        ("soup:pegboard1:D2_x", "4*xp2_7 2*xs4_33 10*xs6_696"),
        ("soup:pegboard2:D4_+1", "12*xp2_7 4*xs4_33"),
        ("soup:pegboard3:D4_+2", "4*xs4_33 2*xs6_696 4*xs7_2596"),
        ("soup:pegboard1:D4_+4", "4*xs4_33 4*xs5_253 4*xs6_696"),
        ("soup:pegboard3:D4_x1", "16*xp2_7 2*xs8_6996"),
        ("soup:pegboard3:D4_x4", "12*xs4_33 8*xs6_696"),
        ("soup:pegboard2:D8_1", "8*xp2_7 8*xs5_253 8*xs8_35ac"),
        ("soup:pegboard2:D8_4", "8*xs4_252 4*xs8_6996"),
    ] {
        assert_eq!(codes(&census_of(soup)), wanted, "{soup}");
    }
}

#[test]
fn only_ships_that_alter_each_other_are_one_flotilla() {
    for (ships, wanted) in [
        ("bobbo$o$obbbo$oooo$$$$ooooo$obbbbo$o$bobbbo$bbbo!", "1*xq4_27de6z4eb776"),
        ("bobbo$o$obbbo$oooo$$$$bbooo$booooo$oobooo$boo!", "1*xq4_0791h1az8smec"),
        ("bobbo$o$obbbo$oooo$$$$bobbo$o$obbbo$oooo!", "2*xq4_6frc"),
        ("bbbobbo$bbo$bbobbbo$bboooo$$$bobbo$o$obbbo$oooo!", "2*xq4_6frc"),
        ("bbobbo$bo$bobbbo$boooo$$$bbbo$bobbbo$o$obbbbo$ooooo!", "1*xq4_27dee6 1*xq4_6frc"),
    ] {
        assert_eq!(codes(&census_of(ships)), wanted, "{ships}");
    }
}

#[test]
fn a_cluster_counts_as_its_smallest_independent_parts() {
    for (cluster, wanted) in [
        ("2ob2o$2ob2o!", "2*xs4_33"),
        ("2o$o2bo$2b2o!", "1*xs6_39c"),
        ("2o$2o$2b2o$2b2o!", "1*xp2_318c"),
        // The block holds the table up, and the other block only stands beside the first.
        ("o2bo$4o2$2o$2o2$2o$2o!", "1*xs10_32qr 1*xs4_33"),
    ] {
        let census = census_of(cluster);
        assert_eq!((census.after, codes(&census).as_str()), (0, wanted), "{cluster}");
    }
}

#[test]
fn a_census_is_told_in_words() {
    for (pattern, words) in [
        ("r-pentomino", "After 1,103 generations it settles into 8 blocks, 6 gliders, 4 blinkers and 7 other objects."),
        ("diehard", "It dies out after 130 generations."),
        ("b2o5b2o$o2bo3bo2bo$bobo4bobo$2bo6bo!", "It is made of 2 loaves."),
        ("gosper-glider-gun", "It is a gun of period 30 that fires gliders."),
        ("simkin-glider-gun", "It is a gun of period 120 that fires gliders."),
        ("space-rake", "It is a rake that fires gliders and gains 5 cells every 20 generations."),
    ] {
        assert_eq!(census_of(pattern).sentence(3), words);
    }
    let plurals = ["boat with tail", "half-bakery", "moose antlers", "trans-loaf with tail"].map(names::plural);
    assert_eq!(plurals, ["boats with tail", "half-bakeries", "moose antlers", "trans-loaves with tail"]);
}

#[test]
fn a_soup_that_grows_is_named_by_its_population() {
    let census = census_of("soup:pegboard287069");
    let engine = census.objects.iter().find(|object| object.motion.is_none()).unwrap();
    assert_eq!(engine.species.apgcode, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    assert_eq!((census.outcome, engine.species.kind()), (Outcome::Grows, "puffer"));
}

#[test]
fn a_puffer_is_found_while_its_newest_debris_is_clear_of_it_and_still_changing() {
    let census = census_of("soup:m256861");
    let growing = census.objects.iter().filter(|object| object.motion.is_none());
    let codes = Vec::from_iter(growing.map(|object| &object.species.apgcode));
    assert_eq!(codes, ["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"]);
    assert_eq!((census.outcome, census.after), (Outcome::Grows, 1 << 14));
}

#[test]
fn every_name_belongs_to_one_object_and_agrees_with_the_library() {
    let repeating: Vec<_> = common_objects().filter(|(code, _)| code.starts_with('x')).collect();
    assert!(repeating.len() > 100);
    for (code, name) in repeating {
        assert_eq!(codes(&census_of(code)), format!("1*{code}"), "{name}");
        assert_eq!(common_objects().filter(|other| other.0 == code || other.1 == name).count(), 1, "{name}");
    }
    let is_object =
        |claim| matches!(claim, Claim::Still | Claim::Oscillates { .. } | Claim::Flies { .. } | Claim::Fires { .. });
    for entry in library::entries().filter(|entry| is_object(entry.claim)) {
        assert_eq!(try_census(&entry.pattern()).unwrap().name(), Some(entry.name));
    }
}

/// Each object is checked alone by `identify`, and all together against the pattern itself.
#[test]
fn the_objects_are_what_the_pattern_becomes_under_any_two_state_rule() {
    let grids = ["B3/S23:T40,30", "B3/S23:K40*,32", "B3/S23:P36,36", "B3/S23:T36,0"];
    for rule in super::search::tests::RULES.into_iter().chain(grids) {
        let mut objects = 0;
        for seed in 0..40 {
            if seed >= 4 && objects > 0 {
                break;
            }
            let soup = pattern_under(&format!("soup:any{seed}"), Some(rule));
            let census = try_census(&soup).unwrap();
            if census.outcome != Outcome::Settled {
                continue;
            }
            let cells = census.objects.iter().flat_map(|object| &object.cells);
            let cells = Cells::from_points(cells.map(|&(x, y)| soup.rule.grid.land(x, y).unwrap()));
            assert_eq!(&cells, later(&soup, census.after).cells.odd(), "{rule} {seed}");
            for object in &census.objects {
                let alone = AnyPattern::new(Cells::from_points(object.cells.clone()), soup.rule.on_plane());
                let fate = identify(&alone, WatchLimit::USUAL, Options::default(), &Control::new()).unwrap().fate;
                let Fate::Repeats(found) = fate else { panic!("{rule} {seed}: {fate}") };
                assert_eq!(
                    (Some(found.motion()), found.apgcode.as_ref()),
                    (object.motion, Some(&object.species.apgcode))
                );
                objects += 1;
            }
        }
        assert!(objects > 0, "{rule}");
    }
}

#[test]
fn what_will_collide_has_not_settled() {
    let (hit, miss) = (census_of("bo$2bo$3o300$300b2o$300b2o!"), census_of("bo$2bo$3o300$320b2o$320b2o!"));
    assert!(hit.after > 1000, "{}", hit.sentence(9));
    assert_eq!((miss.after, codes(&miss).as_str()), (0, "1*xq4_153 1*xs4_33"));
    let round = census_of("x = 20, y = 20, rule = B3/S23:T20,21\nbo$2bo$3o2$12b2o$12b2o!");
    assert!(round.after > 80, "{}", round.sentence(9));
}

#[test]
fn what_needs_its_grid_is_an_object_without_a_code() {
    let stripes = census_of("x = 8, y = 8, rule = B3/S23:T8,8\n8o2$8o2$8o2$8o!");
    assert_eq!((stripes.outcome, codes(&stripes).as_str()), (Outcome::Settled, "1*ov_s32"));
    assert_eq!(codes(&try_census(&pattern_under("glider", Some("B3/S23:T1000,999"))).unwrap()), "1*xq4_153");
}

#[test]
fn a_large_array_is_split_and_several_guns_are_no_explosion() {
    let blocks = Cells::from_points((0..60 * 60).map(|at| (at % 60, at / 60)).filter(|(x, y)| x % 3 < 2 && y % 3 < 2));
    assert_eq!(codes(&try_census(&AnyPattern::new(blocks, AnyRule::LIFE)).unwrap()), "400*xs4_33");
    let gun = pattern_under("gosper-glider-gun", None).cells.odd().points();
    let guns = Cells::from_points((0..3).flat_map(|row| gun.iter().map(move |&(x, y)| (x, y + 70 * row))));
    let limit = CensusLimit { explosion: 1000, ..CensusLimit::USUAL };
    let census = census(&AnyPattern::new(guns, AnyRule::LIFE), limit, Options::default(), &Control::new()).unwrap();
    assert!(census.contents(9).ends_with(" gliders and 3 Gosper glider guns"), "{}", census.sentence(9));
}

#[test]
fn a_survey_tells_what_there_is_now() {
    let stream = survey_of(&later(&pattern_under("gosper-glider-gun", None), 150));
    assert_eq!(stream.contents(9), "5 gliders and 1 Gosper glider gun");
    let busy = survey_of(&pattern_under("b2o$2o$bo200$2o$2o!", None));
    assert_eq!(
        (busy.outcome, busy.contents(9).as_str()),
        (Outcome::Unsettled, "1 block and 1 patch that is still changing")
    );
}

#[test]
fn objects_are_found_at_any_distance_from_the_origin() {
    let pattern = pattern_under("#CXRLE Pos=-99999999999999999999999,5\n2o6b3o$2o!", None);
    let (census, corner) = (try_census(&pattern).unwrap(), pattern.bounds().unwrap());
    let corner = Point { x: corner.x, y: corner.y };
    let named = |dx| census.object_at(&corner.moved((dx, 0), 0)).and_then(|at| census.objects[at].species.name);
    assert_eq!([0, 4, 7].map(named), [Some("block"), None, Some("blinker")]);
    assert_eq!(census.point(census.objects[0].cells[0]), corner);
}

#[test]
fn limits_end_a_census() {
    assert_eq!(try_census(&pattern_under("soup:a", Some("B2/S"))).unwrap().outcome, Outcome::Explodes);
    let wide = try_census(&pattern_under("o!", Some("R50,C0,M0,S1..9999,B1..9999,NM"))).unwrap();
    assert_eq!((wide.outcome, wide.after), (Outcome::Explodes, 1));
    let limit = CensusLimit { generations: 100, ..CensusLimit::USUAL };
    let early = census(&pattern_under("acorn", None), limit, Options::default(), &Control::new()).unwrap();
    assert_eq!((early.outcome, early.after), (Outcome::Unsettled, 100));
    let crowded = census(
        &pattern_under("pulsar", None),
        CensusLimit { population: 40, ..limit },
        Options::default(),
        &Control::new(),
    );
    assert_eq!(crowded.unwrap_err(), CensusError::TooManyCells(40));
    assert!(matches!(try_census(&pattern_under("glider", Some("/2/3"))), Err(CensusError::ManyStates(_))));
    let wide = AnyPattern::new(Cells::from_points([(0, 0), (1 << 41, 0)]), AnyRule::LIFE);
    assert_eq!(try_census(&wide).unwrap_err(), CensusError::TooWide);
}
