use super::*;
use crate::engine::dice::Dice;
use crate::engine::lights::deal::{scatter, variant};

/// How a row and a board are put together: cell separator, row separator, and what goes around them.
const LAYOUTS: [(&str, &str, &str, &str); 24] = [
    ("", "\n", "", "\n"),
    ("", "/", "", ""),
    ("", "|", "", ""),
    ("", " ", "", ""),
    ("", r"\n", "", ""),
    ("", "\r", "\u{feff}", "\r\u{1a}"),
    ("", "\r\r\n", "", ""),
    (" ", "\n  ", "My board\n\n  ", "\n\nSolved on 2026-03-01\n"),
    (" ", "; ", "A = [", "]"),
    (" ", "]\n [", "[[", "]]"),
    (",", ",\n", "", ",\n"),
    (",", " ", "", ""),
    (";", "\r\n", "sep=;\r\n", "\r\n;;;\r\n"),
    ("\t", "\n", "Puzzle 101 (hard)\n=================\n", ""),
    ("\",\"", "\"\n\"", "\"", "\""),
    (", ", "], [", "np.array([[", "]], dtype=int)"),
    (", ", "}, // a row\n{", "int board[][] = {\n{", "}\n};"),
    (",\n    ", "\n  ],\n  [\n    ", "[\n  [\n    ", "\n  ]\n]"),
    ("", "\", \"", "{\"rows\": [\"", "\"]}"),
    ("", "/", "{\"width\":9,\"board\":\"", "\",\"par\":10}"),
    ("][", "]\n[", "[", "]"),
    (" | ", " |\n+---+---+\n| ", "+---+---+\n| ", " |\n+---+---+"),
    (" │ ", " │\n│ ", "┌───────┐\n│ ", " │\n└───────┘"),
    ("\u{a0}", "\n", "```\n", "\n```"),
];

const MARKS: [(&str, &str); 12] = [
    ("1", "0"),
    ("#", "."),
    ("*", "."),
    ("x", "-"),
    ("O", "."),
    ("۱", "۰"),
    ("🟨", "⬛"),
    ("🟩", "⬜\u{fe0f}"),
    ("1\u{fe0f}\u{20e3}", "0\u{fe0f}\u{20e3}"),
    ("True", "False"),
    ("on", "OFF"),
    ("1.0", "0.0"),
];

#[test]
fn every_layout_reads_in_every_pair_of_marks() {
    let dice = &mut Dice::seeded(1);
    for ((cell_gap, row_gap, before, after), (lit, dark)) in
        LAYOUTS.iter().flat_map(|it| MARKS.map(|marks| (*it, marks)))
    {
        let needs_gaps = lit.len() > 1 && lit.is_ascii();
        if needs_gaps && (cell_gap.is_empty() || (lit == "1.0" && !cell_gap.contains([' ', ',', ';', '\t']))) {
            continue;
        }
        for _ in 0..12 {
            let board = scatter(Shape::new(3 + dice.below(9), 2 + dice.below(9), Edges::Flat).unwrap(), dice);
            let row = |row: &str| row.chars().map(|cell| if cell == '1' { lit } else { dark }).collect::<Vec<_>>();
            let rows: Vec<_> = board.to_string().split('/').map(|cells| row(cells).join(cell_gap)).collect();
            let text = format!("{before}{}{after}", rows.join(row_gap));
            assert_eq!(text.parse(), Ok(board), "\n{text}");
        }
    }
}

