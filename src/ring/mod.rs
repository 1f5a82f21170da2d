//! The ring: servers put vnodes on a circle, and a key belongs to the next one clockwise.
//!
//! Here is all of it as a textbook has it, checked against the real one:
//!
//! ```
//! use ringscope::ring::{ConsistentHashRing, Hash, RingHash};
//!
//! /// Each vnode's position, token and server, sorted.
//! struct Ring(Vec<(u32, String, String)>);
//!
//! impl Ring {
//!     fn add_server(&mut self, id: &str) {
//!         for token in (0..100).map(|index| format!("{id}#{index}")) {
//!             self.0.push((Hash::Xxh3.position(&token), token, id.to_owned()));
//!         }
//!         self.0.sort();
//!     }
//!
//!     fn remove_server(&mut self, id: &str) {
//!         self.0.retain(|(_, _, server)| server != id);
//!     }
//!
//!     fn get_server(&self, key: &str) -> Option<&str> {
//!         let hash = Hash::Xxh3.position(key);
//!         let next = self.0.partition_point(|(position, _, _)| *position < hash);
//!         let (_, _, server) = self.0.get(next).or(self.0.first())?;
//!         Some(server)
//!     }
//! }
//!
//! let mut textbook = Ring(Vec::new());
//! let mut real = ConsistentHashRing::new(Hash::Xxh3);
//! for id in ["A", "B", "C"] {
//!     textbook.add_server(id);
//!     real.add_server(id);
//! }
//! textbook.remove_server("B");
//! real.remove_server("B");
//! for key in (0..1000).map(|number| format!("user:{number}")) {
//!     assert_eq!(textbook.get_server(&key), real.get_server(&key));
//! }
//! ```
//!
//! The real one below does the same, only faster. `points.rs` is its sorted array and its search,
//! `bulk_sort.rs` fills that array, and `roster.rs` remembers which vnode each point stands for.

mod arcs;
mod bulk_sort;
mod hash;
mod points;
mod roster;
mod token;

use std::collections::HashMap;
use std::sync::Arc;

pub use arcs::{Arcs, Move, Span};
use bulk_sort::Piles;
pub use hash::{Hash, OnCircle, RingHash, UnknownHash};
use points::{Point, Points};
use roster::Roster;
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
    #[error("{position} is outside the circle, which runs from 0 to {last}")]
    OutsideCircle { position: u32, last: u32 },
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
    roster: Roster,
    /// Each server's own points, so that removing it needs no hashing.
    servers: HashMap<Arc<str>, Vec<Point>>,
}

impl ConsistentHashRing {
    /// Exactly the interview exercise: 100 vnodes a server, and its weak hash.
    pub fn exercise() -> Self {
        Self::new(Hash::Exercise)
    }
}

