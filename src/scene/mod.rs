//! Servers, keys and their history; the language that edits them; what a change moved; lessons.
//!
//! A key press, a `:` command, a line of a file and a flag all become a [`Command`], which
//! [`Session::apply`] carries out on a [`Scene`]. A scene is only a small description: layouts,
//! sorted keys and figures are derived from it on demand, as an [`Analysis`].

pub mod analysis;
mod command;
pub mod durability;
mod edit;
mod history;
pub mod keys;
pub mod language;
pub mod lesson;
pub mod limits;
mod looks;
mod memo;
mod save;
mod servers;
mod session;
pub mod sorted;
mod view;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use analysis::Analysis;
pub use command::{Change, Command, KeyEdit, TableEdit};
use durability::Partition;
use keys::Keys;
pub use servers::{Newcomer, Servers};
pub use session::{Highlight, Moment, Session, State};
pub use view::{Panel, View, ViewEdit};

use crate::scheme::{Layout, Setting, Settings, Table};

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub cluster: Cluster,
    pub keys: Keys,
    pub partition: Arc<Partition>,
}

impl Scene {
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.cluster.version, self.keys.version) == (other.cluster.version, other.keys.version)
            && self.partition == other.partition
    }
}

/// All that decides who holds a key.
#[derive(Debug, Clone, Default)]
pub struct Cluster {
    pub settings: Settings,
    pub servers: Servers,
    pub table: Table,
    version: Version,
}

impl Cluster {
    /// Whether `setting` has another value than in `other`.
    pub fn differs_in(&self, other: &Self, setting: Setting) -> bool {
        let (ours, theirs) = (&self.settings, &other.settings);
        let mut pairs = self.servers.iter().map(|server| (server, other.servers.get(&server.name)));
        match setting {
            Setting::Hash => ours.hash != theirs.hash,
            Setting::Vnodes => ours.vnodes != theirs.vnodes,
            Setting::Replicas => ours.replicas != theirs.replicas,
            Setting::VBuckets => ours.vbuckets != theirs.vbuckets,
            Setting::Weight => pairs.any(|(new, old)| new.weight != old.map_or(1, |old| old.weight)),
            Setting::Tokens => pairs.any(|(new, old)| *new.tokens != *old.map_or(&[][..], |old| &old.tokens)),
        }
    }
    fn layout(&self, keys: &Keys, sorter: &sorted::Sorter) -> Layout {
        let servers: Vec<_> = self.servers.iter().collect();
        Layout::new(&self.settings, &servers, &self.table, &sorter.text_order(keys))
    }
}

/// Tells one state of a value from all others, so that what was derived from it can be reused.
/// Later ones are greater, and the default stands for the value's own default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u64);

impl Version {
    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
