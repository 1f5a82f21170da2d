//! Finds and counts the keys that changed hands.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{RankSet, Side};
use crate::ring::Move;
use crate::scene::sorted::SortedKeys;
use crate::scheme::ServerId;

/// From one server to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Route(pub Option<ServerId>, pub Option<ServerId>);

/// As one word, since under modulo a route is hashed for nearly every key.
impl Hash for Route {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let number = |id: Option<ServerId>| id.map_or(0, |id| id.index() as u32 + 1);
        hasher.write_u32(number(self.0) << 16 | number(self.1));
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    pub moved: RankSet,
    pub flows: HashMap<Route, usize>,
}

impl Tally {
    /// The keys are sorted, so a moved arc's keys are a slice and the rest are never touched.
    pub fn of_arcs(moves: &[Move<ServerId>], keys: &SortedKeys) -> Self {
        let (mut tally, mut ranks) = (Self::default(), 0..0);
        for &Move { span, from, to } in moves {
            ranks = keys.ranks_from(ranks.end, span);
            tally.record(ranks.clone(), Route(from, to));
        }
        tally
    }

    /// Without arcs to compare, every key is asked.
    pub fn of_keys(before: &Side, after: &Side) -> Self {
        let [old, new] = [before, after].map(|side| side.servers_by_rank(&after.keys));
        let of_shard = |ranks: Range<usize>| {
            let mut tally = Self::default();
            ranks.for_each(|rank| tally.record(rank..rank + 1, Route(old[rank], new[rank])));
            tally
        };
        after.keys.shards().map(of_shard).reduce_with(Self::followed_by).unwrap_or_default()
    }

    #[inline]
    fn record(&mut self, ranks: Range<usize>, route: Route) {
        if route.0 != route.1 && !ranks.is_empty() {
            match self.flows.get_mut(&route) {
                Some(keys) => *keys += ranks.len(),
                None => _ = self.flows.insert(route, ranks.len()),
            }
            self.moved.push(ranks);
        }
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.moved.append(&later.moved);
        later.flows.into_iter().for_each(|(route, keys)| *self.flows.entry(route).or_default() += keys);
        self
    }
}
