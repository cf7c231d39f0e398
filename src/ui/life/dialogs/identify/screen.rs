//! The panel's words, and its layout.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::{CensusAction, IdentifyPanel, Tour, gallery, panel_rows};
use crate::engine::life::census::CensusError;
use crate::engine::life::identify::Fate;
use crate::engine::life::library;
use crate::engine::text::{capitalized, grouped, sentence};
use crate::ui::Context;
use crate::ui::keys::Direction;
use crate::ui::life::LifeAction;
use crate::ui::regions::Target;
use crate::ui::screen::{Header, Hint, Screen};
use crate::ui::widgets::{draw_lines, draw_scroll_marks, panel, wrap, wrap_all};

/// How many kinds a sentence names.
const MOST_NAMED: usize = 4;

impl IdentifyPanel {
    fn lines(&self, cx: &Context) -> Vec<Line<'static>> {
        let examination = match &self.found {
            Some(Ok(examination)) => examination,
            Some(Err(error)) => return vec![Line::styled(sentence(error), cx.theme.bad())],
            None => {
                let so_far = self.tour().map(|tour| tour.census.sentence(MOST_NAMED).into());
                let progress = format!("Watching it… {:.0}%", self.watching.progress() * 100.0);
                return so_far.into_iter().chain([Line::styled(progress, cx.theme.muted())]).collect();
            }
        };
        let identity = &examination.identity;
        let name = identity.name.map(|name| Span::styled(format!("{}. ", capitalized(name)), cx.theme.good()));
        let mut lines =
            vec![Line::from_iter(name.into_iter().chain([examination.sentences(MOST_NAMED).join(" ").into()]))];
        let fact = |(label, value): (&str, String)| {
            Line::from(vec![Span::styled(format!("{label:<9}"), cx.theme.muted()), value.into()])
        };
        lines.extend(identity.facts().filter(|(label, _)| *label != "Name").map(fact));
        let is_unknown = matches!(identity.fate, Fate::Unknown { .. }) && examination.census.is_none();
        let advice = match identity.name.and_then(library::find) {
            Some(entry) => Some(format!("{}.", entry.about)),
            None if self.cursor.is_none() || !is_unknown => None,
            None => Some(format!(
                "To identify one part by itself, select it first with {}.",
                cx.keymap.label(LifeAction::Select)
            )),
        };
        let uncounted = match &self.tour {
            Some(Err(error @ (CensusError::TooManyCells(_) | CensusError::TooWide))) => Some(sentence(error)),
            _ => None,
        };
        lines.extend(advice.into_iter().chain(uncounted).map(|words| Line::styled(words, cx.theme.muted())));
        lines
    }

    /// Under the pictures: the object at the cursor, or else what the pictures are of.
    fn caption(&self, cx: &Context) -> Line<'static> {
        let muted = |words: String| Span::styled(words, cx.theme.muted());
        let (Some(Tour { census, kinds }), Some((kind, nth))) = (self.tour(), self.chosen) else {
            return Line::from(muted(match (self.tour(), self.future()) {
                (Some(_), Some(_)) => "These have formed so far.".to_owned(),
                (Some(_), None) => format!("Press {} to visit each one.", cx.keymap.label(CensusAction::Next)),
                (None, _) => "This is what it will leave.".to_owned(),
            }));
        };
        let (object, count) = (kinds[kind][nth], kinds[kind].len());
        let species = &census.objects[object].species;
        let which = if count > 1 { format!(" {} of {}", grouped(nth + 1), grouped(count)) } else { String::new() };
        let group = census.groups.iter().find(|group| group.members.contains(&object));
        let group = group.map(|group| format!(", in the {}", group.name)).unwrap_or_default();
        let name = Span::styled(format!("{}{which}", species.label()), cx.theme.accent());
        Line::from(vec![muted("Cursor on ".into()), name, format!(", {species}{group}").into()])
    }
}

impl Screen for IdentifyPanel {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let kinds = self.tour().map_or(0, |tour| tour.kinds.len());
        let hints = [
            self.future().and(self.cursor.as_ref()).map(|_| cx.hint(CensusAction::Settle, "let it settle")),
            (kinds > 0).then(|| cx.hint(CensusAction::Next, "next")),
            Some(cx.hint(CensusAction::Back, "close")),
            (kinds > 1).then(|| cx.moves_hint(&[Direction::Left, Direction::Right], "kind")),
            (self.hidden_lines > 0).then(|| cx.moves_hint(&[Direction::Up, Direction::Down], "scroll")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let [_, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(panel_rows(cx))]));
        Clear.render(foot, frame);
        let title = if self.cursor.is_none() { "The selection" } else { "This pattern" };
        let inside = panel(title, foot, frame, cx.theme).inner(Margin::new(1, 0));
        let lines = wrap_all(&self.lines(cx), inside.width);
        let tally = match self.tour() {
            Some(Tour { census, kinds }) => {
                kinds.iter().map(|objects| (&census.objects[objects[0]].species, objects.len() as u64)).collect()
            }
            None => self.future().map(|census| census.tally()).unwrap_or_default(),
        };
        let caption_lines = wrap(&self.caption(cx), inside.width);
        let caption_rows = if tally.is_empty() { 0 } else { caption_lines.len().min(2) as u16 };
        let spare = inside.height.saturating_sub(caption_rows + (lines.len() as u16).min(inside.height / 2));
        let rows =
            [Constraint::Fill(1), Constraint::Length(gallery::rows(&tally, spare)), Constraint::Length(caption_rows)];
        let [words, pictures, caption] = inside.layout(&Layout::vertical(rows));
        cx.focus(words);
        gallery::draw(&tally, self.chosen.map(|(kind, _)| kind), pictures, frame, cx);
        draw_lines(&caption_lines, caption, frame);
        self.hidden_lines = lines.len().saturating_sub(words.height.into());
        self.scroll = self.scroll.min(self.hidden_lines);
        let shown = self.scroll..self.scroll + lines.len() - self.hidden_lines;
        draw_scroll_marks(&shown, lines.len(), words, frame, cx.theme);
        draw_lines(&lines[shown], words, frame);
        cx.on_wheel(Some(self.scroll), self.hidden_lines + 1);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Row(kind) = target {
            let next = self.chosen.filter(|chosen| chosen.0 == kind).map_or(0, |(_, nth)| nth + 1);
            self.point_at(cx, |kinds| (kind, next % kinds[kind].len()));
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_answers(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.watching.is_waiting().then_some(self.next_tick)
    }

    fn is_busy(&self) -> bool {
        self.pattern.is_waiting() || self.surveying.is_waiting()
    }
}
