//! `pegboard learn` and `pegboard today`.

use serde_json::{Value, json};

use crate::support::Home;

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn the_list_has_what_is_done_and_passes_over_an_unknown_id() {
    let home = Home::new();
    let progress = "version = 1\n[lessons]\nlife-birth = 'done'\nlights-quiet = 'star'\nlights-to-come = 'star'\n";
    std::fs::write(home.path().join("lessons.toml"), progress).unwrap();
    let report = home.ask(&["learn"], 0);
    let chapters = items(&report["courses"]).iter().flat_map(|course| items(&course["chapters"]));
    let done = chapters.flat_map(|chapter| items(&chapter["lessons"])).filter(|lesson| lesson["done"] == true);
    assert_eq!(
        Value::from_iter(done.map(|lesson| json!([lesson["id"], lesson["star"]]))),
        json!([["life-birth", false], ["lights-quiet", true]])
    );
}

#[test]
fn an_unknown_lesson_is_refused_with_the_nearest() {
    assert!(Home::new().refusal(&["learn", "life-brith"]).contains("the nearest is life-birth"));
}

#[test]
fn today_writes_nothing() {
    let home = Home::new();
    let open = |game| json!({"game": game, "status": "open", "streak": 0});
    assert_eq!(home.ask(&["today"], 0)["games"], json!(["mastermind", "life", "lights"].map(open)));
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
