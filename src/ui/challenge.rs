//! Challenges: the way into a friend's, and the ways to set one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::current_game::OnScreen;
use super::dialogs::prompt::{self, Question};
use super::keys::{Action, Binding, Direction, Key};
use super::pending::Pending;
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Page, Screen};
use super::widgets::form::{Form, FormAction, Row};
use super::widgets::{centered, draw_centered, panel, size_of_lines};
use super::{Context, Effect, lights, mastermind};
use crate::engine::challenge::{self, COMMAND, Challenge, ChallengeError, EXAMPLE};
use crate::engine::lights::{GridGame, Mode};
use crate::engine::playable::Playable;
use crate::engine::text::sentence;
use crate::profile::challenge::{Accepted, Shared};

const BODY: Size = Size::new(64, 22);
const FORM_WIDTH: u16 = 36;
const FORM_HEIGHT: u16 = 9;
/// A notice shows a challenge of up to this many characters. Nobody would read a longer one aloud.
const LONGEST_SHOWN: usize = 60;

pub fn open(challenge: Challenge, cx: &mut Context) {
    match cx.opener().challenge(challenge) {
        Accepted::Mastermind(game) => OnScreen::open_screen(*game, cx),
        Accepted::Life(game) => OnScreen::open_screen(*game, cx),
        Accepted::Lights(game) => OnScreen::open_screen(*game, cx),
    }
}

/// Opens the challenge in a pasted message, or says what is wrong with it. Returns false if there is none.
pub fn open_pasted(message: &str, cx: &mut Context) -> bool {
    match Challenge::find(message, cx.limits()) {
        Ok(challenge) => open(challenge, cx),
        Err(ChallengeError::Absent) => return false,
        Err(error) => cx.warn(sentence(error)),
    }
    true
}

/// What a footer calls the key that copies a finished game.
pub fn copy_label(session: &impl Playable) -> &'static str {
    if session.shared_deal().is_some() { "challenge" } else { "copy result" }
}

/// Not every terminal sets the clipboard, so a challenge is also printed on exit. `what` is as for [`Context::copy`].
pub fn copy(Shared { text, challenge }: Shared, what: &str, cx: &mut Context) {
    if challenge.is_some() {
        cx.request(Effect::PrintOnExit(text.clone()));
    }
    cx.copy(text, what);
}

/// The same for a screen that has no place of its own to show the challenge.
pub fn copy_and_show(shared: Shared, what: &str, cx: &mut Context) {
    let command = shared.challenge.as_ref().map(Challenge::command);
    copy(shared, what, cx);
    match command {
        Some(command) if command.len() <= LONGEST_SHOWN => cx.tell(command),
        Some(_) => cx.tell("It will also be printed when you quit."),
        None => {}
    }
}

/// For the home screen: a message, and the answer to it.
pub fn picture(cx: &Context) -> Vec<Line<'static>> {
    let (command, faint) = (format!("{COMMAND} {EXAMPLE}"), |text: String| Span::styled(text, cx.theme.faint()));
    let bubble = |indent: usize, lines: Vec<Span<'static>>| {
        let (margin, width) = (" ".repeat(indent), lines.iter().map(Span::width).max().unwrap_or(0));
        let edge = |left, right| Line::from(faint(format!("{margin}{left}{}{right}", "─".repeat(width + 2))));
        let row = |span: Span<'static>| {
            let end = faint(format!("{} │", " ".repeat(width - span.width())));
            Line::from(vec![faint(format!("{margin}│ ")), span, end])
        };
        Vec::from_iter([edge('╭', '╮')].into_iter().chain(lines.into_iter().map(row)).chain([edge('╰', '╯')]))
    };
    let message = vec!["Cracked in 5. Beat that!".into(), Span::styled(command, cx.theme.accent())];
    [bubble(0, message), bubble(26, vec![Span::styled("Four.", cx.theme.good())])].concat()
}

