//! Rules that go by counts, as formulas without branches.

use super::bands::{Formula, step_by_pairs};
use super::lanes::{Bits, Lanes};

/// The binary digits of a number of cells, the lowest first.
pub type Total<V> = [V; 4];

/// The sum of three numbers of two binary digits.
#[inline(always)]
pub fn total<V: Bits>(a: [V; 2], b: [V; 2], c: [V; 2]) -> Total<V> {
    let ([one, carry], twos) = (V::add(a[0], b[0], c[0]), V::add(a[1], b[1], c[1]));
    [one, carry ^ twos[0], V::xor_and(twos[1], carry, twos[0]), twos[1] & carry & twos[0]]
}

/// B3/S23.
pub struct Conway;

impl Formula for Conway {
    type Scratch = ();

    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut ()) {
        step_by_pairs(
            rows,
            #[inline(always)]
            |row| row.tally(),
            #[inline(always)]
            |_, cell, pair, third| V::conway(cell, pair, third),
        );
    }
}

/// Any rule that goes by counts, as a polynomial over GF(2) in the four bits of the count.
///
/// The bits of an index say which of them that term has as factors.
#[derive(Clone, Copy)]
pub struct RulePolynomial {
    coefficients: [Coefficient; 10],
    /// A bit for each total at which some cell lives.
    living_totals: u16,
}

/// Sets of totals, from the narrowest. The fewer at which a cell can live, the fewer terms there are to work out.
const TWO_OR_THREE: u16 = 0b1100;
const TWO_TO_SEVEN: u16 = 0b1111_1100;
const ANY_TOTAL: u16 = 0b11_1111_1111;

/// The cells for which a term counts. It is as wide as an index, so that loops need not convert it.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Coefficient {
    Neither,
    Dead,
    Live,
    Both,
}

impl RulePolynomial {
    pub fn new(birth: u16, survival: u16) -> Self {
        use Coefficient::*;
        let lives = |count: usize| usize::from(birth >> count & 1 | (survival << 1 >> count & 1) << 1);
        let sum = |term: usize| (0..=term).filter(|part| part & !term == 0).fold(0, |sum, part| sum ^ lives(part));
        Self {
            coefficients: std::array::from_fn(|term| [Neither, Dead, Live, Both][sum(term)]),
            living_totals: birth | survival << 1,
        }
    }

    /// The sum of term `first` and the next term, which has `one` as a further factor.
    #[inline(always)]
    fn terms<V: Bits>(&self, first: usize, functions: &[V; 4], one: V) -> V {
        V::xor_and(functions[self.coefficients[first] as usize], one, functions[self.coefficients[first + 1] as usize])
    }

    /// The next state of `cell`, around which `total` cells live, itself included.
    #[inline(always)]
    pub fn next<V: Bits>(&self, cell: V, total: Total<V>) -> V {
        self.next_within::<V, ANY_TOTAL>(&mut constant_functions(), cell, total)
    }

    /// As [`Self::next`], for a rule under which cells live at no other totals.
    #[inline(always)]
    fn next_within<V: Bits, const TOTALS: u16>(&self, functions: &mut [V; 4], cell: V, total: Total<V>) -> V {
        let [one, two, four, eight] = total;
        // Loading a coefficient is cheaper than computing it.
        functions[Coefficient::Dead as usize] = cell ^ V::splat(u64::MAX);
        functions[Coefficient::Live as usize] = cell;
        let low = two & self.terms(2, functions, one);
        let high = V::xor_and(self.terms(4, functions, one), two, self.terms(6, functions, one));
        match TOTALS {
            TWO_OR_THREE => four.not_and(low),
            TWO_TO_SEVEN => V::xor_and(low, four, high),
            _ => {
                let below_eight = V::xor_and(low ^ self.terms(0, functions, one), four, high);
                V::xor_and(below_eight, eight, self.terms(8, functions, one))
            }
        }
    }

    /// One generation. `note` is shown each row, with its number and its totals.
    #[inline(always)]
    pub fn step_noting<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        self,
        rows: &mut [V; ROWS],
        note: impl FnMut(usize, V, Total<V>),
    ) {
        self.step_with(
            rows,
            note,
            #[inline(always)]
            |_, _, next| next,
        );
    }

    /// It takes a copy of itself, which can stay in registers.
    #[inline(always)]
    fn step_with<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        self,
        rows: &mut [V; ROWS],
        note: impl FnMut(usize, V, Total<V>),
        amend: impl FnMut(usize, V, V) -> V,
    ) {
        if self.living_totals & !TWO_OR_THREE == 0 {
            self.step_within::<V, LANES, ROWS, TWO_OR_THREE>(rows, note, amend);
        } else if self.living_totals & !TWO_TO_SEVEN == 0 {
            self.step_within::<V, LANES, ROWS, TWO_TO_SEVEN>(rows, note, amend);
        } else {
            self.step_within::<V, LANES, ROWS, ANY_TOTAL>(rows, note, amend);
        }
    }

    #[inline(always)]
    fn step_within<V: Lanes<LANES>, const LANES: usize, const ROWS: usize, const TOTALS: u16>(
        self,
        rows: &mut [V; ROWS],
        note: impl FnMut(usize, V, Total<V>),
        mut amend: impl FnMut(usize, V, V) -> V,
    ) {
        let mut functions = constant_functions();
        step_by_totals(
            rows,
            note,
            #[inline(always)]
            |y, cell, total| amend(y, cell, self.next_within::<V, TOTALS>(&mut functions, cell, total)),
        );
    }
}

/// What each [`Coefficient`] makes of a cell that is dead. Two of them make the same of any cell.
#[inline(always)]
fn constant_functions<V: Bits>() -> [V; 4] {
    [V::splat(0), V::splat(u64::MAX), V::splat(0), V::splat(u64::MAX)]
}

impl Formula for RulePolynomial {
    type Scratch = ();

    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut ()) {
        self.step_noting(rows, |_, _, _| {});
    }

    /// Amending a row while it is in a register saves storing it twice.
    #[inline(always)]
    fn step_amending<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        &self,
        rows: &mut [V; ROWS],
        _: &mut (),
        amend: impl FnMut(usize, V, V) -> V,
    ) {
        self.step_with(rows, |_, _, _| {}, amend);
    }
}

/// One generation of B3/S23, as in [`step_by_totals`].
#[inline(always)]
pub fn step_life_noting<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    rows: &mut [V; ROWS],
    note: impl FnMut(usize, V, Total<V>),
) {
    step_by_totals(
        rows,
        note,
        #[inline(always)]
        |_, cell, [one, two, four, _]| (one ^ four) & (two ^ four) & (one | cell),
    );
}

/// One generation, by what `next` makes of a row's number, cells and totals. `note` is shown the same.
#[inline(always)]
fn step_by_totals<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    rows: &mut [V; ROWS],
    mut note: impl FnMut(usize, V, Total<V>),
    mut next: impl FnMut(usize, V, Total<V>) -> V,
) {
    step_by_pairs(
        rows,
        #[inline(always)]
        |row| row.sum_across(),
        #[inline(always)]
        |y, cell, [upper, lower], third| {
            let total = total(upper, lower, third);
            note(y, cell, total);
            next(y, cell, total)
        },
    );
}
