use super::*;

fn march(day: i8) -> Date {
    jiff::civil::date(2026, 3, day)
}

fn classic(id: i64, won_in: Option<u32>) -> Finished {
    let (game, rules) = (GameName::Mastermind, "4x6".to_owned());
    Finished { id: GameId(id), game, mode: "classic", rules, won_in, par: 0, helped: false, daily: None }
}

fn daily(id: i64, day: i8, won_in: Option<u32>) -> Finished {
    Finished {
        mode: "daily",
        daily: Some((Daily::begun(march(day), march(day)), "1122".into())),
        ..classic(id, won_in)
    }
}

fn counted(games: &[Finished]) -> Statistics {
    let mut statistics = Statistics::default();
    games.iter().for_each(|game| statistics.count(game));
    statistics
}

fn streak_on(day: i8, games: &[Finished]) -> (u32, u32) {
    let statistics = counted(games);
    let streak = statistics.streak(&statistics.records[0], march(day));
    (streak.current, streak.longest)
}

#[test]
fn wins_and_losses_add_up() {
    let games = [classic(1, Some(4)), classic(2, Some(6)), classic(3, None), classic(4, Some(5))];
    let record = &counted(&games).records[0];
    assert_eq!((record.played, record.won, record.average(), record.best), (4, 3, Some(5.0), Some(4)));
    assert_eq!(
        record.bars(5),
        [("1", 0), ("2", 0), ("3", 0), ("4", 1), ("5+", 2)].map(|(label, wins)| (label.into(), wins))
    );
    assert_eq!(streak_on(1, &games), (1, 2));
}

#[test]
fn a_game_finished_twice_counts_once() {
    assert_eq!(counted(&[classic(1, Some(4)), classic(1, None)]), counted(&[classic(1, Some(4))]));
}

#[test]
fn a_helped_win_sets_no_best() {
    let record = &counted(&[Finished { helped: true, ..classic(1, Some(2)) }]).records[0];
    assert_eq!((record.won, record.helped, record.best), (1, 1, None));
}

#[test]
fn a_day_counts_once_whichever_copy_plays_it_again() {
    let first = Finished { helped: true, ..daily(1, 5, Some(6)) };
    assert_eq!(counted(&[first.clone(), daily(2, 5, Some(1)), daily(3, 5, None)]), counted(&[first]));
}

#[test]
fn a_day_of_the_first_version_is_helped_if_its_win_set_no_best() {
    for (scores, helped) in
        [("first = 6", true), ("first = 4\nbest = 5", true), ("first = 4\nbest = 4", false), ("", false)]
    {
        let text = format!(
            "version = 1\ncounted = []\nrecords = []\n[[days]]\ngame = 'lights'\ndate = '2026-03-05'\nlate = false\n{scores}"
        );
        let contents = (STATISTICS.any().parse)(&text, &crate::engine::Limits::LOCAL).unwrap();
        let day = contents.downcast_ref::<Statistics>().unwrap().day(GameName::Lights, march(5)).unwrap();
        assert_eq!((day.helped, day.moves.as_str()), (helped, ""), "{scores}");
    }
}

#[test]
fn the_daily_streak_counts_days_that_were_won() {
    let two_days = [daily(1, 1, Some(4)), daily(2, 2, Some(4)), daily(3, 2, None)];
    assert_eq!([2, 3, 4].map(|today| streak_on(today, &two_days)), [(2, 2), (2, 2), (0, 2)]);
    assert_eq!(streak_on(2, &[daily(1, 1, Some(4)), daily(2, 2, None), daily(3, 2, Some(1))]), (0, 1));
}

#[test]
fn a_day_played_late_does_not_mend_a_streak() {
    let late = Finished { daily: Some((Daily::begun(march(2), march(3)), String::new())), ..daily(3, 2, Some(4)) };
    assert_eq!(streak_on(3, &[daily(1, 1, Some(4)), daily(2, 3, Some(4)), late]), (1, 1));
}
