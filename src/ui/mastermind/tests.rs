use std::time::Duration;

use jiff::civil::date;

use super::*;
use crate::engine::Limits;
use crate::engine::grade::Grade;
use crate::engine::mastermind::Mode;
use crate::engine::mastermind::Replies;
use crate::engine::playable::Playable;
use crate::profile::Profile;
use crate::profile::mastermind::{Settings, mode_slot};
use crate::profile::statistics::Record;
use crate::ui::Event;
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};
use jiff::civil::Date;

/// The classic secret of the harness's seed, and the daily code of its date.
const SECRET: &str = "3256";
const DAILY: &str = "3256";

fn launch(mode: Mode) -> impl FnOnce(&mut Context) {
    move |cx| play(mode, None, None, cx).unwrap()
}

fn table(mode: Mode) -> Harness {
    Harness::new(launch(mode))
}

fn under(mode: Mode, rules: Rules) -> Harness {
    Harness::new(|cx| play(mode, Some(rules), None, cx).unwrap())
}

fn typing_replies() -> Harness {
    Harness::new(|cx| {
        cx.profile.settings.mastermind.replies = Replies::Typed;
        launch(Mode::Computer)(cx);
    })
}

fn largest() -> Rules {
    Rules::new(6, 9).unwrap().with_blanks()
}

/// Keys that play each of these rows.
fn rows(codes: &str) -> String {
    codes.split_whitespace().map(|code| format!("{code}<Enter>")).collect()
}

fn record(harness: &mut Harness) -> Record {
    let records = harness.context().profile.statistics().records();
    assert_eq!(records.len(), 1);
    records[0].clone()
}

fn tally(harness: &mut Harness) -> (u32, u32, Option<u32>) {
    let record = record(harness);
    (record.played, record.won, record.best)
}

fn streak(harness: &mut Harness) -> u32 {
    let (record, cx) = (record(harness), harness.context());
    cx.profile.statistics().streak(&record, cx.clock.today).current
}

mod guessing {
    use super::*;

    #[test]
    fn a_win_is_counted_and_reviewed() {
        let mut game = table(Mode::Classic);
        insta::assert_snapshot!("playing", game.keys(&rows("1122 1344")).keys("35").text());
        game.keys("<Backspace><Backspace>").keys(&rows(SECRET)).sees("Cracked in 3");
        assert_eq!(tally(&mut game), (1, 1, Some(3)));
        insta::assert_snapshot!("review", game.keys("v<Down>").text());
        game.keys("<Esc><Enter>").sees("The game is over").keys("n").sees("Guess 1 of 10");
    }

    #[test]
    fn the_tenth_miss_loses_and_shows_the_code() {
        let mut game = table(Mode::Classic);
        game.keys(&rows("1111").repeat(9)).sees_no("The code was").keys("r<Enter>");
        game.sees(&format!("The code was {SECRET}"));
        assert_eq!(tally(&mut game), (1, 0, None));
    }

    #[test]
    fn any_slot_can_be_chosen_and_changed() {
        let mut game = table(Mode::Classic);
        game.keys("<Left>6<Right><Up><Up><Right><Down>l3<Enter>").sees("■2   ✚6   ▲3   ✚6").sees("Guess 2");
    }

    #[test]
    fn refused_keys_say_why_and_cost_nothing() {
        let mut game = under(Mode::Classic, Rules::CLASSIC.without_repeats().unwrap());
        game.keys("7").sees("7 is not in play: use 1 to 6.").keys("r").sees("There is no row to repeat yet.");
        game.keys("12<Enter>").sees("Slot 3 is still empty");
        game.keys("31<Enter>").sees("1 is in slots 1 and 4, but these rules allow no repeats.").sees("Guess 1 of");
    }

    #[test]
    fn bulls_and_cows_is_played_in_digits_of_any_script() {
        table(Mode::Bulls).keys("۰۱۲۳<Enter>").sees("0   1   2   3").sees(" bull").sees("5,040 codes");
    }

    #[test]
    fn hints_alone_win_but_set_no_best() {
        let mut game = table(Mode::Classic);
        game.keys("i").sees("Marked as helped").keys("i").sees_no("Marked as helped");
        game.keys(&"i<Enter>".repeat(10)).sees("Cracked in").sees("helped");
        assert_eq!(tally(&mut game), (1, 1, None));
    }

