//! Setting a secret for a friend who plays elsewhere.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::keys::BoardAction::{self, Back, Clear, Confirm, Copy, Digit, Fill, Move, Repeat};
use super::pegs::PegStyle;
use super::row_in_hand::{RowError, RowInHand};
use super::scale::Scale;
use super::secret::{self, SecretView};
use super::{help_pages, palette};
use crate::engine::challenge::{Challenge, Deal, Serial};
use crate::engine::dice::Dice;
use crate::engine::mastermind::{self, Code, PegSet, Rules, Setup};
use crate::engine::text::sentence;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::panel;
use crate::ui::{Context, challenge};

const BODY: Size = Size::new(60, 20);

pub struct SecretScreen {
    rules: Rules,
    row: RowInHand,
    serial: Serial,
    dice: Dice,
    /// The last secret that was sent. Its challenge shows for as long as the row holds it.
    sent: Option<(Code, Challenge)>,
}

impl SecretScreen {
    pub fn new(rules: Rules, cx: &mut Context) -> Self {
        Self {
            rules,
            row: RowInHand::new(rules),
            serial: cx.new_game_id().into(),
            dice: cx.seeds.hint_dice(),
            sent: None,
        }
    }

    fn challenge(&self) -> Option<&Challenge> {
        self.sent.as_ref().filter(|(secret, _)| self.row.code().ok() == Some(*secret)).map(|(_, challenge)| challenge)
    }

    fn send(&mut self, cx: &mut Context) -> Result<(), RowError> {
        let secret = self.row.code()?;
        let shared =
            cx.profile.set_challenge(Deal::Mastermind(mastermind::Deal::Secret(self.rules, secret)), self.serial);
        (self.sent, self.row.cursor) = (shared.challenge.clone().map(|challenge| (secret, challenge)), 0);
        challenge::copy(shared, "the challenge", cx);
        Ok(())
    }

    fn perform(&mut self, action: BoardAction, cx: &mut Context) -> Result<(), RowError> {
        match action {
            Digit(digit) => self.row.place(digit)?,
            Move(direction) => self.row.steer(direction),
            Clear => self.row.clear(),
            Fill => self.row.spread()?,
            Repeat => self.row.fill(self.rules.random_code(&mut self.dice)),
            Confirm | Copy => self.send(cx)?,
            Back => cx.close(),
            _ => cx.warn(format!("Set a secret, and {} makes it a challenge.", cx.keymap.label(Confirm))),
        }
        Ok(())
    }

    fn words(&self, cx: &Context) -> (&'static str, Vec<Line<'static>>) {
        let [confirm, random] = [Confirm, Repeat].map(|action| cx.keymap.label(action));
        match self.challenge() {
            Some(challenge) => {
                let command = Line::from(challenge.command()).bold();
                (
                    "Send your friend the line below",
                    [vec![command], secret::advice("It does not show the secret.", cx)].concat(),
                )
            }
            None => {
                let how = format!("Type it, or press {random} for a random one.\n{confirm} makes it a challenge.");
                ("Set a secret for a friend", secret::advice(&how, cx))
            }
        }
    }
}

impl Controls for SecretScreen {
    type Action = BoardAction;

    fn act(&mut self, action: BoardAction, cx: &mut Context) {
        if let Err(refusal) = self.perform(action, cx) {
            cx.warn(sentence(refusal));
        }
    }

    fn help_for(&self, action: BoardAction, usual: &'static str) -> Option<&'static str> {
        match action {
            Digit(_) => Some("place that peg"),
            Move(_) => Some("choose a slot, cycle its colour"),
            Clear => Some("take a peg back"),
            Fill => self.rules.repeats().then_some(usual),
            Repeat => Some("a random secret"),
            Confirm | Copy => Some("make the secret a challenge, and copy it"),
            Back => Some("go back"),
            _ => None,
        }
    }
}

impl Screen for SecretScreen {
    fn header(&self, cx: &Context) -> Header {
        let (header, rules) = (Header::titled(["Mastermind", "For a friend"]), self.rules.to_string());
        rules
            .split(", ")
            .fold(header, |header, detail| header.detail(Line::styled(detail.to_owned(), cx.theme.muted())))
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let place = Hint::unclickable(palette::keys(self.rules), "place");
        vec![place, cx.hint(Confirm, "copy"), cx.hint(Repeat, "random"), cx.hint(Back, "back")]
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(BODY.width), room.height.min(BODY.height))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let look = PegStyle::new(self.rules, cx);
        let scale = if area.height < BODY.height { Scale::Tight } else { Scale::Chip };
        let rest = palette::draw(&look.palette(PegSet::default()), scale, area, frame, look, cx);
        let cells = self.row.sockets();
        let (heading, advice) = self.words(cx);
        let view = SecretView { heading: heading.into(), cells, cursor: Some(self.row.cursor), advice };
        view.draw(scale, panel("", rest, frame, cx.theme), frame, look, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        match target {
            Target::Peg(digit) => self.act(Digit(digit), cx),
            Target::Slot(slot) => self.row.click(slot),
            _ => {}
        }
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        Some(challenge::page())
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        vec![help_pages::how_to_play(Setup::to_crack(self.rules), cx)]
    }
}
