//! Playing a board: presses, and what each of them changed.

use super::reading::{self, key, keys};
use super::{deal, editor, open_game};
use crate::engine::lights::ladder::LEVELS;
use crate::engine::lights::session::{Command as Move, Event, Refusal};
use crate::engine::lights::{Cell, Grid, GridGame, Mode, Position, Session, WinReview};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{capitalized, counted, grouped};
use crate::plain::game::{self, GamePlace, InWords};
use crate::plain::phrases::{self, Axis, RowColumn};
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, typed};
use crate::profile::lifecycle::TrackedGame;
use crate::profile::lights::ParChoice;

pub struct Play {
    pub(super) game: TrackedGame<Session>,
}

impl InWords for Session {
    fn open_place(game: TrackedGame<Self>, cx: &mut Context) -> Done {
        cx.open(Play { game });
        Ok(())
    }
}

impl GamePlace for Play {
    type Session = Session;

    fn game(&self) -> &TrackedGame<Session> {
        &self.game
    }
}

impl Play {
    pub(super) fn board(&self) -> &GridGame {
        self.session().game()
    }

    pub(super) fn apply(&mut self, command: Move, cx: &mut Context) -> Result<Vec<Event>, String> {
        self.game.apply(command, &cx.limits, &mut cx.profile).map_err(|refusal| match refusal {
            Refusal::Over => "this game is over. Type restart to play it again, or new".into(),
            Refusal::NoSolution => "there is no solution. Type proof to hear why".into(),
            _ => refusal.to_string(),
        })
    }

    /// Several presses are told as one change, so that a whole row can be chased in a line.
    fn press(&mut self, places: &[RowColumn], cx: &mut Context) -> Done {
        let cells =
            places.iter().map(|&place| reading::cell(place, self.board().rules())).collect::<Result<Vec<_>, _>>()?;
        let (before, mut pressed) = (self.session().lights(), Vec::new());
        let outcome =
            cells.into_iter().try_for_each(|cell| self.apply(Move::Press(cell), cx).map(|_| pressed.push(cell)));
        if !pressed.is_empty() {
            self.tell_change(&format!("Pressed {}.", keys(pressed)), &before, cx);
            cx.say_all(self.session().criticism().filter(|_| !self.is_over()));
        }
        Ok(outcome?)
    }

    fn step_through_history(&mut self, command: Move, verb: &str, cx: &mut Context) -> Done {
        let before = self.session().lights();
        if let [Event::Pressed(cell), ..] = self.apply(command, cx)?[..] {
            self.tell_change(&format!("{verb} {}.", key(cell)), &before, cx);
        }
        Ok(())
    }

    fn tell_change(&mut self, cause: &str, before: &Grid, cx: &mut Context) {
        if self.is_over() {
            game::check_day(&mut self.game, cx);
        } else {
            cx.say(format!("{cause} {}", reading::changes("Now", before, &self.session().lights())));
        }
        self.remind(cx);
    }

    fn tell_result(&self, outcome: Outcome, cx: &mut Context) {
        let session = self.session();
        match outcome {
            _ if session.lesson().is_some() => {}
            Outcome::Won(moves) => {
                cx.say(format!(
                    "Solved in {}. {}",
                    grouped(moves),
                    session.comparison_with_par(moves, self.game.is_practice())
                ));
            }
            Outcome::Lost => cx.say("This board was given up."),
        }
        let onward = match session.mode() {
            Mode::Level(LEVELS) => "That was the last level! Type review, share or restart.",
            Mode::Level(_) => "Type new for the next level, or review, share or restart.",
            _ => "Type review, share, restart or new.",
        };
        game::tell_ending(&self.game, onward, cx);
    }

    fn review(&mut self, _: &str, cx: &mut Context) -> Done {
        let WinReview { shortest, counted: pressed, repeated, cancelled } =
            self.session().review().ok_or("only the score was kept")?;
        let more_in = |one: &Grid, other: &Grid| {
            Vec::from_iter(one.lit().filter(|&key| one.get(key) > other.get(key)).map(reading::row_column))
        };
        cx.say(format!(
            "A shortest way takes {}. {}",
            counted(shortest.total(), "press", "presses"),
            reading::presses(shortest)
        ));
        cx.say_all(phrases::labelled(
            &format!("{cancelled} presses cancelled out, on"),
            repeated.lit().map(reading::row_column),
        ));
        cx.say_all(phrases::labelled("Your detour", more_in(pressed, shortest)));
        cx.say_all(phrases::labelled("The short cut, which changes the same lights", more_in(shortest, pressed)));
        Ok(())
    }

    fn restart(&mut self, _: &str, cx: &mut Context) -> Done {
        if self.is_over() {
            return game::replace(cx.opener().fresh(self.session().again()), cx);
        }
        self.apply(Move::Restart, cx)?;
        cx.say("Back at the start. Redo replays your moves.");
        self.describe(cx);
        Ok(())
    }

