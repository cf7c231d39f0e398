//! Why the computer guesses as it does, and what it needs from the player.

use std::cmp::Reverse;

use ratatui::text::{Line, Span};

use super::computer::Computer;
use super::keys::BoardAction;
use super::pegs::PegStyle;
use super::phrases::still_fit;
use crate::engine::mastermind::{Feedback, Move, Session, Split, Strategy};
use crate::engine::text::{self, grouped};
use crate::ui::Context;
use crate::ui::widgets::chart::{self, Bar};
use crate::ui::widgets::side_panel::{PanelText, figure};

/// A chart cut shorter than this says too little.
const FEWEST_BARS: usize = 5;

/// The panel of a game whose secret is locked in.
pub fn locked(computer: &Computer, session: &Session, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let strategy = session.setup().strategy;
    let Some(row) = computer.explained(session) else {
        panel.title = strategy.to_string();
        panel.say(still_fit(look.rules.code_count()));
        panel.gap();
        let (step, autoplay) = (cx.keymap.label(BoardAction::Confirm), cx.keymap.label(BoardAction::Autoplay));
        panel.say(format!("Press {step} for each guess, or {autoplay} to let it run."));
        panel.gap();
        return panel.aside(format!("The computer sees only the replies. It picks the guess with {}.", strategy.aim()));
    };
    panel.title = format!("Guess {}{}{strategy}", row + 1, look.theme.separator());
    guess(session.computer_move(row), Some(session.clues()[row].feedback), strategy, panel, look);
}

/// The panel of a game whose replies the player types.
pub fn asking(computer: &Computer, typed: Option<Feedback>, session: &Session, panel: &mut PanelText, look: PegStyle) {
    let (theme, clues, strategy) = (look.theme, session.clues(), session.setup().strategy);
    let how = if look.rules.is_bulls() { "bulls, then cows" } else { "black, then white" };
    if let Some(suspects) = session.suspects() {
        panel.title = "Contradiction".into();
        panel.say(Span::styled("No code fits these replies.", theme.bad()));
        panel.gap();
        let rows = text::listed(suspects.iter().map(|row| (row + 1).to_string()), "or");
        panel.say(match suspects {
            [] => "More than one row is wrong.".into(),
            _ => format!("The slip could be in row {rows}."),
        });
        panel.gap();
        panel.aside(format!("Choose a row, and type its reply again to mend it: {how}."));
    } else if let Some(row) = computer.selected {
        panel.title = format!("Mend row {}", row + 1);
        panel.say(format!("Type the right reply to row {}: {how}.", row + 1));
        panel.gap();
        panel.aside("The rows after it stay as they are.");
    } else {
        panel.title = format!("Guess {}{}{strategy}", clues.len() + 1, theme.separator());
        if clues.is_empty() {
            panel.say(Span::styled(format!("Think of a code, and type each reply: {how}."), theme.accent()));
        }
        guess(session.computer_move(clues.len()), typed, strategy, panel, look);
    }
}

fn guess(chosen: Option<&Move>, reply: Option<Feedback>, strategy: Strategy, panel: &mut PanelText, look: PegStyle) {
    let Some(chosen) = chosen else { return panel.aside("Thinking.") };
    panel.say(still_fit(chosen.candidates()));
    panel.say(vec!["Worst case: ".into(), figure(grouped(chosen.worst_case())), " left".into()]);
    panel.say(vec!["Tells ".into(), figure(format!("{:.2}", chosen.split.bits())), " bits on average".into()]);
    if !chosen.split.can_win() {
        panel.gap();
        let surprise = Span::styled(format!("{} cannot be the secret,", chosen.guess()), look.theme.accent());
        panel.say(vec![surprise, format!(" but {}.", chosen.merit(strategy)).into()]);
    }
    if !chosen.is_exact() {
        panel.aside("Chosen from a sample.");
    }
    replies(&chosen.split, reply, panel, look);
}

/// A bar for each reply that can come, or for the likeliest if there is no room for all. `actual` stands out.
pub fn replies(split: &Split, actual: Option<Feedback>, panel: &mut PanelText, look: PegStyle) {
    let heading = if panel.is_brief { 1 } else { 2 };
    if panel.rows_left() < heading + split.parts.len().min(FEWEST_BARS) {
        return;
    }
    panel.gap();
    let theme = look.theme;
    let room = panel.rows_left() - 1;
    let mut parts = split.parts.clone();
    if parts.len() > room {
        parts.sort_by_key(|&(reply, size)| (Some(reply) != actual, Reverse(size)));
        parts.truncate(room - 1);
        parts.sort_unstable();
    }
    let bar = |&(reply, size): &(Feedback, usize)| {
        let style = if Some(reply) == actual { theme.accent() } else { theme.muted() };
        Bar { label: if Some(reply) == actual { "▸" } else { " " }.into(), value: size as u64, style }
    };
    let pegs = look.rules.pegs();
    let bars = chart::bars(
        &parts.iter().map(bar).collect::<Vec<_>>(),
        panel.room.width.saturating_sub(pegs as u16 + 2),
        theme,
    );
    panel.aside("Codes left by each reply");
    for (&(reply, _), bar) in parts.iter().zip(bars) {
        panel.lines.push(Line::from([look.tray(reply, pegs, ""), bar.spans].concat()));
    }
    if parts.len() < split.parts.len() {
        panel.aside(format!("and {} rarer replies", split.parts.len() - parts.len()));
    }
}
