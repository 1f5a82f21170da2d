//! The textbook ring: a [`ConsistentHashRing`], whose own array of points answers every lookup.

use super::arc_map::ArcEnd;
use super::clockwise::{Clockwise, copies_detail, vnodes_detail, with_copies};
use super::interface::{Input, Method, Scheme, Shape, Words};
use super::placement::Placement;
use super::settings::Setting;
use crate::limits;
use crate::ring::ConsistentHashRing;

pub static SCHEME: Scheme = Scheme {
    shape: Shape::Points,
    uses: &[Setting::Hash, Setting::Vnodes, Setting::Weight, Setting::Replicas],
    check: |input| limits::VNODES.check(input.servers.total_vnodes(input.settings.vnodes, false)),
    words: Words { row: "vnode", taken: "the arcs that end at {its} vnodes", ..Words::PLAIN },
    ..Scheme::plain(
        "ring",
        "A key belongs to the first vnode clockwise from its hash.",
        Method::Computed(place),
    )
};

fn place(input: &Input) -> Box<dyn Placement> {
    let Input { settings, servers, .. } = input;
    let weights = servers.iter().map(|server| (&*server.name, server.weight));
    let mut ring =
        ConsistentHashRing::with_vnodes(settings.hash, settings.vnodes).expect("not zero");
    ring.add_servers(weights).expect("the weights were checked");

    let ids: foldhash::HashMap<&str, _> = servers.iter().map(|it| (&*it.name, it.id)).collect();
    let arcs = ring.into_arcs(|vnode| ArcEnd::of(ids[vnode.server], vnode.index));
    let details = [settings.hash.to_string(), vnodes_detail(input)];
    Box::new(Clockwise {
        map: with_copies(arcs, settings.replicas, servers),
        space: (SCHEME.space)(settings),
        words: &SCHEME.words,
        has_tokens: true,
        details: details.into_iter().chain(copies_detail(input)).collect(),
    })
}
