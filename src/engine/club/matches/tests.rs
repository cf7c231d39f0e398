use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::Side::{Invitee, Inviter};
use super::*;
use crate::engine::Control;
use crate::engine::club::Name;
use crate::engine::dice::Dice;
use crate::engine::lights::{self, Grid, Shape};
use crate::engine::mastermind::Rules;

const TODAY: Date = date(2026, 3, 1);

fn code(text: &str) -> Code {
    Rules::CLASSIC.code(text).unwrap()
}

fn view(game: &Match, side: Side) -> MatchView {
    game.seen_by(side, MatchId(1), ["north", "south"].map(Name::stored), HeadToHead::default(), TODAY)
}

fn with_secrets(inviters: &str, invitees: &str) -> Match {
    let mut game = Match::new(Deal::Mastermind(Rules::CLASSIC), TODAY);
    for (side, play) in
        [(Inviter, Move::Secret(code(inviters))), (Invitee, Move::Accept), (Invitee, Move::Secret(code(invitees)))]
    {
        game.apply(side, play, TODAY).unwrap();
    }
    game
}

fn small_board() -> Deal {
    let goal = Grid::dark(&lights::Rules::classic(Shape::new(2, 2, lights::Edges::Flat).unwrap()));
    Terms::Lights { goal, par: 3 }.deal(1, &Control::new()).unwrap()
}

#[test]
fn it_ends_when_both_have_finished_and_fewer_guesses_win() {
    let mut game = with_secrets("1234", "6655");
    for (side, guess) in [(Invitee, "1111"), (Inviter, "6655")] {
        game.apply(side, Move::Guess(code(guess)), TODAY).unwrap();
    }
    assert_eq!(view(&game, Inviter).wait().unwrap(), "Waiting for south to finish.");
    assert_eq!(view(&game, Invitee).progress(Who::Rival), "north: 1 guess, cracked");
    assert_eq!(game.apply(Inviter, Move::Guess(code("1111")), TODAY), Err(Refusal::Finished));
    game.apply(Invitee, Move::Guess(code("1234")), TODAY).unwrap();
    assert_eq!(Side::BOTH.map(|side| view(&game, side).verdict().unwrap()), ["north wins"; 2]);
    assert_eq!(Side::BOTH.map(|side| view(&game, side).alert()), [Some(Alert::Ended), None]);
}

#[test]
fn a_view_is_the_same_whatever_the_rivals_secret_until_the_end() {
    let mut games = ["6655", "5566"].map(|secret| with_secrets("1234", secret));
    for _ in 0..10 {
        games.iter_mut().for_each(|game| game.apply(Inviter, Move::Guess(code("1212")), TODAY).unwrap());
        assert_eq!(view(&games[0], Inviter), view(&games[1], Inviter));
    }
    games[0].apply(Invitee, Move::Resign, TODAY).unwrap();
    let Race::Mastermind(race) = view(&games[0], Inviter).race else { panic!("another game") };
    assert_eq!(race.rival_secret, Some(code("6655")));
}

#[test]
fn an_invitation_is_declined_or_withdrawn_and_a_match_is_resigned() {
    let invited = Match::new(small_board(), TODAY);
    for (side, stage) in [(Inviter, Stage::Withdrawn), (Invitee, Stage::Declined)] {
        let mut game = invited.clone();
        assert_eq!(game.apply(side, Move::Resign, TODAY), Err(Refusal::NotAccepted));
        game.apply(side, Move::CallOff, TODAY).unwrap();
        assert_eq!((game.stage, game.verdict()), (stage, None));
        assert_eq!(game.apply(Invitee, Move::Accept, TODAY), Err(Refusal::Over));
    }
    let mut game = with_secrets("1234", "6655");
    assert_eq!(game.apply(Inviter, Move::CallOff, TODAY), Err(Refusal::Begun));
    game.apply(Inviter, Move::Resign, TODAY).unwrap();
    assert_eq!(view(&game, Invitee).verdict().unwrap(), "south wins, as north resigned");
}

#[test]
fn only_the_one_who_waits_may_call_a_stalled_match_off() {
    let mut game = with_secrets("1234", "6655");
    game.apply(Inviter, Move::Guess(code("6655")), TODAY).unwrap();
    assert_eq!(game.apply(Inviter, Move::CallOff, TODAY + 6.days()), Err(Refusal::Begun));
    assert_eq!(game.apply(Invitee, Move::CallOff, TODAY + 7.days()), Err(Refusal::Begun));
    game.apply(Inviter, Move::CallOff, TODAY + 7.days()).unwrap();
    assert_eq!((game.is_over(), game.verdict()), (true, None));
}

#[test]
fn a_board_is_lost_at_the_limit_of_presses() {
    let mut game = Match::new(small_board(), TODAY);
    let press = Move::Press(Cell { x: 0, y: 0 });
    (0..MOST_PRESSES).for_each(|_| game.apply(Inviter, press, TODAY).unwrap());
    assert_eq!(game.apply(Inviter, press, TODAY), Err(Refusal::Finished));
    assert_eq!(view(&game, Inviter).own_result().unwrap(), "Not solved in 2,000");
}

#[test]
fn any_moves_replay_to_the_same_match_and_a_refusal_changes_nothing() {
    let (mut dice, rules, mut decided) = (Dice::seeded(1), Rules::new(2, 3).unwrap().with_blanks().with_hard(true), 0);
    for round in 0..200 {
        let mut game = Match::new(if round % 2 == 0 { Deal::Mastermind(rules) } else { small_board() }, TODAY);
        for _ in 0..200 {
            let play = match dice.below(200) {
                0 => Move::CallOff,
                1 => Move::Resign,
                2..20 => Move::Accept,
                20..30 => Move::SeeEnd,
                30..50 => Move::Secret(rules.random_code(&mut dice)),
                50..130 => Move::Guess(rules.random_code(&mut dice)),
                _ => Move::Press(Cell { x: dice.below(3), y: dice.below(2) }),
            };
            let before = game.clone();
            if game.apply(Side::BOTH[dice.below(2)], play, TODAY).is_err() {
                assert_eq!(game, before);
            }
            assert!(before.verdict().is_none_or(|verdict| game.verdict() == Some(verdict)));
        }
        let [one, other] = Side::BOTH.map(|side| game.contest.moves(side));
        assert_eq!(Contest::replay(game.contest.deal(), [&one, &other]).unwrap(), game.contest);
        decided += usize::from(game.stage == Stage::Accepted && game.verdict().is_some());
    }
    assert!(decided > 20, "{decided}");
}
