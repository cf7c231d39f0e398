//! The colours and names that a rule gives its states.

use super::error::excerpt;
use super::{CellState, Section};

pub type Rgb = [u8; 3];

/// Each list has an entry for every state.
#[derive(PartialEq, Eq)]
pub struct Legend {
    colours: Vec<Option<Rgb>>,
    names: Vec<Option<String>>,
}

impl Legend {
    /// Lines that make no sense are passed over, as they cannot change a result.
    pub fn read(colours: Option<&Section>, names: Option<&Section>, last_state: CellState) -> Self {
        let states = usize::from(last_state) + 1;
        let mut legend = Self { colours: vec![None; states], names: vec![None; states] };
        for (_, line) in colours.iter().flat_map(|section| &section.lines) {
            legend.read_colour(line);
        }
        for (_, line) in names.iter().flat_map(|section| &section.lines) {
            legend.read_name(line);
        }
        legend
    }

    /// From the name and colour of each state in turn.
    pub fn of(states: impl IntoIterator<Item = (String, Rgb)>) -> Self {
        let (names, colours) = states.into_iter().map(|(name, colour)| (Some(name), Some(colour))).unzip();
        Self { colours, names }
    }

    /// A state and its colour, or the two ends of a gradient over every state but 0.
    fn read_colour(&mut self, line: &str) {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [_, _, _, _, _, _] => {
                let steps = (self.colours.len() - 2).max(1);
                for (step, colour) in self.colours[1..].iter_mut().enumerate() {
                    let mix = |from: u8, to: u8| (usize::from(from) * (steps - step) + usize::from(to) * step) / steps;
                    *colour = Some(std::array::from_fn(|part| mix(numbers[part], numbers[part + 3]) as u8));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < self.colours.len() => {
                self.colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }

    fn read_name(&mut self, line: &str) -> Option<()> {
        let (state, name) = line.split_once(char::is_whitespace)?;
        *self.names.get_mut(state.parse::<usize>().ok()?)? = Some(excerpt(name.trim()));
        Some(())
    }

    pub fn colour(&self, state: CellState) -> Option<Rgb> {
        *self.colours.get(usize::from(state))?
    }

    pub fn name(&self, state: CellState) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }
}
