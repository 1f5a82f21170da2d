//! Where the requests for each key go.

use crate::keys::{KeyId, Keys};
use crate::scene::{Cluster, Spread};
use crate::servers::ServerId;

#[derive(Debug, Default)]
pub struct Routes {
    by_key: Vec<Route>,
    /// The live copies of all keys, end to end.
    copies: Vec<ServerId>,
}

#[derive(Debug)]
struct Route {
    first_copy: u32,
    copies: u16,
    /// The copy that gets the next request.
    turn: u16,
}

impl Routes {
    pub fn new(cluster: &Cluster, keys: &Keys) -> Self {
        let spread = Spread::new(cluster, keys);
        let has_replicas =
            cluster.copies() > 1 || cluster.masters().count() < cluster.servers.len();
        let mut copies = Vec::new();
        let route = |id: KeyId| {
            let first = copies.len();
            if has_replicas {
                copies.extend(spread.layout.live_holders(spread.key(id)));
            } else {
                copies.extend(spread.servers[id as usize]);
            }
            Route { first_copy: first as u32, copies: (copies.len() - first) as u16, turn: 0 }
        };
        let by_key = (0..keys.len() as KeyId).map(route).collect();
        Self { by_key, copies }
    }

    pub fn copies(&self, id: KeyId) -> &[ServerId] {
        let route = &self.by_key[id as usize];
        &self.copies[route.first_copy as usize..][..route.copies.into()]
    }

    /// The live copy whose turn it is, if the key has any.
    #[inline]
    pub fn take_turn(&mut self, id: KeyId) -> Option<ServerId> {
        let route = &mut self.by_key[id as usize];
        if route.copies == 0 {
            return None;
        }
        let server = self.copies[route.first_copy as usize + usize::from(route.turn)];
        route.turn = if route.turn + 1 == route.copies { 0 } else { route.turn + 1 };
        Some(server)
    }
}
