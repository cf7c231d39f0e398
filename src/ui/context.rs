//! What a screen can see, and what it can ask for.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Instant;

use jiff::civil::Date;
use ratatui::layout::{Position, Size};

use super::chrome::{Notice, Tone};
use super::club::ClubLink;
use super::files::{Files, NoFiles};
use super::keys::{Action, Direction, General, Keymap, NO_KEY};
use super::pending::{self, Pending, Reply};
use super::regions::Regions;
use super::screen::{Hint, Screen};
use super::theme::{Display, Theme};
use crate::engine::club::Request;
use crate::engine::{Control, Limits};
use crate::profile::opening::{Opener, Seeds};
use crate::profile::settings::{Edit, Settings};
use crate::profile::statistics::GameId;
use crate::profile::{AnySlot, Change, Profile};

/// More than fit on any screen.
const MOST_NOTICES: usize = 100;

/// What the screens ask of the runtime.
pub enum Effect {
    /// Do this on another thread, then refresh the screens.
    Run(Job),
    Store(Change),
    DiskWork(DiskWork),
    Load(Vec<AnySlot>, Reply<Profile>),
    Configure(Edit),
    /// Each is answered, in order, by an [`Event::Club`](super::Event::Club).
    AskClub(Request),
    Copy(String),
    PrintOnExit(String),
    Suspend,
    Repaint,
    Quit,
}

pub struct Job {
    pub work: Box<dyn FnOnce() + Send>,
    /// Cancelled once nobody waits for the answer.
    pub control: Control,
}

/// Slow work that ends in a write: see [`Context::finish`].
pub type DiskWork = Box<dyn FnOnce() -> Result<Option<Change>, String> + Send>;

#[derive(Clone, Copy)]
pub struct Clock {
    pub now: Instant,
    /// In the player's time zone.
    pub today: Date,
    /// When tomorrow begins.
    pub midnight: Instant,
}

/// What the program was started with.
#[derive(Clone, Copy)]
pub struct Environment {
    pub display: Display,
    pub limits: Limits,
    /// From `--seed`.
    pub seed: Option<u64>,
    /// Different on every run.
    pub entropy: u64,
}

pub(super) enum Navigation {
    Open(Box<dyn Screen>),
    Close,
}

pub struct Context {
    pub profile: Profile,
    pub theme: Theme,
    pub keymap: Keymap,
    pub clock: Clock,
    pub environment: Environment,
    /// For background jobs to call.
    pub files: Arc<dyn Files>,
    /// Screens read it through [`Self::club()`].
    pub club: Option<ClubLink>,
    /// The most that a screen's body can have.
    pub room: Size,
    /// Whether the screen being called can be seen. If not, its game should wait.
    pub is_shown: bool,
    pub(super) is_saved: bool,
    pub seeds: Seeds,
    /// Each piece of work for the disk holds a clone.
    disk_work: Arc<()>,
    pub(super) notices: Vec<Notice>,
    /// What the screens have declared of the frame that is being drawn.
    pub(super) regions: RefCell<Regions>,
    /// Where the player clicked, if nothing has been done since.
    pub(super) last_click: Option<Position>,
    effects: Vec<Effect>,
    pub(super) navigation: Vec<Navigation>,
}

impl Context {
    pub fn new(profile: Profile, keymap: Keymap, environment: Environment, clock: Clock) -> Self {
        Self {
            theme: Theme::new(environment.display, &profile.settings),
            profile,
            keymap,
            clock,
            environment,
            files: Arc::new(NoFiles),
            club: None,
            room: Size::ZERO,
            is_shown: true,
            is_saved: true,
            seeds: Seeds::new(environment.seed, environment.entropy),
            disk_work: Arc::default(),
            notices: Vec::new(),
            regions: RefCell::default(),
            last_click: None,
            effects: Vec::new(),
            navigation: Vec::new(),
        }
    }

