//! What a front end knows of its club, and what it has yet to tell the club and the player.

use std::collections::BTreeSet;
use std::error::Error;

use jiff::civil::Date;

use super::Profile;
use super::challenge::Shared;
use super::lifecycle::{Saveable, TrackedGame};
use super::mastermind::Settings;
use super::statistics::GameId;
use crate::engine::club::matches::{Alert, MatchId, MatchView, Race, Terms};
use crate::engine::club::{Name, Report, Request, View};
use crate::engine::lights::Grid;
use crate::engine::mastermind::{Mode, SetupError};
use crate::engine::playable::Characters;
use crate::engine::text::{counted, sentence};
use crate::engine::{GameName, Limits};

/// The games that have matches.
pub const MATCH_GAMES: [GameName; 2] = [GameName::Mastermind, GameName::Lights];

/// More are told as one sentence.
const MOST_ANNOUNCEMENTS: usize = 2;

pub const NO_CLUB: &str = "there is no club here";

#[derive(Default)]
pub struct Membership {
    /// `None` until the club has been read.
    view: Option<View>,
    trouble: Option<String>,
    /// How many of the profile's daily results the club has been sent.
    posted: usize,
    announced: BTreeSet<(MatchId, Alert)>,
}

impl Membership {
    pub fn new(view: Option<View>) -> Self {
        Self { view, ..Self::default() }
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn name(&self) -> Option<&Name> {
        self.view()?.name.as_ref()
    }

    pub fn find(&self, id: MatchId) -> Option<&MatchView> {
        self.view()?.find(id)
    }

    /// Whether the club is known not to have this player.
    pub fn is_stranger(&self) -> bool {
        self.view().is_some_and(|view| view.name.is_none())
    }

    pub fn trouble(&self) -> Option<String> {
        self.trouble.as_ref().map(sentence)
    }

    /// In a sentence, for a menu.
    pub fn summary(&self) -> String {
        match (self.trouble(), self.view()) {
            (Some(trouble), _) => trouble,
            (_, Some(view)) if view.name.is_none() => "Choose a name to join.".into(),
            (_, Some(view)) if view.alerts() > 0 => waiting(view.alerts()),
            _ => String::new(),
        }
    }

    /// Takes the view and the trouble of a report. Returns a notice if the trouble is new.
    pub fn adopt(&mut self, report: &mut Report) -> Option<String> {
        let was_stranger = self.is_stranger();
        self.view = report.view.take().or(self.view.take());
        if was_stranger && !self.is_stranger() {
            self.posted = 0;
        }
        let before = std::mem::replace(&mut self.trouble, report.trouble.take());
        let is_told_by_reply =
            report.replies.iter().any(|reply| reply.as_ref().err() == self.trouble.as_ref() && reply.is_err());
        let is_new = before != self.trouble && !is_told_by_reply;
        self.trouble().filter(|_| is_new).map(|trouble| format!("{trouble} You can still play alone."))
    }

    /// The statistics are the record of what was played, so whatever a login failed to post, the next one does.
    pub fn unposted(&mut self, profile: &Profile) -> Option<Request> {
        let results = profile.statistics().daily_results();
        (std::mem::replace(&mut self.posted, results.len()) != results.len()).then(|| Request::Post(results.collect()))
    }

    /// What has not been announced yet. The player can see for themselves what concerns the match `on_show`.
    pub fn announcements(&mut self, on_show: Option<MatchId>) -> Vec<String> {
        let Some(view) = &self.view else { return Vec::new() };
        let shown = on_show.and_then(|id| view.find(id));
        let is_on_show = |game: &MatchView| {
            shown.is_some_and(|it| it.id == game.id || (game.is_open() && game.is_with(&it.rival, it.game())))
        };
        let alerts = view.matches.iter().filter_map(|game| Some((game, game.alert()?)));
        let new = alerts.filter(|&(game, alert)| self.announced.insert((game.id, alert)) && !is_on_show(game));
        let sentences = Vec::from_iter(new.map(|(game, alert)| game.announcement(alert)));
        if sentences.len() > MOST_ANNOUNCEMENTS { vec![waiting(sentences.len())] } else { sentences }
    }
}

fn waiting(matches: usize) -> String {
    format!("{} waiting for you.", counted(matches, "match is", "matches are"))
}

impl Profile {
    /// The rules that the player last chose for that game.
    pub fn usual_terms(&self, game: GameName, limits: &Limits, today: Date) -> Result<Terms, Box<dyn Error>> {
        if game == GameName::Mastermind {
            return Ok(self.usual_mastermind_terms(limits, today)?);
        }
        let usual = self.settings.lights;
        let rules = usual.rules(usual.shape()?);
        Ok(Terms::Lights { par: usual.difficulty.par(&rules), goal: Grid::dark(&rules) })
    }

    pub fn usual_mastermind_terms(&self, limits: &Limits, today: Date) -> Result<Terms, SetupError> {
        let usual = self.settings.mastermind;
        let mode = if usual.mode == Mode::Bulls { Mode::Bulls } else { Mode::Classic };
        Ok(Terms::Mastermind(Settings { mode, ..usual }.setup(None, today, limits)?.rules))
    }

    /// The result of a match that has ended. If the member finished their game, it ends with a challenge to play that.
    pub fn share_match(&mut self, game: &MatchView, characters: Characters) -> Shared {
        let verdict = game.verdict().unwrap_or_default();
        let heading = format!("{} against {}: {verdict}", game.own_name, game.rival);
        let own = match &game.race {
            Race::Mastermind(race) => {
                race.as_solo_game(&Limits::LOCAL).map(|it| self.share_once(it, game.id, characters))
            }
            Race::Lights(race) => race.as_solo_game().map(|it| self.share_once(it, game.id, characters)),
        };
        match own {
            Some(own) => Shared { text: format!("{heading}\n{}", own.text), ..own },
            None => Shared { text: format!("pegboard {}, {heading}", game.game().title()), challenge: None },
        }
    }

    /// A game that is neither saved nor counted here.
    fn share_once(&mut self, session: impl Saveable, MatchId(id): MatchId, characters: Characters) -> Shared {
        TrackedGame::new(session, GameId(id), self).share(characters, self)
    }
}

/// A match that the command line asks for.
pub struct MatchChoice {
    pub rival: Name,
    pub terms: Terms,
    /// Whether the player named the rules, and so has to be told if an open match has others.
    pub names_rules: bool,
}

impl MatchChoice {
    pub fn request(&self, seed: u64) -> Request {
        Request::Play { rival: self.rival.clone(), terms: self.terms.clone(), seed }
    }

    pub fn remark_on(&self, opened: &MatchView) -> Option<&'static str> {
        (self.names_rules && opened.terms() != self.terms).then_some("This match had begun, and keeps its own rules.")
    }
}