    #[test]
    fn the_coach_names_the_row_that_rules_a_guess_out() {
        let mut game = under(Mode::TwoPlayer, Rules::CLASSIC);
        game.keys("3632<Enter><Enter>").keys(&rows("1122 1344")).keys("c").sees("44 codes still fit").sees("helped");
        insta::assert_snapshot!("coach", game.keys("1555").text());
        game.keys("<Right>3526").sees("It could be the secret.").sees("Worst case: 7 left");
    }

    #[test]
    fn a_game_comes_back_with_its_rows_its_notes_and_its_help() {
        let mut game = under(Mode::Classic, Rules::new(5, 8).unwrap());
        let before = game.keys("i<Enter>x3x4x4").sees("slot 5 1 2 · 4").text();
        assert_eq!(game.restart(launch(Mode::Classic)).text(), before);
    }

    #[test]
    fn dealing_over_a_started_game_asks_first_and_counts_a_loss() {
        let mut game = table(Mode::Classic);
        game.keys("12n").sees_no("Give up the unfinished game?");
        game.keys("1111<Enter>n").sees("Give up the unfinished game?").keys("<Esc>").sees("Guess 2 of");
        game.keys("n<Enter>").sees("Guess 1 of");
        assert_eq!(tally(&mut game), (1, 0, None));
        game.restart(launch(Mode::Classic)).sees("Guess 1 of");
    }

    #[test]
    fn other_rules_ask_before_they_replace_the_saved_game() {
        let mut game = table(Mode::Classic);
        game.keys("1111<Enter>");
        let mut game = game.restart(|cx| play(Mode::Classic, Some(largest()), None, cx).unwrap());
        game.sees("Give up the unfinished game?").keys("y").sees("1,000,000 codes");
        assert_eq!(record(&mut game).rules, "4x6");
    }

    #[test]
    fn twelve_rows_of_six_pegs_fit_the_smallest_terminal() {
        let environment = environment(Palette::Mono, Glyphs::Ascii);
        let mut game = Harness::with(Profile::default(), environment, |cx| {
            play(Mode::Classic, Some(largest()), None, cx).unwrap()
        });
        game.resize(40, 16).sees("white: misplaced");
        insta::assert_snapshot!("smallest", game.keys(&rows("112230 456789").repeat(5)).keys("r<Enter>12").text());
        game.keys("3456<Enter>").sees("The code was").sees(" 1 O1");
    }

    #[test]
    fn played_rows_and_the_result_show_at_every_size() {
        for rules in [Rules::CLASSIC, Rules::BULLS_AND_COWS, Rules::new(2, 9).unwrap(), largest()] {
            let mut game = under(Mode::Classic, rules);
            game.keys(&rows(&"123456"[..rules.pegs()]).repeat(rules.guesses_allowed()));
            for (width, height) in
                (40..130).step_by(7).flat_map(|width| (16..60).step_by(3).map(move |height| (width, height)))
            {
                let text = game.resize(width, height).sees("The code was").text();
                let replies = text.matches(" white").count() + text.matches(" cow").count();
                assert_eq!(replies, rules.guesses_allowed(), "{text}");
            }
        }
    }
}

mod daily {
    use super::*;

    #[test]
    fn a_finished_day_reopens_as_it_ended_and_is_shared_without_spoilers() {
        let mut game = table(Mode::Daily);
        let ended = game.keys(&rows(&format!("1122 3526 {DAILY}"))).text();
        let mut game = game.restart(launch(Mode::Daily));
        assert_eq!(game.text(), ended);
        assert_eq!(game.keys("y").clipboard, "pegboard Mastermind 2026-03-01 3/10\n○···\n●●○○\n●●●●");
        assert_eq!(game.printed_on_exit, ["pegboard Mastermind 2026-03-01 3/10\nW...\nBBWW\nBBBB"]);
    }

