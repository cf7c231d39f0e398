//! The next step of chasing, in words.

use super::{Chase, ChaseTable, Plan, Stage};
use crate::engine::lights::proof::Proof;
use crate::engine::lights::{Board, Cell, Grid, GridGame, Reach, Rules};
use crate::engine::text::{agreeing, counted, grouped, listed, number};
use crate::engine::tip::Sentences;

/// More columns than this are counted instead of listed.
const MOST_LISTED: usize = 6;

#[derive(Clone, Debug)]
pub struct Tip {
    pub sentences: Sentences,
    /// The lights that the first sentence points to. Where there is no solution, the weights of the proof.
    pub focus: Grid,
    /// How often to press which keys. The last sentence is about the first of them.
    pub keys: Grid,
    /// What a chase has left, where the table has the remedy.
    pub left: Option<Board>,
    /// How chasing compares with the shortest way from here.
    pub length: Option<String>,
}

impl Tip {
    /// For a game that is not won.
    pub fn of(game: &GridGame) -> Option<Self> {
        if let Some(witness) = game.witness() {
            return Some(Self::no_solution(game, witness));
        }
        let Plan { presses, stage } = Chase::new(game.rules()).plan(game)?;
        let tip = match stage {
            Stage::Chasing { light } => Self::chasing(game, light, *presses.first()?),
            Stage::Remedying { left, keys } => Self::remedying(left, keys)?,
        };
        Some(Self { length: length(game, presses.len()), ..tip })
    }

    /// Press `key` so many times, for this reason.
    pub fn pressing(key: Cell, times: u8, focus: Grid, [look, why]: [String; 2]) -> Self {
        let keys = Grid::of_digits(focus.rules(), [(key, times)]);
        Self { sentences: [look, why, format!("{}.", order(key, times))], focus, keys, left: None, length: None }
    }

    /// `key` is the one that chases this light.
    pub fn chasing(game: &GridGame, light: Cell, key: Cell) -> Self {
        let rules = game.rules();
        let (noun, cure) = if game.goal().is_dark() { ("light", "put it out") } else { ("wrong key", "put it right") };
        let row = if light.y == 0 { "the top row".into() } else { format!("row {}", light.y + 1) };
        let why = match (is_chased_by_rows(rules), light.y, rules.shape().wraps()) {
            (true, 0, _) => format!("The key below can {cure} without changing the rest of its row. That is chasing."),
            (true, 1, true) => format!("The key below can {cure}. Where the edges wrap, the top row has to wait."),
            (true, ..) => format!("Only the key below can {cure} without spoiling the rows above."),
            (false, ..) => {
                format!("Chase in reading order. The key {} can {cure}, and spoils no earlier work.", way_to_key(rules))
            }
        };
        let times = rules.states().negative(game.wrong().get(light));
        Self::pressing(key, times, Grid::of(rules, [light]), [format!("Look at the marked {noun} in {row}."), why])
    }

    fn remedying(left: Grid, keys: Grid) -> Option<Self> {
        let (rules, (key, times)) = (left.rules(), keys.digits().next()?);
        let look = match (is_chased_by_rows(rules), rules.shape().wraps()) {
            (true, false) => "Only the bottom row is left, and it has no keys below it.",
            (true, true) => "Only the top and bottom rows are left, and they cannot be chased.",
            (false, _) => "Only the marked keys are left, and chasing cannot reach them.",
        };
        let (why, is_wanted) = match left.as_board() {
            Some(left) => {
                let table = ChaseTable::new(left.shape());
                let wanted = table.keys_for(left);
                (what_the_table_says(&table, &wanted), wanted.is_lit(key))
            }
            None => (what_the_solver_says(&keys), true),
        };
        let what = match keys.count() - 1 {
            _ if !is_wanted => format!("{} again: the table does not ask for it.", order(key, times)),
            0 => format!("{}. Then chase again.", order(key, times)),
            more => format!(
                "{}, then {} more {}, and chase again.",
                order(key, times),
                number(more),
                agreeing(more, "key", "keys")
            ),
        };
        let (sentences, focus) = ([look.into(), why, what], Grid::of(rules, left.lit()));
        Some(Self { sentences, focus, keys, left: left.as_board().cloned(), length: None })
    }

    fn no_solution(game: &GridGame, witness: &Grid) -> Self {
        let wrong = if game.goal().is_dark() { "lit" } else { "wrong" };
        let why = Proof::new(&game.wrong(), witness, !game.goal().is_dark()).brief;
        let look = "This board has no solution. Look at the marked keys.";
        let what =
            format!("So one of them will always be {wrong}. No press can help: edit the board, or take a new one.");
        let (focus, keys) = (witness.clone(), Grid::dark(game.rules()));
        Self { sentences: [look.into(), why, what], focus, keys, left: None, length: None }
    }

    /// The key that the last sentence names.
    pub fn press(&self) -> Option<Cell> {
        self.keys.lit().next()
    }
}

/// Whether a chase clears whole rows.
fn is_chased_by_rows(rules: &Rules) -> bool {
    rules.reach() == Reach::Cross && rules.holes().is_none()
}

fn way_to_key(rules: &Rules) -> String {
    match rules.reach().farthest() {
        (0, _) => "below".into(),
        (across, down) => format!("{} down and {} right", number(down.cast_unsigned()), number(across.cast_unsigned())),
    }
}

fn order(key: Cell, times: u8) -> String {
    let times = match times {
        1 => String::new(),
        2 => " twice".into(),
        _ => format!(" {} times", number(times)),
    };
    format!("Press row {}, column {}{times}", key.y + 1, key.x + 1)
}

fn what_the_table_says(table: &ChaseTable, keys: &Board) -> String {
    let columns = listed(keys.lit().map(|key| key.x + 1), "and");
    let keys = match keys.count() {
        count if keys.shape().wraps() => format!("{} of the top two rows", counted(count, "key", "keys")),
        1 => format!("column {columns} of the top row"),
        ..=MOST_LISTED => format!("columns {columns} of the top row"),
        count => format!("{count} keys of the top row"),
    };
    match table.complete {
        true => format!("The table has the cure for these lights: {keys}, chased down."),
        false => format!("Add up the table's lines that begin on one of these lights. Pairs cancel, leaving {keys}."),
    }
}

fn what_the_solver_says(keys: &Grid) -> String {
    let spare = match is_chased_by_rows(keys.rules()) {
        true => "Presses at the top, chased down, change what is left.",
        false => "The keys that a chase never presses can change what is left.",
    };
    format!("{spare} Solving the equations gives {}.", counted(keys.total(), "such press", "such presses"))
}

fn length(game: &GridGame, by_chasing: usize) -> Option<String> {
    let (shortest, presses) = (game.solutions()?.best(), counted(by_chasing, "press", "presses"));
    Some(match shortest.presses.total() {
        fewest if fewest < by_chasing => {
            format!("Chasing is easy, but seldom par: {presses} from here, where {} would do.", grouped(fewest))
        }
        _ if shortest.minimal => format!("Chasing takes {presses} from here, and nothing is shorter."),
        _ => format!("Chasing takes {presses} from here."),
    })
}
