//! Looking closely at a board, and help with it: tips, the chasing table, solutions and the proof of none.

use super::play::Play;
use super::reading::{self, key, keys};
use crate::engine::lights::proof::Proof;
use crate::engine::lights::session::{Command as Move, Event};
use crate::engine::lights::{Board, ChaseTable, Grid, Guide, Method, Remedy};
use crate::engine::playable::Playable;
use crate::engine::text::counted;
use crate::engine::tip::Rung;
use crate::plain::game::{self, GamePlace};
use crate::plain::phrases;
use crate::plain::place::{Command, Done};
use crate::plain::{Context, typed};

impl Play {
    pub(super) fn explaining_commands(&self) -> impl Iterator<Item = Command<Self>> + use<> {
        let (is_lesson, is_solvable) = (self.session().lesson().is_some(), self.board().par().is_some());
        let has_table =
            self.session().exercise().map_or(self.board().rules().is_classic(), |it| it.method == Method::Table);
        let commands = [
            Some(Command::new("look ROW COLUMN", "that key, and what pressing it would change", Self::look)),
            Some(Command::new("pressed", "the presses that have not cancelled out", |play: &mut Self, _, cx| {
                let pressed = play.board().pressed();
                cx.say(if pressed.is_dark() { "None.".into() } else { reading::presses(&pressed) });
                Ok(())
            })),
            Command::new("table", "which top keys cure what a chase leaves", |play: &mut Self, _, cx| {
                play.tell_table(cx);
                Ok(())
            })
            .only_if(has_table),
            Some(Command::new("rules", "how to play, and a method that always wins", Self::tell_rules)),
            Some(Command::new("tip", "where to look. Type it again for why, and again for what to press", Self::tip)),
            Some(Command::new("hint", "one press of a shortest solution", Self::hint)),
            Command::new(
                "solution, or solution next",
                "a whole shortest solution, or another one",
                Self::tell_solution,
            )
            .only_if(!is_lesson),
            Command::new("proof", "why there is no solution", Self::tell_proof).only_if(!is_lesson && !is_solvable),
        ];
        commands.into_iter().flatten()
    }

    fn tell_cost(&self, events: &[Event], cx: &mut Context) {
        if events.contains(&Event::Helped) {
            game::tell_cost_of_help(&self.game, cx);
        }
    }

    fn look(&mut self, typed: &str, cx: &mut Context) -> Done {
        let lights = self.session().lights();
        let cell = reading::cell(typed::place(typed)?, lights.rules())?;
        cx.say(format!("{}.", lights.key_in_words(cell)));
        if !lights.rules().has_key(cell) || self.session().exercise().is_some_and(|exercise| exercise.is_mending()) {
            return Ok(());
        }
        let mut after = lights.clone();
        after.press(cell);
        cx.say(reading::changes("After a press,", &lights, &after));
        if let Some(witness) = self.board().witness().filter(|_| self.session().lesson().is_none()) {
            cx.say(format!("As for the proof's marked keys, it {}.", Proof::trial(cell, witness)));
        }
        Ok(())
    }

    fn tell_rules(&mut self, _: &str, cx: &mut Context) -> Done {
        let rules = self.board().rules();
        cx.say(format!("{} Rows count from the top, and columns from the left.", rules.in_words()));
        cx.say("Order does not matter. Par is the fewest presses that win, and a press that you undo does not count.");
        cx.say(match rules.is_classic() && !rules.shape().wraps() {
            true => "To win, chase: after each move you hear the first lit keys, so press the keys below them. When only the \
                     bottom row is lit, type table, press the top keys that it gives, and chase again. To get nearer par, \
                     restart, and press those top keys first.",
            false => "Tips teach a method for these rules, a step at a time.",
        });
        Ok(())
    }

    /// For the lessons that show the table from their start.
    pub(super) fn tell_method(&self, cx: &mut Context) {
        if self.session().exercise().is_some_and(|exercise| exercise.method == Method::Table) {
            self.tell_table(cx);
        }
    }

