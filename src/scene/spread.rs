//! A scene's keys, spread over a cluster: where each one is, and what each server holds.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::cluster::Cluster;
use crate::keys::{KEYS_PER_TASK, KeyId, Keys};
use crate::limits;
use crate::ring::Span;
use crate::scheme::{Key, Layout, Setting};
use crate::servers::ServerId;
use crate::text::fraction;

/// Keys are looked up in batches small enough to stay in the processor's cache.
const BATCH: usize = 256;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Load {
    pub keys: u64,
    /// How many positions of the circle it answers for.
    pub positions: u128,
    /// The weight that the scheme goes by, or 0 if it is down or only stands by.
    capacity: u32,
    /// The same by its given weight, even where the scheme ignores that.
    weight: u32,
}

#[derive(Debug)]
pub struct Spread {
    pub cluster: Cluster,
    pub layout: Arc<Layout>,
    pub keys: Keys,
    /// Each key's position, by its id.
    pub positions: Arc<Vec<u64>>,
    /// The server that answers for each key, by its id.
    pub servers: Vec<Option<ServerId>>,

    loads: Vec<Load>,
    total_capacity: u64,
    total_weight: u64,
    order: OnceLock<Arc<Vec<KeyId>>>,
    copies: OnceLock<Vec<u64>>,
    hits: OnceLock<(Vec<u64>, u64)>,
}

impl Spread {
    pub fn new(cluster: &Cluster, keys: &Keys) -> Self {
        Self::with_layout(cluster, keys, cluster.layout(keys).into())
    }

    pub fn with_layout(cluster: &Cluster, keys: &Keys, layout: Arc<Layout>) -> Self {
        let positions = keys.positions(&*layout.space);
        let servers = look_up_all(&layout, &positions);
        limits::count_work(keys.len() * (layout.placement.cost().steps as usize).max(16) / 256);

        // The load of nobody comes first, and each server's follows at its index plus one.
        let mut loads = vec![Load::default(); cluster.servers.id_bound() + 1];
        servers.iter().for_each(|&server| loads[slot(server)].keys += 1);

        for (span, arc) in layout.arcs().iter().flat_map(|map| map.arcs.spans()) {
            loads[slot(layout.server_of_arc(arc))].positions += span.width();
        }
        for server in cluster.masters().filter(|server| !server.down) {
            loads[slot(Some(server.id))].capacity = cluster.weight_of(server);
            loads[slot(Some(server.id))].weight = server.weight;
        }
        Self {
            cluster: cluster.clone(),
            layout,
            keys: keys.clone(),
            positions,
            servers,

            total_capacity: loads.iter().map(|load| u64::from(load.capacity)).sum(),
            total_weight: loads.iter().map(|load| u64::from(load.weight)).sum(),
            loads,
            order: OnceLock::new(),
            copies: OnceLock::new(),
            hits: OnceLock::new(),
        }
    }

