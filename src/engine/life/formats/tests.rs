mod states;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::life::cells::Cells;
use crate::engine::life::{AnyRule, BigInt, BigUint, BudgetError};

const FORMATS: [Format; 4] = [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell];

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const GLIDERS: &[&str] = &[
    "bo$2bo$3o!",
    "bo$2bo$3o",
    "x=3,y=3\nbo$2bo$3o",
    "x = 0, y = 0\r\nbo$2bo$3o!\r\n\x1a",
    "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
    "x = 3; y = 3; rule = \"Life\";\r b o $ 2 b o $\r\r3\ro !!",
    "x = 3, y = 3,\nrule = B3 / S23\n#C note\nbo$2bo$\n#C note\n3o!",
    "rule = 23/3, y = 3, x = 3 bo$2bo$3o! by Bob",
    "x = 3, y = 3, rule = Conway's Life bo$2bo$3o!",
    "x\u{a0}=\u{a0}3, y = 3\nbo$\u{200b}۲bo$3o!",
    "x = 3, y = 3\n1\n2bo$13bo$11b3o!\nfound on a Tuesday, by bob",
    "x = 4, y = 3, rule = LifeHistory\nBA.B$D.C$2AE!",
    "x = 3, y = 3, rule = B3/S23History\n.A$2.A$3A!",
    "2024\n****\nCode: Select all\n\nx = 3, y = 3\nbo$2bo$3o!\n[[ ZOOM 4 ]]",
    "My glider\n---------\nbo$2bo$3o!",
    "Try this: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o[/code]",
    "```rle\nx = 3, y = 3\nbo$2bo$3o\n```",
    "> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!",
    "<pre class=\"rle\"><code>x = 3, y = 3<br>\nbo$2bo$3o!<br/>\n</code></pre>",
    "\"bo$2bo$3o!\"",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    ".O\r\r\n..O\r\r\nOOO\r\r\n",
    ":glider: The smallest spaceship.\n\t.*.\n\t..*\n\t***\nIt was found in 1970.",
    ".o.\n..O\nooo",
    "x = 0, y = 0\n.O.\n..O\nOOO",
    ".#.\n..#\n###",
    "# a comment\n#\n.X.\n..X\nXXX",
    " *\n  *\n***",
    ". O .\n. . O\nO O O",
    "0,1,0\n0,0,1\n1,1,1",
    "010\n001\n111",
    ".0.\n..0\n000",
    ",O,\n,,O\nO,O,O",
    ";1\n;;1\n1;1;1",
    "\tx\t\n\t\tx\nx\tx\tx",
    "\t *\n\t  *\n\t***",
    "*** The glider ***\n.O.\n..O\nOOO",
    "x,y\n1,0 # the top\n2,1\n0,2\n1,2\n2,2",
    "#Life 1.05\n#P1 0\n*\n# P 0 2\n***\n#P2 1\n*",
    "#G is for glider\n#P 4 spaceship\nx = 3, y = 3, rule: 'B3/S23' # small\nbo\\$2bo\\$3o\\!",
    "x = 3, y = 3, rule = B3/S23 (Conway)\nbo$2bo$3o!",
    "□■□\n□□■\n■■■",
    "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***",
    "#Life 1.06\n.*\n..*\n***",
    "#Life 1.06\n0 -1\n1 0\n\n-1 1\n0 1\n1 1\n1 1",
    "#Life 1.05\n(0, −1)\n1,0\n-1;1\n0\t1\n+1 1\nThat is all.",
    "[M2] (golly 2.0)\n#R B3/S23\n$$..*$...*$.***$\n4 0 0 0 1",
    "[code]\n[m2]\n  .*$..*$***$\n[/code]",
    ".*$..*$***$\n4  0\t0 0 1",
    "[M2]\n#R LifeHistory\n1 2 1 0 0\n1 0 0 3 4\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4",
    "x = 3, y = 3\nbx$2by$\nxoy!",
    "by$2bx$3o4!",
    "bo$2bo$3o! by Bob!",
    "x,y\n1,0 #top\n2,1\n0,2\n1,2\n2,2",
    "1 0\n2 1\n0 2\n1 2\n2 2\n(That is all)",
    "x = 3, y = 3\nbo$2bo$3o\n12\n!",
    "x = 3, rule = Life\nbo$2bo$3o!",
    "x = , y = , rule =\nbo$2bo$3o!",
    "x = 3, y = rule = B3/S23\nbo$2bo$3o!",
    "x=3,y=3,color=(0, 128, 255),author=Billy Bob,date=4/5,layer2=1,rule=23/3\nbo$2bo$3o!",
    "x = 3, y = 3, color = 255 0 0, speed = c/4 bo$2bo$3o!",
    "x = 3, y = 3, B3/S23\nbo$2bo$3o!",
    "#CXRLE Generator=me Pos=4,4 Step=8^2 Gen=7 zoom\nbo$2bo$3o!",
    "#CXRLE Pos= Gen=\nbo$2bo$3o!",
    "#R Richard Guy saw it first\n#Rule of thumb: it flies\n#R 4/5/1970\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "#Life 1.05\n#Remark\n#R rather small\n.*\n..*\n***",
    "! \"glider\" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n",
    "!\n.O\n2.O\n3O",
    "[M2]\n#FRAMES 2 0 2^0\n**$**$\n4 0 0 0 1\n#FRAME 0 2\n.*$..*$***$\n4 0 0 0 3\n#FRAME 1 4",
    "# From the census\n\"xq4_456\"\n",
    "1.000000000000000000e+00 0.000000000000000000e+00\n2e0 1.0\n0. 2.\n10e-1 0.2E1\n2 2",
    "[[1 0]\n [2 1]\n [0 2]\n [1 2]\n [2 2]]",
    "array([[1., 0.],\n       [2., 1.],\n       [0., 2.],\n       [1., 2.],\n       [2., 2.]], dtype=float32)",
    "[(np.int64(1), np.int64(0)), (np.int64(2), np.int64(1)), (0, 2), (1, 2), (2, 2)]",
    "cells = {(1, 0), (2, 1),\n  (0, 2), (1, 2), (2, 2)}",
    "[\n [\n  1,\n  0\n ],\n [2, 1], [0, 2], [1, 2], [2, 2]\n]",
    "1,0 2,1 0,2 1,2 2,2",
    "1,-1 2,0 0,1 1,1 2,1",
    "1 0; 2 1\n0 2; 1 2; 2 2",
    "[1, 0, 2, 1, 0, 2,\n 1, 2, 2, 2]",
    "1 0 2 1 0 2 1 2 2 2",
    "# y x\n0 1\n1 2\n2 0\n2 1\n2 2",
    ",x,y\n0,1,0\n1,2,1\n5,0,2\n7,1,2\n9,2,2",
    ",0,1\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
    "   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2\n\n[5 rows x 2 columns]",
    "   0  1\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2",
    "0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2",
    "\"\",\"x\",\"y\"\n\"1\",1,0\n\"2\",2,1\n\"3\",0,2\n\"4\",1,2\n\"5\",2,2",
    "Cells,,\n,,\nnote,Row,Col\n\"top, alone\",0,1\n,1,2\n,2,0\n,,\n,2,1\n,2,2",
    "X (cells);Y (cells);alive\n1,0;0,0;TRUE\n9;9;FALSE\n2;1;1\n0;2;1\n1;2;1\n2;2;1",
    "1,0;0,0\n2,0;1,0\n0,0;2,0\n1,0;2,0\n2,0;2,0",
    "\"1,001\",0\n\"1,002\",1\n\"1,000\",2\n\"1,001\",2\n\"1,002\",2",
    "| x | y |\n|---|---|\n| 1 | 0 |\n| 2 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 2 |",
    "The x and y of a glider\n1 0\n2 1\n0 2\n1 2\n2 2",
    "0 1 0\n0 0 1\n1 1 1",
];

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    AnyPattern::read(bytes.as_ref()).map(|pattern| pattern.population()).unwrap_err().to_string()
}