    fn tell_table(&self, cx: &mut Context) {
        let shape = self.board().rules().shape();
        let table = ChaseTable::new(shape);
        let named = |board: &Board| match shape.wraps() {
            true => keys(board.lit()),
            false => phrases::numbers(board.lit().map(|cell| cell.x as i64 + 1)),
        };
        cx.say(match (table.remedies.is_empty(), table.complete, shape.wraps()) {
            (true, ..) => "At this size one chase is enough. If a light stays on, there is no solution.",
            (false, true, false) => {
                "The table: the lit columns of the bottom row, and the columns to press in the top row."
            }
            (false, true, true) => "The table: the lights that a chase leaves, and the keys to press.",
            (false, false, false) => {
                "Use each line whose first column is lit in your bottom row, and press in the top row."
            }
            (false, false, true) => "Use each line whose first light is among those that your chase has left.",
        });
        cx.say_all(
            table.remedies.iter().map(|Remedy { left, press }| format!("For {}: press {}.", named(left), named(press))),
        );
    }

    fn tip(&mut self, _: &str, cx: &mut Context) -> Done {
        let events = self.apply(Move::Tip, cx)?;
        let (tip, rung) = self.session().tip().ok_or("there is no tip now")?;
        let sentence = &tip.sentences[rung as usize];
        let marked = match rung {
            Rung::Where if tip.press().is_none() => Some(marks(&tip.focus)),
            Rung::Where if tip.focus.is_dark() || sentence.contains("column") => None,
            Rung::Where => Some(format!("That is {}.", keys(tip.focus.lit()))),
            Rung::What if tip.keys.count() > 1 => Some(format!("All of them: {}", reading::presses(&tip.keys))),
            Rung::Why | Rung::What => None,
        };
        game::tell_rung(&phrases::joined([Some(sentence.replace("the marked light", "the light")), marked]), rung, cx);
        if rung == Rung::Where && tip.focus.is_dark() {
            self.tell_marks(cx);
        }
        cx.say_all(tip.length.as_ref().filter(|_| rung == Rung::What));
        self.tell_cost(&events, cx);
        Ok(())
    }

    fn hint(&mut self, _: &str, cx: &mut Context) -> Done {
        let events = self.apply(Move::Hint(self.last_press()), cx)?;
        let Some(&Event::Hinted { press, to_go }) = events.first() else { return Err("there is no hint now".into()) };
        cx.say(format!("Press {}. {to_go} to go.", key(press)));
        self.tell_cost(&events, cx);
        Ok(())
    }

    fn tell_solution(&mut self, typed: &str, cx: &mut Context) -> Done {
        let events = match self.session().guide() {
            None => self.apply(Move::ToggleGuide, cx)?,
            Some(_) if typed.is_empty() => Vec::new(),
            Some(_) => self.apply(Move::NextGuide, cx)?,
        };
        let Guide { presses, rank, count } = self.session().guide().ok_or("there is no solution")?;
        let which = if *count == 1 { "The only solution".into() } else { format!("Solution {} of {count}", rank + 1) };
        cx.say(format!(
            "{which}: {}, in any order. {}",
            counted(presses.total(), "press", "presses"),
            reading::presses(presses)
        ));
        self.tell_cost(&events, cx);
        Ok(())
    }

    fn tell_proof(&mut self, _: &str, cx: &mut Context) -> Done {
        let (witness, proof) = self.board().witness().zip(Proof::of(self.board())).ok_or("this board can be solved")?;
        cx.say(marks(witness));
        cx.say(format!("{} {} {} To test that on any key, use look.", proof.always, proof.yet, proof.moral));
        Ok(())
    }
}

/// The keys that a proof speaks of.
fn marks(weights: &Grid) -> String {
    reading::by_digit(weights, |weight| {
        if weights.rules().is_binary() { "Marked".into() } else { format!("Marked, with weight {weight}") }
    })
}
