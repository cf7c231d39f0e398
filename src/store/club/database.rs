//! Opening the club's database, and its transactions. A file that is not sound and ours is never written.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::error::{ClubError, Trouble};
use super::file::ClubFile;
use super::{Credential, waking};

/// "PEGB", which tells our databases from those of other programs.
const APPLICATION_ID: i32 = 0x5045_4742;
/// A club of up to this size is checked whole as it is opened. In a larger one, damage shows when it is read.
const MOST_CHECKED_BYTES: u64 = 4 << 20;
/// SQLite's own waits grow to a tenth of a second, which would hold up a move.
const LONGEST_PAUSE: Duration = Duration::from_millis(8);

/// The logins that a change concerns.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "without named pipes, every login looks for itself"))]
pub enum Audience {
    Nobody,
    Members(Vec<Credential>),
    /// Those that show the tables.
    Tables,
    Everybody,
}

pub struct Database {
    connection: Connection,
    file: ClubFile,
    folder: PathBuf,
    version: u32,
    is_unsound: bool,
    /// How long to wait for a lock.
    pub patience: Duration,
}

impl Database {
    /// Makes the club if there is none, and brings an older one up to the last of `migrations`.
    pub fn open(folder: &Path, migrations: &[&str], patience: Duration) -> Result<Self, ClubError> {
        let file = ClubFile::open(folder)?;
        let bytes = file.bytes()?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&file.path, flags)?;
        connection.busy_timeout(Duration::ZERO)?;
        let steps = migrations.len() as u32;
        let mut database =
            Self { connection, file, folder: folder.into(), version: steps, is_unsound: false, patience };
        database.patiently(|connection| {
            let found = version(connection)?;
            if found > steps {
                return Err(Trouble::Newer.into());
            }
            if bytes <= MOST_CHECKED_BYTES {
                check(connection)?;
            }
            // A power cut can undo the last transactions, but leaves the file whole.
            connection
                .execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL")?;
            if found == steps { Ok(()) } else { migrate(connection, migrations) }
        })?;
        database.file.may_be_empty = false;
        Ok(database)
    }

    /// `work` sees the club as it was at one moment.
    pub fn read<T>(&mut self, work: impl Fn(&Transaction) -> Result<T, ClubError>) -> Result<T, ClubError> {
        let expected = self.version;
        self.patiently(|connection| work(&begin(connection, TransactionBehavior::Deferred, expected)?))
    }

    /// All of `work` is kept, or none. It names the logins that have to look again.
    pub fn write<T>(
        &mut self,
        work: impl Fn(&Transaction) -> Result<(T, Audience), ClubError>,
    ) -> Result<T, ClubError> {
        let (expected, folder) = (self.version, self.folder.clone());
        self.patiently(|connection| {
            let transaction = begin(connection, TransactionBehavior::Immediate, expected)?;
            let (answer, audience) = work(&transaction)?;
            // They wake when this is dropped, or when the process dies just after the commit.
            let _call = waking::call(&folder, &audience);
            transaction.commit()?;
            Ok(answer)
        })
    }

    fn patiently<T>(&mut self, work: impl Fn(&mut Connection) -> Result<T, ClubError>) -> Result<T, ClubError> {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(500));
        loop {
            match self.file.check().and_then(|()| work(&mut self.connection)) {
                Err(ClubError::Trouble(Trouble::Locked)) if start.elapsed() < self.patience => thread::sleep(pause),
                outcome => {
                    self.is_unsound |= matches!(&outcome, Err(ClubError::Trouble(trouble)) if trouble.is_lasting());
                    return outcome;
                }
            }
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}

impl Drop for Database {
    /// Closing would otherwise copy the log into the file.
    fn drop(&mut self) {
        if self.is_unsound || self.file.check().is_err() {
            let _ = self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true);
        }
    }
}

/// Zero for an empty database.
fn version(connection: &Connection) -> Result<u32, ClubError> {
    let facts = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    match connection.prepare_cached(facts)?.query_one([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        (0, 0, 0) => Ok(0),
        (APPLICATION_ID, version @ 1.., _) => Ok(version),
        _ => Err(Trouble::Damaged("it is another program's database".into()).into()),
    }
}

fn check(connection: &Connection) -> Result<(), ClubError> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Trouble::Damaged("it fails SQLite's check".into()).into()) }
}

fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<(), ClubError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another login may have done it while we waited.
    for step in migrations.get(version(&transaction)? as usize..).ok_or(Trouble::Newer)? {
        transaction.execute_batch(step)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(transaction.commit()?)
}

/// A newer release can migrate the club while this login is open.
fn begin(
    connection: &mut Connection,
    behavior: TransactionBehavior,
    expected: u32,
) -> Result<Transaction<'_>, ClubError> {
    let transaction = connection.transaction_with_behavior(behavior)?;
    let found: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found == expected { Ok(transaction) } else { Err(Trouble::Newer.into()) }
}
