//! A club's folder: one SQLite database that every login opens by itself, and the means to wake each other.

mod account;
mod administration;
mod credential;
mod database;
mod error;
mod file;
mod login;
mod match_record;
mod matches;
mod members;
mod results;
mod schema;
#[cfg(test)]
mod tests;
#[cfg_attr(not(target_os = "linux"), path = "waking_by_polling.rs")]
mod waking;

pub use administration::Administration;
pub use credential::Credential;
pub use error::ClubError;
pub use login::Login;
pub use waking::Listener;
