//! The logins. Each plays the daily code and a match, and half of the pairs do so in the other order.
//!
//! The peer is the same program without a club: a guess on the player's own screen, and the memory of that login.

use std::io::Write;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};
use std::{fs, panic, thread};

use crate::player::Player;
use crate::year::{self, MEMBERS, PROGRAM};

const LOGINS: u32 = 100;
const GUESSES: usize = 9;
/// Far quicker than people play.
const THINKING: Duration = Duration::from_millis(250);
const IDLING: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Figures {
    logins: Vec<Duration>,
    moves: Vec<Duration>,
    peak_kb: u64,
    idle_ticks: u64,
    idle_bytes: usize,
}

fn daily_code(home: &Path) -> String {
    let mut command = Command::new(PROGRAM);
    command.args(["--plain", "mastermind", "--mode", "daily"]).env("PEGBOARD_HOME", home);
    let game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.as_ref().unwrap().write_all("1111\n".repeat(10).as_bytes()).unwrap();
    let printed = String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap();
    printed.split_once("The code was ").map_or("1111".into(), |(_, rest)| rest[..7].replace(' ', ""))
}

fn of_process(player: &Player, file: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{file}", player.process_id())).unwrap()
}

fn peak_kb(player: &Player) -> u64 {
    of_process(player, "status").split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

fn ticks(player: &Player) -> u64 {
    of_process(player, "stat").split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn log_in(club: &Path, member: u32) -> Player {
    let listing = club.join(format!("listing-{member}"));
    fs::write(&listing, year::key(member)).unwrap();
    let mut player =
        Player::start(PROGRAM, &["host", club.to_str().unwrap()], &[("SSH_USER_AUTH", listing.to_str().unwrap())]);
    player.sees("Club");
    player
}

/// From the home screen and back to its first entry.
fn play_daily(player: &mut Player, code: &str) {
    player.types("jjj\r").sees("so far").types("\r").sees("Guess 1").types(code).types("\r").sees("Cracked in 1");
    player.types("\x1b").sees("You are 1st");
    thread::sleep(4 * THINKING);
    player.types("\t").sees("points").types("\x1b").sees("Statistics").types("kkk");
}

fn play_match([north, south]: &mut [Player; 2], names: [String; 2], figures: &mut Figures) {
    north.types("kkk\rn").types(&names[1]).types("\r1234\r").sees("Waiting for");
    south.sees("invites you").types("kkk\r\r6655\r").sees("Guess 1");
    north.sees("Guess 1");
    let mut guess = |own: &mut Player, other: &mut Player, name: &str, count: usize, code: &str| {
        own.types(code);
        thread::sleep(THINKING);
        figures.moves.push(timed(|| {
            own.types("\r");
            other.sees(&format!("{name}: {count} guess"));
        }));
    };
    for count in 1..=GUESSES {
        guess(north, south, &names[0], count, if count == GUESSES { "6655" } else { "1111" });
        guess(south, north, &names[1], count, if count == GUESSES { "1234" } else { "1111" });
    }
    for player in [north, south] {
        player.sees("A draw").types("\x1b").sees("Your matches").types("\x1b").sees("Statistics").types("jjj");
    }
}

fn play_pair(club: &Path, pair: u32, code: &str, together: &Barrier) -> Figures {
    let (mut figures, members) = (Figures::default(), [2 * pair + 1, 2 * pair + 2]);
    let mut players = members.map(|member| {
        let start = Instant::now();
        let player = log_in(club, member);
        figures.logins.push(start.elapsed());
        player
    });
    together.wait();
    // Out of step, as people are.
    thread::sleep(4 * THINKING * pair / (LOGINS / 2));
    for is_daily in [pair.is_multiple_of(2), !pair.is_multiple_of(2)] {
        match is_daily {
            true => players.iter_mut().for_each(|player| play_daily(player, code)),
            false => play_match(&mut players, members.map(year::name), &mut figures),
        }
    }
    together.wait();
    let before = players.each_mut().map(|player| (player.falls_silent().output.len(), ticks(player)));
    thread::sleep(IDLING);
    for (player, (bytes, used)) in players.iter_mut().zip(before) {
        figures.idle_bytes += player.falls_silent().output.len() - bytes;
        figures.idle_ticks += ticks(player) - used;
        figures.peak_kb = figures.peak_kb.max(peak_kb(player));
    }
    figures
}

fn play_alone(home: &Path) -> Figures {
    let arguments = ["--restricted", "mastermind", "--mode", "classic", "--seed", "1"];
    let (mut figures, start) = (Figures::default(), Instant::now());
    let mut player = Player::start(PROGRAM, &arguments, &[("PEGBOARD_HOME", home.to_str().unwrap())]);
    player.sees("Guess 1");
    figures.logins.push(start.elapsed());
    for count in 2..=GUESSES {
        player.types("1111");
        thread::sleep(THINKING);
        figures.moves.push(timed(|| _ = player.types("\r").sees(&format!("Guess {count}"))));
    }
    Figures { peak_kb: peak_kb(&player), ..figures }
}

/// The median, the 99th percentile and the worst, in milliseconds.
fn spread(times: impl IntoIterator<Item = Duration>) -> [f64; 3] {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0)
}

pub fn run() {
    let [club, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    // After one pair's failure the others would wait for it for ever.
    let (report, folder) = (panic::take_hook(), club.path().to_owned());
    panic::set_hook(Box::new(move |failure| {
        report(failure);
        let _ = fs::remove_dir_all(&folder);
        process::exit(1)
    }));
    let (database, code) = (year::fill(club.path(), LOGINS), daily_code(home.path()));
    let count = |rows: &str| {
        database.query_one(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get::<_, u32>(0)).unwrap()
    };
    let (before, together) = (count("results"), Barrier::new(LOGINS as usize / 2));
    let megabytes = fs::metadata(club.path().join("club.sqlite")).unwrap().len() / 1_000_000;
    println!("{MEMBERS} members, {before} results, {megabytes} MB; {LOGINS} logins");
    let alone = play_alone(home.path());
    let all: Vec<_> = thread::scope(|scope| {
        let (club, code, together) = (club.path(), &code, &together);
        let pairs =
            Vec::from_iter((0..LOGINS / 2).map(|pair| scope.spawn(move || play_pair(club, pair, code, together))));
        pairs.into_iter().map(|pair| pair.join().unwrap()).collect()
    });

    assert_eq!(
        (count("results") - before, count("results WHERE moves = 1")),
        (LOGINS, LOGINS),
        "a result is lost or doubled"
    );
    assert_eq!(
        (count("matches"), count("matches WHERE status = 'drawn'")),
        (LOGINS / 2, LOGINS / 2),
        "a move is lost or doubled"
    );
    println!("No result and no move was lost or doubled.");
    for (what, crowd, alone) in [
        ("A move to the other screen", spread(all.iter().flat_map(|it| it.moves.clone())), spread(alone.moves)),
        ("The first screen, all at once", spread(all.iter().flat_map(|it| it.logins.clone())), spread(alone.logins)),
    ] {
        let ([median, most, worst], [own, ..]) = (crowd, alone);
        println!(
            "{what}: median {median:.1} ms, 99% {most:.1} ms, worst {worst:.1} ms; {:.1}x the {own:.1} ms alone",
            median / own
        );
    }
    let [peak, own] =
        [all.iter().map(|it| it.peak_kb).max().unwrap(), alone.peak_kb].map(|kb| kb as f64 * 1.024 / 1000.0);
    println!("The largest login: {peak:.1} MB; {:.1}x the {own:.1} MB alone", peak / own);
    let (bytes, ticks) = all.iter().fold((0, 0), |(bytes, ticks), it| (bytes + it.idle_bytes, ticks + it.idle_ticks));
    println!("Idle for {IDLING:?}, all together: {bytes} bytes, {ticks} ticks of the processor");
}
