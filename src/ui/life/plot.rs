//! The population over time, under the plane.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Rect, Size};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use super::canvas::Ink;
use super::{Life, plane_size};
use crate::engine::life::BigUint;
use crate::engine::life::count::as_float;
use crate::engine::life::population_log::Entry;
use crate::engine::text::shortened;
use crate::ui::Context;
use crate::ui::theme::{Glyphs, Theme};

/// An axis that spans this much is logarithmic, so that a long jump does not squeeze all that came before it.
const SHORTEST_LOGARITHMIC: f64 = 1e6;

pub fn rows(room: Size) -> u16 {
    (room.height / 3).clamp(5, 14)
}

impl Life {
    /// A pattern that was wholly in view stays so, in the rows that the plot leaves.
    pub(super) fn toggle_plot(&mut self, cx: &Context) {
        self.plot_rows = self.plot_rows.xor(Some(rows(cx.room)));
        let (size, view) = (plane_size(cx.room, self.panel_rows()), &mut self.wanted.view);
        let shown = self.picture.as_ref().and_then(|picture| picture.bounds.as_ref()).filter(|all| view.holds(all));
        view.size = size;
        shown.inspect(|all| view.make_room_for(all));
        view.reveal(&self.cursor);
    }
}

#[derive(Clone, Copy)]
struct Scale {
    is_logarithmic: bool,
}

impl Scale {
    fn place(self, value: f64) -> f64 {
        if self.is_logarithmic { value.ln_1p() } else { value }
    }

    fn title(self, name: &str) -> String {
        if self.is_logarithmic { format!("log {name}") } else { name.into() }
    }
}

pub fn draw(entries: &[Entry], area: Rect, frame: &mut Buffer, theme: Theme) {
    let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return };
    let most = entries.iter().map(|entry| &entry.most).max().unwrap_or(&first.most).max(&BigUint::from(1u8)).clone();
    // A population that hardly changes is shown by its changes, and any other from nothing.
    let least = entries.iter().map(|entry| &entry.least).min().filter(|&least| *least < most && least * 2u8 > most);
    let least = least.cloned().unwrap_or_default();
    let across = Scale { is_logarithmic: last.age(first) >= SHORTEST_LOGARITHMIC };
    let up = Scale { is_logarithmic: across.is_logarithmic && most > &first.most * 1000u16 };
    let point = |entry: &Entry, population| (across.place(entry.age(first)), up.place(as_float(population)));
    let points =
        Vec::from_iter(entries.iter().flat_map(|entry| [point(entry, &entry.least), point(entry, &entry.most)]));
    let marker = if theme.glyphs == Glyphs::Unicode { Marker::Braille } else { Marker::Dot };
    let curve = Dataset::default().marker(marker).graph_type(GraphType::Line).style(Ink::Survivor.style(theme));
    let axis = |[from, to]: [&BigUint; 2], title: String| {
        let figure = |number| Line::from(shortened(number, if area.width < 60 { 7 } else { 11 }));
        let labels = [figure(from), Line::from(title), figure(to)].map(|label| label.style(theme.muted()));
        Axis::default().style(theme.faint()).labels(labels).labels_alignment(Alignment::Right)
    };
    let x_axis = axis([&first.generation, &last.generation], across.title("generation"));
    let y_axis = axis([&least, &most], up.title("pop"));
    Chart::new(vec![curve.data(&points)])
        .x_axis(x_axis.bounds([0.0, across.place(last.age(first).max(1.0))]))
        .y_axis(y_axis.bounds([&least, &most].map(|population| up.place(as_float(population)))))
        .render(area, frame);
}
