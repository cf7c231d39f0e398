use std::collections::HashSet;
use std::io::Cursor;

use super::*;
use crate::engine::life::formats::{ReadOptions, Scope};
use crate::engine::life::{BigInt, source};

fn pattern(written: &str) -> AnyPattern {
    source::resolve(written, ReadOptions { scope: Scope::EveryState, ..ReadOptions::default() })
        .unwrap()
        .unwrap()
        .pattern
}

fn request(format: PictureFormat, scale: u32) -> Request {
    Request { scale: NonZeroU32::new(scale), ..Request::new(format) }
}

fn drawn(pattern: &AnyPattern, request: Request) -> Result<(Vec<u8>, Facts), PictureError> {
    draw(pattern, request, Options::default(), &Control::new())
}

/// The rows of a PNG, as places in its palette.
fn png_rows(pattern: &AnyPattern, scale: u32) -> Vec<Vec<u8>> {
    let (bytes, facts) = drawn(pattern, request(PictureFormat::Png, scale)).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    assert_eq!(reader.next_frame(&mut pixels).unwrap().height, facts.height);
    pixels.chunks(facts.width as usize).map(Vec::from).collect()
}

/// Each frame as a viewer shows it.
fn gif_frames(written: &str, request: Request) -> (Vec<Vec<u8>>, Facts) {
    let (bytes, facts) = drawn(&pattern(written), request).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let (mut shown, mut frames) = (vec![0; (facts.width * facts.height) as usize], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, line) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            shown[y * facts.width as usize + usize::from(frame.left)..][..line.len()].copy_from_slice(line);
        }
        frames.push(shown.clone());
    }
    assert_eq!((decoder.repeat(), frames.len()), (gif::Repeat::Infinite, facts.frames as usize));
    (frames, facts)
}

fn sketch(rows: &[Vec<u8>]) -> Vec<String> {
    let mark = |&index: &u8| ['.', '+', '~'].get(usize::from(index)).copied().unwrap_or('#');
    rows.iter().map(|row| row.iter().map(mark).collect()).collect()
}

#[test]
fn cells_are_drawn_where_they_are_however_far_out() {
    let near = pattern("glider");
    let far = BigInt::from(-3).pow(201);
    let far = AnyPattern { cells: near.cells.shifted(&far, &-&far, Default::default()).unwrap(), ..near.clone() };
    for glider in [near, far] {
        assert_eq!(sketch(&png_rows(&glider, 1))[1..6], [".......", "...#...", "....#..", "..###..", "......."]);
    }
}

#[test]
fn a_small_grid_is_shown_from_edge_to_edge() {
    let rows = sketch(&png_rows(&pattern("x = 3, y = 1, rule = B3/S23:P5,3\n3o!"), 1));
    assert_eq!(rows[1..6], ["~~~~~~~~~", "~~.....~~", "~~.###.~~", "~~.....~~", "~~~~~~~~~"]);
}

#[test]
fn each_state_has_its_own_colour() {
    for (rule, states) in [("WireWorld", 3), ("LifeHistory", 6), ("345/2/4", 3), ("/2/256", 6)] {
        let pattern = pattern(&format!("x = 6, y = 1, rule = {rule}\n{}!", &"ABCDEF"[..states]));
        let (palette, rows) = (Palette::of(&pattern.rule), png_rows(&pattern, 1));
        assert!(palette.colours.len() <= 256);
        assert_eq!(rows[2][2..][..states].iter().collect::<HashSet<_>>().len(), states, "{rule}");
    }
    let wire = Palette::of(&"WireWorld".parse().unwrap());
    assert_eq!(wire.colours[usize::from(wire.index(3, 255))], [200, 125, 50]);
}

#[test]
fn a_huge_pattern_is_shrunk_and_shaded_by_density() {
    let rows = png_rows(&pattern(&format!("{}20000bo!", "640o$".repeat(64))), 0);
    assert!(rows[0].len() <= 1600);
    let lit: Vec<_> = rows.concat().into_iter().filter(|&index| index != Palette::EMPTY).collect();
    assert!(lit.last() < lit.iter().max(), "the lone cell is seen, and is dimmer than the slab");
}

#[test]
fn what_repeats_loops_over_one_period() {
    let torus = "x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!";
    for (written, period) in [("block", 1), ("pulsar", 3), ("glider", 4), ("gosper-glider-gun", 30), (torus, 96)] {
        let (frames, facts) = gif_frames(written, request(PictureFormat::Gif, 2));
        assert_eq!((frames.iter().collect::<HashSet<_>>().len(), facts.frames), (period as usize, period), "{written}");
        assert_eq!(facts.ending, Ending::Loops);
    }
}

#[test]
fn a_ship_and_the_grid_under_it_come_back_to_the_same_pixels() {
    for (ship, period) in [("glider", 4), ("loafer", 7), ("lwss", 4)] {
        let twice = Request { frames: NonZeroU32::new(2 * period), ..request(PictureFormat::Gif, 8) };
        let (frames, _) = gif_frames(ship, twice);
        let (first, second) = frames.split_at(period as usize);
        assert!(first == second && first[0] != first[1], "{ship}");
    }
}

#[test]
fn frames_and_steps_are_as_asked_and_a_short_life_is_shown_whole() {
    let gif = request(PictureFormat::Gif, 1);
    assert_eq!(gif_frames("pentadecathlon", Request { step: NonZeroU64::new(6), ..gif }).1.frames, 5);
    assert_eq!(gif_frames("pulsar", Request { frames: NonZeroU32::new(7), ..gif }).1.ending, Ending::Restarts);
    let (frames, _) = gif_frames("diehard", gif);
    assert_eq!(frames.iter().position(|frame| frame.iter().all(|&index| index == Palette::EMPTY)), Some(130));
}

#[test]
fn limits_are_refused_with_a_way_out() {
    let refusal = |request| drawn(&pattern("pulsar"), request).unwrap_err().to_string();
    assert!(refusal(request(PictureFormat::Png, u32::MAX)).ends_with("a scale of 470 would fit"));
    let frames = |frames, scale| Request { frames: NonZeroU32::new(frames), ..request(PictureFormat::Gif, scale) };
    assert_eq!(refusal(frames(1001, 1)), "a GIF has at most 1,000 frames");
    assert!(refusal(frames(1000, 100)).ends_with("346 frames would fit at this scale"));
    assert_eq!(refusal(Request { format: PictureFormat::Svg, ..frames(2, 1) }), "only a GIF has frames and steps");
}

#[test]
fn a_name_stays_text_in_a_drawing() {
    let (bytes, _) = drawn(&pattern("#N </title><script>&\u{ffff}\n3o!"), request(PictureFormat::Svg, 1)).unwrap();
    let svg = String::from_utf8(bytes).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;?</title>") && svg.contains("M2 2h3v1h-3z"), "{svg}");
}

#[test]
fn drawing_obeys_its_control() {
    let control = Control::new();
    control.cancel();
    for format in [PictureFormat::Png, PictureFormat::Svg, PictureFormat::Gif] {
        assert!(draw(&pattern("acorn"), Request::new(format), Options::default(), &control).is_err());
    }
}
