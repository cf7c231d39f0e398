//! One player's dealings with the club: requests in, reports out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::Date;
use rusqlite::Connection;

use super::account::Account;
use super::database::{Audience, Database};
use super::error::{ClubError, Trouble};
use super::file::ClubFile;
use super::members::{self, Member};
use super::schema::MIGRATIONS;
use super::{Credential, matches, results};
use crate::engine::Control;
use crate::engine::club::matches::{MatchId, Move, State, Terms};
use crate::engine::club::tables::DailyResult;
use crate::engine::club::{Answer, Name, Report, Request, View};
use crate::store::Paths;

/// How long the first screen may wait for a lock. After that it comes without the club.
const PATIENCE_AT_START: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_millis(1500);
const MOST_TABLE_ROWS: u32 = 100;
const MOST_FOUND_MEMBERS: u32 = 50;

pub struct Login {
    folder: PathBuf,
    credential: Credential,
    /// The name to join under, without being asked for one.
    given_name: Option<Name>,
    /// For a player who comes by name.
    account: Option<Account>,
    /// Whether the club has yet to confirm that the credential goes with that name.
    is_guessed: bool,
    database: Option<Database>,
    pub patience: Duration,
    lasting_trouble: Option<Trouble>,
    unposted: Vec<DailyResult>,
    watched_day: Option<Date>,
    /// Stops a long deal.
    pub control: Control,
}

impl Login {
    pub fn new(folder: &Path, credential: Credential) -> Self {
        Self {
            folder: folder.into(),
            credential,
            given_name: None,
            account: None,
            is_guessed: false,
            database: None,
            patience: PATIENCE,
            lasting_trouble: None,
            unposted: Vec::new(),
            watched_day: None,
            control: Control::new(),
        }
    }

