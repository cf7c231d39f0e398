//! What people call the objects of Conway's Life.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::engine::life::AnyRule;
use crate::engine::life::rule::{Family, Neighbourhood};

const TABLE: &str = include_str!("names.txt");

/// Each apgcode with its rank and its name.
static BY_CODE: LazyLock<HashMap<&str, (usize, &str)>> =
    LazyLock::new(|| common_objects().enumerate().map(|(rank, (code, name))| (code, (rank, name))).collect());

/// The apgcode and the name of every object that has one, from the commonest in soups.
pub fn common_objects() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// A block is a block under any rule that has one, as long as its cells are squares that see their eight neighbours.
pub fn name_of(apgcode: &str, rule: &AnyRule) -> Option<&'static str> {
    let &(_, name) = BY_CODE.get(apgcode)?;
    let is_like_life = matches!(&rule.family, Family::TwoState(it) if Neighbourhood::of(it) == Neighbourhood::Moore);
    (rule.on_plane() == AnyRule::LIFE || is_like_life && apgcode.starts_with('x')).then_some(name)
}

pub fn rank(apgcode: &str) -> Option<usize> {
    BY_CODE.get(apgcode).map(|&(rank, _)| rank)
}

/// `loaves`, `boats with tail`.
pub fn plural(name: &str) -> String {
    let links = [" with ", " on ", " at ", " and ", " tie ", " bridge ", " siamese ", " of "];
    let (noun, rest) = name.split_at(links.iter().filter_map(|link| name.find(link)).min().unwrap_or(name.len()));
    let endings = [("loaf", "loaves"), ("goose", "geese"), ("ery", "eries"), ("axy", "axies"), ("s", "s"), ("S", "S")];
    let irregular = endings.iter().find_map(|(one, many)| Some(format!("{}{many}{rest}", noun.strip_suffix(one)?)));
    irregular.unwrap_or_else(|| format!("{noun}s{rest}"))
}
