//! The keys, and what those for time do.

use super::dialogs::{self, Choice, Purpose};
use super::view::Framing;
use super::worker::{AfterOpening, Request, UniverseSource};
use super::{Life, Tool, screensaver};
use crate::engine::Control;
use crate::engine::life::cells::Cells;
use crate::engine::life::session::{Command, Destination, Refusal, Source};
use crate::engine::life::{AnyPattern, BigUint, Bounds, count, library};
use crate::engine::text::{sentence, shortened};
use crate::ui::Context;
use crate::ui::dialogs::prompt::{self, Question};
use crate::ui::keys::Key::{Backspace, Char, Ctrl, Delete, Enter, Esc};
use crate::ui::keys::{Action, Binding, Direction};
use crate::ui::pending::{self, Pending};
use crate::ui::screen::Controls;

const FAR_STEPS: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LifeAction {
    Run,
    Step,
    StepBack,
    StepAlone,
    Slower,
    Faster,
    GoTo,
    Restart,
    Move(Direction),
    MoveFar(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    Trails,
    Plot,
    Screensaver,
    Draw,
    Pen,
    NextState,
    PreviousState,
    ChooseState,
    Select,
    Copy,
    Cut,
    Erase,
    Paste,
    Rotate,
    Mirror,
    Undo,
    Redo,
    Open,
    Stamp,
    Write,
    New,
    Why,
    Identify,
    Search,
    Rule,
    Puzzles,
    Back,
}

impl Action for LifeAction {
    const TABLE: &str = "life";
    const TITLE: &str = "Life";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::new(Self::Run, "run", &[Char(' ')], "run or pause"),
        Binding::new(Self::Step, "step", &[Char('.')], "one generation on"),
        Binding::new(Self::StepBack, "step-back", &[Char(',')], "one generation back"),
        Binding::new(Self::Slower, "slower", &[Char('[')], "slower"),
        Binding::new(Self::Faster, "faster", &[Char(']')], "faster, without limit"),
        Binding::new(Self::GoTo, "go-to", &[Char('g')], "go to any generation"),
        Binding::new(Self::Restart, "restart", &[Char('0')], "back to the start"),
        Binding::new(Self::Open, "open", &[Char('o')], "open a famous pattern, a recent drawing or a file"),
        Binding::new(Self::New, "new", &[Char('n')], "new: a random soup, or an empty plane"),
        Binding::moves(Self::Move, "move the cursor; the view follows it"),
        Binding::far_moves(Self::MoveFar, "move the cursor eight steps"),
        Binding::new(Self::ZoomIn, "zoom-in", &[Char('+'), Char('=')], "zoom in on the cursor"),
        Binding::new(Self::ZoomOut, "zoom-out", &[Char('-')], "zoom out"),
        Binding::new(Self::Fit, "fit", &[Char('f')], "fit the pattern; again, without escaped gliders"),
        Binding::new(Self::Follow, "follow", &[Char('F')], "follow the pattern as it moves, or stop"),
        Binding::new(Self::Trails, "trails", &[Char('t')], "trails: show where cells have been, or stop"),
        Binding::new(Self::Plot, "plot", &[Char('G')], "show or hide a plot of the population"),
        Binding::new(Self::Draw, "draw", &[Enter], "toggle the cell at the cursor, or stamp what floats"),
        Binding::new(Self::Pen, "pen", &[Char('d')], "pen down or up: draw as the cursor moves"),
        Binding::new(Self::NextState, "next-state", &[Char('c')], "draw in the next state, if the rule has more"),
        Binding::new(Self::PreviousState, "previous-state", &[Char('C')], "draw in the state before"),
        Binding::new(Self::ChooseState, "choose-state", &[Char('S')], "choose a state by its number or name"),
        Binding::new(Self::Select, "select", &[Char('v')], "select from here to wherever the cursor goes"),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the selection or everything, also as RLE"),
        Binding::new(Self::Cut, "cut", &[Char('x')], "cut the selection"),
        Binding::new(Self::Erase, "erase", &[Delete, Backspace], "erase the selection, or the cell at the cursor"),
        Binding::new(Self::Paste, "paste", &[Char('p')], "paste: the copy floats at the cursor"),
        Binding::new(Self::Stamp, "stamp", &[Char('s')], "float a famous pattern or a file at the cursor"),
        Binding::new(Self::Rotate, "rotate", &[Char('r')], "rotate what floats"),
        Binding::new(Self::Mirror, "mirror", &[Char('m')], "mirror what floats"),
        Binding::new(Self::StepAlone, "step-alone", &[Char('>')], "step the selection, or what floats, by itself"),
        Binding::new(Self::Undo, "undo", &[Char('u')], "undo an edit or a run"),
        Binding::new(Self::Redo, "redo", &[Char('U'), Ctrl('r')], "redo"),
        Binding::new(Self::Why, "why", &[Char('e')], "why: neighbour counts, and what dies or is born next"),
        Binding::new(Self::Identify, "identify", &[Char('i')], "identify the selection or everything, and its objects"),
        Binding::new(Self::Search, "search", &[Char('/')], "search random soups for rare objects"),
        Binding::new(Self::Rule, "rule", &[Char('R')], "change the rule or the grid"),
        Binding::new(Self::Write, "write", &[Char('w')], "write to a file, or export a picture"),
        Binding::new(Self::Puzzles, "puzzles", &[Char('P')], "puzzles, the daily and the first lesson"),
        Binding::new(Self::Screensaver, "screensaver", &[Char('z')], "screensaver: one soup after another"),
        Binding::new(Self::Back, "back", &[Esc], "stop a jump, put down a tool, or go to the menu"),
    ];
}

