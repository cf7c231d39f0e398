mod learning;
mod variants;

use jiff::civil::date;

use super::*;
use crate::engine::lights::Position;
use crate::engine::{GameName, Limits};
use crate::profile::Profile;
use crate::profile::lights::{Ladder, Menu};
use crate::ui::Event;
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};

/// Par 10, with three longer solutions.
const BOARD: &str = "01111/11010/00010/10111/10001";
const UNSOLVABLE: &str = "10000/00000/00000/00000/00000";

fn launch(board: &str) -> impl FnOnce(&mut Context) {
    move |cx| open_game(Mode::Custom, GridGame::new(board.parse::<Board>().unwrap().into()).unwrap(), cx)
}

fn playing(board: &str) -> Harness {
    Harness::new(launch(board))
}

fn in_ascii(board: &str) -> Harness {
    Harness::with(Profile::default(), environment(Palette::Mono, Glyphs::Ascii), launch(board))
}

fn starting(menu: Menu) -> Harness {
    let mut player = Harness::new(open_setup);
    player.keys(["h", "", "l", "ll", "lll"][menu as usize]);
    player
}

/// Played, won, helped and best, for each record.
fn records(player: &mut Harness) -> Vec<(u32, u32, u32, Option<u32>)> {
    player.context().profile.statistics().records().iter().map(|it| (it.played, it.won, it.helped, it.best)).collect()
}

fn paste<'a>(player: &'a mut Harness, text: &str) -> &'a mut Harness {
    player.send(Event::Paste(text.into()))
}

#[test]
fn the_screens_look_right() {
    insta::assert_snapshot!("solution", in_ascii(BOARD).keys("sjl").text());
    insta::assert_snapshot!("solutions", in_ascii(BOARD).keys("x<Tab><Tab>").text());
    insta::assert_snapshot!("elimination", playing("110/011/100").keys("...").text());
    insta::assert_snapshot!("small_proof", in_ascii(UNSOLVABLE).resize(40, 16).keys("x").text());
}

#[test]
fn hints_alone_win_at_par_and_count_as_help() {
    let mut player = playing(BOARD);
    player.sees("Moves 0  Par 10").keys("<Space>").sees("Moves 1").keys("u").sees("Moves 0").sees_no("helped");
    player.keys("i").sees("Press this key. Marked as helped.");
    player.keys(&"i<Space>".repeat(10)).sees("Solved in 10").sees("with help");
    assert_eq!(records(&mut player), [(1, 1, 1, None)]);
    assert!(player.is_idle());
}

#[test]
fn a_win_names_the_wasted_presses() {
    let mut player = playing("010/111/010");
    player.keys("<Space><Space>jl<Space>").sees("Solved in 3").sees("2 over par").sees("2 presses cancelled out");
    player.keys("u").sees("It is solved").keys("y");
    assert_eq!(player.clipboard, "Lights Out, Your board, 3×3: solved in 3, par 1\npegboard play 1MSM-SB01-A0FK");
    player.keys("rjl<Space>").sees("At par");
    assert_eq!(records(&mut player), [(2, 2, 0, Some(1))]);
    playing("101/101/000").keys("<Space><Space><Space>ll<Space>").sees("Solved in 4").sees("2 presses were needed");
}

#[test]
fn the_marked_solution_follows_play() {
    let mut player = playing(BOARD);
    player.keys("s").sees("10 presses to go").keys("ll<Space>").sees("9 presses to go");
    player.keys("l<Space>").sees("10 presses to go").keys("uu").sees("10 presses to go");
    player.keys("<Tab>").sees("12 presses to go").sees("Solution 2 of 4");
    player.keys("<Space>").sees("11 presses to go").keys("s").sees_no("to go");
}

#[test]
fn a_restart_can_be_redone() {
    playing(BOARD)
        .keys("<Space>l<Space>r")
        .sees("Moves 0")
        .keys("UU")
        .sees("Moves 2")
        .keys("U")
        .sees("nothing to redo");
}

#[test]
fn the_equation_shows_the_presses_so_far_and_is_no_help() {
    let mut player = playing("110/011/100");
    player.keys("x").sees("b₁₁ ⊕\u{a0}b₁₂ ⊕\u{a0}b₂₁ =\u{a0}r₁₁").sees("0 ⊕ 0 ⊕ 0 = 0; r is 1").sees("False");
    player.keys("<Space>").sees("1 ⊕ 0 ⊕ 0 = 1; r is 1").sees("True").keys("<Tab>").sees("step 0").sees_no("helped");
    player.keys(&".".repeat(13)).sees("Solved: press").sees("helped").keys("<Tab>").sees("The only solution");
}

