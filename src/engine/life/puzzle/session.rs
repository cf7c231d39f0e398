//! One puzzle in play, with its tips.

use super::lesson::Verdict;
use super::{Goal, Grid, Mode, Order, Place, Puzzle, Tip};
use crate::engine::challenge::{Deal, Terms};
use crate::engine::course::Lesson;
use crate::engine::history::History;
use crate::engine::playable::{Characters, Daily, Outcome, Playable};
use crate::engine::text::{counted, grouped};
use crate::engine::tip::Rung;
use crate::engine::{Control, Limits};

#[derive(Clone, Debug)]
pub struct Session {
    mode: Mode,
    puzzle: Puzzle,
    history: History<Place>,
    /// The places that now differ from the given cells.
    changed: Grid,
    is_helped: bool,
    tip: Option<(Tip, Rung)>,
    /// On the present position, once it has been run.
    verdict: Option<Verdict>,
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Toggle(Place),
    Undo,
    Redo,
    Restart,
    /// Has a try at an exercise judged.
    Run,
    /// Goes one rung further.
    Tip,
    /// Asks for the nearest place to this one that par wants toggled. A wrong cell comes before a missing one.
    Hint(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Toggled(Place),
    Won,
    Restarted,
    /// The last rung of a tip says to toggle this place.
    Pointed(Place),
    Hinted {
        place: Place,
        to_go: usize,
    },
    /// The player has had help for the first time.
    Helped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the puzzle is over")]
    Over,
    #[error("cells go inside the frame")]
    OutsideFrame,
    #[error("that cell is given, and stays")]
    Given,
    #[error("no cell may be added there")]
    NotOpen,
    #[error("nothing more needs to change: run it")]
    ReadyToRun,
    #[error("a puzzle has at most {} moves: undo some, or restart", grouped(.0))]
    TooManyMoves(usize),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this is the start")]
    AtStart,
}

impl Session {
    pub fn new(mode: Mode, puzzle: Puzzle) -> Self {
        let (history, changed) = (History::default(), puzzle.given.with_only([]));
        Self { mode, puzzle, history, changed, is_helped: false, tip: None, verdict: None, outcome: None }
    }

