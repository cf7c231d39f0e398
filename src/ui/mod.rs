//! The screens. They do no I/O: events come in, [`Effect`]s go out, and drawing fills a buffer.

pub mod files;
pub mod keys;
pub mod learn;
pub mod life;
pub mod lights;
pub mod mastermind;
pub mod mouse;
pub mod theme;

mod app;
mod challenge;
mod chrome;
mod club;
mod context;
mod current_game;
mod dialogs;
mod games;
mod home;
mod lesson;
mod pending;
mod regions;
mod screen;
mod settings;
mod statistics;
mod today;
mod typed_ahead;
mod widgets;

#[cfg(test)]
mod harness;
#[cfg(test)]
mod tests;

pub use app::{App, Event, Frame};
pub use context::{Clock, Context, DiskWork, Effect, Environment, Job};
pub use games::launch;
pub use pending::Reply;

use keys::{AnyTable, table_of};

/// Every key table: what `config.toml` may remap, and what the docs list.
pub fn key_tables() -> Vec<AnyTable> {
    vec![
        table_of::<keys::General>(),
        table_of::<mastermind::BoardAction>(),
        table_of::<mastermind::ReviewAction>(),
        table_of::<life::LifeAction>(),
        table_of::<life::PickerAction>(),
        table_of::<life::CensusAction>(),
        table_of::<life::SearchAction>(),
        table_of::<life::screensaver::ScreensaverAction>(),
        table_of::<life::puzzle::PuzzleAction>(),
        table_of::<lights::PlayAction>(),
        table_of::<lights::EditAction>(),
        table_of::<today::TodayAction>(),
        table_of::<challenge::ChallengeAction>(),
        table_of::<club::ClubAction>(),
        table_of::<club::MatchAction>(),
        table_of::<widgets::form::FormAction>(),
        table_of::<dialogs::help::HelpAction>(),
        table_of::<dialogs::confirm::ConfirmAction>(),
        table_of::<settings::key_list::KeyListAction>(),
    ]
}
