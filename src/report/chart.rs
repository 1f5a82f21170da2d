//! Imbalance and memory against the vnode count, for the scene's servers on the ring.

use std::sync::Arc;

use super::reporter::Report;
use crate::limits;
use crate::ring::ConsistentHashRing;

/// In the plain sorted array that a learner writes: a 32-bit position and a 32-bit server.
pub const BYTES_PER_VNODE: u64 = 8;

const VNODE_COUNTS: [u32; 7] = [1, 3, 10, 30, 100, 300, 1000];

#[derive(Debug, Clone, Copy)]
pub struct ChartRow {
    pub vnodes: u32,
    /// The standard deviation of the servers' shares of the circle, as a fraction of the fair share.
    pub measured: f64,
    /// The same for vnodes thrown at random, where a share has a beta distribution.
    pub theory: f64,
    pub bytes: u64,
}

pub fn chart(report: &Report) -> Arc<Vec<ChartRow>> {
    report.extra("chart", || {
        let servers = &report.after.cluster.servers;
        let hash = report.after.cluster.settings.hash;
        let weights = || servers.iter().map(|server| (&*server.name, server.weight));
        let total_weight = servers.total_vnodes(1, false) as f64;
        let row = |vnodes: u32| {
            let total_vnodes =
                Some(servers.total_vnodes(vnodes, false)).filter(|&total| total > 0)?;
            limits::VNODES.check(total_vnodes).ok()?;
            let mut ring = ConsistentHashRing::with_vnodes(hash, vnodes).ok()?;
            ring.add_servers(weights()).ok()?;
            let shares = ring.shares();
            let deviation = |variance: &dyn Fn(&str, f64) -> f64| {
                let variances = weights()
                    .map(|(name, weight)| variance(name, f64::from(weight) / total_weight));
                (variances.sum::<f64>() / servers.len() as f64).sqrt()
            };
            Some(ChartRow {
                vnodes,
                measured: deviation(&|name, fair| {
                    (shares[name] as f64 / 2f64.powi(32) / fair - 1.0).powi(2)
                }),
                theory: deviation(&|_, fair| (1.0 - fair) / fair / (total_vnodes as f64 + 1.0)),
                bytes: total_vnodes * BYTES_PER_VNODE,
            })
        };
        VNODE_COUNTS.into_iter().map_while(row).collect()
    })
}