fn corner(text: &str) -> (BigInt, BigInt) {
    let bounds = text.parse::<AnyPattern>().unwrap().bounds().unwrap();
    (bounds.x, bounds.y)
}

#[test]
fn a_glider_reads_alike_however_it_was_saved() {
    for text in GLIDERS {
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let padded = [gzip(text.as_bytes()), vec![0; 300]].concat();
        for bytes in [text.as_bytes(), &utf16, &padded, &gzip(&gzip(text.as_bytes()))] {
            let reading = read(bytes, ReadOptions { scope: Scope::LiveCells, ..ReadOptions::default() });
            let pattern = reading.unwrap_or_else(|error| panic!("{text:?}: {error}")).pattern;
            assert_eq!(
                (pattern.cells.odd().at_origin(Budget::default()).unwrap().points(), pattern.rule),
                (GLIDER.into(), AnyRule::LIFE),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_spreadsheet_of_ones_is_not_a_list_of_coordinates() {
    assert_eq!(",1,1,\n1,,,1\n,1,1,".parse::<AnyPattern>(), "b2o$o2bo$b2o!".parse());
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        (" \n", "it is empty"),
        ("hello world, how about a job", "line 1: no pattern"),
        ("#C only a comment", "line 1: no pattern"),
        ("PK\x03\x04", "it is a zip archive"),
        ("x = 3, y = 3\n", "line 1: the pattern is cut short"),
        ("x = 3, y = 3\nbo$2bo$\n", "line 2: the pattern is cut short"),
        ("bo$2bo$3", "line 1: the pattern is cut short"),
        ("x = 3, y = 3\nbo$2bo$\n3q!", "line 3: 'q' does not belong"),
        ("3b2qz2o\nbo$3o!", "line 1: 'q' does not belong"),
        ("x = 3, y = 3\nbo$2bC!", "line 2: \"C\" stands for a state"),
        ("x = 3, y = 3\nA$2.xA!", "line 2: \"xA\" stands for a state"),
        ("#R B2/S12/999\nA$2C!", "line 1: the rule \"B2/S12/999\" needs a number of states"),
        ("[M2]\n#R Codd\n1 3 0 0 1", "line 2: the rule \"Codd\""),
        ("[M2]\n#FRAMES 2 0 2^0\n*$\n4 0 0 0 1\n#FRAME 0 2", "line 4: the pattern is cut short"),
        ("@!\n2.O\n3", "line 3: the pattern is cut short"),
        ("@!\n2.O\n4k@!\n3O", "line 3: a second pattern"),
        ("xq4_153\nxs4_33", "line 2: a second pattern"),
        ("xs5_33\n", "line 1: the apgcode promises 5"),
        ("#DIV/0!,3\n4,5", "line 1: \"#DIV/0!,3\" is not a pair"),
        ("####,1\n4,5", "line 1: \"####,1\" is not a pair"),
        ("4,5\n####,1\n6,7", "line 2: \"####,1\" is not a pair"),
        ("4,5\n####,####", "line 2: \"####,####\" is not a pair"),
        ("4 5\n#### 1", "line 2: \"#### 1\" is not a pair"),
        ("4,5\n6,####", "line 2: \"6,####\" is not a pair"),
        ("4,5,####,1", "line 1: \"4,5,####,1\" is not a pair"),
        ("x,y\n4,5\n####,1", "line 3: \"####,1\" is not a pair"),
        ("4,5\n#N/A,#N/A\n6,7", "line 2: \"#N/A,#N/A\" is not a pair"),
        ("4,5\n6,#REF!", "line 2: \"6,#REF!\" is not a pair"),
        ("4 5\n#VALUE! 7", "line 2: \"#VALUE! 7\" is not a pair"),
        ("x;y\n4;5\n#WERT!;#WERT!", "line 3: \"#WERT!;#WERT!\" is not a pair"),
        ("x,y\n4,(5)", "line 2: \"4,(5)\" is not a pair"),
        (",0\n12,1", "line 1: \",0\" is not a pair"),
        ("x, y, alive\n4, 5, #N/A", "line 2: \"#N/A\" is not a state"),
        ("nan nan\n4 5", "line 1: \"nan nan\" is not a pair"),
        ("0,1,0\n#DIV/0!,0,1\n1,1,1", "line 2: 'D' does not belong"),
        (",x,y\n0,4,5\n1,,7", "line 3: \"1,,7\" is not a pair"),
        ("   x  y\n0  4  5\n.. .. ..\n99 6  7", "line 3: \".. .. ..\" is not a pair"),
        ("[[4 5]\n ...\n [6 7]]", "line 2: \"...\" is not a pair"),
        ("[[4 5]\n [6 7]", "line 2: the pattern is cut short"),
        ("[[4, 5, 6], [7, 8, 9]]", "line 1: \"[[4, 5, 6], [7, 8, 9]]\" is not a pair"),
        ("4 5 6 7\n2 2 3 3", "line 2: it is unclear which numbers are pairs"),
        ("(array([0, 1, 2, 2]), array([1, 2, 0, 1]))", "line 1: it is unclear which"),
        ("x,y,state\n4,5,1\n6,7,2", "line 3: \"2\" is not a state"),
        ("x;y\n1.000;5", "line 2: \"1.000\" is not one clear number"),
        ("4;5\n1,234;2,345", "line 2: \"1,234\" is not one clear number"),
        ("4 5\n1.0000000000000000001 2", "line 2: \"1.0000000000000000001 2\" is not a pair"),
        ("x = 3, y = 3\nbo$2b!$3o!", "line 2: more cells follow"),
        ("x = 3, y = 3\nbo$0bo!", "line 2: a run cannot be 0"),
        ("x = 1, y = 1\no\n\nx = 2, y = 1\n2o!", "line 4: a second pattern"),
        ("x = 3, y = 3, rle = B36/S23\no!", "line 1: \"rle\" is not x, y or rule"),
        ("x = 3, y = 3, rules = HighLife\no!", "line 1: \"rules\" is not x, y or rule"),
        ("1 x = 3, y = 3\n2 bo$2bo$3o!", "line 1: the lines are numbered"),
        ("bob\nbbo\nooo", "line 3: there is no \"$\""),
        ("x = 3, y = 3\nbo\n2bo\n3o!", "line 4: there is no \"$\""),
        (".O.\n..O\nOOO!", "line 3: '!' does not belong"),
        (".O. ! top\n..O\nOOO", "line 1: '!' does not belong"),
        (".O.  the first row\n..O\nOOO", "line 1: 't' does not belong"),
        (".O.\n..O\nOOO  the last row", "line 3: 't' does not belong"),
        ("0 0\n1 1 the last cell", "line 2: \"1 1 the last cell\" is not a pair"),
        ("x,y\nabout 1,0\n1,1", "line 2: \"about 1,0\" is not a pair"),
        ("#Life 1.06\nNaN 0\n1 1", "line 2: \"NaN 0\" is not a pair"),
        ("#Life 1.06\n0 0\n1 two", "line 3: \"1 two\" is not a pair"),
        ("!Name: a\nOO\n!Name: b\nOO", "line 3: a second pattern"),
        ("#Life 1.06\n0 0\n#Life 1.06\n1 1", "line 3: a second pattern"),
        ("x = three, y = 3\no!", "line 1: \"three\" is not a size"),
        ("#C\nx = 3, y = 3, rule = \x1b[2J\no!", "line 2: the rule \"?[2J\""),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "line 1: the pattern is 9 by 1"),
        ("#CXRLE Pos=1 Gen=2\no!", "line 1: \"1\" is not a position"),
        ("#CXRLE Gen=-2\no!", "line 1: \"-2\" is not a generation"),
        ("99999999999999999999o!", "line 1: a run or a position reaches"),
        ("2024\nbo$2bo$3o!", "line 1: \"2024\" is not the start"),
        (".O.\n..?\nOOO", "line 2: '?' does not belong"),
        (".O.\nsome words\nOOO", "line 2: 's' does not belong"),
        (".O.\n..X\nOOO", "line 2: both 'o' and 'x'"),
        (".O.\nO O\nOOO", "line 2: this row is spaced"),
        ("!Rule: B2-z/S12\nOO", "line 1: the rule"),
        ("#Life 1.06\n0 0\n1\n2 2", "line 3: \"1\" is not a pair"),
        ("#Life 1.06\n0 0.5", "line 2: \"0 0.5\" is not a pair"),
        ("[M2]\n*$\n4 0 0 0 9", "line 3: node 9 is used before"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: node 1 is not a quarter"),
        ("[M2]\n*$\n4 0 0 0 1\n**$", "line 4: the pattern is cut short"),
        ("[M2]\n*$\n4 0 0 0", "line 3: \"4 0 0 0\" is not a macrocell node"),
        ("[M2]\n*********$", "line 2: \"*********$\" is not a leaf"),
        ("[M2]\n1001 0 0 0 0", "line 2: the tree is more than 1,000"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?}: {}", refusal(text));
    }
    assert!(refusal(&gzip(b"bo$2bo$3o!")[..20]).contains("gzip"));
    assert!(refusal([gzip(b"bo$2bo$"), b"\0lost".into()].concat()).contains("gzip"));
    assert!(refusal(gzip(&[b'b'; 1 << 20]).repeat(257)).contains("256 MiB"));
}

#[test]
fn patterns_are_placed_where_golly_places_them() {
    for (text, x, y) in [
        ("x = 3, y = 3\n3o!", 0, 0),
        ("#CXRLE Pos=-5,7 Gen=100\nx = 3, y = 1\n3o!", -5, 7),
        ("x = 3, y = 3, rule = B3/S23:T20,10\n3o!", -1, -1),
        ("x = 0, y = 0, rule = B3/S23:T20,10\n3o!", -10, -5),
        ("#Life 1.05\n#P 2 3\n*", 2, 3),
        ("[M2]\n*$\n4 0 0 0 1", 0, 1),
    ] {
        assert_eq!(corner(text), (x.into(), y.into()), "{text:?}");
    }
}

#[test]
fn the_rule_is_found_wherever_it_is_written() {
    for text in [
        "#r 23/36\no!",
        "B36/S23\no!",
        "b36/s23\nx = 1, y = 1\no!",
        "#Life 1.05\n#R 23/36\n*",
        "Rule: HighLife\nO",
        "#R B36/S23 is HighLife\no!",
        "x = 1, y = 1, color = red, rule: B36/S23\no!",
        "x = 1, y = 1, rule B36/S23\no!",
        "x = 1, y = 1, 23/36\no!",
        "z = 1, y = 1, rule = B36/S23\no!",
    ] {
        assert_eq!(text.parse::<AnyPattern>().unwrap().rule.to_string(), "B36/S23", "{text:?}");
    }
    let forced =
        read(b"x = 1, y = 1, rule = Unheard\no!", ReadOptions { rule: Some(AnyRule::LIFE), ..ReadOptions::default() })
            .unwrap();
    assert_eq!(forced.pattern.rule, AnyRule::LIFE);
}

#[test]
fn what_is_read_but_doubtful_brings_a_warning() {
    let warning = |text: &str| read(text.as_bytes(), ReadOptions::default()).unwrap().warnings.pop();
    assert_eq!(warning("x = 2, y = 1\n3o!").unwrap(), "the header says 2 by 1, but the rows make 3 by 1");
    assert_eq!(warning("x = 9, y = 9\n3o!"), None);
    assert!(warning("o!\nx = 2, y = 1\n2o!").unwrap().ends_with("another starts on line 2"));
    assert!(warning("x = 1, y = 1\no!x = 2, y = 1\n2o!").unwrap().ends_with("another starts on line 2"));
    assert!(warning(".O.\n\n..O\n\nOOO\n\n").unwrap().starts_with("every other line is blank"));
    assert_eq!(warning("OO\n\nOO\nOO"), None);
    for text in ["#C Rule: 23/36\nO", "A dot in B36/S23.\no!", "#x = 1, y = 1, rule=b36/s23\no!", "o!\nrule = HighLife"]
    {
        assert!(warning(text).unwrap().ends_with("a comment names B36/S23"), "{text:?}");
    }
    assert_eq!(warning("#C Also works in B36/S23\nx = 2, y = 1, rule = B3/S23\no\no!"), None);
}

#[test]
fn nothing_is_left_out_in_silence() {
    let warnings = |text: &str| read(text.as_bytes(), ReadOptions::default()).unwrap().warnings;
    for (text, warning) in [
        (".A$2.B$3A!", "B is state 2"),
        ("2B$2B!", "B is state 2"),
        ("#C [[ ZOOM 4\n#C PASTET 9 PASTE 2o! 5 5 ]]\no!", "with PASTE"),
        ("o!\n[[ RANDOMIZE ]]", "with RANDOMIZE"),
        (&format!("#C {}\no!", "long ".repeat(500)), "were cut"),
        (&("#C many\n".repeat(100_001) + "o!"), "were cut"),
        ("#R pentomino\nb2o$2o$bo!", "line 1 names no known rule"),
        (".O.\n.2O\nOOO", "read as counts"),
        ("about 11,0\n12,1", "line 1 was read as words"),
        ("11 0\nabout 12 1", "line 2 was read as words"),
        ("about 0,1,0\n0,0,1\n1,1,1", "line 1 was read as words"),
        ("0,1,0\n,,\n0,0,1\n1,1,1", "line 2 is empty"),
        ("0 5 5\n1 6 6\n2 7 7", "read as an index"),
        ("generation,x,y\n0,5,5\n1,6,6", "the column \"generation\" was not read"),
        ("[M2]\n#FRAMES 2 0 2^0\n#FRAME 0 0\n*$\n4 0 0 0 1\n#FRAME 1 2", "a timeline of 2 frames"),
    ] {
        assert!(matches!(&warnings(text)[..], [only] if only.contains(warning)), "{text:.60}: {:?}", warnings(text));
    }
    for text in
        ["BO$2BO$3O!", "#C [[ LABEL 0 0 4 \"a PASTE b\" ]] PASTE it\no!", "#R a remark\no!", "@!\n2.O", "id,x,y\n7,5,5"]
    {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
    assert_eq!(warnings("x = 1, y = 1\nABA!\n[[ KILLGLIDERS ]]").len(), 3);
}

#[test]
fn pairs_of_zeros_and_ones_are_not_a_picture() {
    assert_eq!("0,0 0,1 1,0 1,1".parse::<AnyPattern>(), "2o$2o!".parse());
}

#[test]
fn reading_stops_at_its_budget_or_when_cancelled() {
    let mut dice = Dice::seeded(5);
    let mut far = || 100_000_000 + dice.below(900_000_000);
    let scattered: String = (0..3000).map(|_| format!("o{}b", far())).collect();
    let points: String = (0..3000).map(|_| format!("{} {}\n", far(), far())).collect();
    let tree = points.parse::<AnyPattern>().unwrap().write(Format::Macrocell).unwrap();
    let wide = ("O".to_owned() + &".".repeat(8)).repeat(60_000);
    let control = Control::new();
    let within = |bytes: &[u8], memory| read(bytes, ReadOptions::within(Budget::new(memory, &control)));
    let inputs = [
        scattered.into_bytes(),
        points.into_bytes(),
        tree.into_bytes(),
        format!("@!\n{wide}").into_bytes(),
        wide.into_bytes(),
        [&b"xp2_"[..], &b"1y4".repeat(60_000)].concat(),
        gzip(&[&b"o!"[..], &b" ".repeat(2 << 20)].concat()),
        [&b"#C \xe9\no!"[..], &b" ".repeat(400_000)].concat(),
    ];
    for bytes in &inputs {
        let error = within(bytes, 1 << 20).unwrap_err();
        assert_eq!(error.to_string(), "the pattern is too large for the limit of 1 MiB of memory");
        assert!(within(bytes, 32 << 20).is_ok());
    }
    control.cancel();
    for bytes in &inputs {
        assert_eq!(within(bytes, 32 << 20).unwrap_err().budget_error(), Some(BudgetError::Cancelled));
    }
}

#[test]
fn writing_takes_memory_by_runs_and_stops_at_its_limits() {
    let control = Control::new();
    let options = WriteOptions { most_bytes: 1000, budget: Budget::new(1 << 16, &control), ..WriteOptions::default() };
    let written =
        |text: &str, format| write(&text.parse().unwrap(), format, options).map_err(|error| error.to_string());
    let rows = "1000000000o9$1000000000o9$3b999999990o!";
    assert!(written(rows, Format::Rle).unwrap().text.ends_with(&format!("{rows}\n")));
    let diagonal: String = (1..400).map(|x| format!("{}bo$", x * x % 1000 + 1)).collect();
    for format in FORMATS {
        assert!(written(&diagonal, format).unwrap_err().contains("too large"), "{format:?}");
    }
    control.cancel();
    for format in FORMATS {
        assert_eq!(written("3o!", format).unwrap_err(), "cancelled");
    }
}

#[test]
fn a_position_that_golly_misreads_is_written_with_a_warning() {
    let warnings = |x: i64, format| {
        let pattern = format!("#CXRLE Pos={x},0\n3o!").parse().unwrap();
        write(&pattern, format, WriteOptions::default()).unwrap().warnings.len()
    };
    let last = i64::from(i32::MAX);
    assert_eq!([last - 2, last - 1, -last - 1, -last - 2].map(|x| warnings(x, Format::Rle)), [0, 1, 0, 1]);
    assert_eq!(warnings(last, Format::Macrocell), 0);
}

#[test]
fn whatever_is_written_can_be_read() {
    const WORDS: [&str; 24] = [
        "x = 1, y = 1",
        "rule = B2/S",
        "Rule: a/b",
        "Name: twice",
        "#Life 1.06",
        "[M2]",
        "y,x",
        "y x",
        "3 4",
        "xq4_153",
        "bo$2bo$3o!",
        "4k@!",
        "#DIV/0!,1",
        "FRAMES 9 0 1",
        "XRLE Pos=1",
        "[[ PASTE",
        "...O",
        "\"",
        "[code]",
        "<br>",
        "é☃",
        "!",
        "#",
        " ",
    ];
    let mut dice = Dice::seeded(6);
    let mut read_back = [0; 4];
    for _ in 0..1500 {
        let mut words = || (0..dice.below(3)).map(|_| WORDS[dice.below(WORDS.len())]).collect::<String>();
        let (name, comments) = (Some(words()).filter(|name| !name.is_empty()), vec![words(), words()]);
        let mut near_power = || {
            let power = [0, 0, 0, 29, 31, 60, 61, 64, 997, 998, 999, 1000][dice.below(12)];
            ((BigInt::from(1) << power) + dice.below(40) - 20) * [1, -1][dice.below(2)]
        };
        let (x, y): (BigInt, BigInt) = (near_power(), near_power());
        let reach = [1, 3, 20, 1 << 29][dice.below(4)];
        let points: Vec<_> = (0..dice.below(8)).map(|_| (dice.below(reach) as i64, dice.below(3) as i64)).collect();
        let pattern = AnyPattern {
            cells: Cells::from_points(points).shifted(&x, &y, Budget::default()).unwrap().into(),
            rule: ["B3/S23", "B/S", "B2/S", "B/S012345678", "B3/S23:T2000000000,7"][dice.below(5)].parse().unwrap(),
            generation: BigUint::from(10u8).pow([0, 20, 1000][dice.below(3)]) - dice.below(2),
            name,
            comments,
        };
        let Ok(pattern) = pattern.clone().with_rule(pattern.rule) else { continue };
        for (format, count) in FORMATS.into_iter().zip(&mut read_back) {
            let Ok(text) = pattern.write(format) else { continue };
            let back: AnyPattern = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
            let placed = |cells: &Cells| match format {
                Format::Plaintext => cells.at_origin(Budget::default()).unwrap(),
                _ => cells.clone(),
            };
            assert_eq!(
                (placed(back.cells.odd()), back.rule),
                (placed(pattern.cells.odd()), pattern.rule.clone()),
                "{text}"
            );
            if matches!(format, Format::Rle | Format::Macrocell) {
                assert_eq!(back.generation, pattern.generation, "{text}");
            }
            *count += 1;
        }
    }
    assert!(read_back.iter().all(|&count| count > 200), "{read_back:?}");
}

#[test]
fn long_runs_cost_no_more_than_their_text() {
    let pattern: AnyPattern = "3b1000000000000000o$999999999999$77b12345678901o!".parse().unwrap();
    assert_eq!(pattern.population(), 1_000_012_345_678_901u64.into());
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        assert!(pattern.write(format).unwrap_err().to_string().contains(".mc"));
    }
    assert_eq!(pattern.write(Format::Macrocell).unwrap().parse(), Ok(pattern));
}

#[test]
fn what_is_written_reads_back() {
    let mut dice = Dice::seeded(3);
    for round in 0..60 {
        let [width, height, gaps] = [300, 20, 30].map(|most| dice.below(most) as i64);
        let [left, top] = [(); 2].map(|()| dice.below(200) as i64 - 150);
        let area = (0..width * height).map(|at| (left + at % width, top + at / width));
        let pattern = AnyPattern {
            cells: Cells::from_points(area.filter(|_| (dice.below(gaps as usize + 2) == 0) == (round % 2 == 0))).into(),
            rule: ["B3/S23", "B2/S:T800,400"][round % 3 / 2].parse().unwrap(),
            generation: (round as u128 * u128::from(u64::MAX)).into(),
            name: Some("Née \"x\"".into()),
            comments: ["Rule: none/any", "", "  x = 1, y = 1", "XRLE Gen=1"].map(String::from).into(),
        };
        let back = |format| pattern.write(format).unwrap().parse::<AnyPattern>().unwrap();
        assert_eq!(back(Format::Rle), pattern);
        assert_eq!(back(Format::Macrocell), pattern);
        let timeless = AnyPattern { generation: 0u8.into(), ..pattern.clone() };
        assert_eq!(back(Format::Life106), timeless);
        assert_eq!(
            back(Format::Plaintext),
            AnyPattern { cells: pattern.cells.odd().at_origin(Budget::default()).unwrap().into(), ..timeless }
        );
    }
}

/// The text with a few bytes changed, repeated, dropped or replaced by `pieces`.
pub fn mutated(text: &str, pieces: &[&str], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..=dice.below(4) {
        let at = dice.below(bytes.len() + 1);
        let inserted = match dice.below(4) {
            0 => vec![dice.bits() as u8],
            1 => bytes[dice.below(at + 1)..at].to_vec(),
            2 => Vec::new(),
            _ => pieces[dice.below(pieces.len())].into(),
        };
        bytes.splice(at..(at + dice.below(3)).min(bytes.len()), inserted);
    }
    bytes
}

/// `PEGBOARD_FUZZ_ROUNDS=20000000` makes this a long fuzzing run.
#[test]
fn mutated_files_are_read_or_refused_without_a_panic() {
    const PIECES: &str = "#CXRLE Pos=|#P |#R |#G|Gen=|9999999999999999|-|1000 |rule=|:T4,4|History|é|[code]|\n|$|!|=|\x1b|,|\"|[|e9|x,y\n|#N/A";
    let rounds = std::env::var("PEGBOARD_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let pieces: Vec<_> = PIECES.split('|').chain(GLIDERS.iter().copied()).collect();
    let mut dice = Dice::seeded(4);
    for _ in 0..rounds {
        let bytes = mutated(GLIDERS[dice.below(GLIDERS.len())], &pieces, &mut dice);
        let shown = String::from_utf8_lossy(&bytes);
        let words = match std::panic::catch_unwind(|| AnyPattern::read(&bytes)).unwrap_or_else(|_| panic!("{shown:?}"))
        {
            Err(error) => error.to_string(),
            Ok(pattern) => {
                let back: AnyPattern = pattern.write(Format::Macrocell).unwrap().parse().unwrap();
                assert_eq!((&back.cells, back.rule), (&pattern.cells, pattern.rule), "{shown:?}");
                pattern.name.into_iter().chain(pattern.comments).collect()
            }
        };
        assert!(!words.contains(char::is_control), "{shown:?}");
    }
}
