//! Every method, on every instruction set of this processor, against the table itself.

use super::*;
use crate::engine::dice::Dice;
use crate::engine::life::rule::{CENTRE, Neighbourhood};

type States = [[CellState; 64]; 64];

/// A rule by counts, with one block in `rarity` changed, or none if that is 0.
fn any_table(dice: &mut Dice, neighbourhood: Neighbourhood, rarity: usize) -> Transitions {
    let by_counts = Transitions::of_counts(dice.bits() as u16 & 0x1fe, dice.bits() as u16 & 0x1ff);
    let changed: [bool; 512] = std::array::from_fn(|block| block > 0 && rarity > 0 && dice.below(rarity) == 0);
    Transitions::from_fn(|block| {
        let block = block & neighbourhood.mask();
        by_counts.lives(block) != changed[usize::from(block)]
    })
}

fn naive_step(states: &States, transitions: &Transitions, last_state: CellState) -> States {
    let mut next = *states;
    for (y, x) in (1..63).flat_map(|y| (1..63).map(move |x| (y, x))) {
        let block: u16 = (0..9).map(|bit| u16::from(states[y + bit / 3 - 1][x + bit % 3 - 1] == 1) << bit).sum();
        next[y][x] = match states[y][x] {
            state if (state == 0 || block & CENTRE != 0) && transitions.lives(block) => 1,
            state if state == 0 || state == last_state => 0,
            state => state + 1,
        };
    }
    next
}

fn assert_matches_naive(dice: &mut Dice, transitions: Transitions, last_state: CellState, generations: u32) {
    let family = match last_state {
        1 => Family::TwoState(transitions),
        _ => Family::Generations { transitions, last_state },
    };
    let mut any_state = |_| [0, 1, dice.below(usize::from(last_state) + 1) as u8, last_state - 1][dice.below(4)];
    let mut first: States = std::array::from_fn(|_| std::array::from_fn(&mut any_state));
    // Half of the squares have only a patch, as the rest may be passed over.
    if dice.below(2) == 0 {
        let [columns, rows] = [(); 2].map(|()| 16 + dice.below(24)).map(|start| start..start + 8);
        for (y, x) in
            (0..64 * 64).map(|at| (at / 64, at % 64)).filter(|(y, x)| !rows.contains(y) || !columns.contains(x))
        {
            first[y][x] = 0;
        }
    }
    let (is_odd, tables) = (dice.below(2), transitions.by_parity());
    let by_turns = tables.iter().cycle().skip(is_odd).take(generations as usize);
    let last = by_turns.fold(first, |states, table| naive_step(&states, table, last_state));
    let layer =
        |states: &States, digit| Square(states.map(|row| (0..64).map(|x| u64::from(row[x] >> digit & 1) << x).sum()));
    let (rim, end) = (generations as usize, 64 - generations as usize);
    let middle = |square: &Square| Vec::from_iter(square.0[rim..end].iter().map(|row| row << rim >> (2 * rim)));
    for cpu in Cpu::available() {
        let mut kernel = Kernel::<8>::new(&family, cpu).unwrap();
        let mut squares = std::array::from_fn(|digit| layer(&first, digit));
        kernel.start_at(is_odd == 1);
        kernel.evolve(&mut squares, generations);
        for (digit, square) in squares.iter().enumerate() {
            assert!(middle(square) == middle(&layer(&last, digit)), "{family} on {cpu:?} after {generations}");
        }
    }
}

#[test]
fn two_state_tables_of_every_kind_are_applied_exactly() {
    let dice = &mut Dice::seeded(1);
    for generations in [1, 2, 8, 9, 16] {
        assert_matches_naive(dice, Transitions::of_counts(0b1000, 0b1100), 1, generations);
        for (neighbourhood, rarity) in
            Neighbourhood::ALL.into_iter().flat_map(|it| [0, 2, 20, 200].map(|rarity| (it, rarity)))
        {
            let table = any_table(dice, neighbourhood, rarity);
            assert_matches_naive(dice, table, 1, generations);
            assert_matches_naive(dice, Transitions::from_fn(|block| !table.lives(block)), 1, generations);
        }
    }
}

#[test]
fn each_isotropic_shape_can_be_an_exception() {
    let (dice, moore) = (&mut Dice::seeded(3), Neighbourhood::Moore);
    let life = Transitions::of_counts(0b1000, 0b1100);
    for (_, ring) in (1..8).flat_map(|count| moore.letters(count)) {
        for centre in [0, CENTRE] {
            let shape = Vec::from_iter(moore.alike(ring).map(|ring| moore.block(ring) | centre));
            let table = Transitions::from_fn(|block| life.lives(block) != shape.contains(&block));
            // Each quarter of the square is as crowded as suits some of the counts.
            let mut any_row = |y| (0..64).map(|x| u64::from(dice.below(5) <= y / 16) << x).sum();
            let first = Square(std::array::from_fn(&mut any_row));
            for cpu in Cpu::available() {
                let (formula, mut square) = (&Isotropic::new(&table, cpu).unwrap(), first);
                cpu.run(Evolve { formula, square: &mut square, generations: 1 });
                for (y, x) in (1..63).flat_map(|y| (0..62).map(move |x| (y, x))) {
                    let block = (0..3).map(|row| ((first.0[y + row - 1] >> x & 7) as u16) << (3 * row)).sum();
                    assert!(table.lives(block) == (square.0[y] >> (x + 1) & 1 == 1), "{shape:?} on {cpu:?}");
                }
            }
        }
    }
}

#[test]
fn named_rules_of_each_method_are_applied_exactly() {
    let dice = &mut Dice::seeded(4);
    for rule in
        ["B2/S", "B2/S345", "B34/S34", "B2-a/S12", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B03/S2-i8"]
    {
        let Family::TwoState(table) = rule.parse::<crate::engine::life::AnyRule>().unwrap().family else {
            panic!("{rule}")
        };
        let last_states: &[CellState] = if table.lives(0) { &[1] } else { &[1, 2, 3, 6] };
        last_states.iter().for_each(|&last_state| assert_matches_naive(dice, table, last_state, 12));
    }
}

#[test]
fn cells_age_through_any_number_of_states() {
    let dice = &mut Dice::seeded(2);
    for last_state in [2, 3, 4, 5, 6, 7, 8, 17, 31, 32, 100, 128, 254, 255] {
        assert_matches_naive(dice, Transitions::of_counts(0b1000, 0b1100), last_state, 3);
        for (neighbourhood, rarity) in Neighbourhood::ALL.into_iter().zip([0, 2, 0]).chain([(Neighbourhood::Moore, 2)])
        {
            let (table, generations) = (any_table(dice, neighbourhood, rarity), 1 + dice.below(8) as u32);
            assert_matches_naive(dice, table, last_state, generations);
        }
    }
}

#[test]
fn equal_bytes_have_their_bits() {
    assert_eq!(equal_bytes(*b"abracadabra\xe1 \x00aa", b'a'), 0b1100_0100_1010_1001);
}
