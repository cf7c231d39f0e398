//! `pegboard learn`.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::output::Format;
use super::{Answer, Options, screens};
use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};
use crate::engine::text::counted;
use crate::profile::opening::Launch;
use crate::profile::progress::{Achievement, PROGRESS, Progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// The lesson to play, or a game, for its course
    #[arg(conflicts_with_all = ["list", "json"])]
    id: Option<String>,
    /// Print the lessons and their ids, as is done when the output is not a terminal
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    courses: [CourseReport; 3],
}

#[derive(Serialize)]
struct CourseReport {
    game: GameName,
    chapters: Vec<ChapterReport>,
}

#[derive(Serialize)]
struct ChapterReport {
    title: &'static str,
    lessons: Vec<LessonReport>,
}

#[derive(Serialize)]
struct LessonReport {
    id: &'static str,
    title: &'static str,
    done: bool,
    star: bool,
}

pub fn run(Arguments { id, list, format }: Arguments, options: &Options) -> anyhow::Result<Answer> {
    if id.is_none() && (list || format.json || !(options.plain || io::stdout().is_terminal())) {
        return print(format, options);
    }
    let game = id.as_deref().and_then(|name| toml::Value::from(name.to_lowercase()).try_into::<GameName>().ok());
    let lesson = id.filter(|_| game.is_none()).as_deref().map(Lesson::find).transpose()?;
    screens::play(options, |_| Ok(lesson.map_or(Launch::Course(game), Launch::Lesson)))
}

fn print(format: Format, options: &Options) -> anyhow::Result<Answer> {
    let progress = options.store().peek(PROGRESS)?;
    let report = Report { courses: GameName::ALL.map(|game| CourseReport::new(game, &progress)) };
    format.print(&report, |out| {
        for course in &report.courses {
            course.write(&progress, out)?;
        }
        writeln!(out, "Play one with: pegboard learn ID")
    })?;
    Ok(Answer::Yes)
}

impl CourseReport {
    fn new(game: GameName, progress: &Progress) -> Self {
        let lesson = |lesson: &'static Lesson| {
            let achievement = progress.achievement(lesson);
            let (done, star) = (achievement.is_some(), achievement == Some(Achievement::Star));
            LessonReport { id: &lesson.id, title: &lesson.title, done, star }
        };
        let chapters = Course::of(game).chapters.iter().map(|chapter| ChapterReport {
            title: &chapter.title,
            lessons: chapter.lessons.iter().map(lesson).collect(),
        });
        Self { game, chapters: chapters.collect() }
    }

    fn write(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let lessons = Course::of(self.game).lessons();
        let width = lessons.clone().map(|lesson| lesson.title.chars().count()).max().unwrap_or(0);
        let tally = progress.tally(lessons);
        let stars = counted(tally.stars, "star", "stars");
        writeln!(out, "{}: {} of {} lessons done, {stars}", self.game.title(), tally.done, tally.lessons)?;
        for chapter in &self.chapters {
            writeln!(out, "  {}", chapter.title)?;
            for LessonReport { id, title, done, star } in &chapter.lessons {
                let mark = if *star {
                    "star"
                } else if *done {
                    "done"
                } else {
                    ""
                };
                writeln!(out, "    {mark:4}  {title:width$}  {id}")?;
            }
        }
        writeln!(out)
    }
}
