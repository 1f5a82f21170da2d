//! Rendezvous, jump, Maglev and bounded loads beside other crates, hashing included.
//!
//! Ours goes through a scene's layout in batches, as `locate` does. Jump and Maglev peers get our
//! xxh64. Rendezvous peers hash for every server, so they get the quicker xxh3 and integer names.

use std::hint::black_box;

use maglev::ConsistentHasher;
use ringscope::ring::Hash;
use ringscope::scene::Scene;
use ringscope::scheme::maglev::TABLE_SIZE;
use ringscope::script::Session;
use xxhash_rust::xxh64::xxh64;

use crate::hashers::{Key, Xxh3, Xxh64};
use crate::race::{Round, Wanted, print_header, print_row, race, seconds};

const SIZES: [usize; 3] = [10, 100, 1_000];
const BATCH: usize = 512;
const KEYS_PER_ROUND: usize = 100_000;

pub fn run(wanted: &Wanted, keys: &[&str]) {
    let keys = &keys[..KEYS_PER_ROUND];
    if wanted.has("rendezvous", "lookup") {
        rendezvous(keys);
    }
    if wanted.has("jump", "lookup") {
        jump(keys);
    }
    if wanted.has("maglev", "lookup") {
        maglev_lookup(keys);
    }
    if wanted.has("maglev", "build") {
        maglev_build();
    }
    if wanted.has("bounded", "build") {
        bounded();
    }
}

fn rendezvous(keys: &[&str]) {
    print_header("rendezvous", &["ringscope", "hash-rings", "hrw"]);
    for size in SIZES {
        let keys = &keys[..keys.len() * SIZES[0] / size];
        let numbers: Vec<u32> = (0..size as u32).collect();
        let mut rings = hash_rings::rendezvous::Ring::with_hasher(Xxh3::default());
        numbers.iter().for_each(|number| rings.insert_node(number, 1));
        let hrw = hrw::Rendezvous::from_nodes_and_hasher(0..size as u32, Xxh3::default());
        let times = race([
            our_lookups("rendezvous", size, keys),
            lookups(keys, |key| rings.get_node(&Key(key))),
            lookups(keys, |key| hrw.pick_top(&Key(key))),
        ]);
        print_row("lookup (ns)", size, &times, (size >= 100).then_some(5.0));
    }
}

fn jump(keys: &[&str]) {
    print_header("jump", &["ringscope", "jump-consistent-hash"]);
    for size in SIZES {
        let peer = |key: &str| jump_consistent_hash::hash(xxh64(key.as_bytes(), 0), size);
        let times = race([our_lookups("jump", size, keys), lookups(keys, peer)]);
        print_row("lookup (ns)", size, &times, Some(2.0));
    }
}

const MAGLEVS: [&str; 3] = ["ringscope", "maglev", "maglev-hash"];

fn maglev_lookup(keys: &[&str]) {
    print_header("maglev", &MAGLEVS);
    for size in SIZES {
        let names = names(size);
        let rows = TABLE_SIZE.default as usize;
        let nodes = names.iter().map(|name| Key(name));
        let maglev = maglev::Maglev::with_capacity_and_hasher(nodes, rows, Xxh64::default());
        let other = maglev_hash::MaglevTable::with_capacity((0..size as u32).collect(), rows);
        let times = race([
            our_lookups("maglev", size, keys),
            lookups(keys, |key| maglev.get(&Key(key))),
            lookups(keys, |key| other.get(&Key(key))),
        ]);
        print_row("lookup (ns)", size, &times, Some(1.0));
    }
}

fn maglev_build() {
    print_header("maglev", &MAGLEVS);
    for size in SIZES {
        let rows = TABLE_SIZE.default as usize;
        let Scene { cluster, keys, .. } = scene("maglev", size);
        let times = race([
            builds(|| cluster.layout(&keys)),
            builds(|| maglev::Maglev::with_capacity(0..size as u32, rows)),
            builds(|| maglev_hash::MaglevTable::with_capacity((0..size as u32).collect(), rows)),
        ]);
        print_row("build (µs)", size, &times, (size == 1_000).then_some(2.0));
    }
}

/// The peer always hashes with MD5, and its caps are right only at one vnode a server.
/// So ours gets the same, and one core.
fn bounded() {
    const KEYS: u32 = 10_000;
    print_header("bounded", &["ringscope", "consistent-hashing-rs"]);
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    for size in SIZES {
        let Scene { mut cluster, mut keys, .. } = scene("bounded", size);
        cluster.settings.hash = Hash::Md5;
        cluster.settings.vnodes = 1;
        let ours = || {
            // A new edition, so that the keys are hashed and sorted again.
            keys.generate(KEYS, "user:").expect("within the limit");
            cluster.layout(&keys)
        };
        let peer = || {
            let mut ring = consistenthash::ConsistentHash::with_load_factor(1.25);
            names(size).into_iter().for_each(|it| ring.add_node(&consistenthash::Node::new(it), 1));
            (0..KEYS).for_each(|number| ring.assign_key(format!("user:{number}")));
            ring
        };
        let times = one_core.install(|| race([builds(ours), builds(peer)]));
        print_row("build and place 10,000 keys (µs)", size, &times, None);
    }
}

fn names(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("server-{number}")).collect()
}

fn scene(scheme: &str, servers: usize) -> Scene {
    let mut session = Session::default();
    for line in [format!("scheme {scheme}"), format!("add {}", names(servers).join(" "))] {
        session.apply(&line).expect("a valid command");
    }
    session.scene().clone()
}

fn our_lookups<'a>(scheme: &str, servers: usize, texts: &'a [&str]) -> Option<Round<'a>> {
    let scene = scene(scheme, servers);
    let layout = scene.cluster.layout(&scene.keys);
    let look_up_all = move || {
        for texts in texts.chunks(BATCH) {
            let keys: Vec<_> = texts.iter().map(|text| layout.key(text)).collect();
            let mut owners = vec![None; keys.len()];
            layout.servers(&keys, &mut owners);
            black_box(owners);
        }
    };
    Some(Box::new(move || seconds(&look_up_all) * 1e9 / texts.len() as f64))
}

fn lookups<'a, T>(keys: &'a [&str], look_up: impl Fn(&str) -> T + 'a) -> Option<Round<'a>> {
    let look_up_all = move || keys.iter().for_each(|key| drop(black_box(look_up(key))));
    Some(Box::new(move || seconds(&look_up_all) * 1e9 / keys.len() as f64))
}

fn builds<'a, T>(mut build: impl FnMut() -> T + 'a) -> Option<Round<'a>> {
    Some(Box::new(move || {
        let mut kept_until_timed = None;
        seconds(|| kept_until_timed = Some(black_box(build()))) * 1e6
    }))
}
