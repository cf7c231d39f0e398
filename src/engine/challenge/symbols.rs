//! The characters of a challenge: a version, a serial, a number in disguise, and a checksum.
//!
//! Every version keeps the alphabet, the groups, the place of the version and the checksum. By those, an older
//! release tells a newer challenge from a mistyped one.

use std::ops::RangeInclusive;

use crc::{CRC_15_CAN, Crc, Digest};

use super::{ChallengeError, Serial};
use crate::engine::dice::Dice;

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; BASE as usize] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
pub const BASE: u8 = 32;
/// A challenge has whole groups, so a character that is dropped or doubled always shows.
pub const GROUP: usize = 4;

const VERSION: u8 = 1;
pub const VERSIONS: RangeInclusive<u8> = 1..=9;
/// The version and the serial.
const HEAD: usize = 3;
const CHECKSUM: usize = 3;
/// With a symbol in each byte, any change to two neighbours spans 13 bits. A CRC of 15 finds every such error.
static CRC: Crc<u16> = Crc::<u16>::new(&CRC_15_CAN);

/// What a character stands for, in either case. A letter that looks like a digit is that digit.
pub fn value(character: u8) -> Option<u8> {
    let meant = match character.to_ascii_uppercase() {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        other => other,
    };
    ALPHABET.iter().position(|&letter| letter == meant).map(|place| place as u8)
}

pub fn written(symbols: &[u8]) -> String {
    let group = |group: &[u8]| String::from_iter(group.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])));
    Vec::from_iter(symbols.chunks(GROUP).map(group)).join("-")
}

pub fn seal(serial: Serial, mut digits: Vec<u8>) -> Vec<u8> {
    digits.resize((HEAD + digits.len() + CHECKSUM).next_multiple_of(GROUP) - HEAD - CHECKSUM, 0);
    let [_, high, low] = in_symbols(serial.0);
    with_checksum([VERSION, high, low].into_iter().chain(masked(&digits, serial)).collect())
}

pub fn with_checksum(mut symbols: Vec<u8>) -> Vec<u8> {
    symbols.extend(in_symbols(CRC.checksum(&symbols)));
    symbols
}

/// The reverse of [`seal`].
pub fn open(sealed: &[u8]) -> Result<(Serial, Vec<u8>), ChallengeError> {
    let [VERSION, high, low, ref digits @ .., _, _, _] = *sealed else { return Err(ChallengeError::Newer) };
    let serial = Serial(u16::from(high) * u16::from(BASE) + u16::from(low));
    Ok((serial, masked(digits, serial).collect()))
}

/// Hides the digits, or shows them again. One secret thus looks different in each challenge that has it.
fn masked(digits: &[u8], serial: Serial) -> impl Iterator<Item = u8> {
    let mut dice = Dice::keyed(serial.0.into(), "challenge");
    digits.iter().map(move |digit| digit ^ dice.below(BASE.into()) as u8)
}

fn in_symbols(bits: u16) -> [u8; 3] {
    [10, 5, 0].map(|shift| (bits >> shift) as u8 % BASE)
}

/// Symbols that are read one by one, in the hope that they come to a challenge.
pub struct Candidate {
    pub symbols: Vec<u8>,
    /// Of all but the last few, which would be the checksum.
    digest: Digest<'static, u16>,
}

impl Default for Candidate {
    fn default() -> Self {
        Self { symbols: Vec::new(), digest: CRC.digest() }
    }
}

impl Candidate {
    pub fn push(&mut self, symbol: u8) {
        if let Some(leaving) = self.symbols.len().checked_sub(CHECKSUM) {
            self.digest.update(&self.symbols[leaving..=leaving]);
        }
        self.symbols.push(symbol);
    }

    /// Whether it has whole groups, and ends in its checksum.
    pub fn is_sealed(&self) -> bool {
        let is_whole = self.symbols.len() > GROUP && self.symbols.len().is_multiple_of(GROUP);
        is_whole && self.symbols.ends_with(&in_symbols(self.digest.clone().finalize()))
    }
}
