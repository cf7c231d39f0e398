//! Spaceships that fly by arithmetic, off the field, for as long as nothing is near them.

use std::sync::Arc;

use hashbrown::HashMap;

use super::field::{Field, STEP};
use super::strips::shape_of;
use crate::engine::life::census::classifier::{Part, Placed};
use crate::engine::life::census::course::Course;
use crate::engine::life::census::{Area, Place, Species};

/// Cells that are further apart have no neighbour in common.
const TOUCHING: i64 = 2;

/// The longest side of a ship that is looked for.
const LARGEST: usize = 10;

/// How far from the edge of everything.
const OUTERMOST: i64 = 8;

/// The most phases that are remembered.
const MOST_KNOWN: usize = 4096;

#[derive(Default)]
pub struct Ships {
    /// By their shapes, each with its corner at the origin. They are learnt from soups that ended with one.
    known: HashMap<Vec<u64>, Placed>,
    flying: Vec<Flight>,
    shape: Vec<u64>,
}

/// Both the ship and its course are as at generation 0 of the soup.
struct Flight {
    ship: Placed,
    course: Course,
    /// Nothing that is further off at the start of a step can touch it during the step.
    clearance: i64,
}

impl Ships {
    /// Every phase that the start of a step can meet.
    pub fn learn(&mut self, part: &Part, stride: usize) {
        for (phase, age) in part.cycle.phases.iter().zip(0..).step_by(stride).take(MOST_KNOWN - self.known.len()) {
            if let Some((shape, (left, top))) = shape_of(phase) {
                self.known.insert(shape, Placed { part: part.clone(), offset: (-left, -top), age });
            }
        }
    }

    pub fn clear(&mut self) {
        self.flying.clear();
    }

    pub fn species(&self) -> impl Iterator<Item = &Arc<Species>> {
        self.flying.iter().map(|flight| &flight.ship.part.species)
    }

    pub fn cells(&self, generation: i64) -> impl Iterator<Item = Place> {
        self.flying.iter().flat_map(move |flight| flight.ship.cells_after(generation))
    }

    /// Takes the known ships off the field that have left an area, and then any that are outermost in their place.
    /// [`Self::land_those_near`] has to follow.
    pub fn lift(&mut self, field: &mut Field, mut inner: Area, generation: i64) {
        while inner.joined(field.reach()) != inner && self.lift_outside(field, inner, generation) {
            field.draw_in();
            inner = field.reach().widened(-OUTERMOST);
        }
    }

    fn lift_outside(&mut self, field: &mut Field, inner: Area, generation: i64) -> bool {
        let flying = self.flying.len();
        for at in 0..field.changes().len() {
            let change = &field.changes()[at];
            let (strip, columns) = (change.window.strip, change.columns);
            let changed = change.area();
            if inner.joined(changed) == inner || changed.right - changed.left > LARGEST as i64 + 1 {
                continue;
            }
            let mut rows =
                (changed.top as usize..=changed.bottom as usize).map(|y| (y, field.cells.row(strip, y) & columns));
            let Some((y, live)) = rows.find(|&(_, live)| live != 0) else { continue };
            let Some(cluster) = field.cells.cluster(strip, y, 1 << live.trailing_zeros(), LARGEST) else {
                continue;
            };
            let corner = cluster.shape(&mut self.shape);
            let Some(flight) = self.known.get(&self.shape).map(|ship| Flight::new(ship, corner, generation)) else {
                continue;
            };
            let course = flight.course.after(generation);
            if !self.flying.iter().any(|other| other.course.after(generation).will_near(&course, TOUCHING)) {
                field.cells.remove(&cluster);
                field.wake(Area::around(flight.ship.cells_after(generation)));
                self.flying.push(flight);
            }
        }
        self.flying.len() > flying
    }

    /// Puts back every ship that the field could touch in the next step, or at any time if it is asleep. Returns false,
    /// with that ship still flying, if the field has no room for one.
    #[inline(always)]
    pub fn land_those_near(&mut self, field: &mut Field, generation: i64) -> bool {
        while !self.flying.is_empty() && !field.reach().is_empty() {
            let rest = Course::resting(field.reach());
            let is_near = |Flight { course, clearance, .. }: &Flight| match field.is_asleep() {
                true => course.after(generation).will_near(&rest, *clearance),
                false => course.after(generation).is_near(&rest, *clearance),
            };
            let Some(at) = self.flying.iter().position(is_near) else { break };
            if !Field::has_room_for(Area::around(self.flying[at].ship.cells_after(generation))) {
                return false;
            }
            field.add(self.flying.swap_remove(at).ship.cells_after(generation));
        }
        true
    }
}

impl Flight {
    fn new(Placed { part, offset, age }: &Placed, (left, top): Place, generation: i64) -> Self {
        let ship = Placed { part: part.clone(), offset: (offset.0 + left, offset.1 + top), age: age - generation };
        let course = part.cycle.course.moved(ship.offset).after(ship.age);
        let [across, down] = course.velocity().map(|speed| (speed.abs() * STEP as f64).ceil() as i64);
        Self { ship, course, clearance: STEP + TOUCHING + across.max(down) }
    }
}
