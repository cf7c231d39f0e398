//! A game in any mode: its moves, and which commands it has in each phase.

use super::telling;
use crate::engine::Control;
use crate::engine::dice::Dice;
use crate::engine::mastermind::duel::Names;
use crate::engine::mastermind::lesson::Goal;
use crate::engine::mastermind::session::{Command as Move, Event, Phase};
use crate::engine::mastermind::{Code, Feedback, Mode, Rules, Session};
use crate::engine::playable::Playable;
use crate::plain::game::{self, GamePlace, InWords};
use crate::plain::place::{Command, Done, Place};
use crate::plain::voice::spelt;
use crate::plain::{Context, typed};
use crate::profile::lifecycle::TrackedGame;
use crate::profile::mastermind::{DUEL_SCORE, rating};

pub struct Play {
    pub(super) game: TrackedGame<Session>,
    /// For hints and random secrets.
    pub(super) dice: Dice,
}

impl InWords for Session {
    fn open_place(game: TrackedGame<Self>, cx: &mut Context) -> Done {
        let mut play = Play { game, dice: cx.seeds.hint_dice() };
        if let Some(search) = play.session().puzzle_search() {
            let found = search.run(&cx.begin_work())?;
            play.apply(Move::Take(found), cx)?;
        }
        cx.open(play);
        Ok(())
    }
}

impl GamePlace for Play {
    type Session = Session;

    fn game(&self) -> &TrackedGame<Session> {
        &self.game
    }
}

/// `1 0`, `10` or `1 black 0 white`.
pub fn typed_reply(text: &str) -> Option<Feedback> {
    const WORDS: [&str; 9] = ["black", "blacks", "white", "whites", "bull", "bulls", "cow", "cows", "and"];
    let spaced = if text.len() == 2 { spelt(text) } else { text.to_owned() };
    let [black, white] = typed::numbers(&spaced, &WORDS)?[..] else { return None };
    // Swapped words would be taken for the opposite reply.
    let has_whites_first = text.to_lowercase().find('w').zip(text.to_lowercase().find('b')).is_some_and(|(w, b)| w < b);
    let (black, white) = if has_whites_first { (white, black) } else { (black, white) };
    Some(Feedback { black: black.try_into().ok()?, white: white.try_into().ok()? })
}

impl Play {
    pub(super) fn rules(&self) -> Rules {
        self.session().setup().rules
    }

    pub(super) fn mode(&self) -> Mode {
        self.session().setup().mode
    }

    pub(super) fn phase(&self) -> Phase {
        self.session().phase()
    }

    pub(super) fn goal(&self) -> Option<&Goal> {
        self.session().lesson_game().map(|game| game.goal())
    }

    pub(super) fn apply(&mut self, command: Move, cx: &mut Context) -> Done {
        let events = self.game.apply(command, &cx.limits, &mut cx.profile)?;
        self.tell_events(&events, cx);
        Ok(())
    }

    pub(super) fn tell_events(&mut self, events: &[Event], cx: &mut Context) {
        for event in events {
            match *event {
                Event::SecretLocked => cx.say("The secret is locked."),
                Event::RowsChanged | Event::WrongTry => self.tell_try(cx),
                Event::WrongAnswer(code, objection) => cx.say(objection.against(code, self.rules())),
                Event::Helped => game::tell_cost_of_help(&self.game, cx),
                Event::Suggested(_) | Event::SuggestedReply(_) | Event::RolesSwapped => {}
            }
        }
    }

    /// Says what is due after a move, or else how the game has ended.
    pub(super) fn go_on(&mut self, cx: &mut Context) -> Done {
        if self.is_over() {
            game::check_day(&mut self.game, cx);
        }
        self.remind(cx);
        if let Some(round) = self.session().rated_round().filter(|_| !self.game.is_practice()) {
            cx.begin_work();
            // It is never long, and stopping it would lose the game's skill.
            let review = round.review(&Control::new())?;
            cx.profile.change(rating(self.game.id(), self.session().record_name(), review.skill));
            cx.say(review.summary());
        }
        Ok(())
    }

    fn enter(&mut self, code: Code, cx: &mut Context) -> Done {
        self.apply(Move::Enter(code), cx)?;
        self.go_on(cx)
    }

