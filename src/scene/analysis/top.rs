//! The K hottest keys, busiest servers and widest arcs, without sorting the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::Analysis;
use crate::scene::keys::KeyId;
use crate::scheme::ServerId;

/// Each list has the largest first. Ties go to the earlier key, server or arc.
#[derive(Debug)]
pub struct Top {
    /// With their hits.
    pub keys: Vec<(u64, KeyId)>,
    /// With their hits.
    pub servers: Vec<(u64, ServerId)>,
    /// The index of each arc, with its width in positions.
    pub arcs: Vec<(u128, usize)>,
}

impl Analysis {
    pub fn top(&self, count: usize) -> Arc<Top> {
        self.top.get(count, || {
            let side = &self.after;
            let keys = side
                .keys
                .all()
                .iter()
                .enumerate()
                .map(|(rank, key)| (side.keys.hits(rank..rank + 1), key.id));
            // A server of twice the weight is not busier for having twice the hits.
            let mut servers: Vec<_> =
                side.cluster.servers.ids().iter().map(|&id| (side.hits(id), id)).collect();
            servers.sort_by(|a, b| side.busyness(b.1).total_cmp(&side.busyness(a.1)));
            servers.truncate(count);
            let mut widths = vec![0; side.layout.row_count()];
            side.layout
                .arcs
                .iter()
                .flat_map(|arcs| arcs.spans())
                .for_each(|(span, arc)| widths[arc] += span.width());
            Top {
                keys: largest(keys, count),
                servers,
                arcs: largest(widths.into_iter().zip(0..).filter(|&(width, _)| width > 0), count),
            }
        })
    }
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
