//! Bringing cells, or a rule, from elsewhere: they float until they are stamped.

use std::sync::Arc;

use super::floating::FloatingCells;
use super::view::Framing;
use super::{Life, LifeAction, Tool, resources};
use crate::engine::life::cells::Cells;
use crate::engine::life::formats::{ReadOptions, Reading};
use crate::engine::life::rule::Family;
use crate::engine::life::session::{Edit, Snapshot, adopted_rule, runs_alike};
use crate::engine::life::{AnyPattern, AnyRule, Budget, BudgetError, Grid, Point, source, states};
use crate::engine::text::{printable, sentence};
use crate::ui::Context;
use crate::ui::files::{PathOutcome, unquoted};

/// What a job has made of a paste.
pub enum Pasted {
    /// With any warnings about their text.
    Cells(FloatingCells, Vec<String>),
    /// The cells that were floating, turned.
    Turned(FloatingCells),
    /// The same a generation later, and how far their middle has moved.
    Stepped(FloatingCells, Point),
    /// A rule table without a pattern.
    Rule(AnyRule),
    /// A pattern with a grid of its own, for a universe that is empty. Where it lies on that grid matters.
    Universe(Reading),
}

impl Life {
    /// Whether it is known to have no cell.
    pub(super) fn is_empty(&self) -> bool {
        self.worker.is_idle() && self.picture.as_ref().is_some_and(|picture| picture.bounds.is_none())
    }

    pub(super) fn float_clipboard(&mut self, cx: &mut Context) {
        match &self.clipboard {
            Some(floating) => self.tool = Tool::Floating(floating.clone(), false),
            None => {
                let [copy, stamp] = [LifeAction::Copy, LifeAction::Stamp].map(|action| cx.keymap.label(action));
                cx.warn(format!("Nothing is copied yet. Press {copy} to copy, or {stamp} for a famous pattern."));
            }
        }
    }

    pub(super) fn turn_floating(&mut self, turn: fn(&Cells, Budget) -> Result<Cells, BudgetError>, cx: &mut Context) {
        let Tool::Floating(floating, _) = &self.tool else {
            let [select, cut, paste] =
                [LifeAction::Select, LifeAction::Cut, LifeAction::Paste].map(|action| cx.keymap.label(action));
            return cx.warn(format!("Only what floats can be turned: {select} selects, {cut} cuts, {paste} pastes."));
        };
        let (made, resources) = (floating.made.clone(), resources(cx));
        self.to_float = cx.spawn(move |control| {
            let cells = made.cells.edited(|layer| turn(layer, resources.budget(control))).map_err(sentence)?;
            FloatingCells::new(Snapshot { cells, ..made }, resources, control).map(Pasted::Turned)
        });
    }

    /// They step under the rule that they would run under once stamped.
    pub(super) fn step_floating(&mut self, made: Snapshot, brings_rule: bool, cx: &mut Context) {
        let adopted = adopted_rule(&self.rule(), &made.rule, self.is_empty()).filter(|_| brings_rule);
        let (rule, resources) = (adopted.unwrap_or(self.rule()), resources(cx));
        self.to_float = cx.spawn(move |control| {
            let budget = resources.budget(control);
            let (cells, _) = states::converted(&made.cells, &made.rule, &rule, budget).map_err(sentence)?;
            let stepped = Snapshot { cells, rule, ..made }.stepped_alone(resources, control).map_err(sentence)?;
            let bounds = stepped.cells.bounds().ok_or("One more step would leave none of these cells.")?;
            Ok(Pasted::Stepped(FloatingCells::new(stepped, resources, control)?, Point::middle_of(&bounds)))
        });
    }

    pub(super) fn float_text(&mut self, text: &str, cx: &mut Context) {
        let (text, files) = (text.to_owned(), cx.files.clone());
        let read = move |budget: Budget| match (
            source::resolve(&text, ReadOptions { tables: files.tables(), ..ReadOptions::within(budget) }),
            unquoted(&text),
        ) {
            (Some(reading), _) => reading.map_err(|error| format!("The pasted text cannot be read: {error}.")),
            (None, path) if path.starts_with(['/', '~']) => match files.read(path, budget) {
                Ok(PathOutcome::Done(reading)) => Ok(reading),
                Ok(_) => Err("That is a folder, not a pattern.".into()),
                Err(reason) => Err(format!("Cannot open {}: {reason}.", printable(path))),
            },
            (None, _) => Err("The pasted text is not a pattern.".into()),
        };
        self.float(read, cx);
    }