    #[test]
    fn a_replay_is_practice_however_it_ends() {
        let mut game = table(Mode::Daily);
        game.keys("i1122<Enter>").keys(&rows(DAILY)).sees("helped");
        let counted = game.context().profile.statistics().clone();
        game.keys("n").sees("counts for nothing").keys(&rows(DAILY)).keys("y");
        assert_eq!(game.clipboard, "pegboard Mastermind 2026-03-01 1/10, practice\n●●●●");
        game.keys("n").keys(&rows("1111").repeat(10)).sees("The code was");
        game.keys("n1111<Enter>n").sees("Give up").sees_no("loss").keys("y1111<Enter>");
        assert_eq!(game.printed_on_exit, ["pegboard Mastermind 2026-03-01 2/10, helped\nW...\nBBBB"]);
        let mut game = game.restart(launch(Mode::Daily));
        game.sees("Cracked in 2").sees("helped").keys("<Esc>").sees("1 guess played as practice");
        game.keys("<Enter>").sees("Guess 2 of").keys(&rows(DAILY)).sees("practice");
        assert_eq!(*game.context().profile.statistics(), counted);
    }

    #[test]
    fn a_day_that_another_copy_has_finished_meanwhile_is_practice() {
        let (mut first, mut second) = (table(Mode::Daily), table(Mode::Daily));
        first.keys("n").keys(&rows(&format!("1122 {DAILY}")));
        second.disk = first.disk.clone();
        second.keys(&rows(DAILY)).sees("practice").sees("Best        2").keys("y");
        assert!(second.clipboard.contains("1/10, practice"), "{}", second.clipboard);
        assert_eq!(second.printed_on_exit, first.printed_on_exit);
    }

    #[test]
    fn a_day_that_was_given_up_stays_lost() {
        let mut game = table(Mode::Daily);
        game.keys("1122<Enter>n").sees("counts as a loss").keys("y").sees("practice").keys(&rows(DAILY));
        assert_eq!(tally(&mut game), (1, 0, None));
        game.restart(launch(Mode::Daily)).sees("0 black 1 white").sees(&format!("The code was {DAILY}"));
    }

    #[test]
    fn a_day_of_the_first_release_has_only_its_score() {
        let mut game = Harness::new(|_| {});
        game.disk.push(("stats.toml", include_str!("../../../tests/fixtures/version-1/stats.toml").into()));
        let mut game = game.restart(launch(Mode::Daily));
        game.sees("Cracked in 6").sees("Only the score").keys("v").sees("no rows").keys("y");
        assert_eq!(game.clipboard, "pegboard Mastermind 2026-03-01 6/10, helped");
    }

    #[test]
    fn a_game_begun_before_midnight_stays_that_days() {
        let mut game = table(Mode::Daily);
        game.keys("1122<Enter>").clock.today = date(2026, 3, 2);
        for date in [None, Some(date(2026, 3, 1))] {
            play(Mode::Daily, None, date, game.keys("<Esc>").context()).unwrap();
            game.send(Event::Wake).sees("2026-03-01").sees("Guess 2 of");
        }
        game.keys(&rows(DAILY)).sees("Cracked in 2");
        game.keys("n").sees("2026-03-02").keys("4636<Enter>");
        assert_eq!(streak(&mut game), 2);
    }

    #[test]
    fn a_game_not_yet_begun_follows_the_date() {
        let mut game = table(Mode::Daily);
        game.clock.today = date(2026, 3, 2);
        game.keys("4636<Enter>").sees("2026-03-02").sees("Cracked in 1");
    }

    #[test]
    fn a_past_day_touches_neither_the_streak_nor_todays_game() {
        let mut game = table(Mode::Daily);
        game.keys("1122<Enter>");
        let mut game = game.restart(|cx| play(Mode::Daily, None, Some(date(1970, 1, 1)), cx).unwrap());
        game.keys("3535<Enter>").sees("Cracked in 1");
        assert_eq!(streak(&mut game), 0);
        game.restart(launch(Mode::Daily)).sees("2026-03-01").sees("Guess 2 of");
    }

    #[test]
    fn a_future_day_is_refused() {
        let tomorrow = date(2026, 3, 2);
        Harness::new(|cx| assert_eq!(play(Mode::Daily, None, Some(tomorrow), cx), Err(SetupError::Future(tomorrow))));
    }
}

mod computer {
    use super::*;

    #[test]
    fn each_step_is_explained() {
        let mut game = table(Mode::Computer);
        insta::assert_snapshot!("explained", game.keys("3632<Enter>").keys(&"<Enter>".repeat(4)).text());
        let mut game = game.restart(launch(Mode::Computer));
        game.sees("1462 cannot be the secret").keys("kkk").sees("1,296 codes still fit").sees("Worst case: 256 left");
        game.keys("<Enter>").sees("Cracked in 5");
        assert_eq!(tally(&mut game), (1, 1, Some(5)));
    }

