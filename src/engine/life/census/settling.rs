//! Running a pattern, and trying now and then to separate it into objects that never meet.

use num_integer::Integer;

use super::classifier::Classifier;
use super::populations::Populations;
use super::sandbox::Sandbox;
use super::separation::Separation;
use super::{CensusError, CensusLimit, Outcome, Place, growth, neighbours, trace};
use crate::engine::Control;
use crate::engine::life::{AnyRule, Engine, Grid, Options, UniverseError};

/// The most live cells, summed over its generations, that a trace takes in, unless it is very short.
const TRACED_CELLS: u64 = 20_000_000;
const SHORT_SPANS: [u64; 2] = [16, 4];
const USUAL_SPAN: u64 = 256;

/// Until then, what grows may still be struck by something else.
const GROWTH_IS_LASTING: u64 = 1 << 14;

/// A bounded grid is run at most this far to see that its objects come round unharmed.
const LONGEST_ROUND: u64 = 1 << 22;

pub struct Surveyor {
    pub classifier: Classifier,
    grid: Grid,
    /// Both are on the rule's grid.
    whole: Sandbox,
    tracing: Sandbox,
}

/// Where a run stopped.
pub struct End {
    pub outcome: Outcome,
    pub after: u64,
    pub cells: Vec<Place>,
    /// Whole only if it has settled or grows.
    pub separation: Separation,
}

/// How hard an attempt to separate tries.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// The pattern may have been drawn with a long period, or as a gun.
    First,
    Early,
    /// It accepts growth beside other objects.
    Late,
    /// It also traces a pattern whose population shows no period, as the periods of its objects may have a huge multiple.
    Last,
}

/// What to do about a cluster that does not repeat.
#[derive(Clone, Copy, PartialEq)]
pub enum Patches {
    /// Stop at the first.
    Stop,
    /// Stop at the first that does not grow steadily.
    StopUnlessGrowing,
    List,
}

fn affordable(span: u64, cells: &[Place]) -> u64 {
    span.min(growth::LONGEST_PERIOD).min((TRACED_CELLS / (cells.len() as u64 + 1)).max(SHORT_SPANS[0]))
}

