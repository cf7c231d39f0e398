//! The shortest sums of one solution and multiples of the quiet patterns, by branch and bound.
//!
//! Patterns that share no key are searched apart. Within a [`Group`], choosing how often to add each pattern in turn
//! settles more and more keys, and a branch ends once those alone take too many presses. Work is counted, not timed,
//! so every machine gives the same answer.

use std::collections::BinaryHeap;

use super::Digits;
use crate::engine::dice::Dice;
use crate::engine::lights::States;
use crate::engine::{Cancelled, Control};

/// A unit of work is one digit added or counted. Beginning on a row of digits costs as much as this many.
const WORK_PER_ROW: usize = 32;

fn total(digits: &[u8]) -> u32 {
    digits.iter().map(|&digit| u32::from(digit)).sum()
}

/// Quiet patterns that are linked by the keys they share, cut down to those keys.
struct Group {
    /// Places in a whole solution, in the order in which the search settles them.
    keys: Vec<usize>,
    patterns: Vec<Digits>,
    /// Pattern n is the last that touches the keys `bounds[n]..bounds[n + 1]`.
    bounds: Vec<usize>,
}

impl Group {
    /// The smallest first, so that one group that is too hard does not take the work that the others need.
    fn all(basis: &[Digits]) -> Vec<Self> {
        let key_count = basis.first().map_or(0, Vec::len);
        let (mut is_grouped, mut is_seen) = (vec![false; basis.len()], vec![false; key_count]);
        let mut groups = Vec::new();
        while let Some(first) = is_grouped.iter().position(|&is_grouped| !is_grouped) {
            is_grouped[first] = true;
            let (mut members, mut keys, mut waiting) = (Vec::new(), Vec::new(), vec![first]);
            while let Some(member) = waiting.pop() {
                members.push(&basis[member]);
                for key in (0..key_count).filter(|&key| basis[member][key] > 0) {
                    if !std::mem::replace(&mut is_seen[key], true) {
                        keys.push(key);
                        let sharing = (0..basis.len()).filter(|&other| basis[other][key] > 0);
                        waiting.extend(sharing.filter(|&other| !std::mem::replace(&mut is_grouped[other], true)));
                    }
                }
            }
            groups.push(Self::ordered(members, keys));
        }
        groups.sort_by_key(|group| group.patterns.len());
        groups
    }

    /// Puts last the pattern that touches the fewest keys, and so on backwards. Most keys are then settled early.
    fn ordered(members: Vec<&Digits>, mut unclaimed: Vec<usize>) -> Self {
        let touched = |pattern: &Digits, keys: &[usize]| keys.iter().filter(|&&key| pattern[key] > 0).count();
        let mut members: Vec<_> = members.into_iter().map(|it| (touched(it, &unclaimed), it)).collect();
        let mut claims = Vec::new();
        while let Some(smallest) = (0..members.len()).min_by_key(|&index| members[index].0) {
            let (_, pattern) = members.swap_remove(smallest);
            let claimed: Vec<_> = unclaimed.extract_if(.., |key| pattern[*key] > 0).collect();
            members.iter_mut().for_each(|(count, other)| *count -= touched(other, &claimed));
            claims.push((pattern, claimed));
        }
        let (mut keys, mut bounds) = (Vec::new(), vec![0]);
        for (_, claimed) in claims.iter().rev() {
            keys.extend(claimed);
            bounds.push(keys.len());
        }
        let patterns = claims.iter().rev().map(|(pattern, _)| keys.iter().map(|&key| pattern[key]).collect());
        Self { patterns: patterns.collect(), keys, bounds }
    }
}

/// The shortest solutions so far, each with its presses.
struct Shortest {
    /// The longest is on top, so that it is the first to be dropped.
    kept: BinaryHeap<(u32, Digits)>,
    limit: usize,
    /// It is kept from the start, and must not be kept again when the search comes to it.
    first: Digits,
}

impl Shortest {
    fn has_room_for(&self, presses: u32) -> bool {
        self.kept.len() < self.limit || self.kept.peek().is_some_and(|(longest, _)| presses < *longest)
    }

    fn keep(&mut self, presses: u32, digits: &[u8]) {
        if digits != self.first {
            self.kept.push((presses, digits.to_vec()));
        }
        if self.kept.len() > self.limit {
            self.kept.pop();
        }
    }
}

pub struct Search<'a> {
    states: States,
    most_work: u64,
    work: u64,
    /// The amount of work at which the group in hand is given up.
    deadline: u64,
    is_proven: bool,
    control: &'a Control,
}

