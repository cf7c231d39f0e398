//! The board of a match in a club: first the secret to set, and then the rival's to find.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::board::{BoardInput, BoardView, Emphasis, Row};
use super::board_rows::{cells, played_row};
use super::layout::{BoardLayout, PanelPlace};
use super::pegs::{PegStyle, Socket};
use super::review::{Retry, ReviewScreen};
use super::row_in_hand::RowInHand;
use super::scale::Scale;
use super::screen::GameScreen;
use super::secret::{self, SecretView};
use super::view::LEAST_BOARD;
use super::{help_pages, palette, panel_text};
use crate::engine::club::matches::{CodeRace, Due, MatchView, Move, Race};
use crate::engine::dice::Dice;
use crate::engine::mastermind::{PegSet, Setup};
use crate::ui::Context;
use crate::ui::club::{MatchAction, MatchBoard, Played};
use crate::ui::keys::Direction;
use crate::ui::regions::Target;
use crate::ui::screen::{Hint, Page};
use crate::ui::widgets::draw_lines;
use crate::ui::widgets::side_panel::{self, PanelText};

pub struct MastermindBoard {
    race: CodeRace,
    rival: String,
    due: Due,
    is_over: bool,
    row: RowInHand,
    /// For a random secret. `--seed` deals the same for everyone, so it has no part in this.
    dice: Dice,
}

impl MastermindBoard {
    pub fn new(race: CodeRace, cx: &mut Context) -> Self {
        let (row, dice) = (RowInHand::new(race.rules), cx.seeds.secret_dice());
        Self { race, rival: String::new(), due: Due::Waiting, is_over: false, row, dice }
    }

    fn layout(&self, room: Size, cx: &Context) -> BoardLayout {
        let allowed = self.race.rules.guesses_allowed();
        BoardLayout::new(PegStyle::new(self.race.rules, cx), allowed.min(self.race.clues.len() + 1), allowed, room)
    }

    fn board(&self, layout: BoardLayout, look: PegStyle) -> BoardView {
        let (clues, pegs, is_guessing) = (&self.race.clues, look.rules.pegs(), self.due == Due::Guess);
        let mut rows = Vec::from_iter(clues.iter().map(|&clue| played_row(clue, Emphasis::Plain, look)));
        let earlier = self.row.code().ok().and_then(|code| clues.iter().position(|clue| clue.guess == code));
        let note = earlier.map(|row| Line::styled(format!("same as row {}", row + 1), look.theme.bad()));
        let in_hand = Row { cells: self.row.sockets(), cursor: Some(self.row.cursor), ..Row::default() };
        rows.extend(is_guessing.then(|| Row { note: note.unwrap_or_default(), ..in_hand }));
        let focus = rows.len().saturating_sub(1);
        rows.resize_with(layout.rows, || Row { cells: vec![Socket::Unused; pegs], ..Row::default() });
        BoardView {
            look,
            secret: self.race.rival_secret.map_or(vec![Socket::Hidden; pegs], cells),
            secret_note: "",
            rows,
            focus,
            marks_focus: is_guessing,
            input: if is_guessing { BoardInput::Pegs } else { BoardInput::Nothing },
            lit_slots: Vec::new(),
        }
    }

    /// The secrets that the member may know, and the last replies that the rival has had.
    fn write_secrets(&self, text: &mut PanelText, look: PegStyle) {
        let labelled =
            |label, code| Line::from([vec![Span::styled(label, look.theme.muted())], look.digits(code)].concat());
        let theirs = self.race.uncracked_secret().map(|secret| labelled("The code was ", secret));
        let own = self.race.own_secret.map(|secret| labelled("Your secret  ", secret));
        text.paragraph(theirs.into_iter().chain(own));
        let replies = self.race.rival_replies.as_deref().unwrap_or_default();
        if replies.is_empty() || text.rows_left() < 2 {
            return;
        }
        text.aside("Replies to their guesses");
        let across = usize::from(text.room.width + 1) / (look.rules.pegs() + 3);
        let rows = Vec::from_iter(replies.chunks(across.max(1)));
        for row in &rows[rows.len().saturating_sub(text.rows_left())..] {
            let trays = row.iter().flat_map(|&reply| [vec![" ".into()], look.tray(reply, look.rules.pegs(), "")]);
            text.lines.push(trays.flatten().skip(1).collect());
        }
    }

    fn review(&self, cx: &mut Context) -> Played {
        let played = self.race.as_solo_game(cx.limits()).map(|game| game.played_rounds());
        let rounds = played.filter(|rounds| !rounds.is_empty()).ok_or("there is no finished game to review")?;
        let retry = Retry::Open(|session, cx| {
            let screen = GameScreen::retrying(session, cx);
            cx.open(screen);
        });
        ReviewScreen::open(self.race.rules, rounds, retry, cx);
        Ok(None)
    }
}

impl MatchBoard for MastermindBoard {
    fn update(&mut self, game: &MatchView) {
        let Race::Mastermind(race) = &game.race else { return };
        // A row that the club refuses stays in hand.
        if (race.own_secret, race.clues.len()) != (self.race.own_secret, self.race.clues.len()) {
            self.row = RowInHand::new(race.rules);
        }
        (self.race, self.rival, self.due, self.is_over) =
            (race.clone(), game.rival.to_string(), game.due(), !game.is_open());
    }

