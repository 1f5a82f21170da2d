//! One key's lookup, step by step.

use super::{Analysis, Side};
use crate::ring::Hash;
use crate::scheme::{Located, Placer, Scheme, ServerId, Shape, Table, redis};
use crate::text::{counted, grouped, listed, quoted};

/// A walk that is longer than this is cut short in the telling.
const LONGEST_WALK: usize = 10_000;

#[derive(Debug)]
pub struct Explanation {
    pub located: Located,
    pub server: Option<ServerId>,
    /// How the key became a position.
    pub hashing: Vec<String>,
    /// The binary search for the first point at or after it. A table needs none.
    pub probes: Vec<Probe>,
    pub wrapped: bool,
    pub exact: bool,
    /// How many more points share the winner's position.
    pub ties: usize,
    pub walk: Vec<Stop>,
    /// How the position became a server.
    pub verdict: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Probe {
    pub low: usize,
    pub high: usize,
    pub middle: usize,
    /// Whether the point lies before the key, so that the search goes on above it.
    pub before_key: bool,
}

/// A point on the walk from the key to its last copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stop {
    pub arc: usize,
    pub visit: Visit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Copy,
    /// Its server has a copy already, or under nginx is down.
    Skipped,
}

impl Side {
    /// The points that a key in `row` passes on its way to all its copies.
    pub fn walk(&self, row: Option<usize>) -> Vec<Stop> {
        let (Some(arcs), Some(first)) = (&self.layout.arcs, row) else { return Vec::new() };
        if self.cluster.settings.scheme.profile().shape != Shape::Points {
            return Vec::new();
        }
        let mut wanted = self.layout.row(row).iter().filter(|server| server.is_some()).peekable();
        let clockwise = (first..arcs.owners().len()).chain(0..first).take(LONGEST_WALK);
        let stop = |arc: usize| {
            wanted.peek()?;
            let is_copy = wanted.next_if(|&&server| server == arcs.owners()[arc].server).is_some();
            Some(Stop { arc, visit: if is_copy { Visit::Copy } else { Visit::Skipped } })
        };
        clockwise.map_while(stop).collect()
    }
}

impl Analysis {
    /// A point by name: a vnode's token, or else its server.
    pub fn point_name(&self, side: &Side, arc: usize) -> String {
        let point = side.layout.arcs.as_ref().map(|arcs| arcs.owners()[arc]);
        match (point, side.cluster.settings.scheme) {
            (_, Scheme::Couchbase) => {
                side.layout.row(Some(arc)).iter().map(|&id| self.name(id)).collect::<Vec<_>>().join(",")
            }
            (Some(point), Scheme::Ring) => format!("{}#{}", self.name(point.server), point.index),
            _ => self.name(side.layout.owner(arc)).to_owned(),
        }
    }

    /// Where an arc ends or, in a table, what it holds.
    pub fn point_place(&self, side: &Side, arc: usize) -> String {
        match (&side.cluster.table, &side.layout.arcs) {
            (Table::Ranges(_), _) if arc == 0 => "from the start".into(),
            (Table::Ranges(ranges), _) => format!("from {}", ranges.start(arc).unwrap_or_default()),
            (Table::None, Some(arcs)) => grouped(side.layout.placer.number(arcs.ends()[arc])),
            (_, Some(arcs)) => {
                match (arc.checked_sub(1).map_or(0, |arc| arcs.ends()[arc] + 1), arcs.ends()[arc]) {
                    (first, last) if first == last => first.to_string(),
                    (first, last) => format!("{first}-{last}"),
                }
            }
            (_, None) => format!("remainder {arc}"),
        }
    }

    pub fn explain(&self, side: &Side, key: &str) -> Explanation {
        let located = side.layout.locate(key);
        let mut explanation = Explanation {
            located,
            server: side.layout.serving(located.row),
            hashing: hashing(side.layout.placer, key, located.number),
            probes: Vec::new(),
            wrapped: false,
            exact: false,
            ties: 0,
            walk: side.walk(located.row),
            verdict: Vec::new(),
        };
        if side.layout.takes_turns(key) {
            explanation
                .verdict
                .push("nginx does not hash an empty key: the upstreams take turns, round robin.".into());
            return explanation;
        }
        let Some(row) = located.row else {
            explanation.verdict.push("There are no servers, so the key has no owner.".into());
            return explanation;
        };
        let profile = side.cluster.settings.scheme.profile();
        let (name, place) = (self.point_name(side, row), self.point_place(side, row));
        let found = match (&side.layout.arcs, &side.cluster.table) {
            (None, _) => {
                let (number, count) = (grouped(located.number), grouped(side.layout.row_count()));
                format!("{number} % {count} = {row}, and {} {row} is {name}.", profile.point)
            }
            (_, Table::Ranges(_)) => format!("It sorts into range {row}, {place}, on {name}."),
            (_, Table::Slots(_)) => format!("The table gives slots {place} to {name}."),
            (_, Table::Map(_)) => {
                let cells = side.layout.row(Some(row));
                let index = |id: &Option<ServerId>| {
                    side.cluster.servers.iter().position(|server| Some(server.id) == *id)
                };
                let indexes: Vec<String> =
                    cells.iter().map(|id| index(id).map_or("-1".into(), |at| at.to_string())).collect();
                format!(
                    "Map row {} is [{}], indexes into the server list.",
                    located.number,
                    indexes.join(", ")
                )
            }
            (Some(arcs), Table::None) => {
                let (ends, position) = (arcs.ends(), side.layout.placer.position_of_number(located.number));
                explanation.probes = binary_search(ends, position);
                explanation.wrapped = ends[row] < position;
                explanation.exact = ends[row] == position;
                explanation.ties = ends[row + 1..].partition_point(|&end| end == ends[row]);
                match (explanation.wrapped, explanation.exact) {
                    (true, _) => format!("Past the last {}: it wraps to the first, {name}.", profile.point),
                    (_, true) => format!("An exact hit on {name}, and \"at or after\" counts it."),
                    _ => format!("The first {} at or after it is {name}.", profile.point),
                }
            }
        };
        explanation.verdict.push(found);
        if explanation.ties > 0 {
            let others = if explanation.ties == 1 {
                self.point_name(side, row + 1)
            } else {
                counted(explanation.ties, "other")
            };
            let rule = if side.cluster.settings.scheme == Scheme::Ring {
                "smallest token"
            } else {
                "earlier server"
            };
            explanation.verdict.push(format!("It ties with {others}; the {rule} wins."));
        }
        let copies = self.copies_verdict(side, &explanation);
        explanation.verdict.extend(copies);
        explanation
    }

