//! Arrangements of objects that have a name of their own.

use hashbrown::HashMap;

use super::{Object, Place};
use crate::engine::life::AnyPattern;
use crate::engine::life::apgcode::Orientations;

/// Each phase of each, the largest first.
const ARRANGEMENTS: [(&str, &str); 9] = [
    ("bakery", "4b2o$3bo2bo$3bobo$b2obo3bo$o2bo3bobo$obo3bo2bo$bo3bob2o$4bobo$3bo2bo$4b2o!"),
    ("honey farm", "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!"),
    ("fleet", "4b2o$4bobo$5b2o$7b2o$2o5bobo$obo5b2o$b2o$3b2o$3bobo$4b2o!"),
    ("interchange", "2b3o4b3o2$o12bo$o12bo$o12bo2$2b3o4b3o!"),
    ("interchange", "4bo6bo$4bo6bo$4bo6bo2$3o10b3o2$4bo6bo$4bo6bo$4bo6bo!"),
    ("blockade", "2o$2o3$b2o17b2o$b2o17b2o3$21b2o$21b2o!"),
    ("traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!"),
    ("traffic light", "4bo$4bo$4bo2$3o3b3o2$4bo$4bo$4bo!"),
    ("bi-block", "2ob2o$2ob2o!"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: &'static str,
    /// The numbers of its objects.
    pub members: Vec<usize>,
}

/// No object is in two of them.
pub fn find(objects: &[Object]) -> Vec<Group> {
    let resting = objects.iter().zip(0..).filter(|(object, _)| object.motion.is_some_and(|motion| !motion.travels()));
    let owners: HashMap<Place, usize> =
        resting.clone().flat_map(|(object, at)| object.cells.iter().map(move |&cell| (cell, at))).collect();
    let (mut groups, mut is_taken) = (Vec::new(), vec![false; objects.len()]);
    for (name, rle) in ARRANGEMENTS {
        // A test reads every arrangement.
        let cells = rle.parse::<AnyPattern>().unwrap_or_default().cells.odd().points();
        for mut shape in Orientations::square().images(&cells) {
            shape.sort_unstable();
            for (first, _) in resting.clone() {
                let (dx, dy) = (first.cells[0].0 - shape[0].0, first.cells[0].1 - shape[0].1);
                let owner = |&(x, y): &Place| owners.get(&(x + dx, y + dy)).copied().filter(|&at| !is_taken[at]);
                let Some(mut members) = shape.iter().map(owner).collect::<Option<Vec<_>>>() else { continue };
                members.sort_unstable();
                members.dedup();
                if members.len() > 1 && members.iter().map(|&at| objects[at].cells.len()).sum::<usize>() == shape.len()
                {
                    members.iter().for_each(|&at| is_taken[at] = true);
                    groups.push(Group { name, members });
                }
            }
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::super::tests::census_of;
    use super::*;

    #[test]
    fn every_arrangement_is_known_in_each_phase() {
        for (name, rle) in ARRANGEMENTS {
            let census = census_of(rle);
            let whole = Group { name, members: (0..census.objects.len()).collect() };
            assert_eq!((census.after, census.groups), (0, vec![whole]));
        }
    }
}
