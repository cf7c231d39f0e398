//! A finished game, guess by guess, beside what Knuth's method would have played.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, Table, Widget};

use super::lessons;
use super::pegs::{Cell, Look};
use crate::engine::mastermind::review::{self, Turn};
use crate::engine::mastermind::session::Rounds;
use crate::engine::mastermind::{Clue, Code, Rules, Session};
use crate::engine::text::{counted, grouped};
use crate::ui::Context;
use crate::ui::keys::Direction::{Down, Left, Right, Up};
use crate::ui::pending::Pending;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen, USUAL_BODY};
use crate::ui::widgets::form::FormAction;
use crate::ui::widgets::side_panel::{PanelText, figure};
use crate::ui::widgets::{centered, cycled, draw_lines, draw_scroll_marks, panel, scrolled_to};

const COMMENT_LINES: u16 = 4;

pub struct ReviewScreen {
    rules: Rules,
    rounds: Vec<Round>,
    round: usize,
    selected: usize,
}

struct Round {
    /// Who guessed, where that needs saying.
    guesser: Option<&'static str>,
    clues: Vec<Clue>,
    job: Pending<Vec<Turn>>,
    turns: Vec<Turn>,
}

/// The heading and the cells of one column.
type Column = (&'static str, Vec<Line<'static>>);

impl ReviewScreen {
    pub fn open(session: &Session, cx: &mut Context) {
        let rules = session.setup().rules;
        let mut round = |guesser, clues: &[Clue]| {
            let given = clues.to_vec();
            let job = cx.spawn(move |control| review::review(rules, &given, control).unwrap_or_default());
            Round { guesser, clues: clues.to_vec(), job, turns: Vec::new() }
        };
        let rounds: Vec<_> = match session.rounds() {
            Rounds::Duel(duel) => duel
                .rounds()
                .iter()
                .zip(["Player 2", "Player 1"])
                .map(|(game, who)| round(Some(who), game.clues()))
                .collect(),
            _ => vec![round(None, session.clues())],
        };
        cx.open(Self { rules, round: rounds.len() - 1, rounds, selected: 0 });
    }

    /// The columns, at the richest of three levels of detail that fits.
    fn columns(&self, width: u16, look: Look) -> Vec<Column> {
        let Round { clues, turns, .. } = &self.rounds[self.round];
        let column = |heading, cell: &dyn Fn(usize, &Turn) -> Line<'static>| -> Column {
            (heading, turns.iter().enumerate().map(|(row, turn)| cell(row, turn)).collect())
        };
        let count = |count: usize| Line::from(grouped(count)).right_aligned();
        let at_level = |has_shapes: bool, has_worst: bool| {
            let code = |code: Code| {
                if has_shapes { look.spaced(code.pegs().map(Cell::Peg)) } else { look.digits(code).into() }
            };
            let number = |row: usize| match row == self.selected {
                true => Line::styled(format!("▸{:>2}", row + 1), look.theme.accent()),
                false => Line::styled(format!(" {:>2}", row + 1), look.theme.muted()),
            };
            let worst = |turn: &Turn| {
                let is_as_good = turn.played.worst_case() <= turn.knuth.worst_case();
                count(turn.played.worst_case()).style(if is_as_good { look.theme.good() } else { look.theme.muted() })
            };
            let columns = [
                Some(column("", &|row, _| number(row))),
                Some(column("Guess", &|_, turn| code(turn.played.guess))),
                has_worst
                    .then(|| column("Reply", &|row, _| look.tray(clues[row].feedback, self.rules.pegs(), "").into())),
                Some(column("Before", &|_, turn| count(turn.played.candidates()))),
                Some(column("After", &|_, turn| Line::from(figure(grouped(turn.left))).right_aligned())),
                has_worst.then(|| column("Worst", &|_, turn| worst(turn))),
                Some(column("Knuth", &|_, turn| code(turn.knuth.guess()))),
                has_worst
                    .then(|| column("Its worst", &|_, turn| count(turn.knuth.worst_case()).style(look.theme.muted()))),
            ];
            columns.into_iter().flatten().collect::<Vec<_>>()
        };
        let fits = |columns: &Vec<Column>| columns.iter().map(|column| column_width(column) + 2).sum::<u16>() <= width;
        [at_level(true, true), at_level(false, true)].into_iter().find(fits).unwrap_or_else(|| at_level(false, false))
    }

    fn draw_table(&self, area: Rect, frame: &mut Buffer, look: Look) {
        let (columns, count) = (self.columns(area.width, look), self.rounds[self.round].turns.len());
        let widths: Vec<_> = columns.iter().map(column_width).collect();
        let (used, gaps) = (widths.iter().sum::<u16>(), widths.len() as u16 - 1);
        let spacing = (area.width.saturating_sub(used + 2) / gaps).clamp(1, 4);
        let air = u16::from(2 * count < area.height.into());
        let shown = scrolled_to(self.selected, count, area.height.saturating_sub(1));
        let heading =
            |(text, cells): &Column| Line { alignment: cells[0].alignment, ..Line::styled(*text, look.theme.accent()) };
        let row =
            |row: usize| Row::new(columns.iter().map(|(_, cells)| Text::from(cells[row].clone()))).top_margin(air);
        let table = Table::new(shown.clone().map(row), widths).header(Row::new(columns.iter().map(heading)));
        table.column_spacing(spacing).render(centered(area, used + gaps * spacing, area.height), frame);
        draw_scroll_marks(&shown, count, area, frame, look.theme);
    }
}

