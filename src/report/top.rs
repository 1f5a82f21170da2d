//! The K hottest keys, busiest servers and widest arcs, without sorting the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::reporter::Report;
use crate::keys::KeyId;
use crate::servers::ServerId;

/// Each list has the largest first. Ties go to the earlier key, server or arc.
#[derive(Debug)]
pub struct Top {
    /// With their hits.
    pub keys: Vec<(u64, KeyId)>,
    /// With their hits.
    pub servers: Vec<(u64, ServerId)>,
    /// The index of each arc, with its share of the circle.
    pub arcs: Vec<(f64, usize)>,
}

pub fn top(report: &Report, count: usize) -> Arc<Top> {
    report.extra(&format!("top {count}"), || {
        let spread = &report.after;
        // A server of twice the weight is not busier for having twice the hits.
        let mut servers: Vec<_> =
            spread.cluster.servers.ids().iter().map(|&id| (spread.hits(id), id)).collect();
        servers.sort_by(|a, b| spread.busyness(b.1).total_cmp(&spread.busyness(a.1)));
        servers.truncate(count);
        let mut widths = vec![0; spread.layout.arcs().map_or(0, |map| map.len())];
        for (span, arc) in spread.layout.arcs().iter().flat_map(|map| map.arcs.spans()) {
            widths[arc] += span.width();
        }
        let widest = largest(widths.into_iter().zip(0..).filter(|&(width, _)| width > 0), count);
        let circle = spread.layout.circle().width() as f64;
        let arcs = widest.into_iter().map(|(width, arc)| (width as f64 / circle, arc)).collect();
        Top { keys: largest(spread.keys.hits().iter().copied().zip(0..), count), servers, arcs }
    })
}

/// A heap of the best `count` so far, with the worst of them on top: O(n log count).
fn largest<S: Ord, T: Ord>(items: impl Iterator<Item = (S, T)>, count: usize) -> Vec<(S, T)> {
    let mut best = BinaryHeap::new();
    for entry in items.map(|(size, item)| (Reverse(size), item)) {
        if best.len() < count {
            best.push(entry);
        } else if let Some(mut worst) = best.peek_mut().filter(|worst| entry < **worst) {
            *worst = entry;
        }
    }
    best.into_sorted_vec().into_iter().map(|(Reverse(size), item)| (size, item)).collect()
}
