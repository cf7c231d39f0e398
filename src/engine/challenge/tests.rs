use super::symbols::{value, with_checksum, written};
use super::*;
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Order, Puzzle};
use crate::engine::lights::{self, Grid, Position, assorted_rules};
use crate::engine::mastermind::{self, Rules, puzzle};
use crate::engine::playable::Outcome;

pub const CLASSIC: &str = EXAMPLE;
pub const SET_BULLS: &str = "12DC-NSJT-YAGP";
pub const DEVIOUS: &str = "100E-YFV1-GP13";
pub const CODE_PUZZLE: &str = "19C7-87HG-A8D1-PY4C";
pub const BOARD: &str = "1E7R-ADMD-4GD5";
pub const STILL_LIFE: &str = "158D-X060-Z806-ZM37-CMBG-NB31-T2Z2-4E6H";

/// These have been released, and must play the same for ever. Add to them, and change none.
const PINNED: [(&str, &str); 9] = [
    (CLASSIC, "3632 of 4 pegs, 6 colours, repeats; won in 5"),
    (SET_BULLS, "0719 of 4 different digits, hard; set"),
    ("1ZZY-9WGV-YHW1-1JBK", "908172 of 6 pegs, 9 colours, no repeats, blanks, hard; won in 12, helped"),
    (DEVIOUS, "devious, 2 pegs, 2 colours, repeats; lost"),
    (CODE_PUZZLE, "grade 1 of 3 pegs, 4 colours, repeats: 111=0,0 222=0,0 333=0,0; won in 2"),
    (BOARD, "3x3: 010/111/010 to 000/000/000, par 1; won in 3"),
    ("1SC6-ZA0C-V7Z7", "5x5: 00000/00000/00000/00000/00000 to 11111/11111/11111/11111/11111, par 15; set"),
    (
        "1X2N-B9B2-6VYP-8850-2Z51-B5RB",
        "4x3 wrapped, 3 states, knight, 2 holes at 1000/0000/0010: 0220/2202/0100 to 0102/2202/2101, par 8; won in 1234",
    ),
    (
        STILL_LIFE,
        "grade 3: 1100110000/0100010000/0000010110/0000000100/0001000010/1011001100/0000010010/0101010000/1001001000/0100110000 and \
         0000000000/1000000000/0000000000/0000110000/1100000000/0000010001/0000000000/0010000100/0000000000/1000000000; won in 12",
    ),
];

pub fn read(code: &str) -> Challenge {
    Challenge::read(code, &Limits::LOCAL).unwrap()
}

fn refusal(text: &str) -> ChallengeError {
    Challenge::read(text, &Limits::LOCAL).expect_err(text)
}

fn described(Challenge { deal, terms }: &Challenge) -> String {
    let deal = match deal {
        Deal::Mastermind(mastermind::Deal::Secret(rules, secret)) => format!("{secret} of {rules}"),
        Deal::Mastermind(mastermind::Deal::Devious(rules)) => format!("devious, {rules}"),
        Deal::Mastermind(mastermind::Deal::Puzzle(rules, grade, clues)) => {
            format!("grade {grade} of {rules}: {}", Vec::from_iter(clues.iter().map(ToString::to_string)).join(" "))
        }
        Deal::Lights(game) => {
            let holes = game.rules().holes().map(|holes| format!(" at {holes}")).unwrap_or_default();
            format!("{}{holes}: {} to {}, par {}", game.rules(), game.start(), game.goal(), game.par().unwrap())
        }
        Deal::Life(grade, Puzzle { given, solution, .. }) => format!("grade {grade}: {given} and {solution}"),
    };
    match terms.to_beat {
        ToBeat::Nothing => format!("{deal}; set"),
        ToBeat::Loss => format!("{deal}; lost"),
        ToBeat::Win { moves, helped } => format!("{deal}; won in {moves}{}", if helped { ", helped" } else { "" }),
    }
}

fn won(deal: Deal, moves: usize, serial: i64) -> Challenge {
    Challenge { deal, terms: Terms { serial: serial.into(), to_beat: ToBeat::Win { moves, helped: false } } }
}