impl<H: RingHash> ConsistentHashRing<H> {
    /// An empty ring with 100 vnodes a server. `hash` is a [`enum@Hash`] or any `Fn(&str) -> u32`.
    pub fn new(hash: H) -> Self {
        Self {
            hash,
            vnodes_per_weight: DEFAULT_VNODES,
            points: Points::default(),
            roster: Roster::default(),
            servers: HashMap::new(),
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
        self.server_at(self.hash.position(key))
    }

    /// The server of a key that sits at `position`.
    #[inline]
    pub fn server_at(&self, position: u32) -> Option<&str> {
        let point = self.points.at_or_after(position).or_else(|| self.points.first())?;
        Some(self.roster.server(point.number()))
    }

    /// Adds a server of weight 1. Returns `false`, and changes nothing, if it is present.
    pub fn add_server(&mut self, id: &str) -> bool {
        self.add(id, self.vnodes_per_weight)
    }

    /// Adds a server with `weight` times the vnodes. Returns `false` if it is present.
    pub fn add_weighted_server(&mut self, id: &str, weight: u32) -> Result<bool, RingError> {
        Ok(self.add(id, self.vnodes_for(weight)?))
    }

    /// Adds a server with a vnode at each of `positions`. Returns `false` if it is present.
    ///
    /// ```
    /// use ringscope::ring::{ConsistentHashRing, Hash, OnCircle};
    ///
    /// let mut ring = ConsistentHashRing::new(OnCircle { hash: Hash::Xxh3, last_position: 99 });
    /// ring.add_server_at("A", &[10])?;
    /// ring.add_server_at("B", &[40, 75])?;
    /// assert_eq!(ring.server_at(22), Some("B"));
    /// assert_eq!(ring.server_at(90), Some("A"));
    /// # Ok::<(), ringscope::ring::RingError>(())
    /// ```
    pub fn add_server_at(&mut self, id: &str, positions: &[u32]) -> Result<bool, RingError> {
        let position = *positions.iter().max().ok_or(RingError::ZeroVnodes)?;
        let last = self.hash.last_position();
        if position > last {
            return Err(RingError::OutsideCircle { position, last });
        }
        let vnodes = u32::try_from(positions.len()).or(Err(RingError::TooManyVnodes))?;
        Ok(self.add_with(id, |ring, id| {
            let numbered = ring.roster.enrol(id, vnodes).flatten();
            numbered.map(|(index, number)| Point::new(positions[index as usize], number)).collect()
        }))
    }

    /// Removes a server. Returns `false`, and changes nothing, if it is absent.
    pub fn remove_server(&mut self, id: &str) -> bool {
        let Some(points) = self.servers.remove(id) else { return false };
        self.points.remove(&points);
        self.roster.release(points.iter().map(|point| point.number()));
        true
    }

    /// Adds many `(id, weight)` servers with one sort, and returns how many were new.
    pub fn add_servers<'a>(
        &mut self,
        servers: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Result<usize, RingError> {
        let mut servers: Vec<(&str, u32)> = servers
            .into_iter()
            .map(|(id, weight)| Ok((id, self.vnodes_for(weight)?)))
            .collect::<Result<_, _>>()?;
        // Colliding vnodes then arrive nearly sorted, and a weak hash makes most of them collide.
        servers.sort_by_key(|&(id, _)| id);
        servers.dedup_by_key(|&mut (id, _)| id);
        servers.retain(|&(id, _)| !self.servers.contains_key(id));
        self.servers.reserve(servers.len());

        let present = self.points.to_vec();
        let mut piles = Piles::new(
            present.len() + servers.iter().map(|&(_, vnodes)| vnodes as usize).sum::<usize>(),
        );
        piles.deal(&present);
        let mut token = Numbered::default();
        for &(id, vnodes) in &servers {
            let id = id.into();
            let points = self.place(&id, vnodes, &mut token);
            piles.deal(&points);
            self.servers.insert(id, points);
        }
        let roster = &self.roster;
        self.points = piles.sort(|point| roster.vnode(point.number()));
        Ok(servers.len())
    }

    /// How many servers the ring has.
    pub fn len(&self) -> usize {
        self.servers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.servers.is_empty()
    }

    /// Every vnode with its position, clockwise from zero. A tie's winner comes first.
    pub fn vnodes(&self) -> impl Iterator<Item = (u32, Vnode<'_>)> {
        self.points
            .to_vec()
            .into_iter()
            .map(|point| (point.position(), self.roster.vnode(point.number())))
    }

    /// The circle cut into arcs, each with the server that owns it.
    pub fn arcs(&self) -> Arcs<&str> {
        let ends = self.vnodes().map(|(position, vnode)| (position.into(), vnode.server));
        Arcs::new(self.hash.last_position().into(), ends)
    }

    /// Turns the ring into its arcs, with `owner` naming each vnode. They keep the ring's own
    /// array of points, so [`Arcs::index_at`] is the very search of [`Self::get_server`].
    pub fn into_arcs<O>(mut self, mut owner: impl FnMut(Vnode) -> O) -> Arcs<O> {
        let ends =
            self.vnodes().map(|(position, vnode)| (u64::from(position), owner(vnode))).unzip();
        self.points.number_in_order();
        Arcs::over(self.points, self.hash.last_position().into(), ends)
    }

    /// How many positions each server owns.
    pub fn shares(&self) -> HashMap<&str, u64> {
        let mut shares: HashMap<&str, u64> = self.servers.keys().map(|id| (&**id, 0)).collect();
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
        self.add_with(id, |ring, id| ring.place(id, vnodes, &mut Numbered::default()))
    }

    fn add_with(
        &mut self,
        id: &str,
        place: impl FnOnce(&mut Self, &Arc<str>) -> Vec<Point>,
    ) -> bool {
        if self.servers.contains_key(id) {
            return false;
        }
        let id = id.into();
        let points = place(self, &id);
        self.points.insert(&points, |point| self.roster.vnode(point.number()));
        self.servers.insert(id, points);
        true
    }

    fn vnodes_for(&self, weight: u32) -> Result<u32, RingError> {
        if weight == 0 {
            return Err(RingError::ZeroWeight);
        }
        self.vnodes_per_weight.checked_mul(weight).ok_or(RingError::TooManyVnodes)
    }

    /// A new server's points. Vnode `i` sits at the hash of the token `id#i`.
    fn place(&mut self, id: &Arc<str>, vnodes: u32, token: &mut Numbered) -> Vec<Point> {
        token.set_prefix([id, "#"]);
        let mut points = Vec::with_capacity(vnodes as usize);
        for block in self.roster.enrol(id, vnodes) {
            points.extend(
                block.map(|(index, number)| {
                    Point::new(self.hash.position(token.with(index)), number)
                }),
            );
        }
        points
    }
}
