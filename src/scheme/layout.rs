//! Who answers for a key: its first holder that is up, under any scheme.

use std::sync::Arc;

use super::arc_map::ArcMap;
use super::placement::{Explanation, Key, Placement, Row};
use crate::keys::Space;
use crate::ring::{Move, Span};
use crate::servers::{ServerId, ServerSet, Servers, sentence};

pub struct Layout {
    pub space: Arc<dyn Space>,
    pub placement: Box<dyn Placement>,
    servers: Servers,
    down: ServerSet,
    /// Whether the whole cluster refuses every key.
    pub has_outage: bool,
}

impl std::fmt::Debug for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Layout").field("space", &self.space).finish_non_exhaustive()
    }
}

impl Layout {
    pub fn new(space: Arc<dyn Space>, placement: Box<dyn Placement>, servers: Servers) -> Self {
        let has_outage = placement.outage().is_some();
        Self { space, placement, down: servers.down_ids(), servers, has_outage }
    }

    #[inline]
    pub fn key<'a>(&self, text: &'a str) -> Key<'a> {
        Key { position: self.space.position(text).unwrap_or_default(), id: None, text: Some(text) }
    }

    /// The key's place in the scheme's own terms: a hash, slot, vBucket, token or range.
    pub fn number(&self, key: Key) -> i128 {
        self.placement.number(key).unwrap_or_else(|| self.space.number(key.position))
    }

    pub fn server(&self, key: Key) -> Option<ServerId> {
        let mut server = [None];
        self.servers(&[key], &mut server);
        server[0]
    }

    /// The server that answers for each of `keys`.
    pub fn servers(&self, keys: &[Key], servers: &mut [Option<ServerId>]) {
        self.placement.owners(keys, servers);
        if !self.has_failures() {
            return;
        }
        let mut holders = Vec::new();
        for (&key, server) in keys.iter().zip(servers) {
            if server.is_some_and(|owner| !self.answers(owner)) {
                holders.clear();
                self.placement.holders(key, &mut holders);
                *server = holders.iter().copied().find(|&holder| self.answers(holder));
            }
        }
    }

    /// The servers that have a copy of the key, up or down.
    pub fn holders(&self, key: Key) -> Vec<ServerId> {
        let mut holders = Vec::new();
        self.placement.holders(key, &mut holders);
        holders
    }

    /// The holders that can be asked for the key, the one that answers first.
    pub fn live_holders(&self, key: Key) -> Vec<ServerId> {
        // A hole in first place stays a hole: nothing has promoted the copies behind it.
        let has_owner = self.placement.owner(key).is_some();
        self.holders(key).into_iter().filter(|&id| has_owner && self.answers(id)).collect()
    }

    #[inline]
    pub fn answers(&self, server: ServerId) -> bool {
        !self.has_outage && !self.down.has(server)
    }

    pub fn has_failures(&self) -> bool {
        self.has_outage || !self.down.is_empty()
    }

    pub fn arcs(&self) -> Option<&ArcMap> {
        self.placement.arcs()
    }

    pub fn circle(&self) -> Span {
        let whole = Span { first: 0, last: self.space.last_position() };
        self.arcs().map_or(whole, |map| map.arcs.circle())
    }

    pub fn server_of_arc(&self, arc: usize) -> Option<ServerId> {
        self.arcs()?.holders(arc).iter().map_while(|&id| id).find(|&id| self.answers(id))
    }

    pub fn row(&self, index: usize) -> Row {
        self.placement.row(index, &self.servers)
    }

    /// Whether every key has the same position under both.
    pub fn shares_space_with(&self, other: &Self) -> bool {
        self.space.name() == other.space.name()
    }

    /// The stretches that another server answers for in `after`, if both have arcs on one space.
    pub fn moves_to(&self, after: &Self) -> Option<Vec<Move<ServerId>>> {
        let old = &self.arcs()?.arcs;
        let new = &after.arcs()?.arcs;
        let diff =
            || old.diff_by(new, |arc| self.server_of_arc(arc), |arc| after.server_of_arc(arc));
        self.shares_space_with(after).then(diff)
    }

    pub fn explain(&self, key: Key) -> Explanation {
        if self.servers.is_empty() {
            let verdict = vec!["There are no servers, so the key has no owner.".into()];
            return Explanation::new(None, verdict);
        }
        let mut explanation = self.placement.explain(key, &self.servers);
        let owner = self.placement.owner(key);
        explanation.verdict.extend(match (self.server(key), self.placement.outage()) {
            (_, Some([why, _])) => Some(why.into()),
            (None, _) if owner.is_some() || explanation.row.is_some() => {
                Some("It has no live copy.".into())
            }
            (Some(server), _) if owner != Some(server) => {
                Some(sentence![&self.servers[server], " takes over and serves it."])
            }
            _ => None,
        });
        explanation
    }
}
