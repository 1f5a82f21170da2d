//! Everything that can be done to a session.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::durability::LogStep;
use super::{Newcomer, ViewEdit};
use crate::ring::Hash;
use crate::scheme::{Look, Scheme};

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// May move keys, and so is highlighted.
    Change(Change),
    /// Corrects the table as part of the highlighted change.
    Amend(TableEdit),
    Keys(KeyEdit),
    Mark(String, Look),
    Log(LogStep),
    /// Only alters what is looked at, and leaves no history.
    View(ViewEdit),
    Dismiss,
    Reset,
    Undo,
    Redo,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Change {
    Servers {
        remove: Vec<String>,
        add: Vec<Newcomer>,
    },
    /// A new cluster of just these.
    ReplaceServers(Vec<Newcomer>),
    Weight(String, u32),
    Down(Vec<String>),
    Up(Vec<String>),
    Tokens(String, Vec<i64>),
    Vnodes(u32),
    Hash(Hash),
    Scheme(Scheme),
    Replicas(u32),
    VBuckets(u32),
    Rebalance,
    Cluster(PathBuf),
    Table(TableEdit),
}

impl Change {
    pub fn add(name: &str) -> Self {
        Self::Servers { remove: Vec::new(), add: vec![Newcomer::named(name)] }
    }

    pub fn remove(name: &str) -> Self {
        Self::Servers { remove: vec![name.to_owned()], add: Vec::new() }
    }
}

/// Sets part of a scheme's table by hand. `None` is no server.
#[derive(Debug, Clone, PartialEq)]
pub enum TableEdit {
    Slots(Option<String>, Vec<RangeInclusive<usize>>),
    Follows {
        replica: String,
        master: String,
    },
    MapRows(RangeInclusive<usize>, Vec<Option<String>>),
    /// Labels the map as an illustration again.
    MapGenerated,
    Range {
        server: String,
        start: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum KeyEdit {
    Drop(Vec<String>),
    Generate {
        count: u32,
        prefix: String,
    },
    /// `-` is stdin.
    Read(PathBuf),
    Hits(String, u64),
    Skew(f64),
    Clear,
}

impl From<Change> for Command {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl From<KeyEdit> for Command {
    fn from(edit: KeyEdit) -> Self {
        Self::Keys(edit)
    }
}

impl From<ViewEdit> for Command {
    fn from(edit: ViewEdit) -> Self {
        Self::View(edit)
    }
}
