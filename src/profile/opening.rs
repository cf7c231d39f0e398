//! How a choice of what to play becomes a game: the saved one where that will do, and otherwise a new one.

use jiff::civil::Date;

use super::Profile;
use super::club::MatchChoice;
use super::life::puzzle::GRADED;
use super::lifecycle::{Saveable, TrackedGame};
use super::mastermind::{DUEL_SCORE, Settings, mode_slot};
use super::statistics::GameId;
use crate::engine::challenge::Challenge;
use crate::engine::course::Lesson;
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::life::formats::Reading;
use crate::engine::life::{AnyRule, puzzle};
use crate::engine::mastermind::{self, Mode, Rules, Setup, SetupError};
use crate::engine::playable::Daily;
use crate::engine::{GameName, Limits, lights};

/// Where the command line asks a front end to begin.
pub enum Launch {
    Home,
    Challenge(Challenge),
    Course(Option<GameName>),
    Lesson(&'static Lesson),
    MastermindSetup(Option<Rules>),
    Mastermind(MastermindChoice),
    /// The unfinished game, or else the choice of a new one.
    LatestLights,
    Lights(lights::Mode, Box<lights::GridGame>),
    LifeDaily(Daily),
    /// The unfinished puzzle of this grade, or else a new one.
    LifeGrade(Grade),
    NewLifePuzzle(Grade),
    /// A pattern, or else the last universe, perhaps under another rule.
    LifePlane(Option<Box<Reading>>, Option<AnyRule>),
    Screensaver(AnyRule),
    SoupSearch(AnyRule),
    Match(Box<MatchChoice>),
}

/// The settings supply whatever it leaves open. With no rules and no grade, the mode's unfinished game will do.
#[derive(Clone, Copy)]
pub struct MastermindChoice {
    pub mode: Mode,
    pub rules: Option<Rules>,
    pub date: Option<Date>,
    pub grade: Option<Grade>,
}

pub enum Chosen {
    Game(Setup),
    /// The fault is in these settings, which the player can mend.
    Unplayable(Settings),
}

/// The seeds and the ids of the games of one run.
pub struct Seeds {
    is_given: bool,
    next: u64,
    ids: Dice,
}

impl Seeds {
    /// `given` is from `--seed`, and `entropy` differs on every run.
    pub fn new(given: Option<u64>, entropy: u64) -> Self {
        Self { is_given: given.is_some(), next: given.unwrap_or(entropy), ids: Dice::keyed(entropy, "game ids") }
    }

    /// The seed of the next game to deal. The first is `--seed` itself.
    pub fn seed(&mut self) -> u64 {
        let following = Dice::keyed(self.next, "next seed").bits();
        std::mem::replace(&mut self.next, following)
    }

    /// For one Mastermind game, after its deal. The games that `--seed` deals depend on that order.
    pub fn hint_dice(&mut self) -> Dice {
        Dice::keyed(self.seed(), "mastermind hints")
    }

    /// For a secret that nobody else may be able to work out, whatever `--seed` says.
    pub fn secret_dice(&mut self) -> Dice {
        Dice::keyed(self.ids.bits(), "secret")
    }

    pub fn game_id(&mut self) -> GameId {
        GameId((self.ids.bits() >> 1).cast_signed())
    }
}

/// What a front end lends in order to have a game opened.
pub struct Opener<'a> {
    pub profile: &'a Profile,
    pub seeds: &'a mut Seeds,
    pub limits: &'a Limits,
    pub today: Date,
}

