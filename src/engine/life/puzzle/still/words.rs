//! The tips: a deduction, or the case against a wrong cell, as a player would say it.

use super::deal::MOST_EFFORT;
use super::deduction::{Foresight, Objection, Step, easiest_step, objection};
use super::tally::{Crowding, Tally, Trouble};
use crate::engine::grade::Grade;
use crate::engine::life::puzzle::{Place, Puzzle, Tip};
use crate::engine::text::{agreeing, amount, listed, number};
use crate::engine::tip::Rung;

/// Where no step of a dealt puzzle applies, a tip may look this far, and take this much effort.
const FURTHEST: Foresight = Foresight::Supposing(3);
const UTMOST_EFFORT: usize = 6;

pub fn grade_title(grade: Grade) -> &'static str {
    match grade {
        Grade::One => "Counting",
        Grade::Two => "Looking ahead",
        Grade::Three => "Chains",
    }
}

pub fn grade_description(grade: Grade) -> &'static str {
    match grade {
        Grade::One => "Counting neighbours shows where each cell must go.",
        Grade::Two => "You will need to ask what a cell would lead to.",
        Grade::Three => "You will need to follow one cell to another that it forces.",
    }
}

/// The puzzle must have only one solution at par, since any cell that is not in it is called wrong.
pub fn tip(puzzle: &Puzzle, added: &[Place]) -> Tip {
    let mut tally = Tally::of(&puzzle.given.with_only(puzzle.given.live().chain(added.iter().copied())));
    let wrong: Vec<_> = added.iter().copied().filter(|&cell| !puzzle.solution.has(cell)).collect();
    if let Some(&latest) = wrong.first() {
        let blamed = wrong.iter().find_map(|&cell| Some((cell, Some(case_against(cell, tally.clone())?))));
        let (cell, objection) = blamed.unwrap_or((latest, None));
        return take_away(cell, objection, puzzle.par());
    }
    let step = easiest_step(&mut tally, Foresight::Supposing(1), MOST_EFFORT);
    match step.or_else(|| easiest_step(&mut tally, FURTHEST, UTMOST_EFFORT)) {
        Some(step) => add(&step, &tally),
        None => add_for_par(puzzle, &tally),
    }
}

/// The objection to a cell that is there already, unless it would stand without that cell too.
fn case_against(cell: Place, mut tally: Tally) -> Option<Objection> {
    tally.toggle(cell);
    objection(&mut tally, cell, Foresight::Supposing(1)).filter(|objection| match *objection {
        Objection::Crowds(_) => true,
        Objection::DeadEnd { trouble, .. } => !tally.troubles().contains(&trouble) || tally.slack(trouble).is_some(),
    })
}

fn take_away(cell: Place, objection: Option<Objection>, par: usize) -> Tip {
    let mut tip = Tip::default();
    let letter = tip.name(cell, Rung::Where);
    let why = match objection {
        Some(Objection::Crowds(Crowding::Other(other))) => {
            let other = tip.name(other, Rung::Why);
            format!("With cell {letter}, cell {other} has too many neighbours, and adding more cannot mend that.")
        }
        Some(Objection::Crowds(Crowding::Itself)) => {
            format!("Cell {letter} has too many neighbours, and adding more cannot mend that.")
        }
        Some(Objection::DeadEnd { forced, trouble }) => {
            format!("Keeping {letter} would {}.", dead_end(&forced, trouble, &mut tip))
        }
        None => format!("Any still life with cell {letter} is over par, which adds only {}.", number(par)),
    };
    tip.sentences = [format!("Look at {letter}, a cell that you added."), why, format!("So take {letter} away.")];
    tip.answer = Some(cell);
    tip
}

fn add(step: &Step, tally: &Tally) -> Tip {
    let mut tip = Tip::default();
    let (symptom, need) = symptom_and_need(step.trouble, tally, &mut tip);
    let why = format!("{need} {}", objections(step, &mut tip));
    let places = listed(Vec::from_iter(step.forced.iter().map(|&place| tip.name(place, Rung::What))), "and");
    let what = match step.forced.len() {
        1 => format!("That leaves {places}: add a cell there."),
        _ => format!("That leaves {places}: add a cell at each."),
    };
    (tip.sentences, tip.answer) = ([symptom, why, what], step.forced.first().copied());
    tip
}

