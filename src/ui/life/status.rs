//! The line under the plane.

use std::collections::VecDeque;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::Ink;
use super::speed::Speed;
use super::state_looks::StateLooks;
use super::worker::Picture;
use crate::engine::life::count::as_float;
use crate::engine::life::population_log::Count;
use crate::engine::life::rule::CellState;
use crate::engine::life::{BigUint, Point, states};
use crate::engine::text::{printable, shortened};
use crate::ui::theme::{Glyphs, Theme};

const GAP: &str = "   ";
/// Fifteen digits and their commas.
const LONGEST_IN_FULL: usize = 19;

/// The populations of the latest pictures.
#[derive(Default)]
pub struct Sparkline {
    populations: VecDeque<f64>,
    generation: BigUint,
}

impl Sparkline {
    const BARS: usize = 10;
    const LONGEST: usize = 12 * Self::BARS;

    pub fn record(&mut self, picture: &Picture) {
        if picture.generation < self.generation {
            self.populations.clear();
        } else if picture.generation == self.generation {
            self.populations.pop_back();
        }
        self.generation.clone_from(&picture.generation);
        self.populations.drain(..self.populations.len().saturating_sub(Self::LONGEST - 1));
        self.populations.push_back(as_float(&picture.population));
    }

    fn text(&self, glyphs: Glyphs) -> String {
        let heights: Vec<_> = if glyphs == Glyphs::Unicode { "▁▂▃▄▅▆▇" } else { "_.-~^" }.chars().collect();
        let populations = Vec::from(self.populations.clone());
        let groups = populations.rchunks(populations.len().div_ceil(Self::BARS).max(1)).rev();
        let means: Vec<f64> = groups.map(|group| group.iter().map(|count| count / group.len() as f64).sum()).collect();
        let most = means.iter().copied().fold(1.0, f64::max);
        // A steady population should look steady, however its means are rounded.
        let least = means.iter().copied().fold(most * 0.9, f64::min);
        let bar = |mean: &f64| heights[((mean - least) / (most - least) * (heights.len() - 1) as f64).round() as usize];
        if means.len() < 2 { String::new() } else { means.iter().map(bar).collect() }
    }
}

pub struct Status<'a> {
    pub picture: &'a Picture,
    /// It takes the place of the picture's generation and population.
    pub progress: Option<&'a Count>,
    pub sparkline: &'a Sparkline,
    pub speed: Speed,
    pub cursor: &'a Point,
    /// The one that drawing uses.
    pub state: CellState,
}

impl Status<'_> {
    /// The generation and the population always stay. The rest gives way from the sparkline on, and the state last.
    pub fn line(&self, width: u16, theme: Theme) -> Line<'static> {
        let width = usize::from(width);
        let item = |label: &str, value: String, style: Style| {
            vec![Span::raw(GAP), Span::styled(label.to_owned(), theme.muted()), Span::styled(value, style)]
        };
        let Picture { generation, population, view, .. } = self.picture;
        let (generation, population) =
            self.progress.map_or((generation, population), |count| (&count.generation, &count.population));
        let room = width.saturating_sub("Gen Pop ".len() + GAP.len());
        let population =
            shortened(population, (room - 8).min(LONGEST_IN_FULL).min(room - shortened(generation, room / 2).len()));
        let generation = shortened(generation, (room - population.len()).min(LONGEST_IN_FULL));
        let (bold, plain) = (Style::new().bold(), Style::new());
        let sparkline = Span::styled(format!(" {}", self.sparkline.text(theme.glyphs)), Ink::Survivor.style(theme));
        let mut cursor = item("x ", shortened(&self.cursor.x, 10), plain);
        cursor.extend([Span::styled(" y ", theme.muted()), shortened(&self.cursor.y, 10).into()]);
        let mut left = [item("Gen ", generation, bold), item("Pop ", population, bold), vec![sparkline]];
        let spare = width.saturating_sub(left[..2].iter().flatten().map(Span::width).sum::<usize>() - GAP.len());
        let mut right = [
            self.state(spare, theme),
            item("", self.speed.label(), plain),
            item("zoom ", view.zoom.label(), plain),
            cursor,
        ];
        left[0].remove(0);
        let used = |left: &[Vec<Span>], right: &[Vec<Span>]| {
            left.iter().chain(right).flatten().map(Span::width).sum::<usize>()
        };
        if used(&left, &right) > width {
            left[2].clear();
        }
        for giving_way in (0..right.len()).rev() {
            if used(&left, &right) > width {
                right[giving_way].clear();
            }
        }
        let gap = Span::raw(" ".repeat(width.saturating_sub(used(&left, &right))));
        left.into_iter().flatten().chain([gap]).chain(right.into_iter().flatten()).collect()
    }

    /// A cell in the state that drawing uses, and as much of its name as there is room for.
    fn state(&self, room: usize, theme: Theme) -> Vec<Span<'static>> {
        let Some(looks) = StateLooks::of(&self.picture.rule) else { return Vec::new() };
        let label = printable(&states::label(&self.picture.rule, self.state));
        let label = String::from_iter(label.chars().take(room.saturating_sub(GAP.len() + 3).max(3)));
        vec![GAP.into(), looks.get(self.state).sample(theme), format!(" {label}").into()]
    }
}
