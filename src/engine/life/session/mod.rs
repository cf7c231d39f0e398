//! One universe as a player works with it: edits, undo, going forwards and back, and noticing a repeat.

mod alone;
mod edges;
mod edit;
mod escapes;
mod history;
mod repeat;
mod resources;
mod state;
mod stops;
#[cfg(test)]
mod tests;
mod trails;
mod travel;

use std::sync::Arc;

pub use self::edit::{Edit, adopted_rule, runs_alike};
pub use self::escapes::Remainder;
pub use self::history::Snapshot;
use self::history::{History, Timeline};
use self::repeat::RepeatDetector;
pub use self::resources::Resources;
pub use self::state::{Source, State};
pub use self::trails::{LARGEST_WITH_TRAILS, Trails};
pub use self::travel::Destination;
use super::census::CensusError;
use super::population_log::PopulationLog;
use super::states::StateLoss;
use super::universe::{Bitmap, Window};
use super::{AnyPattern, AnyRule, AnyUniverse, BigUint, Bounds, BudgetError, RuleChangeError, UniverseError};
use crate::engine::Control;
use crate::engine::text::shortened;

pub enum Command {
    Open(Source),
    Go(Destination),
    Edit(Edit),
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The control was cancelled on the way to this generation. The universe is whole at one that it had reached.
    Interrupted(BigUint),
    /// It has stopped at the first generation without a live cell.
    Died,
    /// Drawing on an emptied plane has put the generation back to 0, or to 1 where the rule tells odd from even.
    NewStart(BigUint),
    RuleAdopted(AnyRule),
    StatesLost(StateLoss),
    /// Part of a stamp lay past an open edge, and is left out.
    Clipped,
    /// Cells have been stepped alone. This area holds all that they were in, and all that they became.
    SteppedAlone(Bounds),
    /// The same cells come back with this period, which is 1 if nothing changes.
    Repeats(u64),
}

/// Why a command was not carried out. Nothing is lost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this is the start: there is no way further back")]
    AtStart,
    #[error("the steps before this one are forgotten")]
    StepsForgotten,
    #[error("this universe starts at generation {}", shortened(.0, 30))]
    BeforeStart(BigUint),
    #[error("paused at generation {}, with nothing lost: {cause}", shortened(.reached, 30))]
    Stalled { reached: BigUint, cause: UniverseError },
    #[error("that is larger than the {0}")]
    LargerThanGrid(&'static str),
    #[error("there are no cells there to step")]
    NothingToStep,
    #[error("this rule needs its whole grid, so nothing can be stepped alone")]
    NeedsGrid,
    #[error("that step would cross the edge; cut the cells, and step them while they float")]
    CrossesEdge,
    #[error("what has escaped cannot be told from the rest: {0}")]
    Census(#[from] CensusError),
    #[error(transparent)]
    Rule(#[from] RuleChangeError),
    #[error(transparent)]
    Budget(#[from] BudgetError),
    #[error(transparent)]
    Universe(#[from] UniverseError),
}

pub struct Session {
    universe: AnyUniverse,
    resources: Resources,
    history: History,
    /// A copy of the universe, or why there can be none, until it next changes.
    present: Option<Result<Snapshot, BudgetError>>,
    /// Where to keep the generation before the present, which tells newborn cells from survivors.
    pub births_window: Option<Window>,
    previous: Option<Arc<(Window, Bitmap)>>,
    repeats: RepeatDetector,
    log: PopulationLog,
    /// Set it to begin trails. They stay on going back, so that something can be put in a glider's way.
    pub trails: Option<Trails>,
}

impl Session {
    /// An empty plane.
    pub fn new(resources: Resources) -> Result<Self, UniverseError> {
        Ok(Self {
            universe: AnyUniverse::with_options(&AnyPattern::default(), resources.universe)?,
            resources,
            history: History::new(Timeline::default(), resources.history_bytes()),
            present: None,
            births_window: None,
            previous: None,
            repeats: RepeatDetector::default(),
            log: PopulationLog::default(),
            trails: None,
        })
    }

    pub fn apply(&mut self, command: Command, control: &Control) -> Result<Vec<Event>, Refusal> {
        let outcome = match command {
            Command::Open(source) => self.open(source, control).map(|()| Vec::new()),
            Command::Go(to) => self.go(to, control).map(Vec::from_iter),
            Command::Edit(edit) => self.edit(edit, control),
            Command::Undo => self.undo(false, control).map(|()| Vec::new()),
            Command::Redo => self.undo(true, control).map(|()| Vec::new()),
        };
        self.log.record(self.universe.generation().clone(), self.universe.population());
        outcome
    }

    pub fn log(&self) -> &PopulationLog {
        &self.log
    }

    pub fn universe(&self) -> &AnyUniverse {
        &self.universe
    }

    pub fn resources(&self) -> Resources {
        self.resources
    }

    /// The name and comments.
    pub fn about(&self) -> &Arc<AnyPattern> {
        &self.history.drawing.about
    }

    /// Whether it holds the player's own work.
    pub fn is_edited(&self) -> bool {
        self.history.drawing.is_edited
    }

    /// 0 for what was opened. A new start after a death is the next drawing, and undoing it goes back to the last.
    pub fn drawing_number(&self) -> usize {
        self.history.drawing.number
    }

    /// The generation before the present within [`Self::births_window`], if it was passed singly.
    pub fn previous(&self) -> Option<Arc<(Window, Bitmap)>> {
        self.previous.clone()
    }

    /// The period of the whole pattern, once it has been noticed.
    pub fn period(&self) -> Option<u64> {
        self.repeats.period
    }

    /// The cells of an area, or the whole pattern with its name and comments.
    pub fn pattern(&mut self, area: Option<&Bounds>, control: &Control) -> Result<AnyPattern, Refusal> {
        let present = self.present(control)?;
        match area {
            Some(area) => {
                let cells = present.cells.cropped(area, self.resources.budget(control))?;
                Ok(AnyPattern { generation: present.phase(), ..AnyPattern::new(cells, present.rule) })
            }
            None => Ok(present.into_pattern(self.about())),
        }
    }

    fn present(&mut self, control: &Control) -> Result<Snapshot, Refusal> {
        if let Some(present) = &self.present {
            return Ok(present.clone()?);
        }
        let (rule, generation) = (self.universe.rule().clone(), self.universe.generation().clone());
        let cells = self.universe.cells_within(self.resources.budget(control));
        let present = cells.map(|cells| Snapshot { cells, rule, generation });
        self.present = Some(present.clone()).filter(|present| !matches!(present, Err(BudgetError::Cancelled)));
        Ok(present?)
    }

    /// Makes `snapshot` the present, or else leaves everything as it was.
    fn restore(&mut self, snapshot: &Snapshot, control: &Control) -> Result<(), Refusal> {
        if snapshot.rule == *self.universe.rule() {
            self.universe.replace(&snapshot.cells, snapshot.generation.clone(), control)?;
        } else {
            let pattern = snapshot.clone().into_pattern(&AnyPattern::default());
            self.universe = AnyUniverse::build(&pattern, self.resources.universe, control)?;
        }
        (self.present, self.previous, self.repeats) = (Some(Ok(snapshot.clone())), None, RepeatDetector::default());
        Ok(())
    }
}
