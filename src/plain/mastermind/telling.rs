//! What is said of a game: its rules, its rows, whose turn it is, and how it ended.

use super::play::Play;
use crate::engine::mastermind::duel::{Duel, Player, Stage};
use crate::engine::mastermind::lesson::{FEW_CODES, Goal, LessonGame};
use crate::engine::mastermind::session::{Phase, Rounds};
use crate::engine::mastermind::{Clue, Code, Mode, Peg, Rules, Setup, Status};
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::{agreeing, counted, listed, number};
use crate::plain::game::{self, GamePlace};
use crate::plain::place::{Command, Done};
use crate::plain::voice::spelt;
use crate::plain::{Context, phrases, typed};
use crate::profile::mastermind::DUEL_SCORE;

/// `four digits from 1 to 6, which may repeat`.
pub fn kind_of_code(rules: Rules) -> String {
    let repeats = if rules.repeats() { "which may repeat" } else { "all different" };
    format!("{} digits from {}, {repeats}", number(rules.pegs()), rules.range())
}

/// Semicolons keep the pegs of one code apart from the next.
pub fn codes(codes: &[Code]) -> String {
    Vec::from_iter(codes.iter().map(spelt)).join("; ")
}

pub fn row(clues: &[Clue], index: usize, rules: Rules) -> String {
    format!("Row {}: {}: {}.", index + 1, spelt(clues[index].guess), rules.spell(clues[index].feedback))
}

pub fn still_fit(count: usize) -> String {
    counted(count, "code still fits", "codes still fit")
}

/// Whether a line is meant as a code.
pub fn is_code(line: &str) -> bool {
    line.chars().all(|character| character.is_ascii_digit() || " ,_".contains(character))
}

pub fn typed_code(line: &str, rules: Rules) -> Result<Code, String> {
    rules.code(line).map_err(|error| error.to_string().replace('\'', ""))
}

pub fn typed_peg(digit: char, rules: Rules) -> Result<Peg, String> {
    let peg = digit.to_digit(10).and_then(|digit| rules.peg(digit as u8));
    peg.ok_or_else(|| format!("the colours are {}", rules.range()))
}

impl Play {
    pub(super) fn reading_commands() -> Vec<Command<Self>> {
        vec![
            Command::new("row N", "that guess and its reply", |play: &mut Self, typed, cx| {
                cx.say(play.row(typed::index(typed, play.session().clues().len(), "row")?));
                Ok(())
            }),
            Command::new("slot N", "what each row has in that slot, with its blacks", Self::tell_slot),
            Command::new("colour N", "the rows that have that colour, with their replies", Self::tell_colour),
            Command::new("rules", "how to play", |play, _, cx| {
                play.tell_rules(cx);
                Ok(())
            }),
        ]
    }

    pub(super) fn row(&self, index: usize) -> String {
        row(self.session().clues(), index, self.rules())
    }

    fn tell_slot(&mut self, typed: &str, cx: &mut Context) -> Done {
        let (rules, clues) = (self.rules(), self.session().clues());
        let slot = typed::index(typed, rules.pegs(), "slot")?;
        clues.first().ok_or("there is no row yet")?;
        for (Clue { guess, feedback }, row) in clues.iter().zip(1..) {
            let [blacks, _] = rules.in_words(*feedback);
            cx.say_all(guess.pegs().nth(slot).map(|peg| format!("Row {row} has {peg} there, and got {blacks}.")));
        }
        Ok(())
    }

    fn tell_colour(&mut self, typed: &str, cx: &mut Context) -> Done {
        let peg = typed_peg(typed.parse().unwrap_or(' '), self.rules())?;
        let sighting = |(Clue { guess, feedback }, row): (&Clue, usize)| {
            let slots = Vec::from_iter(guess.pegs().zip(1..).filter(|&(it, _)| it == peg).map(|(_, slot)| slot));
            let (place, reply) = (phrases::named_numbers("slot", &slots), self.rules().spell(*feedback));
            (!slots.is_empty()).then(|| format!("Row {row} has it in {place}, and got {reply}."))
        };
        let sightings = Vec::from_iter(self.session().clues().iter().zip(1..).filter_map(sighting));
        cx.say_all(sightings.is_empty().then(|| format!("No row has tried {peg}.")).into_iter().chain(sightings));
        Ok(())
    }

