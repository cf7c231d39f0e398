//! What happens to every game between its deal and its result: it is saved after each move, resumed, and counted once.

use std::error::Error;
use std::sync::Arc;

use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::challenge;
use super::progress::Progress;
use super::statistics::{Finished, GameId, STATISTICS, Statistics};
use super::{Change, Migration, Profile, Slot, Stored};
use crate::engine::challenge::Terms;
use crate::engine::course::{Course, Lesson};
use crate::engine::playable::{Daily, Outcome, Playable};
use crate::engine::{GameName, Limits};

/// How a game is stored and counted.
pub trait Saveable: Playable + Send + Sync + 'static {
    const GAME: GameName;
    /// Each holds one unfinished game.
    const SLOTS: &[Slot<Save<Self>>];
    /// Those of [`Self::SLOTS`] for daily games.
    const DAILY_SLOTS: &[Slot<Save<Self>>];
    /// The one of [`Self::SLOTS`] for practice, which so never takes the place of a game that counts.
    const PRACTICE: Slot<Save<Self>>;
    const MIGRATIONS: &[Migration] = &[];

    /// The schema of its file.
    type Record: Serialize + DeserializeOwned + PartialEq;

    fn to_record(&self, id: GameId) -> Self::Record;

    /// Plays the recorded moves again, so that no impossible game can load.
    fn from_record(record: Self::Record) -> Result<Save<Self>, Box<dyn Error>>;

    /// See [`Stored::exceeded_limit`].
    fn exceeded_limit(&self, limits: &Limits) -> Option<String>;

    fn slot(&self) -> Slot<Save<Self>>;

    /// The record in the statistics that it belongs to. A lesson has none, nor has a game that cannot be won.
    fn category(&self) -> Option<Category>;

    /// What its end changes besides the statistics. Making the change twice for one `id` must do no harm.
    fn reward(&self, id: GameId) -> Option<Change>;

    /// Whether it is saved as soon as it is dealt, because a player can work on it without making a move.
    /// Until one is made, another game may take its place without a question.
    fn is_saved_unstarted(&self) -> bool {
        false
    }
}

pub struct Category {
    pub mode: &'static str,
    pub rules: String,
    /// Zero where a game has no par.
    pub par: usize,
}

/// The contents of a game's slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Save<S> {
    pub id: GameId,
    pub session: S,
}

impl<S: Saveable> Serialize for Save<S> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        self.session.to_record(self.id).serialize(to)
    }
}

impl<'de, S: Saveable> Deserialize<'de> for Save<S> {
    fn deserialize<From: Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        S::from_record(S::Record::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl<S: Saveable> Stored for Save<S> {
    const MIGRATIONS: &[Migration] = S::MIGRATIONS;

    fn game(&self) -> Option<GameId> {
        Some(self.id)
    }

    fn most_bytes(limits: &Limits) -> usize {
        limits.saved_game_bytes
    }

    fn exceeded_limit(&self, limits: &Limits) -> Option<String> {
        self.session.exceeded_limit(limits)
    }
}

impl Profile {
    /// The game in this slot, unless its result is in already: a crash can come between counting and forgetting.
    pub fn unfinished<S: Saveable>(&self, slot: Slot<Save<S>>) -> Option<&Save<S>> {
        self.get(slot).filter(|save| save.session.outcome().is_none() && !self.statistics().has_counted(save.id))
    }

    /// The unfinished game in this slot, unless it is practice.
    pub fn game_in_progress<S: Saveable>(&self, slot: Slot<Save<S>>) -> Option<&S> {
        self.unfinished(slot).map(|save| &save.session).filter(|_| !self.is_practice(slot))
    }

    /// That of the unfinished game that was played last.
    pub(super) fn latest_slot<S: Saveable>(&self) -> Option<Slot<Save<S>>> {
        let unfinished = S::SLOTS.iter().copied().filter(|&slot| self.unfinished(slot).is_some());
        unfinished.max_by_key(|slot| self.recency(slot.any()))
    }

    /// Whether the player has neither begun nor finished any game or lesson of this kind.
    pub fn is_new_to<S: Saveable>(&self) -> bool {
        S::SLOTS.iter().all(|&slot| self.get(slot).is_none())
            && self.statistics().records().iter().all(|record| record.game != S::GAME)
            && Progress::of(self).tally(Course::of(S::GAME).lessons()).done == 0
    }

    /// Where that day's game is in progress, whether or not it was begun on its day.
    pub fn slot_of_day<S: Saveable>(&self, date: Date) -> Option<Slot<Save<S>>> {
        let holds_day = |&slot: &_| self.game_in_progress(slot).and_then(S::daily).is_some_and(|it| it.date == date);
        S::DAILY_SLOTS.iter().copied().find(holds_day)
    }

    /// Whether the game in this slot is practice. The first release kept a replay in the daily game's own slot.
    pub fn is_practice<S: Saveable>(&self, slot: Slot<Save<S>>) -> bool {
        slot.any().file == S::PRACTICE.any().file || self.get(slot).is_some_and(|save| self.is_replay(&save.session))
    }

    /// Whether this is the daily game of a day that has its result, or a challenge whose answer the player has seen.
    fn is_replay<S: Saveable>(&self, session: &S) -> bool {
        session.daily().is_some_and(|daily| self.statistics().day(S::GAME, daily.date).is_some())
            || challenge::id_of(session).is_some_and(|id| self.statistics().has_counted(id))
    }

    /// That day's game as it ended, if it has.
    pub fn ended_daily<S: Saveable>(&self, daily: Daily) -> Option<S> {
        let day = self.statistics().day(S::GAME, daily.date)?;
        let outcome = day.first.map_or(Outcome::Lost, |moves| Outcome::Won(moves as usize));
        Some(S::ended(daily, &Vec::from_iter(day.moves.split_whitespace()), day.helped, outcome))
    }
}

/// A game in play, which keeps the profile up to date with itself.
pub struct TrackedGame<S: 'static> {
    id: GameId,
    session: S,
    slot: Slot<Save<S>>,
    is_practice: bool,
}

impl<S: Saveable> TrackedGame<S> {
    /// A game that was just dealt. One that the player has finished before is practice.
    pub fn new(session: S, id: GameId, profile: &Profile) -> Self {
        let is_practice = profile.is_replay(&session);
        let id = challenge::id_of(&session).filter(|_| !is_practice).unwrap_or(id);
        Self { id, slot: if is_practice { S::PRACTICE } else { session.slot() }, session, is_practice }
    }