    fn act(&mut self, action: MatchAction, cx: &mut Context) -> Played {
        let is_setting = self.due == Due::Secret;
        match action {
            MatchAction::Digit(digit) => self.row.place(digit)?,
            MatchAction::Move(direction) | MatchAction::MoveFar(direction) => self.row.steer(direction),
            MatchAction::Clear => self.row.clear(),
            MatchAction::Fill => self.row.spread()?,
            MatchAction::Repeat if is_setting => self.row.fill(self.race.rules.random_code(&mut self.dice)),
            MatchAction::Repeat => self.row.fill(self.race.clues.last().ok_or("there is no row to repeat yet")?.guess),
            MatchAction::Play => {
                let code = self.row.code()?;
                self.row.cursor = 0;
                return Ok(Some(if is_setting { Move::Secret(code) } else { Move::Guess(code) }));
            }
            MatchAction::Review => return self.review(cx),
            _ => return Err("that has to wait until the match is over".into()),
        }
        Ok(None)
    }

    fn click(&mut self, target: Target) -> Option<MatchAction> {
        match target {
            Target::Peg(digit) => return Some(MatchAction::Digit(digit)),
            Target::Slot(slot) => self.row.click(slot),
            _ => {}
        }
        None
    }

    fn help_for(&self, action: MatchAction, usual: &'static str) -> Option<&'static str> {
        match action {
            MatchAction::MoveFar(_) => None,
            MatchAction::Fill if !self.race.rules.repeats() => None,
            MatchAction::Move(_) => Some("choose a slot, cycle its colour"),
            MatchAction::Play => Some("lock the secret; play the row"),
            MatchAction::Copy => Some("copy the result, once it is over"),
            _ => Some(usual),
        }
    }

    fn details(&self, cx: &Context) -> Vec<Line<'static>> {
        let hard = self.race.rules.is_hard().then(|| Line::styled("hard", cx.theme.accent()));
        let rules = self.race.rules.with_hard(false).to_string();
        // Without room for them, the rival's name matters more.
        let details = rules.split(", ").filter(|_| cx.room.width >= 60);
        hard.into_iter().chain(details.map(|detail| Line::styled(detail.to_owned(), cx.theme.muted()))).collect()
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let place = Hint::unclickable(palette::keys(self.race.rules), "place");
        let slot = cx.moves_hint(&[Direction::Left, Direction::Right], "slot");
        match self.due {
            Due::Secret => vec![place, cx.hint(MatchAction::Play, "lock"), cx.hint(MatchAction::Repeat, "random")],
            Due::Guess => vec![place, cx.hint(MatchAction::Play, "guess"), slot],
            _ => Vec::from_iter(
                (self.is_over && self.race.is_finished()).then(|| cx.hint(MatchAction::Review, "review")),
            ),
        }
    }

    fn size(&self, room: Size, cx: &Context) -> Size {
        self.layout(room, cx).size
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context, write: &dyn Fn(&mut PanelText)) {
        let (layout, look) = (self.layout(cx.room, cx), PegStyle::new(self.race.rules, cx));
        let pegs = (self.due != Due::Waiting).then(|| look.palette(PegSet::default()));
        let board_area = if let PanelPlace::Beside(width) = layout.panel {
            let [board_area, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]));
            let scale = if layout.scale == Scale::Slim { Scale::Chip } else { layout.scale.min(Scale::Round) };
            let side = pegs.map_or(side, |pegs| palette::draw(&pegs, scale, side, frame, look, cx));
            side_panel::draw(side, frame, cx.theme, |text| {
                let turn = format!("Guess {} of {}", self.race.clues.len() + 1, look.rules.guesses_allowed());
                text.title = if self.due == Due::Guess { turn } else { "Match".into() };
                write(text);
                self.write_secrets(text, look);
                if self.due == Due::Guess && text.rows_left() > 2 {
                    text.gap();
                    panel_text::legend(text, look);
                }
            });
            cx.focus(side.inner(Margin::new(2, 1)));
            board_area
        } else {
            let mut lines = Vec::from_iter(pegs.map(|pegs| look.spaced(pegs).centered()));
            lines.extend(PanelText::brief(Size::new(area.width - 2, area.height), cx.theme, write).lines);
            let height = layout.foot(look).max(lines.len() as u16).min(area.height - LEAST_BOARD);
            let [board_area, foot] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]));
            draw_lines(&lines, foot.inner(Margin::new(1, 0)), frame);
            cx.focus(foot.inner(Margin::new(1, 0)));
            board_area
        };
        let inside = layout.frame_board(board_area, frame, cx.theme);
        if self.due != Due::Secret {
            return self.board(layout, look).draw(layout.scale, inside, frame, cx);
        }
        let [lock, random] = [MatchAction::Play, MatchAction::Repeat].map(|action| cx.keymap.label(action));
        let advice = secret::advice(&format!("Type it, or press {random} for a random one.\n{lock} locks it."), cx);
        let (heading, cells) = (format!("Set a secret for {}", self.rival), self.row.sockets());
        SecretView { heading, cells, cursor: Some(self.row.cursor), advice }.draw(
            layout.scale,
            inside,
            frame,
            look,
            cx,
        );
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        vec![help_pages::how_to_play(Setup::to_crack(self.race.rules), cx)]
    }
}
