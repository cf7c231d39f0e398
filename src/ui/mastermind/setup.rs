//! Choosing a mode and its rules.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::for_friend::SecretScreen;
use super::help_pages;
use super::pegs::{PegStyle, Socket};
use super::scale::Scale;
use crate::engine::GameName;
use crate::engine::course::Lesson;
use crate::engine::grade::Grade;
use crate::engine::mastermind::puzzle::{grade_description, grade_title};
use crate::engine::mastermind::{Mode, PegSet, Replies, Rules, Session, Setup, SetupError, Strategy};
use crate::engine::text::{counted, grouped, sentence};
use crate::profile::mastermind::{FIELDS, Settings, mode_slot};
use crate::profile::statistics::Day;
use crate::ui::regions::Target;
use crate::ui::screen::{Controls, Header, Hint, Page, Screen};
use crate::ui::widgets::form::{Form, FormAction, Row, draw_tabs, on_off};
use crate::ui::widgets::side_panel::{PanelText, figure};
use crate::ui::widgets::{centered, cycled, draw_lines, panel};
use crate::ui::{Context, lesson};

const PREVIEW_WIDTH: u16 = 40;
const NARROWEST_FORM: u16 = 36;

#[derive(Clone, Copy)]
enum Choice {
    Mode,
    Pegs,
    Colours,
    Repeats,
    Blanks,
    Hard,
    Grade,
    Shapes,
    Strategy,
    Replies,
    /// It is offered to someone who has never played.
    FirstLesson(&'static Lesson),
}

pub struct SetupScreen {
    form: Form,
    settings: Settings,
    /// Whether the rules are for a secret to send, and not for a game to play.
    is_for_friend: bool,
}

impl SetupScreen {
    pub fn new(settings: Settings) -> Self {
        Self { form: Form::default(), settings, is_for_friend: false }
    }

    pub fn for_friend(settings: Settings) -> Self {
        let mode = if settings.mode == Mode::Bulls { Mode::Bulls } else { Mode::Classic };
        Self { is_for_friend: true, ..Self::new(Settings { mode, ..settings }) }
    }

    fn modes(&self) -> &'static [Mode] {
        if self.is_for_friend { &[Mode::Classic, Mode::Bulls] } else { &Mode::ALL }
    }