    fn tell_rules(&self, cx: &mut Context) {
        let (rules, [black, white]) = (self.rules(), self.rules().reply_names());
        cx.say(format!("{} A code is {}.", self.mode().about(), kind_of_code(rules)));
        cx.say(format!(
            "A reply has a {black} for each digit in its right slot, and a {white} for each other digit that the code \
             has in another slot. It never says which digits it means, and no digit counts twice."
        ));
        cx.say_all(rules.is_hard().then_some("In hard mode, a guess must fit every reply so far."));
        cx.say("Find the digits first and their slots later. Your notes can remember what you have ruled out.");
    }

    pub(super) fn tell_opening(&self, cx: &mut Context) {
        let Setup { mode, rules, daily, grade, strategy, .. } = self.session().setup();
        let detail = match (mode, daily) {
            (_, Some(daily)) => format!(" {}", daily.date),
            (Mode::Puzzle, _) => format!(", grade {grade}"),
            (Mode::Computer, _) => format!(", choosing the guess with {}", strategy.aim()),
            _ => String::new(),
        };
        let hard = if rules.is_hard() { ", hard mode" } else { "" };
        let kind = if self.session().terms().is_some() { "Challenge, " } else { "" };
        game::tell_opening(&self.game, &format!("{kind}{}{detail}{hard}", mode.title()), cx);
        if !self.is_over() {
            cx.say(format!("A code is {}.", kind_of_code(rules)));
        }
    }

    pub(super) fn tell_board(&self, cx: &mut Context) {
        let session = self.session();
        // The first round of a duel is over by the time that the second secret is set.
        if self.phase() != Phase::Setting {
            cx.say_all((0..session.clues().len()).map(|index| self.row(index)));
        }
        if !session.answers().is_empty() && !self.is_over() {
            cx.say(format!("Tried: {}.", codes(session.answers())));
        }
        if let Some(game) = session.lesson_game().filter(|game| !game.answers().is_empty()) {
            cx.say(format!("Found: {}.", codes(game.answers())));
        }
        if !session.notes().is_blank() && self.phase() == Phase::Guessing {
            self.tell_notes(cx);
        }
    }

    /// The reply to the last row, or a lesson's verdict.
    pub(super) fn tell_try(&self, cx: &mut Context) {
        match (self.session().lesson_game(), self.mode()) {
            (Some(game), _) => {
                if matches!(game.goal(), Goal::Win { .. }) {
                    cx.say(self.row(game.clues().len() - 1));
                }
                cx.say_all(game.verdict().map(|verdict| &verdict.text));
            }
            (None, Mode::Puzzle) => {}
            (None, _) => cx.say_all(self.session().clues().len().checked_sub(1).map(|last| self.row(last))),
        }
    }

    pub(super) fn tell_turn(&self, cx: &mut Context) {
        let (session, allowed) = (self.session(), self.rules().guesses_allowed());
        let guess = format!("Guess {} of {allowed}.", session.clues().len() + 1);
        match (session.rounds(), self.phase()) {
            (Rounds::Duel(duel), _) => self.tell_duel(duel, &guess, cx),
            (Rounds::Lesson(game), Phase::Over) => {
                cx.say_all((game.outcome() == Some(Outcome::Lost)).then_some("Out of guesses."));
                game::tell_ending(&self.game, "", cx);
            }
            (Rounds::Lesson(game), _) => cx.say(task(game)),
            (_, Phase::Over) => {
                cx.say(self.outcome());
                let review = if self.mode() == Mode::Puzzle { "solution" } else { "review" };
                game::tell_ending(&self.game, &format!("Type {review}, share or new."), cx);
            }
            (_, Phase::Setting) => cx.say("Type a code for the computer to break, or random."),
            (_, Phase::Watching) => cx.say("Type next for the computer's next guess, or auto for all of them."),
            (_, Phase::Replying) => self.ask_for_reply(cx),
            (Rounds::Puzzle(puzzle), _) => {
                cx.say(format!("Just one code fits these rows. Try {} of {allowed}.", puzzle.answers().len() + 1));
            }
            _ => cx.say(guess),
        }
    }

