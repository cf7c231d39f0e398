//! Asking for the names of the two players, one after the other.

use crate::engine::mastermind::duel::{Names, Player};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::pending::Pending;

#[derive(Default)]
pub struct Naming {
    first: Pending<String>,
    both: Pending<Names>,
}

fn question(title: &str, present: &str) -> Question {
    let about = "Enter alone keeps this name. Other players start a new score.".into();
    Question { title: title.into(), hint: present.into(), about }
}

fn or_present(typed: &str, present: &str, player: Player) -> Result<String, String> {
    Names::tidy(if typed.is_empty() { present } else { typed }, player).map_err(sentence)
}

impl Naming {
    pub fn begin(&mut self, names: &Names, cx: &mut Context) {
        let present = names.of(Player::One).to_owned();
        let question = question("Who sets the first code?", &present);
        self.first = prompt::ask(question, move |typed| or_present(typed, &present, Player::One), cx);
    }

    /// The new names, once both are given.
    pub fn take(&mut self, names: &Names, cx: &mut Context) -> Option<Names> {
        if let Some(first) = self.first.take() {
            let present = names.of(Player::Two).to_owned();
            let question = question("Who breaks it?", &present);
            let both = move |typed: &str| {
                Names::try_from([first.clone(), or_present(typed, &present, Player::Two)?]).map_err(sentence)
            };
            self.both = prompt::ask(question, both, cx);
        }
        self.both.take()
    }
}