    /// The game after these toggles, or the number of the first that cannot be made.
    pub fn replayed(mut self, toggles: impl IntoIterator<Item = Place>, is_helped: bool) -> Result<Self, usize> {
        for place in toggles {
            self.puzzle.allows(place).map_err(|_| self.toggles().len() + 1)?;
            self.history.push(place);
        }
        self.judge();
        Ok(Self { is_helped, ..self })
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn toggles(&self) -> &[Place] {
        self.history.made()
    }

    pub fn changed(&self) -> &Grid {
        &self.changed
    }

    /// All that are alive.
    pub fn cells(&self) -> Grid {
        let Self { puzzle, changed, .. } = self;
        puzzle.exercise().map_or_else(|| puzzle.given.toggled(changed), |exercise| exercise.cells(changed))
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Toggling a place back takes its move back, so trying things costs nothing.
    pub fn move_count(&self) -> usize {
        self.outcome.and_then(Outcome::won_in).unwrap_or(self.changed.count())
    }

    /// The tip, and how far it has been read.
    pub fn tip(&self) -> Option<(&Tip, Rung)> {
        self.tip.as_ref().map(|(tip, rung)| (tip, *rung))
    }

    /// The places that a win over par could have left alone. There are none unless the rest are par's.
    pub fn surplus(&self) -> Grid {
        let Self { changed, puzzle: Puzzle { solution, .. }, .. } = self;
        let holds_par = self.outcome.is_some() && solution.live().all(|place| changed.has(place));
        if holds_par { changed.toggled(solution) } else { changed.with_only([]) }
    }

    /// How a hint asks for a toggle of this place.
    pub fn move_in_words(&self, place: Place) -> &'static str {
        match (self.puzzle.goal, self.changed.has(place)) {
            (Goal::Exercise(_), true) => "Take this move back",
            (Goal::Exercise(_), false) => "Choose this place",
            (Goal::Still, true) => "Take this cell away",
            (Goal::Still, false) => "Add a cell here",
        }
    }

    /// For a win with so many cells.
    pub fn comparison_with_par(&self, cells: usize, is_practice: bool) -> String {
        match (cells.saturating_sub(self.puzzle().par()), self.is_helped()) {
            (0, true) => "Still at par, with help.".into(),
            (0, false) if is_practice => "Still at par, in practice.".into(),
            (0, false) => "★ Still at par: perfect.".into(),
            (over, true) => format!("Still, but {over} over par, and with help."),
            (over, false) => format!("Still, but {over} over par."),
        }
    }

    /// The same puzzle from its start.
    pub fn again(&self) -> Self {
        Self::new(self.mode, self.puzzle.clone())
    }

    /// Brings all that follows from the toggles up to date.
    fn judge(&mut self) {
        (self.changed, self.tip, self.verdict) = (self.puzzle.changed_by(self.toggles()), None, None);
        self.outcome = self.puzzle.is_solved_by(&self.changed).then(|| Outcome::Won(self.changed.count()));
    }

    fn after_toggle(&mut self, place: Place) -> Vec<Event> {
        self.judge();
        [Event::Toggled(place)].into_iter().chain(self.outcome.map(|_| Event::Won)).collect()
    }

    fn run(&mut self) -> Option<Event> {
        let verdict = self.puzzle.exercise()?.judge(&self.changed);
        self.outcome = verdict.is_met.then(|| Outcome::Won(self.changed.count()));
        (self.tip, self.verdict) = (None, Some(verdict));
        self.outcome.map(|_| Event::Won)
    }

    fn climb(&mut self) -> Option<Event> {
        let (tip, rung) = match self.tip.take() {
            Some((tip, rung)) => (tip, rung.next().unwrap_or(rung)),
            None => {
                let mut changed: Vec<_> = self.changed.live().collect();
                changed.sort_by_cached_key(|place| self.toggles().iter().rev().position(|toggle| toggle == place));
                (self.puzzle.tip(&changed), Rung::Where)
            }
        };
        let pointed = tip.answer.filter(|_| rung == Rung::What).map(Event::Pointed);
        self.tip = Some((tip, rung));
        pointed
    }

    fn hint(&self, near: Place) -> Option<Event> {
        let Self { changed, puzzle, .. } = self;
        let to_toggle =
            puzzle.exercise().map_or_else(|| changed.toggled(&puzzle.solution), |it| it.moves_left(changed));
        let place = to_toggle.live().min_by_key(|&place| (!self.changed.has(place), place.distance(near)))?;
        Some(Event::Hinted { place, to_go: to_toggle.count() })
    }

    fn note_help(&mut self) -> Option<Event> {
        (!std::mem::replace(&mut self.is_helped, true)).then_some(Event::Helped)
    }

    /// The reverse of [`Playable::moves`].
    fn read(daily: Daily, words: &[&str]) -> Option<Self> {
        let ([given, solution], numbers) = words.split_first_chunk()?;
        let puzzle = Puzzle::checked(Goal::Still, given.parse().ok()?, solution.parse().ok()?).ok()?;
        let places = numbers.iter().map(|number| puzzle.given.places().nth(number.parse().ok()?));
        let places: Vec<_> = places.collect::<Option<_>>()?;
        Self::new(Mode::Daily(daily), puzzle).replayed(places, false).ok()
    }
}

impl Playable for Session {
    type Command<'a> = Command;
    type Event = Event;
    type Refusal = Refusal;

    fn begin(lesson: &'static Lesson) -> Self {
        Self::new(Mode::Lesson(lesson), Puzzle::of_lesson(lesson))
    }

