//! What a change moved, exactly.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::{RankSet, Side, turns};
use crate::ring::{Hash, Move, RingHash};
use crate::scene::sorted::SortedKeys;
use crate::scheme::{Placer, ServerId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flow {
    pub from: Option<ServerId>,
    pub to: Option<ServerId>,
    pub keys: usize,
}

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
        let mut moved = RankSet::default();
        let mut tally: HashMap<_, usize> = HashMap::default();
        let mut record = |ranks: Range<usize>, from, to| {
            if from != to && !ranks.is_empty() {
                *tally.entry((from, to)).or_default() += ranks.len();
                moved.push(ranks);
            }
        };
        if let Some(moves) = &moves {
            // The keys are sorted, so a moved arc's keys are a slice and the rest are never touched.
            let mut ranks = 0..0;
            for Move { span, from, to } in moves {
                ranks = after.keys.ranks_from(ranks.end, *span);
                record(ranks.clone(), *from, *to);
            }
        } else {
            let old_owner = owner_before(&before, &after);
            after.for_each_run(|ranks, _, to| {
                ranks.for_each(|rank| record(rank..rank + 1, old_owner(rank), to))
            });
        }
        let mut flows: Vec<Flow> =
            tally.into_iter().map(|((from, to), keys)| Flow { from, to, keys }).collect();
        // Ties go by join order. Ids would do, but they differ once a scene is saved and reopened.
        let [old_turns, new_turns] = [&before, &after].map(|side| turns(side.cluster.servers.ids()));
        let turn = |turns: &[usize], id: Option<ServerId>| id.map(|id| turns[id.index()]);
        flows.sort_unstable_by_key(|flow| {
            (std::cmp::Reverse(flow.keys), turn(&old_turns, flow.from), turn(&new_turns, flow.to))
        });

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
            let differs = |old_position, new_position| owner(&old, old_position) != owner(&new, new_position);
            let keys = &self.after.keys;
            if old_hash == new_hash && old == new {
                return 0;
            }
            if old_hash == new_hash && keys.placer == Placer::Hash(new_hash) {
                return keys
                    .all()
                    .iter()
                    .filter(|key| differs(key.position as u32, key.position as u32))
                    .count();
            }
            let new_positions = hashes_by_id(keys, new_hash);
            let old_positions = (old_hash != new_hash).then(|| hashes_by_id(&self.before.keys, old_hash));
            let old_positions = old_positions.as_ref().unwrap_or(&new_positions);
            old_positions
                .iter()
                .zip(&new_positions)
                .filter(|&(old, new)| old.zip(*new).is_some_and(|(old, new)| differs(old, new)))
                .count()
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
                after.keys.keys.for_each(|_, key| {
                    copies += missing(before.layout.locate(key).row, after.layout.locate(key).row)
                });
            }
            Some(copies)
        })
    }
}

/// Each key's hash, which is its position already unless the scheme has a hash of its own.
fn hashes_by_id(keys: &SortedKeys, hash: Hash) -> Vec<Option<u32>> {
    let mut hashes = vec![None; keys.keys.id_bound()];
    if keys.placer == Placer::Hash(hash) {
        keys.all().iter().for_each(|key| hashes[key.id as usize] = Some(key.position as u32));
    } else {
        keys.keys.for_each(|id, key| hashes[id as usize] = Some(hash.position(key)));
    }
    hashes
}

/// Who held each key before, by its rank after.
fn owner_before<'a>(before: &'a Side, after: &'a Side) -> impl Fn(usize) -> Option<ServerId> {
    let by_id = (before.layout.placer != after.layout.placer).then(|| {
        let mut by_id = vec![None; before.keys.keys.id_bound()];
        before.for_each_run(|ranks, _, owner| {
            before.keys.all()[ranks].iter().for_each(|key| by_id[key.id as usize] = owner)
        });
        by_id
    });
    move |rank| {
        let key = after.keys.all()[rank];
        by_id.as_ref().map_or_else(|| before.layout.server_at(key.position), |by_id| by_id[key.id as usize])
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