fn secret(rules: Rules, code: &str) -> Deal {
    Deal::Mastermind(mastermind::Deal::Secret(rules, rules.code(code).unwrap()))
}

/// A board that some random presses take to `goal`.
fn scrambled(goal: Grid, dice: &mut Dice) -> Option<Deal> {
    let board = goal.clone().plus(&random_lights(goal.rules(), dice).effect());
    Deal::board(&Position { board, goal }.game().ok()?).ok()
}

fn random_lights(rules: &lights::Rules, dice: &mut Dice) -> Grid {
    Grid::of_digits(rules, rules.keys().map(|key| (key, dice.below(rules.states().count().into()) as u8)))
}

/// Returns the length of its code.
#[track_caller]
fn assert_comes_back(challenge: &Challenge) -> usize {
    let code = challenge.to_string();
    assert_eq!((described(&read(&code)), read(&code).terms), (described(challenge), challenge.terms));
    code.len()
}

#[test]
fn released_challenges_play_the_same_for_ever() {
    for (code, meaning) in PINNED {
        let challenge = read(code);
        assert_eq!((described(&challenge).as_str(), challenge.to_string().as_str()), (meaning, code));
    }
    assert_eq!(read(CLASSIC).identity(), 3_120_491_185_819_762_278, "the statistics know a challenge by this");
}

#[test]
fn every_rule_set_of_mastermind_comes_back_short() {
    let dice = &mut Dice::seeded(1);
    let shapes = Rules::PEGS.flat_map(|pegs| Rules::COLOURS.map(move |colours| (pegs, colours)));
    let chosen =
        shapes.flat_map(|(pegs, colours)| (0..4).map(move |it| Rules::chosen(pegs, colours, it < 2, it % 2 == 0)));
    for rules in chosen.flatten().chain([Rules::BULLS_AND_COWS]).flat_map(|rules| [rules, rules.with_hard(true)]) {
        for deal in [mastermind::Deal::Secret(rules, rules.random_code(dice)), mastermind::Deal::Devious(rules)] {
            let length = assert_comes_back(&won(Deal::Mastermind(deal), rules.guesses_allowed(), dice.bits() as i64));
            assert!(length <= if rules.code_count() <= 1296 && rules.repeats() { 14 } else { 19 }, "{rules}: {length}");
        }
    }
}

#[test]
fn dealt_puzzles_come_back_with_their_answers() {
    for (grade, seed) in Grade::ALL.into_iter().flat_map(|grade| (0..4).map(move |seed| (grade, seed))) {
        let still = Order::Grade { grade, seed }.deal(&Control::new()).unwrap();
        assert!(assert_comes_back(&won(Deal::still_life(grade, &still).unwrap(), 12, 5)) <= 39);
        let clues = puzzle::deal(Rules::CLASSIC, grade, seed, &Control::new()).unwrap().clues;
        let deal = Deal::Mastermind(mastermind::Deal::puzzle(Rules::CLASSIC, grade, clues).unwrap());
        assert!(assert_comes_back(&won(deal, 1, 5)) <= 39);
    }
}

#[test]
fn every_kind_of_board_comes_back() {
    let dice = &mut Dice::seeded(2);
    for rules in assorted_rules(3..=5, dice) {
        for goal in [Grid::dark(&rules), Grid::all_lit(&rules), random_lights(&rules, dice)] {
            assert_comes_back(&won(scrambled(goal, dice).unwrap(), 100_000, 9));
        }
    }
    let classic = Grid::dark(&lights::Rules::classic(lights::Shape::CLASSIC));
    assert_eq!(assert_comes_back(&won(scrambled(classic, dice).unwrap(), 200, 9)), 19);
}

#[test]
fn a_variant_keeps_a_par_that_a_search_would_miss() {
    let shape = lights::Shape::new(30, 30, lights::Edges::Flat).unwrap();
    let goal = Grid::dark(&lights::Rules::classic(shape).with_states(lights::States::Five));
    let game = lights::deal_game(goal, 60, 1, &Control::new()).unwrap();
    assert!(Position::start_of(&game).game().unwrap().par() > Some(60));
    assert_comes_back(&won(Deal::board(&game).unwrap(), 60, 9));
}

