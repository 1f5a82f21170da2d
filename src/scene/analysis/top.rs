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
            let servers = side.cluster.servers.iter().enumerate();
            let servers = servers.map(|(order, server)| (side.hits(server.id), (order, server.id)));
            let mut widths = vec![0; side.layout.row_count()];
            side.layout
                .arcs
                .iter()
                .flat_map(|arcs| arcs.spans())
                .for_each(|(span, arc)| widths[arc] += span.width());
            Top {
                keys: largest(keys, count),
                servers: largest(servers, count).into_iter().map(|(hits, (_, id))| (hits, id)).collect(),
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
