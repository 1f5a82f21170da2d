//! libmemcached's weighted ketama: four points from each MD5 digest.

use std::sync::Arc;

use super::clockwise::{Clockwise, numbered, sorted_arcs, with_copies};
use super::interface::{Input, Kind, Method, Scheme, Shape, Words};
use super::placement::Placement;
use super::settings::Setting;
use crate::keys::Formula;
use crate::ring::Numbered;

pub static SCHEME: Scheme = Scheme {
    brief: "The ring of memcached's clients",
    cannot: "reweigh just one server",
    kind: Kind::Product,
    space: |_| Arc::new(FIRST_WORD),
    shape: Shape::Points,
    view: "ring",
    uses: &[Setting::Weight],
    words: Words {
        row: "point",
        taken: "the arcs that end at {its} points",
        reshuffled: ["Point counts follow all the weights"; 2],
        ..Words::PLAIN
    },
    ..Scheme::plain(
        "ketama",
        "The client sends a key to the first point clockwise on its continuum.",
        Method::Computed(place),
    )
};

const FIRST_WORD: Formula =
    Formula { name: "MD5's first word", hash: |key| words(key)[0], last_position: u32::MAX };

fn place(input @ Input { servers, .. }: &Input) -> Box<dyn Placement> {
    let mut points = Vec::new();
    for server in servers.iter() {
        // The order and the f32 are libmemcached's: 25 equal servers get 156 points each, not 160.
        let share = server.weight as f32 / servers.total_weight() as f32;
        let digests = share * 160.0 / 4.0 * servers.len() as f32;
        // The default port is left out, so a bare host is the same server.
        let host = server.name.strip_suffix(":11211").unwrap_or(&server.name);
        // A Unix socket has the port 0.
        let port = if host.starts_with('/') && !host.ends_with(":0") { ":0" } else { "" };
        let mut label = Numbered::new(&format!("{host}{port}-"));
        let positions = (0..digests as u32).flat_map(|digest| words(label.with(digest)));
        points.extend(numbered(server, positions.map(u64::from)));
    }
    let map = with_copies(sorted_arcs(u32::MAX.into(), points), 1, servers);
    Box::new(Clockwise::new(&SCHEME, input, map, vec!["libmemcached, weighted".into()]))
}

/// The MD5 digest as four little-endian words. A key's position is the first.
fn words(text: &str) -> [u32; 4] {
    let digest = u128::from_le_bytes(md5::compute(text).0);
    [0, 32, 64, 96].map(|shift| (digest >> shift) as u32)
}