    pub fn key(&self, id: KeyId) -> Key<'static> {
        Key { position: self.positions[id as usize], id: Some(id), text: None }
    }

    /// Any key by its text, whether or not the scene has it.
    pub fn key_named<'a>(&self, text: &'a str) -> Key<'a> {
        let position = self.keys.position_of(text, &*self.layout.space);
        Key { position, id: self.keys.id_of(text), text: Some(text) }
    }

    pub fn server_of(&self, text: &str) -> Option<ServerId> {
        self.layout.server(self.key_named(text))
    }

    /// The keys clockwise from zero. A key's index here is its *rank*.
    pub fn order(&self) -> &[KeyId] {
        self.order.get_or_init(|| self.keys.by_position(&*self.layout.space))
    }

    pub fn rank_of(&self, text: &str) -> Option<usize> {
        let place = |id: KeyId| (self.positions[id as usize], id);
        self.order().binary_search_by_key(&place(self.keys.id_of(text)?), |&id| place(id)).ok()
    }

    pub fn ranks_in(&self, span: Span) -> Range<usize> {
        let position = |id: &KeyId| self.positions[*id as usize];
        self.order().partition_point(|id| position(id) < span.first)
            ..self.order().partition_point(|id| position(id) <= span.last)
    }

    /// Of no server, this is what no live one holds.
    pub fn load(&self, server: impl Into<Option<ServerId>>) -> Load {
        self.loads.get(slot(server.into())).copied().unwrap_or_default()
    }

    /// How many keys the server has a copy of, whether or not it answers for them.
    pub fn copies(&self, server: ServerId) -> u64 {
        let copies = self.copies.get_or_init(|| {
            let mut copies = vec![0; self.loads.len()];
            let mut holders = Vec::new();
            for id in 0..self.keys.len() as KeyId {
                self.layout.placement.holders(self.key(id), &mut holders);
                holders.drain(..).for_each(|holder| copies[holder.index()] += 1);
            }
            copies
        });
        copies.get(server.index()).copied().unwrap_or(0)
    }

    pub fn hits(&self, server: ServerId) -> u64 {
        self.hits_and_total().0.get(slot(Some(server))).copied().unwrap_or(0)
    }

    pub fn total_hits(&self) -> u64 {
        self.hits_and_total().1
    }

    pub fn share_of_hits(&self, hits: u64) -> f64 {
        fraction(hits, self.total_hits())
    }

    /// The server's exact fraction of the circle. Without arcs there is none.
    pub fn share(&self, server: ServerId) -> Option<f64> {
        let circle = self.layout.arcs()?.arcs.circle();
        Some(self.load(server).positions as f64 / circle.width() as f64)
    }

    /// The server's fraction of the keys or, where there are none, of the circle.
    pub fn portion(&self, server: ServerId) -> f64 {
        match self.keys.len() {
            0 => self.share(server).unwrap_or_else(|| self.fair_share(server)),
            count => fraction(self.load(server).keys, count as u64),
        }
    }

    /// The fraction that the server would hold if all were even.
    pub fn fair_share(&self, server: ServerId) -> f64 {
        fraction(self.load(server).capacity.into(), self.total_capacity)
    }

    /// Its fair share by the given weights, whether or not the scheme heeds them.
    pub fn due_share(&self, server: ServerId) -> f64 {
        fraction(self.load(server).weight.into(), self.total_weight)
    }

    /// The server that is furthest above its fair share, and how many times that share it holds.
    pub fn busiest(&self) -> Option<(ServerId, f64)> {
        self.furthest_above(Self::fair_share)
    }

    /// The fullest server's load over what its given weight is due.
    pub fn imbalance(&self) -> Option<f64> {
        self.furthest_above(Self::due_share).map(|(_, times)| times)
    }

    /// How many times its due share of the hits the server gets.
    pub fn busyness(&self, server: ServerId) -> f64 {
        match self.hits(server) {
            0 => 0.0,
            hits => self.share_of_hits(hits) / self.due_share(server),
        }
    }

    /// The scheme and its settings, in its own words.
    pub fn summary(&self) -> Vec<String> {
        [vec![self.cluster.scheme.to_string()], self.layout.placement.details()].concat()
    }

    /// The common settings that the scheme has no use for, such as "vnodes, weight".
    pub fn unused_settings(&self) -> Option<String> {
        let common = [Setting::Hash, Setting::Vnodes, Setting::Weight, Setting::Replicas];
        let unused = common.into_iter().filter(|&setting| !self.cluster.scheme.uses(setting));
        unused.map(|setting| setting.name().to_owned()).reduce(|a, b| format!("{a}, {b}"))
    }

    fn furthest_above(&self, share: fn(&Self, ServerId) -> f64) -> Option<(ServerId, f64)> {
        // Backwards, so that the earliest of equals wins.
        let working = self.cluster.servers.ids().iter().rev().filter(|&&id| share(self, id) > 0.0);
        let loads = working.map(|&id| (id, self.portion(id) / share(self, id)));
        loads.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn hits_and_total(&self) -> &(Vec<u64>, u64) {
        self.hits.get_or_init(|| {
            let mut hits = vec![0; self.loads.len()];
            for (&server, key_hits) in self.servers.iter().zip(self.keys.hits().iter()) {
                hits[slot(server)] += key_hits;
            }
            let total = hits.iter().sum();
            (hits, total)
        })
    }
}

#[inline]
fn slot(server: Option<ServerId>) -> usize {
    server.map_or(0, |id| id.index() + 1)
}

fn look_up_all(layout: &Layout, positions: &[u64]) -> Vec<Option<ServerId>> {
    let mut servers = vec![None; positions.len()];
    let batches = servers.par_chunks_mut(BATCH).zip(positions.par_chunks(BATCH)).enumerate();
    batches.with_min_len(KEYS_PER_TASK / BATCH).for_each(|(batch, (servers, positions))| {
        let key = |(&position, id)| Key { position, id: Some(id), text: None };
        let keys: Vec<Key> = positions.iter().zip((batch * BATCH) as KeyId..).map(key).collect();
        layout.servers(&keys, servers);
    });
    servers
}
