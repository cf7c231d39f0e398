//! Other rules than the classic ones, and the pages for a class.

use super::*;
use crate::engine::lights::{GridSolution, HoleLayout, Reach, States};

fn rules(width: usize, height: usize, states: States) -> Rules {
    Rules::classic(Shape::nearest_playable(width, height, Edges::Flat)).with_states(states)
}

fn in_mono(game: GridGame, glyphs: Glyphs) -> Harness {
    Harness::with(Profile::default(), environment(Palette::Mono, glyphs), |cx| open_game(Mode::Custom, game, cx))
}

fn playing_in(board: &str, states: States) -> Harness {
    let rules = rules(board.find('/').unwrap(), board.split('/').count(), states);
    in_mono(GridGame::new(Grid::parse(board, &rules).unwrap()).unwrap(), Glyphs::Unicode)
}

#[test]
fn the_screens_look_right() {
    let rules = HoleLayout::Corners.cut_into(rules(5, 5, States::Three).with_reach(Reach::Knight));
    let game = GridGame::new(Grid::parse("02000/00100/00000/00000/00000", &rules).unwrap().effect()).unwrap();
    insta::assert_snapshot!("knight", in_mono(game, Glyphs::Ascii).keys("sjjl").text());
    insta::assert_snapshot!("rank", playing_in("01111/11010/00010/10111/10001", States::Two).keys(".>,,,").text());
    insta::assert_snapshot!(
        "small_system",
        playing_in("1200/0210/0000/2001", States::Three).resize(40, 16).keys("....").text()
    );
}

#[test]
fn a_variant_is_chosen_resumed_hinted_and_counted_by_itself() {
    let mut player = starting(Menu::Variants);
    player.sees("Variants").keys("jljhjl").sees("knight").sees("corners").keys("jjjjjhhh").sees("exact par");
    player.keys("<Enter>").sees("5 states").sees("4 holes");
    player.keys("i<Space>").sees("Moves 1");
    let mut player = player.restart(open_latest);
    let par = player.context().profile.settings.lights.difficulty.to_string().parse::<usize>().unwrap();
    player.sees(&format!("Moves 1  Par {par}")).keys(&"i<Space>".repeat(par - 1)).sees(&format!("Solved in {par}"));
    let records = player.context().profile.statistics().records().to_vec();
    assert_eq!(Vec::from_iter(records.iter().map(|it| (&it.rules[..], it.won))), [("5x5 5 states knight holes", 1)]);
    player.keys("<Esc>l<Enter>").sees("Par ").sees_no("states");
}

#[test]
fn marks_count_the_presses_and_a_win_names_the_wasted_ones() {
    let mut player = playing_in("110/100/000", States::Three);
    player.sees("Par 2").keys("s").sees("● 2").keys("<Space>").sees("● 1").keys("u").sees("2 presses to go");
    player.keys("ll<Space>").sees("4 presses to go").keys("<Space><Space>hh<Space><Space>").sees("Solved in 5");
    player.sees("3 presses cancelled out").sees("Three presses of one key");
}

#[test]
fn a_par_without_proof_is_marked_kept_and_can_be_beaten() {
    let rules = rules(5, 5, States::Three);
    let longer = Grid::parse("00000/00000/00000/00000/20000", &rules).unwrap();
    let quiet = lights::GridSolutions::like(&Grid::dark(&rules)).few_shortest(2).remove(1);
    let (board, presses) = (longer.effect().negated(), longer.plus(&quiet));
    let par = presses.total();
    let game = GridGame::with_answer(Position::all_off(board), Ok(GridSolution { presses, minimal: false }));
    let mut player = in_mono(game, Glyphs::Unicode);
    player.sees(&format!("Par ≤{par}")).sees("not proven").keys("J<Space>");
    player.restart(open_latest).sees(&format!("Par ≤{par}")).keys("J<Space>").sees("Under par");
}

#[test]
fn equations_and_the_proof_are_modulo_the_states() {
    let mut player = playing_in("110/100/000", States::Three);
    player.keys("x").sees("(mod\u{a0}3)").sees("0 + 0 + 0 = 0; r is 2").keys("<Space>").sees("1 + 0 + 0 = 1; r is 2");
    player.keys("<Tab>").sees("The system mod 3").keys(">").sees("Solved: press b₁₁.");
    let mut player = playing_in("10000/00000/00000/00000/00000", States::Three);
    player.sees("No solution").keys("x").sees("The sum is 1,").sees("◆ 2").keys("jl<Space>").sees("The sum is ");
    player.resize(40, 16).sees("It is 1, and has to be 0.").resize(80, 24).keys(".>").sees("so there is no solution");
}

#[test]
fn the_system_of_a_singular_board_scrolls_and_shows_its_quiet_patterns() {
    let mut player = playing_in("01111/11010/00010/10111/10001", States::Two);
    player.keys("x<Tab>").sees("step 0").sees_no(" 25 ").sees_no("helped").keys("JJJ").sees(" 25 ");
    player.keys(">").sees("free keys left alone").sees("helped").keys(",").sees("12 presses that change no light");
    player.keys(",,").sees("Rank 23 of 25").keys("<").sees("step 0").keys(",").sees("the first step");
    let large = Grid::of(&rules(10, 9, States::Two), [Cell::default()]).effect();
    in_mono(GridGame::new(large).unwrap(), Glyphs::Unicode).keys(".").sees("up to 81 keys");
}

#[test]
fn the_editor_changes_the_rules_and_keeps_them() {
    let mut player = starting(Menu::Editor);
    player.keys("<Enter>--").send(Event::Paste("110/100/002".into())).sees("'2' in column 3").sees("s adds states");
    player.keys("s").send(Event::Paste("110/100/002".into())).sees("with 4 lit");
    player.keys("JLo").sees("1 hole").sees("Solvable, par 2").keys("<Space>").sees("This is a hole");
    player.keys("r").sees("diagonal").keys("u").sees("Solvable, par 2");
    let mut player = player.restart(open_latest);
    player.keys("<Enter><Enter>").sees("3 states").keys("JL<Space>").sees("is a hole").keys("KH<Space><Space>");
    player.sees("Solved in 2");
}

#[test]
fn every_page_of_a_variant_draws_at_any_size_in_plain_ascii() {
    for (width, height, states, reach, holes) in [
        (2, 2, States::Five, Reach::Knight, HoleLayout::None),
        (3, 3, States::Five, Reach::Square, HoleLayout::Centre),
        (6, 6, States::Three, Reach::Diagonal, HoleLayout::Scattered),
        (30, 2, States::Two, Reach::Knight, HoleLayout::Scattered),
        (2, 24, States::Three, Reach::Cross, HoleLayout::None),
        (19, 19, States::Five, Reach::Knight, HoleLayout::Corners),
    ] {
        let rules = holes.cut_into(rules(width, height, states).with_reach(reach));
        let goal = Grid::of(&rules, rules.keys().take(1)).effect();
        let mut player = in_mono(Position { board: Grid::dark(&rules), goal }.game().unwrap(), Glyphs::Ascii);
        for keys in ["s", "x", "<Tab>", "...LJ", ">,", "<Tab>", "<Esc>e"] {
            player.keys(keys);
            for (columns, rows) in [(40, 16), (41, 50), (64, 16), (80, 24), (200, 60)] {
                let text = player.resize(columns, rows).text();
                assert_eq!(text.matches('?').count(), 1, "only the help key is a question mark in\n{text}");
            }
        }
    }
}
