//! What all the rings share: a key walks clockwise to the next point, and on to its copies.

use std::sync::Arc;

use super::arc_map::{ArcEnd, ArcMap};
use super::interface::{Input, Scheme, Words};
use super::placement::{Explanation, Key, Placement, Probe, Row, Stop, Visit};
use super::zones::Zones;
use crate::keys::Space;
use crate::ring::Arcs;
use crate::servers::{Sentence, Server, ServerId, ServerSet, Servers, sentence};
use crate::text::{counted, grouped};

/// A walk that is longer than this is cut short in the telling.
const LONGEST_WALK: usize = 10_000;

const SAME_ZONE: Visit = Visit::Skipped("same zone");

pub struct Clockwise {
    pub map: ArcMap,
    pub space: Arc<dyn Space>,
    pub words: &'static Words,
    /// Whether points go by their token, `A#0`, which then also breaks ties.
    pub has_tokens: bool,
    pub details: Vec<String>,
}

/// A server's points, from their positions.
pub fn numbered(
    server: &Server,
    positions: impl Iterator<Item = u64>,
) -> impl Iterator<Item = (u64, ArcEnd)> {
    positions.zip(0..).map(|(position, index)| (position, ArcEnd::of(server.id, index)))
}

/// Arcs from points in any order. Of equal positions, the earlier point wins.
pub fn sorted_arcs(last_position: u64, mut points: Vec<(u64, ArcEnd)>) -> Arcs<ArcEnd> {
    radsort::sort_by_key(&mut points, |&(position, _)| position);
    Arcs::new(last_position, points)
}

/// Gives each arc the first `copies` distinct servers from its end clockwise, across the zones.
pub fn with_copies(arcs: Arcs<ArcEnd>, copies: u32, servers: &Servers) -> ArcMap {
    let width = servers.len().clamp(1, copies as usize);
    let zones = Zones::new(servers, width);
    let ends = arcs.owners();
    let mut holders = vec![None; ends.len() * width];
    // A point's list is its own server, then the next point's list less one. So the lists are
    // made backwards, and a first lap only finds the one that the wrap starts from.
    let mut list = vec![None; width];
    let laps = if width == 1 { 1 } else { 2 };
    for (arc, end) in ends.iter().enumerate().rev().cycle().take(ends.len() * laps) {
        let dropped = zones.displaced(&list, end.server);
        list[dropped] = end.server;
        list[..=dropped].rotate_right(1);
        holders[arc * width..][..width].copy_from_slice(&list);
    }
    ArcMap::new(arcs, width, holders)
}

/// Such as "100 vnodes each" and "3 copies".
pub fn vnodes_detail(Input { settings, servers, .. }: &Input) -> String {
    let each = if servers.has_weights() { "per weight" } else { "each" };
    format!("{} {each}", counted(settings.vnodes as usize, "vnode"))
}

/// The hash, unless all is placed by hand, and the circle, unless it is the usual one.
pub fn circle_details(Input { settings, keys, .. }: &Input, hashes_vnodes: bool) -> Vec<String> {
    let last = settings.last_position;
    let is_hashed = hashes_vnodes || last == u32::MAX || keys.len_at_most() > keys.placed.size();
    let circle = (last < u32::MAX).then(|| format!("positions 0 to {}", grouped(last)));
    is_hashed.then(|| settings.hash.to_string()).into_iter().chain(circle).collect()
}

pub fn copies_detail(input: &Input) -> Option<String> {
    (input.settings.replicas > 1).then(|| format!("{} copies", input.settings.replicas))
}

pub fn zones_detail(Input { servers, .. }: &Input, noun: &str) -> Option<String> {
    servers.zones().next().map(|_| counted(servers.zone_count(), noun))
}

/// Such as "A, B (down), C".
pub fn names_with_health(ids: impl Iterator<Item = ServerId>, servers: &Servers) -> Sentence {
    let name = |id| sentence![&servers[id], if servers[id].down { " (down)" } else { "" }];
    Sentence::join(ids.map(name), ", ")
}

impl Placement for Clockwise {
    #[inline]
    fn owner(&self, key: Key) -> Option<ServerId> {
        self.map.owner_at(key.position)
    }

    fn arcs(&self) -> Option<&ArcMap> {
        Some(&self.map)
    }

    fn details(&self) -> Vec<String> {
        self.details.clone()
    }

