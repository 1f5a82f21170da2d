//! Spreads vBuckets evenly while moving as few as it can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::servers::{ServerId, ServerSet};

/// A row for each vBucket, end to end: the active copy, then the replicas.
#[derive(Debug, Clone)]
pub struct CopyGrid {
    pub width: usize,
    pub cells: Vec<Option<ServerId>>,
}

impl CopyGrid {
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<ServerId>]> + Clone {
        self.cells.chunks(self.width)
    }
    /// A rebalance after the failover of those that are `down`, which leaves them with nothing.
    pub fn next(&self, width: usize, servers: &[ServerId], down: &ServerSet) -> Self {
        if down.is_empty() || servers.iter().all(|&id| down.has(id)) {
            return self.rebalanced(width, servers);
        }
        let live: Vec<ServerId> = servers.iter().copied().filter(|&id| !down.has(id)).collect();
        let survivors = self.rows().flat_map(|row| {
            let closed_up = row.iter().copied().filter(|copy| copy.is_none_or(|id| !down.has(id)));
            closed_up.chain(std::iter::repeat(None)).take(self.width)
        });
        Self { cells: survivors.collect(), ..*self }.rebalanced(width, &live)
    }

    /// A map of `width` copies on `servers` that keeps every copy it can where it is.
    pub(super) fn rebalanced(&self, width: usize, servers: &[ServerId]) -> Self {
        let vbuckets = self.rows().len();
        let mut next = Self { width, cells: vec![None; vbuckets * width] };

        let bound = ServerId::bound(self.cells.iter().flatten().chain(servers).copied());

        let old_actives = self.rows().filter_map(|row| row[0]);
        let mut room = Room::new(vbuckets, servers, bound, old_actives);
        // First the copy that is active stays so. Then a replica is promoted, which copies nothing.
        for candidates in [0..1, 1..self.width] {
            for (old, new) in self.rows().zip(next.cells.chunks_mut(width)) {
                new[0] = new[0].or_else(|| {
                    old[candidates.clone()].iter().flatten().copied().find(|&id| room.take(id))
                });
            }
        }
        let mut takers =
            servers.iter().flat_map(|&id| std::iter::repeat_n(id, room.left[id.index()] as usize));
        for active in next.cells.iter_mut().step_by(width) {
            *active = active.or_else(|| takers.next());
        }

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
                    if !new.contains(&Some(id))
                        && room.take(id)
                        && let Some(hole) = hole
                    {
                        new[hole] = Some(id);
                    }
                }
            }
        }

        let need = |(&id, turn): (&ServerId, u16)| (room.left[id.index()], Reverse(turn), id);
        let mut neediest: BinaryHeap<_> = servers.iter().zip(0..).map(need).collect();
        let mut insiders = Vec::new();
        for row in self.cells.chunks_mut(self.width) {
            while let Some(hole) = row[..copies].iter().position(Option::is_none) {
                let (mut need, turn, id) =
                    neediest.pop().expect("a row has fewer copies than there are servers");
                if !row.contains(&Some(id)) {
                    (row[hole], need) = (Some(id), need - 1);
                }
                insiders.push((need, turn, id));
            }
            neediest.extend(insiders.drain(..));
        }
    }
}

/// How many more copies each server may take.
struct Room {
    left: Vec<i32>,
}

impl Room {
    /// Shares `total` evenly. The odd ones go to those who hold the most, so that they need
    /// not move.
    fn new(
        total: usize,
        servers: &[ServerId],
        bound: usize,
        holders: impl Iterator<Item = ServerId>,
    ) -> Self {
        let mut held = vec![0u16; bound];
        holders.for_each(|id| held[id.index()] += 1);
        let mut fullest_first = servers.to_vec();
        radsort::sort_by_key(&mut fullest_first, |id| u16::MAX - held[id.index()]);
        let each = (total / servers.len().max(1)) as i32;
        let odd = total % servers.len().max(1);
        let mut left = vec![0; bound];
        for (rank, id) in fullest_first.iter().enumerate() {
            left[id.index()] = each + i32::from(rank < odd);
        }
        Self { left }
    }

    fn take(&mut self, server: ServerId) -> bool {
        let has_room = self.left[server.index()] > 0;
        self.left[server.index()] -= i32::from(has_room);
        has_room
    }
}
