//! A census in a player's words.

use std::fmt;

use super::{Behaviour, Census, Outcome, Species, names};
use crate::engine::text::{counted, grouped, listed};

impl Species {
    /// Its name, or else what it is: `still life of 17 cells`.
    pub fn label(&self) -> String {
        match (self.name, &self.behaviour) {
            (Some(name), _) => name.to_owned(),
            (None, Behaviour::Repeats(motion)) if motion.period == 1 && !motion.travels() => {
                format!("still life of {}", counted(self.cells.len(), "cell", "cells"))
            }
            (None, Behaviour::Grows(growth)) if !growth.rests => growth.kind().to_owned(),
            (None, _) => format!("{} of period {}", self.kind(), grouped(self.period())),
        }
    }

    /// `8 blocks`.
    pub fn counted(&self, count: u64) -> String {
        let label = self.label();
        counted(count, &label, &names::plural(&label))
    }
}

/// What it does: `an oscillator of period 2`.
impl fmt::Display for Species {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let growth = match &self.behaviour {
            Behaviour::Repeats(motion) => return motion.fmt(out),
            Behaviour::Grows(growth) => growth,
        };
        let fired = growth.emits.as_ref().map(|ship| names::plural(&ship.label()));
        let (cells, period) =
            (counted(growth.cells, "cell", "cells"), counted(growth.period, "generation", "generations"));
        match fired {
            Some(ships) if growth.rests => write!(out, "a gun of period {} that fires {ships}", grouped(growth.period)),
            Some(ships) => write!(out, "a {} that fires {ships} and gains {cells} every {period}", growth.kind()),
            None => write!(out, "a {} that gains {cells} every {period}", growth.kind()),
        }
    }
}

impl Census {
    /// `8 blocks, 6 gliders and 4 beehives`. Beyond `most` species, the rarer objects are only counted.
    pub fn contents(&self, most: usize) -> String {
        // Species without a name can have the same label.
        let mut tally = Vec::<(&Species, u64)>::new();
        for (species, count) in self.tally() {
            match tally
                .iter_mut()
                .take(most)
                .find(|(other, _)| other.name.is_none() && other.label() == species.label())
            {
                Some((_, total)) => *total += count,
                None => tally.push((species, count)),
            }
        }
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        // One more name is no longer than a count of the rest.
        let (named, rest) = tally.split_at(if tally.len() <= most.saturating_add(1) { tally.len() } else { most });
        let mut items: Vec<_> = named.iter().map(|(species, count)| species.counted(*count)).collect();
        if !rest.is_empty() {
            items.push(counted(rest.iter().map(|(_, count)| count).sum::<u64>(), "other object", "other objects"));
        }
        if !self.patches.is_empty() {
            items.push(counted(self.patches.len(), "patch that is still changing", "patches that are still changing"));
        }
        if items.is_empty() { "nothing".to_owned() } else { listed(items, "and") }
    }

    /// Each name of a group with its number, the commonest first.
    pub fn group_tally(&self) -> Vec<(&'static str, usize)> {
        let same = self.groups.chunk_by(|a, b| a.name == b.name);
        let mut tally: Vec<_> = same.map(|groups| (groups[0].name, groups.len())).collect();
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        tally
    }

    /// What the whole is called, if it is one object or one group.
    pub fn name(&self) -> Option<&'static str> {
        match (&self.objects[..], &self.groups[..]) {
            _ if !self.patches.is_empty() => None,
            ([object], _) => object.species.name,
            _ if self.is_one_growing_thing() => self.objects.iter().find(|it| it.motion.is_none())?.species.name,
            (objects, [group]) if group.members.len() == objects.len() => Some(group.name),
            _ => None,
        }
    }

    /// If there are any groups.
    pub fn group_sentence(&self) -> Option<String> {
        let items = self.group_tally().into_iter().map(|(name, count)| counted(count, name, &names::plural(name)));
        (!self.groups.is_empty()).then(|| {
            format!(
                "{} make up {}.",
                if self.name().is_some() { "They" } else { "Some of the objects" },
                listed(items, "and")
            )
        })
    }

    /// What becomes of the pattern, with at most `most` species named.
    pub fn sentence(&self, most: usize) -> String {
        let (contents, generations) = (self.contents(most), counted(self.after, "generation", "generations"));
        let mut growing =
            self.objects.iter().map(|object| &object.species).filter(|it| matches!(it.behaviour, Behaviour::Grows(_)));
        match (self.outcome, self.after, growing.next()) {
            (Outcome::Settled, 0, _) if self.objects.is_empty() => "There are no live cells.".to_owned(),
            (Outcome::Settled, _, _) if self.objects.is_empty() => format!("It dies out after {generations}."),
            (Outcome::Settled, 0, _) => format!("It is made of {contents}."),
            (Outcome::Settled, _, _) => format!("After {generations} it settles into {contents}."),
            (Outcome::Grows, 0, Some(species)) if self.is_one_growing_thing() => format!("It is {species}."),
            (Outcome::Grows, 0, Some(species)) => format!("It holds {species}. In all it has {contents}."),
            (Outcome::Grows, _, Some(species)) => {
                format!("After {generations} it is still growing, as it holds {species}. By then it has {contents}.")
            }
            (Outcome::Explodes, _, _) => format!("It explodes, and has too many cells to follow after {generations}."),
            (_, 0, _) => format!("It has not settled yet. It has {contents}."),
            _ => format!("It has not settled after {generations}. By then it has {contents}."),
        }
    }
}
