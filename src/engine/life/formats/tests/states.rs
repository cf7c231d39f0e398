//! Files whose cells have more than two states, and rule tables that come with a pattern.

use super::super::*;
use super::mutated;
use crate::engine::dice::Dice;
use crate::engine::life::cells::Cells;
use crate::engine::life::rule::CellState;
use crate::engine::life::{Pattern, Rule};

const DRIFT: &str =
    "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,2\n";
const DRIFTING: &str = "x = 2, y = 1, rule = Drift\nAB!\n";
const MCELL: &str =
    "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 10x11\n#WRAP 1\n#D Two rows\n#L AA$\n#L ..aB\n";

fn read_as(scope: Scope, rule: Option<&str>, text: &str) -> Reading {
    let rule = rule.map(|rule| rule.parse().unwrap());
    read(text.as_bytes(), ReadOptions { rule, scope, ..ReadOptions::default() }).unwrap()
}

fn states(pattern: &AnyPattern) -> Vec<CellState> {
    pattern.cells.points().into_iter().map(|(_, state)| state).collect()
}

fn refusal(text: &str) -> String {
    text.parse::<AnyPattern>().unwrap_err().to_string()
}

#[test]
fn letters_stand_for_states() {
    let pattern: AnyPattern = "x = 7, y = 1, rule = /2/256\nA.2XpA$oyO!".parse().unwrap();
    assert_eq!(states(&pattern), [1, 24, 24, 25, 1, 255]);
    assert_eq!(pattern.population(), 6u8.into());
    assert!(pattern.write(Format::Rle).unwrap().ends_with("\nA.2XpA$AyO!\n"));
}

