use std::collections::BTreeSet;

use num_bigint::{BigInt, BigUint};

use super::*;
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::life::soup::Soup;
use crate::engine::life::{Bounds, Budget, BudgetError};

const ANY: Budget = Budget::UNLIMITED;

type Points = BTreeSet<(i64, i64)>;

fn number(dice: &mut Dice, reach: usize) -> i64 {
    dice.below(2 * reach + 1) as i64 - reach as i64
}

fn scatter(dice: &mut Dice) -> Points {
    let reach = 1 << dice.below(7);
    (0..dice.below(200)).map(|_| (number(dice, reach), number(dice, reach))).collect()
}

fn tree<'a>(points: impl IntoIterator<Item = &'a (i64, i64)>) -> Cells {
    Cells::from_points(points.into_iter().copied())
}

fn rectangle((x0, y0): (i64, i64), (x1, y1): (i64, i64)) -> Bounds {
    Bounds::spanning((&x0.into(), &y0.into()), (&x1.into(), &y1.into()))
}

#[test]
fn a_tree_holds_and_measures_its_points() {
    let mut dice = Dice::seeded(1);
    for _ in 0..200 {
        let points = scatter(&mut dice);
        let cells = tree(&points);
        assert_eq!(cells.points().into_iter().collect::<Points>(), points);
        assert_eq!(cells.population(), points.len().into());
        let (xs, ys) = (points.iter().map(|point| point.0), points.iter().map(|point| point.1));
        let corners = xs.clone().min().zip(ys.clone().min()).zip(xs.max().zip(ys.max()));
        assert_eq!(cells.bounds(), corners.map(|(from, to)| rectangle(from, to)));
    }
}

#[test]
fn edits_agree_with_plain_sets() {
    let mut dice = Dice::seeded(2);
    for _ in 0..200 {
        let (a, b) = (scatter(&mut dice), scatter(&mut dice));
        let (cells, other) = (tree(&a), tree(&b));
        assert_eq!(cells.joined(&other, ANY), Ok(tree(a.union(&b))));
        assert_eq!(cells.without(&other, ANY), Ok(tree(a.difference(&b))));
        assert_eq!(cells.mirrored(ANY), Ok(Cells::from_points(a.iter().map(|&(x, y)| (-1 - x, y)))));
        assert_eq!(cells.rotated(ANY), Ok(Cells::from_points(a.iter().map(|&(x, y)| (-1 - y, x)))));

        let [dx, dy] = [(); 2].map(|()| number(&mut dice, 20) << dice.below(6));
        let moved = Cells::from_points(a.iter().map(|&(x, y)| (x + dx, y + dy)));
        assert_eq!(cells.shifted(&dx.into(), &dy.into(), ANY), Ok(moved));

        let inside = a.iter().filter(|&&(x, y)| (x - dx) * (x - 3) <= 0 && (y - dy) * (y + 2) <= 0);
        assert_eq!(cells.cropped(&rectangle((dx, dy), (3, -2)), ANY), Ok(tree(inside)));
    }
}

#[test]
fn edits_work_at_astronomic_sizes() {
    let side = BigUint::from(10u8).pow(100);
    let area = Bounds { x: BigInt::from(-7).pow(99), y: 3.into(), width: side.clone(), height: &side + 1u8 };
    let filled = Cells::filled(&area, ANY).unwrap();
    assert_eq!((filled.population(), filled.bounds()), (&side * (&side + 1u8), Some(area.clone())));

    let far = Cells::from_points([(0, 0), (2, 1)]).shifted(&area.x, &area.y, ANY).unwrap();
    assert_eq!(filled.without(&far, ANY).unwrap().population(), filled.population() - 2u8);
    assert_eq!(far.at_origin(ANY).unwrap().points(), [(0, 0), (2, 1)]);
}

#[test]
fn edits_stop_at_their_budget_or_when_cancelled() {
    let soup = Soup { width: 512, height: 512, percent: 50, seed: 1 };
    let (cells, control) = (soup.cells(ANY).unwrap(), Control::new());
    let edits = |memory| {
        let budget = Budget::new(memory, &control);
        let results = [
            soup.cells(budget),
            cells.shifted(&3.into(), &5.into(), budget),
            cells.joined(&tree(&[(0, 0)]), budget),
            cells.cropped(&rectangle((0, 0), (99, 99)), budget),
            cells.rotated(budget),
            cells.mirrored(budget),
        ];
        results.map(Result::err)
    };
    assert_eq!(edits(2 << 20), [None; 6]);
    assert_eq!(edits(1 << 17), [Some(BudgetError::OutOfMemory { limit: 1 << 17 }); 6]);
    control.cancel();
    assert_eq!(edits(2 << 20), [Some(BudgetError::Cancelled); 6]);
}
