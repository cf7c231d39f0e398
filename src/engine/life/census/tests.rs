use super::*;

pub fn census_of(text: &str) -> Census {
    let pattern = crate::engine::life::source::resolve(text, Default::default()).unwrap().unwrap().pattern;
    census(&pattern, CensusLimit::USUAL, Options::default(), &Control::new()).unwrap()
}
