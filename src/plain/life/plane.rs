//! The open plane: moving through time, and drawing.

use super::objects::{self, Coordinates, MOST_KINDS, number};
use super::universe::{self, Universe};
use crate::engine::GameName;
use crate::engine::grade::Grade;
use crate::engine::life::formats::{self, Reading};
use crate::engine::life::session::{Command as Move, Destination, Edit};
use crate::engine::life::{AnyRule, BigUint, Point, count, puzzle};
use crate::engine::text::sentence;
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, game, learn, typed};

/// A larger pattern is taken apart only when that is asked for. So is any under another rule, where it may explode.
const MOST_CELLS_SURVEYED: u32 = 2000;

pub struct Plane {
    pub(super) universe: Universe,
}

/// Opens on a pattern, or else on the last universe, perhaps under another rule.
pub fn open(reading: Option<Reading>, rule: Option<AnyRule>, cx: &mut Context) -> Done {
    let mut plane = Plane { universe: Universe::empty(cx)? };
    let last = universe::recent(cx).into_iter().next();
    let opened = match reading {
        Some(reading) => plane.open_reading(reading, cx),
        None => last.map_or(Ok(()), |last| plane.universe.resume(last, cx)).and_then(|()| match rule {
            Some(rule) => plane.universe.apply(Move::Edit(Edit::Rule(rule)), cx),
            None => Ok(()),
        }),
    };
    cx.say_all(opened.err().map(|refusal| if cx.was_stopped() { "Stopped.".into() } else { sentence(refusal) }));
    cx.open(plane);
    Ok(())
}

/// `3 -2`, or `x 3, y -2`.
pub fn typed_points(text: &str) -> Option<Vec<Point>> {
    let numbers =
        typed::numbers(text, &["x", "y", "at", "to", "and"]).filter(|all| !all.is_empty() && all.len() % 2 == 0)?;
    Some(numbers.chunks(2).map(|pair| Point { x: pair[0].into(), y: pair[1].into() }).collect())
}

impl Plane {
    pub(super) fn status(&self) -> String {
        let universe = self.universe.session.universe();
        format!("Generation {}, population {}.", number(universe.generation()), number(&universe.population()))
    }

    /// The status, and what the pattern is made of if that is soon told.
    pub(super) fn tell_summary(&mut self, cx: &mut Context) {
        cx.say(self.status());
        let universe = self.universe.session.universe();
        if universe.rule().on_plane() == AnyRule::LIFE
            && (1u8.into()..=MOST_CELLS_SURVEYED.into()).contains(&universe.population())
            && let Ok(census) = self.survey(cx)
        {
            cx.say(format!("It has {}.", census.contents(MOST_KINDS)));
        }
    }

    /// Makes changes, and tells which cells they changed if those are few.
    pub(super) fn change(&mut self, moves: impl IntoIterator<Item = Move>, cx: &mut Context) -> Done {
        let before = self.few_cells(cx);
        self.universe.apply_all(moves, cx)?;
        match before.zip(self.few_cells(cx)).and_then(|(before, after)| super::cells::changes(&before, &after)) {
            Some(changes) => cx.say(format!("{} {changes}", self.status())),
            None => self.tell_summary(cx),
        }
        Ok(())
    }

    fn jump(&mut self, to: Destination, cx: &mut Context) -> Done {
        self.universe.apply(Move::Go(to), cx)?;
        self.tell_summary(cx);
        Ok(())
    }

    fn step(&mut self, typed: &str, cx: &mut Context) -> Done {
        match typed.to_lowercase().as_str() {
            "" | "1" => self.change([Move::Go(Destination::Next)], cx),
            "back" | "-1" => self.change([Move::Go(Destination::Previous)], cx),
            _ => self.jump(Destination::Frame(generations(typed)?), cx),
        }
    }

    fn change_rule(&mut self, typed: &str, cx: &mut Context) -> Done {
        if !typed.is_empty() {
            let control = cx.begin_work();
            let rule = formats::read_rule(typed, cx.host.tables(), self.universe.session.resources().budget(&control))?;
            self.universe.apply(Move::Edit(Edit::Rule(rule)), cx)?;
        }
        cx.say(format!("The rule is {}.", self.universe.session.universe().rule()));
        Ok(())
    }