#[test]
fn an_unsolvable_board_shows_its_proof_and_is_never_counted() {
    let mut player = playing(UNSOLVABLE);
    player.sees("No solution").keys("i").sees("x shows why").keys("x").sees("odd number are lit: 1");
    assert_eq!(player.text().matches('◆').count(), 12);
    player.keys("<Space><Esc>e<Space><Enter>").sees("Give up").keys("y");
    assert_eq!(records(&mut player), []);
}

#[test]
fn a_game_resumes_and_only_giving_up_loses_it() {
    let mut player = starting(Menu::Free);
    player.keys("<Enter>").sees("Par 7").keys("nn<Space>").sees("Moves 1");
    let mut player = player.restart(open_latest);
    player.sees("Moves 1").keys("<Esc>").sees("Enter continue").keys("<Enter>").sees("Moves 1");
    player.keys("n").sees("Give up the unfinished game?").keys("<Esc>").sees("Moves 1");
    assert_eq!(records(&mut player), []);
    player.keys("n<Enter>").sees("Moves 0");
    assert_eq!(records(&mut player), [(1, 0, 0, None)]);
}

#[test]
fn free_play_deals_the_shape_and_par_that_were_chosen() {
    let mut player = starting(Menu::Free);
    player.keys("jlljljljjh").sees("exact par").keys("<Enter>").sees("7×6 wrapped");
    let par = player.context().profile.settings.lights.difficulty;
    player.sees(&format!("Par {par}"));
    starting(Menu::Free).keys("kklllllllll<Enter>").sees("No 5x5 board has par 16: the largest is 15.");
}

#[test]
fn levels_open_one_by_one_and_are_remembered() {
    let mut player = starting(Menu::Levels);
    player.keys("jl").sees("Solve level 1 first").keys("<Enter>ll<Space>").sees("Solved in 1");
    player.keys("<Enter>").sees("Level 2").keys("i<Space>i<Space>").sees("Solved in 2");
    let mut player = player.restart(open_latest);
    let ladder = Ladder::of(&player.context().profile);
    assert_eq!((ladder.reached(), ladder.has_star(1), ladder.has_star(2)), (3, true, false));
    player.sees("1★").keys("<Enter>").sees("Level 3");
}

#[test]
fn a_newcomer_is_offered_level_one_and_sees_the_rest_locked() {
    let mut player = Harness::with(Profile::default(), environment(Palette::Mono, Glyphs::Ascii), open_latest);
    player.sees("Level 1: 3x3, par 1").sees_no("[1]").sees("[2]").sees("[25]");
    player.keys("<Enter>").sees("<>^v move").keys("ll<Space><Esc>").sees_no("[2]").sees("[3]");
    let mut player = starting(Menu::Free);
    player.keys("<Enter>").keys(&"i<Space>".repeat(7));
    player.restart(open_latest).sees("5×5, par 7");
}

#[test]
fn the_daily_is_counted_under_its_day() {
    let mut player = starting(Menu::Daily);
    player.keys("jl").sees("comes tomorrow").keys("h<Enter>").sees("Daily 2026-02-28").keys(&"i<Space>".repeat(11));
    let statistics = player.context().profile.statistics();
    assert_eq!(statistics.day(GameName::Lights, date(2026, 2, 28)).map(|day| day.first), Some(Some(11)));
}

#[test]
fn a_finished_daily_reopens_as_it_ended_and_a_replay_is_practice() {
    let mut player = starting(Menu::Daily);
    let ended = player.keys("<Enter><Space><Space>").keys(&"i<Space>".repeat(12)).sees("Solved in 14").text();
    let result = "Lights Out, Daily 2026-03-01, 5x5: solved in 14, par 12, with help";
    let mut player = player.restart(open_latest);
    assert_eq!(player.sees("done in 14").keys("<Enter>").text(), ended);
    player.keys("r").sees("practice  Moves 0").keys(&"i<Space>".repeat(12)).keys("y");
    assert!(player.clipboard.ends_with("solved in 12, par 12, with help, practice"), "{}", player.clipboard);
    player.keys("r<Space><Esc>jh<Enter><Space>").sees("Daily 2026-02-28").sees_no("Give up");
    assert_eq!((records(&mut player), &player.printed_on_exit[..]), (vec![(1, 1, 1, None)], &[result.into()][..]));
}

#[test]
fn a_daily_that_was_given_up_stays_so() {
    let mut player = starting(Menu::Daily);
    player.keys("<Enter><Space><Esc>jh<Enter>").sees_no("Give up").keys("<Space><Esc>h<Enter>").sees("It counts as");
    player.keys("y<Esc>l").sees("given up");
    player.keys("<Enter>").sees("Moves 1").sees("was given up").keys("i").sees("is over").keys("y");
    assert_eq!(player.clipboard, "Lights Out, Daily 2026-02-28, 5×5: given up, par 11");
    player.keys("r").keys(&"i<Space>".repeat(11)).sees("practice").keys("<Esc>l<Enter>").sees("Moves 1");
    assert_eq!(records(&mut player), [(1, 0, 0, None)]);
}

