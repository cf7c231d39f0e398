//! Fitting any colour to the palettes.

use super::Swatch;

type Rgb = [u8; 3];

/// Of each part of a colour, in the cube of the 256 colours.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
const DIMMEST_ON_DARK: u32 = 80;
const BRIGHTEST_ON_LIGHT: u32 = 165;

impl Swatch {
    /// The nearest to this red, green and blue that stands out from each background.
    pub fn nearest(colour: Rgb) -> Self {
        let brightness = u32::from(Self::brightness(colour));
        let lifted =
            |part: u8| 255 - u32::from(255 - part) * (255 - DIMMEST_ON_DARK) / (255 - brightness.min(DIMMEST_ON_DARK));
        let dimmed = |part: u8| u32::from(part) * BRIGHTEST_ON_LIGHT / brightness.max(BRIGHTEST_ON_LIGHT);
        Self { dark: among_256(colour.map(lifted)), light: among_256(colour.map(dimmed)), basic: among_16(colour) }
    }

    /// As the eye sees it, from 0 to 255.
    pub fn brightness([red, green, blue]: Rgb) -> u8 {
        ((3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10) as u8
    }
}

fn among_256(colour @ [red, green, blue]: [u32; 3]) -> u8 {
    if red.max(green).max(blue) - red.min(green).min(blue) < 16 {
        return 232 + (green.saturating_sub(3) / 10).min(23) as u8;
    }
    let level = |part: u32| (0..6).min_by_key(|&at| part.abs_diff(CUBE_LEVELS[usize::from(at)].into())).unwrap_or(0);
    16 + colour.into_iter().fold(0, |index, part| 6 * index + level(part))
}

/// The hue is kept, and the result is never black.
fn among_16(colour @ [red, green, blue]: Rgb) -> u8 {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let is_strong = |part: u8| most - least < 32 || part > least.midpoint(most);
    let hue = colour.into_iter().rev().fold(0, |hue, part| hue << 1 | u8::from(is_strong(part)));
    if most > 215 { hue + 8 } else { hue }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_shows_on_dark_and_white_on_light_and_hues_stay() {
        assert_eq!(Swatch::nearest([0; 3]), Swatch { dark: 239, light: 232, basic: 7 });
        assert_eq!(Swatch::nearest([255; 3]), Swatch { dark: 255, light: 248, basic: 15 });
        assert_eq!(Swatch::nearest([255, 135, 0]), Swatch { dark: 208, light: 208, basic: 11 });
    }
}
