//! The player's notes, which keep what a listener would otherwise have to hold in mind.

use super::play::Play;
use super::telling::{pegs_in_words, typed_peg};
use crate::engine::mastermind::session::{Command as Move, Phase};
use crate::engine::mastermind::{Mark, PegSet};
use crate::engine::text::capitalized;
use crate::plain::game::GamePlace;
use crate::plain::place::{Command, Done};
use crate::plain::{Context, phrases, typed};

/// What each slot may hold. Slots that are alike are told together.
pub fn slots_in_words(slots: &[PegSet]) -> String {
    let sentence = |(first, pegs): (usize, &PegSet)| {
        let alike = Vec::from_iter(slots.iter().zip(1..).filter(|(other, _)| *other == pegs).map(|(_, slot)| slot));
        let name = capitalized(&phrases::named_numbers("slot", &alike));
        (!slots[..first].contains(pegs)).then(|| format!("{name}: {}.", pegs_in_words(pegs.iter(), "or")))
    };
    phrases::joined(slots.iter().enumerate().map(sentence))
}

impl Play {
    pub(super) fn notes_commands(&self) -> Vec<Command<Self>> {
        if self.phase() != Phase::Guessing || self.session().check_notes().is_err() {
            return Vec::new();
        }
        vec![
            Command::new("notes", "what your notes leave for each slot", |play: &mut Self, _, cx| {
                play.tell_notes(cx);
                Ok(())
            }),
            Command::new(
                "cross COLOURS in SLOTS",
                "cross them out in your notes, as in cross 1 2 in 4. With no slots, it is everywhere",
                |play, typed, cx| play.mark(typed, PegSet::without, cx),
            ),
            Command::new("keep COLOURS in SLOTS", "cross out all the others", |play, typed, cx| {
                play.mark(typed, |_, named| named, cx)
            }),
            Command::new("allow COLOURS in SLOTS", "bring them back. Alone, it clears the notes", |play, typed, cx| {
                let all = String::from_iter(play.rules().palette().iter().map(|peg| peg.to_string()));
                play.mark(
                    if typed.is_empty() { &all } else { typed },
                    |open, named| open.iter().chain(named.iter()).collect(),
                    cx,
                )
            }),
        ]
    }

    pub(super) fn tell_notes(&self, cx: &mut Context) {
        let notes = self.session().notes();
        cx.say(format!("Notes. {}", slots_in_words(notes.open())));
        if !notes.required().is_empty() {
            cx.say(format!("The code has {}.", pegs_in_words(notes.required(), "and")));
        }
        cx.say_all(notes.capped().into_iter().map(|(peg, most)| format!("At most {most} of colour {peg}.")));
    }

    /// `change` takes a slot's open colours and the named ones, and gives those to leave open.
    fn mark(&mut self, typed: &str, change: fn(PegSet, PegSet) -> PegSet, cx: &mut Context) -> Done {
        let (rules, typed) = (self.rules(), typed.to_lowercase());
        let digits = |text: &str| {
            let words = ["out", "slots", "slot", "and", "or", ","]
                .iter()
                .fold(text.to_owned(), |text, word| text.replace(word, " "));
            Vec::from_iter(words.chars().filter(|character| !character.is_whitespace()))
        };
        let (colours, slots) =
            typed.split_once("in").map_or((&*typed, None), |(colours, slots)| (colours, Some(slots)));
        let named = digits(colours).into_iter().map(|digit| typed_peg(digit, rules)).collect::<Result<PegSet, _>>()?;
        let slot = |digit: char| typed::index(&digit.to_string(), rules.pegs(), "slot");
        let slots: Vec<_> = match slots {
            Some(slots) => digits(slots).into_iter().map(slot).collect::<Result<_, _>>()?,
            None => (0..rules.pegs()).collect(),
        };
        if named.len() == 0 || slots.is_empty() {
            return Err("name the colours, and then any slots, as in cross 1 2 in 4".into());
        }
        for slot in (0..rules.pegs()).filter(|slot| slots.contains(slot)) {
            let open = change(self.session().notes().open()[slot], named);
            self.apply(Move::Mark(Mark::Keep(slot, open)), cx)?;
        }
        cx.say(slots_in_words(self.session().notes().open()));
        Ok(())
    }
}
