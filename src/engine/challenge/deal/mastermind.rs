//! The digits of Mastermind's deals.

use std::ops::RangeInclusive;

use super::GRADES;
use crate::engine::challenge::number::{Reader, Writer};
use crate::engine::grade::Grade;
use crate::engine::mastermind::{Clue, Code, Deal, Feedback, Rules};

const PEGS: RangeInclusive<usize> = 2..=6;
const COLOURS: RangeInclusive<usize> = 2..=9;
const PUZZLE_ROWS: RangeInclusive<usize> = 1..=11;

pub fn write_rules(rules: Rules, number: &mut Writer) {
    number.put_flag(rules.is_hard());
    number.put_flag(rules.is_bulls());
    if !rules.is_bulls() {
        number.put_one_of(rules.pegs(), PEGS);
        number.put_one_of(rules.colours(), COLOURS);
        number.put_flag(rules.repeats());
        number.put_flag(rules.blanks());
    }
}

pub fn read_rules(number: &mut Reader) -> Option<Rules> {
    let (is_hard, is_bulls) = (number.take_flag(), number.take_flag());
    if is_bulls {
        return Some(Rules::BULLS_AND_COWS.with_hard(is_hard));
    }
    let (pegs, colours) = (number.take_one_of(PEGS), number.take_one_of(COLOURS));
    Some(Rules::chosen(pegs, colours, number.take_flag(), number.take_flag()).ok()?.with_hard(is_hard))
}

pub fn write_secret(rules: Rules, secret: Code, number: &mut Writer) {
    write_rules(rules, number);
    write_code(rules, secret, number);
}

pub fn read_secret(number: &mut Reader) -> Option<Deal> {
    let rules = read_rules(number)?;
    Some(Deal::Secret(rules, read_code(rules, number)?))
}

/// The rows alone: the code follows from them.
pub fn write_puzzle(rules: Rules, grade: Grade, clues: &[Clue], number: &mut Writer) {
    write_rules(rules, number);
    number.put_one_of(grade, GRADES);
    number.put_one_of(clues.len(), PUZZLE_ROWS);
    for clue in clues {
        write_code(rules, clue.guess, number);
        number.put_one_of(clue.feedback, replies(rules));
    }
}

pub fn read_puzzle(number: &mut Reader) -> Option<Deal> {
    let (rules, grade, rows) = (read_rules(number)?, number.take_one_of(GRADES), number.take_one_of(PUZZLE_ROWS));
    let mut read_clue =
        || Some(Clue { guess: read_code(rules, number)?, feedback: number.take_one_of(replies(rules)) });
    Deal::puzzle(rules, grade, (0..rows).map(|_| read_clue()).collect::<Option<_>>()?)
}

fn write_code(rules: Rules, code: Code, number: &mut Writer) {
    code.pegs().for_each(|peg| number.put_one_of(peg, rules.palette().iter()));
}

fn read_code(rules: Rules, number: &mut Reader) -> Option<Code> {
    rules.code_of(&Vec::from_iter((0..rules.pegs()).map(|_| number.take_one_of(rules.palette().iter())))).ok()
}

fn replies(rules: Rules) -> impl Iterator<Item = Feedback> {
    let pegs = rules.pegs() as u8;
    (0..=pegs).flat_map(move |black| (0..=pegs - black).map(move |white| Feedback { black, white }))
}
