//! A range query: which servers hold the keys from one text to another.

use std::sync::Arc;

use super::{Analysis, RankSet};
use crate::scheme::ServerId;
use crate::text::{counted, grouped};

#[derive(Debug)]
pub struct Scan {
    /// The keys from `FROM` to `TO`, both included, in text order.
    pub found: RankSet,
    /// The servers that hold some of them, in join order, and how many each.
    pub holders: Vec<(ServerId, usize)>,
    /// How many servers a client must ask. Only ranges let it rule any out.
    pub asked: usize,
}

impl Scan {
    /// Such as "5 keys on 1 of 4 servers".
    pub fn summary(&self, servers: usize) -> String {
        format!(
            "{} on {} of {}",
            counted(self.found.len(), "key"),
            grouped(self.holders.len()),
            counted(servers, "server")
        )
    }
}

impl Analysis {
    pub fn scan(&self, from: &str, to: &str) -> Arc<Scan> {
        self.scan.get((from.to_owned(), to.to_owned()), || {
            let side = &self.after;
            let by_id = side.keys.keys.by_id(|_, key| (from..=to).contains(&key));
            let matches = side.keys.map(|key| by_id[key.id as usize]);

            let (mut found, mut held) = (RankSet::default(), foldhash::HashMap::default());
            side.for_each_run(|ranks, _, server| {
                let earlier = found.len();
                ranks.filter(|&rank| matches[rank]).for_each(|rank| found.push(rank..rank + 1));
                if let Some(server) = server.filter(|_| found.len() > earlier) {
                    *held.entry(server).or_default() += found.len() - earlier;
                }
            });
            let asked = match (
                side.layout.placer.position(from),
                side.layout.locate(from).row,
                side.layout.locate(to).row,
            ) {
                (None, Some(first), Some(last)) => last + 1 - first,
                _ => side.cluster.servers.iter().filter(|server| side.fair_share(server.id) > 0.0).count(),
            };
            let holders =
                side.cluster.servers.ids().iter().filter_map(|id| Some((*id, *held.get(id)?))).collect();
            Scan { found, holders, asked }
        })
    }
}