impl Controls for Life {
    type Action = LifeAction;

    fn act(&mut self, action: LifeAction, cx: &mut Context) {
        (self.now, self.drag) = (cx.clock.now, None);
        let had_just_fitted = std::mem::take(&mut self.has_just_fitted);
        let was_welcoming = std::mem::take(&mut self.is_welcoming);
        match action {
            LifeAction::Move(_) | LifeAction::MoveFar(_) | LifeAction::Draw | LifeAction::Pen | LifeAction::Erase => {
                self.cursor_used = Some(self.now);
            }
            LifeAction::Run | LifeAction::Step | LifeAction::StepBack | LifeAction::GoTo => self.cursor_used = None,
            _ => {}
        }
        match action {
            LifeAction::Run if was_welcoming => self.demonstrate(cx),
            LifeAction::Run => self.run_or_pause(cx),
            LifeAction::Step => self.step(Destination::Next),
            LifeAction::StepBack => self.step(Destination::Previous),
            LifeAction::StepAlone => self.step_alone(cx),
            LifeAction::Slower => self.change_speed(-1, cx),
            LifeAction::Faster => self.change_speed(1, cx),
            LifeAction::GoTo => self.ask_generation(cx),
            LifeAction::Restart => self.jump(Destination::Start, cx),
            LifeAction::Move(direction) => self.move_cursor(direction, 1, cx),
            LifeAction::MoveFar(direction) => self.move_cursor(direction, FAR_STEPS, cx),
            LifeAction::ZoomIn => self.zoom(-1, cx),
            LifeAction::ZoomOut => self.zoom(1, cx),
            LifeAction::Fit => self.fit_all_or_remainder(had_just_fitted, cx),
            LifeAction::Follow if self.is_following() => self.wanted.framing = Framing::Stay,
            LifeAction::Follow => self.wanted.framing = Framing::Follow { widens: true },
            LifeAction::Trails => self.toggle_trails(cx),
            LifeAction::Plot => self.toggle_plot(cx),
            LifeAction::Screensaver => {
                self.pause();
                self.stop_steps();
                screensaver::open(self.rule(), cx);
            }
            LifeAction::Draw => self.draw_cell(cx),
            LifeAction::Pen => self.lower_or_lift_pen(cx),
            LifeAction::NextState => self.change_state(1, cx),
            LifeAction::PreviousState => self.change_state(-1, cx),
            LifeAction::ChooseState => self.ask_state(cx),
            LifeAction::Select if matches!(self.tool, Tool::Selecting(_)) => self.tool = Tool::Cursor,
            LifeAction::Select => self.tool = Tool::Selecting(self.cursor.clone()),
            LifeAction::Copy => self.copy(false, cx),
            LifeAction::Cut => self.copy(true, cx),
            LifeAction::Erase => self.erase(cx),
            LifeAction::Paste => self.float_clipboard(cx),
            LifeAction::Rotate => self.turn_floating(Cells::rotated, cx),
            LifeAction::Mirror => self.turn_floating(Cells::mirrored, cx),
            LifeAction::Undo => self.undo(Command::Undo, cx),
            LifeAction::Redo => self.undo(Command::Redo, cx),
            LifeAction::Open => self.pick(Purpose::Open, cx),
            LifeAction::Stamp => self.pick(Purpose::Stamp, cx),
            LifeAction::Write if !cx.limits().allows_files => {
                cx.warn(format!(
                    "A hosted game writes no files. Press {} to copy the pattern as RLE.",
                    cx.keymap.label(LifeAction::Copy)
                ));
            }
            LifeAction::Write => dialogs::write_pattern(self.ask_for_pattern(None, cx), cx),
            LifeAction::Why => self.toggle_why(cx),
            LifeAction::Identify => self.identify(cx),
            LifeAction::Search => self.search(cx),
            LifeAction::New => {
                self.pause();
                self.choice = dialogs::new_universe(self.rule(), &self.wanted.view, cx);
            }
            LifeAction::Rule => self.choice = dialogs::change_rule(self.picture.as_ref(), &self.wanted.view, cx),
            LifeAction::Puzzles => {
                self.pause();
                super::puzzle::open_setup(cx);
            }
            LifeAction::Back => self.back(cx),
        }
    }
}

