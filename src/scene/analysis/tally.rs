//! Finds the keys that changed hands, and counts them by route.

use std::ops::Range;

use rayon::prelude::*;

use super::{RankSet, Side};
use crate::ring::Move;
use crate::scheme::ServerId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flow {
    pub from: Option<ServerId>,
    pub to: Option<ServerId>,
    pub keys: usize,
    pub fate: super::Fate,
    /// The server that the keys belonged to, even if it was down.
    pub owner: Option<ServerId>,
}

/// The moved keys by their rank after the change, and their flows, largest first.
/// `moves` are the arcs that changed hands, if there are arcs to compare.
pub fn tally(before: &Side, after: &Side, moves: Option<&[Move<ServerId>]>) -> (RankSet, Vec<Flow>) {
    let routes = Routes::new(before, after);
    let mut tally = Tally::default();
    if let Some(moves) = moves {
        // The keys are sorted, so a moved arc's keys are a slice and the rest are never touched.
        let mut ranks = 0..0;
        for &Move { span, from, to } in moves {
            ranks = after.keys.ranks_from(ranks.end, span);
            tally.record(ranks.clone(), routes.number(from, to));
        }
    } else {
        let [old, new] = [before, after].map(|side| side.servers_by_rank(&after.keys));
        let of_shard = |ranks: Range<usize>| {
            let mut tally = Tally::default();
            for rank in ranks.filter(|&rank| old[rank] != new[rank]) {
                tally.record(rank..rank + 1, routes.number(old[rank], new[rank]));
            }
            tally.summed(&routes)
        };
        for shard in after.keys.shards().map(of_shard).collect::<Vec<_>>() {
            tally.moved.append(&shard.moved);
            tally.counts.extend(shard.counts);
        }
    }
    let Tally { moved, mut counts } = tally.summed(&routes);
    radsort::sort_by_key(&mut counts, |count| u32::MAX - count.keys);
    (moved, counts.into_iter().map(|count| routes.flow(count)).collect())
}

#[derive(Default)]
struct Tally {
    moved: RankSet,
    counts: Vec<Count>,
}

#[derive(Clone, Copy)]
struct Count {
    route: u32,
    keys: u32,
}

impl Tally {
    #[inline]
    fn record(&mut self, ranks: Range<usize>, route: u32) {
        if !ranks.is_empty() {
            self.counts.push(Count { route, keys: ranks.len() as u32 });
            self.moved.push(ranks);
        }
    }

    /// With one count for each route, in order.
    fn summed(mut self, routes: &Routes) -> Self {
        if routes.len() < self.counts.len() {
            let mut sums = vec![0; routes.len()];
            self.counts.drain(..).for_each(|count| sums[count.route as usize] += count.keys);
            self.counts = (0..)
                .zip(sums)
                .map(|(route, keys)| Count { route, keys })
                .filter(|count| count.keys > 0)
                .collect();
        } else {
            // Thousands of servers have too many routes for a list, or for a hash table to be quick.
            radsort::sort_by_key(&mut self.counts, |count| count.route);
            let sum = |same: &[Count]| Count { keys: same.iter().map(|count| count.keys).sum(), ..same[0] };
            self.counts = self.counts.chunk_by(|a, b| a.route == b.route).map(sum).collect();
        }
        self
    }
}

/// Numbers each way from one server to another, in join order.
/// Ids would do, but they differ once a scene is saved and reopened.
struct Routes<'a> {
    servers: [&'a [ServerId]; 2],
    turns: [Vec<usize>; 2],
}

impl<'a> Routes<'a> {
    fn new(before: &'a Side, after: &'a Side) -> Self {
        let servers = [before, after].map(|side| side.cluster.servers.ids());
        Self { servers, turns: servers.map(super::turns) }
    }

    fn len(&self) -> usize {
        self.servers.iter().map(|servers| servers.len() + 1).product()
    }

    #[inline]
    fn number(&self, from: Option<ServerId>, to: Option<ServerId>) -> u32 {
        let place = |side: usize, id: Option<ServerId>| id.map_or(0, |id| self.turns[side][id.index()] + 1);
        (place(0, from) * (self.servers[1].len() + 1) + place(1, to)) as u32
    }

    fn flow(&self, Count { route, keys }: Count) -> Flow {
        let server = |side: usize, place: usize| Some(self.servers[side][place.checked_sub(1)?]);
        let (route, width) = (route as usize, self.servers[1].len() + 1);
        let from = server(0, route / width);
        Flow {
            from,
            to: server(1, route % width),
            keys: keys as usize,
            fate: super::Fate::Moved,
            owner: from,
        }
    }
}
