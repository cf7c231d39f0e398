//! Rates guesses against 64 candidates at a time.
//!
//! A plane has one bit for each candidate. There is one for "has this peg in this slot" and one for "has more than
//! this many of this peg". Adding up a guess's planes of the first kind sorts the candidates by their black pegs,
//! and of the second kind by black and white together. Each part of the guess is one class of each, intersected.
//!
//! The second sum is the same for a whole bag. Its classes give a floor under the cost of every guess in the bag,
//! which often rules all of them out.

use std::array::from_fn;
use std::cmp::Reverse;

use super::measure::{Cost, Measure};
use crate::engine::mastermind::{Code, Peg};

pub struct BitPlanes {
    pegs: usize,
    /// The length of a plane.
    words: usize,
    /// The planes of slots, then those of copies, then one with every candidate's bit set.
    bits: Vec<u64>,
    scratch: Vec<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RatedGuess {
    pub cost: Cost,
    pub guess: Code,
}

/// Guesses from one bag. Only those that cost less than `below` are reported.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub guesses: &'a [Code],
    pub measure: Measure<'a>,
    pub below: Cost,
}

#[inline(always)]
fn slot_plane(slot: usize, peg: Peg) -> usize {
    slot * Peg::TABLE + peg.index()
}

/// For each peg of a code, the plane "has more than n of this peg", where n copies of it came before.
#[inline(always)]
fn copy_planes(code: Code, pegs: usize) -> impl Iterator<Item = usize> {
    let mut seen = 0_u64;
    (0..pegs).map(move |slot| {
        let (peg, shift) = (code.peg(slot), 4 * code.peg(slot).index());
        let earlier = (seen >> shift & 0xf) as usize;
        seen += 1 << shift;
        slot_plane(pegs + earlier, peg)
    })
}

#[inline(always)]
fn full_plane(pegs: usize) -> usize {
    2 * pegs * Peg::TABLE
}

impl BitPlanes {
    pub fn new(pegs: usize, candidates: &[Code]) -> Self {
        let words = candidates.len().div_ceil(64);
        let mut bits = vec![0; (full_plane(pegs) + 1) * words];
        for (index, &code) in candidates.iter().enumerate() {
            let mut set = |plane: usize| bits[plane * words + index / 64] |= 1 << (index % 64);
            (0..pegs).for_each(|slot| set(slot_plane(slot, code.peg(slot))));
            copy_planes(code, pegs).for_each(&mut set);
            set(full_plane(pegs));
        }
        let scratch = if words > 1 { vec![0; 2 * (pegs + 1) * words] } else { Vec::new() };
        Self { pegs, words, bits, scratch }
    }

    /// Roughly the work of rating one guess.
    pub fn words(&self) -> usize {
        self.words
    }

    /// Adds to `found` each guess that costs less than the query's limit.
    pub fn rate(&mut self, query: Query, found: &mut Vec<RatedGuess>) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1") {
            #[target_feature(enable = "popcnt,bmi1")]
            fn with_bit_instructions(planes: &mut BitPlanes, query: Query, found: &mut Vec<RatedGuess>) {
                planes.rate_any_length(query, found);
            }
            // SAFETY: the processor has both features, as was just checked.
            return unsafe { with_bit_instructions(self, query, found) };
        }
        self.rate_any_length(query, found);
    }

    #[inline(always)]
    fn rate_any_length(&mut self, query: Query, found: &mut Vec<RatedGuess>) {
        match self.pegs {
            2 => self.rate_any_width::<3>(query, found),
            3 => self.rate_any_width::<4>(query, found),
            4 => self.rate_any_width::<5>(query, found),
            5 => self.rate_any_width::<6>(query, found),
            _ => self.rate_any_width::<7>(query, found),
        }
    }

    /// `N` is the number of classes: one more than there are pegs.
    #[inline(always)]
    fn rate_any_width<const N: usize>(&mut self, query: Query, found: &mut Vec<RatedGuess>) {
        if self.words == 1 {
            // Most positions are this small, and with a known width everything stays in registers.
            rate_bag(&self.bits, &mut [[0; N]], &mut [[0; N]], query, found);
        } else {
            let (matches, blacks) = self.scratch.as_chunks_mut::<N>().0.split_at_mut(self.words);
            rate_bag(&self.bits, matches, blacks, query, found);
        }
    }
}

#[inline(always)]
fn rate_bag<const N: usize>(
    bits: &[u64],
    matches: &mut [[u64; N]],
    blacks: &mut [[u64; N]],
    Query { guesses, measure, below }: Query,
    found: &mut Vec<RatedGuess>,
) {
    let Some(&first) = guesses.first() else { return };
    let (pegs, words) = (N - 1, matches.len());
    let mut planes = [0; N];
    planes.iter_mut().zip(copy_planes(first, pegs)).for_each(|(plane, picked)| *plane = picked);
    classify(bits, planes, matches);
    matches[words - 1][0] &= bits[(full_plane(pegs) + 1) * words - 1];

    // A class of n matches can have 0 to n blacks, but never all pegs matched and just one misplaced.
    let sizes = count(matches.iter().copied());
    // A plain loop is unrolled, which makes each floor's division one by a constant.
    let mut floors = [0; N];
    for class in 0..N {
        floors[class] = measure.floor(sizes[class], (class + 1).min(pegs) as u32);
    }
    if floors.iter().fold(0, |sum, &floor| measure.join(sum, floor)) >= below {
        return;
    }

    // The largest class goes first, as it is the likeliest to rule a guess out.
    // `rest` is the floor of the classes after each.
    let mut order: [usize; N] = from_fn(|class| class);
    order.sort_unstable_by_key(|&class| Reverse(sizes[class]));
    let mut rest = [0; N];
    for step in (1..N).rev() {
        rest[step - 1] = measure.join(rest[step], floors[order[step]]);
    }
    let steps = sizes.iter().filter(|&&size| size > 1).count().max(1);

    'guesses: for &guess in guesses {
        classify(bits, from_fn(|slot| slot_plane(slot, guess.peg(slot.min(pegs - 1)))), blacks);
        let mut cost = 0;
        for (&class, &rest) in order.iter().zip(&rest).take(steps) {
            let parts = blacks.iter().zip(&*matches).map(|(black, matched)| from_fn(|k| black[k] & matched[class]));
            cost = measure.join(cost, measure.of::<N>(count(parts)));
            if measure.join(cost, rest) >= below {
                continue 'guesses;
            }
        }
        found.push(RatedGuess { cost: measure.join(cost, rest[steps - 1]), guess });
    }
}

/// Sorts the candidates by how many of the first `N - 1` of these planes they are in.
#[inline(always)]
fn classify<const N: usize>(bits: &[u64], planes: [usize; N], classes: &mut [[u64; N]]) {
    let words = classes.len();
    for (word, classes) in classes.iter_mut().enumerate() {
        let (mut ones, mut twos, mut fours) = (0, 0, 0);
        for plane in &planes[..N - 1] {
            let added = bits[plane * words + word];
            let carry = ones & added;
            ones ^= added;
            fours |= twos & carry;
            twos ^= carry;
        }
        let digit = |bits: u64, set: usize| if set == 0 { !bits } else { bits };
        *classes = from_fn(|sum| digit(ones, sum & 1) & digit(twos, sum & 2) & digit(fours, sum & 4));
    }
}

#[inline(always)]
fn count<const N: usize>(words: impl Iterator<Item = [u64; N]>) -> [u32; N] {
    let mut sizes = [0; N];
    for word in words {
        for (size, bits) in sizes.iter_mut().zip(word) {
            *size += bits.count_ones();
        }
    }
    sizes
}