fn column_width((heading, cells): &Column) -> u16 {
    cells.iter().map(Line::width).fold(heading.len(), usize::max) as u16
}

fn comment(Turn { played, left, knuth }: &Turn, panel: &mut PanelText) {
    let (ours, theirs) = (played.worst_case(), knuth.worst_case());
    let verdict = |text: &'static str| Span::styled(text, panel.theme.good());
    let mut line = match played.candidates() {
        1 if played.can_win() => vec![verdict("Only this code fitted.")],
        1 => vec![format!("The clues already left only {}.", knuth.guess()).into()],
        _ if played.guess == knuth.guess() => vec![verdict("Knuth's own choice."), " ".into()],
        _ if ours <= theirs => vec![verdict("As safe as Knuth's choice."), " ".into()],
        _ => vec![format!("Knuth's {} leaves at most {}. ", knuth.guess(), grouped(theirs)).into()],
    };
    if played.candidates() > 1 {
        let (worst, left) = (counted(ours, "code", "codes"), grouped(left));
        let fitted = if played.can_win() { "" } else { " It could not be the secret." };
        line.push(format!("{} could have left {worst}, and left {left}.{fitted}", played.guess).into());
    }
    panel.say(line);
    if !knuth.is_exact() {
        panel.aside("Knuth's guess is from a sample.");
    }
    panel.aside("Before and After count the codes that fit. Worst is the most that a guess could have left.");
}

impl Controls for ReviewScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        let FormAction::Move(direction) = action else { return cx.close() };
        let (across, down) = direction.step();
        self.round = cycled(self.round, across, self.rounds.len());
        self.selected = cycled(self.selected, down, self.rounds[self.round].clues.len());
    }
}

impl Screen for ReviewScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["Mastermind", "Review"].into_iter().chain(self.rounds[self.round].guesser))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let rounds = (self.rounds.len() > 1).then(|| cx.moves_hint(&[Left, Right], "player"));
        [cx.moves_hint(&[Up, Down], "guess")]
            .into_iter()
            .chain(rounds)
            .chain([cx.hint(FormAction::Back, "back")])
            .collect()
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        let rows = self.rounds.iter().map(|round| round.clues.len() as u16).fold(4, u16::max);
        let width = USUAL_BODY.width + 8 * self.rules.pegs().saturating_sub(4) as u16;
        Size::new(room.width.min(width), room.height.min(2 * rows + COMMENT_LINES + 4))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = panel("", area, frame, cx.theme);
        let Some(turn) = self.rounds[self.round].turns.get(self.selected) else {
            return Line::styled("Going over the game.", cx.theme.muted())
                .centered()
                .render(centered(inside, inside.width, 1), frame);
        };
        let [table, _, foot] = inside.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(COMMENT_LINES),
        ]));
        self.draw_table(table, frame, Look::new(self.rules, cx));
        let foot = foot.inner(Margin::new(1, 0));
        let said = PanelText::fitted(foot.as_size(), cx.theme, |text| comment(turn, text));
        draw_lines(&said.lines, foot, frame);
    }

    fn lessons(&self, cx: &Context) -> Vec<Page> {
        lessons::pages(cx)
    }

    fn refresh(&mut self, _cx: &mut Context) {
        for round in &mut self.rounds {
            round.turns.extend(round.job.take().into_iter().flatten());
        }
    }
}
