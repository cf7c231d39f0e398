//! A finished game, with a verdict on each guess.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, Table, Widget};

use super::help_pages;
use super::pegs::{PegStyle, Socket};
use crate::engine::mastermind::review::{Criterion, Review, ReviewedRow, Verdict};
use crate::engine::mastermind::session::PlayedRound;
use crate::engine::mastermind::{Rules, Session, SolverError, coach};
use crate::engine::text::{capitalized, counted, grouped, sentence};
use crate::ui::Context;
use crate::ui::keys::Direction::{self, Down, Left, Right, Up};
use crate::ui::keys::{Action, Binding, Key};
use crate::ui::pending::{Pending, Reply};
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen, USUAL_BODY};
use crate::ui::theme::Theme;
use crate::ui::widgets::list::lines_in_view;
use crate::ui::widgets::side_panel::{PanelText, figure};
use crate::ui::widgets::{centered, cycled, draw_lines, draw_scroll_marks, panel, wrap};

const COMMENT_ROWS: u16 = 5;
/// The heading and two rows.
const LEAST_TABLE: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReviewAction {
    Move(Direction),
    Retry,
    Back,
}

impl Action for ReviewAction {
    const TABLE: &str = "mastermind-review";
    const TITLE: &str = "Mastermind: the review";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose a guess; in a duel, a player"),
        Binding::new(Self::Retry, "retry", &[Key::Char('r')], "play on from before this guess, as practice"),
        Binding::new(Self::Back, "back", &[Key::Esc, Key::Enter, Key::Char(' ')], "back to the game"),
    ];
}

/// What becomes of the game that the player chooses to retry.
pub enum Retry {
    /// It opens over the review.
    Open(fn(Session, &mut Context)),
    /// The review closes, and answers with it.
    Answer(Reply<Session>),
}

pub struct ReviewScreen {
    rules: Rules,
    rounds: Vec<Round>,
    round: usize,
    selected: usize,
    retry: Retry,
}

struct Round {
    played: PlayedRound,
    job: Pending<Result<Review, SolverError>>,
    review: Option<Result<Review, SolverError>>,
}

/// The heading and the cells of one column.
type Column = (&'static str, Vec<Line<'static>>);

impl ReviewScreen {
    pub fn open(rules: Rules, rounds: Vec<PlayedRound>, retry: Retry, cx: &mut Context) {
        let round = |played: PlayedRound| {
            let reviewed = played.clone();
            Round { played, job: cx.spawn(move |control| reviewed.review(control)), review: None }
        };
        let rounds: Vec<_> = rounds.into_iter().map(round).collect();
        cx.open(Self { rules, round: rounds.len() - 1, rounds, selected: 0, retry });
    }