#[test]
fn what_surrounds_a_board_is_left_out() {
    for text in [
        "3\n011\n110\n000",
        "3 3\n0 1 1\n1 1 0\n0 0 0",
        "3x3\n011\n110\n000",
        "۳×۳\n011/110/000",
        "3 3\n0 1 1 1 1 0 0 0 0",
        "P1\n# from an image\n3 3\n0 1 1\n1 1 0\n0 0 0",
        "Level 10\n011\n110\n000\nPar: 7",
        "Level 1\n0 1 1\n1 1 0\n0 0 0",
        "Size: 3\n0 1 1 1 1 0 0 0 0",
        "> 011\n> 110\n> 000",
        "⎡0 1 1⎤\n⎢1 1 0⎥\n⎣0 0 0⎦",
        "int b[ ][ ] = {{0,1,1},{1,1,0},{0,0,0}};",
        "2021-11-10\n011\n110\n000",
        "## Title\n.##\n##.\n...",
        "Puzzle\n------\n-xx\nXx-\n---",
        "######\n011\n110\n000\n######",
        "تخته من\n\u{200f}۰،۱،۱\n۱،۱،۰\n۰،۰،۰",
        "board = 011/110/000",
        "int b[3][3] = {{0,1,1},{1,1,0},{0,0,0}};",
        "011 # the top\n110\n000",
        ",0,1,2\n0,0,1,1\n1,1,1,0\n2,0,0,0",
        "c1,c2,c3\n0,1,1\n1,1,0\n0,0,0",
        "  A B C\n1 . # #\n2 # # .\n3 . . .",
        "  123\nA 011\nB 110\nC 000",
        "row 1: 011\nrow 2: 110\nrow 3: 000",
        "1. 011\n2. 110\n3. 000",
        "| 0 | 1 | 1 |\n|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 0 | 0 |",
        ",,,\n,0,1,1,,\n,1,1,0,,\n,0,0,0,,",
        "0E+00,1,1\n1.0,1,0\n0,0,0",
        "011\n\n110\n000",
        "0-1-1\n1-1-0\n0-0-0",
        "0.1.1/1.1.0/0.0.0",
        "011-110-000",
        "- 011\n- 110\n- 000",
        "0 1 1  1 1 0  0 0 0",
        "0/1/1\n1/1/0\n0/0/0",
        "[[0. 1. 1.]\n [1. 1. 0.]\n [0. 0. 0.]]",
        "[0 1 1\n 1 1 0\n 0 0 0]",
        "0.00e+00 1.00e+00 1.00e+00\n1.00e+00 1.00e+00 0.00e+00\n0.00e+00 0.00e+00 0.00e+00",
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.to_string()), Ok("011/110/000".into()), "\n{text}");
    }
}

#[test]
fn a_cell_may_be_a_check_box_or_a_pair_of_blocks() {
    for (text, board) in [
        ("[x] [ ] [x]\n[ ] [ ] [ ]\n[x] [x] [ ]", "101/000/110"),
        ("[ ][#][#]\n[ ][#][#]", "011/011"),
        ("████░░\n░░██░░\n██░░██", "110/010/101"),
        ("3x2\n████░░\n░░██░░", "110/010"),
        ("██░░\n██░░\n░░██\n░░██", "1100/1100/0011/0011"),
        ("██░░\n░██░", "1100/0110"),
        ("##..\n..##", "1100/0011"),
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.to_string()), Ok(board.into()), "\n{text}");
    }
}

#[test]
fn rows_are_not_taken_for_sizes_or_rules() {
    for (text, board) in [
        ("10\n11", "10/11"),
        ("1 1\n1 0", "11/10"),
        ("xxx\n---\nxxx", "111/000/111"),
        ("---\n-x-\n---", "000/010/000"),
        ("###\n#.#\n###", "111/101/111"),
        ("###\n###", "111/111"),
        ("+-\n-+", "10/01"),
        ("1.1\n.1.", "101/010"),
        ("1/0/1", "1/0/1"),
        ("[[1],[0],[1]]", "1/0/1"),
        ("101", "101"),
        ("101010110", "101010110"),
        ("1", "1"),
        ("1010101010101010/", "1010101010101010"),
    ] {
        assert_eq!(text.parse::<Board>().map(|board| board.to_string()), Ok(board.into()), "\n{text}");
    }
    for size in ["10", "10 10", "10x10"] {
        let text = format!("{size}\n{}", "1000000001\n".repeat(10));
        assert_eq!(text.parse::<Board>().map(|board| (board.shape().height(), board.count())), Ok((10, 20)));
    }
}

