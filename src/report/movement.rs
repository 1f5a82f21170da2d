//! What a change moved, exactly.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::keys::{KEYS_PER_TASK, KeyId};
use crate::ring::Move;
use crate::scene::Spread;
use crate::scheme::modulo;
use crate::servers::{Server, ServerId};

/// Why a key has another server than before, or none. A failure is not a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// Keys that went the same way for the same reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flow {
    pub from: Option<ServerId>,
    pub to: Option<ServerId>,
    pub keys: usize,
    pub fate: Fate,
    /// The server that the keys belonged to, even if it was down.
    pub owner: Option<ServerId>,
}

#[derive(Debug)]
pub struct Movement {
    pub before: Arc<Spread>,
    after: Arc<Spread>,
    /// The arcs that changed hands, where before and after have arcs on one circle.
    pub moves: Option<Vec<Move<ServerId>>>,
    /// Their exact fraction of the circle.
    pub share: Option<f64>,
    /// The keys with another server, or none, in the order of their ids.
    pub changed: Vec<KeyId>,
    /// Largest first.
    pub flows: Vec<Flow>,
    /// The fraction that must move to get from one even spread to the next.
    pub fair_share: f64,
    changed_ranks: OnceLock<Vec<usize>>,
    moved_modulo: OnceLock<usize>,
    copies: OnceLock<Option<usize>>,
}

impl Movement {
    pub fn new(before: Arc<Spread>, after: Arc<Spread>) -> Self {
        let moves = before.layout.moves_to(&after.layout);
        let width = |moves: &Vec<Move<_>>| moves.iter().map(|it| it.span.width()).sum::<u128>();
        let changed = changed(&before, &after);
        let circle = after.layout.circle().width() as f64;
        Self {
            share: moves.as_ref().map(|moves| width(moves) as f64 / circle),
            moves,
            flows: flows(&before, &after, &changed),
            changed,
            fair_share: even_move(&before, &after, Spread::fair_share),
            before,
            after,
            changed_ranks: OnceLock::new(),
            moved_modulo: OnceLock::new(),
            copies: OnceLock::new(),
        }
    }

    pub fn has_changed(&self, key: KeyId) -> bool {
        self.before.servers[key as usize] != self.after.servers[key as usize]
    }

    /// The changed keys by their rank after the change, ascending.
    pub fn changed_ranks(&self) -> &[usize] {
        self.changed_ranks.get_or_init(|| {
            let order = self.after.order();
            (0..order.len()).filter(|&rank| self.has_changed(order[rank])).collect()
        })
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.keys_where(|flow| flow.fate == fate)
    }

    pub fn keys_where(&self, counts: impl Fn(&Flow) -> bool) -> usize {
        self.flows.iter().filter(|flow| counts(flow)).map(|flow| flow.keys).sum()
    }

    /// The keys that moved, and those that another server answers for after a failure or a return.
    pub fn with_another_server(&self) -> usize {
        self.changed.len() - self.count(Fate::CutOff)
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
        even_move(&self.before, &self.after, Spread::due_share)
    }

    /// The arc that changed hands at `position`.
    pub fn move_at(&self, position: u64) -> Option<&Move<ServerId>> {
        let moves = self.moves.as_ref()?;
        let next = moves.get(moves.partition_point(|moved| moved.span.last < position));
        next.filter(|moved| moved.span.contains(position))
    }

    /// How many of the same keys `hash % N` would have moved. This takes a pass over them all.
    pub fn moved_modulo(&self) -> usize {
        *self.moved_modulo.get_or_init(|| {
            let [before, after] = [&self.before, &self.after].map(|spread| {
                let cluster = spread.cluster.under(&modulo::SCHEME, &spread.keys);
                Spread::new(&cluster.expect("modulo takes any servers"), &spread.keys)
            });
            before.servers.iter().zip(&after.servers).filter(|(old, new)| old != new).count()
        })
    }

    /// How many copies of keys must be made on servers that lack them, where replicas are kept.
    pub fn copies(&self) -> Option<usize> {
        let Self { before, after, .. } = self;
        let missing = |[old, new]: &mut [Vec<ServerId>; 2], key: KeyId| {
            old.clear();
            before.layout.placement.holders(before.key(key), old);
            after.layout.placement.holders(after.key(key), new);
            new.drain(..).filter(|holder| !old.contains(holder)).count()
        };
        *self.copies.get_or_init(|| {
            let keys = (0..after.keys.len() as KeyId).into_par_iter().with_min_len(KEYS_PER_TASK);
            let keeps_copies = before.cluster.copies().max(after.cluster.copies()) > 1;
            keeps_copies.then(|| keys.map_init(Default::default, missing).sum())
        })
    }
}

fn changed(before: &Spread, after: &Spread) -> Vec<KeyId> {
    // Every key is written and only the changed are kept, since a branch here would be a coin toss.
    let mut changed = vec![0; after.servers.len()];
    let mut count = 0;
    for ((old, new), key) in before.servers.iter().zip(&after.servers).zip(0..) {
        changed[count] = key;
        count += usize::from(old != new);
    }
    changed.truncate(count);
    changed
}

/// The fraction of the keys that changes hands if each server has its `share` before and after.
fn even_move(before: &Spread, after: &Spread, share: fn(&Spread, ServerId) -> f64) -> f64 {
    let surplus = |one: &Spread, other: &Spread| -> f64 {
        let ids = one.cluster.servers.ids().iter();
        ids.map(|&id| (share(one, id) - share(other, id)).max(0.0)).sum()
    };
    surplus(before, after).max(surplus(after, before)).abs()
}

fn flows(before: &Spread, after: &Spread, changed: &[KeyId]) -> Vec<Flow> {
    let has_failures = before.layout.has_failures() || after.layout.has_failures();
    let mut counts = foldhash::HashMap::default();
    for &key in changed {
        let from = before.servers[key as usize];
        let to = after.servers[key as usize];
        let owner = from.or_else(|| before.layout.placement.owner(before.key(key)));
        let fate = if has_failures { fate(before, after, key) } else { Fate::Moved };
        *counts.entry((from, to, owner, fate)).or_default() += 1;
    }
    let flow = |((from, to, owner, fate), keys)| Flow { from, to, keys, fate, owner };
    let mut flows: Vec<Flow> = counts.into_iter().map(flow).collect();
    // Ties go by when the servers joined. Their ids differ once a scene is saved and reopened.
    let turn = |spread: &Spread, id| spread.cluster.servers.with_id(id).map(|server| server.turn);
    flows.sort_by_cached_key(|flow| {
        let turns = [turn(before, flow.from), turn(after, flow.to), turn(before, flow.owner)];
        (std::cmp::Reverse(flow.keys), turns, flow.fate)
    });
    flows
}

fn fate(before: &Spread, after: &Spread, key: KeyId) -> Fate {
    let is_down =
        |spread: &Spread, id| spread.cluster.servers.with_id(id).is_some_and(|server| server.down);
    let held = |id: &ServerId| before.layout.holders(before.key(key)).contains(id);
    let stays_put = || {
        let holders = after.layout.holders(after.key(key));
        !holders.is_empty() && holders.iter().all(held)
    };
    match (before.servers[key as usize], after.servers[key as usize]) {
        (Some(from), Some(_)) if is_down(after, from) => Fate::Covered,
        (Some(from), None) if is_down(after, from) || after.layout.has_outage => Fate::CutOff,
        (_, None) if stays_put() => Fate::CutOff,
        (_, Some(to)) if is_down(before, to) => Fate::Restored,
        (None, Some(to)) if held(&to) => Fate::Restored,
        _ => Fate::Moved,
    }
}