    pub fn practice(session: S, id: GameId) -> Self {
        Self { id, slot: S::PRACTICE, session, is_practice: true }
    }

    /// The same game, which is practice from now on if its day has meanwhile got its result.
    pub fn rechecked(self, profile: &Profile) -> Self {
        if self.is_practice { self } else { Self::new(self.session, self.id, profile) }
    }

    /// Like [`Self::new`], but a finished daily game comes back as it ended, and so does the saved game of that mode
    /// if `is_wanted` says that it will do.
    pub fn open(dealt: S, is_wanted: impl Fn(&S) -> bool, id: GameId, profile: &Profile) -> Self {
        if let Some(session) = dealt.daily().and_then(|daily| profile.ended_daily(daily)) {
            return Self { id, slot: dealt.slot(), session, is_practice: false };
        }
        let slot = dealt.daily().and_then(|daily| profile.slot_of_day(daily.date)).unwrap_or(dealt.slot());
        let saved = Self::resume(slot, profile).filter(|saved| is_wanted(&saved.session));
        saved.unwrap_or_else(|| Self::new(dealt, id, profile))
    }

    /// The saved game of this lesson, or else its start.
    pub fn of_lesson(lesson: &'static Lesson, id: GameId, profile: &Profile) -> Self {
        Self::open(S::begin(lesson), |saved| saved.lesson() == Some(lesson), id, profile)
    }

    pub fn resume(slot: Slot<Save<S>>, profile: &Profile) -> Option<Self> {
        let Save { id, session } = profile.unfinished(slot)?.clone();
        let is_practice = profile.is_practice(slot);
        Some(Self { id, session: session.resumed(), slot, is_practice })
    }

    pub fn resume_latest(profile: &Profile) -> Option<Self> {
        Self::resume(profile.latest_slot()?, profile)
    }

    pub(super) fn under_terms(mut self, terms: Terms) -> Self {
        self.session.set_terms(terms);
        self
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn session(&self) -> &S {
        &self.session
    }

    pub fn is_practice(&self) -> bool {
        self.is_practice
    }

    /// Whether giving it up would be recorded as a loss.
    pub fn counts(&self) -> bool {
        !self.is_practice && self.session.category().is_some()
    }

    /// What to tell a player whose game is practice.
    pub fn practice_remark(&self) -> &'static str {
        match self.session.terms() {
            Some(_) => "You have played or sent this challenge before, so this is practice.",
            None => "This is practice, and counts for nothing.",
        }
    }

    /// What to tell a player who has had help for the first time, unless it costs nothing.
    pub fn cost_of_help(&self) -> Option<&'static str> {
        match self.session().lesson() {
            Some(_) => Some("A try with help earns no star."),
            None if self.is_practice() => None,
            None => Some("Marked as helped: it sets no best."),
        }
    }