#[test]
fn doubt_is_refused_with_its_place() {
    for (text, message) in [
        ("", "found no board"),
        ("Dear reader,\n1\nand so on", "found no board"),
        ("010/11/010", "row 2 has 2 cells, but row 1 has 3"),
        ("11\n010\n010", "row 1 has 2 cells, but row 2 has 3"),
        ("Title\n\n010\n010\n0", "row 3 (line 5) has 1 cell,"),
        ("[[0,1,1],\n\n[1,0],\n[1,1,1]]", "row 2 (line 3) has 2 cells"),
        ("xxx\n--\nxxx", "row 2 has 2 cells"),
        ("01l11\n11010\n00010", "row 1 has 'l' in column 3"),
        ("11211\n11010\n00010", "row 1 has '2' in column 3"),
        ("010/121/010", "row 2 has '2' in column 2"),
        ("110\n010\n222", "row 3 has '2' in column 1"),
        ("0 1 1\n1 0 1\n2 1 1", "row 3 has '2'"),
        ("x-xc-\nxx-x-\n---x-", "row 1 has 'c'"),
        ("true,ture,true\nfalse,true,true\nfalse,true,true", "line 1 is neither"),
        ("🟩🟩🟩\n🟨⬛🟨\n⬛🟨⬛", "row 1 has '🟩'"),
        ("#DIV/0!,1,1,1\n1,1,0,1\n0,0,0,1", "line 1 is neither"),
        ("011\n110\n0ab", "row 3 has 'a'"),
        ("01111\n11010\nlOOOl", "row 3 has"),
        ("first: 011\n110\n000", "line 1 is neither"),
        ("011\n110\n000 oops", "line 3 is neither"),
        ("Board\n-----\nx-x-x\n-x-x-", "line 2 is neither"),
        ("01\n10\n\n11\n00", "before line 4"),
        ("01\n10\nGoal\n11\n00", "before line 4"),
        ("01\n10\n=====\n11\n00", "before line 4"),
        ("[[[0,1],[1,0]],\n[[1,1],[0,0]]]", "before line 2"),
        ("5 5\n01111\n11010", "line 1 gives the size as 5x5, but the board is 5x2"),
        ("1,,1\n,1,1\n1,1,", "empty cell"),
        ("1,,1\n,,\n1,,1", "empty cell"),
        ("1,1,\n1,1,\n1,1,", "empty cell"),
        ("\tx\tx\n\tx\tx\n\tx\tx", "empty cell"),
        ("Size: 5x5\n01111\n11010", "line 1 gives the size as 5x5"),
        ("[1,0,1,0,1,0,1,1,0]", "3x3"),
        ("truefalse true\ntrue true false\nfalse true true", "line 1 is neither"),
        ("# #\n ##\n## ", "row 2 has an empty cell"),
        ("010 101\n111 000", "row 1 has an empty cell or uneven"),
        ("0 -1\n1 0\n1 1", "uneven separators"),
        ("0111111010000101011110001", "5x5"),
        ("XOX/OOO", "--lit"),
        ("#O/O#", "--lit"),
        ("X0/0X", "--lit"),
        ("oO/OO", "--lit"),
        ("OO/OO", "--lit"),
        ("AB/BB", "--lit"),
    ] {
        let refusal = text.parse::<Board>().map_err(|error| error.to_string());
        assert!(refusal.as_ref().is_err_and(|said| said.contains(message)), "{text}\n{refusal:?}");
    }
}

