//! Whole patterns on the open plane: finding, opening, placing and writing them.

use std::error::Error;

use super::objects::{self, Coordinates};
use super::plane::{Plane, typed_points};
use super::universe;
use crate::engine::life::formats::{self, ReadOptions, Reading, WriteOptions};
use crate::engine::life::session::{Command as Move, Edit, Snapshot, Source};
use crate::engine::life::soup::Soup;
use crate::engine::life::{AnyPattern, Bounds, Format, Point, library, source};
use crate::engine::text::ascii_digits;
use crate::engine::text::{counted, listed, sentence};
use crate::plain::place::{Command, Done, Place};
use crate::plain::{Context, question, typed, voice};

/// That of the soups in a search, which mostly leave few enough objects to listen to.
const USUAL_SOUP_SIDE: u32 = 16;
/// A soup's name has its seed in it, so the seed is kept short.
const SOUP_SEEDS: u64 = 100_000;
const LONGEST_SHARED: usize = 20_000;

impl Plane {
    pub(super) fn pattern_commands() -> [Command<Self>; 9] {
        [
            Command::new(
                "open NAME",
                "a pattern from the library, a file, an apgcode, or RLE text",
                |plane: &mut Self, name, cx| {
                    let reading = plane.read(name, cx)?;
                    plane.open_reading(reading, cx).map(|()| plane.describe(cx))
                },
            ),
            Command::new("library, or library WORDS", "the patterns by kind, or those that match", |_, words, cx| {
                tell_library(words, cx)
            }),
            Command::new("recent, or recent N", "your last drawings, or open that one", Self::recent),
            Command::new("new", "an empty plane", |plane, _, cx| {
                plane.universe.open(Source::Empty, cx).map(|()| plane.remind(cx))
            }),
            Command::new("soup, or soup SIDE", "a square of random cells", Self::sow),
            Command::new(
                "put NAME at X Y",
                "add a pattern, with its top left there. Add turn for each quarter turn, or mirror",
                Self::put,
            ),
            Command::new(
                "erase N, or erase X Y to X Y",
                "empty the rectangle of that object, or between two corners",
                |plane, typed, cx| {
                    let area = plane.typed_area(typed, cx)?;
                    plane.change([Move::Edit(Edit::Clear(area))], cx)
                },
            ),
            Command::new(
                "write FILE",
                "write the pattern to a file whose name ends in .rle, .cells, .lif or .mc",
                Self::write,
            ),
            Command::new("share", "the pattern as RLE text, to copy", |plane, _, cx| {
                let (pattern, control) = (plane.universe.pattern(None, cx)?, cx.begin_work());
                let budget = plane.universe.session.resources().budget(&control);
                let options = WriteOptions { most_bytes: LONGEST_SHARED, budget, ..WriteOptions::default() };
                formats::write(&pattern, Format::Rle, options)?.text.lines().for_each(|line| cx.say_exactly(line));
                Ok(())
            }),
        ]
    }

    fn read(&self, name: &str, cx: &mut Context) -> Result<Reading, Box<dyn Error>> {
        let (name, control) = (name.trim_matches(['"', '\'']), cx.begin_work());
        let budget = self.universe.session.resources().budget(&control);
        let near = Vec::from_iter(library::entries().filter(|entry| name.len() < 200 && entry.matches(name)).take(6));
        match source::resolve(name, ReadOptions { tables: cx.host.tables(), ..ReadOptions::within(budget) }) {
            Some(reading) => Ok(reading?),
            None if name.is_empty() => Err("name a pattern, such as glider. Library lists them".into()),
            None if name.contains(['/', '.', '\\']) => Ok(cx
                .host
                .read_pattern(name, budget)
                .map_err(|why| format!("cannot read {}: {why}", voice::quoted(name)))?),
            None if near.is_empty() => {
                Err(format!("the library has no {}. Type library for its patterns", voice::quoted(name)).into())
            }
            None => Err(format!("say which: {}", listed(near.iter().map(|entry| entry.name), "or")).into()),
        }
    }

    pub(super) fn open_reading(&mut self, Reading { pattern, warnings }: Reading, cx: &mut Context) -> Done {
        let about = library::entry_of(&pattern).map(|entry| format!("{}: {}.", entry.title(), entry.about));
        self.universe.open(Source::Pattern(pattern), cx)?;
        cx.say_all(warnings.into_iter().map(sentence).chain(about));
        Ok(())
    }

