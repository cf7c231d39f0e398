use super::*;

fn identity(text: &str) -> Identity {
    identify(&text.parse().unwrap(), WatchLimit::USUAL, Options::default(), &Control::new()).unwrap()
}

fn object(text: &str) -> Object {
    match identity(text).fate {
        Fate::Repeats(object) => object,
        other => panic!("{text}: {other}"),
    }
}

fn moves(object: &Object) -> (u64, i64, i64) {
    (object.period, object.dx, object.dy)
}

#[test]
fn objects_get_their_catagolue_codes() {
    for (rle, code, motion, name) in [
        ("b2o$o2bo$bobo$2bo!", "xs7_2596", (1, 0, 0), Some("loaf")),
        ("2o45b2o$2o45b2o!", "xs8_33yzy233", (1, 0, 0), None),
        ("o$o$o!", "xp2_7", (2, 0, 0), Some("blinker")),
        ("obo$2o$bo!", "xq4_153", (4, -1, 1), Some("glider")),
        ("bo2bo$o$o3bo$4o!", "xq4_6frc", (4, -2, 0), Some("lightweight spaceship")),
        ("#CXRLE Pos=-99999999999999999999999,5\nbo$2bo$3o!", "xq4_153", (4, 1, 1), Some("glider")),
        ("rule = B2/S\nb2o$o2bo!", "xq1_69", (1, 0, -1), None),
    ] {
        let found = object(rle);
        assert_eq!((found.apgcode.as_deref(), moves(&found), found.name), (Some(code), motion, name), "{rle}");
    }
}

#[test]
fn a_glider_is_known_across_the_edges_of_a_torus() {
    let mut universe = AnyUniverse::new(&"x = 3, y = 3, rule = B3/S23:T9,8\nbo$2bo$3o!".parse().unwrap()).unwrap();
    for _ in 0..40 {
        let found = object(&universe.to_pattern().write(crate::engine::life::Format::Rle).unwrap());
        assert_eq!((moves(&found), found.name), ((4, 1, 1), Some("glider")));
        universe.advance(1u8, &Control::new()).unwrap();
    }
}

#[test]
fn what_needs_its_torus_has_no_code() {
    let stripes = object("x = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!");
    assert_eq!((moves(&stripes), stripes.apgcode), ((1, 0, 0), None));
}

#[test]
fn other_fates_are_told_in_words() {
    for (rle, words) in [
        ("!Name: nothing\n.", "There are no live cells."),
        ("2o!", "It dies out after 1 generation."),
        ("2o$o!", "After 1 generation it becomes a still life."),
        ("3o$bo!", "After 9 generations it becomes an oscillator of period 2."),
        ("bo$2bo$3o!", "It is a spaceship of period 4, flying at c/4 diagonal."),
        ("b2o$2o$bo!", "settles after 1,103 generations, at 116 cells."),
    ] {
        let told = identity(rle).fate.to_string();
        assert!(told.ends_with(words), "{told}");
    }
}

#[test]
fn an_explosion_reaches_the_watch_limit() {
    let (pattern, watch_limit) =
        ("rule = B1/S1\no!".parse().unwrap(), WatchLimit { cells: 100_000, ..WatchLimit::USUAL });
    let fate = identify(&pattern, watch_limit, Options::default(), &Control::new()).unwrap().fate;
    assert!(matches!(fate, Fate::Unknown { watched: 10..1000, trend: None }), "{fate}");
}

#[test]
fn copies_of_the_cells_count_against_the_memory() {
    let soup = crate::engine::life::soup::Soup { width: 400, height: 400, percent: 50, seed: 1 };
    let pattern = AnyPattern::new(soup.cells(Default::default()).unwrap(), AnyRule::LIFE);
    let (limit, watch_limit) = (3 * pattern.cells.memory(), WatchLimit { generations: 4, ..WatchLimit::USUAL });
    let options = Options { max_memory: limit, ..Options::default() };
    AnyUniverse::with_options(&pattern, options).unwrap().advance(4u8, &Control::new()).unwrap();
    assert_eq!(identify(&pattern, watch_limit, options, &Control::new()), Err(UniverseError::OutOfMemory { limit }));
    let roomy = identify(&pattern, watch_limit, Options { max_memory: 2 * limit, ..options }, &Control::new());
    assert_eq!(roomy.unwrap().fate, Fate::Unknown { watched: 4, trend: None });
}
