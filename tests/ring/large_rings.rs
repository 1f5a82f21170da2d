//! Rings large enough to change how vnodes are stored.

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};

use crate::naive::{Servers, Setup, TestHash};
use crate::support::user_keys;

#[test]
fn a_ring_large_enough_for_closer_packing_finds_the_same_servers() {
    assert_large_ring_is_true(200);
}

#[test]
fn a_ring_large_enough_for_tight_packing_and_a_second_thread_finds_the_same_servers() {
    assert_large_ring_is_true(2700);
}

fn assert_large_ring_is_true(weight: u32) {
    let mut ring = ConsistentHashRing::new(Hash::Xxh3);
    let servers = [("A", weight), ("B", weight), ("C", 1)];
    ring.add_servers(servers).unwrap();
    let tokens = servers
        .iter()
        .flat_map(|&(name, weight)| (0..weight * 100).map(move |i| format!("{name}#{i}")));
    let mut naive: Vec<_> = tokens.map(|token| (Hash::Xxh3.position(&token), token)).collect();
    naive.sort_unstable();
    assert!(ring.vnodes().map(|(position, vnode)| (position, vnode.to_string())).eq(naive));

    for change in [ConsistentHashRing::remove_server, ConsistentHashRing::add_server] {
        assert!(change(&mut ring, "C"));
        let arcs = ring.arcs();
        assert!(arcs.ends().len() >= 200 * weight as usize);
        for key in user_keys() {
            let arc = arcs.index_at(Hash::Xxh3.position(&key).into()).unwrap();
            assert_eq!(ring.get_server(&key), Some(arcs.owners()[arc]));
        }
    }
}

#[test]
fn a_large_bulk_add_matches_the_naive_ring() {
    let servers: Servers =
        (0..60).map(|number| (format!("server-{number}"), 1 + number % 2)).collect();
    for hash in Hash::ALL {
        let setup = Setup { hash: TestHash::BuiltIn(hash), vnodes: 100 };
        let mut ring = setup.ring(servers.iter().step_by(7));
        ring.add_servers(servers.iter().map(|(name, weight)| (name.as_str(), *weight))).unwrap();
        setup.assert_like_naive(&ring, &servers);
    }
}

#[test]
fn a_large_ring_grows_and_shrinks_one_server_at_a_time() {
    let names: Vec<String> = (0..300).map(|number| format!("server-{number}")).collect();
    for hash in Hash::ALL {
        let setup = Setup { hash: TestHash::BuiltIn(hash), vnodes: 20 };
        let mut ring = setup.ring(&Servers::new());
        let mut servers = Servers::new();
        for (step, name) in names.iter().chain(&names).enumerate() {
            if servers.remove(name).is_some() {
                assert!(ring.remove_server(name));
            } else {
                servers.insert(name.clone(), 1);
                assert!(ring.add_server(name));
            }
            if step % 60 == 59 || servers.len() < 3 {
                setup.assert_like_naive(&ring, &servers);
            }
        }
    }
}