    /// Puts a screen on top of the stack.
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.navigation.push(Navigation::Open(Box::new(screen)));
    }

    /// Closes the calling screen and any above it. Follow it with [`Context::open`] to replace the screen.
    pub fn close(&mut self) {
        self.navigation.push(Navigation::Close);
    }

    /// Shows a notice until the next key.
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.show(Notice::new(Tone::Plain, text.as_ref()));
    }

    /// Says why a key was refused, or what went wrong.
    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.show(Notice::new(Tone::Warning, text.as_ref()));
    }

    /// Takes away a notice that has stopped being true, without waiting for a key.
    pub fn retract(&mut self, text: &str) {
        let stale = Notice::new(Tone::Plain, text);
        self.notices.retain(|notice| *notice != stale);
    }

    fn show(&mut self, notice: Notice) {
        if self.notices.len() < MOST_NOTICES && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    pub fn copy_result(&mut self, result: String) {
        self.copy(result, "the result");
    }

    /// No terminal says whether it has set the clipboard, so neither does the notice. `what` is as in "the board".
    pub fn copy(&mut self, text: String, what: &str) {
        self.request(Effect::Copy(text));
        self.tell(format!("Copied {what}, if your terminal allows it."));
    }

    pub fn limits(&self) -> &Limits {
        &self.environment.limits
    }

    pub fn hint(&self, action: impl Action, label: impl Into<String>) -> Hint {
        self.joint_hint(&[action], label)
    }

    /// One hint for several actions: `+- zoom`.
    pub fn joint_hint(&self, actions: &[impl Action], label: impl Into<String>) -> Hint {
        let keys: Option<Vec<_>> = actions.iter().map(|&action| self.keymap.main_key(action)).collect();
        match keys {
            Some(keys) => Hint::new(&keys, label),
            None => Hint::unclickable(NO_KEY, label),
        }
    }

    pub fn moves_hint(&self, directions: &[Direction], label: impl Into<String>) -> Hint {
        self.joint_hint(&Vec::from_iter(directions.iter().copied().map(General::Move)), label)
    }

    pub fn seed(&mut self) -> u64 {
        self.seeds.seed()
    }

    pub fn new_game_id(&mut self) -> GameId {
        self.seeds.game_id()
    }

    pub fn opener(&mut self) -> Opener<'_> {
        Opener {
            profile: &self.profile,
            seeds: &mut self.seeds,
            limits: &self.environment.limits,
            today: self.clock.today,
        }
    }

    /// Does `work` in the background. Take its answer in [`Screen::refresh`]. Long work must obey its control.
    pub fn spawn<T: Send + 'static>(&mut self, work: impl FnOnce(&Control) -> T + Send + 'static) -> Pending<T> {
        let (reply, pending) = pending::channel();
        let control = reply.control().clone();
        self.request(Effect::Run(Job { control, work: Box::new(move || reply.send(work(reply.control()))) }));
        pending
    }

    /// Reads these slots from the disk, with every change that was asked for before. What is wrong becomes a notice.
    pub fn load(&mut self, slots: Vec<AnySlot>) -> Pending<Profile> {
        let (reply, pending) = pending::channel();
        self.request(Effect::Load(slots, reply));
        pending
    }

    /// Does `work` in order with the writes, even if the screen closes or the program ends first. The change that it
    /// returns is made on the disk alone, and its error becomes a notice. Later writes and loads wait for it.
    pub fn finish(&mut self, work: impl FnOnce() -> Result<Option<Change>, String> + Send + 'static) {
        let token = self.disk_work.clone();
        self.request(Effect::DiskWork(Box::new(move || {
            let outcome = work();
            drop(token);
            outcome
        })));
    }

    /// How many calls of [`Self::finish`] are still to be carried out.
    pub fn unfinished_work(&self) -> usize {
        Arc::strong_count(&self.disk_work) - 1
    }

    pub fn request(&mut self, effect: Effect) {
        // The changes made so far go first, so that effects keep their order.
        self.effects.extend(self.profile.take_unsent().into_iter().map(Effect::Store).chain([effect]));
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.drain(..).chain(self.profile.take_unsent().into_iter().map(Effect::Store)).collect()
    }

    /// Changes the settings, and writes those that differ to `config.toml`.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        for edit in self.profile.settings.change(change) {
            self.request(Effect::Configure(edit));
        }
        self.retheme();
    }

    pub(super) fn retheme(&mut self) {
        self.theme = Theme::new(self.environment.display, &self.profile.settings);
    }
}
