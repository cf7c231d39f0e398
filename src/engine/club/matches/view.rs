//! A match as one of its members may know it. The front ends get nothing else, so they cannot give a secret away.

use jiff::civil::Date;

use super::{Contest, Match, MatchId, Move, Side, Stage, Terms, Verdict};
use crate::engine::club::Name;
use crate::engine::lights::{self, Cell, Grid, Position};
use crate::engine::mastermind::{self, Clue, Code, Feedback, Game, Rules, Setup};
use crate::engine::playable::Outcome;
use crate::engine::{GameName, Limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchView {
    pub id: MatchId,
    pub own_name: Name,
    pub rival: Name,
    pub state: State,
    pub race: Race,
    /// By [`Who`]. Each is `None` until that member has finished.
    pub outcomes: [Option<Outcome>; 2],
    /// Over all matches of this game between the two.
    pub score: HeadToHead,
    /// The move that gives it up, while it is open.
    pub way_out: Option<Move>,
    has_seen_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Own,
    Rival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The rival has yet to accept.
    Sent(Due),
    /// The member has yet to accept.
    Received,
    Playing(Due),
    Ended(Ending),
}

/// What the member can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Secret,
    Guess,
    Press,
    /// Nothing until the rival has moved.
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Who),
    Drawn,
    Resigned(Who),
    Declined,
    CalledOff,
}

/// Why a match wants the member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    Invited,
    ToPlay,
    Ended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeadToHead {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Race {
    Mastermind(CodeRace),
    Lights(BoardRace),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeRace {
    pub rules: Rules,
    pub own_secret: Option<Code>,
    pub clues: Vec<Clue>,
    /// `None` until the rival has locked a secret. Their guesses stay hidden: people tend to try their own secret.
    pub rival_replies: Option<Vec<Feedback>>,
    /// Only once the match is decided, or the member has found it.
    pub rival_secret: Option<Code>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardRace {
    pub start: Position,
    pub par: usize,
    pub board: Grid,
    pub presses: Vec<Cell>,
    pub rival_presses: usize,
    /// How many of the rival's lights are not at the goal.
    pub rival_wrong: usize,
}

impl Match {
    /// `names` are by [`Side`].
    pub fn seen_by(&self, side: Side, id: MatchId, names: [Name; 2], score: HeadToHead, today: Date) -> MatchView {
        let who = |someone| if someone == side { Who::Own } else { Who::Rival };
        let (state, way_out) = match (self.stage, self.verdict()) {
            (Stage::Resigned(loser), _) => (State::Ended(Ending::Resigned(who(loser))), None),
            (_, Some(Verdict::Winner(winner))) => (State::Ended(Ending::Won(who(winner))), None),
            (_, Some(Verdict::Draw)) => (State::Ended(Ending::Drawn), None),
            (Stage::Declined, _) => (State::Ended(Ending::Declined), None),
            (Stage::Withdrawn | Stage::Lapsed, _) => (State::Ended(Ending::CalledOff), None),
            (Stage::Invited, _) if side == Side::Invitee => (State::Received, Some(Move::CallOff)),
            (Stage::Invited, _) => (State::Sent(self.contest.due(side)), Some(Move::CallOff)),
            (Stage::Accepted, _) => {
                let way_out = if self.has_stalled_for(side, today) { Move::CallOff } else { Move::Resign };
                (State::Playing(self.contest.due(side)), Some(way_out))
            }
        };
        let sides = [side, side.other()];
        let [own_name, rival] = sides.map(|side| names[side as usize].clone());
        let (race, outcomes) = (self.race(side), sides.map(|side| self.contest.outcome(side)));
        let has_seen_end = self.has_seen_end[side as usize];
        MatchView { id, own_name, rival, state, race, outcomes, score, way_out, has_seen_end }
    }

    fn race(&self, side: Side) -> Race {
        let (own, rival) = (side as usize, side.other() as usize);
        match &self.contest {
            Contest::Mastermind { rules, rounds } => {
                let clues = |side: usize| rounds[side].iter().flat_map(Game::clues).copied();
                let is_known = self.verdict().is_some() || clues(own).any(|clue| clue.wins());
                Race::Mastermind(CodeRace {
                    rules: *rules,
                    own_secret: rounds[rival].as_ref().map(Game::secret),
                    clues: clues(own).collect(),
                    rival_replies: rounds[own].is_some().then(|| clues(rival).map(|clue| clue.feedback).collect()),
                    rival_secret: rounds[own].as_ref().map(Game::secret).filter(|_| is_known),
                })
            }
            Contest::Lights { start, par, boards, presses } => Race::Lights(BoardRace {
                start: start.clone(),
                par: *par,
                board: boards[own].clone(),
                presses: presses[own].clone(),
                rival_presses: presses[rival].len(),
                rival_wrong: boards[rival].clone().minus(&start.goal).count(),
            }),
        }
    }
}

impl MatchView {
    /// Those on which to play again.
    pub fn terms(&self) -> Terms {
        match &self.race {
            Race::Mastermind(race) => Terms::Mastermind(race.rules),
            Race::Lights(race) => Terms::Lights { goal: race.start.goal.clone(), par: race.par },
        }
    }

    pub fn game(&self) -> GameName {
        match self.race {
            Race::Mastermind(_) => GameName::Mastermind,
            Race::Lights(_) => GameName::Lights,
        }
    }

    pub fn is_with(&self, rival: &Name, game: GameName) -> bool {
        self.rival == *rival && self.game() == game
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Ended(_))
    }

    pub fn due(&self) -> Due {
        if let State::Sent(due) | State::Playing(due) = self.state { due } else { Due::Waiting }
    }

    pub fn own_outcome(&self) -> Option<Outcome> {
        self.outcomes[Who::Own as usize]
    }

    pub fn alert(&self) -> Option<Alert> {
        match self.state {
            State::Received => Some(Alert::Invited),
            State::Playing(due) if due != Due::Waiting => Some(Alert::ToPlay),
            State::Ended(_) if !self.has_seen_end => Some(Alert::Ended),
            State::Sent(_) | State::Playing(_) | State::Ended(_) => None,
        }
    }
}

impl CodeRace {
    /// The rival's, once it may be known, if the member did not find it.
    pub fn uncracked_secret(&self) -> Option<Code> {
        self.rival_secret.filter(|_| !self.clues.iter().any(|clue| clue.wins()))
    }

    pub fn is_finished(&self) -> bool {
        self.clues.last().is_some_and(|clue| clue.wins()) || self.clues.len() >= self.rules.guesses_allowed()
    }

    /// The member's finished round as an ordinary game, to review or to share, unless its rules are past the limits.
    pub fn as_solo_game(&self, limits: &Limits) -> Option<mastermind::Session> {
        let codes = [self.rival_secret?].into_iter().chain(self.clues.iter().map(|clue| clue.guess));
        let setup = Setup::to_crack(self.rules).checked(limits).ok().filter(|_| self.is_finished())?;
        mastermind::Session::replay(setup, &Vec::from_iter(codes.map(|code| code.to_string()))).ok()
    }
}

impl BoardRace {
    /// The member's solved board as an ordinary game, to share.
    pub fn as_solo_game(&self) -> Option<lights::Session> {
        let mut game = (self.board == self.start.goal).then(|| self.start.clone().game())?.ok()?;
        self.presses.iter().for_each(|&key| _ = game.press(key));
        Some(lights::Session::new(lights::Mode::Free, game, false))
    }
}