    fn lesson_offer(&self, cx: &Context) -> Option<&'static Lesson> {
        lesson::first_lesson_offer::<Session>(cx).filter(|_| !self.is_for_friend)
    }

    fn choices(&self, cx: &Context) -> Vec<Choice> {
        let offer = self.lesson_offer(cx).map(Choice::FirstLesson);
        self.settings_choices().iter().copied().chain(offer).collect()
    }

    /// The offer of a lesson goes once that has been begun, and the cursor then falls back on the mode.
    fn chosen(&self, cx: &Context) -> Choice {
        self.choices(cx).get(self.form.selected).copied().unwrap_or(Choice::Mode)
    }

    fn settings_choices(&self) -> &'static [Choice] {
        use Choice::{Blanks, Colours, Hard, Pegs, Repeats, Shapes};
        match self.settings.mode {
            Mode::Bulls => &[Choice::Mode, Hard],
            Mode::Puzzle => &[Choice::Mode, Choice::Grade, Pegs, Colours, Repeats, Blanks, Shapes],
            Mode::Daily => &[Choice::Mode, Shapes],
            Mode::Classic | Mode::Devious | Mode::TwoPlayer | Mode::Lesson => {
                &[Choice::Mode, Pegs, Colours, Repeats, Blanks, Shapes, Hard]
            }
            Mode::Computer => {
                &[Choice::Mode, Pegs, Colours, Repeats, Blanks, Shapes, Choice::Strategy, Choice::Replies, Hard]
            }
        }
    }

    fn setup(&self, cx: &Context) -> Result<Setup, SetupError> {
        self.settings.setup(None, cx.clock.today, cx.limits())
    }

    fn row(&self, choice: Choice, cx: &Context) -> Row {
        let settings = &self.settings;
        let field = |key: &str, value: String| {
            let field = FIELDS.iter().find(|field| field.place().1 == key);
            Row::new(field.map_or("", |field| field.label), value, field.map_or("", |field| field.about))
        };
        match choice {
            Choice::Mode if self.is_for_friend => Row::new(
                "Mode",
                settings.mode.title(),
                "Choose the rules that your friend will play by. Then set the secret.",
            ),
            Choice::Mode => Row::new("Mode", settings.mode.title(), settings.mode.about()),
            Choice::FirstLesson(first) => lesson::offer_row(first),
            Choice::Pegs => field("pegs", settings.pegs.to_string()),
            Choice::Colours => field("colors", settings.colours.to_string()),
            Choice::Repeats => field("repeats", on_off(settings.repeats).into()),
            Choice::Blanks => field("blanks", on_off(settings.blanks).into()),
            Choice::Hard => field("hard", on_off(settings.hard).into()),
            Choice::Grade => Row::new(
                "Grade",
                format!("{} {}", settings.grade.number(), grade_title(settings.grade)),
                grade_description(settings.grade),
            ),
            Choice::Shapes => Row::new(
                "Shapes",
                on_off(cx.profile.settings.shapes),
                "Give each colour a shape of its own, beside its digit.",
            ),
            Choice::Strategy => {
                let about = format!("The computer picks the guess with {}.", settings.strategy.aim());
                Row::new("Strategy", settings.strategy.to_string(), about)
            }
            Choice::Replies => {
                field("replies", if settings.replies == Replies::Typed { "typed" } else { "automatic" }.into())
            }
        }
    }

    fn change(&mut self, choice: Choice, step: isize, cx: &mut Context) {
        let (modes, settings) = (self.modes(), &mut self.settings);
        let within = |value: usize, range: RangeInclusive<usize>| {
            range.start() + cycled(value - range.start(), step, range.clone().count())
        };
        match choice {
            Choice::Mode => {
                let place = modes.iter().position(|&mode| mode == settings.mode).unwrap_or(0);
                settings.mode = modes[cycled(place, step, modes.len())];
            }
            Choice::Pegs => settings.pegs = within(settings.pegs, Rules::PEGS),
            Choice::Colours => settings.colours = within(settings.colours, Rules::COLOURS),
            Choice::Repeats => settings.repeats ^= true,
            Choice::Blanks => settings.blanks ^= true,
            Choice::Hard => settings.hard ^= true,
            Choice::Grade => {
                settings.grade = Grade::ALL[cycled(usize::from(settings.grade.number()) - 1, step, Grade::ALL.len())]
            }
            Choice::Shapes => cx.configure(|all| all.shapes ^= true),
            Choice::Strategy => {
                settings.strategy = Strategy::ALL[cycled(settings.strategy as usize, step, Strategy::ALL.len())]
            }
            Choice::Replies if settings.replies == Replies::Typed => settings.replies = Replies::Automatic,
            Choice::Replies => settings.replies = Replies::Typed,
            Choice::FirstLesson(_) => {}
        }
    }

    /// The size of the game, or why it cannot be played.
    fn summarise(&self, panel: &mut PanelText, cx: &Context) {
        let setup = match self.setup(cx) {
            Ok(setup) => setup,
            Err(error) => return panel.say(Span::styled(sentence(error), cx.theme.bad())),
        };
        let (codes, guesses) = (grouped(setup.rules.code_count()), setup.rules.guesses_allowed().to_string());
        panel.say(vec![
            figure(codes),
            " codes".into(),
            cx.theme.separator().into(),
            figure(guesses),
            if setup.mode == Mode::Puzzle { " tries" } else { " guesses" }.into(),
        ]);
        if let Some(saved) = cx.profile.game_in_progress(mode_slot(setup.mode)).filter(|_| !self.is_for_friend) {
            let rows = counted(saved.clues().len(), "guess", "guesses");
            let what =
                if setup.mode == Mode::Puzzle { "puzzle waits".into() } else { format!("game waits, {rows} in") };
            panel.aside(format!("A {} {what}.", saved.setup().rules_name()));
        } else if let Some(day) = finished_day(setup, cx) {
            panel.aside(day.first.map_or("Today's got away.".into(), |guesses| format!("Today's took you {guesses}.")));
        }
    }

    fn draw_preview(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let inside = panel("", area, frame, cx.theme);
        let block = centered(inside, inside.width, 15);
        let [secret, palette, text] = block.layout(&Layout::vertical([5, 6, 4]));
        if let Ok(Setup { rules, .. }) = self.setup(cx) {
            let look = PegStyle::new(rules, cx);
            let mut draw = |scale: Scale, cells: &[Socket], area: Rect, y: u16| {
                let x = centered(area, scale.width(cells.len(), look), 1).x;
                scale.draw(cells, None, (x, area.y + y), area, frame, look);
            };
            let fitting =
                if Scale::Round.width(rules.pegs(), look) <= secret.width { Scale::Round } else { Scale::Chip };
            draw(fitting, &vec![Socket::Hidden; rules.pegs()], secret, 1);
            let pegs = look.palette(PegSet::default());
            let across = if pegs.len() > 7 { pegs.len().div_ceil(2) } else { pegs.len() };
            for (cells, y) in pegs.chunks(across).zip([1, 3]) {
                draw(Scale::Chip, cells, palette, y);
            }
        }
        let text = text.inner(Margin::new(1, 0));
        let said = PanelText::fitted(text.as_size(), cx.theme, |text| self.summarise(text, cx));
        draw_lines(&said.lines.into_iter().map(Line::centered).collect::<Vec<_>>(), text, frame);
    }
}

