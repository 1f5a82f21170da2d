//! A naive ring to hold the real one against.

use std::collections::{BTreeMap, BTreeSet};

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};

use crate::support::tokens;

/// The built-in hashes, and some that make rare cases common.
#[derive(Debug, Clone, Copy)]
pub enum TestHash {
    BuiltIn(Hash),
    /// Only `count` positions: `first`, and the others `step` apart.
    Few {
        count: u32,
        first: u32,
        step: u32,
    },
}

impl RingHash for TestHash {
    fn position(&self, text: &str) -> u32 {
        // A key of bare digits lands on that number, so that a test can probe any position.
        text.parse().unwrap_or_else(|_| match *self {
            Self::BuiltIn(hash) => hash.position(text),
            Self::Few { count, first, step } => {
                first.wrapping_add((Hash::Xxh3.position(text) % count).wrapping_mul(step))
            }
        })
    }
}

/// Weights by server name.
pub type Servers = BTreeMap<String, u32>;
pub type Ring = ConsistentHashRing<TestHash>;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub hash: TestHash,
    pub vnodes: u32,
}

impl Setup {
    pub fn ring<'a>(self, servers: impl IntoIterator<Item = (&'a String, &'a u32)>) -> Ring {
        let mut ring = Ring::with_vnodes(self.hash, self.vnodes).unwrap();
        for (name, &weight) in servers {
            ring.add_weighted_server(name, weight).unwrap();
        }
        ring
    }

    /// The naive ring: a sorted list of position, token and server.
    pub fn naive(self, servers: &Servers) -> Vec<(u32, String, &str)> {
        let mut vnodes = Vec::new();
        for (name, weight) in servers {
            for index in 0..weight * self.vnodes {
                let token = format!("{name}#{index}");
                vnodes.push((self.hash.position(&token), token, name.as_str()));
            }
        }
        vnodes.sort();
        vnodes
    }

    pub fn assert_like_naive(self, ring: &Ring, servers: &Servers) {
        let naive = self.naive(servers);
        assert_eq!((ring.len(), ring.is_empty()), (servers.len(), servers.is_empty()));
        assert_eq!(
            tokens(ring),
            naive.iter().map(|vnode| (vnode.0, vnode.1.clone())).collect::<Vec<_>>()
        );
        let arcs = ring.arcs();
        for position in probes(&[ring]) {
            let next = naive.get(naive.partition_point(|vnode| vnode.0 < position));
            let expected = next.or(naive.first()).map(|vnode| vnode.2);
            assert_eq!(owner(ring, position), expected, "at {position}");
            assert_eq!(
                arcs.index_at(position.into()).map(|arc| arcs.owners()[arc]),
                expected,
                "at {position}"
            );
        }
    }
}

pub fn owner(ring: &Ring, position: u32) -> Option<&str> {
    ring.get_server(&position.to_string())
}

/// Every position where an owner can change, and a sweep of the circle from 0 to `u32::MAX`.
pub fn probes(rings: &[&Ring]) -> BTreeSet<u32> {
    let positions = rings.iter().flat_map(|ring| ring.vnodes()).map(|(position, _)| position);
    let neighbours = positions
        .flat_map(|position| [position.wrapping_sub(1), position, position.wrapping_add(1)]);
    neighbours.chain((0..=51).map(|step| step * (u32::MAX / 51))).collect()
}
