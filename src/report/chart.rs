//! How many vnodes are enough: the same weights on many rings, each under other names.

use rayon::prelude::*;

use crate::limits;
use crate::ring::{ConsistentHashRing, Hash};
use crate::scene::Cluster;

/// In the plain sorted array that a learner writes: a 32-bit position and a 32-bit server.
const BYTES_PER_VNODE: u64 = 8;
pub const VNODE_COUNTS: [u32; 7] = [1, 3, 10, 30, 100, 300, 1000];
pub const DEFAULT_TRIALS: usize = 200;

/// The rings of one vnode count that have been built so far.
#[derive(Debug, Clone)]
pub struct Trials {
    pub vnodes: u32,
    hash: Hash,
    weights: Vec<u32>,
    /// For each ring, the standard deviation of its shares, each over its fair share.
    spreads: Vec<f64>,
    /// For each ring, its busiest server's share over its fair share. Ascending.
    busiest: Vec<f64>,
}

impl Trials {
    /// Nothing without servers, or if one ring would pass the limit.
    pub fn new(cluster: &Cluster, vnodes: u32) -> Option<Self> {
        let weights: Vec<u32> = cluster.servers.iter().map(|server| server.weight).collect();
        let hash = cluster.settings.hash;
        let trials = Self { vnodes, hash, weights, spreads: Vec::new(), busiest: Vec::new() };
        (1..=limits::VNODES.most).contains(&trials.points()).then_some(trials)
    }

    /// The vnodes of one ring.
    pub fn points(&self) -> u64 {
        self.weights.iter().map(|&weight| u64::from(weight)).sum::<u64>() * u64::from(self.vnodes)
    }

    pub fn bytes(&self) -> u64 {
        self.points() * BYTES_PER_VNODE
    }

    pub fn count(&self) -> usize {
        self.spreads.len()
    }

    /// Builds rings until there are `count`.
    pub fn run_up_to(&mut self, count: usize) {
        let rings: Vec<_> =
            (self.count()..count).into_par_iter().map(|trial| self.loads(trial)).collect();
        for loads in rings {
            let variance =
                loads.iter().map(|load| (load - 1.0).powi(2)).sum::<f64>() / loads.len() as f64;
            self.spreads.push(variance.sqrt());
            self.busiest.push(loads.into_iter().fold(0.0, f64::max));
        }
        self.busiest.sort_by(f64::total_cmp);
    }

    pub fn mean_spread(&self) -> f64 {
        self.spreads.iter().sum::<f64>() / self.count() as f64
    }

    /// The load that the busiest server stays within in `percent` of the rings.
    pub fn busiest(&self, percent: usize) -> f64 {
        self.busiest[(self.count() * percent).div_ceil(100).max(1) - 1]
    }

    /// Whether 19 rings of 20 keep their busiest server within `margin` of its fair share.
    fn keeps_within(&self, margin: f64) -> bool {
        self.busiest(95) <= 1.0 + margin + 1e-12
    }

    /// Each server's share of one ring, over its fair share.
    fn loads(&self, trial: usize) -> Vec<f64> {
        let names: Vec<String> =
            (0..self.weights.len()).map(|index| format!("ring{trial}-server{index}")).collect();
        let mut ring = ConsistentHashRing::with_vnodes(self.hash, self.vnodes).expect("not zero");
        ring.add_servers(names.iter().map(String::as_str).zip(self.weights.iter().copied()))
            .expect("they were checked");
        let index_of: foldhash::HashMap<&str, usize> =
            names.iter().map(String::as_str).zip(0..).collect();
        let arcs = ring.into_arcs(|vnode| index_of[vnode.server]);
        let mut positions = vec![0; names.len()];
        arcs.spans().for_each(|(span, arc)| positions[arcs.owners()[arc]] += span.width() as u64);
        let per_weight =
            arcs.circle().width() as f64 * f64::from(self.vnodes) / self.points() as f64;
        let load = |(held, &weight): (u64, &u32)| held as f64 / (per_weight * f64::from(weight));
        positions.into_iter().zip(&self.weights).map(load).collect()
    }
}

/// The fewest vnodes that keep within `margin`: a binary search below the first of `rows` that
/// does. Nothing if none does.
pub fn fewest_vnodes(cluster: &Cluster, rows: &[Trials], margin: f64) -> Option<u32> {
    let first = rows.iter().position(|row| row.keeps_within(margin))?;
    let too_few = first.checked_sub(1).map_or(0, |row| rows[row].vnodes);
    let between: Vec<u32> = (too_few + 1..rows[first].vnodes).collect();
    let fails = |&vnodes: &u32| {
        let mut trials = Trials::new(cluster, vnodes).expect("a larger ring fitted");
        trials.run_up_to(rows[first].count());
        !trials.keeps_within(margin)
    };
    Some(too_few + 1 + between.partition_point(fails) as u32)
}
