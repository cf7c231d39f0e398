use super::*;
use crate::engine::Limits;
use crate::ui::harness::Harness;
use crate::ui::life::open_search;

const ROUND: Duration = Duration::from_millis(150);

fn search(rule: &str) -> Harness {
    Harness::new(|cx| open_search(rule.parse().unwrap(), cx))
}

fn soups_on_disk(screen: &Harness) -> u64 {
    let stored = screen.read(&[COLLECTION.any()]);
    stored.get(COLLECTION).and_then(|it| it.record(&AnyRule::LIFE, Symmetry::NONE)).map_or(0, |record| record.soups)
}

#[test]
fn it_rests_when_paused_and_goes_on_where_it_stopped() {
    let mut screen = search("Life");
    screen.wait(ROUND).sees("8 soups have left").sees("soups/s").keys(" ").sees("paused");
    assert!(screen.wait(20 * ROUND).is_idle() && soups_on_disk(&screen) == 8);
    let mut resumed = screen.restart(|cx| open_search(AnyRule::LIFE, cx));
    let mut straight = search("Life");
    assert_eq!(resumed.keys(" ").sees("12 soups").text(), straight.wait(2 * ROUND).keys(" ").text());
}

#[test]
fn a_find_opens_its_soup_and_there_is_a_way_back() {
    let mut screen = search("Life");
    let before = screen.keys(" jj").text();
    screen.keys("<Enter>").sees("soup:").sees("running").sees("returns to the search");
    assert_eq!(screen.keys("<Esc>").text(), before);
    screen.keys("<Esc>").sees("Gen ").keys("<Esc>").sees("Mastermind");
}

#[test]
fn the_collection_shows_what_is_still_to_be_found() {
    let mut screen = search("Life");
    screen
        .keys(" <Tab>")
        .sees("✓ Block")
        .sees("not yet")
        .sees("Still to be found")
        .keys("<Enter>")
        .sees("No soup of yours");
    screen.resize(40, 16).sees("Still to be found").sees("Collection");
}

#[test]
fn each_symmetry_and_rule_has_its_own_count() {
    let mut screen = search("B3/S23:T50,50");
    screen.keys(" s").sees("C2_1, a half turn").sees_no("soups have").keys("S").sees("4 soups have");
    screen.keys("RWireWorld<Enter>").sees("needs a rule with two states").sees("stopped");
    assert!(screen.wait(20 * ROUND).is_idle());
    screen.keys("R<Enter>").sees("8 soups have");
}

#[test]
fn a_hosted_search_stops_when_nobody_is_there() {
    let mut screen = search("Life");
    screen.context().environment.limits = Limits::HOSTED;
    screen.clock.now += Limits::HOSTED.life.search_time.unwrap();
    screen.wait(ROUND).sees("A hosted search rests").sees("4 soups").keys(" ").sees("8 soups");
}