    /// One of the players of the account whose `usual` files those are. Trouble with the club is no error.
    pub fn of_player(folder: &Path, name: &Name, usual: Paths) -> Result<Self, ClubError> {
        let account = Account::of(usual);
        let mut login = Self::new(folder, account.player(name).unwrap_or(Credential::of_player(name, 0)));
        let guess = login.credential.clone();
        match login.peek(|club| members::credential_for(club, name, &guess)) {
            Some(Ok(known)) if !known.is_of_this_account() => return Err(ClubError::NotYourName(name.clone())),
            Some(Ok(known)) => login.credential = known,
            Some(Err(_)) => login.is_guessed = true,
            None => {}
        }
        Ok(Self { given_name: Some(name.clone()), account: Some(account), ..login })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn credential(&self) -> &Credential {
        &self.credential
    }

    /// Where this player's own files are.
    pub fn paths(&self) -> Paths {
        let hosted = || Paths::within(self.folder.join(self.credential.tag()));
        self.account.as_ref().map_or_else(hosted, |account| account.paths(&self.credential))
    }

    /// To be called before playing, so that [`Self::paths`] are no other player's.
    pub fn claim_paths(&self) {
        if let Some((account, name)) = self.account.as_ref().zip(self.given_name.as_ref()) {
            // A folder that cannot be written has its own notice.
            let _ = account.note(name, &self.credential);
        }
    }

    pub fn watches_tables(&self) -> bool {
        self.watched_day.is_some()
    }

    pub fn has_unposted(&self) -> bool {
        !self.unposted.is_empty()
    }

    /// The club for the first screen, unless it has to be waited for.
    pub fn first_view(&mut self, today: Date) -> Option<View> {
        if self.is_guessed {
            return None;
        }
        let credential = self.credential.clone();
        let view = self.peek(|club| view(club, &credential, None, today)).unwrap_or(Ok(View::default())).ok()?;
        // A player who has given a name is about to be a member.
        Some(view).filter(|view| view.name.is_some() || self.given_name.is_none())
    }

    /// Refuses, before any screen opens, a rival who is known not to be one.
    pub fn check_rival(&mut self, name: &Name) -> Result<(), ClubError> {
        match self.peek(|club| members::named(club, name)) {
            None => Err(ClubError::NoSuchMember(name.clone())),
            Some(Ok(rival)) if rival.credential == self.credential => Err(ClubError::AgainstOneself),
            Some(Ok(_) | Err(ClubError::Trouble(_))) => Ok(()),
            Some(Err(refusal)) => Err(refusal),
        }
    }

    /// Also tries again whatever failed to be written before. After any trouble the remaining requests fail at once.
    pub fn serve(&mut self, requests: Vec<Request>, today: Date) -> Report {
        let mut trouble = None;
        let mut attempt = |login: &mut Self, work: &dyn Fn(&mut Self) -> Result<Answer, ClubError>| {
            let outcome = trouble.clone().map_or_else(|| work(login), |known| Err(ClubError::Trouble(known)));
            if let Err(ClubError::Trouble(found)) = &outcome {
                trouble = Some(login.note(found));
            }
            outcome.map_err(|error| error.to_string())
        };
        let _ = attempt(self, &|login| login.join_by_given_name().map(|()| Answer::Done));
        let mut replies = Vec::new();
        for request in requests {
            replies.push(match request {
                Request::Look => Ok(Answer::Done),
                Request::Post(results) => {
                    self.unposted = results;
                    Ok(Answer::Done)
                }
                Request::WatchTables(day) => {
                    self.watched_day = day;
                    Ok(Answer::Done)
                }
                Request::Join(name) => attempt(self, &|login| login.join(&name).map(|()| Answer::Done)),
                Request::FindMembers(part) => attempt(self, &|login| login.find_members(&part).map(Answer::Members)),
                Request::Play { rival, terms, seed } => {
                    attempt(self, &|login| login.play(&rival, &terms, seed, today).map(Answer::Match))
                }
                Request::Move(id, play) => {
                    attempt(self, &|login| login.make_move(id, play, today).map(|()| Answer::Done))
                }
            });
        }
        let _ = attempt(self, &|login| login.post().map(|()| Answer::Done));
        // A club that cannot be written may still be read, but is not waited for twice.
        let patience = if trouble.is_some() { Duration::ZERO } else { self.patience };
        let (credential, day) = (self.credential.clone(), self.watched_day);
        let view = self.database_with(patience).and_then(|club| club.read(|club| view(club, &credential, day, today)));
        if let Err(ClubError::Trouble(found)) = &view {
            trouble = Some(self.note(found));
        }
        Report {
            replies,
            view: view.ok().filter(|_| !self.is_guessed),
            trouble: trouble.map(|trouble| trouble.to_string()),
        }
    }

    /// Whether [`Self::serve`] should be called again later, even if nothing happens.
    pub fn may_recover(&self) -> bool {
        self.lasting_trouble.is_none()
    }

    fn note(&mut self, trouble: &Trouble) -> Trouble {
        if trouble.is_lasting() {
            (self.lasting_trouble, self.database) = (Some(trouble.clone()), None);
        }
        trouble.clone()
    }

    /// `None` if the club has not been started.
    fn peek<T>(&mut self, work: impl Fn(&Connection) -> Result<T, ClubError>) -> Option<Result<T, ClubError>> {
        ClubFile::exists(&self.folder).then(|| self.database_with(PATIENCE_AT_START)?.read(|club| work(club)))
    }

    fn database(&mut self) -> Result<&mut Database, ClubError> {
        self.database_with(self.patience)
    }

    fn database_with(&mut self, patience: Duration) -> Result<&mut Database, ClubError> {
        if let Some(trouble) = &self.lasting_trouble {
            return Err(trouble.clone().into());
        }
        let database = self.database.take().map_or_else(|| Database::open(&self.folder, MIGRATIONS, patience), Ok)?;
        let database = self.database.insert(database);
        database.patience = patience;
        Ok(database)
    }

    fn read<T>(&mut self, work: impl Fn(&Connection, &Member) -> Result<T, ClubError>) -> Result<T, ClubError> {
        let credential = self.credential.clone();
        self.database()?.read(|club| work(club, &own(club, &credential)?))
    }

    fn write<T>(
        &mut self,
        work: impl Fn(&Connection, &Member) -> Result<(T, Audience), ClubError>,
    ) -> Result<T, ClubError> {
        let credential = self.credential.clone();
        self.database()?.write(|club| work(club, &own(club, &credential)?))
    }

    fn join(&mut self, name: &Name) -> Result<(), ClubError> {
        let credential = self.credential.clone();
        self.database()?.write(|club| {
            members::add(club, &credential, name).map(|()| ((), Audience::Members(vec![credential.clone()])))
        })
    }

    /// If the name turns out to be taken, the player is asked for another.
    fn join_by_given_name(&mut self) -> Result<(), ClubError> {
        let Some(name) = self.given_name.clone() else { return Ok(()) };
        if self.is_guessed {
            let guess = self.credential.clone();
            if self.database()?.read(|club| members::credential_for(club, &name, &guess))? != guess {
                return Err(Trouble::WrongPlayer.into());
            }
            self.is_guessed = false;
        }
        let joined = match self.read(|_, _| Ok(())) {
            Err(ClubError::NotMember) => self.join(&name),
            known => known,
        };
        self.given_name.take_if(|_| !matches!(joined, Err(ClubError::Trouble(_))));
        joined
    }

    /// Reading comes first, so that a login with nothing new takes no lock.
    fn post(&mut self) -> Result<(), ClubError> {
        if self.unposted.is_empty() {
            return Ok(());
        }
        let all = self.unposted.clone();
        let missing = self.read(|club, own| {
            let missing = all.iter().filter_map(|result| {
                results::has(club, own.id, result).map(|has| (!has).then_some(*result)).transpose()
            });
            missing.collect::<Result<Vec<_>, _>>()
        })?;
        if !missing.is_empty() {
            self.write(|club, own| {
                missing
                    .iter()
                    .try_for_each(|result| results::add(club, own.id, result))
                    .map(|()| ((), Audience::Tables))
            })?;
        }
        self.unposted.clear();
        Ok(())
    }

    fn find_members(&mut self, part: &str) -> Result<Vec<Name>, ClubError> {
        let found = self.read(|club, own| members::search(club, part, Some(own.id), MOST_FOUND_MEMBERS))?;
        Ok(found.into_iter().map(|member| member.name).collect())
    }

    fn play(&mut self, rival: &Name, terms: &Terms, seed: u64, today: Date) -> Result<MatchId, ClubError> {
        let resumed = |club: &Connection, own: &Member| match members::named(club, rival)? {
            rival if rival.id == own.id => Err(ClubError::AgainstOneself),
            rival => Ok((matches::to_resume(club, own, &rival, terms.game(), today)?, rival)),
        };
        // Dealing can take a search, so it holds no lock, and the rival may have invited us by the time that it ends.
        let deal = match self.read(resumed)?.0 {
            Some(game) if game.state != State::Received => return Ok(game.id),
            Some(_) => None,
            None => Some(terms.clone().deal(seed, &self.control)?),
        };
        self.write(|club, own| match (resumed(club, own)?, &deal) {
            ((Some(game), _), _) if game.state != State::Received => Ok((game.id, Audience::Nobody)),
            ((Some(game), _), _) => Ok((game.id, matches::play(club, own, game.id, Move::Accept, today)?)),
            ((None, rival), Some(deal)) => matches::invite(club, [own, &rival], (terms.game(), deal.clone()), today),
            ((None, _), None) => Err(ClubError::NoSuchMatch),
        })
    }

    fn make_move(&mut self, id: MatchId, play: Move, today: Date) -> Result<(), ClubError> {
        self.write(|club, own| Ok(((), matches::play(club, own, id, play, today)?)))
    }
}

fn own(club: &Connection, credential: &Credential) -> Result<Member, ClubError> {
    members::with_credential(club, credential)?.ok_or(ClubError::NotMember)
}

fn view(club: &Connection, credential: &Credential, day: Option<Date>, today: Date) -> Result<View, ClubError> {
    let own = members::with_credential(club, credential)?;
    let own_id = own.as_ref().map(|own| own.id);
    Ok(View {
        members: members::count(club)?,
        matches: own.as_ref().map(|own| matches::of_member(club, own, today)).transpose()?.unwrap_or_default(),
        tables: day.map(|day| results::tables(club, day, own_id, MOST_TABLE_ROWS)).transpose()?,
        name: own.map(|own| own.name),
    })
}
