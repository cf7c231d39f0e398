//! A puzzle's frame of cells in words.

use crate::engine::life::puzzle::{Grid, Place};
use crate::engine::life::why::{Cause, Fate};
use crate::engine::text::{amount, capitalized};
use crate::plain::phrases::{self, RowColumn};

pub fn row_column(place: Place) -> RowColumn {
    (i64::from(place.y) + 1, i64::from(place.x) + 1)
}

/// The ring just outside the frame has places too, as cells can be born there.
pub fn place_at((row, column): RowColumn, frame: &Grid) -> Result<Place, String> {
    let found = frame.places_with_margin(1).find(|&place| row_column(place) == (row, column));
    found.ok_or_else(|| format!("the frame has rows 1 to {} and columns 1 to {}", frame.height(), frame.width()))
}

/// With no comma, so that it stays one item of a list.
pub fn name(place: Place) -> String {
    let (row, column) = row_column(place);
    format!("row {row} column {column}")
}

pub fn labelled(label: &str, places: impl IntoIterator<Item = Place>) -> Option<String> {
    phrases::labelled(label, places.into_iter().map(row_column))
}

/// Those of the places that will change, by why they will.
pub fn troubles(cells: &Grid, places: &[Place]) -> Vec<String> {
    let kinds = [
        (Fate::Dies(Cause::TooFew), "Would die, with too few neighbours"),
        (Fate::Dies(Cause::TooMany), "Would die, with too many"),
        (Fate::IsBorn, "Would be born"),
    ];
    let of_kind = |(fate, label)| labelled(label, places.iter().copied().filter(|&place| cells.fate(place) == fate));
    kinds.into_iter().filter_map(of_kind).collect()
}

/// Each live neighbour with its own count, and then the empty ones.
pub fn surroundings(cells: &Grid, place: Place) -> [Option<String>; 2] {
    let (live, empty): (Vec<_>, Vec<_>) = place.around().into_iter().partition(|&it| cells.has(it));
    let counted =
        |&it: &Place| format!("{}, with {}", name(it), amount(cells.neighbourhood(it).neighbours, "neighbour"));
    let live = (!live.is_empty())
        .then(|| format!("Alive around it: {}.", Vec::from_iter(live.iter().map(counted)).join("; ")));
    [live, labelled("Empty around it", empty.into_iter().filter(|&it| cells.contains(it)))]
}

/// A tip names places by letters that the screen puts on the board. This says where each is instead.
pub fn without_letters(text: &str, place_of: impl Fn(char) -> Option<Place>) -> String {
    let mut words = Vec::<String>::new();
    for word in text.split(' ') {
        let letter = word.trim_end_matches(['.', ',', ':']);
        let Some(place) = letter.parse().ok().and_then(&place_of) else {
            words.push(word.into());
            continue;
        };
        let noun = words.pop_if(|last| last.eq_ignore_ascii_case("cell") || last.eq_ignore_ascii_case("place"));
        let named = noun.map_or_else(|| name(place), |noun| format!("the {} at {}", noun.to_lowercase(), name(place)));
        let begins_sentence = words.last().is_none_or(|last| last.ends_with('.'));
        words.push(if begins_sentence { capitalized(&named) } else { named } + &word[letter.len()..]);
    }
    words.join(" ")
}