    fn enter_typed(&mut self, line: &str, cx: &mut Context) -> Done {
        let rules = self.rules();
        let code = match (self.phase(), telling::typed_code(line, rules)) {
            (Phase::Over, _) => return Err("the game is over. Type new for another".into()),
            (Phase::HandOver | Phase::Interval, _) => return Err("type ready first".into()),
            (Phase::Watching, _) => return Err("the computer is guessing. Type next for its next guess".into()),
            // The usual refusal names a peg, and the other player may be listening.
            (_, Err(_)) if self.is_secret() => {
                return Err(format!("a secret is {}", telling::kind_of_code(rules)).into());
            }
            (_, code) => code?,
        };
        self.enter(code, cx)
    }

    fn lock_random(&mut self, _: &str, cx: &mut Context) -> Done {
        let code = self.rules().random_code(&mut self.dice);
        if self.mode() == Mode::Computer {
            cx.say(format!("Your code is {}.", spelt(code)));
        }
        self.enter(code, cx)
    }

    fn name_players(&mut self, typed: &str, cx: &mut Context) -> Done {
        let both = [" and ", ",", " "].into_iter().find_map(|gap| {
            let at = typed.to_ascii_lowercase().find(gap)?;
            Some((&typed[..at], &typed[at + gap.len()..]))
        });
        let (one, two) = both.ok_or("give both names, as in players Ann and Ben")?;
        let names = Names::try_from([one.to_owned(), two.to_owned()])?;
        self.apply(Move::Name(names.clone()), cx)?;
        cx.profile.change(DUEL_SCORE.amend(move |score| score.name(&names)));
        self.go_on(cx)
    }

    fn deal_again(&mut self, _: &str, cx: &mut Context) -> Done {
        let next = match self.session().lesson() {
            Some(lesson) => cx.opener().fresh(Session::begin(lesson)),
            None => cx.opener().next_mastermind(self.session().setup()),
        };
        game::replace(next, cx)
    }

    fn undo(&mut self, _: &str, _: &mut Context) -> Done {
        Err(match self.phase() {
            Phase::Replying => "to change a reply, type mend, the row, and the right reply",
            _ => "a guess cannot be taken back, as its reply is known",
        }
        .into())
    }
}

impl Place for Play {
    fn remind(&mut self, cx: &mut Context) {
        self.prepare_computer_guess(cx);
        self.tell_turn(cx);
    }

    fn describe(&mut self, cx: &mut Context) {
        self.tell_board(cx);
        game::tell_aim(&self.game, cx);
        self.remind(cx);
    }

    fn introduce(&mut self, cx: &mut Context) {
        self.tell_opening(cx);
        self.describe(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let (phase, is_lesson, is_duel) = (self.phase(), self.mode() == Mode::Lesson, self.mode() == Mode::TwoPlayer);
        let own = [
            Command::new("random", "lock a random secret", Self::lock_random).only_if(phase == Phase::Setting),
            Command::new("ready", "go on, once the keyboard has changed hands", |play: &mut Self, _, cx| {
                play.apply(Move::Proceed, cx)?;
                play.go_on(cx)
            })
            .only_if(matches!(phase, Phase::HandOver | Phase::Interval)),
            Command::new(
                "players NAME and NAME",
                "name the two players. The first sets the first code",
                Self::name_players,
            )
            .only_if(is_duel && phase != Phase::Over),
            Command::new("undo", "says why a guess stays", Self::undo).only_if(phase != Phase::Over),
            Command::new("restart", "begin this lesson again", Self::deal_again).only_if(is_lesson),
            Some(Command::new("new", "a new game like this one", Self::deal_again)),
        ];
        let others = [
            Self::reading_commands(),
            self.computer_commands(),
            self.helping_commands(),
            self.notes_commands(),
            self.review_commands(),
        ];
        others.into_iter().flatten().chain(own.into_iter().flatten()).chain(game::commands(self)).collect()
    }

    fn how_to_move(&self) -> Option<String> {
        let [black, white] = self.rules().reply_names();
        match self.phase() {
            Phase::Setting | Phase::Guessing => Some(format!("Type a code: {}.", telling::kind_of_code(self.rules()))),
            Phase::Replying | Phase::Scoring => Some(format!("Type a reply as two numbers: {black}s, then {white}s.")),
            _ => None,
        }
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        if matches!(self.phase(), Phase::Replying | Phase::Scoring) {
            return typed_reply(line).map(|reply| self.reply(reply, cx));
        }
        telling::is_code(line).then(|| self.enter_typed(line, cx))
    }

    fn is_secret(&self) -> bool {
        self.mode() == Mode::TwoPlayer && self.phase() == Phase::Setting
    }

    fn code_rules(&self) -> Option<Rules> {
        Some(self.rules())
    }
}