#[test]
fn a_third_mark_is_named_wherever_it_stands() {
    // What opens the board, parts its cells, parts its rows, and closes it.
    let layouts = [
        ["", "", "/", ""],
        ["", "", "\n", "\n"],
        ["", " ", "\n", "\n"],
        ["", ",", "\n", "\n"],
        ["[[", ", ", "], [", "]]"],
        ["[[", " ", "]\n [", "]]"],
        ["[\n  [\n    ", ",\n    ", "\n  ],\n  [\n    ", "\n  ]\n]"],
    ];
    let mut misread = Vec::new();
    for [open, between_cells, between_rows, close] in layouts {
        for side in 2..=4 {
            for (board, at, mark) in
                (0..40).flat_map(|board| (0..side * side).map(move |at| (board, at, ["2", "7", "3"][board % 3])))
            {
                let mut dice = Dice::seeded(board as u64);
                let cells: Vec<_> =
                    (0..side * side).map(|cell| [["0", "1"][dice.below(2)], mark][usize::from(cell == at)]).collect();
                let rows: Vec<_> = cells.chunks(side).map(|row| row.join(between_cells)).collect();
                let text = format!("{open}{}{close}", rows.join(between_rows));
                let said = text.parse::<Board>().map_or_else(|error| error.to_string(), |board| board.to_string());
                if !said.contains(&format!("'{mark}'")) {
                    misread.push(format!("{text:?}: {said}"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn punctuation_in_the_place_of_a_cell_is_a_third_mark() {
    for (between_rows, mark) in ["\n", "/"].into_iter().flat_map(|gap| ["-", ".", "*", "_"].map(|mark| (gap, mark))) {
        for (row, column) in (0..9).map(|at| (at / 3, at % 3)) {
            let mut rows = ["010", "111", "010"].map(String::from);
            rows[row].replace_range(column..=column, mark);
            let said = rows.join(between_rows).parse::<Board>().unwrap_err().to_string();
            assert!(
                said.contains(&format!("row {} has '{mark}' in column {}", row + 1, column + 1)),
                "{rows:?}: {said}"
            );
        }
    }
}

#[test]
fn named_marks_are_lit() {
    let read = |text, lit| read(text, Some(lit)).map(|board| board.to_string());
    for (text, lit) in
        [("XO/OO", "O"), ("XO/OO", "o"), ("oO/OO", "O"), ("10/00", "0"), (".a/bc", "abc"), ("on off/off off", "off")]
    {
        assert_eq!(read(text, lit), Ok("01/11".into()), "{text}");
    }
    assert_eq!(read("OO/OO", "X"), Ok("00/00".into()));
    assert_eq!(read("XO/OO", "1"), Err(Cause::NeitherLit { first: 'O', second: 'X' }));
}

#[test]
fn boards_of_any_width_read_back() {
    let dice = &mut Dice::seeded(2);
    for width in (1..20).chain([63, 64, 65, 130]) {
        let board = scatter(Shape::new(width, 3, Edges::Flat).unwrap(), dice);
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
        assert_eq!(format!("{board:#}").parse(), Ok(board));
    }
    let large = scatter(Shape::new(200, 150, Edges::Flat).unwrap(), dice);
    assert_eq!(format!("{large}/\n").parse(), Ok(large));
    assert!(matches!("0".repeat(10_001).parse::<Board>(), Err(ReadError(Cause::Size(_)))));
    assert_eq!("01|".repeat(10_001).parse::<Board>(), Err(ReadError(Cause::TooLong)));
}

#[test]
fn any_text_is_read_or_refused() {
    let dice = &mut Dice::seeded(3);
    let parts: Vec<_> = "0~1~0~1~1.0~2~.~-~#~x~A~ ~\n~\r~,~/~//~[~]~: ~=~true~word~۱~🟨~\u{fe0f}".split('~').collect();
    let readable = (0..20_000).filter(|_| {
        let text: String = (0..dice.below(14)).map(|_| parts[dice.below(parts.len())]).collect();
        text.parse::<Board>().is_ok_and(|board| board.shape().area() <= text.len())
    });
    assert!(readable.count() > 100);
}

fn read_states(text: &str, states: States) -> Result<String, String> {
    let read = Grid::read(text.as_bytes(), &Alphabet::new(None, states, false));
    read.map(|grid| grid.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_layout_reads_in_digits_of_more_states() {
    let (dice, mut misread) = (&mut Dice::seeded(4), Vec::new());
    for ((cell_gap, row_gap, before, after), states) in
        LAYOUTS.iter().flat_map(|it| [(*it, States::Three), (*it, States::Five)])
    {
        for round in 0..60 {
            // Small boards are the ones whose rows look like sizes, labels and headings.
            let most = if round < 50 { 3 } else { 9 };
            let shape = Shape::new(2 + dice.below(most), 2 + dice.below(most), Edges::Flat).unwrap();
            let board = variant::scatter(&Rules::classic(shape).with_states(states), dice).to_string();
            let rows: Vec<_> =
                board.split('/').map(|row| Vec::from_iter(row.matches(|_| true)).join(cell_gap)).collect();
            let text = format!("{before}{}{after}", rows.join(row_gap));
            if read_states(&text, states) != Ok(board) {
                misread.push(format!("{text:?}: {:?}", read_states(&text, states)));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn digits_that_count_up_are_cells_unless_they_are_clearly_labels() {
    for (text, states, board) in [
        ("0 1 2\n1 0 2\n2 2 1", States::Three, "012/102/221"),
        ("1,2,3\n2,0,0\n3,0,4\n4,1,1", States::Five, "123/200/304/411"),
        ("2 2\n0 1", States::Three, "22/01"),
        ("3 3\n0 1 2\n1 0 4\n2 2 1", States::Five, "012/104/221"),
        (",0,1,2\n0,0,1,1\n1,2,1,0\n2,0,0,2", States::Three, "011/210/002"),
        ("  1 2 3\n1 0 1 4\n2 2 1 0\n3 0 0 2", States::Five, "014/210/002"),
        ("1: 012\n2: 102", States::Three, "012/102"),
        ("1 0 1\n2 2 1\n3 0 0\n4 1 2", States::Three, "01/21/00/12"),
        (". 1 2\n1 . .", States::Three, "012/100"),
        ("۰۱۲/۲۱۰", States::Three, "012/210"),
        ("0-1-2\n2-1-0", States::Three, "012/210"),
        ("[[0. 1. 2.]\n [2. 1. 0.]]", States::Three, "012/210"),
        (".#./###", States::Three, "010/111"),
    ] {
        assert_eq!(read_states(text, states), Ok(board.into()), "\n{text}");
    }
    for (text, message) in [
        ("012/130/000", "row 2 has '3' in column 2, but the states run from 0 to 2"),
        ("1 0 1\n2 2 1\n3 0 0", "row 3 has '3' in column 1"),
        ("012/12/000", "row 2 has 2 cells"),
    ] {
        assert!(read_states(text, States::Three).is_err_and(|said| said.contains(message)), "{text}");
    }
}
