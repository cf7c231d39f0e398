//! Which of one account's players owns which files. It is kept beside those files, so it holds without the club.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use super::Credential;
use super::credential::short_hash;
use crate::engine::club::Name;
use crate::store::{Paths, atomic};

/// The file that holds the tag of the first player.
const FIRST: &str = "first";

pub struct Account {
    usual: Paths,
    players: PathBuf,
}

impl Account {
    pub fn of(usual: Paths) -> Self {
        Self { players: usual.data.join("players"), usual }
    }

    /// The first player has the account's usual files, and each of the others a folder among them.
    pub fn paths(&self, player: &Credential) -> Paths {
        match fs::read_to_string(self.players.join(FIRST)) {
            Ok(first) if first.trim() != player.tag() => Paths::within(self.players.join(player.tag())),
            _ => self.usual.clone(),
        }
    }

    /// Who last played under that name.
    pub fn player(&self, name: &Name) -> Option<Credential> {
        fs::read_to_string(self.file_of(name)).ok().map(Credential).filter(Credential::is_of_this_account)
    }

    /// Of two players who come at once, one is the first.
    pub fn note(&self, name: &Name, player: &Credential) -> io::Result<()> {
        fs::create_dir_all(&self.players)?;
        if self.player(name).as_ref() != Some(player) {
            atomic::write(&self.file_of(name), player.0.as_bytes())?;
        }
        if !self.players.join(FIRST).exists() {
            let mut draft =
                tempfile::Builder::new().prefix(".pegboard-").make_in(&self.players, |it| File::create_new(it))?;
            writeln!(draft, "{}", player.tag())?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(self.players.join(FIRST))?;
        }
        Ok(())
    }

    fn file_of(&self, name: &Name) -> PathBuf {
        self.players.join(format!("name-{}", short_hash(Name::folded(name.as_str()).as_bytes())))
    }
}
