//! Who joined and who left, for the schemes that get their next table from the last.

use crate::servers::{ServerId, ServerSet};

/// All the lists are in the order in which the servers joined.
#[derive(Debug)]
pub struct Turnover<'a> {
    pub before: &'a [ServerId],
    pub after: &'a [ServerId],
    pub joined: Vec<ServerId>,
    pub left: ServerSet,
}

impl<'a> Turnover<'a> {
    pub fn new(before: &'a [ServerId], after: &'a [ServerId]) -> Self {
        let joined = missing(after, before).collect();
        Self { before, after, joined, left: missing(before, after).collect() }
    }
}

fn missing(ids: &[ServerId], from: &[ServerId]) -> impl Iterator<Item = ServerId> {
    let present: ServerSet = from.iter().copied().collect();
    ids.iter().copied().filter(move |&id| !present.has(id))
}
