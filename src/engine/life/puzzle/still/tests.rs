use jiff::ToSpan;
use jiff::civil::date;

use super::deal::MOST_EFFORT;
use super::deduction::{Foresight, easiest_step, objection};
use super::tally::Tally;
use super::{Recipe, example};
use crate::engine::dice::Dice;
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Goal, Grid, Order, Place, Puzzle};
use crate::engine::life::why::{Cause, Fate};
use crate::engine::playable::Daily;
use crate::engine::{Cancelled, Control};

/// The ways to make `given` still by adding at most so many cells, by a search that shares nothing with the dealer.
/// A way that only adds to a shorter one may be left out.
pub fn stillings(given: &Grid, most: usize) -> Vec<Grid> {
    let mut found = Vec::new();
    search(&mut given.clone(), &mut given.with_only([]), most, &mut found);
    found.iter().map(|whole| whole.toggled(given)).collect()
}

/// Every change needs a new cell on it or beside it. Places that have been tried already are `barred`.
fn search(cells: &mut Grid, barred: &mut Grid, most: usize, found: &mut Vec<Grid>) {
    let is_full = |cell| cells.has(cell) && cells.neighbourhood(cell).neighbours >= 3;
    let is_free = |&place: &Place| {
        cells.contains(place) && !cells.has(place) && !barred.has(place) && !place.around().into_iter().any(is_full)
    };
    let choices = |change: Place| match cells.fate(change) {
        Fate::Dies(Cause::TooMany) => Vec::new(),
        _ => change.around().into_iter().chain([change]).filter(is_free).collect(),
    };
    let Some(mut choices) = cells.changes().map(choices).min_by_key(Vec::len) else { return found.push(cells.clone()) };
    choices.retain(|_| most > 0);
    for &place in &choices {
        cells.toggle(place);
        search(cells, barred, most - 1, found);
        cells.toggle(place);
        barred.toggle(place);
    }
    for place in choices {
        barred.toggle(place);
    }
}

fn dealt(grade: Grade, seed: u64) -> Puzzle {
    Order::Grade { grade, seed }.deal(&Control::new()).unwrap()
}

/// Monday 21 December 2026, and the six days after it.
fn week() -> impl Iterator<Item = Order> {
    (0..7).map(|days| date(2026, 12, 21) + days.days()).map(|day| Order::Daily(Daily::begun(day, day)))
}

fn puzzle(given: &str, solution: &str) -> Puzzle {
    Puzzle::checked(Goal::Still, given.parse().unwrap(), solution.parse().unwrap()).unwrap()
}

fn is_deducible(puzzle: &Puzzle, foresight: Foresight) -> bool {
    let mut tally = Tally::of(&puzzle.given);
    while let Some(step) = easiest_step(&mut tally, foresight, MOST_EFFORT) {
        tally.toggle(step.forced[0]);
    }
    tally.cells().is_still()
}

#[test]
fn every_puzzle_has_one_solution_at_par_and_needs_the_reasoning_of_its_grade() {
    let seeded = |(grade, seeds)| (0..seeds).map(move |seed| Order::Grade { grade, seed });
    for order in Grade::ALL.into_iter().zip([20, 8, 2]).flat_map(seeded).chain(week()) {
        let (puzzle, Recipe { grade, size, par }) = (order.deal(&Control::new()).unwrap(), order.recipe());
        assert_eq!((puzzle.given.size(), puzzle.par()), (size, par), "{order:?}");
        assert_eq!(stillings(&puzzle.given, par), std::slice::from_ref(&puzzle.solution), "{order:?}");
        let ladder = [Foresight::Counting, Foresight::Supposing(0), Foresight::Supposing(1)];
        let needed = ladder.into_iter().position(|foresight| is_deducible(&puzzle, foresight));
        assert_eq!(needed, Some(usize::from(grade.number()) - 1), "{order:?}");
    }
    assert_eq!(stillings(&example().given, 2), [example().solution]);
}

#[test]
fn seeds_and_dates_deal_the_same_for_ever() {
    let seeded = Grade::ALL.map(|grade| Order::Grade { grade, seed: 5 });
    let given = seeded.into_iter().chain(week()).map(|order| order.deal(&Control::new()).unwrap().given.to_string());
    let pinned = [
        "1100000/0010110/0000101/0100101/0101010/1001100",
        "10100000/11010000/00010001/11010001/00000000/00111010/01100010/00000001",
        "0000101100/0010101010/0011000000/0000000011/0001001000/1001001001/1001001010/0101001010/0100010001/0011010000",
        "0110010/1010101/0100101/0000010/1110000/1001000",
        "0001100/0001000/0101000/0011010/0000100/0010101/0100110",
        "00000000/01010011/10101001/01000100/00000000/11000100/01000100",
        "00000011/00001010/11110001/00001110/11010000/00000100/01001011/11000000",
        "110011010/100000001/010100001/010111010/001000000/001010000/001010100/110001010/000000010",
        "000100100/000011100/010000000/001010010/100010110/001010000/000001001/101101011/010000000",
        "0000000000/0001011100/0111100001/0000000010/1111110100/0000010001/0111010001/0000110000/1000000000/1100000110",
    ];
    assert_eq!(Vec::from_iter(given), pinned);
    // A small change to the reasoning alters only one deal in many.
    let many = Grade::ALL
        .into_iter()
        .zip([40, 20, 4])
        .flat_map(|(grade, seeds)| (0..seeds).map(move |seed| dealt(grade, seed)));
    let bytes = many.flat_map(|puzzle| puzzle.given.to_string().into_bytes());
    assert_eq!(
        bytes.fold(0_u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
        10_747_775_119_668_561_959
    );
}

#[test]
fn the_week_grows_harder() {
    for [earlier, later] in Vec::from_iter(week().map(Order::recipe)).array_windows() {
        assert!(earlier.par < later.par && earlier.grade <= later.grade && earlier.size <= later.size);
    }
}

#[test]
fn a_deal_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    assert_eq!(Order::Grade { grade: Grade::Three, seed: 0 }.deal(&control), Err(Cancelled));
}

