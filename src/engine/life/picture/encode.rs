//! Pixels as the bytes of a PNG or a GIF.

use std::ops::Range;

use super::PictureError;
use super::palette::{Index, Palette};

pub fn png(
    pixels: &[Index],
    (width, height): (u32, u32),
    palette: &Palette,
    title: Option<&str>,
) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colours.as_flattened());
    if let Some(title) = title {
        encoder.add_itxt_chunk("Title".to_owned(), title.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// It repeats for ever. Each frame holds only the rectangle that has changed.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    width: usize,
    last: Vec<Index>,
}

impl Gif {
    pub fn new((width, height): (u32, u32), palette: &Palette) -> Result<Self, PictureError> {
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, palette.colours.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, width: width as usize, last: Vec::new() })
    }

    pub fn add(&mut self, pixels: Vec<Index>, hundredths: u16) -> Result<(), PictureError> {
        let (columns, rows) = self.changed(&pixels);
        let lines = pixels.chunks(self.width).skip(rows.start).take(rows.len());
        self.encoder.write_frame(&gif::Frame {
            delay: hundredths,
            dispose: gif::DisposalMethod::Keep,
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            buffer: lines.map(|line| &line[columns.clone()]).collect::<Vec<_>>().concat().into(),
            ..gif::Frame::default()
        })?;
        self.last = pixels;
        Ok(())
    }

    /// The columns and rows that differ from the last frame. A frame has at least one pixel.
    fn changed(&self, pixels: &[Index]) -> (Range<usize>, Range<usize>) {
        if self.last.is_empty() {
            return (0..self.width, 0..pixels.len() / self.width);
        }
        let lines = pixels.chunks(self.width).zip(self.last.chunks(self.width)).enumerate();
        let changes = lines.filter(|(_, (new, old))| new != old).filter_map(|(row, (new, old))| {
            let differs = || new.iter().zip(old).map(|(new, old)| new != old);
            Some((differs().position(|it| it)?..differs().rposition(|it| it)? + 1, row..row + 1))
        });
        let joined = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        changes.reduce(|all, more| (joined(all.0, more.0), joined(all.1, more.1))).unwrap_or((0..1, 0..1))
    }

    pub fn finish(self) -> Result<Vec<u8>, PictureError> {
        Ok(self.encoder.into_inner()?)
    }
}
