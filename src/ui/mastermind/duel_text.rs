//! What the panel says of a duel: whose turn it is, and the score.

use ratatui::text::Span;

use super::pegs::PegStyle;
use super::phrases::{fact, outcome};
use crate::engine::mastermind::duel::{Duel, Player, Stage};
use crate::engine::mastermind::session::Phase;
use crate::engine::mastermind::{Session, Status};
use crate::engine::text::counted;
use crate::profile::mastermind::DUEL_SCORE;
use crate::ui::Context;
use crate::ui::widgets::side_panel::{PanelText, figure};

pub fn write(duel: &Duel, session: &Session, phase: Phase, panel: &mut PanelText, look: PegStyle, cx: &Context) {
    let (theme, names) = (look.theme, session.names());
    panel.title = format!("Round {} of 2", duel.rounds().len() + usize::from(phase == Phase::Setting));
    match duel.stage() {
        Stage::Over { winner } => {
            let verdict = Span::styled(
                winner.map_or("A draw".into(), |player| format!("{} wins", names.of(player))),
                theme.accent(),
            );
            if panel.is_brief {
                let ending = match duel.rounds() {
                    [first, second] if [first, second].iter().all(|round| round.status() == Status::Won) => {
                        let (one, other) = (first.clues().len(), second.clues().len());
                        vec![format!("Guesses: {} to {}", one.min(other), one.max(other)).into()]
                    }
                    _ => outcome(session, look).spans,
                };
                panel.say([vec![verdict, ". ".into()], ending].concat());
            } else {
                panel.say(verdict);
                panel.say(outcome(session, look));
            }
        }
        _ if phase == Phase::Interval => panel.say(outcome(session, look)),
        Stage::Breaking(player) => panel.say(Span::styled(format!("{} to guess", names.of(player)), theme.accent())),
        Stage::Setting(_) => panel.aside("Fewer guesses win."),
    }
    panel.gap();
    for player in [Player::One, Player::Two] {
        let score = match duel.round_of(player).map(|round| (round.status(), round.clues().len())) {
            Some((Status::Won, guesses)) => counted(guesses, "guess", "guesses"),
            Some((Status::Lost, _)) => "failed".into(),
            Some((Status::Playing, guesses)) => format!("on guess {}", guesses + 1),
            None => "yet to guess".into(),
        };
        panel.say(fact(names.of(player), score, panel));
    }
    let score = cx.profile.get(DUEL_SCORE).filter(|score| score.names == *names);
    let wins = [Player::One, Player::Two].map(|player| score.map_or(0, |score| score.wins(player)));
    if wins != [0, 0] {
        let (leader, [most, fewest]) =
            if wins[0] > wins[1] { (Player::One, wins) } else { (Player::Two, [wins[1], wins[0]]) };
        let standing = if most == fewest { "Level at".into() } else { format!("{} leads", names.of(leader)) };
        panel.gap();
        panel.say(vec![format!("{standing} ").into(), figure(format!("{most} to {fewest}"))]);
    }
}
