//! The explanations, and the two that stand beside the board: one key's equation, and the proof of no solution.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::PlayAction;
use crate::engine::lights::elimination::{MOST_UNKNOWNS, plus_sign, variable};
use crate::engine::lights::proof::Proof;
use crate::engine::lights::{Cell, Grid, GridGame, Position};
use crate::ui::Context;
use crate::ui::lights::keypad::{KeyMark, RED};
use crate::ui::widgets::side_panel::PanelText;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Equation,
    Elimination { step: usize },
    Solutions,
    Proof,
}

impl Topic {
    pub fn first(game: &GridGame) -> Self {
        if game.par().is_some() { Self::Equation } else { Self::Proof }
    }

    pub fn next(self, game: &GridGame) -> Self {
        match self {
            Self::Equation if game.rules().key_count() <= MOST_UNKNOWNS => Self::Elimination { step: 0 },
            Self::Equation | Self::Elimination { .. } if game.par().is_some() => Self::Solutions,
            Self::Equation | Self::Elimination { .. } => Self::Proof,
            Self::Solutions | Self::Proof => Self::Equation,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Equation => "equation",
            Self::Elimination { .. } => "system",
            Self::Solutions => "solutions",
            Self::Proof => "proof",
        }
    }

    pub fn hides_board(self) -> bool {
        matches!(self, Self::Elimination { .. } | Self::Solutions)
    }
}

/// The cells that the whole-board pages are about: those that are wrong now, or after a win, at the start.
pub fn subject(game: &GridGame) -> Grid {
    if game.is_won() { Position::start_of(game).wrong() } else { game.wrong() }
}

/// Its values are the presses made so far, so it gives nothing away.
pub fn equation(game: &GridGame, cell: Cell, panel: &mut PanelText, cx: &Context) {
    let (rules, theme, pressed) = (game.rules(), cx.theme, game.pressed());
    let (shape, states, keys, plus) = (rules.shape(), rules.states(), rules.reached(cell), plus_sign(rules));
    panel.title = format!("Why: row {}, column {}", cell.y + 1, cell.x + 1);
    if keys.is_empty() {
        return panel.say("A hole has no light, so it has no equation.");
    }
    let terms = |term: &dyn Fn(Cell) -> String| keys.iter().map(|&key| term(key)).collect::<Vec<_>>();
    // Spaces that do not break keep each sign with its term.
    let modulus = if rules.is_binary() { String::new() } else { format!(" (mod\u{a0}{states})") };
    let sum = terms(&|key| variable('b', key, shape)).join(&format!(" {plus}\u{a0}"));
    let formula = Line::styled(format!("{sum} =\u{a0}{}{modulus}", variable('r', cell, shape)), theme.accent());
    let wanted = game.goal().clone().minus(game.start()).get(cell);
    let reached = keys.iter().map(|&key| pressed.get(key)).sum::<u8>() % states.count();
    let sum = terms(&|key| pressed.get(key).to_string()).join(&if keys.len() > 5 {
        plus.into()
    } else {
        format!(" {plus} ")
    });
    let (values, holds) = (Line::from(format!("{sum} = {reached}; r is {wanted}")).bold(), reached == wanted);
    let verdict = if holds {
        Line::styled("True: this light is right.", theme.good())
    } else {
        Line::styled("False: this light is wrong.", theme.bad())
    };
    panel.say(formula);
    // The formula takes one row or two. Keeping the words below it still keeps a cursor move cheap.
    if panel.lines.len() == 1 {
        panel.gap();
    }
    panel.say(values);
    panel.say(verdict);
    if panel.is_brief {
        return;
    }
    let start = if game.goal().is_dark() { "lit" } else { "wrong" };
    let (terms, cancelling): (String, String) = match rules.is_binary() {
        true => (
            format!("b is 1 if you have pressed that key an odd number of times. r is 1 if this light began {start}."),
            "1 ⊕ 1 = 0, as two flips cancel.".into(),
        ),
        false => (
            "b counts your presses of that key. r is how far this light had to move.".into(),
            format!("Mod {states} means that {states} counts as 0."),
        ),
    };
    let spoiler = match Topic::Equation.next(game) {
        Topic::Solutions if !game.is_won() => format!(" {} shows how, as help.", cx.keymap.label(PlayAction::Next)),
        _ => String::new(),
    };
    let whole = format!("{cancelling} To win, make all {} equations true.{spoiler}", rules.key_count());
    panel.paragraph([Line::styled(terms, theme.muted())]);
    panel.paragraph([Line::styled(whole, theme.muted())]);
}

pub fn witness_mark(weights: &Grid, cell: Cell) -> Option<KeyMark> {
    KeyMark::new("◆", RED).counting(weights, cell)
}

pub fn proof(game: &GridGame, cursor: Cell, panel: &mut PanelText) {
    let Some((witness, Proof { always, yet, moral, brief })) = game.witness().zip(Proof::of(game)) else { return };
    panel.title = "Why there is no solution".into();
    if panel.is_brief && !game.rules().is_binary() {
        return panel.say(brief);
    }
    panel.paragraph([Line::from(always), Line::from(yet).bold()]);
    if !panel.is_brief {
        let invitation = format!("Try any key. The one under the cursor {}.", Proof::trial(cursor, witness));
        panel.paragraph([Line::from(moral)]);
        panel.paragraph([Line::styled(invitation, panel.theme.muted())]);
    }
}
