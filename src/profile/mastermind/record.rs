//! The file of a saved game: its set-up, its moves and its notes.

use std::error::Error;

use serde::{Deserialize, Serialize};

use super::settings::strategy_name;
use crate::engine::Limits;
use crate::engine::challenge::Terms;
use crate::engine::course::Lesson;
use crate::engine::grade::Grade;
use crate::engine::mastermind::deduction::Fact;
use crate::engine::mastermind::duel::{Names, Player};
use crate::engine::mastermind::{Mark, Mode, Notes, Peg, Replies, Rules, Session, Setup, Strategy};
use crate::engine::playable::{Daily, Playable};
use crate::profile::lifecycle::Save;
use crate::profile::statistics::GameId;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    id: GameId,
    helped: bool,
    /// In a duel, who had that help: 1 or 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    helped_players: Vec<u8>,
    /// For each slot, the digits that the notes cross out.
    crossed: Vec<Vec<u8>>,
    /// What tips have told about numbers of pegs.
    counts: Vec<String>,
    moves: Vec<String>,
    /// Whether the rules are those of Bulls & Cows, whatever `setup` says.
    bulls: bool,
    setup: SetupRecord,
    daily: Option<Daily>,
    puzzle: Option<PuzzleRecord>,
    names: Option<Names>,
    lesson: Option<LessonRecord>,
    challenge: Option<Terms>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct LessonRecord {
    id: &'static Lesson,
    wrong_tries: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct PuzzleRecord {
    grade: Grade,
    /// The bits of the seed, since TOML has no unsigned numbers.
    seed: i64,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SetupRecord {
    mode: Mode,
    pegs: usize,
    colors: usize,
    repeats: bool,
    blanks: bool,
    hard: bool,
    #[serde(with = "strategy_name")]
    strategy: Strategy,
    replies: Replies,
}

impl GameRecord {
    pub fn of(session: &Session, id: GameId) -> Self {
        let Setup { mode, rules, strategy, replies, grade, daily } = session.setup();
        let notes = session.notes();
        let shape = if rules.is_bulls() { Rules::CLASSIC } else { rules };
        let (pegs, colors, repeats, blanks) = (shape.pegs(), shape.colours(), shape.repeats(), shape.blanks());
        Self {
            id,
            helped: session.is_helped(),
            helped_players: session.helped_players().map(Player::number).collect(),
            crossed: notes
                .open()
                .iter()
                .map(|&open| rules.palette().without(open).iter().map(Peg::digit).collect())
                .collect(),
            counts: notes.counts().iter().map(ToString::to_string).collect(),
            moves: session.moves(),
            bulls: rules.is_bulls(),
            setup: SetupRecord { mode, pegs, colors, repeats, blanks, hard: rules.is_hard(), strategy, replies },
            daily,
            puzzle: session.puzzle_seed().map(|seed| PuzzleRecord { grade, seed: seed.cast_signed() }),
            names: (mode == Mode::TwoPlayer).then(|| session.names().clone()),
            lesson: session
                .lesson_game()
                .map(|game| LessonRecord { id: game.lesson(), wrong_tries: game.wrong_tries() }),
            challenge: session.terms(),
        }
    }

    pub fn replay(self) -> Result<Save<Session>, Box<dyn Error>> {
        let SetupRecord { mode, pegs, colors, repeats, blanks, hard, strategy, replies } = self.setup;
        if self.daily.is_some() != (mode == Mode::Daily) {
            return Err("a daily game needs its date, and no other game has one".into());
        }
        if self.lesson.is_some() != (mode == Mode::Lesson) {
            return Err("a lesson needs its id, and no other game has one".into());
        }
        if self.challenge.is_some() && !matches!(mode, Mode::Classic | Mode::Bulls | Mode::Puzzle | Mode::Devious) {
            return Err("a game of this mode cannot be a challenge".into());
        }
        let rules = if self.bulls { Rules::BULLS_AND_COWS } else { Rules::chosen(pegs, colors, repeats, blanks)? };
        let grade = self.puzzle.as_ref().map(|puzzle| puzzle.grade).unwrap_or_default();
        let setup = Setup { mode, rules: rules.with_hard(hard), strategy, replies, grade, daily: self.daily }
            .checked(&Limits::LOCAL)?;
        let session = match self.lesson {
            Some(LessonRecord { id, wrong_tries }) => Session::replay_lesson(id, &self.moves, wrong_tries)?,
            None => Session::replay(setup, &self.moves)?,
        };
        if session.setup() != setup {
            return Err("its rules are not those of its lesson".into());
        }
        let mut notes = Notes::new(setup.rules);
        for (slot, digits) in self.crossed.iter().enumerate().take(setup.rules.pegs()) {
            let crossed = digits.iter().filter_map(|&digit| setup.rules.peg(digit)).collect();
            notes.mark(Mark::Keep(slot, setup.rules.palette().without(crossed)));
        }
        notes.learn(&self.counts.iter().map(|text| Fact::parse(setup.rules, text)).collect::<Result<Vec<_>, _>>()?);
        let players = [Player::One, Player::Two].into_iter().filter(|it| self.helped_players.contains(&it.number()));
        let session = session.with_help(self.helped, &Vec::from_iter(players));
        let session = session.with_notes(notes).with_names(self.names.unwrap_or_default()).with_terms(self.challenge);
        Ok(Save {
            id: self.id,
            session: session.with_puzzle_seed(self.puzzle.map(|puzzle| puzzle.seed.cast_unsigned())),
        })
    }
}

/// Version 2 has notes for each slot, and hard mode. Version 1 could only cross a colour out of the whole code.
pub fn crossed_colours_become_notes(record: &mut toml::Table) {
    let Some(setup) = record.get_mut("setup").and_then(toml::Value::as_table_mut) else { return };
    setup.insert("hard".into(), false.into());
    let slots = setup.get("pegs").and_then(toml::Value::as_integer).unwrap_or(0).clamp(0, *Rules::PEGS.end() as i64);
    if let Some(crossed) = record.get_mut("crossed") {
        *crossed = vec![crossed.clone(); slots as usize].into();
    }
    record.insert("counts".into(), toml::Value::Array(Vec::new()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(mode: &str, replies: &str, moves: &str, rest: &str) -> Result<Save<Session>, String> {
        let text = format!(
            "version = 1\nid = 1\nhelped = true\ncrossed = [2]\nmoves = [{moves}]\nbulls = false\n[setup]\nmode = '{mode}'\npegs = 4\n\
             colors = 6\nrepeats = true\nblanks = false\nstrategy = 'knuth'\nreplies = '{replies}'\n{rest}"
        );
        let contents = (super::super::CLASSIC.any().parse)(&text, &Limits::LOCAL).map_err(|fault| fault.to_string())?;
        Ok(contents.downcast_ref::<Save<Session>>().unwrap().clone())
    }

    #[test]
    fn every_mode_is_replayed_and_written_back_alike() {
        for (save, rows) in [
            (load("classic", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("daily", "automatic", "'3355'", "[daily]\ndate = '2026-03-01'\nlate = false"), "3355=2,0"),
            (load("computer", "automatic", "'3632', '1122'", ""), "1122=1,0"),
            (load("computer", "typed", "'1122=0,0', '1111=1,0'", ""), "1122=0,0 1111=1,0"),
            (load("two-player", "automatic", "'1234', '1234', '6655', '5555'", ""), "5555=2,0"),
        ] {
            let (save, session) = (save.clone().unwrap(), save.unwrap().session);
            assert_eq!(session.clues().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), rows);
            assert_eq!(
                (session.outcome(), session.is_helped(), session.notes().out_everywhere().len()),
                (None, true, 1)
            );
            assert_eq!(toml::from_str::<Save<Session>>(&toml::to_string(&save).unwrap()).unwrap(), save);
        }
    }

    #[test]
    fn an_impossible_lesson_does_not_load() {
        let lesson = |id| format!("[lesson]\nid = 'mastermind-{id}'\nwrong_tries = 0");
        assert!(load("lesson", "automatic", "'3641=2,0'", &lesson("keep-score")).is_ok());
        for (moves, rest, reason) in [
            ("", String::new(), "a lesson needs its id"),
            ("", lesson("keep-scores"), "there is no lesson"),
            ("", lesson("black-pegs"), "its rules are not those of its lesson"),
            ("'3641=1,0'", lesson("keep-score"), "move 1: it is not a right answer"),
            ("'1111=2,0'", lesson("keep-score"), "move 1: it is not a right answer"),
            ("'4444', '4444'", lesson("empty-reply"), "move 2: the lesson does not ask for that now"),
        ] {
            let fault = load("lesson", "automatic", moves, &rest).unwrap_err();
            assert!(fault.contains(reason), "{fault}");
        }
    }

    #[test]
    fn an_impossible_game_does_not_load() {
        for (mode, moves, reason) in [
            ("classic", "", "it has no secret"),
            ("classic", "'3632', '1127'", "move 2: '7' in slot 4 is not in play: use 1 to 6"),
            ("classic", "'3632', '3632', '1122'", "move 3: the game is over"),
            ("puzzle", "'1122=1,0'", "its rows are not a puzzle with one answer"),
            ("bulls", "'1122'", "move 1: 1 is in slots 1 and 2, but these rules allow no repeats"),
            ("daily", "'1122'", "a daily game needs its date, and no other game has one"),
        ] {
            assert_eq!(load(mode, "automatic", moves, "").unwrap_err(), format!("is damaged ({reason})"));
        }
    }
}
