//! The panel that says what a pattern is.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::engine::life::identify::{self, Fate, Identity, WatchLimit};
use crate::engine::life::session::Refusal;
use crate::engine::life::{AnyPattern, UniverseError, library};
use crate::engine::text::{capitalized, sentence};
use crate::ui::Context;
use crate::ui::life::{LifeAction, resources};
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::FormAction;
use crate::ui::widgets::{draw_lines, popup, wrap_all};

const PROGRESS_TICK: Duration = Duration::from_millis(200);

struct IdentifyPanel {
    is_selection: bool,
    pattern: Pending<Result<AnyPattern, Refusal>>,
    watching: Pending<Result<Identity, UniverseError>>,
    found: Option<Result<Identity, UniverseError>>,
    next_tick: Instant,
}

pub fn identify(pattern: Pending<Result<AnyPattern, Refusal>>, is_selection: bool, cx: &mut Context) {
    cx.open(IdentifyPanel {
        is_selection,
        pattern,
        watching: Pending::default(),
        found: None,
        next_tick: cx.clock.now,
    });
}

impl IdentifyPanel {
    fn lines(&self, cx: &Context) -> Vec<Line<'static>> {
        let identity = match &self.found {
            Some(Ok(identity)) => identity,
            Some(Err(error)) => return vec![Line::styled(sentence(error), cx.theme.bad())],
            None => {
                let progress = self.watching.progress();
                return vec![Line::styled(format!("Watching it… {:.0}%", progress * 100.0), cx.theme.muted())];
            }
        };
        let mut lines = Vec::from_iter(identity.name.map(|name| Line::styled(capitalized(name), cx.theme.good())));
        lines.extend([identity.fate.to_string().into(), Line::default()]);
        let fact = |(label, value): (&str, String)| {
            Line::from(vec![Span::styled(format!("{label:<9}"), cx.theme.muted()), value.into()])
        };
        lines.extend(identity.facts().filter(|(label, _)| *label != "Name").map(fact));
        let advice = match identity.name.and_then(library::find) {
            Some(entry) => Some(format!("{}.", entry.about)),
            None if self.is_selection || !matches!(identity.fate, Fate::Unknown { .. }) => None,
            None => Some(format!(
                "To identify one part by itself, select it first with {}.",
                cx.keymap.label(LifeAction::Select)
            )),
        };
        lines.pop_if(|line| line.width() == 0);
        lines.extend(advice.into_iter().flat_map(|advice| [Line::default(), Line::styled(advice, cx.theme.muted())]));
        lines
    }
}

impl Controls for IdentifyPanel {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        if !matches!(action, FormAction::Move(_)) {
            cx.close();
        }
    }
}

impl Screen for IdentifyPanel {
    fn header(&self, _cx: &Context) -> Header {
        Header::default()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![cx.hint(FormAction::Back, "close")]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let width = area.width.saturating_sub(6).min(60);
        let lines = wrap_all(&self.lines(cx), width);
        // At the foot, so that the pattern in the middle stays in sight.
        let height = (lines.len() as u16 + 2).min(area.height);
        let foot = Rect { y: area.bottom() - height, height, ..area };
        let title = if self.is_selection { "The selection" } else { "This pattern" };
        let inside = popup(title, (width, height - 2), foot, frame, cx.theme);
        draw_lines(&lines, inside, frame);
        cx.focus(inside);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(pattern) = super::take_pattern(&mut self.pattern, cx) {
            let watch_limit = if cx.limits().allows_long_searches { WatchLimit::USUAL } else { WatchLimit::BRIEF };
            let options = resources(cx).side;
            self.watching = cx.spawn(move |control| identify::identify(&pattern, watch_limit, options, control));
        }
        self.found = self.watching.take().or(self.found.take());
        self.next_tick = cx.clock.now + PROGRESS_TICK;
    }

    fn deadline(&self) -> Option<Instant> {
        self.watching.is_waiting().then_some(self.next_tick)
    }
}
