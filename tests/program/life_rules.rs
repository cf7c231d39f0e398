//! Life's other rules on the command line: finding tables, marks, and identifying.

use std::fs;

use crate::support::Home;

/// A cell leaves a dead copy of itself behind, one place further east in each generation.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={0,1,2}\n0,0,0,0,1,1\n1,0,0,0,a,2\n";
const DRIFTING: &str = "x = 1, y = 1, rule = Drift\nA!\n";

fn population(home: &Home, pattern: &str, flags: &[&str]) -> String {
    home.ask(&[&["life", "run", pattern, "-g", "9"], flags].concat(), 0)["population"].as_str().unwrap().into()
}

#[test]
fn a_table_is_found_beside_the_pattern_in_a_named_folder_and_in_the_data_folder() {
    for (folder, needs_flag) in [("patterns", false), ("elsewhere", true), ("rules", false)] {
        let home = Home::new();
        let (pattern, folder) = (home.path().join("patterns/drift.rle"), home.path().join(folder));
        for folder in [&folder, pattern.parent().unwrap()] {
            fs::create_dir_all(folder).unwrap();
        }
        fs::write(&pattern, DRIFTING).unwrap();
        fs::write(folder.join("drift.rule"), DRIFT).unwrap();
        let flags = ["--rules", folder.to_str().unwrap()];
        assert_eq!(population(&home, pattern.to_str().unwrap(), if needs_flag { &flags } else { &[] }), "10");
    }
}

#[test]
fn a_missing_table_is_named_with_the_places_searched_and_a_slip_with_its_line() {
    let home = Home::new();
    let (rules, run) = (home.path().join("rules"), ["life", "run", DRIFTING, "-g", "1"]);
    let refusal = home.refusal(&run);
    assert!(refusal.contains("no Drift.rule") && refusal.contains(rules.to_str().unwrap()), "{refusal}");
    fs::create_dir(&rules).unwrap();
    fs::write(rules.join("Drift.rule"), format!("{DRIFT}1,0,0,7,0,2\n")).unwrap();
    assert!(home.refusal(&run).contains("Drift.rule: line 9: there is no state 7"));
}

#[test]
fn a_name_reaches_no_other_folder_and_hosted_play_reads_no_table_file() {
    let home = Home::new();
    fs::create_dir(home.path().join("rules")).unwrap();
    for file in ["Drift.rule", "rules/Drift.rule"] {
        fs::write(home.path().join(file), DRIFT).unwrap();
    }
    assert!(home.refusal(&["life", "run", "A!", "-g", "1", "--rule", "../Drift"]).contains("../Drift"));
    assert!(home.refusal(&["--restricted", "life", "run", DRIFTING, "-g", "1"]).contains("Drift"));
    assert_eq!(population(&home, &format!("{DRIFTING}{DRIFT}"), &["--restricted"]), "10");
}

#[test]
fn marks_are_written_back_only_on_request() {
    let (home, marked) = (Home::new(), "x = 3, y = 2, rule = LifeHistory\n2AD$AC!");
    let file = home.path().join("out.rle");
    for (flags, ending) in [(&[][..], "B3/S23\n2o$2o!\n"), (&["--marks"], "LifeHistory\n2AD$AC!\n")] {
        assert_eq!(population(&home, marked, &[flags, &["-o", file.to_str().unwrap()]].concat()), "4");
        assert!(fs::read_to_string(&file).unwrap().ends_with(ending));
    }
}

#[test]
fn objects_of_other_families_are_identified() {
    for (rule, cells, kind, period) in [
        ("/2/3", "2A$2B!", "spaceship", 1),
        ("/2/3:T9,9", "2A$2B!", "spaceship", 1),
        ("WireWorld", ".BA$C2.C$.2C!", "oscillator", 6),
        ("LifeHistory", ".A$2.A$3A!", "spaceship", 4),
        ("B3/S23:P9,9", "x = 3, y = 1\n3o!", "oscillator", 2),
    ] {
        let answer = Home::new().ask(&["life", "identify", cells, "--rule", rule], 0);
        assert_eq!((answer["kind"].as_str(), answer["period"].as_u64()), (Some(kind), Some(period)), "{rule}");
    }
}

#[test]
fn the_instruction_set_can_be_capped_and_a_wrong_cap_is_named() {
    let home = Home::new();
    let run = |cap: &str| {
        let arguments = ["life", "run", "r-pentomino", "--rule", "B2-a3/S12-i", "-g", "100", "--json"];
        home.command(&arguments).env("PEGBOARD_CPU", cap).output().unwrap()
    };
    for cap in ["portable", "neon", "AVX2", "avx512"] {
        assert!(run(cap).status.success() && run(cap).stdout == run("").stdout, "{cap}");
    }
    let refused = run("sse9");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("PEGBOARD_CPU is \"sse9\""));
}
