//! How large a scene may grow. Past a limit comes a refusal that names it.

use anyhow::{Result, ensure};

use crate::text::grouped;

pub struct Limit {
    pub most: u64,
    of: &'static str,
}

pub const SERVERS: Limit = Limit { most: 10_000, of: "servers" };
pub const VNODES: Limit = Limit { most: 2_000_000, of: "vnodes in all" };
pub const KEYS: Limit = Limit { most: 10_000_000, of: "keys" };
pub const KEY_BYTES: Limit = Limit { most: 1 << 30, of: "bytes of keys from files" };
pub const HITS: Limit = Limit { most: 1_000_000_000_000, of: "hits" };
pub const REPLICAS: Limit = Limit { most: 32, of: "replicas" };
pub const VBUCKETS: Limit = Limit { most: crate::scheme::couchbase::MOST_VBUCKETS as u64, of: "vBuckets" };
pub const RECORDS: Limit = Limit { most: 99, of: "writes to the partition" };
pub const STEPS: Limit = Limit { most: 500, of: "steps and includes in a lesson" };
pub const CLUSTER_FILE_BYTES: usize = 16 << 20;
pub const SORTED_BYTES: usize = 96 << 20;
pub const FILE_HISTORY_BYTES: usize = 1 << 20;
pub const HISTORY_BYTES: usize = 64 << 20;

impl Limit {
    pub fn check(&self, count: u64) -> Result<()> {
        ensure!(count <= self.most, "the limit is {} {}", grouped(self.most), self.of);
        Ok(())
    }
}
