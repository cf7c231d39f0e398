//! Laying the screen out.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::canvas::{self, Overlay};
use super::status::Status;
use super::view::Framing;
use super::worker::Picture;
use super::{Life, LifeAction, TYPING_AHEAD, Tool, help_pages, plot, why};
use crate::engine::life::rule::{Family, Preset};
use crate::engine::life::session::LARGEST_WITH_TRAILS;
use crate::engine::life::{AnyRule, Bounds, states};
use crate::engine::text::{printable, shortened};
use crate::ui::Context;
use crate::ui::keys::General;
use crate::ui::mouse::Gesture;
use crate::ui::regions::Target;
use crate::ui::screen::{Header, Hint, Page, Screen};
use crate::ui::widgets::{centered, draw_lines, panel, popup, wrap};

const LONGEST_NAME: usize = 36;

impl Screen for Life {
    fn header(&self, cx: &Context) -> Header {
        let brief = |words: &str| match words.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => format!("{}…", &words[..end]),
            None => words.to_owned(),
        };
        let rule = self.rule();
        // A rule that is written as a name needs no other.
        let has_notation = |_: &&Preset| rule.on_plane() != AnyRule::LIFE && !matches!(rule.family, Family::Table(_));
        let preset = Preset::of(&rule).filter(has_notation);
        let preset = preset.filter(|preset| ![self.about.name(), Some(preset.notation)].contains(&Some(preset.name)));
        let title =
            ["Life".to_owned()].into_iter().chain(self.about.name().map(brief)).chain([brief(&rule.to_string())]);
        let mut header = Header::titled(title.chain(preset.map(|preset| preset.name.to_owned())));
        header.details = [self.tool_in_use(cx), Some(self.activity(cx))].into_iter().flatten().collect();
        header.details.extend(self.remark(cx).map(|remark| Line::styled(remark, cx.theme.muted())));
        header
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        self.hints(cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let [why_rows, plot_rows, row] = [self.why_rows, self.plot_rows.unwrap_or(0), 1].map(Constraint::Length);
        let census = Constraint::Length(self.census_rows(cx));
        let [plane, _, sentence, plot, status] =
            area.layout(&Layout::vertical([Constraint::Fill(1), census, why_rows, plot_rows, row]));
        let (inside, status) = (panel("", plane, frame, cx.theme), status.inner(Margin::new(1, 0)));
        cx.focus(inside);
        let Some(picture) = &self.picture else {
            return Line::styled("Opening…", cx.theme.muted()).render(centered(inside, 8, 1), frame);
        };
        cx.focus(self.focus_in(&picture.view, inside));
        cx.on_click(inside, Target::Canvas);
        let floating = if let Tool::Floating(floating, _) = &self.tool { Some(&**floating) } else { None };
        canvas::draw(
            picture,
            &Overlay {
                cursor: self.shows_cursor().then_some(&self.cursor),
                selection: self.selection().or_else(|| self.inspection.as_ref()?.object.clone()),
                floating,
                landmarks: self.is_following(),
            },
            inside,
            frame,
            cx.theme,
        );
        let (progress, sparkline) = (self.progress.as_ref(), &self.sparkline);
        let line = Status { picture, progress, sparkline, speed: self.speed, cursor: &self.cursor, state: self.state };
        line.line(status.width, cx.theme).render(status, frame);
        if self.plot_rows > Some(0) {
            self.log.read(|entries| plot::draw(entries, plot.inner(Margin::new(1, 0)), frame, cx.theme));
        }
        if picture.neighbourhoods.is_some() {
            why::legend(picture.view.zoom, cx.theme).render(plane.inner(Margin::new(1, 0)), frame);
        }
        if self.wanted.shows_why {
            let sentence = sentence.inner(Margin::new(1, 0));
            draw_lines(&wrap(&self.why_sentence(cx), sentence.width), sentence, frame);
        }
        if self.is_welcoming {
            draw_welcome(plane, frame, cx);
        }
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context) {
        self.take_gesture(gesture, cx);
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        room
    }

