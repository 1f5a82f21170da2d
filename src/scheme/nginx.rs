//! nginx's `hash KEY consistent`: a chain of CRC-32 points for each upstream.

use super::layout::Rows;
use super::{Point, Profile, Server, ServerSet, Setting, Shape, sort_by_position};
use crate::ring::Arcs;

pub const PROFILE: Profile = Profile {
    shape: Shape::Points,
    uses: &[Setting::Weight],
    space: "CRC-32, 160 points per weight",
    position: "hash",
    point: "point",
    rule: "A request goes to the upstream of the first usable point clockwise.",
};

pub const POINTS_PER_WEIGHT: u32 = 160;

pub fn cut(servers: &[&Server], up: &ServerSet) -> (Arcs<Point>, Rows) {
    let mut points: Vec<(u64, Point)> = servers.iter().flat_map(|server| points(server)).collect();
    sort_by_position(&mut points, |&(position, _)| position);
    // Unlike the textbook ring, nginx forgets the losers of a collision.
    points.dedup_by_key(|&mut (position, _)| position);

    // An upstream that is down keeps its points, and requests step on past them.
    let usable = |(_, point): &(u64, Point)| point.server.filter(|&id| up.has(id));
    let mut next_usable = points.iter().find_map(usable);
    let mut rows = Rows::single(points.iter().rev().map(|point| {
        next_usable = usable(point).or(next_usable);
        next_usable
    }));
    rows.cells.reverse();
    (Arcs::new(u32::MAX.into(), points), rows)
}

fn points(server: &Server) -> impl Iterator<Item = (u64, Point)> {
    let (host, port) = host_and_port(&server.name);
    let mut base = crc32fast::Hasher::new();
    base.update(&[host, "\0", port].concat().into_bytes());
    (0..POINTS_PER_WEIGHT * server.weight).scan(0u32, move |previous, index| {
        let mut hasher = base.clone();
        hasher.update(&previous.to_le_bytes());
        *previous = hasher.finalize();
        Some((u64::from(*previous), Point::of(server.id, index)))
    })
}

/// A name without a port has an empty one, not 80.
fn host_and_port(name: &str) -> (&str, &str) {
    match (name.split_once(':'), name.rsplit_once(':')) {
        (Some((kind, path)), _) if kind.eq_ignore_ascii_case("unix") => (path, ""),
        (_, Some((host, port))) if port.bytes().all(|byte| byte.is_ascii_digit()) => (host, port),
        _ => (name, ""),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn splits_an_upstream_as_nginx_does() {
        assert_eq!(super::host_and_port("10.0.0.1:80"), ("10.0.0.1", "80"));
        assert_eq!(super::host_and_port("backend"), ("backend", ""));
        assert_eq!(super::host_and_port("[::1]"), ("[::1]", ""));
        assert_eq!(super::host_and_port("[::1]:81"), ("[::1]", "81"));
        assert_eq!(super::host_and_port("unix:/run/a:1"), ("/run/a:1", ""));
    }
}