impl<'a> Search<'a> {
    pub fn new(states: States, most_work: u64, control: &'a Control) -> Self {
        Self { states, most_work, work: 0, deadline: 0, is_proven: true, control }
    }

    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// The `limit` shortest solutions, the shortest first.
    pub fn shortest(&mut self, any: &[u8], basis: &[Digits], limit: usize) -> Result<Vec<Digits>, Cancelled> {
        let (groups, mut solutions) = (Group::all(basis), vec![any.to_vec()]);
        self.spend(basis.len(), any.len());
        for (index, group) in groups.iter().enumerate() {
            self.deadline = self.work + self.most_work.saturating_sub(self.work) / (groups.len() - index) as u64;
            let mut digits = self.descend(group, group.keys.iter().map(|&key| any[key]).collect())?;
            let mut shortest =
                Shortest { kept: [(total(&digits), digits.clone())].into(), limit, first: digits.clone() };
            self.branch(group, 0, 0, &mut digits, &mut shortest)?;
            solutions = combined(&solutions, group, &shortest.kept.into_sorted_vec(), limit);
        }
        Ok(solutions)
    }

    fn spend(&mut self, rows: usize, digits: usize) {
        self.work += (rows * (digits + WORK_PER_ROW)) as u64;
    }

    /// Finds a short solution to beat, by adding any pattern that does not lengthen it. Between rounds the patterns
    /// are mixed, so that each round has other ones to try.
    fn descend(&mut self, group: &Group, mut best: Digits) -> Result<Digits, Cancelled> {
        let (states, mut patterns, mut dice) = (self.states, group.patterns.clone(), Dice::keyed(0, "lights, descent"));
        let (start, halfway) = (best.clone(), self.work.midpoint(self.deadline));
        for _ in 0..patterns.len().pow(2) {
            self.control.check()?;
            for pattern in &patterns {
                let (mut trial, mut fewest) = (best.clone(), total(&best));
                for _ in 1..states.count() {
                    states.add_multiple(&mut trial, pattern, 1);
                    if total(&trial) <= fewest {
                        fewest = total(&trial);
                        best.copy_from_slice(&trial);
                    }
                }
            }
            self.spend(patterns.len() * 2 * usize::from(states.count()), best.len());
            if self.work >= halfway {
                break;
            }
            let pivot = patterns.swap_remove(dice.below(patterns.len()));
            let keys: Vec<_> = (0..pivot.len()).filter(|&key| pivot[key] > 0).collect();
            let key = keys[dice.below(keys.len())];
            for pattern in &mut patterns {
                let factor = states.negative(pattern[key]) * states.inverse(pivot[key]) % states.count();
                states.add_multiple(pattern, &pivot, factor);
            }
            patterns.push(pivot);
        }
        Ok(if total(&best) < total(&start) { best } else { start })
    }

    /// Tries each multiple of pattern `level`, the most promising first. The keys before it take `settled` presses.
    /// What has been added to `digits` need not be taken back, as every multiple is tried from wherever they stand.
    fn branch(
        &mut self,
        group: &Group,
        level: usize,
        settled: u32,
        digits: &mut [u8],
        shortest: &mut Shortest,
    ) -> Result<(), Cancelled> {
        let Some(pattern) = group.patterns.get(level) else {
            shortest.keep(settled, digits);
            return Ok(());
        };
        if self.work >= self.deadline {
            self.is_proven = false;
            return Ok(());
        }
        self.control.check()?;
        self.control.report(self.work as f32 / self.most_work as f32);
        let (states, start, end) = (self.states, group.bounds[level], group.bounds[level + 1]);
        let mut choices = [(0, 0); States::Five as usize];
        let choices = &mut choices[..states.count().into()];
        for (multiple, choice) in (0..).zip(choices.iter_mut()) {
            *choice = (settled + total(&digits[start..end]), multiple);
            states.add_multiple(&mut digits[start..end], &pattern[start..end], 1);
        }
        self.spend(2 * choices.len(), end - start);
        choices.sort_unstable();
        let mut added = 0;
        for &mut (presses, multiple) in choices {
            if !shortest.has_room_for(presses) {
                break;
            }
            let factor = (multiple + states.negative(added)) % states.count();
            states.add_multiple(&mut digits[start..], &pattern[start..], factor);
            self.spend(1, digits.len() - start);
            added = multiple;
            self.branch(group, level + 1, presses, digits, shortest)?;
        }
        Ok(())
    }
}

/// The `limit` shortest ways to put one of `parts` on the group's keys in one of `solutions`.
fn combined(solutions: &[Digits], group: &Group, parts: &[(u32, Digits)], limit: usize) -> Vec<Digits> {
    let mut pairs = Vec::new();
    for (rank, solution) in solutions.iter().enumerate() {
        // Both lists are in order, so a pair further down both has `limit` others before it.
        let (presses, useful) = (total(solution), limit / (rank + 1));
        pairs.extend(parts.iter().take(useful).map(|(more, part)| (presses + more, solution, part)));
    }
    pairs.sort_by_key(|&(presses, ..)| presses);
    let join = |(_, solution, part): (u32, &Digits, &Digits)| {
        let mut solution = solution.clone();
        group.keys.iter().zip(part).for_each(|(&key, &digit)| solution[key] = digit);
        solution
    };
    pairs.into_iter().take(limit).map(join).collect()
}
