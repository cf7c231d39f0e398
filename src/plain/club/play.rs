//! A match. The club holds it and judges every move, and the rival's moves are told as they come.

use crate::engine::club::matches::{Alert, BoardRace, Due, MatchView, Move, Race, State, Who};
use crate::engine::club::{Answer, Request};
use crate::engine::mastermind::Rules;
use crate::engine::playable::Characters;
use crate::plain::phrases::Axis;
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, challenge, lights, mastermind, question};
use crate::profile::club::MatchChoice;

const TOO_EARLY: &str = "that has to wait until the match is over";

struct Play {
    /// The match as it was last told.
    game: MatchView,
    has_told_of_invitation: bool,
    is_quiet: bool,
}

/// Starts, accepts or resumes the match with that member.
pub fn open_match(choice: &MatchChoice, cx: &mut Context) -> Done {
    let game = start(choice, cx)?;
    open_listed(&game, cx)
}

fn start(choice: &MatchChoice, cx: &mut Context) -> Result<MatchView, String> {
    let request = choice.request(cx.seeds.seed());
    let found = match cx.ask_club(request)? {
        Answer::Match(id) => cx.club().and_then(|club| club.find(id)).cloned(),
        _ => None,
    };
    let game = found.ok_or("the match cannot be read")?;
    cx.say_all(choice.remark_on(&game));
    Ok(game)
}

/// Accepts it first if it is an invitation.
pub fn open_listed(game: &MatchView, cx: &mut Context) -> Done {
    if game.state == State::Received {
        cx.ask_club(Request::Move(game.id, Move::Accept))?;
    }
    cx.open(Play { game: game.clone(), has_told_of_invitation: false, is_quiet: false });
    Ok(())
}

/// Declines, withdraws or resigns, after a question.
pub fn leave(game: &MatchView, cx: &mut Context) -> Done {
    let (way_out, (_, question)) = game.way_out.zip(game.question_before_leaving()).ok_or("the match is over")?;
    let request = Request::Move(game.id, way_out);
    let answered = move |is_yes, cx: &mut Context| Ok(if is_yes { cx.ask_club(request).map(drop) } else { Ok(()) }?);
    question::ask(question.join(" "), answered, cx);
    Ok(())
}

impl Play {
    /// Takes the match as the club has it, and returns it as it was. If it has gone, so does this place.
    fn update(&mut self, cx: &mut Context) -> Option<MatchView> {
        cx.announce_matches(Some(self.game.id));
        let Some(now) = cx.club().and_then(|club| club.find(self.game.id)).cloned() else {
            cx.say_exactly(self.game.farewell());
            cx.close();
            return None;
        };
        Some(std::mem::replace(&mut self.game, now))
    }

    fn tell_rival(&self, cx: &mut Context) {
        cx.say_exactly(format!("{}.", self.game.progress(Who::Rival)));
    }

    fn tell_turn(&mut self, cx: &mut Context) {
        let game = &self.game;
        cx.say_all(game.own_result().map(|result| result + "."));
        match (&game.race, game.due(), game.verdict()) {
            (race, _, Some(verdict)) => {
                if let Race::Mastermind(race) = race {
                    mastermind::in_match::tell_secret(race, cx);
                }
                cx.say_exactly(format!("{verdict}. {}", game.head_to_head()));
                cx.say("Type new to play again, or share.");
                if game.alert() == Some(Alert::Ended) {
                    cx.tell_club(Request::Move(game.id, Move::SeeEnd));
                }
            }
            (_, Due::Waiting, _) => cx.say_exactly(game.wait().unwrap_or_default()),
            (_, Due::Secret, _) => cx.say_exactly(format!("Type a secret for {}, or random.", game.rival)),
            (Race::Mastermind(race), ..) => {
                cx.say(format!("Guess {} of {}.", race.clues.len() + 1, race.rules.guesses_allowed()));
            }
            (Race::Lights(race), ..) => lights::in_match::tell_progress(race, cx),
        }
    }

    fn tell_invitation(&mut self, cx: &mut Context) {
        let is_invited = cx.club().and_then(|club| club.view()).is_some_and(|view| view.is_invited_again(&self.game));
        if !std::mem::replace(&mut self.has_told_of_invitation, is_invited) && is_invited {
            cx.say_exactly(format!("{} would play again. Type new to accept.", self.game.rival));
        }
    }

    /// Makes these moves in turn, as far as they are allowed, and tells what they changed.
    fn play(&mut self, moves: Vec<Move>, cx: &mut Context) -> Done {
        let id = self.game.id;
        let outcome = moves.into_iter().try_for_each(|play| cx.ask_club(Request::Move(id, play)).map(drop));
        let Some(before) = self.update(cx) else { return Ok(()) };
        match (&before.race, &self.game.race) {
            (Race::Mastermind(before), Race::Mastermind(now)) => mastermind::in_match::tell_change(before, now, cx),
            (Race::Lights(before), Race::Lights(now)) => lights::in_match::tell_change(before, now, cx),
            _ => {}
        }
        self.tell_news(&before, before.race != self.game.race, cx);
        Ok(outcome?)
    }

    fn tell_news(&mut self, before: &MatchView, has_moved: bool, cx: &mut Context) {
        let is_turn = before.state != self.game.state;
        if before.progress(Who::Rival) != self.game.progress(Who::Rival) && (is_turn || !self.is_quiet) {
            self.tell_rival(cx);
        }
        if is_turn || has_moved {
            self.tell_turn(cx);
        }
        self.tell_invitation(cx);
    }

