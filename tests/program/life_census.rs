use serde_json::json;

use crate::support::Home;

#[test]
fn a_census_is_printed_with_its_groups() {
    let home = Home::new();
    let blinkers = json!({"apgcode": "xp2_7", "name": "blinker", "kind": "oscillator", "count": 4, "period": 2});
    let groups = json!([{"name": "traffic light", "count": 1}]);
    assert_eq!(
        home.ask(&["life", "census", "bo$3o!"], 0),
        json!({"generation": 9, "outcome": "settled", "objects": [blinkers], "groups": groups, "patches": 0})
    );
    assert_eq!(home.ask(&["life", "census", "acorn", "--max-generations", "50"], 1)["outcome"], "unsettled");
    assert!(home.refusal(&["life", "census", "soup:a:D3"]).contains("no symmetry \"D3\""));
    assert!(home.refusal(&["life", "census", "glider", "--rule", "WireWorld"]).contains("two states"));
}

#[test]
fn identify_says_what_settles_and_what_a_gun_fires() {
    let home = Home::new();
    let identify = |pattern| home.ask(&["life", "identify", pattern, "--max-generations", "2000"], 1);
    let (ash, gun) = (identify("r-pentomino"), identify("gosper-glider-gun"));
    assert_eq!(
        (&ash["settles"], &ash["objects"][0]["count"]),
        (&json!({"generation": 1103, "population": "116"}), &json!(8))
    );
    assert_eq!(gun["grows"], json!({"period": 30, "cells": 5, "emits": "xq4_153"}));
    assert_eq!(gun["objects"][0]["kind"], "gun");
}

#[test]
fn the_seed_of_a_find_gives_it_again() {
    let home = Home::new();
    let search =
        home.ask(&["life", "search", "--prefix", "a", "--first", "70", "--soups", "90", "--symmetry", "d4_+2"], 0);
    let rarest = search["objects"].as_array().unwrap().last().unwrap();
    let census = home.ask(&["life", "census", &format!("soup:{}:D4_+2", rarest["seeds"][0].as_str().unwrap())], 0);
    assert!(census["objects"].as_array().unwrap().iter().any(|object| object["apgcode"] == rarest["apgcode"]));
    assert!(home.refusal(&["life", "search", "--rule", "Seeds"]).contains("soups explode"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_a_search_has() {
    let home = Home::new();
    let mut player = home.play(&["life", "search", "--soups", "1e12", "--json"]);
    player.sees("Searching");
    player.types("\x03");
    player.sees("unsettled_count");
    assert_eq!(player.exit_code(), 0);
}
