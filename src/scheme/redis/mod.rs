//! Redis Cluster: 16,384 slots, and a table of who holds each.

mod nodes;
mod rebalance;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crc::{CRC_16_XMODEM, Crc};
pub use nodes::parse_nodes;
pub use rebalance::{Master, rebalance};

use super::layout::Rows;
use super::{Point, Profile, ServerId, ServerSet, Shape, Turnover};
use crate::ring::Arcs;

pub const PROFILE: Profile = Profile {
    shape: Shape::Table,
    uses: &[],
    space: "16,384 slots",
    position: "slot",
    point: "slot range",
    rule: "A key hashes to one of 16,384 slots, and a table names each slot's master.",
};

pub const SLOTS: usize = 16_384;

pub fn slot(key: &str) -> u16 {
    const CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
    CRC16.checksum(hash_tag(key).unwrap_or(key).as_bytes()) % SLOTS as u16
}

/// What lies between the first `{` and the next `}`, unless that is nothing.
pub fn hash_tag(key: &str) -> Option<&str> {
    let (tag, _) = key.split_once('{')?.1.split_once('}')?;
    Some(tag).filter(|tag| !tag.is_empty())
}

/// Reads `7` or `0-5460`.
pub fn parse_slots(item: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (first <= last && last < SLOTS).then_some(first..=last)
}

#[derive(Debug, Clone, PartialEq)]
pub struct Slots {
    /// The master of each slot.
    pub owners: Vec<Option<ServerId>>,
    pub followers: Vec<Follower>,
}

/// A replica holds no slots, until it is promoted in its master's place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Follower {
    pub replica: ServerId,
    pub master: ServerId,
}

impl Slots {
    /// The ranges of `redis-cli --cluster create`, whose arithmetic is in f32.
    pub fn create(masters: &[ServerId]) -> Self {
        let step = SLOTS as f32 / masters.len() as f32;
        let mut owners = Vec::with_capacity(SLOTS);
        let mut cursor = 0.0;
        for &master in masters {
            let last = ((cursor + step - 1.0).round() as usize).max(owners.len());
            owners.resize((last + 1).min(SLOTS), Some(master));
            cursor += step;
        }
        owners.resize(SLOTS, masters.last().copied());
        Self { owners, followers: Vec::new() }
    }

    /// One rebalance that fills the masters that joined and drains those that left.
    pub fn next(&self, Turnover { before, after, joined, left }: &Turnover, down: &ServerSet) -> Self {
        let replicas: ServerSet = self.followers.iter().map(|follower| follower.replica).collect();
        let mut next = self.clone();
        next.followers.retain(|follower| !left.has(follower.replica));
        let everyone = [before, &joined[..]].concat();
        let mut held = vec![0; ServerId::bound(everyone.iter().copied())];
        self.owners.iter().flatten().for_each(|owner| held[owner.index()] += 1);
        let master = |&id: &ServerId| Master { id, slots: held[id.index()], stays: !left.has(id) };
        let mut masters: Vec<Master> = everyone.iter().map(master).collect();
        let is_idle = |id| replicas.has(id) || down.has(id);
        masters.retain(|master| master.slots > 0 || (master.stays && !is_idle(master.id)));
        let Some(heir) = masters.iter().find(|master| master.stays) else { return Self::create(after) };
        for orphan in next.followers.iter_mut().filter(|follower| left.has(follower.master)) {
            orphan.master = heir.id;
        }

        let is_drain = masters.iter().any(|master| !master.stays);
        if masters.iter().any(|master| master.stays && down.has(master.id)) {
            // redis-cli refuses to rebalance now. Only the slots of those that left need a master.
            let stayers = masters.iter().filter(|master| master.stays).map(|master| master.id);
            let live: Vec<ServerId> = stayers.filter(|&id| !down.has(id)).collect();
            next.hand_over(left, if live.is_empty() { std::slice::from_ref(&heir.id) } else { &live });
        } else if is_drain || !joined.is_empty() || left.is_empty() {
            rebalance(&mut next.owners, &masters);
        }
        next
    }

    /// Gives the slots of those that `left` to the `heirs`, in equal runs.
    fn hand_over(&mut self, left: &ServerSet, heirs: &[ServerId]) {
        let orphans: Vec<_> = self.owners.iter_mut().flatten().filter(|id| left.has(**id)).collect();
        let count = orphans.len();
        for (index, owner) in orphans.into_iter().enumerate() {
            *owner = heirs[index * heirs.len() / count];
        }
    }

    /// Promotes a live replica of each master that is down, if most masters are up to vote for it.
    /// The old master becomes its replica, and stays one when it returns.
    pub fn fail_over(&mut self, down: &ServerSet) {
        let masters: BTreeSet<ServerId> = self.runs().filter_map(|(_, master)| master).collect();
        let failed: Vec<ServerId> = masters.iter().copied().filter(|&id| down.has(id)).collect();
        if failed.len() * 2 >= masters.len() {
            return;
        }
        for old in failed {
            let can_lead = |pair: &&mut Follower| pair.master == old && !down.has(pair.replica);
            let Some(pair) = self.followers.iter_mut().find(can_lead) else { continue };
            let new = std::mem::replace(&mut pair.replica, old);
            let masters = self.followers.iter_mut().map(|pair| &mut pair.master);
            masters.chain(self.owners.iter_mut().flatten()).filter(|id| **id == old).for_each(|id| *id = new);
        }
    }

    /// While any slot has no live master, the whole cluster answers CLUSTERDOWN.
    pub fn is_down(&self, up: &ServerSet) -> bool {
        self.owners.iter().any(|owner| !owner.is_some_and(|id| up.has(id)))
    }

    /// The runs of slots with one master, in order.
    pub fn runs(&self) -> impl Iterator<Item = (RangeInclusive<usize>, Option<ServerId>)> {
        self.owners.chunk_by(PartialEq::eq).scan(0, |first, run| {
            let slots = *first..=*first + run.len() - 1;
            *first += run.len();
            Some((slots, run[0]))
        })
    }

    pub(super) fn cut(&self) -> (Arcs<Point>, Rows) {
        let ends = self
            .runs()
            .zip(0..)
            .map(|((slots, server), index)| (*slots.end() as u64, Point { server, index }));
        let arcs = Arcs::new(SLOTS as u64 - 1, ends);
        let replicas_of = |master: Option<ServerId>| {
            let followers = self.followers.iter().filter(move |follower| Some(follower.master) == master);
            followers.map(|follower| Some(follower.replica))
        };
        let width =
            1 + arcs.owners().iter().map(|point| replicas_of(point.server).count()).max().unwrap_or(0);
        let row = |point: &Point| {
            let copies = [point.server].into_iter().chain(replicas_of(point.server));
            copies.chain(std::iter::repeat(None)).take(width)
        };
        let cells = arcs.owners().iter().flat_map(row).collect();
        (arcs, Rows { width, cells })
    }
}
