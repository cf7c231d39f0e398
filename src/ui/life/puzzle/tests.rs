use jiff::civil::{Date, date};

use super::{deal_grade, open_daily, open_grade, open_setup};
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Order, Place, Puzzle};
use crate::engine::playable::Daily;
use crate::engine::{Control, GameName, Limits};
use crate::profile::Profile;
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};
use crate::ui::{Context, Environment, life};

/// A Monday, whose puzzle is quick to deal.
const MONDAY: Date = date(2026, 3, 2);

/// What the harness's seed deals first.
fn first(grade: Grade) -> Puzzle {
    Order::Grade { grade, seed: 1 }.deal(&Control::new()).unwrap()
}

fn playing(grade: Grade) -> Harness {
    Harness::new(|cx| deal_grade(grade, cx))
}

fn todays(cx: &mut Context) {
    open_daily(Daily::begun(cx.clock.today, cx.clock.today), cx);
}

fn on_monday() -> Harness {
    let mut game = Harness::new(|_| {});
    game.clock.today = MONDAY;
    game.restart(todays)
}

/// The keys that toggle these places, wherever the cursor is.
fn toggling(places: impl IntoIterator<Item = Place>) -> String {
    let keys = |Place { x, y }| format!("HHKK{}{} ", "l".repeat(x as usize), "j".repeat(y as usize));
    places.into_iter().map(keys).collect()
}

fn solving(date: Date) -> String {
    toggling(Order::Daily(Daily::begun(date, date)).deal(&Control::new()).unwrap().solution.live())
}

/// Played, won and best.
fn tally(game: &mut Harness, mode: &str, rules: &str) -> Option<(u32, u32, Option<u32>)> {
    let record = game.context().profile.statistics().record(GameName::Life, mode, rules)?;
    Some((record.played, record.won, record.best))
}

#[test]
fn screens() {
    let plain = |grade, glyphs| {
        Harness::with(Profile::default(), environment(Palette::Mono, glyphs), |cx| deal_grade(grade, cx))
    };
    let shots = [
        Harness::new(open_setup).text(),
        playing(Grade::One).keys("i l").text(),
        plain(Grade::Two, Glyphs::Ascii).keys("i ett").text(),
        plain(Grade::One, Glyphs::Unicode).resize(40, 16).text(),
        plain(Grade::Three, Glyphs::Unicode).resize(40, 16).keys("tt").text(),
    ];
    insta::assert_snapshot!(shots.join("\n"));
}

#[test]
fn a_win_at_par_is_counted_once_and_leads_to_a_new_puzzle() {
    let mut game = playing(Grade::One);
    game.sees("Moves 0  Par 3").keys("y").sees("no result to copy").keys(&toggling(first(Grade::One).solution.live()));
    game.sees("Solved in 3").sees("★").keys("u").sees("The puzzle is over. r plays it again.").keys("y");
    assert_eq!(game.clipboard, "pegboard Life, Grade 1: still in 3, par 3\npegboard play 1MSK-SH15-QV1R-3ND0-AV1S");
    game.keys("r").sees("practice").keys("i i i ").sees("Solved in 3").keys(" ").sees("Moves 0").sees_no("practice");
    assert_eq!(tally(&mut game, "puzzle", "grade 1"), Some((1, 1, Some(3))));
}

#[test]
fn more_cells_than_par_win_without_the_star() {
    let (given, solution) = ("11000/10000/00000/00000/00000", "00000/01000/00000/00000/00000");
    let puzzle = Puzzle { given: given.parse().unwrap(), solution: solution.parse().unwrap(), ..first(Grade::One) };
    let mut game = Harness::new(|cx| {
        let game = cx.opener().life_puzzle(crate::engine::life::puzzle::Mode::Grade(Grade::One), puzzle);
        cx.open(super::PuzzleScreen::new(game, cx));
    });
    game.sees("More cells win too")
        .keys(&toggling([(3, 3), (4, 3), (3, 4), (4, 4), (1, 1)].map(|(x, y)| Place { x, y })));
    game.sees("Solved in 5").sees("Still, but 4 over par.").sees("4 were not needed").sees_no("★");
}

#[test]
fn a_cell_taken_away_is_no_move_and_undo_goes_back_through_it() {
    let (mut game, puzzle) = (playing(Grade::One), first(Grade::One));
    let cell = toggling(puzzle.solution.live().take(1));
    game.keys(&toggling(puzzle.given.live().take(1))).sees("That cell is given, and stays.");
    game.keys("u").sees("nothing to undo").keys(&cell).sees("Moves 1").keys(" ").sees("Moves 0");
    game.keys("u").sees("Moves 1").keys("r").sees("Moves 0").keys("r").sees("This is the start.");
    game.keys("U").sees("Moves 1").keys("U").sees("Moves 0").keys("U").sees("nothing to redo");
}

#[test]
fn a_tip_climbs_starts_again_after_a_move_and_counts_as_help() {
    let mut game = playing(Grade::One);
    game.keys("t").sees("helped").sees_no("needs").keys("t").sees("needs").sees_no("That leaves");
    game.keys("t").sees("That leaves").keys(" ").sees_no("That leaves").keys("t").sees_no("needs");
    game.keys("tt ttt ").sees("Solved in 3").sees("with help");
    assert_eq!(tally(&mut game, "puzzle", "grade 1"), Some((1, 1, None)));
}

#[test]
fn a_hint_names_a_wrong_cell_first() {
    let (mut game, puzzle) = (playing(Grade::One), first(Grade::One));
    let wrong = puzzle.given.places().find(|&place| !puzzle.given.has(place) && !puzzle.solution.has(place));
    game.keys(&toggling(wrong)).keys("JLi").sees("Take this cell away: 4 to go.").keys(" i").sees("Add a cell here: 3");
}

