//! `pegboard stats`.

use std::io::{self, Write};

use serde::Serialize;

use super::output::{self, Format};
use super::{Answer, Options};
use crate::engine::GameName;
use crate::engine::text::{self, grouped};
use crate::profile::statistics::{LAST_BAR, Record, STATISTICS, Streak};
use crate::runtime;

const LISTED_SKILLS: usize = 12;

#[derive(Serialize)]
struct Report<'a> {
    records: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    game: GameName,
    mode: &'a str,
    rules: &'a str,
    played: u32,
    won: u32,
    average: Option<f64>,
    best: Option<u32>,
    streak: u32,
    longest_streak: u32,
    skills: Vec<u8>,
    #[serde(skip)]
    record: &'a Record,
}

pub fn run(format: Format, options: &Options) -> anyhow::Result<Answer> {
    let statistics = options.store().peek(STATISTICS)?;
    let today = runtime::clock().today;
    let rows = statistics.records().iter().map(|record| Row::new(record, statistics.streak(record, today)));
    let report = Report { records: rows.collect() };
    format.print(&report, |out| {
        if report.records.is_empty() {
            writeln!(out, "No games finished yet. Run pegboard to play one.")?;
        }
        report.records.iter().try_for_each(|row| row.write(out))
    })?;
    Ok(Answer::Yes)
}

impl<'a> Row<'a> {
    fn new(record: &'a Record, streak: Streak) -> Self {
        Self {
            game: record.game,
            mode: &record.mode,
            rules: &record.rules,
            played: record.played,
            won: record.won,
            average: record.average().map(|average| (average * 1000.0).round() / 1000.0),
            best: record.best,
            streak: streak.current,
            longest_streak: streak.longest,
            skills: record.skills(),
            record,
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", text::printable(&[self.game.title(), self.mode, self.rules].join(", ")))?;
        write!(out, "  played {}   won {}", grouped(self.played), grouped(self.won))?;
        if let Some(average) = self.average {
            write!(out, "   average {average:.2}")?;
        }
        if let Some(best) = self.best {
            write!(out, "   best {best}")?;
        }
        writeln!(out, "   streak {} (longest {})", self.streak, self.longest_streak)?;
        if !self.skills.is_empty() {
            let latest = self.skills[self.skills.len().saturating_sub(LISTED_SKILLS)..].iter().map(u8::to_string);
            writeln!(out, "  skill, oldest first: {}", Vec::from_iter(latest).join(" "))?;
        }
        if self.won > 0 {
            writeln!(out, "  {}:", self.record.chart_title())?;
            let bars = self.record.bars(LAST_BAR + 1);
            let largest = bars.iter().map(|bar| bar.1).max().unwrap_or(0);
            for (label, wins) in bars {
                writeln!(out, "{}", format!("  {label:>4} {wins:>5} {}", output::bar(wins, largest)).trim_end())?;
            }
        }
        writeln!(out)
    }
}
