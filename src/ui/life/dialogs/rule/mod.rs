//! Choosing the rule and the grid, beside a preview of them.

mod grids;
mod values;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::widgets::{Clear, Widget};

use self::grids::{GRID_KINDS, GridKind};
use self::values::{RULE, RuleValues};
use super::Choice;
use super::preview::Preview;
use super::typed_form::{TypedForm, Values};
use crate::engine::life::formats::{self, ReadOptions, TableFinder};
use crate::engine::life::{AnyRule, Budget, Grid, ReadError, library};
use crate::engine::text::sentence;
use crate::ui::Context;
use crate::ui::keys::Key;
use crate::ui::life::resources;
use crate::ui::life::view::View;
use crate::ui::life::worker::Picture;
use crate::ui::pending::Pending;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Screen};
use crate::ui::widgets::form::FormAction;
use crate::ui::widgets::{centered, panel};

const LARGEST: Size = Size::new(96, 24);
const LOWEST_IN_HALVES: u16 = 8;
const FORM_WIDTH: u16 = 34;
/// Four rows, a gap and an explanation, close together and spaced out.
const FORM_HEIGHTS: [u16; 2] = [8, 11];

struct RuleDialog {
    form: TypedForm<RuleValues>,
    /// The rule that the preview shows, and its size.
    previewed: Option<(AnyRule, Size)>,
    preview: Preview,
    /// A rule table that is being found or read, with the action that waits for it.
    table: Pending<(Result<AnyRule, ReadError>, Option<FormAction>)>,
    /// Of Life's screen, which the dialog leaves in sight.
    status_rows: u16,
}

pub fn change_rule(picture: Option<&Picture>, view: &View, cx: &mut Context) -> Pending<Choice> {
    let (rule, bounds) = picture.map(|picture| (picture.rule.clone(), picture.bounds.clone())).unwrap_or_default();
    // A grid that fills the view in half blocks, or else holds the pattern.
    let needed =
        bounds.as_ref().and_then(|bounds| u32::try_from(&bounds.width).ok().zip(u32::try_from(&bounds.height).ok()));
    let (width, height) = needed.filter(|&size| GRID_KINDS[1].sized(size).is_ok()).unwrap_or_default();
    let fitting = (width.max(view.size.width.into()), height.max(2 * u32::from(view.size.height)));
    let status_rows = cx.room.height.saturating_sub(view.size.height + 2);
    let (form, pending) = TypedForm::new(RuleValues::new(rule, fitting, bounds), RULE);
    cx.open(RuleDialog { form, previewed: None, preview: Preview::default(), table: Pending::default(), status_rows });
    pending
}

/// The places of the whole dialog, of its form and of its preview, which is beside the form or else under it.
fn places(area: Rect) -> [Rect; 3] {
    let outline = centered(area, LARGEST.width, LARGEST.height);
    let inside = outline.inner(Margin::new(2, 1));
    let [form, preview] = if inside.width >= 2 * FORM_WIDTH - 8 {
        let parts = [Constraint::Length(FORM_WIDTH), Constraint::Fill(1)];
        let [form, preview] = inside.layout(&Layout::horizontal(parts).spacing(2));
        [centered(form, FORM_WIDTH, FORM_HEIGHTS[1]), preview]
    } else {
        inside.layout(&Layout::vertical([Constraint::Length(FORM_HEIGHTS[0]), Constraint::Fill(1)]))
    };
    [outline, form, preview]
}

impl RuleDialog {
    fn typed_rule(&self) -> Option<&str> {
        Some(self.form.typed.trim()).filter(|typed| self.form.form.selected == RULE && !typed.is_empty())
    }

    fn read_table(
        &mut self,
        read: impl FnOnce(Option<&dyn TableFinder>, Budget) -> Result<AnyRule, ReadError> + Send + 'static,
        then: Option<FormAction>,
        cx: &mut Context,
    ) {
        let (files, resources) = (cx.files.clone(), resources(cx));
        self.table = cx.spawn(move |control| (read(files.tables(), resources.budget(control)), then));
    }

    /// It shows what is typed as soon as that is a rule.
    fn refresh_preview(&mut self, cx: &mut Context) {
        let area = Rect::new(0, 0, cx.room.width, cx.room.height.saturating_sub(self.status_rows));
        let (chosen, size) = (&self.form.values.rule, places(area)[2].as_size());
        let typed = self.typed_rule().and_then(|typed| typed.parse::<AnyRule>().ok());
        let rule =
            typed.map_or(chosen.clone(), |typed| if typed.grid == Grid::Plane { typed.on(chosen.grid) } else { typed });
        let wanted = Some((rule.clone(), size));
        if self.previewed != wanted {
            // In half blocks, or in braille if it is low, with room for the edges of a grid to show.
            let dots = if size.height < LOWEST_IN_HALVES { 2 } else { 1 };
            let side = |dots: u16| u32::from(dots.saturating_sub(4).max(6));
            let room = (side(dots * size.width), side(2 * dots * size.height));
            let sample = move |budget: Budget| {
                let grid = GRID_KINDS[GridKind::position_of(rule.grid).unwrap_or(1)].within(room)?;
                let soup = if grid == Grid::Plane { (room.0 * 3 / 4, room.1 * 3 / 4 + 1) } else { room };
                library::sample(&rule.fitted_to(grid).ok()?, soup, budget)
            };
            (self.preview, self.previewed) = (Preview::new(sample, size, cx), wanted);
        }
        self.preview.refresh(cx);
    }
}

impl Controls for RuleDialog {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        let names_table = |typed: &&str| typed.parse::<AnyRule>().is_err_and(|error| error.table_wanted().is_some());
        match self.typed_rule().filter(names_table).map(str::to_owned) {
            Some(name) if action != FormAction::Back => {
                self.read_table(move |tables, budget| formats::read_rule(&name, tables, budget), Some(action), cx);
            }
            _ => self.form.act(action, cx),
        }
    }
}

impl Screen for RuleDialog {
    fn header(&self, cx: &Context) -> Header {
        self.form.header(cx)
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        self.form.footer(cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let [outline, form, preview] = places(area);
        Clear.render(outline, frame);
        panel(RuleValues::TITLE, outline, frame, cx.theme);
        self.form.form.draw(&self.form.rows(form.width), form, frame, cx);
        self.preview.draw(preview, frame, cx.theme);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        self.form.click(target, cx);
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn refresh(&mut self, cx: &mut Context) {
        match self.table.take() {
            Some((Ok(rule), then)) => {
                self.form.values.take(rule);
                self.form.typed.clear();
                then.into_iter().for_each(|action| self.form.act(action, cx));
            }
            Some((Err(error), _)) => cx.warn(sentence(error)),
            None => {}
        }
        self.refresh_preview(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.preview.deadline()
    }

    fn is_busy(&self) -> bool {
        self.table.is_waiting()
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn is_text(&self, character: char) -> bool {
        self.form.is_text(character)
    }

    fn type_key(&mut self, key: Key, cx: &mut Context) -> bool {
        self.form.type_key(key, cx)
    }

    /// Several lines are a rule table, or a pattern whose rule is wanted.
    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        if !text.trim().contains(['\n', '\r']) {
            return self.form.paste(text, cx);
        }
        let text = text.to_owned();
        let read = move |tables: Option<&dyn TableFinder>, budget: Budget| {
            Ok(formats::read(text.as_bytes(), ReadOptions { tables, ..ReadOptions::within(budget) })?.pattern.rule)
        };
        self.read_table(read, None, cx);
        true
    }
}
