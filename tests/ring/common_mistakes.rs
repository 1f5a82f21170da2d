//! The mistakes that learners make, which this ring must not.

use std::collections::BTreeSet;

use ringscope::ring::{Hash, RingHash};

use crate::support::{CIRCLE, ring_of, user_keys};

#[test]
fn lookups_and_collisions() {
    assert_eq!(["A#1", "D#0"].map(|token| Hash::Exercise.position(token)), [282, 282]);
    for (rule, added, removed, key, owner) in [
        ("a key on a vnode belongs to it", &["A", "B"][..], None, "A#0", Some("A")),
        ("past the last vnode comes the first", &["A", "B"], None, "key0", Some("A")),
        ("the walk is clockwise", &["A", "B"], None, "a", Some("A")),
        ("the last add does not win a tie", &["A", "D"], None, "A#1", Some("A")),
        ("the first add does not win a tie", &["D", "A"], None, "A#1", Some("A")),
        ("removal spares others on the position", &["A", "B", "D"], Some("D"), "A#1", Some("A")),
        ("a tie's loser is kept", &["A", "B", "D"], Some("A"), "A#1", Some("D")),
        ("a server may collide with itself", &["A"], Some("A"), "A#1", None),
        ("removal is not by prefix", &["host1", "host11"], Some("host1"), "key0", Some("host11")),
    ] {
        let mut ring = ring_of(Hash::Exercise, added);
        assert!(removed.is_none_or(|server| ring.remove_server(server)), "{rule}");
        assert_eq!(ring.get_server(key), owner, "{rule}");
    }
}

#[test]
fn the_exercise_hashes_code_points() {
    assert_eq!(["é", "😀"].map(|text| Hash::Exercise.position(text)), [233, 128512]);
}

#[test]
fn the_exercise_hash_wraps_at_32_bits() {
    let sum = u64::from(char::MAX) * (1..=5000).sum::<u64>();
    assert_eq!(
        u64::from(Hash::Exercise.position(&char::MAX.to_string().repeat(5000))),
        sum % CIRCLE
    );
}

#[test]
fn a_separator_keeps_tokens_apart() {
    let ring = ring_of(Hash::Md5, &["host1", "host11"]);
    assert_eq!(ring.vnodes().map(|(position, _)| position).collect::<BTreeSet<_>>().len(), 200);
    assert_eq!(ring.get_server("host1#10"), Some("host1"));
    assert_eq!(ring.get_server("host11#0"), Some("host11"));
}

#[test]
fn the_next_three_vnodes_mostly_repeat_a_server() {
    let ring = ring_of(Hash::Md5, &["A", "B", "C"]);
    let arcs = ring.arcs();
    let repeats = user_keys().filter(|key| {
        let first = arcs.index_at(Hash::Md5.position(key).into()).unwrap();
        arcs.owners().iter().cycle().skip(first).take(3).collect::<BTreeSet<_>>().len() < 3
    });
    assert!(repeats.count() > 500);
}