    fn status_rows(&self) -> u16 {
        1 + self.panel_rows()
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(&self.about, &self.rule(), cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_answers(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_deadline()
    }

    fn is_busy(&self) -> bool {
        let is_full = self.worker.is_full() || self.saver.is_full();
        let is_opening = self.wanted.framing == Framing::Fit || self.picture.is_none();
        is_opening || is_full || self.awaited.is_some() || self.to_float.is_waiting()
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        self.is_welcoming = false;
        self.float_text(text, cx);
        true
    }

    fn leave(&mut self, cx: &mut Context) {
        self.finish(cx);
    }
}

impl Life {
    fn activity(&self, cx: &Context) -> Line<'static> {
        let verb = if self.is_running() { "running" } else { "jumping" };
        let is_slow = self.worker.busy_since().is_some_and(|began| began + TYPING_AHEAD <= self.now);
        // A jump to a far generation can stay at 0% for long, and must not look stuck.
        let seconds = self.steps.began.map_or(0, |began| self.now.duration_since(began).as_secs());
        let time = if seconds > 0 { format!(", {seconds} s") } else { String::new() };
        match self.is_jumping() {
            true => Line::styled(format!("{verb} {:.0}%{time}", self.worker.progress() * 100.0), cx.theme.accent()),
            false if is_slow => Line::styled("working…", cx.theme.accent()),
            false if self.is_running() => Line::styled(verb, cx.theme.good()),
            false => Line::styled("paused", cx.theme.muted()),
        }
    }

    fn tool_in_use(&self, cx: &Context) -> Option<Line<'static>> {
        let size = |area: &Bounds| format!("{}×{}", shortened(&area.width, 7), shortened(&area.height, 7));
        let words = match &self.tool {
            Tool::Cursor => return None,
            Tool::Pen => "pen down".to_owned(),
            Tool::Selecting(corner) => format!("selecting {}", size(&corner.span_to(&self.cursor))),
            Tool::Floating(floating, _) => format!("placing {}", size(&floating.bounds)),
        };
        Some(Line::styled(words, cx.theme.accent()))
    }

    fn remark(&self, cx: &Context) -> Option<String> {
        let picture = self.picture.as_ref()?;
        let at_cursor = picture.state_at(&self.cursor).filter(|&state| state > 0 && picture.rule.last_state() > 1);
        if let Some(state) = at_cursor.filter(|_| !self.is_running()) {
            return Some(format!("on {}", printable(&states::label(&picture.rule, state))));
        }
        match picture.period {
            _ if picture.trails.is_some() && picture.population > LARGEST_WITH_TRAILS.into() => {
                Some("too large for trails".into())
            }
            _ if self.is_following() => Some("following".into()),
            _ if is_out_of_view(picture) => Some(format!("out of view, {} fits", cx.keymap.label(LifeAction::Fit))),
            None => None,
            Some(1) => Some("still".into()),
            Some(period) => Some(format!("period {period}")),
        }
    }
}

fn is_out_of_view(Picture { view, live, bounds, .. }: &Picture) -> bool {
    let (width, height) = view.dots();
    bounds.is_some() && !live.has_any_within(width as usize, height as usize)
}

fn draw_welcome(area: Rect, frame: &mut Buffer, cx: &Context) {
    let is_roomy = area.width >= 62 && area.height >= 19;
    let width = if is_roomy { 54 } else { area.width.saturating_sub(4).min(50) };
    let idea = "Cells live, die and are born by the number of their neighbours. Everything else follows.";
    let mut lines = if is_roomy { help_pages::glider_strip(cx.theme) } else { Vec::new() };
    lines.extend(is_roomy.then(Line::default));
    lines.extend(wrap(&idea.into(), width).into_iter().chain([Line::default()]));
    let ways = [
        cx.hint(LifeAction::Run, "watch a glider gun"),
        cx.hint(LifeAction::Open, "open a famous pattern"),
        cx.hint(LifeAction::New, "sow a random soup"),
        cx.hint(LifeAction::Draw, "draw your own, cell by cell"),
        cx.hint(LifeAction::Search, "search soups for rare objects"),
        cx.hint(LifeAction::Puzzles, "solve puzzles, or learn how"),
        cx.hint(General::Help, "the keys, and the four rules"),
    ];
    let line = |Hint { keys, label, .. }: &Hint| {
        Line::from(vec![Span::styled(format!("{keys:>6}  "), cx.theme.key()), label.clone().into()])
    };
    let first_way = lines.len();
    lines.extend(ways.iter().map(line));
    let inside = popup("Conway's Game of Life", (width, lines.len() as u16), area, frame, cx.theme);
    draw_lines(&lines, inside, frame);
    cx.on_click(inside.outer(Margin::new(3, 2)), Target::Cover);
    for (way, row) in ways.iter().zip(inside.rows().skip(first_way)) {
        way.presses.iter().for_each(|&key| cx.on_click(row, Target::Key(key)));
    }
    cx.focus(inside);
}
