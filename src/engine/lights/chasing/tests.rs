use super::*;
use crate::engine::dice::Dice;
use crate::engine::lights::{Board, Edges, Position, Reach, Shape, States};

fn shapes(sides: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = Shape> {
    let sizes = sides.clone().flat_map(move |width| sides.clone().map(move |height| (width, height)));
    sizes.flat_map(|(width, height)| [Edges::Flat, Edges::Wrap].map(|edges| Shape::new(width, height, edges))).flatten()
}

fn random(rules: &Rules, dice: &mut Dice) -> Grid {
    Grid::of_digits(rules, rules.keys().map(|key| (key, dice.below(rules.states().count().into()) as u8)))
}

fn solvable(rules: &Rules, dice: &mut Dice) -> GridGame {
    let goal = if dice.below(2) == 0 { Grid::dark(rules) } else { random(rules, dice) };
    Position { board: random(rules, dice).effect().plus(&goal), goal }.game().unwrap()
}

/// Follows the plan's first press to a win, but now and then strays. The plan has to shrink with each press of its own.
fn follow(mut game: GridGame, mut strays: usize, dice: &mut Dice) {
    let (chase, keys) = (Chase::new(game.rules()), Vec::from_iter(game.rules().keys()));
    let mut promised = usize::MAX;
    while !game.is_won() {
        let Plan { presses, stage } = chase.plan(&game).unwrap();
        assert!(presses.len() < promised, "{:?} after {:?}", game.start(), game.moves());
        let is_remedying = matches!(stage, Stage::Remedying { .. });
        if strays > 0 && dice.below(if is_remedying { 2 } else { keys.len() }) == 0 {
            game.press(keys[dice.below(if is_remedying { keys.len().div_ceil(3) } else { keys.len() })]);
            (strays, promised) = (strays - 1, usize::MAX);
        } else {
            assert_eq!(Grid::of(game.rules(), presses.iter().copied()).effect(), game.wrong().negated());
            // A tip also solves the board, to compare lengths. On the larger ones that would make the test slow.
            if keys.len() <= 20 {
                assert_eq!(Tip::of(&game).unwrap().press(), Some(presses[0]));
            }
            game.press(presses[0]);
            promised = presses.len();
        }
    }
}

#[test]
fn chasing_wins_every_classic_game_from_any_position() {
    let dice = &mut Dice::seeded(1);
    let long = [(30, 2), (2, 30), (9, 9)].map(|(width, height)| Shape::nearest_playable(width, height, Edges::Flat));
    for shape in shapes(2..=7).chain(long) {
        for strays in [0, 4] {
            follow(solvable(&Rules::classic(shape), dice), strays, dice);
        }
    }
}

#[test]
fn chasing_wins_every_variant_from_any_position() {
    let dice = &mut Dice::seeded(2);
    let shapes = Vec::from_iter(shapes(2..=5));
    for (states, reach) in States::ALL.into_iter().flat_map(|states| Reach::ALL.map(|reach| (states, reach))) {
        for round in 0..10 {
            let shape = shapes[dice.below(shapes.len())];
            let holes = Board::of(shape, shape.cells().skip(1).filter(|_| round % 2 == 1 && dice.below(5) == 0));
            let rules = Rules::classic(shape).with_states(states).with_reach(reach).with_holes(holes).unwrap();
            follow(solvable(&rules, dice), round % 3, dice);
        }
    }
}

#[test]
fn the_largest_boards_have_a_plan_that_wins() {
    let dice = &mut Dice::seeded(3);
    for (side, edges) in [(30, Edges::Flat), (29, Edges::Flat), (12, Edges::Wrap)] {
        let mut game = solvable(&Rules::classic(Shape::nearest_playable(side, side, edges)), dice);
        let plan = Chase::new(game.rules()).plan(&game).unwrap();
        assert!(plan.presses.into_iter().all(|key| game.press(key)) && game.is_won());
    }
}

#[test]
fn the_classic_table_is_the_well_known_one() {
    let line = |Remedy { left, press }: &Remedy| format!("{} {}", &left.to_string()[24..], &press.to_string()[..5]);
    assert_eq!(
        Vec::from_iter(ChaseTable::new(Shape::CLASSIC).remedies.iter().map(line)),
        ["11100 01000", "11011 00100", "10110 00001", "10001 11000", "01101 10000", "01010 10010", "00111 00010"]
    );
}

#[test]
fn the_tips_take_as_many_presses_as_they_say() {
    let mut game = GridGame::new("01110/01100/11110/01111/00010".parse::<Board>().unwrap().into()).unwrap();
    let length = Tip::of(&game).unwrap().length.unwrap();
    while let Some(tip) = Tip::of(&game) {
        game.press(tip.press().unwrap());
    }
    let presses = game.moves().len();
    assert!(game.is_won());
    assert_eq!(length, format!("Chasing is easy, but seldom par: {presses} presses from here, where 3 would do."));
}