    /// As many columns as fit, the least telling left out first.
    fn columns(&self, rows: &[ReviewedRow], width: u16, look: PegStyle) -> Vec<Column> {
        let theme = look.theme;
        let column = |heading, cell: &dyn Fn(&ReviewedRow) -> Line<'static>| -> Column {
            (heading, rows.iter().map(cell).collect())
        };
        let right = |text: String| Line::from(text).right_aligned();
        let number = |row: usize| match row == self.selected {
            true => Line::styled(format!("▸{:>2}", row + 1), theme.accent()),
            false => Line::styled(format!(" {:>2}", row + 1), theme.muted()),
        };
        let by_worst_case = rows.iter().any(|row| row.criterion == Criterion::WorstCase);
        let [ours, best]: [fn(&ReviewedRow) -> String; 2] = match by_worst_case {
            true => [|row| grouped(row.worst_case), |row| grouped(row.best_worst_case)],
            false => [|row| mean(row.expected), |row| mean(row.best_expected)],
        };
        let at_level = |level: usize| {
            let guess = |row: &ReviewedRow| match level {
                0 => look.spaced(row.clue.guess.pegs().map(Socket::Peg)),
                _ => look.digits(row.clue.guess).into(),
            };
            let columns = [
                (4, ("", (0..rows.len()).map(number).collect())),
                (4, column("Verdict", &|row| Line::styled(capitalized(row.verdict.name()), style(row.verdict, theme)))),
                (4, column("Guess", &guess)),
                (1, column("Reply", &|row| look.tray(row.clue.feedback, self.rules.pegs(), "").into())),
                (
                    4,
                    column("Left", &|row| {
                        Line::from(figure(if row.clue.wins() { "won".into() } else { grouped(row.left) }))
                            .right_aligned()
                    }),
                ),
                (2, column(if by_worst_case { "Worst" } else { "Expected" }, &|row| right(ours(row)))),
                (2, column("Best possible", &|row| right(best(row)).style(theme.muted()))),
                (3, column("Bits", &|row| right(format!("{:.1}", row.bits_gained)).style(theme.muted()))),
            ];
            Vec::from_iter(columns.into_iter().filter(|(last_level, _)| level <= *last_level).map(|(_, column)| column))
        };
        let fits = |columns: &Vec<Column>| columns.iter().map(|column| column_width(column) + 2).sum::<u16>() <= width;
        (0..4).map(at_level).find(fits).unwrap_or_else(|| at_level(4))
    }

    fn draw_table(&self, rows: &[ReviewedRow], area: Rect, frame: &mut Buffer, look: PegStyle, cx: &Context) {
        let (columns, count) = (self.columns(rows, area.width, look), rows.len());
        let widths: Vec<_> = columns.iter().map(column_width).collect();
        let (used, gaps) = (widths.iter().sum::<u16>(), widths.len() as u16 - 1);
        let spacing = (area.width.saturating_sub(used + 2) / gaps).clamp(1, 4);
        let air = u16::from(2 * count < area.height.into());
        let under_heading = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        let shown = lines_in_view(self.selected, count, under_heading, cx);
        let heading =
            |(text, cells): &Column| Line { alignment: cells[0].alignment, ..Line::styled(*text, look.theme.accent()) };
        let row =
            |row: usize| Row::new(columns.iter().map(|(_, cells)| Text::from(cells[row].clone()))).top_margin(air);
        let table = Table::new(shown.clone().map(row), widths).header(Row::new(columns.iter().map(heading)));
        let place = centered(area, used + gaps * spacing, area.height);
        table.column_spacing(spacing).render(place, frame);
        for (row, line) in shown.clone().zip(place.rows().skip((1 + air).into()).step_by((1 + air).into())) {
            cx.on_click(line, Target::Row(row));
            if row == self.selected {
                cx.focus(line);
            }
        }
        cx.on_wheel(Some(self.selected), count);
        draw_scroll_marks(&shown, count, area, frame, look.theme);
    }

    /// The chosen row in words, and the codes that it left once they are few.
    fn comment(&self, row: &ReviewedRow, text: &mut PanelText, look: PegStyle) {
        text.say(Span::styled(row.sentence(self.selected + 1, self.rules), style(row.verdict, look.theme)));
        if !row.remaining.is_empty() && !row.clue.wins() {
            let codes = row.remaining.iter().flat_map(|&code| [" ".into()].into_iter().chain(look.digits(code)));
            text.say(Line::from_iter(
                [Span::styled(format!("{} left:", counted(row.left, "code", "codes")), look.theme.muted())]
                    .into_iter()
                    .chain(codes),
            ));
        }
        let earlier = &self.rounds[self.round].played.clues[..self.selected];
        if let Some(objection) =
            coach::objection(earlier, row.clue.guess).filter(|_| row.verdict > Verdict::Good && row.repeats.is_none())
        {
            text.aside(format!("Row {} {}.", objection.row + 1, objection.reason(self.rules)));
        }
        // The sentence of any other verdict names the best guess itself.
        if row.verdict == Verdict::Wasted && row.candidates > 1 {
            let best = if row.criterion == Criterion::Expected { row.best } else { row.safest };
            text.aside(format!("The best guess was {best}."));
        }
    }
}

fn mean(codes: f64) -> String {
    if codes < 100.0 { format!("{codes:.1}") } else { grouped(codes.round() as usize) }
}

fn style(verdict: Verdict, theme: Theme) -> Style {
    match verdict {
        Verdict::Best => theme.good(),
        Verdict::Good => theme.key(),
        Verdict::Fair => Style::new(),
        Verdict::Weak => theme.accent(),
        Verdict::Wasted => theme.bad(),
    }
}

fn column_width((heading, cells): &Column) -> u16 {
    cells.iter().map(Line::width).fold(heading.len(), usize::max) as u16
}

/// The whole game in a sentence or two, or in figures where that would crowd out the table.
fn summary(review: &Review, room: Size) -> Vec<Line<'static>> {
    let knuth = review.knuth.map(|guesses| format!(" Knuth's method takes {}.", counted(guesses, "guess", "guesses")));
    let sampled = if review.is_exact { "" } else { " The best guesses come from a sample." };
    let full = wrap(&format!("{}{}{sampled}", review.summary(), knuth.unwrap_or_default()).into(), room.width);
    if full.len() <= 2 || full.len() as u16 + COMMENT_ROWS + 2 * LEAST_TABLE <= room.height {
        return full;
    }
    let figures =
        [("Skill", Some(review.skill.into())), ("Luck", review.luck.map(usize::from)), ("Knuth takes", review.knuth)];
    let known = figures
        .into_iter()
        .filter_map(|(label, value)| Some([format!("{label} ").into(), figure(format!("{}  ", value?))]));
    vec![known.flatten().collect()]
}

