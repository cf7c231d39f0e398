//! Notations that list the outcome of every case: `MAP` in base64, and Wolfram's numbers.

use base64::engine::{GeneralPurpose, general_purpose};
use base64::{Engine, alphabet};

use super::Transitions;
use super::error::Flaw;
use super::neighbourhood::Neighbourhood;
use super::transitions::{BLOCKS, Block, CENTRE};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

fn cases(neighbourhood: Neighbourhood) -> usize {
    2 << neighbourhood.size()
}

/// The cells of `mask` in reading order, as the digits of a binary number.
fn case(block: Block, mask: Block) -> usize {
    (0..9).filter(|place| mask >> place & 1 == 1).fold(0, |case, place| case << 1 | usize::from(block >> place & 1))
}

/// `code` follows the word MAP. A number of states may follow it in turn, and is handed back.
pub fn parse(code: &str) -> Result<(Transitions, Option<&str>), Flaw> {
    let read = |neighbourhood: Neighbourhood| {
        let (digits, rest) = code.split_at_checked(cases(neighbourhood).div_ceil(6))?;
        let states = match rest.strip_prefix("==").unwrap_or(rest) {
            "" => None,
            rest => Some(rest.strip_prefix('/').filter(|states| states.len() <= 4)?),
        };
        let (bytes, mask) = (BASE64.decode(digits).ok()?, neighbourhood.mask());
        let lives = |case: usize| bytes[case / 8] << (case % 8) & 0x80 != 0;
        Some((Transitions::from_fn(|block| lives(case(block, mask))), states))
    };
    Neighbourhood::ALL.into_iter().find_map(read).ok_or(Flaw::Map)
}

pub fn written(transitions: &Transitions) -> String {
    let neighbourhood = Neighbourhood::of(transitions);
    let mut bytes = vec![0; cases(neighbourhood) / 8];
    for block in (0..BLOCKS).filter(|&block| transitions.lives(block)) {
        let case = case(block, neighbourhood.mask());
        bytes[case / 8] |= 0x80 >> (case % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}

const ROW_ABOVE: Block = 0b111;

/// A one-dimensional rule, drawn downwards: a cell is born of the three above it, and never dies.
pub fn wolfram(number: u8) -> Transitions {
    Transitions::from_fn(|block| block & CENTRE != 0 || number >> case(block, ROW_ABOVE) & 1 == 1)
}

/// Only even numbers count, as the odd ones fill an endless row.
pub fn wolfram_number(transitions: &Transitions) -> Option<u8> {
    let number = (1..=ROW_ABOVE).map(|block| u8::from(transitions.lives(block)) << case(block, ROW_ABOVE)).sum();
    (wolfram(number) == *transitions).then_some(number)
}
