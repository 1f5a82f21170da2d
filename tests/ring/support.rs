//! Rings and keys that several topics use.

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};

pub const CIRCLE: u64 = 1 << 32;

pub fn ring_of(hash: Hash, servers: &[&str]) -> ConsistentHashRing {
    let mut ring = ConsistentHashRing::new(hash);
    for server in servers {
        assert!(ring.add_server(server));
    }
    ring
}

pub fn user_keys() -> impl Iterator<Item = String> {
    (0..1000).map(|number| format!("user:{number}"))
}

/// The old owner of each user key that moves when `joiner` joins. All must move to the joiner.
pub fn givers(hash: Hash, servers: &[&str], joiner: &str) -> Vec<String> {
    let before = ring_of(hash, servers);
    let mut after = before.clone();
    after.add_server(joiner);
    user_keys()
        .filter(|key| before.get_server(key) != after.get_server(key))
        .inspect(|key| assert_eq!(after.get_server(key), Some(joiner)))
        .map(|key| before.get_server(&key).unwrap().to_owned())
        .collect()
}

pub fn tokens<H: RingHash>(ring: &ConsistentHashRing<H>) -> Vec<(u32, String)> {
    ring.vnodes().map(|(position, vnode)| (position, vnode.to_string())).collect()
}
