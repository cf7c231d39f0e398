//! Setting a secret for a friend who plays elsewhere.

use super::{rule_fields, telling};
use crate::engine::challenge::{Deal, Serial};
use crate::engine::dice::Dice;
use crate::engine::mastermind::{self, Code, Mode, Rules, SetupError};
use crate::engine::text::sentence;
use crate::plain::place::{Command, Done, Place};
use crate::plain::voice::spelt;
use crate::plain::{Context, challenge, settings};
use crate::profile::mastermind::Settings;

struct Secret {
    mode: Mode,
    serial: Serial,
    dice: Dice,
}

pub fn open(cx: &mut Context) -> Done {
    let (serial, dice) = (cx.seeds.game_id().into(), cx.seeds.hint_dice());
    cx.open(Secret { mode: Mode::Classic, serial, dice });
    Ok(())
}

impl Secret {
    fn rules(&self, cx: &Context) -> Result<Rules, SetupError> {
        Ok(Settings { mode: self.mode, ..cx.profile.settings.mastermind }.setup(None, cx.today, &cx.limits)?.rules)
    }

    fn send(&self, secret: Code, cx: &mut Context) -> Done {
        let deal = Deal::Mastermind(mastermind::Deal::Secret(self.rules(cx)?, secret));
        cx.say(format!("Your secret is {}.", spelt(secret)));
        challenge::tell(cx.profile.set_challenge(deal, self.serial), cx);
        Ok(())
    }

    fn choose(&mut self, mode: Mode, cx: &mut Context) -> Done {
        self.mode = mode;
        self.remind(cx);
        Ok(())
    }
}

impl Place for Secret {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(self.rules(cx).map_or_else(sentence, |rules| {
            let hard = if rules.is_hard() { " Your friend will play in hard mode." } else { "" };
            format!("Type a secret for your friend, or random. It is {}.{hard}", telling::kind_of_code(rules))
        }));
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("random", "send a random secret", |it, _, cx| {
                let secret = it.rules(cx)?.random_code(&mut it.dice);
                it.send(secret, cx)
            }),
            Command::new("bulls", "set a code of Bulls and Cows", |it, _, cx| it.choose(Mode::Bulls, cx)),
            Command::new("classic", "set a code of coloured pegs", |it, _, cx| it.choose(Mode::Classic, cx)),
        ]
    }

    fn how_to_move(&self) -> Option<String> {
        Some("Type a secret. Change a rule by its name, as in pegs 5, or hard on.".into())
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        if !telling::is_code(line) {
            return settings::hear(&rule_fields(), line, cx);
        }
        let secret = || -> Result<Code, Box<dyn std::error::Error>> { Ok(telling::typed_code(line, self.rules(cx)?)?) };
        Some(secret().and_then(|secret| self.send(secret, cx)))
    }
}
