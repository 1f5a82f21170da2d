//! Our ring beside four other crates.
//!
//! Every ring has 100 points a server, and xxh3 if it accepts a hash. Peers name their servers by
//! integer, which is their cheapest way.

use std::hint::black_box;
use std::net::{Ipv4Addr, SocketAddr};

use pingora_ketama::{Bucket, Continuum};
use ringscope::ring::{ConsistentHashRing, DEFAULT_VNODES, Hash};

use crate::hashers::{Key, Xxh3};
use crate::race::{self, Round, Wanted, race, seconds};

const SIZES: [usize; 4] = [10, 100, 1_000, 10_000];
const VNODES: usize = DEFAULT_VNODES as usize;
/// A round repeats small rings, under new names so that the branch predictor cannot learn them.
const SERVERS_PER_ROUND: usize = 1_000;

#[derive(Clone, Copy)]
enum Operation {
    Lookup,
    Add,
    Remove,
    Build,
}

/// Each operation with its name, its unit, and the wanted lead over the fastest peer at each size.
const OPERATIONS: [(Operation, &str, &str, [Option<f64>; 4]); 4] = [
    (Operation::Lookup, "lookup", "ns", [Some(2.5), Some(4.0), Some(5.0), None]),
    (Operation::Add, "add", "µs", [None, Some(2.5), Some(2.5), Some(2.5)]),
    (Operation::Remove, "remove", "µs", [None, Some(2.5), Some(2.5), Some(2.5)]),
    (Operation::Build, "build", "µs", [Some(1.0), Some(1.0), Some(1.0), None]),
];

/// One server, as each crate likes to be told of it.
struct Server {
    number: u32,
    name: String,
    bucket: Bucket,
}

impl Server {
    fn new(number: u32) -> Self {
        let address = SocketAddr::from((Ipv4Addr::from(0x0a00_0000 + number), 80));
        Self { number, name: format!("server-{number}"), bucket: Bucket::new(address, 1) }
    }
}

trait Contender<'a>: Sized + 'a {
    /// The most servers that it can be built with in reasonable time.
    const MAX_SERVERS: usize = usize::MAX;
    /// The most updates to time in a row. A ring that shifts one dense array needs only a sample.
    const MAX_UPDATES: usize = usize::MAX;

    fn build(servers: &'a [Server]) -> Self;
    fn lookup(&self, key: &str) -> impl Sized;
    fn add(&mut self, server: &'a Server);
    fn remove(&mut self, server: &'a Server);
}

impl<'a> Contender<'a> for ConsistentHashRing {
    fn build(servers: &[Server]) -> Self {
        let mut ring = ConsistentHashRing::new(Hash::Xxh3);
        ring.add_servers(servers.iter().map(|server| (server.name.as_str(), 1)))
            .expect("weight 1 is valid");
        ring
    }

    fn lookup(&self, key: &str) -> impl Sized {
        self.get_server(key)
    }

    fn add(&mut self, server: &Server) {
        self.add_server(&server.name);
    }

    fn remove(&mut self, server: &Server) {
        self.remove_server(&server.name);
    }
}

/// hashring leaves vnodes to its caller: here, the server's number above the vnode's.
fn packed_vnodes(server: &Server) -> impl Iterator<Item = u64> {
    (0..VNODES as u64).map(|index| u64::from(server.number) << 32 | index)
}

type Hashring = hashring::HashRing<u64, Xxh3>;

impl<'a> Contender<'a> for Hashring {
    const MAX_UPDATES: usize = 10;

    fn build(servers: &[Server]) -> Self {
        let mut ring = Self::with_hasher(Xxh3::default());
        ring.batch_add(servers.iter().flat_map(packed_vnodes).collect());
        ring
    }

    fn lookup(&self, key: &str) -> impl Sized {
        self.get(&Key(key))
    }

    fn add(&mut self, server: &Server) {
        self.batch_add(packed_vnodes(server).collect());
    }

    fn remove(&mut self, server: &Server) {
        for vnode in packed_vnodes(server) {
            Hashring::remove(self, &vnode);
        }
    }
}

/// pingora-ketama always hashes with CRC-32, and cannot be changed once built.
impl<'a> Contender<'a> for Continuum {
    const MAX_UPDATES: usize = 0;

    fn build(servers: &[Server]) -> Self {
        let buckets: Vec<Bucket> = servers.iter().map(|server| server.bucket.clone()).collect();
        Self::new_with_version(
            &buckets,
            pingora_ketama::Version::V2 { point_multiple: DEFAULT_VNODES },
        )
    }

    fn lookup(&self, key: &str) -> impl Sized {
        self.get_addr(&mut self.node_idx(key.as_bytes()))
    }

    fn add(&mut self, _: &Server) {
        unreachable!("MAX_UPDATES is 0")
    }

    fn remove(&mut self, _: &Server) {
        unreachable!("MAX_UPDATES is 0")
    }
}

type HashRings<'a> = hash_rings::consistent::Ring<'a, u32, Xxh3>;

impl<'a> Contender<'a> for HashRings<'a> {
    fn build(servers: &'a [Server]) -> Self {
        let mut ring = Self::with_hasher(Xxh3::default());
        servers.iter().for_each(|server| ring.add(server));
        ring
    }

    fn lookup(&self, key: &str) -> impl Sized {
        self.get_node(&Key(key))
    }

    fn add(&mut self, server: &'a Server) {
        self.insert_node(&server.number, VNODES);
    }

    fn remove(&mut self, server: &Server) {
        self.remove_node(&server.number);
    }
}

type VecRing = consistent_hash_ring::Ring<u32, Xxh3>;

impl<'a> Contender<'a> for VecRing {
    /// Its build is quadratic.
    const MAX_SERVERS: usize = 1_000;
    const MAX_UPDATES: usize = 10;

    fn build(servers: &[Server]) -> Self {
        let builder = consistent_hash_ring::RingBuilder::new(Xxh3::default()).vnodes(VNODES);
        builder.nodes_iter(servers.iter().map(|server| server.number)).build()
    }

    fn lookup(&self, key: &str) -> impl Sized {
        self.try_get(Key(key))
    }

    fn add(&mut self, server: &Server) {
        self.insert(server.number);
    }

    fn remove(&mut self, server: &Server) {
        VecRing::remove(self, &server.number);
    }
}

/// One cell of the table, and the inputs that all contenders share.
#[derive(Clone, Copy)]
struct Cell<'a> {
    operation: Operation,
    size: usize,
    servers: &'a [Server],
    keys: &'a [&'a str],
}

