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

/// The bits of a block that number its case, the highest first.
/// They are in reading order, except that Golly takes six neighbours from the bottom up if no states are given.
fn places(neighbourhood: Neighbourhood, has_states: bool) -> Vec<u8> {
    if neighbourhood == Neighbourhood::Hexagonal && !has_states {
        return vec![7, 8, 3, 4, 5, 0, 1];
    }
    (0..9).filter(|place| neighbourhood.mask() >> place & 1 == 1).collect()
}

fn case(block: Block, places: &[u8]) -> usize {
    places.iter().fold(0, |case, place| case << 1 | usize::from(block >> place & 1))
}

/// `code` follows the word MAP. A number of states may follow it in turn, and is handed back.
pub fn parse(code: &str) -> Result<(Transitions, Option<&str>), Flaw> {
    let read = |neighbourhood: Neighbourhood| {
        let (digits, rest) = code.split_at_checked(cases(neighbourhood).div_ceil(6))?;
        let states = match rest.strip_prefix("==").unwrap_or(rest) {
            "" => None,
            rest => Some(rest.strip_prefix('/').filter(|states| states.len() <= 4)?),
        };
        let (bytes, places) = (BASE64.decode(digits).ok()?, places(neighbourhood, states.is_some()));
        let lives = |case: usize| bytes[case / 8] << (case % 8) & 0x80 != 0;
        Some((Transitions::from_fn(|block| lives(case(block, &places))), states))
    };
    Neighbourhood::ALL.into_iter().find_map(read).ok_or(Flaw::Map)
}

pub fn written(transitions: &Transitions, has_states: bool) -> String {
    let neighbourhood = Neighbourhood::of(transitions);
    let (mut bytes, places) = (vec![0; cases(neighbourhood) / 8], places(neighbourhood, has_states));
    for block in (0..BLOCKS).filter(|&block| transitions.lives(block)) {
        let case = case(block, &places);
        bytes[case / 8] |= 0x80 >> (case % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}

const ROW_ABOVE: &[u8] = &[0, 1, 2];

/// A one-dimensional rule, drawn downwards: a cell is born of the three above it, and never dies.
pub fn wolfram(number: u8) -> Transitions {
    Transitions::from_fn(|block| block & CENTRE != 0 || number >> case(block, ROW_ABOVE) & 1 == 1)
}

/// Only even numbers count, as the odd ones fill an endless row.
pub fn wolfram_number(transitions: &Transitions) -> Option<u8> {
    let number = (1..8).map(|block| u8::from(transitions.lives(block)) << case(block, ROW_ABOVE)).sum();
    (wolfram(number) == *transitions).then_some(number)
}
