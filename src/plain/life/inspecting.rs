//! Questions about a puzzle's cells. They give what the eye gets from the board and its counts, and so are no help.

use super::frame::{self, labelled, name, row_column};
use super::objects;
use super::puzzle::Play;
use crate::engine::Limits;
use crate::engine::life::puzzle::Place;
use crate::engine::life::session::Resources;
use crate::engine::life::{AnyPattern, AnyUniverse, Rule};
use crate::engine::text::{amount, capitalized, counted, grouped};
use crate::plain::game::GamePlace;
use crate::plain::phrases::{self, Axis};
use crate::plain::place::{Command, Done};
use crate::plain::{Context, typed};

/// A try with more cells than this is told by its objects alone.
const MOST_CELLS_READ: u32 = 60;

impl Play {
    pub(super) fn reading_commands(&self) -> impl Iterator<Item = Command<Self>> + use<> {
        let is_still = self.exercise().is_none();
        let commands =
            [
                Some(Command::new("row N", "the live cells of that row", |play: &mut Self, typed, cx| {
                    match typed::places(typed).filter(|_| typed.to_lowercase().contains("column")) {
                        Some(places) => play.toggle(&places, cx),
                        None => play.tell_line(Axis::Row, typed, cx),
                    }
                })),
                Some(Command::new("column N", "the live cells of that column", |play: &mut Self, typed, cx| {
                    play.tell_line(Axis::Column, typed, cx)
                })),
                Some(Command::new("look ROW COLUMN", "that place, its fate, and the eight around it", Self::look)),
                Some(Command::new("counts N", "the number of neighbours of each place in that row", Self::tell_counts)),
                Command::new("trouble", "every cell that would die, and every birth", |play: &mut Self, _, cx| {
                    let troubles = frame::troubles(&play.cells(), &Vec::from_iter(play.cells().changes()));
                    cx.say_all(troubles.is_empty().then(|| "Nothing would change.".into()).into_iter().chain(troubles));
                    Ok(())
                })
                .only_if(!self.is_prediction()),
                Command::new(
                    "full",
                    "the cells that have three neighbours, and so can take no more",
                    |play: &mut Self, _, cx| {
                        let cells = play.cells();
                        let full = cells.live().filter(|&place| cells.neighbourhood(place).neighbours == 3);
                        cx.say(labelled("Full", full).unwrap_or("No cell is full.".into()));
                        Ok(())
                    },
                )
                .only_if(is_still),
                Some(Command::new("rules", "the rule of Life, and how to go about it", Self::tell_rules)),
            ];
        commands.into_iter().flatten()
    }

    fn tell_rules(&mut self, _: &str, cx: &mut Context) -> Done {
        cx.say(
            "Each place has eight neighbours. A cell stays alive with two or three live ones, and an empty place with \
             exactly three gives birth. So does a place just outside the frame, such as one in row 0.",
        );
        cx.say_all(self.exercise().is_none().then_some(
            "The given cells stay, so nothing can go beside a full cell. Take one trouble, look at it, and rule out the \
             places around it until one is left. Taking a cell away takes its move back, so trying costs nothing.",
        ));
        Ok(())
    }

    pub(super) fn tell_board(&self, cx: &mut Context) {
        let (cells, chosen) = (self.cells(), self.session().changed());
        let contents =
            if cells.count() == 0 { "Nothing is alive." } else { "The live columns of each row that has any:" };
        cx.say(format!("{} rows of {} places. {contents}", cells.height(), cells.width()));
        cx.say_all(phrases::rows(cells.live().map(row_column)));
        cx.say_all(labelled(if self.is_prediction() { "Marked" } else { "Your moves" }, chosen.live()));
        let Some(exercise) = self.exercise() else {
            return cx.say_all(frame::troubles(&cells, &Vec::from_iter(cells.changes())));
        };
        cx.say_all(labelled(
            "The targets, which alone must end up alive",
            exercise.child().iter().flat_map(|child| child.live()),
        ));
        cx.say_all(labelled("A move may go in", exercise.choices().live()));
        let fixed =
            Vec::from_iter(self.session().puzzle().given.live().filter(|&place| exercise.allows(place).is_err()));
        match fixed.len() {
            0 => {}
            all if all == self.session().puzzle().given.count() => cx.say("The given cells stay."),
            _ => cx.say_all(labelled("These cells stay", fixed)),
        }
        // A lesson on collisions speaks of gliders and blocks, which the ear cannot pick out of rows.
        if exercise.has_piece() {
            let _ = Self::tell_objects(&cells.to_pattern(), cx);
            if let Some(first) = exercise.choices().live().next().filter(|_| chosen.count() == 0) {
                let given = &self.session().puzzle().given;
                cx.say(format!("For example, a move in {} would put down:", name(first)));
                let _ = Self::tell_objects(&exercise.cells(&chosen.with_only([first])).toggled(given).to_pattern(), cx);
            }
        }
    }

