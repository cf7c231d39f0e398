//! Laying the search out.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::{SearchAction, SoupSearch, Table, Work, tables};
use crate::engine::life::AnyRule;
use crate::engine::life::census::search::Symmetry;
use crate::engine::life::hunt::Specimen;
use crate::engine::text::{grouped, printable, sentence};
use crate::ui::Context;
use crate::ui::regions::Target;
use crate::ui::screen::{Header, Hint, Page, Screen};
use crate::ui::widgets::{draw_lines, panel, wrap, wrap_all};

const CARD_WIDTH: u16 = 31;

const ABOUT: [&str; 3] = [
    "A soup is a small square of random cells. Left to run, it settles into a few simple objects. The search runs \
     thousands of soups and counts what they leave, with the rarest finds at the top.",
    "Every named object that turns up joins your collection, with the first soup that left it. A pulsar takes some \
     hundreds of soups, and a pentadecathlon many thousands. Symmetric soups leave rare oscillators far more often.",
    "Your soups are your own, and the search goes on from where you left it. Nothing is sent anywhere.",
];

impl Screen for SoupSearch {
    fn header(&self, cx: &Context) -> Header {
        let symmetry = match self.place.symmetry {
            Symmetry::NONE => Symmetry::NONE.about().to_owned(),
            other => format!("{other}, {}", other.about()),
        };
        let rule = format!("{:.24}", self.hunt.as_ref().map_or(&self.place.rule, |hunt| &hunt.plan().rule).to_string());
        let activity = match self.hunt.as_ref().and_then(|hunt| hunt.rate()) {
            _ if matches!(self.work, Work::Refused(_)) => Line::styled("stopped", cx.theme.bad()),
            _ if self.place.is_paused => Line::styled("paused", cx.theme.muted()),
            Some(rate) => Line::styled(format!("{} soups/s", grouped(rate)), cx.theme.good()),
            None => Line::styled("searching", cx.theme.good()),
        };
        let title = if cx.room.width < 60 { "Soups" } else { "Soup search" };
        Header::titled([title.to_owned(), rule, symmetry]).detail(activity)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        use SearchAction::{Back, NextSymmetry, Open, Rule, Run};
        let can_open = self.rows().get(self.selected()).is_some_and(|row| row.sighting.is_some());
        let other = if self.place.table == Table::Finds { "collection" } else { "finds" };
        let is_refused = matches!(self.work, Work::Refused(_));
        let hints = [
            (is_refused, Rule, "rule"),
            (can_open, Open, "open"),
            (!is_refused, Run, if self.place.is_paused { "search" } else { "pause" }),
            (true, SearchAction::Table, other),
            (!is_refused, NextSymmetry, "symmetry"),
            (true, Back, "back"),
            (!is_refused, Rule, "rule"),
        ];
        hints.into_iter().filter(|hint| hint.0).map(|(_, action, label)| cx.hint(action, label)).collect()
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let is_wide = area.width >= 72;
        let news = wrap_all(&self.news(is_wide, cx), area.width - 2);
        let [top, body] =
            area.layout(&Layout::vertical([Constraint::Length(if is_wide { 4 } else { 2 }), Constraint::Fill(1)]));
        draw_lines(&news, top.inner(Margin::new(1, u16::from(is_wide))), frame);
        let notice = self.instead_of_rows(cx);
        let card_width = Constraint::Length(if is_wide && notice.is_none() { CARD_WIDTH } else { 0 });
        let [table, card] = body.layout(&Layout::horizontal([Constraint::Fill(1), card_width]));
        let inside = panel("", table, frame, cx.theme);
        self.draw_tabs(table, frame, cx);
        cx.focus(inside);
        if let Some(lines) = notice {
            let inside = inside.inner(Margin::new(2, 1));
            return draw_lines(&wrap_all(&lines, inside.width), inside, frame);
        }
        let [list, note] =
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(if is_wide { 0 } else { 3 })]));
        tables::draw_rows(self.rows(), self.selected(), self.place.table, list, frame, cx);
        match self.rows().get(self.selected()) {
            Some(row) if is_wide => tables::draw_card(row, card, frame, cx.theme),
            Some(row) => tables::draw_note(row, note, frame, cx.theme),
            None => {}
        }
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(92), room.height.min(36))
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        let lines = ABOUT.iter().flat_map(|&paragraph| [Line::default(), paragraph.into()]).skip(1).collect();
        Some(Page { title: "The soup search", lines })
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        self.attended = cx.clock.now;
        match target {
            Target::Row(row) if row == self.selected() => self.open_soup(cx),
            Target::Row(row) => self.select(row),
            Target::Tab(tab) => self.show(if tab == 0 { Table::Finds } else { Table::Collection }),
            _ => {}
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.take_answers(cx);
        self.keep_time(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        let Work::Waiting { until } = self.work else { return None };
        (self.hunt.is_some() && !self.place.is_paused).then_some(until)
    }

    fn is_busy(&self) -> bool {
        self.stored.is_waiting()
    }

    fn leave(&mut self, cx: &mut Context) {
        self.save(cx);
    }
}

