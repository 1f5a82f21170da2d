//! What the schemes with a past remember, and real layouts loaded from a file.

use std::sync::Arc;

use super::couchbase::VBucketMap;
use super::range::{KeyOrder, Ranges};
use super::redis::Slots;
use super::{Scheme, ServerId, ServerSet, Settings, Turnover};

/// Redis with three servers plus a fourth is not Redis created with four.
/// Such a scheme gives its next table from the previous one.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Table {
    /// The servers alone decide.
    #[default]
    None,
    Slots(Arc<Slots>),
    Map(Arc<VBucketMap>),
    Ranges(Arc<Ranges>),
}

impl Table {
    /// A new cluster. `servers` come in the order in which they joined.
    pub fn create(settings: &Settings, servers: &[ServerId], keys: &dyn KeyOrder) -> Self {
        match settings.scheme {
            Scheme::Redis => Self::Slots(Slots::create(servers).into()),
            Scheme::Couchbase => Self::Map(VBucketMap::create(settings, servers).into()),
            Scheme::Range => Self::Ranges(Ranges::create(servers, keys).into()),
            _ => Self::None,
        }
    }

    /// The table once the servers `before`, of which some remain, have become `after`.
    pub fn next(
        &self,
        settings: &Settings,
        before: &[ServerId],
        after: &[ServerId],
        down: impl FnOnce() -> ServerSet,
        keys: &dyn KeyOrder,
    ) -> Self {
        let turnover = || Turnover::new(before, after);
        match self {
            Self::None => Self::None,
            Self::Slots(slots) => Self::Slots(slots.next(&turnover(), &down()).into()),
            Self::Map(map) => Self::Map(map.next(settings.replicas as usize, after, &down()).into()),
            Self::Ranges(ranges) => Self::Ranges(ranges.next(&turnover(), keys).into()),
        }
    }

    pub fn fail_over(&mut self, down: impl FnOnce() -> ServerSet) {
        let down = down();
        match self {
            Self::Slots(slots) if !down.is_empty() => Arc::make_mut(slots).fail_over(&down),
            Self::Map(map) if !down.is_empty() => Arc::make_mut(map).fail_over(&down),
            _ => {}
        }
    }

    /// The Redis replicas.
    pub fn replicas(&self) -> ServerSet {
        let Self::Slots(slots) = self else { return ServerSet::default() };
        slots.followers.iter().map(|follower| follower.replica).collect()
    }

    /// The master that a Redis replica follows.
    pub fn master_of(&self, replica: ServerId) -> Option<ServerId> {
        let Self::Slots(slots) = self else { return None };
        slots.followers.iter().find(|follower| follower.replica == replica).map(|follower| follower.master)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Slots(slots) => size_of_val(&*slots.owners) + size_of_val(&*slots.followers),
            Self::Map(map) => size_of_val(&*map.cells),
            Self::Ranges(ranges) => ranges.bytes(),
        }
    }

    /// The same table with each server's id replaced.
    pub fn renumbered(mut self, new_id: impl Fn(ServerId) -> ServerId) -> Self {
        let renumber = |id: &mut ServerId| *id = new_id(*id);
        match &mut self {
            Self::Slots(slots) => {
                let Slots { owners, followers } = Arc::make_mut(slots);
                let followers =
                    followers.iter_mut().flat_map(|follower| [&mut follower.replica, &mut follower.master]);
                owners.iter_mut().flatten().chain(followers).for_each(renumber);
            }
            Self::Map(map) => Arc::make_mut(map).cells.iter_mut().flatten().for_each(renumber),
            Self::None | Self::Ranges(_) => {}
        }
        self
    }
}

/// A real cluster's layout. Its table numbers the servers by their place in `names`.
#[derive(Debug)]
pub struct Cluster {
    pub names: Vec<String>,
    pub down: Vec<ServerId>,
    pub table: Table,
}

/// What is wrong with a cluster file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ClusterError {
    pub place: String,
    pub cause: String,
}
