use super::*;
use crate::engine::Limits;
use crate::engine::life::{AnyPattern, Budget};
use crate::profile::Change;
use crate::profile::statistics::GameId;

const MIB: usize = 1 << 20;

/// Its title is its name too, and its text is that name padded to `bytes`.
fn drawing(id: i64, name: &str, bytes: usize) -> Revision {
    let save = Unencoded {
        lineage: Lineage::new(GameId(id), None),
        state: AnyPattern::default().into(),
        viewpoint: Viewpoint::default(),
    };
    let Revision { saved, lineage } = Encoder::default().encode(&save, Budget::default(), &Limits::LOCAL).unwrap();
    let present = Macrocell::new(&(name.to_owned() + &" ".repeat(bytes)));
    Revision { saved: SavedUniverse { title: name.into(), edited: true, present, ..saved }, lineage }
}

fn titles(list: &[SavedUniverse]) -> String {
    Vec::from_iter(list.iter().map(|saved| saved.title.as_str())).join(" ")
}

fn written(change: &Change, file: &Universes) -> Universes {
    change.applied_to(Some(std::sync::Arc::new(file.clone()))).unwrap().downcast_ref::<Universes>().unwrap().clone()
}

#[test]
fn only_what_must_go_is_dropped_and_the_largest_first() {
    let mut file = Universes::default();
    let mut keep = |id, name, bytes| titles(&file.keep(&drawing(id, name, bytes), &Limits::LOCAL));
    assert_eq!([keep(1, "small", 0), keep(2, "large", 5 * MIB), keep(3, "huge", 30 * MIB)], ["", "", ""]);
    assert_eq!([keep(4, "a", 0), keep(5, "b", 0)], ["", "huge"]);
    let dropped = ["c", "d", "e", "f", "g", "h"].into_iter().zip(6..).map(|(name, id)| keep(id, name, 0));
    assert_eq!(Vec::from_iter(dropped), ["", "", "", "", "", "small"]);
    assert_eq!(titles(&file.list), "h g f e d c b a large");
}

#[test]
fn a_hosted_file_stays_within_its_limit_and_never_drops_what_it_cannot_open() {
    let (mut file, mut unopened) = (Universes::default(), drawing(1, "unopened", 4 * MIB));
    (unopened.saved.edited, unopened.saved.too_large) = (false, true);
    let mut quoted = drawing(3, "quoted", 0);
    quoted.saved.present = Macrocell::new(&"'''\"\"\"\\\\\\\\\\\\\n".repeat(100_000));
    for revision in [unopened, drawing(2, "small", 0), quoted, drawing(4, "latest", 2 * MIB)] {
        file.keep(&revision, &Limits::HOSTED);
        let text = (UNIVERSES.any().print)(&(std::sync::Arc::new(file.clone()) as _)).unwrap();
        assert!(text.len() <= file.list.iter().map(SavedUniverse::bytes).sum());
    }
    assert_eq!(titles(&file.list), "latest small unopened");
    assert_eq!(file.keep(&drawing(4, "past the limit", 5 * MIB), &Limits::HOSTED), []);
}

#[test]
fn every_copy_that_edits_one_universe_keeps_one_version() {
    let resumed = drawing(0, "resumed", 0).saved;
    let mut file = Universes { list: vec![resumed.clone()] };
    for (copy, name, kept) in [
        (1, "resumed", "resumed"),
        (2, "resumed", "resumed"),
        (2, "b1", "b1"),
        (1, "a1", "a1 b1"),
        (3, "a1", "a1 a1 b1"),
        (3, "c2", "c2 a1 b1"),
        (4, "d1", "d1 c2 a1 b1"),
        (1, "a2", "a2 d1 c2 b1"),
    ] {
        file.keep(
            &Revision { lineage: Lineage::new(GameId(copy), Some(resumed.as_origin())), ..drawing(copy, name, 0) },
            &Limits::LOCAL,
        );
        assert_eq!(titles(&file.list), kept);
    }
}

#[test]
fn the_last_change_holds_all_that_is_unwritten_and_no_more_than_a_file() {
    let (writes, empty) = (UniverseWrites::default(), Universes::default());
    let mut stuck = writes.change(vec![drawing(0, "0", 0)], Limits::LOCAL);
    for save in 1..100 {
        let next = writes.change(vec![drawing(save / 10, &save.to_string(), 0)], Limits::LOCAL);
        assert!(next.supersedes(&stuck));
        stuck = next;
    }
    assert_eq!(titles(&written(&stuck, &empty).list), "99 89 79 69 59 49 39 29 19");
    assert_eq!(writes.take_dropped(), ["9 (0 cells at generation 0)"]);
    drop(stuck);
    assert_eq!(titles(&written(&writes.change(vec![drawing(9, "last", 0)], Limits::LOCAL), &empty).list), "last");
}

#[test]
fn a_drop_that_only_the_file_shows_is_told_once() {
    let file = Universes { list: (1..=9).map(|id| drawing(id, &id.to_string(), 0).saved).collect() };
    let writes = UniverseWrites::default();
    let change = writes.change(vec![drawing(0, "new", 0)], Limits::LOCAL);
    for told in [&["9 (0 cells at generation 0)"][..], &[]] {
        written(&change, &file);
        assert_eq!(writes.take_dropped(), told);
    }
}

fn viewed(id: i64, bytes: usize) -> Revision {
    let mut revision = drawing(id, "viewed", bytes);
    revision.saved.edited = false;
    revision
}

#[test]
fn a_hosted_game_neither_drops_nor_replaces_a_save_past_its_limit() {
    for old in [drawing(1, "old", 7 * MIB).saved, viewed(1, 7 * MIB).saved] {
        let resumed = Revision { lineage: Lineage::new(GameId(2), Some(old.as_origin())), ..drawing(2, "erased", 0) };
        let marked =
            Revision { saved: SavedUniverse { too_large: true, ..old.clone() }, lineage: Lineage::new(old.id, None) };
        for revision in [resumed, drawing(2, "large", 2 * MIB), viewed(2, 2 * MIB), marked.clone()] {
            let mut file = Universes { list: vec![old.clone()] };
            assert!(file.keep(&revision, &Limits::HOSTED).is_empty());
            file.list.retain(|saved| saved.id == old.id);
            assert!(file.list == [marked.saved.clone()]);
        }
    }
}

#[test]
fn a_universe_that_is_only_looked_at_drops_no_drawing() {
    for (sizes, limits, is_stored) in
        [(&[0; 9][..], Limits::LOCAL, true), (&[0, 33], Limits::LOCAL, true), (&[3, 4], Limits::HOSTED, false)]
    {
        let list = (1..).zip(sizes).map(|(id, size)| drawing(id, "drawn", size * MIB).saved).collect();
        let mut file = Universes { list };
        assert!(file.keep(&viewed(0, 2 * MIB), &limits).is_empty());
        assert_eq!(file.list.len(), sizes.len() + usize::from(is_stored));
    }
}
