//! The ring: servers put vnodes on a circle, and a key belongs to the next one clockwise.
//!
//! This file is the textbook algorithm. `points.rs` is the sorted array behind it.

mod arcs;
mod hash;
mod points;
mod token;

use std::collections::HashMap;
use std::sync::Arc;

pub use arcs::{Arcs, Move, Span};
pub use hash::{Hash, RingHash, UnknownHash};
use points::{Point, Points};
pub use token::{Numbered, Vnode};

/// The vnode count of the interview exercise, and a sound default.
pub const DEFAULT_VNODES: u32 = 100;

/// Why a ring could not be built or changed. The ring stays as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RingError {
    #[error("a ring needs at least one vnode per server")]
    ZeroVnodes,
    #[error("a server's weight must be at least 1")]
    ZeroWeight,
    #[error("a server cannot have more than {} vnodes", u32::MAX)]
    TooManyVnodes,
}

/// A consistent hash ring on the 2^32 circle.
///
/// Vnodes that collide are all kept and the smallest token wins,
/// so the order of adds and removes never matters.
#[derive(Debug, Clone)]
pub struct ConsistentHashRing<H = Hash> {
    hash: H,
    vnodes_per_weight: u32,
    points: Points,
    /// A point names its server by an index into this list.
    servers: Vec<Server>,
    index_of: HashMap<Arc<str>, u32>,
    /// Indexes that removed servers left behind.
    vacant: Vec<u32>,
}

#[derive(Debug, Clone)]
struct Server {
    id: Arc<str>,
    vnodes: u32,
}

impl ConsistentHashRing {
    /// Exactly the interview exercise: 100 vnodes a server, and its weak hash.
    pub fn exercise() -> Self {
        Self::new(Hash::Exercise)
    }
}

impl<H: RingHash> ConsistentHashRing<H> {
    /// An empty ring with 100 vnodes a server. `hash` is a [`Hash`] or any `Fn(&str) -> u32`.
    pub fn new(hash: H) -> Self {
        Self {
            hash,
            vnodes_per_weight: DEFAULT_VNODES,
            points: Points::default(),
            servers: Vec::new(),
            index_of: HashMap::new(),
            vacant: Vec::new(),
        }
    }

    /// An empty ring with `vnodes` vnodes for each unit of weight.
    pub fn with_vnodes(hash: H, vnodes: u32) -> Result<Self, RingError> {
        if vnodes == 0 {
            return Err(RingError::ZeroVnodes);
        }
        Ok(Self { vnodes_per_weight: vnodes, ..Self::new(hash) })
    }

    /// The server of the first vnode at or after the key's hash, wrapping to the smallest.
    #[inline]
    pub fn get_server(&self, key: &str) -> Option<&str> {
        let position = self.hash.position(key);
        let point = self.points.at_or_after(position).or_else(|| self.points.first())?;
        Some(&self.servers[point.server as usize].id)
    }

    /// Adds a server of weight 1. Returns `false`, and changes nothing, if it is present.
    pub fn add_server(&mut self, id: &str) -> bool {
        self.add(id, self.vnodes_per_weight)
    }

    /// Adds a server with `weight` times the vnodes. Returns `false` if it is present.
    pub fn add_weighted_server(&mut self, id: &str, weight: u32) -> Result<bool, RingError> {
        Ok(self.add(id, self.vnodes_for(weight)?))
    }

    /// Removes a server. Returns `false`, and changes nothing, if it is absent.
    pub fn remove_server(&mut self, id: &str) -> bool {
        let Some(server) = self.index_of.remove(id) else { return false };
        for point in points_of(&self.hash, &self.servers, server) {
            self.points.remove(point);
        }
        self.vacant.push(server);
        true
    }

    /// Adds many `(id, weight)` servers with one sort, and returns how many were new.
    pub fn add_servers<'a>(
        &mut self,
        servers: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Result<usize, RingError> {
        let servers: Vec<(&str, u32)> = servers
            .into_iter()
            .map(|(id, weight)| Ok((id, self.vnodes_for(weight)?)))
            .collect::<Result<_, _>>()?;
        let known = self.len();
        let mut points: Vec<Point> = self.points.iter().collect();
        for (id, vnodes) in servers {
            if let Some(server) = self.enrol(id, vnodes) {
                points.extend(points_of(&self.hash, &self.servers, server));
            }
        }
        self.points = Points::build(points, |point| vnode(&self.servers, point));
        Ok(self.len() - known)
    }

    /// How many servers the ring has.
    pub fn len(&self) -> usize {
        self.index_of.len()
    }

    pub fn is_empty(&self) -> bool {
        self.index_of.is_empty()
    }

    /// Every vnode with its position, clockwise from zero. A tie's winner comes first.
    pub fn vnodes(&self) -> impl Iterator<Item = (u32, Vnode<'_>)> {
        self.points.iter().map(|point| (point.position, vnode(&self.servers, point)))
    }

    /// The circle cut into arcs, each with the server that owns it.
    pub fn arcs(&self) -> Arcs<&str> {
        let ends = self.vnodes().map(|(position, vnode)| (position.into(), vnode.server));
        Arcs::new(u32::MAX.into(), ends)
    }

    /// How many of the 2^32 positions each server owns.
    pub fn shares(&self) -> HashMap<&str, u64> {
        let mut shares: HashMap<&str, u64> = self.index_of.keys().map(|id| (&**id, 0)).collect();
        let arcs = self.arcs();
        for (span, arc) in arcs.spans() {
            *shares.entry(arcs.owners()[arc]).or_default() += span.width() as u64;
        }
        shares
    }

    /// Exactly the stretches of the circle that have another owner in `after`.
    pub fn diff<'a>(&'a self, after: &'a Self) -> Vec<Move<&'a str>> {
        self.arcs().diff(&after.arcs())
    }

    fn add(&mut self, id: &str, vnodes: u32) -> bool {
        let Some(server) = self.enrol(id, vnodes) else { return false };
        for point in points_of(&self.hash, &self.servers, server) {
            self.points.insert(point, |point| vnode(&self.servers, point));
        }
        true
    }

    fn vnodes_for(&self, weight: u32) -> Result<u32, RingError> {
        if weight == 0 {
            return Err(RingError::ZeroWeight);
        }
        self.vnodes_per_weight.checked_mul(weight).ok_or(RingError::TooManyVnodes)
    }

    /// Gives a new server its index, or nothing if it is present.
    fn enrol(&mut self, id: &str, vnodes: u32) -> Option<u32> {
        if self.index_of.contains_key(id) {
            return None;
        }
        let server = Server { id: id.into(), vnodes };
        let index = self.vacant.pop().unwrap_or(self.servers.len() as u32);
        self.index_of.insert(server.id.clone(), index);
        match self.servers.get_mut(index as usize) {
            Some(vacancy) => *vacancy = server,
            None => self.servers.push(server),
        }
        Some(index)
    }
}

/// Vnode `i` of server `id` sits at the hash of the token `id#i`.
fn points_of(hash: &impl RingHash, servers: &[Server], server: u32) -> impl Iterator<Item = Point> {
    let Server { id, vnodes } = &servers[server as usize];
    let mut token = Numbered::new(&format!("{id}#"));
    (0..*vnodes).map(move |index| Point { position: hash.position(token.with(index)), server, index })
}

fn vnode(servers: &[Server], point: Point) -> Vnode<'_> {
    Vnode { server: &servers[point.server as usize].id, index: point.index }
}
