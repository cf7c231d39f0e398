//! The results of finished games.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Migration, Slot, Stored};
use crate::engine::GameName;
use crate::engine::club::tables::{DailyResult, Score};
use crate::engine::playable::Daily;

pub const STATISTICS: Slot<Statistics> = Slot::new("stats.toml");

/// How many ids are kept to recognise a game that is finished twice: after a crash, or in a second copy.
const REMEMBERED_GAMES: usize = 1000;
const REMEMBERED_SKILLS: usize = 100;
/// The last bar of a chart stands for itself and everything above it.
pub const LAST_BAR: usize = 12;
const FEWEST_BARS: usize = 7;

/// Tells one game from every other. It is saved with the game, and recorded with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(pub i64);

#[derive(Clone, Debug)]
pub struct Finished {
    pub id: GameId,
    pub game: GameName,
    /// `mode` and `rules` name the record, in `pegboard stats` too, so their spelling is kept for ever.
    pub mode: &'static str,
    pub rules: String,
    /// The guesses or presses that a win took, or `None` for a loss.
    pub won_in: Option<u32>,
    /// The chart counts wins by `won_in - par`. Zero where a game has no par.
    pub par: u32,
    pub helped: bool,
    /// With the moves that its [`Day`] keeps.
    pub daily: Option<(Daily, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    counted: Vec<GameId>,
    records: Vec<Record>,
    /// In order of date.
    days: Vec<Day>,
}

/// All games of one mode and rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub game: GameName,
    pub mode: String,
    pub rules: String,
    pub daily: bool,
    pub played: u32,
    pub won: u32,
    /// Wins with help.
    pub helped: u32,
    /// Guesses or presses, over all wins.
    total: u32,
    pub best: Option<u32>,
    streak: Streak,
    /// Wins by their guesses, or by their presses over par, from 0.
    chart: Vec<u32>,
    /// The latest games that were rated, oldest first, each with its skill from 0 to 100.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skills: Vec<(GameId, u8)>,
}

/// The one game that counted of a day's puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day {
    game: GameName,
    date: Date,
    late: bool,
    /// `None` if the game was lost.
    pub first: Option<u32>,
    /// Only in days of version 1, which counted replays: the best of them without help.
    best: Option<u32>,
    pub helped: bool,
    /// Parted by spaces. Version 1 kept none.
    pub moves: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    pub current: u32,
    pub longest: u32,
}

impl Stored for Statistics {
    const MIGRATIONS: &[Migration] = &[add_how_each_day_ended];
}

/// Version 1 shows help only in that a helped win set no best.
fn add_how_each_day_ended(statistics: &mut toml::Table) {
    let days = statistics.get_mut("days").and_then(toml::Value::as_array_mut).into_iter().flatten();
    for day in days.filter_map(toml::Value::as_table_mut) {
        let [first, best] = ["first", "best"].map(|key| day.get(key).and_then(toml::Value::as_integer));
        day.insert("helped".into(), first.is_some_and(|first| best.is_none_or(|best| best > first)).into());
        day.insert("moves".into(), "".into());
    }
}

impl Statistics {
    pub const EMPTY: &Self = &Self { counted: Vec::new(), records: Vec::new(), days: Vec::new() };

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn record(&self, game: GameName, mode: &str, rules: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.name() == (game, mode, rules))
    }

    pub fn day(&self, game: GameName, date: Date) -> Option<&Day> {
        self.days.iter().rfind(|day| (day.game, day.date) == (game, date))
    }

    /// Of every daily puzzle that was finished.
    pub fn daily_results(&self) -> impl ExactSizeIterator<Item = DailyResult> {
        self.days.iter().map(|&Day { game, date, late, first, helped, .. }| DailyResult {
            game,
            date,
            score: Score { moves: first, is_helped: helped, is_late: late },
        })
    }

    pub fn has_counted(&self, id: GameId) -> bool {
        self.counted.contains(&id)
    }

    /// Wins in a row; for a daily puzzle, days in a row that were won.
    pub fn streak(&self, record: &Record, today: Date) -> Streak {
        if record.daily { self.daily_streak(record.game, today) } else { record.streak }
    }

    pub fn daily_streak(&self, game: GameName, today: Date) -> Streak {
        let mut streak = Streak::default();
        let mut previous: Option<Date> = None;
        let follows =
            |previous: Option<Date>, date| previous.is_some_and(|day| day.tomorrow().is_ok_and(|next| next >= date));
        for day in self.days.iter().filter(|day| day.game == game && !day.late) {
            if !follows(previous.replace(day.date), day.date) {
                streak.current = 0;
            }
            streak.add(day.first.is_some());
        }
        if follows(previous, today) { streak } else { Streak { current: 0, ..streak } }
    }

    /// Notes how skilfully a counted game was played, unless that is noted already.
    pub fn rate(&mut self, id: GameId, name: (GameName, &str, &str), skill: u8) {
        let is_counted = self.has_counted(id);
        let record = self.records.iter_mut().find(|record| record.name() == name);
        if let Some(Record { skills, .. }) =
            record.filter(|record| is_counted && record.skills.iter().all(|rated| rated.0 != id))
        {
            skills.push((id, skill));
            skills.drain(..skills.len().saturating_sub(REMEMBERED_SKILLS));
        }
    }

    /// Makes sure that no result is counted for this game from now on.
    pub fn close(&mut self, id: GameId) {
        if !self.has_counted(id) {
            self.counted.push(id);
            self.counted.drain(..self.counted.len().saturating_sub(REMEMBERED_GAMES));
        }
    }

    /// Adds a result, unless that game or its day is counted already.
    pub fn count(&mut self, finished: &Finished) {
        let is_replay = finished.daily.as_ref().is_some_and(|(daily, _)| self.day(finished.game, daily.date).is_some());
        if is_replay || self.has_counted(finished.id) {
            return;
        }
        self.close(finished.id);
        let name = (finished.game, finished.mode, finished.rules.as_str());
        find_or_insert(&mut self.records, |record| record.name().cmp(&name), || Record::new(finished)).count(finished);
        if let Some((Daily { date, late }, moves)) = finished.daily.clone() {
            let &Finished { game, won_in: first, helped, .. } = finished;
            let place = self.days.partition_point(|day| (day.date, day.game) < (date, game));
            self.days.insert(place, Day { game, date, late, first, best: None, helped, moves });
        }
    }
}