#[test]
fn every_tip_can_be_read_in_full_on_small_screens() {
    let puzzle = first(Grade::Three);
    for (width, height) in [(40, 16), (64, 16), (80, 24)] {
        let (mut game, mut added) = (playing(Grade::Three), Vec::new());
        game.resize(width, height);
        while added.len() < puzzle.par() {
            let tip = puzzle.tip(&added);
            for sentence in &tip.sentences {
                let shown = game.keys("t").text();
                let mut words = shown.split(|letter: char| letter.is_whitespace() || letter == '│');
                assert!(sentence.split(' ').all(|word| words.any(|it| it == word)), "no {sentence:?} in\n{shown}");
            }
            added.extend(tip.answer);
            game.keys(" ");
        }
        game.sees("Solved in 10");
    }
}

#[test]
fn a_birth_outside_the_frame_is_marked_on_its_line() {
    let given = Order::Daily(Daily::begun(MONDAY, MONDAY)).deal(&Control::new()).unwrap().given;
    let missing = (0..3).map(|x| Place { x, y: 0 }).filter(|&place| !given.has(place));
    let mut game = on_monday();
    game.sees_no("─ + ─").keys(&toggling(missing)).keys("JL").sees("─ + ─").resize(40, 16).sees("╭──+─");
}

#[test]
fn the_why_view_explains_the_cell_at_the_cursor_and_is_no_help() {
    let (mut game, given) = (playing(Grade::One), first(Grade::One).given);
    let dying = given.changes().find(|&place| given.has(place));
    game.keys(toggling(dying).trim_end()).keys("e").sees("This cell dies").sees_no("helped").keys("e").sees_no("dies:");
}

#[test]
fn a_puzzle_is_kept_from_its_deal_and_resumes_without_a_job() {
    let resumed = |game: Harness| {
        let mut game = game.restart(|_| {});
        game.holds_jobs = true;
        game.keys("<Enter>");
        game
    };
    let mut game = playing(Grade::Two);
    let start = game.text();
    game = resumed(game);
    assert_eq!(game.text(), start);
    game.keys("i ");
    resumed(game).sees("helped  Moves 1  Par 6").keys("u").sees("Moves 0").keys("<Esc>").sees("Enter continue");
}

#[test]
fn only_a_started_puzzle_asks_before_it_is_replaced() {
    let mut game = playing(Grade::One);
    let start = game.text();
    assert_ne!(game.keys("n").sees_no("Give up").text(), start);
    game.keys("i n").sees("1 cell added. It counts as").keys("<Esc>").sees("Moves 1");
    game = game.restart(|cx| open_grade(Grade::Two, cx));
    game.sees("Give up").keys("<Enter>").sees("Par 6");
    assert_eq!(tally(&mut game, "puzzle", "grade 1"), Some((1, 0, None)));
}

#[test]
fn keys_wait_for_the_deal_and_esc_stops_it() {
    let mut game = Harness::new(open_setup);
    game.holds_jobs = true;
    game.keys("<Enter>").sees("stop dealing").keys("<Esc>").sees("Enter start");
    game.keys("<Enter>i ").finish_jobs().sees("Moves 1");
}

#[test]
fn a_day_counts_once_reopens_as_it_ended_and_builds_a_streak() {
    let mut game = on_monday();
    let ending = game.sees("Daily 2026-03-02").keys(&solving(MONDAY)).sees("Streak: 1 day.").text();
    assert_eq!(game.printed_on_exit, ["pegboard Life, Daily 2026-03-02: still in 4, par 4"]);
    game = game.restart(todays);
    assert_eq!(game.text(), ending);
    game.keys("r").sees("practice").keys(&solving(MONDAY)).sees("in practice");
    assert_eq!(tally(&mut game, "daily", "keep it still"), Some((1, 1, Some(4))));
    game.clock.today = MONDAY.tomorrow().unwrap();
    game.restart(todays).keys(&solving(MONDAY.tomorrow().unwrap())).sees("Streak: 2 days.");
}

#[test]
fn a_past_day_leaves_todays_puzzle_and_the_streak_alone() {
    let mut game = on_monday();
    game.keys("i ");
    game = game.restart(open_setup);
    game.keys("l").sees("In progress").keys("jl").sees("comes tomorrow").keys("hhhhhhh<Enter>");
    game.keys(&solving(date(2026, 2, 23))).sees("Solved in 4").sees_no("Streak");
    game.restart(todays).sees("Moves 1");
}

#[test]
fn the_welcome_and_the_open_list_lead_to_the_puzzles() {
    let plane = || Harness::new(|cx| life::open(None, None, cx));
    let mut game = plane();
    game.sees("P  solve puzzles").keys("Pjl<Enter>").sees("Grade 2").keys("<Esc><Esc>").sees("Gen 0");
    assert_eq!(game.context().profile.settings.life.grade, Grade::Two);
    plane().keys("o").sees("Keep it still").keys("daily<Enter>").sees("Daily 2026-03-01").keys("<Esc>").sees("Gen 0");
    plane().keys("s").sees_no("Keep it still");
}

#[test]
fn moves_are_bounded() {
    let mut limits = Limits::HOSTED;
    limits.life.puzzle_moves = 3;
    let hosted = Environment { limits, ..environment(Palette::Dark, Glyphs::Unicode) };
    let mut game = Harness::with(Profile::default(), hosted, |cx| deal_grade(Grade::One, cx));
    game.keys("i    ").sees("at most 3 moves").keys("r ").sees("Moves 1");
}
