//! Copies in different zones, as Cassandra's NetworkTopologyStrategy puts them in one data centre.
//!
//! With R copies and Z zones, the walk takes a server from a zone that has no copy yet. It takes
//! one from a zone that has a copy only while fewer than R - Z such repeats were taken.

use crate::servers::{ServerId, Servers};

pub struct Zones {
    /// Each server's zone as a number, by its id.
    numbers: Vec<usize>,
    repeats_allowed: usize,
}

impl Zones {
    pub fn new(servers: &Servers, copies: usize) -> Self {
        let mut known = foldhash::HashMap::default();
        let mut numbers = vec![0; servers.id_bound()];
        for server in servers.iter() {
            let next = known.len();
            numbers[server.id.index()] = *known.entry(&server.zone).or_insert(next);
        }
        Self { numbers, repeats_allowed: copies.saturating_sub(known.len()) }
    }

    /// Which of a walk's `holders` loses its copy if the walk meets `first` before them all.
    #[inline]
    pub fn displaced(&self, holders: &[Option<ServerId>], first: Option<ServerId>) -> usize {
        let zone = |server: Option<ServerId>| server.map(|id| self.numbers[id.index()]);
        let is_repeat = |&place: &usize| {
            let mut earlier = [&first].into_iter().chain(&holders[..place]);
            holders[place].is_some() && earlier.any(|&it| zone(it) == zone(holders[place]))
        };
        // The last goes if no other does, so it needs no test.
        let last = holders.len() - 1;
        let itself = holders.iter().position(|&holder| holder == first);
        itself.or_else(|| (0..last).filter(is_repeat).nth(self.repeats_allowed)).unwrap_or(last)
    }
}
