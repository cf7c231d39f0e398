//! What surrounds every screen: the header, the notices and the footer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::Context;
use super::dialogs::help::HelpAction;
use super::keys::{Action, General, NO_KEY};
use super::regions::Target;
use super::screen::{Header, Hint, Screen};
use super::theme::Theme;
use super::widgets::{self, centered, hints, wrap};
use crate::engine::text;

const SMALLEST: Size = Size::new(40, 16);
const GAP: &str = "  ";

#[derive(PartialEq)]
pub struct Notice {
    tone: Tone,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Warning,
}

impl Notice {
    pub fn new(tone: Tone, text: &str) -> Self {
        Self { tone, text: text::printable(&text.replace('\n', " ")) }
    }
}

pub fn fits(terminal: Size) -> bool {
    terminal.width >= SMALLEST.width && terminal.height >= SMALLEST.height
}

/// What the header and the footer leave. Screens are never told of a terminal that is too small for them.
pub fn room(terminal: Size) -> Size {
    Size::new(terminal.width.max(SMALLEST.width), terminal.height.max(SMALLEST.height) - 2)
}

/// Draws a screen and the overlays on it; with none, says that the terminal is too small.
pub fn draw(shown: &mut [Box<dyn Screen>], frame: &mut Buffer, cx: &Context) {
    let (Some(base), Some(top)) = (shown.first(), shown.last()) else {
        return draw_too_small(frame, cx);
    };
    let wanted = base.size(cx.room, cx);
    let whole = centered(frame.area, wanted.width.max(SMALLEST.width), wanted.height.saturating_add(2));
    let [header, body, footer] =
        whole.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]));
    let above_status = Rect { height: body.height.saturating_sub(base.status_rows()), ..body };
    let mut heading = base.header(cx);
    if !cx.is_saved {
        heading.details.insert(heading.details.len().min(1), Line::styled("not saved", cx.theme.bad()));
    }
    let gap = draw_header(heading, header.inner(Margin::new(1, 0)), frame, cx.theme);
    draw_invitations(gap, frame, cx);
    let offers_help = !top.is_typing() && top.table().name != HelpAction::TABLE;
    let help_key = cx.keymap.general_key_on(top.table().name, General::Help).filter(|_| offers_help);
    let help = help_key.map(|key| Hint::new(&[key], "help"));
    let hints = top.footer(cx);
    for screen in shown {
        cx.regions.borrow_mut().block_mouse();
        screen.draw(if screen.is_overlay() { above_status } else { body }, frame, cx);
    }
    draw_footer(hints, help, footer.inner(Margin::new(1, 0)), frame, cx);
    draw_notices(above_status, frame, cx);
}

fn draw_too_small(frame: &mut Buffer, cx: &Context) {
    let (area, theme) = (frame.area, cx.theme);
    let needed = format!("It needs {}×{}.", SMALLEST.width, SMALLEST.height);
    let lines =
        [Line::styled("The terminal is", theme.accent()), Line::styled("too small", theme.accent()), needed.into()];
    let lines = lines.into_iter().skip(usize::from(area.height < 2)).map(Line::centered).collect::<Vec<_>>();
    let place = centered(area, area.width, 3);
    widgets::draw_lines(&lines, place, frame);
    cx.focus(place);
}

/// The next key takes the notice of an invitation away, and the player may have been typing.
fn draw_invitations(gap: Rect, frame: &mut Buffer, cx: &Context) {
    let count = cx.club().and_then(|club| club.view()).map_or(0, |view| view.invitations());
    let mark = Line::styled(text::counted(count, "invitation", "invitations"), cx.theme.key());
    if count > 0 && mark.width() + 2 * GAP.len() <= gap.width.into() {
        mark.right_aligned().render(gap.inner(Margin::new(GAP.len() as u16, 0)), frame);
    }
}

/// Returns the room between the title and the details.
fn draw_header(Header { mut title, mut details }: Header, area: Rect, frame: &mut Buffer, theme: Theme) -> Rect {
    let joined = |parts: Vec<Line<'static>>| {
        let separated = parts.into_iter().flat_map(|part| {
            let style = part.style;
            [Span::styled(theme.separator(), theme.faint())]
                .into_iter()
                .chain(part.spans.into_iter().map(move |span| Span::styled(span.content, style.patch(span.style))))
        });
        Line::from_iter(separated.skip(1))
    };
    loop {
        let style = |index| if index == 0 { theme.accent() } else { Default::default() };
        let left =
            joined(title.iter().enumerate().map(|(index, part)| Line::styled(part.clone(), style(index))).collect());
        let right = joined(details.clone());
        if left.width() + GAP.len() + right.width() <= area.width.into() || (title.len() <= 1 && details.is_empty()) {
            let [before, after] = [&left, &right].map(|line| line.width() as u16);
            left.render(area, frame);
            right.right_aligned().render(area, frame);
            return Rect { x: area.x + before, width: area.width.saturating_sub(before + after), ..area };
        }
        if details.len() > 1 || title.len() <= 1 {
            details.pop();
        } else {
            title.pop();
        }
    }
}

fn draw_footer(mut shown: Vec<Hint>, help: Option<Hint>, area: Rect, frame: &mut Buffer, cx: &Context) {
    shown.retain(|hint| !hint.keys.contains(NO_KEY));
    let (style, kept) = (cx.theme.muted(), usize::from(help.is_some()));
    shown.extend(help);
    while shown.len() > kept && hints::line(&shown, GAP, style, cx).width() > area.width.into() {
        shown.remove(shown.len() - kept - 1);
    }
    hints::draw(&shown, GAP, style, area, frame, cx);
}

fn draw_notices(area: Rect, frame: &mut Buffer, cx: &Context) {
    let (strip, theme) = (area.inner(Margin::new(1, 0)), cx.theme);
    let mut lines: Vec<_> = cx
        .notices
        .iter()
        .flat_map(|notice| {
            let (mark, style) = match notice.tone {
                Tone::Plain => (" › ", theme.accent()),
                Tone::Warning => (" ! ", theme.bad()),
            };
            let wrapped = wrap(&Line::from(notice.text.clone()), strip.width.saturating_sub(4)).into_iter().enumerate();
            wrapped.map(move |(row, line)| {
                Line::from(vec![Span::styled(if row == 0 { mark } else { "   " }, style), format!("{line} ").bold()])
            })
        })
        .collect();
    let most = usize::from(area.height * 2 / 3);
    if lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        lines.push(Line::styled("   … and more", theme.muted()));
    }
    let Size { width, height } = widgets::size_of_lines(&lines);
    let covered = Rect::new(strip.x, area.bottom() - height, if height > 1 { strip.width } else { width }, height)
        .intersection(area);
    Clear.render(covered, frame);
    cx.on_click(covered, Target::Cover);
    widgets::draw_lines(&lines, covered, frame);
}
