//! What the games that can be won have in common: opening one, its lesson, its tips and its result.

use super::place::{Command, Done, Place};
use super::{Context, challenge, life, lights, mastermind, question};
use crate::engine::course::Lesson;
use crate::engine::playable::{Characters, Daily, Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::engine::tip::Rung;
use crate::engine::{self, GameName};
use crate::profile::lifecycle::{Saveable, TrackedGame};
use crate::profile::statistics::STATISTICS;

type Mastermind = engine::mastermind::Session;
type LifePuzzle = engine::life::puzzle::Session;
type Lights = engine::lights::Session;

/// A game that can be played in words.
pub trait InWords: Saveable {
    fn open_place(game: TrackedGame<Self>, cx: &mut Context) -> Done;
}

/// The place where one is played.
pub trait GamePlace: Place {
    type Session: InWords;

    fn game(&self) -> &TrackedGame<Self::Session>;

    fn session(&self) -> &Self::Session {
        self.game().session()
    }

    fn is_over(&self) -> bool {
        self.session().outcome().is_some()
    }
}

/// Opens a game, after a question if that abandons another. The answer no leads to the other.
pub fn open<S: InWords>(game: TrackedGame<S>, cx: &mut Context) -> Done {
    let Some(unfinished) = game.displaced(&cx.profile) else {
        game.save_opening(&mut cx.profile);
        return S::open_place(game, cx);
    };
    let text = unfinished.question_before_giving_up().join(" ");
    let answered = move |is_yes: bool, cx: &mut Context| {
        if !is_yes {
            return S::open_place(unfinished, cx);
        }
        unfinished.give_up(&mut cx.profile);
        open(game.rechecked(&cx.profile), cx)
    };
    question::ask(text, answered, cx);
    Ok(())
}

/// Opens a game instead of the place on top.
pub fn replace<S: InWords>(game: TrackedGame<S>, cx: &mut Context) -> Done {
    cx.close();
    open(game, cx)
}

pub fn open_lesson(lesson: &'static Lesson, cx: &mut Context) -> Done {
    match lesson.place().game {
        GameName::Mastermind => open(cx.opener().lesson::<Mastermind>(lesson), cx),
        GameName::Life => open(cx.opener().lesson::<LifePuzzle>(lesson), cx),
        GameName::Lights => open(cx.opener().lesson::<Lights>(lesson), cx),
    }
}

pub fn open_daily(game: GameName, daily: Daily, cx: &mut Context) -> Done {
    match game {
        GameName::Mastermind => mastermind::open_daily(daily, cx),
        GameName::Life => life::open_daily(daily, cx),
        GameName::Lights => lights::open_daily(daily, cx),
    }
}

/// The unfinished game that was played last, of this game or of any.
pub fn resume_latest(game: Option<GameName>, cx: &mut Context) -> Done {
    fn resume<S: InWords>(cx: &mut Context) -> Done {
        open(TrackedGame::<S>::resume_latest(&cx.profile).ok_or("that game is over")?, cx)
    }
    cx.reload();
    match cx.profile.latest_unfinished(game).ok_or("there is no unfinished game")?.game {
        GameName::Mastermind => resume::<Mastermind>(cx),
        GameName::Life => resume::<LifePuzzle>(cx),
        GameName::Lights => resume::<Lights>(cx),
    }
}

pub fn offer_to_continue(game: Option<GameName>, cx: &mut Context) {
    if let Some(unfinished) = cx.profile.latest_unfinished(game) {
        cx.say(format!("Continue leads back to {}: {}.", unfinished.game.title(), unfinished.summary));
    }
}

pub fn offer_first_lesson<S: Saveable>(cx: &mut Context) {
    if cx.profile.is_new_to::<S>() {
        cx.say("New here? Type lessons next, to learn by doing.");
    }
}

/// Those for a lesson, or else for a result.
pub fn commands<P: GamePlace>(place: &P) -> impl Iterator<Item = Command<P>> + use<P> {
    let is_lesson = place.session().lesson().is_some();
    let commands = [
        Command::new("lesson", "the idea and the task again", |place: &mut P, _, cx| {
            tell_lesson(place.game(), cx);
            Ok(())
        })
        .only_if(is_lesson),
        Command::new("next", "go on to the next lesson", |place: &mut P, _, cx| {
            let next =
                place.session().lesson().and_then(Lesson::next).ok_or("that was the last lesson of this course")?;
            cx.close();
            open_lesson(next, cx)
        })
        .only_if(is_lesson),
        Command::new("share", "the result, without spoilers, to copy", |place: &mut P, _, cx| {
            place.session().outcome().ok_or("there is no result until the game is over")?;
            challenge::tell(place.game().share(Characters::Ascii, &mut cx.profile), cx);
            Ok(())
        })
        .only_if(!is_lesson),
    ];
    commands.into_iter().flatten()
}

/// Says which game this is, and how it counts. `title` is for one that is no lesson.
pub fn tell_opening<S: Saveable>(game: &TrackedGame<S>, title: &str, cx: &mut Context) {
    let session = game.session();
    if session.lesson().is_some() {
        return tell_lesson(game, cx);
    }
    cx.say(format!("{}, {title}.", S::GAME.title()));
    if game.is_practice() {
        cx.say(game.practice_remark());
    } else if session.outcome().is_none() && session.daily().is_some_and(|daily| daily.late) {
        cx.say("A past day: it leaves your streak alone.");
    }
}

/// The score to beat, while a challenge goes on.
pub fn tell_aim<S: Saveable>(game: &TrackedGame<S>, cx: &mut Context) {
    cx.say_all(game.challenge_remark().filter(|_| game.session().outcome().is_none()));
}

fn tell_lesson<S: Saveable>(game: &TrackedGame<S>, cx: &mut Context) {
    if let Some(lesson) = game.session().lesson() {
        cx.say_all([&format!("{}, {}.", S::GAME.title(), lesson.heading()), &lesson.idea, &lesson.task]);
    }
}

pub fn tell_cost_of_help<S: Saveable>(game: &TrackedGame<S>, cx: &mut Context) {
    cx.say_all(game.cost_of_help());
}

/// One rung of a tip, and whether there is another.
pub fn tell_rung(text: &str, rung: Rung, cx: &mut Context) {
    let more = match rung {
        Rung::Where => " Another tip says why.",
        Rung::Why => " Another says what follows.",
        Rung::What => "",
    };
    cx.say(format!("{text}{more}"));
}

/// To be called as a game ends. Another copy of the program may have finished its day first.
pub fn check_day<S: Saveable>(game: &mut TrackedGame<S>, cx: &mut Context) {
    if game.session().daily().is_some()
        && let Some(stored) = cx.load(vec![STATISTICS.any()]).get(STATISTICS)
    {
        game.adopt_statistics(stored, &mut cx.profile);
    }
}

/// What a finished game has come to, and the ways on. `onward` names those of a game that is no lesson.
pub fn tell_ending<S: Saveable>(game: &TrackedGame<S>, onward: &str, cx: &mut Context) {
    let session = game.session();
    match (session.lesson(), session.outcome()) {
        (Some(lesson), Some(Outcome::Won(moves))) => {
            cx.say_all([&lesson.verdict(moves, session.is_helped()), &lesson.takeaway]);
            cx.say(match lesson.next() {
                Some(next) => format!("Type next for the next lesson: {}.", next.title),
                None => "That was the last lesson. Type back for the course.".into(),
            });
        }
        (Some(_), _) => cx.say("Type restart to try again."),
        (None, _) => {
            cx.say_all(game.challenge_remark());
            cx.say_all(standing(game, cx));
            cx.say(onward);
        }
    }
}

fn standing<S: Saveable>(game: &TrackedGame<S>, cx: &Context) -> Option<String> {
    if game.is_practice() {
        return Some("That was practice, and counts for nothing.".into());
    }
    let (category, statistics) = (game.session().category()?, cx.profile.statistics());
    let record = statistics.record(S::GAME, category.mode, &category.rules)?;
    Some(match record.daily {
        true => format!(
            "This day is done. Streak: {}.",
            counted(statistics.streak(record, cx.today).current, "day", "days")
        ),
        false => format!("Won {} of {} like this.", grouped(record.won), grouped(record.played)),
    })
}
