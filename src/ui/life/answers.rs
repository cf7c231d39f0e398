//! Taking answers from the worker, the disk and the dialogs, and keeping time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::dialogs::{Choice, Purpose};
use super::floating::Held;
use super::speed::Speed;
use super::status::Sparkline;
use super::view::{Framing, Zoom};
use super::worker::{AfterOpening, Answer, UniverseSource, ViewRequest, WorkerEvent};
use super::{Life, LifeAction, Resuming, Tool, plane_size, plot};
use crate::engine::life::Point;
use crate::engine::life::session::{Destination, Edit, Event, Source};
use crate::engine::text::{counted, grouped};
use crate::profile::Profile;
use crate::profile::life::{UNIVERSES, Viewpoint};
use crate::ui::{Context, Effect};

const PROGRESS_TICK: Duration = Duration::from_millis(200);

impl Life {
    pub(super) fn take_answers(&mut self, cx: &mut Context) {
        self.now = cx.clock.now;
        // The button comes up on the screen that is in the way.
        self.drag.take_if(|_| !cx.is_shown);
        if let Some((answer, events)) = self.worker.answer() {
            self.take_answer(answer, events, cx);
        }
        if let Some(stored) = self.stored.take() {
            self.take_stored(stored, cx);
        }
        self.follow_census();
        if let Some(choice) = self.choice.take() {
            self.take_choice(choice, cx);
        }
        match self.to_float.take() {
            Some(Ok(pasted)) => self.take_pasted(pasted, cx),
            Some(Err(reason)) => cx.warn(reason),
            None => {}
        }
        // The census panel takes the place of the others.
        let unless_inspecting = |rows| if self.inspection.is_some() { 0 } else { rows };
        self.why_rows = unless_inspecting(self.rows_for_why(cx.room));
        self.plot_rows = self.plot_rows.map(|_| unless_inspecting(plot::rows(cx.room)));
        self.progress = self.is_jumping().then(|| self.log.ask()).flatten();
        let size = plane_size(cx.room, self.panel_rows() + self.census_rows(cx));
        let view = &mut self.wanted.view;
        if (view.size, view.glyphs) != (size, cx.theme.glyphs) {
            (view.size, view.glyphs) = (size, cx.theme.glyphs);
            view.reveal(&self.cursor);
            self.keep_inspected_in_view();
        }
        self.saver.refresh(self.lineage, cx);
        self.keep_time(cx);
        let held = if let Tool::Floating(cells, _) = &self.tool { Some(Held::new(cells, &self.cursor)) } else { None };
        self.worker.want(self.wanted.clone(), held);
        self.worker.work(cx);
    }

    fn can_take_frame(&self) -> bool {
        self.worker.is_idle() && self.resuming.is_none() && !self.is_drawing_line()
    }

