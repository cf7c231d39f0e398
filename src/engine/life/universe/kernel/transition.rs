//! Rules that go by counts, as formulas without branches.

use super::bands::{Formula, Scratch, step_by_pairs};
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
    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut Scratch) {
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
pub struct RulePolynomial([Coefficient; 10]);

/// The cells for which a term counts. It is as wide as an index, so that loops need not convert it.
#[derive(Clone, Copy, PartialEq, Eq)]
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
        Self(std::array::from_fn(|term| [Neither, Dead, Live, Both][sum(term)]))
    }

    /// The sum of term `first` and the next term, which has `one` as a further factor.
    #[inline(always)]
    fn terms<V: Bits>(&self, first: usize, functions: &[V; 4], one: V) -> V {
        V::xor_and(functions[self.0[first] as usize], one, functions[self.0[first + 1] as usize])
    }

    /// The next state of `cell`, around which `total` cells live, itself included. `EIGHT` says whether to heed that digit.
    #[inline(always)]
    pub fn next<V: Bits, const EIGHT: bool>(&self, cell: V, [one, two, four, eight]: Total<V>) -> V {
        // Loading a coefficient is cheaper than computing it.
        let functions = &[V::splat(0), cell ^ V::splat(u64::MAX), cell, V::splat(u64::MAX)];
        let low = V::xor_and(self.terms(0, functions, one), two, self.terms(2, functions, one));
        let high = V::xor_and(self.terms(4, functions, one), two, self.terms(6, functions, one));
        let below_eight = V::xor_and(low, four, high);
        if EIGHT { V::xor_and(below_eight, eight, self.terms(8, functions, one)) } else { below_eight }
    }

    /// One generation, as in [`step_by_totals`]. It takes a copy of itself, which can stay in registers.
    #[inline(always)]
    pub fn step_noting<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
        self,
        rows: &mut [V; ROWS],
        note: impl FnMut(usize, Total<V>),
    ) {
        // Most rules treat 8 and 9 as they do 0 and 1.
        if self.0[8..] == [Coefficient::Neither; 2] {
            step_by_totals(
                rows,
                note,
                #[inline(always)]
                |cell, total| self.next::<V, false>(cell, total),
            );
        } else {
            step_by_totals(
                rows,
                note,
                #[inline(always)]
                |cell, total| self.next::<V, true>(cell, total),
            );
        }
    }
}

impl Formula for RulePolynomial {
    #[inline(always)]
    fn step<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(&self, rows: &mut [V; ROWS], _: &mut Scratch) {
        self.step_noting(rows, |_, _| {});
    }
}

/// One generation, by what `next` makes of a row and the totals of its blocks of nine. `note` is shown each row's totals.
#[inline(always)]
pub fn step_by_totals<V: Lanes<LANES>, const LANES: usize, const ROWS: usize>(
    rows: &mut [V; ROWS],
    mut note: impl FnMut(usize, Total<V>),
    next: impl Fn(V, Total<V>) -> V,
) {
    step_by_pairs(
        rows,
        #[inline(always)]
        |row| row.sum_across(),
        #[inline(always)]
        |y, cell, [upper, lower], third| {
            let total = total(upper, lower, third);
            note(y, total);
            next(cell, total)
        },
    );
}
