//! Plays a timeline: every request is drawn, routed and put to a server's cache.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::cache::{Fingerprint, ServerCache, fingerprint};
use super::demand::Demand;
use super::outcome::{Outcome, Tally};
use super::routes::Routes;
use super::timeline::{Event, Sizes, Timeline};
use crate::cache::Version;
use crate::keys::{KEYS_PER_TASK, KeyId, Keys};
use crate::limits;
use crate::scene::{Cluster, Scene};
use crate::scheme::Scheme;
use crate::servers::{Server, ServerId};

/// So many requests are routed before any is answered. Each server then works through its own,
/// with its keys still in the processor's cache.
const BATCH: u32 = 1 << 16;

#[derive(Debug, Default)]
pub struct Simulation {
    /// The scheme to play under, in place of the scene's own.
    scheme: Option<&'static Scheme>,
    events_applied: usize,
    last_event: Version,
    cluster: Cluster,
    /// The version of the scene's own cluster, which `cluster` is or follows.
    followed: Version,
    keys: Keys,
    sizes: Sizes,
    /// The versions of the cluster and the keys that `routes` and `demand` were made for.
    routed: [Version; 2],
    routes: Routes,
    /// By key id.
    fingerprints: Vec<Fingerprint>,
    demand: Demand,
    /// By server id.
    workers: Vec<Worker>,
    /// The requests so far of the second that is under way.
    asked: u32,
    outcome: Arc<Outcome>,
}

/// A server at work.
#[derive(Debug)]
struct Worker {
    /// Tells it from a later server with its id. Nothing while it is down or gone.
    joined: Option<u64>,
    cache: ServerCache,
    waiting: Vec<KeyId>,
    tally: Tally,
}

impl Worker {
    fn empty(joined: Option<u64>) -> Self {
        Self { joined, cache: ServerCache::new(None), waiting: Vec::new(), tally: Tally::default() }
    }

    fn answer(&mut self, fingerprints: &[Fingerprint]) {
        // All are fetched before any is used, so that the processor's waits overlap.
        let keys: Vec<_> = self.waiting.drain(..).map(|id| fingerprints[id as usize]).collect();
        for key in keys {
            self.tally.requests += 1;
            self.tally.misses += u32::from(!self.cache.ask(key));
        }
    }
}

impl Simulation {
    pub fn under(scheme: Option<&'static Scheme>) -> Self {
        Self { scheme, ..Self::default() }
    }

    pub fn outcome(&self) -> &Arc<Outcome> {
        &self.outcome
    }

    /// The cluster that served the last second.
    pub fn cluster(&self) -> &Cluster {
        &self.cluster
    }

    /// Whether playing on gives `timeline` under `scheme` at second `until`.
    pub fn leads_to(&self, timeline: &Timeline, scheme: Option<&Scheme>, until: u32) -> bool {
        let Some(last) = self.events_applied.checked_sub(1) else { return false };
        let begun = self.outcome.seconds() + u32::from(self.asked > 0);
        let has_seen = |event: &Event| event.id == self.last_event && event.second < until;
        self.scheme == scheme
            && begun <= until
            && timeline.events.get(last).is_some_and(has_seen)
            && timeline.events.get(last + 1).is_none_or(|next| next.second >= begun)
    }

    /// Plays on to second `until`, or stops early after about `budget` requests' worth of work.
    pub fn play(&mut self, timeline: &Timeline, until: u32, budget: usize) -> Result<()> {
        let mut work = 0;
        while self.outcome.seconds() < until && work < budget {
            work += match timeline.events.get(self.events_applied) {
                Some(event) if event.second == self.outcome.seconds() => self.apply(event)?,
                _ if self.routed != [self.cluster.version, self.keys.version] => self.route(),
                _ => self.serve(),
            };
        }
        limits::count_work(work / 16);
        Ok(())
    }

