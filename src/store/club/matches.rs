//! The club's matches. Each move is read, played and written in one transaction.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Row};

use super::database::Audience;
use super::members::{self, Member};
use super::{ClubError, match_record};
use crate::engine::GameName;
use crate::engine::club::matches::{Alert, Deal, HeadToHead, Match, MatchId, MatchView, Move, Side};

/// Of one member's invitations, those that may be unanswered at once.
pub const MOST_WAITING: usize = 5;
/// Of those sent on one day, how many may lead to no match. Withdrawing one so frees no room for pestering.
pub const MOST_UNACCEPTED: usize = 10;
/// Of one member's matches and invitations, sent or received.
pub const MOST_OPEN: usize = 30;
/// How many ended matches a member is shown.
const RECENT: u32 = 30;

struct Stored {
    id: i64,
    game: String,
    /// By [`Side`].
    members: [i64; 2],
    record: String,
}

fn stored(row: &Row) -> rusqlite::Result<Stored> {
    let members = [row.get("inviter")?, row.get("invitee")?];
    Ok(Stored { id: row.get("id")?, game: row.get("game")?, members, record: row.get("record")? })
}

impl Stored {
    fn side_of(&self, member: &Member) -> Side {
        if self.members[0] == member.id { Side::Inviter } else { Side::Invitee }
    }

    fn seen_by(&self, own: &Member, club: &Connection, today: Date) -> Result<MatchView, ClubError> {
        let side = self.side_of(own);
        let rival = members::with_id(club, self.members[side.other() as usize])?;
        let mut tally = club.prepare_cached(
            "SELECT count(*) FILTER (WHERE status = iif(inviter = ?1, 'inviter won', 'invitee won')),
                    count(*) FILTER (WHERE status = iif(inviter = ?2, 'inviter won', 'invitee won')),
                    count(*) FILTER (WHERE status = 'drawn')
            FROM matches WHERE (inviter = ?1 AND invitee = ?2 OR inviter = ?2 AND invitee = ?1) AND game = ?3",
        )?;
        let score = tally.query_one((own.id, rival.id, &self.game), |row| {
            Ok(HeadToHead { wins: row.get(0)?, losses: row.get(1)?, draws: row.get(2)? })
        })?;
        let names = Side::BOTH.map(|it| if it == side { own.name.clone() } else { rival.name.clone() });
        Ok(match_record::read(self.id, &self.record)?.seen_by(side, MatchId(self.id), names, score, today))
    }
}

/// The open ones, and then those that ended last. An invitation that came to nothing is news only if it was declined.
pub fn of_member(club: &Connection, own: &Member, today: Date) -> Result<Vec<MatchView>, ClubError> {
    let mut query = club.prepare_cached(
        "SELECT * FROM matches WHERE id IN (
            SELECT id FROM matches WHERE (inviter = ?1 OR invitee = ?1 AND status != 'declined') AND status != 'withdrawn'
            ORDER BY ended DESC NULLS FIRST LIMIT ?2 + (SELECT count(*) FROM matches WHERE (inviter = ?1 OR invitee = ?1) AND +ended IS NULL)
        ) ORDER BY ended DESC NULLS FIRST, id DESC",
    )?;
    query.query_map((own.id, RECENT), stored)?.map(|found| found?.seen_by(own, club, today)).collect()
}

/// The open match of the two, or else one whose end the member has not seen.
pub fn to_resume(
    club: &Connection,
    own: &Member,
    rival: &Member,
    game: GameName,
    today: Date,
) -> Result<Option<MatchView>, ClubError> {
    let mut latest = of_member(club, own, today)?.into_iter().filter(|it| it.is_with(&rival.name, game));
    Ok(latest.next().filter(|it| it.is_open() || it.alert() == Some(Alert::Ended)))
}

pub fn invite(
    club: &Connection,
    [own, rival]: [&Member; 2],
    (game, deal): (GameName, Deal),
    today: Date,
) -> Result<(MatchId, Audience), ClubError> {
    let count = |condition: &str, values: &[&dyn rusqlite::ToSql]| {
        let count = format!("SELECT count(*) FROM matches WHERE {condition}");
        club.query_one(&count, values, |row| row.get::<_, u32>(0).map(|count| count as usize))
    };
    if count("inviter = ? AND status = 'invited'", &[&own.id])? >= MOST_WAITING {
        return Err(ClubError::TooManyWaiting(MOST_WAITING));
    }
    let unaccepted = "inviter = ? AND invited_on = ? AND status IN ('invited', 'withdrawn', 'declined')";
    if count(unaccepted, &[&own.id, &today.to_string()])? >= MOST_UNACCEPTED {
        return Err(ClubError::TooManyToday(MOST_UNACCEPTED));
    }
    for member in [own, rival] {
        if count("(inviter = ?1 OR invitee = ?1) AND +ended IS NULL", &[&member.id])? >= MOST_OPEN {
            return Err(ClubError::TooManyOpen(member.name.clone(), MOST_OPEN));
        }
    }
    let new = Match::new(deal, today);
    let values =
        (game.name(), own.id, rival.id, today.to_string(), match_record::status(&new), match_record::written(&new));
    club.execute(
        "INSERT INTO matches (game, inviter, invitee, invited_on, status, record) VALUES (?, ?, ?, ?, ?, ?)",
        values,
    )?;
    Ok((MatchId(club.last_insert_rowid()), Audience::Members(vec![own.credential.clone(), rival.credential.clone()])))
}

/// Only a member of the match finds it.
pub fn play(club: &Connection, own: &Member, id: MatchId, play: Move, today: Date) -> Result<Audience, ClubError> {
    let mut query = club.prepare_cached("SELECT * FROM matches WHERE id = ?1 AND ?2 IN (inviter, invitee)")?;
    let found = query.query_one((id.0, own.id), stored).optional()?.ok_or(ClubError::NoSuchMatch)?;
    let (mut game, side) = (match_record::read(found.id, &found.record)?, found.side_of(own));
    game.apply(side, play, today)?;
    let mut update = club.prepare_cached(
        "UPDATE matches SET status = ?2, record = ?3,
            ended = coalesce(ended, iif(?4, (SELECT coalesce(max(ended), 0) + 1 FROM matches), NULL))
        WHERE id = ?1",
    )?;
    update.execute((id.0, match_record::status(&game), match_record::written(&game), game.is_over()))?;
    let rival = members::with_id(club, found.members[side.other() as usize])?;
    Ok(Audience::Members(vec![own.credential.clone(), rival.credential]))
}
