//! Opening a universe, and turning one into a save.

use std::sync::{Arc, OnceLock};

use super::history::{History, Moment, Timeline};
use super::{News, Source, Worker};
use crate::engine::life::soup::Soup;
use crate::engine::life::{Format, Pattern, WriteError};
use crate::profile::life::{SavedUniverse, Snapshot};
use crate::profile::statistics::GameId;
use crate::ui::life::shortened;
use crate::ui::life::view::{Point, Zoom};

/// Where the player is looking.
#[derive(Clone)]
pub struct Place {
    pub centre: Point,
    pub zoom: Zoom,
    pub cursor: Point,
}

/// A save whose cells are not yet text. That takes long for a large universe, and must not hold up the worker.
pub struct Draft {
    outline: SavedUniverse,
    present: Arc<Print>,
    start: Option<Arc<Print>>,
}

/// One generation, which is turned into text at most once however many saves it is part of.
pub struct Print {
    pattern: Pattern,
    text: OnceLock<Result<Snapshot, WriteError>>,
}

impl Print {
    fn snapshot(&self) -> Result<Snapshot, WriteError> {
        self.text.get_or_init(|| self.pattern.write(Format::Macrocell).map(|text| Snapshot(text.into()))).clone()
    }
}

impl Draft {
    pub fn id(&self) -> GameId {
        self.outline.id
    }

    pub fn finish(&self) -> Result<SavedUniverse, WriteError> {
        let start = self.start.as_deref().map(Print::snapshot).transpose()?;
        Ok(SavedUniverse { present: self.present.snapshot()?, start, ..self.outline.clone() })
    }
}

fn moment(pattern: &Pattern) -> Moment {
    Moment { cells: pattern.cells.clone(), rule: pattern.rule, generation: pattern.generation.clone() }
}

fn point([x, y]: &[String; 2]) -> Point {
    Point { x: x.parse().unwrap_or_default(), y: y.parse().unwrap_or_default() }
}

impl Worker {
    pub fn open(&mut self, source: Source, id: GameId, leaving: &Place) -> Result<(), String> {
        let read = |Snapshot(text): &Snapshot| {
            text.parse::<Pattern>().map_err(|error| format!("That save is damaged: {error}."))
        };
        let (pattern, saved) = match source {
            Source::Pattern(pattern) => (pattern, None),
            Source::Empty => (Pattern::new(Default::default(), self.universe.rule()), None),
            Source::Soup(soup) => (self.soup(soup)?, None),
            Source::Saved(saved) => (read(&saved.present)?, Some(saved)),
        };
        let present = moment(&pattern);
        let start = saved.as_ref().and_then(|saved| saved.start.as_ref()).map(read).transpose()?;
        let timeline = match start.map(|start| moment(&start)).filter(|start| start.generation < present.generation) {
            Some(start) if saved.as_ref().is_some_and(|saved| saved.unbroken) => Timeline::starting(start),
            Some(start) => Timeline::with_gap(start, present.clone()),
            None => Timeline::starting(present.clone()),
        };
        if self.is_edited {
            self.save(leaving);
        }
        self.show(&present)?;
        self.history = History::new(timeline, Self::history_budget(self.options));
        self.history.checkpoint(present);
        self.prints.clear();
        self.about = Arc::new(Pattern { name: pattern.name, comments: pattern.comments, ..Pattern::default() });
        (self.id, self.is_edited) = saved.as_ref().map_or((id, false), |saved| (saved.id, saved.edited));
        let place = saved.map(|saved| Place {
            centre: point(&saved.centre),
            zoom: Zoom::new(saved.zoom),
            cursor: point(&saved.cursor),
        });
        self.news.push(News::Opened { about: self.about.clone(), place });
        Ok(())
    }

    fn soup(&self, mut soup: Soup) -> Result<Pattern, String> {
        let rule = self.universe.rule();
        if let Some(torus) = rule.torus() {
            (soup.width, soup.height) = (soup.width.min(torus.width), soup.height.min(torus.height));
        }
        let Soup { width, height, percent, seed } = soup;
        let comments = vec![format!("A random soup of {width} by {height} cells, {percent}% alive, from seed {seed}.")];
        let cells = soup.cells(Default::default()).map_err(crate::ui::life::sentence)?;
        Ok(Pattern { name: Some(format!("Soup {seed}")), comments, ..Pattern::new(cells, rule) })
    }

    pub fn save(&mut self, Place { centre, zoom, cursor }: &Place) {
        let (present, population) = (self.present(), self.universe.population());
        let start = Some(self.history.timeline.start.clone()).filter(|start| start.generation != present.generation);
        let noun = if population == 1u8.into() { "cell" } else { "cells" };
        let outline = SavedUniverse {
            id: self.id,
            title: self.about.name().unwrap_or("Drawing").to_owned(),
            summary: format!(
                "{} {noun} at generation {}",
                shortened(&population, 13),
                shortened(&present.generation, 13)
            ),
            edited: self.is_edited && !(present.cells.is_empty() && self.history.timeline.start.cells.is_empty()),
            unbroken: self.history.timeline.is_unbroken(),
            zoom: zoom.level(),
            centre: [&centre.x, &centre.y].map(ToString::to_string),
            cursor: [&cursor.x, &cursor.y].map(ToString::to_string),
            present: Snapshot("".into()),
            start: None,
        };
        let (present, start) = (self.print(present), start.map(|start| self.print(start)));
        self.prints = [present.clone()].into_iter().chain(start.clone()).collect();
        self.news.push(News::Drafted(Arc::new(Draft { outline, present, start })));
    }

    fn print(&self, moment: Moment) -> Arc<Print> {
        let earlier = self.prints.iter().find(|print| self::moment(&print.pattern) == moment).cloned();
        earlier.unwrap_or_else(|| Arc::new(Print { pattern: self.pattern(moment), text: OnceLock::new() }))
    }
}