    /// What to ask before giving it up, and what that would mean.
    pub fn question_before_giving_up(&self) -> [String; 2] {
        let cost = match self.counts() {
            true => " It counts as a loss.",
            false if self.is_practice => " It is only practice.",
            false => "",
        };
        let kind = if self.session.lesson().is_some() { "lesson" } else { "game" };
        [format!("Give up the unfinished {kind}?"), format!("{}.{cost}", self.session.summary())]
    }

    /// The unfinished game that has to be given up before this one can be played.
    pub fn displaced(&self, profile: &Profile) -> Option<Self> {
        let is_untouched = |saved: &S| saved.is_saved_unstarted() && !saved.is_started();
        let is_taken =
            profile.unfinished(self.slot).is_some_and(|save| save.id != self.id && !is_untouched(&save.session));
        Self::resume(self.slot, profile).filter(|_| is_taken && self.session.outcome().is_none())
    }

    /// Saves what opening the game has brought: a deal that is kept before its first move, or a new score to beat.
    /// Once that is saved, it does nothing.
    pub fn save_opening(&self, profile: &mut Profile) {
        if self.session.outcome().is_some() || profile.statistics().has_counted(self.id) {
            return;
        }
        if let Some(saved) = profile.get(self.slot).filter(|save| save.id == self.id) {
            if let Some(terms) = self.session.terms().filter(|&terms| saved.session.terms() != Some(terms)) {
                // Only the terms are written, as another copy of the program may have made more moves.
                let id = self.id;
                profile.change(self.slot.amend_or(saved.clone(), move |save| {
                    if save.id == id {
                        save.session.set_terms(terms);
                    }
                }));
            }
            return;
        }
        let is_new = self.session.is_saved_unstarted() && !self.session.is_started() && !self.is_practice;
        if is_new && self.displaced(profile).is_none() {
            profile.save(self.slot, Save { id: self.id, session: self.session.clone() });
        }
    }

    /// Saves the game if the command has changed it, or counts it if the command has ended it.
    pub fn apply(
        &mut self,
        command: S::Command<'_>,
        limits: &Limits,
        profile: &mut Profile,
    ) -> Result<Vec<S::Event>, S::Refusal> {
        let (before, was_over) = (self.session.to_record(self.id), self.session.outcome().is_some());
        let events = self.session.apply(command, limits)?;
        let is_in_slot = profile.get(self.slot).is_some_and(|save| save.id == self.id);
        let is_kept = is_in_slot || self.session.is_started() || self.session.is_saved_unstarted();
        match self.session.outcome() {
            _ if was_over => {}
            Some(outcome) => self.finish(outcome, profile),
            None if is_kept && self.session.to_record(self.id) != before => {
                profile.save(self.slot, Save { id: self.id, session: self.session.clone() });
            }
            None => {}
        }
        Ok(events)
    }

    /// Takes the statistics as the disk has them. If another copy of the program had finished this game's day first,
    /// they do not count this game, and so it was practice.
    pub fn adopt_statistics(&mut self, stored: &Statistics, profile: &mut Profile) {
        self.is_practice |= profile.statistics().has_counted(self.id) && !stored.has_counted(self.id);
        profile.insert(STATISTICS.any(), Arc::new(stored.clone()));
    }

    pub fn give_up(mut self, profile: &mut Profile) {
        self.finish(Outcome::Lost, profile);
    }

    /// The result is stored before the save is removed, so that a crash in between loses nothing.
    fn finish(&mut self, outcome: Outcome, profile: &mut Profile) {
        self.is_practice |= profile.is_replay(&self.session);
        if let (Some(lesson), Outcome::Won(moves)) = (self.session.lesson(), outcome) {
            profile.change(Progress::add_win(lesson, moves, self.session.is_helped()));
        }
        if let Some(Category { mode, rules, par }) = self.session.category().filter(|_| !self.is_practice) {
            if let Some(reward) = self.session.reward(self.id) {
                profile.change(reward);
            }
            let count = |moves| u32::try_from(moves).unwrap_or(u32::MAX);
            let finished = Finished {
                id: self.id,
                game: S::GAME,
                mode,
                rules,
                won_in: outcome.won_in().map(count),
                par: count(par),
                helped: self.session.is_helped(),
                daily: self.session.daily().map(|daily| (daily, self.session.moves().join(" "))),
            };
            profile.change(STATISTICS.amend(move |statistics| statistics.count(&finished)));
        }
        profile.change(Change::Remove(self.slot.any(), self.id));
    }
}