    fn open_puzzle(&mut self, typed: &str, cx: &mut Context) -> Done {
        let grade = match typed {
            "" => cx.profile.usual_life_grade(),
            _ => Grade::ALL[typed::index(typed, Grade::ALL.len(), "grade")?],
        };
        cx.configure(|all| all.life.grade = grade);
        super::open_grade(grade, cx)
    }
}

fn generations(typed: &str) -> Result<BigUint, String> {
    count::parse(typed.to_lowercase().trim_start_matches("to ")).map_err(|error| match error {
        count::CountError::Spelling => "give a whole number of generations, such as 100".into(),
        count::CountError::TooLarge => error.to_string(),
    })
}

impl Place for Plane {
    fn remind(&mut self, cx: &mut Context) {
        let name = self.universe.session.about().name().unwrap_or("the open plane");
        cx.say(format!("Life, {name:.80}. {}", self.status()));
    }

    fn describe(&mut self, cx: &mut Context) {
        let universe = self.universe.session.universe();
        let (rule, bounds) = (universe.rule().clone(), universe.bounds());
        cx.say(format!("Life, {:.80}.", self.universe.session.about().name().unwrap_or("the open plane")));
        cx.say_all((rule != AnyRule::LIFE).then(|| format!("The rule is {rule}.")));
        self.tell_summary(cx);
        match bounds {
            Some(bounds) => cx.say(format!("It lies within {}.", objects::area(&bounds, Coordinates::XAndY))),
            None => cx.say("The plane is empty. Type open glider, library or soup, or draw a cell by its x and y."),
        }
        self.tell_cells_if_few(cx);
    }

    fn introduce(&mut self, cx: &mut Context) {
        self.describe(cx);
        cx.say("Type step, go 100, objects or census. For a game, type puzzle, daily or lessons.");
        game::offer_first_lesson::<puzzle::Session>(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let own = [
            Command::new("step, step N, or step back", "go on one generation or that many, or go back one", Self::step),
            Command::new(
                "go N",
                "go to that generation, such as 1103 or 1e9. Control C stops it",
                |plane, typed, cx| plane.jump(Destination::Generation(generations(typed)?), cx),
            ),
            Command::new("restart", "go back to the start", |plane, _, cx| plane.jump(Destination::Start, cx)),
            Command::new("undo", "take the last change or run back", |plane, _, cx| plane.change([Move::Undo], cx)),
            Command::new("redo", "make it again", |plane, _, cx| plane.change([Move::Redo], cx)),
            Command::new("rule, or rule NAME", "the rule, or another, such as HighLife or B36/S23", Self::change_rule),
        ];
        let games = [
            Command::new(
                "search",
                "search random soups under this rule for rare objects",
                |plane: &mut Self, _, cx| {
                    cx.close();
                    super::open_search(plane.universe.session.universe().rule(), cx)
                },
            ),
            Command::new("puzzle, or puzzle GRADE", "play Keep it still, at grade 1, 2 or 3", Self::open_puzzle),
            Command::new("daily, or daily DATE", "play the daily puzzle", |_, day, cx| {
                super::open_daily(typed::daily(day, cx.today)?, cx)
            }),
            Command::new("lessons, or lessons next", "the Life course", |_, rest, cx| {
                learn::open(Some(GameName::Life), cx).map(|()| cx.pass_on(rest))
            }),
        ];
        own.into_iter().chain(Self::reading_commands()).chain(Self::pattern_commands()).chain(games).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        Some(
            "To add or remove a cell, type its x and its y, such as 3 -2. x grows to the right, and y downwards."
                .into(),
        )
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        const MOST_IN_A_LINE: usize = 100;
        let points = typed_points(line)?;
        if points.len() > MOST_IN_A_LINE {
            return Some(Err(
                format!("a line draws up to {MOST_IN_A_LINE} cells. For more, open or put a pattern").into()
            ));
        }
        Some(self.change(points.into_iter().map(|point| Move::Edit(Edit::Toggle(point, 1))), cx))
    }
}
