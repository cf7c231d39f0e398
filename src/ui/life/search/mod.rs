//! The soup search: a live table of what random soups leave, and the player's collection.

mod screen;
mod tables;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use super::dialogs::Choice;
use super::resources;
use crate::engine::life::AnyRule;
use crate::engine::life::census::search::{SearchError, Symmetry};
use crate::engine::life::hunt::{Batched, Collection, Hunt, Specimen};
use crate::engine::text::sentence;
use crate::profile::Profile;
use crate::profile::life::{COLLECTION, collection, save_collection};
use crate::ui::Context;
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::keys::Key::{Char, Enter, Esc, Tab};
use crate::ui::keys::{Action, Binding, Direction};
use crate::ui::pending::{Pending, Reply};
use crate::ui::screen::Controls;
use crate::ui::widgets::cycled;

const SAVE_INTERVAL: Duration = Duration::from_secs(5);
const FAR_ROWS: isize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchAction {
    Open,
    Run,
    Move(Direction),
    MoveFar(Direction),
    Table,
    NextSymmetry,
    PreviousSymmetry,
    Rule,
    Back,
}

impl Action for SearchAction {
    const TABLE: &str = "life-search";
    const TITLE: &str = "Life's soup search";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Open, "open", &[Enter], "open the first soup that left this"),
        Binding::new(Self::Run, "run", &[Char(' ')], "pause or search on"),
        Binding::moves(Self::Move, "choose a row; change the table"),
        Binding::far_moves(Self::MoveFar, "move ten rows"),
        Binding::new(Self::Table, "table", &[Tab], "the finds, or your collection"),
        Binding::new(Self::NextSymmetry, "next-symmetry", &[Char('s')], "search soups of the next symmetry"),
        Binding::new(Self::PreviousSymmetry, "previous-symmetry", &[Char('S')], "or of the one before"),
        Binding::new(Self::Rule, "rule", &[Char('R')], "search under another rule"),
        Binding::new(Self::Back, "back", &[Esc], "go back; the finds are kept"),
    ];
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Table {
    #[default]
    Finds,
    Collection,
}

/// Where the player is on this screen, to come back to from a soup.
#[derive(Clone, Default)]
pub struct Bookmark {
    rule: AnyRule,
    symmetry: Symmetry,
    table: Table,
    /// The apgcode of the chosen row. Without one the choice stays at the top, whatever comes there.
    chosen: Option<String>,
    is_paused: bool,
}

impl Bookmark {
    pub fn new(rule: AnyRule) -> Self {
        Self { rule, ..Self::default() }
    }
}

/// A batch that is being searched, or the wait for the next.
enum Work {
    Waiting { until: Instant },
    Searching { since: Instant, job: Pending<Result<Batched, SearchError>> },
    Refused(SearchError),
}

struct SoupSearch {
    place: Bookmark,
    stored: Pending<Profile>,
    collection: Collection,
    /// Once the collection has been read.
    hunt: Option<Hunt>,
    work: Work,
    finds: Vec<Specimen>,
    album: Vec<Specimen>,
    /// When the first soup that is not yet saved was counted.
    unsaved_since: Option<Instant>,
    /// The time of the last key.
    attended: Instant,
    new_rule: Pending<AnyRule>,
    reply: Reply<Choice>,
}

/// It answers with a soup, if the player opens one.
pub fn open(place: Bookmark, reply: Reply<Choice>, cx: &mut Context) {
    let (stored, now) = (cx.load(vec![COLLECTION.any()]), cx.clock.now);
    let (collection, hunt, finds, album, unsaved_since, new_rule) = Default::default();
    let work = Work::Waiting { until: now };
    cx.open(SoupSearch {
        place,
        stored,
        collection,
        hunt,
        work,
        finds,
        album,
        unsaved_since,
        attended: now,
        new_rule,
        reply,
    });
}

impl SoupSearch {
    fn rows(&self) -> &[Specimen] {
        if self.place.table == Table::Finds { &self.finds } else { &self.album }
    }

    fn selected(&self) -> usize {
        self.rows().iter().position(|row| Some(&row.apgcode) == self.place.chosen.as_ref()).unwrap_or(0)
    }

    fn select(&mut self, row: usize) {
        let row = self.rows().get(row).or(self.rows().last()).filter(|_| row > 0);
        self.place.chosen = row.map(|row| row.apgcode.clone());
    }

    fn show(&mut self, table: Table) {
        (self.place.table, self.place.chosen) = (table, None);
        if table == Table::Collection {
            self.select(self.album.iter().position(|it| it.sighting.is_none()).unwrap_or(0));
        }
    }

    /// Takes up the search of the rule and symmetry that are chosen now.
    fn resume(&mut self, cx: &mut Context) {
        let (soups, seed) = ((&self.place.rule, self.place.symmetry), cx.seed());
        self.hunt = Some(Hunt::resume(&self.collection, soups, seed, resources(cx).side, cx.limits()));
        self.work = Work::Waiting { until: cx.clock.now };
        self.list();
    }

    fn list(&mut self) {
        if let Some(hunt) = &self.hunt {
            self.collection.keep(hunt.record());
            (self.finds, self.album) = (hunt.record().specimens(&hunt.plan().rule), self.collection.album());
        }
    }

