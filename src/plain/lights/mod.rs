//! Lights Out: the choice of a board, and the way into a game.

mod editor;
mod explaining;
pub mod in_match;
mod play;
mod reading;

use super::menu::{self, Entry};
use super::place::{Command, Done, Place};
use super::{Context, game, learn, phrases, settings, typed};
use crate::engine::GameName;
use crate::engine::lights::ladder::{self, LEVELS};
use crate::engine::lights::{Grid, GridGame, Mode, Session, deal_game};
use crate::engine::playable::Daily;
use crate::profile::lights::{Defaults, FIELDS, Ladder, Menu};
use crate::profile::settings::Field;

struct Boards;

pub fn open_menu(cx: &mut Context) -> Done {
    cx.open(Boards);
    Ok(())
}

pub fn open_latest(cx: &mut Context) -> Done {
    open_menu(cx)?;
    cx.profile
        .latest_unfinished(Some(GameName::Lights))
        .map_or(Ok(()), |_| game::resume_latest(Some(GameName::Lights), cx))
}

pub fn open_game(mode: Mode, board: GridGame, cx: &mut Context) -> Done {
    game::open(cx.opener().lights(mode, board), cx)
}

pub fn open_daily(daily: Daily, cx: &mut Context) -> Done {
    open_game(Mode::Daily(daily), ladder::daily_game(daily.date), cx)
}

fn open_level(typed: &str, cx: &mut Context) -> Done {
    let level = if typed.is_empty() { cx.profile.usual_level() } else { typed::index(typed, LEVELS, "level")? + 1 };
    let reached = Ladder::of(&cx.profile).reached();
    if level > reached {
        return Err(format!("level {level} is locked: solve level {reached} first").into());
    }
    open_game(Mode::Level(level), Mode::Level(level).game().ok_or("that level has no board")?, cx)
}

fn deal(goal: Grid, par: usize, cx: &mut Context) -> Result<GridGame, Box<dyn std::error::Error>> {
    Ok(deal_game(goal, par, cx.seeds.seed(), &cx.begin_work())?)
}

fn open_free(mode: Menu, cx: &mut Context) -> Done {
    let choice = Defaults { mode, ..cx.profile.settings.lights };
    let rules = choice.rules(choice.shape()?);
    let par = choice.difficulty.par(&rules);
    cx.configure(|all| all.lights = choice);
    let saved = cx.profile.resumable_free_lights(&rules, || par).map(|saved| saved.game().clone());
    open_game(Mode::Free, saved.map_or_else(|| deal(Grid::dark(&rules), par, cx), Ok)?, cx)
}

pub fn open_editor(cx: &mut Context) -> Done {
    editor::open(cx.profile.lights_drawing(), cx)
}

/// All but the mode, which the entries choose.
fn rule_fields() -> Vec<&'static Field> {
    FIELDS.iter().filter(|field| field.place().1 != "mode").collect()
}

impl Place for Boards {
    fn remind(&mut self, cx: &mut Context) {
        cx.say(format!("Lights Out.{}", menu::names(&self.entries(cx))));
        game::offer_to_continue(Some(GameName::Lights), cx);
    }

    fn describe(&mut self, cx: &mut Context) {
        cx.say("Lights Out. Choose a mode.");
        game::offer_to_continue(Some(GameName::Lights), cx);
        menu::read_out(&self.entries(cx), cx);
        game::offer_first_lesson::<Session>(cx);
    }

    fn commands(&self) -> Vec<Command<Self>> {
        vec![
            Command::new("continue", "go back to the unfinished game", |_, _, cx| {
                game::resume_latest(Some(GameName::Lights), cx)
            }),
            Command::new("stars", "the levels that you have solved at par, without help", |_, _, cx| {
                let ladder = Ladder::of(&cx.profile);
                let starred = (1..=LEVELS).filter(|&level| ladder.has_star(level)).map(|level| level as i64);
                cx.say(format!("Stars: {}.", phrases::named_numbers("level", &Vec::from_iter(starred))));
                Ok(())
            }),
        ]
    }

    fn entries(&self, cx: &Context) -> Vec<Entry> {
        let (fields, daily) = (rule_fields(), cx.profile.standing(GameName::Lights, cx.today, cx.today));
        let (board, variant) = fields.split_at(fields.iter().position(|field| field.label == "States").unwrap_or(0));
        let values = |fields: &[&'static Field]| settings::values(fields.iter().copied(), cx);
        let levels = format!("You have reached level {} of {LEVELS}.", Ladder::of(&cx.profile).reached());
        vec![
            Entry::new("Free play", values(board), |cx| open_free(Menu::Free, cx)),
            Entry::taking("Levels", levels, open_level),
            Entry::taking("Daily", format!("{}.", daily.state()), |day, cx| {
                open_daily(typed::daily(day, cx.today)?, cx)
            }),
            Entry::new("Editor", "Your own board, and your own goal.", open_editor),
            Entry::new("Variants", format!("Free play under other rules. {}", values(variant)), |cx| {
                open_free(Menu::Variants, cx)
            }),
            learn::entry(GameName::Lights, cx),
        ]
    }

    fn how_to_move(&self) -> Option<String> {
        Some(
            "Level may take a number, and daily a date. Change a rule by its name, as in size 7 by 4, or wrap on."
                .into(),
        )
    }

    fn take_move(&mut self, line: &str, cx: &mut Context) -> Option<Done> {
        settings::hear(&rule_fields(), line, cx)
    }
}