impl Controls for ReviewScreen {
    type Action = ReviewAction;

    fn act(&mut self, action: ReviewAction, cx: &mut Context) {
        match action {
            ReviewAction::Move(direction) => {
                let (across, down) = direction.step();
                self.round = cycled(self.round, across, self.rounds.len());
                self.selected = cycled(self.selected, down, self.rounds[self.round].played.clues.len());
            }
            ReviewAction::Retry => match (self.rounds[self.round].played.before_row(self.selected), &self.retry) {
                (None, _) => cx.warn("The code never came out, so this game cannot be played again."),
                (Some(session), Retry::Open(open)) => open(session, cx),
                (Some(session), Retry::Answer(reply)) => {
                    reply.send(session);
                    cx.close();
                }
            },
            ReviewAction::Back => cx.close(),
        }
    }
}

impl Screen for ReviewScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["Mastermind", "Review"].into_iter().chain(self.rounds[self.round].played.guesser.as_deref()))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let rounds = (self.rounds.len() > 1).then(|| cx.moves_hint(&[Left, Right], "player"));
        let retry = cx.hint(ReviewAction::Retry, format!("retry row {}", self.selected + 1));
        [cx.moves_hint(&[Up, Down], "guess"), retry]
            .into_iter()
            .chain(rounds)
            .chain([cx.hint(ReviewAction::Back, "back")])
            .collect()
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        let rows = self.rounds.iter().map(|round| round.played.clues.len() as u16).fold(4, u16::max);
        let width = USUAL_BODY.width + 8 * self.rules.pegs().saturating_sub(4) as u16;
        Size::new(room.width.min(width), room.height.min(2 * rows + COMMENT_ROWS + 8))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (inside, look) = (panel("", area, frame, cx.theme), PegStyle::new(self.rules, cx));
        cx.focus(centered(inside, inside.width, 1));
        let review = match &self.rounds[self.round].review {
            Some(Ok(review)) => review,
            other => {
                let words = if let Some(Err(error)) = other { sentence(error) } else { "Going over the game.".into() };
                return Line::styled(words, cx.theme.muted())
                    .centered()
                    .render(centered(inside, inside.width, 1), frame);
            }
        };
        let margin = Margin::new(1, 0);
        let summary = summary(review, inside.inner(margin).as_size());
        let is_roomy = inside.height >= summary.len() as u16 + COMMENT_ROWS + 2 * LEAST_TABLE + 2;
        let foot = if inside.width < 60 { COMMENT_ROWS } else { COMMENT_ROWS - 1 };
        let rows = [Constraint::Length(summary.len() as u16), Constraint::Fill(1), Constraint::Length(foot)];
        let [top, table, foot] = inside.layout(&Layout::vertical(rows).spacing(u16::from(is_roomy)));
        draw_lines(&summary, top.inner(margin), frame);
        self.draw_table(&review.rows, table, frame, look, cx);
        let foot = foot.inner(margin);
        let comment =
            PanelText::fitted(foot.as_size(), cx.theme, |text| self.comment(&review.rows[self.selected], text, look));
        draw_lines(&comment.lines, foot, frame);
    }

    fn click(&mut self, target: Target, _cx: &mut Context) {
        if let Target::Row(row) = target {
            self.selected = row;
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        let paragraphs = [
            "Each guess is judged by what you knew when you made it, never by the reply that it happened to get.",
            "",
            "• Left: the codes that still fitted after its reply.",
            "• Expected: how many it leaves on average, where a win leaves none. Against the devious codemaker the worst case counts instead.",
            "• Best possible: the same for the best guess that there was.",
            "• Bits: how many times its reply halved the codes.",
            "",
            "Skill is 100 if every guess was the best. Luck is 50 on average, and higher if the replies were kind.",
        ];
        Some(Page { title: "The review", lines: paragraphs.map(Line::from).into() })
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(cx)
    }

    fn refresh(&mut self, _cx: &mut Context) {
        for round in &mut self.rounds {
            round.review = round.job.take().or(round.review.take());
        }
    }
}