impl SoupSearch {
    /// How far the search has come, and what is new and what is wanted.
    fn news(&self, is_wide: bool, cx: &Context) -> Vec<Line<'static>> {
        let Some(hunt) = &self.hunt else { return vec![Line::styled("Opening…", cx.theme.muted())] };
        if hunt.record().soups == 0 {
            return wrap(&"The search runs random soups, and counts what they leave.".into(), cx.room.width - 2);
        }
        let newest = self.finds.iter().max_by_key(|find| find.sighting.as_ref().map(|sighting| sighting.number));
        let missing = || self.album.iter().filter(|it| it.sighting.is_none() && hunt.plan().rule == AnyRule::LIFE);
        let wanted = missing().find(|it| it.is_lively()).or(missing().next());
        let item = |label: &'static str, specimen: Option<&Specimen>| {
            let name = specimen.map(|it| Span::styled(format!("{:.26}   ", printable(&it.label())), cx.theme.accent()));
            name.into_iter().flat_map(move |name| [Span::styled(label, cx.theme.muted()), name])
        };
        let latest = Line::from_iter(item("Newest: ", newest).chain(item("Wanted: ", wanted)));
        [sentence(hunt.record().summary()).into()].into_iter().chain(is_wide.then_some(latest)).collect()
    }

    fn instead_of_rows(&self, cx: &Context) -> Option<Vec<Line<'static>>> {
        let muted = |words: String| Line::styled(words, cx.theme.muted());
        match &self.work {
            _ if self.place.table == Table::Collection => None,
            Work::Refused(refusal) => {
                let advice = format!("Press {} for another rule.", cx.keymap.label(SearchAction::Rule));
                Some(vec![sentence(refusal).into(), Line::default(), muted(advice)])
            }
            _ if !self.finds.is_empty() => None,
            _ if self.place.is_paused || self.hunt.as_ref().is_some_and(|hunt| hunt.record().soups > 0) => {
                Some(vec![muted("Nothing has been found yet.".into())])
            }
            _ => Some(vec![muted("Trying a few soups, to see whether they settle…".into())]),
        }
    }

    /// In the top border of the table.
    fn draw_tabs(&self, table: Rect, frame: &mut Buffer, cx: &Context) {
        let found = self.album.iter().filter(|it| it.sighting.is_some()).count();
        let collection = format!("Collection {found} of {}", self.album.len());
        let mut x = table.x + 2;
        for (tab, (shown, title)) in [(Table::Finds, "Finds"), (Table::Collection, &collection)].into_iter().enumerate()
        {
            let title = Span::styled(
                format!(" {title} "),
                if shown == self.place.table { cx.theme.focus() } else { cx.theme.muted() },
            );
            let place = Rect::new(x, table.y, title.width() as u16, 1).intersection(table);
            draw_lines(&[title.into()], place, frame);
            cx.on_click(place, Target::Tab(tab));
            x = place.right() + 1;
        }
    }
}
