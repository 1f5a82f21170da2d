//! Spreads vBuckets evenly while moving as few as it can.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::VBucketMap;
use crate::scheme::ServerId;

impl VBucketMap {
    /// A map of `width` copies on `servers` that keeps every copy it can where it is.
    pub fn rebalanced(&self, width: usize, servers: &[ServerId]) -> Self {
        let vbuckets = self.rows().len();
        let mut next = Self { width, cells: vec![None; vbuckets * width], generated: true };
        let bound = ServerId::bound(self.cells.iter().flatten().chain(servers).copied());

        let old_actives = self.rows().filter_map(|row| row[0]);
        let mut room = Room::new(vbuckets, servers, bound, old_actives);
        // First the copy that is active stays so. Then a replica is promoted, which copies nothing.
        for candidates in [0..1, 1..self.width] {
            for (old, new) in self.rows().zip(next.cells.chunks_mut(width)) {
                new[0] = new[0]
                    .or_else(|| old[candidates.clone()].iter().flatten().copied().find(|&id| room.take(id)));
            }
        }
        let mut takers = servers.iter().flat_map(|&id| std::iter::repeat_n(id, room.left[id.index()]));
        next.cells.iter_mut().step_by(width).for_each(|active| *active = active.or_else(|| takers.next()));

        next.place_replicas(self, servers, bound);
        next
    }

    fn place_replicas(&mut self, old: &Self, servers: &[ServerId], bound: usize) {
        let copies = self.width.min(servers.len());
        if copies < 2 {
            return;
        }
        let old_replicas = old.rows().flat_map(|row| &row[1..]).flatten().copied();
        let mut room = Room::new(old.rows().len() * (copies - 1), servers, bound, old_replicas);
        // Old replicas stay, and then an old active copy may stay on as one.
        for candidates in [1..old.width, 0..1] {
            for (old, new) in old.rows().zip(self.cells.chunks_mut(self.width)) {
                for &id in old[candidates.clone()].iter().flatten() {
                    let hole = new[..copies].iter().position(Option::is_none);
                    if let Some(hole) = hole.filter(|_| !new.contains(&Some(id)) && room.take(id)) {
                        new[hole] = Some(id);
                    }
                }
            }
        }

        let mut neediest: BTreeSet<(i64, usize)> =
            servers.iter().enumerate().map(|(order, id)| (-(room.left[id.index()] as i64), order)).collect();
        for cell in (0..self.cells.len()).filter(|cell| cell % self.width < copies).collect::<Vec<_>>() {
            if self.cells[cell].is_some() {
                continue;
            }
            let row = &self.cells[cell - cell % self.width..][..copies];
            let outsider = neediest.iter().find(|&&(_, order)| !row.contains(&Some(servers[order])));
            let (excess, order) = *outsider.expect("a row has fewer copies than there are servers");
            neediest.remove(&(excess, order));
            neediest.insert((excess + 1, order));
            self.cells[cell] = Some(servers[order]);
        }
    }
}

/// How many more copies each server may take.
struct Room {
    left: Vec<usize>,
}

impl Room {
    /// Shares `total` evenly. The odd ones go to those who hold the most, so that they need not move.
    fn new(
        total: usize,
        servers: &[ServerId],
        bound: usize,
        holders: impl Iterator<Item = ServerId>,
    ) -> Self {
        let mut held = vec![0usize; bound];
        holders.for_each(|id| held[id.index()] += 1);
        let mut fullest_first = servers.to_vec();
        fullest_first.sort_by_key(|id| Reverse(held[id.index()]));
        let mut left = vec![0; bound];
        for (rank, id) in fullest_first.iter().enumerate() {
            left[id.index()] = total / servers.len() + usize::from(rank < total % servers.len());
        }
        Self { left }
    }

    fn take(&mut self, server: ServerId) -> bool {
        let left = &mut self.left[server.index()];
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    }
}
