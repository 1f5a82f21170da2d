//! Couchbase: key to vBucket, vBucket to map row, row to servers.

mod bucket;
mod rebalance;

pub use bucket::parse_bucket;

use super::layout::Rows;
use super::{Point, Profile, ServerId, ServerSet, Setting, Settings, Shape};
use crate::ring::Arcs;

pub const PROFILE: Profile = Profile {
    shape: Shape::Table,
    uses: &[Setting::Replicas, Setting::VBuckets],
    space: "",
    position: "vBucket",
    point: "vBucket range",
    rule: "A key hashes to a vBucket, whose row in the map lists its servers.",
};

/// The hash keeps 15 bits, so further vBuckets would stay empty.
pub const MOST_VBUCKETS: u32 = 1 << 15;

pub fn vbucket(key: &str, count: u32) -> u32 {
    ((crc32fast::hash(key.as_bytes()) >> 16) % MOST_VBUCKETS) % count
}

/// A row for each vBucket: the active copy, then the replicas.
#[derive(Debug, Clone, PartialEq)]
pub struct VBucketMap {
    pub width: usize,
    pub cells: Vec<Option<ServerId>>,
    /// A real cluster picks among shuffled maps, so one that we made only illustrates.
    pub generated: bool,
}

impl VBucketMap {
    pub fn create(settings: &Settings, servers: &[ServerId]) -> Self {
        let empty = Self { width: 1, cells: vec![None; settings.vbuckets as usize], generated: true };
        empty.rebalanced(settings.replicas as usize, servers)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<ServerId>]> + Clone {
        self.cells.chunks(self.width)
    }

    /// The runs of vBuckets with equal rows, as first and last vBucket and the row.
    pub fn runs(&self) -> Vec<(usize, usize, &[Option<ServerId>])> {
        let mut runs: Vec<(usize, usize, &[Option<ServerId>])> = Vec::new();
        for (vbucket, row) in self.rows().enumerate() {
            match runs.last_mut() {
                Some((_, last, same)) if *same == row => *last = vbucket,
                _ => runs.push((vbucket, vbucket, row)),
            }
        }
        runs
    }

    /// Strikes servers that are down from every row that has a live copy to promote. They get
    /// nothing back until a rebalance. A row without one waits for its server, as Couchbase
    /// withholds a failover that would lose data.
    pub fn fail_over(&mut self, down: &ServerSet) {
        for row in self.cells.chunks_mut(self.width).filter(|row| row[0].is_some()) {
            let mut live: Vec<_> =
                row.iter().copied().filter(|id| id.is_some_and(|id| !down.has(id))).collect();
            if !live.is_empty() && row.iter().flatten().count() > live.len() {
                live.resize(row.len(), None);
                row.copy_from_slice(&live);
            }
        }
    }

    pub(super) fn cut(&self) -> (Arcs<Point>, Rows) {
        let runs = self.runs();
        let ends = runs
            .iter()
            .zip(0..)
            .map(|(&(_, last, row), index)| (last as u64, Point { server: row[0], index }));
        let cells = runs.iter().flat_map(|&(_, _, row)| row).copied().collect();
        (Arcs::new(self.rows().len() as u64 - 1, ends), Rows { width: self.width, cells })
    }
}