#[test]
fn the_largest_board_fits_a_hosted_message() {
    let (dice, shape) = (&mut Dice::seeded(3), lights::Shape::new(30, 30, lights::Edges::Flat).unwrap());
    let rules = lights::Rules::classic(shape).with_states(lights::States::Five);
    let rules = rules.with_holes(lights::Board::of(shape, shape.cells().take(1))).unwrap();
    let challenge = won(scrambled(random_lights(&rules, dice), dice).unwrap(), 100_000, 9);
    assert_eq!(Challenge::find(&challenge.invitation(), &Limits::HOSTED).unwrap().to_string(), challenge.to_string());
}

#[test]
fn every_slip_is_refused_as_mistyped() {
    for code in [CLASSIC, SET_BULLS, BOARD, CODE_PUZZLE] {
        let (letters, mut slips) = (code.as_bytes(), Vec::new());
        let places = Vec::from_iter((0..letters.len()).filter(|&place| letters[place] != b'-'));
        for (index, &place) in places.iter().enumerate() {
            let (before, after) = (&letters[..place], &letters[place + 1..]);
            slips.push([before, after].concat());
            for other in (b'0'..=b'9').chain(b'a'..=b'z').chain([b'?']) {
                slips.extend((value(other) != value(letters[place])).then(|| [before, &[other], after].concat()));
                slips.extend((other != b'?').then(|| [before, &[other], &letters[place..]].concat()));
            }
            if let Some(&next) = places.get(index + 1).filter(|&&next| letters[next] != letters[place]) {
                let mut swapped = letters.to_vec();
                swapped.swap(place, next);
                slips.push(swapped);
            }
        }
        for slip in slips.into_iter().map(|slip| String::from_utf8(slip).unwrap()) {
            assert_eq!(refusal(&slip), ChallengeError::Mistyped, "{slip}");
            let found = Challenge::find(&format!("Try {slip} today"), &Limits::LOCAL);
            assert_eq!(found.unwrap_err(), ChallengeError::Mistyped, "{slip}");
        }
    }
}

#[test]
fn a_challenge_is_found_however_a_message_has_treated_it() {
    let (start, end) = CLASSIC.split_at(7);
    let messages = [
        CLASSIC.to_lowercase(),
        CLASSIC.replace('-', ""),
        CLASSIC.replace('-', " – "),
        CLASSIC.replace('-', "\u{2011}"),
        CLASSIC.replace('1', "l").replace('0', "O"),
        CLASSIC.replace('1', "۱"),
        Vec::from_iter(CLASSIC.replace('-', "").chars().map(String::from)).join(" "),
        format!("[21:04] Ann: 5/10, 1 try left… “pegboard play {CLASSIC}”. Good luck!"),
        format!("> pegboard play {start}\r\n> {end}\r\n\r\nSent from my phone"),
        format!("<code>_{start}\u{ad}\u{200b}{end}_</code>"),
        format!("look—{CLASSIC}—good luck"),
        format!("试试{CLASSIC}吧"),
        "１ＫＢＺ－ＣＦ８Ｋ－ＪＦＫＳ".into(),
        format!("pegboard play {CLASSIC}\nJust type pegboard play and that."),
        format!("pegboard play {CLASSIC}\nType pegboard play in a terminal, or pegboard play later."),
        format!("> pegboard play {BOARD}\nToo easy. pegboard play {CLASSIC}"),
    ];
    for message in messages {
        assert_eq!(Challenge::find(&message, &Limits::HOSTED).expect(&message).to_string(), CLASSIC);
    }
    for prose in ["", "1122\n", "A well-made game, on 2026-03-01. Call 1234-5678 to play."] {
        assert_eq!(Challenge::find(prose, &Limits::LOCAL).unwrap_err(), ChallengeError::Absent);
    }
}