    #[test]
    fn autoplay_can_be_stopped_and_ends_by_itself() {
        let mut game = table(Mode::Computer);
        assert!(game.keys("3632<Enter>a").wait(Duration::from_millis(1500)).sees("Guess 2").keys("a").is_idle());
        assert!(game.keys("a").wait(Duration::from_secs(4)).sees("Cracked in 5").is_idle());
    }

    #[test]
    fn only_a_guess_waits_for_the_solver_and_no_key_is_lost() {
        let mut game = table(Mode::Computer);
        game.holds_jobs = true;
        game.keys("3632<Enter>?").sees("Help").keys("<Esc><Enter><Enter>").sees_no("black");
        game.finish_jobs().sees("Guess 2");

        let mut game = typing_replies();
        game.holds_jobs = true;
        game.keys(&rows("10 01 12")).finish_jobs().sees("Guess 4").sees("1462 cannot be the secret");
    }

    #[test]
    fn a_contradiction_names_its_rows_and_can_be_mended() {
        let mut game = typing_replies();
        game.keys("31<Enter>")
            .sees("no wrong place")
            .keys("5")
            .sees("at most 4 pegs")
            .keys("1<Enter>")
            .sees("two digits");
        game.keys("<Backspace>").keys(&rows("00 00 00")).sees("1, 2 or 3");
        let mut game = game.restart(launch(Mode::Computer));
        insta::assert_snapshot!("contradiction", game.text());
        game.keys("<Up><Up>40<Enter>").sees("Cracked in 1");
    }

    #[test]
    fn an_earlier_reply_can_be_mended_at_any_time() {
        let mut game = typing_replies();
        game.keys(&rows("10 02")).keys("<Up>").sees("Mend row 2").keys(&rows("01")).sees("44 codes still fit");
        game.keys(&rows("12 11 4")).sees("Cracked in 5");
    }
}

mod duel {
    use super::*;

    #[test]
    fn a_locked_secret_stays_hidden_until_its_round_ends() {
        let secret = "★5   ★5   ✚6   ★5";
        let mut game = table(Mode::TwoPlayer);
        game.sees("Player 1, set a secret").keys("5565<Enter>").sees("Pass the keyboard to Player 2").sees_no("★5");
        let mut game = game.restart(launch(Mode::TwoPlayer));
        game.sees("Pass the keyboard").keys("<Enter>").keys(&rows("1111").repeat(9)).sees_no(secret);
        game.keys("v").sees("until the game is over").keys("r<Enter>").sees(secret).sees("The code was 5565");
    }

    #[test]
    fn fewer_guesses_win_and_the_duel_counts_once() {
        for (guesses, verdict, best) in
            [("6655", "Player 1 wins", 1), ("1111 6655", "A draw", 2), ("1111 1111 6655", "Player 2 wins", 2)]
        {
            let mut game = table(Mode::TwoPlayer);
            game.keys("1234<Enter><Enter>").keys(&rows("1122 1234")).sees("Cracked in 2");
            game.keys("<Enter>")
                .sees("Player 2, set a secret")
                .keys("6655<Enter><Enter>")
                .keys(&rows(guesses))
                .sees(verdict);
            assert_eq!(tally(&mut game), (1, 1, Some(best)));
            game.keys("v").sees("Player 1").keys("<Left>").sees("Player 2");
        }
    }

    #[test]
    fn a_secret_is_typed_unseen_unless_asked_for() {
        let mut game = under(Mode::TwoPlayer, Rules::CLASSIC.without_repeats().unwrap());
        let fives = |game: &mut Harness| game.text().matches("★5").count();
        let in_palette = fives(&mut game);
        assert_eq!(fives(game.keys("5515<Enter>").sees("allow no repeats").sees_no("slots 1")), in_palette);
        assert_eq!(fives(game.keys("s")), in_palette + 3);
    }

