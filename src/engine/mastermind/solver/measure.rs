//! The cost of a guess, from the sizes of its parts. Lower is better.

pub type Cost = u64;

/// Each measure is convex, so no division of some codes costs less than the even one.
#[derive(Clone, Copy)]
pub enum Measure<'a> {
    /// The size of the largest part.
    Largest,
    /// The codes beyond the first in each part. The fewer these are, the more parts there are.
    Surplus,
    /// The sum of the squares of the sizes.
    Squares,
    /// The sum of a cost for each size.
    Table(&'a [Cost]),
}

impl Measure<'_> {
    #[inline(always)]
    pub fn of<const N: usize>(self, sizes: [u32; N]) -> Cost {
        let mut cost = 0;
        match self {
            Self::Largest => sizes.iter().for_each(|&size| cost = cost.max(size.into())),
            Self::Surplus => sizes.iter().for_each(|&size| cost += Cost::from(size.saturating_sub(1))),
            Self::Squares => sizes.iter().for_each(|&size| cost += Cost::from(size) * Cost::from(size)),
            Self::Table(costs) => sizes.iter().for_each(|&size| cost += costs[size as usize]),
        }
        cost
    }

    /// The cost of two groups of parts together.
    #[inline(always)]
    pub fn join(self, a: Cost, b: Cost) -> Cost {
        if let Self::Largest = self { a.max(b) } else { a + b }
    }

    /// The least that `codes` can cost in at most `parts` parts.
    #[inline(always)]
    pub fn floor(self, codes: u32, parts: u32) -> Cost {
        let (small, large_parts) = (codes / parts, codes % parts);
        match self {
            Self::Largest => codes.div_ceil(parts).into(),
            _ => self.of([small]) * Cost::from(parts - large_parts) + self.of([small + 1]) * Cost::from(large_parts),
        }
    }
}
