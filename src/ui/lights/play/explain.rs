//! The explanations, and the two that stand beside the board: one key's equation, and the proof of no solution.

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::PlayAction;
use crate::engine::lights::explain::MOST_UNKNOWNS;
use crate::engine::lights::{Board, Cell, Game, Shape};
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
    pub fn first(game: &Game) -> Self {
        if game.par().is_some() { Self::Equation } else { Self::Proof }
    }

    pub fn next(self, game: &Game) -> Self {
        match self {
            Self::Equation if game.board().shape().area() <= MOST_UNKNOWNS => Self::Elimination { step: 0 },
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
pub fn subject(game: &Game) -> Board {
    if game.is_won() { game.start().clone().plus(game.goal()) } else { game.wrong() }
}

/// `b₂₃` for row 2, column 3, with a comma between them where a side has two digits.
pub fn variable(letter: char, cell: Cell, shape: Shape) -> String {
    let comma = if shape.width().max(shape.height()) > 9 { "," } else { "" };
    let lowered =
        |digit: char| digit.to_digit(10).and_then(|digit| char::from_u32(u32::from('₀') + digit)).unwrap_or(digit);
    [letter].into_iter().chain(format!("{}{comma}{}", cell.y + 1, cell.x + 1).chars().map(lowered)).collect()
}

/// Its values are the presses made so far, so it gives nothing away.
pub fn equation(game: &Game, cell: Cell, panel: &mut PanelText, cx: &Context) {
    let (shape, theme, pressed) = (game.board().shape(), cx.theme, game.pressed());
    let mut keys: Vec<_> = shape.cross(cell).collect();
    keys.sort_by_key(|key| (key.y, key.x));
    let joined = |term: &dyn Fn(Cell) -> String| keys.iter().map(|&key| term(key)).collect::<Vec<_>>().join(" ⊕ ");
    // Spaces that do not break keep each sign with its term.
    let formula = format!("{} =\u{a0}{}", joined(&|key| variable('b', key, shape)), variable('r', cell, shape));
    let formula = Line::styled(formula.replace("⊕ ", "⊕\u{a0}"), theme.accent());
    let wanted = game.start().is_lit(cell) != game.goal().is_lit(cell);
    let holds = game.board().is_lit(cell) == game.goal().is_lit(cell);
    let sum = joined(&|key| u8::from(pressed.is_lit(key)).to_string());
    let values = Line::from(format!("{sum} = {}; r is {}", u8::from(wanted == holds), u8::from(wanted))).bold();
    let verdict = if holds {
        Line::styled("True: this light is right.", theme.good())
    } else {
        Line::styled("False: this light is wrong.", theme.bad())
    };
    panel.title = format!("Why: row {}, column {}", cell.y + 1, cell.x + 1);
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
    let terms =
        format!("b is 1 if you have pressed that key an odd number of times. r is 1 if this light began {start}.");
    let spoiler = match Topic::Equation.next(game) {
        Topic::Solutions if !game.is_won() => format!(" {} shows how, as help.", cx.keymap.label(PlayAction::Next)),
        _ => String::new(),
    };
    let whole = format!("1 ⊕ 1 = 0, as two flips cancel. To win, make all {} equations true.{spoiler}", shape.area());
    panel.paragraph([Line::styled(terms, theme.muted())]);
    panel.paragraph([Line::styled(whole, theme.muted())]);
}

pub fn witness_mark() -> KeyMark {
    KeyMark::new("◆", RED)
}

pub fn proof(game: &Game, cursor: Cell, panel: &mut PanelText) {
    let Some(witness) = game.witness() else { return };
    let state = if game.goal().is_dark() { "lit" } else { "wrong" };
    let (cells, odd) = (witness.count(), game.wrong().overlap(witness));
    let flipped = witness.shape().cross(cursor).filter(|&cell| witness.is_lit(cell)).count();
    panel.title = "Why there is no solution".into();
    panel.paragraph([
        Line::from(format!("Every press flips an even number of the {cells} marked cells,")),
        Line::from(format!("yet an odd number are {state}: {odd}.")).bold(),
    ]);
    if !panel.is_brief {
        let invitation = format!("Try any key. The one under the cursor flips {flipped} of them.");
        panel.paragraph(["An odd number stays odd, so it never reaches 0.".into()]);
        panel.paragraph([Line::styled(invitation, panel.theme.muted())]);
    }
}