pub fn page() -> Page {
    let paragraphs = [
        Line::from("A challenge is a whole game in a few characters. It needs no server.").bold(),
        "Copy the result of any game or puzzle but a daily one, and it ends with a challenge: the same game, with your \
         score to beat. You can also set a secret, or draw a board, for a friend."
            .into(),
        format!(
            "To play one, paste the whole message, type the challenge in under Challenge, or run {COMMAND} \
             {EXAMPLE}. Capitals and hyphens do not matter."
        )
        .into(),
        "Each counts once, apart from your other games. One that you have played or sent is practice.".into(),
    ];
    let lines = paragraphs.into_iter().flat_map(|paragraph| [Line::default(), paragraph]).skip(1).collect();
    Page { title: "Challenges", lines }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChallengeAction {
    Move(Direction),
    Open,
    Type(u8),
    Back,
}

impl Action for ChallengeAction {
    const TABLE: &str = "challenge";
    const TITLE: &str = "Challenge";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::moves(Self::Move, "choose a row"),
        Binding::new(Self::Open, "open", &[Key::Enter, Key::Char(' ')], "open it"),
        Binding::digits(Self::Type, "begin to type a challenge"),
        Binding::new(Self::Back, "back", &[Key::Esc], "go back"),
    ];
}

#[derive(Clone, Copy)]
enum Choice {
    Play,
    SetSecret,
    DrawBoard,
}

impl Choice {
    const ALL: [Self; 3] = [Self::Play, Self::SetSecret, Self::DrawBoard];

    fn row(self) -> Row {
        match self {
            Self::Play => {
                Row::link("Got one?", "type it in", "Type the challenge, or paste your friend's whole message.")
            }
            Self::SetSecret => Row::link("Mastermind", "set a secret", "Choose a code for a friend to crack."),
            Self::DrawBoard => Row::link("Lights Out", "draw a board", "Draw a board for a friend to solve."),
        }
    }
}

#[derive(Default)]
pub struct ChallengeScreen {
    form: Form,
    typed: Pending<Challenge>,
    /// The editor's board, if the player would rather play it first.
    drawn: Pending<GridGame>,
}

impl ChallengeScreen {
    fn ask_for_challenge(&mut self, typed: &str, cx: &mut Context) {
        let (about, limits) = ("Capitals and hyphens do not matter.".into(), *cx.limits());
        let question = Question { title: "Type a challenge".into(), hint: EXAMPLE.into(), about };
        self.typed =
            prompt::ask_for_message(question, typed, move |text| Challenge::read(text, &limits).map_err(sentence), cx);
    }
}

impl Controls for ChallengeScreen {
    type Action = ChallengeAction;

    fn act(&mut self, action: ChallengeAction, cx: &mut Context) {
        match (action, Choice::ALL[self.form.selected]) {
            (ChallengeAction::Move(direction), _) => _ = self.form.steer(direction, Choice::ALL.len()),
            (ChallengeAction::Open, Choice::Play) => self.ask_for_challenge("", cx),
            (ChallengeAction::Open, Choice::SetSecret) => mastermind::set_for_friend(cx),
            (ChallengeAction::Open, Choice::DrawBoard) => self.drawn = lights::draw_for_friend(cx),
            (ChallengeAction::Type(digit), _) => self.ask_for_challenge(&digit.to_string(), cx),
            (ChallengeAction::Back, _) => cx.close(),
        }
    }
}

impl Screen for ChallengeScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled([challenge::TITLE, "Play a friend by text"])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let choose = cx.moves_hint(&[Direction::Up, Direction::Down], "choose");
        vec![cx.hint(ChallengeAction::Open, "open"), choose, cx.hint(ChallengeAction::Back, "back")]
    }

    fn size(&self, room: Size, _cx: &Context) -> Size {
        Size::new(room.width.min(BODY.width), room.height.min(BODY.height))
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = panel("", area, frame, cx.theme).inner(Margin::new(1, 1));
        let [above, form] = inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(FORM_HEIGHT)]));
        let picture = picture(cx);
        let Size { width, height } = size_of_lines(&picture);
        if width <= above.width && height < above.height {
            draw_centered(&picture, Rect { height, ..above }, frame);
        }
        self.form.draw(&Choice::ALL.map(Choice::row), centered(form, FORM_WIDTH, form.height), frame, cx);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if self.form.click(target) == Some(FormAction::Confirm) {
            self.act(ChallengeAction::Open, cx);
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if let Some(challenge) = self.typed.take() {
            open(challenge, cx);
        }
        if let Some(game) = self.drawn.take() {
            lights::open_game(Mode::Custom, game, cx);
        }
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> bool {
        match Challenge::read(text, cx.limits()) {
            Ok(challenge) => open(challenge, cx),
            Err(error) => cx.warn(sentence(error)),
        }
        true
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        Some(page())
    }
}
