//! What a change moved, exactly.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::tally::{Flow, tally};
use super::{RankSet, Side};
use crate::ring::Move;
use crate::scene::sorted::Placed;
use crate::scheme::{Placer, Server, ServerId};

/// Why a key has another server than before, or none. A failure is not a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// It belongs somewhere else now.
    Moved,
    /// Its server went down, and another answers for it.
    Covered,
    /// It is where it was, but no live server has it.
    CutOff,
    /// It is where it was, and a server there answers again.
    Restored,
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
        let (moved, mut flows) = tally(&before, &after, moves.as_deref());
        if before.has_failures() || after.has_failures() {
            flows = flows_by_fate(&before, &after, &moved);
        }
        let width = |moves: &Vec<Move<ServerId>>| moves.iter().map(|moved| moved.span.width()).sum::<u128>();
        let share = moves.as_ref().map(|moves| width(moves) as f64 / after.layout.circle.width() as f64);
        let fair_share = even_move(|id| before.fair_share(id), |id| after.fair_share(id), [&before, &after]);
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

    pub fn count(&self, fate: Fate) -> usize {
        self.flows.iter().filter(|flow| flow.fate == fate).map(|flow| flow.keys).sum()
    }

    /// The keys that moved, and those that another server answers for after a failure or a return.
    pub fn with_another_server(&self) -> usize {
        self.moved.len() - self.count(Fate::CutOff)
    }

    /// The servers that went down, or that came back up.
    pub fn turned(&self, down: bool) -> impl Iterator<Item = &Server> {
        let was = &self.before.cluster.servers;
        let servers = self.after.cluster.servers.iter().filter(move |server| server.down == down);
        servers.filter(move |server| was.get(&server.name).is_some_and(|old| old.down != down))
    }

    /// Whether servers only went down or came back, so that no key was put anywhere else.
    pub fn is_failure(&self) -> bool {
        self.count(Fate::Moved) == 0 && self.turned(true).chain(self.turned(false)).next().is_some()
    }

    /// The fraction that must move between two even spreads by the servers' given weights.
    pub fn minimum(&self) -> f64 {
        even_move(|id| self.before.due_share(id), |id| self.after.due_share(id), [&self.before, &self.after])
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
                let servers = side.cluster.masters().map(|server| (!server.down).then_some(server.id));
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

/// The fraction of the keys that changes hands between two spreads.
fn even_move(old: impl Fn(ServerId) -> f64, new: impl Fn(ServerId) -> f64, sides: [&Side; 2]) -> f64 {
    let lost = sides[0].cluster.servers.ids().iter().map(|&id| (old(id) - new(id)).max(0.0));
    let gained = sides[1].cluster.servers.ids().iter().map(|&id| (new(id) - old(id)).max(0.0));
    lost.sum::<f64>().max(gained.sum()).abs()
}

fn flows_by_fate(before: &Side, after: &Side, changed: &RankSet) -> Vec<Flow> {
    let (old, new) = (&before.layout, &after.layout);
    let [old_rows, new_rows] = [before, after].map(|side| side.rows_by_rank(&after.keys));
    let mut counts = std::collections::BTreeMap::new();
    for rank in changed.iter() {
        let [was, is] = [old_rows[rank], new_rows[rank]].map(|row| row.map(|row| row as usize));
        let (from, to) = (old.serving(was), new.serving(is));
        let held = |id: &Option<ServerId>| old.row(was).contains(id);
        let is_down = |side: &Side, id| side.cluster.servers.ids().contains(&id) && !side.layout.is_up(id);
        let holders = || new.row(is).iter().filter(|id| id.is_some());
        let fate = match (from, to) {
            (Some(from), Some(_)) if is_down(after, from) => Fate::Covered,
            (Some(from), None) if is_down(after, from) || new.is_down => Fate::CutOff,
            (_, None) if holders().next().is_some() && holders().all(held) => Fate::CutOff,
            (_, Some(to)) if is_down(before, to) => Fate::Restored,
            (None, Some(_)) if held(&to) => Fate::Restored,
            _ => Fate::Moved,
        };
        let owner = from.or(was.and_then(|row| old.owner(row)));
        let turn = |side: &Side, id| side.cluster.servers.ids().iter().position(|&it| Some(it) == id);
        let order = (turn(before, from), turn(after, to), turn(before, owner), fate);
        counts.entry(order).or_insert(Flow { from, to, keys: 0, fate, owner }).keys += 1;
    }
    let mut flows: Vec<Flow> = counts.into_values().collect();
    flows.sort_by_key(|flow| std::cmp::Reverse(flow.keys));
    flows
}
