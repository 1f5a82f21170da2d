//! Refused changes and extreme values.

use ringscope::ring::{Arcs, ConsistentHashRing, Hash, Move, RingError, Span};

use crate::naive::{Servers, Setup, TestHash};
use crate::support::{ring_of, tokens};

#[test]
fn a_refused_change_leaves_the_ring_as_it_was() {
    let mut ring = ring_of(Hash::Xxh3, &["A"]);
    let before = tokens(&ring);
    assert!(!ring.add_server("A"));
    assert!(!ring.remove_server("B"));
    assert_eq!(ring.add_weighted_server("A", 3), Ok(false));
    assert_eq!(ring.add_weighted_server("B", 0), Err(RingError::ZeroWeight));
    assert_eq!(ring.add_weighted_server("B", u32::MAX), Err(RingError::TooManyVnodes));
    assert_eq!(ring.add_servers([("B", 1), ("C", 0)]), Err(RingError::ZeroWeight));
    assert_eq!((ring.len(), tokens(&ring)), (1, before));
}

#[test]
fn a_ring_needs_vnodes() {
    assert_eq!(ConsistentHashRing::with_vnodes(Hash::Xxh3, 0).err(), Some(RingError::ZeroVnodes));
}

#[test]
fn hashes_parse_from_their_names() {
    assert_eq!(Hash::default(), Hash::Xxh3);
    for hash in Hash::ALL {
        assert_eq!(hash.to_string().to_uppercase().parse(), Ok(hash));
    }
    assert!("sha1".parse::<Hash>().unwrap_err().to_string().contains("sha1"));
}

#[test]
fn arcs_cover_a_64_bit_circle() {
    let before = Arcs::new(u64::MAX, [(9, 'a')]);
    let after = Arcs::new(u64::MAX, [(9, 'a'), (u64::MAX, 'b')]);
    assert_eq!(after.spans().map(|(span, _)| span.width()).sum::<u128>(), 1 << 64);
    let span = Span { first: 10, last: u64::MAX };
    assert_eq!(before.diff(&after), [Move { span, from: Some('a'), to: Some('b') }]);
}

#[test]
fn heavy_and_light_servers_replace_each_other() {
    let setup = Setup { hash: TestHash::BuiltIn(Hash::Xxh3), vnodes: 1 };
    let mut ring = setup.ring([]);
    let mut servers = Servers::new();
    for weight in [127, 128, 129, 1, 1000, 256, 257, 2, 5000, 3] {
        ring.add_weighted_server(&format!("w{weight}"), weight).unwrap();
        servers.insert(format!("w{weight}"), weight);
        if servers.len() > 2 {
            assert!(ring.remove_server(&servers.pop_last().unwrap().0));
        }
        setup.assert_like_naive(&ring, &servers);
    }
}

#[test]
fn a_long_name_is_hashed_whole() {
    let setup = Setup { hash: TestHash::BuiltIn(Hash::Xxh3), vnodes: 120 };
    let servers: Servers = [125, 126, 127, 2000].map(|len| ("x".repeat(len), 1)).into();
    setup.assert_like_naive(&setup.ring(&servers), &servers);
}