fn finished_day(setup: Setup, cx: &Context) -> Option<&Day> {
    cx.profile.statistics().day(GameName::Mastermind, setup.daily?.date)
}

impl Controls for SetupScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        match action {
            FormAction::Move(direction) => {
                if let Some(step) = self.form.steer(direction, self.choices(cx).len()) {
                    self.change(self.chosen(cx), step, cx);
                }
            }
            FormAction::Confirm if let Choice::FirstLesson(first) = self.chosen(cx) => {
                lesson::open::<Session>(first, cx)
            }
            FormAction::Confirm => match self.setup(cx) {
                Ok(setup) if self.is_for_friend => {
                    let screen = SecretScreen::new(setup.rules, cx);
                    cx.open(screen);
                }
                Ok(setup) => {
                    cx.configure(|all| all.mastermind = self.settings);
                    super::start(cx.profile.resumable_mastermind(setup, cx.clock.today).unwrap_or(setup), cx);
                }
                Err(error) => cx.warn(sentence(error)),
            },
            FormAction::Back => cx.close(),
        }
    }
}

impl Screen for SetupScreen {
    fn header(&self, _cx: &Context) -> Header {
        Header::titled(["Mastermind", if self.is_for_friend { "For a friend" } else { "Set-up" }])
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        let verb = match self.setup(cx) {
            _ if self.is_for_friend => "set the secret",
            _ if matches!(self.chosen(cx), Choice::FirstLesson(_)) => "learn",
            Ok(setup) if cx.profile.resumable_mastermind(setup, cx.clock.today).is_some() => "continue",
            Ok(setup) if finished_day(setup, cx).is_some() => "see the result",
            _ => "start",
        };
        Form::footer(verb, cx)
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let rows: Vec<_> = self.choices(cx).into_iter().map(|choice| self.row(choice, cx)).collect();
        if area.width >= NARROWEST_FORM + PREVIEW_WIDTH && area.height >= 18 {
            let titles = Vec::from_iter(self.modes().iter().map(|mode| mode.title()));
            let rest = draw_tabs(&titles, self.settings.mode.title(), area, frame, cx);
            let [form, preview] =
                rest.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(PREVIEW_WIDTH)]));
            self.form.draw(&rows, panel("", form, frame, cx.theme).inner(Margin::new(1, 0)), frame, cx);
            return self.draw_preview(preview, frame, cx);
        }
        let inside = panel("", area, frame, cx.theme).inner(Margin::new(1, 0));
        let said = PanelText::fitted(Size::new(inside.width, 2), cx.theme, |text| {
            self.summarise(text, cx);
            // On a short terminal that row is out of sight.
            if self.lesson_offer(cx).is_some() {
                text.aside("New here? The last row is a lesson.");
            }
        });
        let [form, summary] =
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(said.lines.len() as u16)]));
        self.form.draw(&rows, form, frame, cx);
        draw_lines(&said.lines, summary, frame);
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        if let Target::Tab(mode) = target {
            self.settings.mode = self.modes()[mode];
        }
        if let Some(action) = self.form.click(target) {
            self.act(action, cx);
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        if self.form.selected >= self.choices(cx).len() {
            self.form.selected = 0;
        }
    }

    fn how_to_play(&self, cx: &Context) -> Option<Page> {
        let setup = self.setup(cx).unwrap_or(Setup::of(self.settings.mode, Rules::CLASSIC));
        Some(help_pages::how_to_play(setup, cx))
    }

    fn help_pages(&self, cx: &Context) -> Vec<Page> {
        help_pages::pages(cx)
    }
}