    fn tell_line(&self, axis: Axis, typed: &str, cx: &mut Context) -> Done {
        let (cells, [noun, across]) = (self.cells(), axis.nouns());
        let count = if matches!(axis, Axis::Row) { cells.height() } else { cells.width() };
        let number = typed::index(typed, count as usize, noun)? as i64 + 1;
        let among = |label: &str, places: Vec<Place>| {
            let along = axis.along(number, places.into_iter().map(row_column));
            (!along.is_empty()).then(|| format!("{label}: {}.", phrases::named_numbers(across, &along)))
        };
        let changing = cells.changes().filter(|_| self.exercise().is_none());
        let (dying, born) = changing.partition(|&place| cells.has(place));
        let live = among("Alive", cells.live().collect()).or(Some("Empty.".into()));
        let yours = among("Yours", self.session().changed().live().collect());
        let all = phrases::joined([live, yours, among("Would die", dying), among("Would be born", born)]);
        cx.say(format!("{} {number}. {all}", capitalized(noun)));
        Ok(())
    }

    fn tell_counts(&mut self, typed: &str, cx: &mut Context) -> Done {
        let cells = self.cells();
        let y = typed::index(typed, cells.height() as usize, "row")? as i32;
        let count = |x| {
            let place = cells.neighbourhood(Place { x, y });
            format!("{}{}", place.neighbours, if place.is_alive { " alive" } else { "" })
        };
        cx.say(format!(
            "Neighbours in row {}, from the left: {}.",
            y + 1,
            Vec::from_iter((0..cells.width()).map(count)).join(", ")
        ));
        Ok(())
    }

    fn look(&mut self, typed: &str, cx: &mut Context) -> Done {
        let cells = self.cells();
        let place = frame::place_at(typed::place(typed)?, &cells)?;
        let state = match (cells.has(place), self.session().puzzle().given.has(place)) {
            _ if !cells.contains(place) => "outside the frame",
            (true, true) => "alive",
            (true, false) => "alive, and yours",
            (false, _) => "empty",
        };
        // The rest of the usual sentence would be the answer to a prediction.
        let fate = match cells.neighbourhood(place) {
            it if self.is_prediction() => format!("It has {}.", amount(it.neighbours, "neighbour")),
            it => it.sentence(Rule::LIFE),
        };
        cx.say(format!("{}: {state}. {fate}", capitalized(&name(place))));
        cx.say_all(frame::surroundings(&cells, place).into_iter().flatten());
        Ok(())
    }

    fn after(&self, generations: u64, cx: &mut Context) -> Result<AnyUniverse, Box<dyn std::error::Error>> {
        let mut universe = AnyUniverse::with_options(&self.cells().to_pattern(), lesson_resources().universe)?;
        universe.advance(generations, &cx.begin_work())?;
        Ok(universe)
    }

    fn tell_objects(pattern: &AnyPattern, cx: &mut Context) -> Done {
        let census = objects::survey(pattern, lesson_resources(), cx)?;
        objects::tell_each(&census, "", objects::Coordinates::RowsAndColumns, cx);
        Ok(())
    }

    pub(super) fn tell_generation(&mut self, generation: u64, cx: &mut Context) -> Done {
        let universe = self.after(generation, cx)?;
        self.watched = generation;
        cx.say(format!("Generation {}: {}.", grouped(generation), counted(universe.population(), "cell", "cells")));
        let cells = universe.cells_within(lesson_resources().budget(&cx.begin_work()))?;
        if universe.population() <= MOST_CELLS_READ.into() {
            cx.say_all(phrases::rows(cells.odd().points().into_iter().map(|(x, y)| (y + 1, x + 1))));
        }
        Self::tell_objects(&AnyPattern::new(cells, Rule::LIFE), cx)
    }
}

/// A try is small, so it gets what a hosted game would.
fn lesson_resources() -> Resources {
    Resources::new(Limits::HOSTED.life.side_memory, &Limits::HOSTED)
}