impl Opener<'_> {
    pub fn lesson<S: Saveable>(self, lesson: &'static Lesson) -> TrackedGame<S> {
        TrackedGame::of_lesson(lesson, self.seeds.game_id(), self.profile)
    }

    /// This game, whatever is saved.
    pub fn fresh<S: Saveable>(self, session: S) -> TrackedGame<S> {
        TrackedGame::new(session, self.seeds.game_id(), self.profile)
    }

    pub fn choose_mastermind(self, choice: MastermindChoice) -> Result<Chosen, SetupError> {
        let (MastermindChoice { mode, rules, date, grade }, usual) = (choice, self.profile.settings.mastermind);
        let settings = Settings { mode, grade: grade.unwrap_or(usual.grade), ..usual };
        let saved = self.profile.game_in_progress(mode_slot(mode)).filter(|_| rules.is_none() && grade.is_none());
        let setup = saved.map_or_else(|| settings.setup(rules, self.today, self.limits), |saved| Ok(saved.setup()));
        match (setup, date) {
            (_, Some(date)) if date > self.today => Err(SetupError::Future(date)),
            (Ok(setup), Some(date)) if setup.daily.is_none_or(|daily| daily.date != date) => {
                Ok(Chosen::Game(Setup::daily(Daily::begun(date, self.today))))
            }
            (Ok(setup), _) => Ok(Chosen::Game(setup)),
            (Err(error), _) if rules.is_some() => Err(error),
            (Err(_), _) => Ok(Chosen::Unplayable(settings)),
        }
    }

    /// The saved game of this set-up, or else a new one. With `--seed`, only that seed's game is resumed.
    pub fn mastermind(mut self, setup: Setup) -> TrackedGame<mastermind::Session> {
        let dealt = self.deal_mastermind(setup);
        let is_seeded = self.seeds.is_given && matches!(setup.mode, Mode::Classic | Mode::Bulls | Mode::Puzzle);
        let is_wanted =
            |saved: &mastermind::Session| saved.setup() == setup && (!is_seeded || saved.has_deal_of(&dealt));
        TrackedGame::open(dealt.clone(), is_wanted, self.seeds.game_id(), self.profile)
    }

    /// The game that follows one of this set-up.
    pub fn next_mastermind(mut self, last: Setup) -> TrackedGame<mastermind::Session> {
        let setup = last.again(self.today);
        if setup != last {
            return self.mastermind(setup);
        }
        let dealt = self.deal_mastermind(setup);
        self.fresh(dealt)
    }

    fn deal_mastermind(&mut self, setup: Setup) -> mastermind::Session {
        let names = self.profile.get(DUEL_SCORE).map(|score| score.names.clone()).unwrap_or_default();
        mastermind::Session::deal(setup, self.seeds.seed()).with_names(names)
    }

    /// The mode's saved game if that is the same puzzle, or else this one.
    pub fn lights(self, mode: lights::Mode, game: lights::GridGame) -> TrackedGame<lights::Session> {
        let start = lights::Position::start_of(&game);
        let is_same = |saved: &lights::Session| lights::Position::start_of(saved.game()) == start;
        TrackedGame::open(lights::Session::new(mode, game, false), is_same, self.seeds.game_id(), self.profile)
    }

    /// The mode's saved game if that is the same puzzle, or else this one.
    pub fn life_puzzle(self, mode: puzzle::Mode, puzzle: puzzle::Puzzle) -> TrackedGame<puzzle::Session> {
        let dealt = puzzle::Session::new(mode, puzzle.clone());
        TrackedGame::open(dealt, |saved| *saved.puzzle() == puzzle, self.seeds.game_id(), self.profile)
    }

    /// That day's puzzle as it ended or as it was left, unless it has yet to be dealt.
    pub fn known_life_daily(self, daily: Daily) -> Option<TrackedGame<puzzle::Session>> {
        let saved = self.profile.slot_of_day(daily.date).and_then(|slot| self.profile.game_in_progress(slot));
        let known = self.profile.ended_daily::<puzzle::Session>(daily).or(saved.cloned())?;
        Some(self.life_puzzle(puzzle::Mode::Daily(daily), known.puzzle().clone()))
    }

    pub fn unfinished_life_puzzle(self, grade: Grade) -> Option<TrackedGame<puzzle::Session>> {
        self.profile.unfinished_life_puzzle(grade).and_then(|_| TrackedGame::resume(GRADED, self.profile))
    }
}

impl Profile {
    /// The set-up of the saved game that choosing `setup` leads back to. A daily game begun before midnight is one.
    pub fn resumable_mastermind(&self, setup: Setup, today: Date) -> Option<Setup> {
        let saved = self.game_in_progress(mode_slot(setup.mode))?.setup();
        (saved.again(today) == setup).then_some(saved)
    }

    /// The saved game that choosing free play under these rules and at this par leads back to.
    pub fn resumable_free_lights(&self, rules: &lights::Rules, par: impl Fn() -> usize) -> Option<&lights::Session> {
        let saved = self.game_in_progress(super::lights::mode_slot(lights::Mode::Free));
        saved.filter(|saved| saved.game().rules() == rules && saved.game().par() == Some(par()))
    }

    /// That of the unfinished level, or else the highest that may be played.
    pub fn usual_level(&self) -> usize {
        match self.game_in_progress(super::lights::mode_slot(lights::Mode::Level(1))).map(lights::Session::mode) {
            Some(lights::Mode::Level(level)) => level,
            _ => super::lights::Ladder::of(self).reached(),
        }
    }

    pub fn unfinished_life_puzzle(&self, grade: Grade) -> Option<&puzzle::Session> {
        self.game_in_progress(GRADED).filter(|saved| saved.mode() == puzzle::Mode::Grade(grade))
    }

    /// That of the unfinished puzzle, or else the one last chosen.
    pub fn usual_life_grade(&self) -> Grade {
        self.game_in_progress(GRADED).map_or(self.settings.life.grade, |saved| saved.mode().grade())
    }

    /// The unfinished game that was played last, of this game or of any.
    pub fn latest_unfinished(&self, game: Option<GameName>) -> Option<Unfinished> {
        let all = [
            self.latest_of::<mastermind::Session>(),
            self.latest_of::<puzzle::Session>(),
            self.latest_of::<lights::Session>(),
        ];
        all.into_iter().flatten().filter(|it| game.is_none_or(|game| it.game == game)).max_by_key(|it| it.recency)
    }

    fn latest_of<S: Saveable>(&self) -> Option<Unfinished> {
        let slot = self.latest_slot::<S>()?;
        let practice = if self.is_practice(slot) { " as practice" } else { "" };
        let summary = self.get(slot)?.session.summary() + practice;
        Some(Unfinished { game: S::GAME, summary, recency: self.recency(slot.any()) })
    }
}

/// A saved game that Continue can lead back to, by [`TrackedGame::resume_latest`].
pub struct Unfinished {
    pub game: GameName,
    pub summary: String,
    /// Higher for the game that was played later.
    recency: Option<u64>,
}
