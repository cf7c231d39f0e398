//! Entropy in integers.
//!
//! The reply with the most entropy has the least sum of n log n over its parts, which is the logarithm of the product
//! of their n^n. Only the logarithms of primes are rounded here, and every other is the sum of its factors'. So equal
//! products cost exactly the same, whatever the parts and their order, and on every machine.

use super::measure::Cost;

/// As many as leave room for n log n of a million codes.
const FRACTION_BITS: u32 = 38;

/// n log n for each size of a part up to `largest`.
pub fn costs(largest: usize) -> Vec<Cost> {
    let mut logs = vec![0; largest + 1];
    for prime in 2..=largest {
        if logs[prime] != 0 {
            continue;
        }
        let log = log2(prime as u64);
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        for power in powers.take_while(|&power| power <= largest) {
            for multiple in (power..=largest).step_by(power) {
                logs[multiple] += log;
            }
        }
    }
    logs.into_iter().zip(0..).map(|(log, size)| size * log).collect()
}

/// Squaring a number doubles its logarithm, which brings the next binary digit before the point.
fn log2(number: u64) -> Cost {
    const POINT: u32 = 62;
    let mut log = Cost::from(number.ilog2());
    let mut mantissa = number << (POINT - number.ilog2());
    for _ in 0..FRACTION_BITS {
        let square = (u128::from(mantissa).pow(2) >> POINT) as u64;
        let digit = square >> (POINT + 1);
        (log, mantissa) = (2 * log + digit, square >> digit);
    }
    log
}

#[cfg(test)]
mod tests {
    use super::super::EXACT_CODES;
    use super::*;

    #[test]
    fn different_parts_with_the_same_entropy_tie() {
        let costs = costs(12);
        assert_eq!(costs[4], 4 * costs[2]);
        assert_eq!(costs[6] + costs[2], 2 * costs[3] + costs[4]);
        assert_eq!(costs[12], 2 * costs[6] + 6 * costs[2]);
    }

    #[test]
    fn the_costs_are_accurate_and_convex() {
        let costs = costs(EXACT_CODES + 1);
        for (size, &cost) in costs.iter().enumerate().skip(1) {
            let log = cost as f64 / size as f64 / (1_u64 << FRACTION_BITS) as f64;
            assert!((log - (size as f64).log2()).abs() < 1e-10, "{size}");
        }
        assert!(costs.windows(3).all(|three| three[0] + three[2] > 2 * three[1]));
    }
}
