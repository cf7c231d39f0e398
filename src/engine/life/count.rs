//! Numbers of generations, as people write them.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::engine::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("write a whole number such as 1000, 1,000, 1e6 or 2^40")]
    Spelling,
    #[error("the most is 10^100")]
    TooLarge,
}

/// Reads `1000`, `1,000`, `1e6`, `2.5e3`, `2^40` or `10^30`.
pub fn parse(written: &str) -> Result<BigUint, CountError> {
    let plain = text::ascii_digits(written.trim()).to_lowercase().replace("**", "^");
    let number = if let Some((base, exponent)) = plain.split_once('^') {
        whole(base)?.pow(read_exponent(exponent)?)
    } else if let Some((mantissa, exponent)) = plain.split_once('e') {
        let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let zeros = read_exponent(exponent.trim_start_matches('+'))?.checked_sub(fraction.len() as u32);
        whole(&format!("{units}{fraction}"))? * BigUint::from(10u8).pow(zeros.ok_or(CountError::Spelling)?)
    } else {
        whole(&plain)?
    };
    if number > BigUint::from(10u8).pow(100) { Err(CountError::TooLarge) } else { Ok(number) }
}

/// Reads digits, perhaps in groups of three. It takes up to 1,000, which covers any generation that a file may hold.
pub fn whole(digits: &str) -> Result<BigUint, CountError> {
    let groups: Vec<_> = digits.trim().split([',', '_', ' ', '\'', '٬', '\u{a0}', '\u{202f}']).take(400).collect();
    let is_valid = |(at, group): (usize, &&str)| {
        let grouped = groups.len() == 1 || group.len() == 3 || (at == 0 && group.len() < 3);
        grouped && !group.is_empty() && group.bytes().all(|digit| digit.is_ascii_digit())
    };
    match groups.concat() {
        _ if !groups.iter().enumerate().all(is_valid) => Err(CountError::Spelling),
        digits if digits.len() > 1000 => Err(CountError::TooLarge),
        digits => digits.parse().map_err(|_| CountError::Spelling),
    }
}

fn read_exponent(exponent: &str) -> Result<u32, CountError> {
    u32::try_from(whole(exponent)?).ok().filter(|&exponent| exponent <= 400).ok_or(CountError::TooLarge)
}

/// It stops at the largest `f64`.
pub fn as_float(count: &BigUint) -> f64 {
    count.to_f64().map_or(f64::MAX, |float| float.min(f64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read() {
        for written in ["1000", " 1,000 ", "1_000", "1 000", "1e3", "1E+3", "0.10e4", "10^3", "10 ** 3", "۱۰۰۰"] {
            assert_eq!(parse(written), Ok(1000u32.into()), "{written}");
        }
        assert_eq!(parse("1e100"), Ok(BigUint::from(10u8).pow(100)));
    }

    #[test]
    fn doubtful_and_huge_numbers_are_refused() {
        for written in ["", "-1", "1.5", "1.000", "1,00", "1,,000", "1.25e1", "2^", "e3", "2^-1", "ten"] {
            assert_eq!(parse(written), Err(CountError::Spelling), "{written}");
        }
        for written in ["1e101", "2^333", "9^99999999999"] {
            assert_eq!(parse(written), Err(CountError::TooLarge), "{written}");
        }
    }
}
