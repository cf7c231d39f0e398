use std::collections::HashMap;

use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::lights::deal::variant::scatter;
use crate::engine::lights::rules::assorted_rules;
use crate::engine::lights::{Edges, Effort, Grid, GridSolutions, Reach, Rules, Shape, States, Witness};

/// Counts up in base `states`, and says whether it has not yet come round to 0.
fn count_up(digits: &mut [u8], states: u8) -> bool {
    digits.iter_mut().any(|digit| {
        *digit = (*digit + 1) % states;
        *digit > 0
    })
}

fn assert_proof(lights: &Grid, Witness { weights }: &Witness) {
    let states = usize::from(lights.rules().states().count());
    for key in lights.rules().keys() {
        assert_eq!(Grid::of(lights.rules(), [key]).effect().weighted_total(weights) % states, 0, "{weights:?}");
    }
    let sum: usize = weights.digits().map(|(cell, weight)| usize::from(weight * lights.get(cell))).sum();
    assert_ne!(sum % states, 0, "{weights:?} proves nothing about {lights:?}");
}

/// `lengths` are those of all solutions, in order.
fn assert_solved_as(lights: &Grid, lengths: &[usize]) {
    match GridSolutions::of(lights) {
        Ok(solutions) => {
            assert_eq!(lights.rules().solution_count(solutions.nullity()), Some(lengths.len() as u64), "{lights:?}");
            let ranking = solutions.ranked(7, Effort::Brief, &Control::new()).unwrap();
            let found: Vec<_> = ranking.solutions().collect();
            assert!(found.iter().all(|presses| presses.effect().plus(lights).is_dark()), "{lights:?}");
            assert!(found.iter().map(Grid::total).eq(lengths.iter().copied().take(7)), "{lights:?}");
            assert!((1..found.len()).all(|index| !found[..index].contains(&found[index])), "{lights:?}");
            assert!(ranking.first.minimal && solutions.best().presses.total() == lengths[0], "{lights:?}");
        }
        Err(witness) => {
            assert_eq!(lengths, [0; 0], "{lights:?}");
            assert_proof(lights, &witness);
        }
    }
}

#[test]
fn agrees_with_trying_every_set_of_presses() {
    let dice = &mut Dice::seeded(1);
    let small = |rules: &Rules| rules.solution_count(rules.key_count()).is_some_and(|count| count <= 20_000);
    let all: Vec<_> = [1..=3, 2..=4, 3..=3].into_iter().flat_map(|it| assorted_rules(it, dice)).filter(small).collect();
    assert!(all.len() > 60);
    for rules in all {
        let (keys, states): (Vec<_>, _) = (rules.keys().collect(), rules.states().count());
        let reached: Vec<Vec<_>> = keys
            .iter()
            .map(|&key| (0..keys.len()).filter(|&it| rules.reached(key).contains(&keys[it])).collect())
            .collect();
        let (mut presses, mut lengths) = (vec![0; keys.len()], HashMap::<_, Vec<_>>::new());
        loop {
            let mut lights = vec![0; keys.len()];
            for (reached, times) in reached.iter().zip(&presses) {
                reached.iter().for_each(|&light| lights[light] = (lights[light] + states - times) % states);
            }
            lengths.entry(lights).or_default().push(presses.iter().map(|&times| usize::from(times)).sum());
            if !count_up(&mut presses, states) {
                break;
            }
        }
        for lights in (0..4).flat_map(|_| [scatter(&rules, dice), scatter(&rules, dice).effect()]) {
            let mut lengths =
                lengths.get(&Vec::from_iter(keys.iter().map(|&key| lights.get(key)))).cloned().unwrap_or_default();
            lengths.sort_unstable();
            assert_solved_as(&lights, &lengths);
        }
    }
}

