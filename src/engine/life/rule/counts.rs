//! B/S notation: counts of neighbours, each perhaps narrowed by letters, as in `B2-a/S12`.

use super::Transitions;
use super::error::Flaw;
use super::neighbourhood::{Neighbourhood, Ring};
use super::transitions::{Block, CENTRE};

pub const SEPARATORS: [char; 3] = ['/', '_', '\\'];

/// What follows B and what follows S.
pub struct Counts<T> {
    pub birth: T,
    pub survival: T,
    pub neighbourhood: Neighbourhood,
}

/// For each [`Ring`], whether it is named.
type Rings = [bool; 256];

impl<'a> Counts<&'a str> {
    /// Without the letters B and S survival comes first, and with them one half may be missing.
    pub fn split(notation: &'a str, neighbourhood: Neighbourhood) -> Option<Self> {
        let (first, second) = match (notation.split_once(SEPARATORS), notation.rfind(['b', 's'])) {
            (Some(both), _) => both,
            (None, Some(0)) if notation.len() > 1 => (notation, ""),
            (None, Some(at @ 1..)) => notation.split_at(at),
            _ => return None,
        };
        let first = first.trim_end_matches([',', ';', '-']);
        let (birth, survival) =
            if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
        let (birth, survival) =
            (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
        let is_sound = |half: &str| {
            let mut after_counts = half.split(|c: char| c.is_ascii_digit());
            after_counts.next() == Some("")
                && after_counts.all(|letters| {
                    let named = letters.strip_prefix('-').filter(|named| !named.is_empty()).unwrap_or(letters);
                    named.chars().all(|letter| "aceijkmnopqrtwyz".contains(letter))
                })
        };
        (is_sound(birth) && is_sound(survival)).then_some(Self { birth, survival, neighbourhood })
    }

    pub fn transitions(&self) -> Result<Transitions, Flaw> {
        let (birth, survival) = (self.rings(self.birth)?, self.rings(self.survival)?);
        Ok(Transitions::from_fn(|block| {
            let rings = if block & CENTRE == 0 { &birth } else { &survival };
            rings[usize::from(self.neighbourhood.ring(block))]
        }))
    }

    fn rings(&self, half: &str) -> Result<Rings, Flaw> {
        let (neighbourhood, mut rings) = (self.neighbourhood, [false; 256]);
        let after_counts = half.split(|c: char| c.is_ascii_digit()).skip(1);
        for (count, letters) in half.chars().filter_map(|digit| digit.to_digit(10)).zip(after_counts) {
            if count > neighbourhood.size() {
                return Err(Flaw::TooManyNeighbours { count, most: neighbourhood.size() });
            }
            let mut named = [false; 256];
            for letter in letters.trim_start_matches('-').chars() {
                let Some((_, example)) = neighbourhood.letters(count).find(|(known, _)| *known == letter) else {
                    let allowed = neighbourhood.letters(count).map(|(letter, _)| letter).collect();
                    return Err(Flaw::Letter { count, allowed });
                };
                neighbourhood.alike(example).for_each(|ring| named[usize::from(ring)] = true);
            }
            let names_exceptions = letters.is_empty() || letters.starts_with('-');
            for ring in (0..rings.len()).filter(|ring| ring.count_ones() == count) {
                rings[ring] |= named[ring] != names_exceptions;
            }
        }
        Ok(rings)
    }
}

impl Counts<String> {
    /// The shortest spelling, if there is one that Golly reads: it has letters only for eight neighbours.
    pub fn of(transitions: &Transitions) -> Option<Self> {
        let spelt = |neighbourhood, has_letters| {
            let [birth, survival] = [0, CENTRE].map(|centre| half(transitions, centre, neighbourhood, has_letters));
            let read_back = Counts { birth: birth.as_str(), survival: survival.as_str(), neighbourhood }.transitions();
            (read_back == Ok(*transitions)).then_some(Self { birth, survival, neighbourhood })
        };
        let mut by_count = Neighbourhood::ALL.into_iter().rev();
        by_count.find_map(|neighbourhood| spelt(neighbourhood, false)).or_else(|| spelt(Neighbourhood::Moore, true))
    }
}

/// It goes by one arrangement for each count or letter.
fn half(transitions: &Transitions, centre: Block, neighbourhood: Neighbourhood, has_letters: bool) -> String {
    let lives = |ring: Ring| transitions.lives(centre | neighbourhood.block(ring));
    let spelt = |count: u32| {
        let letters = |wanted| -> String {
            let letters = neighbourhood.letters(count).filter(|&(_, ring)| has_letters && lives(ring) == wanted);
            letters.map(|(letter, _)| letter).collect()
        };
        match (letters(true), letters(false)) {
            (with, without) if with.is_empty() || without.is_empty() => {
                lives(((1u16 << count) - 1) as Ring).then(|| count.to_string())
            }
            (with, without) if with.len() <= without.len() + 1 => Some(format!("{count}{with}")),
            (_, without) => Some(format!("{count}-{without}")),
        }
    };
    (0..=neighbourhood.size()).filter_map(spelt).collect()
}
