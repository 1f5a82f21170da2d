//! The textbook ring: a [`ConsistentHashRing`], whose own array of points answers every lookup.

use anyhow::Result;

use super::arc_map::ArcEnd;
use super::clockwise::{
    Clockwise, circle_details, copies_detail, vnodes_detail, with_copies, zones_detail,
};
use super::interface::{Input, Method, Scheme, Shape, Words};
use super::placement::Placement;
use super::settings::Setting;
use crate::limits;
use crate::ring::ConsistentHashRing;

pub static SCHEME: Scheme = Scheme {
    brief: "A key walks clockwise to the first vnode",
    cannot: "be even with few vnodes",
    shape: Shape::Points,
    view: "ring",
    uses: &[
        Setting::Hash,
        Setting::Vnodes,
        Setting::Weight,
        Setting::Replicas,
        Setting::Circle,
        Setting::Zone,
    ],
    check,
    words: Words { row: "vnode", taken: "the arcs that end at {its} vnodes", ..Words::PLAIN },
    ..Scheme::plain(
        "ring",
        "A key belongs to the first vnode clockwise from its hash.",
        Method::Computed(place),
    )
};

pub(super) fn check(Input { servers, settings, .. }: &Input) -> Result<()> {
    limits::VNODES.check(servers.total_vnodes(settings.vnodes, false) + servers.placed_vnodes())
}

fn place(input: &Input) -> Box<dyn Placement> {
    let mut ring = clockwise(input, input.settings.replicas);
    ring.details.extend(copies_detail(input).into_iter().chain(zones_detail(input, "zone")));
    Box::new(ring)
}

pub(super) fn clockwise(input: &Input, copies: u32) -> Clockwise {
    let Input { settings, servers, .. } = input;
    let (hashed, placed): (Vec<_>, Vec<_>) = servers.iter().partition(|it| it.positions.is_empty());
    let mut ring =
        ConsistentHashRing::with_vnodes(settings.circle(), settings.vnodes).expect("not zero");
    ring.add_servers(hashed.iter().map(|it| (&*it.name, it.weight))).expect("they were checked");
    for server in placed {
        ring.add_server_at(&server.name, &server.positions).expect("they were checked");
    }

    let ids: foldhash::HashMap<&str, _> = servers.iter().map(|it| (&*it.name, it.id)).collect();
    let arcs = ring.into_arcs(|vnode| ArcEnd::of(ids[vnode.server], vnode.index));
    let has_hashed =
        !hashed.is_empty() || (servers.is_empty() && settings.last_position == u32::MAX);
    let mut details = circle_details(input, has_hashed);
    details.extend(has_hashed.then(|| vnodes_detail(input)));
    let map = with_copies(arcs, copies, servers);
    Clockwise { has_tokens: true, ..Clockwise::new(&SCHEME, input, map, details) }
}