    fn keep_time(&mut self, cx: &Context) {
        if let Some(due) = self.next_frame.filter(|&due| due <= self.now && self.can_take_frame() && cx.is_shown) {
            self.next_frame = Some(self.speed.frame_after(due, self.now));
            self.go(Destination::Frame(self.speed.generations_a_frame()));
        }
        if self.wanted.framing != Framing::Fit && self.saver.take_due_save(self.now) {
            self.worker.save(self.viewpoint());
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Instant> {
        let frame = self.next_frame.filter(|_| self.can_take_frame());
        let progress = self.worker.busy_since().map(|_| self.now + PROGRESS_TICK);
        let save = self.saver.deadline(self.now).filter(|_| self.wanted.framing != Framing::Fit);
        [frame, progress, save, self.worker.deadline()].into_iter().flatten().min()
    }

    fn take_answer(&mut self, Answer { picture, wanted }: Answer, events: Vec<WorkerEvent>, cx: &mut Context) {
        let has_opened = events.iter().any(|event| matches!(event, WorkerEvent::Opened { .. }));
        for event in events {
            self.take_event(event, cx);
        }
        if self.worker.is_idle() {
            self.awaited = None;
            if self.steps.began.take().is_some() && !self.is_running() {
                self.saver.note_change();
            }
        }
        if has_opened || self.resuming.is_some() {
            // That picture is not of the place to be shown.
            return self.worker.ask_again();
        }
        self.sparkline.record(&picture);
        if self.picture.as_ref().is_some_and(|last| last.rule.last_state() != picture.rule.last_state()) {
            self.state = 1;
        }
        let view = picture.view.clone();
        self.picture = Some(picture);
        if wanted == self.wanted {
            if self.is_following() {
                self.cursor.x += &view.centre.x - &wanted.view.centre.x;
                self.cursor.y += &view.centre.y - &wanted.view.centre.y;
            }
            if (wanted.framing == Framing::Fit && !matches!(self.tool, Tool::Selecting(_)))
                || (wanted.framing != Framing::Stay && !view.shows(view.locate(&self.cursor)))
            {
                self.cursor = view.centre.clone();
            }
            self.wanted = ViewRequest {
                view,
                framing: if wanted.framing == Framing::Fit { self.framing_after_fit } else { wanted.framing },
                ..wanted
            };
            self.worker.accept(self.wanted.clone());
        }
        let cursor = self.cursor.clone();
        self.keep_cursor_on_grid();
        if cursor != self.cursor && !self.is_following() {
            self.wanted.view.reveal(&self.cursor);
        }
    }

    fn take_event(&mut self, event: WorkerEvent, cx: &mut Context) {
        match event {
            WorkerEvent::Opened { lineage, about, viewpoint, then } => {
                self.lineage = Some(lineage);
                (self.about, self.tool, self.sparkline) = (about, Tool::Cursor, Sparkline::default());
                (self.framing_after_fit, self.next_frame) = (then.framing, then.runs.then_some(self.now));
                self.wanted.framing = if viewpoint.is_some() { Framing::Stay } else { Framing::Fit };
                let own_speed = self.own_speed.unwrap_or(self.speed);
                (self.speed, self.own_speed) = (then.rate.map_or(own_speed, Speed::of), then.rate.and(Some(own_speed)));
                (self.cursor, self.cursor_used) = (Point::default(), None);
                if let Some(Viewpoint { centre, zoom, cursor }) = viewpoint {
                    (self.wanted.view.centre, self.wanted.view.zoom, self.cursor) = (centre, Zoom::new(zoom), cursor);
                    self.wanted.view.reveal(&self.cursor);
                }
                self.saver.note_change();
            }
            WorkerEvent::OtherDrawing { lineage, about, is_last_kept } => {
                (self.lineage, self.about) = (Some(lineage), about);
                if is_last_kept {
                    cx.tell("The drawing that died is kept under Recent.");
                }
            }
            WorkerEvent::TooLarge(saved, reason) => {
                cx.warn(format!("{:.40} cannot be opened here: {reason}. Its save is left as it is.", saved.title));
                self.saver.mark_too_large(*saved);
            }
            WorkerEvent::Session(Event::NewStart(generation)) => {
                cx.tell(format!("This is a new start, at generation {generation}."));
            }
            WorkerEvent::Session(Event::StatesLost(loss)) => {
                let key = cx.keymap.label(LifeAction::Undo);
                cx.warn(format!("This rule has other states, so {loss}. Press {key} to undo."));
            }
            WorkerEvent::Session(Event::Clipped) => cx.warn("What lay past the edge is left out."),
            WorkerEvent::Session(Event::RuleAdopted(rule)) => {
                cx.tell(format!("The rule is now the pattern's own, {}.", rule.on_plane()));
            }
            WorkerEvent::Session(Event::Died) => self.stop_because("Everything has died.", cx),
            WorkerEvent::Session(Event::Repeats(1)) => self.stop_because("Nothing changes any more.", cx),
            WorkerEvent::Session(Event::Repeats(period)) => {
                cx.tell(format!("Nothing new will happen: it repeats every {} generations.", grouped(period)));
            }
            WorkerEvent::Session(Event::SteppedAlone(area)) => self.move_selection(&area),
            WorkerEvent::Session(Event::Interrupted(_)) => {}
            WorkerEvent::Failed(reason) => {
                self.pause();
                cx.warn(reason);
            }
            WorkerEvent::Remainder(Ok(remainder)) => self.fit_remainder(remainder, cx),
            WorkerEvent::Remainder(Err(reason)) => cx.warn(reason),
            WorkerEvent::Copied { cells, rle, cut } => {
                let count = counted(&cells.population, "cell", "cells");
                let verb = if cut { "Cut" } else { "Copied" };
                let outside =
                    if rle.is_some() { "and as RLE if your terminal allows it" } else { "too many for the clipboard" };
                cx.tell(format!("{verb} {count}, {outside}. Press {} to paste.", cx.keymap.label(LifeAction::Paste)));
                if let Some(rle) = rle {
                    cx.request(Effect::Copy(rle));
                }
                if cut {
                    self.saver.note_change();
                }
                (self.clipboard, self.tool) = (Some(cells), Tool::Cursor);
            }
            WorkerEvent::ToSave(save) => {
                self.lineage = self.lineage.or(save.as_ref().ok().map(|save| save.lineage));
                self.saver.push(save, cx);
            }
        }
    }

    fn stop_because(&mut self, reason: &str, cx: &mut Context) {
        self.pause();
        cx.tell(format!("{reason} Press {} to go back to the start.", cx.keymap.label(LifeAction::Restart)));
    }

    fn take_stored(&mut self, stored: Profile, cx: &mut Context) {
        let universes = stored.get(UNIVERSES).cloned().unwrap_or_default();
        let last = universes.list.first().cloned();
        cx.profile.insert(UNIVERSES.any(), Arc::new(universes));
        if let Some(Resuming { rule }) = self.resuming.take() {
            self.is_welcoming = last.is_none() && rule.is_none();
            if let Some(last) = last {
                self.open_source(UniverseSource::Saved(Box::new(last)), AfterOpening::default(), cx);
            }
            if let Some(rule) = rule {
                self.edit(Edit::Rule(rule), cx);
            }
            self.worker.ask_again();
        }
    }

    fn take_choice(&mut self, choice: Choice, cx: &mut Context) {
        match choice {
            Choice::Generation(generation) => self.jump(Destination::Generation(generation), cx),
            Choice::Pattern(reading, Purpose::Open) => self.open_reading(*reading, cx),
            Choice::Pattern(reading, Purpose::Stamp) => self.float(|_| Ok(*reading), cx),
            Choice::Source(source) => {
                let runs = matches!(*source, UniverseSource::New(Source::Soup(_)));
                self.open_source(*source, AfterOpening { runs, ..AfterOpening::default() }, cx);
            }
            Choice::Settled(generation) => {
                self.jump(Destination::Generation(generation), cx);
                self.identify(cx);
            }
            Choice::Find(find) => self.open_find(*find, cx),
            Choice::Rule(rule) => self.change_rule(rule, cx),
            Choice::State(state) => self.state = state.min(self.rule().last_state()),
        }
    }

    /// Every edit that was typed is ready and saved, however far behind the worker is.
    pub(super) fn finish(&mut self, cx: &mut Context) {
        self.stop_steps();
        // A rule from the command line waits behind the first opening, and must not fall on an empty plane.
        if let Some(awaited) = self.awaited.take().filter(|_| self.picture.is_some() || !self.saver.is_in_use()) {
            awaited.cancel();
        }
        if self.saver.is_in_use() {
            self.worker.save(self.viewpoint());
            self.saver.finish(self.worker.last_work(), cx);
        }
    }
}