    fn again(&mut self, _: &str, cx: &mut Context) -> Done {
        if self.game.is_open() {
            return Err(format!("{TOO_EARLY}. Type resign to give it up").into());
        }
        let game =
            start(&MatchChoice { rival: self.game.rival.clone(), terms: self.game.terms(), names_rules: false }, cx)?;
        cx.close();
        open_listed(&game, cx)
    }

    fn share(&mut self, _: &str, cx: &mut Context) -> Done {
        self.game.verdict().ok_or(TOO_EARLY)?;
        challenge::tell(cx.profile.share_match(&self.game, Characters::Ascii), cx);
        Ok(())
    }

    fn review(&mut self, _: &str, cx: &mut Context) -> Done {
        match &self.game.race {
            Race::Mastermind(race) if !self.game.is_open() => mastermind::in_match::review(race, cx),
            _ => Err(TOO_EARLY.into()),
        }
    }

    fn tell_line(&mut self, axis: Axis, typed: &str, cx: &mut Context) -> Done {
        match &self.game.race {
            Race::Mastermind(race) => mastermind::in_match::tell_row(race, typed, cx),
            // `row 2, column 3` is a press.
            Race::Lights(_) if typed.to_lowercase().contains("column") => {
                self.take_move(typed, cx).unwrap_or(Err("give a row and then a column, such as 2 3".into()))
            }
            Race::Lights(race) => lights::in_match::tell_line(race, axis, typed, cx),
        }
    }
}

impl Place for Play {
    fn remind(&mut self, cx: &mut Context) {
        if self.update(cx).is_some() {
            self.tell_rival(cx);
            self.tell_turn(cx);
            self.tell_invitation(cx);
        }
    }

    fn describe(&mut self, cx: &mut Context) {
        match cx.club().and_then(|club| club.find(self.game.id)).map(|game| game.race.clone()) {
            Some(Race::Mastermind(race)) => mastermind::in_match::describe(&race, cx),
            Some(Race::Lights(race)) => lights::in_match::describe(&race, cx),
            None => {}
        }
        self.remind(cx);
    }

    fn introduce(&mut self, cx: &mut Context) {
        let (game, terms) = (&self.game, self.game.terms());
        cx.say_exactly(format!("{}, against {}. {}", game.game().title(), game.rival, terms.how_to_win()));
        cx.say_all(self.how_to_move());
        self.describe(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        let (is_lights, is_open) = (matches!(self.game.race, Race::Lights(_)), self.game.is_open());
        let no_help = |_: &mut Self, _: &str, _: &mut Context| Err("a match has no tips and no hints".into());
        let leaving = |usage, help| Command::new(usage, help, |play: &mut Self, _, cx| leave(&play.game, cx));
        let commands = [
            Some(Command::new("row N", "that row", |play: &mut Self, typed, cx| play.tell_line(Axis::Row, typed, cx))),
            Command::new("column N", "that column", |play: &mut Self, typed, cx| {
                play.tell_line(Axis::Column, typed, cx)
            })
            .only_if(is_lights),
            Command::new("random", "lock a random secret", |play: &mut Self, _, cx| {
                let secret = play.code_rules().map(|rules| rules.random_code(&mut cx.seeds.secret_dice()));
                play.play(Vec::from_iter(secret.map(Move::Secret)), cx)
            })
            .only_if(self.game.due() == Due::Secret),
            Command::new("quiet", "stop or start telling each of the other's moves", |play: &mut Self, _, cx| {
                play.is_quiet ^= true;
                cx.say(if play.is_quiet { "Their moves will not be told." } else { "Their moves will be told." });
                Ok(())
            })
            .only_if(is_open),
            Command::new("tip", "says why there is none", no_help).only_if(is_open),
            Command::new("hint", "the same", no_help).only_if(is_open),
            Command::new("undo", "says why a move stays", |play: &mut Self, _, _| {
                Err(if play.code_rules().is_some() { "a guess cannot be taken back" } else { BoardRace::NO_UNDO }
                    .into())
            })
            .only_if(is_open),
            leaving("withdraw", "withdraw the invitation").only_if(matches!(self.game.state, State::Sent(_))),
            leaving("resign", "give the match up").only_if(is_open),
            Command::new("review", "once it is over, a verdict on each guess", Self::review).only_if(!is_lights),
            Some(Command::new("share", "the result, to copy", Self::share)),
            Some(Command::new("new", "once it is over, play again", Self::again)),
            Some(Command::new("score", "how your matches with this member have gone", |play: &mut Self, _, cx| {
                cx.say_exactly(play.game.head_to_head());
                Ok(())
            })),
        ];
        commands.into_iter().flatten().collect()
    }

    fn how_to_move(&self) -> Option<String> {
        self.game.is_open().then(|| match &self.game.race {
            Race::Mastermind(race) => mastermind::in_match::how_to_move(race),
            Race::Lights(race) => lights::in_match::how_to_move(race),
        })
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let moves = match &self.game.race {
            Race::Mastermind(race) => mastermind::in_match::typed_move(race, line)?.map(|play| vec![play]),
            Race::Lights(race) => lights::in_match::typed_moves(race, line)?,
        };
        Some(moves.map_err(Into::into).and_then(|moves| self.play(moves, cx)))
    }

    fn wake(&mut self, cx: &mut Context) {
        if let Some(before) = self.update(cx) {
            self.tell_news(&before, false, cx);
        }
    }

    fn code_rules(&self) -> Option<Rules> {
        if let Race::Mastermind(race) = &self.game.race { Some(race.rules) } else { None }
    }
}
