//! A pattern's fate as a whole, together with the objects that it is made of or ends as.

use super::{Fate, Identity, Trend, WatchLimit, identify};
use crate::engine::Control;
use crate::engine::life::census::{Census, CensusError, CensusLimit, Outcome, census_if_lasting};
use crate::engine::life::{AnyPattern, AnyRule, Options, UniverseError};
use crate::engine::text::counted;

#[derive(Clone, Debug)]
pub struct Examination {
    pub identity: Identity,
    /// Only if the pattern has one, and settles or grows steadily within the generations that were watched.
    pub census: Option<Census>,
}

pub fn examine(
    pattern: &AnyPattern,
    (watch_limit, census_limit): (WatchLimit, CensusLimit),
    options: Options,
    control: &Control,
) -> Result<Examination, UniverseError> {
    let mut identity = identify(pattern, watch_limit, options, control)?;
    let generations = match &identity.fate {
        Fate::Dies { .. } => return Ok(Examination { identity, census: None }),
        Fate::Repeats(object) => 16 * object.period,
        Fate::Becomes { after, object } => after + 16 * object.period,
        Fate::Unknown { watched, .. } => *watched,
    };
    let limit = CensusLimit { generations: generations.min(census_limit.generations), ..census_limit };
    let census = match census_if_lasting(pattern, limit, options, &control.quiet()) {
        Err(CensusError::Universe(UniverseError::Cancelled)) => return Err(UniverseError::Cancelled),
        census => census.ok().flatten(),
    };
    if let Some(census) = census.as_ref().filter(|census| census.after == 0 && pattern.rule.on_plane() == AnyRule::LIFE)
    {
        identity.name = identity.name.or_else(|| census.name());
    }
    Ok(Examination { identity, census })
}

impl Examination {
    /// After how many generations and at what population it settles, if it does so without repeating as a whole.
    pub fn settles(&self) -> Option<(u64, u64)> {
        let Fate::Unknown { trend, .. } = &self.identity.fate else { return None };
        match (&self.census, trend) {
            (Some(census), _) if census.outcome == Outcome::Settled => Some((census.after, census.population())),
            (_, Some(Trend { gain: 0, from, population, .. })) => Some((*from, *population)),
            _ => None,
        }
    }

    /// Whether it is or becomes a single object that repeats, so that the census adds nothing to its fate.
    pub fn is_one_object(&self) -> bool {
        let repeats = matches!(self.identity.fate, Fate::Repeats(_) | Fate::Becomes { .. });
        repeats && self.census.as_ref().is_some_and(|census| census.objects.len() == 1)
    }

    /// Its period and the cells that it gains in each.
    pub fn grows(&self) -> Option<(u64, u64)> {
        let Fate::Unknown { trend, .. } = &self.identity.fate else { return None };
        let alone = self.census.as_ref().filter(|census| census.is_one_growing_thing()).and_then(Census::growth);
        let seen = trend.filter(|trend| trend.gain > 0).map(|trend| (trend.period, trend.gain));
        let part = self.census.as_ref().and_then(Census::growth);
        alone.map(|growth| (growth.period, growth.cells)).or(seen).or(part.map(|growth| (growth.period, growth.cells)))
    }

    /// For the player, with at most `most` species named.
    pub fn sentences(&self, most: usize) -> Vec<String> {
        let fate = &self.identity.fate;
        let Some(census) = &self.census else { return vec![fate.to_string()] };
        let mut sentences = match fate {
            Fate::Unknown { trend, .. } => {
                let population =
                    self.settles().map(|(_, cells)| format!("That is {}.", counted(cells, "cell", "cells")));
                let trend = population.or(trend.map(|trend| trend.to_string()));
                [census.sentence(most)].into_iter().chain(trend).collect()
            }
            _ if self.is_one_object() => vec![fate.to_string()],
            _ => vec![fate.to_string(), format!("That is made of {}.", census.contents(most))],
        };
        sentences.extend(census.group_sentence().filter(|_| census.after > 0 || census.name().is_none()));
        sentences
    }
}