/// The last resort, for a position that only the count of cells decides.
fn add_for_par(puzzle: &Puzzle, tally: &Tally) -> Tip {
    let mut tip = Tip::default();
    let Some(trouble) = tally.tightest_trouble() else { return tip };
    let (symptom, need) = symptom_and_need(trouble, tally, &mut tip);
    let par = number(puzzle.par());
    let why = format!("{need} Several places have room, but par adds only {par} in all. Try each, and count.");
    tip.answer = tally.remedies(trouble).find(|&place| puzzle.solution.has(place));
    let what = tip.answer.map(|place| format!("Par has a cell at {}: add it.", tip.name(place, Rung::What)));
    tip.sentences = [symptom, why, what.unwrap_or_default()];
    tip
}

fn symptom_and_need(trouble: Trouble, tally: &Tally, tip: &mut Tip) -> (String, String) {
    let letter = tip.name(trouble.place(), Rung::Where);
    match trouble {
        Trouble::Lonely(cell) => (
            format!(
                "Cell {letter} has {}, so it would die.",
                amount(tally.cells().neighbourhood(cell).neighbours, "neighbour")
            ),
            format!(
                "Cell {letter} needs {}.",
                if tally.need(trouble) == 1 { "another neighbour" } else { "two neighbours" }
            ),
        ),
        Trouble::Birth(_) => (
            format!("Place {letter} has three neighbours, so a cell would be born there."),
            format!("Place {letter} needs a fourth neighbour, or a cell of its own."),
        ),
    }
}

/// The case against the places that are ruled out, from the plainest to the hardest to see.
fn objections(step: &Step, tip: &mut Tip) -> String {
    let mut letters = |is_meant: &dyn Fn(&Objection) -> bool| {
        let meant = step.ruled_out.iter().filter(|(_, objection)| is_meant(objection));
        let mut letters = Vec::from_iter(meant.map(|&(place, _)| tip.name(place, Rung::Why)));
        letters.sort_unstable();
        letters
    };
    let mut sentences = Vec::new();
    // Which cell is crowded can be seen at once, and naming each would hide the board under letters.
    let crowding = letters(&|objection| matches!(objection, Objection::Crowds(Crowding::Other(_))));
    if !crowding.is_empty() {
        sentences.push(format!("Adding {} would crowd a cell that has three neighbours.", listed(crowding, "or")));
    }
    let crowded = letters(&|objection| *objection == Objection::Crowds(Crowding::Itself));
    if !crowded.is_empty() {
        let has = agreeing(crowded.len(), "has", "have");
        sentences.push(format!("{} {has} too many neighbours for a cell to live there.", listed(crowded, "and")));
    }
    let mut dead_ends = Vec::new();
    for (_, objection) in &step.ruled_out {
        if objection.effort() > 0 && !dead_ends.contains(&objection) {
            dead_ends.push(objection);
        }
    }
    dead_ends.sort_by_key(|objection| objection.effort());
    let dead_ends = Vec::from_iter(dead_ends.into_iter().map(|it| (it, letters(&|objection| objection == it))));
    for (objection, places) in dead_ends {
        if let Objection::DeadEnd { forced, trouble } = objection {
            sentences.push(format!("Adding {} would {}.", listed(places, "or"), dead_end(forced, *trouble, tip)));
        }
    }
    if sentences.is_empty() { "The frame leaves no choice of where.".into() } else { sentences.join(" ") }
}

/// What a cell would do: "leave no way to stop a birth at C".
fn dead_end(forced: &[Place], trouble: Trouble, tip: &mut Tip) -> String {
    let forced = listed(Vec::from_iter(forced.iter().map(|&place| tip.name(place, Rung::Why))), "and then");
    let first = if forced.is_empty() { forced } else { format!("force you to add {forced}, which would ") };
    let letter = tip.name(trouble.place(), Rung::Why);
    match trouble {
        Trouble::Lonely(_) => format!("{first}leave {letter} no room for two neighbours"),
        Trouble::Birth(_) => format!("{first}leave no way to stop a birth at {letter}"),
    }
}