impl Life {
    pub(super) fn is_following(&self) -> bool {
        matches!(self.wanted.framing, Framing::Follow { .. })
    }

    fn back(&mut self, cx: &mut Context) {
        if self.steps.began.is_some() && !self.is_running() {
            self.stop_steps();
            cx.tell("The jump is stopped.");
        } else if !std::mem::take(&mut self.to_float).is_waiting() && matches!(self.tool, Tool::Cursor) {
            if self.way_back.is_some() { self.search(cx) } else { cx.close() }
        }
        self.tool = Tool::Cursor;
    }

    /// Something to watch, for a newcomer who has only pressed the main key.
    fn demonstrate(&mut self, cx: &mut Context) {
        if let Some(gun) = library::find("Gosper glider gun") {
            let then = AfterOpening { runs: true, ..AfterOpening::default() };
            self.open_source(UniverseSource::New(Source::Pattern(gun.pattern())), then, cx);
            cx.tell(format!(
                "A gun that fires gliders for ever. Press {} for more patterns.",
                cx.keymap.label(LifeAction::Open)
            ));
        }
    }

    fn toggle_trails(&mut self, cx: &mut Context) {
        self.wanted.shows_trails ^= true;
        cx.tell(if self.wanted.shows_trails { "Cells now leave trails as they run." } else { "The trails are gone." });
    }

    fn run_or_pause(&mut self, cx: &mut Context) {
        if self.is_running() {
            self.pause();
        } else if self.is_empty() {
            let [draw, open, new] =
                [LifeAction::Draw, LifeAction::Open, LifeAction::New].map(|action| cx.keymap.label(action));
            cx.warn(format!("Nothing is alive. Press {draw} to draw, {open} for a pattern or {new} for a soup."));
        } else {
            self.stop_long_steps(cx);
            self.next_frame = Some(self.now);
        }
    }

    fn step(&mut self, to: Destination) {
        self.pause();
        self.go(to);
    }

    pub(super) fn jump(&mut self, to: Destination, cx: &mut Context) {
        self.pause();
        self.stop_long_steps(cx);
        self.go(to);
    }

    fn ask_generation(&mut self, cx: &mut Context) {
        self.pause();
        let now = self.picture.as_ref().map(|picture| picture.generation.clone()).unwrap_or_default();
        let question = Question {
            title: "Go to generation".into(),
            hint: format!("now {}", shortened(&now, 30)),
            about: "Such as 1000, 1e6 or 2^40, up to 10^100. Put + or - first to count from here.".into(),
        };
        let generation = move |text: &str| -> Result<BigUint, String> {
            let count = count::parse(text.strip_prefix(['+', '-']).unwrap_or(text)).map_err(sentence)?;
            Ok(match text.chars().next() {
                Some('+') => &now + count,
                Some('-') => &now - count.min(now.clone()),
                _ => count,
            })
        };
        self.choice = prompt::ask(question, move |text| generation(text).map(Choice::Generation), cx);
    }

    fn change_speed(&mut self, steps: isize, cx: &mut Context) {
        let Some(speed) = self.speed.changed(steps) else {
            return cx.warn(if steps < 0 { "That is the slowest." } else { "That is the fastest." });
        };
        (self.speed, self.own_speed) = (speed, None);
        if self.is_running() {
            self.stop_steps();
            self.next_frame = self.next_frame.min(Some(self.now + speed.interval()));
        }
        if self.wanted.view.size.width < 70 {
            cx.tell(format!("Speed: {}", speed.label()));
        }
    }

    fn pick(&mut self, purpose: Purpose, cx: &mut Context) {
        self.pause();
        self.choice = dialogs::pick_pattern(purpose, self.lineage, cx);
    }

    /// A dialog opens at once and waits for this, so that what is typed ahead reaches it.
    pub(super) fn ask_for_pattern(
        &mut self,
        area: Option<Bounds>,
        cx: &mut Context,
    ) -> Pending<Result<AnyPattern, Refusal>> {
        self.pause();
        self.stop_long_steps(cx);
        let (reply, pattern) = pending::channel();
        self.worker.send(Request::Pattern { area, reply }, Control::new());
        pattern
    }

    fn undo(&mut self, command: Command, cx: &mut Context) {
        self.pause();
        self.apply(command, cx);
    }
}
