//! Why the club did not do something.

use std::io;

use rusqlite::ErrorCode;

use super::file::FILE;
use crate::engine::club::Name;
use crate::engine::club::matches::Refusal;
use crate::engine::lights::DealError;

#[derive(Debug, thiserror::Error)]
pub enum ClubError {
    #[error(transparent)]
    Trouble(#[from] Trouble),
    #[error("join the club first: choose a name under Club")]
    NotMember,
    #[error("you are in the club already, as {0}")]
    AlreadyMember(Name),
    #[error("the name {0} is taken")]
    NameTaken(Name),
    #[error("the name {0} belongs to another member, who logs in from another account or by a key")]
    NotYourName(Name),
    #[error("the club has no member by the name {0}")]
    NoSuchMember(Name),
    #[error("a match needs somebody else")]
    AgainstOneself,
    #[error("that match is no longer in the club")]
    NoSuchMatch,
    #[error("{0} of your invitations are unanswered, which is the limit: withdraw one, or wait")]
    TooManyWaiting(usize),
    #[error("{0} of today's invitations have led to no match, which is the limit: try again tomorrow")]
    TooManyToday(usize),
    #[error("{0} has {1} open matches and invitations, which is the limit")]
    TooManyOpen(Name, usize),
    #[error(transparent)]
    Move(#[from] Refusal),
    #[error(transparent)]
    Deal(#[from] DealError),
}

/// What is wrong with the club itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("the club is locked: another program is holding {FILE}")]
    Locked,
    #[error("the club's disk is full")]
    Full,
    #[error("the club is damaged, and {FILE} is left as it is ({0})")]
    Damaged(String),
    #[error("the club was made by a newer pegboard, and {FILE} is left as it is")]
    Newer,
    #[error("the club's file has been moved or replaced, so log in again")]
    Replaced,
    #[error("the club could not be asked who you are as you came, so log in again")]
    WrongPlayer,
    #[error("the club cannot be read or written ({0})")]
    Unreachable(String),
}

impl Trouble {
    /// Whether this login has to leave the club alone from now on.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::Newer | Self::Replaced | Self::WrongPlayer)
    }
}

impl From<rusqlite::Error> for ClubError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Trouble(match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked | ErrorCode::FileLockingProtocolFailed) => {
                Trouble::Locked
            }
            Some(ErrorCode::DiskFull) => Trouble::Full,
            Some(ErrorCode::SystemIoFailure) => Trouble::Unreachable(format!("{error}; its disk may be full")),
            Some(
                ErrorCode::CannotOpen | ErrorCode::PermissionDenied | ErrorCode::ReadOnly | ErrorCode::OutOfMemory,
            ) => Trouble::Unreachable(error.to_string()),
            // What is left is a file that is not as the schema says.
            _ => Trouble::Damaged(error.to_string()),
        })
    }
}

impl From<io::Error> for ClubError {
    fn from(error: io::Error) -> Self {
        Self::Trouble(match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => Trouble::Full,
            _ => Trouble::Unreachable(error.to_string()),
        })
    }
}