fn find_or_insert<T>(sorted: &mut Vec<T>, compare: impl Fn(&T) -> std::cmp::Ordering, new: impl Fn() -> T) -> &mut T {
    let place = sorted.iter().position(|item| compare(item).is_eq()).unwrap_or_else(|| {
        let place = sorted.partition_point(|item| compare(item).is_lt());
        sorted.insert(place, new());
        place
    });
    &mut sorted[place]
}

impl Record {
    fn new(finished: &Finished) -> Self {
        Self {
            game: finished.game,
            mode: finished.mode.to_owned(),
            rules: finished.rules.clone(),
            daily: finished.daily.is_some(),
            played: 0,
            won: 0,
            helped: 0,
            total: 0,
            best: None,
            streak: Streak::default(),
            chart: Vec::new(),
            skills: Vec::new(),
        }
    }

    fn name(&self) -> (GameName, &str, &str) {
        (self.game, &self.mode, &self.rules)
    }

    /// Of the latest games that were rated, oldest first.
    pub fn skills(&self) -> Vec<u8> {
        self.skills.iter().map(|&(_, skill)| skill.min(100)).collect()
    }

    /// Guesses or presses for each win.
    pub fn average(&self) -> Option<f64> {
        (self.won > 0).then(|| f64::from(self.total) / f64::from(self.won))
    }

    pub fn chart_title(&self) -> &'static str {
        match self.game {
            GameName::Mastermind => "Wins by guesses",
            GameName::Life => "Wins by cells over par",
            GameName::Lights => "Wins by presses over par",
        }
    }

    /// The chart as labels and counts of wins. Where there are more than `most` bars, the last gathers the rest.
    pub fn bars(&self, most: usize) -> Vec<(String, u64)> {
        let first = usize::from(self.game == GameName::Mastermind);
        let last = self.chart.len().saturating_sub(1).max(first + FEWEST_BARS - 1).min(first + most.max(1) - 1);
        let bar = |index: usize| {
            let span = if index == last { usize::MAX } else { 1 };
            let wins = self.chart.iter().skip(index).take(span).copied().map(u64::from).sum();
            let is_open = index == last && (self.chart.len() > last + 1 || (first == 0 && last == LAST_BAR));
            let name = if index == 0 { "par".to_owned() } else { index.to_string() };
            (format!("{name}{}", if is_open { "+" } else { "" }), wins)
        };
        (first..=last).map(bar).collect()
    }

    fn count(&mut self, finished: &Finished) {
        let add = |tally: &mut u32, amount| *tally = tally.saturating_add(amount);
        add(&mut self.played, 1);
        self.streak.add(finished.won_in.is_some());
        self.best = finished.won_in.filter(|_| !finished.helped).into_iter().chain(self.best).min();
        let Some(won_in) = finished.won_in else { return };
        add(&mut self.won, 1);
        add(&mut self.helped, finished.helped.into());
        add(&mut self.total, won_in);
        let bar = (won_in.saturating_sub(finished.par) as usize).min(LAST_BAR);
        self.chart.resize(self.chart.len().max(bar + 1), 0);
        add(&mut self.chart[bar], 1);
    }
}

impl Streak {
    fn add(&mut self, won: bool) {
        self.current = if won { self.current.saturating_add(1) } else { 0 };
        self.longest = self.longest.max(self.current);
    }
}

#[cfg(test)]
mod tests;
