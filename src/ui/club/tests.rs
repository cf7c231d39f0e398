use insta::assert_snapshot;
use tempfile::TempDir;

use crate::engine::club::matches::Race;
use crate::engine::lights::{Cell, Position};
use crate::store::Paths;
use crate::store::club::{Administration, Credential, Login};
use crate::ui::harness::Harness;

/// From the home screen of a player with no game to continue.
const TO_CLUB: &str = "kkk<Enter>";
const TO_TODAY: &str = "jjj<Enter>";

fn log_in(player: &mut Harness, club: &TempDir, name: &str) {
    player.join(Login::of_player(club.path(), &name.parse().unwrap(), Paths::within(club.path().into())).unwrap());
}

fn club_of<const N: usize>(names: [&str; N]) -> (TempDir, [Harness; N]) {
    let (club, mut players) = (TempDir::new().unwrap(), names.map(|_| Harness::new(|_| {})));
    players.iter_mut().zip(names).for_each(|(player, name)| log_in(player, &club, name));
    (club, players)
}

/// Puts the player in a club with an invitation to each game.
pub fn invite(player: &mut Harness) -> TempDir {
    let (club, [mut inviter]) = club_of(["The longest of names"]);
    log_in(player, &club, "own");
    inviter.keys(TO_CLUB).keys("n<Enter>1234<Enter><Esc>n<Tab><Enter>").sees("Moves 0");
    player.hears_club();
    club
}

/// The inviter is on the board, and the other has accepted.
fn in_match(choice_of_game: &str) -> (TempDir, [Harness; 2]) {
    let (club, [mut north, mut south]) = club_of(["north", "south"]);
    north.keys(TO_CLUB).keys("n").keys(choice_of_game).keys("<Enter>").sees("south: invited");
    south.hears_club().sees("north invites you").keys(TO_CLUB).keys("<Enter>");
    north.hears_club();
    (club, [north, south])
}

fn at_both_sizes(player: &mut Harness) -> String {
    let narrow = player.resize(40, 16).text();
    format!("{}\n{narrow}", player.resize(80, 24).text())
}

#[test]
fn a_key_is_asked_for_a_name_until_it_has_one() {
    let (club, [_]) = club_of(["Ann"]);
    let key = || Login::new(club.path(), Credential::of_key(b"publickey A").unwrap());
    let mut player = Harness::new(|_| {});
    assert_snapshot!(at_both_sizes(player.join(key())));
    player.keys("<Enter>").sees("needs a letter").keys("ANN<Enter>").sees("Ann is taken");
    player.keys("<Esc>").sees("Mastermind").keys(TO_CLUB).sees("Your name");
    player.keys("Anja<Enter>").sees("Welcome to the club, Anja");
    Harness::new(|_| {}).join(key()).sees_no("Your name").sees("Club");
}

#[test]
fn a_match_of_mastermind_is_played_and_played_again() {
    let (_club, [mut north, mut south]) = in_match("");
    assert_snapshot!(at_both_sizes(&mut north));
    north.keys("1234<Enter>").sees("Waiting for south to set").keys("1");
    south.hears_club().keys("6655<Enter>1111<Enter>2222<Enter>");
    north.hears_club().sees_no("Waiting for");
    assert_snapshot!(at_both_sizes(north.hears_club().keys("1<Backspace>6565<Enter>12")));
    north.keys("<Backspace><Backspace>6655<Enter>").sees("Cracked in 2").keys("y").sees("wait until the match is over");
    south.hears_club().sees("north: 2 guesses").keys("1234<Enter>").sees("north wins").sees("north leads 1 to 0");
    assert_snapshot!(at_both_sizes(north.hears_club()));
    assert!(
        north.keys("y").clipboard.starts_with("north against south: north wins\n")
            && north.clipboard.contains("pegboard play")
    );
    north.keys("v").sees("Review").keys("<Esc>");

    south.keys("n").sees("Set a secret for north");
    north.hears_club().sees("south would play again").keys("n").sees("south: no secret").keys("x<Enter>");
    south.hears_club().sees("south wins, as north").sees("Level at 1 each");
}

#[test]
fn both_get_one_board_of_lights_out() {
    let (_club, [mut north, mut south]) = in_match("<Tab>");
    assert_eq!(north.keys("y").clipboard, south.keys("y").clipboard);
    south.keys("<Space><Space>").sees("Moves 2");
    assert_snapshot!(at_both_sizes(north.hears_club()));
    let Race::Lights(race) = north.context().club().unwrap().view().unwrap().matches[0].race.clone() else { panic!() };
    for player in [&mut north, &mut south] {
        for Cell { x, y } in Position::game(race.start.clone()).unwrap().answer().unwrap().presses.lit() {
            player.keys(&format!("HK{}{}<Space>", "l".repeat(x), "j".repeat(y)));
        }
    }
    south.sees("Solved in 9").sees("north wins");
    north.hears_club().sees("Solved in 7").sees("north wins");
}

#[test]
fn a_login_starts_on_the_club_while_a_move_is_due() {
    let (club, _players) = in_match("<Tab>");
    let mut south = Harness::new(|_| {});
    log_in(&mut south, &club, "south");
    south.keys("<Enter><Enter>").sees("Against north");
}

#[test]
fn an_invitation_is_declined_or_withdrawn() {
    let (_club, [mut north, mut south, _]) = club_of(["north", "south", "west"]);
    assert_snapshot!(at_both_sizes(north.keys(TO_CLUB).keys("n")));
    north.keys("OU").sees_no("west").keys("<Enter><Esc>");
    assert_snapshot!(at_both_sizes(south.hears_club().keys(TO_CLUB)));
    south.keys("x").sees("Decline").keys("<Enter>").sees("no matches");
    north.hears_club().sees("Mastermind against south: declined").keys("jj<Enter>").sees("south declined");
    north.sees("n invite again").sees_no("south: no secret");
    north.keys("nx<Enter>").sees("withdrawn");
    south.hears_club().sees("no matches").sees_no("invite you");
}

#[test]
fn today_has_the_clubs_tables() {
    let (_club, [mut ann, mut bo]) = club_of(["Ann", "李小龍"]);
    ann.keys(TO_TODAY).sees("Nobody has a result yet");
    bo.keys(TO_TODAY).keys("<Enter>").keys(&"i<Enter>".repeat(8));
    let secret = crate::engine::mastermind::daily::game(ann.clock.today).secret();
    ann.hears_club().sees(", helped").keys(&format!("<Enter>{secret}<Enter><Esc>"));
    assert_snapshot!(at_both_sizes(&mut ann));
    ann.keys("<Tab>").sees("3 points").sees("1 point").keys("<Tab>").sees("Mo").keys("<Tab>h").sees("Nobody");
}

#[test]
fn a_match_closes_when_the_rival_is_removed() {
    let (club, [mut north, mut south]) = in_match("");
    Administration::open(club.path()).unwrap().remove(&"south".parse().unwrap()).unwrap();
    north.hears_club().sees("no longer in the club").sees("no matches");
    south.hears_club().sees("Your name");
}