    pub(super) fn float(
        &mut self,
        read: impl FnOnce(Budget) -> Result<Reading, String> + Send + 'static,
        cx: &mut Context,
    ) {
        let (resources, is_empty, our_grid) = (resources(cx), self.is_empty(), self.rule().grid);
        self.to_float = cx.spawn(move |control| {
            let reading = read(resources.budget(control))?;
            if is_empty && ![Grid::Plane, our_grid].contains(&reading.pattern.rule.grid) {
                return Ok(Pasted::Universe(reading));
            }
            let AnyPattern { cells, rule, generation, .. } = reading.pattern;
            if cells.is_empty() && matches!(rule.family, Family::Table(_)) {
                return Ok(Pasted::Rule(rule));
            }
            let floating = FloatingCells::new(Snapshot { cells, rule, generation }, resources, control)?;
            Ok(Pasted::Cells(floating, reading.warnings))
        });
    }

    pub(super) fn take_pasted(&mut self, pasted: Pasted, cx: &mut Context) {
        match pasted {
            Pasted::Cells(floating, warnings) => {
                warnings.into_iter().for_each(|warning| cx.warn(sentence(warning)));
                self.hold(floating, cx);
            }
            Pasted::Turned(floating) => self.replace_floating(floating),
            Pasted::Stepped(floating, moved) => {
                // The cursor goes with them, so that a glider keeps its lane.
                self.cursor = Point { x: &self.cursor.x + moved.x, y: &self.cursor.y + moved.y };
                self.keep_cursor_on_grid();
                self.wanted.view.reveal(&self.cursor);
                self.replace_floating(floating);
            }
            Pasted::Rule(rule) => {
                cx.tell(format!("The rule is now the pasted table, {rule}."));
                self.change_rule(rule.on(self.rule().grid), cx);
            }
            Pasted::Universe(reading) => self.open_reading(reading, cx),
        }
    }

    fn replace_floating(&mut self, floating: FloatingCells) {
        self.tool = Tool::Floating(Arc::new(floating), matches!(self.tool, Tool::Floating(_, true)));
    }

    fn hold(&mut self, floating: FloatingCells, cx: &mut Context) {
        let (ours, theirs) = (self.rule(), &floating.made.rule);
        let is_empty = self.picture.as_ref().is_some_and(|picture| picture.bounds.is_none());
        if adopted_rule(&ours, theirs, is_empty).is_some() {
            cx.tell(format!("Stamping it brings its own rule, {}.", theirs.on_plane()));
        } else if !runs_alike(&ours, theirs) {
            let key = cx.keymap.label(LifeAction::Rule);
            cx.warn(format!("That pattern is made for {theirs}. Press {key} to change the rule."));
        }
        if !self.is_following() {
            self.wanted.framing = Framing::Stay;
            self.wanted.view.make_room_for(&floating.bounds_at(&self.cursor));
        }
        self.tool = Tool::Floating(Arc::new(floating), true);
    }

    pub(super) fn stamp(&mut self, floating: Arc<FloatingCells>, brings_rule: bool, cx: &mut Context) {
        let added = floating.made.clone();
        if let Some(picture) = self.picture.as_ref().filter(|picture| picture.bounds.is_some())
            && added.rule.alternates()
            && added.rule.family == picture.rule.family
            && added.generation.bit(0) != picture.generation.bit(0)
        {
            let parity = if added.generation.bit(0) { "odd" } else { "even" };
            cx.warn(format!(
                "Under this rule, those cells behave as before only if stamped at an {parity} generation."
            ));
        }
        (self.tool, self.clipboard) = (Tool::Cursor, Some(floating));
        self.edit(Edit::Stamp { added, at: self.cursor.clone(), brings_rule }, cx);
    }
}
