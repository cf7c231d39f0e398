//! Colours and glyphs, fitted to what the terminal can show.

mod eight;
mod glyphs;
mod nearest;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

pub use glyphs::Glyphs;

use super::keys::layouts::ArabicScript;
use crate::engine::playable::Characters;
use crate::profile::settings::{GlyphChoice, Settings, ThemeChoice};

/// What is known of the terminal, and what the command line insists on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// The richest palette that the terminal can show, for its background as far as that is known.
    pub palette: Palette,
    /// `NO_COLOR` is set. A theme that the player has chosen overrules it.
    pub colorless: bool,
    pub glyphs: Glyphs,
    pub forced_theme: Option<ThemeChoice>,
    pub forced_ascii: bool,
    pub arabic_script: ArabicScript,
}

impl Display {
    pub fn new(palette: Palette, glyphs: Glyphs) -> Self {
        let arabic_script = ArabicScript::default();
        Self { palette, glyphs, colorless: false, forced_theme: None, forced_ascii: false, arabic_script }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// 256 colours, on a dark background.
    Dark,
    Light,
    /// The 16 colours of the Linux console, of which only the first eight serve as backgrounds.
    Basic,
    /// Drawn as `Basic`, and then [reduced](Theme::reduce).
    Eight,
    /// No colour: only bold, reverse and underline.
    Mono,
}

impl Palette {
    /// Whether it has 256 colours, any of which can be a background.
    pub fn is_rich(self) -> bool {
        matches!(self, Self::Dark | Self::Light)
    }
}

/// One colour, as an index into each palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    pub dark: u8,
    pub light: u8,
    pub basic: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub glyphs: Glyphs,
}

const ACCENT: Swatch = Swatch { dark: 215, light: 130, basic: 11 };
const KEY: Swatch = Swatch { dark: 117, light: 25, basic: 14 };
const MUTED: Swatch = Swatch { dark: 246, light: 242, basic: 7 };
const FAINT: Swatch = Swatch { dark: 240, light: 248, basic: 8 };
const GOOD: Swatch = Swatch { dark: 79, light: 29, basic: 10 };
const BAD: Swatch = Swatch { dark: 210, light: 161, basic: 9 };

impl Theme {
    pub fn new(display: Display, settings: &Settings) -> Self {
        let is_left_to_us = settings.theme == ThemeChoice::Auto;
        let unforced = if display.colorless && is_left_to_us { ThemeChoice::Mono } else { settings.theme };
        let palette = match (display.forced_theme.unwrap_or(unforced), display.palette) {
            (ThemeChoice::Mono, _) => Palette::Mono,
            (ThemeChoice::Auto, found) | (_, found @ (Palette::Basic | Palette::Eight | Palette::Mono)) => found,
            (ThemeChoice::Dark, _) => Palette::Dark,
            (ThemeChoice::Light, _) => Palette::Light,
        };
        let glyphs = match settings.glyphs {
            _ if display.forced_ascii => Glyphs::Ascii,
            GlyphChoice::Auto => display.glyphs,
            GlyphChoice::Unicode => Glyphs::Unicode,
            GlyphChoice::Ascii => Glyphs::Ascii,
        };
        Self { palette, glyphs }
    }

    /// Swaps the characters and the colours that the terminal lacks, in a finished frame.
    pub fn reduce(self, frame: &mut Buffer) {
        self.glyphs.reduce(frame);
        if self.palette == Palette::Eight {
            eight::reduce(frame);
        }
    }

    pub fn has_color(self) -> bool {
        self.palette != Palette::Mono
    }

    /// Whether half blocks can be drawn, in any two colours.
    pub fn has_pixels(self) -> bool {
        self.glyphs == Glyphs::Unicode && self.palette.is_rich()
    }

    /// The only source of colours. Without colour it is the terminal's own.
    pub fn color(self, swatch: Swatch) -> Color {
        match self.palette {
            Palette::Dark => Color::Indexed(swatch.dark),
            Palette::Light => Color::Indexed(swatch.light),
            Palette::Basic | Palette::Eight => Color::Indexed(swatch.basic),
            Palette::Mono => Color::Reset,
        }
    }

    pub fn ink(self, swatch: Swatch) -> Style {
        Style::new().fg(self.color(swatch))
    }

    /// Titles, and what the eye should find first.
    pub fn accent(self) -> Style {
        self.ink(ACCENT).bold()
    }

    /// The chosen item. It shows without colour.
    pub fn focus(self) -> Style {
        self.accent().reversed()
    }

    /// The name of a key.
    pub fn key(self) -> Style {
        self.ink(KEY).bold()
    }

    /// Labels and explanations.
    pub fn muted(self) -> Style {
        self.ink(MUTED)
    }

    /// Borders, grids and empty places. Too faint for words.
    pub fn faint(self) -> Style {
        self.ink(FAINT)
    }

    pub fn good(self) -> Style {
        self.ink(GOOD).bold()
    }

    pub fn bad(self) -> Style {
        self.ink(BAD).bold()
    }

    /// What a result that is copied from this terminal may be written in.
    pub fn characters(self) -> Characters {
        if self.glyphs == Glyphs::Unicode { Characters::Unicode } else { Characters::Ascii }
    }

    /// What stands between the parts of a title.
    pub fn separator(self) -> &'static str {
        if self.glyphs == Glyphs::Ascii { " - " } else { " · " }
    }
}
