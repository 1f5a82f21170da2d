//! libmemcached's weighted ketama: four points from each MD5 digest.

use std::sync::Arc;

use md5::{Digest, Md5};

use super::arc_map::ArcEnd;
use super::clockwise::{Clockwise, sorted_arcs, with_copies};
use super::interface::{Input, Kind, Method, Scheme, Shape, Words};
use super::placement::Placement;
use super::settings::Setting;
use crate::keys::Space;
use crate::ring::Numbered;
use crate::text::grouped;

pub static SCHEME: Scheme = Scheme {
    brief: "The ring of memcached's clients",
    cannot: "reweigh just one server",
    kind: Kind::Product,
    space: |_| Arc::new(FirstWord),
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

fn place(Input { servers, .. }: &Input) -> Box<dyn Placement> {
    let total_weight: u64 = servers.iter().map(|server| u64::from(server.weight)).sum();
    let mut points = Vec::new();
    for server in servers.iter() {
        // The order and the f32 are libmemcached's: 25 equal servers get 156 points each, not 160.
        let digests =
            server.weight as f32 / total_weight as f32 * 160.0 / 4.0 * servers.len() as f32;
        // The default port is left out, so a bare host is the same server.
        let host = server.name.strip_suffix(":11211").unwrap_or(&server.name);
        // A Unix socket has the port 0.
        let port = if host.starts_with('/') && !host.ends_with(":0") { ":0" } else { "" };
        let mut label = Numbered::new(&format!("{host}{port}-"));
        let positions = (0..digests as u32).flat_map(|digest| words(label.with(digest)));
        points.extend(
            positions
                .zip(0..)
                .map(|(position, index)| (position.into(), ArcEnd::of(server.id, index))),
        );
    }
    Box::new(Clockwise {
        map: with_copies(sorted_arcs(u32::MAX.into(), points), 1, servers),
        space: Arc::new(FirstWord),
        words: &SCHEME.words,
        has_tokens: false,
        details: vec!["libmemcached, weighted".into()],
    })
}

#[derive(Debug)]
struct FirstWord;

impl Space for FirstWord {
    fn name(&self) -> String {
        "MD5's first word".into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(words(key)[0].into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![format!("MD5's first word = {}", grouped(words(key)[0]))]
    }

    fn last_position(&self) -> u64 {
        u32::MAX.into()
    }
}

/// The MD5 digest as four little-endian words. A key's position is the first.
fn words(text: &str) -> [u32; 4] {
    let digest = u128::from_le_bytes(Md5::digest(text).into());
    [0, 32, 64, 96].map(|shift| (digest >> shift) as u32)
}
