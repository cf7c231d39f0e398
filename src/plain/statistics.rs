//! The records of finished games.

use super::place::{Done, Place};
use super::{Context, typed};
use crate::engine::GameName;
use crate::engine::text::{counted, grouped, listed};
use crate::profile::statistics::{LAST_BAR, Record};

const LISTED_SKILLS: usize = 10;

struct Statistics;

pub fn open(cx: &mut Context) -> Done {
    cx.open(Statistics);
    Ok(())
}

fn heading(record: &Record) -> String {
    let (won, played) = (grouped(record.won), grouped(record.played));
    format!("{}, {}, {}: won {won} of {played}.", record.game.title(), record.mode, record.rules)
}

fn tell_record(record: &Record, cx: &mut Context) {
    let streak = cx.profile.statistics().streak(record, cx.today);
    let average = record.average().map(|average| format!("Average {average:.1}. ")).unwrap_or_default();
    let best = record.best.map(|best| format!("Best {best}. ")).unwrap_or_default();
    let helped = counted(record.helped, "win", "wins");
    cx.say(heading(record));
    cx.say(format!("{average}{best}Streak {}, longest {}. {helped} with help.", streak.current, streak.longest));
    let bar = |(label, wins): (String, u64)| {
        let (wins, label) = (counted(wins, "win", "wins"), label.replace('+', " or more"));
        match record.game {
            GameName::Mastermind => format!("{wins} in {label}"),
            _ if label == "par" => format!("{wins} at par"),
            _ => format!("{wins} at {label} over par"),
        }
    };
    if record.won > 0 {
        cx.say(listed(record.bars(LAST_BAR + 1).into_iter().filter(|&(_, wins)| wins > 0).map(bar), "and") + ".");
    }
    let skills = record.skills();
    if !skills.is_empty() {
        cx.say(format!("Skill, the latest first: {}.", listed(skills.iter().rev().take(LISTED_SKILLS), "and")));
    }
}

impl Place for Statistics {
    fn remind(&mut self, cx: &mut Context) {
        let records = cx.profile.statistics().records().to_vec();
        cx.say(if records.is_empty() {
            "Statistics. No games finished yet."
        } else {
            "Statistics. Type a number for more."
        });
        cx.say_all(records.iter().zip(1..).map(|(record, number)| format!("{number}, {}", heading(record))));
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Type a record's number for its average, best, streak and wins.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        line.parse::<usize>().ok()?;
        let records = cx.profile.statistics().records();
        let record = typed::index(line, records.len(), "record").map(|index| records[index].clone());
        Some(record.map(|record| tell_record(&record, cx)).map_err(Into::into))
    }
}