impl Surveyor {
    pub fn new(rule: &AnyRule, options: Options, control: &Control) -> Result<Self, CensusError> {
        let rule = neighbours::two_state(rule)?;
        let share = Options { max_memory: options.max_memory / 3, ..options };
        let for_short_steps = Options { engine: Engine::Tiles, ..share };
        Ok(Self {
            classifier: Classifier::new(rule.on_plane(), for_short_steps, control)?,
            grid: rule.grid,
            whole: Sandbox::new(rule.clone(), share, control)?,
            tracing: Sandbox::new(rule, for_short_steps, control)?,
        })
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn is_life(&self) -> bool {
        self.classifier.rule == AnyRule::LIFE
    }

    /// Cells cost by how many others see them.
    pub fn most_cells(&self, limit: CensusLimit) -> u64 {
        limit.population * 9 / self.classifier.neighbours.weights().len().max(9) as u64
    }

    /// Cells that are further apart have no neighbour in common.
    fn distance(&self) -> i64 {
        2 * self.classifier.rule.range() as i64
    }

    pub fn settle(&mut self, cells: &[Place], limit: CensusLimit, control: &Control) -> Result<End, UniverseError> {
        let last = limit.generations.min(1 << 36).next_multiple_of(self.classifier.stride());
        let explosion = limit.explosion.max(8 * cells.len() as u64).min(self.most_cells(limit));
        self.whole.load(cells, control)?;
        let (mut after, mut cells) = (0, cells.to_vec());
        loop {
            let effort = match after {
                _ if after == last => Effort::Last,
                0 => Effort::First,
                GROWTH_IS_LASTING.. => Effort::Late,
                _ => Effort::Early,
            };
            if let Some((outcome, separation)) = self.try_to_separate(&cells, after, effort, limit, control)? {
                return Ok(End { outcome, after, cells, separation });
            }
            let next = (2 * after).max(128).min(last);
            let is_last = after == last;
            // Short steps notice an explosion before it is costly.
            while after < next && self.whole.population() <= explosion {
                let step = (after / 8).max(32).next_multiple_of(2).min(next - after);
                self.whole.advance(step, control)?;
                after += step;
                control.report((after as f32 / last as f32).sqrt());
            }
            cells = self.whole.places(control)?;
            if is_last || cells.len() as u64 > explosion {
                let outcome = if is_last { Outcome::Unsettled } else { Outcome::Explodes };
                return Ok(End { outcome, after, cells, separation: Separation::default() });
            }
        }
    }

    /// Tries the likely spans, from the shortest.
    fn try_to_separate(
        &mut self,
        cells: &[Place],
        after: u64,
        effort: Effort,
        limit: CensusLimit,
        control: &Control,
    ) -> Result<Option<(Outcome, Separation)>, UniverseError> {
        let is_lasting = matches!(effort, Effort::Late | Effort::Last);
        let patches = if is_lasting { Patches::StopUnlessGrowing } else { Patches::Stop };
        let with_span = |this: &mut Self, span| {
            let separation = this.separate(cells, span, patches, control)?;
            let outcome = this.outcome_of(cells, &separation, control)?;
            Ok::<_, UniverseError>((outcome != Outcome::Unsettled).then_some((outcome, separation)))
        };
        if after == 0 {
            for span in SHORT_SPANS.into_iter().rev() {
                if let Some(found) = with_span(self, span)? {
                    return Ok(Some(found));
                }
            }
        }
        // A long trace links a spaceship to whatever it passes, so the spans grow more slowly than the distances.
        let longest =
            affordable(if effort == Effort::Early { 32 } else { (after / 8).max(USUAL_SPAN) }, cells).min(limit.period);
        // Counting is far cheaper than tracing. An object can take four periods of its population to come back.
        let period = Populations::periodic(cells, longest.min(1200), &mut self.tracing, control)?;
        let period = period.filter(|(record, period)| effort != Effort::Early || !record.rises(*period));
        let mut spans =
            period.map(|(_, period)| 4 * period).into_iter().chain((effort == Effort::Last).then_some(longest));
        spans.find_map(|span| with_span(self, span).transpose()).transpose()
    }

    /// Finds what repeats within `span` generations, or fewer if there are many cells.
    pub fn separate(
        &mut self,
        cells: &[Place],
        span: u64,
        patches: Patches,
        control: &Control,
    ) -> Result<Separation, UniverseError> {
        let span = affordable(span, cells);
        let clusters = trace::clusters(cells, span, (self.grid, self.distance()), &mut self.tracing, control)?;
        // With nothing else on the plane, what grows will go on doing so.
        let may_grow = self.grid == Grid::Plane && (patches == Patches::StopUnlessGrowing || clusters.len() == 1);
        let mut separation = Separation { span, ..Separation::default() };
        for cluster in clusters {
            if let Some(objects) = self.classifier.objects(&cluster, span, control)? {
                separation.repeating.extend(objects);
            } else if patches == Patches::List {
                separation.patches.push(cluster);
            } else if may_grow && let Some(species) = growth::species(self, &cluster, span, control)? {
                separation.growing.push((species.into(), cluster));
            } else {
                separation.patches.push(cluster);
                break;
            }
        }
        Ok(separation)
    }

    /// All that can be told of one generation.
    pub fn survey(&mut self, cells: &[Place], control: &Control) -> Result<Separation, UniverseError> {
        let mut separation = self.separate(cells, USUAL_SPAN, Patches::List, control)?;
        let (mut rest, mut cells_to_try) = (Vec::new(), TRACED_CELLS / growth::LONGEST_PERIOD);
        for patch in std::mem::take(&mut separation.patches) {
            let is_tried = self.grid == Grid::Plane && patch.len() as u64 <= cells_to_try;
            cells_to_try -= if is_tried { patch.len() as u64 } else { 0 };
            match if is_tried { growth::species(self, &patch, separation.span, control)? } else { None } {
                Some(species) => {
                    let own = self.without_passing_ships(&patch, &mut separation, control)?;
                    separation.growing.push((species.into(), own));
                }
                None => rest.extend(patch.iter().filter_map(|&(x, y)| self.grid.land(x, y))),
            }
        }
        if !rest.is_empty() {
            let briefly = self.survey_briefly(rest, control)?;
            separation.repeating.extend(briefly.repeating);
            (separation.patches, separation.span) = (briefly.patches, 0);
        }
        Ok(separation)
    }

    /// What repeats for now, though something may soon disturb it.
    pub fn survey_briefly(&mut self, mut cells: Vec<Place>, control: &Control) -> Result<Separation, UniverseError> {
        let mut all = Separation::default();
        for span in SHORT_SPANS {
            let Separation { repeating, patches, .. } = self.separate(&cells, span, Patches::List, control)?;
            cells = patches.iter().flatten().filter_map(|&(x, y)| self.grid.land(x, y)).collect();
            all.repeating.extend(repeating);
            all.patches = patches;
        }
        Ok(all)
    }

    /// Moves the spaceships that a gun has fired among the objects, and returns the rest of its cells.
    fn without_passing_ships(
        &mut self,
        cluster: &[Place],
        separation: &mut Separation,
        control: &Control,
    ) -> Result<Vec<Place>, UniverseError> {
        let Separation { repeating, patches, .. } = self.survey_briefly(cluster.to_vec(), control)?;
        let (ships, resting): (Vec<_>, Vec<_>) = repeating.into_iter().partition(|it| it.part.cycle.motion().travels());
        let own: Vec<_> = resting.iter().flat_map(|placed| placed.cells_after(0)).chain(patches.concat()).collect();
        if own.is_empty() {
            return Ok(cluster.to_vec());
        }
        separation.repeating.extend(ships);
        Ok(own)
    }

    pub fn outcome_of(
        &mut self,
        cells: &[Place],
        separation: &Separation,
        control: &Control,
    ) -> Result<Outcome, UniverseError> {
        let is_lasting = separation.patches.is_empty()
            && separation.span > 0
            && match self.grid {
                Grid::Plane => separation.stays_apart(self.distance(), control)?,
                _ => self.comes_round(cells, separation, control)?,
            };
        Ok(match (is_lasting, separation.growing.is_empty()) {
            (true, true) => Outcome::Settled,
            (true, false) => Outcome::Grows,
            (false, _) => Outcome::Unsettled,
        })
    }

    /// Whether the objects are as they should be once every spaceship has been round the bounded grid twice.
    fn comes_round(
        &mut self,
        cells: &[Place],
        separation: &Separation,
        control: &Control,
    ) -> Result<bool, UniverseError> {
        let has_ships = separation.repeating.iter().any(|placed| placed.part.cycle.motion().travels());
        let sides = self.grid.sides().into_iter().flatten().map(|side| side.end.abs_diff(side.start));
        let laps = if has_ships { 2 * sides.fold(1, |common, side| side.lcm(&common)).min(LONGEST_ROUND) } else { 1 };
        let round = separation.common_period().and_then(|period| period.checked_mul(laps));
        let Some(round) = round.filter(|&round| round <= LONGEST_ROUND) else { return Ok(false) };
        let Some(expected) = self.extrapolated(separation, round as i64) else { return Ok(false) };
        self.tracing.load(cells, control)?;
        self.tracing.advance(round, control)?;
        Ok(self.tracing.places(control)? == expected)
    }

    /// The cells that there would be if no object ever met another, unless one of them leaves the grid.
    fn extrapolated(&self, separation: &Separation, generations: i64) -> Option<Vec<Place>> {
        let cells = separation.repeating.iter().flat_map(|placed| placed.cells_after(generations));
        let mut cells: Vec<_> = cells.map(|(x, y)| self.grid.land(x, y)).collect::<Option<_>>()?;
        cells.sort_unstable();
        Some(cells)
    }

    /// Bisects for the first generation that has just the objects of the end.
    pub fn go_back_to_first_settled(
        &mut self,
        start: &[Place],
        end: &mut End,
        control: &Control,
    ) -> Result<(), UniverseError> {
        let stride = self.classifier.stride();
        let (mut early, mut early_cells, mut settled) = (0, start.to_vec(), end.after);
        if self.extrapolated(&end.separation, -(end.after as i64)).is_some_and(|cells| cells == start) {
            settled = 0;
        }
        while settled - early > stride {
            let middle = early.midpoint(settled) / stride * stride;
            self.whole.load(&early_cells, control)?;
            self.whole.advance(middle - early, control)?;
            let cells = self.whole.places(control)?;
            if self.extrapolated(&end.separation, middle as i64 - end.after as i64).as_ref() == Some(&cells) {
                settled = middle;
            } else {
                (early, early_cells) = (middle, cells);
            }
        }
        end.separation.repeating.iter_mut().for_each(|placed| placed.age -= (end.after - settled) as i64);
        end.cells = self.extrapolated(&end.separation, 0).unwrap_or_default();
        end.after = settled;
        Ok(())
    }
}