#[test]
fn deductions_hold_in_every_still_life_of_a_small_frame() {
    let (frame, mut dice) = (Grid::empty(4, 4), Dice::seeded(1));
    let of_bits = |bits: u64| frame.with_only(frame.places().filter(|place| bits >> (4 * place.y + place.x) & 1 == 1));
    let still: Vec<_> = (0..1 << 16).map(of_bits).filter(Grid::is_still).collect();
    assert_eq!(still.len(), 83);
    let (mut objections, mut steps) = (0, 0);
    for whole in still.iter().cycle().take(300) {
        let given = frame.with_only(whole.live().filter(|_| dice.below(3) > 0));
        let around: Vec<_> = still.iter().filter(|life| given.live().all(|cell| life.has(cell))).collect();
        let mut tally = Tally::of(&given);
        for place in frame.places().filter(|&place| !given.has(place)) {
            let is_ruled_out = objection(&mut tally, place, Foresight::Supposing(3)).is_some();
            assert!(!is_ruled_out || around.iter().all(|life| !life.has(place)), "{given} {place:?}");
            objections += usize::from(is_ruled_out);
        }
        for forced in easiest_step(&mut tally, Foresight::Supposing(3), 6).into_iter().flat_map(|step| step.forced) {
            assert!(around.iter().all(|life| life.has(forced)), "{given} {forced:?}");
            steps += 1;
        }
        let fewest = around.iter().map(|life| life.count() - given.count()).min().unwrap();
        let shortest = around.iter().filter(|life| life.count() == given.count() + fewest);
        assert_eq!(stillings(&given, fewest).len(), shortest.count(), "{given}");
    }
    assert!(objections > 1000 && steps > 50, "{objections} {steps}");
}

#[test]
fn tips_lead_from_any_position_to_the_solution_by_reasoning() {
    let mut dice = Dice::seeded(2);
    for (grade, seed) in Grade::ALL.into_iter().zip([12, 6, 2]).flat_map(|(grade, n)| (0..n).map(move |it| (grade, it)))
    {
        let puzzle = dealt(grade, seed);
        for _ in 0..4 {
            let odds = |place| if puzzle.solution.has(place) { 3 } else { 15 };
            let empty = puzzle.given.places().filter(|&place| !puzzle.given.has(place));
            let mut added: Vec<_> = empty.filter(|&place| dice.below(odds(place)) == 0).collect();
            while !puzzle.is_solved_by(&puzzle.given.with_only(added.iter().copied())) {
                let tip = puzzle.tip(&added);
                let (place, text) = (tip.answer.unwrap(), tip.sentences.join(" "));
                assert!(!text.contains("Try each") && !text.contains('?'), "{text}");
                assert_ne!(puzzle.solution.has(place), added.contains(&place), "{text}");
                if added.extract_if(.., |cell| *cell == place).count() == 0 {
                    added.push(place);
                }
            }
        }
    }
}

#[test]
fn tips_read_as_a_player_would_say_them() {
    let solved = |puzzle: Puzzle| {
        let mut added = Vec::new();
        let steps = (0..puzzle.par()).map(|_| {
            let tip = puzzle.tip(&added);
            added.extend(tip.answer);
            tip.sentences.join(" ")
        });
        format!("{}\n{}\n", puzzle.given, Vec::from_iter(steps).join("\n"))
    };
    let by_par_alone = puzzle("0000/0110/0100/0000", "0000/0000/0010/0000");
    insta::assert_snapshot!([solved(example()), solved(dealt(Grade::Three, 5)), solved(by_par_alone)].join("\n"));
}

#[test]
fn a_wrong_cell_is_blamed_for_its_own_fault() {
    let reason = |puzzle: &Puzzle, added: &[(i32, i32)]| {
        let tip = puzzle.tip(&Vec::from_iter(added.iter().map(|&(x, y)| Place { x, y })));
        (tip.answer.map(|Place { x, y }| (x, y)).unwrap(), tip.sentences[1].clone())
    };
    let crowded = "Cell A has too many neighbours, and adding more cannot mend that.";
    assert_eq!(reason(&example(), &[(2, 1)]), ((2, 1), crowded.into()));
    assert_eq!(reason(&example(), &[(0, 3), (2, 1)]).0, (2, 1));
    assert_eq!(reason(&example(), &[(0, 0)]).1, "Keeping A would leave no way to stop a birth at B.");
    let corner = puzzle("11000/10000/00000/00000/00000", "00000/01000/00000/00000/00000");
    assert_eq!(reason(&corner, &[(4, 4)]).1, "Any still life with cell A is over par, which adds only one.");
}
