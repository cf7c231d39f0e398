//! Which lead leaves which remainder, solved by Euclid's algorithm.
//!
//! Let t be the map on rows that commutes with a chase and builds every row from the first cell: rotation by one on
//! a torus, and otherwise the sum of both neighbours. A row is then a polynomial in t, modulo one of degree `width`,
//! and a chase multiplies the lead by a polynomial (on a torus, by a 2×2 matrix of them). Undoing that takes about
//! `width²` bit operations, where elimination would take `width³`.

use std::{iter, mem};

use super::chase::{self, Rows};
use super::polynomial::Polynomial;
use crate::engine::lights::{Board, Shape, row};

/// The polynomials of a remainder, followed by those of a lead that leaves it on a dark board.
type Relation = Vec<Polynomial>;

pub struct System {
    shape: Shape,
    /// In triangular form. The second half has zero remainders, so its leads change nothing.
    relations: Vec<Relation>,
}

impl System {
    pub fn new(shape: Shape) -> Self {
        let (depth, dark) = (chase::depth(shape), Board::dark(shape));
        let modulus = to_polynomial(shape, &chase::blank(shape)).1;
        let mut relations = Vec::new();
        for index in 0..depth {
            let mut lead = chase::blank(shape);
            lead[index * row::words(shape)] = 1;
            relations.push(relation(shape, &chase::remainder(&dark, &lead)));
            relations[2 * index][depth + index] = Polynomial::one();
            relations.push(vec![Polynomial::default(); 2 * depth]);
            relations[2 * index + 1][index] = modulus.clone();
        }
        triangulate(&mut relations);
        Self { shape, relations }
    }

    pub fn nullity(&self) -> usize {
        self.quiet_relations().map(|(_, multiples)| multiples).sum()
    }

    /// A lead that cancels this remainder, if there is one.
    pub fn lead_for(&self, remainder: &[u64]) -> Option<Rows> {
        let depth = chase::depth(self.shape);
        let mut wanted = relation(self.shape, remainder);
        for (column, pivot) in self.relations.iter().enumerate() {
            reduce(&mut wanted, pivot, column);
        }
        wanted[..depth].iter().all(|left| left.degree().is_none()).then(|| self.lead_of(&wanted))
    }

    /// A basis of the leads whose chase changes no light.
    pub fn quiet_leads(&self) -> impl Iterator<Item = Rows> {
        self.quiet_relations().flat_map(|(relation, multiples)| {
            iter::successors(Some(self.lead_of(relation)), |lead| Some(times_t(self.shape, lead))).take(multiples)
        })
    }

    /// The relations whose leads change nothing, each with how many of its multiples by powers of t are independent.
    fn quiet_relations(&self) -> impl Iterator<Item = (&Relation, usize)> {
        self.relations.iter().enumerate().skip(chase::depth(self.shape)).filter_map(|(column, relation)| {
            let multiples = self.shape.width() - relation[column].degree()?;
            (multiples > 0).then_some((relation, multiples))
        })
    }

    fn lead_of(&self, relation: &Relation) -> Rows {
        relation[chase::depth(self.shape)..].iter().flat_map(|polynomial| to_row(self.shape, polynomial)).collect()
    }
}

/// The relation that has this remainder and a blank lead.
fn relation(shape: Shape, remainder: &[u64]) -> Relation {
    let mut relation: Relation =
        remainder.chunks(row::words(shape)).map(|cells| to_polynomial(shape, cells).0).collect();
    relation.resize(2 * chase::depth(shape), Polynomial::default());
    relation
}

/// A row as a polynomial, and the modulus.
///
/// Cell `x` is t^x on a torus. Between flat edges it is the Fibonacci polynomial f(x) = t·f(x-1) + f(x-2).
fn to_polynomial(shape: Shape, cells: &[u64]) -> (Polynomial, Polynomial) {
    let (mut sum, mut before, mut here) = (Polynomial::default(), Polynomial::default(), Polynomial::one());
    for x in 0..shape.width() {
        if row::get(cells, x) {
            sum.add_shifted(&here, 0);
        }
        if shape.wraps() {
            before = Polynomial::default();
        }
        before.add_shifted(&here, 1);
        mem::swap(&mut before, &mut here);
    }
    if shape.wraps() {
        here.add_shifted(&Polynomial::one(), 0);
    }
    (sum, here)
}

/// A polynomial as a row, by Horner's rule.
fn to_row(shape: Shape, polynomial: &Polynomial) -> Rows {
    polynomial.coefficients().fold(vec![0; row::words(shape)], |cells, coefficient| {
        let mut cells = times_t(shape, &cells);
        cells[0] ^= u64::from(coefficient);
        cells
    })
}

fn times_t(shape: Shape, rows: &[u64]) -> Rows {
    let mut product = vec![0; rows.len()];
    for (product, cells) in product.chunks_mut(row::words(shape)).zip(rows.chunks(row::words(shape))) {
        row::add_right(shape, product, cells);
        if !shape.wraps() {
            row::add_left(shape, product, cells);
        }
    }
    product
}

/// Clears everything below the diagonal, by Euclid's algorithm down each column.
fn triangulate(relations: &mut [Relation]) {
    for column in 0..relations.len() {
        let (upper, lower) = relations.split_at_mut(column + 1);
        let pivot = &mut upper[column];
        for other in lower {
            while other[column].degree().is_some() {
                reduce(pivot, other, column);
                mem::swap(pivot, other);
            }
        }
    }
}

/// Adds multiples of `pivot` until `relation` has the lower degree in this column.
fn reduce(relation: &mut Relation, pivot: &Relation, column: usize) {
    let Some(pivot_degree) = pivot[column].degree() else { return };
    while let Some(power) = relation[column].degree().and_then(|degree| degree.checked_sub(pivot_degree)) {
        for (entry, pivot_entry) in relation.iter_mut().zip(pivot).skip(column) {
            entry.add_shifted(pivot_entry, power);
        }
    }
}
