//! Running a pattern, and trying now and then to separate it into objects that never meet.

use super::populations::Populations;
use super::separation::Separation;
use super::surveyor::{SHORT_SPANS, Surveyor, USUAL_SPAN, affordable};
use super::{CensusLimit, Outcome, Place, growth, prospect};
use crate::engine::Control;
use crate::engine::life::UniverseError;

/// Until then, what grows may still be struck by something else.
const GROWTH_IS_LASTING: u64 = 1 << 14;

/// The most things that grow in one pattern.
const MOST_GROWING: usize = 64;

/// Where a run stopped. The surveyor's whole sandbox is left there.
pub struct End {
    pub outcome: Outcome,
    pub after: u64,
    /// Empty unless it has settled or grows.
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

pub fn settle(
    surveyor: &mut Surveyor,
    cells: &[Place],
    limit: CensusLimit,
    control: &Control,
) -> Result<End, UniverseError> {
    let last = limit.generations.min(1 << 36).next_multiple_of(surveyor.classifier.stride());
    let explosion = limit.explosion.max(8 * cells.len() as u64).min(surveyor.most_cells);
    // Short steps notice an explosion before it is costly.
    let shortest_step = (32 / surveyor.classifier.rule.range() as u64).max(1);
    surveyor.whole.load(cells, control)?;
    let mut after = 0;
    loop {
        let population = surveyor.whole.population();
        let effort = match after {
            _ if after == last => Effort::Last,
            0 => Effort::First,
            GROWTH_IS_LASTING.. => Effort::Late,
            // Several guns can pass for an explosion, but they take a while to.
            1024.. if population > explosion => Effort::Late,
            _ => Effort::Early,
        };
        if population <= explosion || (population <= 2 * explosion && effort != Effort::Early) {
            let cells = surveyor.whole.places(control)?;
            if let Some(end) = try_to_separate(surveyor, &cells, (after, effort), limit, control)? {
                return Ok(end);
            }
        }
        if after == last || population > explosion {
            let outcome = if population > explosion { Outcome::Explodes } else { Outcome::Unsettled };
            return Ok(End { outcome, after, separation: Separation::default() });
        }
        let next = (2 * after).max(128).min(last);
        while after < next && surveyor.whole.population() <= explosion {
            let step = (after / 8).max(shortest_step).next_multiple_of(surveyor.classifier.stride()).min(next - after);
            surveyor.whole.advance(step, control)?;
            after += step;
            control.report((after as f32 / last as f32).sqrt());
        }
    }
}

/// Tries the likely spans, from the shortest.
fn try_to_separate(
    surveyor: &mut Surveyor,
    cells: &[Place],
    (after, effort): (u64, Effort),
    limit: CensusLimit,
    control: &Control,
) -> Result<Option<End>, UniverseError> {
    let with_span = |surveyor: &mut Surveyor, span| {
        let Some(separation) = separate_wholly(surveyor, cells, span, effort, control)? else { return Ok(None) };
        let outcome = prospect::outcome(surveyor, cells, &separation, control)?;
        Ok::<_, UniverseError>((outcome != Outcome::Unsettled).then_some(End { outcome, after, separation }))
    };
    for span in SHORT_SPANS.into_iter().rev().filter(|_| after == 0) {
        if let Some(end) = with_span(surveyor, span)? {
            return Ok(Some(end));
        }
    }
    // A long trace links a spaceship to whatever it passes, so the spans grow more slowly than the distances.
    let longest = if effort == Effort::Early { 32 } else { (after / 8).max(USUAL_SPAN) };
    let longest = affordable(longest, cells).min(limit.period);
    // Counting is far cheaper than tracing. An object can take four periods of its population to come back.
    let period = Populations::periodic(cells, longest.min(1200), &mut surveyor.tracing, control)?;
    let period = period.filter(|(record, period)| effort != Effort::Early || !record.rises(*period));
    let mut spans = period.map(|(_, period)| 4 * period).into_iter().chain((effort == Effort::Last).then_some(longest));
    spans.find_map(|span| with_span(surveyor, span).transpose()).transpose()
}

/// A separation without patches, if there is one.
fn separate_wholly(
    surveyor: &mut Surveyor,
    cells: &[Place],
    span: u64,
    effort: Effort,
    control: &Control,
) -> Result<Option<Separation>, UniverseError> {
    let is_late = matches!(effort, Effort::Late | Effort::Last);
    let separation = surveyor.separate(cells, span, if is_late { MOST_GROWING } else { 1 }, control)?;
    // With nothing else on the plane, what grows will go on doing so.
    let may_grow = |it: &Separation| is_late || it.repeating.is_empty();
    let Some(mut separation) = separation.filter(|it| it.patches.is_empty() || may_grow(it)) else { return Ok(None) };
    growth::find_among_patches(surveyor, &mut separation, affordable(span, cells), u64::MAX, control)?;
    Ok(separation.patches.is_empty().then_some(separation))
}

/// Bisects for the first generation that has just the objects of the end.
pub fn go_back_to_first_settled(
    surveyor: &mut Surveyor,
    start: &[Place],
    end: &mut End,
    control: &Control,
) -> Result<(), UniverseError> {
    let (stride, grid) = (surveyor.classifier.stride(), surveyor.grid);
    let is_settled = |after: u64, cells: &[Place]| {
        end.separation.cells_after(after as i64 - end.after as i64, grid).is_some_and(|expected| expected == cells)
    };
    let (mut early, mut early_cells, mut settled) =
        (0, start.to_vec(), if is_settled(0, start) { 0 } else { end.after });
    while settled - early > stride {
        let middle = early.midpoint(settled) / stride * stride;
        surveyor.whole.load(&early_cells, control)?;
        surveyor.whole.advance(middle - early, control)?;
        let cells = surveyor.whole.places(control)?;
        if is_settled(middle, &cells) {
            settled = middle;
        } else {
            (early, early_cells) = (middle, cells);
        }
    }
    end.separation.repeating.iter_mut().for_each(|placed| placed.age -= (end.after - settled) as i64);
    end.after = settled;
    Ok(())
}
