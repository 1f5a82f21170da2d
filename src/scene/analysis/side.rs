//! One side of a change: a layout with the keys on it, and each server's load.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::ring::Arcs;
use crate::scene::Cluster;
use crate::scene::sorted::SortedKeys;
use crate::scheme::{Layout, ServerId};
use crate::text::fraction;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Load {
    pub keys: u64,
    /// How many positions of the circle it answers for.
    pub positions: u128,
    /// Its weight, or 0 if it is down or only stands by.
    capacity: u32,
    /// The same by its given weight, even where the scheme ignores that.
    weight: u32,
}

/// How the sorted keys divide among the layout's rows.
#[derive(Debug)]
enum Runs {
    /// The rank at which each arc's keys end.
    OfArcs(Vec<u32>),
    /// Without arcs, each key is a run of its own. This is its server.
    OfKeys(Vec<Option<ServerId>>),
}

#[derive(Debug)]
pub struct Side {
    pub cluster: Cluster,
    pub layout: Arc<Layout>,
    pub keys: Arc<SortedKeys>,
    /// What no live server holds.
    pub unserved: Load,
    runs: Runs,
    loads: Vec<Load>,
    total_capacity: u64,
    total_weight: u64,
    copies: OnceLock<Vec<u64>>,
    hits: OnceLock<Vec<u64>>,
}

impl Side {
    pub(super) fn new(cluster: Cluster, keys: Arc<SortedKeys>, layout: Arc<Layout>) -> Self {
        let mut loads = vec![Load::default(); ServerId::bound(cluster.servers.ids().iter().copied())];
        let runs = match &layout.arcs {
            Some(arcs) => Runs::OfArcs(keys.counts_up_to(arcs.ends())),
            None => Runs::OfKeys(keys.map(|key| layout.server_at(key.position))),
        };
        let mut side = Self {
            runs,
            cluster,
            layout,
            keys,
            unserved: Load::default(),
            loads: Vec::new(),
            total_capacity: 0,
            total_weight: 0,
            copies: OnceLock::new(),
            hits: OnceLock::new(),
        };
        let mut unserved = Load::default();
        side.for_each_run(|ranks, positions, server| {
            let load = server.map_or(&mut unserved, |id| &mut loads[id.index()]);
            load.keys += ranks.len() as u64;
            load.positions += positions;
        });

        for server in side.cluster.masters().filter(|server| !server.down) {
            loads[server.id.index()].capacity = side.cluster.settings.weight_of(server);
            loads[server.id.index()].weight = server.weight;
        }
        side.total_weight = loads.iter().map(|load| u64::from(load.weight)).sum();
        side.total_capacity = loads.iter().map(|load| u64::from(load.capacity)).sum();
        Self { loads, unserved, ..side }
    }

