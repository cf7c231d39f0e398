//! Who a login is, in a way that a change of name does not touch.

use sha2::{Digest, Sha256};

use crate::engine::club::Name;

/// An SSH key, or one of the players of an account on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credential(pub(super) String);

const KEY: &str = "key ";

impl Credential {
    /// `listing` is the file that sshd's `ExposeAuthInfo` writes.
    pub fn of_key(listing: &[u8]) -> Option<Self> {
        let line = listing.split(|&byte| byte == b'\n').find(|line| line.starts_with(b"publickey "))?;
        Some(Self(format!("{KEY}{}", short_hash(line))))
    }

    /// The first is for a name's first owner. The others serve if the host has since renamed that member.
    pub(super) fn of_player(name: &Name, turn: usize) -> Self {
        Self(format!("{}{turn} {}", account(), Name::folded(name.as_str())))
    }

    /// The folder that `pegboard host` keeps for it, if it is a key.
    pub fn hosted_folder(&self) -> Option<&str> {
        self.0.strip_prefix(KEY)
    }

    pub(super) fn is_of_this_account(&self) -> bool {
        self.0.starts_with(&account())
    }

    /// Fit for a file's name. A key's is the name that the login script of the first release gives its folder.
    pub fn tag(&self) -> String {
        self.hosted_folder().map_or_else(|| short_hash(self.0.as_bytes()), String::from)
    }
}

pub(super) fn short_hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn account() -> String {
    #[cfg(unix)]
    // SAFETY: it takes nothing, and cannot fail.
    let user = unsafe { libc::getuid() };
    #[cfg(not(unix))]
    let user = short_hash(std::env::var("USERNAME").unwrap_or_default().as_bytes());
    format!("user {user} ")
}
