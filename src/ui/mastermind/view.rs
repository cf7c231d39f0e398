//! Draws a [`GameScreen`]: the board, the palette and the panel, wherever the layout has put them.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::board::{Board, Row};
use super::keys::BoardAction;
use super::layout::{Plan, Shape};
use super::pegs::{Cell, Look};
use super::scale::Scale;
use super::screen::GameScreen;
use super::{lessons, panel_text};
use crate::engine::mastermind::session::Phase;
use crate::engine::mastermind::{Clue, Code, Mode};
use crate::engine::text::grouped;
use crate::ui::Context;
use crate::ui::keys::Direction::{Down, Left, Right, Up};
use crate::ui::screen::{Header, Hint, Page, Screen};
use crate::ui::widgets::side_panel::{self, PanelText};
use crate::ui::widgets::{centered, draw_lines, panel, wrap_all};

/// The lines under the board for the coach or the computer, even if the rows then have to scroll.
const URGENT_FOOT: u16 = 8;

impl Screen for GameScreen {
    fn header(&self, cx: &Context) -> Header {
        let setup = self.session().setup();
        let date = setup.daily.map(|daily| daily.date.to_string());
        let mut header = Header::titled(["Mastermind".into(), setup.mode.title().into()].into_iter().chain(date));
        header.details.extend(self.game.mark().map(|mark| Line::styled(mark, cx.theme.accent())));
        let codes = format!("{} codes", grouped(setup.rules.code_count()));
        let rules = setup.rules.to_string();
        let details = [codes.as_str()].into_iter().chain(rules.split(", "));
        details.fold(header, |header, detail| header.detail(Line::styled(detail.to_owned(), cx.theme.muted())))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let rules = self.session().setup().rules;
        let digits = |keys: String, label: &str| Hint { keys, label: label.into() };
        let pegs = match rules.palette().len() {
            10 => "0-9".into(),
            _ => format!("{}-{}", u8::from(!rules.blanks()), rules.colours()),
        };
        let (slot, rows) = (cx.moves_hint(&[Left, Right], "slot"), |label| cx.moves_hint(&[Up, Down], label));
        let (confirm, new) = (|label| cx.hint(BoardAction::Confirm, label), cx.hint(BoardAction::New, "new"));
        let mut hints = match self.phase() {
            _ if self.is_crossing => {
                return vec![digits(pegs, "cross out or back in"), cx.hint(BoardAction::Back, "cancel")];
            }
            Phase::Setting => {
                vec![digits(pegs, "place"), confirm("lock"), cx.hint(BoardAction::Repeat, "random"), slot]
            }
            Phase::HandOver => vec![confirm("ready")],
            Phase::Guessing => {
                vec![
                    digits(pegs, "place"),
                    confirm("guess"),
                    slot,
                    cx.hint(BoardAction::Hint, "hint"),
                    cx.hint(BoardAction::Coach, "coach"),
                ]
            }
            Phase::Watching => {
                let autoplay = if self.computer.autoplay.is_some() { "stop" } else { "autoplay" };
                vec![confirm("next guess"), cx.hint(BoardAction::Autoplay, autoplay), rows("explain a row"), new]
            }
            Phase::Replying => {
                vec![digits(format!("0-{}", rules.pegs()), "reply"), confirm("send"), rows("mend a row"), new]
            }
            Phase::Interval => vec![confirm("swap roles"), cx.hint(BoardAction::Review, "review")],
            Phase::Over => {
                let setup = self.session().setup();
                let is_replay = setup.daily.is_some() && setup.again(cx.clock.today) == setup;
                let new = if is_replay { cx.hint(BoardAction::New, "practise") } else { new };
                let ends = [new, cx.hint(BoardAction::Review, "review"), cx.hint(BoardAction::Copy, "copy result")];
                ends.into_iter().chain(self.rows_can_be_chosen().then(|| rows("explain a row"))).collect()
            }
        };
        hints.push(cx.hint(BoardAction::Back, "menu"));
        hints
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        Plan::new(self.look(cx), room).size
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let plan = Plan::new(self.look(cx), cx.room);
        let board_area = match plan.shape {
            Shape::Beside(width) => self.draw_side(width, plan.scale, area, frame, cx),
            Shape::Under | Shape::Frameless => self.draw_foot(plan, area, frame, cx),
        };
        let inside = match plan.shape {
            Shape::Frameless => Rect { y: board_area.y + 1, height: board_area.height.saturating_sub(1), ..board_area },
            _ => panel("", board_area, frame, cx.theme),
        };
        match self.phase() {
            Phase::Setting | Phase::HandOver => self.draw_secret(plan.scale, inside, frame, cx),
            _ => self.board(plan, cx).draw(plan.scale, inside, frame),
        }
    }

