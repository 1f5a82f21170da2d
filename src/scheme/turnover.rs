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
        let unchanged = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        let [old, new] = [before, after].map(|ids| &ids[unchanged..]);
        Self {
            before,
            after,
            joined: missing(new, old).collect(),
            left: missing(old, new).collect(),
        }
    }
}

fn missing(ids: &[ServerId], from: &[ServerId]) -> impl Iterator<Item = ServerId> {
    let present: ServerSet = from.iter().copied().collect();
    ids.iter().copied().filter(move |&id| !present.has(id))
}
