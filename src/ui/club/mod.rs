//! The club's screens: joining, the list of matches, inviting, and a match.

mod current_match;
mod home_card;
mod invite;
mod join;
mod link;
mod list;
mod opening;
mod play;
mod table;
#[cfg(test)]
pub mod tests;

pub use current_match::MatchAction;
pub use home_card::picture;
pub use link::ClubLink;
pub use list::ClubAction;
pub use opening::open_match;
pub use play::{MatchBoard, Played};
pub use table::draw_table;

use super::Context;
use super::screen::Page;
use crate::engine::club::tables::HOW_POINTS_ARE_EARNED;

/// The club, or first the question of a name.
pub fn open(cx: &mut Context) {
    if cx.club().is_some_and(|club| club.is_stranger()) {
        cx.open(join::JoinScreen::default());
    } else {
        cx.open(list::ClubScreen::default());
    }
}

pub fn page() -> Page {
    let paragraphs = [
        "Invite any member to Mastermind or Lights Out. You need not be here at the same time: a match keeps until both have finished, and each sees how far the other has come.",
        "",
        "Today has the club's table for each daily puzzle. Only a first try counts, and one with help or on a later day is marked.",
        "",
        &format!("It has a table for the month too. {HOW_POINTS_ARE_EARNED}"),
        "",
        "It is all on the honour system: nothing stops a member from using a solver.",
    ];
    Page { title: "The club", lines: paragraphs.map(|text| text.to_owned().into()).into() }
}