    /// How the latest round ended.
    fn outcome(&self) -> String {
        match (self.session().round_outcome(), self.session().secret(), self.mode()) {
            (Some(Outcome::Won(tries)), _, Mode::Puzzle) => format!("Solved in {}.", counted(tries, "try", "tries")),
            (Some(Outcome::Won(guesses)), ..) => format!("Cracked in {guesses}."),
            (_, Some(code), Mode::Devious) => format!("Out of guesses. It could have been {}.", spelt(code)),
            (_, Some(code), _) => format!("Not cracked. The code was {}.", spelt(code)),
            (_, None, _) => "Out of guesses.".into(),
        }
    }

    fn tell_duel(&self, duel: &Duel, guess: &str, cx: &mut Context) {
        let names = self.session().names();
        let line = match (duel.stage(), self.phase()) {
            (Stage::Setting(player), Phase::Interval) => {
                format!("{} Type ready, and {} sets the next secret.", self.outcome(), names.of(player))
            }
            (Stage::Setting(player), _) => format!(
                "{}, type a secret, or random. It will not show, but a screen reader may say it, so {} should not listen.",
                names.of(player),
                names.of(player.other())
            ),
            (Stage::Breaking(player), Phase::HandOver) => {
                format!("Pass the keyboard to {}, and type ready.", names.of(player))
            }
            (Stage::Breaking(player), _) => format!("{}: {guess}", names.of(player)),
            (Stage::Over { winner }, _) => {
                let verdict = winner.map_or("A draw".into(), |player| format!("{} wins", names.of(player)));
                cx.say(format!("{} {verdict}.", self.outcome()));
                for player in [Player::One, Player::Two] {
                    let round = duel.round_of(player).filter(|round| round.status() == Status::Won);
                    let took = round.map_or("failed".into(), |round| counted(round.clues().len(), "guess", "guesses"));
                    let score = cx.profile.get(DUEL_SCORE).filter(|score| score.names == *names);
                    let wins = counted(score.map_or(0, |score| score.wins(player)), "win", "wins");
                    cx.say(format!("{}: {took}, and {wins} in all.", names.of(player)));
                }
                "Type review, share or new.".into()
            }
        };
        cx.say(line);
    }
}

/// What a lesson asks for next.
fn task(game: &LessonGame) -> String {
    let (rules, fitting) = (game.rules(), game.fitting());
    // Naming the last code would leave the player nothing to work out.
    let names_codes = (2..=FEW_CODES).contains(&fitting.len());
    let fit = format!(
        "{}{}.",
        still_fit(fitting.len()),
        if names_codes { format!(": {}", codes(fitting)) } else { String::new() }
    );
    match (game.goal(), game.guess_to_score()) {
        (Goal::Score { code, .. }, Some(guess)) => {
            format!("The code is {}. The guess is {}. How many blacks and whites?", spelt(code), spelt(guess))
        }
        (Goal::Earn { code, replies }, _) => {
            format!(
                "The code is {}. Type a guess that earns {}.",
                spelt(code),
                rules.spell(replies[game.moves().len()])
            )
        }
        (Goal::Fit { count }, _) => {
            let left = count - game.answers().len();
            format!("Type a code that fits. {} {} still to be found.", left, agreeing(left, "is", "are"))
        }
        (Goal::Split { .. }, _) => format!("{fit} Type your guess."),
        (&Goal::Win { within, is_aided }, _) => {
            let fit = if is_aided { fit.as_str() } else { "" };
            format!("{fit} {} left.", counted(within - game.moves().len(), "guess", "guesses"))
        }
        _ => "Type the one code that fits.".into(),
    }
}

pub fn pegs_in_words(pegs: impl IntoIterator<Item = Peg>, link: &str) -> String {
    Some(listed(pegs, link)).filter(|words| !words.is_empty()).unwrap_or("nothing".into())
}
