//! The interview exercise's own tests, and what its hash does to them.

use std::collections::BTreeSet;

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};

use crate::support::{givers, ring_of, tokens, user_keys};

#[test]
fn an_empty_ring_has_no_server() {
    assert_eq!(ConsistentHashRing::exercise().get_server("user:1"), None);
}

#[test]
fn one_server_owns_every_key() {
    let mut ring = ConsistentHashRing::exercise();
    ring.add_server("A");
    assert!(user_keys().all(|key| ring.get_server(&key) == Some("A")));
    assert_eq!(tokens(&ring), tokens(&ring_of(Hash::Exercise, &["A"])));
}

#[test]
fn a_second_server_takes_about_half_if_the_names_are_lucky() {
    assert_eq!(givers(Hash::Exercise, &["node-a"], "node-b").len(), 490);
}

#[test]
fn a_removed_server_hands_its_keys_over() {
    let mut ring = ring_of(Hash::Exercise, &["node-a", "node-b"]);
    assert!(ring.remove_server("node-a"));
    assert!(user_keys().all(|key| ring.get_server(&key) == Some("node-b")));
}

#[test]
fn its_hash_crowds_the_vnodes_into_a_corner() {
    let ring = ring_of(Hash::Exercise, &["A", "B"]);
    let positions: BTreeSet<u32> = ring.vnodes().map(|(position, _)| position).collect();
    assert_eq!((ring.vnodes().count(), positions.len()), (200, 80));
    assert_eq!((positions.first(), positions.last()), (Some(&279), Some(&535)));
}

#[test]
fn ordinary_keys_all_wrap_to_the_first_vnode() {
    let positions: BTreeSet<u32> = user_keys().map(|key| Hash::Exercise.position(&key)).collect();
    assert_eq!((positions.first(), positions.last()), (Some(&1684), Some(&2593)));
    assert_eq!(tokens(&ring_of(Hash::Exercise, &["A", "B"]))[0], (279, "A#0".to_owned()));
    assert_eq!(givers(Hash::Exercise, &["A"], "B").len(), 0);
    assert_eq!(givers(Hash::Exercise, &["B"], "A").len(), 1000);
}