    fn apply(&mut self, command: Command, limits: &Limits) -> Result<Vec<Event>, Refusal> {
        Ok(match command {
            _ if self.outcome.is_some() => return Err(Refusal::Over),
            Command::Toggle(_) if self.toggles().len() >= limits.life.puzzle_moves => {
                return Err(Refusal::TooManyMoves(limits.life.puzzle_moves));
            }
            Command::Toggle(place) => {
                self.puzzle.allows(place)?;
                self.history.push(place);
                self.after_toggle(place)
            }
            Command::Undo => {
                let place = self.history.undo().ok_or(Refusal::NothingToUndo)?;
                self.after_toggle(place)
            }
            Command::Redo => {
                let place = self.history.redo().ok_or(Refusal::NothingToRedo)?;
                self.after_toggle(place)
            }
            Command::Restart if self.toggles().is_empty() => return Err(Refusal::AtStart),
            Command::Restart => {
                self.history.rewind();
                self.judge();
                vec![Event::Restarted]
            }
            Command::Run => self.run().into_iter().collect(),
            Command::Tip => self.climb().into_iter().chain(self.note_help()).collect(),
            Command::Hint(near) => {
                [self.hint(near).ok_or(Refusal::ReadyToRun)?].into_iter().chain(self.note_help()).collect()
            }
        })
    }

    fn lesson(&self) -> Option<&'static Lesson> {
        if let Mode::Lesson(lesson) = self.mode { Some(lesson) } else { None }
    }

    fn daily(&self) -> Option<Daily> {
        if let Mode::Daily(daily) = self.mode { Some(daily) } else { None }
    }

    fn terms(&self) -> Option<Terms> {
        if let Mode::Challenge(_, terms) = self.mode { Some(terms) } else { None }
    }

    fn set_terms(&mut self, terms: Terms) {
        if let Mode::Challenge(_, kept) = &mut self.mode {
            *kept = terms;
        }
    }

    fn shared_deal(&self) -> Option<Deal> {
        match self.mode {
            Mode::Grade(grade) | Mode::Challenge(grade, _) => Deal::still_life(grade, &self.puzzle),
            Mode::Daily(_) | Mode::Lesson(_) => None,
        }
    }

    /// A puzzle that will come again has to remember help even before the first move.
    fn is_started(&self) -> bool {
        !self.toggles().is_empty() || (self.is_helped && !matches!(self.mode, Mode::Grade(_)))
    }

    fn is_helped(&self) -> bool {
        self.is_helped
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn summary(&self) -> String {
        if let Some(lesson) = self.lesson() {
            return lesson.heading();
        }
        format!("{}, {}, {} added", super::still::TITLE, self.mode(), counted(self.move_count(), "cell", "cells"))
    }

    fn share(&self, is_practice: bool, _characters: Characters) -> String {
        let won_in = self.outcome.and_then(Outcome::won_in);
        let score = won_in.map_or("given up".into(), |cells| format!("still in {cells}"));
        let notes = [(self.is_helped, ", with help"), (is_practice, ", practice")];
        let notes = String::from_iter(notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
        format!("pegboard Life, {}: {score}, par {}{notes}", self.mode, self.puzzle.par())
    }

    /// The given cells and the solution, so that a finished day need not be dealt again, and then each changed place
    /// by its number in reading order.
    fn moves(&self) -> Vec<String> {
        let Puzzle { given, solution, .. } = &self.puzzle;
        let numbers = self.changed.live().map(|Place { x, y }| (y * given.width() + x).to_string());
        [given.to_string(), solution.to_string()].into_iter().chain(numbers).collect()
    }

    fn ended(daily: Daily, moves: &[&str], is_helped: bool, outcome: Outcome) -> Self {
        let kept = Self::read(daily, moves).filter(|kept| kept.outcome.unwrap_or(Outcome::Lost) == outcome);
        let dealt = || Order::Daily(daily).deal(&Control::new()).expect("nobody can cancel this deal");
        Self { is_helped, outcome: Some(outcome), ..kept.unwrap_or_else(|| Self::new(Mode::Daily(daily), dealt())) }
    }

    fn resumed(self) -> Self {
        Self { tip: None, verdict: None, ..self }
    }
}
