//! Dots as a drawing, in which a dot is one unit wide.

use std::collections::BTreeMap;

use super::dots::Dots;
use super::layout::Layout;
use super::palette::{Index, Palette};
use super::raster::ROUNDING;
use super::{MOST_SHAPES, PictureError};
use crate::engine::life::AnyPattern;
use crate::engine::text;

/// The width of the lines between cells.
const LINE: f32 = 0.06;

pub fn write(dots: &Dots, layout: &Layout, palette: &Palette, pattern: &AnyPattern) -> Result<String, PictureError> {
    let (&Layout { columns, rows, .. }, (width, height)) = (layout, layout.pixels());
    let colour = |index: Index| {
        let [red, green, blue] = palette.colours[usize::from(index)];
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    let edges = if layout.is_ruled() { "" } else { r#" shape-rendering="crispEdges""# };
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" role="img"{edges}>"#
        ),
        format!("<title>{}</title>", escaped(pattern.name().unwrap_or("A pattern of Life"))),
        format!("<desc>Rule {}, generation {}</desc>", escaped(&pattern.rule.to_string()), pattern.generation),
        format!(r#"<rect width="{columns}" height="{rows}" fill="{}"/>"#, colour(Palette::OFF_GRID)),
    ];
    let [(left, right), (top, bottom)] = [(&layout.on_grid[0], columns), (&layout.on_grid[1], rows)]
        .map(|(on_grid, dots)| (on_grid.start.max(0), on_grid.end.min(dots.into())));
    lines.push(format!(r#"<path fill="{}" d="M{left} {top}H{right}V{bottom}H{left}z"/>"#, colour(Palette::EMPTY)));
    if layout.is_ruled() {
        let upright = (left..=right).map(|x| format!("M{x} {top}V{bottom}"));
        let path: String = upright.chain((top..=bottom).map(|y| format!("M{left} {y}H{right}"))).collect();
        lines.push(format!(r#"<path stroke="{}" stroke-width="{LINE}" d="{path}"/>"#, colour(Palette::LINE)));
    }
    for (index, path) in paths(dots, layout, palette)? {
        let fill = colour(index);
        // A thick outline with round joins rounds the corners of a small square.
        let outline = format!(r#" stroke="{fill}" stroke-width="{}" stroke-linejoin="round""#, 2.0 * ROUNDING);
        lines.push(format!(r#"<path fill="{fill}"{} d="{path}"/>"#, if layout.is_ruled() { &outline } else { "" }));
    }
    Ok(lines.join("\n") + "\n</svg>\n")
}

/// One path for each colour, with a line of text for each row.
fn paths(dots: &Dots, layout: &Layout, palette: &Palette) -> Result<BTreeMap<Index, String>, PictureError> {
    let (mut paths, mut shapes) = (BTreeMap::<Index, String>::new(), 0);
    let inset = ROUNDING + LINE / 2.0;
    let square = format!("h{0:.2}v{0:.2}h-{0:.2}z", 1.0 - 2.0 * inset);
    for y in 0..layout.rows as usize {
        let row = dots.row(y)[..layout.columns as usize].iter().map(|dot| palette.index(dot.state, dot.brightness));
        let (row, mut x) = (row.collect::<Vec<_>>(), 0);
        for run in row.chunk_by(|a, b| a == b && !layout.is_ruled()) {
            if run[0] != Palette::EMPTY {
                *paths.entry(run[0]).or_default() += &if layout.is_ruled() {
                    format!("M{:.2} {:.2}{square}", x as f32 + inset, y as f32 + inset)
                } else {
                    format!("M{x} {y}h{0}v1h-{0}z", run.len())
                };
                shapes += 1;
            }
            x += run.len();
        }
        if shapes > MOST_SHAPES {
            return Err(PictureError::TooManyShapes);
        }
        paths.values_mut().filter(|path| !path.ends_with('\n')).for_each(|path| path.push('\n'));
    }
    Ok(paths)
}

/// As the text of an element. XML has no place at all for control characters, or for the last two of the first plane.
fn escaped(words: &str) -> String {
    let allowed = text::printable(words).replace(['\u{fffe}', '\u{ffff}'], "?");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
