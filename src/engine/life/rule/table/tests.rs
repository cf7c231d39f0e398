use std::collections::BTreeMap;

use super::neighbourhood::{CENTRE, NEIGHBOURHOODS, Symmetry};
use super::*;
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::life::formats::tests::mutated;
use crate::engine::life::{AnyRule, BudgetError};

const DRIFT: &str = "@RULE Drift
Prose, which is not kept.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
0,a,b,0,1,1 # a remark
100002
@ICONS
XPM
@COLORS
0 0 255 255 0 0 blue to red
0 9 9 9
@NAMES
2 the trail
";

/// Each cell takes the state of its western neighbour.
const TREE: &str = "@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8
1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

fn read(text: &str) -> Result<RuleTable, TableError> {
    RuleTable::read(text, 1, Budget::default())
}

/// From the centre and its neighbours to the north, east, south and west.
fn cross([centre, north, east, south, west]: [CellState; 5]) -> [CellState; 9] {
    [0, north, 0, west, centre, east, 0, south, 0]
}

#[test]
fn a_table_has_transitions_colours_names_and_a_source() {
    let table = read(DRIFT).unwrap();
    let after = [[0, 2, 1, 0, 1], [0, 0, 0, 1, 1], [1, 0, 0, 0, 0], [1, 2, 0, 0, 0]].map(|it| table.next(&cross(it)));
    assert_eq!(after, [1, 0, 2, 1]);
    assert_eq!(
        [0, 1, 2, 3].map(|state| table.colour(state)),
        [Some([9; 3]), Some([0, 0, 255]), Some([255, 0, 0]), None]
    );
    assert_eq!([1, 2].map(|state| table.state_name(state)), [None, Some("the trail")]);
    let source = table.source().unwrap();
    assert!(!source.contains("Prose") && !source.contains("XPM"));
    assert_eq!(read(source).unwrap(), table);
    assert_eq!(read(&format!("\u{feff}{}", DRIFT.replace('\n', "\r\n"))).unwrap(), table);
}

#[test]
fn a_tree_reads_north_west_east_south_and_centre() {
    let table = read(TREE).unwrap();
    assert_eq!([[0, 0, 0, 0, 1], [1, 1, 1, 1, 0]].map(|it| table.next(&cross(it))), [1, 0]);
}

