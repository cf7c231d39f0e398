//! The club: joining it, its members, and the way into a match.

mod link;
mod play;
pub mod tables;

pub use link::ClubLink;
pub use play::open_match;

use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, typed};
use crate::engine::GameName;
use crate::engine::club::matches::{MatchView, State};
use crate::engine::club::{Answer, Name, Request};
use crate::engine::text::{capitalized, counted, listed};
use crate::profile::club::MatchChoice;

/// More are too many to listen to.
const SPOKEN_MEMBERS: usize = 20;

/// What somebody who has played here before may type without listening. Only the host can change a name.
const FIRST_MENU: [&str; 10] =
    ["mastermind", "life", "lights", "today", "learn", "statistics", "settings", "club", "continue", "challenge"];

/// The club, or first the question of a name.
pub fn open(cx: &mut Context) -> Done {
    cx.ask_club(Request::Look)?;
    if !ask_for_name(cx) {
        cx.open(Club { listed: listed_matches(cx) });
    }
    Ok(())
}

/// Says whether there was need.
pub fn ask_for_name(cx: &mut Context) -> bool {
    let is_stranger = cx.club().is_some_and(|club| club.is_stranger());
    if is_stranger {
        cx.open(Join);
    }
    is_stranger
}

pub fn entry(cx: &Context) -> Option<Entry> {
    cx.club().map(|club| Entry::new("Club", format!("Matches with the other members. {}", club.summary()), open))
}

struct Join;

impl Join {
    fn join(&mut self, typed: &str, cx: &mut Context) -> Done {
        let name: Name = typed.parse()?;
        cx.ask_club(Request::Join(name.clone()))?;
        cx.say_exactly(format!("Welcome to the club, {name}."));
        cx.close();
        Ok(())
    }
}

impl Place for Join {
    fn remind(&mut self, cx: &mut Context) {
        cx.say("Your name? Type it, or type back to play without joining.");
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say("This is a club. Its members share a table for each daily puzzle, and invite each other to matches.");
        self.remind(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![Command::new("name NAME", "join under a name that is also a command", Self::join)]
    }

    fn how_to_move(&self) -> Option<String> {
        Some(format!("A name has up to {} letters, in any script.", Name::WIDTH))
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        let word = typed::split_command(line).0;
        let is_habit = word.parse::<u8>().is_ok() || FIRST_MENU.contains(&word.as_str());
        Some(if is_habit {
            Err("type back first, for the menu. To have that as your name, type name before it".into())
        } else {
            self.join(line, cx)
        })
    }
}

struct Club {
    /// As they were last read out, so that a number keeps its meaning when an invitation comes.
    listed: Vec<MatchView>,
}

fn listed_matches(cx: &Context) -> Vec<MatchView> {
    cx.club().and_then(|club| club.view()).into_iter().flat_map(|view| view.listed_matches()).cloned().collect()
}

fn play(game: GameName, typed: &str, cx: &mut Context) -> Done {
    let rival = typed.parse().map_err(|_| "give a member's name too. Type members to hear them")?;
    let terms = cx.profile.usual_terms(game, &cx.limits, cx.today)?;
    open_match(&MatchChoice { rival, terms, names_rules: false }, cx)
}

/// The one invitation, the one from that member, or the one from that member to that game.
fn invitation(typed: &str, cx: &Context) -> Result<MatchView, &'static str> {
    let is_meant = |game: &MatchView| {
        let (rival, name) = (&game.rival, game.game());
        let ways =
            [String::new(), rival.to_string(), format!("{rival} {}", name.name()), format!("{rival} {}", name.title())];
        game.state == State::Received && ways.iter().any(|way| Name::folded(way) == Name::folded(typed))
    };
    match &Vec::from_iter(listed_matches(cx).into_iter().filter(is_meant))[..] {
        [] => Err("there is no such invitation"),
        [only] => Ok(only.clone()),
        _ => Err("there are several: give the member's name, and then the game if need be"),
    }
}

fn tell_members(typed: &str, cx: &mut Context) -> Done {
    let Answer::Members(members) = cx.ask_club(Request::FindMembers(typed.into()))? else { return Ok(()) };
    members.first().ok_or(if typed.is_empty() { "nobody else has joined yet" } else { "no member has such a name" })?;
    cx.say_exactly(format!("{}.", listed(members.iter().take(SPOKEN_MEMBERS), "and")));
    cx.say_all((members.len() > SPOKEN_MEMBERS).then_some("There are more. Type members and part of a name."));
    Ok(())
}

impl Place for Club {
    fn remind(&mut self, cx: &mut Context) {
        let view = cx.club().and_then(|club| club.view());
        let who = view.and_then(|it| {
            Some(format!("You are {}. {}.", it.name.as_ref()?, counted(it.members, "member", "members")))
        });
        cx.say(format!("Club. {}", who.unwrap_or_default()));
        cx.say_all(cx.club().and_then(|club| club.trouble()));
        self.listed = listed_matches(cx);
        menu::read_out(&self.entries(cx), cx);
        cx.say("To start a match, type mastermind or lights, and a member's name.");
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("mastermind NAME", "start, accept or resume a match with that member", |_, typed, cx| {
                play(GameName::Mastermind, typed, cx)
            }),
            Command::new("lights NAME", "the same in Lights Out", |_, typed, cx| {
                let has_title = typed.to_ascii_lowercase().starts_with("out ");
                play(GameName::Lights, if has_title { &typed["out ".len()..] } else { typed }, cx)
            }),
            Command::new(
                "accept NAME",
                "accept an invitation. If a member has sent two, add the game",
                |_, typed, cx| play::open_listed(&invitation(typed, cx)?, cx),
            ),
            Command::new("decline NAME", "decline one", |_, typed, cx| play::leave(&invitation(typed, cx)?, cx)),
            Command::new("members TEXT", "the other members, or those with that in their name", |_, typed, cx| {
                tell_members(typed, cx)
            }),
            Command::new("table GAME", "today's table for that game, or for all three", |_, typed, cx| {
                tables::tell_day(typed, cx.today, cx)
            }),
            Command::new("month", "the table for this month", |_, _, cx| tables::tell_month(cx.today, cx)),
        ]
    }

    fn entries(&self, _cx: &Context) -> Vec<Entry> {
        let entry = |game: MatchView| {
            let name = format!("{}, {}", game.rival, game.game().title());
            let about = format!("{}. {}.", capitalized(game.standing()), game.terms().in_words());
            Entry::new(&name, about, move |cx| play::open_listed(&game, cx))
        };
        self.listed.iter().cloned().map(entry).collect()
    }
}