#[test]
fn a_forced_rule_converts_states_as_a_change_of_rule_does() {
    let wars = "x = 3, y = 1, rule = 345/2/4\nABC!";
    for (text, rule, kept, warning) in [
        (wars, "B3/S23", &[1][..], Some("only the cells in state 1 are kept")),
        (wars, "/2/3", &[1, 2], Some("only the cells in states 1 to 2 are kept")),
        (wars, "LifeHistory", &[1], Some("only the cells in state 1 are kept")),
        (wars, "WireWorld", &[1, 2, 3], None),
        ("[M2]\n#R WireWorld\n1 1 2 3 0\n", "/2/3", &[1, 2], Some("only the cells in states 1 to 2 are kept")),
        (&format!("{DRIFTING}{DRIFT}"), "B3/S23", &[1], Some("only the cells in state 1 are kept")),
        (
            "x = 3, y = 1, rule = LifeHistory\nABC!",
            "WireWorld",
            &[1, 1],
            Some("the live cells are kept, without marks or walls"),
        ),
    ] {
        let reading = read_as(Scope::EveryState, Some(rule), text);
        assert_eq!(states(&reading.pattern), kept, "{text} under {rule}");
        assert_eq!(reading.warnings, Vec::from_iter(warning), "{text} under {rule}");
    }
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_with_its_line() {
    assert_eq!(refusal("x = 1, y = 2, rule = /2/3\nB$\nC!"), "line 3: there is no state 3; the rule has states 0 to 2");
    assert!(refusal("x = 1, y = 1, rule = /2/256\nyP!").starts_with("line 2: there is no state 256"));
    assert!(refusal("[M2]\n#R WireWorld\n1 4 0 0 1").starts_with("line 3: there is no state 4"));
}

#[test]
fn every_state_is_written_and_read_back_in_its_place() {
    let mut dice = Dice::seeded(13);
    for round in 0..60 {
        let (count, side) = ([3, 4, 25, 256][round % 4], 1 + dice.below(40));
        let corner = [0, -7, 1 << 20][round % 3];
        let mut place = || corner + dice.below(side) as i64;
        let points = Vec::from_iter((0..side * side / 2).map(|_| (place(), place())));
        let state = |&(x, y): &(i64, i64)| i64::rem_euclid(x / 3 * 7 + y * 31, count);
        let layer =
            |digit: u32| Cells::from_points(points.iter().copied().filter(|point| state(point) >> digit & 1 == 1));
        let rule: AnyRule = format!("/2/{count}").parse().unwrap();
        let pattern = AnyPattern::new(Layers::new((0..8).map(layer).collect()), rule);
        for format in [Format::Rle, Format::Macrocell] {
            let text = pattern.write(format).unwrap();
            assert_eq!(text.parse::<AnyPattern>().unwrap(), pattern, "{text}");
        }
    }
}

#[test]
fn a_two_state_format_is_refused_where_it_would_lose_states() {
    let pattern: AnyPattern = "x = 2, y = 1, rule = /2/3\nAB!".parse().unwrap();
    for format in [Format::Plaintext, Format::Life106] {
        assert!(pattern.write(format).unwrap_err().to_string().contains("only two states"));
    }
}

#[test]
fn marks_are_kept_on_request_and_walls_always() {
    let (marked, walled) = ("x = 3, y = 1, rule = LifeHistory\nABC!", "x = 3, y = 1, rule = LifeHistory\nABF!");
    let summary = |Reading { pattern, .. }| (pattern.rule.has_marks(), states(&pattern), pattern.population());
    assert_eq!(summary(read_as(Scope::LiveCells, None, marked)), (false, vec![1, 1], 2u8.into()));
    assert_eq!(summary(read_as(Scope::EveryState, None, marked)), (true, vec![1, 2, 3], 2u8.into()));
    assert_eq!(summary(read_as(Scope::LiveCells, None, walled)), (true, vec![1, 2, 6], 1u8.into()));
    let forced = read_as(Scope::EveryState, Some("B3/S23"), walled);
    assert!(forced.warnings[0].contains("walls") && states(&forced.pattern) == [1]);
}

#[test]
fn the_public_pattern_takes_only_what_its_rule_can_say() {
    assert_eq!("x = 2, y = 1, rule = LifeHistory\nAB!".parse::<Pattern>().unwrap().rule(), Rule::LIFE);
    for text in ["rule = LifeHistory\nAF!", "rule = WireWorld\nAB!", "rule = B3/S23:P9,9\no!"] {
        assert_eq!(text.parse::<Pattern>().unwrap_err().line(), Some(1), "{text}");
    }
}

#[test]
fn a_table_may_stand_after_its_pattern_or_before_it_or_alone() {
    let after: AnyPattern = format!("{DRIFTING}{DRIFT}").parse().unwrap();
    assert_eq!((after.rule.to_string(), states(&after)), ("Drift".into(), vec![1, 2]));
    let forum_post = format!("Try this:\n[code]{DRIFT}[/code]\n[code]{DRIFTING}[/code]").replace('\n', "\r\n");
    assert_eq!(forum_post.parse::<AnyPattern>().unwrap(), after);
    assert_eq!(DRIFT.parse::<AnyPattern>().unwrap(), AnyPattern::new(Layers::default(), after.rule.clone()));
    assert_eq!(after.write(Format::Rle).unwrap().parse::<AnyPattern>().unwrap(), after);
    let save = write(&after, Format::Macrocell, WriteOptions { always_with_table: true, ..WriteOptions::default() });
    assert_eq!(save.unwrap().text.parse::<AnyPattern>().unwrap(), after);
}

#[test]
fn a_pattern_keeps_all_that_it_states_beside_a_table() {
    let placed = format!("#CXRLE Pos=5,5 Gen=9\n#N Two\n{DRIFTING}");
    let (coloured, wanted) =
        (format!("{DRIFT}@COLORS\n1 255 0 0\n"), format!("{placed}{DRIFT}").parse::<AnyPattern>().unwrap());
    let before: AnyPattern = format!("{coloured}{placed}").replace("@RULE", "@rule").parse().unwrap();
    assert_eq!((before.cells, before.generation, before.name), (wanted.cells, wanted.generation, wanted.name));
    for pattern in ["rule = Drift\nAB!", "[M2]\n#R Drift\n1 1 2 0 0"] {
        assert_eq!(states(&format!("{coloured}{pattern}").parse().unwrap()), [1, 2], "{pattern}");
    }
    let empty: AnyPattern = format!("[M2] (pegboard)\n#R Drift:T20,20\n#G 7\n{DRIFT}").parse().unwrap();
    assert_eq!((empty.rule.to_string(), empty.generation), ("Drift:T20,20".into(), 7u8.into()));
    assert_eq!(format!("!Rule: Drift\nOO\n{DRIFT}").parse::<AnyPattern>().unwrap().rule.to_string(), "Drift");
}

#[test]
fn a_rule_that_needs_no_table_is_not_replaced_by_one() {
    let coloured: AnyPattern = "x = 3, y = 1, rule = Life\n3o!\n@RULE Life\n@COLORS\n1 255 0 0".parse().unwrap();
    assert_eq!(coloured.rule, AnyRule::LIFE);
    let tabled = format!("{DRIFTING}{DRIFT}").replace("Drift", "LifeHistory");
    assert!(tabled.parse::<AnyPattern>().unwrap().rule.has_marks());
}

#[test]
fn a_picture_may_stand_under_a_history_header() {
    assert_eq!(states(&"x = 3, y = 2, rule = LifeHistory\n.O.\nO.O".parse().unwrap()), [1; 3]);
}

#[test]
fn a_late_rule_cannot_take_states_away() {
    for text in ["x = 3, y = 1, rule = WireWorld\nABC\n#R B3/S23:P9,9\n!", "[M2]\n#R /2/30\n1 29 0 0 0\n#R WireWorld"] {
        assert!(refusal(text).contains("this rule comes after cells"), "{text}");
    }
}

#[test]
fn a_slip_in_a_table_has_its_line_in_the_whole_text() {
    assert!(refusal(&format!("{DRIFTING}{DRIFT}1,0,0,7,0,2\n")).starts_with("line 10: there is no state 7"));
    assert!(refusal(&format!("{DRIFT}x = 1, y = 1, rule = Drift\nC!")).starts_with("line 9: there is no state 3"));
}

#[test]
fn a_map_rule_may_keep_its_padding() {
    let life = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(format!("x = 1, y = 1, rule = {life}==\no!").parse::<AnyPattern>().unwrap().rule, AnyRule::LIFE);
}

#[test]
fn mcell_gives_its_board_as_the_grid_and_centres_the_cells_as_golly_does() {
    let pattern: AnyPattern = MCELL.parse().unwrap();
    assert_eq!(pattern.rule, "345/2/40:T10,11".parse().unwrap());
    assert_eq!(pattern.cells.points(), [((-1, 0), 1), ((0, 0), 1), ((1, 1), 26)]);
    assert_eq!(pattern.comments, ["Two rows"]);
    assert!(refusal(&MCELL.replace("Generations", "Cyclic CA")).starts_with("line 2: MCell's game \"Cyclic CA\""));
    assert!(refusal(&MCELL.replace("#L AA", "AA")).starts_with("line 7: \"AA$\" is not a line of MCell"));
    assert!(refusal(&MCELL.replace("10x11", "ten")).starts_with("line 4: \"ten\" is not the size"));
}

/// `PEGBOARD_FUZZ_ROUNDS` makes this a long fuzzing run.
#[test]
fn mutated_files_of_many_states_are_read_or_refused_without_a_panic() {
    let macrocell = "[M2]\n#R /2/30\n1 1 0 29 2\n1 0 3 0 0\n2 1 2 0 1\n";
    let (after, before) = (format!("{DRIFTING}{DRIFT}"), format!("{DRIFT}{DRIFTING}"));
    let files = [&after, &before, MCELL, macrocell, "x = 3, y = 2, rule = LifeSuper:K8*,8\nA2F$pAMB!"];
    let pieces = [
        &files[..],
        &["@RULE ", "@TREE", "\n#R Life\n", "\n", "#L ", "yO", "jX", "99999999999", "$", ":P2,2", "é", "="],
    ]
    .concat();
    let mut dice = Dice::seeded(5);
    for _ in 0..std::env::var("PEGBOARD_FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap()) {
        let bytes = mutated(files[dice.below(files.len())], &pieces, &mut dice);
        let shown = String::from_utf8_lossy(&bytes);
        if let Ok(pattern) = AnyPattern::read(&bytes) {
            let options = WriteOptions { always_with_table: true, ..WriteOptions::default() };
            let back: AnyPattern = write(&pattern, Format::Macrocell, options).unwrap().text.parse().unwrap();
            assert!((&back.cells, &back.rule) == (&pattern.cells, &pattern.rule), "{shown:?}");
        }
    }
}