    /// Visits all keys in order, in runs that one server answers for, with each run's width.
    #[inline]
    pub(super) fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, u128, Option<ServerId>)) {
        match &self.runs {
            _ if self.layout.row_count() == 0 => visit(0..self.keys.len(), self.layout.circle.width(), None),
            Runs::OfArcs(ends) => {
                let mut ranks = 0..0;
                for (span, arc) in self.layout.arcs.iter().flat_map(Arcs::spans) {
                    // The arc that crosses zero comes again last, for the keys that remain.
                    let is_last = span.last == self.layout.circle.last;
                    ranks = ranks.end..if is_last { self.keys.len() } else { ends[arc] as usize };
                    visit(ranks.clone(), span.width(), self.layout.serving(Some(arc)));
                }
            }
            Runs::OfKeys(servers) => {
                servers.iter().enumerate().for_each(|(rank, &server)| visit(rank..rank + 1, 0, server));
            }
        }
    }

    /// Each key's server, by the key's rank in `order`.
    pub(super) fn servers_by_rank(&self, order: &SortedKeys) -> Cow<'_, [Option<ServerId>]> {
        let servers = match &self.runs {
            Runs::OfKeys(servers) => Cow::from(servers),
            Runs::OfArcs(_) => {
                let mut servers = Vec::with_capacity(self.keys.len());
                self.for_each_run(|ranks, _, server| servers.resize(ranks.end, server));
                servers.into()
            }
        };
        self.keys.reordered(servers, order)
    }

    /// Each key's row, by the key's rank in `order`.
    pub(super) fn rows_by_rank(&self, order: &SortedKeys) -> Cow<'_, [Option<u32>]> {
        let rows = self.keys.map(|key| self.layout.row_at(key.position).map(|row| row as u32));
        self.keys.reordered(rows.into(), order)
    }

    pub fn load(&self, server: ServerId) -> Load {
        self.loads.get(server.index()).copied().unwrap_or_default()
    }

    pub fn has_failures(&self) -> bool {
        self.layout.is_down || self.cluster.servers.iter().any(|server| server.down)
    }

    /// How many keys the server has a copy of, whether or not it answers for them.
    pub fn copies(&self, server: ServerId) -> u64 {
        let copies = self.copies.get_or_init(|| {
            let mut copies = vec![0; self.loads.len()];
            for key in self.keys.all() {
                self.layout
                    .row(self.layout.row_at(key.position))
                    .iter()
                    .flatten()
                    .for_each(|id| copies[id.index()] += 1);
            }
            copies
        });
        copies.get(server.index()).copied().unwrap_or(0)
    }

    /// Its fair share by the given weights, whether or not the scheme heeds them.
    pub fn due_share(&self, server: ServerId) -> f64 {
        fraction(self.load(server).weight.into(), self.total_weight)
    }

    /// The fullest server's load over what its given weight is due.
    pub fn imbalance(&self) -> Option<f64> {
        let working = self.cluster.servers.ids().iter().filter(|&&id| self.due_share(id) > 0.0);
        working.map(|&id| self.portion(id) / self.due_share(id)).max_by(f64::total_cmp)
    }

    /// How many times its due share of the hits the server gets.
    pub fn busyness(&self, server: ServerId) -> f64 {
        match self.hits(server) {
            0 => 0.0,
            hits => fraction(hits, self.total_hits()) / self.due_share(server),
        }
    }

    pub fn server_of(&self, key: &str) -> Option<ServerId> {
        self.layout.serving(self.layout.locate(key).row)
    }

    /// Counted only when asked for, since hits take a pass over all the keys.
    pub fn hits(&self, server: ServerId) -> u64 {
        let hits = self.hits.get_or_init(|| {
            let mut hits = vec![0; self.loads.len()];
            self.for_each_run(|ranks, _, server| {
                server.into_iter().for_each(|id| hits[id.index()] += self.keys.hits(ranks.clone()))
            });
            hits
        });
        hits.get(server.index()).copied().unwrap_or(0)
    }

    pub fn total_hits(&self) -> u64 {
        self.keys.hits(0..self.keys.len())
    }

    /// The server's exact fraction of the circle. Without arcs there is none.
    pub fn share(&self, server: ServerId) -> Option<f64> {
        self.layout
            .arcs
            .as_ref()
            .map(|_| self.load(server).positions as f64 / self.layout.circle.width() as f64)
    }

    /// The fraction that the server would hold if all were even.
    pub fn fair_share(&self, server: ServerId) -> f64 {
        fraction(self.load(server).capacity.into(), self.total_capacity)
    }

    /// The server's fraction of the keys or, where there are none, of the circle.
    pub fn portion(&self, server: ServerId) -> f64 {
        match self.keys.len() {
            0 => self.share(server).unwrap_or_else(|| self.fair_share(server)),
            count => fraction(self.load(server).keys, count as u64),
        }
    }

    /// The server that is furthest above its fair share, and how many times that share it holds.
    pub fn busiest(&self) -> Option<(ServerId, f64)> {
        let working =
            self.cluster.servers.iter().rev().map(|server| server.id).filter(|&id| self.fair_share(id) > 0.0);
        working.map(|id| (id, self.portion(id) / self.fair_share(id))).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
