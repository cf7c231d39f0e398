//! The club's members.

use rusqlite::{Connection, OptionalExtension, Row};

use super::{ClubError, Credential};
use crate::engine::club::Name;

#[derive(Clone)]
pub struct Member {
    pub id: i64,
    pub credential: Credential,
    pub name: Name,
}

fn member(row: &Row) -> rusqlite::Result<Member> {
    let name = Name::stored(&row.get::<_, String>("name")?);
    Ok(Member { id: row.get("id")?, credential: Credential(row.get("credential")?), name })
}

pub fn with_id(club: &Connection, id: i64) -> Result<Member, ClubError> {
    Ok(club.prepare_cached("SELECT * FROM members WHERE id = ?")?.query_one([id], member)?)
}

pub fn with_credential(club: &Connection, credential: &Credential) -> Result<Option<Member>, ClubError> {
    let mut query = club.prepare_cached("SELECT * FROM members WHERE credential = ?")?;
    Ok(query.query_one([&credential.0], member).optional()?)
}

pub fn with_name(club: &Connection, name: &Name) -> Result<Option<Member>, ClubError> {
    let mut query = club.prepare_cached("SELECT * FROM members WHERE folded = ?")?;
    Ok(query.query_one([Name::folded(name.as_str())], member).optional()?)
}

pub fn named(club: &Connection, name: &Name) -> Result<Member, ClubError> {
    with_name(club, name)?.ok_or_else(|| ClubError::NoSuchMember(name.clone()))
}

/// That of the member with this name. For a newcomer it is `preferred`, or another if a member has that.
pub fn credential_for(club: &Connection, name: &Name, preferred: &Credential) -> Result<Credential, ClubError> {
    if let Some(member) = with_name(club, name)? {
        return Ok(member.credential);
    }
    let (mut credential, mut turn) = (preferred.clone(), 0);
    while with_credential(club, &credential)?.is_some() {
        (credential, turn) = (Credential::of_player(name, turn), turn + 1);
    }
    Ok(credential)
}

pub fn count(club: &Connection) -> Result<usize, ClubError> {
    Ok(club.prepare_cached("SELECT count(*) FROM members")?.query_one([], |row| row.get::<_, u32>(0))? as usize)
}

/// Those whose name is `part`, then those whose name begins with it, then those that have it elsewhere.
pub fn search(club: &Connection, part: &str, but: Option<i64>, most: u32) -> Result<Vec<Member>, ClubError> {
    let mut query = club.prepare_cached(
        "SELECT * FROM members WHERE instr(folded, ?1) AND id IS NOT ?2
        ORDER BY instr(folded, ?1) > 1, folded LIMIT ?3",
    )?;
    Ok(query.query_map((Name::folded(part.trim()), but, most), member)?.collect::<Result<_, _>>()?)
}

pub fn add(club: &Connection, credential: &Credential, name: &Name) -> Result<(), ClubError> {
    if let Some(member) = with_credential(club, credential)? {
        return if member.name == *name { Ok(()) } else { Err(ClubError::AlreadyMember(member.name)) };
    }
    if let Some(owner) = with_name(club, name)? {
        return Err(ClubError::NameTaken(owner.name));
    }
    let values = (&credential.0, name.as_str(), Name::folded(name.as_str()));
    club.execute("INSERT INTO members (credential, name, folded) VALUES (?, ?, ?)", values)?;
    Ok(())
}

pub fn rename(club: &Connection, member: &Member, name: &Name) -> Result<(), ClubError> {
    if let Some(owner) = with_name(club, name)?.filter(|owner| owner.id != member.id) {
        return Err(ClubError::NameTaken(owner.name));
    }
    let values = (name.as_str(), Name::folded(name.as_str()), member.id);
    club.execute("UPDATE members SET name = ?, folded = ? WHERE id = ?", values)?;
    Ok(())
}

/// Their results and their matches go with them.
pub fn remove(club: &Connection, member: &Member) -> Result<(), ClubError> {
    club.execute("DELETE FROM members WHERE id = ?", [member.id])?;
    Ok(())
}