#[test]
fn presses_and_pastes_end_at_their_limits() {
    let mut player = playing(BOARD);
    player.context().environment.limits = Limits::HOSTED;
    player.context().environment.limits.lights.moves = 3;
    player.keys(&"<Space>".repeat(4)).sees("at most 3 moves").sees("Moves 3").keys("u<Space>").sees_no("at most");
    paste(&mut player, &"1\n".repeat(40_000)).sees("too long for a board");
}

#[test]
fn leaving_does_not_wash_out_help() {
    let mut player = starting(Menu::Daily);
    player.keys("<Enter>s<Esc><Enter>").sees("helped");
    player.restart(open_latest).sees("helped");
    starting(Menu::Free).keys("<Enter>sn").sees_no("Give up").sees_no("helped");
}

#[test]
fn the_set_up_shows_its_modes_and_what_is_on_offer() {
    let mut player = starting(Menu::Levels);
    player.sees("Free play    Levels    Daily    Editor").sees("3×3, par 1");
    player.resize(40, 16).sees("3×3, par 1").resize(80, 24).keys("?lll").sees("table for 3×3");
    starting(Menu::Free).keys(&format!("j{0}j{0}", "l".repeat(25))).sees("30×30, par").sees_no("▼");
}

#[test]
fn the_editor_judges_each_change_and_keeps_the_drawing() {
    let mut player = starting(Menu::Editor);
    player.keys("<Enter><Enter>").sees("draw first").keys("<Space>").sees("No solution");
    player.keys("up").sees("Solvable, par 1").keys("----").sees("Sides run from 2").keys("w").sees("from 3 to 12");
    player.restart(open_latest).keys("<Enter><Enter><Space>").sees("2×2").sees("Solved in 1");
}

#[test]
fn the_goal_is_all_off_all_on_or_a_drawing() {
    let mut player = playing("010/110/000");
    player.keys("eg").sees("all on").sees("par 4").keys("cjlp").keys("g").sees("Board  all off").sees("par 1");
    player.keys("<Enter>").sees("dotted keys").keys("jl<Space>").sees("Solved in 1");
}

#[test]
fn a_pasted_board_is_read_asked_about_or_refused() {
    let mut player = playing(BOARD);
    paste(&mut player, ".#.\r###\r.#.").sees("Read a 3×3 board with 5 lit").sees("par 1");
    paste(&mut player, "010/11/010").sees("Row 2 has 2 cells").sees("par 1");
    paste(&mut player, "XO\nOO").sees("Which mark is lit?").keys("<Enter>").sees("Type ");
    player.keys("o<Enter>").sees("2×2 board with 3 lit").keys("t10/00<Enter>").sees("with 1 lit");
    paste(&mut player, &"1\n".repeat(31)).sees("sides of 2 to 30");
}

#[test]
fn a_large_board_scrolls_to_the_cursor() {
    let mut lights = Board::dark(Shape::nearest_playable(30, 30, Edges::Flat));
    lights.press(Cell { x: 29, y: 29 });
    let mut player = in_ascii(&lights.to_string());
    player.resize(40, 16).sees_no("##").keys("LLLLLLJJJJJJ").sees("##[]").keys("<Space>").sees("Solved in 1");
}

#[test]
fn help_is_worked_out_for_the_size_in_play() {
    let mut player = playing(BOARD);
    player.keys("?ll").sees("2^25").sees("585 years").keys("l").sees("table for 5×5").sees("■ ■ ■ · ·  →  2");
}

#[test]
fn every_page_draws_at_any_size_in_plain_ascii() {
    let shapes =
        [(2, 2, false), (3, 3, true), (4, 2, false), (30, 2, false), (2, 30, false), (12, 12, true), (23, 23, false)];
    for (width, height, wrap) in shapes {
        let shape = Shape::nearest_playable(width, height, Edges::wrapping_if(wrap));
        let game =
            Position { board: Board::dark(shape).into(), goal: Board::of(shape, [Cell::default()]).effect().into() }
                .game()
                .unwrap();
        let ascii = environment(Palette::Basic, Glyphs::Ascii);
        let mut player = Harness::with(Profile::default(), ascii, |cx| open_game(Mode::Custom, game, cx));
        for keys in ["s", "x", "<Tab>", "<Tab>", "<Esc>e", "<Esc><Space>"] {
            player.keys(keys);
            for (columns, rows) in [(40, 16), (41, 50), (64, 16), (80, 24), (200, 16), (200, 60)] {
                let text = player.resize(columns, rows).text();
                assert_eq!(text.matches('?').count(), 1, "only the help key is a question mark in\n{text}");
            }
        }
    }
}
