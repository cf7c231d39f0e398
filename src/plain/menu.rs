//! Entries that are chosen by their number or their name.

use super::place::Done;
use super::{Context, typed};
use crate::engine::text::listed;

type Choose = Box<dyn FnOnce(&str, &mut Context) -> Done>;

pub struct Entry {
    name: String,
    about: String,
    choose: Choose,
}

impl Entry {
    /// Whatever follows its name goes to the place that it opens.
    pub fn new(name: &str, about: impl Into<String>, open: impl FnOnce(&mut Context) -> Done + 'static) -> Self {
        Self::taking(name, about, |rest, cx| open(cx).map(|()| cx.pass_on(rest)))
    }

    /// One that reads what follows its name, such as a date.
    pub fn taking(
        name: &str,
        about: impl Into<String>,
        choose: impl FnOnce(&str, &mut Context) -> Done + 'static,
    ) -> Self {
        Self { name: name.replace('&', "and"), about: about.into(), choose: Box::new(choose) }
    }

    pub fn choose(self, rest_of_line: &str, cx: &mut Context) -> Done {
        (self.choose)(rest_of_line, cx)
    }
}

/// The entry that a line begins with, and the rest of that line.
pub fn find(mut entries: Vec<Entry>, line: &str) -> Option<(Entry, &str)> {
    let (first, rest) = typed::split_command(line);
    let (index, rest) = match first.parse::<usize>() {
        Ok(number) => (number.checked_sub(1).filter(|&index| index < entries.len())?, rest),
        Err(_) => typed::find_name(entries.iter().map(|entry| entry.name.as_str()), line)?,
    };
    Some((entries.swap_remove(index), rest))
}

/// One line of numbers and names.
pub fn names(entries: &[Entry]) -> String {
    String::from_iter(entries.iter().zip(1..).map(|(entry, number)| format!(" {number}, {}.", entry.name)))
}

pub fn read_out(entries: &[Entry], cx: &mut Context) {
    cx.say_all(entries.iter().zip(1..).map(|(entry, number)| format!("{number}, {}. {}", entry.name, entry.about)));
}

pub fn how_to_choose(entries: &[Entry]) -> Option<String> {
    let names = listed(entries.iter().map(|entry| &entry.name), "or");
    (!entries.is_empty()).then(|| format!("Choose by number or by name: {names}."))
}
