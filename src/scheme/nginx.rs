//! nginx's `hash KEY consistent`: a chain of CRC-32 points for each upstream.

use super::arc_map::{ArcEnd, ArcMap};
use super::clockwise::{Clockwise, numbered};
use super::interface::{Input, Kind, Method, Scheme, Shape, Words};
use super::placement::{Explanation, Key, Placement, Row};
use super::settings::Setting;
use crate::keys::Hashed;
use crate::limits;
use crate::ring::{Arcs, Hash};
use crate::servers::{Server, ServerId, Servers};
use crate::text::counted;
use std::sync::Arc;

pub static SCHEME: Scheme = Scheme {
    brief: "hash KEY consistent: a ring that steps past failures",
    cannot: "keep copies of a key",
    kind: Kind::Product,
    space: |_| Arc::new(Hashed(Hash::Crc32)),
    shape: Shape::Points,
    view: "ring",
    uses: &[Setting::Weight],
    check: |input| limits::VNODES.check(input.servers.total_vnodes(POINTS_PER_WEIGHT, false)),
    words: Words {
        row: "point",
        taken: "the arcs that end at {its} points",
        rerouted: Some("stepped on to the next upstream"),
        ..Words::PLAIN
    },
    ..Scheme::plain(
        "nginx",
        "A request goes to the upstream of the first usable point clockwise.",
        Method::Computed(place),
    )
};

const POINTS_PER_WEIGHT: u32 = 160;

fn place(input: &Input) -> Box<dyn Placement> {
    let own_points = |server| numbered(server, positions(server));
    let mut points: Vec<(u64, ArcEnd)> = input.servers.iter().flat_map(own_points).collect();
    radsort::sort_by_key(&mut points, |&(position, _)| position as u32);
    // Unlike the textbook ring, nginx forgets the losers of a collision.
    points.dedup_by_key(|&mut (position, _)| position);

    // An upstream that is down keeps its points, and requests step on past them.
    let down = input.servers.down_ids();
    let usable = |(_, end): &(u64, ArcEnd)| end.server.filter(|&id| !down.has(id));
    let mut next_usable = points.iter().find_map(usable);
    let mut owners = vec![None; points.len()];
    for (point, owner) in points.iter().zip(&mut owners).rev() {
        next_usable = usable(point).or(next_usable);
        *owner = next_usable;
    }
    let map = ArcMap::new(Arcs::new(u32::MAX.into(), points), 1, owners);
    Box::new(Nginx(Clockwise::new(&SCHEME, input, map, Vec::new())))
}

struct Nginx(Clockwise);

impl Placement for Nginx {
    fn owner(&self, key: Key) -> Option<ServerId> {
        if key.text == Some("") { None } else { self.0.owner(key) }
    }

    fn arcs(&self) -> Option<&ArcMap> {
        self.0.arcs()
    }

    fn details(&self) -> Vec<String> {
        vec!["CRC-32, 160 points per weight".into()]
    }

    fn row(&self, arc: usize, servers: &Servers) -> Row {
        self.0.row(arc, servers)
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        if key.text == Some("") {
            let verdict =
                "nginx does not hash an empty key: the upstreams take turns, round robin.";
            return Explanation::new(None, vec![verdict.into()]);
        }
        let mut explanation = self.0.explain(key, servers);
        let skipped = explanation.walk.len().saturating_sub(1);
        if skipped > 0 {
            let points = counted(skipped, "point");
            let why = format!("It steps past {points} of upstreams that are down.");
            explanation.verdict.push(why.into());
        }
        if skipped > 20 {
            explanation.verdict.push("After 20, real nginx turns to round robin.".into());
        }
        explanation
    }
}

fn positions(server: &Server) -> impl Iterator<Item = u64> {
    let (host, port) = host_and_port(&server.name);
    let mut base = crc32fast::Hasher::new();
    base.update(&[host, "\0", port].concat().into_bytes());
    (0..POINTS_PER_WEIGHT * server.weight).scan(0u32, move |previous, _| {
        let mut hasher = base.clone();
        hasher.update(&previous.to_le_bytes());
        *previous = hasher.finalize();
        Some(u64::from(*previous))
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