    fn lessons(&self, cx: &Context) -> Vec<Page> {
        lessons::pages(cx)
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.catch_up(cx);
    }

    fn deadline(&self) -> Option<Instant> {
        self.computer.deadline()
    }

    fn is_busy(&self) -> bool {
        self.computer.is_busy()
    }
}

fn cells(code: Code) -> Vec<Cell> {
    code.pegs().map(Cell::Peg).collect()
}

impl GameScreen {
    fn look(&self, cx: &Context) -> Look {
        Look::new(self.session().setup().rules, cx)
    }

    /// The pegs to choose from, while there is a row to fill.
    fn palette(&self, look: Look) -> Option<Vec<Cell>> {
        matches!(self.phase(), Phase::Setting | Phase::Guessing).then(|| look.palette(self.session().crossed()))
    }

    fn row_cells(&self) -> Vec<Cell> {
        self.row.slots.iter().map(|slot| slot.map_or(Cell::Open, Cell::Peg)).collect()
    }

    /// Draws the palette and the panel at the right of `area`, and returns the rest.
    fn draw_side(&self, width: u16, scale: Scale, area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
        let look = self.look(cx);
        let [board_area, mut side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]));
        if let Some(palette) = self.palette(look) {
            let is_crowded = self.coach.is_some() && scale < Scale::Round;
            let scale = if is_crowded { Scale::Tight } else { scale.min(Scale::Round) };
            side = draw_palette(&palette, scale, side, frame, look);
        }
        side_panel::draw(side, frame, cx.theme, |text| panel_text::write(self, text, look, cx));
        board_area
    }

    /// Draws the palette and the panel at the bottom of `area`, and returns the rest.
    fn draw_foot(&self, plan: Plan, area: Rect, frame: &mut Buffer, cx: &Context) -> Rect {
        let (look, phase) = (self.look(cx), self.phase());
        let palette = self.palette(look).map(|palette| look.spaced(palette).centered());
        let explains = self.session().setup().mode == Mode::Computer && phase != Phase::Setting;
        let is_urgent = explains || (self.coach.is_some() && phase == Phase::Guessing);
        let height = plan.foot(look).max(if is_urgent { URGENT_FOOT } else { 0 });
        let [board_area, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]));
        let foot = foot.inner(Margin::new(1, 0));
        let room = Size::new(foot.width, foot.height.saturating_sub(palette.is_some().into()));
        let text = PanelText::fitted(room, cx.theme, |text| panel_text::write(self, text, look, cx));
        let lines: Vec<_> = palette.into_iter().chain(text.lines).collect();
        draw_lines(&lines, foot, frame);
        board_area
    }

    /// The secret alone and large: being set, or hidden while the keyboard changes hands.
    fn draw_secret(&self, scale: Scale, area: Rect, frame: &mut Buffer, cx: &Context) {
        let look = self.look(cx);
        let (cells, cursor) = match self.phase() {
            Phase::Setting => (self.row_cells(), Some(self.row.cursor)),
            _ => (vec![Cell::Hidden; look.rules.pegs()], None),
        };
        let scale = scale.max(Scale::Round);
        let (heading, advice) = panel_text::secret_prompt(self.session(), cx);
        let advice: Vec<_> =
            advice.lines().map(|line| Line::styled(line.to_owned(), cx.theme.muted()).centered()).collect();
        let advice = wrap_all(&advice, area.width);
        let heights = [2, scale.pitch() + 1, advice.len() as u16];
        let [top, pegs, bottom] = centered(area, area.width, heights.iter().sum()).layout(&Layout::vertical(heights));
        Line::styled(heading, cx.theme.accent()).centered().render(top, frame);
        let x = centered(pegs, scale.width(cells.len(), look), 1).x;
        scale.draw(&cells, cursor, (x, pegs.y + 1), pegs, frame, look);
        draw_lines(&advice, bottom, frame);
    }

    fn board(&self, plan: Plan, cx: &Context) -> Board {
        let (look, phase, clues) = (self.look(cx), self.phase(), self.session().clues());
        let pegs = look.rules.pegs();
        let is_open = matches!(phase, Phase::Watching | Phase::Interval | Phase::Over);
        let cracked = clues.last().filter(|clue| clue.wins()).map(|clue| clue.guess);
        let secret = self.session().games().last().map(|game| game.secret()).or(cracked).filter(|_| is_open);

        let mut rows: Vec<_> = clues.iter().map(|&clue| played_row(clue, look)).collect();
        let mut focus = clues.len();
        match phase {
            Phase::Guessing => {
                rows.push(Row { cells: self.row_cells(), cursor: Some(self.row.cursor), ..Row::default() });
            }
            Phase::Replying => {
                for &row in self.session().suspects().unwrap_or_default() {
                    rows[row].is_suspect = true;
                }
                rows.extend(
                    self.session()
                        .computer_move(clues.len())
                        .map(|next| Row { cells: cells(next.guess()), ..Row::default() }),
                );
                focus = self.computer.selected.unwrap_or(focus);
                if let Some(row) = rows.get_mut(focus) {
                    row.note = reply_prompt(&self.computer.typed, look);
                }
            }
            _ => focus = self.computer.explained(self.session()).unwrap_or(0),
        }
        rows.resize_with(look.rules.guesses_allowed(), || Row { cells: vec![Cell::Unused; pegs], ..Row::default() });
        if phase == Phase::Guessing && !plan.has_room_for_legend(look) {
            add_legend(&mut rows[focus + 1..], look);
        }
        let marks_focus = phase == Phase::Guessing || self.rows_can_be_chosen();
        Board { look, secret: secret.map_or(vec![Cell::Hidden; pegs], cells), rows, focus, marks_focus }
    }
}

