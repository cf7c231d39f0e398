//! The three daily puzzles of today, or of a past day.

use jiff::ToSpan;
use jiff::civil::Date;

use super::club::tables;
use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, game, typed};
use crate::engine::playable::{Characters, Daily};
use crate::engine::text::counted;
use crate::engine::today::{self, Standing};

struct Today {
    /// `None` is today, also once midnight has passed.
    past_day: Option<Date>,
    /// The standings as they were last read out.
    told: Option<[Standing; 3]>,
    is_in_club: bool,
}

pub fn open(cx: &mut Context) -> Done {
    cx.open(Today { past_day: None, told: None, is_in_club: cx.club().is_some() });
    Ok(())
}

impl Today {
    fn date(&self, cx: &Context) -> Date {
        self.past_day.unwrap_or(cx.today)
    }

    fn standings(&self, cx: &Context) -> [Standing; 3] {
        cx.profile.standings(self.date(cx), cx.today)
    }

    fn share(&mut self, _: &str, cx: &mut Context) -> Done {
        let standings = self.standings(cx);
        if !standings.iter().any(|standing| standing.status.is_finished()) {
            return Err("there is no result yet: finish one of this day's puzzles first".into());
        }
        today::share(&standings, cx.today, Characters::Ascii).lines().for_each(|line| cx.say_exactly(line));
        Ok(())
    }

    fn tell_week(&mut self, _: &str, cx: &mut Context) -> Done {
        for date in self.date(cx).series(-1.day()).take(7) {
            let played = cx.profile.standings(date, cx.today).into_iter().filter(|it| it.status != today::Status::Open);
            let states = String::from_iter(played.map(|it| format!(" {}: {}.", it.game.title(), it.state())));
            cx.say(format!(
                "{}.{}",
                date.strftime("%A %-d %B"),
                if states.is_empty() { " Not played." } else { &states }
            ));
        }
        Ok(())
    }
}

impl Place for Today {
    fn remind(&mut self, cx: &mut Context) {
        let left = today::time_left(cx.host.time_to_midnight());
        let date = format!("{} {}", self.date(cx).strftime("%A"), self.date(cx));
        cx.say(match self.past_day {
            Some(_) => format!("{date}. A past day leaves your streaks alone."),
            None => format!("Today is {date}. New puzzles in {left}."),
        });
        menu::read_out(&self.entries(cx), cx);
        cx.say_all(self.is_in_club.then_some("Type table or month to hear how the club did."));
        self.told = Some(self.standings(cx));
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let commands = [
            Some(Command::new("week", "how this day and the six before it went", Self::tell_week)),
            Some(Command::new("share", "the day's three results, without spoilers, to copy", Self::share)),
            Command::new(
                "table GAME",
                "the club's table for that game, or for all three",
                |today: &mut Self, typed, cx| tables::tell_day(typed, today.date(cx), cx),
            )
            .only_if(self.is_in_club),
            Command::new("month", "the club's table for the month", |today: &mut Self, _, cx| {
                tables::tell_month(today.date(cx), cx)
            })
            .only_if(self.is_in_club),
        ];
        commands.into_iter().flatten().collect()
    }

    fn entries(&self, cx: &Context) -> Vec<Entry> {
        let entry = |standing: Standing| {
            let Standing { game, date, status, streak } = standing;
            let challenge = if status.is_finished() { String::new() } else { standing.challenge() };
            let has_streak = streak > 0 && self.past_day.is_none();
            let streak =
                if has_streak { format!("Streak: {}.", counted(streak, "day", "days")) } else { String::new() };
            let about = format!("{}. {challenge} {streak}", standing.state());
            Entry::new(game.title(), about, move |cx| game::open_daily(game, Daily::begun(date, cx.today), cx))
        };
        self.standings(cx).map(entry).into()
    }

    fn how_to_move(&self) -> Option<String> {
        Some("For another day, type yesterday, today, or a date such as 1 March 2026.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        typed::date(line, cx.today)?;
        Some(typed::daily(line, cx.today).map_err(Into::into).map(|daily| {
            self.past_day = daily.late.then_some(daily.date);
            self.remind(cx);
        }))
    }

    fn wake(&mut self, cx: &mut Context) {
        cx.notice_new_day();
        if self.told != Some(self.standings(cx)) {
            self.remind(cx);
        }
    }
}
