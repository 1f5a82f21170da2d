//! The textbook ring, straight from [`ConsistentHashRing`].

use super::{Point, Profile, Server, Setting, Settings, Shape};
use crate::ring::{Arcs, ConsistentHashRing};

pub const PROFILE: Profile = Profile {
    shape: Shape::Points,
    uses: &[Setting::Hash, Setting::Vnodes, Setting::Weight, Setting::Replicas],
    space: "",
    position: "hash",
    point: "vnode",
    rule: "A key belongs to the first vnode clockwise from its hash.",
};

pub fn arcs(settings: &Settings, servers: &[&Server]) -> Arcs<Point> {
    let weights = servers.iter().map(|server| (&*server.name, server.weight));
    let ring = ConsistentHashRing::with_vnodes(settings.hash, settings.vnodes)
        .and_then(|mut ring| ring.add_servers(weights).map(|_| ring))
        .expect("a scene's weights and vnodes are within limits");
    let ids: foldhash::HashMap<&str, _> = servers.iter().map(|server| (&*server.name, server.id)).collect();
    let points =
        ring.vnodes().map(|(position, vnode)| (position.into(), Point::of(ids[vnode.server], vnode.index)));
    Arcs::new(u32::MAX.into(), points)
}
