//! What a change moved, exactly.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::tally::{Flow, tally};
use super::{RankSet, Side};
use crate::ring::Move;
use crate::scene::sorted::Placed;
use crate::scheme::{Placer, ServerId};

#[derive(Debug)]
pub struct Movement {
    pub before: Arc<Side>,
    after: Arc<Side>,
    /// The arcs that changed hands, where before and after have arcs on one circle.
    pub moves: Option<Vec<Move<ServerId>>>,
    /// Their exact fraction of the circle.
    pub share: Option<f64>,
    /// The keys that changed hands, by their rank after the change.
    pub moved: RankSet,
    /// Largest first.
    pub flows: Vec<Flow>,
    /// The fraction that must move to get from one even spread to the next.
    pub fair_share: f64,
    moved_modulo: OnceLock<usize>,
    copies: OnceLock<Option<usize>>,
}

impl Movement {
    pub fn new(before: Arc<Side>, after: Arc<Side>) -> Self {
        let moves = before.layout.moves_to(&after.layout);
        let (moved, flows) = tally(&before, &after, moves.as_deref());
        let width = |moves: &Vec<Move<ServerId>>| moves.iter().map(|moved| moved.span.width()).sum::<u128>();
        let share = moves.as_ref().map(|moves| width(moves) as f64 / after.layout.circle.width() as f64);
        let fair_share = surplus(&after, &before).max(surplus(&before, &after));
        Self {
            before,
            after,
            moves,
            share,
            moved,
            flows,
            fair_share,
            moved_modulo: OnceLock::new(),
            copies: OnceLock::new(),
        }
    }

    /// The arc that changed hands at `position`.
    pub fn move_at(&self, position: u64) -> Option<&Move<ServerId>> {
        let moves = self.moves.as_ref()?;
        moves
            .get(moves.partition_point(|moved| moved.span.last < position))
            .filter(|moved| moved.span.contains(position))
    }

    /// How many of the same keys `hash % N` would have moved. This takes a pass over them all.
    pub fn moved_modulo(&self) -> usize {
        *self.moved_modulo.get_or_init(|| {
            let [(old_hash, old), (new_hash, new)] = [&self.before, &self.after].map(|side| {
                let servers =
                    side.cluster.servers.iter().map(|server| Some(server.id).filter(|_| !server.down));
                (side.cluster.settings.hash, servers.collect::<Vec<_>>())
            });
            let owner = |servers: &[Option<ServerId>], hash: u32| {
                servers[hash.checked_rem(servers.len() as u32)? as usize]
            };
            if old_hash == new_hash && old == new {
                return 0;
            }
            let keys = &self.after.keys;
            // The keys' positions are their hashes, unless the scheme has a hash of its own.
            let by_id =
                |side: &Side, hash| (keys.placer != Placer::Hash(hash)).then(|| side.keys.hashes(hash));
            let (old_hashes, new_hashes) = (by_id(&self.before, old_hash), by_id(&self.after, new_hash));
            let hash = |hashes: &Option<Arc<Vec<u32>>>, key: &Placed| {
                hashes.as_ref().map_or(key.position as u32, |hashes| hashes[key.id as usize])
            };
            let moves =
                |key: &&Placed| owner(&old, hash(&old_hashes, key)) != owner(&new, hash(&new_hashes, key));
            keys.shards().map(|ranks| keys.all()[ranks].iter().filter(moves).count()).sum()
        })
    }

    /// How many copies of keys must be made on servers that lack them, where replicas are kept.
    pub fn copies(&self) -> Option<usize> {
        *self.copies.get_or_init(|| {
            let (before, after) = (&self.before, &self.after);
            if before.cluster.settings.copies().max(after.cluster.settings.copies()) == 1 {
                return None;
            }
            let missing = |old, new| {
                let held = before.layout.row(old);
                after
                    .layout
                    .row(new)
                    .iter()
                    .filter(|server| server.is_some() && !held.contains(server))
                    .count()
            };
            let mut copies = 0;
            if let Some((old_arcs, new_arcs)) = before.layout.arcs_beside(&after.layout) {
                let mut ranks = 0..0;
                for (span, old, new) in old_arcs.overlay(new_arcs) {
                    ranks = after.keys.ranks_from(ranks.end, span);
                    copies += ranks.len() * missing(old, new);
                }
            } else {
                let [old, new] = [before, after].map(|side| side.rows_by_rank(&after.keys));
                let row = |row: Option<u32>| row.map(|row| row as usize);
                copies = after
                    .keys
                    .shards()
                    .map(|ranks| ranks.map(|rank| missing(row(old[rank]), row(new[rank]))).sum::<usize>())
                    .sum();
            }
            Some(copies)
        })
    }
}

/// By how much the fair shares on `side` exceed those on `other`.
fn surplus(side: &Side, other: &Side) -> f64 {
    side.cluster
        .servers
        .iter()
        .map(|server| (side.fair_share(server.id) - other.fair_share(server.id)).max(0.0))
        .sum::<f64>()
        .abs()
}
