use std::fs;
use std::path::Path;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use rusqlite::Connection;
use tempfile::TempDir;

use super::database::Database;
use super::file::FILE;
use super::matches::{MOST_OPEN, MOST_UNACCEPTED, MOST_WAITING};
use super::schema::MIGRATIONS;
use super::*;
use crate::engine::GameName;
use crate::engine::club::matches::{Due, HeadToHead, MatchId, MatchView, Move, State, Terms, Who};
use crate::engine::club::tables::{DailyResult, Score, Table, Worded};
use crate::engine::club::{Answer, Name, Reply, Request, View};
use crate::engine::mastermind::Rules;
use crate::store::Paths;

const TODAY: Date = date(2026, 3, 2);

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

struct Member(Login);

impl Member {
    fn of(club: &Path, text: &str) -> Self {
        let mut member = Self(Login::of_player(club, &name(text), Paths::within(club.into())).unwrap());
        member.0.claim_paths();
        member.0.patience = Duration::ZERO;
        member.0.serve(Vec::new(), TODAY);
        member
    }

    fn asks(&mut self, request: Request) -> Reply {
        self.0.serve(vec![request], TODAY).replies.remove(0)
    }

    fn view(&mut self) -> View {
        self.0.serve(vec![Request::WatchTables(Some(TODAY))], TODAY).view.unwrap()
    }

    fn trouble(&mut self) -> String {
        self.0.serve(Vec::new(), TODAY).trouble.unwrap_or_default()
    }

    fn plays(&mut self, rival: &str) -> Result<MatchId, String> {
        match self.asks(Request::Play { rival: name(rival), terms: Terms::Mastermind(Rules::CLASSIC), seed: 0 })? {
            Answer::Match(id) => Ok(id),
            other => panic!("{other:?}"),
        }
    }

    fn moves(&mut self, id: MatchId, play: Move) {
        self.asks(Request::Move(id, play)).unwrap();
    }

    fn posts(&mut self, date: Date, moves: Option<u32>, is_helped: bool) {
        let result =
            DailyResult { game: GameName::Mastermind, date, score: Score { moves, is_helped, is_late: false } };
        self.asks(Request::Post(vec![result])).unwrap();
    }
}

fn club_of<const N: usize>(names: [&str; N]) -> (TempDir, [Member; N]) {
    let club = TempDir::new().unwrap();
    let members = names.map(|name| Member::of(club.path(), name));
    (club, members)
}

fn rows<T: Worded>(table: &Table<T>) -> Vec<String> {
    table.rows.iter().map(|row| format!("{} {} {}", row.rank, row.name, row.value.in_words())).collect()
}

fn key(text: &str) -> Credential {
    Credential::of_key(format!("password\npublickey ssh-ed25519 {text}\n").as_bytes()).unwrap()
}

#[test]
fn only_a_first_try_reaches_the_tables() {
    let (_club, [mut ann, mut bo, mut cy, mut di]) = club_of(["Ann", "Bo", "Cy", "Di"]);
    ann.posts(TODAY, Some(5), false);
    ann.posts(TODAY, Some(1), false);
    ann.posts(TODAY - 1.day(), Some(4), false);
    ann.posts(TODAY - 2.days(), Some(4), false);
    bo.posts(TODAY, Some(2), true);
    cy.posts(TODAY, None, false);
    di.posts(TODAY, Some(5), false);
    let tables = bo.view().tables.unwrap();
    assert_eq!(rows(&tables.days[0]), ["1 Ann 5", "1 Di 5", "3 Bo 2, helped", "4 Cy not solved"]);
    assert_eq!(rows(&tables.month), ["1 Ann 5 points", "2 Di 2 points", "3 Bo 1 point", "4 Cy 0 points"]);
    assert_eq!(tables.days[0].own_place().unwrap(), "You are 3rd of 4.");
}

#[test]
fn a_long_table_has_its_best_and_the_members_own_row() {
    let (club, [mut last]) = club_of(["last"]);
    (1..=104).for_each(|number| Member::of(club.path(), &format!("m{number}")).posts(TODAY, Some(number), false));
    last.posts(TODAY, Some(103), false);
    let table = &last.view().tables.unwrap().days[0];
    assert_eq!((&rows(table)[99..], table.total), (&["100 m100 100".into(), "103 last 103".into()][..], 105));
}

#[test]
fn a_name_is_one_members_whatever_its_case() {
    let (club, [_]) = club_of(["Straße"]);
    assert_eq!(Member::of(club.path(), "STRASSE").view().name, Some(name("Straße")));
    let mut hosted = Member(Login::new(club.path(), key("A")));
    assert_eq!(hosted.asks(Request::Join(name("strasse"))).unwrap_err(), "the name Straße is taken");
    hosted.asks(Request::Join(name("Ann"))).unwrap();
    assert!(hosted.asks(Request::Join(name("Bo"))).unwrap_err().contains("already"));
    assert!(matches!(
        Login::of_player(club.path(), &name("ann"), Paths::within(club.path().into())),
        Err(ClubError::NotYourName(_))
    ));
}

