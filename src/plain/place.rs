//! A place in a dialogue: a menu, a game or a question, with the commands that it understands.

use std::error::Error;

use super::menu::{self, Entry};
use super::{Context, typed};
use crate::engine::mastermind::Rules;

/// An error is why nothing was done.
pub type Done = Result<(), Box<dyn Error>>;

/// One table of these drives dispatch, `help`, and the answer to a line that is not understood.
pub struct Command<P> {
    /// Its name, and then what may follow: `row N`.
    usage: &'static str,
    help: &'static str,
    /// It is given the rest of the line.
    run: fn(&mut P, &str, &mut Context) -> Done,
}

impl<P> Command<P> {
    pub fn new(usage: &'static str, help: &'static str, run: fn(&mut P, &str, &mut Context) -> Done) -> Self {
        Self { usage, help, run }
    }

    pub fn only_if(self, is_offered: bool) -> Option<Self> {
        is_offered.then_some(self)
    }
}

pub fn keyword(usage: &str) -> &str {
    usage.split([' ', ',']).next().unwrap_or(usage)
}

pub trait Place: Sized + 'static {
    /// What is due, in a line or two: for an empty line, and on coming back.
    fn remind(&mut self, cx: &mut Context);

    /// For `board`.
    fn describe(&mut self, cx: &mut Context) {
        self.remind(cx);
    }

    /// On arriving.
    fn introduce(&mut self, cx: &mut Context) {
        self.describe(cx);
    }

    /// Those that work now.
    fn commands(&self) -> Vec<Command<Self>> {
        Vec::new()
    }

    /// What can be chosen by its number or its name.
    fn entries(&self, _cx: &Context) -> Vec<Entry> {
        Vec::new()
    }

    /// A sentence on what [`Self::take_move`] understands.
    fn how_to_move(&self) -> Option<String> {
        None
    }

    /// Takes a line that is no command, unless it is no move either.
    fn take_move(&mut self, _line: &str, _cx: &mut Context) -> Option<Done> {
        None
    }

    /// Tells of whatever has changed without a line being typed. The profile has just been read afresh.
    fn wake(&mut self, _cx: &mut Context) {}

    /// Whether the next line has to stay hidden from others.
    fn is_secret(&self) -> bool {
        false
    }

    /// The rules of the Mastermind codes that its sentences name.
    fn code_rules(&self) -> Option<Rules> {
        None
    }
}

/// A [`Place`] without its type.
pub trait AnyPlace {
    fn remind(&mut self, cx: &mut Context);
    fn describe(&mut self, cx: &mut Context);
    fn introduce(&mut self, cx: &mut Context);
    fn wake(&mut self, cx: &mut Context);
    fn is_secret(&self) -> bool;
    fn code_rules(&self) -> Option<Rules>;
    /// Each command with its help.
    fn usages(&self) -> Vec<(&'static str, &'static str)>;
    /// What can be typed besides the commands.
    fn moves(&self, cx: &Context) -> Option<String>;
    /// `None` if the line is not understood.
    fn hear(&mut self, line: &str, cx: &mut Context) -> Option<Done>;
}

impl<P: Place> AnyPlace for P {
    fn remind(&mut self, cx: &mut Context) {
        Place::remind(self, cx);
    }

    fn describe(&mut self, cx: &mut Context) {
        Place::describe(self, cx);
    }

    fn introduce(&mut self, cx: &mut Context) {
        Place::introduce(self, cx);
    }

    fn wake(&mut self, cx: &mut Context) {
        Place::wake(self, cx);
    }

    fn is_secret(&self) -> bool {
        Place::is_secret(self)
    }

    fn code_rules(&self) -> Option<Rules> {
        Place::code_rules(self)
    }

    fn usages(&self) -> Vec<(&'static str, &'static str)> {
        self.commands().iter().map(|command| (command.usage, command.help)).collect()
    }

    fn moves(&self, cx: &Context) -> Option<String> {
        let sentences = Vec::from_iter(menu::how_to_choose(&self.entries(cx)).into_iter().chain(self.how_to_move()));
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn hear(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let (word, rest) = typed::split_command(line);
        let fits = |command: &Command<P>| keyword(command.usage) == word && (rest.is_empty() || command.usage != word);
        if let Some(command) = self.commands().into_iter().find(fits) {
            return Some((command.run)(self, rest, cx));
        }
        self.take_move(line, cx).or_else(|| {
            menu::find(self.entries(cx), line)?;
            // Another copy of the program may have played while the menu waited.
            cx.reload();
            menu::find(self.entries(cx), line).map(|(entry, rest)| entry.choose(rest, cx))
        })
    }
}
