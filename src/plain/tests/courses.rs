//! Every lesson can be finished from what is said alone, and says nothing that needs the picture.

use super::Listener;
use crate::engine::GameName;
use crate::engine::course::Course;
use crate::engine::text::number;
use crate::plain::voice::PICTURE_WORDS;
use crate::profile::opening::Launch;
use crate::profile::progress::Progress;

/// The code or the reply that the last rung of a Mastermind tip names.
fn advised(tip: &str) -> Option<String> {
    if let Some(reply) = tip.strip_prefix("So the reply is ") {
        let counts = reply.split(' ').filter_map(|word| (0..5_usize).find(|&count| number(count) == word));
        return Some(counts.take(2).map(|count| count.to_string()).collect());
    }
    let rest = ["So the code is ", "Try ", "Then ", "So "].iter().find_map(|start| tip.strip_prefix(start))?;
    let digits = String::from_iter(rest.chars().take_while(|it| it.is_ascii_digit() || *it == ' '));
    (digits.split_whitespace().count() >= 3).then_some(digits)
}

fn follows_tips(listener: &mut Listener) {
    for _ in 0..200 {
        if advised(&listener.types("tip")).is_some_and(|advice| listener.types(&advice).contains("Done")) {
            return;
        }
    }
    panic!("the tips lead nowhere:\n{}", listener.transcript)
}

fn play_course(game: GameName) {
    let mut listener = Listener::new(Launch::Course(Some(game)));
    for lesson in Course::of(game).lessons() {
        listener.hears("next", &lesson.title.replace('&', "and").replace('×', " by "));
        match game {
            GameName::Mastermind => follows_tips(&mut listener),
            _ => drop((listener.types_all("tip; tip; tip"), listener.follows_hints())),
        }
        let heard = std::mem::take(&mut listener.transcript).to_lowercase();
        let words = Vec::from_iter(heard.split(|it: char| !it.is_alphabetic()));
        let seen = ["dot", "dots", "dotted", "circles", "cursor", "shown", "squares"]
            .into_iter()
            .find(|word| words.contains(word));
        assert_eq!(seen, None, "{heard}");
        assert!(heard.is_ascii() && !heard.contains('+') && !heard.contains(" ?"), "{heard}");
    }
    let tally = Progress::of(&listener.dialogue.cx.profile).tally(Course::of(game).lessons());
    assert_eq!(tally.done, tally.lessons);
}

#[test]
fn the_mastermind_course_is_played_by_ear() {
    play_course(GameName::Mastermind);
}

#[test]
fn the_life_course_is_played_by_ear() {
    play_course(GameName::Life);
}

#[test]
fn the_lights_course_is_played_by_ear() {
    play_course(GameName::Lights);
}

#[test]
fn each_reworded_phrase_is_still_in_a_course() {
    let courses = [
        include_str!("../../engine/course/mastermind.toml"),
        include_str!("../../engine/course/life.toml"),
        include_str!("../../engine/course/lights.toml"),
    ];
    for (seen, _) in PICTURE_WORDS {
        assert!(courses.iter().any(|course| course.contains(seen)), "{seen}");
    }
}
