//! The three courses, and the lessons of one.

use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, game, typed};
use crate::engine::GameName;
use crate::engine::course::{Chapter, Course, Lesson};
use crate::engine::text::counted;
use crate::profile::progress::{Achievement, Progress, Tally};

struct Courses;

struct Lessons(GameName);

pub fn open(game: Option<GameName>, cx: &mut Context) -> Done {
    match game {
        Some(game) => cx.open(Lessons(game)),
        None => cx.open(Courses),
    }
    Ok(())
}

/// For the menu of a game.
pub fn entry(game: GameName, cx: &Context) -> Entry {
    Entry::new("Lessons", progress(game, cx), move |cx| open(Some(game), cx))
}

fn progress(game: GameName, cx: &Context) -> String {
    let Tally { lessons, done, stars } = Progress::of(&cx.profile).tally(Course::of(game).lessons());
    format!("{done} of {lessons} lessons done, {}.", counted(stars, "star", "stars"))
}

fn open_by_id(line: &str, cx: &mut Context) -> Option<Done> {
    let lesson = Lesson::all().find(|lesson| lesson.id.eq_ignore_ascii_case(line))?;
    Some(game::open_lesson(lesson, cx))
}

impl Place for Courses {
    fn remind(&mut self, cx: &mut Context) {
        cx.say("Learn. Choose a course.");
        menu::read_out(&self.entries(cx), cx);
    }

    fn entries(&self, cx: &Context) -> Vec<Entry> {
        GameName::ALL.map(|game| Entry::new(game.title(), progress(game, cx), move |cx| open(Some(game), cx))).into()
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        open_by_id(line, cx)
    }
}

impl Lessons {
    fn course(&self) -> &'static Course {
        Course::of(self.0)
    }

    fn tell_chapter(chapter: &Chapter, cx: &mut Context) {
        cx.say(format!("{}.", chapter.title));
        for lesson in &chapter.lessons {
            let state = match Progress::of(&cx.profile).achievement(lesson) {
                Some(Achievement::Star) => " Done, with a star.",
                Some(Achievement::Done) => " Done.",
                None => "",
            };
            cx.say(format!("{}, {}.{state}", lesson.place().number, lesson.title));
        }
    }
}

impl Place for Lessons {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("The {} course. {}", self.0.title(), progress(self.0, cx)));
        let next = Progress::of(&cx.profile).next_lesson(self.0);
        cx.say_all(next.map(|next| format!("Type next for {}.", next.heading())));
    }

    fn describe(&mut self, cx: &mut Context) {
        self.remind(cx);
        let mut first = 1;
        for (chapter, number) in self.course().chapters.iter().zip(1..) {
            let Tally { lessons, done, .. } = Progress::of(&cx.profile).tally(&chapter.lessons);
            cx.say(format!(
                "Chapter {number}, {}: lessons {first} to {}, {done} done.",
                chapter.title,
                first + lessons - 1
            ));
            first += lessons;
        }
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("next", "the first lesson that is not done", |lessons: &mut Self, _, cx| {
                let next = Progress::of(&cx.profile).next_lesson(lessons.0);
                game::open_lesson(next.ok_or("every lesson is done: type a number to play one again")?, cx)
            }),
            Command::new("chapter N", "the lessons of that chapter", |lessons, number, cx| {
                let chapters = &lessons.course().chapters;
                Self::tell_chapter(&chapters[typed::index(number, chapters.len(), "chapter")?], cx);
                Ok(())
            }),
            Command::new("list", "all the lessons", |lessons, _, cx| {
                lessons.course().chapters.iter().for_each(|chapter| Self::tell_chapter(chapter, cx));
                Ok(())
            }),
        ]
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Type a lesson's number or its title. Nothing is locked.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let entry = |lesson: &'static Lesson| Entry::new(&lesson.title, "", move |cx| game::open_lesson(lesson, cx));
        let line = line.to_lowercase();
        let line = line.strip_prefix("lesson ").unwrap_or(&line);
        open_by_id(line, cx).or_else(|| {
            let found = menu::find(self.course().lessons().map(entry).collect(), line);
            found.filter(|(_, rest)| rest.is_empty()).map(|(entry, _)| entry.choose("", cx))
        })
    }
}
