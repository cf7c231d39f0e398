use super::*;

/// Two blocks, a beehive and a blinker, none of them near the middle.
const ASH: &str = "2o18b2o$2o17bo2bo$20b2o20$2o18b3o$2o!";

#[test]
fn ash_is_counted_and_the_cursor_visits_each_object() {
    let mut screen = life(ASH);
    screen.keys("i").sees("2 blocks  1 blinker  1 beehive").sees_no("Cursor on");
    screen.keys(" ").sees("block 1 of 2, a still life").keys(" ").sees("block 2 of 2");
    screen.keys(" ").sees("blinker, an oscillator of period 2").keys("l").sees("Cursor on beehive");
    screen.keys("NN<Esc>i").sees("block 2 of 2").keys("<Esc><Enter>").sees("Pop 16 ");
}

#[test]
fn the_object_is_in_sight_above_the_panel_at_any_size() {
    for (width, height) in [(40, 16), (80, 24), (200, 60)] {
        let mut screen = life(ASH);
        screen.resize(width, height).keys("Gei");
        for _ in 0..4 {
            let text = screen.keys(" ").text();
            let (plane, _) = text.split_once("This pattern").unwrap();
            assert!(plane.contains(['█', '▀', '▄']), "{text}");
        }
    }
}

#[test]
fn closing_the_panel_brings_the_view_back() {
    let mut screen = life(ASH);
    let before = screen.text();
    assert_eq!(screen.keys("i<Esc>").text(), before);
}

#[test]
fn a_gun_is_called_a_gun() {
    life("gosper").keys("i").sees("a gun of period 30 that fires gliders");
}

#[test]
fn what_is_still_changing_can_be_taken_to_its_end() {
    let mut screen = life("herschel");
    screen.keys("i").sees("After 128 generations").sees("what it will leave").keys(" ").sees("Nothing has settled yet");
    screen.keys("g").sees("Gen 128 ").sees("It is made of").keys("h").sees("Cursor on ship");
}
