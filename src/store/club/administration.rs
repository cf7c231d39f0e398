//! The club as its host's commands see it: whole tables, and every member.

use std::path::Path;
use std::time::Duration;

use jiff::civil::Date;

use super::database::{Audience, Database};
use super::file::ClubFile;
use super::schema::MIGRATIONS;
use super::{ClubError, Credential, members, results};
use crate::engine::club::Name;
use crate::engine::club::tables::Tables;

const PATIENCE: Duration = Duration::from_secs(3);

/// It has no database until the first login makes one.
pub struct Administration(Option<Database>);

impl Administration {
    pub fn open(folder: &Path) -> Result<Self, ClubError> {
        ClubFile::exists(folder).then(|| Database::open(folder, MIGRATIONS, PATIENCE)).transpose().map(Self)
    }

    pub fn tables(&mut self, date: Date) -> Result<Tables, ClubError> {
        let Some(database) = &mut self.0 else { return Ok(Tables::empty(date)) };
        database.read(|club| results::tables(club, date, None, u32::MAX))
    }

    /// In order of name.
    pub fn members(&mut self) -> Result<Vec<(Name, Credential)>, ClubError> {
        let Some(database) = &mut self.0 else { return Ok(Vec::new()) };
        let all = database.read(|club| members::search(club, "", None, u32::MAX))?;
        Ok(all.into_iter().map(|member| (member.name, member.credential)).collect())
    }

    /// Returns the old name as the club had it.
    pub fn rename(&mut self, old: &Name, new: &Name) -> Result<Name, ClubError> {
        self.0.as_mut().ok_or(ClubError::NoSuchMember(old.clone()))?.write(|club| {
            let member = members::named(club, old)?;
            members::rename(club, &member, new).map(|()| (member.name, Audience::Everybody))
        })
    }

    /// Returns the name as the club had it.
    pub fn remove(&mut self, name: &Name) -> Result<Name, ClubError> {
        self.0.as_mut().ok_or(ClubError::NoSuchMember(name.clone()))?.write(|club| {
            let member = members::named(club, name)?;
            members::remove(club, &member).map(|()| (member.name, Audience::Everybody))
        })
    }
}
