//! A scheme's answers for one set of servers.

use std::any::Any;

use super::arc_map::ArcMap;
use crate::keys::KeyId;
use crate::servers::{Sentence, ServerId, Servers, sentence};

/// A key on its way to its server. Most schemes need only its position.
#[derive(Debug, Clone, Copy)]
pub struct Key<'a> {
    pub position: u64,
    /// Known when all the scene's keys are placed.
    pub id: Option<KeyId>,
    /// Known when a key is asked for by name.
    pub text: Option<&'a str>,
}

impl Key<'_> {
    pub fn at(position: u64) -> Self {
        Self { position, id: None, text: None }
    }
}

/// Who holds which key, whether or not they are up. Only `owner` must be written.
pub trait Placement: Any + Send + Sync {
    fn owner(&self, key: Key) -> Option<ServerId>;

    /// The owners of many keys, for a scheme that is quicker in bulk.
    fn owners(&self, keys: &[Key], owners: &mut [Option<ServerId>]) {
        for (&key, owner) in keys.iter().zip(owners) {
            *owner = self.owner(key);
        }
    }

    /// Adds the servers that have a copy of the key to `holders`, its owner first.
    fn holders(&self, key: Key, holders: &mut Vec<ServerId>) {
        match self.arcs() {
            Some(map) if map.width() > 1 => holders.extend(map.holders_at(key.position)),
            _ => holders.extend(self.owner(key)),
        }
    }

    /// The owners as arcs, if a key's position alone decides and neighbours mostly agree.
    fn arcs(&self) -> Option<&ArcMap> {
        None
    }

    /// Why no key at all is served, and what that rules out.
    fn outage(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// What the header says beside the scheme's name.
    fn details(&self) -> Vec<String> {
        Vec::new()
    }

    /// A search among its arcs or, without any, plain arithmetic.
    fn cost(&self) -> Cost {
        match self.arcs() {
            Some(map) => Cost::of_search(map.len(), map.arcs.circle().last),
            None => Cost { steps: 1.0, step: "step", bytes: 0 },
        }
    }

    /// What `locate` prints as the key's position, if that is not its position.
    fn number(&self, _key: Key) -> Option<i128> {
        None
    }

    /// How many rows the table has that a lookup reads. With arcs, each arc is a row.
    fn row_count(&self) -> usize {
        self.arcs().map_or(0, ArcMap::len)
    }

    /// Called only below `row_count`.
    fn row(&self, _index: usize, _servers: &Servers) -> Row {
        Row::default()
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let verdict = sentence!["It belongs to ", servers.with_id(self.owner(key)), "."];
        Explanation::new(None, vec![verdict])
    }
}

/// What a lookup takes by the textbook, once the key is hashed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cost {
    /// On average.
    pub steps: f64,
    /// What a step is called.
    pub step: &'static str,
    /// What a client must keep, beyond the list of servers.
    pub bytes: usize,
}

impl Cost {
    /// A binary search of points that each hold a position and a server's 32-bit number.
    pub fn of_search(points: usize, last_position: u64) -> Self {
        let position = if last_position > u32::MAX.into() { 8 } else { 4 };
        Self { steps: (points as f64 + 1.0).log2(), step: "probe", bytes: points * (position + 4) }
    }

    /// One read of a table whose cells each name a server.
    pub fn of_table(cells: usize) -> Self {
        Self { steps: 1.0, step: "read", bytes: cells * size_of::<ServerId>() }
    }
}

/// A vnode, a run of slots, a remainder or the like.
#[derive(Debug, Default)]
pub struct Row {
    pub owner: Option<ServerId>,
    pub name: Sentence,
    /// Where it is, or what it holds.
    pub place: String,
}

impl Row {
    /// One that goes by its owner's name.
    pub fn of(owner: Option<ServerId>, servers: &Servers, place: String) -> Self {
        Self { owner, name: servers.with_id(owner).into(), place }
    }
}

/// How a key's position became a server.
#[derive(Debug, Default)]
pub struct Explanation {
    pub row: Option<usize>,
    /// The binary search for the first point at or after the key. A table needs none.
    pub probes: Vec<Probe>,
    pub wrapped: bool,
    pub exact: bool,
    /// How many more points share the winner's position.
    pub ties: usize,
    pub walk: Vec<Stop>,
    pub verdict: Vec<Sentence>,
}

impl Explanation {
    pub fn new(row: Option<usize>, verdict: Vec<Sentence>) -> Self {
        Self { row, verdict, ..Self::default() }
    }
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
    /// With the reason in a word or two, such as "has one".
    Skipped(&'static str),
}