fn played_row(clue: Clue, look: Look) -> Row {
    let style = if clue.wins() { look.theme.good() } else { Default::default() };
    let note = Line::from(Span::styled(look.rules.spell(clue.feedback), style));
    Row { cells: cells(clue.guess), reply: Some(clue.feedback), note, ..Row::default() }
}

/// Explains the reply pegs beside the last two of these rows, while there are two.
fn add_legend(unused: &mut [Row], look: Look) {
    if let [.., upper, lower] = unused {
        let [black, white] = look.rules.reply_names();
        upper.note = Line::styled(format!("{black}: in place"), look.theme.muted());
        lower.note = Line::styled(format!("{white}: misplaced"), look.theme.muted());
    }
}

/// `black 1 white _`, with the next digit's place in focus.
fn reply_prompt(typed: &[u8], look: Look) -> Line<'static> {
    let names = if look.rules.is_bulls() { ["bulls ", " cows "] } else { ["black ", " white "] };
    let field = |(index, name): (usize, &'static str)| {
        let style = if index == typed.len() { look.theme.focus() } else { look.theme.accent() };
        [Span::raw(name), Span::styled(typed.get(index).map_or("_".into(), u8::to_string), style)]
    };
    names.into_iter().enumerate().flat_map(field).collect()
}

/// Draws the palette in a frame at the top of `area`, in even rows, and returns the rest.
fn draw_palette(palette: &[Cell], scale: Scale, area: Rect, frame: &mut Buffer, look: Look) -> Rect {
    let fitting = (1..=palette.len()).rfind(|&count| scale.width(count, look) <= area.width - 2).unwrap_or(1);
    let rows = palette.len().div_ceil(fitting);
    let across = palette.len().div_ceil(rows);
    let height = rows as u16 * scale.pitch() + u16::from(scale == Scale::Chip) + 2;
    let [top, rest] = area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    let inside = panel(if look.rules.is_bulls() { "Digits" } else { "Colours" }, top, frame, look.theme);
    let x = centered(inside, scale.width(across, look), 1).x;
    for (cells, row) in palette.chunks(across).zip(0..) {
        scale.draw(cells, None, (x, inside.y + row * scale.pitch() + scale.middle()), inside, frame, look);
    }
    rest
}
