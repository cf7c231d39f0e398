//! Rules in B/S notation, and the grid they run on.

use std::fmt;
use std::str::FromStr;

use crate::engine::life::Bounds;
use crate::engine::text;

/// How many live neighbours give birth to a cell and how many keep one alive, on the plane or on a torus.
///
/// ```
/// use pegboard::engine::life::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// assert_eq!("HighLife:T64".parse::<Rule>()?.to_string(), "B36/S23:T64,64");
/// # Ok::<(), pegboard::engine::life::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
    torus: Option<Torus>,
}

/// A grid whose opposite edges are joined. Its top left cell is at `(-(width / 2), -(height / 2))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Torus {
    /// The number of columns, at least 1.
    pub width: u32,
    /// The number of rows, at least 1.
    pub height: u32,
}

/// Text that is not a rule which can be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule \"{written}\" {flaw}")]
pub struct RuleError {
    written: String,
    flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error("is not known; write a two-state rule as B3/S23, or give a name such as HighLife")]
    Unknown,
    #[error("is misspelt; write B and the counts for birth, then /S and those for survival, as in B3/S23")]
    Misspelt,
    #[error("has B0, birth with no neighbours, which is not supported")]
    BirthOnZero,
    #[error("counts 9 neighbours, and a cell has only 8")]
    NineNeighbours,
    #[error("is {0}; only two-state B/S rules on eight neighbours are supported")]
    Family(&'static str),
    #[error("runs on {0}; only the unbounded plane and the torus (B3/S23:T64,64) are supported")]
    Grid(&'static str),
    #[error("needs a torus size such as :T64,64, with sides from 1 to 2,000,000,000")]
    TorusSize,
}

impl RuleError {
    /// Whether the text is a rule of some known kind, which only cannot be run.
    pub(crate) fn names_a_rule(&self) -> bool {
        !matches!(self.flaw, Flaw::Unknown | Flaw::Misspelt | Flaw::Grid("an unknown grid"))
    }
}

/// A rule with a name of its own.
pub(crate) struct Preset {
    pub name: &'static str,
    pub rule: Rule,
    pub about: &'static str,
}

const fn preset(name: &'static str, birth: &str, survival: &str, about: &'static str) -> Preset {
    Preset { name, rule: Rule { birth: mask(birth), survival: mask(survival), torus: None }, about }
}

pub(crate) const PRESETS: &[Preset] = &[
    preset("Life", "3", "23", "Conway's own, balanced between dying out and boiling over"),
    preset("HighLife", "36", "23", "Much like Life, with a small pattern that copies itself"),
    preset("Day & Night", "3678", "34678", "Live and dead cells behave alike, so islands form"),
    preset("Seeds", "2", "", "Every cell dies at once, yet almost anything explodes"),
    preset("Life without Death", "3", "012345678", "Nothing dies: ink spreads and throws out ladders"),
    preset("Maze", "3", "12345", "Grows into winding corridors"),
    preset("Mazectric", "3", "1234", "A maze with longer, straighter corridors"),
    preset("Replicator", "1357", "1357", "Every pattern turns into copies of itself"),
    preset("Fredkin", "1357", "02468", "Another rule under which everything copies itself"),
    preset("2x2", "36", "125", "Patterns made of 2 by 2 blocks stay that way"),
    preset("34 Life", "34", "34", "Small oscillators, and soups that boil for ever"),
    preset("Morley", "368", "245", "Calms down fast, and has slow natural spaceships"),
    preset("Diamoeba", "35678", "5678", "Solid diamonds with restless edges"),
    preset("Amoeba", "357", "1358", "Shapeless blobs that swell and shrink"),
    preset("Anneal", "4678", "35678", "Noise melts into smooth patches"),
    preset("Coral", "3", "45678", "Grows slowly, like a reef"),
    preset("Long Life", "345", "5", "Small oscillators with very long periods"),
    preset("DryLife", "37", "23", "Close to Life, but large soups keep growing"),
    preset("Pedestrian Life", "38", "23", "Close to Life, with natural guns"),
    preset("Gnarl", "1", "1", "A single cell grows into a fractal"),
];

/// Other names for presets, without spaces or punctuation.
const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conways", "life"),
    ("conwaylife", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
    ("lwod", "lifewithoutdeath"),
    ("flakes", "lifewithoutdeath"),
];

/// One bit for each ASCII digit.
const fn mask(digits: &str) -> u16 {
    let (mut mask, mut rest) = (0, digits.as_bytes());
    while let [digit, tail @ ..] = rest {
        mask |= 1 << (*digit - b'0');
        rest = tail;
    }
    mask
}

impl Rule {
    /// Conway's rule on the plane, B3/S23.
    pub const LIFE: Self = PRESETS[0].rule;

    /// Bit `n` is set if a dead cell with `n` live neighbours comes alive. Bit 0 never is.
    pub const fn birth(self) -> u16 {
        self.birth
    }

    /// Bit `n` is set if a live cell with `n` live neighbours stays alive.
    pub const fn survival(self) -> u16 {
        self.survival
    }

    /// The torus that the rule runs on, or `None` for the unbounded plane.
    pub const fn torus(self) -> Option<Torus> {
        self.torus
    }

    /// `None` if it has birth on no neighbours.
    pub(super) fn of_counts(birth: u16, survival: u16) -> Option<Self> {
        (birth & 1 == 0).then_some(Self { birth, survival, torus: None })
    }

    /// The same births and survivals on another grid.
    pub(crate) const fn on(self, torus: Option<Torus>) -> Self {
        Self { torus, ..self }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Torus {
    const LONGEST_SIDE: u32 = 2_000_000_000;

    pub(crate) fn new(width: u32, height: u32) -> Option<Self> {
        [width, height].iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side)).then_some(Self { width, height })
    }

    /// Where its cells are.
    pub fn bounds(self) -> Bounds {
        let start = |side: u32| (-i64::from(side / 2)).into();
        Bounds { x: start(self.width), y: start(self.height), width: self.width.into(), height: self.height.into() }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits =
            |mask: u16| (0..9).filter(|n| mask >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect::<String>();
        let grid = self.torus.map(|Torus { width, height }| format!(":T{width},{height}")).unwrap_or_default();
        out.pad(&format!("B{}/S{}{grid}", digits(self.birth), digits(self.survival)))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(written: &str) -> Result<Self, RuleError> {
        // No rule is this long, and any text of a file may be tried as one.
        let written = &written[..written.floor_char_boundary(2000)];
        let plain: String = text::ascii_digits(written).to_lowercase().split_whitespace().collect();
        let (notation, grid) = plain.split_once(':').unwrap_or((&plain, ""));
        let rule = named(notation).map_or_else(|| spelled(notation), Ok).and_then(|rule| Ok(rule.on(torus(grid)?)));
        rule.map_err(|flaw| RuleError { written: text::printable(written.trim()).chars().take(60).collect(), flaw })
    }
}

fn named(name: &str) -> Option<Rule> {
    let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let name = bare(name);
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |(_, preset)| preset);
    PRESETS.iter().find(|preset| bare(preset.name) == name).map(|preset| preset.rule)
}

fn spelled(notation: &str) -> Result<Rule, Flaw> {
    // A Generations rule with two states is an ordinary one.
    let two_states = ["/2", "/c2", "/g2"].iter().find_map(|end| notation.strip_suffix(end).filter(|s| s.contains('/')));
    let (birth, survival) = counts(two_states.unwrap_or(notation)).ok_or_else(|| flaw_of(notation))?;
    match (mask(birth), mask(survival)) {
        (birth, survival) if (birth | survival) >> 9 != 0 => Err(Flaw::NineNeighbours),
        (birth, _) if birth & 1 == 1 => Err(Flaw::BirthOnZero),
        (birth, survival) => Ok(Rule { birth, survival, torus: None }),
    }
}

/// The digits for birth and for survival.
fn counts(notation: &str) -> Option<(&str, &str)> {
    halves(notation).filter(|(birth, survival)| is_digits(birth) && is_digits(survival))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|digit| digit.is_ascii_digit())
}

/// What follows B and what follows S. Without those letters survival comes first, and with them one half may be missing.
fn halves(notation: &str) -> Option<(&str, &str)> {
    let (first, second) = match (notation.split_once(['/', '_', '\\']), notation.rfind(['b', 's'])) {
        (Some(both), _) => both,
        (None, Some(0)) if notation.len() > 1 => (notation, ""),
        (None, Some(at @ 1..)) => notation.split_at(at),
        _ => return None,
    };
    let first = first.trim_end_matches([',', ';', '-']);
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// Whether each count in both halves is followed only by letters that `letters_after` allows it, as in `b2-a/s12`.
fn has_counts_with_letters(notation: &str, letters_after: fn(char) -> &'static str) -> bool {
    let is_sound = |half: &str| {
        let mut letters = half.split(|c: char| c.is_ascii_digit());
        letters.next() == Some("")
            && half.chars().filter(char::is_ascii_digit).zip(letters).all(|(count, letters)| {
                let named = letters.strip_prefix('-').filter(|named| !named.is_empty()).unwrap_or(letters);
                named.chars().all(|letter| letters_after(count).contains(letter))
            })
    };
    halves(notation).is_some_and(|(birth, survival)| is_sound(birth) && is_sound(survival))
}

/// Hensel's letters for the ways to arrange that many neighbours.
fn arrangements(count: char) -> &'static str {
    match count {
        '1' | '7' => "ce",
        '2' | '6' => "cekain",
        '3' | '5' => "cekainyqjr",
        '4' => "cekainyqjrtwz",
        _ => "",
    }
}

/// Names the kind of a rule that is not ours, but only if the text is sound as a rule of that kind.
fn flaw_of(notation: &str) -> Flaw {
    let is_number = |text: &str| !text.is_empty() && is_digits(text);
    let is_isotropic = |notation| has_counts_with_letters(notation, arrangements);
    let is_hexagonal = |notation| has_counts_with_letters(notation, |_| "omp");
    let is_generations = || {
        let counted_last =
            notation.trim_end_matches(['h', 'v']).rsplit_once('/').filter(|(rule, _)| rule.contains('/'));
        let counted_first = notation.strip_prefix('g').and_then(|rest| Some(rest.split_at(rest.find('b')?)));
        counted_last
            .is_some_and(|(rule, states)| is_isotropic(rule) && is_number(states.trim_start_matches(['c', 'g'])))
            || counted_first.is_some_and(|(states, rule)| is_number(states.trim_end_matches('/')) && is_isotropic(rule))
    };
    let range =
        notation.strip_prefix('r').and_then(|rest| rest.split([',', 'b']).next().filter(|range| *range != rest));
    let has_digits = notation.contains(|c: char| c.is_ascii_digit());
    Flaw::Family(match notation {
        _ if notation.starts_with("map") && notation.len() > 8 => "a MAP rule",
        _ if range.is_some_and(is_number) => "a Larger than Life rule",
        _ if notation.strip_prefix('w').is_some_and(is_number) => "a one-dimensional rule",
        _ if notation.strip_suffix('h').is_some_and(is_hexagonal) => "hexagonal",
        _ if notation.strip_suffix('v').and_then(counts).is_some() => "on the von Neumann neighbourhood",
        _ if is_generations() => "a Generations rule, with more than two states",
        _ if is_isotropic(notation) => "non-totalistic",
        _ if has_digits && notation.contains('/') && !notation.ends_with("history") && !notation.ends_with("super") => {
            return Flaw::Misspelt;
        }
        _ => return Flaw::Unknown,
    })
}

fn torus(grid: &str) -> Result<Option<Torus>, Flaw> {
    let Some(size) = grid.strip_prefix('t') else {
        return match grid.chars().next() {
            None => Ok(None),
            Some('p') => Err(Flaw::Grid("a bounded plane")),
            Some('k') => Err(Flaw::Grid("a Klein bottle")),
            Some('c') => Err(Flaw::Grid("a cross-surface")),
            Some('s') => Err(Flaw::Grid("a sphere")),
            Some(_) => Err(Flaw::Grid("an unknown grid")),
        };
    };
    if size.contains(['+', '-']) {
        return Err(Flaw::Grid("a shifted torus"));
    }
    let (width, height) = size.split_once([',', 'x', '×']).unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(0), Ok(0)) => Ok(None),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => Err(Flaw::Grid("an endless tube")),
        (Ok(width), Ok(height)) => Torus::new(width, height).map(Some).ok_or(Flaw::TorusSize),
        _ => Err(Flaw::TorusSize),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_has_one_plain_form() {
        for (plain, spellings) in [
            (
                "B3/S23",
                &["b3s23", "23/3", "S23/B3", "s32b3", "B3 / S23", "B3_S23", "B3,S23", "B3-S23", "B۳/S۲۳", "23/3/2"][..],
            ),
            ("B3/S23", &["Life", "Conway's Life", "B3/S23:T0,0"]),
            ("B2/S", &["/2", "b2s", "seeds", "B2/", "B2"]),
            ("B/S23", &["S23", "23/"]),
            ("B234/S:T8,8", &["b234:t8"]),
            ("B3678/S34678", &["Day & Night", "day-and-night", "DayNight"]),
            ("B36/S23:T64,64", &["highlife:t64", "23/36:T64x64", "B36/S23 : T64, 64"]),
        ] {
            for spelling in spellings {
                assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), plain, "{spelling}");
            }
        }
    }

    #[test]
    fn every_preset_is_found_by_its_name_and_its_notation() {
        for Preset { name, rule, .. } in PRESETS {
            assert_eq!([name.parse(), rule.to_string().parse()], [Ok(*rule), Ok(*rule)]);
        }
    }

    #[test]
    fn other_rules_and_grids_are_refused_by_name() {
        for (written, cause) in [
            ("B03/S23", "B0"),
            ("B39/S23", "only 8"),
            ("23/3/3", "Generations"),
            ("g3b3s23", "Generations"),
            ("B2-a/S12", "non-totalistic"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("W110", "one-dimensional"),
            ("B3/S23:K10*,10", "Klein"),
            ("B3/S23:P30,20", "bounded plane"),
            ("B3/S23:T30+5,20", "shifted"),
            ("B3/S23:T0,20", "tube"),
            ("B3/S23:T3000000000,1", "torus size"),
            ("WireWorld", "not known"),
            ("B2c3aei4ajnr5acn/S2-ci3-ck4in5jkq6c7c", "non-totalistic"),
            ("b3s2-i34q", "non-totalistic"),
            ("B2a", "non-totalistic"),
            ("B2o/S2m34H", "hexagonal"),
            ("B2-a/S12/C3", "Generations"),
            ("sb3/s23", "misspelt"),
            ("B3/B3", "misspelt"),
            ("B3/S2w", "misspelt"),
            ("B3/S23-", "misspelt"),
            ("B3//S23", "misspelt"),
            ("B3/S23/", "misspelt"),
            ("r3/s23", "misspelt"),
            ("g3/s23", "misspelt"),
            ("maple", "not known"),
            ("3", "not known"),
            ("", "not known"),
        ] {
            let message = written.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(written), "{message}");
        }
    }
}
