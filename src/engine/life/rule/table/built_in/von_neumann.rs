//! Von Neumann's automaton of 29 states (Theory of Self-Reproducing Automata, 1966), and Nobili's of 32, in which
//! signals can cross (Nobili and Pesavento, 1994).

use super::Direction::{self, East, North, South, West};
use super::{Automaton, Rgb};

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Original,
    Nobili,
}

/// Either kind of signal builds on empty ground, and destroys an arrow of the other kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ordinary,
    Special,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Ground,
    /// Being built. It holds the signals so far as binary digits, from the 1 that began it.
    Sensitised(u8),
    /// A transmission state, which passes on any signal from behind or from a side.
    Arrow {
        kind: Kind,
        heading: Direction,
        is_excited: bool,
    },
    /// Passes a signal to every arrow that does not point at it, a step late, if all ordinary ones that do are excited.
    Confluent {
        is_excited: bool,
        is_excited_next: bool,
    },
    /// One of Nobili's confluent cells, while at least one signal crosses it.
    Crossing {
        across: bool,
        upright: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Nothing,
    /// An arrow that points at the cell, and whether it is excited.
    Inward(Kind, bool),
    /// An arrow that points elsewhere, and so would take a signal from a confluent cell.
    Outlet,
    /// A confluent cell that is excited.
    Relayed,
}

const IDLE_CONFLUENT: Cell = Cell::Confluent { is_excited: false, is_excited_next: false };

impl Automaton for Variant {
    type Cell = Cell;
    type Input = Input;

    fn states(&self) -> Vec<Cell> {
        let mut states = vec![Cell::Ground];
        states.extend((0b1..=0b1000).map(Cell::Sensitised));
        for kind in [Kind::Ordinary, Kind::Special] {
            for is_excited in [false, true] {
                states.extend([East, North, West, South].map(|heading| Cell::Arrow { kind, heading, is_excited }));
            }
        }
        for is_excited in [false, true] {
            states.extend([false, true].map(|is_excited_next| Cell::Confluent { is_excited, is_excited_next }));
        }
        if *self == Self::Nobili {
            let signals = [(true, false), (false, true), (true, true)];
            states.extend(signals.map(|(across, upright)| Cell::Crossing { across, upright }));
        }
        states
    }

    fn describe(&self, cell: Cell) -> (String, Rgb) {
        let (name, colour) = match cell {
            Cell::Ground => ("ground", [0, 0, 0]),
            Cell::Sensitised(signals) => return (format!("being built: {signals:b}"), [235, 130, 200]),
            Cell::Arrow { kind, heading, is_excited } => {
                let (name, colour) = match (kind, is_excited) {
                    (Kind::Ordinary, false) => ("arrow", [70, 110, 200]),
                    (Kind::Ordinary, true) => ("excited arrow", [140, 240, 255]),
                    (Kind::Special, false) => ("special arrow", [190, 70, 70]),
                    (Kind::Special, true) => ("excited special arrow", [255, 170, 110]),
                };
                return (format!("{name} {}", heading.name()), colour);
            }
            Cell::Confluent { is_excited: false, is_excited_next: false } => ("junction", [70, 160, 100]),
            Cell::Confluent { is_excited: false, is_excited_next: true } => ("junction, excited next", [160, 210, 90]),
            Cell::Confluent { is_excited: true, is_excited_next: false } => ("junction, excited now", [240, 230, 90]),
            Cell::Confluent { .. } => ("junction, excited now and next", [255, 250, 180]),
            Cell::Crossing { upright: false, .. } => ("crossing, excited across", [200, 190, 255]),
            Cell::Crossing { across: false, .. } => ("crossing, excited upright", [170, 150, 255]),
            Cell::Crossing { .. } => ("crossing, excited both ways", [240, 235, 255]),
        };
        (name.into(), colour)
    }