#[test]
fn a_slip_is_named_with_its_line() {
    for (text, sound, slip, message) in [
        (DRIFT, "Drift", "../Drift", "line 1: @RULE needs a name"),
        (DRIFT, "@RULE", "RULE", "there is no line such as \"@RULE MyRule\""),
        (DRIFT, "@TABLE", "@TABEL", "the rule has neither"),
        (DRIFT, "n_states:3", "n_states:257", "line 4: \"257\" is not a number of states"),
        (DRIFT, "n_states:3", "", "line 7: a line such as \"n_states:4\""),
        (DRIFT, "vonNeumann", "Margolus", "line 5: \"Margolus\" is not one of Moore, "),
        (DRIFT, ":none", ":rotate8", "line 6: \"rotate8\" is not one of none, rotate4, "),
        (DRIFT, "b={a}", "b={c}", "line 8: \"c\" is not a state, or a variable"),
        (DRIFT, "b={a}", "b={}", "line 8: \"b={}\" is not a variable"),
        (DRIFT, "0,1,1 ", "0,7,1 ", "line 9: there is no state 7; this rule has states 0 to 2"),
        (DRIFT, "0,1,1 ", "0,1 ", "line 9: this line needs 6 entries, and has 5"),
        (DRIFT, "100002", "1000002", "line 10: this line needs 6 entries, and has 7"),
        (DRIFT, "100002", "1,0,0,0,0,a", "line 10: the new state \"a\""),
        (DRIFT, "100002", "Note this", "line 10: \"Note\" is not a state"),
        (DRIFT, "100002", "000002", "line 3: empty space does not stay empty"),
        (TREE, "4 4 5", "4 4 7", "line 12: node 7 is used before"),
        (TREE, "4 4 5", "4 4 3", "line 12: node 3 is not one level below"),
        (TREE, "1 1 1", "1 1 2", "line 7: there is no state 2"),
        (TREE, "5 6 6\n", "", "line 12: the tree has 7 nodes, and num_nodes says 8"),
        (TREE, "neighbors=4", "neighbors=8", "line 13: the last node has to be the root"),
    ] {
        let error = read(&text.replace(sound, slip)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(RuleTable::read("@RULE", 40, Budget::default()).unwrap_err().line(), Some(40));
}

/// Opposite neighbours have to be equal, so the diagram would have to remember four of 256 states.
fn vast_table() -> String {
    let all: Vec<_> = (0..=255).map(|state| state.to_string()).collect();
    let variables = format!("var a={{{}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}", all.join(","));
    format!("@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n{variables}\n1,a,b,c,d,a,b,c,d,2")
}

#[test]
fn a_vast_table_is_refused_within_the_budget() {
    let error = read(&vast_table()).unwrap_err().to_string();
    assert_eq!(error, "line 10: the table expands to more than 16 million entries, which is the limit");
    let control = Control::new();
    let within = |bytes| RuleTable::read(&vast_table(), 1, Budget::new(bytes, &control)).unwrap_err().budget_error();
    assert_eq!(within(1 << 20), Some(BudgetError::OutOfMemory { limit: 1 << 20 }));
    control.cancel();
    assert_eq!(within(1 << 20), Some(BudgetError::Cancelled));
}

/// Every way in which a symmetry lets the entries of a ring be laid on the neighbours.
fn arrangements(symmetry: Symmetry, ring: usize) -> Vec<Vec<usize>> {
    let turned = |turns: usize| {
        (0..turns).map(move |turn| Vec::from_iter((0..ring).map(|at| (at + turn * ring / turns) % ring)))
    };
    let mirrored = |order: Vec<usize>| Vec::from_iter((0..ring).map(|at| order[(ring - at) % ring]));
    match symmetry {
        Symmetry::Turns(turns) => turned(turns).collect(),
        Symmetry::Mirrored(turns) => turned(turns).chain(turned(turns).map(mirrored)).collect(),
        Symmetry::Permute => (0..ring).fold(vec![Vec::new()], |orders, entry| {
            let with_entry =
                |order: Vec<usize>| (0..=entry).map(move |at| [&order[..at], &[entry], &order[at..]].concat());
            orders.into_iter().flat_map(with_entry).collect()
        }),
    }
}

/// The new state, if the entries of a transition match these cells, with each variable in one state throughout.
fn matched(row: &[char], variables: &BTreeMap<char, Vec<u8>>, cells: impl Iterator<Item = u8>) -> Option<u8> {
    let mut values = BTreeMap::new();
    for (entry, cell) in row.iter().zip(cells) {
        if !variables[entry].contains(&cell) || *values.entry(entry).or_insert(cell) != cell {
            return None;
        }
    }
    let output = row.last()?;
    Some(*values.get(output).unwrap_or(&variables[output][0]))
}

#[test]
fn random_tables_do_what_their_lines_say() {
    let (mut dice, mut changes) = (Dice::seeded(1), 0);
    for neighbourhood in NEIGHBOURHOODS {
        for &(name, symmetry) in neighbourhood.symmetries {
            let (states, ring) = (2 + dice.below(3) as u8, neighbourhood.ring);
            let orders = arrangements(symmetry, ring.len());
            let mut text =
                format!("@RULE R\n@TABLE\nn_states:{states}\nneighborhood:{}\nsymmetries:{name}\n", neighbourhood.name);
            let mut variables: BTreeMap<_, _> = ('0'..).zip((0..states).map(|state| vec![state])).collect();
            for variable in 'a'..='p' {
                let left_out = dice.below(2 * usize::from(states)) as u8;
                variables.insert(variable, (0..states).filter(|&state| state != left_out).collect());
                text += &format!("var {variable}={:?}\n", variables[&variable]).replace('[', "{").replace(']', "}");
            }
            let names: Vec<char> = variables.keys().copied().collect();
            let mut rows = vec![vec!['0'; ring.len() + 2]];
            for _ in 0..if orders.len() > 1000 { 2 } else { 12 } {
                let mut row: Vec<_> = (0..=ring.len()).map(|_| names[dice.below(names.len())]).collect();
                // Where a transition can match in several ways, only the centre's variable has one value.
                let copied = if orders.len() == 1 { dice.below(row.len()) } else { 0 };
                row.push(if dice.below(3) == 0 { row[copied] } else { names[dice.below(states.into())] });
                rows.push(row);
            }
            rows.iter()
                .for_each(|row| text += &(row.iter().map(|entry| format!("{entry},")).collect::<String>() + "\n"));
            let table = read(&text).unwrap();
            for _ in 0..(100_000 / orders.len()).clamp(4, 300) {
                let block = [(); 9].map(|_| dice.below(states.into()) as u8);
                let cells = |order: &Vec<usize>| {
                    Vec::from_iter([CENTRE].into_iter().chain(order.iter().map(|&at| ring[at])).map(|at| block[at]))
                };
                let outcome = |row: &Vec<char>| {
                    orders.iter().find_map(|order| matched(row, &variables, cells(order).into_iter()))
                };
                let wanted = rows.iter().find_map(outcome).unwrap_or(block[CENTRE]);
                assert_eq!(table.next(&block), wanted, "{block:?} under\n{text}");
                changes += usize::from(wanted != block[CENTRE]);
            }
        }
    }
    assert!(changes > 1000, "only {changes} cells changed");
}

#[test]
fn where_turns_of_a_transition_disagree_the_state_listed_first_wins() {
    let text =
        "@RULE R\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\nvar a={2,1}\nvar b={a}\n0,a,b,a";
    assert_eq!(read(text).unwrap().next(&cross([0, 0, 2, 0, 1])), 2);
}

#[test]
fn mutated_tables_are_read_or_refused_without_a_panic() {
    const PIECES: &str = "@RULE X\n|@TABLE\n|@TREE\n|@COLORS\n|@NAMES\n|var |={|}|,|a|256|99999999999999999999|-|é|\n|#|\x1b|:|>|\"|symmetries:permute\n|neighborhood:Moore\n";
    let rounds = std::env::var("PEGBOARD_FUZZ_ROUNDS").map_or(5_000, |rounds| rounds.parse().unwrap());
    let (mut dice, pieces) = (Dice::seeded(2), PIECES.split('|').collect::<Vec<_>>());
    for round in 0..rounds {
        let text = String::from_utf8_lossy(&mutated([DRIFT, TREE][round % 2], &pieces, &mut dice)).into_owned();
        let words = match std::panic::catch_unwind(|| read(&text)).unwrap_or_else(|_| panic!("{text:?}")) {
            Err(error) => error.to_string(),
            Ok(table) => {
                assert!(read(table.source().unwrap()).is_ok_and(|back| back == table), "{text:?}");
                (0..=table.last_state()).filter_map(|state| table.state_name(state)).collect()
            }
        };
        assert!(!words.contains(char::is_control), "{text:?}");
    }
}

#[test]
fn a_name_that_is_not_built_in_asks_for_its_file_and_is_never_a_path() {
    let wanted = |written: &str| written.parse::<AnyRule>().unwrap_err().table_wanted().map(TableName::file_name);
    assert_eq!(wanted(" Banks-I:T8,8").as_deref(), Some("Banks-I.rule"));
    for written in ["../Codd", "/etc/Codd", "..", "rules\\Codd", "Co\0dd", "Hutton32"] {
        assert_eq!(wanted(written), None, "{written}");
    }
    let rule = AnyRule::with_table("Drift:T8,6", read(DRIFT).unwrap().into()).unwrap();
    assert_eq!((rule.to_string().as_str(), rule.last_state()), ("Drift:T8,6", 2));
}

#[test]
fn every_built_in_state_has_a_name_and_a_colour() {
    for (name, last_state) in
        [("WireWorld", 3), ("Langtons-Ant", 9), ("Langtons-Loops", 7), ("JvN29", 28), ("Nobili32", 31)]
    {
        let table = built_in(&name.to_uppercase()).unwrap();
        assert_eq!((table.name().as_str(), table.last_state(), table.source()), (name, last_state, None));
        assert!((0..=last_state).all(|state| table.colour(state).is_some() && table.state_name(state).is_some()));
        assert_eq!(table.next(&[0; 9]), 0);
    }
}

#[test]
fn wire_beside_one_or_two_heads_becomes_a_head() {
    let (table, mut dice) = (built_in("WireWorld").unwrap(), Dice::seeded(3));
    for _ in 0..2000 {
        let block = [(); 9].map(|_| dice.below(4) as u8);
        let heads = block.iter().filter(|&&state| state == 1).count();
        assert_eq!(
            table.next(&block),
            [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(block[CENTRE])]
        );
    }
}

#[test]
fn von_neumanns_signals_build_each_of_the_nine_quiet_states() {
    let table = built_in("JvN29").unwrap();
    let from_the_west = |cell, signal| table.next(&cross([cell, 0, 0, 0, if signal == '1' { 13 } else { 9 }]));
    let codes = ["10000", "10001", "1001", "1010", "1011", "1100", "1101", "1110", "1111"];
    assert_eq!(codes.map(|code| code.chars().fold(0, from_the_west)), [9, 10, 11, 12, 17, 18, 19, 20, 25]);
}

#[test]
fn signals_cross_only_under_nobilis_rule() {
    let junction = cross([25, 10, 9, 10, 13]);
    assert_eq!(["JvN29", "Nobili32"].map(|name| built_in(name).unwrap().next(&junction)), [25, 29]);
}
