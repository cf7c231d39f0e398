//! Tips, notes, puzzles, the review and the harder modes.

use super::*;
use crate::engine::Control;
use crate::engine::mastermind::puzzle;

fn play_puzzle(grade: Grade, rules: Option<Rules>, cx: &mut Context) -> Result<(), SetupError> {
    crate::ui::mastermind::launch(MastermindChoice { mode: Mode::Puzzle, rules, date: None, grade: Some(grade) }, cx)
}

fn puzzle_of(grade: Grade, rules: Rules) -> Harness {
    Harness::new(|cx| play_puzzle(grade, Some(rules), cx).unwrap())
}

/// The code of the puzzle that the harness's seed deals.
fn answer(grade: Grade, rules: Rules) -> String {
    puzzle::deal(rules, grade, 1, &Control::new()).unwrap().secret.to_string()
}

/// The screen's words in one line, so that a sentence is found wherever it wraps in the right-hand panel.
fn panel_words(game: &mut Harness) -> String {
    let right = game.text().lines().map(|line| line.rsplit('│').nth(1).unwrap_or("").to_owned()).collect::<Vec<_>>();
    right.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tip_climbs_three_rungs_and_only_the_last_writes_in_the_notes() {
    let mut game = table(Mode::Classic);
    game.keys("1144<Enter>").sees_no("Notes").keys("t").sees("Marked as helped").sees("t why");
    game.keys("t").sees("slot 1  ●1 ■2 ▲3 ◆4 ★5 ✚6").keys("t").sees("slot 1   · ■2 ▲3  · ★5 ✚6");
    insta::assert_snapshot!("tip", game.text());
    game.keys("ttt");
    let words = panel_words(&mut game);
    assert!(words.contains("Nothing more follows") && words.contains("256 codes fit"), "{words}");
    game.keys("<Enter>").sees("Guess 3 of").sees_no("t why");
}

#[test]
fn tips_typed_ahead_of_a_slow_search_all_count_and_other_keys_do_not_wait() {
    let mut game = table(Mode::Classic);
    game.keys("1144<Enter>").holds_jobs = true;
    game.keys("t6").sees("Thinking").sees("✚6 [").keys("tt").finish_jobs().sees("next tip");
    game.holds_jobs = true;
    game.keys("t666<Enter>").finish_jobs().sees("Guess 3 of").sees_no("t why");
}

#[test]
fn notes_are_marked_by_keyboard_saved_and_no_help() {
    let mut game = table(Mode::Classic);
    game.keys("1122<Enter>m<Space>3<Enter><Enter>jll<Enter>j123456jx6").sees("slot 2   ·  · ▲3  ·  ·  ·");
    let marked = game.keys("m").sees("slot 1   · ■2  · ◆4 ★5  ·").sees_no("helped").text();
    let mut game = game.restart(launch(Mode::Classic));
    assert_eq!(game.text(), marked);
    game.keys("mj<Backspace><Esc>").sees("slot 2  ●1 ■2 ▲3 ◆4 ★5 ✚6").sees("Guess 2 of");
}

#[test]
fn a_tip_mends_a_slip_in_the_notes_first() {
    let mut game = table(Mode::Classic);
    game.keys("1144<Enter>x5ttt").sees("A slip").sees("slot 4  ●1 ■2 ▲3 ◆4 ★5 ✚6");
    assert!(panel_words(&mut game).contains("You crossed out 5, but the rows still allow it there."));
}

#[test]
fn tips_alone_solve_a_puzzle_of_every_grade_and_can_be_read_on_the_smallest_screen() {
    for (rules, grade) in
        [Rules::CLASSIC, Rules::BULLS_AND_COWS].into_iter().flat_map(|rules| Grade::ALL.map(|grade| (rules, grade)))
    {
        let mut game = puzzle_of(grade, rules);
        game.resize(40, 16);
        let wanted = format!("So the code is {}.", answer(grade, rules));
        let is_found = (0..40).any(|_| {
            let text = game.keys("ttt").text();
            assert!(
                text.lines().rev().skip(1).find(|line| !line.is_empty()).unwrap().ends_with('.'),
                "cut short:\n{text}"
            );
            text.contains(&wanted)
        });
        assert!(is_found, "{}", game.text());
        game.keys("<Enter>").sees("Solved in 1 try");
        assert_eq!(tally(&mut game), (1, 1, None));
    }
}

#[test]
fn a_wrong_answer_is_told_its_row_and_the_solution_can_be_stepped_through() {
    let mut game = puzzle_of(Grade::Two, Rules::CLASSIC);
    game.keys("i").sees("give the puzzle away").keys("1111<Enter>").sees("It is not 1111: row ").sees("tried, wrong");
    game.keys("<Enter>").sees("tried before");
    let mut game = game.restart(launch(Mode::Puzzle));
    game.sees("Try 2 of 10").keys(&rows(&answer(Grade::Two, Rules::CLASSIC))).sees("Solved in 2 tries").keys("y");
    assert_eq!(
        game.clipboard,
        "pegboard Mastermind puzzle 4x6 grade 2 2/10\npegboard play 1MS5-RH19-9NJS-MBE4-TN9B-B9S7"
    );
    assert_eq!((record(&mut game).rules, tally(&mut game)), ("4x6 grade 2".into(), (1, 1, Some(2))));
    game.keys("v").sees("Step 1 of").keys("h").sees("first step").keys(&"l".repeat(30)).sees("last step");
    assert_eq!(game.text().lines().filter(|line| line.contains("slot ") && line.matches(" ·").count() >= 5).count(), 4);
    game.keys("<Esc>").sees("Solved in 2");
}

#[test]
fn an_untouched_puzzle_is_kept_and_costs_nothing_to_drop() {
    let mut game = puzzle_of(Grade::One, Rules::CLASSIC);
    let dealt = game.text();
    let mut game = game.restart(launch(Mode::Puzzle));
    assert_eq!(game.text(), dealt);
    assert_ne!(game.keys("n").sees_no("Give up").text(), dealt);
    game.keys("x1n").sees("Give up").keys("y");
    assert_eq!(tally(&mut game), (1, 0, None));
}

#[test]
fn a_grade_that_the_rules_lack_is_refused_before_anything_is_given_up() {
    Harness::new(|cx| {
        assert!(matches!(play_puzzle(Grade::Three, Rules::new(2, 2).ok(), cx), Err(SetupError::Puzzle(_))))
    });
}

#[test]
fn a_tip_before_the_first_row_is_no_help_and_counts_show_in_the_notes() {
    let mut game = table(Mode::Classic);
    game.keys("ttt")
        .sees("Try 1123")
        .sees_no("helped")
        .keys(&"<Backspace>".repeat(4))
        .keys("<Enter>")
        .sees("Slot 1 is still empty");
    game.keys("3344<Enter>").keys(&"ttt".repeat(2)).sees("at most one");
}

#[test]
fn a_short_screen_drops_empty_rows_before_played_ones() {
    let mut game = table(Mode::Classic);
    let text = game.resize(40, 16).keys(&rows("1122 1122 3333 4455 1234")).keys("ttt").text();
    assert_eq!(text.matches(" black ").count() - text.matches(" black and").count(), 5, "{text}");
}

#[test]
fn no_key_waits_for_a_puzzle() {
    let mut game = Harness::new(|cx| choose(None, cx));
    game.keys("lll").holds_jobs = true;
    game.keys("<Enter>").sees("Making a puzzle").keys("1").sees("still being made").finish_jobs().sees("Find the code");
}

#[test]
fn the_review_leads_with_verdicts_and_its_skill_is_recorded_once() {
    let mut game = table(Mode::Classic);
    game.keys(&rows(&format!("1123 1123 4444 {SECRET}"))).sees("Skill ");
    game.keys("vj")
        .sees("Wasted")
        .sees("Row 2 was wasted: it repeats row 1")
        .keys("j")
        .sees("ignored row 1")
        .sees("Row 1 got no blacks and two whites");
    let mut game = game.restart(launch(Mode::Classic));
    game.keys(&"i<Enter>".repeat(10)).sees("Cracked in").sees_no("Skill ");
    assert_eq!(record(&mut game).skills().len(), 1);
    game.keys("<Esc>kk<Enter>").sees("Skill").sees("Last 1 game").resize(40, 16).sees("Skill");
}

#[test]
fn a_row_is_retried_as_practice_and_retries_do_not_pile_up() {
    let mut game = table(Mode::Classic);
    game.keys(&rows(&format!("1122 1344 {SECRET}")));
    let counted = game.read(&crate::profile::slots()).statistics().clone();
    game.keys("vjr").sees("practice").sees("Guess 2 of").keys(&rows(SECRET)).sees("Cracked in 2");
    game.keys("n").sees("Guess 2 of").keys(&rows(SECRET)).keys("vr").sees("Guess 1 of").keys("6666<Enter><Esc>");
    game.sees("Review").sees("retry row 2");
    let mut game = game.restart(|_| {});
    game.sees("as practice").keys("<Enter>").sees("practice").keys(&rows(SECRET)).sees("Cracked in 2");
    assert_eq!(*game.context().profile.statistics(), counted);
}

#[test]
fn hard_mode_refuses_a_guess_by_its_row_and_has_its_own_record() {
    let mut game = under(Mode::Classic, Rules::CLASSIC.with_hard(true));
    game.keys("1144<Enter>");
    let mut game = game.restart(launch(Mode::Classic));
    game.sees("hard").keys("1256<Enter>").sees("row 1 got").sees("Guess 2 of").keys(&rows(SECRET));
    assert_eq!(record(&mut game).rules, "4x6 hard");
}

#[test]
fn the_devious_codemaker_is_saved_cornered_and_reviewed() {
    let mut game = table(Mode::Devious);
    game.keys("1234<Enter>").sees("0 black 2 white");
    let mut game = game.restart(launch(Mode::Devious));
    game.sees("0 black 2 white").keys(&"i<Enter>".repeat(9)).sees("Cracked in");
    assert_eq!((record(&mut game).mode, tally(&mut game)), ("devious".into(), (1, 1, None)));
    game.keys("v").sees("Worst").sees("nothing to luck").keys("jr").sees("practice").sees("Guess 2 of");
    table(Mode::Devious).keys(&rows("1111").repeat(10)).sees("It could have been 2222");
}

#[test]
fn a_repeated_row_is_named_before_it_is_played_and_one_key_fills_a_row() {
    let mut game = table(Mode::Classic);
    game.keys("f").sees("First place the colour").keys("12f<Enter>").sees("●1   ■2   ■2   ■2");
    game.keys("122").sees_no("same as").keys("2").sees("same as row 1");
}

#[test]
fn five_pegs_keep_their_tiles_on_the_usual_screen() {
    let mut game = under(Mode::Classic, Rules::new(5, 8).unwrap());
    let frame = game.keys("12345<Enter>").frame();
    let first_peg = frame.area.positions().find(|&place| place.x < 40 && frame[place].symbol() == "●").unwrap();
    assert_ne!(frame[first_peg].bg, ratatui::style::Color::Reset);
    game.keys(&rows("12345").repeat(9)).sees("Guess 11 of 12").sees("▸11").sees(" 12 ");
}

#[test]
fn help_opens_on_this_mode_and_lists_only_its_keys() {
    table(Mode::Devious).keys("?").sees("has no code").keys("l").sees("a tip").sees_no("by itself");
    table(Mode::Bulls).keys("?").sees("a cow for each");
    table(Mode::Computer).keys("?l").sees("by itself").sees_no("a tip");
    table(Mode::Computer).keys("3632<Enter><Enter>").sees("Tells 2.89 bits");
}
