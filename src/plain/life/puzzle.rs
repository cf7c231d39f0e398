//! Playing "Keep it still", or a lesson of the Life course.

use super::frame::{self, labelled, name};
use crate::engine::life::count;
use crate::engine::life::puzzle::lesson::{Aim, Exercise, Verdict};
use crate::engine::life::puzzle::session::{Command as Move, Event, Refusal};
use crate::engine::life::puzzle::{Grid, Order, Session, still};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::counted;
use crate::plain::game::{self, GamePlace, InWords};
use crate::plain::phrases::{self, RowColumn};
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, typed};
use crate::profile::lifecycle::TrackedGame;

pub struct Play {
    pub(super) game: TrackedGame<Session>,
    /// The generation of the try that `step` last told of.
    pub(super) watched: u64,
}

impl InWords for Session {
    fn open_place(game: TrackedGame<Self>, cx: &mut Context) -> Done {
        cx.open(Play { game, watched: 0 });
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
    /// A still life has none: it is judged at every move.
    pub(super) fn exercise(&self) -> Option<&'static Exercise> {
        self.session().puzzle().exercise()
    }

    pub(super) fn is_prediction(&self) -> bool {
        self.exercise().is_some_and(|exercise| exercise.aim == Aim::Predict)
    }

    /// Those that are alive. A prediction only marks places, and changes none.
    pub(super) fn cells(&self) -> Grid {
        self.exercise().map_or_else(|| self.session().cells(), |exercise| exercise.start(self.session().changed()))
    }

    fn apply(&mut self, command: Move, cx: &mut Context) -> Result<Vec<Event>, String> {
        let events = self.game.apply(command, &cx.limits, &mut cx.profile).map_err(|refusal| match refusal {
            Refusal::Over => "the puzzle is over. Type restart to play it again".into(),
            _ => refusal.to_string(),
        })?;
        if events.contains(&Event::Won) {
            game::check_day(&mut self.game, cx);
        }
        Ok(events)
    }

    pub(super) fn toggle(&mut self, places: &[RowColumn], cx: &mut Context) -> Done {
        let places = places
            .iter()
            .map(|&place| frame::place_at(place, self.session().changed()))
            .collect::<Result<Vec<_>, _>>()?;
        self.change(places.into_iter().map(Move::Toggle), cx)
    }

    /// Makes moves until one is refused, and tells what they have changed in all.
    fn change(&mut self, moves: impl IntoIterator<Item = Move>, cx: &mut Context) -> Done {
        let (before, chosen, mut has_moved) = (self.cells(), self.session().changed().clone(), false);
        let outcome = moves.into_iter().try_for_each(|it| self.apply(it, cx).map(|_| has_moved = true));
        if has_moved {
            self.watched = 0;
            self.tell_change(&before, &chosen, cx);
        }
        Ok(outcome?)
    }

    fn tell_change(&mut self, before: &Grid, chosen_before: &Grid, cx: &mut Context) {
        let (after, chosen) = (self.cells(), self.session().changed());
        let only_in = |one: &Grid, other: &Grid| Vec::from_iter(one.live().filter(|&place| !other.has(place)));
        let made = match self.is_prediction() {
            true => [
                labelled("Marked", only_in(chosen, chosen_before)),
                labelled("Unmarked", only_in(chosen_before, chosen)),
            ],
            false => [labelled("Added", only_in(&after, before)), labelled("Removed", only_in(before, &after))],
        };
        cx.say(phrases::joined(made));
        if self.exercise().is_none() && !self.is_over() {
            let [old, new] = [before, &after].map(|cells| Vec::from_iter(cells.changes()));
            cx.say_all(labelled("Now at rest", old.iter().copied().filter(|place| !new.contains(place))));
            let fresh = Vec::from_iter(new.into_iter().filter(|&place| before.fate(place) != after.fate(place)));
            cx.say_all(frame::troubles(&after, &fresh));
        }
        self.remind(cx);
    }

    fn run(&mut self, _: &str, cx: &mut Context) -> Done {
        if !self.is_over() {
            self.apply(Move::Run, cx)?;
        }
        let verdict = self.session().verdict().ok_or("there is nothing to run")?;
        let sentence =
            frame::without_letters(&verdict.sentence, |letter| verdict.fault.filter(|_| letter == Verdict::LETTER));
        cx.say(if verdict.is_met { sentence } else { format!("Not yet. {sentence}") });
        if self.is_over() {
            self.remind(cx);
        }
        Ok(())
    }

    fn step(&mut self, typed: &str, cx: &mut Context) -> Done {
        if self.is_prediction() && !self.is_over() {
            return Err("that would give the answer. Type run to check your marks".into());
        }
        let steps = if typed.is_empty() { 1 } else { u32::try_from(count::parse(typed)?)? };
        self.tell_generation(self.watched + u64::from(steps), cx)
    }

