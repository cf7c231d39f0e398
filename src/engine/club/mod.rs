//! A club: its members' names, its tables and its matches, and what a login may ask of it and know of it.

pub mod matches;
pub mod tables;

mod name;

use jiff::civil::Date;

pub use name::Name;

use self::matches::{MatchId, MatchView, Move, State, Terms};
use self::tables::{DailyResult, Tables};

/// What a login asks of the club. None names who is asking, so a member can act only as themselves.
#[derive(Clone, Debug)]
pub enum Request {
    /// Nothing but a fresh [`View`].
    Look,
    Join(Name),
    /// The club keeps the first result that it gets for each puzzle, so sending one again does no harm.
    Post(Vec<DailyResult>),
    /// Has the view hold the tables of this day, and keeps them fresh.
    WatchTables(Option<Date>),
    /// The first few other members who have this text in their name.
    FindMembers(String),
    /// Accepts or resumes the match of this game with that member, or else invites them to one.
    Play {
        rival: Name,
        terms: Terms,
        seed: u64,
    },
    Move(MatchId, Move),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    Members(Vec<Name>),
    Match(MatchId),
}

/// An error is worded for the player.
pub type Reply = Result<Answer, String>;

/// All that one login may know of the club.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// `None` for someone who has not joined.
    pub name: Option<Name>,
    pub members: usize,
    /// The open ones, and then those that ended last.
    pub matches: Vec<MatchView>,
    pub tables: Option<Tables>,
}

/// What has come of some requests, or of a change that another login made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// One for each request, in order.
    pub replies: Vec<Reply>,
    /// The club as it is after those requests, if that could be read.
    pub view: Option<View>,
    /// Why the club cannot be read or written.
    pub trouble: Option<String>,
}

impl View {
    pub fn find(&self, id: MatchId) -> Option<&MatchView> {
        self.matches.iter().find(|game| game.id == id)
    }

    /// Whether the rival of a match that has ended is asking for another.
    pub fn is_invited_again(&self, ended: &MatchView) -> bool {
        let is_next = |next: &MatchView| next.state == State::Received && next.is_with(&ended.rival, ended.game());
        !ended.is_open() && self.matches.iter().any(is_next)
    }

    /// Those that want the member come first. A result that has been seen gives way to the next match of its kind.
    pub fn listed_matches(&self) -> Vec<&MatchView> {
        let is_latest = |(index, game): &(usize, &MatchView)| {
            game.alert().is_some() || !self.matches[..*index].iter().any(|it| it.is_with(&game.rival, game.game()))
        };
        let mut listed = Vec::from_iter(self.matches.iter().enumerate().filter(is_latest).map(|(_, game)| game));
        listed.sort_by_key(|game| game.alert().is_none());
        listed
    }

    /// Those that the member has yet to answer.
    pub fn invitations(&self) -> usize {
        self.matches.iter().filter(|game| game.state == State::Received).count()
    }

    /// How many matches want the member.
    pub fn alerts(&self) -> usize {
        self.matches.iter().filter(|game| game.alert().is_some()).count()
    }

    pub fn has_move_due(&self) -> bool {
        self.matches.iter().any(|game| game.alert() == Some(matches::Alert::ToPlay))
    }
}
