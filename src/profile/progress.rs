//! The lessons that a player has done.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Change, Profile, Slot, Stored};
use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};

pub const PROGRESS: Slot<Progress> = Slot::new("lessons.toml");

/// By the id of each lesson. One that this release does not know is kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    #[serde(default)]
    lessons: BTreeMap<String, Achievement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Achievement {
    Done,
    /// Done at par, without help.
    Star,
}

/// How far a player is through some lessons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub lessons: usize,
    pub done: usize,
    pub stars: usize,
}

impl Stored for Progress {}

impl Progress {
    pub fn of(profile: &Profile) -> &Self {
        static NONE: Progress = Progress { lessons: BTreeMap::new() };
        profile.get(PROGRESS).unwrap_or(&NONE)
    }

    pub fn achievement(&self, lesson: &Lesson) -> Option<Achievement> {
        self.lessons.get(&lesson.id).copied()
    }

    pub fn tally<'a>(&self, lessons: impl IntoIterator<Item = &'a Lesson>) -> Tally {
        lessons.into_iter().map(|lesson| self.achievement(lesson)).fold(Tally::default(), |tally, achievement| Tally {
            lessons: tally.lessons + 1,
            done: tally.done + usize::from(achievement.is_some()),
            stars: tally.stars + usize::from(achievement == Some(Achievement::Star)),
        })
    }

    /// The first of the course that is not done.
    pub fn next_lesson(&self, game: GameName) -> Option<&'static Lesson> {
        Course::of(game).lessons().find(|lesson| self.achievement(lesson).is_none())
    }

    /// A later and worse try takes no star away.
    pub fn add_win(lesson: &'static Lesson, moves: usize, is_helped: bool) -> Change {
        let earned = if lesson.is_star(moves, is_helped) { Achievement::Star } else { Achievement::Done };
        PROGRESS.amend(move |progress| {
            let kept = progress.lessons.entry(lesson.id.clone()).or_insert(earned);
            *kept = earned.max(*kept);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_for_par_without_help_and_is_never_lost() {
        let (mut profile, lesson) = (Profile::default(), Lesson::find("lights-quiet").unwrap());
        let tries = [(lesson.par + 1, false), (lesson.par, true), (lesson.par, false), (lesson.par + 1, true)];
        let achievements = tries.map(|(moves, is_helped)| {
            profile.change(Progress::add_win(lesson, moves, is_helped));
            Progress::of(&profile).achievement(lesson).unwrap()
        });
        assert_eq!(achievements, [Achievement::Done, Achievement::Done, Achievement::Star, Achievement::Star]);
    }
}
