//! The first menu.

use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, challenge, club, game, learn, life, lights, mastermind, settings, statistics, today};
use crate::engine::GameName;
use crate::engine::challenge::Challenge;

pub struct Home;

fn open_game(game: GameName, cx: &mut Context) -> Done {
    match game {
        GameName::Mastermind => mastermind::open_menu(None, cx),
        GameName::Life => life::open_plane(None, None, cx),
        GameName::Lights => lights::open_menu(cx),
    }
}

impl Place for Home {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("pegboard.{}", menu::names(&self.entries(cx))));
        game::offer_to_continue(None, cx);
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say("pegboard. Type a number or a name.");
        game::offer_to_continue(None, cx);
        menu::read_out(&self.entries(cx), cx);
        cx.say("To play a friend by text, type challenge.");
    }

    /// Continue has no number, so that the others always keep theirs.
    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("continue", "go back to the unfinished game that you played last", |_, _, cx| {
                game::resume_latest(None, cx)
            }),
            Command::new(
                "challenge, or challenge secret",
                "set a secret or draw a board for a friend",
                |_, rest, cx| challenge::open_menu(rest, cx),
            ),
            Command::new(
                "play CHALLENGE",
                "play a friend's challenge. Pasting the whole message works too",
                |_, typed, cx| challenge::open(Challenge::read(typed, &cx.limits)?, cx),
            ),
        ]
    }

    fn entries(&self, cx: &Context) -> Vec<Entry> {
        let games = GameName::ALL.map(|game| Entry::new(game.title(), game.about(), move |cx| open_game(game, cx)));
        let others = [
            Entry::new("Today", "A puzzle a day in each game, the same for everyone.", today::open),
            Entry::new("Learn", "Short lessons that teach each game by doing.", |cx| learn::open(None, cx)),
            Entry::new("Statistics", "Your wins, averages and streaks.", statistics::open),
            Entry::new("Settings", "How pegboard and each game start.", settings::open),
        ];
        games.into_iter().chain(others).chain(club::entry(cx)).collect()
    }
}
