//! A soup that fills a torus, run until there is nothing more to see.

use std::collections::VecDeque;

use super::cells::Layers;
use super::census::{Census, CensusLimit, glance};
use super::session::{Command, Destination, Refusal, Resources, Session, Source};
use super::soup::Soup;
use super::{AnyPattern, AnyRule, BigUint};
use crate::engine::Control;

/// It has settled once its population has repeated for this many generations, which gives a glider time to hit something.
const WATCHED: usize = 180;
/// Blinkers, pulsars and pentadecathlons together have this period.
const LONGEST_PERIOD: usize = 30;
/// Under some rules a soup never settles.
const MOST_GENERATIONS: u32 = 20_000;

pub struct SettlingSoup {
    pub session: Session,
    /// Those of the latest generations.
    populations: VecDeque<BigUint>,
}

impl SettlingSoup {
    /// `rule` must be on the torus that `soup` is to fill.
    pub fn sow(soup: Soup, rule: AnyRule, resources: Resources, control: &Control) -> Result<Self, Refusal> {
        let mut session = Session::new(resources)?;
        session.apply(Command::Open(Source::Pattern(AnyPattern::new(Layers::default(), rule))), control)?;
        session.apply(Command::Open(Source::Soup(soup)), control)?;
        Ok(Self { session, populations: VecDeque::new() })
    }

    pub fn step(&mut self, control: &Control) -> Result<(), Refusal> {
        self.session.apply(Command::Go(Destination::Next), control)?;
        self.populations.drain(..self.populations.len().saturating_sub(WATCHED - 1));
        self.populations.push_back(self.session.universe().population());
        Ok(())
    }

    fn has_settled(&self) -> bool {
        let repeats = |period| self.populations.iter().zip(self.populations.range(period..)).all(|(a, b)| a == b);
        self.populations.len() == WATCHED && (1..=LONGEST_PERIOD).any(repeats)
    }

    pub fn is_over(&self) -> bool {
        self.has_settled() || *self.session.universe().generation() >= MOST_GENERATIONS.into()
    }

    /// What it has settled into, under a rule that has a census.
    pub fn ash(mut self, control: &Control) -> Option<Census> {
        let pattern = self.session.pattern(None, control).ok().filter(|_| self.has_settled())?;
        glance(&pattern, CensusLimit::BRIEF, self.session.resources().side, control).ok()
    }
}