    fn recent(&mut self, typed: &str, cx: &mut Context) -> Done {
        let mut saves = universe::recent(cx);
        if typed.is_empty() {
            saves.first().ok_or("nothing is saved yet")?;
            cx.say_all(
                saves
                    .iter()
                    .zip(1..)
                    .map(|(saved, number)| format!("{number}, {:.60}: {:.60}.", saved.title, saved.summary)),
            );
            return Ok(());
        }
        let saved = saves.swap_remove(typed::index(typed, saves.len(), "number")?);
        self.universe.resume(saved, cx).map(|()| self.describe(cx))
    }

    fn sow(&mut self, typed: &str, cx: &mut Context) -> Done {
        let side = match typed {
            "" => USUAL_SOUP_SIDE,
            _ => typed::index(typed, cx.limits.life.soup_side as usize, "side")? as u32 + 1,
        };
        let soup = Soup { width: side, height: side, percent: 35, seed: cx.seeds.seed() % SOUP_SEEDS };
        self.universe.open(Source::Soup(soup), cx).map(|()| self.describe(cx))
    }

    fn put(&mut self, typed: &str, cx: &mut Context) -> Done {
        const HOW: &str = "give a pattern and a place, as in put glider at 10 0 turn";
        let at = typed.to_ascii_lowercase().rfind(" at ").ok_or(HOW)?;
        let (name, rest) = (&typed[..at], ascii_digits(&typed[at + " at ".len()..]).to_lowercase());
        let (moves, place): (Vec<_>, Vec<_>) =
            rest.split_whitespace().partition(|word| ["turn", "mirror"].contains(word));
        let at: Point =
            typed_points(&place.join(" ")).filter(|points| points.len() == 1 && moves.len() < 8).ok_or(HOW)?.remove(0);
        let (AnyPattern { mut cells, rule, generation, .. }, control) = (self.read(name, cx)?.pattern, cx.begin_work());
        let budget = self.universe.session.resources().budget(&control);
        for word in moves {
            cells =
                cells.edited(|layer| if word == "turn" { layer.rotated(budget) } else { layer.mirrored(budget) })?;
        }
        let bounds = cells.bounds().ok_or("there are no live cells in that")?;
        let cells = cells.shifted(&-&bounds.x, &-&bounds.y, budget)?;
        let placed = Bounds { x: at.x.clone(), y: at.y.clone(), ..bounds };
        self.universe.apply(
            Move::Edit(Edit::Stamp { added: Snapshot { cells, rule, generation }, at, brings_rule: true }),
            cx,
        )?;
        cx.say(format!("Put at {}.", objects::area(&placed, Coordinates::XAndY)));
        self.tell_summary(cx);
        Ok(())
    }

    fn write(&mut self, typed: &str, cx: &mut Context) -> Done {
        let (path, resources) = (typed.trim_matches(['"', '\'']).to_owned(), self.universe.session.resources());
        if path.is_empty() {
            return Err("name a file, such as mine.rle".into());
        }
        let (pattern, question) =
            (self.universe.pattern(None, cx)?, format!("{} exists. Replace it?", voice::quoted(&path)));
        let write = move |overwrite, cx: &mut Context| -> Result<bool, String> {
            let control = cx.begin_work();
            let written = cx.host.write_pattern(&path, &pattern, overwrite, resources.budget(&control));
            let Some(warnings) = written.map_err(|why| format!("cannot write {}: {why}", voice::quoted(&path)))? else {
                return Ok(false);
            };
            cx.say_exactly(format!(
                "Wrote {} to {}.",
                counted(pattern.population(), "cell", "cells"),
                voice::quoted(&path)
            ));
            cx.say_all(warnings.into_iter().map(sentence));
            Ok(true)
        };
        if !write(false, cx)? {
            question::ask(
                question,
                move |is_yes, cx| {
                    if !is_yes || !write(true, cx)? {
                        cx.say("Not written.");
                    }
                    Ok(())
                },
                cx,
            );
        }
        Ok(())
    }
}

fn tell_library(words: &str, cx: &mut Context) -> Done {
    if words.is_empty() {
        let mut entries = Vec::from_iter(library::entries());
        entries.sort_by_key(|entry| entry.claim.kind());
        for kind in entries.chunk_by(|a, b| a.claim.kind() == b.claim.kind()) {
            cx.say(format!(
                "{}: {}.",
                kind[0].claim.kind().plural(),
                listed(kind.iter().map(|entry| entry.name), "and")
            ));
        }
        return Ok(());
    }
    let found = Vec::from_iter(
        library::entries().filter(|entry| words.len() < 200 && entry.matches(words.trim_end_matches('s'))),
    );
    found.first().ok_or("no pattern matches that")?;
    cx.say_all(found.iter().map(|entry| format!("{}: {}. {}.", entry.title(), entry.claim.fact(), entry.about)));
    Ok(())
}
