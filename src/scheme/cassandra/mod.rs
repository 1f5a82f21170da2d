//! Cassandra's Murmur3Partitioner. The shared clockwise walk is its SimpleStrategy and, with
//! racks for zones, its NetworkTopologyStrategy.

mod nodetool;

use std::sync::Arc;

use super::clockwise::{
    Clockwise, copies_detail, numbered, sorted_arcs, vnodes_detail, with_copies, zones_detail,
};
use super::interface::{Input, Kind, Method, Scheme, Shape, Words};
use super::placement::Placement;
use super::settings::Setting;
use crate::keys::Space;
use crate::limits;
use crate::ring::Numbered;
use crate::text::grouped;

pub static SCHEME: Scheme = Scheme {
    brief: "A ring of Murmur3 tokens, with copies across racks",
    cannot: "be even with few tokens",
    kind: Kind::Product,
    space: |_| Arc::new(Tokens),
    shape: Shape::Points,
    view: "ring",
    uses: &[Setting::Vnodes, Setting::Weight, Setting::Replicas, Setting::Tokens, Setting::Zone],
    load: Some(nodetool::load),
    check: |input| limits::VNODES.check(input.servers.total_vnodes(input.settings.vnodes, true)),
    words: Words {
        position: "token",
        row: "token",
        taken: "the arcs that end at {its} tokens",
        ..Words::PLAIN
    },
    ..Scheme::plain(
        "cassandra",
        "A row belongs to the node with the first token at or after the row's own.",
        Method::Computed(place),
    )
};

fn place(input: &Input) -> Box<dyn Placement> {
    let Input { settings, servers, .. } = input;
    let mut points = Vec::new();
    for server in servers.iter() {
        // A real node picks its tokens at random, so derived ones only illustrate.
        let derived_count =
            if server.tokens.is_empty() { settings.vnodes * server.weight } else { 0 };
        let mut label = Numbered::new(&format!("{}#", server.name));
        let derived = (0..derived_count).map(|index| token(label.with(index)));
        let tokens = server.tokens.iter().copied().chain(derived);
        points.extend(numbered(server, tokens.map(position)));
    }
    let is_made_up = servers.iter().any(|server| server.tokens.is_empty());
    let details = [
        Some(zones_detail(input, "rack").unwrap_or("Murmur3, SimpleStrategy".into())),
        is_made_up.then(|| vnodes_detail(input)),
        copies_detail(input),
        is_made_up.then(|| "illustration".into()),
    ];
    let map = with_copies(sorted_arcs(u64::MAX, points), settings.replicas, servers);
    Box::new(Clockwise::new(&SCHEME, input, map, details.into_iter().flatten().collect()))
}

#[derive(Debug)]
struct Tokens;

impl Space for Tokens {
    fn name(&self) -> String {
        "Murmur3".into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(position(token(key)))
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![format!("Murmur3 token = {}", grouped(token(key)))]
    }

    fn last_position(&self) -> u64 {
        u64::MAX
    }

    fn number(&self, position: u64) -> i128 {
        i128::from(position) + i128::from(i64::MIN)
    }

    fn position_of_number(&self, number: i128) -> u64 {
        position(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

/// Tokens are signed, so the circle starts at -2^63.
fn position(token: i64) -> u64 {
    token.wrapping_sub(i64::MIN).cast_unsigned()
}

/// The smallest token is kept for the empty key.
fn token(key: &str) -> i64 {
    match murmur3(key.as_bytes()) {
        _ if key.is_empty() => i64::MIN,
        i64::MIN => i64::MAX,
        token => token,
    }
}

/// The first half of MurmurHash3 x64 128. Cassandra sign-extends the bytes of the tail,
/// so the standard hash, as the Murmur3 crates have it, misplaces keys such as `café`.
fn murmur3(bytes: &[u8]) -> i64 {
    const C1: u64 = 0x87c3_7b91_1142_53d5;
    const C2: u64 = 0x4cf5_ad43_2745_937f;
    let mix_low = |word: u64| word.wrapping_mul(C1).rotate_left(31).wrapping_mul(C2);
    let mix_high = |word: u64| word.wrapping_mul(C2).rotate_left(33).wrapping_mul(C1);

    let mut h1 = 0u64;
    let mut h2 = 0u64;
    let (blocks, tail) = bytes.as_chunks::<16>();
    for block in blocks.iter().map(|block| u128::from_le_bytes(*block)) {
        h1 = (h1 ^ mix_low(block as u64)).rotate_left(27).wrapping_add(h2);
        h1 = h1.wrapping_mul(5).wrapping_add(0x52dc_e729);
        h2 = (h2 ^ mix_high((block >> 64) as u64)).rotate_left(31).wrapping_add(h1);
        h2 = h2.wrapping_mul(5).wrapping_add(0x3849_5ab5);
    }

    let mut words = [0u64; 2];
    for (index, byte) in tail.iter().enumerate() {
        words[index / 8] ^= i64::from(byte.cast_signed()).cast_unsigned() << (8 * (index % 8));
    }
    h1 ^= mix_low(words[0]) ^ bytes.len() as u64;
    h2 ^= mix_high(words[1]) ^ bytes.len() as u64;
    h1 = h1.wrapping_add(h2);
    h2 = h2.wrapping_add(h1);
    avalanche(h1).wrapping_add(avalanche(h2)).cast_signed()
}

fn avalanche(mut value: u64) -> u64 {
    for multiplier in [0xff51_afd7_ed55_8ccd, 0xc4ce_b9fe_1a85_ec53] {
        value = (value ^ (value >> 33)).wrapping_mul(multiplier);
    }
    value ^ (value >> 33)
}
