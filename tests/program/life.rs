use std::fs;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::support::Home;

#[test]
fn run_reports_exact_numbers() {
    let home = Home::new();
    let bounds = json!({"x": "-240", "y": "-258", "width": "501", "height": "525"});
    assert_eq!(
        home.ask(&["life", "run", "r-pentomino", "-g", "1,103"], 0),
        json!({"rule": "B3/S23", "generation": "1103", "population": "116", "bounds": bounds})
    );
    let gun = home.ask(&["life", "run", "gosper-glider-gun", "-g", "1e30"], 0);
    assert_eq!(gun["population"], "166666666666666666666666666713");
    assert_eq!(home.ask(&["life", "run", "o!", "-g", "1", "--rule", "HighLife"], 0)["bounds"], json!(null));
}

#[test]
fn a_written_file_goes_on_as_if_never_saved() {
    let home = Home::new();
    let straight = home.ask(&["life", "run", "acorn", "-g", "300"], 0);
    for name in ["a.rle", "a.RLE.gz", "a.mc", "a.mc.gz", "a.cells", "a.lif"] {
        let path = home.path().join(name);
        home.ask(&["life", "run", "acorn", "-g", "100", "-o", path.to_str().unwrap()], 0);
        let resumed = home.ask(&["life", "run", path.to_str().unwrap(), "-g", "200"], 0);
        assert_eq!(resumed["population"], straight["population"], "{name}");
        assert_eq!(resumed == straight, !name.ends_with("cells") && !name.ends_with("lif"), "{name}");
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let home = Home::new();
    let path = home.path().join("kept.rle");
    fs::write(&path, "3o!").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(home.refusal(&["life", "run", "glider", "-g", "0", "-o", path.to_str().unwrap()]).contains("read-only"));
    assert_eq!(fs::read_to_string(path).unwrap(), "3o!");
}

#[test]
fn every_warning_of_reading_and_writing_is_printed() {
    let home = Home::new();
    let path = home.path().join("far.rle");
    let mut command = home.command(&["life", "run", "-", "-g", "1e10", "-o", path.to_str().unwrap()]);
    let done = command.write_stdin("#C [[ PASTE o! 9 9 ]]\nBA$2.A$3A!").assert().success();
    let warnings = String::from_utf8_lossy(&done.get_output().stderr);
    assert!(["state 2", "PASTE", "2^31"].iter().all(|cause| warnings.contains(cause)), "{warnings}");
}

#[test]
fn a_lowered_memory_limit_does_not_hold_for_reading() {
    // Reading this soup takes more than 32 MiB, and holding it less than 24.
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut row = || (0..4096).map(|_| if dice.random() { 'o' } else { 'b' }).chain(['$']).collect::<String>();
    let soup = (0..4096).map(|_| row()).collect::<String>() + "!";
    let home = Home::new();
    let mut command = home.command(&["life", "run", "-", "-g", "0", "--max-memory", "24"]);
    command.write_stdin(soup).assert().success();
}

#[test]
fn identify_answers_yes_or_no() {
    let home = Home::new();
    assert_eq!(
        home.ask(&["life", "identify", "xq4_153"], 0),
        json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": -1, "speed": "c/4 diagonal", "apgcode": "xq4_153", "name": "glider"})
    );
    let diehard = home.ask(&["life", "identify", "diehard"], 0);
    assert_eq!((&diehard["kind"], &diehard["generation"]), (&json!("dies"), &json!(130)));
    assert_eq!(home.ask(&["life", "identify", "pulsar", "--max-generations", "2"], 1)["kind"], "unknown");
    assert_eq!(home.ask(&["life", "identify", "2o$o!"], 1)["becomes"]["name"], "block");
    assert!(home.ask(&["life", "list"], 0)["patterns"].as_array().unwrap().len() >= 30);
}

#[test]
fn refusals_name_their_cause() {
    let home = Home::new();
    let file = home.path().join("damaged.rle");
    fs::write(&file, "x = 3, y = 3\nbo$2bo$\n3q!").unwrap();
    let file = file.to_str().unwrap();
    for (arguments, cause) in [
        (&[file][..], "damaged.rle: line 3: 'q'"),
        (&[file, "--restricted"], "opens no files"),
        (&["glider", "--restricted", "-o", "out.rle"], "writes no files"),
        (&["gun"], "the library has gosper-glider-gun"),
        (&["glider", "--rule", "B3/S23:K8*,8*"], "Klein bottle"),
        (&["glider", "--rule", "B3/S23:T2,2"], "does not fit the torus"),
        (&["glider", "-o", "out.bmp"], "end the name with .rle"),
    ] {
        let message = home.refusal(&[&["life", "run", "-g", "1"], arguments].concat());
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_drawing_survives_a_kill_and_is_written_to_a_file() {
    let home = Home::new();
    let save = home.path().join("saves/life.toml");
    let mut player = home.play(&["life"]);
    player.sees("Pop 0").types("\rl\rl\r").sees("Pop 3");
    player.waits_until("the save", |_| fs::read_to_string(&save).is_ok_and(|text| text.contains("3 cells")));
    player.signal(rustix::process::Signal::KILL).exit_code();

    let out = home.path().join("queen.rle");
    let mut player = home.play(&["life"]);
    player.sees("Pop 3").types(&format!(".w{}\r", out.display())).sees("Written").types("q");
    assert_eq!(player.exit_code(), 0);
    assert!(fs::read_to_string(out).unwrap().ends_with("o$o$o!\n"));
}

#[cfg(unix)]
#[test]
fn an_endless_jump_gives_way_to_keys() {
    let home = Home::new();
    let mut player = home.play(&["life", "rule = B2/S 2o$bo$o2bo!"]);
    player.sees("Gen 0").types("g1e9\r").sees("jumping").types("0.").sees("Gen 1 ");
}

#[test]
fn a_pattern_goes_down_a_pipe_in_each_format() {
    let home = Home::new();
    for (format, start) in [("rle", "#"), ("cells", "!"), ("lif", "#Life 1.06"), ("mc", "[M2]")] {
        let printed =
            home.command(&["life", "run", "acorn", "-g", "100", "-o", "-", "--format", format]).output().unwrap();
        assert!(printed.stdout.starts_with(start.as_bytes()), "{format}");
        let mut next = home.command(&["life", "run", "-", "-g", "5106", "--json"]);
        let answer = next.write_stdin(printed.stdout).output().unwrap().stdout;
        assert!(String::from_utf8_lossy(&answer).contains(r#""population":"633""#), "{format}");
    }
    assert!(home.refusal(&["life", "run", "acorn", "-g", "1", "-o", "-", "--json"]).contains("alone"));
}

#[test]
fn a_series_has_each_whole_step_and_is_bounded() {
    let home = Home::new();
    let answer = home.ask(&["life", "run", "r-pentomino", "-g", "5", "--every", "2"], 0);
    let point = |generation, population| json!({"generation": generation, "population": population});
    assert_eq!(answer["series"], json!([point("0", "5"), point("2", "7"), point("4", "8")]));
    assert_eq!(answer["generation"], "5");
    assert!(home.refusal(&["life", "run", "acorn", "-g", "1e9", "--every", "1"]).contains("--every 1001 would fit"));
    assert!(home.refusal(&["life", "run", "acorn", "-g", "9", "--every", "0"]).contains("the least is 1"));
}

#[test]
fn a_picture_is_written_unless_it_is_too_large_or_the_game_is_hosted() {
    let home = Home::new();
    let path = home.path().join("pulsar.GIF");
    let draw = ["life", "picture", "pulsar", "-o", path.to_str().unwrap()];
    assert!(home.refusal(&[&draw[..], &["--restricted"]].concat()).contains("--restricted"));
    assert!(home.refusal(&[&draw[..], &["--scale", "1000"]].concat()).contains("16,384"));
    assert!(home.refusal(&["life", "picture", "pulsar", "-o", "pulsar.rle"]).contains(".png"));
    assert!(!path.exists());
    let answer = home.ask(&draw, 0);
    assert_eq!([&answer["frames"], &answer["loops"], &answer["width"]], [&json!(3), &json!(true), &json!(456)]);
    assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
}
