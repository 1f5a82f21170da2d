//! The table of slots, and how it changes as masters come, go and fail.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::lookup::{SLOTS, SlotRuns};
use super::rebalance::{Master, rebalance};
use crate::scheme::arc_map::ArcMap;
use crate::scheme::interface::{Follower, Input, Table};
use crate::scheme::placement::Placement;
use crate::scheme::turnover::Turnover;
use crate::servers::{ServerId, ServerSet, Servers};
use crate::text::{Args, lists, quoted};

#[derive(Debug, Clone)]
pub struct Slots {
    /// The master of each slot.
    pub owners: Vec<Option<ServerId>>,
    pub followers: Vec<Follower>,
}

impl Table for Slots {
    fn place(&self, Input { servers, .. }: &Input) -> Box<dyn Placement> {
        let holders = |master: Option<ServerId>| {
            let followers = self.followers.iter().filter(|pair| Some(pair.master) == master);
            [master].into_iter().chain(followers.map(|pair| Some(pair.replica))).collect()
        };
        let runs: Vec<_> =
            self.runs().map(|(slots, master)| (*slots.end() as u64, holders(master))).collect();
        let is_covered = self.runs().all(|(_, master)| master.is_some_and(|id| !servers[id].down));
        let map = ArcMap::of_stretches(SLOTS as u64 - 1, &runs);
        Box::new(SlotRuns { map, is_down: !is_covered && !servers.is_empty() })
    }

    fn next(&self, turnover: &Turnover, input: &Input) -> Arc<dyn Table> {
        Arc::new(self.after(turnover, &input.servers.down_ids()))
    }

    fn failed_over(&self, down: &ServerSet) -> Option<Arc<dyn Table>> {
        let mut next = self.clone();
        next.fail_over(down);
        Some(Arc::new(next))
    }

    fn edited(&self, args: &mut Args, servers: &Servers) -> Result<Arc<dyn Table>> {
        let mut next = self.clone();
        let name = args.word()?;
        if args.command() == "slots" {
            let master = servers.id_or_none(&name)?;
            for run in lists::ranges(&args.rest()?, SLOTS - 1)? {
                next.owners[run].fill(master);
            }
            next.followers.retain(|pair| Some(pair.replica) != master);
        } else {
            let replica = servers.find(&name)?.id;
            let master = servers.find(&args.word()?)?.id;
            ensure!(replica != master, "a server cannot follow itself");
            let has_slots = next.owners.contains(&Some(replica));
            ensure!(!has_slots, "{} holds slots, so it is a master", quoted(&name));
            next.followers.retain(|pair| pair.replica != replica);
            next.followers.push(Follower { replica, master });
        }
        Ok(Arc::new(next))
    }

    fn lines(&self, servers: &Servers) -> Vec<String> {
        let slots = self.runs().map(|(run, master)| {
            format!("slots {} {}-{}", servers.word(master), run.start(), run.end())
        });
        let follows = self.followers.iter().map(|pair| {
            format!("follows {} {}", servers.word(pair.replica), servers.word(pair.master))
        });
        slots.chain(follows).collect()
    }

    fn followers(&self) -> &[Follower] {
        &self.followers
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.owners) + size_of_val(&*self.followers)
    }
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
    fn after(&self, Turnover { before, after, joined, left }: &Turnover, down: &ServerSet) -> Self {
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
        let Some(heir) = masters.iter().find(|master| master.stays) else {
            return Self::create(after);
        };
        for orphan in next.followers.iter_mut().filter(|follower| left.has(follower.master)) {
            orphan.master = heir.id;
        }

        let is_drain = masters.iter().any(|master| !master.stays);
        if masters.iter().any(|master| master.stays && down.has(master.id)) {
            // redis-cli refuses to rebalance now. Only the slots of those that left need a master.
            let stayers = masters.iter().filter(|master| master.stays).map(|master| master.id);
            let live: Vec<ServerId> = stayers.filter(|&id| !down.has(id)).collect();
            next.hand_over(left, &if live.is_empty() { vec![heir.id] } else { live });
        } else if is_drain || !joined.is_empty() || left.is_empty() {
            rebalance(&mut next.owners, &masters);
        }
        next
    }

    /// Gives the slots of those that `left` to the `heirs`, in equal runs.
    fn hand_over(&mut self, left: &ServerSet, heirs: &[ServerId]) {
        let orphans: Vec<_> =
            self.owners.iter_mut().flatten().filter(|id| left.has(**id)).collect();
        let count = orphans.len();
        for (index, owner) in orphans.into_iter().enumerate() {
            *owner = heirs[index * heirs.len() / count];
        }
    }

    /// Promotes a live replica of each master that is down, if most masters are up to vote for it.
    /// The old master becomes its replica, and stays one when it returns.
    fn fail_over(&mut self, down: &ServerSet) {
        let mut masters: Vec<ServerId> = self.runs().filter_map(|(_, master)| master).collect();
        masters.sort_unstable();
        masters.dedup();
        let failed: Vec<ServerId> = masters.iter().copied().filter(|&id| down.has(id)).collect();
        if failed.len() * 2 >= masters.len() {
            return;
        }
        for old in failed {
            let can_lead = |pair: &&mut Follower| pair.master == old && !down.has(pair.replica);
            let Some(pair) = self.followers.iter_mut().find(can_lead) else { continue };
            let new = std::mem::replace(&mut pair.replica, old);
            let masters = self.followers.iter_mut().map(|pair| &mut pair.master);
            let mentions = masters.chain(self.owners.iter_mut().flatten());
            mentions.filter(|id| **id == old).for_each(|id| *id = new);
        }
    }

    /// The runs of slots with one master, in order.
    pub fn runs(&self) -> impl Iterator<Item = (RangeInclusive<usize>, Option<ServerId>)> {
        self.owners.chunk_by(PartialEq::eq).scan(0, |first, run| {
            let slots = *first..=*first + run.len() - 1;
            *first += run.len();
            Some((slots, run[0]))
        })
    }
}
