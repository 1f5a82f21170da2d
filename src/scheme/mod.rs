//! The ways of placing keys, one file each.
//!
//! A scheme says where a key sits ([`Placer`]) and where each arc ends. Lookup, replicas
//! and failure are written once on top, in [`Layout`].

pub mod cassandra;
pub mod couchbase;
mod kafka;
mod ketama;
mod layout;
mod modulo;
mod nginx;
mod placer;
pub mod range;
pub mod redis;
mod ring;
mod server;
mod table;
mod turnover;

pub use layout::{Layout, Located, Point};
pub use placer::{Placer, sort_by_position};
pub use server::{Look, Server, ServerId, ServerSet};
pub use table::{Cluster, ClusterError, Table};
pub use turnover::Turnover;

use crate::ring::{DEFAULT_VNODES, Hash};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Scheme {
    #[default]
    Ring,
    Modulo,
    Range,
    Redis,
    Couchbase,
    Cassandra,
    Kafka,
    Nginx,
    Ketama,
}

/// A setting that only some schemes have a use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Hash,
    Vnodes,
    Weight,
    Replicas,
    Tokens,
    VBuckets,
}

/// How a scheme cuts its circle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Servers put points on it, and a key walks to the next one.
    Points,
    /// A table hands out its stretches.
    Table,
    /// It is not cut at all: the owner is a remainder.
    Remainder,
}

/// A scheme in its own words.
#[derive(Debug)]
pub struct Profile {
    pub shape: Shape,
    pub uses: &'static [Setting],
    /// The header's account of the space, where the settings do not give it.
    pub space: &'static str,
    /// What a key's position is called.
    pub position: &'static str,
    /// What stands at the end of an arc.
    pub point: &'static str,
    /// Who owns a key, in a sentence.
    pub rule: &'static str,
}

impl Scheme {
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Ring => &ring::PROFILE,
            Self::Modulo => &modulo::PROFILE,
            Self::Range => &range::PROFILE,
            Self::Redis => &redis::PROFILE,
            Self::Couchbase => &couchbase::PROFILE,
            Self::Cassandra => &cassandra::PROFILE,
            Self::Kafka => &kafka::PROFILE,
            Self::Nginx => &nginx::PROFILE,
            Self::Ketama => &ketama::PROFILE,
        }
    }

    pub fn uses(self, setting: Setting) -> bool {
        self.profile().uses.contains(&setting)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub scheme: Scheme,
    pub hash: Hash,
    /// For each unit of weight.
    pub vnodes: u32,
    /// Copies of each key, the owner's included.
    pub replicas: u32,
    pub vbuckets: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { scheme: Scheme::Ring, hash: Hash::Xxh3, vnodes: DEFAULT_VNODES, replicas: 1, vbuckets: 1024 }
    }
}

impl Settings {
    /// About how many points each unit of weight puts on the circle.
    pub fn points_per_weight(&self) -> u32 {
        match self.scheme {
            Scheme::Ring | Scheme::Cassandra => self.vnodes,
            Scheme::Nginx => nginx::POINTS_PER_WEIGHT,
            _ => 0,
        }
    }

    /// How many copies of each key the scheme is asked to keep.
    pub fn copies(&self) -> u32 {
        if self.scheme.uses(Setting::Replicas) { self.replicas } else { 1 }
    }

    /// The server's weight, as far as the scheme heeds it.
    pub fn weight_of(&self, server: &Server) -> u32 {
        if self.scheme.uses(Setting::Weight) { server.weight } else { 1 }
    }
}