    fn copies_verdict(&self, side: &Side, explanation: &Explanation) -> Vec<String> {
        let row = side.layout.row(explanation.located.row);
        let name = |&id: &ServerId| {
            format!("{}{}", self.name(Some(id)), if side.layout.is_up(id) { "" } else { " (down)" })
        };
        let names = |ids: &[Option<ServerId>]| ids.iter().flatten().map(name).collect::<Vec<_>>();
        let or_none = |names: Vec<String>| if names.is_empty() { "none".into() } else { names.join(", ") };
        let skipped = explanation.walk.iter().filter(|stop| stop.visit == Visit::Skipped);
        let skipped: Vec<String> = skipped.map(|stop| self.point_name(side, stop.arc)).collect();
        let point = side.cluster.settings.scheme.profile().point;

        let mut lines = Vec::new();
        match side.cluster.settings.scheme {
            Scheme::Couchbase => lines.push(format!(
                "Active: {}. Replicas: {}.",
                or_none(names(&row[..1])),
                or_none(names(&row[1..]))
            )),
            Scheme::Redis if !names(&row[1..]).is_empty() => {
                lines.push(format!("Its replicas: {}.", or_none(names(&row[1..]))))
            }
            Scheme::Nginx if !skipped.is_empty() => {
                lines.push(format!(
                    "It steps past {} of upstreams that are down.",
                    counted(skipped.len(), point)
                ));
                lines.extend(
                    (skipped.len() > 20).then(|| "After 20, real nginx turns to round robin.".to_owned()),
                );
            }
            Scheme::Ring | Scheme::Cassandra if row.len() > 1 => {
                let skipping = if skipped.is_empty() {
                    String::new()
                } else {
                    format!(", skipping {}", listed(&skipped, 3, point))
                };
                lines.push(format!("Copies: {}{skipping}.", or_none(names(row))));
            }
            _ => {}
        }
        match explanation.server {
            None if side.layout.is_down => {
                lines.push("A slot has no live master, so it gets CLUSTERDOWN.".into())
            }
            None => lines.push("It has no live copy.".into()),
            Some(server) if row[0] != Some(server) => {
                lines.push(format!("{} takes over and serves it.", name(&server)))
            }
            Some(_) => {}
        }
        lines
    }
}

/// The steps of the search that a learner will write.
fn binary_search(ends: &[u64], position: u64) -> Vec<Probe> {
    let (mut low, mut high) = (0, ends.len());
    let mut probes = Vec::new();
    while low < high {
        let middle = low.midpoint(high);
        let before_key = ends[middle] < position;
        probes.push(Probe { low, high, middle, before_key });
        (low, high) = if before_key { (middle + 1, high) } else { (low, middle) };
    }
    probes
}

fn hashing(placer: Placer, key: &str, number: i64) -> Vec<String> {
    let shown = grouped(number);
    match placer {
        Placer::Hash(Hash::Exercise) => {
            let terms =
                key.chars().zip(1..).map(|(character, index)| format!("{index}×{}", u32::from(character)));
            let mut terms: Vec<String> = terms.collect();
            if terms.len() > 12 {
                terms.splice(10..terms.len() - 1, ["…".to_owned()]);
            }
            vec![format!(
                "hash = {} = {shown}",
                if terms.is_empty() { "0".into() } else { terms.join(" + ") }
            )]
        }
        Placer::Hash(hash) => vec![format!("{hash} hash = {shown}")],
        Placer::Slot => {
            let tag = redis::hash_tag(key).map(|tag| format!("Only the hash tag {} counts.", quoted(tag)));
            tag.into_iter().chain([format!("CRC-16 % 16384 = slot {number}")]).collect()
        }
        Placer::VBucket { count } => vec![
            format!("CRC-32 = {}", grouped(crc32fast::hash(key.as_bytes()))),
            format!("bits 16-30 % {count} = vBucket {number}"),
        ],
        Placer::Token => vec![format!("Murmur3 token = {shown}")],
        Placer::Murmur2 => vec![format!("murmur2 & 0x7fffffff = {shown}")],
        Placer::KetamaMd5 => vec![format!("MD5's first word = {shown}")],
        Placer::Rank => vec!["No hash: the key's text decides.".into()],
    }
}