#[test]
fn two_members_share_one_match_that_nobody_else_can_touch() {
    let (_club, [mut north, mut south, mut west]) = club_of(["north", "south", "west"]);
    let id = north.plays("South").unwrap();
    assert_eq!((north.plays("south"), south.view().matches[0].state), (Ok(id), State::Received));
    assert_eq!((south.plays("north"), north.view().matches[0].state), (Ok(id), State::Playing(Due::Secret)));
    assert!(
        west.asks(Request::Move(id, Move::Resign)).unwrap_err().contains("no longer") && west.view().matches.is_empty()
    );
    assert!(north.plays("north").is_err() && north.plays("east").unwrap_err().contains("east"));

    south.moves(id, Move::Resign);
    assert_eq!(north.plays("south"), Ok(id), "the result comes before another match");
    north.moves(id, Move::SeeEnd);
    assert_ne!(north.plays("south"), Ok(id));
    assert_eq!(south.view().matches[0].score, HeadToHead { wins: 0, losses: 1, draws: 0 });
    assert_eq!(north.view().matches[0].head_to_head(), "You lead 1 to 0.");
}

#[test]
fn invitations_are_limited() {
    let (club, [mut keen, _]) = club_of(["keen", "sought"]);
    let mut others = Vec::from_iter((0..=MOST_OPEN).map(|number| Member::of(club.path(), &format!("m{number}"))));
    let sent = Vec::from_iter((0..MOST_WAITING).map(|number| keen.plays(&format!("m{number}")).unwrap()));
    assert!(keen.plays("sought").unwrap_err().contains("unanswered"));
    sent.into_iter().for_each(|id| keen.moves(id, Move::CallOff));
    for _ in MOST_WAITING..MOST_UNACCEPTED {
        let id = keen.plays("sought").unwrap();
        keen.moves(id, Move::CallOff);
    }
    assert!(keen.plays("sought").unwrap_err().contains("tomorrow"));
    assert_eq!(others.iter_mut().filter_map(|other| other.plays("sought").ok()).count(), MOST_OPEN);
}

#[test]
fn the_host_renames_and_removes() {
    let (club, [mut ann, mut bo]) = club_of(["ann", "bo"]);
    ann.posts(TODAY, Some(3), false);
    let (id, mut host) = (ann.plays("bo").unwrap(), Administration::open(club.path()).unwrap());
    assert!(matches!(host.rename(&name("ann"), &name("BO")), Err(ClubError::NameTaken(_))));
    host.rename(&name("ann"), &name("Anne")).unwrap();
    assert_eq!(bo.view().matches[0].rival, name("Anne"));
    assert_eq!(Member::of(club.path(), "anne").0.credential(), ann.0.credential());
    assert_ne!(Member::of(club.path(), "ann").0.credential(), ann.0.credential());

    host.remove(&name("anne")).unwrap();
    let view = bo.view();
    assert_eq!((view.matches.len(), view.tables.map(|it| it.days[0].total + it.month.total)), (0, Some(0)));
    assert!(ann.asks(Request::Move(id, Move::CallOff)).unwrap_err().contains("join"));
    assert_eq!(Member::of(club.path(), "Anne").0.paths().data, club.path(), "her own games stay");
}

