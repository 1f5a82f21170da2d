//! libmemcached's weighted ketama: four points from each MD5 digest.

use md5::{Digest, Md5};

use super::layout::sorted_arcs;
use super::{Point, Profile, Server, Setting, Shape};
use crate::ring::{Arcs, Numbered};

pub const PROFILE: Profile = Profile {
    shape: Shape::Points,
    uses: &[Setting::Weight],
    space: "libmemcached, weighted",
    position: "hash",
    point: "point",
    rule: "The client sends a key to the first point clockwise on its continuum.",
};

pub fn arcs(servers: &[&Server]) -> Arcs<Point> {
    let total_weight: u64 = servers.iter().map(|server| u64::from(server.weight)).sum();
    let mut points = Vec::new();
    for server in servers {
        // The order and the f32 are libmemcached's: 25 equal servers get 156 points each, not 160.
        let digests = server.weight as f32 / total_weight as f32 * 160.0 / 4.0 * servers.len() as f32;
        // The default port is left out, so a bare host is the same server.
        let host = server.name.strip_suffix(":11211").unwrap_or(&server.name);
        // A Unix socket has the port 0.
        let port = if host.starts_with('/') && !host.ends_with(":0") { ":0" } else { "" };
        let mut label = Numbered::new(&format!("{host}{port}-"));
        let positions = (0..digests as u32).flat_map(|digest| words(label.with(digest)));
        points.extend(
            positions.zip(0..).map(|(position, index)| (position.into(), Point::of(server.id, index))),
        );
    }
    sorted_arcs(u32::MAX.into(), points)
}

/// The MD5 digest as four little-endian words. A key's position is the first.
pub fn words(text: &str) -> [u32; 4] {
    let digest = u128::from_le_bytes(Md5::digest(text).into());
    [0, 32, 64, 96].map(|shift| (digest >> shift) as u32)
}
