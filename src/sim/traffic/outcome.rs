//! What a simulation has counted.

use crate::servers::Server;

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// What reached the database, second by second.
    pub misses: Vec<u32>,
    /// All the requests of the last second.
    pub total: Tally,
    /// Those among them that found no live server.
    pub unserved: u32,
    /// By server id: when the server with that id joined, and its requests.
    pub(super) tallies: Vec<(Option<u64>, Tally)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub requests: u32,
    pub misses: u32,
}

impl Tally {
    pub fn hits(self) -> u32 {
        self.requests - self.misses
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            requests: sum.requests + tally.requests,
            misses: sum.misses + tally.misses,
        })
    }
}

impl Outcome {
    pub fn seconds(&self) -> u32 {
        self.misses.len() as u32
    }

    /// What the server was asked in the last second. One that has joined since was asked nothing.
    pub fn tally(&self, server: &Server) -> Tally {
        match self.tallies.get(server.id.index()) {
            Some(&(joined, tally)) if joined == Some(server.turn) => tally,
            _ => Tally::default(),
        }
    }

    pub fn all_misses(&self) -> u64 {
        self.misses.iter().copied().map(u64::from).sum()
    }

    pub fn peak(&self) -> u32 {
        self.misses.iter().copied().max().unwrap_or(0)
    }

    /// For how many seconds the database got more than `limit`.
    pub fn seconds_over(&self, limit: u32) -> usize {
        self.misses.iter().filter(|&&misses| misses > limit).count()
    }
}