    fn row(&self, arc: usize, servers: &Servers) -> Row {
        let ArcEnd { server, index } = self.map.arcs.owners()[arc];
        let number = if self.has_tokens { format!("#{index}") } else { String::new() };
        Row {
            owner: server,
            name: sentence![servers.with_id(server), number],
            place: grouped(self.space.number(self.map.arcs.ends()[arc])),
        }
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let Some(arc) = self.map.arcs.index_at(key.position) else { return Explanation::default() };
        let ends = self.map.arcs.ends();
        let point = self.words.row;
        let name = |arc| self.row(arc, servers).name;
        let wrapped = ends[arc] < key.position;
        let exact = ends[arc] == key.position;
        let mut verdict = vec![if wrapped {
            sentence![format!("Past the last {point}: it wraps to the first, "), name(arc), "."]
        } else if exact {
            sentence!["An exact hit on ", name(arc), ", and \"at or after\" counts it."]
        } else {
            sentence![format!("The first {point} at or after it is "), name(arc), "."]
        }];

        let ties = ends[arc + 1..].partition_point(|&end| end == ends[arc]);
        if ties > 0 {
            let others = if ties == 1 { name(arc + 1) } else { counted(ties, "other").into() };
            let winner = if self.has_tokens { "smallest token" } else { "earlier server" };
            verdict.push(sentence!["It ties with ", others, format!("; the {winner} wins.")]);
        }

        let walk = self.walk(arc, servers);
        if self.map.holders(arc).len() > 1 {
            let copies = names_with_health(self.map.holders_at(key.position), servers);
            let skipped = walk.iter().filter(|stop| stop.visit != Visit::Copy);
            let skipping = match skipped.map(|stop| name(stop.arc)).collect::<Vec<_>>() {
                skipped if skipped.is_empty() => Sentence::default(),
                skipped => sentence![", skipping ", Sentence::list(skipped, 3, point)],
            };
            verdict.push(sentence!["Copies: ", copies, skipping, "."]);
            verdict.extend(self.zone_skips(&walk, servers));
        }
        let probes = binary_search(ends, key.position);
        Explanation { row: Some(arc), probes, wrapped, exact, ties, walk, verdict }
    }
}

impl Clockwise {
    pub fn new(scheme: &'static Scheme, input: &Input, map: ArcMap, details: Vec<String>) -> Self {
        let space = (scheme.space)(input.settings);
        Self { map, space, words: &scheme.words, has_tokens: false, details }
    }

    /// Names the servers that the walk passed over only because of their zone.
    fn zone_skips(&self, walk: &[Stop], servers: &Servers) -> Option<Sentence> {
        let stops = walk.iter().filter(|stop| stop.visit == SAME_ZONE);
        let ids: ServerSet = stops.filter_map(|it| self.map.arcs.owners()[it.arc].server).collect();
        let skipped = || servers.iter().filter(|server| ids.has(server.id));
        let first = skipped().next()?;
        let why = match &first.zone {
            _ if skipped().any(|server| server.zone != first.zone) => "their zones have".into(),
            Some(zone) => format!("zone {zone} has"),
            None => "the servers without a zone have".into(),
        };
        let who = Sentence::list(skipped(), 3, "server");
        Some(sentence!["No copy on ", who, format!(": {why} one already.")])
    }

    /// The points that a key of this arc passes on its way to all its copies.
    fn walk(&self, first: usize, servers: &Servers) -> Vec<Stop> {
        let holders: Vec<ServerId> = self.map.holders(first).iter().flatten().copied().collect();
        let mut found = 0;
        let mut stops = Vec::new();
        for arc in (first..self.map.len()).chain(0..first).take(LONGEST_WALK) {
            let Some(&wanted) = holders.get(found) else { break };
            let Some(server) = self.map.arcs.owners()[arc].server else { break };
            let visit = if server == wanted {
                found += 1;
                Visit::Copy
            } else if servers[server].down && found == 0 {
                Visit::Skipped("is down")
            } else if holders[..found].contains(&server) {
                Visit::Skipped("has one")
            } else {
                SAME_ZONE
            };
            stops.push(Stop { arc, visit });
        }
        stops
    }
}

/// The steps of the search that a learner will write.
fn binary_search(ends: &[u64], position: u64) -> Vec<Probe> {
    let mut probes = Vec::new();
    let mut low = 0;
    let mut high = ends.len();
    while low < high {
        let middle = low.midpoint(high);
        let before_key = ends[middle] < position;
        probes.push(Probe { low, high, middle, before_key });
        if before_key { low = middle + 1 } else { high = middle }
    }
    probes
}
