use super::*;

fn grid(text: &str) -> Grid {
    Grid::parse(&text.to_lowercase()).unwrap()
}

#[test]
fn every_spelling_has_one_plain_form() {
    for (plain, name, spellings) in [
        ("", "plane", &["P", "T0,0", "P0"][..]),
        (":P30,20", "bounded plane", &["P30x20"]),
        (":P0,20", "strip", &["P,20"]),
        (":T10,10", "torus", &["T10", "T10,", "T10+10,10"]),
        (":T10,0", "tube", &[]),
        (":T10+3,10", "shifted torus", &["T10+13"]),
        (":T10,8-3", "shifted torus", &["T10,8-11"]),
        (":K10,8*", "Klein bottle", &["K10,8"]),
        (":K10*+1,10", "Klein bottle", &["K10*-3"]),
        (":K9*,8", "Klein bottle", &["K9*+1,8"]),
        (":C7,7", "cross-surface", &["C7"]),
        (":S7", "sphere", &["S7,7"]),
    ] {
        for spelling in spellings.iter().copied().chain([plain.trim_start_matches(':')]) {
            assert_eq!((grid(spelling).to_string().as_str(), grid(spelling).name()), (plain, name));
        }
    }
}

#[test]
fn impossible_grids_are_refused_with_the_cause() {
    for (cause, texts) in [
        ("unknown grid", &["q5", "5", "é"][..]),
        ("size", &["t2000000001", "p5,5,5", "k0,5", "c5,0", "s0", "s5,6", "t5+", "t5+99999999999999999999"]),
        ("twist", &["t5*,5", "k6*,6*", "c5*"]),
        ("shift", &["p5+1,5", "t5+1,5+1", "t0+1,5", "t5+1,0", "k6+1,6*", "c5+1", "s5+1"]),
    ] {
        for text in texts {
            assert!(Grid::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}

#[test]
fn edges_and_corners_are_joined_as_bgolly_joins_them() {
    // The cells are lettered in reading order. Each rim is read clockwise from its top left corner.
    for (text, rim) in [
        ("P3,2", ".............."),
        ("T3,2", "fdefdadacbacfc"),
        ("T3+1,2", "efdefadbacbafc"),
        ("K4*,2", "ehgfehaedabcdahd"),
        ("K4*+1,2", "hgfehgaecdabcdhd"),
        ("C3,2", "afedcdafabcdcf"),
        ("S2", "aacbcdddbcba"),
    ] {
        let [Some(columns), Some(rows)] = grid(text).sides() else { unreachable!() };
        let (left, top, right, bottom) = (columns.start - 1, rows.start - 1, columns.end, rows.end);
        let places = (left..right).map(|x| (x, top)).chain((top..bottom).map(|y| (right, y)));
        let places = places.chain((left + 1..=right).rev().map(|x| (x, bottom)));
        let places = places.chain((top + 1..=bottom).rev().map(|y| (left, y)));
        let letter = |(x, y)| char::from(b'a' + ((y - rows.start) * (right - columns.start) + x - columns.start) as u8);
        assert_eq!(places.map(|(x, y)| grid(text).land(x, y).map_or('.', letter)).collect::<String>(), rim, "{text}");
    }
}

#[test]
fn a_cell_is_a_neighbour_of_its_neighbours_at_any_range() {
    for text in ["P5,4", "T5,4", "T5,0", "T5+2,4", "T5,4-1", "K6*+1,5", "K5,4*", "C5,4", "S5"] {
        let (grid, cells) = (grid(text), || (-2..2).flat_map(|x| (-2..2).map(move |y| (x, y))));
        for range in [1, 3, 12] {
            let around = |(x, y): (i64, i64)| {
                (-range..=range).flat_map(move |dx| (-range..=range).filter_map(move |dy| grid.land(x + dx, y + dy)))
            };
            for (a, b) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
                assert_eq!(around(a).any(|cell| cell == b), around(b).any(|cell| cell == a), "{text} {a:?} {b:?}");
            }
        }
    }
}

#[test]
fn far_points_land_and_areas_are_clipped() {
    let (far, point) = (BigInt::from(10).pow(30), |x: BigInt, y: BigInt| Point { x, y });
    assert_eq!(grid("T0,10").land_point(&point(far.clone(), &far + 7)), Some(point(far.clone(), (-3).into())));
    assert_eq!(grid("P0,10").land_point(&point(far.clone(), 5.into())), None);
    assert_eq!(grid("T2000000000-7,2000000000").land_point(&point(0.into(), -&far)), Some(Point::default()));
    let area = point(-&far, 2.into()).span_to(&point(far.clone(), 9.into()));
    assert_eq!(grid("P0,10").clip(&area), Some(Bounds { height: 3u8.into(), ..area.clone() }));
    assert!(grid("P0,20").holds(&area) && !grid("P0,19").holds(&Bounds { y: 3.into(), ..area.clone() }));
    assert_eq!(grid("S4").clip(&area), None);
}
