//! What is said of a match, on the screens and in plain lines.

use std::cmp::Ordering;

use super::{
    Alert, BoardRace, DAYS_OF_PATIENCE, Due, Ending, HeadToHead, MOST_PRESSES, MatchView, Move, Race, State, Terms, Who,
};
use crate::engine::club::Name;
use crate::engine::playable::Outcome;
use crate::engine::text::{counted, grouped};

impl Terms {
    /// `5×5, par 7`.
    pub fn in_words(&self) -> String {
        match self {
            Self::Mastermind(rules) => rules.to_string(),
            Self::Lights { goal, par } => format!("{}, par {par}", goal.rules().to_string().replace('x', "×")),
        }
    }

    pub fn how_to_win(&self) -> String {
        match self {
            Self::Mastermind(_) => "Each sets a secret for the other. Fewer guesses win.".into(),
            Self::Lights { .. } => "Both get the same board. Fewer presses win, and there is no undo.".into(),
        }
    }
}

impl BoardRace {
    pub const NO_UNDO: &str = "in a match every press counts, so there is no undo";
}

impl MatchView {
    fn name_of(&self, who: Who) -> &Name {
        if who == Who::Own { &self.own_name } else { &self.rival }
    }

    /// `south: 2 guesses`, or `You: 7 moves, solved`.
    pub fn progress(&self, who: Who) -> String {
        let (is_own, outcome) = (who == Who::Own, self.outcomes[who as usize]);
        let so_far = match &self.race {
            _ if !is_own && matches!(self.state, State::Sent(_)) => "invited".into(),
            Race::Mastermind(race) => {
                let own = race.own_secret.map(|_| race.clues.len());
                let guesses = if is_own { own } else { race.rival_replies.as_ref().map(Vec::len) };
                let ending = outcome.map_or("", |it| if it == Outcome::Lost { ", failed" } else { ", cracked" });
                let unset = if self.is_open() { "no secret yet" } else { "no secret" };
                guesses.map_or(unset.into(), |guesses| counted(guesses, "guess", "guesses") + ending)
            }
            Race::Lights(race) => {
                let own = (race.presses.len(), race.board.clone().minus(&race.start.goal).count());
                let (moves, wrong) = if is_own { own } else { (race.rival_presses, race.rival_wrong) };
                let left = match outcome {
                    Some(Outcome::Won(_)) => "solved".into(),
                    Some(Outcome::Lost) => "failed".into(),
                    None => format!("{wrong} {}", if race.start.goal.is_dark() { "lit" } else { "wrong" }),
                };
                format!("{}, {left}", counted(moves, "move", "moves"))
            }
        };
        format!("{}: {so_far}", if is_own { "You" } else { self.rival.as_str() })
    }

    /// How the member's own game ended, without a full stop.
    pub fn own_result(&self) -> Option<String> {
        Some(match (&self.race, self.own_outcome()?) {
            (Race::Mastermind(_), Outcome::Won(guesses)) => format!("Cracked in {guesses}"),
            (Race::Mastermind(_), Outcome::Lost) => "Out of guesses".into(),
            (Race::Lights(_), Outcome::Won(presses)) => format!("Solved in {}", grouped(presses)),
            (Race::Lights(_), Outcome::Lost) => format!("Not solved in {}", grouped(MOST_PRESSES)),
        })
    }

    /// `north wins`, without a full stop.
    pub fn verdict(&self) -> Option<String> {
        let State::Ended(ending) = self.state else { return None };
        Some(match ending {
            Ending::Won(who) => format!("{} wins", self.name_of(who)),
            Ending::Drawn => "A draw".into(),
            Ending::Resigned(Who::Own) => format!("{} wins, as you resigned", self.rival),
            Ending::Resigned(Who::Rival) => format!("{} wins, as {} resigned", self.own_name, self.rival),
            Ending::Declined => format!("{} declined", self.rival),
            Ending::CalledOff => "The match was called off".into(),
        })
    }

    /// What the member waits for, if anything.
    pub fn wait(&self) -> Option<String> {
        let what = match self.state {
            State::Sent(Due::Waiting) => "accept",
            State::Playing(Due::Waiting) if self.own_outcome().is_none() => "set a secret",
            State::Playing(Due::Waiting) => "finish",
            _ => return None,
        };
        Some(format!("Waiting for {} to {what}.", self.rival))
    }

    /// In a word or two, for a list.
    pub fn standing(&self) -> &'static str {
        match self.state {
            State::Received => "invites you",
            State::Sent(_) => "invite sent",
            State::Playing(Due::Waiting) => "waiting",
            State::Playing(_) => "your move",
            State::Ended(Ending::Won(Who::Own) | Ending::Resigned(Who::Rival)) => "you won",
            State::Ended(Ending::Won(Who::Rival) | Ending::Resigned(Who::Own)) => "you lost",
            State::Ended(Ending::Drawn) => "drawn",
            State::Ended(Ending::Declined) => "declined",
            State::Ended(Ending::CalledOff) => "called off",
        }
    }

    pub fn head_to_head(&self) -> String {
        let HeadToHead { wins, losses, draws } = self.score;
        let lead = match wins.cmp(&losses) {
            Ordering::Equal if wins == 0 && draws == 0 => return "No score between you yet.".into(),
            Ordering::Equal if wins == 0 => "No wins yet".into(),
            Ordering::Greater => format!("You lead {wins} to {losses}"),
            Ordering::Equal => format!("Level at {wins} each"),
            Ordering::Less => format!("{} leads {losses} to {wins}", self.rival),
        };
        if draws == 0 { format!("{lead}.") } else { format!("{lead}, with {}.", counted(draws, "draw", "draws")) }
    }

    pub fn announcement(&self, alert: Alert) -> String {
        let (rival, game) = (&self.rival, self.game().title());
        match alert {
            Alert::Invited => format!("{rival} invites you to a match of {game}."),
            Alert::ToPlay => format!("It is your move in {game} against {rival}."),
            Alert::Ended => format!("{game} against {rival}: {}.", self.standing()),
        }
    }

    /// For a match that the club no longer lists.
    pub fn farewell(&self) -> String {
        match self.state {
            State::Sent(_) | State::Received => "The invitation is withdrawn.".into(),
            _ => format!("The match against {} is no longer in the club.", self.rival),
        }
    }

    /// The verb for [`Self::way_out`], a question to ask first, and what a yes means.
    pub fn question_before_leaving(&self) -> Option<(&'static str, [String; 2])> {
        let (verb, question, consequence) = match (self.way_out?, self.state) {
            (_, State::Received) => (
                "decline",
                "Decline the invitation?",
                format!("{} will be told that you will not play {}.", self.rival, self.game().title()),
            ),
            (_, State::Sent(_)) => ("withdraw", "Withdraw the invitation?", "Nobody wins.".into()),
            (Move::CallOff, _) => {
                let silence = format!("{} has not moved for {DAYS_OF_PATIENCE} days. Nobody wins.", self.rival);
                ("call off", "Call the match off?", silence)
            }
            _ => ("resign", "Resign the match?", format!("It counts as a win for {}.", self.rival)),
        };
        Some((verb, [question.into(), consequence]))
    }
}