#[test]
fn a_newer_version_or_kind_says_so() {
    let later_version = written(&with_checksum(vec![2, 7, 7, 30, 1, 19, 4, 4, 25]));
    let later_kind = written(&symbols::seal(3.into(), vec![15, 1, 2, 3]));
    for code in [later_version, later_kind] {
        assert_eq!(refusal(&code), ChallengeError::Newer);
        assert_eq!(refusal(&format!("Beat this! pegboard play {code}, if you can")), ChallengeError::Newer);
        assert_eq!(refusal(&format!("> pegboard play {BOARD}\npegboard play {code}")), ChallengeError::Newer);
    }
}

#[test]
fn a_quoted_challenge_does_not_stand_in_for_a_mistyped_one() {
    for slip in ["1KBZ-CF8K-JFKX", "IKBZ-CF8K-JFKX"] {
        assert_eq!(refusal(&format!("> pegboard play {BOARD}\npegboard play {slip}")), ChallengeError::Mistyped);
    }
}

#[test]
fn the_command_announces_a_challenge_unless_prose_follows() {
    for (message, is_announced) in [
        ("Pegboard\nplay XKBZ-CF8K", true),
        ("Try pegboard play", true),
        ("#C made in my pegboard play-area\nx = 1, y = 1\no!", false),
        (CLASSIC, false),
    ] {
        assert_eq!(Challenge::is_announced_in(message, &Limits::LOCAL), is_announced, "{message}");
    }
}

#[test]
fn limits_hold() {
    let large = won(secret(Rules::new(6, 9).unwrap(), "123456"), 7, 1).to_string();
    let refused = Challenge::read(&large, &Limits::HOSTED).unwrap_err().to_string();
    assert!(refused.ends_with("a hosted game has up to 32,768 codes, and these rules have 531,441"), "{refused}");
    assert_eq!(refusal(&"1".repeat(1 << 20)), ChallengeError::TooLong(32 << 10));
    assert_eq!(refusal(&"1 ".repeat(2000)), ChallengeError::Mistyped);
}

#[test]
fn any_digits_with_a_sound_checksum_are_refused_or_can_be_played() {
    let (dice, mut played) = (&mut Dice::seeded(4), 0);
    for round in 0..1500 {
        let kind = (round % 5 + 16 * dice.below(2)) as u8;
        let digits = [kind].into_iter().chain((0..dice.below(24)).map(|_| dice.below(32) as u8)).collect();
        let code = written(&symbols::seal((round as i64).into(), digits));
        if let Ok(challenge) = Challenge::read(&code, &Limits::HOSTED) {
            assert_eq!(challenge.to_string(), code);
            if let Deal::Mastermind(deal) = challenge.deal {
                mastermind::Session::of_challenge(deal, challenge.terms);
            }
            played += 1;
        }
    }
    assert!(played > 100, "{played}");
}

#[test]
fn one_secret_looks_different_in_each_challenge_and_keeps_its_identity_under_any_score() {
    let of = |moves, serial| won(secret(Rules::CLASSIC, "1111"), moves, serial);
    assert_ne!(of(5, 1).to_string()[3..11], of(5, 2).to_string()[3..11]);
    assert_ne!(of(5, 1).identity(), of(5, 2).identity());
    assert_eq!(of(5, 1).identity(), of(4, 1).identity());
}

#[test]
fn the_score_is_told_before_and_after() {
    let classic = read(CLASSIC);
    assert_eq!(classic.aim(), "Score to beat: 5 guesses.");
    let verdicts =
        [Outcome::Won(4), Outcome::Won(5), Outcome::Won(6), Outcome::Lost].map(|it| classic.verdict(it, false));
    let missed = "You did not beat the score of 5.";
    assert_eq!(verdicts, ["You beat the score of 5!", "You matched the score of 5.", missed, missed]);
    assert_eq!(classic.verdict(Outcome::Won(2), true), "You beat the score of 5, with help!");
    assert_eq!(won(read(BOARD).deal, 1, 0).aim(), "Score to match: 1 press.");
    assert_eq!(read(DEVIOUS).verdict(Outcome::Lost, false), "A tie: your friend failed too.");
}
