//! Tips, hints and the coach.

use super::notes::slots_in_words;
use super::play::Play;
use super::telling::{codes, still_fit};
use crate::engine::mastermind::lesson::{FEW_CODES, Goal};
use crate::engine::mastermind::session::{Command as Move, Event, Phase};
use crate::engine::mastermind::{Clue, Mode, coach};
use crate::engine::text::counted;
use crate::engine::tip::Rung;
use crate::plain::Context;
use crate::plain::game::{self, GamePlace};
use crate::plain::place::{Command, Done};
use crate::plain::voice::spelt;

impl Play {
    pub(super) fn helping_commands(&self) -> Vec<Command<Self>> {
        let is_due = matches!(self.phase(), Phase::Guessing | Phase::Scoring);
        let has_coach = is_due && !matches!(self.mode(), Mode::Puzzle | Mode::Lesson);
        let is_aided = is_due && matches!(self.goal(), Some(Goal::Win { is_aided: true, .. }));
        let has_split = self.session().lesson_game().and_then(|game| game.verdict()?.split.as_ref()).is_some();
        let commands = [
            Command::new("tip", "where to look. Type it again for why, and again for what follows", Self::tip)
                .only_if(is_due),
            Command::new("hint", "a random code that fits every reply", Self::hint).only_if(is_due),
            Command::new("coach, or coach CODE", "what still fits, or what that guess is worth", Self::coach)
                .only_if(has_coach),
            Command::new("weigh CODE", "the worst case of a guess, without playing it", Self::weigh).only_if(is_aided),
            Command::new("split", "which codes give each reply to your last try", Self::tell_split).only_if(has_split),
        ];
        commands.into_iter().flatten().collect()
    }

    fn tip(&mut self, _: &str, cx: &mut Context) -> Done {
        let step = match self.session().tip() {
            Some((_, Rung::Where | Rung::Why)) => Move::ClimbTip,
            _ => Move::Take(self.session().tip_search().run(&cx.begin_work())?),
        };
        let events = self.game.apply(step, &cx.limits, &mut cx.profile)?;
        let (tip, rung) = self.session().tip().ok_or("there is no tip now")?;
        game::tell_rung(&tip.sentences[rung as usize], rung, cx);
        match rung {
            // The eye finds the rows that a tip is about, but the ear has to be given them.
            Rung::Where => {
                let played = tip.rows.iter().filter(|&&row| row < self.session().clues().len());
                cx.say_all(played.map(|&row| self.row(row)));
            }
            Rung::What if tip.writes_notes() => self.tell_notes(cx),
            Rung::Why | Rung::What => {}
        }
        self.tell_events(&events, cx);
        Ok(())
    }

    fn hint(&mut self, _: &str, cx: &mut Context) -> Done {
        let events = self.game.apply(Move::Hint(&mut self.dice), &cx.limits, &mut cx.profile)?;
        if let Some(Event::Suggested(code)) = events.first() {
            cx.say(format!("{} fits every reply.", spelt(code)));
        }
        self.tell_events(&events, cx);
        Ok(())
    }

    fn coach(&mut self, typed: &str, cx: &mut Context) -> Done {
        let (rules, clues) = (self.rules(), self.session().clues());
        let guess = (!typed.is_empty()).then(|| rules.code(typed)).transpose()?;
        let advice = coach::advice(rules, clues, guess, &cx.begin_work())?;
        match advice.row {
            Some(split) => {
                let verdict = match coach::objection(clues, split.guess) {
                    Some(objection) => objection.against(split.guess, rules),
                    None => "It could be the secret.".into(),
                };
                let (worst, all) = (counted(split.worst_case(), "code", "codes"), still_fit(advice.candidates));
                cx.say(format!(
                    "{all}. {} leaves {worst} at worst, and {:.1} on average. {verdict}",
                    spelt(split.guess),
                    split.expected()
                ));
            }
            None => cx.say(format!("{}. {}", still_fit(advice.candidates), slots_in_words(&advice.slots))),
        }
        self.apply(Move::UseCoach, cx)
    }

    fn weigh(&mut self, typed: &str, cx: &mut Context) -> Done {
        let (guess, game) = (self.rules().code(typed)?, self.session().lesson_game().ok_or("that is for lessons")?);
        cx.say(format!(
            "{} leaves {} at worst.",
            spelt(guess),
            counted(game.split(guess).worst_case(), "code", "codes")
        ));
        Ok(())
    }

    fn tell_split(&mut self, _: &str, cx: &mut Context) -> Done {
        let game = self.session().lesson_game().ok_or("that is for lessons")?;
        let split = game.verdict().and_then(|verdict| verdict.split.as_ref()).ok_or("play a guess first")?;
        for &(feedback, count) in &split.parts {
            let left = match split.candidates() {
                ..=FEW_CODES => codes(&game.codes_giving(Clue { guess: split.guess, feedback })),
                _ => counted(count, "code", "codes"),
            };
            cx.say(format!("{}: {left}.", self.rules().spell(feedback)));
        }
        Ok(())
    }
}