    fn tip(&mut self, _: &str, cx: &mut Context) -> Done {
        let events = self.apply(Move::Tip, cx)?;
        let (tip, rung) = self.session().tip().ok_or("there is no tip now")?;
        let frame = self.session().changed();
        let place_of = |letter| frame.places_with_margin(1).find(|&place| tip.letter_at(place, rung) == Some(letter));
        game::tell_rung(&frame::without_letters(&tip.sentences[rung as usize], place_of), rung, cx);
        if events.contains(&Event::Helped) {
            game::tell_cost_of_help(&self.game, cx);
        }
        Ok(())
    }

    fn hint(&mut self, _: &str, cx: &mut Context) -> Done {
        for event in self.apply(Move::Hint(self.session().toggles().last().copied().unwrap_or_default()), cx)? {
            match event {
                Event::Hinted { place, to_go } => {
                    cx.say(format!("{}: {}. {to_go} to go.", self.session().move_in_words(place), name(place)));
                }
                _ => game::tell_cost_of_help(&self.game, cx),
            }
        }
        Ok(())
    }

    fn restart(&mut self, _: &str, cx: &mut Context) -> Done {
        match self.session().lesson() {
            _ if !self.is_over() => self.change([Move::Restart], cx),
            Some(lesson) => game::replace(cx.opener().fresh(Session::begin(lesson)), cx),
            None => game::replace(TrackedGame::practice(self.session().again(), cx.seeds.game_id()), cx),
        }
    }

    fn deal_next(&mut self, _: &str, cx: &mut Context) -> Done {
        let next = match self.session().lesson() {
            Some(lesson) => cx.opener().fresh(Session::begin(lesson)),
            None => super::dealt(Order::Grade { grade: self.session().mode().grade(), seed: cx.seeds.seed() }, cx)?,
        };
        game::replace(next, cx)
    }

    fn tell_result(&self, outcome: Outcome, cx: &mut Context) {
        let session = self.session();
        match outcome {
            _ if session.lesson().is_some() => {}
            Outcome::Won(cells) => {
                cx.say(format!("Solved in {cells}. {}", session.comparison_with_par(cells, self.game.is_practice())))
            }
            Outcome::Lost => cx.say("This puzzle was given up."),
        }
        cx.say_all(labelled("Not needed", session.surplus().live()));
        game::tell_ending(&self.game, "Type share, restart or new.", cx);
    }

    fn how_to_answer(&self) -> &'static str {
        match self.exercise() {
            None => "Type a row and a column to add a cell, and again to take it away.",
            Some(_) if self.is_prediction() => {
                "Type a row and a column to mark a death or a birth. Type run to check your marks."
            }
            Some(exercise) if exercise.has_piece() => {
                "Type a row and a column to put it there, and then run. Try as often as you like."
            }
            Some(_) => "Type a row and a column to add or remove a cell, and then run. Try as often as you like.",
        }
    }
}

impl Place for Play {
    fn remind(&mut self, cx: &mut Context) {
        if let Some(outcome) = self.session().outcome() {
            return self.tell_result(outcome, cx);
        }
        let unsettled = self
            .exercise()
            .is_none()
            .then(|| counted(self.cells().changes().count(), "place", "places") + " would change.");
        let moves = format!("Moves {}. Par {}.", self.session().move_count(), self.session().puzzle().par());
        cx.say(phrases::joined([unsettled, Some(moves)]));
    }

    fn describe(&mut self, cx: &mut Context) {
        self.tell_board(cx);
        game::tell_aim(&self.game, cx);
        self.remind(cx);
    }

    fn introduce(&mut self, cx: &mut Context) {
        game::tell_opening(&self.game, &format!("{}, {}", still::TITLE, self.session().mode()), cx);
        if self.session().lesson().is_none() && !self.is_over() {
            cx.say(still::TASK);
        }
        self.describe(cx);
        cx.say_all((!self.is_over()).then(|| self.how_to_answer()));
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let (is_lesson, is_run) = (self.session().lesson().is_some(), self.exercise().is_some());
        let own = [
            Command::new("run", "have your try judged", Self::run).only_if(is_run),
            Command::new("step, or step N", "hear your try one generation further on, or that many", Self::step)
                .only_if(is_lesson),
            Some(Command::new("tip", "where to look. Type it again for why, and again for what to do", Self::tip)),
            Some(Command::new("hint", "one place of the answer, with no reason", Self::hint)),
            Some(Command::new("undo", "take the last move back", |play: &mut Self, _, cx| {
                play.change([Move::Undo], cx)
            })),
            Some(Command::new("redo", "make it again", |play: &mut Self, _, cx| play.change([Move::Redo], cx))),
            Some(Command::new("restart", "this puzzle from its start", Self::restart)),
            Some(Command::new("new", "another puzzle of this grade, or a lesson afresh", Self::deal_next)),
        ];
        self.reading_commands().chain(own.into_iter().flatten()).chain(game::commands(self)).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        Some(self.how_to_answer().into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        typed::places(line).map(|places| self.toggle(&places, cx))
    }
}