    #[test]
    fn names_and_the_running_score_outlast_the_duel() {
        let duel = "1234<Enter><Enter>1234<Enter><Enter>5566<Enter><Enter>1111<Enter>5566<Enter>";
        let mut game = table(Mode::TwoPlayer);
        game.keys("pAda Lovelace Byron<Enter>")
            .sees("room for 11")
            .keys("<Ctrl-U>Ada<Enter>ADA<Enter>")
            .sees("has that name");
        game.keys("<Ctrl-U>Quentin<Enter>")
            .sees("Ada, set a secret")
            .keys(duel)
            .sees("Quentin wins")
            .sees("Quentin leads 1 to 0");
        assert!(game.keys("y").clipboard.contains("Quentin wins\nAda 2/10"), "{}", game.clipboard);
        let mut game = game.restart(launch(Mode::TwoPlayer));
        game.sees("Ada, set a secret").keys(duel).keys("npQuentin<Enter>Ada<Enter>").sees("Quentin leads 2 to 0");
        game.keys("p<Enter>Ben<Enter>").sees_no("leads");
    }

    #[test]
    fn one_players_coach_does_not_help_the_other_in_the_next_duel() {
        let mut game = table(Mode::TwoPlayer);
        game.keys("1234<Enter><Enter>1234<Enter><Enter>5566<Enter><Enter>c5566<Enter>n1234<Enter><Enter>1111");
        game.sees_no("Coach").sees_no("helped");
    }

    #[test]
    fn a_duel_is_shared_with_both_scores_and_who_had_help() {
        let mut game = table(Mode::TwoPlayer);
        game.keys("1234<Enter><Enter>i1234<Enter>");
        let mut game = game.restart(launch(Mode::TwoPlayer));
        game.keys("<Enter>5566<Enter><Enter>").keys(&rows("1111 5566")).keys("y");
        let shared = "pegboard Mastermind duel 4x6: Player 2 wins\nPlayer 1 2/10\n····\n●●●●\nPlayer 2 1/10, helped\n●●●●\n\
             pegboard play 1MS7-RHNZ-9JCZ";
        assert_eq!(game.clipboard, shared);
    }
}

mod course;
mod learning;

mod setting_up {
    use super::*;

    fn form() -> Harness {
        Harness::new(|cx| choose(None, cx))
    }

    #[test]
    fn the_counts_follow_the_rules_and_the_choice_is_remembered() {
        let mut form = form();
        form.sees("1,296 codes · 10 guesses").keys("jjjl").sees("360 codes").keys("lklljkkl");
        form.sees("32,768 codes · 12 guesses").keys("<Enter>").sees("Guess 1 of 12");
        form.restart(|cx| choose(None, cx)).sees("32,768 codes");
    }

    #[test]
    fn impossible_choices_are_refused_with_the_reason() {
        form()
            .keys("jjhhhjl<Enter>")
            .sees("4 pegs without repeats need 4 colours, and there are only 3.")
            .sees("Set-up");
        form().keys("hhjljjjjjhh<Enter>").sees("Optimal play covers up to 2,401 codes").sees("Set-up");
    }

    #[test]
    fn impossible_settings_lead_to_the_form() {
        let mut game = Harness::new(|cx| {
            cx.profile.settings.mastermind = Settings { colours: 2, repeats: false, ..Settings::default() };
            launch(Mode::Classic)(cx);
        });
        game.sees("Set-up").sees("4 pegs without repeats");
    }

    #[test]
    fn a_hosted_game_is_capped() {
        Harness::new(|cx| {
            cx.environment.limits = Limits::HOSTED;
            assert_eq!(
                play(Mode::Computer, Some(largest()), None, cx),
                Err(SetupError::TooManyCodes { codes: 1_000_000, limit: 32_768 })
            );
            cx.profile.settings.mastermind.strategy = crate::engine::mastermind::Strategy::Optimal;
            assert_eq!(play(Mode::Computer, Rules::new(4, 7).ok(), None, cx), Err(SetupError::TooManyForOptimal(1296)));
        });
    }

    #[test]
    fn help_shows_examples_that_the_engine_scored() {
        form().keys("?ll").sees("●1 ●1 ●1 ●1   ●●··").sees("▲3 ▲3 ▲3 ▲3   ●···").keys("hhh").sees("Wordle");
    }
}

fn play(mode: Mode, rules: Option<Rules>, date: Option<Date>, cx: &mut Context) -> Result<(), SetupError> {
    super::launch(MastermindChoice { mode, rules, date, grade: None }, cx)
}
