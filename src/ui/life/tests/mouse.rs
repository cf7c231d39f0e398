//! The mouse on the plane.

use ratatui::layout::{Offset, Position};

use super::*;
use crate::ui::keys::Direction::{Down, Right, Up};
use crate::ui::mouse::Button::{self, Main, Secondary};
use crate::ui::mouse::MouseAction::{Drag, Press, Release, Wheel};

fn plane(pattern: &str) -> Harness {
    let reading = formats::read(pattern.as_bytes(), Default::default()).unwrap();
    Harness::new(|cx| open(Some(reading), None, cx))
}

fn drag<'a>(player: &'a mut Harness, button: Button, way: &[(u16, u16)]) -> &'a mut Harness {
    player.mouse(Press(button), way[0]);
    way[1..].iter().fold(player, |player, &place| player.mouse(Drag, place)).mouse(Release, way[way.len() - 1])
}

fn cursor_in_words(player: &mut Harness) -> String {
    let text = player.text();
    text.lines().find_map(|line| Some(line.split_once("  x ")?.1.to_owned())).unwrap()
}

#[test]
fn a_click_toggles_the_cell_under_it_at_every_zoom_that_can_draw() {
    for zoom in ["", "+", "++", "-"] {
        let mut player = plane("o!");
        let cell = player.keys(zoom).focus().unwrap();
        assert_ne!(player.text_at_focus().chars().next(), Some('·'));
        player.keys("lll").click_at(cell).sees("x 0 y 0").sees("Pop 0").click_at(cell).sees("Pop 1");
    }
}

#[test]
fn a_drag_draws_an_unbroken_line_that_is_one_step_to_undo() {
    let mut player = plane("o!");
    drag(&mut player, Main, &[(5, 3), (25, 3), (25, 6), (45, 9)]).sees("Pop 25");
    player.keys("u").sees("Pop 1 ").keys("U").sees("Pop 25");
    drag(&mut player, Main, &[(5, 3), (15, 3)]).sees("Pop 19").keys("u").sees("Pop 25");
}

#[test]
fn a_line_stops_at_the_edge_of_the_view_and_of_a_grid() {
    drag(&mut plane("o!"), Main, &[(1, 3), (300, 3)]).sees("Pop 40");
    let mut player = plane("x = 1, y = 1, rule = B3/S23:T8,8\no!");
    let Position { x, y } = player.keys("j").focus().unwrap();
    drag(&mut player, Main, &[(x, y), (79, y)]).sees("x 3 ");
}

#[test]
fn a_run_waits_for_a_line() {
    let mut player = plane("bo$2bo$3o!");
    player.keys(" ").mouse(Press(Main), (5, 3));
    let held = player.text();
    assert_eq!(player.wait(SECOND).text(), held);
    assert_ne!(player.mouse(Release, (5, 3)).wait(SECOND).text(), held);
}

#[test]
fn a_drag_pans_with_another_button_or_from_afar() {
    for (zoom, button) in [("", Secondary), ("----", Main)] {
        let mut player = plane("o!");
        let Position { x, y } = player.keys(zoom).focus().unwrap();
        drag(&mut player, button, &[(x, y), (x - 4, y), (x - 10, y + 3)]).sees("Pop 1 ").sees("x 0 y 0");
        assert_eq!(player.focus(), Some(Position::new(x - 10, y + 3)));
    }
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let (mut player, pointer) = (plane("o!"), Position::new(13, 5));
    let cell = cursor_in_words(player.mouse(Press(Secondary), pointer).mouse(Release, pointer));
    let before = player.keys("LL").text();
    for direction in [Down; 9].into_iter().chain([Up; 9]) {
        assert_eq!(
            (player.mouse(Wheel(direction), pointer).focus(), cursor_in_words(&mut player)),
            (Some(pointer), cell.clone())
        );
    }
    assert_eq!(player.keys("LL").text(), before);
    assert_ne!(cursor_in_words(player.mouse(Wheel(Right), pointer)), cell);
}

#[test]
fn a_drag_selects_and_a_second_click_stamps() {
    let mut player = plane("3o!");
    let Position { x, y } = player.focus().unwrap();
    drag(player.keys("v"), Main, &[(x - 4, y - 1), (x + 4, y + 1)]).sees("selecting 5×3").keys("yp");
    let place = Position::new(x, y) + Offset::new(12, 4);
    player.click_at(place).sees("Pop 3").click_at(place).sees("Pop 6");
}

#[test]
fn the_why_view_explains_a_cell_before_a_click_toggles_it() {
    plane("3o!").keys("e").click_at((5, 3)).sees("Pop 3").sees("stays empty").click_at((5, 3)).sees("Pop 4");
}

#[test]
fn the_ways_of_the_welcome_can_be_clicked() {
    Harness::new(|cx| open(None, None, cx))
        .click("Cells live")
        .sees("Cells live")
        .click("watch a glider gun")
        .sees("Gosper");
}