/// Plain Gauss-Jordan elimination on the whole matrix. Returns the nullity, and the lengths of all solutions unless
/// there are too many.
fn by_plain_elimination(lights: &Grid) -> (usize, Option<Vec<usize>>) {
    let rules = lights.rules();
    let (keys, states): (Vec<_>, _) = (rules.keys().collect(), rules.states().count());
    let reached: Vec<_> = keys.iter().map(|&key| rules.reached(key)).collect();
    let equation = |light| {
        reached.iter().map(|it| u8::from(it.contains(light))).chain([(states - lights.get(*light)) % states]).collect()
    };
    let (mut rows, mut free, mut rank): (Vec<Vec<u8>>, _, _) = (keys.iter().map(equation).collect(), Vec::new(), 0);
    for column in 0..keys.len() {
        let Some(found) = (rank..keys.len()).find(|&row| rows[row][column] > 0) else {
            free.push(column);
            continue;
        };
        rows.swap(rank, found);
        let inverse = (1..states).find(|it| it * rows[rank][column] % states == 1).unwrap();
        let pivot: Vec<_> = rows[rank].iter().map(|term| term * inverse % states).collect();
        for row in rows.iter_mut().filter(|row| row[column] > 0) {
            let factor = states - row[column];
            row.iter_mut().zip(&pivot).for_each(|(term, other)| *term = (*term + factor * other) % states);
        }
        rows[rank] = pivot;
        rank += 1;
    }
    if rows[rank..].iter().any(|row| row[keys.len()] > 0) {
        return (free.len(), Some(Vec::new()));
    }
    if rules.solution_count(free.len()).is_none_or(|count| count > 4000) {
        return (free.len(), None);
    }
    let (mut choice, mut lengths) = (vec![0; free.len()], Vec::new());
    loop {
        let presses = |row: &Vec<u8>| {
            free.iter()
                .zip(&choice)
                .fold(row[keys.len()], |sum, (&key, times)| (sum + (states - row[key]) * times) % states)
        };
        lengths.push(rows[..rank].iter().map(presses).chain(choice.iter().copied()).map(usize::from).sum());
        if !count_up(&mut choice, states) {
            lengths.sort_unstable();
            return (free.len(), Some(lengths));
        }
    }
}

#[test]
fn agrees_with_plain_gaussian_elimination() {
    let dice = &mut Dice::seeded(2);
    for rules in [3..=6, 4..=9].map(|sides| assorted_rules(sides, dice)).concat() {
        for lights in [scatter(&rules, dice), scatter(&rules, dice).effect()] {
            let (nullity, lengths) = by_plain_elimination(&lights);
            assert_eq!(rules.nullity(), nullity, "{rules:?}");
            if let Some(lengths) = lengths {
                assert_solved_as(&lights, &lengths);
            }
        }
    }
}

#[test]
fn agrees_with_the_classic_solver_on_classic_boards() {
    let dice = &mut Dice::seeded(3);
    for (side, edges) in [(4, Edges::Flat), (9, Edges::Flat), (16, Edges::Flat), (6, Edges::Wrap), (10, Edges::Wrap)] {
        let lights = scatter(&Rules::classic(Shape::new(side, side, edges).unwrap()), dice).effect();
        let found = super::Solutions::of(&lights).unwrap().shortest(1, Effort::Brief.work(), &Control::new()).unwrap();
        let classic = GridSolutions::of(&lights).unwrap().best();
        assert_eq!((found.solutions[0].total(), found.is_proven), (classic.presses.total(), true), "{side}");
    }
}

#[test]
fn a_search_that_runs_out_of_work_says_so_and_keeps_the_best_it_knew() {
    let rules =
        Rules::classic(Shape::new(11, 11, Edges::Flat).unwrap()).with_states(States::Five).with_reach(Reach::Square);
    let presses = scatter(&rules, &mut Dice::seeded(4));
    let solutions = super::Solutions::quiet(&rules).like(&presses);
    let found = solutions.shortest(1, 1 << 18, &Control::new()).unwrap();
    assert_eq!((solutions.nullity(), found.is_proven), (21, false));
    assert!(found.solutions[0].total() < presses.total() && found.solutions[0].effect() == presses.effect());
    let again = solutions.like(&found.solutions[0]).shortest(1, 0, &Control::new()).unwrap();
    assert!(again.solutions[0].total() <= found.solutions[0].total());
    let control = Control::new();
    control.cancel();
    assert!(solutions.shortest(1, u64::MAX, &control).is_err());
}
