//! Starting afresh, with a random soup or with nothing.

use super::typed_form::{self, Values};
use super::{Choice, SIDES, size, stepped};
use crate::engine::life::AnyRule;
use crate::engine::life::session::Source;
use crate::engine::life::soup::Soup;
use crate::ui::Context;
use crate::ui::life::view::View;
use crate::ui::life::worker::UniverseSource;
use crate::ui::pending::Pending;
use crate::ui::widgets::form::Row;

const DENSITIES: [u32; 13] = [5, 10, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90];
/// Short enough to pass on to a friend.
const SEEDS: u64 = 100_000;

const KIND: usize = 0;
const SIZE: usize = 1;
const DENSITY: usize = 2;

struct NewUniverse {
    is_soup: bool,
    soup: Soup,
    longest_side: u32,
}

pub fn new_universe(rule: AnyRule, view: &View, cx: &mut Context) -> Pending<Choice> {
    let longest_side = cx.limits().life.soup_side;
    // As much as half blocks can show, with a little room around it.
    let in_view = (u32::from(view.size.width) * 4 / 5, u32::from(view.size.height) * 8 / 5);
    let [columns, rows] = rule.grid.sides().map(|side| side.map(|side| (side.end - side.start) as u32));
    let (width, height) = (columns.unwrap_or(in_view.0), rows.unwrap_or(in_view.1));
    let seed = match cx.seed() {
        given if cx.environment.seed == Some(given) => given,
        drawn => drawn % SEEDS,
    };
    let soup = Soup {
        width: width.clamp(1, longest_side),
        height: height.clamp(1, longest_side),
        percent: Soup::USUAL_PERCENT,
        seed,
    };
    typed_form::ask(NewUniverse { is_soup: true, soup, longest_side }, cx)
}

impl Values for NewUniverse {
    const TITLE: &str = "New universe";
    const VERB: &str = "start";

    fn rows(&self) -> Vec<Row> {
        let Soup { width, height, percent, seed } = self.soup;
        let kind = if self.is_soup { "a random soup" } else { "an empty plane" };
        let mut rows = vec![
            Row::new(
                "Start with",
                kind,
                "A soup, or an empty plane to draw on. What you drew before stays under Recent.",
            ),
            Row::new("Size", format!("{width}×{height}"), "In cells. Choose one, or type it: 100x50."),
            Row::new("Density", format!("{percent}%"), "How many cells start alive. Choose, or type it."),
            Row::new("Seed", seed.to_string(), "The same seed, size and density give the same soup. Type any number."),
        ];
        rows.truncate(if self.is_soup { rows.len() } else { 1 });
        rows
    }

    fn step(&mut self, row: usize, direction: isize) {
        let soup = &mut self.soup;
        match row {
            KIND => self.is_soup = !self.is_soup,
            SIZE => {
                let side =
                    stepped(soup.width, &SIDES[..SIDES.partition_point(|&side| side <= self.longest_side)], direction);
                (soup.width, soup.height) = (side, side);
            }
            DENSITY => soup.percent = stepped(soup.percent.into(), &DENSITIES, direction) as u8,
            _ => soup.seed = soup.seed.saturating_add_signed(direction as i64),
        }
    }

    fn takes(&self, row: usize, character: char) -> bool {
        row != KIND && (character.is_ascii_digit() || "x×,%".contains(character))
    }

    fn set(&mut self, row: usize, text: &str) -> Result<(), String> {
        let (soup, sides) = (&mut self.soup, 1..=self.longest_side);
        match row {
            SIZE => {
                let typed = size(text).filter(|(width, height)| sides.contains(width) && sides.contains(height));
                (soup.width, soup.height) =
                    typed.ok_or(format!("A size is like 100x50, up to {} a side.", sides.end()))?;
            }
            DENSITY => {
                let typed = text.trim_end_matches('%').parse().ok().filter(|percent| (1..=100).contains(percent));
                soup.percent = typed.ok_or("The density is from 1 to 100.")?;
            }
            _ => soup.seed = text.parse().map_err(|_| "A seed is a whole number of up to 19 digits.")?,
        }
        Ok(())
    }

    fn choice(&self) -> Result<Choice, String> {
        let source = if self.is_soup { Source::Soup(self.soup) } else { Source::Empty };
        Ok(Choice::Source(Box::new(UniverseSource::New(source))))
    }
}
