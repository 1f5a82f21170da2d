//! A range query: which servers hold the keys from one text to another.

use std::sync::Arc;

use super::reporter::Report;
use crate::servers::ServerId;
use crate::text::{counted, grouped};

#[derive(Debug)]
pub struct Scan {
    /// Whether each key, by its id, lies from `FROM` to `TO` in text order, both included.
    pub matches: Vec<bool>,
    pub found: usize,
    /// The servers that hold some of them, in join order, and how many each.
    pub holders: Vec<(ServerId, usize)>,
    /// How many servers a client must ask. Only ranges let it rule any out.
    pub asked: usize,
}

impl Scan {
    /// Such as "5 keys on 1 of 4 servers".
    pub fn summary(&self, servers: usize) -> String {
        let holders = grouped(self.holders.len());
        format!("{} on {holders} of {}", counted(self.found, "key"), counted(servers, "server"))
    }
}

pub fn scan(report: &Report, from: &str, to: &str) -> Arc<Scan> {
    report.extra(&format!("scan {from:?} {to:?}"), || {
        let spread = &report.after;
        let ids = spread.cluster.servers.ids();
        let matches = spread.keys.map(|key| (from..=to).contains(&key));
        let mut held = foldhash::HashMap::<_, usize>::default();
        for (server, _) in spread.servers.iter().zip(&matches).filter(|(_, is_match)| **is_match) {
            *held.entry(*server).or_default() += 1;
        }
        let asked = if spread.layout.space.is_text_order() && !ids.is_empty() {
            let [first, last] = [from, to].map(|end| spread.layout.number(spread.key_named(end)));
            (last + 1 - first) as usize
        } else {
            ids.iter().filter(|&&id| spread.fair_share(id) > 0.0).count()
        };
        let holders = ids.iter().filter_map(|&id| Some((id, *held.get(&Some(id))?))).collect();
        Scan { matches, found: held.values().sum(), holders, asked }
    })
}