#[test]
fn a_name_that_could_not_be_looked_up_is_not_taken_for_its_last_owners() {
    let (club, members) = club_of(["ann"]);
    drop(members);
    Administration::open(club.path()).unwrap().rename(&name("ann"), &name("Anne")).unwrap();
    let lock = Connection::open(club.path().join(FILE)).unwrap();
    lock.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE").unwrap();
    let mut newcomer = Member::of(club.path(), "ann");
    drop(lock);
    let report = newcomer.0.serve(Vec::new(), TODAY);
    assert!(report.view.is_none() && report.trouble.unwrap().contains("log in again"));
    assert_eq!(Member::of(club.path(), "ann").view().name, Some(name("ann")));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_removed_or_overwritten_under_a_login_takes_no_more_moves() {
    for is_removed in [true, false] {
        let (club, [mut ann, bo]) = club_of(["ann", "bo"]);
        let (id, path) = (ann.plays("bo").unwrap(), club.path().join(FILE));
        if is_removed { fs::remove_file(&path) } else { fs::write(&path, "junk") }.unwrap();
        assert!(ann.asks(Request::Move(id, Move::CallOff)).unwrap_err().contains(if is_removed {
            "moved"
        } else {
            "damaged"
        }));
        drop((ann, bo));
        assert_eq!(fs::read_to_string(path).ok(), (!is_removed).then(|| "junk".into()));
    }
}

#[test]
fn a_result_waits_for_a_locked_club() {
    let (club, [mut ann]) = club_of(["ann"]);
    let other = Connection::open(club.path().join(FILE)).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    ann.posts(TODAY, Some(3), false);
    assert!(ann.trouble().contains("locked") && ann.view().tables.unwrap().days[0].rows.is_empty());
    drop(other);
    assert_eq!((ann.trouble(), rows(&ann.view().tables.unwrap().days[0])), (String::new(), vec!["1 ann 3".into()]));
}

#[test]
fn a_file_that_is_not_a_sound_club_of_ours_is_left_as_it_is() {
    let sql = |text: &'static str| move |path: &Path| Connection::open(path).unwrap().execute_batch(text).unwrap();
    let bytes = |spoil: fn(&mut Vec<u8>)| {
        move |path: &Path| {
            let mut bytes = fs::read(path).unwrap();
            spoil(&mut bytes);
            fs::write(path, bytes).unwrap();
        }
    };
    type Spoiler<'a> = &'a dyn Fn(&Path);
    let faults: [(Spoiler, &str); 6] = [
        (&bytes(|bytes| *bytes = b"a list of members".into()), "damaged"),
        (&bytes(|bytes| bytes.truncate(5000)), "damaged"),
        (&bytes(|bytes| bytes.iter_mut().rev().take(4096).for_each(|byte| *byte = 0xff)), "damaged"),
        (&sql("PRAGMA application_id = 0"), "another program's"),
        (&sql("PRAGMA user_version = 2"), "newer"),
        (&sql("UPDATE matches SET record = '{}'"), "match 1 cannot be read"),
    ];
    for (spoil, expected) in faults {
        let (club, mut members) = club_of(["ann", "bo"]);
        members[0].plays("bo").unwrap();
        drop(members);
        let path = club.path().join(FILE);
        spoil(&path);
        let (before, mut ann) = (fs::read(&path).unwrap(), Member::of(club.path(), "ann"));
        ann.posts(TODAY, Some(3), false);
        assert!(ann.trouble().contains(expected) && ann.plays("bo").is_err(), "{}", ann.trouble());
        drop(ann);
        assert!(fs::read(&path).unwrap() == before, "{expected}");
    }
}

fn sample() -> TempDir {
    let club = TempDir::new().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-2/club").join(FILE);
    fs::write(club.path().join(FILE), fs::read(sample).unwrap()).unwrap();
    club
}

#[test]
fn the_first_schema_opens_whole() {
    let club = sample();
    let mut north = Login::new(club.path(), key("north"));
    let view = north.serve(vec![Request::WatchTables(Some(date(2026, 12, 25)))], TODAY).view.unwrap();
    let line = |game: &MatchView| {
        [game.terms().in_words(), game.standing().into(), game.progress(Who::Own), game.progress(Who::Rival)].join("; ")
    };
    let tables = view.tables.iter().flat_map(|tables| [rows(&tables.days[0]), rows(&tables.month)]).flatten();
    insta::assert_snapshot!(Vec::from_iter(view.matches.iter().map(line).chain(tables)).join("\n"));
}

#[test]
fn a_migration_is_made_once_and_whole_or_not_at_all() {
    let club = sample();
    let open = |step: &str| Database::open(club.path(), &[MIGRATIONS, &[step]].concat(), Duration::ZERO);
    let members = || Administration::open(club.path()).and_then(|mut host| host.members()).map(|all| all.len());
    let mut logged_in = Member(Login::new(club.path(), key("north")));
    assert_eq!(logged_in.trouble(), "");

    assert!(open("DELETE FROM members; SELECT * FROM nothing").is_err());
    assert_eq!(members().unwrap(), 3);
    for _ in 0..2 {
        let mut newer = open("ALTER TABLE members ADD COLUMN motto TEXT").unwrap();
        let count = "SELECT count(*) FROM members WHERE motto IS NULL";
        assert_eq!(newer.read(|club| Ok(club.query_one(count, [], |row| row.get::<_, u32>(0))?)).unwrap(), 3);
    }
    assert!(members().unwrap_err().to_string().contains("newer") && logged_in.trouble().contains("newer"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_change_wakes_the_logins_that_it_concerns() {
    use super::database::Audience;

    let (club, [mut north, south, mut west]) = club_of(["north", "south", "west"]);
    let (sender, woken) = std::sync::mpsc::channel();
    let listener = Listener::start(club.path(), south.0.credential(), move || sender.send(()).is_ok()).unwrap();
    let wakes = || woken.recv_timeout(Duration::from_secs(30)).unwrap();
    let called = |audience| super::waking::call(club.path(), &audience).len();
    assert_eq!([Audience::Tables, Audience::Members(vec![west.0.credential().clone()])].map(called), [0, 0]);
    north.plays("south").unwrap();
    wakes();
    listener.hear_of_tables(true);
    west.posts(TODAY, Some(3), false);
    wakes();
    drop(listener);
    assert_eq!(fs::read_dir(club.path().join("logins")).unwrap().count(), 0);
}
