//! A question that takes yes or no.

use super::Context;
use super::place::{Done, Place};

type Answered = Box<dyn FnOnce(bool, &mut Context) -> Done>;

pub struct Question {
    text: String,
    answered: Option<Answered>,
}

pub fn ask(text: String, answered: impl FnOnce(bool, &mut Context) -> Done + 'static, cx: &mut Context) {
    cx.open(Question { text, answered: Some(Box::new(answered)) });
}

impl Place for Question {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("{} Type yes or no.", self.text));
    }

    fn how_to_move(&self) -> Option<String> {
        Some("A question is waiting: type yes or no.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let is_yes = match line.to_lowercase().as_str() {
            "yes" | "y" => true,
            "no" | "n" => false,
            _ => return None,
        };
        cx.close();
        Some(self.answered.take()?(is_yes, cx))
    }
}
