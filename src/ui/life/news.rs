//! Taking answers from the worker, the disk and the dialogs, and keeping time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::dialogs::{self, Choice, Purpose};
use super::link::{Answer, Wish};
use super::status::Sparkline;
use super::view::{Aim, Point};
use super::worker::{Destination, Edit, News, Source};
use super::{Act, Life, Tool, Wait, plane_size};
use crate::engine::text::counted;
use crate::profile::Profile;
use crate::profile::life::UNIVERSES;
use crate::ui::pending::Pending;
use crate::ui::{Context, Effect};

const PROGRESS_TICK: Duration = Duration::from_millis(200);

impl Life {
    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        self.now = cx.clock.now;
        if let Some(answer) = self.link.answer() {
            self.take_answer(answer, cx);
        }
        if let Some(stored) = Pending::settle(&mut self.stored) {
            self.take_stored(stored, cx);
        }
        if let Some(choice) = Pending::settle(&mut self.choice) {
            self.take_choice(choice, cx);
        }
        match Pending::settle(&mut self.stamp) {
            Some(Ok(made)) => self.hold(made, cx),
            Some(Err(reason)) => cx.warn(reason),
            None => {}
        }
        let view = &mut self.wish.view;
        if (view.size, view.glyphs) != (plane_size(cx.room), cx.theme.glyphs) {
            (view.size, view.glyphs) = (plane_size(cx.room), cx.theme.glyphs);
            view.reveal(&self.cursor);
        }
        self.saver.refresh(cx);
        self.keep_time(cx);
        self.link.wish(self.wish.clone());
        self.link.work(cx);
    }

    fn can_take_frame(&self) -> bool {
        self.link.is_idle() && self.wait.is_none()
    }

    fn keep_time(&mut self, cx: &Context) {
        if let Some(due) = self.next_frame.filter(|&due| due <= self.now && self.can_take_frame() && cx.is_shown) {
            // A late frame does not make the next ones hurry.
            self.next_frame = Some((due + self.speed.interval()).max(self.now));
            self.travel(Destination::Frame(self.speed.generations_a_frame()));
        }
        if self.wish.aim != Aim::Fit && self.saver.take_turn(self.now) {
            self.link.save(self.place());
        }
    }

    pub(super) fn next_deadline(&self) -> Option<Instant> {
        let frame = self.next_frame.filter(|_| self.can_take_frame());
        let progress = self.link.busy_since().map(|_| self.now + PROGRESS_TICK);
        let save = self.saver.deadline(self.now).filter(|_| self.wish.aim != Aim::Fit);
        [frame, progress, save, self.link.deadline()].into_iter().flatten().min()
    }

    fn take_answer(&mut self, Answer { picture, wish }: Answer, cx: &mut Context) {
        let news = self.link.take_news();
        let has_opened = news.iter().any(|news| matches!(news, News::Opened { .. }));
        news.into_iter().for_each(|news| self.take_news(news, cx));
        if self.link.is_idle() {
            self.wait.take_if(|wait| !matches!(wait, Wait::Resuming(_)));
            if self.journey.began.take().is_some() && !self.is_running() {
                self.saver.note_change();
            }
        }
        if has_opened || matches!(self.wait, Some(Wait::Resuming(_))) {
            // That picture is not of the place to be shown.
            return self.link.ask_again();
        }
        self.sparkline.record(&picture);
        let view = picture.view.clone();
        self.picture = Some(picture);
        if wish == self.wish {
            if self.is_following() {
                self.cursor.x += &view.centre.x - &wish.view.centre.x;
                self.cursor.y += &view.centre.y - &wish.view.centre.y;
            }
            if (wish.aim == Aim::Fit && !matches!(self.tool, Tool::Selecting(_)))
                || (wish.aim != Aim::Stay && !view.shows(view.locate(&self.cursor)))
            {
                self.cursor = view.centre.clone();
            }
            self.wish = Wish { view, aim: if wish.aim == Aim::Fit { self.aim_after_fit } else { wish.aim } };
            self.link.agree(self.wish.clone());
        }
        let cursor = self.cursor.clone();
        self.keep_cursor_on_torus();
        if cursor != self.cursor && !self.is_following() {
            self.wish.view.reveal(&self.cursor);
        }
    }

    fn take_news(&mut self, news: News, cx: &mut Context) {
        match news {
            News::Opened { about, place } => {
                (self.about, self.tool, self.sparkline) = (about, Tool::Cursor, Sparkline::default());
                if let Some(Wait::Opening { aim, runs }) = self.wait {
                    (self.aim_after_fit, self.next_frame) = (aim, runs.then_some(self.now));
                }
                self.wish.aim = if place.is_some() { Aim::Stay } else { Aim::Fit };
                self.cursor = Point::default();
                if let Some(place) = place {
                    (self.wish.view.centre, self.wish.view.zoom, self.cursor) =
                        (place.centre, place.zoom, place.cursor);
                    self.wish.view.reveal(&self.cursor);
                }
                self.saver.note_change();
            }
            News::Said(words) => cx.tell(words),
            News::Stopped(reason) => {
                self.pause();
                cx.tell(format!("{reason} Press {} to go back to the start.", cx.keymap.label(Act::Restart)));
            }
            News::Failed(reason) => {
                self.pause();
                cx.warn(reason);
            }
            News::Copied { stamp, rle } => {
                let cut = matches!(self.wait, Some(Wait::Copying { cut: true }));
                let (verb, cells) =
                    (if cut { "Cut" } else { "Copied" }, counted(stamp.cells.population(), "cell", "cells"));
                let outside = if rle.is_some() { "also to the clipboard as RLE" } else { "too many for the clipboard" };
                cx.tell(format!("{verb} {cells}, {outside}. Press {} to paste.", cx.keymap.label(Act::Paste)));
                rle.into_iter().for_each(|rle| cx.request(Effect::Copy(rle)));
                if cut {
                    self.erase(cx);
                }
                (self.clipboard, self.tool) = (Some(stamp), Tool::Cursor);
            }
            News::Snapshot(pattern) => match self.wait {
                Some(Wait::Identifying { selection }) => dialogs::identify(pattern, selection, cx),
                Some(Wait::Writing) => dialogs::write_pattern(pattern, cx),
                _ => {}
            },
            News::Drafted(draft) => self.saver.print(draft, cx),
        }
    }

    fn take_stored(&mut self, stored: Profile, cx: &mut Context) {
        let universes = stored.get(UNIVERSES).cloned().unwrap_or_default();
        let last = universes.list.first().cloned();
        cx.profile.insert(UNIVERSES.any(), Arc::new(universes));
        if let Some(Wait::Resuming(rule)) = self.wait.take_if(|wait| matches!(wait, Wait::Resuming(_))) {
            self.is_welcoming = last.is_none() && rule.is_none();
            last.into_iter().for_each(|last| self.open_source(Source::Saved(Box::new(last)), Aim::Stay, false, cx));
            rule.into_iter().for_each(|rule| self.edit(Edit::Rule(rule), cx));
            self.link.ask_again();
        }
    }

    fn take_choice(&mut self, choice: Choice, cx: &mut Context) {
        match choice {
            Choice::Generation(generation) => self.jump(Destination::Generation(generation), cx),
            Choice::Pattern(reading, Purpose::Open) => self.open_reading(*reading, cx),
            Choice::Pattern(reading, Purpose::Stamp) => self.float(|| Ok(*reading), cx),
            Choice::Source(source) => {
                let runs = matches!(*source, Source::Soup(_));
                self.open_source(*source, Aim::Stay, runs, cx);
            }
            Choice::Rule(rule) => {
                if rule.torus() != self.rule().torus() && rule.torus().is_some() {
                    self.fit(false);
                }
                self.edit(Edit::Rule(rule), cx);
            }
        }
    }

    /// Every edit that was typed is made and saved, however far behind the worker is.
    pub(super) fn finish(&mut self, cx: &mut Context) {
        self.stop_travelling();
        if self.saver.is_in_use() {
            self.link.save(self.place());
        }
        self.link.finish();
        let drafts = self.link.take_news().into_iter().filter_map(|news| match news {
            News::Drafted(draft) => Some(draft),
            _ => None,
        });
        self.saver.finish(drafts, cx);
    }
}