    fn input(&self, neighbour: Cell, side: Direction) -> Input {
        match neighbour {
            Cell::Arrow { kind, heading, is_excited } if heading == side.opposite() => Input::Inward(kind, is_excited),
            Cell::Arrow { .. } => Input::Outlet,
            Cell::Confluent { is_excited: true, .. } => Input::Relayed,
            Cell::Crossing { across: true, .. } if matches!(side, East | West) => Input::Relayed,
            Cell::Crossing { upright: true, .. } if matches!(side, North | South) => Input::Relayed,
            _ => Input::Nothing,
        }
    }

    fn next(&self, cell: Cell, inputs: [Input; 4]) -> Cell {
        let is_hit_by = |kind| inputs.contains(&Input::Inward(kind, true));
        let is_hit = is_hit_by(Kind::Ordinary) || is_hit_by(Kind::Special);
        match cell {
            Cell::Ground if is_hit => Cell::Sensitised(1),
            Cell::Ground => Cell::Ground,
            Cell::Sensitised(signals) => built_by(signals << 1 | u8::from(is_hit)),
            Cell::Arrow { kind: Kind::Special, .. } if is_hit_by(Kind::Ordinary) => Cell::Ground,
            Cell::Arrow { kind: Kind::Ordinary, .. } | Cell::Confluent { .. } | Cell::Crossing { .. }
                if is_hit_by(Kind::Special) =>
            {
                Cell::Ground
            }
            Cell::Arrow { kind, heading, .. } => {
                let excites = |input| input == Input::Inward(kind, true) || input == Input::Relayed;
                let is_excited = (1..4).any(|quarters| excites(inputs[heading.turned(quarters) as usize]));
                Cell::Arrow { kind, heading, is_excited }
            }
            Cell::Confluent { .. } | Cell::Crossing { .. } => self.next_confluent(cell, inputs),
        }
    }
}

impl Variant {
    fn next_confluent(self, cell: Cell, inputs: [Input; 4]) -> Cell {
        // The signal along one axis, if an ordinary arrow leads in at one end and any arrow away at the other.
        let passing = |side: Direction| match (inputs[side as usize], inputs[side.opposite() as usize]) {
            (Input::Inward(Kind::Ordinary, signal), Input::Outlet)
            | (Input::Outlet, Input::Inward(Kind::Ordinary, signal)) => Some(signal),
            _ => None,
        };
        if let (Self::Nobili, Some(across), Some(upright)) = (self, passing(East), passing(North)) {
            return if across || upright { Cell::Crossing { across, upright } } else { IDLE_CONFLUENT };
        }
        let has_input = |is_excited| inputs.contains(&Input::Inward(Kind::Ordinary, is_excited));
        let fires = has_input(true) && !has_input(false);
        match cell {
            // Nobili's cell keeps what it holds for as long as there is no arrow to take it.
            Cell::Confluent { .. } if self == Self::Nobili && !fires && !inputs.contains(&Input::Outlet) => cell,
            Cell::Confluent { is_excited_next, .. } => {
                Cell::Confluent { is_excited: is_excited_next, is_excited_next: fires }
            }
            _ => Cell::Confluent { is_excited: false, is_excited_next: fires },
        }
    }
}

/// What these signals make of empty ground.
fn built_by(signals: u8) -> Cell {
    let arrow = |kind, heading| Cell::Arrow { kind, heading, is_excited: false };
    match signals {
        0b10000 => arrow(Kind::Ordinary, East),
        0b10001 => arrow(Kind::Ordinary, North),
        0b1001 => arrow(Kind::Ordinary, West),
        0b1010 => arrow(Kind::Ordinary, South),
        0b1011 => arrow(Kind::Special, East),
        0b1100 => arrow(Kind::Special, North),
        0b1101 => arrow(Kind::Special, West),
        0b1110 => arrow(Kind::Special, South),
        0b1111 => IDLE_CONFLUENT,
        unfinished => Cell::Sensitised(unfinished),
    }
}