    fn apply(&mut self, event: &Event) -> Result<usize> {
        if self.followed != event.scene.cluster.version {
            self.cluster = self.cluster_for(&event.scene)?;
            self.followed = event.scene.cluster.version;
        }
        self.keys = event.scene.keys.clone();
        self.sizes = event.sizes;
        self.events_applied += 1;
        self.last_event = event.id;

        let servers = &self.cluster.servers;
        self.workers.resize_with(servers.id_bound(), || Worker::empty(None));
        for (index, worker) in self.workers.iter_mut().enumerate() {
            let live = servers.with_id(ServerId::new(index)).filter(|server| !server.down);
            let joined = live.map(|server| server.turn);
            if worker.joined != joined {
                *worker = Worker::empty(joined);
            }
            let room = |(server, keys): (&Server, u32)| keys as usize * server.weight as usize;
            let room = live.zip(self.sizes.cache).map(room);
            worker.cache.set_limit(room.and_then(NonZeroUsize::new));
        }
        Ok(self.workers.len())
    }

    /// The scene's cluster or, under another scheme, what the same edits make of that one.
    fn cluster_for(&self, Scene { cluster, keys, .. }: &Scene) -> Result<Cluster> {
        let Some(scheme) = self.scheme else { return Ok(cluster.clone()) };
        if self.events_applied == 0 {
            return cluster.under(scheme, keys);
        }
        let servers = cluster.without_followers(&cluster.servers);
        let mut next = Cluster { settings: cluster.settings.clone(), ..self.cluster.clone() };
        if servers.ids() == next.servers.ids() && next.copies() == self.cluster.copies() {
            next.servers = servers;
        } else {
            next.set_servers(servers, keys);
        }
        next.settle(keys)?;
        Ok(next)
    }

    fn route(&mut self) -> usize {
        self.routed = [self.cluster.version, self.keys.version];
        self.routes = Routes::new(&self.cluster, &self.keys);
        self.fingerprints = self.keys.map(fingerprint);
        self.demand = Demand::new(&self.keys);
        if self.outcome.seconds() == 0 {
            self.warm();
        }
        self.keys.len()
    }

    /// Gives each server its keys. The hottest come last, so a small cache keeps those.
    fn warm(&mut self) {
        let hits = self.keys.hits();
        let mut ids: Vec<KeyId> = (0..self.keys.len() as KeyId).rev().collect();
        ids.sort_by_key(|&id| hits[id as usize]);
        for id in ids {
            for server in self.routes.copies(id) {
                self.workers[server.index()].waiting.push(id);
            }
        }
        self.answer(self.keys.len());
        self.workers.iter_mut().for_each(|worker| worker.tally = Tally::default());
    }

    /// Has every server answer its share of so many `requests`.
    fn answer(&mut self, requests: usize) {
        let workers_per_task = self.workers.len() * KEYS_PER_TASK / requests.max(1);
        let workers = self.workers.par_iter_mut().with_min_len(workers_per_task);
        workers.for_each(|worker| worker.answer(&self.fingerprints));
    }

    fn serve(&mut self) -> usize {
        let second = self.outcome.seconds();
        let batch = self.asked..self.sizes.rate.min(self.asked + BATCH);
        let ids: Vec<KeyId> = batch.clone().map(|nth| self.demand.key(second, nth)).collect();
        let servers: Vec<_> = ids.iter().map(|&id| self.routes.take_turn(id)).collect();
        for (id, server) in ids.into_iter().zip(servers) {
            if let Some(server) = server {
                self.workers[server.index()].waiting.push(id);
            }
        }
        self.answer(batch.len());
        self.asked = batch.end;
        if self.asked < self.sizes.rate {
            return batch.len();
        }
        self.end_second();
        batch.len() + self.workers.len()
    }

    fn end_second(&mut self) {
        let requests = std::mem::take(&mut self.asked);
        let outcome = Arc::make_mut(&mut self.outcome);
        let take = |worker: &mut Worker| (worker.joined, std::mem::take(&mut worker.tally));
        outcome.tallies = self.workers.iter_mut().map(take).collect();
        let served: Tally = outcome.tallies.iter().map(|&(_, tally)| tally).sum();
        outcome.unserved = requests - served.requests;
        outcome.total = Tally { requests, misses: served.misses + outcome.unserved };
        outcome.misses.push(outcome.total.misses);
    }
}