impl<'a> Cell<'a> {
    fn round<C: Contender<'a>>(self) -> Option<Round<'a>> {
        let size = self.size;
        match self.operation {
            _ if size > C::MAX_SERVERS => None,
            Operation::Add | Operation::Remove if C::MAX_UPDATES == 0 => None,
            Operation::Lookup => {
                let ring = C::build(&self.servers[..size]);
                Some(Box::new(move || {
                    let look_up_all =
                        || self.keys.iter().for_each(|key| drop(black_box(ring.lookup(key))));
                    seconds(look_up_all) * 1e9 / self.keys.len() as f64
                }))
            }
            // The ring doubles, passing `size` halfway, so that it pays its share of regrowth.
            Operation::Add => Some(self.on_fresh_servers(move |servers| {
                let (present, joining) = servers.split_at((size * 2).div_ceil(3));
                seconds_per_update(C::build(present), &joining[..present.len()], C::add)
            })),
            // A fifth leaves, again passing `size` halfway.
            Operation::Remove => Some(self.on_fresh_servers(move |servers| {
                seconds_per_update(
                    C::build(&servers[..size + size / 10]),
                    &servers[..size / 5],
                    C::remove,
                )
            })),
            Operation::Build => Some(self.on_fresh_servers(move |servers| {
                let mut kept_until_timed = None;
                seconds(|| kept_until_timed = Some(black_box(C::build(&servers[..size]))))
            })),
        }
    }

    fn on_fresh_servers(self, trial: impl Fn(&'a [Server]) -> f64 + 'a) -> Round<'a> {
        let trials = SERVERS_PER_ROUND.div_ceil(self.size);
        Box::new(move || {
            self.servers.chunks(self.size * 2).take(trials).map(&trial).sum::<f64>() * 1e6
                / trials as f64
        })
    }

    /// Each contender's best time, in the order of `CONTENDERS`.
    fn race(self) -> [Option<f64>; 5] {
        race([
            self.round::<ConsistentHashRing>(),
            self.round::<Hashring>(),
            self.round::<Continuum>(),
            self.round::<HashRings>(),
            self.round::<VecRing>(),
        ])
    }
}

const CONTENDERS: [&str; 5] =
    ["ringscope", "hashring", "pingora-ketama", "hash-rings", "consistent_hash_ring"];

fn seconds_per_update<'a, C: Contender<'a>>(
    mut ring: C,
    servers: &'a [Server],
    update: impl Fn(&mut C, &'a Server),
) -> f64 {
    let servers = &servers[..servers.len().min(C::MAX_UPDATES)];
    seconds(|| servers.iter().for_each(|server| update(black_box(&mut ring), server)))
        / servers.len() as f64
}

pub fn run(wanted: &Wanted, keys: &[&str]) {
    let operations = OPERATIONS.into_iter().filter(|(_, name, ..)| wanted.has("ring", name));
    let operations: Vec<_> = operations.collect();
    if operations.is_empty() {
        return;
    }
    let servers: Vec<Server> = (0..2 * SIZES[3] as u32).map(Server::new).collect();
    race::print_header("ring", &CONTENDERS);
    for (operation, name, unit, targets) in operations {
        for (size, target) in SIZES.into_iter().zip(targets) {
            let times = Cell { operation, size, servers: &servers, keys }.race();
            race::print_row(&format!("{name} ({unit})"), size, &times, target);
        }
    }
    println!("\npingora-ketama has no updates, and consistent_hash_ring's build is quadratic.");
}
