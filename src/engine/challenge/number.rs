//! A list of choices as one number, in which each choice is a digit with a base of its own. That wastes no bits.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::symbols::BASE;

pub struct Writer {
    value: BigUint,
    /// What a 1 in the next digit is worth.
    weight: BigUint,
}

impl Default for Writer {
    fn default() -> Self {
        Self { value: BigUint::ZERO, weight: 1_u8.into() }
    }
}

impl Writer {
    pub fn put(&mut self, digit: usize, base: usize) {
        debug_assert!(digit < base);
        self.value += &self.weight * digit;
        self.weight *= base;
    }

    pub fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), 2);
    }

    pub fn put_one_of<T: PartialEq>(&mut self, chosen: T, choices: impl IntoIterator<Item = T>) {
        let choices = Vec::from_iter(choices);
        let place = choices.iter().position(|choice| *choice == chosen);
        self.put(place.expect("the format has a digit for every choice"), choices.len());
    }

    /// The number in symbols, the lowest first. Its highest digit needs no base, so `last` may be of any size.
    pub fn finish(self, last: u32) -> Vec<u8> {
        (self.value + self.weight * last).to_radix_le(BASE.into())
    }
}

pub struct Reader(BigUint);

impl Reader {
    pub fn of(symbols: &[u8]) -> Self {
        Self(BigUint::from_radix_le(symbols, BASE.into()).unwrap_or_default())
    }

    pub fn take(&mut self, base: usize) -> usize {
        let (rest, digit) = self.0.div_rem(&base.into());
        self.0 = rest;
        digit.to_usize().expect("a remainder is less than its divisor")
    }

    pub fn take_flag(&mut self) -> bool {
        self.take(2) == 1
    }

    pub fn take_one_of<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices = Vec::from_iter(choices);
        choices.swap_remove(self.take(choices.len()))
    }

    /// The highest digit, unless it is too large to have been written.
    pub fn rest(self) -> Option<u32> {
        self.0.to_u32()
    }
}
