//! What the soup search has found.

use crate::engine::life::hunt::Collection;
use crate::profile::{Profile, Slot, Stored};

/// It can be large, so it is read when the search opens and not at start-up.
pub const COLLECTION: Slot<Collection> = Slot::new("collection.toml");

impl Stored for Collection {}

/// What was `loaded` from the disk, with anything of this copy's that has not reached it.
pub fn collection(loaded: &Profile, own: &Profile) -> Collection {
    let mut collection = Collection::default();
    [loaded, own].iter().filter_map(|profile| profile.get(COLLECTION)).for_each(|part| collection.merge(part));
    collection
}

/// Whatever other copies of the program have found is kept too.
pub fn save_collection(collection: Collection, profile: &mut Profile) {
    profile.change(COLLECTION.merge(move |stored| stored.merge(&collection)));
}
