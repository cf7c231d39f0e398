//! The three courses. Each is a TOML file beside this one, and each game's session plays and judges its own lessons.

use std::ptr;
use std::sync::LazyLock;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::GameName;
use super::text::printable;

/// A mistyped id is compared by no more than this many characters.
const LONGEST_ID: usize = 60;

static MASTERMIND: LazyLock<Course> = LazyLock::new(|| Course::read(include_str!("mastermind.toml")));
static LIFE: LazyLock<Course> = LazyLock::new(|| Course::read(include_str!("life.toml")));
static LIGHTS: LazyLock<Course> = LazyLock::new(|| Course::read(include_str!("lights.toml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    #[serde(rename = "chapter", default)]
    pub chapters: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    #[serde(rename = "lesson")]
    pub lessons: Vec<Lesson>,
}

/// A saved game refers to it by its id.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Progress and saved games depend on it, so a released lesson keeps both its id and its exercise.
    pub id: String,
    pub title: String,
    /// The one thing that it teaches, in a sentence or two.
    pub idea: String,
    /// What the player is to do.
    pub task: String,
    /// Shown once the goal is met.
    pub takeaway: String,
    /// The fewest moves that reach the goal.
    pub par: usize,
    /// The position and the goal, in the game's own terms.
    exercise: toml::Table,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no lesson \"{typed}\"; the nearest is {nearest}")]
pub struct UnknownLesson {
    typed: String,
    nearest: &'static str,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is a lesson of another game")]
pub struct ForeignLesson(&'static str);

impl Course {
    pub fn of(game: GameName) -> &'static Self {
        match game {
            GameName::Mastermind => &MASTERMIND,
            GameName::Life => &LIFE,
            GameName::Lights => &LIGHTS,
        }
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> + Clone {
        self.chapters.iter().flat_map(|chapter| &chapter.lessons)
    }

    fn read(text: &str) -> Self {
        toml::from_str(text).unwrap_or_else(|error| panic!("a built-in course is malformed: {error}"))
    }
}

/// Where a lesson stands in its course.
pub struct Place {
    pub game: GameName,
    pub chapter: &'static Chapter,
    /// In the whole course, from 1.
    pub number: usize,
}

impl Lesson {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GameName::ALL.into_iter().flat_map(|game| Course::of(game).lessons())
    }

    /// Letter case does not matter.
    pub fn find(typed: &str) -> Result<&'static Self, UnknownLesson> {
        if let Some(lesson) = Self::all().find(|lesson| lesson.id.eq_ignore_ascii_case(typed.trim())) {
            return Ok(lesson);
        }
        let typed = String::from_iter(printable(typed).chars().take(LONGEST_ID));
        let wanted = typed.to_lowercase();
        // Someone may well leave out the game that an id begins with, or type the title.
        let distance = |lesson: &&Self| {
            let short = lesson.id.split_once('-').map_or("", |(_, rest)| rest);
            let names = [&lesson.id, short, &lesson.title.to_lowercase()]
                .map(|name| (!name.contains(&wanted), strsim::damerau_levenshtein(name, &wanted)));
            names.into_iter().min()
        };
        Err(UnknownLesson { typed, nearest: Self::all().min_by_key(distance).map_or("", |lesson| &lesson.id) })
    }

    /// A saved game can name any lesson, and only its own game can read the exercise.
    pub fn check_game(&'static self, game: GameName) -> Result<(), ForeignLesson> {
        if self.place().game == game { Ok(()) } else { Err(ForeignLesson(&self.id)) }
    }

    /// # Panics
    /// If the course file does not fit the type, which each game's test of its course rules out.
    pub fn exercise<E: DeserializeOwned>(&self) -> E {
        self.exercise.clone().try_into().unwrap_or_else(|error| panic!("lesson {} is malformed: {error}", self.id))
    }

    pub fn place(&self) -> Place {
        let place_in = |game| {
            let course = Course::of(game);
            let number = 1 + course.lessons().position(|lesson| lesson == self)?;
            let chapter = course.chapters.iter().find(|chapter| chapter.lessons.contains(self))?;
            Some(Place { game, chapter, number })
        };
        GameName::ALL.into_iter().find_map(place_in).expect("every lesson comes from a course")
    }

    /// The one after it in its course.
    pub fn next(&self) -> Option<&'static Self> {
        let Place { game, number, .. } = self.place();
        Course::of(game).lessons().nth(number)
    }

    /// "Lesson 3: A birth".
    pub fn heading(&self) -> String {
        format!("Lesson {}: {}", self.place().number, self.title)
    }

    /// What a win has earned: the star, or else how to get that.
    pub fn verdict(&self, moves: usize, is_helped: bool) -> String {
        match self.is_star(moves, is_helped) {
            true => "★ Done, with a star.".into(),
            false if is_helped => "Done. The star is for a try without help.".into(),
            false => format!("Done in {moves}. The star is for {}.", self.par),
        }
    }

    /// Whether a win earns the star.
    pub fn is_star(&self, moves: usize, is_helped: bool) -> bool {
        moves <= self.par && !is_helped
    }
}

impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Lesson {}

impl Serialize for Lesson {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        to.serialize_str(&self.id)
    }
}

impl<'de> Deserialize<'de> for &'static Lesson {
    fn deserialize<From: Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        Lesson::find(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn ids_and_titles_are_distinct_and_fit_the_list() {
        for (game, prefix) in GameName::ALL.into_iter().zip(["mastermind-", "life-", "lights-"]) {
            let (course, mut names) = (Course::of(game), BTreeSet::new());
            assert!(course.chapters.iter().all(|chapter| chapter.title.chars().count() <= 26), "{game:?}");
            for Lesson { id, title, .. } in course.lessons() {
                assert!(id.starts_with(prefix) && title.chars().count() <= 26, "{id}");
                assert!(names.insert(id) && names.insert(title), "{id}");
            }
        }
    }

    #[test]
    fn an_unknown_id_is_refused_with_the_nearest() {
        for typed in ["lights-quite", "quiet", "Presses that do nothing"] {
            assert_eq!(Lesson::find(typed).unwrap_err().nearest, "lights-quiet");
        }
        assert_eq!(Lesson::find(" Lights-Quiet").unwrap().id, "lights-quiet");
    }
}