    fn save(&mut self, cx: &mut Context) {
        if self.unsaved_since.take().is_some() {
            save_collection(self.collection.clone(), &mut cx.profile);
        }
    }

    fn take_answers(&mut self, cx: &mut Context) {
        if let Some(stored) = self.stored.take() {
            self.collection = collection(&stored, &cx.profile);
            self.resume(cx);
        }
        if let Some(rule) = self.new_rule.take() {
            self.place = Bookmark { rule, symmetry: self.place.symmetry, ..Bookmark::default() };
            self.resume(cx);
        }
        let (Some(hunt), Work::Searching { since, job }) = (&mut self.hunt, &mut self.work) else { return };
        match job.take() {
            Some(Ok(batched)) => {
                self.work = Work::Waiting { until: cx.clock.now + hunt.add(batched, cx.clock.now - *since) };
                self.unsaved_since.get_or_insert(cx.clock.now);
                self.list();
            }
            Some(Err(refusal)) => self.work = Work::Refused(refusal),
            None => {}
        }
    }

    fn keep_time(&mut self, cx: &mut Context) {
        let now = cx.clock.now;
        let is_unattended = cx.limits().life.search_time.is_some_and(|longest| self.attended + longest <= now);
        if is_unattended && self.is_searching() {
            self.place.is_paused = true;
            let key = cx.keymap.label(SearchAction::Run);
            cx.tell(format!("A hosted search rests after a while. Press {key} to go on."));
        }
        let is_stopped = self.place.is_paused || !cx.is_shown;
        match (&self.work, &self.hunt) {
            (Work::Searching { .. }, _) if is_stopped => self.work = Work::Waiting { until: now },
            (&Work::Waiting { until }, Some(hunt)) if until <= now && !is_stopped => {
                let batch = hunt.batch();
                self.work = Work::Searching { since: now, job: cx.spawn(move |control| batch.run(control)) };
            }
            _ => {}
        }
        if !self.is_searching() || !cx.is_shown || self.unsaved_since.is_some_and(|since| since + SAVE_INTERVAL <= now)
        {
            self.save(cx);
        }
    }

    fn is_searching(&self) -> bool {
        !self.place.is_paused && !matches!(self.work, Work::Refused(_))
    }

    fn open_soup(&mut self, cx: &mut Context) {
        let (Some(hunt), Some(row)) = (&self.hunt, self.rows().get(self.selected())) else {
            return cx.warn("Nothing has been found yet.");
        };
        let Some(sighting) = &row.sighting else {
            return cx.warn(format!("No soup of yours has left the {} yet.", row.label()));
        };
        let rule = if self.place.table == Table::Finds { hunt.plan().rule.clone() } else { AnyRule::LIFE };
        let back = Bookmark { chosen: Some(row.apgcode.clone()), ..self.place.clone() };
        self.reply.send(Choice::Find(Box::new((sighting.soup.pattern(rule), back))));
        cx.close();
    }

    fn change_symmetry(&mut self, steps: isize, cx: &mut Context) {
        let at = Symmetry::ALL.iter().position(|&symmetry| symmetry == self.place.symmetry).unwrap_or(0);
        self.place.symmetry = Symmetry::ALL[cycled(at, steps, Symmetry::ALL.len())];
        self.resume(cx);
    }

    fn ask_rule(&mut self, cx: &mut Context) {
        let question = Question {
            title: "Search under the rule".into(),
            hint: "Life".into(),
            about: "One with two states, under which soups settle: Life, HighLife, Day & Night, tlife or B38/S23."
                .into(),
        };
        let rule = |text: &str| if text.is_empty() { Ok(AnyRule::LIFE) } else { text.parse().map_err(sentence) };
        self.new_rule = prompt::ask(question, rule, cx);
    }
}

impl Controls for SoupSearch {
    type Action = SearchAction;

    fn act(&mut self, action: SearchAction, cx: &mut Context) {
        use Direction::{Down, Up};
        self.attended = cx.clock.now;
        match action {
            SearchAction::Open => self.open_soup(cx),
            SearchAction::Run if matches!(self.work, Work::Refused(_)) => {
                cx.warn(format!("Press {} to choose another rule first.", cx.keymap.label(SearchAction::Rule)));
            }
            SearchAction::Run => self.place.is_paused ^= true,
            SearchAction::Move(way @ (Up | Down)) => {
                self.select(cycled(self.selected(), way.step().1, self.rows().len()))
            }
            SearchAction::MoveFar(way @ (Up | Down)) => {
                self.select(self.selected().saturating_add_signed(FAR_ROWS * way.step().1));
            }
            SearchAction::Table | SearchAction::Move(_) | SearchAction::MoveFar(_) => {
                self.show(if self.place.table == Table::Finds { Table::Collection } else { Table::Finds });
            }
            SearchAction::NextSymmetry => self.change_symmetry(1, cx),
            SearchAction::PreviousSymmetry => self.change_symmetry(-1, cx),
            SearchAction::Rule => self.ask_rule(cx),
            SearchAction::Back => cx.close(),
        }
    }
}