    fn go_on(&mut self, _: &str, cx: &mut Context) -> Done {
        let (mode, board) = match self.session().mode() {
            Mode::Lesson(lesson) => return game::replace(cx.opener().fresh(Session::begin(lesson)), cx),
            Mode::Level(level) if level < LEVELS && self.is_over() => {
                (Mode::Level(level + 1), Mode::Level(level + 1).game())
            }
            _ => {
                let par = self.board().par().unwrap_or_else(|| ParChoice::default().par(self.board().rules()));
                (Mode::Free, Some(deal(self.board().goal().clone(), par, cx)?))
            }
        };
        cx.close();
        open_game(mode, board.ok_or("that level has no board")?, cx)
    }

    /// A finished game has nothing left but its start.
    fn edit(&mut self, _: &str, cx: &mut Context) -> Done {
        let board = if self.is_over() { self.board().start() } else { self.board().board() };
        cx.close();
        editor::open(Position { board: board.clone(), goal: self.board().goal().clone() }, cx)
    }

    /// `row 2, column 3` is a press, and `row 2` a question.
    fn tell_row(&mut self, typed: &str, cx: &mut Context) -> Done {
        match typed::places(typed).filter(|_| typed.to_lowercase().contains("column")) {
            Some(places) => return self.press(&places, cx),
            None => cx.say(reading::typed_line(&self.session().lights(), Axis::Row, typed)?),
        }
        Ok(())
    }

    pub(super) fn tell_marks(&self, cx: &mut Context) {
        let Some(exercise) = self.session().exercise() else { return };
        for mark in exercise.kinds_of_mark() {
            let name = match mark {
                '+' => "Marked plus".into(),
                _ if mark.is_ascii_alphanumeric() => format!("Marked {mark}"),
                _ => "Marked".into(),
            };
            let marked = self.board().rules().keys().filter(|&key| exercise.mark(key) == Some(mark));
            cx.say_all(phrases::labelled(&name, marked.map(reading::row_column)));
        }
    }

    pub(super) fn last_press(&self) -> Cell {
        self.board().moves().last().copied().unwrap_or_default()
    }
}

impl Place for Play {
    fn remind(&mut self, cx: &mut Context) {
        match self.session().outcome() {
            Some(outcome) => self.tell_result(outcome, cx),
            None => {
                cx.say(reading::progress(self.session().lights(), self.board().goal(), self.session().move_count()))
            }
        }
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say_all(reading::board(&self.session().lights()));
        if self.is_over() {
            return self.remind(cx);
        }
        cx.say_all(reading::goal(self.board().goal()));
        self.tell_marks(cx);
        game::tell_aim(&self.game, cx);
        let par = match self.session().lesson() {
            Some(lesson) => format!("Par {}", lesson.par),
            None => self
                .board()
                .par_in_words()
                .map_or("This board cannot be solved: type proof".into(), |par| capitalized(&par)),
        };
        cx.say(format!("Moves {}. {par}.", grouped(self.session().move_count())));
    }

    fn introduce(&mut self, cx: &mut Context) {
        let rules = self.board().rules();
        game::tell_opening(&self.game, &self.session().mode().to_string(), cx);
        let is_explained = self.session().lesson().is_some() || self.is_over();
        let aim = self.board().goal().is_dark().then(|| "Put out every light.".into());
        let how = [Some(rules.in_words()), aim, Some("Type a row and a column.".into())]
            .map(|it| it.filter(|_| !is_explained));
        cx.say(format!("{}. {}", reading::size_and_rules(rules), phrases::joined(how)));
        self.describe(cx);
        if self.session().lesson().is_some() {
            self.tell_method(cx);
        }
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let (is_lesson, is_over) = (self.session().lesson().is_some(), self.is_over());
        let reading = [
            Command::new("row N", "the lights of that row", Self::tell_row),
            Command::new("column N", "the lights of that column", |play, typed, cx| {
                cx.say(reading::typed_line(&play.session().lights(), Axis::Column, typed)?);
                Ok(())
            }),
        ];
        let moving = [
            Some(Command::new("undo", "take the last press back", |play: &mut Self, _, cx| {
                play.step_through_history(Move::Undo, "Took back", cx)
            })),
            Some(Command::new("redo", "make it again", |play: &mut Self, _, cx| {
                play.step_through_history(Move::Redo, "Pressed", cx)
            })),
            Some(Command::new("restart", "this board from its start", Self::restart)),
            Some(Command::new("new", "another board like this one, or the next level", Self::go_on)),
            Command::new("edit", "take this board to the editor", Self::edit).only_if(!is_lesson),
            Command::new("review", "your presses beside a shortest way", Self::review).only_if(is_over && !is_lesson),
        ];
        let all = reading.into_iter().chain(self.explaining_commands()).chain(moving.into_iter().flatten());
        all.chain(game::commands(self)).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        Some("To press a key, type its row and its column, such as 2 3. A line may hold several such pairs.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        typed::places(line.to_lowercase().trim_start_matches("press")).map(|places| self.press(&places, cx))
    }
}
